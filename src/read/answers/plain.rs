//! Takes an answer line by line. A text of nothing but moves is played as it comes, so it may have any length. Any
//! other is kept whole, for [`read`](super::read).

use std::sync::Arc;

use super::{Attempt, Form, Reading, Terms, choice};
use crate::error::{Error, ErrorKind, Result, SourceLine};
use crate::host::{Watch, memory};
use crate::phrase::{self, counted, grouped, quoted};
use crate::read::MAX_BYTES;
use crate::syntax::Lines;
use crate::syntax::moves::{self, Written};

pub struct AnswerReader<'a> {
    terms: Terms<'a>,
    watch: &'a Watch,
    /// The text as nothing but moves, so far.
    plain: Attempt,
    has_directions: bool,
    has_numbers: bool,
    /// The first thing that is no move.
    pub error: Option<Error>,
    /// `None` once it is too long to keep.
    text: Option<String>,
}

impl<'a> AnswerReader<'a> {
    pub fn new(terms: Terms<'a>, watch: &'a Watch) -> Self {
        let (plain, text) = (Attempt::new(terms.start, Form::Moves, 1), Some(String::new()));
        Self { terms, watch, plain, has_directions: false, has_numbers: false, error: None, text }
    }

    pub fn read_text(self, text: &str) -> Result<Reading> {
        self.read_lines(Lines::of_text(text, None))
    }

    pub fn read_lines(mut self, lines: Lines) -> Result<Reading> {
        let mut lines = lines.with_long_lines();
        while let Some(line) = lines.read()? {
            self.take_line(&line)?;
        }
        self.finish()
    }

    /// Holds on to an error of syntax, since the text may be more than moves. Any other is given back.
    pub fn keep(&mut self, error: Error) -> Result<()> {
        if error.kind() != ErrorKind::Syntax {
            return Err(error);
        }
        self.error = Some(error);
        Ok(())
    }

    pub fn take_line(&mut self, line: &Arc<SourceLine>) -> Result<()> {
        self.text.take_if(|text| text.len() + line.text.len() >= MAX_BYTES);
        self.text.iter_mut().for_each(|text| text.extend([&line.text, "\n"]));
        if let Some(error) = &self.error {
            return if self.text.is_some() { Ok(()) } else { Err(too_long(error)) };
        }
        let shape = self.terms.start.shape();
        let taken = moves::each(line, shape, |written| match written {
            Written::Move(step, times) => {
                self.has_directions = true;
                self.plain.reserve(times)?;
                (0..times)
                    .try_for_each(|_| Ok(self.watch.check().map(|()| self.plain.play(step, self.terms.names_tile))?))
            }
            Written::Tile(_) if shape.size().is_none() => Err(ErrorKind::Syntax.error("a number alone is not a move")),
            Written::Tile(tile) => {
                (self.has_numbers, self.plain.form) = (true, Form::Tiles);
                self.watch.check()?;
                self.plain.reserve(1).and_then(|()| self.plain.push(&tile.to_string()))
            }
        });
        taken.or_else(|error| self.keep(error))
    }

    pub fn finish(self) -> Result<Reading> {
        let labels = self.terms.prefers_tiles.then(|| self.as_labels()).flatten();
        let is_cycles = self.terms.start.shape().definition().is_some();
        let plain = match (&self.text, labels) {
            (_, Some(labels)) => labels,
            (Some(text), None) if !(self.is_plain(text) || is_cycles && self.error.is_none()) => {
                return self.search(text, is_cycles);
            }
            (_, None) => self.error.map_or(Ok(self.plain), |error| Err(too_long(&error)))?,
        };
        let doubt = choice::other_goal(&plain, &self.terms, |end| self.terms.other_board == Some(end));
        Ok(Reading { doubt, ..Reading::of(plain) })
    }

    /// The text as the labels of the tiles that move, if it is nothing else and they all can.
    fn as_labels(&self) -> Option<Attempt> {
        let mut attempt = Attempt::new(self.terms.start, Form::Tiles, 1);
        self.text
            .as_deref()?
            .replace(['"', '\''], " ")
            .split_whitespace()
            .try_for_each(|label| attempt.push(label))
            .ok()?;
        (attempt.written > 0 && attempt.illegal.is_none()).then_some(attempt)
    }

    /// Whether the text can mean nothing but the moves that were played. Python 2 prints a list of words as `[u'Up']`,
    /// where `u'` is no move.
    fn is_plain(&self, text: &str) -> bool {
        let is_one_line = text.trim().lines().nth(1).is_none();
        // These say that there are no moves, whereas an empty text says nothing.
        let is_empty_answer = self.terms.is_typed && matches!(text.trim(), "\"\"" | "''" | "[]");
        let is_sure = match (self.has_directions, self.has_numbers) {
            (true, false) => self.plain.works() || is_one_line && !self.terms.start.labels().has_letters(),
            (false, true) => self.plain.works(),
            (false, false) => self.plain.works() && !text.contains('#') || is_empty_answer,
            (true, true) => false,
        };
        self.error.is_none() && is_sure && self.terms.directions.is_none() && !text.contains("[u'")
    }

    /// Reads a text that has more than moves. A cycle puzzle's letters can spell any word, so there it may only say that
    /// there is no solution.
    fn search(&self, text: &str, is_cycles: bool) -> Result<Reading> {
        const QUICK: usize = 128 << 10;
        let mut reading = if text.len() < QUICK { super::read(text, &self.terms) } else { self.search_long(text)? };
        if is_cycles {
            reading.attempts.retain(|attempt| attempt.form == Form::NoSolution || attempt.written == 0);
            reading = Reading { attempts: reading.attempts, ..Reading::default() };
        }
        // A few typed letters with a slip in them get the grammar's own error, which points at the slip.
        let is_typed = |error: &Error| {
            is_cycles || text.split_whitespace().count() <= 2 || error.line() == Some(1) && error.file().is_none()
        };
        let is_lone = reading.boards == 0 && !reading.numbers.iter().any(|number| number.names_length);
        if reading.attempts.is_empty() && reading.doubt.is_none() {
            reading.doubt = Some(
                self.error
                    .clone()
                    .filter(|error| is_typed(error) && is_lone)
                    .unwrap_or_else(|| nothing_found(text, &reading)),
            );
        }
        Ok(reading)
    }

    /// A text of many megabytes takes seconds, and is read on a thread of its own so that Ctrl-C need not wait.
    fn search_long(&self, text: &str) -> Result<Reading> {
        // Its tokens and rows are many small allocations, which would abort if they failed.
        memory::check_room(60 * text.len())?;
        let Terms { start, names_tile, prefers_tiles, is_typed, directions, blank, other_board, is_learned } =
            self.terms;
        let (text, start, directions, blank, other) =
            (text.to_owned(), start.clone(), directions.cloned(), blank.map(str::to_owned), other_board.cloned());
        let read = move || {
            let (directions, blank, other_board) = (directions.as_ref(), blank.as_deref(), other.as_ref());
            super::read(
                &text,
                &Terms {
                    start: &start,
                    names_tile,
                    prefers_tiles,
                    is_typed,
                    directions,
                    blank,
                    other_board,
                    is_learned,
                },
            )
        };
        Ok(self.watch.unless_cancelled("looking for an answer in the text", read)?)
    }
}

fn too_long(fault: &Error) -> Error {
    fault
        .clone()
        .with_hint(format!("a text of more than {} must hold nothing but moves", phrase::bytes(MAX_BYTES as u64)))
}

/// The error for a text without an answer. It says what the text does hold.
fn nothing_found(text: &str, reading: &Reading) -> Error {
    let boards = counted(reading.boards, "board");
    let (what, hint) = match reading.numbers.iter().find(|number| number.names_length) {
        _ if reading.has_trace => (
            format!("its {boards} are not a path, and look like the order in which a search visited them"),
            "print the path too, by following each board's parent back from the goal".to_owned(),
        ),
        _ if reading.boards > 0 => (
            format!("it has {boards} of this size, but no path from the current board"),
            "`load` the board that the answer starts from".to_owned(),
        ),
        Some(number) => (
            format!("it gives a length of {}, but no moves", grouped(number.value)),
            format!("`expect distance {}` checks a length", number.value),
        ),
        None => (
            text.trim().lines().next().map_or("it is empty".to_owned(), |first| format!("it starts {}", quoted(first))),
            "an answer is directions, the tiles that move, or the boards on the way".to_owned(),
        ),
    };
    ErrorKind::Syntax.error(format!("found no answer in the text: {what}")).with_hint(hint)
}
