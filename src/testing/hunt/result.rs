//! What a run and a hunt come to.

use std::time::Duration;

use serde::Serialize;

use super::LikelyCause;
use crate::host::program::{End, Finished};
use crate::host::workspace::Doubt;
use crate::puzzle::Puzzle;
use crate::testing::cases::Question;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    WrongAnswer,
    NoAnswer,
    /// Every answer is right, but more follows.
    ExtraOutput,
    Crashed,
    Timeout,
    Flooded,
}

/// The first thing that is wrong with a run.
#[derive(Clone)]
pub struct Mistake {
    /// Which case, from 0.
    pub at: usize,
    pub verdict: Verdict,
    pub expected: String,
    pub got: String,
    /// How many answers were printed, right or wrong, going by the number of lines.
    pub answers_printed: usize,
    /// The likely cause, if marking the answer has already shown it.
    pub cause: Option<LikelyCause>,
    /// A word such as `bfs` that labels the wrong answer, among those of several searches.
    pub search: Option<String>,
    /// Why the answer could not be read for sure.
    pub doubt: Option<Doubt>,
}

/// A run that went wrong.
pub struct Failure {
    pub questions: Vec<Question>,
    pub input: String,
    pub mistake: Mistake,
    pub end: End,
    /// It was still printing when it was stopped.
    pub is_printing: bool,
    pub stderr: String,
    /// How long the run was allowed, and how long it took.
    pub timeout: Duration,
    pub time: Duration,
    /// For a run of several cases: the failing case passed when it was run alone.
    pub passes_alone: bool,
    /// Every board that is nearer to the same goal was seen to pass.
    pub is_easiest: bool,
    /// The same input passed when it was run again.
    pub is_intermittent: bool,
    /// If this is set, the run is unclear, and accuses nobody.
    pub doubt: Option<Doubt>,
}

impl Failure {
    pub fn new(questions: &[Question], input: String, mistake: Mistake, finished: Finished, timeout: Duration) -> Self {
        Self {
            questions: questions.to_vec(),
            input,
            mistake,
            end: finished.end,
            is_printing: finished.is_printing,
            stderr: finished.stderr,
            timeout,
            time: timeout,
            passes_alone: false,
            is_easiest: false,
            is_intermittent: false,
            doubt: None,
        }
    }

    pub fn question(&self) -> &Question {
        &self.questions[self.mistake.at]
    }

    /// Whether both hang, or both crash with the same message at the same place.
    pub fn ends_like(&self, other: &Self) -> bool {
        let verdict = self.mistake.verdict;
        matches!(verdict, Verdict::Crashed | Verdict::Timeout)
            && (verdict, self.end, &self.stderr) == (other.mistake.verdict, other.end, &other.stderr)
    }
}

/// How much was tried.
#[derive(Default)]
pub struct Tally {
    pub cases: u64,
    pub runs: u64,
    /// How many cases were answered rightly in a run of their own.
    pub passed: u64,
    /// The greatest distance that was answered rightly.
    pub farthest: Option<usize>,
    /// The least distance at which a run of one board was too slow.
    pub slow_from: Option<usize>,
    /// It has solved a board that counting inversions alone would call unsolvable.
    pub has_beaten_odd_rule: bool,
    /// Besides the failure that is reported, it fails in another way on the solved board.
    pub also_fails_solved: bool,
    /// How many runs were neither a pass nor a fault.
    pub unclear: u64,
    pub first_unclear: Option<Failure>,
    /// The cases of a class, each with whether its answer was wrong, so that none has to be run again.
    pub is_wrong_on: Vec<(Puzzle, bool)>,
}

impl Tally {
    /// Gives a failure back if it is a fault, and counts it if it is unclear.
    pub fn sift(&mut self, failure: Failure) -> Option<Failure> {
        if failure.doubt.is_none() {
            return Some(failure);
        }
        self.unclear += 1;
        self.first_unclear.get_or_insert(failure);
        None
    }
}

/// The result of a hunt.
#[derive(Default)]
pub struct Catch {
    pub tally: Tally,
    pub failure: Option<Failure>,
    pub cause: Option<LikelyCause>,
}
