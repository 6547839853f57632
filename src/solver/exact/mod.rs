//! Tables of every board's true distance, for the puzzles that are small enough.

mod compact;
mod rotation;
mod sliding;
mod splits;
mod sweep;

pub(crate) use compact::{Compact, Numbering};
pub(crate) use rotation::{RotationDistances, RotationTables, SetTable};
pub(crate) use sliding::{SlidingDistances, SlidingTables};
pub(crate) use splits::Splits;
pub(crate) use sweep::Sweep;

use super::{Budget, Limit, Stop};
use crate::puzzle::Move;

/// A board's distance, and below it in `MOVE_BITS` bits the first move that leads closer. So of two entries the lesser
/// is the nearer, or else the one whose solution comes first in the dictionary.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry<const MOVE_BITS: u32>(u8);

impl<const MOVE_BITS: u32> Entry<MOVE_BITS> {
    const GOAL: Self = Self(0);
    const UNSEEN: Self = Self(u8::MAX);
    const MOST_DISTANCE: u8 = u8::MAX >> MOVE_BITS;

    /// The entry of a board that `step` has reached from one at the distance before.
    fn reached(distance: u8, step: Move) -> Self {
        Self(distance << MOVE_BITS | step.inverse().index() as u8)
    }

    fn distance(self) -> u8 {
        self.0 >> MOVE_BITS
    }

    fn move_index(self) -> usize {
        usize::from(self.0) % (1 << MOVE_BITS)
    }
}

/// The dictionary-first shortest solution of a board that is `distance` from the goal. `advance` makes the next move.
#[inline]
fn descend(distance: u8, budget: &Budget, advance: impl FnMut() -> Move) -> Result<Vec<Move>, Stop> {
    budget.prove(distance.into());
    if u32::from(distance) > budget.depth() {
        return Err(Stop::DEPTH);
    }
    if u64::from(distance) > budget.nodes_left() {
        return Err(Stop::Limit(Limit::Nodes));
    }
    budget.count(distance.into(), distance.into());
    Ok(std::iter::repeat_with(advance).take(distance.into()).collect())
}
