//! A program may be wrong on the first board, or on all. Then no answer shows how it takes a board, and other signs must.
//! Such a program is accused only if it is known to have taken the board, and to be meant for that goal.

use std::collections::BTreeSet;
use std::time::Duration;

use super::learned::Way;
use super::marking::is_out_of_input;
use super::reading::{Observation, Reading};
use super::{Guess, Learned, Learner};
use crate::error::Result;
use crate::host::program::End;
use crate::puzzle::Puzzle;
use crate::read::answers::Form;
use crate::testing::cases::Question;
use crate::testing::explain;
use crate::testing::explain::parts::Record;
use crate::testing::run::Exchange;

/// How many of the guesses that the program reacted to are looked at again.
const MOST_GUESSES: usize = 3;
const MOST_ALWAYS_WRONG: usize = 20;
/// The distances of the boards that are tried. They are odd and even, so that the blank is in every row.
const DISTANCES: [u32; 11] = [1, 2, 2, 2, 3, 3, 4, 5, 6, 7, 8];
/// What a program says when it lacks something that is not its own code's fault.
const LACKS: [&str; 7] =
    ["ImportError", "ModuleNotFoundError", "FileNotFound", "Cannot find module", "argv", "raw_input", "xrange"];
/// Exceptions that no form of board can cause.
const OWN_FAULTS: [&str; 3] = ["NameError", "ReferenceError", "is not a function"];

impl<'a> Learner<'a> {
    /// Tries the guesses that came nearest to working on more boards. A program with a wrong parity test or a missing
    /// move solves some of them.
    pub(super) fn try_more_boards(&mut self, patience: Duration) -> Result<Option<Learned<'a>>> {
        for guess in [&self.reacted[..], &self.crashed].concat().into_iter().take(MOST_GUESSES) {
            let (mut seen, mut times, mut hangs) = (Vec::new(), [patience, Duration::ZERO], 0);
            for distance in DISTANCES {
                let is_new = |puzzle: &Puzzle| {
                    seen.iter().all(|own: &Observation| own.question.puzzle.board().blank() != puzzle.board().blank())
                };
                let Some(question) = self.board_at(&guess.solved, distance, is_new)?.filter(|_| hangs < 3) else {
                    break;
                };
                let exchange = self.run(guess.delivery, &question.puzzle, patience)?;
                match exchange.finished.end {
                    End::TimedOut => hangs += 1,
                    _ => times = [times[0].min(exchange.time), times[1].max(exchange.time)],
                }
                seen.push(Observation::new(&question, &exchange, &self.how_to_read(self.runner.output())));
            }
            if let Some(reading) = Reading::of_some_right(&seen, self.how_to_read(self.runner.output())) {
                return Ok(Some(self.learned(&guess, reading, times)));
            }
        }
        Ok(None)
    }

    /// Accepts a guess with which the program crashes, hangs or finds no solution on every board that is tried.
    pub(super) fn try_as_always_wrong(&mut self, patience: Duration) -> Result<Option<Learned<'a>>> {
        for guess in
            self.first_tried.iter().chain(self.reacted.iter().take(MOST_ALWAYS_WRONG)).cloned().collect::<Vec<_>>()
        {
            let Some(question) = self.board_at(&guess.solved, 3, |_| true)? else { continue };
            let exchange = self.run(guess.delivery, &question.puzzle, patience)?;
            let seen = Observation::new(&question, &exchange, &self.how_to_read(self.runner.output()));
            let stderr = &exchange.finished.stderr;
            let has_failed = match exchange.finished.end {
                End::Exited(0) => seen.says_no_solution(),
                End::TimedOut | End::Flooded => !exchange.finished.is_printing,
                _ => {
                    !is_out_of_input(&exchange)
                        && !LACKS.iter().any(|sign| stderr.contains(sign))
                        && (!stderr.is_empty() || matches!(exchange.finished.end, End::Killed(_)))
                }
            };
            let is_own_fault =
                OWN_FAULTS.iter().any(|sign| stderr.contains(sign)) && !self.assigns_missing_name(stderr);
            if has_failed
                && self.runner.doubt(&exchange.finished)?.is_none()
                && !self.solves_own_board(&guess, patience)?
                && (is_own_fault || self.has_failed_at_its_task(&guess, &seen, &exchange, patience)?)
            {
                let reading = Reading {
                    form: Some(Form::Moves),
                    is_always_wrong: true,
                    ..self.how_to_read(self.runner.output())
                };
                return Ok(Some(self.learned(&guess, reading, [Duration::ZERO; 2])));
            }
        }
        Ok(None)
    }

    /// Whether the source assigns the name that Python could not find. Only some input may lead to that line.
    fn assigns_missing_name(&self, stderr: &str) -> bool {
        let name = stderr.rsplit_once("NameError: name '").and_then(|(_, rest)| rest.split('\'').next());
        let assigned = self.code.iter().flat_map(|code| code.lines()).filter_map(|line| line.split_once('='));
        assigned.flat_map(|(names, _)| names.split(',')).any(|own| Some(own.trim()) == name)
    }

    /// Whether the program ends well with the board that is written in it. If it then fails on all others, something
    /// else in its source probably depends on that board, such as the blank's place.
    fn solves_own_board(&mut self, guess: &Guess, patience: Duration) -> Result<bool> {
        let Some(literal) = &self.deliveries[guess.delivery].literal else { return Ok(false) };
        let puzzle = guess.solved.with_board(literal.board.clone().into());
        let (exchange, is_solved) = (self.run(guess.delivery, &puzzle, patience)?, puzzle.is_solved());
        let seen =
            Observation::new(&Question { puzzle, moves: None }, &exchange, &self.how_to_read(self.runner.output()));
        Ok(seen.has_right_answer() && !is_solved)
    }

    /// Whether the program has taken the board, and is meant for the goal. It has taken one that it prints, or passes to
    /// one of its functions.
    fn has_failed_at_its_task(
        &mut self,
        guess: &Guess,
        seen: &Observation,
        failed: &Exchange,
        patience: Duration,
    ) -> Result<bool> {
        // A function is handed a board in whatever form tilesh guesses, so that it has one says nothing.
        if self.runner.subject.is_function() {
            return Ok(false);
        }
        let (delivery, start) = (&self.deliveries[guess.delivery], &seen.question.puzzle);
        let run = |limit| self.run_with(delivery, start, limit).map(drop);
        let records = explain::observe(self.runner, &guess.solved, Duration::from_millis(300), (None, &[]), run)?;
        let handled: BTreeSet<Vec<u16>> = records.iter().flat_map(Record::boards).cloned().collect();
        // It gave up before any search, so it did not come upon the goal by chance.
        let has_made_goal = seen.says_no_solution() && handled == BTreeSet::from([start.cells(), guess.solved.cells()]);
        Ok((seen.answers.shows_start || handled.contains(&start.cells()))
            && (has_made_goal || self.is_meant_for(guess, failed, patience)?))
    }

    /// Whether the program has this goal and this blank. It does if its source has the goal written so, or if it ends
    /// well on the solved board and not on others.
    fn is_meant_for(&mut self, guess: &Guess, failed: &Exchange, patience: Duration) -> Result<bool> {
        let delivery = &self.deliveries[guess.delivery];
        let is_written = self
            .written_goals
            .iter()
            .any(|goal| guess.solved.classic_goal() == Some(&goal.board) && goal.blank() == delivery.blank());
        let has_one_goal = self.written_goals.iter().all(|goal| guess.solved.classic_goal() == Some(&goal.board));
        if is_written && has_one_goal {
            return Ok(true);
        }
        let on_goal = self.run(guess.delivery, &guess.solved, patience)?;
        Ok(on_goal.finished.end == End::Exited(0)
            && failed.finished.end != End::Exited(0)
            && on_goal.finished.stdout.len() > failed.finished.stdout.len())
    }

    pub(super) fn learned(&self, guess: &Guess, reading: Reading, usual_times: [Duration; 2]) -> Learned<'a> {
        let delivery = Box::new(self.deliveries[guess.delivery].clone());
        Learned::new(
            self.runner,
            self.request,
            Way::Told { delivery, solved: guess.solved.clone(), reading: Box::new(reading) },
            usual_times,
        )
    }
}
