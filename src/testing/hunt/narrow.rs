//! Simplifies a failure: first to as few cases as possible, and then to the easiest board that still fails.

use std::time::Duration;

use super::{Failure, Hunt};
use crate::error::{ErrorKind, Result};
use crate::host::Instant;
use crate::puzzle::Puzzle;
use crate::testing::cases::{Question, levels, question};
use crate::testing::hunt::Verdict;

impl Hunt<'_> {
    /// The failing case alone, or else a short run that fails. `None` if the run only had too many cases for the time.
    pub(super) fn narrow(&mut self, mut failure: Failure) -> Result<Option<Failure>> {
        if failure.mistake.verdict == Verdict::Timeout {
            let Some(hang) = self.place_hang(failure)? else { return Ok(None) };
            failure = hang;
        }
        if failure.questions.len() == 1 {
            return Ok(Some(failure));
        }
        if let Some(alone) = self.run(std::slice::from_ref(failure.question()))? {
            return Ok(Some(alone));
        }
        let mut failure = self.shorten(failure)?;
        if failure.questions.len() > 1 {
            match self.run(std::slice::from_ref(failure.question()))? {
                Some(alone) => return Ok(Some(alone)),
                None => failure.passes_alone = true,
            }
        }
        Ok(Some(failure))
    }

    /// Finds the part of a timed-out run that hangs. The run is split into eighths rather than halves, because a part
    /// that passes is quick, while every part that hangs costs the whole timeout.
    fn place_hang(&mut self, failure: Failure) -> Result<Option<Failure>> {
        if failure.questions.len() == 1 || failure.mistake.verdict != Verdict::Timeout {
            return Ok(Some(failure));
        }
        let (mut work, give_up) = (Duration::ZERO, self.deadline.max(Instant::now()) + 2 * self.times.slow);
        for part in failure.questions.chunks(failure.questions.len().div_ceil(8)) {
            if Instant::now() > give_up {
                return Ok(None);
            }
            // Once one board of the run is known to be slow, that is reason enough for the timeout.
            if !failure.questions.iter().all(|question| self.generator.allows(question)) {
                return Ok(None);
            }
            if let Some(smaller) = self.run(part)? {
                match self.place_hang(smaller)? {
                    Some(hang) => return Ok(Some(hang)),
                    None => work += self.times.slow,
                }
            }
            work += self.last_time.saturating_sub(self.least_time);
        }
        // No part hangs. If the parts together took less than the time limit, rerun all the cases with plenty of time.
        // A failure then comes from their combination, and not from slowness.
        let fair = work + self.least_time;
        if fair < self.times.slow {
            self.run_within(&failure.questions, self.times.slow.max(3 * fair))
        } else {
            Ok(None)
        }
    }

    /// Removes cases from a failing run. It first tries the failing case after the one before it, and after itself. If
    /// neither pair fails, it removes ever smaller groups of cases, as long as the run still fails.
    fn shorten(&mut self, mut failure: Failure) -> Result<Failure> {
        let give_up = Instant::now() + 2 * self.times.slow.max(Duration::from_secs(1));
        let at = failure.mistake.at;
        for first in [at.saturating_sub(1), at].into_iter().filter(|_| failure.questions.len() > 2) {
            if let Some(pair) =
                self.fails_alike(&[failure.questions[first].clone(), failure.question().clone()], &failure)?
            {
                return Ok(pair);
            }
        }
        let (mut stretch, mut start) = (failure.questions.len() / 2, 0);
        while stretch > 0 && failure.questions.len() > 1 && Instant::now() < give_up {
            let mut fewer = failure.questions.clone();
            fewer.drain(start..fewer.len().min(start + stretch));
            match if fewer.is_empty() { None } else { self.fails_alike(&fewer, &failure)? } {
                Some(shorter) => failure = shorter,
                None => start += stretch,
            }
            if start >= failure.questions.len() {
                (stretch, start) = (stretch / 2, 0);
            }
        }
        Ok(failure)
    }

    /// Runs `questions` to see whether they fail as `known` did. With several cases, a timeout counts only if `known`
    /// timed out too, since a few hard boards can use up the time of a correct program.
    fn fails_alike(&mut self, questions: &[Question], known: &Failure) -> Result<Option<Failure>> {
        let is_timeout = |failure: &Failure| failure.mistake.verdict == Verdict::Timeout;
        let failure = match questions.len() > 1 && is_timeout(known) {
            true => self.run_within(questions, known.timeout)?,
            false => self.run(questions)?,
        };
        Ok(failure.filter(|failure| !is_timeout(failure) || is_timeout(known) || questions.len() == 1))
    }

    /// Looks for a nearer board that fails alone, until the deadline.
    pub(super) fn ease(&mut self, mut failure: Failure) -> Result<Failure> {
        if failure.questions.len() > 1 {
            return Ok(failure);
        }
        match self.try_nearer(&mut failure) {
            Err(error) if error.kind() != ErrorKind::Limit => Err(error),
            _ => Ok(failure),
        }
    }

    fn try_nearer(&mut self, failure: &mut Failure) -> Result<()> {
        let Question { puzzle, moves: Some(moves) } = failure.question().clone() else { return Ok(()) };
        // Try the boards along its shortest solution first, since they are the most likely to fail in the same way.
        let way: Vec<Puzzle> = (1..=moves.len()).rev().filter_map(|done| puzzle.after(&moves[..done])).collect();
        self.try_boards(&way, failure)?;
        let Some(solved) = puzzle.after(&moves) else { return Ok(()) };
        let mut levels = levels(&solved).take_while(|_| solved.goal_board().is_some());
        let (mut distance, mut is_complete) = (0, true);
        while Some(distance) < failure.question().distance() {
            if !self.has_time() {
                return Ok(());
            }
            if let Some(level) = levels.next() {
                is_complete &= self.try_boards(&level, failure)?;
            } else {
                let sample = self.generator.at_distance(&solved, distance, self.batch.max(8), &self.oracle())?;
                self.try_boards(&sample.into_iter().map(|question| question.puzzle).collect::<Vec<_>>(), failure)?;
                is_complete = false;
            }
            distance += 1;
        }
        failure.is_easiest = is_complete;
        Ok(())
    }

    /// Tests the boards, which are in order of distance. The first that fails alone replaces `failure`. Returns false
    /// if it is not certain that all the boards before that passed.
    fn try_boards(&mut self, mut boards: &[Puzzle], failure: &mut Failure) -> Result<bool> {
        let mut is_sure = true;
        if self.tally.also_fails_solved && boards.first().is_some_and(Puzzle::is_solved) {
            boards = &boards[1..];
        }
        while !boards.is_empty() {
            if !self.has_time() {
                return Ok(false);
            }
            let (batch, rest) = boards.split_at(self.batch.min(boards.len()));
            let oracle = self.oracle();
            let questions: Vec<_> =
                batch.iter().map(|board| question(board.clone(), &oracle)).collect::<Result<_>>()?;
            let runs = self.tally.runs;
            match self.examine(&questions)? {
                Some(easier) if easier.questions.len() == 1 => {
                    *failure = easier;
                    break;
                }
                // Extra runs mean that the batch failed and was narrowed down, and a slow run may have been stopped
                // early. In both cases, some boards may not have passed.
                _ => is_sure &= self.tally.runs == runs + 1 && self.last_time < self.times.slow,
            }
            boards = rest;
        }
        Ok(is_sure)
    }
}
