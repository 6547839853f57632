//! A heuristic of the user's own: a Python function in a file, or a function of the embedding program.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::error::{ErrorKind, Result};
use crate::host::{Instant, Watch};
use crate::phrase::counted;
use crate::puzzle::Puzzle;

const LEAST_TO_START: Duration = Duration::from_secs(10);

/// Is asked from time to time during a wait, and ends it by failing.
pub(crate) type KeepWaiting<'a> = &'a dyn Fn() -> Result<()>;
type Function = dyn Fn(&[Puzzle], KeepWaiting) -> Result<Vec<f64>> + Send + Sync;

/// Nothing is assumed of its values, so no search proves anything with them.
#[derive(Clone)]
pub(crate) struct OwnHeuristic {
    /// As the user wrote it.
    pub name: String,
    /// How it takes a board, in words, if the embedding program has said that.
    pub form: Option<String>,
    pub function: Arc<Function>,
}

impl OwnHeuristic {
    /// A finite value for each puzzle. They all have one size and goal.
    pub fn values(&self, puzzles: &[Puzzle], keep_waiting: KeepWaiting) -> Result<Vec<f64>> {
        let values = (self.function)(puzzles, keep_waiting)?;
        let problem = match values.iter().zip(puzzles).find(|(value, _)| !value.is_finite()) {
            _ if values.len() != puzzles.len() => {
                format!("{} for {}", counted(values.len(), "value"), counted(puzzles.len(), "board"))
            }
            Some((value, puzzle)) => format!("{value}, which is not a finite number, for {}", puzzle.board()),
            None => return Ok(values),
        };
        Err(ErrorKind::Program.error(format!("the heuristic gave {problem}")))
    }

    /// Calls it once, so that the time it takes to start or to load a table is not counted as a search's. If there is a
    /// time limit, starting has one of its own: as long, but at least [`LEAST_TO_START`].
    pub fn warm_up(&self, puzzle: &Puzzle, watch: &Watch, limit: Option<Duration>) -> Result<()> {
        let (began, limit) = (Instant::now(), limit.map(|time| time.max(LEAST_TO_START)));
        let keep_waiting = || match limit.filter(|&limit| began.elapsed() >= limit) {
            Some(limit) => {
                let message = format!("the heuristic gave no value for {} in {} s", puzzle.board(), limit.as_secs());
                Err(ErrorKind::Program.error(message).with_hint("if it is only slow to start, give a longer `--time`"))
            }
            None => Ok(watch.check()?),
        };
        self.values(std::slice::from_ref(puzzle), &keep_waiting).map(drop)
    }
}

impl fmt::Debug for OwnHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OwnHeuristic").field("name", &self.name).finish_non_exhaustive()
    }
}
