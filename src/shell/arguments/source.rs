//! A board, from wherever a command's words say it is: the words themselves, the lines after them, or a file.

use std::ops::Range;
use std::sync::Arc;

use super::goals::goal_option;
use super::options::{self, INDEX};
use super::paths::{file_of, is_path, joined, open};
use super::{Args, bare_board, cycle_puzzle, read_words};
use crate::error::{Error, ErrorKind, Place, Result, SourceLine};
use crate::phrase::grouped;
use crate::puzzle::cycles::Definition;
use crate::puzzle::{Board, Goal, PartialGoal, Puzzle, Shape};
use crate::read::boards::{self, Expected};
use crate::read::{self, Picked, pieces, words};
use crate::shell::session::{Context, Origin, saved};
use crate::syntax::{Lines, MAX_FILE_BYTES, Word, quantity};

/// Where a board is to be read from.
pub enum Source<'w> {
    File(&'w Word, Lines),
    /// A command's own words, and the lines after it that belong to them.
    Words(&'w [Word], Vec<Arc<SourceLine>>),
}

impl<'w> Source<'w> {
    /// Decides whether `words` are a board or the path of a file. With no words, the board is on the next lines.
    pub fn new(context: &mut Context, args: &Args, words: &'w [Word]) -> Result<Self> {
        let file = match (cycle_puzzle::in_use(context, args)?, words) {
            (Some(_), [only]) => Some(only).filter(|only| is_path(context, only) && !context.is_folder(only)),
            (Some(_), _) => None,
            (None, _) => check_comment(words).and_then(|()| file_of(context, words))?,
        };
        if let Some(word) = file {
            return Ok(Self::File(word, open(context, word)?));
        }
        let rows = following_rows(context, args, words)?;
        if words.is_empty() && rows.is_empty() {
            return Err(args.missing("a board, a file, or rows on the next lines"));
        }
        Ok(Self::Words(words, rows))
    }

    pub(super) fn pieces(self, context: &mut Context, args: &Args, definition: &'static Definition) -> Result<Board> {
        let index = args.value(&INDEX, quantity::ordinal)?;
        let picked = match self {
            Self::File(word, mut lines) => {
                pieces::pick(&mut lines, definition, index).map_err(|error| word.blame(error))?
            }
            Self::Words(words, rows) => read_typed(words, &rows, |lines| pieces::pick(lines, definition, index))?,
        };
        note_how_read(context, index, &picked);
        Ok(picked.board)
    }

    /// Reads a board of the current puzzle, and gives it that puzzle's goal.
    pub fn like_current(self, context: &mut Context, args: &Args) -> Result<Puzzle> {
        let current = context.puzzle()?.clone();
        if let Some(definition) = cycle_puzzle::in_use(context, args)? {
            return Puzzle::new(self.pieces(context, args, definition)?, Goal::default());
        }
        let partial = if let Goal::Partial(goal) = current.goal() { Some(goal) } else { None };
        let picked = self.pick(context, args, Some(current.shape()), partial)?;
        let goal = if picked.labels.has_repeats() { current.goal().clone() } else { Goal::default() };
        Puzzle::labelled(picked.board, picked.labels, goal)
    }

    /// Reads the board, taking `--size`, `--blank` and `--index` into account.
    pub(super) fn pick(
        self,
        context: &mut Context,
        args: &Args,
        likely: Option<Shape>,
        goal: Option<&PartialGoal>,
    ) -> Result<Picked> {
        let expected = options::expected(args, likely)?;
        let index = args.value(&INDEX, quantity::ordinal)?;
        let lacks_goal = goal.is_none() && matches!(&self, Self::Words(words, _) if has_own_labels(&joined(words)));
        let picked = self.read(|lines| match goal {
            Some(goal) => read::board_for(goal, lines, &expected, index),
            None => read::pick(lines, &expected, index),
        });
        let hint = "tiles may repeat or have any labels if the goal is written out too: add `--goal`";
        let mut picked = picked.map_err(|error| if lacks_goal { error.with_hint(hint) } else { error })?;
        if let Some(start) = picked.path_end.take().filter(|_| starts_at_goal(context, args, &picked)) {
            picked.notes.push("the boards run backwards from the goal, so this is the last of them".to_owned());
            picked = Picked { board: start, count: 1, next: None, ..picked };
        }
        note_how_read(context, index, &picked);
        Ok(picked)
    }

    /// Gives the text to `reader`, and points its errors at the right place.
    pub(super) fn read<T>(self, reader: impl FnOnce(&mut Lines) -> Result<T>) -> Result<T> {
        match self {
            Self::Words(words, rows) => read_typed(words, &rows, reader),
            Self::File(word, mut lines) => {
                if saved::is_session(&mut lines)? {
                    return Err(word.blame(
                        ErrorKind::Board.error("this is a saved session, not a board").with_hint("`load` it first"),
                    ));
                }
                pieces::refuse_list(&mut lines)?;
                reader(&mut lines).map_err(|error| word.blame(error))
            }
        }
    }
}

fn starts_at_goal(context: &Context, args: &Args, picked: &Picked) -> bool {
    let asked = goal_option(context, args, Some(picked.board.shape())).ok().flatten();
    let goal = asked.or(picked.goal.clone().ok().flatten()).unwrap_or_else(|| context.state().own_goal().clone());
    Puzzle::labelled(picked.board.clone(), picked.labels.clone(), goal).is_ok_and(|first| first.is_solved())
}

/// Whether a text is a grid that has several labels which are not numbers.
fn has_own_labels(text: &str) -> bool {
    text.chars().filter(|c| c.is_alphabetic()).count() > 2 && text.parse::<PartialGoal>().is_ok()
}

pub(super) fn note_how_read(context: &mut Context, index: Option<usize>, Picked { notes, count, .. }: &Picked) {
    notes.iter().for_each(|note| context.note(note));
    if *count > 1 {
        let others = if index.is_some() { "" } else { "; `--index K` takes another, and `batch` solves them all" };
        context.note(format!("this is board {} of {}{others}", index.unwrap_or(1), grouped(*count)));
    }
}

fn read_typed<T>(words: &[Word], rows: &[Arc<SourceLine>], reader: impl FnOnce(&mut Lines) -> Result<T>) -> Result<T> {
    read_words(words, |first| {
        let rows: String = rows.iter().map(|row| format!("\n{}", row.text)).collect();
        reader(&mut Lines::of_text(first.text.clone() + &rows, None))
    })
    .map_err(|error| moved_to_rows(error, words, rows))
}

/// Points an error in the text of a board's later rows at those rows themselves.
fn moved_to_rows(error: Error, words: &[Word], rows: &[Arc<SourceLine>]) -> Error {
    let in_rows =
        |place: &Place| Some(Place::new(rows.get(place.line.number.checked_sub(2)?)?, place.start, place.end));
    let place =
        error.place().filter(|place| words.first().is_none_or(|word| !Arc::ptr_eq(&word.place.line, &place.line)));
    match place.and_then(in_rows) {
        Some(place) => error.moved_to(place),
        None => error,
    }
}

/// Refuses a typed board whose blank is a `#`, which starts a comment in a command.
fn check_comment(words: &[Word]) -> Result<()> {
    let (Some(first), Some(last), Some(comment)) = (words.first(), words.last(), comment_after(words)) else {
        return Ok(());
    };
    let text = first.place.through(&last.place).text().to_owned() + comment;
    let has_hash = |found: &boards::Found| {
        let is_hash = |cell: &Range<usize>| cell.start >= text.len() - comment.len() && &text[cell.clone()] == "#";
        found.cells.iter().any(is_hash)
            && (found.board.is_ok() || found.cells.len().isqrt().pow(2) == found.cells.len())
    };
    if !boards::boards(&text, &Expected::default()).iter().any(has_hash) {
        return Ok(());
    }
    let mark = last.place.end + comment.find('#').unwrap_or(0);
    let error = ErrorKind::Board.error("`#` starts a comment, but here it looks like the board's blank");
    Err(error.with_hint("put the board in quotes, or write the blank as 0 or _").at(Place::new(
        &last.place.line,
        mark,
        mark + 1,
    )))
}

/// The comment that follows the last word, up to any option or command in it. The board reader must see it, since a `#`
/// that was meant as the blank would otherwise cut the board short with no error.
fn comment_after(words: &[Word]) -> Option<&str> {
    let rest = words.last().map(|last| &last.place.line.text[last.place.end..])?;
    let end = [rest.find("--"), rest.find(';')].into_iter().flatten().min().unwrap_or(rest.len());
    rest.trim_start().starts_with('#').then(|| &rest[..end])
}

/// The lines after a command that belong to its board. They end at an empty line, or earlier. Lines are taken if the
/// command has no words, while a bracket is still open, or, in pasted text and after a bare row, while they hold nothing but cells.
fn following_rows(context: &mut Context, args: &Args, words: &[Word]) -> Result<Vec<Arc<SourceLine>>> {
    let may_go_on = if args.are_bare {
        let definition = cycle_puzzle::in_use(context, args)?;
        bare_board::may_go_on(&joined(words), &mut context.script.lines, definition)?
    } else {
        context.script.origin == Origin::Typed
    };
    let lines = &mut context.script.lines;
    let mut open: isize = words.iter().map(|word| words::open_brackets(&word.text)).sum();
    let (mut rows, mut bytes) = (Vec::new(), 0);
    while words.is_empty() || open > 0 || may_go_on && lines.peek()?.is_some_and(|next| is_row(&next.text)) {
        let Some(row) = lines.read()?.filter(|row| !row.text.trim().is_empty()) else { break };
        open += words::open_brackets(&row.text);
        // Count a fixed overhead for each line, or endless short lines would fill the memory before reaching the limit.
        bytes += row.text.len() + 128;
        if bytes as u64 > MAX_FILE_BYTES {
            return Err(ErrorKind::TooLarge
                .error("the rows are past the limit of 256 MiB")
                .with_hint("an empty line ends them"));
        }
        rows.push(row);
    }
    Ok(rows)
}

fn is_row(text: &str) -> bool {
    // No command is a single letter, so a line of those and of cells is a row too.
    let is_cell = |word: &str| word.len() == 1 || words::could_be_board(word) || words::is_blank_word(word);
    let code = text.split('#').next().unwrap_or_default();
    !text.trim().is_empty()
        && !text.contains(';')
        && (words::could_be_board(code) || code.split([' ', ',', '\t']).all(is_cell))
}
