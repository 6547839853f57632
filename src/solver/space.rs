//! All that the textbook searches know about a puzzle.

use crate::puzzle::cycles::{CycleBoard, Definition};
use crate::puzzle::rotation::RotationBoard;
use crate::puzzle::sliding::SlidingBoard;
use crate::puzzle::{BoardOfKind, Move};

/// Costs are counted in millionths of a move, so that weights and fractions need no floating point.
pub(crate) const UNIT: u64 = 1_000_000;

/// A puzzle's boards, moves and goal.
pub(crate) trait Space: Sync {
    type Board: BoardOfKind + Sync;

    /// Every move, in dictionary order. Each is undone by its inverse.
    fn moves(&self) -> &'static [Move];

    /// Whether a run of equal moves counts as one. A run must come to an end within 255 moves.
    fn has_runs(&self) -> bool {
        false
    }

    /// How many moves these steps count as.
    fn length_of(&self, steps: &[Move]) -> u32 {
        steps.chunk_by(|one, next| self.has_runs() && one == next).count() as u32
    }

    fn cells(&self) -> usize;

    /// Makes a move if it is legal.
    fn play(&self, board: &mut Self::Board, step: Move) -> bool;

    fn is_goal(&self, board: &Self::Board) -> bool;

    /// The solved board, if there is just one.
    fn goal(&self) -> Option<Self::Board> {
        None
    }

    /// Writes a board compactly, in the same number of words each time.
    fn pack(&self, board: &Self::Board, key: &mut Vec<u64>);

    fn unpack(&self, key: &[u64], board: &mut Self::Board);
}

/// A heuristic that can be updated incrementally after each move. Its `value` must be admissible (it never
/// overestimates) and consistent (a move changes it by at most one).
pub(crate) trait Estimator<B>: Sync {
    /// The data kept for each board, from which its estimate is read and its successors' memos are computed.
    type Memo: Copy + Send + 'static;
    /// Whether its `guess` is its `value`. Otherwise the order of a search proves nothing.
    const IS_TRUSTED: bool = true;

    fn start(&self, board: &B) -> Self::Memo;

    /// The memo of `board`, which `step` has just made from a board whose memo was `before`. In a space that has
    /// runs, `step` is only the last of one.
    fn after(&self, _before: &Self::Memo, board: &B, _step: Move) -> Self::Memo {
        self.start(board)
    }

    fn value(&self, memo: &Self::Memo) -> u32;

    /// What guides a textbook search, in [`UNIT`]s.
    fn guess(&self, memo: &Self::Memo) -> u64 {
        UNIT * u64::from(self.value(memo))
    }

    /// Whether it could not make a memo, so that the search must end.
    fn has_failed(&self) -> bool {
        false
    }

    fn estimate(&self, board: &B) -> u32 {
        self.value(&self.start(board))
    }
}

pub(crate) struct Sliding<'a> {
    goal: &'a SlidingBoard,
    tile_bits: usize,
    tiles_a_word: usize,
}

impl<'a> Sliding<'a> {
    pub fn new(goal: &'a SlidingBoard) -> Self {
        let tile_bits = goal.size().cells().next_power_of_two().ilog2() as usize;
        Self { goal, tile_bits, tiles_a_word: 64 / tile_bits }
    }
}

impl Space for Sliding<'_> {
    type Board = SlidingBoard;

    fn moves(&self) -> &'static [Move] {
        &Move::SLIDES
    }

    fn cells(&self) -> usize {
        self.goal.size().cells()
    }

    fn play(&self, board: &mut SlidingBoard, step: Move) -> bool {
        board.slide(step)
    }

    fn is_goal(&self, board: &SlidingBoard) -> bool {
        board == self.goal
    }

    fn goal(&self) -> Option<SlidingBoard> {
        Some(self.goal.clone())
    }

    fn pack(&self, board: &SlidingBoard, key: &mut Vec<u64>) {
        let word = |tiles: &[u16]| tiles.iter().rfold(0, |word, &tile| word << self.tile_bits | u64::from(tile));
        for tiles in board.cells().chunks(self.tiles_a_word) {
            key.push(word(tiles));
        }
    }

    fn unpack(&self, key: &[u64], board: &mut SlidingBoard) {
        let bits = self.tile_bits;
        let tiles =
            |&word: &u64| (0..self.tiles_a_word).map(move |at| (word >> (at * bits) & ((1 << bits) - 1)) as u16);
        board.refill(key.iter().flat_map(tiles));
    }
}

pub(crate) struct Rotation;

impl Space for Rotation {
    type Board = RotationBoard;

    fn moves(&self) -> &'static [Move] {
        &Move::PULLS
    }

    fn cells(&self) -> usize {
        RotationBoard::CELLS
    }

    fn play(&self, board: &mut RotationBoard, step: Move) -> bool {
        board.pull(step);
        true
    }

    fn is_goal(&self, board: &RotationBoard) -> bool {
        board.centre_symbol().is_some()
    }

    fn pack(&self, board: &RotationBoard, key: &mut Vec<u64>) {
        let [ones, twos, _] = board.sets();
        key.push(u64::from(ones) << 32 | u64::from(twos));
    }

    fn unpack(&self, key: &[u64], board: &mut RotationBoard) {
        *board = RotationBoard::from_sets((key[0] >> 32) as u32, key[0] as u32);
    }
}

pub(crate) struct Cycles(pub &'static Definition);

impl Space for Cycles {
    type Board = CycleBoard;

    fn moves(&self) -> &'static [Move] {
        self.0.moves()
    }

    fn cells(&self) -> usize {
        self.0.cells()
    }

    fn play(&self, board: &mut CycleBoard, step: Move) -> bool {
        board.turn(step)
    }

    fn is_goal(&self, board: &CycleBoard) -> bool {
        board.is_solved()
    }

    fn goal(&self) -> Option<CycleBoard> {
        self.0.only_goal().map(|pieces| CycleBoard::new(self.0, pieces))
    }

    fn pack(&self, board: &CycleBoard, key: &mut Vec<u64>) {
        let word = |pieces: &[u8]| pieces.iter().rfold(0, |word, &piece| word << 8 | u64::from(piece));
        key.extend(board.pieces().chunks(8).map(word));
    }

    fn unpack(&self, key: &[u64], board: &mut CycleBoard) {
        board.refill(key.iter().flat_map(|word| word.to_le_bytes()));
    }
}
