//! Finding a board's true distance, or bounds on it if the search takes too long.

use std::time::Duration;

use super::{Outcome, Solver, Status};
use crate::error::{Error, Result};
use crate::host::{Instant, Watch};
use crate::puzzle::{Move, Puzzle};
use crate::solver::limits::{Algorithm, Options};

/// How far a board is from its goal, as far as is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance {
    Exactly(u32),
    AtLeast(u32),
    Unsolvable,
}

impl Distance {
    fn shown_by(outcome: &Outcome) -> Self {
        match (outcome.lower_bound(), outcome.is_optimal()) {
            (Some(moves), true) => Self::Exactly(moves),
            (Some(moves), false) => Self::AtLeast(moves),
            (None, _) => Self::Unsolvable,
        }
    }

    pub fn exact(self) -> Option<u32> {
        match self {
            Self::Exactly(moves) => Some(moves),
            _ => None,
        }
    }

    /// Raises the lower bound to `moves`, a bound that is known from elsewhere.
    pub fn at_least(self, moves: u32) -> Self {
        if let Self::AtLeast(own) = self { Self::AtLeast(own.max(moves)) } else { self }
    }

    /// Uses the fact that a solution of this many moves exists: if the lower bound has reached it, the distance is
    /// exact.
    pub fn at_most(self, moves: u32) -> Self {
        match self {
            Self::AtLeast(least) if least >= moves => Self::Exactly(moves),
            _ => self,
        }
    }

    pub fn lower_bound(self) -> Option<u32> {
        match self {
            Self::Exactly(moves) | Self::AtLeast(moves) => Some(moves),
            Self::Unsolvable => None,
        }
    }
}

/// Finds the distances of any number of boards. All its searches share one time limit, so the total time is bounded.
pub struct DistanceOracle<'a> {
    pub solver: &'a Solver,
    pub watch: &'a Watch,
    began: Instant,
    time: Duration,
}

impl<'a> DistanceOracle<'a> {
    pub fn new(solver: &'a Solver, watch: &'a Watch, time: Duration) -> Self {
        Self { solver, watch, began: Instant::now(), time }
    }

    /// With the time limit of `options`, or else `usual_time`.
    pub fn under(solver: &'a Solver, options: &'a Options, usual_time: Duration) -> Self {
        Self::new(solver, &options.watch, options.time.unwrap_or(usual_time))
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
        self.run(puzzle, self.options().depth(depth))
    }

    fn run(&self, puzzle: &Puzzle, options: Options) -> Result<Outcome> {
        let outcome = self.solver.solve(puzzle, &Options { resumes: true, ..options.algorithm(Algorithm::Ida) })?;
        if outcome.status() == Status::Interrupted { Err(Error::interrupted()) } else { Ok(outcome) }
    }

    /// The dictionary-first shortest solution, if it is found in time.
    pub fn shortest(&self, puzzle: &Puzzle) -> Result<Option<Vec<Move>>> {
        Ok(self.search(puzzle, u32::MAX)?.moves().map(<[Move]>::to_vec))
    }

    pub fn distance(&self, puzzle: &Puzzle) -> Result<Distance> {
        self.distance_up_to(puzzle, u32::MAX)
    }

    /// The distance of a board that is known to have a solution of `most` moves. Only shorter solutions are searched
    /// for, which saves the last and slowest pass of IDA*.
    pub fn distance_known_within(&self, puzzle: &Puzzle, most: u32) -> Result<Distance> {
        Ok(self.distance_up_to(puzzle, most.saturating_sub(1))?.at_most(most))
    }

    /// The distance, and a shortest solution. If the time runs out, it returns a lower bound instead, and spends up to as
    /// long again, but no more than a second, on finding any solution.
    pub fn distance_and_route(&self, puzzle: &Puzzle) -> Result<(Distance, Option<Vec<Move>>)> {
        const A_MOMENT: Duration = Duration::from_secs(1);
        let proof = self.run(puzzle, self.options().depth(u32::MAX).any(true))?;
        let distance = Distance::shown_by(&proof);
        if !matches!(distance, Distance::AtLeast(_)) {
            return Ok((distance, proof.moves().map(<[Move]>::to_vec)));
        }
        let options = self.options().algorithm(Algorithm::Fast).time(self.time.min(A_MOMENT));
        let outcome = self.solver.solve(puzzle, &options)?;
        self.watch.check()?;
        Ok((distance.at_least(outcome.lower_bound().unwrap_or(0)), outcome.moves().map(<[Move]>::to_vec)))
    }

    /// The distance if it is at most `depth`; otherwise a bound, which is above `depth` unless time ran out.
    pub fn distance_up_to(&self, puzzle: &Puzzle, depth: u32) -> Result<Distance> {
        Ok(Distance::shown_by(&self.run(puzzle, self.options().depth(depth).any(true))?))
    }
}
