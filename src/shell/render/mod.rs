//! Output as meaning: text in named styles, which only the terminal turns into colours.

mod board;
mod error;
mod page;
mod table;

pub(super) use board::{BoardView, caption, draw};
pub(crate) use error::error;
pub(crate) use page::{Page, Style};
pub(super) use table::Table;
