//! What a search found.

use std::ops::Range;
use std::time::Duration;

use crate::error::{ErrorKind, Result};
use crate::progress::TimeLeft;
use crate::puzzle::{Move, Puzzle};
use crate::solver::engines::Method;
use crate::solver::limits::{Algorithm, Budget, Heuristic};
use crate::stop::{Limit, Stop};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It found a solution, and replayed it to be sure.
    Solved,
    /// No sequence of moves reaches the goal.
    Unsolvable,
    /// It stopped at a limit.
    Limit(Limit),
    /// It was cancelled.
    Interrupted,
}

impl Status {
    /// The word that stands for this status in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Limit(_) => "limit",
            Self::Interrupted => "interrupted",
        }
    }
}

impl From<Stop> for Status {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Limit(limit) => Self::Limit(limit),
            Stop::Interrupted => Self::Interrupted,
        }
    }
}

/// One part of a solution by [`Algorithm::Rows`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    name: String,
    moves: Range<usize>,
    length: usize,
}

impl Stage {
    /// `ends` has each stage's name, and how many of the moves have been made at its end.
    pub(super) fn all(ends: Vec<(String, usize)>, puzzle: &Puzzle, moves: &[Move]) -> Vec<Self> {
        let mut start = 0_usize;
        let stage = |(name, end): (String, usize)| {
            // A run that goes on from the stage before has been counted there.
            let from = start.saturating_sub(1);
            let length = puzzle.length_of(&moves[from..end]) - puzzle.length_of(&moves[from..start]);
            Self { name, moves: std::mem::replace(&mut start, end)..end, length }
        };
        ends.into_iter().map(stage).collect()
    }

    /// What it puts in place, such as "row 2".
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Which of the solution's moves are its own.
    pub fn moves(&self) -> Range<usize> {
        self.moves.clone()
    }

    /// What it adds to the solution's length.
    pub fn length(&self) -> usize {
        self.length
    }
}

/// A solution or the reason for none, with what was proven and what it cost.
#[derive(Clone, Debug)]
pub struct Outcome {
    status: Status,
    moves: Option<Vec<Move>>,
    length: Option<usize>,
    stages: Vec<Stage>,
    lower_bound: u32,
    symbol: Option<u8>,
    algorithm: Algorithm,
    heuristic: Option<Heuristic>,
    expanded: u64,
    generated: u64,
    memory: u64,
    elapsed: Duration,
    is_shard: bool,
    /// The name of the user's own heuristic, if that guided the search.
    pub(super) own_heuristic: Option<String>,
    pub(crate) time_left: Option<TimeLeft>,
    /// The length of the best solution that the proof knows, even if the search stopped before it could give it.
    pub(crate) upper_bound: Option<u32>,
    /// The boards that earlier runs expanded, if this one went on from them.
    pub(crate) expanded_earlier: u64,
}

impl Outcome {
    /// `found` is `None` for an unsolvable board. A solution is replayed, as a last check against a wrong answer.
    pub(super) fn new(
        puzzle: &Puzzle,
        found: Option<Result<Vec<Move>, Stop>>,
        method: Method,
        budget: &Budget,
    ) -> Result<Self> {
        let (status, moves) = match found {
            Some(Ok(moves)) => (Status::Solved, Some(moves)),
            Some(Err(stop)) => (stop.into(), None),
            None => (Status::Unsolvable, None),
        };
        let (length, proven) = (moves.as_deref().map(|moves| puzzle.length_of(moves)), budget.lower_bound());
        let end = moves.as_deref().map(|moves| replay(puzzle, moves, length < Some(proven as usize))).transpose()?;
        Ok(Self {
            status,
            stages: moves.as_deref().map_or_else(Vec::new, |moves| Stage::all(method.stages, puzzle, moves)),
            moves,
            length,
            lower_bound: if length == Some(proven as usize) {
                proven
            } else {
                puzzle.game().engine().lower_bound(proven)
            },
            symbol: end.and_then(|end| end.game().symbol()),
            algorithm: method.algorithm,
            heuristic: method.heuristic,
            expanded: budget.expanded(),
            generated: budget.generated(),
            memory: budget.held(),
            elapsed: budget.elapsed(),
            is_shard: budget.options.shard.is_some(),
            own_heuristic: None,
            time_left: budget.forecast.time_left(budget),
            upper_bound: None,
            expanded_earlier: 0,
        })
    }

    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The solution, if one was found.
    pub fn moves(&self) -> Option<&[Move]> {
        self.moves.as_deref()
    }

    /// The solution's length, as [`Puzzle::length_of`](crate::Puzzle::length_of) counts it.
    pub fn length(&self) -> Option<usize> {
        self.length
    }

    /// The parts of a solution by [`Algorithm::Rows`]. Any other has none.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// Whether the solution is proven to be a shortest one. One [shard](crate::Options::shard) never claims that.
    pub fn is_optimal(&self) -> bool {
        self.length == Some(self.lower_bound as usize) && !self.is_shard
    }

    /// No solution is shorter than this. `None` for an unsolvable board.
    pub fn lower_bound(&self) -> Option<u32> {
        (self.status != Status::Unsolvable).then_some(self.lower_bound)
    }

    /// The symbol that the solution of a Rotation Game leaves in the centre.
    pub fn symbol(&self) -> Option<u8> {
        self.symbol
    }

    /// The algorithm that gave the answer.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The heuristic that guided it, if one did.
    pub fn heuristic(&self) -> Option<Heuristic> {
        self.heuristic
    }

    pub(crate) fn heuristic_name(&self) -> Option<&str> {
        self.own_heuristic.as_deref().or(self.heuristic.map(Heuristic::name))
    }

    /// Adds what another search has proven of the same puzzle.
    pub(super) fn raise_lower_bound(&mut self, proven: u32) {
        self.lower_bound = self.lower_bound.max(proven);
    }

    /// The boards whose successors were made.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// The successors that were made, repeats included.
    pub fn generated(&self) -> u64 {
        self.generated
    }

    /// How long it took, building tables included.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The effective branching factor: how many children each node would have in a uniform tree that is as deep as the
    /// solution is long, and has as many nodes as the search generated.
    pub fn branching_factor(&self) -> Option<f64> {
        branching_factor(self.generated, self.length?)
    }

    /// The memory that the search used for boards and tables, in bytes.
    pub fn memory(&self) -> u64 {
        self.memory
    }
}

/// The moves must reach the goal, and not be fewer than the proven lower bound.
fn replay(puzzle: &Puzzle, moves: &[Move], beats_proof: bool) -> Result<Puzzle> {
    puzzle.after(moves).filter(|end| end.is_solved() && !beats_proof).ok_or_else(|| {
        let error = ErrorKind::Internal.error("the answer failed its own check, so it is withheld");
        error.with_hint("this is a fault in tilesh: please report it, with the board and the command")
    })
}

/// The b for which b + b² + … + b^length is the number of boards generated.
fn branching_factor(generated: u64, length: usize) -> Option<f64> {
    let size = |b: f64| b * (b.powf(length as f64) - 1.0) / (b - 1.0);
    let halve = |(low, high): (f64, f64), _| {
        let middle = low.midpoint(high);
        if size(middle) < generated as f64 { (middle, high) } else { (low, middle) }
    };
    (length > 0 && generated >= length as u64)
        .then(|| ((0..60).fold((1.0, generated as f64 + 1.0), halve).1 * 1e4).round() / 1e4)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_branching_factor_of_an_even_tree_is_its_own() {
        assert_eq!(
            [(14, 3), (5, 5), (39, 3)].map(|(generated, length)| super::branching_factor(generated, length)),
            [Some(2.0), Some(1.0), Some(3.0)]
        );
    }
}
