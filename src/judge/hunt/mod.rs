//! Looking for the easiest case that a contest program gets wrong.

mod cause;
mod narrow;
mod setter;

use std::time::{Duration, Instant};

pub use cause::LikelyCause;
use setter::Setter;

use super::marking::Mistake;
use super::{Framing, Judge, Question};
use crate::analysis::Surveyor;
use crate::analysis::program::{End, Program};
use crate::error::{ErrorKind, Result};
use crate::phrase::counted;
use crate::solver::{Solver, Watch};

/// HDU 3567 promises no more cases than this, and no other judge promises fewer.
const MOST_CASES: usize = 200;
/// A depth-first search may rightly answer an 8-puzzle with 181,440 letters.
const OUTPUT_PER_CASE: usize = 256 << 10;
/// However little time is left, a case may take this long to set.
const LEAST_TIME_TO_SET: Duration = Duration::from_secs(2);

/// A run that went wrong.
pub struct Failure {
    pub questions: Vec<Question>,
    pub mistake: Mistake,
    pub end: End,
    pub stderr: String,
    /// Of a run of several: the failing case was seen to pass in a run of its own.
    pub passes_alone: bool,
    /// Every board that is nearer to the same goal was seen to pass.
    pub is_easiest: bool,
}

impl Failure {
    pub fn question(&self) -> &Question {
        &self.questions[self.mistake.at]
    }
}

/// How much was tried.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub cases: u64,
    pub runs: u64,
    /// The greatest distance that was answered rightly.
    pub farthest: Option<usize>,
}

pub struct Hunt<'a> {
    judge: &'static Judge,
    program: &'a Program,
    timeout: Duration,
    solver: &'a Solver,
    watch: &'a Watch,
    /// The same flag, for the searches that set the cases.
    silent: &'a Watch,
    setter: Setter,
    deadline: Instant,
    /// How many cases the next run may have.
    batch: usize,
    last_time: Duration,
    /// The quickest run, which stands for the time that the program takes to start.
    least_time: Duration,
    tally: Tally,
}

/// What a hunt ends with.
pub struct Catch {
    pub tally: Tally,
    pub failure: Option<Failure>,
    pub cause: Option<LikelyCause>,
}

/// Tries cases for `time`. After a failure it spends a little longer on finding an easier one.
pub fn hunt(
    judge: &'static Judge,
    program: &Program,
    time: Duration,
    timeout: Duration,
    solver: &Solver,
    watch: &Watch,
) -> Result<Catch> {
    let silent = &watch.silent();
    let mut hunt = Hunt {
        judge,
        program,
        timeout,
        solver,
        watch,
        silent,
        setter: Setter::new(judge)?,
        deadline: Instant::now() + time,
        batch: 1,
        last_time: Duration::ZERO,
        least_time: timeout,
        tally: Tally::default(),
    };
    let Some(failure) = hunt.search()? else { return Ok(Catch { tally: hunt.tally, failure: None, cause: None }) };
    hunt.deadline = Instant::now() + time * 2 / 5;
    let failure = hunt.ease(failure)?;
    let cause = cause::likely(judge, &failure, &Surveyor::new(solver, silent, LEAST_TIME_TO_SET))?;
    Ok(Catch { tally: hunt.tally, failure: Some(failure), cause })
}

impl<'a> Hunt<'a> {
    fn search(&mut self) -> Result<Option<Failure>> {
        let (mut waiting, mut has_tried_unsolvable) = (Vec::new(), false);
        while self.tally.runs == 0 || self.has_time() {
            let surveyor = self.surveyor();
            while waiting.is_empty() || waiting.len() < self.batch && self.has_time() {
                match self.setter.next(&surveyor) {
                    Err(error) if error.kind() == ErrorKind::Limit && self.tally.runs > 0 => return Ok(None),
                    question => waiting.push(question?),
                }
            }
            // The first unsolvable board goes alone: it often hangs, and a hang among other cases is slow to place.
            let mut count = waiting.len().min(self.batch);
            if !has_tried_unsolvable && let Some(at) = waiting[..count].iter().position(|case| case.moves.is_none()) {
                (count, has_tried_unsolvable) = (at.max(1), at == 0);
            }
            let questions: Vec<Question> = waiting.drain(..count).collect();
            if let Some(failure) = self.examine(&questions)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// Runs new cases, narrows a failure down, and fits the size of the next run to the program's speed.
    fn examine(&mut self, questions: &[Question]) -> Result<Option<Failure>> {
        self.tally.cases += questions.len() as u64;
        let failure = self.run(questions)?;
        let (work, room) = (self.last_time.saturating_sub(self.least_time), self.timeout - self.least_time);
        if work > room / 2 {
            self.batch = questions.len().div_ceil(2);
        } else if work < room / 3 && self.judge.framing != Framing::Single {
            self.batch = self.batch.max(2 * questions.len()).min(MOST_CASES);
        }
        failure.map_or(Ok(None), |failure| self.narrow(failure))
    }

    fn run(&mut self, questions: &[Question]) -> Result<Option<Failure>> {
        self.run_within(questions, self.timeout)
    }

    fn run_within(&mut self, questions: &[Question], timeout: Duration) -> Result<Option<Failure>> {
        let (input, began) = (self.judge.input(questions), Instant::now());
        let (most_output, cases) = (OUTPUT_PER_CASE * (questions.len() + 3), self.tally.cases);
        let progress = || format!("hunting: {} tried", counted(cases, "case"));
        self.watch.report(progress);
        let run = || self.program.run(input.as_bytes(), timeout, most_output, self.watch);
        let finished = self.watch.while_reporting(progress, run)?;
        self.last_time = began.elapsed();
        self.least_time = self.least_time.min(self.last_time);
        self.tally.runs += 1;
        let Some(mistake) = self.judge.mark(questions, &String::from_utf8_lossy(&finished.stdout), finished.end)?
        else {
            self.tally.farthest = questions.iter().map(Question::distance).fold(self.tally.farthest, Option::max);
            return Ok(None);
        };
        let (questions, end, stderr) = (questions.to_vec(), finished.end, finished.stderr);
        Ok(Some(Failure { questions, mistake, end, stderr, passes_alone: false, is_easiest: false }))
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    fn surveyor(&self) -> Surveyor<'a> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        Surveyor::new(self.solver, self.silent, left.max(LEAST_TIME_TO_SET))
    }
}
