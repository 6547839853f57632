//! A board of a variant, and the variant as the textbook searches see it.

use std::borrow::Cow;

use crate::puzzle::Position;
use crate::puzzle::description::Rules;
use crate::puzzle::sliding::{Pattern, SlidingBoard, with_alike_in_order};
use crate::puzzle::{Metric, Move, Size};
use crate::solver::space::{Sliding, Space};

#[derive(Clone, Copy)]
pub(crate) struct Variant<'a> {
    pub(in crate::solver::engines) position: Position<'a>,
    pub(super) size: Size,
    pub(super) metric: Metric,
}

impl<'a> Variant<'a> {
    pub fn new(position: Position<'a>) -> Self {
        Self { position, size: position.board.size(), metric: position.metric }
    }

    pub(super) fn pattern(&self) -> Cow<'a, Pattern> {
        self.position.pattern.map_or_else(|| Cow::Owned(Pattern::of_board(self.position.goal)), Cow::Borrowed)
    }
}

/// Boards that differ only in which of two equal labels is where are the same board.
pub struct Classes<'a> {
    position: Position<'a>,
    /// For packing and unpacking.
    plain: Sliding<'a>,
}

impl<'a> Classes<'a> {
    pub fn new(&Variant { position, .. }: &Variant<'a>) -> Self {
        Self { position, plain: Sliding::new(position.goal) }
    }
}

impl Space for Classes<'_> {
    type Board = SlidingBoard;

    fn moves(&self) -> &'static [Move] {
        &Move::SLIDES
    }

    fn has_runs(&self) -> bool {
        self.position.metric == Metric::Multi
    }

    fn cells(&self) -> usize {
        self.plain.cells()
    }

    fn play(&self, board: &mut SlidingBoard, step: Move) -> bool {
        board.slide(step)
    }

    fn is_goal(&self, board: &SlidingBoard) -> bool {
        self.position.with_board(board).is_solved()
    }

    fn goal(&self) -> Option<SlidingBoard> {
        self.plain.goal().filter(|_| self.position.pattern.is_none())
    }

    fn pack(&self, board: &SlidingBoard, key: &mut Vec<u64>) {
        let ordered = with_alike_in_order(board, self.position.tile_labels());
        self.plain.pack(ordered.as_ref().unwrap_or(board), key);
    }

    fn unpack(&self, key: &[u64], board: &mut SlidingBoard) {
        self.plain.unpack(key, board);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::ThreadPool;
    use crate::puzzle::{Game, Goal, Puzzle};
    use crate::solver::engines::variant::estimate::Distances;
    use crate::solver::limits::{Algorithm, Budget, Options};
    use crate::solver::search::{Pass, Search};

    /// A subtree may begin in the middle of a run, and several runs along one line may end at the goal.
    #[test]
    fn a_pass_that_is_split_among_threads_finds_the_textbooks_solution() {
        let (thread_pool, options) = (&ThreadPool::new(3), Options::new());
        for (metric, seed) in Metric::ALL.into_iter().cycle().zip(0..60) {
            let goal = Goal::Partial("1 2 ? ?/? ? ? ?/? ? ? ?".parse().unwrap());
            let puzzle = Puzzle::solved(Size::of(4, 3), goal).unwrap().with_metric(metric).scrambled(seed);
            let Game::Sliding(position) = puzzle.game() else { panic!("it is a sliding puzzle") };
            let (variant, budget) = (Variant::new(position), &Budget::new(&options));
            let estimator = &Distances::new(&variant.pattern(), metric, |_| true);
            let search = Search { space: &Classes::new(&variant), start: position.board, estimator, budget };
            let first = search.run(Algorithm::Ida).unwrap();
            let pass = Pass::new(&search, metric.length_of(&first) as u32, 12, budget);
            assert_eq!(pass.run(1 << 26, thread_pool), Ok(Some(first)), "{metric} {seed}");
        }
    }
}
