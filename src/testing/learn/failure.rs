//! The error for a program whose ways could not be learned.

use super::Learner;
use crate::error::{Error, ErrorKind};
use crate::host::program::{End, killer};
use crate::phrase::{clipped, counted, duration};
use crate::testing::run::runner::{Exchange, Subject};

/// What Python and Node say of a program that would fail whatever its input.
const CANNOT_START: [&str; 3] = ["ModuleNotFoundError", "Missing parentheses in call", "Cannot find module"];

impl Learner<'_> {
    /// The error for when no guess worked. The program may still be correct, so this is not reported as its fault.
    pub(super) fn failure(self) -> Error {
        let mut message = match self.tried {
            0 => "the program seems to read no board, and none was found in its source. Run as it is".to_owned(),
            tried => format!(
                "found no way to give the program a board and read its answer. One of {}",
                counted(tried, "attempt")
            ),
        };
        let shown = self.most_telling.map(|(_, exchange)| exchange).or(self.baseline);
        message.extend(shown.iter().map(|exchange| format!(":\n{}", transcript(exchange))));
        let stderr = shown.as_ref().map_or("", |exchange| &exchange.finished.stderr);
        let hint = match self.runner.subject {
            _ if CANNOT_START.iter().any(|sign| stderr.contains(sign)) => {
                "the program cannot start. Install what it imports, or name the interpreter that it needs, as in \
                 `-- python2 solver.py`"
            }
            Subject::Function(_) | Subject::Hosted(_) => {
                "the function must return or print its moves, its boards or their number; `--size` and `--goal` say what it is for"
            }
            _ if self.request.instructions.place_board() => {
                "compare what was sent with what the program reads. `--blank X`, `--size` and `--goal` say what it is for, \
                 and `--output FILE` where it writes its answer. `help hunt` has the details"
            }
            Subject::Command(_) | Subject::Source(_) => {
                "say how it reads a board: `--input '1\\n{cells}\\n'` for a menu, {commas}, {packed} or {file} in its arguments, \
                 `--blank X`, `--output FILE`, `--size` or `--goal`. If the board is in its source, give `hunt` that file. \
                 `help hunt` has the details"
            }
        };
        let error = ErrorKind::Program.error(message);
        match shown.map_or(Ok(None), |exchange| self.runner.doubt(&exchange.finished)) {
            Ok(Some(doubt)) => doubt.explaining(error),
            Ok(None) => error.with_hint(hint),
            Err(own) => own,
        }
    }
}

/// What was sent, and what came back.
fn transcript(exchange: &Exchange) -> String {
    let section = |label: &str, text: &str, most: usize| {
        let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        let shown = lines[lines.len().saturating_sub(most)..].iter().enumerate();
        shown
            .map(|(at, line)| format!("{:<9}{}\n", if at == 0 { label } else { "" }, clipped(line, 120)))
            .collect::<String>()
    };
    let end = match exchange.finished.end {
        End::Exited(status) => format!("with status {status}"),
        End::Killed(code) => format!("by {}", killer(code)),
        End::TimedOut => format!("no: it was stopped after {}", duration(exchange.time)),
        End::Flooded => "no: it was stopped for printing too much".to_owned(),
    };
    let sent = if exchange.sent.is_empty() { "nothing" } else { &exchange.sent };
    [
        section("sent", sent, 8),
        section("printed", &exchange.text(None), 4),
        section("stderr", &exchange.finished.stderr, 3),
        section("ended", &end, 1),
    ]
    .concat()
}
