//! Programs that only say whether a board can be solved.

use std::time::Duration;

use super::reading::{Observation, Reading};
use super::{EASY, Guess, Learned, Learner};
use crate::error::Result;
use crate::host::program::End;
use crate::testing::cases::Question;

const MOST_GUESSES: usize = 2;

impl<'a> Learner<'a> {
    /// Accepts a guess with which the program says yes to the goal, yes or no to the easy boards, and not yes to an unsolvable one.
    pub(super) fn try_as_yes_or_no(&mut self, patience: Duration) -> Result<Option<Learned<'a>>> {
        let guesses = self.first_tried.iter().filter(|guess| self.has_written_goal(guess)).take(MOST_GUESSES);
        for guess in guesses.cloned().collect::<Vec<_>>() {
            for shows_end in [false, true] {
                let reading = Reading { is_yes_or_no: true, shows_end, ..self.how_to_read(None) };
                if self.says_only_yes_or_no(&guess, &reading, patience)?
                    && !self.accepts_unsolvable(&guess, &reading, patience)?
                {
                    return Ok(Some(self.learned(&guess, reading, [Duration::ZERO; 2])));
                }
            }
        }
        Ok(None)
    }

    /// Any other output that differs from board to board, except a trace, may be an answer in a form that is not known.
    fn says_only_yes_or_no(&mut self, guess: &Guess, reading: &Reading, patience: Duration) -> Result<bool> {
        // A no may only mean that the blank's place, which is written beside the board, was not changed with it.
        let may_say_no =
            self.deliveries[guess.delivery].literal.as_ref().is_none_or(|own| own.with_positions().is_empty());
        let (mut yes, solved) = (None, self.question(guess.solved.clone())?);
        // Otherwise the one board that it prints may be the start.
        let mut has_shown_goal = !reading.shows_end;
        for question in [solved].into_iter().chain(self.easy_boards(&guess.solved, EASY.len())?) {
            let exchange = self.run(guess.delivery, &question.puzzle, patience)?;
            let seen = Observation::new(&question, &exchange, reading);
            let shows_only_ends = (1..=2).contains(&seen.answers.boards) && seen.answers.numbers.is_empty();
            let is_yes = seen.says_yes
                && (*yes.get_or_insert_with(|| exchange.text(None)) == exchange.text(None)
                    || seen.answers.has_trace
                    || shows_only_ends);
            let has_ended_well = exchange.files.is_empty() && exchange.finished.end == End::Exited(0);
            if !(has_ended_well && (is_yes || may_say_no && seen.says_no_solution())) {
                return Ok(false);
            }
            has_shown_goal |= seen.answers.ends_at_goal && !question.puzzle.is_solved();
        }
        Ok(has_shown_goal)
    }

    /// One that does may say yes to anything, unless it shows that it ended on another board.
    fn accepts_unsolvable(&mut self, guess: &Guess, reading: &Reading, patience: Duration) -> Result<bool> {
        let mut question = Question { puzzle: guess.solved.clone(), moves: None };
        question.puzzle.swap(1, 2)?;
        let exchange = self.run(guess.delivery, &question.puzzle, patience)?;
        let seen = Observation::new(&question, &exchange, reading);
        Ok(seen.says_yes && !seen.ends_elsewhere)
    }
}
