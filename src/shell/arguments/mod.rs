//! A command's words: how they are sorted into options and the rest, and what several commands read from them.

pub mod attempt;
pub mod bare_board;
mod board_and_goal;
pub mod board_file;
pub mod cycle_puzzle;
pub mod from_solution;
pub mod goals;
pub mod options;
mod parser;
pub mod paths;
pub mod random;
pub mod search;
pub mod sequence;
mod signature;
pub mod solved;
pub mod source;
pub mod testing;
pub mod walk;

pub use parser::{Args, read_words};
pub use signature::{Opt, Signature, Takes};
