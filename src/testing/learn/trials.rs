//! The boards that a program is tried on while it is being learned, and its runs on them.

use std::collections::BTreeSet;
use std::time::Duration;

use super::reading::{Count, Observation, Reading, is_odd_excess};
use super::{Guess, Learner, OUTPUT_TO_LEARN, PATIENCE};
use crate::analysis::Scrambler;
use crate::error::{ErrorKind, Result};
use crate::host::program::End;
use crate::phrase::counted;
use crate::puzzle::{Goal, Puzzle, Random};
use crate::solver::{DistanceOracle, Estimator, LinearConflict};
use crate::testing::cases::{self, Question};
use crate::testing::run::delivery::Delivery;
use crate::testing::run::runner::{Exchange, Limits};

/// The distances of the easy boards. The first is tried with every guess, and the rest only to confirm one.
pub(super) const EASY: [u32; 5] = [3, 2, 4, 5, 6];
const HARD: u32 = 11;

impl Learner<'_> {
    pub(super) fn run(&mut self, delivery: usize, puzzle: &Puzzle, time: Duration) -> Result<Exchange> {
        let is_same = |(own, board, run): &&(usize, Puzzle, Exchange)| {
            (*own, board) == (delivery, puzzle) && (run.finished.end != End::TimedOut || run.time >= time)
        };
        if let Some((.., known)) = self.past_runs.iter().find(is_same).filter(|_| !self.runner.is_edited()) {
            return Ok(known.clone());
        }
        let exchange = self.run_with(&self.deliveries[delivery], puzzle, time)?;
        // A run that floods its output is quick, but reading all that it printed is not.
        self.time_spent +=
            exchange.time + if exchange.finished.end == End::Flooded { time / 2 } else { Duration::ZERO };
        self.past_runs.extend((!self.runner.is_edited()).then(|| (delivery, puzzle.clone(), exchange.clone())));
        Ok(exchange)
    }

    pub(super) fn run_without_board(&self, time: Duration) -> Result<Exchange> {
        self.run_with(
            &self.request.instructions.as_given(),
            &Puzzle::solved(self.request.usual.0, Goal::Ordered)?,
            time,
        )
    }

    pub(super) fn run_with(&self, delivery: &Delivery, puzzle: &Puzzle, time: Duration) -> Result<Exchange> {
        self.run_within(delivery, puzzle, Limits { time, output: OUTPUT_TO_LEARN, silence: None })
    }

    pub(super) fn run_within(&self, delivery: &Delivery, puzzle: &Puzzle, limits: Limits) -> Result<Exchange> {
        let tried = self.tried;
        let progress = move || format!("learning how to talk to the program: {} tried", counted(tried, "way"));
        self.watch.report(progress);
        let run =
            || self.watch.while_reporting(progress, || self.runner.run(delivery, puzzle, limits, &self.watch.silent()));
        let exchange = run()?;
        if limits.silence.is_none() && self.seems_to_pause(&exchange) {
            self.runner.skip_pauses().and_then(|()| run())
        } else {
            Ok(exchange)
        }
    }

    /// Whether a Python program sleeps between the things that it prints, so that a person can follow them.
    fn seems_to_pause(&self, exchange: &Exchange) -> bool {
        let sleeps = self.runner.is_python() && self.code.as_ref().is_some_and(|code| code.contains("sleep("));
        sleeps && !self.runner.skips_pauses() && exchange.time > PATIENCE[0] / 2 && !exchange.finished.stdout.is_empty()
    }

    /// Whether the bare number that seems to be a length counts something else, such as the boards that a search expands.
    /// On the easiest boards the two agree. A number that repeats is a sign for failure instead.
    pub(super) fn counts_nodes(&mut self, guess: &Guess, reading: &Reading, time: Duration) -> Result<bool> {
        if !reading.has_bare_length() {
            return Ok(false);
        }
        let (mut wrong, mut odd) = (Vec::new(), Vec::new());
        for distance in 7..=HARD + 2 {
            let Some(question) = self.board_at(&guess.solved, distance, |_| true)? else { break };
            let exchange = self.run(guess.delivery, &question.puzzle, time)?;
            if exchange.finished.end == End::TimedOut {
                break;
            }
            let lengths = reading.lengths(&Observation::new(&question, &exchange, reading));
            let is_odd = |&length: &usize| is_odd_excess(length, distance as usize);
            odd.extend(lengths.first().copied().filter(|_| lengths.iter().all(is_odd)));
            wrong.extend(lengths.into_iter().filter(|&length| length != distance as usize));
        }
        let is_sign = |value: &usize| odd[0] == *value && wrong.iter().filter(|&own| own == value).count() > 1;
        Ok(!odd.iter().all(is_sign))
    }

    /// Whether lengths that seem to be off by one are really those to a board beside this goal. The boards around the goal
    /// then get different lengths.
    pub(super) fn counts_to_other_goal(&mut self, guess: &Guess, reading: &Reading, time: Duration) -> Result<bool> {
        if reading.form.is_some() || reading.count == Count::Moves {
            return Ok(false);
        }
        let mut lengths = BTreeSet::new();
        for (_, puzzle) in guess.solved.successors() {
            let exchange = self.run(guess.delivery, &puzzle, time)?;
            let seen = Observation::new(&self.question(puzzle)?, &exchange, reading);
            // It may state no length for its own goal.
            lengths.insert(reading.lengths(&seen).into_iter().min());
        }
        Ok(lengths.len() > 1)
    }

    /// The first `count` easy boards, each with its blank in a different cell if possible.
    pub(super) fn easy_boards(&self, solved: &Puzzle, count: usize) -> Result<Vec<Question>> {
        let mut questions = Vec::<Question>::new();
        for &distance in &EASY[..count] {
            let blank = |puzzle: &Puzzle| puzzle.board().blank();
            let is_new = |puzzle: &Puzzle| questions.iter().all(|known| blank(&known.puzzle) != blank(puzzle));
            questions.extend(self.board_at(solved, distance, is_new)?);
        }
        Ok(questions)
    }

    pub(super) fn question(&self, puzzle: Puzzle) -> Result<Question> {
        cases::question(puzzle, &DistanceOracle::new(self.solver, &self.watch.silent(), Duration::from_secs(60)))
    }

    /// A board on which the usual heuristics are too low, so that a search cannot go straight to the goal.
    pub(super) fn hard_board(&self, solved: &Puzzle) -> Result<Option<Question>> {
        let Some(estimator) = solved.goal_board().map(LinearConflict::new) else { return Ok(None) };
        self.board_at(solved, HARD, |puzzle| {
            puzzle.board().as_sliding().is_some_and(|board| estimator.estimate(board) < HARD)
        })
    }

    /// A random board at the distance. A limited number of draws try for one that `suits` accepts, and otherwise the
    /// last is used. `None` if no board is that far from the goal.
    pub(super) fn board_at(
        &self,
        solved: &Puzzle,
        distance: u32,
        suits: impl Fn(&Puzzle) -> bool,
    ) -> Result<Option<Question>> {
        const DRAWS: usize = 40;
        let silent = self.watch.silent();
        let oracle = DistanceOracle::new(self.solver, &silent, Duration::from_secs(60));
        let (mut scrambler, mut random) = (Scrambler::new(solved, distance), Random::new(2));
        for draw in 1..=DRAWS {
            match scrambler.draw(&oracle, &mut random) {
                Ok(puzzle) if suits(&puzzle) || draw == DRAWS => return self.question(puzzle).map(Some),
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::State => break,
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }
}
