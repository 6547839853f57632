//! Text in, values out: lines, statements, boards, moves and quantities, with errors that know their place.

pub mod board;
pub mod keyword;
mod lines;
pub mod moves;
pub mod quantity;
mod statement;

pub use lines::{Lines, MAX_FILE_BYTES};
pub use statement::{Statement, Word, statements};
