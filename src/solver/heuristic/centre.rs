//! The Rotation Game's textbook heuristic.

use crate::puzzle::rotation::{CENTRE, RotationBoard};
use crate::solver::search::Estimator;

/// Eight, less the count of the commonest symbol in the centre: a pull brings only one new cell into it.
pub(crate) struct Centre;

impl Estimator<RotationBoard> for Centre {
    type Memo = u32;

    fn start(&self, board: &RotationBoard) -> u32 {
        board.sets().into_iter().map(|set| (CENTRE & !set).count_ones()).fold(u32::MAX, u32::min)
    }

    fn value(&self, memo: &u32) -> u32 {
        *memo
    }
}
