//! A heuristic of the user's own: a Python function in a file, or a function of the embedding program.

use std::fmt;
use std::sync::Arc;

use crate::error::{ErrorKind, Result};
use crate::host::Watch;
use crate::phrase::counted;
use crate::puzzle::Puzzle;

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

    /// Calls it once, so that the time it takes to start or to load a table is not counted as a search's.
    pub fn warm_up(&self, puzzle: &Puzzle, watch: &Watch) -> Result<()> {
        self.values(std::slice::from_ref(puzzle), &|| Ok(watch.check()?)).map(drop)
    }
}

impl fmt::Debug for OwnHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OwnHeuristic").field("name", &self.name).finish_non_exhaustive()
    }
}
