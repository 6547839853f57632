//! Where a sequence of moves lost ground.

use super::{Distance, Surveyor};
use crate::error::Result;
use crate::puzzle::{Move, Puzzle};

/// A move that did not shorten the distance.
pub struct Mistake {
    /// From 1.
    pub at: usize,
    pub played: Move,
    /// The first move that would have; `None` if the board was solved already.
    pub best: Option<Move>,
    /// The distances before and after it.
    pub distances: [u32; 2],
}

pub struct Review {
    pub mistakes: Vec<Mistake>,
    /// The board before the first mistake.
    pub first_slip: Option<Puzzle>,
    /// How many moves at the start could not be judged in time.
    pub unjudged: usize,
    pub start: Distance,
    pub end: Distance,
}

impl Review {
    /// Reviews the legal moves that led to `end`. It works backwards: the last boards are the quickest to measure, and
    /// each distance caps the one before it.
    pub fn of(moves: &[Move], end: &Puzzle, surveyor: &Surveyor) -> Result<Self> {
        let (mut puzzle, distance) = (end.clone(), surveyor.distance(end)?);
        let mut review =
            Self { mistakes: Vec::new(), first_slip: None, unjudged: moves.len(), start: distance, end: distance };
        while let (Some(&played), Some(after)) = (moves[..review.unjudged].last(), review.start.exact()) {
            puzzle.play(played.inverse())?;
            review.start = surveyor.distance_known_within(&puzzle, after + 1)?;
            let Some(before) = review.start.exact().filter(|_| !surveyor.time_left().is_zero()) else { break };
            if before <= after {
                let Some(shortest) = surveyor.shortest(&puzzle)? else { break };
                review.mistakes.push(Mistake {
                    at: review.unjudged,
                    played,
                    best: shortest.first().copied(),
                    distances: [before, after],
                });
                review.first_slip = Some(puzzle.clone());
            }
            review.unjudged -= 1;
        }
        if review.unjudged > 0 {
            let undone: Vec<Move> = moves.iter().rev().map(|step| step.inverse()).collect();
            review.start = end.after(&undone).map_or(Ok(Distance::AtLeast(0)), |start| surveyor.distance(&start))?;
        }
        review.mistakes.reverse();
        Ok(review)
    }
}
