//! Random sliding boards. Seeds are a promise to users: nothing here may draw its numbers differently.

use super::{SlidingBoard, is_solvable};
use crate::puzzle::Random;

/// Uniform over the boards that can reach `goal`.
pub(crate) fn scramble(goal: &SlidingBoard, random: &mut Random) -> SlidingBoard {
    let mut tiles = goal.cells().to_vec();
    if goal.size().is_line() {
        tiles.remove(goal.blank());
        tiles.insert(random.below(goal.size().cells()), 0);
    } else {
        random.shuffle(&mut tiles);
    }
    let mut board = goal.clone();
    board.refill(tiles.into_iter());
    if !is_solvable(&board, goal) {
        // This exchange pairs each unsolvable board with one solvable board, so the draw stays uniform.
        board.swap_cells(board.cell_of(1), board.cell_of(2));
    }
    board
}
