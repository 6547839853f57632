//! A program whose ways have been learned, and the hunt on it.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::time::Duration;

use super::marking::{Marker, TOO_SHORT_TO_TELL, is_out_of_input};
use super::reading::Reading;
use super::self_scrambled::SelfScrambled;
use super::{OUTPUT_TO_LEARN, PATIENCE, Request, learn_other_search, learn_searches};
use crate::error::{ErrorKind, Result};
use crate::host::Watch;
use crate::host::program::{End, Finished};
use crate::host::workspace::Doubt;
use crate::phrase::counted;
use crate::puzzle::{Goal, Puzzle};
use crate::read::boards::{self, Expected};
use crate::solver::{DistanceOracle, Solver};
use crate::testing::Investigation;
use crate::testing::cases::Question;
use crate::testing::cases::{Terms, Unsolvable};
use crate::testing::explain::{Diagnosis, Location};
use crate::testing::hunt::Verdict;
use crate::testing::hunt::{self, Entry, Extent, Failure, LikelyCause, Run, Tally, Times};
use crate::testing::run::delivery::Delivery;
use crate::testing::run::python::Searches;
use crate::testing::run::runner::{Exchange, Limits, Runner};

/// The nearest boards, and most of the telling ones.
const CASES_OF_OTHER_SEARCH: u64 = 40;
const MOST_RETRIES: usize = 3;
const OUTPUT_TO_HUNT: usize = 6 << 20;
/// The least time after which a run is called slow, and after which it is said to hang.
const LEAST_SLOW: Duration = Duration::from_secs(2);
const LEAST_HANG: Duration = Duration::from_secs(8);
/// The least time allowed for an unsolvable board. It should let a Python program search all the reachable boards of
/// the 8-puzzle and then give up.
const LEAST_TO_EXHAUST: Duration = Duration::from_secs(25);

/// A program for which tilesh has learned how to give it a board and read its answer.
pub struct Learned<'a> {
    pub(super) runner: &'a Runner,
    pub(super) request: &'a Request,
    way: Way,
    /// The times of the quickest and the slowest run on an easy board.
    usual_times: [Duration; 2],
    /// The runs of the hunt that printed only a trace.
    traces: Cell<u64>,
    /// The other searches of its menu or its arguments: the words for each, and the deliveries that choose it.
    pub(super) other_searches: Vec<(String, Vec<Delivery>)>,
}

pub(super) enum Way {
    Told { delivery: Box<Delivery>, solved: Puzzle, reading: Box<Reading> },
    Scrambles(Box<SelfScrambled>),
}

impl<'a> Learned<'a> {
    pub(super) fn new(runner: &'a Runner, request: &'a Request, way: Way, usual_times: [Duration; 2]) -> Self {
        Self { runner, request, way, usual_times, traces: Cell::new(0), other_searches: Vec::new() }
    }

    /// For a program that was learned from an edited copy, because it solved no board itself.
    pub(super) fn known_to_fail(mut self) -> Self {
        if let Way::Told { reading, .. } = &mut self.way {
            reading.needs_edit = true;
        }
        self
    }

    /// Whether it gives anything to judge, and not only a trace.
    pub fn has_answers(&self) -> bool {
        self.scrambles() || self.reading().has_answers()
    }

    /// Whether it goes on for long after each answer.
    pub fn runs_on(&self) -> bool {
        matches!(&self.way, Way::Told { reading, .. } if reading.runs_on) && self.usual_times[0] >= PATIENCE[0]
    }

    pub(super) fn solved(&self) -> &Puzzle {
        match &self.way {
            Way::Told { solved, .. } => solved,
            Way::Scrambles(own) => &own.solved,
        }
    }

    pub(super) fn reading(&self) -> &Reading {
        match &self.way {
            Way::Told { reading, .. } => reading,
            Way::Scrambles(own) => &own.reading,
        }
    }

    pub fn scrambles(&self) -> bool {
        matches!(self.way, Way::Scrambles(_))
    }

    /// What was learned, in words.
    fn interface(&self) -> String {
        let how = match &self.way {
            Way::Told { delivery, .. } => &delivery.description,
            Way::Scrambles(_) => "scrambles its own board",
        };
        let (solved, reading) = (self.solved(), self.reading());
        let goal = match solved.goal() {
            Goal::Custom(goal) => format!("the goal {goal}"),
            named => format!("the {named} goal on {}", solved.shape()),
        };
        let ending = if reading.ends_badly { " It never ends cleanly, which is not held against it." } else { "" };
        let pauses = if self.runner.skips_pauses() { " Its pauses are skipped." } else { "" };
        let verb = if self.runner.subject.is_function() { "gives" } else { "prints" };
        let traces = match self.traces.get() {
            0 => String::new(),
            runs => {
                format!(" In {} it printed only the trace of its search, which cannot be judged.", counted(runs, "run"))
            }
        };
        if reading.is_always_wrong {
            return format!("It {how}. It aims for {goal}, but solved no board.");
        }
        format!("It {how}. It aims for {goal}, and {}.{ending}{pauses}{traces}", reading.description(verb))
    }

    /// The time limits of a hunt. A program that is slow to start, or has to be built for each board, gets more.
    fn times(&self, hunt: Option<Duration>) -> Times {
        let rebuilds = matches!(&self.way, Way::Told { delivery, .. } if self.runner.rebuilds(delivery));
        let (timeout, [quickest, slowest]) = (self.request.timeout, self.usual_times);
        Times {
            hunt: hunt.unwrap_or(if rebuilds || quickest > LEAST_SLOW / 4 {
                hunt::LONGEST_DEFAULT_TIME
            } else {
                hunt::DEFAULT_TIME
            }),
            slow: timeout.unwrap_or(LEAST_SLOW.max(4 * quickest)),
            hang: timeout.unwrap_or(LEAST_HANG.max(10 * slowest)),
            unsolvable: timeout.unwrap_or(LEAST_TO_EXHAUST.max(10 * slowest)),
        }
    }

    /// Unless the user has set the extent, a hunt that finds no wrong answer goes on to the program's other searches.
    pub fn investigate(&self, extent: &Extent, solver: &Solver, watch: &Watch) -> Result<Investigation> {
        let mut found = self.investigate_own(extent, solver, watch)?;
        if !matches!(extent, Extent::Time(None)) || found.has_failed_search() || self.runs_on() {
            return Ok(found);
        }
        for (words, deliveries) in &self.other_searches {
            let Some(other) = learn_other_search(self, deliveries, solver, watch)? else { continue };
            let own = other.investigate_own(&Extent::First(CASES_OF_OTHER_SEARCH), solver, watch)?;
            if own.has_failed_search() {
                return Ok(own);
            }
            found.add_pass(&format!("With \"{words}\" instead"), &own);
        }
        if self.other_searches.is_empty() && self.request.instructions.are_empty() {
            return self.with_a_star_alone(found, solver, watch);
        }
        Ok(found)
    }

    /// In a program that runs several searches, a slow one or a right answer may hide the long answer of an A*. Any other
    /// failure may come from the way that it is called.
    fn with_a_star_alone(&self, mut found: Investigation, solver: &Solver, watch: &Watch) -> Result<Investigation> {
        let test = |learned: &Learned| {
            if learned.solved() != self.solved() {
                return Ok(None);
            }
            let mut own = learned.investigate_own(&Extent::First(CASES_OF_OTHER_SEARCH), solver, watch)?;
            let name = own.only_function.take().unwrap_or_default();
            if own.catch.failure.is_none() {
                found.add_pass(&format!("With `{name}` called alone"), &own);
            }
            let opening = format!("The program has several searches, so `{name}` was also called alone.");
            own.interface = own.interface.map(|text| format!("{opening} {text}"));
            Ok((own.catch.cause == Some(LikelyCause::NotShortest)).then_some(own))
        };
        let failed = learn_searches(self.runner, Searches::HiddenAStars, self.request, solver, watch, test)?;
        Ok(failed.unwrap_or(found))
    }

    fn investigate_own(&self, extent: &Extent, solver: &Solver, watch: &Watch) -> Result<Investigation> {
        let (reading, times) = (self.reading(), self.times(extent.time()));
        let marker = Marker { reading, accepts_any: self.request.accepts_any, traces: &self.traces };
        let found = match &self.way {
            Way::Told { delivery, solved, .. } => {
                let entry = LearnedEntry { runner: self.runner, delivery, solved, marker };
                Investigation::of(&entry, self.runner, (times, extent), solver, watch)?
            }
            Way::Scrambles(_) if extent.cases().is_some() => {
                return Err(
                    ErrorKind::Program.error("the program scrambles its own board, so it cannot be given the cases")
                );
            }
            Way::Scrambles(own) => {
                let catch = own.hunt(self.runner, &marker, times, solver, watch)?;
                let location =
                    catch.failure.as_ref().and_then(|failure| Location::of_message(&failure.stderr, self.runner));
                let diagnosis = Diagnosis { location, ..Diagnosis::default() };
                Investigation { catch, times, diagnosis, ..Investigation::default() }
            }
        };
        let only_checked = reading.form.is_none().then_some(match () {
            () if reading.is_yes_or_no => "that it tells which boards can be solved",
            () if reading.length_keys.is_empty() => "that it gets to the goal",
            () => "its lengths",
        });
        let only_function = self.runner.picked_function().map(str::to_owned);
        let doubt = doubt_about_reach(&found.catch.tally, self.scrambles()).or_else(|| reading.doubt());
        Ok(Investigation { interface: Some(self.interface()), only_checked, only_function, doubt, ..found })
    }
}

/// A program that was too slow for all but the very nearest boards has shown too little to pass.
fn doubt_about_reach(tally: &Tally, scrambles: bool) -> Option<Doubt> {
    ((scrambles || tally.slow_from.is_some()) && tally.farthest <= Some(TOO_SHORT_TO_TELL)).then(|| Doubt {
        reason: format!("it ended in time on no board more than {TOO_SHORT_TO_TELL} moves from solved"),
        advice: "make it quicker, or allow it a longer `--timeout`".to_owned(),
    })
}

struct LearnedEntry<'a> {
    runner: &'a Runner,
    delivery: &'a Delivery,
    solved: &'a Puzzle,
    marker: Marker<'a>,
}

impl LearnedEntry<'_> {
    /// A short run of a program that goes on after its answer, if that is enough to judge it.
    fn early_answer(&self, question: &Question, limits: Limits, watch: &Watch) -> Result<Option<Exchange>> {
        if !self.marker.reading.runs_on || limits.time <= 2 * LEAST_SLOW || self.runner.is_observed() {
            return Ok(None);
        }
        let exchange =
            self.runner.run(self.delivery, &question.puzzle, Limits { time: PATIENCE[0], ..limits }, watch)?;
        // After a long answer, a later search may still give a shortest one.
        let marker = Marker { traces: &Cell::default(), ..self.marker };
        let has_passed = || marker.has_answer(question, &exchange) && marker.mark(question, &exchange).is_none();
        let is_enough = exchange.finished.end != End::TimedOut || has_passed();
        Ok(is_enough.then_some(exchange))
    }
}

impl Entry for LearnedEntry<'_> {
    fn terms(&self) -> Result<Terms> {
        // A program may test for a solution before it calls the search that tilesh picked.
        let is_guarded = self.delivery.replaces_draw() || self.runner.picked_function().is_some();
        Ok(Terms {
            solved: self.solved.clone(),
            varies_goal: false,
            most_cases: 1,
            unsolvable: if is_guarded { Unsolvable::Never } else { Unsolvable::Last },
            is_format_known: true,
        })
    }

    fn run(&self, questions: &[Question], timeout: Duration, watch: &Watch) -> Result<Run> {
        // A menu may repeat itself for ever once its input runs out, so such a program gets a lower output limit.
        let output = if self.marker.reading.ends_badly { OUTPUT_TO_LEARN } else { OUTPUT_TO_HUNT };
        let (puzzle, limits) = (&questions[0].puzzle, Limits { time: timeout, output, silence: None });
        let run = || self.runner.run(self.delivery, puzzle, limits, watch);
        let mut exchange = self.early_answer(&questions[0], limits, watch)?.map_or_else(run, Ok)?;
        let mut mistake = self.marker.mark(&questions[0], &exchange);
        // A program with several readers loses a line that arrives too early for it, which is no fault of its own.
        for _ in 0..MOST_RETRIES {
            if mistake.as_ref().is_some_and(|own| own.verdict != Verdict::WrongAnswer) && is_out_of_input(&exchange) {
                exchange = run()?;
                mistake = self.marker.mark(&questions[0], &exchange);
            }
        }
        // It is right to refuse an unsolvable board, and to ask for another.
        if exchange.finished.end == End::Flooded
            && !puzzle.is_solvable()
            && self.runner.waits_for_input(self.delivery, puzzle, limits, watch)?
        {
            mistake = None;
        }
        // A search that prints each board may fill the room for output on its way to the goal, or to the last board.
        let is_far = questions[0].distance().is_none_or(|distance| distance > TOO_SHORT_TO_TELL);
        exchange.finished.is_printing |=
            exchange.finished.end == End::Flooded && is_far && !ends_in_loop(&exchange.finished.stdout);
        // One that goes round the same boards will not get there, nor one that is known to be wrong on all.
        exchange.finished.is_printing = exchange.finished.is_printing
            && !self.marker.reading.is_always_wrong
            && !self.marker.reading.needs_edit
            && !goes_round(&exchange.finished.stdout, puzzle);
        let may_be_elsewhere = self.runner.is_edited() && self.marker.reading.is_always_wrong
            || mistake.as_ref().is_some_and(|own| own.verdict == Verdict::NoAnswer || own.doubt.is_some());
        let is_in_file = may_be_elsewhere && self.marker.has_answer_in_any_file(&questions[0], &exchange);
        let is_spoilt_by_edit =
            self.runner.is_edited() && !is_in_file && !self.marker.has_answer(&questions[0], &exchange);
        // A program may draw again and again until its board needs solving, and can be solved.
        let is_never_drawn = self.delivery.replaces_draw() && questions[0].distance() <= Some(0);
        let mistake = mistake.filter(|_| !is_in_file && !is_never_drawn);
        Ok(Run { input: exchange.sent, finished: exchange.finished, time: exchange.time, mistake, is_spoilt_by_edit })
    }

    fn doubt(&self, finished: &Finished) -> Result<Option<Doubt>> {
        self.runner.doubt(finished)
    }

    fn cause(&self, failure: &Failure, _: &DistanceOracle) -> Result<Option<LikelyCause>> {
        Ok(failure.mistake.cause)
    }
}

/// Whether a long output shows the same few boards at its middle and at its end, again and again.
fn goes_round(output: &[u8], puzzle: &Puzzle) -> bool {
    const SAMPLE: usize = 32 << 10;
    const LEAST_ROUNDS: usize = 10;
    let circle = |end: usize| {
        let text = String::from_utf8_lossy(&output[end.checked_sub(SAMPLE)?..end]);
        let found = boards::boards(&text, &Expected::likely(puzzle.board().size()));
        // The first and the last may be cut off.
        let whole = found.get(1..found.len().checked_sub(1)?)?;
        let own: BTreeSet<Vec<u16>> = whole.iter().filter_map(|it| Some(it.valid()?.cells())).collect();
        (own.len() > 1 && whole.len() >= LEAST_ROUNDS * own.len()).then_some(own)
    };
    circle(output.len() / 2).is_some_and(|own| Some(own) == circle(output.len()))
}

/// Whether the second half of an output only repeats itself.
fn ends_in_loop(output: &[u8]) -> bool {
    const SAMPLE: usize = 4096;
    let half = &output[output.len() / 2..];
    let Some((sample, rest)) = half.get(..SAMPLE).zip(half.get(1..)) else { return true };
    memchr::memmem::find(rest, sample).is_some_and(|at| half.starts_with(&rest[at..]))
}
