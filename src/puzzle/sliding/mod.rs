//! The rules of sliding puzzles.

mod board;
mod parity;
mod scramble;
mod size;

pub(crate) use board::{SlidingBoard, TileFault};
pub(crate) use parity::{inversions, is_solvable, repair};
pub(crate) use scramble::scramble;
pub use size::Size;
