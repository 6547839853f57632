//! The boards of a file or a stream, one after another. The lines are read a stretch at a time, so memory stays small.

use std::collections::VecDeque;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use super::boards::{self, Expected, Findings, Found, Role, Standing};
use super::entries::{Context, Entry, Stretch};
use crate::error::{Error, ErrorKind, Result};
use crate::phrase::{counted, grouped};
use crate::puzzle::{Board, Goal, Labels};
use crate::syntax::Lines;

const STRETCH_BYTES: usize = 32 << 10;
/// A text with titled goals is read whole, up to this length, since any board's goal may stand anywhere in it.
const MOST_BYTES_WITH_GOALS: usize = 2 << 20;
/// What a line costs beyond its text, so that very many short lines cannot fill the memory.
const BYTES_A_LINE: usize = 16;
/// How long a stream must fall silent before boards that may yet get a goal are passed on.
const PATIENCE: Duration = Duration::from_millis(100);

/// A bad board is an entry too, and reading goes on after it.
pub struct BoardStream<'a> {
    lines: &'a mut Lines,
    expected: Expected,
    stretch: Stretch,
    context: Context,
    ready: VecDeque<Entry>,
    entries: usize,
    /// `None` until the input has ended.
    ending: Option<Result<()>>,
    /// Boards have been passed on because the stretch was full.
    was_cut: bool,
}

impl<'a> BoardStream<'a> {
    pub fn new(lines: &'a mut Lines, expected: Expected) -> Self {
        let (stretch, context, ready) = Default::default();
        Self { lines, expected, stretch, context, ready, entries: 0, ending: None, was_cut: false }
    }

    /// Whether reading the next board may have to wait for input.
    pub fn is_idle(&self) -> bool {
        self.ready.is_empty() && self.ending.is_none() && self.lines.is_idle(Duration::ZERO)
    }

    /// Whether there was any text that is no board.
    pub fn has_other_text(&self) -> bool {
        self.context.skipped.is_some()
    }

    /// The notes on what was skipped or assumed, or why the input could not be read to its end.
    pub fn finish(&mut self) -> Result<Vec<String>> {
        self.ending.clone().unwrap_or(Ok(()))?;
        match &self.context.count {
            Some((place, count)) if ![self.entries, self.context.boards].contains(count) => {
                let message = format!(
                    "the count is given as {}, but there are {}",
                    grouped(*count),
                    counted(self.entries, "board")
                );
                Err(ErrorKind::Board.error(message).with_hint("correct it, or delete that line").at(place.clone()))
            }
            _ => Ok(self.context.notes()),
        }
    }

    /// The error for a text that turned out to hold no board.
    pub fn nothing_found(&self) -> Error {
        match &self.context.skipped {
            Some((place, _)) => ErrorKind::Board
                .error("there is no board here, only text")
                .with_hint("a board has consecutive tiles and one blank, as in `1 2 3/4 0 5/7 8 6`")
                .at(place.clone()),
            None => ErrorKind::Board.error("there is no board here").at(self.lines.end()),
        }
    }

    /// Reads lines until the stretch has this many bytes, or the input ends, or it pauses after a line with a digit.
    /// True if the stretch is full.
    fn fill(&mut self, bytes: usize) -> bool {
        let mut may_have_board = false;
        while self.stretch.text.len() + BYTES_A_LINE * self.stretch.lines.len() < bytes {
            match self.lines.read() {
                Ok(Some(line)) => {
                    may_have_board = may_have_board || line.text.contains(|c: char| c.is_numeric() || c == '_');
                    self.stretch.push(line);
                }
                other => self.ending = Some(other.map(drop)),
            }
            if self.ending.is_some() || may_have_board && self.lines.is_idle(Duration::ZERO) {
                return false;
            }
        }
        true
    }

    fn read_stretch(&mut self) {
        let mut bytes = STRETCH_BYTES;
        loop {
            let is_full = self.fill(bytes);
            let findings = boards::findings(&self.stretch.text, &self.expected);
            let has_goals = has_titled_goals(&findings.boards);
            if has_goals && (self.was_cut || is_full && bytes >= MOST_BYTES_WITH_GOALS) {
                let error = ErrorKind::TooLarge
                    .error("the text gives goals among its boards, and is too long to pair them all");
                self.ending = Some(Err(error.with_hint("split it, or list only the boards and use `--goal`")));
                return;
            }
            let count = match () {
                () if self.ending.is_some() || is_full && bytes >= super::MAX_BYTES / 2 => Some(findings.boards.len()),
                () if is_full => (!has_goals).then(|| settled(&findings.boards)).flatten(),
                () => self.is_complete(&findings).then_some(findings.boards.len()),
            };
            if let Some(count) = count {
                self.was_cut |= is_full;
                return self.pass_on(findings, count);
            }
            bytes *= if is_full { 2 } else { 1 };
        }
    }

    /// Whether the last board of a stream that has paused needs nothing that may yet come.
    fn is_complete(&self, Findings { boards, other_lines }: &Findings) -> bool {
        let Some(last) = boards.last() else { return false };
        let is_square = last.cells.len() >= 9 && last.cells.len().isqrt().pow(2) == last.cells.len();
        let is_one_line = last.lines.len() == 1
            && (last.board.is_ok() && last.standing == Standing::Plain && last.cells.len() != 4
                || last.cells.len() > 6);
        let has_ended = last.lines.end < self.stretch.lines.len()
            && self.stretch.lines[self.stretch.lines.len() - 1].text.is_empty()
            && last.board.is_ok();
        let may_go_on = !other_lines.is_empty() || !is_square && last.cells.len() < 8;
        let is_whole = is_square && !last.is_blank_guessed
            || is_one_line
            || has_ended
            || last.board.is_ok() && last.lines.len() == 1
            || last.cells.len() == 24;
        is_whole && last.role != Some(Role::Start) && (!may_go_on || self.lines.is_idle(PATIENCE))
    }

    /// Makes entries of the first `count` boards, and keeps the lines after them for the next stretch.
    fn pass_on(&mut self, Findings { boards, mut other_lines }: Findings, count: usize) {
        let end = boards.get(count).map_or(self.stretch.lines.len(), |_| boards[count - 1].lines.end);
        let is_header =
            |line: usize| self.context.header.as_ref().is_some_and(|it| Arc::ptr_eq(it, &self.stretch.lines[line]));
        other_lines.retain(|&line| line < end && !is_header(line));
        let entries = self.stretch.entries(&boards[..count], &other_lines, &self.expected, &mut self.context);
        self.entries += entries.iter().filter(|entry| !entry.is_stray).count();
        self.ready = entries.into();
        let rest = std::mem::take(&mut self.stretch).lines.split_off(end);
        // The header of a table names the columns of all its rows.
        let has_columns = boards.windows(2).any(|pair| pair[0].lines == pair[1].lines);
        self.context
            .header
            .clone()
            .filter(|_| has_columns)
            .into_iter()
            .chain(rest)
            .for_each(|line| self.stretch.push(line));
    }
}

/// Whether some goal is not on the line of its start.
fn has_titled_goals(boards: &[Found]) -> bool {
    let is_beside = |at: usize, other: usize| boards.get(other).is_some_and(|other| other.lines == boards[at].lines);
    (0..boards.len())
        .any(|at| boards[at].role == Some(Role::Goal) && !is_beside(at, at.wrapping_sub(1)) && !is_beside(at, at + 1))
}

/// How many boards are far enough from the end of a full stretch that no later line can change them.
fn settled(boards: &[Found]) -> Option<usize> {
    const HELD_BACK: usize = 3;
    (1..=boards.len().saturating_sub(HELD_BACK))
        .rev()
        .find(|&count| boards[count - 1].lines.end <= boards[count].lines.start)
}

impl Iterator for BoardStream<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while self.ready.is_empty() && self.ending.is_none() {
            self.read_stretch();
        }
        self.ready.pop_front()
    }
}

/// One board out of a text that may hold several.
#[derive(Debug)]
pub struct Picked {
    pub board: Board,
    pub labels: Labels,
    /// The goal that the text gives for it, or why that cannot be told.
    pub goal: Result<Option<Goal>>,
    /// How many the text holds, bad ones included.
    pub count: usize,
    /// The board after it, which may be a goal that has no title.
    pub next: Option<Board>,
    /// The last board, if there are three or more and each is one move from the one before.
    pub path_end: Option<Board>,
    /// What was skipped or assumed.
    pub notes: Vec<String>,
}

impl Picked {
    pub fn new(board: Board, labels: Labels, count: usize) -> Self {
        Self { board, labels, goal: Ok(None), count, next: None, path_end: None, notes: Vec::new() }
    }
}

/// Reads board number `index`, from 1. Other boards may be bad, with one exception: if no index is given and this is
/// the only good board, a bad one is probably its mistyped goal or a part of it, and that is an error.
pub fn pick(lines: &mut Lines, expected: &Expected, index: Option<usize>) -> Result<Picked> {
    let mut stream = BoardStream::new(lines, expected.clone());
    let (mut wanted, mut next, mut bad, mut stray, mut count, mut good) = (None, None, None, None, 0, 0);
    let (mut titled, mut last, mut is_path) = (None, None::<Board>, index.is_none());
    for Entry { board, goal, is_stray, is_start, place, .. } in stream.by_ref() {
        if is_stray && index.is_none() {
            stray = stray.or(board.err());
            continue;
        }
        (count, good) = (count + 1, good + usize::from(board.is_ok()));
        if let (Ok((own, _)), true, None) = (&board, is_start, &titled) {
            titled = Some((own.clone(), count, place));
        }
        if is_path {
            let before = std::mem::replace(&mut last, board.as_ref().ok().map(|(own, _)| own.clone()));
            is_path = last.as_ref().is_some_and(|own| before.is_none_or(|before| is_next_to(&before, own)));
        }
        match board {
            board if count == index.unwrap_or(1) => wanted = Some((board?, goal)),
            Ok((board, _)) => next = next.or((count == index.unwrap_or(1) + 1).then_some(board)),
            Err(error) => bad = bad.or(Some(error)),
        }
    }
    let notes = stream.finish()?;
    if let (Some(((first, _), _)), Some((own, number, place)), None) = (&wanted, titled, index)
        && *first != own
    {
        let error = ErrorKind::Board
            .error(format!("board {number} is called the start, so the first may be its goal, or only an example"));
        return Err(error
            .with_hint(format!("`--index {number}` or `--index 1` takes one, and `--goal` gives its goal"))
            .at(place));
    }
    match (wanted, bad) {
        (Some(_), Some(error)) if good == 1 && index.is_none() => Err(error.within("there is more after the board")),
        (Some(((board, labels), goal)), _) => {
            let goal =
                goal.or_else(|error| if index.is_some() && is_for_index(&error) { Ok(None) } else { Err(error) });
            Ok(Picked { board, labels, goal, count, next, path_end: last.filter(|_| is_path && count > 2), notes })
        }
        (None, _) if count == 0 => Err(stray.unwrap_or_else(|| stream.nothing_found())),
        (None, _) => Err(no_such_board(index, count)),
    }
}

fn is_next_to(board: &Board, other: &Board) -> bool {
    board.legal_moves().into_iter().any(|step| {
        let mut after = board.clone();
        after.try_play(step) && after == *other
    })
}

/// Whether a doubt about a goal is only that of which board is meant. An index settles it, and a batch takes them all.
pub fn is_for_index(doubt: &Error) -> bool {
    doubt.hint().is_some_and(|hint| hint.contains("--index"))
}

pub(super) fn no_such_board(index: Option<usize>, count: usize) -> Error {
    ErrorKind::Board.error(format!("there is no board {}: the last is number {count}", index.unwrap_or(1)))
}

/// Reads a text that holds exactly one board, in any of the forms that the shell's `load` reads.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match pick(&mut Lines::of_text(text, None), &Expected::default(), None)? {
            Picked { board, count: 1, .. } => Ok(board),
            Picked { count, .. } => Err(ErrorKind::Board.error(format!("the text holds {count} boards, not one"))),
        }
    }
}
