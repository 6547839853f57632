//! Marking a program's output as its judge would.

use super::{Mistake, Verdict};
use crate::analysis::judge::{Ruling, judge};
use crate::contest::{AnswerForm, Judge, Solution};
use crate::error::Result;
use crate::host::program::End;
use crate::puzzle::{Move, Puzzle};
use crate::read::answers::{Attempt, Reading};
use crate::testing::cases::Question;

impl Judge {
    pub(super) fn mark(&self, questions: &[Question], output: &str, end: End) -> Result<Option<Mistake>> {
        let lines: Vec<&str> = output.trim_end().lines().map(str::trim_end).collect();
        let verdict = |otherwise| match end {
            End::Exited(0) => otherwise,
            End::Exited(_) | End::Killed(_) => Verdict::Crashed,
            End::TimedOut => Verdict::Timeout,
            End::Flooded => Verdict::Flooded,
        };
        let mut rest = &lines[..];
        for (at, question) in questions.iter().enumerate() {
            let expected = self.expected(at, question)?;
            let (given, after) = rest.split_at(expected.lines().count().min(rest.len()));
            let is_last = at + 1 == questions.len();
            let otherwise = match self.accepts(question, &expected, given) {
                false if rest.is_empty() => Some(Verdict::NoAnswer),
                false => Some(Verdict::WrongAnswer),
                true if is_last && (!after.is_empty() || end != End::Exited(0)) => Some(Verdict::ExtraOutput),
                true => None,
            };
            if let Some(otherwise) = otherwise {
                let got = if is_last { rest } else { given }.join("\n");
                let expected = expected.trim_end().to_owned();
                let answers_printed = output.lines().count().div_ceil(self.lines_per_answer());
                return Ok(Some(Mistake {
                    at,
                    verdict: verdict(otherwise),
                    expected,
                    got,
                    answers_printed,
                    cause: None,
                    search: None,
                    doubt: None,
                }));
            }
            rest = after;
        }
        Ok(None)
    }

    fn lines_per_answer(&self) -> usize {
        let has_two = matches!(self.answer, AnswerForm::LettersAndSymbol | AnswerForm::NumberedLetters);
        1 + usize::from(has_two || self.is_spaced)
    }

    fn expected(&self, at: usize, Question { puzzle, moves }: &Question) -> Result<String> {
        let solution = moves
            .as_ref()
            .map(|moves| Solution { moves, symbol: puzzle.after(moves).and_then(|end| end.game().symbol()) });
        let mut text = String::new();
        self.write_answer(at as u64 + 1, solution, &mut text)?;
        Ok(text)
    }

    /// Whether `given` is a right answer. Missing lines count as empty, since space at the end of the output is
    /// ignored.
    fn accepts(&self, question: &Question, expected: &str, given: &[&str]) -> bool {
        let last = expected.lines().count() - 1;
        expected.lines().enumerate().all(|(at, wanted)| {
            let line = given.get(at).copied().unwrap_or_default();
            line == wanted || at == last && self.is_another_solution(&question.puzzle, line)
        })
    }

    fn is_another_solution(&self, puzzle: &Puzzle, line: &str) -> bool {
        let AnswerForm::Letters { is_lower_case, longest } = self.answer else { return false };
        line.len() <= longest
            && line.chars().all(|letter| letter.is_ascii_lowercase() == is_lower_case)
            && self.moves_in(line).is_some_and(|moves| {
                matches!(judge(Reading::of(Attempt::of_directions(puzzle, moves, false)), None), Ruling::Pass(_))
            })
    }

    /// The moves, if a line is nothing but their letters, in either case.
    pub(super) fn moves_in(&self, line: &str) -> Option<Vec<Move>> {
        line.chars().map(|letter| Move::lettered(letter, self.shape.moves())).collect()
    }
}
