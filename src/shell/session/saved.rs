//! The saved session: versioned text that is read as data, never as commands. docs/shell.md describes it.
//!
//! Every version that was ever released must keep opening, and tests/samples has a file of each.

use std::collections::HashSet;
use std::sync::Arc;

use super::history::{Cause, Change, History, Stretch};
use super::settings::Setting;
use super::state::State;
use crate::error::{Error, ErrorKind, Place, Result, SourceLine};
use crate::host::Watch;
use crate::phrase::quoted;
use crate::puzzle::cycles::Definition;
use crate::puzzle::{Board, Goal, Labels, Puzzle, Size, letters, moves_of};
use crate::read::pieces;
use crate::syntax::{Lines, MAX_FILE_BYTES, definition, keyword, quantity};

const MAGIC: &str = "tilesh session";
/// Version 2 adds `labels` and `puzzle` lines, partial goals, and more settings. So one reader serves both versions.
const VERSION: u64 = 2;
/// It is a comment, so that every release that reads version 2 still does.
const OWN_GOAL: &str = "# goal for other boards: ";
const MOVES_PER_LINE: usize = 100;
/// A limit on the cells of all the boards in a session. The limit on file size is not enough to bound the memory,
/// because a short line such as `reset` can add a large board.
const MOST_CELLS: usize = 200_000_000;

pub fn is_session(lines: &mut Lines) -> Result<bool> {
    while lines.peek()?.is_some_and(|line| line.text.trim().is_empty()) {
        lines.read()?;
    }
    Ok(lines.peek()?.is_some_and(|line| line.text.trim_start().starts_with(MAGIC)))
}

pub fn write(state: &State) -> Result<String> {
    let (history, settings, mut text) = (state.history()?, state.settings, String::new());
    let mut line = |line: String| append_line(&mut text, &line);
    line(format!("{MAGIC} {VERSION}"))?;
    for setting in Setting::ALL {
        line(format!("setting {} {}", setting.name, setting.values[setting.choice(settings)]))?;
    }
    for (steps, stretch) in history.stretches() {
        match stretch {
            Stretch::Change(change) => {
                new_board(change).and_then(line_before).map_or(Ok(()), &mut line)?;
                line(format!("step {} {}", steps.start, describe(change)))?;
            }
            Stretch::Moves(moves) => {
                for (step, moves) in steps.step_by(MOVES_PER_LINE).zip(moves.chunks(MOVES_PER_LINE)) {
                    line(format!("step {step} moves {}", letters(moves)))?;
                }
            }
        }
    }
    for (name, step) in history.marks() {
        line(format!("mark {step} {}", serde_json::Value::from(name.as_str())))?;
    }
    if state.own_goal() != state.goal() {
        line(format!("{OWN_GOAL}{}", state.own_goal()))?;
    }
    line(format!("current {}\nend", history.cursor()))?;
    Ok(text)
}

fn append_line(text: &mut String, line: &str) -> Result<()> {
    let added = line.len() + 1;
    let error = if (text.len() + added) as u64 > MAX_FILE_BYTES {
        ErrorKind::TooLarge.error("the session is past the limit of 256 MiB, and could not be loaded again")
    } else if text.try_reserve(added).is_err() {
        ErrorKind::Limit.error("stopped at the memory limit: there is no memory for the text of the session")
    } else {
        text.extend([line, "\n"]);
        return Ok(());
    };
    Err(error.with_hint("`--as grid` saves the board alone"))
}

/// The board that a step brings from outside the session.
fn new_board(change: &Change) -> Option<&Puzzle> {
    match change {
        Change::Replace { cause: Cause::Load | Cause::New | Cause::Scramble, after, .. } => Some(after),
        _ => None,
    }
}

/// The line that gives a board's definition or its labels, if it needs one.
fn line_before(puzzle: &Puzzle) -> Option<String> {
    match puzzle.shape().definition() {
        Some(definition) => Some(format!("puzzle {definition} {}", serde_json::Value::from(definition.text()))),
        None => puzzle.labels().names().map(|names| format!("labels {}", names.join(" "))),
    }
}

fn describe(change: &Change) -> String {
    match change {
        Change::Swap(first, second) => format!("swap {first} {second}"),
        Change::Replace { cause: Cause::Reset, .. } => "reset".to_owned(),
        Change::Replace { cause: Cause::Goal, after, .. } => format!("goal {}", after.goal()),
        Change::Replace { cause, after, .. } => format!("{} {} {}", cause.name(), after.board(), after.goal()),
    }
}

pub fn read(lines: &mut Lines, watch: &Watch) -> Result<State> {
    let mut reader = Reader { state: State::default(), cursor: None, cells: 0, labels: Vec::new(), definition: None };
    let (mut has_header, mut own_goal) = (false, None);
    while let Some(line) = lines.read()? {
        let text = line.text.trim();
        let result = match text {
            "" => Ok(()),
            _ if text.starts_with('#') => {
                own_goal = text.strip_prefix(OWN_GOAL).and_then(|goal| parse_goal(goal).ok()).or(own_goal);
                Ok(())
            }
            // The file ends without `end`, so report that it is cut off, and not that this partial line is malformed.
            _ if text != "end" && lines.peek()?.is_none() => break,
            "end" => return reader.finish(lines, own_goal, watch).map_err(|error| blame(error, &line)),
            _ if has_header => reader.take(text).map_err(as_damage),
            _ => check_version(text).map(|()| has_header = true),
        };
        result.map_err(|error| blame(error, &line))?;
    }
    Err(ErrorKind::File.error("the saved session is cut off: its last line, `end`, is missing").at(lines.end()))
}

/// Reports an error in a line as damage to the file. Running out of memory is not damage, so that error is unchanged.
fn as_damage(error: Error) -> Error {
    match error.kind() {
        ErrorKind::Limit => error,
        _ => ErrorKind::File.error(error.to_string()).within("the saved session is damaged"),
    }
}

fn blame(error: Error, line: &Arc<SourceLine>) -> Error {
    error.moved_to(Place::whole(line))
}

fn check_version(header: &str) -> Result<()> {
    match header.strip_prefix(MAGIC).and_then(|version| version.trim().parse().ok()) {
        Some(1..=VERSION) => Ok(()),
        Some(version) if version > VERSION => {
            let error = ErrorKind::File.error(format!(
                "the session was saved by a newer tilesh: it is version {version}, and this one reads up to {VERSION}"
            ));
            Err(error.with_hint("upgrade tilesh to open it"))
        }
        _ => Err(ErrorKind::File.error("the saved session is damaged: its first line has no version")),
    }
}

struct Reader {
    state: State,
    cursor: Option<usize>,
    cells: usize,
    /// The tile labels for the next board in the file.
    labels: Vec<String>,
    /// The puzzle definition for the next board in the file.
    definition: Option<&'static Definition>,
}

impl Reader {
    fn take(&mut self, line: &str) -> Result<()> {
        let words: Vec<&str> = line.split_whitespace().take(7).collect();
        match words[..] {
            ["setting", name, value] => Setting::named(name)?.assign(&mut self.state.settings, value)?,
            ["step", number, ref what @ ..] => {
                let next = self.state.history.as_ref().map_or(0, |history| history.last_step() + 1);
                if number.parse() != Ok(next) {
                    return Err(ErrorKind::File.error(format!("step {next} should come here")));
                }
                self.step(what)?;
            }
            ["mark", step, ..] => {
                let name = line.find('"').and_then(|start| serde_json::from_str::<String>(&line[start..]).ok());
                let (name, step) = (
                    name.ok_or_else(|| ErrorKind::File.error("a mark's name is not in quotes"))?,
                    self.existing(step)?,
                );
                self.state.history_mut()?.mark(&name, step);
            }
            ["labels", _, ..] => {
                self.labels = line.split_whitespace().skip(1).take(Size::MAX_CELLS).map(str::to_owned).collect()
            }
            ["puzzle", name, _, ..] => {
                let text = line.find('"').and_then(|start| serde_json::from_str::<String>(&line[start..]).ok());
                let text = text.ok_or_else(|| ErrorKind::File.error("a puzzle's definition is not in quotes"))?;
                self.definition = Some(definition::read(&mut Lines::of_text(text, None), name)?);
            }
            ["current", step] => self.cursor = Some(self.existing(step)?),
            _ => return Err(ErrorKind::File.error("this line is not part of the format")),
        }
        Ok(())
    }

    fn existing(&self, step: &str) -> Result<usize> {
        let (step, last) = (quantity::small_count(step)?, self.state.history()?.last_step());
        Some(step).filter(|&step| step <= last).ok_or_else(|| ErrorKind::File.error(format!("there is no step {step}")))
    }

    fn step(&mut self, words: &[&str]) -> Result<()> {
        let (cause, puzzle) = match *words {
            ["moves", letters] => return self.moves(letters),
            ["swap", first, second] => {
                return self.state.history_mut()?.swap(quantity::small_count(first)?, quantity::small_count(second)?);
            }
            ["reset"] => (Cause::Reset, self.state.history()?.after_reset()),
            ["goal", goal] => (Cause::Goal, self.state.puzzle()?.with_goal(parse_goal(goal)?)?),
            [cause, board, goal] => {
                let cause =
                    keyword::choose(cause, "step", [Cause::Load, Cause::New, Cause::Scramble], |cause| cause.name())?;
                let board = match self.definition.take() {
                    Some(definition) => pieces::pick(&mut Lines::of_text(board, None), definition, None)?.board,
                    None => board.parse()?,
                };
                (cause, self.labelled(board, parse_goal(goal)?)?)
            }
            _ => return Err(ErrorKind::File.error("this is no kind of step")),
        };
        self.cells += 100 + puzzle.shape().cells();
        if self.cells > MOST_CELLS {
            return Err(ErrorKind::TooLarge.error("its boards are past the limit of 200 million cells"));
        }
        match &mut self.state.history {
            Some(history) => history.replace(cause, puzzle)?,
            None => self.state.history = Some(History::new(cause, puzzle)),
        }
        Ok(())
    }

    fn labelled(&mut self, board: Board, goal: Goal) -> Result<Puzzle> {
        let names = std::mem::take(&mut self.labels);
        let are_words = names.iter().all(|name| Labels::is_valid(name));
        let is_one_a_tile = board.size().is_some_and(|size| size.cells() == names.len() + 1);
        // Equal labels must be next to each other.
        let are_grouped =
            names.chunk_by(|one, next| one == next).count() == HashSet::<&String>::from_iter(&names).len();
        match names.is_empty() || are_words && is_one_a_tile && are_grouped {
            true => Puzzle::labelled(board, Labels::new(names), goal),
            false => Err(ErrorKind::File.error("the labels above this step do not fit its board")),
        }
    }

    fn moves(&mut self, letters: &str) -> Result<()> {
        let history = self.state.history_mut()?;
        let known = history.puzzle().shape().moves();
        let unknown = |letter: char| ErrorKind::File.error(format!("{} is not a move", quoted(&letter.to_string())));
        for step in moves_of(letters, known) {
            if !history.try_play(step.map_err(unknown)?)? {
                return Err(ErrorKind::File.error("a move leaves the board"));
            }
        }
        Ok(())
    }

    fn finish(mut self, lines: &mut Lines, own_goal: Option<Goal>, watch: &Watch) -> Result<State> {
        let damaged = |fault: &str| Err(ErrorKind::File.error(format!("the saved session is damaged: {fault}")));
        while let Some(line) = lines.read()? {
            if !line.text.trim_matches(|c: char| c.is_whitespace() || c == '\u{1a}').is_empty() {
                return damaged("there is more after `end`");
            }
        }
        match (&mut self.state.history, self.cursor) {
            (Some(history), Some(cursor)) => history.go_to(cursor, watch)?,
            _ => return damaged("it does not say which step is the current one"),
        }
        self.state.set_metric(self.state.settings.metric);
        self.state.lent_goals = own_goal.map(|own| (vec![self.state.goal().clone()], own));
        Ok(self.state)
    }
}

fn parse_goal(text: &str) -> Result<Goal> {
    // A partial goal has a `?`, or writes its blank as `_`.
    if text.contains(['?', '_']) {
        text.parse().map(Goal::Partial)
    } else if text.contains(':') {
        text.parse().map(Goal::Custom)
    } else {
        keyword::choose(text, "goal", Goal::NAMED, |goal| goal.name())
    }
}
