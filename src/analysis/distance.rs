//! True distances, or bounds where the truth is out of reach.

use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::puzzle::{Move, Puzzle};
use crate::solver::{Algorithm, Options, Outcome, Solver, Status, Watch};

/// How far a board is from its goal, as far as is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance {
    Exactly(u32),
    AtLeast(u32),
    Unsolvable,
}

impl Distance {
    pub fn exact(self) -> Option<u32> {
        match self {
            Self::Exactly(moves) => Some(moves),
            _ => None,
        }
    }

    pub fn lower_bound(self) -> Option<u32> {
        match self {
            Self::Exactly(moves) | Self::AtLeast(moves) => Some(moves),
            Self::Unsolvable => None,
        }
    }
}

/// Measures any number of boards within one time limit, so that no question can hang.
pub struct Surveyor<'a> {
    pub solver: &'a Solver,
    pub watch: &'a Watch,
    began: Instant,
    time: Duration,
}

impl<'a> Surveyor<'a> {
    pub fn new(solver: &'a Solver, watch: &'a Watch, time: Duration) -> Self {
        Self { solver, watch, began: Instant::now(), time }
    }

    pub fn time_left(&self) -> Duration {
        self.time.saturating_sub(self.began.elapsed())
    }

    /// Options for work that must end within the time that is left.
    pub fn options(&self) -> Options {
        Options { watch: self.watch.clone(), ..Options::new() }.time(self.time_left())
    }

    /// Looks for the dictionary-first shortest solution, of at most `depth` moves.
    pub fn search(&self, puzzle: &Puzzle, depth: u32) -> Result<Outcome> {
        let outcome = self.solver.solve(puzzle, &self.options().algorithm(Algorithm::Ida).depth(depth))?;
        if outcome.status() == Status::Interrupted { Err(Error::interrupted()) } else { Ok(outcome) }
    }

    /// The dictionary-first shortest solution, if it is found in time.
    pub fn shortest(&self, puzzle: &Puzzle) -> Result<Option<Vec<Move>>> {
        Ok(self.search(puzzle, u32::MAX)?.moves().map(<[Move]>::to_vec))
    }

    pub fn distance(&self, puzzle: &Puzzle) -> Result<Distance> {
        self.distance_up_to(puzzle, u32::MAX)
    }

    /// The distance if it is at most `depth`; otherwise a bound, which is above `depth` unless time ran out.
    pub fn distance_up_to(&self, puzzle: &Puzzle, depth: u32) -> Result<Distance> {
        let outcome = self.search(puzzle, depth)?;
        Ok(match (outcome.lower_bound(), outcome.is_optimal()) {
            (Some(moves), true) => Distance::Exactly(moves),
            (Some(moves), false) => Distance::AtLeast(moves),
            (None, _) => Distance::Unsolvable,
        })
    }
}
