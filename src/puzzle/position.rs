//! A board together with its goal.

use std::sync::Arc;

use super::aim::Aim;
use super::sliding::SlidingBoard;
use super::{Board, Explanation, Game, Goal, Labels, Metric, Move, Random, Shape, Size};
use crate::error::{Error, ErrorKind};

/// A board and the goal that it is meant to reach: what a [`Solver`](crate::Solver) solves.
///
/// ```
/// use tilesh::{Goal, Puzzle};
///
/// let board: tilesh::Board = "2 8 3/1 0 4/7 6 5".parse()?;
/// assert!(!Puzzle::new(board.clone(), Goal::Ordered)?.is_solvable());
/// assert!(Puzzle::new(board, Goal::Spiral)?.is_solvable());
/// # Ok::<(), tilesh::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    board: Board,
    aim: Arc<Aim>,
    metric: Metric,
}

impl Puzzle {
    /// Pairs a board with a goal.
    ///
    /// # Errors
    ///
    /// If the goal is a custom one that is not of the board's size, or names a tile that the board does not have.
    pub fn new(board: Board, goal: Goal) -> Result<Self, Error> {
        Self::labelled(board, Labels::default(), goal)
    }

    pub(crate) fn labelled(board: Board, labels: Labels, goal: Goal) -> Result<Self, Error> {
        Ok(Self { aim: Arc::new(Aim::new(board.shape(), goal, labels)?), board, metric: Metric::Single })
    }

    /// A sliding puzzle that stands at its goal.
    ///
    /// # Errors
    ///
    /// If the goal is a custom one of another size.
    pub fn solved(size: Size, goal: Goal) -> Result<Self, Error> {
        Self::solved_shape(size.into(), goal)
    }

    /// The Rotation Game, solved, with eight of each symbol.
    pub fn rotation_game() -> Self {
        Self::solved_shape(Shape::ROTATION, Goal::default()).expect("a named goal suits every puzzle")
    }

    pub(crate) fn solved_shape(shape: Shape, goal: Goal) -> Result<Self, Error> {
        let labels = if let Goal::Partial(partial) = &goal { partial.own_labels() } else { Labels::default() };
        Self::labelled(shape.first_board(&goal)?, labels, goal)
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn into_board(self) -> Board {
        self.board
    }

    /// The goal.
    pub fn goal(&self) -> &Goal {
        &self.aim.goal
    }

    /// Whether the board stands at the goal.
    pub fn is_solved(&self) -> bool {
        self.game().is_solved()
    }

    /// Whether any sequence of moves reaches the goal. This takes no search. On a few large cycle puzzles it cannot
    /// be decided quickly, and then the answer is `true`: `false` is always proven.
    pub fn is_solvable(&self) -> bool {
        self.game().solvability() != Some(false)
    }

    /// Says why the board can or cannot reach the goal.
    pub fn explain(&self) -> Explanation {
        self.game().explain()
    }

    /// For an unsolvable board: the likely causes, and where to learn more.
    pub(crate) fn unsolvable_advice(&self) -> String {
        format!("{} `check parity` explains.", self.game().likely_causes())
    }

    /// The length of a sequence of moves, as this puzzle counts it.
    pub fn length_of(&self, moves: &[Move]) -> usize {
        self.metric().length_of(moves)
    }

    /// Splits moves into turns. A turn counts as one in a solution's length. It is a single move, or a run of equal
    /// moves if the puzzle counts such a run as one.
    pub(crate) fn turns<'m>(&self, moves: &'m [Move]) -> impl DoubleEndedIterator<Item = &'m [Move]> + use<'m> {
        let joins = self.metric() == Metric::Multi;
        moves.chunk_by(move |one, next| joins && one == next)
    }

    /// Each legal turn, with the puzzle that it leads to. They are ordered by their letter, and then by their length.
    pub(crate) fn successors(&self) -> Vec<(Vec<Move>, Self)> {
        let longest = if self.metric() == Metric::Multi { Size::MAX_SIDE } else { 1 };
        let runs = |&step: &Move| {
            let mut after = self.clone();
            (1..=longest).map_while(move |times| after.try_play(step).then(|| (vec![step; times], after.clone())))
        };
        self.shape().moves().iter().flat_map(runs).collect()
    }

    /// "the spiral goal", or "the goal" where there is no choice of them.
    pub(crate) fn goal_in_words(&self) -> String {
        if self.board.size().is_some() { format!("the {} goal", self.goal().name()) } else { "the goal".to_owned() }
    }

    /// Makes a move.
    ///
    /// # Errors
    ///
    /// As [`Board::play`].
    pub fn play(&mut self, step: Move) -> Result<(), Error> {
        self.board.play(step)
    }

    /// A uniformly random solvable puzzle of the same size and goal. A seed gives the same board in every release,
    /// and the same as the shell's `scramble --seed`.
    #[must_use]
    pub fn scrambled(&self, seed: u64) -> Self {
        self.scrambled_with(&mut Random::new(seed))
    }

    pub(crate) fn scrambled_with(&self, random: &mut Random) -> Self {
        self.with_board(self.game().scrambled(random))
    }

    /// Another board of the same shape, with this one's goal.
    pub(crate) fn with_board(&self, board: Board) -> Self {
        debug_assert_eq!(board.shape(), self.shape());
        Self { board, aim: Arc::clone(&self.aim), metric: self.metric }
    }

    /// Whether another board of the same shape stands at this one's goal.
    pub(crate) fn is_goal(&self, board: &Board) -> bool {
        self.with_board(board.clone()).is_solved()
    }

    /// The same board and labels, with another goal.
    pub(crate) fn with_goal(&self, goal: Goal) -> Result<Self, Error> {
        Ok(Self::labelled(self.board.clone(), self.labels().clone(), goal)?.with_metric(self.metric))
    }

    pub(crate) fn with_labels(self, labels: Labels) -> Result<Self, Error> {
        if labels == self.aim.labels {
            return Ok(self);
        }
        Ok(Self::labelled(self.board, labels, self.aim.goal.clone())?.with_metric(self.metric))
    }

    /// The same puzzle, with its moves counted in this metric.
    #[must_use]
    pub fn with_metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    pub(crate) fn with_metric_of(self, other: &Self) -> Self {
        self.with_metric(other.metric)
    }

    pub(crate) fn set_metric(&mut self, metric: Metric) {
        self.metric = metric;
    }

    /// How its moves are counted. On a puzzle that does not slide, this is always [`Metric::Single`].
    pub fn metric(&self) -> Metric {
        self.game().metric()
    }

    /// The cells as JSON gives them: as [`Board::cells`], but tiles with the same label have the same number.
    pub fn cells(&self) -> Vec<u16> {
        self.ranks(&self.board.cells())
    }

    /// This puzzle with another board, given as [`cells`](Self::cells) gives them.
    ///
    /// # Errors
    ///
    /// If the cells do not hold this puzzle's pieces.
    pub fn with_cells(&self, cells: &[u16]) -> Result<Self, Error> {
        let refusal = || ErrorKind::Board.error("the cells do not hold the tiles of this puzzle");
        let values = self.labels().tiles_of_ranks(cells).ok_or_else(refusal)?;
        Ok(self.with_board(self.board.0.with_values(&values)?))
    }

    /// What the prompt calls it, such as `4x4`, `rotation` or `pancakes-8`.
    pub fn name(&self) -> String {
        self.shape().to_string()
    }

    /// The definition of a cycle puzzle, as [`defined`](Self::defined) reads it.
    pub fn definition(&self) -> Option<String> {
        self.shape().definition().map(|definition| definition.text())
    }

    /// The cells of another board of this puzzle, as [`cells`](Self::cells) gives them.
    pub(crate) fn ranks(&self, cells: &[u16]) -> Vec<u16> {
        cells.iter().map(|&value| self.labels().rank(value)).collect()
    }

    /// The same puzzle, numbered so that boards which look the same are equal, even if they repeat tiles.
    pub(crate) fn normalised(self) -> Self {
        match self.board.as_sliding().and_then(|board| super::sliding::with_alike_in_order(board, self.labels())) {
            Some(board) => self.with_board(board.into()),
            None => self,
        }
    }

    /// A solved board to show as the goal. The cells that a partial goal leaves free are drawn as `?`.
    pub(crate) fn goal_view(&self) -> Self {
        Self { aim: Arc::new(Aim { is_goal_view: true, ..(*self.aim).clone() }), ..self.first_solved() }
    }

    /// A solved board, and always the same one.
    pub(crate) fn first_solved(&self) -> Self {
        self.with_board(
            self.aim.solved.clone().map_or_else(|| self.game().random_solved(&mut Random::new(0)), Board::from),
        )
    }

    /// The solved board, if the puzzle is the classic one: it slides, has one solved board, and counts single moves.
    pub(crate) fn classic_goal(&self) -> Option<&SlidingBoard> {
        self.goal_board().filter(|_| self.metric == Metric::Single)
    }

    /// What each cell shows, row by row. The blank shows nothing.
    pub fn cell_labels(&self) -> Vec<Option<String>> {
        self.game().labels()
    }

    /// Whether a board of this puzzle can be read back, for this goal, only if it is written with its labels.
    pub(crate) fn needs_labels(&self) -> bool {
        matches!(self.goal(), Goal::Partial(_)) && self.labels().names().is_some()
    }

    /// The word that stands for a cell's value, in a board that is to be read back.
    pub(crate) fn word(&self, value: u16) -> String {
        match value {
            _ if !self.needs_labels() => self.shape().word(value),
            0 => "_".to_owned(),
            tile => self.labels().of(tile),
        }
    }

    /// Some board of this puzzle on one line, which `load` reads.
    pub(crate) fn flat_line(&self, cells: &[u16]) -> String {
        if self.needs_labels() { self.short_line(cells) } else { self.shape().flat_line(cells) }
    }

    /// Some board of this puzzle on one line of a table.
    pub(crate) fn short_line(&self, cells: &[u16]) -> String {
        let row = |row: &[u16]| row.iter().map(|&value| self.word(value)).collect::<Vec<_>>().join(" ");
        match self.board.size().filter(|_| self.needs_labels()) {
            Some(size) => cells.chunks(size.width()).map(row).collect::<Vec<_>>().join("/"),
            None => self.shape().short_line(cells),
        }
    }

    /// The board as one word, which `load` reads for this goal.
    pub fn board_word(&self) -> String {
        let words = || self.board.cells().into_iter().map(|value| self.word(value)).collect::<Vec<_>>().join(",");
        if self.needs_labels() { format!("{}:{}", self.shape(), words()) } else { self.board.to_string() }
    }

    /// Whether the two have the same solved boards.
    pub(crate) fn has_goal_of(&self, other: &Self) -> bool {
        self.shape() == other.shape()
            && (&self.aim.solved, &self.aim.pattern) == (&other.aim.solved, &other.aim.pattern)
    }

    pub(crate) fn labels(&self) -> &Labels {
        &self.aim.labels
    }

    /// The move that pushes the tile with this label, and how many times it must be made. `most` is how far from the blank
    /// the tile may be.
    pub(crate) fn push_of_tile(&self, label: &str, most: usize) -> Result<(Move, usize), Error> {
        let no_tiles = || ErrorKind::Move.error(format!("{} has no tiles to slide", self.shape().in_words()));
        super::sliding::push_of_tile(self.board.as_sliding().ok_or_else(no_tiles)?, self.labels(), label, most)
    }

    #[inline]
    pub(crate) fn shape(&self) -> Shape {
        self.board.shape()
    }

    /// The solved board of a sliding puzzle, if it has only one.
    pub(crate) fn goal_board(&self) -> Option<&SlidingBoard> {
        self.aim.solved.as_ref().filter(|_| self.aim.pattern.is_none())
    }

    #[inline]
    pub(crate) fn game(&self) -> Game<'_> {
        self.board.0.game(&self.aim, self.metric)
    }

    /// What it is called at the head of a report, such as "3x3, goal ordered".
    pub(crate) fn heading(&self) -> String {
        let metric = if self.metric() == Metric::Multi { ", multi-tile moves" } else { "" };
        self.shape().heading(self.goal()) + metric
    }

    pub(crate) fn try_play(&mut self, step: Move) -> bool {
        self.board.try_play(step)
    }

    pub(crate) fn swap(&mut self, first: usize, second: usize) -> Result<(), Error> {
        self.board.swap(first, second)
    }

    /// The puzzle after all the moves, if they are legal.
    pub(crate) fn after(&self, moves: &[Move]) -> Option<Self> {
        let mut puzzle = self.clone();
        moves.iter().all(|&step| puzzle.try_play(step)).then_some(puzzle)
    }

    pub(crate) fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.after(moves).is_some_and(|end| end.is_solved())
    }
}
