//! The place of a fault in the user's source, from a traceback or a compiler's message.

use std::path::Path;

use serde::Serialize;

use crate::testing::run::{Runner, notebook};

/// How many lines of a function are shown, and how many on each side of a single line.
const MOST_SHOWN: usize = 16;
const CONTEXT: usize = 2;

#[derive(Clone, Debug, Serialize)]
pub struct Location {
    pub file: String,
    /// From 1. In a notebook it counts from the start of its cell.
    pub line: usize,
    pub function: Option<String>,
    /// The cell's place in its notebook, from 1.
    pub cell: Option<usize>,
    /// The lines to show, with their numbers.
    #[serde(skip)]
    pub excerpt: Vec<(usize, String)>,
}

/// A line that a message names, and its function if the message gives that.
type Frame<'a> = (&'a str, usize, Option<&'a str>);

impl Location {
    /// The deepest line of the user's own code that a crash report or a compiler's message names.
    pub fn of_message(message: &str, runner: &Runner) -> Option<Self> {
        // Python lists its frames from the outermost in; the others from the innermost out.
        let frames = message.lines().rev().filter_map(python_frame).chain(message.lines().filter_map(other_frame));
        { frames }.find_map(|(file, line, function)| Self::of_line(runner, file, line, function))
    }

    pub fn of_line(runner: &Runner, file: &str, line: usize, function: Option<&str>) -> Option<Self> {
        Self::new(runner, file, line, function, |_, at| at.saturating_sub(CONTEXT)..at + CONTEXT + 1)
    }

    /// The first `while` of a Python file that is in no function.
    pub fn of_main_loop(runner: &Runner, file: &str) -> Option<Self> {
        let is_loop =
            |lines: &[&str]| lines[lines.len() - 1].trim_start().starts_with("while ") && enclosing(lines).is_none();
        Self::of_first(runner, file, is_loop)
    }

    /// The first line that has a name for left in quotes.
    pub fn of_directions(runner: &Runner, file: &str) -> Option<Self> {
        let is_left = |text: &str| ["l", "left"].iter().any(|name| text.trim().eq_ignore_ascii_case(name));
        Self::of_first(runner, file, |lines| lines[lines.len() - 1].split(['"', '\'']).skip(1).step_by(2).any(is_left))
    }

    /// The first line that tells odd from even.
    pub fn of_parity(runner: &Runner, file: &str) -> Option<Self> {
        let is_test =
            |line: &str| ["%2==", "%2!=", "%2:", "%2)"].iter().any(|sign| line.replace(' ', "").contains(sign));
        Self::of_first(runner, file, |lines| is_test(lines[lines.len() - 1]))
    }

    /// The first line that `is_wanted` accepts, given all the lines up to it.
    fn of_first(runner: &Runner, file: &str, is_wanted: impl Fn(&[&str]) -> bool) -> Option<Self> {
        let (_, text) = runner.own_file(file)?;
        let lines: Vec<&str> = text.lines().collect();
        Self::of_line(runner, file, (1..=lines.len()).find(|&count| is_wanted(&lines[..count]))?, None)
    }

    /// The Python function that is defined on this line.
    pub fn of_function(runner: &Runner, file: &str, line: usize, name: &str) -> Option<Self> {
        let body = |lines: &[&str], at: usize| {
            let is_inside = |line: &&&str| {
                line.trim().is_empty() || indent(line) > indent(lines[at]) || lines[at].trim_start().starts_with('@')
            };
            let length = 1 + lines[at + 1..].iter().take_while(is_inside).count();
            at..at + length.min(MOST_SHOWN)
        };
        Self::new(runner, file, line, Some(name), body)
    }

    /// `None` unless the file is one of the program's own. `shown` picks the lines to show, given the index of this one.
    fn new(
        runner: &Runner,
        file: &str,
        line: usize,
        function: Option<&str>,
        shown: impl Fn(&[&str], usize) -> std::ops::Range<usize>,
    ) -> Option<Self> {
        let (mut file, mut text) = runner.own_file(file)?;
        let (mut cell, mut line) = (None, line);
        if let Some(own) =
            runner.notebook().filter(|_| file.ends_with(notebook::SUFFIX)).and_then(|it| it.cell_at(line))
        {
            (cell, line, text) = (Some(own.0), own.1, own.2.to_owned());
            file = Path::new(&file).file_stem()?.to_string_lossy().into_owned();
        }
        let lines: Vec<&str> = text.lines().collect();
        let at = line.checked_sub(1)?.min(lines.len().checked_sub(1)?);
        let range = shown(&lines, at);
        let mut excerpt: Vec<(usize, String)> =
            range.filter_map(|at| Some((at + 1, lines.get(at)?.trim_end().replace('\t', "    ")))).collect();
        excerpt.truncate(excerpt.iter().rposition(|(_, line)| !line.is_empty()).map_or(0, |last| last + 1));
        let function = function.or_else(|| enclosing(&lines[..=at])).filter(|name| !name.starts_with('<'));
        Some(Self { file, line, function: function.map(str::to_owned), cell, excerpt })
    }

    /// The text of the line.
    pub fn code(&self) -> &str {
        self.excerpt.iter().find(|(number, _)| *number == self.line).map_or("", |(_, text)| text)
    }

    /// As in "`alpha`, solver.py line 7".
    pub fn in_words(&self) -> String {
        let function = self.function.as_ref().map(|name| format!("`{name}`, ")).unwrap_or_default();
        let cell = self.cell.map(|cell| format!(" cell {cell}")).unwrap_or_default();
        format!("{function}{}{cell} line {}", self.file, self.line)
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// The Python or Rust function that the last of some lines is in.
fn enclosing<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let mut depth = usize::MAX;
    let is_code = |line: &&&str| !line.trim().is_empty() && !line.trim_start().starts_with(['#', '/', ')']);
    let outer = lines.iter().rev().filter(is_code).filter(|line| {
        let is_outer = indent(line) < depth;
        depth = depth.min(indent(line));
        is_outer
    });
    let heading = |line: &&'a str| {
        let name = line.split_whitespace().skip_while(|word| !matches!(*word, "def" | "fn")).nth(1)?;
        Some(name.split(['(', '<']).next().unwrap_or(name))
    };
    { outer }.find_map(heading)
}

/// `File "solver.py", line 12, in search`
fn python_frame(line: &str) -> Option<Frame<'_>> {
    let (file, rest) = line.trim_start().strip_prefix("File \"")?.split_once("\", line ")?;
    let (number, function) = rest.split_once(", in ").map_or((rest, None), |(number, name)| (number, Some(name)));
    Some((file, number.trim().parse().ok()?, function.filter(|name| !name.starts_with('<'))))
}

/// `at Board.swap(Board.java:40)`, `at swap (solver.js:40:7)`, `#1 0x55 in swap(int) solver.cpp:40`,
/// `panicked at solver.rs:40:7:` or `solver.cpp:40:7: error: …`
fn other_frame(line: &str) -> Option<Frame<'_>> {
    let (word, number) = line.split([' ', '(', ')']).find_map(|word| {
        let mut parts = word.trim_start_matches("file://").split(':');
        Some((parts.next().filter(|file| file.contains('.'))?, parts.next()?.parse().ok()?))
    })?;
    let is_aside = [": note:", ": warning:", "In file included", ": In "].iter().any(|sign| line.contains(sign));
    let called = line
        .trim_start()
        .strip_prefix("at ")
        .or_else(|| Some(line.split_once(" in ").filter(|_| line.trim_start().starts_with('#'))?.1));
    let function = called.and_then(|called| called.split(['(', ' ']).next()).filter(|name| !name.contains(word));
    (!is_aside).then_some((word, number, function))
}

#[cfg(test)]
mod tests {
    use super::enclosing;

    #[test]
    fn only_a_heading_names_the_enclosing_function() {
        assert_eq!(enclosing(&["pub fn swap<T>(a: T) {", "    a[9];"]), Some("swap"));
        assert_eq!(enclosing(&["class Node:", "  def cost(self):", "    return x"]), Some("cost"));
        assert_eq!(enclosing(&["def f():", "    pass", "if main:", "    while x:"]), None);
        assert_eq!(enclosing(&["typedef struct Node {", "    int cells[9];"]), None);
    }
}
