//! The values of a heuristic that the embedding program supplies, such as a Python callable.

use super::Boards;
use crate::error::Result;
use crate::host::memory::with_room;
use crate::progress::Activity;
use crate::puzzle::Puzzle;
use crate::solver::{Budget, OwnHeuristic};

/// A batch is large enough for a neural network to work well, unless the boards are so large that it would fill the memory.
const MOST_BOARDS: usize = 4096;
const MOST_CELLS: usize = 1 << 20;

pub(super) fn values(own: &OwnHeuristic, boards: &Boards, solved: &Puzzle, budget: &Budget) -> Result<Vec<f64>> {
    let (count, batch) = (boards.count(), MOST_BOARDS.min(MOST_CELLS / solved.shape().cells()));
    let mut values = with_room(count)?;
    for first in (0..count).step_by(batch) {
        let keep_waiting = || Ok(budget.check(|| Activity::through_boards("valuing", first, count))?);
        keep_waiting()?;
        let numbers = first..count.min(first + batch);
        let puzzles: Vec<Puzzle> = numbers.map(|number| solved.with_board(boards.board(number))).collect();
        values.extend(own.values(&puzzles, &keep_waiting)?);
    }
    Ok(values)
}
