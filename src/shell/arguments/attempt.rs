//! Somebody's answers, from a command's words or from the file that they name.

use super::options::{self, DIRECTIONS};
use super::{Args, paths, read_words};
use crate::analysis::judge::{Ruling, judge};
use crate::error::{ErrorKind, Result};
use crate::puzzle::Puzzle;
use crate::read::answers::{AnswerReader, Attempt, Directions, Form, Reading, Terms};
use crate::render::Notation;
use crate::shell::session::Context;
use crate::syntax::{Text, Word};

/// The text of an answer that is in a file. It is read only once, since the file may be a pipe.
pub fn file(context: &Context, words: &[Word]) -> Result<Option<Text>> {
    match words {
        [word] if names_file(context, word) => paths::open(context, word)?.rest().map(Some),
        _ => Ok(None),
    }
}

/// Reads the answers to `start` that are in `words`, or in the file that they name. `text` is that file's, if it has
/// been read already.
pub fn read(context: &Context, args: &Args, words: &[Word], start: &Puzzle, text: Option<&Text>) -> Result<Reading> {
    let (directions, blank) = (args.value(&DIRECTIONS, Directions::parse)?, options::blank(args));
    let terms = Terms {
        names_tile: context.settings().names_tile,
        prefers_tiles: context.settings().notation == Notation::Tiles,
        directions: directions.as_ref(),
        blank: blank.as_deref(),
        other_board: context.state().other_board(),
        ..Terms::new(start)
    };
    let mut reader = AnswerReader::new(Terms { is_typed: true, ..terms }, &context.watch);
    read_words(words, |line| {
        reader.take_line(&line)?;
        // Return the error from inside `read_words`, which changes its place to point at the line that was typed.
        reader.error.take().map_or(Ok(()), Err)
    })
    .or_else(|error| reader.keep(error))?;
    match (words, text) {
        (_, Some(text)) => AnswerReader::new(terms, &context.watch).read_lines(text.lines()),
        ([word], _) if word.text == "-" || reader.error.is_some() && names_file(context, word) => {
            AnswerReader::new(terms, &context.watch).read_lines(paths::open(context, word)?)
        }
        _ => reader.finish(),
    }
}

/// The moves of the first answer, right or wrong, for a command that works on them. `verb` says what it does.
pub fn first(context: &mut Context, args: &Args, words: &[Word], verb: &str) -> Result<Attempt> {
    let mut case = match judge(read(context, args, words, context.puzzle()?, None)?, Some(true)) {
        Ruling::Pass(case) | Ruling::Fault(case, _) => case,
        Ruling::Unclear(doubt) => return Err(doubt),
    };
    case.notes.iter().for_each(|note| context.note(note));
    case.attempts.retain(|attempt| attempt.form != Form::NoSolution);
    if case.attempts.len() > 1 {
        context.note(format!("this {verb} the first of them; `verify` judges them all"));
    }
    let no_moves =
        || ErrorKind::Syntax.error("the text says that there is no solution").with_hint("`verify` checks that");
    case.attempts.into_iter().next().ok_or_else(no_moves)
}

/// Whether a word that is not made of moves is meant as a path.
pub(super) fn names_file(context: &Context, word: &Word) -> bool {
    paths::is_path(context, word)
        || word.text.contains('/') && word.text.contains(char::is_alphabetic) && !word.text.contains(' ')
}
