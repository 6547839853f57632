//! What to search with, and for how long.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{OwnHeuristic, Trace};
use crate::error::{ErrorKind, Result};
use crate::host::Watch;
use crate::progress::Progress;
use crate::puzzle::{Move, letters};
use crate::solver::proof::{Journal, Shard};

/// A way to search. Each works on every puzzle, but for `Rows` and `Bidirectional`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Iterative-deepening A*: the dictionary-first shortest solution, in little memory.
    Ida,
    /// A*: a shortest solution, keeping every board that it meets.
    Astar,
    /// Breadth-first search: a shortest solution, with no heuristic.
    Bfs,
    /// Iterative-deepening depth-first search: a shortest solution, with no heuristic and little memory.
    Iddfs,
    /// Depth-first search: any solution, usually a very long one.
    Dfs,
    /// Greedy best-first search: any solution, by the heuristic alone.
    Greedy,
    /// Quickly finds a short solution of a board of any size. Given a time limit, it uses the time to find a shorter
    /// one.
    Fast,
    /// For sliding puzzles, the method that people learn: a row at a time, and then the last two rows by columns.
    Rows,
    /// Breadth-first search from both ends: a shortest solution, if the puzzle has just one solved board.
    Bidirectional,
    /// Recursive best-first search: a shortest solution in little memory, by expanding new boards in the order of A*.
    Rbfs,
}

impl Algorithm {
    pub(crate) const ALL: [Self; 10] = [
        Self::Ida,
        Self::Astar,
        Self::Rbfs,
        Self::Bfs,
        Self::Bidirectional,
        Self::Iddfs,
        Self::Dfs,
        Self::Greedy,
        Self::Fast,
        Self::Rows,
    ];

    /// The name that the shell uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ida => "ida",
            Self::Astar => "astar",
            Self::Bfs => "bfs",
            Self::Iddfs => "iddfs",
            Self::Dfs => "dfs",
            Self::Greedy => "greedy",
            Self::Fast => "fast",
            Self::Rows => "rows",
            Self::Bidirectional => "bidirectional",
            Self::Rbfs => "rbfs",
        }
    }

    pub(crate) fn takes_heuristic(self) -> bool {
        matches!(self, Self::Ida | Self::Astar | Self::Rbfs | Self::Greedy)
    }

    pub(crate) fn takes_weight(self) -> bool {
        matches!(self, Self::Ida | Self::Astar | Self::Rbfs)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// An estimate of the moves that are left. None of them ever overestimates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// Sliding: the tiles that are not at home. Cycle puzzles: that count, divided by the most that one move carries.
    Misplaced,
    /// Sliding: the sum of the tiles' taxicab distances from home.
    Manhattan,
    /// Sliding: Manhattan distance, plus two for each tile that must leave its row or column to let others pass.
    LinearConflict,
    /// Sliding: the moves that sort the tiles into their rows, plus those that sort them into their columns.
    Walking,
    /// Sliding, up to 49 cells: additive pattern databases. Cycle puzzles: the largest of several.
    Pdb,
    /// Rotation Game: eight minus the count of the commonest symbol in the centre.
    Centre,
    /// The true distance, from a table: the Rotation Game, sliding boards of up to ten cells or one line, and small
    /// cycle puzzles.
    Exact,
    /// Sliding, in the multi-tile metric: the tiles' distances along each axis, divided by the most that one move shifts.
    ScaledManhattan,
}

impl Heuristic {
    pub(crate) const ALL: [Self; 8] = [
        Self::Misplaced,
        Self::Manhattan,
        Self::ScaledManhattan,
        Self::LinearConflict,
        Self::Walking,
        Self::Pdb,
        Self::Centre,
        Self::Exact,
    ];

    /// The name that the shell uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Misplaced => "misplaced",
            Self::Manhattan => "manhattan",
            Self::LinearConflict => "linear-conflict",
            Self::Walking => "walking",
            Self::Pdb => "pdb",
            Self::Centre => "centre",
            Self::Exact => "exact",
            Self::ScaledManhattan => "scaled-manhattan",
        }
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How to solve. The default is the best method for the board, with no limit but memory. On more than 16
/// cells it tries for a shortest solution for a few seconds, and then turns to [`Algorithm::Fast`].
///
/// ```
/// use std::time::Duration;
/// use tilesh::{Algorithm, Heuristic, Options};
///
/// let options = Options::new().algorithm(Algorithm::Astar).heuristic(Heuristic::Manhattan).time(Duration::from_secs(5));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) algorithm: Option<Algorithm>,
    pub(crate) heuristic: Option<Heuristic>,
    /// It takes the place of `heuristic`.
    pub(crate) own_heuristic: Option<OwnHeuristic>,
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) memory: Option<u64>,
    pub(crate) depth: Option<u32>,
    pub(crate) weight: Option<f64>,
    pub(crate) order: Option<Vec<Move>>,
    pub(crate) any: bool,
    pub(crate) partitions: Vec<String>,
    pub(crate) checkpoint: Option<PathBuf>,
    pub(crate) shard: Option<Shard>,
    /// The search goes on from what the solver remembers of this board, and adds to that.
    pub(crate) resumes: bool,
    /// The proof that the search adds to. [`Solver::solve`](crate::Solver::solve) sets it.
    pub(crate) journal: Option<Arc<Journal>>,
    /// How many other searches run beside this one, and share its memory.
    pub(crate) concurrent_searches: u64,
    pub(crate) watch: Watch,
    pub(crate) trace: Option<Arc<Trace>>,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches with this algorithm.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm: Some(algorithm), ..self }
    }

    /// Guides `Ida`, `Astar`, `Rbfs` or `Greedy` with this heuristic instead of the best available.
    pub fn heuristic(self, heuristic: Heuristic) -> Self {
        Self { heuristic: Some(heuristic), ..self }
    }

    /// Stops after this long.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops after expanding this many boards.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Stops before using more than this many bytes. The default is the smaller of 4 GiB and half of what is free.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Looks for no solution longer than this.
    pub fn depth(self, moves: u32) -> Self {
        Self { depth: Some(moves), ..self }
    }

    /// Multiplies the heuristic of `Ida`, `Astar` or `Rbfs` by a weight from 1 to 1000. The search is faster, and its solution
    /// is at most `weight` times as long as the shortest.
    pub fn weight(self, weight: f64) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// Tries successors in this order, which must name each of the puzzle's moves once.
    pub fn order(self, moves: &[Move]) -> Self {
        Self { order: Some(moves.to_vec()), ..self }
    }

    /// Accepts any shortest solution, if that is faster than finding the first one in dictionary order.
    pub fn any(self, any: bool) -> Self {
        Self { any, ..self }
    }

    /// Adds a partition of the tiles into patterns, whose databases replace the built-in ones. It is drawn as the goal,
    /// row by row, with `.` for the blank and a letter for each pattern: `.abb aabb aacb cccc`. The estimate is the
    /// largest of all the partitions' sums.
    pub fn partition(mut self, drawing: &str) -> Self {
        self.partitions.push(drawing.to_owned());
        self
    }

    /// Saves the progress of `Ida` on a sliding puzzle in this file, every few seconds and when it stops. If the file
    /// exists, the search goes on from there.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// Searches only share `number` of `count`, counting from 1. It needs a [checkpoint](Self::checkpoint), and
    /// [`Solver::merge`](crate::Solver::merge) makes the proof from those of all the shards.
    pub fn shard(self, number: u64, count: u64) -> Self {
        Self { shard: Some(Shard { number, count }), ..self }
    }

    /// Stops soon after another thread sets this flag.
    pub fn cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.watch.cancel = Some(flag);
        self
    }

    /// Calls `report` about ten times a second during long work, from any of its threads.
    pub fn on_progress(mut self, report: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.watch.progress = Some(Arc::new(report));
        self
    }

    /// The name of the heuristic that has been chosen, if one has.
    pub(crate) fn heuristic_name(&self) -> Option<&str> {
        self.own_heuristic.as_ref().map(|own| own.name.as_str()).or(self.heuristic.map(Heuristic::name))
    }

    /// Whether the heuristic is left open, or is the pattern databases.
    pub(crate) fn allows_pdb(&self) -> bool {
        self.own_heuristic.is_none() && self.heuristic.is_none_or(|heuristic| heuristic == Heuristic::Pdb)
    }

    pub(crate) fn checked_weight(weight: f64) -> Result<f64> {
        let out_of_range = || ErrorKind::Syntax.error(format!("a weight runs from 1 to 1000, not {weight}"));
        Some(weight).filter(|weight| (1.0..=1000.0).contains(weight)).ok_or_else(out_of_range)
    }

    pub(crate) fn check_order(order: &[Move], moves: &[Move]) -> Result<()> {
        if order.len() == moves.len() && moves.iter().all(|step| order.contains(step)) {
            return Ok(());
        }
        Err(ErrorKind::Syntax.error(format!("an order names each of the moves {} once", letters(moves))))
    }
}
