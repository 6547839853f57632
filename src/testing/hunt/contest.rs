//! A contest program, run and marked as its judge would.

use std::time::Duration;

use super::{Entry, Failure, LikelyCause, Run, cause};
use crate::contest::Judge;
use crate::error::Result;
use crate::host::program::Finished;
use crate::host::workspace::Doubt;
use crate::host::{Instant, Watch};
use crate::puzzle::Puzzle;
use crate::solver::DistanceOracle;
use crate::testing::cases::Question;
use crate::testing::cases::{Terms, Unsolvable};
use crate::testing::run::Runner;

/// A depth-first search may rightly answer an 8-puzzle with 181,440 letters.
const OUTPUT_PER_CASE: usize = 256 << 10;

pub struct ContestEntry<'a> {
    pub judge: &'static Judge,
    pub runner: &'a Runner,
    pub arguments: &'a [String],
}

impl Entry for ContestEntry<'_> {
    fn terms(&self) -> Result<Terms> {
        let judge = self.judge;
        Ok(Terms {
            solved: Puzzle::solved_shape(judge.shape, judge.goal.clone().unwrap_or_default())?,
            varies_goal: judge.goal.is_none(),
            most_cases: judge.most_cases(),
            unsolvable: if judge.unsolvable.is_some() { Unsolvable::Early } else { Unsolvable::Never },
            is_format_known: false,
        })
    }

    fn run(&self, questions: &[Question], timeout: Duration, watch: &Watch) -> Result<Run> {
        let input = self.judge.input(questions.iter().map(|question| &question.puzzle));
        let most_output = OUTPUT_PER_CASE * (questions.len() + 3);
        let mut program = self.runner.program(watch)?;
        program.words.extend_from_slice(self.arguments);
        let (program, began) = (self.runner.in_own_mode(program), Instant::now());
        let finished = program.run(input.as_bytes(), timeout, most_output, watch)?;
        let time = began.elapsed();
        let mistake = self.judge.mark(questions, &String::from_utf8_lossy(&finished.stdout), finished.end)?;
        Ok(Run { input, finished, time, mistake, is_spoilt_by_edit: false })
    }

    fn doubt(&self, finished: &Finished) -> Result<Option<Doubt>> {
        self.runner.doubt(finished)
    }

    fn cause(&self, failure: &Failure, oracle: &DistanceOracle) -> Result<Option<LikelyCause>> {
        cause::by_judge(self.judge, failure, oracle)
    }
}
