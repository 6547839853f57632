//! Tables of every board's true distance, for the puzzles that are small enough.

mod compact;
mod rotation;
mod sliding;

pub(crate) use compact::{Compact, Numbering};
pub(crate) use rotation::{RotationDistances, RotationTables, SetTable};
pub(crate) use sliding::{SlidingDistances, SlidingTables};

use super::{Budget, Limit, Stop};
use crate::puzzle::Move;

/// In a table, a board that has not been reached.
const UNSEEN: u8 = u8::MAX;

/// The dictionary-first shortest solution of a board that is `distance` from the goal: at each step, the first move
/// that leads closer. This is what IDA* does with a perfect heuristic, and it is counted in the same way.
///
/// `closer` makes a move if that leaves the given distance; it gives `None` for an illegal one.
#[inline]
fn descend(
    distance: u8,
    moves: &[Move],
    budget: &Budget,
    mut closer: impl FnMut(Move, u8) -> Option<bool>,
) -> Result<Vec<Move>, Stop> {
    budget.prove(distance.into());
    if u32::from(distance) > budget.depth() {
        return Err(Stop::DEPTH);
    }
    if u64::from(distance) > budget.nodes_left() {
        return Err(Stop::Limit(Limit::Nodes));
    }
    let (mut path, mut generated) = (Vec::with_capacity(distance.into()), 0);
    for left in (0..distance).rev() {
        let undo = path.last().map(|last: &Move| last.inverse());
        let mut candidates = moves.iter().copied().filter(|&step| Some(step) != undo);
        path.extend(candidates.find(|&step| closer(step, left).inspect(|_| generated += 1) == Some(true)));
    }
    budget.count(distance.into(), generated);
    Ok(path)
}
