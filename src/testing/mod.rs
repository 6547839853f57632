//! Tests other people's code. Each step has a folder, and uses only those before it.
//!
//! 1. `run` builds a program, and runs it once in a private copy of its folder.
//! 2. `cases` gives the boards to try, in a fixed order.
//! 3. `hunt` runs the cases, and shrinks a failure to the easiest board that shows it.
//! 4. `explain` finds the place of the fault, and the mistake.
//! 5. `learn` finds out how a program without a judge takes a board and gives its answer.
//! 6. `class` does all that for each of many submissions.
//!
//! `audit` checks one heuristic, and `python` has the harness that calls and watches Python functions.
//!
//! A *trace* is the boards that a search visited, in the order that it visited them. Unlike a *path*, in which each
//! board is one move from the one before, it is not an answer.

pub mod audit;
pub mod cases;
pub mod class;
pub mod explain;
pub mod hunt;
mod learn;
pub mod run;

use std::time::Duration;

pub use learn::Request;

use self::explain::{Diagnosis, Explainer, Location};
use self::hunt::{Catch, ContestEntry, Entry, Extent, Times};
use self::learn::Learned;
use self::run::python::Searches;
use self::run::{Runner, Subject};
use crate::error::{ErrorKind, Result};
use crate::host::Watch;
use crate::host::workspace::Doubt;
use crate::phrase::counted;
use crate::solver::Solver;

/// All that was found out about one program.
#[derive(Default)]
pub struct Investigation {
    /// What was learned of a program that has no judge, in words.
    pub interface: Option<String>,
    /// What a pass has checked, if that is less than whole answers.
    pub only_checked: Option<&'static str>,
    /// The function that was tested in place of a whole program.
    pub only_function: Option<String>,
    /// Why the program has not passed, even if every run did.
    pub doubt: Option<Doubt>,
    /// The compiler's message, if the program has a syntax error and so was never run.
    pub syntax_error: Option<String>,
    pub catch: Catch,
    pub times: Times,
    pub diagnosis: Diagnosis,
}

impl Investigation {
    /// Whether the program failed on a board that needs a search.
    fn has_failed_search(&self) -> bool {
        self.catch.failure.as_ref().is_some_and(|failure| failure.question().distance() > Some(0))
    }

    /// Tells what the same program passed with another search.
    fn add_pass(&mut self, opening: &str, other: &Self) {
        let passed = counted(other.catch.tally.passed, "case");
        self.interface.iter_mut().for_each(|text| *text += &format!(" {opening}, it passed {passed}."));
    }

    /// Builds the program. `None` if its syntax is sound.
    fn of_syntax(runner: &Runner, watch: &Watch) -> Result<Option<Self>> {
        let Some(message) = runner.syntax_error(watch)? else { return Ok(None) };
        let diagnosis = Diagnosis { location: Location::of_message(&message, runner), ..Diagnosis::default() };
        Ok(Some(Self { syntax_error: Some(message), diagnosis, ..Self::default() }))
    }

    fn of(
        entry: &dyn Entry,
        runner: &Runner,
        (times, extent): (Times, &Extent),
        solver: &Solver,
        watch: &Watch,
    ) -> Result<Self> {
        let mut catch = hunt::hunt(entry, times, extent, solver, watch)?;
        let diagnosis = Explainer { entry, runner, times, solver, watch }.explain(&mut catch)?;
        Ok(Self { catch, times, diagnosis, ..Self::default() })
    }
}

/// Tests a program that has no judge.
pub fn investigate(
    runner: &Runner,
    request: &Request,
    extent: &Extent,
    solver: &Solver,
    watch: &Watch,
) -> Result<Investigation> {
    if let Some(broken) = Investigation::of_syntax(runner, watch)? {
        return Ok(broken);
    }
    let learned = learn::learn(runner, request, solver, watch);
    // The whole program comes first, since its fault may be outside its search.
    let is_untestable = match &learned {
        Ok(learned) => !learned.has_answers() || learned.runs_on() || learned.scrambles() && extent.cases().is_some(),
        Err(error) => error.kind() == ErrorKind::Program,
    };
    if is_untestable
        && request.instructions.are_empty()
        && let Some(found) = investigate_search(runner, request, extent, solver, watch)?
    {
        return Ok(found);
    }
    match (learned, &runner.subject) {
        // Some mistakes seldom show on the boards that a program draws for itself, and its parts are not watched on those.
        (Ok(learned), _) if learned.scrambles() => {
            let own = learned.investigate(extent, solver, watch)?;
            let called = if own.diagnosis.location.is_none() {
                investigate_search(runner, request, extent, solver, watch)?
            } else {
                None
            };
            let called = called.filter(|it| it.catch.failure.as_ref().is_some_and(|it| it.question().moves.is_some()));
            Ok(match called {
                Some(called) if own.catch.failure.is_none() => called,
                Some(called) if called.catch.cause == own.catch.cause => {
                    // The mend was tried on another board than the one that is reported.
                    Investigation { diagnosis: Diagnosis { mend: None, ..called.diagnosis }, ..own }
                }
                _ => own,
            })
        }
        (Ok(learned), _) => learned.investigate(extent, solver, watch),
        (Err(error), Subject::Hosted(function)) if error.kind() == ErrorKind::Program => {
            let (interface, catch) = learn::early_crash::find(function, request, solver, watch)?.ok_or(error)?;
            let location = catch.failure.as_ref().and_then(|failure| Location::of_message(&failure.stderr, runner));
            let diagnosis = Diagnosis { location, ..Diagnosis::default() };
            Ok(Investigation { interface: Some(interface), catch, diagnosis, ..Investigation::default() })
        }
        (Err(error), _) => Err(error),
    }
}

/// Tests the search of a Python program by calling it. `None` if no function is found that takes a board and answers.
fn investigate_search(
    program: &Runner,
    request: &Request,
    extent: &Extent,
    solver: &Solver,
    watch: &Watch,
) -> Result<Option<Investigation>> {
    let test = |learned: &Learned| learned.investigate(extent, solver, watch).map(Some);
    learn::learn_searches(program, Searches::Exact, request, solver, watch, test)
}

/// Tests a contest program. Unless there is a `timeout`, a run that exceeds the judge's limit is only slow at first, since
/// that limit is meant for the judge's own machine.
pub fn investigate_entry(
    entry: &ContestEntry,
    timeout: Option<Duration>,
    extent: &Extent,
    solver: &Solver,
    watch: &Watch,
) -> Result<Investigation> {
    const LEAST_HANG: Duration = Duration::from_secs(3);
    if let Some(broken) = Investigation::of_syntax(entry.runner, watch)? {
        return Ok(broken);
    }
    let (slow, hang) =
        (timeout.unwrap_or(entry.judge.time_limit), timeout.unwrap_or(entry.judge.time_limit.max(LEAST_HANG)));
    let times = Times { hunt: extent.time().unwrap_or(hunt::DEFAULT_TIME), slow, hang, unsolvable: hang };
    Investigation::of(entry, entry.runner, (times, extent), solver, watch)
}
