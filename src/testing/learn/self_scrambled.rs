//! Programs that take no board, and scramble their own. Each run is judged from the first board that it prints.

use std::time::Duration;

use super::marking::Marker;
use super::reading::{Observation, Reading, end_of};
use super::request::Request;
use crate::error::{ErrorKind, Result};
use crate::host::program::End;
use crate::host::{Instant, Watch};
use crate::phrase::counted;
use crate::puzzle::{Board, Goal, Puzzle, Size};
use crate::read::answers::{Attempt, Form};
use crate::read::boards::{self, Expected};
use crate::solver::{DistanceOracle, Solver};
use crate::testing::cases::Question;
use crate::testing::hunt::Verdict;
use crate::testing::hunt::{self, Catch, Failure, Tally, Times};
use crate::testing::run::delivery::Delivery;
use crate::testing::run::runner::{Exchange, Limits, Runner};

/// How long to search for the true distance of one board.
const TIME_TO_SOLVE: Duration = Duration::from_secs(5);
const MOST_OUTPUT: usize = 6 << 20;

/// Which of the boards in the output is the start.
#[derive(Clone, Copy)]
enum Start {
    /// The board at this index, from 0. The goal may be printed before it.
    Nth(usize),
    /// The path is printed backwards.
    Last,
}

pub struct SelfScrambled {
    delivery: Delivery,
    start: Start,
    pub solved: Puzzle,
    pub reading: Reading,
}

fn boards_in(exchange: &Exchange, file: Option<&str>, size: Option<Size>) -> Vec<Board> {
    let found =
        boards::boards(&exchange.text(file), &Expected::likely(size)).into_iter().filter_map(|found| found.board.ok());
    let wanted = |board: &Board| board.size().is_some_and(|own| size.map_or(own.cells() >= 6, |size| own == size));
    found.map(|(board, _)| board).filter(wanted).collect()
}

impl Start {
    fn of(self, boards: &[Board]) -> Option<&Board> {
        if let Self::Nth(at) = self { boards.get(at) } else { boards.last() }
    }
}

impl SelfScrambled {
    /// Whether a run without a board printed any of its own.
    pub fn prints_boards(exchange: &Exchange, file: Option<&str>) -> bool {
        !boards_in(exchange, file, None).is_empty()
    }

    /// Learns from some runs without a board. `goals` are those to try; a goal that all the runs end at is tried after them.
    pub fn learn(request: &Request, runs: &[Exchange], goals: &[Goal], how: &Reading) -> Option<Self> {
        let (file, size) = (how.file.as_deref(), request.size);
        let outputs: Vec<Vec<Board>> = runs.iter().map(|run| boards_in(run, file, size)).collect();
        let common = |start: Start| {
            start.of(&outputs[0]).filter(|&first| outputs.iter().all(|boards| start.of(boards) == Some(first)))
        };
        let varies =
            |&start: &Start| outputs.iter().all(|boards| start.of(boards).is_some()) && common(start).is_none();
        let ends = [Start::Last, Start::Nth(0)]
            .into_iter()
            .filter_map(common)
            .filter(|_| request.goal.is_none())
            .map(|board| Goal::of_board(board.clone()));
        let goals: Vec<Goal> = goals.iter().cloned().chain(ends).collect();
        let starts = [Start::Nth(0), Start::Last, Start::Nth(1)].into_iter().filter(varies);
        let (start, solved, reading) =
            starts.flat_map(|start| goals.iter().map(move |goal| (start, goal))).find_map(|(start, goal)| {
                let puzzles = outputs.iter().map(|boards| Puzzle::new(start.of(boards)?.clone(), goal.clone()).ok());
                let puzzles: Vec<Puzzle> = puzzles.collect::<Option<_>>()?;
                let solved = Puzzle::solved(puzzles[0].board().size()?, goal.clone()).ok()?;
                Some((start, solved, reading_of(runs, &puzzles, how)?))
            })?;
        Some(Self { delivery: request.instructions.as_given(), start, solved, reading })
    }

    pub fn hunt(
        &self,
        runner: &Runner,
        marker: &Marker,
        times: Times,
        solver: &Solver,
        watch: &Watch,
    ) -> Result<Catch> {
        let (mut tally, mut easiest, mut deadline) = (Tally::default(), None::<Failure>, Instant::now() + times.hunt);
        while tally.runs == 0 || Instant::now() < deadline {
            let (limits, cases) = (Limits { time: times.unsolvable, output: MOST_OUTPUT, silence: None }, tally.cases);
            let run = || runner.run(&self.delivery, &self.solved, limits, watch);
            let exchange = watch.while_reporting(|| format!("hunting: {} tried", counted(cases, "case")), run)?;
            tally.runs += 1;
            let Some(question) =
                self.question(&exchange, &DistanceOracle::new(solver, &watch.silent(), TIME_TO_SOLVE))?
            else {
                continue;
            };
            tally.cases += 1;
            let distance = question.distance();
            match marker.mark(&question, &exchange) {
                None => tally.farthest = tally.farthest.max(distance),
                Some(mistake) if mistake.verdict == Verdict::Timeout && distance >= Some(hunt::HARD_FROM) => {
                    tally.slow_from = distance.into_iter().chain(tally.slow_from).min();
                }
                Some(_)
                    if easiest.as_ref().is_some_and(|known| rank(known.question().distance()) <= rank(distance)) => {}
                Some(mistake) => {
                    // The program picks its own boards, so an easier failure can only come by chance. Allow a little
                    // more time for one.
                    deadline = deadline.min(Instant::now() + times.hunt / 5);
                    let input = "none: it scrambled this board itself\n".to_owned();
                    let doubt = runner.doubt(&exchange.finished)?.or(mistake.doubt.clone());
                    let failure = Failure::new(&[question], input, mistake, exchange.finished, times.unsolvable);
                    easiest = tally.sift(Failure { doubt, ..failure }).or(easiest);
                }
            }
        }
        Ok(Catch { tally, cause: easiest.as_ref().and_then(|failure| failure.mistake.cause), failure: easiest })
    }

    /// The board that the program scrambled in this run, with its solution. `None` if the output does not show the
    /// board, or if it is too hard to solve in a few seconds.
    fn question(&self, exchange: &Exchange, oracle: &DistanceOracle) -> Result<Option<Question>> {
        let boards = boards_in(exchange, self.reading.file.as_deref(), self.solved.board().size());
        let is_cut_off = matches!(self.start, Start::Last) && exchange.finished.end != End::Exited(0);
        let Some(board) = self.start.of(&boards).filter(|_| !is_cut_off) else { return Ok(None) };
        let puzzle = self.solved.with_board(board.clone());
        if !puzzle.is_solvable() {
            return Ok(Some(Question { puzzle, moves: None }));
        }
        match crate::testing::cases::question(puzzle, oracle) {
            Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
            question => question.map(Some),
        }
    }
}

/// Orders failures for reporting, lowest first: nearer boards, then farther ones, then unsolvable ones.
fn rank(distance: Option<usize>) -> usize {
    distance.unwrap_or(usize::MAX)
}

/// A reading under which at least two runs give an answer that ends at the goal or one move from it. That is very
/// unlikely to happen by chance.
fn reading_of(runs: &[Exchange], puzzles: &[Puzzle], how: &Reading) -> Option<Reading> {
    let observe = |(run, puzzle): (&Exchange, &Puzzle)| {
        Observation::new(&Question { puzzle: puzzle.clone(), moves: None }, run, how)
    };
    let seen: Vec<Observation> = runs.iter().zip(puzzles).map(observe).collect();
    [false, true].into_iter().find_map(|names_tile| {
        let form = |seen: &Observation| {
            let is_near = |answer: &&Attempt| {
                let end = end_of(answer, &seen.question.puzzle, names_tile);
                let is_near = |end: Puzzle| {
                    end.is_solved() || end.board().legal_moves().into_iter().any(|step| end.is_solved_by(&[step]))
                };
                answer.written > 1 && end.is_some_and(is_near)
            };
            seen.answers.attempts.iter().find(is_near).map(|answer| answer.form)
        };
        let forms: Vec<Form> = seen.iter().filter_map(form).collect();
        let ends_badly = runs.iter().all(|run| !matches!(run.finished.end, End::Exited(0) | End::TimedOut));
        let reading = |form| Reading { form: Some(form), names_tile, ends_badly, ..how.clone() };
        forms.first().copied().filter(|_| forms.len() >= 2).map(reading)
    })
}
