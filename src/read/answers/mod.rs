//! Finds the answers in a text, and what else it claims.
//!
//! 1. `plain` reads a text that is nothing but moves, of any length. Any other goes through the steps below.
//! 2. `path` reads the boards as paths. A *trace*, which is the boards that a search visited, is no answer.
//! 3. `sheet` holds the other tokens. In them, `lists` finds directions and `series` finds tiles, cells and codes.
//! 4. `choice` keeps the *offers* that solve the board, and those that the text plainly gives as its answer.
//! 5. `claims` finds lengths, symbols and "no solution".
//!
//! The result is a [`Reading`]. Whether it is right is for `analysis::judge` to say.

mod attempt;
mod choice;
mod claims;
mod directions;
mod lists;
mod mentions;
mod numbers;
mod order;
mod path;
mod plain;
mod reading;
mod series;
mod sheet;

pub use attempt::{Attempt, Form};
pub use directions::Directions;
pub use numbers::StatedNumber;
pub use order::Order;
pub use plain::AnswerReader;
pub use reading::{Claims, Reading, Terms};

use self::reading::MOST_ANSWERS;
use self::sheet::Sheet;
use super::boards::{self, Expected, Found};

/// Reads any text, in time that is linear in its length.
pub fn read(text: &str, terms: &Terms) -> Reading {
    let (text, start) = (&text[..text.floor_char_boundary(super::MAX_BYTES)], terms.start);
    if is_binary(text) {
        return Reading::default();
    }
    let expected = Expected { blank: terms.blank.map(str::to_owned), ..Expected::likely(start.board().size()) };
    let boards = path::of_shape(boards::boards(text, &expected), text, start);
    let with =
        |boards: &[Found], has_comments: bool| choice::reading(&Sheet::new(text, boards, terms, has_comments), boards);
    let mut reading = with(&boards, false);
    if reading.attempts.is_empty() && reading.doubt.is_none() && (text.contains('#') || text.contains("//")) {
        reading = with(&boards, true);
    }
    if reading.has_right(start) || boards.is_empty() || reading.has_trace {
        return reading;
    }
    // The boards may be written by columns. Or a list of tiles or cells may have passed as a board by chance.
    let by_columns = path::transposed(&boards, start).map(|boards| with(&boards, false));
    let by_columns = by_columns
        .map(|own| Reading { notes: [own.notes, vec!["read the boards by columns".to_owned()]].concat(), ..own });
    let as_list = || {
        (boards.len() <= 2 && !start.is_solved() && boards.iter().all(|found| found.role.is_none()))
            .then(|| with(&[], false))
    };
    let is_walk =
        |own: &Reading| own.attempts.iter().all(|attempt| attempt.form == Form::Tiles && attempt.written >= 8);
    by_columns
        .filter(|own| own.has_right(start))
        .or_else(|| as_list().filter(|own| own.has_right(start) && is_walk(own)))
        .unwrap_or(reading)
}

/// Whether the text is really binary data, in which some bytes would look like moves by chance.
fn is_binary(text: &str) -> bool {
    let is_junk = |c: &char| c.is_control() && !c.is_whitespace() && !"\0\x07\x08\x1b".contains(*c);
    text.chars().filter(is_junk).count() > 4 + text.len() / 64
}
