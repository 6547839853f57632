//! The values that the user's program gives, and what is wrong if it gives none.

use std::time::Duration;

use super::Boards;
use crate::error::{Error, ErrorKind, Result};
use crate::host::memory::with_room;
use crate::host::program::{End, Finished, Program, killer};
use crate::phrase::{bytes, clipped, counted, duration, grouped, quoted};
use crate::puzzle::joined;
use crate::solver::Budget;
use crate::stop::Stop;

/// Room for any sensible way to write a number.
const BYTES_A_LINE: usize = 64;
const PROTOCOL: &str = "it must read one board a line, and print one number a line and nothing else";

/// Runs the program on every board, and reads its values. If the program is the Python harness, which calls a user's
/// function, `heading` is the line that it reads before the boards.
pub fn values(
    boards: &Boards,
    program: &Program,
    heading: Option<String>,
    timeout: Duration,
    budget: &Budget,
) -> Result<Vec<f64>> {
    let is_function = heading.is_some();
    let (input, watch) = (input(&heading.unwrap_or_default(), boards, budget)?, &budget.options.watch);
    let most_output = BYTES_A_LINE * boards.count() + (64 << 10);
    let waiting = || format!("waiting for the program to value {}", counted(boards.count(), "board"));
    let finished = watch.while_reporting(waiting, || program.run(&input, timeout, most_output, &watch.silent()))?;
    let reading = Reading { boards, finished, timeout, most_output, is_function };
    let values = reading.values(budget).map_err(|error| program.explain(error, &reading.finished))?;
    // A heuristic that misses its table may quietly give other values.
    let unsure = || ErrorKind::Program.error("the program's values may not be its real ones");
    program.workspace.missing_file().map_or(Ok(values), |doubt| Err(doubt.explaining(unsure())))
}

fn input(heading: &str, boards: &Boards, budget: &Budget) -> Result<Vec<u8>, Stop> {
    let mut input = with_room(heading.len() + boards.count() * (line_of(boards, 0).len() + 1))?;
    input.extend_from_slice(heading.as_bytes());
    boards.each("listing", budget, |_, board| {
        input.extend_from_slice(joined(&board.cells(), " ").as_bytes());
        input.push(b'\n');
    })?;
    Ok(input)
}

fn line_of(boards: &Boards, number: usize) -> String {
    joined(&boards.board(number).cells(), " ")
}

struct Reading<'a> {
    boards: &'a Boards,
    finished: Finished,
    timeout: Duration,
    most_output: usize,
    is_function: bool,
}

impl Reading<'_> {
    fn values(&self, budget: &Budget) -> Result<Vec<f64>> {
        let mut values = with_room(self.boards.count())?;
        for line in self.lines() {
            budget.options.watch.check()?;
            let text = String::from_utf8_lossy(line.trim_ascii());
            if values.len() == self.boards.count() {
                let (count, last) = (counted(values.len(), "board"), self.name(values.len() - 1));
                let problem =
                    format!("printed too many lines for {count}: {} follows its answer to {last}", quoted(&text));
                return Err(self.error(&problem, PROTOCOL));
            }
            let Some(value) = text.parse().ok().filter(|value: &f64| value.is_finite()) else {
                let said = if text.is_empty() { "an empty line".to_owned() } else { quoted(&text) };
                let problem = format!("printed {said}, which is not a finite number, for {}", self.name(values.len()));
                return Err(self.error(&problem, PROTOCOL));
            };
            values.push(value);
        }
        self.check_end(values.len()).map(|()| values)
    }

    /// The lines of output, without empty ones at the end, or one that was cut short when the program stopped.
    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        let output = &self.finished.stdout[..];
        let whole = match self.finished.end {
            End::Exited(0) => output.len(),
            _ => output.iter().rposition(|&byte| byte == b'\n').unwrap_or(0),
        };
        output[..whole].trim_ascii_end().split_inclusive(|&byte| byte == b'\n')
    }

    fn check_end(&self, answered: usize) -> Result<()> {
        const BUFFERED: &str = "if it holds its output back, the board at fault may be a later one";
        let (what, hint) = match self.finished.end {
            End::Exited(0) if answered == self.boards.count() => return Ok(()),
            _ if self.is_function => return Err(self.function_error(answered)),
            End::Exited(0) => ("printed too few lines".to_owned(), PROTOCOL),
            End::Exited(status) => (format!("exited with status {status}"), BUFFERED),
            End::Killed(code) => (format!("was killed by {}", killer(code)), BUFFERED),
            End::TimedOut => (
                format!("was still running after {}", duration(self.timeout)),
                "it must exit when its input ends; if it is only slow, allow more `--timeout` or use a smaller `--size`",
            ),
            End::Flooded => (format!("printed more than {}", bytes(self.most_output as u64)), PROTOCOL),
        };
        Err(match answered == self.boards.count() {
            true => {
                let problem = format!("{what}, having answered up to the last, {}", self.name(answered - 1));
                self.error(&problem, "it must exit with status 0 when its input ends")
            }
            false => self.error(&format!("{what}, with no answer for {}", self.name(answered)), hint),
        })
    }

    fn function_error(&self, answered: usize) -> Error {
        let board = self.name(answered.min(self.boards.count() - 1));
        match self.finished.end {
            End::Exited(1) => {
                let traceback = self.finished.stderr.trim_end();
                ErrorKind::Program.error(format!("the function failed on {board}:\n{traceback}"))
            }
            // Values are held back in a buffer, so the exact board is not known.
            End::TimedOut => {
                let time = duration(self.timeout);
                let message = format!("the function was still running after {time}, at or after {board}");
                ErrorKind::Program.error(message).with_hint("if it is only slow, allow more `--timeout`")
            }
            _ => ErrorKind::Program.error(format!("Python stopped early, at or after {board}")),
        }
    }

    fn name(&self, number: usize) -> String {
        let (place, count) = (grouped(number + 1), grouped(self.boards.count()));
        format!("board {place} of {count}, `{}`", clipped(&line_of(self.boards, number), 80))
    }

    fn error(&self, problem: &str, hint: &str) -> Error {
        const LINES_SHOWN: usize = 4;
        let has_words = |line: &&str| line.contains(char::is_alphanumeric);
        let lines = self.finished.stderr.lines().rev().filter(has_words).take(LINES_SHOWN);
        let mut tail: Vec<String> = lines.map(|line| clipped(line.trim(), 200)).collect();
        tail.reverse();
        let tail = if tail.is_empty() { String::new() } else { format!("; its stderr ends: {}", tail.join(" | ")) };
        ErrorKind::Program.error(format!("the program {problem}{tail}")).with_hint(hint)
    }
}
