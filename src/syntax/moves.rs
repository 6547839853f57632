//! Moves as people write them: `ULDR`, `up left`, `R2U3`, `['Up', 'Left']`, or the numbers of the tiles that move.

use std::ops::Range;
use std::sync::Arc;

use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::character::complete::{digit0, digit1};
use nom::{IResult, Parser};

use super::keyword;
use crate::error::{Error, ErrorKind, Place, Result, SourceLine};
use crate::phrase::quoted;
use crate::puzzle::{Move, Shape};

/// The most moves in one command.
pub const MAX_MOVES: usize = 100_000_000;

/// What one piece of the text asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    /// A direction or a pull, as it was typed, and how many times.
    Move(Move, usize),
    Tile(usize),
}

/// Calls `take` for each piece of `line`, in order. An error of its own or of `take` points at the piece.
pub fn each(line: &Arc<SourceLine>, shape: Shape, mut take: impl FnMut(Written) -> Result<()>) -> Result<()> {
    let mut rest = line.text.trim_start_matches(is_separator);
    while !rest.is_empty() && !rest.starts_with('#') {
        let start = line.text.len() - rest.len();
        let blame =
            |span: Range<usize>| move |error: Error| error.at(Place::new(line, start + span.start, start + span.end));
        let Ok((after, (name, digits))) = piece(rest) else {
            let stranger = &rest[..rest.ceil_char_boundary(1)];
            return Err(blame(0..1)(not_a_move(stranger, shape)));
        };
        let (whole, number) = (0..name.len() + digits.len(), digits.parse().unwrap_or(usize::MAX));
        let times = if digits.is_empty() { 1 } else { number };
        if name.is_empty() {
            take(Written::Tile(number)).map_err(blame(whole))?;
        } else if let Some(step) = direction(name, shape) {
            take(Written::Move(step, times)).map_err(blame(whole))?;
        } else if !name.chars().all(|c| letter(c, shape).is_some()) {
            let (span, error) = explain(name, shape);
            return Err(blame(span)(error));
        } else {
            for (at, c) in name.char_indices() {
                let is_last = at + c.len_utf8() == name.len();
                let (span, times) = if is_last { (at..whole.end, times) } else { (at..at + 1, 1) };
                letter(c, shape).map_or(Ok(()), |step| take(Written::Move(step, times))).map_err(blame(span))?;
            }
        }
        rest = after.trim_start_matches(is_separator);
    }
    Ok(())
}

/// Letters or a word, and a count; or a number alone.
fn piece(input: &str) -> IResult<&str, (&str, &str)> {
    let name = take_while1(|c: char| c.is_alphabetic() || ('←'..='↓').contains(&c));
    alt(((name, digit0), digit1.map(|digits| ("", digits)))).parse(input)
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;[](){}\"'‘’“”->".contains(c)
}

fn direction(word: &str, shape: Shape) -> Option<Move> {
    shape.moves().iter().copied().find(|step| step.is_slide() && step.direction().eq_ignore_ascii_case(word))
}

fn letter(c: char, shape: Shape) -> Option<Move> {
    let c = ["↓D", "←L", "→R", "↑U"]
        .iter()
        .find(|pair| pair.starts_with(c))
        .and_then(|pair| pair.chars().last())
        .unwrap_or(c);
    Move::lettered(c, shape.moves())
}

/// Blames a misspelt direction whole, and otherwise the first letter that is no move.
fn explain(name: &str, shape: Shape) -> (Range<usize>, Error) {
    let directions = Move::SLIDES.map(Move::direction);
    if shape != Shape::Rotation && keyword::nearest(name, &directions).is_some() {
        return (0..name.len(), keyword::unknown(name, "direction", &directions));
    }
    let (at, stranger) = name.char_indices().find(|&(_, c)| letter(c, shape).is_none()).unwrap_or_default();
    (at..at + 1, not_a_move(&stranger.to_string(), shape))
}

fn not_a_move(text: &str, shape: Shape) -> Error {
    ErrorKind::Syntax.error(format!("{} is not a move", quoted(text))).with_hint(match shape {
        Shape::Sliding(_) => "use `up`, `down`, `left` and `right`, or their first letters, as in `ULDR` or `R2U3`",
        Shape::Rotation => "use the letters A to H, as in `AC` or `D2H2`",
    })
}

/// Adds `times` of a move to a list, within the limit.
pub fn extend(moves: &mut Vec<Move>, step: Move, times: usize) -> Result<()> {
    if times > MAX_MOVES - moves.len() {
        return Err(ErrorKind::TooLarge.error("that is past the limit of 100 million moves in a command"));
    }
    moves.try_reserve(times).map_err(|_| ErrorKind::Limit.error("there is no memory for so many moves"))?;
    moves.resize(moves.len() + times, step);
    Ok(())
}
