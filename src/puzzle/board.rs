//! A board of either puzzle.

use std::fmt::{self, Write};

use super::rotation::RotationBoard;
use super::sliding::SlidingBoard;
use super::{Move, Size};
use crate::error::{Error, ErrorKind};

/// A valid board of a sliding puzzle or of the Rotation Game.
///
/// Parse one from any of the forms that the shell's `load` reads, or build it from its cells.
///
/// ```
/// use tilesh::{Board, Move, Size};
///
/// let mut board: Board = "1 2 3/4 0 5".parse()?;
/// board.play(Move::Right)?;
/// assert_eq!(board, Board::sliding(Size::new(3, 2)?, &[1, 2, 3, 4, 5, 0])?);
/// assert_eq!(board.to_string(), "3x2:1,2,3,4,5,0");
/// # Ok::<(), tilesh::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board(pub(crate) Kind);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Sliding(SlidingBoard),
    Rotation(RotationBoard),
}

/// Which puzzle, and of what size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Sliding(Size),
    Rotation,
}

impl Shape {
    /// The puzzle's moves in dictionary order.
    pub fn moves(self) -> &'static [Move] {
        match self {
            Self::Sliding(_) => &Move::SLIDES,
            Self::Rotation => &Move::PULLS,
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sliding(size) => size.fmt(f),
            Self::Rotation => f.write_str("rotation"),
        }
    }
}

impl Board {
    /// A sliding board from its cells, row by row, with 0 for the blank.
    ///
    /// # Errors
    ///
    /// If the cells are not each number below the count of cells exactly once.
    pub fn sliding(size: Size, cells: &[u16]) -> Result<Self, Error> {
        Ok(SlidingBoard::new(size, cells.iter().map(|&cell| cell.into()))?.into())
    }

    /// A Rotation Game board from its 24 cells, row by row.
    ///
    /// # Errors
    ///
    /// If there are not 24 cells, each 1, 2 or 3.
    pub fn rotation(cells: &[u16]) -> Result<Self, Error> {
        Ok(RotationBoard::new(cells.iter().map(|&cell| cell.into()))?.into())
    }

    /// The cells, row by row.
    pub fn cells(&self) -> Vec<u16> {
        match &self.0 {
            Kind::Sliding(board) => board.cells().to_vec(),
            Kind::Rotation(board) => board.cells().map(u16::from).to_vec(),
        }
    }

    /// The size of a sliding board; `None` for the Rotation Game.
    pub fn size(&self) -> Option<Size> {
        self.as_sliding().map(SlidingBoard::size)
    }

    /// The moves that can be made, in dictionary order.
    pub fn legal_moves(&self) -> Vec<Move> {
        let allowed = |step: &Move| self.as_sliding().is_none_or(|board| board.target(*step).is_some());
        self.shape().moves().iter().copied().filter(allowed).collect()
    }

    /// Makes a move.
    ///
    /// # Errors
    ///
    /// If it would take the blank off the board, or belongs to the other puzzle. The board is then unchanged.
    pub fn play(&mut self, step: Move) -> Result<(), Error> {
        if self.try_play(step) {
            return Ok(());
        }
        Err(ErrorKind::Move.error(match (&self.0, step.is_slide()) {
            (Kind::Sliding(_), true) => format!("the blank cannot go {}: it is at the edge", step.direction()),
            (Kind::Sliding(_), false) => format!("{step} is a move of the Rotation Game, and this board slides"),
            (Kind::Rotation(_), _) => "the Rotation Game has no blank to slide".to_owned(),
        }))
    }

    /// Makes a move if it is legal.
    pub(crate) fn try_play(&mut self, step: Move) -> bool {
        match &mut self.0 {
            Kind::Sliding(board) => board.slide(step),
            Kind::Rotation(_) if step.is_slide() => false,
            Kind::Rotation(board) => {
                board.pull(step);
                true
            }
        }
    }

    /// Exchanges two tiles of a sliding board, or two cells of the Rotation Game.
    pub(crate) fn swap(&mut self, first: usize, second: usize) -> Result<(), Error> {
        let (noun, count) = self.size().map_or(("cell", RotationBoard::CELLS), |size| ("tile", size.cells()));
        if let Some(absent) = [first, second].into_iter().find(|&number| number >= count) {
            return Err(ErrorKind::Move.error(format!("there is no {noun} {absent}: they run from 0 to {}", count - 1)));
        }
        match &mut self.0 {
            Kind::Sliding(board) => board.swap_cells(board.cell_of(first as u16), board.cell_of(second as u16)),
            Kind::Rotation(board) => board.swap_cells(first, second),
        }
        Ok(())
    }

    pub(crate) fn shape(&self) -> Shape {
        self.size().map_or(Shape::Rotation, Shape::Sliding)
    }

    pub(crate) fn as_sliding(&self) -> Option<&SlidingBoard> {
        match &self.0 {
            Kind::Sliding(board) => Some(board),
            Kind::Rotation(_) => None,
        }
    }
}

/// Cells on one line, with `separator` between them.
pub(crate) fn joined(cells: &[u16], separator: &str) -> String {
    let mut text = String::new();
    for (at, cell) in cells.iter().enumerate() {
        write!(text, "{}{cell}", if at == 0 { "" } else { separator }).ok();
    }
    text
}

impl From<SlidingBoard> for Board {
    fn from(board: SlidingBoard) -> Self {
        Self(Kind::Sliding(board))
    }
}

impl From<RotationBoard> for Board {
    fn from(board: RotationBoard) -> Self {
        Self(Kind::Rotation(board))
    }
}

/// One word that parses back to the same board.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.size() {
            Some(size) => write!(f, "{size}:{}", joined(&self.cells(), ",")),
            None => f.write_str(&joined(&self.cells(), "")),
        }
    }
}
