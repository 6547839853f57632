//! A board's distance, or bounds on it if the search takes too long.

use super::USUAL_TIME;
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::solver::{Distance, DistanceOracle, Options, Solver};

/// What is known about the length of a board's shortest solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    lower: Option<u32>,
    upper: Option<u32>,
}

impl Solver {
    /// Measures a board's distance from its goal. It searches for the time of `options`, or for 10 seconds, and then
    /// gives bounds. Of the other options it uses only cancellation and progress, as do [`hint`](Self::hint),
    /// [`verify`](Self::verify), [`review`](Self::review) and [`solutions`](Self::solutions).
    ///
    /// # Errors
    ///
    /// If it is cancelled.
    pub fn distance(&self, puzzle: &Puzzle, options: &Options) -> Result<Bounds, Error> {
        Bounds::of(puzzle, &DistanceOracle::under(self, options, USUAL_TIME))
    }
}

impl Bounds {
    /// If the lower bound equals the upper bound, that is the distance, even if no search has finished.
    pub(crate) fn new(distance: Distance, upper_bound: Option<u32>) -> Self {
        let distance = upper_bound.map_or(distance, |most| distance.at_most(most));
        Self { lower: distance.lower_bound(), upper: distance.exact().or(upper_bound) }
    }

    pub(crate) fn of(puzzle: &Puzzle, oracle: &DistanceOracle) -> Result<Self> {
        let (distance, route) = oracle.distance_and_route(puzzle)?;
        Ok(Self::new(distance, route.map(|moves| puzzle.length_of(&moves) as u32)))
    }

    /// The length of the shortest solution, if it is known.
    pub fn distance(self) -> Option<u32> {
        self.lower.filter(|_| self.lower == self.upper)
    }

    /// No solution is shorter than this. `None` for an unsolvable board.
    pub fn lower_bound(self) -> Option<u32> {
        self.lower
    }

    /// The length of a solution that is known to exist.
    pub fn upper_bound(self) -> Option<u32> {
        self.upper
    }

    /// Whether no moves reach the goal.
    pub fn is_unsolvable(self) -> bool {
        self.lower.is_none()
    }
}
