//! The distance of every board of up to ten cells.

use std::sync::Arc;

use super::{Numbering, UNSEEN, descend};
use crate::puzzle::sliding::SlidingBoard;
use crate::puzzle::{Move, Size};
use crate::solver::memory::filled;
use crate::solver::search::Estimator;
use crate::solver::shelf::Shelf;
use crate::solver::{Budget, Stop};

/// By size and the blank's home.
pub(crate) type SlidingTables = Shelf<(Size, usize), Table>;

pub(crate) struct Table {
    numbering: Numbering,
    distances: Vec<u8>,
}

impl Table {
    fn build(numbering: Numbering, budget: &Budget) -> Result<Self, Stop> {
        let mut distances = filled(UNSEEN, numbering.count())?;
        let mut level = vec![numbering.goal()];
        distances[numbering.number(level[0])] = 0;
        for distance in 1..UNSEEN {
            budget.options.watch.check()?;
            let mut next = Vec::new();
            for &board in &level {
                for successor in Move::SLIDES.into_iter().filter_map(|step| numbering.slide(board, step)) {
                    let known = &mut distances[numbering.number(successor)];
                    if *known == UNSEEN {
                        *known = distance;
                        next.push(successor);
                    }
                }
            }
            level = next;
        }
        Ok(Self { numbering, distances })
    }
}

/// True distances to one goal, of solvable boards.
pub(crate) struct SlidingDistances<'a> {
    table: Arc<Table>,
    goal: &'a SlidingBoard,
}

impl<'a> SlidingDistances<'a> {
    pub fn fits(size: Size) -> bool {
        size.cells() <= 10 && !size.is_line()
    }

    pub fn new(goal: &'a SlidingBoard, tables: &SlidingTables, budget: &Budget) -> Result<Self, Stop> {
        let (size, blank) = (goal.size(), goal.blank());
        let table = tables.get_or_make((size, blank), budget, || Table::build(Numbering::new(size, blank), budget))?;
        budget.hold(table.distances.len() as u64);
        Ok(Self { table, goal })
    }

    pub fn solve(&self, board: &SlidingBoard, budget: &Budget) -> Result<Vec<Move>, Stop> {
        let Table { numbering, distances } = &*self.table;
        let mut board = numbering.compact(board, self.goal);
        descend(distances[numbering.number(board)], &Move::SLIDES, budget, |step, left| {
            let next = numbering.slide(board, step)?;
            let is_closer = distances[numbering.number(next)] == left;
            board = if is_closer { next } else { board };
            Some(is_closer)
        })
    }

    /// Every solvable board's distance, in the order of [`Self::board`].
    pub fn all(&self) -> &[u8] {
        &self.table.distances
    }

    pub fn board(&self, number: usize) -> SlidingBoard {
        self.table.numbering.expand(self.table.numbering.board(number), self.goal)
    }

    pub fn number(&self, board: &SlidingBoard) -> usize {
        self.table.numbering.number(self.table.numbering.compact(board, self.goal))
    }
}

impl Estimator<SlidingBoard> for SlidingDistances<'_> {
    type Memo = u8;

    fn start(&self, board: &SlidingBoard) -> u8 {
        self.all()[self.number(board)]
    }

    fn value(&self, memo: &u8) -> u32 {
        (*memo).into()
    }
}
