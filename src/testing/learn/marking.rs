//! Marks one run of a program as right or wrong, reading its output in the way that was learned for it.

use std::cell::Cell;

use super::reading::{
    Count, Observation, Reading, is_backwards, is_mirrored, is_odd_excess, is_one_short, lacks_first,
};
use super::wording::{InexactSearch, Label, says_yes};
use crate::analysis::Misreadings;
use crate::analysis::judge::{Fault, Ruling, judge};
use crate::error::{Error, ErrorKind};
use crate::host::program::End;
use crate::host::workspace::Doubt;
use crate::phrase::{clipped, counted, grouped};
use crate::puzzle::{Move, Puzzle};
use crate::read::answers::{Attempt, Form, Order, StatedNumber};
use crate::read::words::has_word;
use crate::testing::cases::Question;
use crate::testing::hunt::{HARD_FROM, LikelyCause, Mistake, Verdict};
use crate::testing::run::runner::Exchange;

/// Up to this distance, a missing answer is not a fault. So near the goal, programs often print something unusual:
/// nothing at all, "1 move", or a lone tile.
pub const TOO_SHORT_TO_TELL: usize = 2;
/// A longer path was probably cut off, if its run had to be stopped.
const LONGEST_OF_STOPPED_RUN: usize = 500;
/// What the common languages say when their memory runs out.
const OUT_OF_MEMORY: [&str; 5] = ["MemoryError", "bad_alloc", "OutOfMemoryError", "out of memory", "memory allocation"];
/// What Python and Java say when a program asks one more question than it was given replies for.
const OUT_OF_INPUT: [&str; 2] = ["EOFError", "java.util.Scanner."];

pub struct Marker<'a> {
    pub reading: &'a Reading,
    /// A solution need not be shortest.
    pub accepts_any: bool,
    /// Counts the runs that passed with a trace, where a path or a length was expected.
    pub traces: &'a Cell<u64>,
}

/// What is wrong with a run, or may be.
struct Finding {
    verdict: Verdict,
    /// What the program answered.
    got: String,
    cause: Option<LikelyCause>,
    search: Option<String>,
    /// The answer could not be read for sure, so the run accuses nobody.
    doubt: Option<Doubt>,
}

/// One of the answers of a program that runs several searches.
struct PlacedAnswer {
    line: usize,
    /// `None` for moves that do not work.
    length: Option<usize>,
    shown: String,
}

impl Finding {
    fn new(verdict: Verdict, got: String, cause: Option<LikelyCause>) -> Self {
        Self { verdict, got, cause, search: None, doubt: None }
    }

    fn unclear(got: String, why: &Error) -> Self {
        let advice = why
            .hint()
            .filter(|hint| !hint.contains("`load`"))
            .unwrap_or("print the whole answer in one form")
            .to_owned();
        Self {
            doubt: Some(Doubt { reason: why.message().to_owned(), advice }),
            ..Self::new(Verdict::WrongAnswer, got, None)
        }
    }
}

impl Marker<'_> {
    pub fn mark(&self, question: &Question, exchange: &Exchange) -> Option<Mistake> {
        let file = self.reading.file.as_deref();
        let finding = match question.distance() {
            Some(distance) => self.of_solvable(&Observation::new(question, exchange, self.reading), distance, exchange),
            None if self.reading.is_yes_or_no && exchange.finished.end == End::Exited(0) => {
                let text = exchange.text(file);
                says_yes(&text)
                    .then(|| Finding::new(Verdict::WrongAnswer, last_lines(&text), Some(LikelyCause::Solvability)))
            }
            // Any words will do for "no solution", but the program must end, unless it does not after an answer either.
            None => (self.gave_out(exchange) && !self.reading.runs_on).then(|| {
                Finding::new(Verdict::Timeout, last_lines(&exchange.text(file)), Some(LikelyCause::NoSolvabilityTest))
            }),
        };
        let expected = question
            .moves
            .as_ref()
            .map_or("any words for \"no solution\", and then the program exits".to_owned(), |moves| {
                self.shown(moves, moves.len())
            });
        finding.map(|finding| self.excused(finding)).map(|Finding { verdict, got, cause, search, doubt }| Mistake {
            search,
            at: 0,
            verdict,
            expected,
            got,
            answers_printed: 1,
            cause,
            doubt,
        })
    }

    /// A program that calls its search depth-first or greedy is not blamed for a long answer, nor a depth-first one for
    /// a long search. Nor is one that never ends, if it has no answer that would show it to be done with this board. None
    /// of them passes.
    fn excused(&self, finding: Finding) -> Finding {
        let is_lost = finding.verdict == Verdict::Timeout && finding.cause.is_none();
        let (reason, advice) = match self.reading.inexact_search {
            Some(search) if finding.cause == Some(LikelyCause::NotShortest) => (
                format!(
                    "its answer is not a shortest one, but its source names {}, which promises none",
                    search.in_words()
                ),
                "add `--any` if any solution will do",
            ),
            Some(InexactSearch::DepthFirst) if is_lost => (
                "it did not end in time, but its source names depth-first search, which may go far on any board"
                    .to_owned(),
                "give the search a depth limit, or allow it a longer `--timeout`",
            ),
            _ if is_lost && self.reading.runs_on && !self.reading.has_answers() => (
                "it did not end in time, but it does not on easy boards either, and may have gone on to others"
                    .to_owned(),
                "let it solve one board, and print the moves",
            ),
            _ => return finding,
        };
        Finding { doubt: Some(Doubt { reason, advice: advice.to_owned() }), ..finding }
    }

    /// Whether a run gave a right answer in the form that was learned, or else the right length.
    pub fn has_answer(&self, question: &Question, exchange: &Exchange) -> bool {
        let seen = Observation::new(question, exchange, self.reading);
        let is_usual = |attempt: &Attempt| self.reading.is_always_wrong || Some(attempt.form) == self.reading.form;
        let is_whole = |attempt: &Attempt| attempt.form == Form::Moves && attempt.written > TOO_SHORT_TO_TELL;
        let has_length = || {
            question.distance().is_some_and(|distance| {
                let mut lengths = self.reading.lengths(&seen).into_iter();
                lengths.any(|length| self.is_shortest(length, distance)) || states(&seen, distance)
            })
        };
        seen.answers.attempts.iter().any(|attempt| attempt.works() && (is_usual(attempt) || is_whole(attempt)))
            || (self.reading.form.is_none() || self.reading.is_always_wrong) && has_length()
            || self.reading.miscount().is_some() && has_length()
            || (self.reading.is_always_wrong || !self.reading.has_answers()) && seen.is_finished_trace()
            || !self.reading.has_answers() && seen.has_right_answer()
            || seen.says_yes
    }

    /// Whether a run has written a shortest solution to some file. A program may do so only for long answers.
    pub fn has_answer_in_any_file(&self, question: &Question, exchange: &Exchange) -> bool {
        let has_answer = |(name, _): &(String, String)| {
            let seen =
                Observation::new(question, exchange, &Reading { file: Some(name.clone()), ..self.reading.clone() });
            seen.answers.attempts.iter().any(|own| own.works() && Some(own.written) == question.distance())
        };
        exchange.files.iter().any(has_answer)
    }

    /// Whether a run used up its time, its memory or its room for output.
    fn gave_out(&self, exchange: &Exchange) -> bool {
        match exchange.finished.end {
            End::TimedOut => true,
            End::Flooded => !self.reading.ends_badly,
            End::Exited(0) => false,
            _ => OUT_OF_MEMORY.iter().any(|words| exchange.finished.stderr.contains(words)),
        }
    }

    fn of_solvable(&self, seen: &Observation, distance: usize, exchange: &Exchange) -> Option<Finding> {
        let (end, output) = (exchange.finished.end, || last_lines(&exchange.text(self.reading.file.as_deref())));
        let answered = match self.reading.form {
            _ if let Some(finding) = self.of_named_search(seen, distance, exchange) => Some(Some(finding)),
            Some(_) => self.of_answers(seen, distance, output).or_else(|| self.of_length(seen, distance)),
            None if self.reading.is_yes_or_no => seen.says_yes.then(|| {
                let got = || format!("{}\nthat board is not the goal", output());
                seen.ends_elsewhere.then(|| Finding::new(Verdict::WrongAnswer, got(), None))
            }),
            None => self.of_length(seen, distance),
        };
        let answered = answered.map(|finding| finding.or_else(|| self.of_count(seen, distance)));
        let is_excused =
            self.reading.ends_badly || is_out_of_input(exchange) && (answered.is_some() || seen.says_no_solution());
        let is_quiet_exit = matches!(end, End::Exited(_)) && exchange.finished.stderr.is_empty();
        let has_crashed = !is_excused && end.is_crash();
        let has_other_form = seen.answers.attempts.iter().any(|attempt| attempt.form != Form::NoSolution);
        let no_answer = || Finding::new(Verdict::NoAnswer, output(), Some(LikelyCause::Solvability));
        let may_stop_short = seen.answers.has_trace && !seen.answers.ends_at_goal && !seen.answers.meets_goal;
        let unread = |why: &str| Finding {
            verdict: if may_stop_short { Verdict::NoAnswer } else { Verdict::WrongAnswer },
            ..Finding::unclear(output(), &ErrorKind::Syntax.error(why))
        };
        match answered {
            // The answer is right. The program may have been stopped during further searches, which is not a fault.
            Some(None) if self.gave_out(exchange) => None,
            None if distance <= TOO_SHORT_TO_TELL && self.reading.runs_on && !seen.says_no_solution() => None,
            _ if self.gave_out(exchange) || end == End::Flooded && answered.is_none() => {
                Some(Finding::new(Verdict::Timeout, output(), None))
            }
            // A program may refuse a solved board with an exit status of its own.
            None | Some(None) if distance == 0 && is_quiet_exit => None,
            None if has_crashed && is_out_of_input(exchange) => {
                let why = ErrorKind::Syntax.error("it asked for more input than on other boards, and had not answered");
                Some(Finding::unclear(output(), &why.with_hint("give all its replies with `--input`")))
            }
            _ if has_crashed => Some(Finding::new(Verdict::Crashed, output(), None)),
            // Giving up at a limit of its own, on a hard board, is only a way of being slow.
            None if distance >= HARD_FROM && has_reached_limit(&output(), distance) => {
                Some(Finding::new(Verdict::Timeout, output(), None))
            }
            Some(finding) => finding,
            None if distance <= TOO_SHORT_TO_TELL && !seen.says_no_solution() || states(seen, distance) => None,
            None if seen.says_no_solution() && (self.reading.form.is_none() || !has_other_form) => Some(no_answer()),
            None if (seen.answers.ends_at_goal || seen.answers.meets_goal) && !self.reading.has_answers() => None,
            None if seen.answers.has_trace && !seen.answers.ends_at_goal && self.reading.form.is_some() => {
                Some(unread("it printed only a part of its search"))
            }
            None if seen.answers.has_trace && seen.answers.ends_at_goal => {
                self.traces.set(self.traces.get() + 1);
                None
            }
            None if has_other_form => Some(unread("the answer is not in the form that the program uses elsewhere")),
            None if self.reading.has_answers() && !seen.says_no_solution() && output().lines().any(says_yes) => Some(
                Finding::unclear(output(), &ErrorKind::Syntax.error("it says that it solved the board, but not how")),
            ),
            None => Some(no_answer()),
        }
    }

    /// Of several answers, one that is labelled with a search which finds shortest solutions must be shortest.
    fn of_named_search(&self, seen: &Observation, distance: usize, exchange: &Exchange) -> Option<Finding> {
        let paths = Some(self.paths(seen)).filter(|all| all.len() > 1 && seen.answers.doubt.is_none());
        let answers = paths.unwrap_or_else(|| self.lengths(seen));
        (answers.len() > 1 && distance > 0 && !self.accepts_any).then_some(())?;
        let text = exchange.text(self.reading.file.as_deref());
        let lines: Vec<&str> = text.lines().collect();
        // The name stands on the answer's line, or is the first that follows the answer before.
        let label = |at: usize| {
            let first = at.checked_sub(1).map_or(0, |before| answers[before].line);
            Label::in_lines(lines.get(first..answers[at].line)?)
        };
        // If the first answer has no name before it, each name may stand after its answer.
        label(0)?;
        let mut long = (0..answers.len()).filter(|&at| answers[at].length > Some(distance));
        let (answer, search) = long.find_map(|at| match label(at)? {
            Label::Exact(search) => Some((&answers[at], Some(search))),
            Label::Other => None,
        })?;
        let got = format!("{}\non line {} of its output", answer.shown, answer.line);
        Some(Finding { search, ..Finding::new(Verdict::WrongAnswer, got, Some(LikelyCause::NotShortest)) })
    }

    fn paths(&self, seen: &Observation) -> Vec<PlacedAnswer> {
        let placed = |own: &Attempt| PlacedAnswer {
            line: own.line,
            length: own.works().then_some(own.written),
            shown: self.shown(&own.moves, own.moves.len()),
        };
        // Beside its moves, the boards of a short trace may look like a second answer.
        seen.answers.attempts.iter().filter(|own| Some(own.form) == self.reading.form).map(placed).collect()
    }

    fn lengths(&self, seen: &Observation) -> Vec<PlacedAnswer> {
        let numbers =
            seen.answers.numbers.iter().filter(|own| Some(&own.key) == self.reading.key_of_each_search.as_ref());
        let placed = |own: &StatedNumber| PlacedAnswer {
            line: own.line,
            length: Some(self.reading.count.moves(own.value)),
            shown: format!("a length of {}", grouped(own.value)),
        };
        numbers.rev().map(placed).collect()
    }

    /// `None` if the run has no answer to replay, and `Some(None)` if its answers are right.
    fn of_answers(&self, seen: &Observation, distance: usize, output: impl Fn() -> String) -> Option<Option<Finding>> {
        let (puzzle, mut read) = (&seen.question.puzzle, seen.answers.clone());
        // A wrong answer counts only in the form that was learned, and beside a right one only if easy runs had as many
        // answers. If the output has a trace and states the right length, it is probably part of the trace.
        let may_be_wrong = distance > 0
            && !(read.has_trace && self.reading.lengths(seen).contains(&distance))
            && (!read.attempts.iter().any(Attempt::works) || self.reading.answers_a_run == Some(read.attempts.len()));
        read.attempts.retain(|attempt| attempt.works() || may_be_wrong && Some(attempt.form) == self.reading.form);
        // Only a sentence that gave the length of the easy boards is known to mean the length.
        let lengths = read.numbers.iter().filter(|number| self.reading.length_keys.contains(&number.key));
        read.claims.lengths.extend(read.claims.likely_length.take());
        read.claims.lengths.retain(|claim| lengths.clone().any(|number| number.line == claim.1));
        let has_nothing = read.attempts.is_empty() && read.doubt.is_none();
        let (case, fault) = match judge(read, Some(true)) {
            Ruling::Unclear(_) if has_nothing || distance <= TOO_SHORT_TO_TELL => return None,
            Ruling::Unclear(why) => return Some(Some(Finding::unclear(output(), &why))),
            Ruling::Pass(case) => (case, None),
            Ruling::Fault(case, fault) => (case, Some(fault)),
        };
        let Attempt { moves, form, .. } = case.attempt();
        // Iterative deepening may print its earlier passes, each from the start, and those look like a detour.
        let is_trace =
            *form == Form::Boards && (1..moves.len()).contains(&distance) && last_leg(puzzle, moves) == distance;
        let cause = if distance == 0 { LikelyCause::SolvedBoard } else { LikelyCause::NotShortest };
        // Other text may solve an easy board by chance, as "left to right" solves a solved one.
        let is_sure = Some(*form) == self.reading.form || distance > TOO_SHORT_TO_TELL;
        // So near the goal, the path of another search is too short to be told from the start and the goal.
        let may_have_other =
            distance <= TOO_SHORT_TO_TELL && (self.reading.has_several_searches || self.reading.runs_on);
        let is_too_long = moves.len() > distance && !self.accepts_any && !is_trace && is_sure && !may_have_other;
        // Lists of one move each read as one list.
        let is_repeated = distance == 1
            && self.reading.answers_a_run == Some(moves.len())
            && moves.iter().all(|&step| puzzle.is_solved_by(&[step]));
        if seen.is_stopped() && matches!(fault, Some(Fault::Unsolved)) && moves.len() > LONGEST_OF_STOPPED_RUN {
            return None;
        }
        Some(match fault {
            _ if is_repeated => None,
            Some(Fault::Illegal) if seen.skips_board(case.attempt()) => {
                Some(Finding { cause: Some(LikelyCause::SkipsStep), ..self.wrong(case.attempt(), puzzle) })
            }
            Some(Fault::Illegal | Fault::Unsolved) => Some(self.wrong(case.attempt(), puzzle)),
            _ if self.reading.order == Order::WrongWay
                && case.attempts.iter().all(|own| own.order == Order::WrongWay) =>
            {
                let got = "the right boards, but the goal is its first step and the start is its last".to_owned();
                Some(Finding::new(Verdict::WrongAnswer, got, Some(LikelyCause::Reversed)))
            }
            _ if is_too_long && states_sum_of_tiles(seen, moves) => {
                let why =
                    ErrorKind::Syntax.error("it counts each move as costing its tile, so it may seek the least cost");
                Some(Finding::unclear(
                    self.shown(moves, moves.len()),
                    &why.with_hint("add `--any` if any solution will do"),
                ))
            }
            _ if is_too_long => Some(Finding::new(Verdict::WrongAnswer, self.shown(moves, moves.len()), Some(cause))),
            Some(Fault::WrongClaim { claim, evidence }) if distance > TOO_SHORT_TO_TELL && !is_trace => {
                let got = format!("{}\nbut {evidence}", self.shown(moves, moves.len()));
                let is_unreversed = case.attempt().order != Order::Forwards && claim == "moves";
                Some(Finding::new(Verdict::WrongAnswer, got, is_unreversed.then_some(LikelyCause::Reversed)))
            }
            _ => None,
        })
    }

    fn of_length(&self, seen: &Observation, distance: usize) -> Option<Option<Finding>> {
        let lengths = self.reading.lengths(seen);
        let is_right = |&length: &usize| {
            self.is_shortest(length, distance)
                || self.accepts_any && length > distance && (length - distance).is_multiple_of(2)
        };
        let &length = lengths.iter().find(|length| is_right(length)).or(lengths.first())?;
        // On a solved board, the number in the learned sentence may mean something else, so it is not held to be wrong.
        let is_wrong = !is_right(&length) && distance > 0;
        let got = format!("a length of {}", grouped(length));
        if is_wrong && self.reading.has_bare_length() && is_odd_excess(length, distance) {
            let why = ErrorKind::Syntax.error("no solution has the length that it prints, so that may count nodes");
            return Some(Some(Finding::unclear(got, &why.with_hint("print the moves, or say what the number is"))));
        }
        let cause = (length > distance).then_some(LikelyCause::NotShortest);
        Some(is_wrong.then(|| Finding::new(Verdict::WrongAnswer, got, cause)))
    }

    /// `length` is corrected for the program's way of counting. If that is a mistake, an edited copy may have lost it.
    fn is_shortest(&self, length: usize, distance: usize) -> bool {
        length == distance || self.reading.miscount().is_some() && self.reading.count.of(length) == distance
    }

    /// The finding for a length that is 0, or is off by one as the program's always are.
    fn of_count(&self, seen: &Observation, distance: usize) -> Option<Finding> {
        let lengths = Some(self.reading.lengths(seen)).filter(|_| distance > 0)?;
        let (stated, cause) = match self.reading.miscount() {
            None if lengths == [0] && self.reading.count == Count::Moves => (0, None),
            cause => (self.reading.count.of(distance), Some(cause.filter(|_| lengths.contains(&distance))?)),
        };
        Some(Finding::new(Verdict::WrongAnswer, format!("a length of {}", grouped(stated)), cause))
    }

    fn wrong(&self, attempt: &Attempt, puzzle: &Puzzle) -> Finding {
        let Attempt { moves, written, end, illegal, form, .. } = attempt;
        // Any wrong first step of a path is some slip's doing, so it shows nothing.
        let misreadings = if moves.len() == *written && (*form == Form::Moves || *written > 1) {
            Misreadings::of(puzzle, moves, *form == Form::Moves)
        } else {
            Misreadings::default()
        };
        let (problem, cause) = match (illegal, moves.get(attempt.legal())) {
            (Some((at, _)), Some(step)) => {
                let cause = matches!(step, Move::Left | Move::Right) && wraps_to_goal(puzzle, moves);
                (format!("move {at} leaves the board"), cause.then_some(LikelyCause::WrapsAround))
            }
            (Some((at, obstacle)), None) => (format!("at move {at}, {obstacle}"), None),
            (None, _) => {
                ("it does not reach the goal".to_owned(), is_one_short(end).then_some(LikelyCause::StopsShort))
            }
        };
        let is_reversed =
            misreadings.reversed || *form == Form::Moves && !is_one_short(end) && is_backwards(puzzle, moves);
        // On a board that needs moves along one axis only, mirrored directions look flipped.
        let is_misnamed = misreadings.flipped || *form == Form::Moves && !is_reversed && is_mirrored(puzzle, moves);
        let is_late = *form == Form::Moves && lacks_first(puzzle, moves);
        let slip = is_misnamed.then_some(LikelyCause::Misnamed).or(is_reversed.then_some(LikelyCause::Reversed));
        Finding::new(
            Verdict::WrongAnswer,
            format!("{}\n{problem}", self.shown(moves, *written)),
            cause.or(slip).or(is_late.then_some(LikelyCause::StartsLate)),
        )
    }

    /// Moves in the program's own directions, with their count.
    fn shown(&self, moves: &[Move], length: usize) -> String {
        let letters: String =
            moves.iter().map(|&step| if self.reading.names_tile { step.flipped() } else { step }.letter()).collect();
        let rest = if length > moves.len() { "…" } else { "" };
        format!("{}{rest}  {}", clipped(&letters, 50), counted(length, "move")).trim_start().to_owned()
    }
}

fn has_reached_limit(last_lines: &str, distance: usize) -> bool {
    let is_greatest_depth = |line: &str| {
        has_word(line, &["maximum", "max", "maxima"]) && has_word(line, &["depth", "profundidade", "profundidad"])
    };
    let is_limit = |line: &str| {
        let mut numbers = line.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<usize>().ok());
        has_word(line, &["limit", "maximum", "max"]) && has_word(line, &["reached", "exceeded"])
            || (has_word(line, &["limit", "limite", "within", "before"]) || is_greatest_depth(line))
                && numbers.any(|limit| (HARD_FROM / 2..=distance).contains(&limit))
    };
    last_lines.lines().any(is_limit)
}

pub fn is_out_of_input(exchange: &Exchange) -> bool {
    OUT_OF_INPUT.iter().any(|words| exchange.finished.stderr.contains(words))
}

/// Whether the output states the right length in any sentence, even one that was not learned from the easy boards.
fn states(seen: &Observation, distance: usize) -> bool {
    seen.answers.numbers.iter().any(|number| number.names_length && number.value as usize == distance)
}

/// Whether the output gives as a cost the sum of the tiles that are moved.
fn states_sum_of_tiles(seen: &Observation, moves: &[Move]) -> bool {
    let mut puzzle = seen.question.puzzle.clone();
    let moved_tile = |&step: &Move| {
        let blank = puzzle.board().blank()?;
        puzzle.try_play(step).then(|| u32::from(puzzle.cells()[blank]))
    };
    let sum: Option<u32> = moves.iter().map(moved_tile).sum();
    seen.answers.numbers.iter().any(|number| Some(number.value) == sum && has_word(&number.key, &["cost"]))
}

/// The number of moves after the last return to the start board.
fn last_leg(start: &Puzzle, moves: &[Move]) -> usize {
    let mut puzzle = start.clone();
    moves
        .iter()
        .fold(0, |count, &step| if puzzle.try_play(step) && puzzle.board() == start.board() { 0 } else { count + 1 })
}

/// Whether the moves would solve the board if a sideways move could go from the end of one row to the start of the next.
fn wraps_to_goal(puzzle: &Puzzle, moves: &[Move]) -> bool {
    let Some(mut board) = puzzle.board().as_sliding().cloned() else { return false };
    let is_played = moves.iter().all(|&step| {
        let target = match step {
            Move::Left => board.blank().checked_sub(1),
            Move::Right => Some(board.blank() + 1).filter(|&cell| cell < board.size().cells()),
            _ => board.target(step),
        };
        target.inspect(|&cell| board.swap_cells(board.blank(), cell)).is_some()
    });
    is_played && Some(&board) == puzzle.goal_board()
}

fn last_lines(text: &str) -> String {
    let mut lines: Vec<&str> = text.lines().rev().filter(|line| !line.trim().is_empty()).take(4).collect();
    lines.reverse();
    lines.join("\n")
}
