//! Learns how a program answers from a copy with one small edit, where its own answers are too wrong to show that.

use super::{Guess, Learned, Learner, Observation};
use crate::error::Result;
use crate::read::answers::Form;
use crate::testing::cases::Question;
use crate::testing::explain::mend::{self, GRACE, TIME_TO_MEND};
use crate::testing::run::Mode;
use crate::testing::run::edit::{Edit, EditKind};

impl<'a> Learner<'a> {
    /// If one small edit makes the program solve the easy boards, the guess was right, and that copy shows how it answers.
    pub(super) fn learn_from_edited_copy(
        &mut self,
        guess: &Guess,
        edits: Vec<Edit>,
        is_wanted: fn(&Learned) -> bool,
    ) -> Result<Option<Learned<'a>>> {
        let (runner, limit) = (self.runner, self.time_spent + TIME_TO_MEND);
        let question = self.easy_boards(&guess.solved, 1)?.remove(0);
        for edit in edits {
            let learned =
                runner.in_mode(Mode::Edited(edit), || self.learn_if_right(guess, &question))?.filter(is_wanted);
            if learned.is_some() || self.time_spent >= limit {
                return Ok(learned);
            }
        }
        Ok(None)
    }

    fn learn_if_right(&mut self, guess: &Guess, question: &Question) -> Result<Option<Learned<'a>>> {
        let exchange = self.run(guess.delivery, &question.puzzle, 2 * GRACE)?;
        for (file, mut seen) in self.read_all(question, &exchange) {
            if seen.answers.has_unknown_code() {
                seen = self.decoded(guess, (seen, &exchange), file.as_deref(), 2 * GRACE)?;
            }
            if seen.has_right_answer() || seen.gives_length() || seen.is_finished_trace() {
                return self.confirm(guess, seen, &exchange, file.as_deref());
            }
        }
        Ok(None)
    }

    /// A right length or trace must not hide printed moves that are wrong on every board. They are known to be meant as an
    /// answer if one edit of the path or of the directions' names makes them right.
    pub(super) fn with_hidden_answer(&mut self, guess: &Guess, learned: Learned<'a>) -> Result<Learned<'a>> {
        if learned.reading().form.is_some() || !self.runner.is_python() {
            return Ok(learned);
        }
        // On an easy board, a trace may pass for a right path.
        let Some(question) = self.hard_board(&guess.solved)? else { return Ok(learned) };
        let exchange = self.run(guess.delivery, &question.puzzle, 2 * GRACE)?;
        let seen = Observation::new(&question, &exchange, &self.how_to_read(self.runner.output()));
        if seen.has_right_answer() || !seen.answers.has_moves {
            return Ok(learned);
        }
        let records = self.watch_on(guess, &self.easy_boards(&guess.solved, 1)?[0].puzzle)?;
        let edits = mend::edits(&records, &[EditKind::Path, EditKind::Names], self.runner);
        let has_moves = |own: &Learned| matches!(own.reading().form, Some(Form::Moves | Form::Tiles));
        Ok(self.learn_from_edited_copy(guess, edits, has_moves)?.unwrap_or(learned))
    }
}
