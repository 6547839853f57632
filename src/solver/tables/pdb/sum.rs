//! Pattern databases, as the textbook searches use them.

use super::catalogue::{Catalogue, MAX_PATTERNS, cells_by_home};
use crate::puzzle::Move;
use crate::puzzle::sliding::SlidingBoard;
use crate::solver::space::Estimator;

/// Adds up the patterns' distances in each partition of a catalogue, and takes the largest sum. The `pdb` module
/// defines these terms.
pub(crate) struct PatternSum<'a> {
    catalogue: &'a Catalogue,
    /// Each tile's cell in the goal.
    homes: Vec<u16>,
    /// For each home, the patterns that hold its tile.
    holders: Vec<Vec<usize>>,
}

impl<'a> PatternSum<'a> {
    /// In all partitions together. The tiers that are quick enough to build for these searches have two partitions.
    pub const MOST_PATTERNS: usize = 2 * MAX_PATTERNS;

    pub fn new(catalogue: &'a Catalogue, goal: &SlidingBoard) -> Self {
        let mut holders = vec![Vec::new(); goal.size().cells()];
        for (number, pattern) in catalogue.patterns.iter().enumerate() {
            pattern.homes.iter().for_each(|&home| holders[home].push(number));
        }
        Self { catalogue, homes: goal.places(), holders }
    }
}

impl Estimator<SlidingBoard> for PatternSum<'_> {
    /// Each pattern's distance.
    type Memo = [u8; PatternSum::MOST_PATTERNS];

    fn start(&self, board: &SlidingBoard) -> Self::Memo {
        let (cells, mut memo) = (cells_by_home(board, &self.homes), [0; PatternSum::MOST_PATTERNS]);
        for (distance, pattern) in memo.iter_mut().zip(&self.catalogue.patterns) {
            *distance = pattern.table.distance(pattern.entry(&cells, board.blank()));
        }
        memo
    }

    fn after(&self, before: &Self::Memo, board: &SlidingBoard, step: Move) -> Self::Memo {
        let (cells, mut memo) = (cells_by_home(board, &self.homes), *before);
        let home = usize::from(self.homes[usize::from(board.cells()[board.moved_cell(step)])]);
        for &slot in &self.holders[home] {
            let pattern = &self.catalogue.patterns[slot];
            memo[slot] = pattern.table.distance_next_to(memo[slot], pattern.entry(&cells, board.blank()));
        }
        memo
    }

    fn value(&self, memo: &Self::Memo) -> u32 {
        let sum = |patterns: &Vec<usize>| patterns.iter().map(|&pattern| u32::from(memo[pattern])).sum();
        self.catalogue.partitions.iter().map(sum).fold(0, u32::max)
    }
}
