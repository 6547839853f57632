//! A hosted function that raises exceptions on easy boards, so that nothing could be learned about it.
//!
//! An exception may only mean that it was given a board in the wrong form. So it counts as a fault in two cases: the
//! function solved another board in that form, or it raised an exception on every board in every form.

use std::time::Duration;

use super::request::Request;
use crate::analysis::Scrambler;
use crate::error::{ErrorKind, Result};
use crate::host::Watch;
use crate::host::program::End;
use crate::phrase::counted;
use crate::puzzle::{Puzzle, Random, joined, letters};
use crate::read::answers::{self, Terms};
use crate::solver::{DistanceOracle, Solver};
use crate::testing::cases::Question;
use crate::testing::hunt::{Catch, Failure, Tally};
use crate::testing::hunt::{Mistake, Verdict};
use crate::testing::run::hosted::{Called, HostedSolver};

const FARTHEST: u32 = 6;
const PATIENCE: Duration = Duration::from_millis(1200);

/// The calls with one form, nearest board first.
struct Trial<'a> {
    form: &'a str,
    calls: Vec<(&'a Question, Called)>,
}

impl Trial<'_> {
    fn first_crash(&self) -> Option<&(&Question, Called)> {
        self.calls.iter().find(|(_, called)| has_raised(called))
    }

    fn has_solved_one(&self) -> bool {
        self.calls.iter().any(|(question, called)| {
            let reading =
                answers::read(&String::from_utf8_lossy(&called.finished.stdout), &Terms::new(&question.puzzle));
            reading.attempts.iter().any(|attempt| attempt.works_either_way(&question.puzzle))
        })
    }
}

fn has_raised(called: &Called) -> bool {
    called.finished.end == End::Exited(1)
}

/// The crash and what the function was given, in words. `None` if the function may not be at fault.
pub fn find(
    function: &HostedSolver,
    request: &Request,
    solver: &Solver,
    watch: &Watch,
) -> Result<Option<(String, Catch)>> {
    let questions = easy_boards(request, solver, watch)?;
    let trials = (0..function.forms.len()).map(|form| try_form(function, form, &questions, watch));
    let trials = trials.collect::<Result<Vec<_>>>()?;
    let always_raises = trials.iter().flat_map(|trial| &trial.calls).all(|(_, called)| has_raised(called));
    let (chosen, remark) = match always_raises {
        true => {
            let suspicion = |trial: &&Trial| trial.first_crash().map(|(_, called)| called.suggests_other_form);
            (
                trials.iter().min_by_key(suspicion),
                " It raised an exception on every board, in every form that was tried.",
            )
        }
        false => (trials.iter().find(|trial| trial.has_solved_one()), ""),
    };
    let Some((trial, (question, called))) = chosen.and_then(|trial| Some((trial, trial.first_crash()?))) else {
        return Ok(None);
    };
    let calls = trial.calls.len() as u64;
    let tally = Tally { cases: calls, runs: calls, ..Tally::default() };
    let interface = format!("It was given {} of {}.{remark}", trial.form, question.puzzle.shape().in_words());
    Ok(Some((interface, Catch { tally, failure: Some(failure(question, called)), cause: None })))
}

fn try_form<'a>(function: &'a HostedSolver, form: usize, boards: &'a [Question], watch: &Watch) -> Result<Trial<'a>> {
    let mut trial = Trial { form: &function.forms[form], calls: Vec::new() };
    for question in boards {
        let called = (function.call)(&question.puzzle, form, PATIENCE);
        watch.check()?;
        let is_slow = called.finished.end == End::TimedOut;
        trial.calls.push((question, called));
        if is_slow {
            break;
        }
    }
    Ok(trial)
}

/// One board at each distance from 1.
fn easy_boards(request: &Request, solver: &Solver, watch: &Watch) -> Result<Vec<Question>> {
    let goal = request.goal.clone().unwrap_or_else(|| request.usual.1.clone());
    let size = request.size.or(goal.shape().and_then(|shape| shape.size())).unwrap_or(request.usual.0);
    let (solved, oracle) = (Puzzle::solved(size, goal)?, DistanceOracle::new(solver, watch, Duration::from_secs(60)));
    let mut questions = Vec::new();
    for distance in 1..=FARTHEST {
        match Scrambler::new(&solved, distance).draw(&oracle, &mut Random::new(2)) {
            Err(error) if error.kind() == ErrorKind::State => break,
            puzzle => questions.push(crate::testing::cases::question(puzzle?, &oracle)?),
        }
    }
    Ok(questions)
}

fn failure(question: &Question, called: &Called) -> Failure {
    let moves = question.moves.as_deref().unwrap_or_default();
    let mistake = Mistake {
        at: 0,
        verdict: Verdict::Crashed,
        expected: format!("{}  {}", letters(moves), counted(moves.len(), "move")),
        got: String::from_utf8_lossy(&called.finished.stdout).into_owned(),
        answers_printed: 1,
        cause: None,
        search: None,
        doubt: None,
    };
    let input = joined(&question.puzzle.board().cells(), " ") + "\n";
    Failure::new(std::slice::from_ref(question), input, mistake, called.finished.clone(), PATIENCE)
}
