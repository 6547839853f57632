//! The *hunt*: it runs a program on generated cases, to find the easiest one that the program gets wrong.
//!
//! A *case* is one board, and a *run* starts the program once, on one or more cases. A board is *nearer*, or easier,
//! than another if its shortest solution has fewer moves.

mod cause;
mod contest;
mod marking;
mod narrow;
mod result;

use std::time::Duration;

pub use cause::{LikelyCause, of_failure as likely_cause};
pub use contest::ContestEntry;
pub use result::{Catch, Failure, Mistake, Tally, Verdict};

use self::cause::odd_rule_errs;
use super::cases::{CaseGenerator, Question, STRIDE, Terms, Unsolvable};
use crate::error::{ErrorKind, Result};
use crate::host::Instant;
use crate::host::Watch;
use crate::host::program::{End, Finished};
use crate::host::workspace::Doubt;
use crate::phrase::counted;
use crate::solver::DistanceOracle;
use crate::solver::Solver;

/// Generating a case may take this long, however little of the hunt's time is left.
const LEAST_TIME_TO_SET: Duration = Duration::from_secs(2);
/// Runs of several cases are kept about this short, since finding the case at fault takes several more of them.
const LONGEST_BATCH: Duration = Duration::from_secs(2);
/// The distance from which a board counts as hard. Any search is quick on a nearer board, so a timeout there means that
/// the program hangs. On a hard board it only means that the program is slow.
pub const HARD_FROM: usize = 10;
/// A program that is slow within this many moves beyond that may also be slow this many moves short of it.
const WASTE: usize = 2;
/// On a nearer board, not even a wasteful search is slow.
const SLOW_FROM: usize = 4;
/// A run that takes this much longer than a few starts of the program has had much to do.
const LEAST_LABOUR: Duration = Duration::from_millis(250);
/// After this many unclear runs, more are unlikely to tell anything new.
const MOST_UNCLEAR: u64 = 20;
/// How many more cases a hunt that goes by its count may spend on finding an easier failure.
const CASES_TO_EASE: u64 = 60;
/// After this many hangs, the cases that a class still has for a program count as failed.
const MOST_HANGS: usize = 3;
pub const DEFAULT_TIME: Duration = Duration::from_secs(10);
pub const LONGEST_DEFAULT_TIME: Duration = Duration::from_secs(30);

/// A program under test, and the way to talk to it.
pub trait Entry {
    fn terms(&self) -> Result<Terms>;

    /// Runs the program once, and marks its output.
    fn run(&self, questions: &[Question], timeout: Duration, watch: &Watch) -> Result<Run>;

    /// Why a run that failed may not be the program's fault.
    fn doubt(&self, finished: &Finished) -> Result<Option<Doubt>>;

    fn cause(&self, failure: &Failure, oracle: &DistanceOracle) -> Result<Option<LikelyCause>>;
}

pub struct Run {
    pub input: String,
    pub finished: Finished,
    /// Without the time to build the program.
    pub time: Duration,
    pub mistake: Option<Mistake>,
    /// An edited copy gave no answer in the usual form, and so may pass only because nothing could be read.
    pub is_spoilt_by_edit: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Times {
    /// How long to look for a failure.
    pub hunt: Duration,
    /// A run that takes longer is too slow.
    pub slow: Duration,
    /// A run of one easy board that takes longer than this is taken to hang. It is never less than `slow`.
    pub hang: Duration,
    /// The same for an unsolvable board.
    pub unsolvable: Duration,
}

/// How far a hunt goes.
pub enum Extent {
    /// Until a fault is found, or for this time if one is given.
    Time(Option<Duration>),
    /// Until a fault is found, or for this many cases.
    First(u64),
    /// Through this many cases, whatever they show, so that programs can be compared.
    Marks(u64),
    /// The same with a teacher's own cases.
    Listed(Vec<Question>),
}

impl Extent {
    pub fn time(&self) -> Option<Duration> {
        if let Self::Time(time) = self { *time } else { None }
    }

    /// How many cases it has, unless that depends on the time.
    pub fn cases(&self) -> Option<u64> {
        match self {
            Self::Time(_) => None,
            Self::First(count) | Self::Marks(count) => Some(*count),
            Self::Listed(questions) => Some(questions.len() as u64),
        }
    }
}

pub struct Hunt<'a> {
    entry: &'a dyn Entry,
    terms: Terms,
    times: Times,
    solver: &'a Solver,
    watch: &'a Watch,
    /// Shares the cancellation flag of `watch`, but reports no progress. It is for the searches that generate cases.
    silent: &'a Watch,
    generator: CaseGenerator,
    deadline: Instant,
    overtime_until: Option<Instant>,
    /// If this is set, the hunt goes by its count of cases and not by the clock, and so is the same each time.
    most_cases: Option<u64>,
    /// How many cases the next run may have.
    batch: usize,
    last_time: Duration,
    /// The quickest run, which stands for the time that the program takes to start.
    least_time: Duration,
    /// The least distance of a board that it solved, but only after much work.
    laboured_from: Option<usize>,
    tally: Tally,
    /// A failure on the solved board, which is set aside while the hunt looks for another.
    on_solved: Option<Failure>,
}

/// Tries cases until the time is up. After a failure it spends a little longer on finding an easier one.
pub fn hunt(entry: &dyn Entry, times: Times, extent: &Extent, solver: &Solver, watch: &Watch) -> Result<Catch> {
    let (silent, terms) = (&watch.silent(), entry.terms()?);
    let mut hunt = Hunt {
        entry,
        terms: terms.clone(),
        times,
        solver,
        watch,
        silent,
        generator: CaseGenerator::new(terms),
        deadline: Instant::now() + times.hunt,
        overtime_until: matches!(extent, Extent::Time(None)).then(|| Instant::now() + LONGEST_DEFAULT_TIME),
        most_cases: extent.cases(),
        batch: 1,
        last_time: Duration::ZERO,
        least_time: times.slow,
        laboured_from: None,
        tally: Tally::default(),
        on_solved: None,
    };
    let failure = match extent {
        Extent::Time(_) | Extent::First(_) => hunt.search()?,
        Extent::Marks(count) => {
            let oracle = hunt.oracle();
            let questions = (0..*count).map(|_| hunt.generator.next(&oracle)).collect::<Result<Vec<_>>>()?;
            return hunt.mark_each(&questions);
        }
        Extent::Listed(questions) => return hunt.mark_each(questions),
    };
    let failure = match hunt.failure_to_report(failure) {
        None if extent.cases().is_none() => hunt.try_unsolvable()?,
        failure => failure,
    };
    hunt.most_cases = hunt.most_cases.map(|_| hunt.tally.cases + CASES_TO_EASE);
    hunt.deadline = Instant::now() + times.hunt * 2 / 5;
    let eased = failure.and_then(|failure| hunt.tally.sift(failure)).map(|failure| hunt.ease(failure)).transpose()?;
    let Some(mut failure) = eased.and_then(|failure| hunt.tally.sift(failure)) else {
        return Ok(Catch { tally: hunt.tally, failure: None, cause: None });
    };
    // An unclear run was not seen to pass.
    failure.is_easiest &= hunt.tally.unclear == 0 && !hunt.tally.also_fails_solved;
    failure.passes_alone &= hunt.tally.unclear == 0;
    failure.is_intermittent = hunt.passes_again(&failure)?;
    let cause = hunt.cause(&failure)?;
    Ok(Catch { tally: hunt.tally, failure: Some(failure), cause })
}

impl<'a> Hunt<'a> {
    /// Runs every case alone, and keeps the easiest failure. A case is left out, and counts as slow, if it is well beyond one
    /// that was too slow, or at all beyond after a few such.
    fn mark_each(mut self, questions: &[Question]) -> Result<Catch> {
        let (mut failures, mut too_slow) = (Vec::<Failure>::new(), Vec::new());
        let hang = self.times.hang;
        for question in questions {
            if self.tally.unclear >= MOST_UNCLEAR && failures.is_empty() {
                break;
            }
            self.tally.cases += 1;
            let hangs = failures.iter().filter(|failure| failure.mistake.verdict == Verdict::Timeout).count();
            let margin = if too_slow.len() < MOST_HANGS { STRIDE } else { 0 };
            let is_beyond = too_slow.iter().any(|slow| question.distance() >= Some(slow + margin));
            if hangs < MOST_HANGS && !is_beyond {
                // The long wait makes sure of a hang. That matters only for a board that may be reported.
                let is_easier =
                    |known: &Failure| (Some(1)..=question.distance()).contains(&known.question().distance());
                self.times.hang = if failures.iter().any(is_easier) { self.times.slow } else { hang };
                let before = (self.tally.passed, self.tally.unclear);
                match self.run(std::slice::from_ref(question))? {
                    Some(failure) => failures.extend(self.tally.sift(failure)),
                    None => too_slow.extend(
                        question
                            .distance()
                            .filter(|&distance| distance > 0 && before == (self.tally.passed, self.tally.unclear)),
                    ),
                }
            }
            let is_wrong =
                |last: &Failure| last.question().puzzle == question.puzzle && last.mistake.verdict != Verdict::Timeout;
            self.tally.is_wrong_on.push((question.puzzle.clone(), failures.last().is_some_and(is_wrong)));
        }
        failures.sort_by_key(|failure| failure.question().distance().unwrap_or(usize::MAX));
        let easiest = failures.into_iter().find_map(|failure| self.set_aside_if_solved(failure));
        let failure = self.failure_to_report(easiest);
        let cause = failure.as_ref().map(|failure| self.cause_by_answer(failure)).transpose()?.flatten();
        Ok(Catch { tally: self.tally, failure, cause })
    }

    fn search(&mut self) -> Result<Option<Failure>> {
        let (mut waiting, mut has_tried_unsolvable) = (Vec::new(), false);
        while self.tally.runs == 0 || (self.has_time() || self.has_overtime()) && self.tally.unclear < MOST_UNCLEAR {
            let oracle = self.oracle();
            waiting.retain(|question| self.generator.allows(question));
            while waiting.is_empty() || waiting.len() < self.batch && self.has_time() {
                match self.generator.next(&oracle) {
                    Err(error) if error.kind() == ErrorKind::Limit && self.tally.runs > 0 => return Ok(None),
                    question => waiting.push(question?),
                }
            }
            // Run the first unsolvable board alone. It often makes a program hang, and finding which of several cases
            // hangs is slow.
            let left = self.most_cases.map_or(usize::MAX, |most| (most - self.tally.cases) as usize);
            let mut count = waiting.len().min(self.batch).min(left);
            if !has_tried_unsolvable && let Some(at) = waiting[..count].iter().position(|case| case.moves.is_none()) {
                (count, has_tried_unsolvable) = (at.max(1), at == 0);
            }
            let questions: Vec<Question> = waiting.drain(..count).collect();
            if let Some(failure) = self.examine(&questions)?.and_then(|failure| self.set_aside_if_solved(failure)) {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// Many programs do not expect a board that is already solved, and that must not hide a fault of their search. A judge
    /// rejects a program for either.
    fn set_aside_if_solved(&mut self, failure: Failure) -> Option<Failure> {
        if !self.terms.is_format_known || !failure.question().puzzle.is_solved() {
            return Some(failure);
        }
        self.deadline += failure.time;
        self.on_solved.get_or_insert(failure);
        None
    }

    /// The failure that was set aside, unless `other` is a different one on a solvable board.
    fn failure_to_report(&mut self, other: Option<Failure>) -> Option<Failure> {
        let Some(on_solved) = self.on_solved.take() else { return other };
        let other = other.filter(|other| other.question().moves.is_some() && !other.ends_like(&on_solved));
        self.tally.also_fails_solved = other.is_some();
        other.or(Some(on_solved))
    }

    fn try_unsolvable(&mut self) -> Result<Option<Failure>> {
        for question in
            if self.terms.unsolvable == Unsolvable::Last { self.generator.unsolvable(1)? } else { Vec::new() }
        {
            self.tally.cases += 1;
            let failure = self.run(&[question])?;
            // Also stop after a slow pass. The program probably searches every board before it gives up, and more
            // unsolvable boards would only repeat that.
            if failure.is_some() || self.last_time >= self.times.slow / 4 {
                return Ok(failure);
            }
        }
        Ok(None)
    }

    /// Runs new cases, and adjusts the size of the next run to the program's speed. If the run fails, narrows it down
    /// to the cases at fault.
    fn examine(&mut self, questions: &[Question]) -> Result<Option<Failure>> {
        self.tally.cases += questions.len() as u64;
        let failure = self.run(questions)?;
        let work = self.last_time.saturating_sub(self.least_time);
        let room = (self.times.slow - self.least_time).min(LONGEST_BATCH);
        if work > room / 2 {
            self.batch = questions.len().div_ceil(2);
        } else if work < room / 3 {
            self.batch = self.batch.max(2 * questions.len()).min(self.terms.most_cases);
        }
        failure.map_or(Ok(None), |failure| self.narrow(failure))
    }

    /// Runs the program once. A timeout on a single hard board, or while it is still printing, is not a failure, but later boards are then kept nearer
    /// to the goal than that one.
    fn run(&mut self, questions: &[Question]) -> Result<Option<Failure>> {
        let [question] = questions else { return self.run_within(questions, self.times.slow) };
        let timeout = match question.distance() {
            None => self.times.unsolvable,
            Some(HARD_FROM..) => self.times.slow,
            Some(_) => self.times.hang,
        };
        let mut failure = self.run_within(questions, timeout)?;
        // Each move may multiply the time of a search, so one that has already had much to do on a near board does not hang.
        let was_slow_nearer = self.laboured_from.is_some_and(|from| Some(from) <= question.distance());
        if failure.is_none() && self.last_time > 3 * self.least_time + LEAST_LABOUR {
            let distance = question.distance().filter(|&distance| distance >= SLOW_FROM);
            self.laboured_from = distance.into_iter().chain(self.laboured_from).min();
        }
        // Boards of one distance differ much in the work that they take.
        let is_wasteful = self.tally.slow_from.is_some_and(|from| from <= HARD_FROM + WASTE);
        let hard_from = if is_wasteful { HARD_FROM - WASTE } else { HARD_FROM };
        let is_slow = |failure: &mut Failure| {
            failure.mistake.verdict == Verdict::Timeout
                && (failure.is_printing || question.distance() >= Some(hard_from) || was_slow_nearer)
        };
        let gave_out = failure.take_if(is_slow).is_some();
        question
            .distance()
            .filter(|&distance| gave_out && distance > 0)
            .into_iter()
            .for_each(|distance| self.generator.stay_below(distance));
        if gave_out || failure.is_none() && self.last_time >= self.times.slow {
            self.tally.slow_from = question.distance().into_iter().chain(self.tally.slow_from).min();
        }
        Ok(failure)
    }

    fn run_within(&mut self, questions: &[Question], timeout: Duration) -> Result<Option<Failure>> {
        let cases = self.tally.cases;
        let progress = || format!("hunting: {} tried", counted(cases, "case"));
        self.watch.report(progress);
        let run = self.watch.while_reporting(progress, || self.entry.run(questions, timeout, self.watch))?;
        self.last_time = run.time;
        self.least_time = self.least_time.min(self.last_time);
        self.tally.runs += 1;
        let Run { input, finished, mistake: Some(mistake), time, .. } = run else {
            self.tally.has_beaten_odd_rule |=
                questions.iter().any(|own| own.moves.is_some() && odd_rule_errs(&own.puzzle));
            self.tally.passed += u64::from(questions.len() == 1);
            self.tally.farthest = questions.iter().map(Question::distance).fold(self.tally.farthest, Option::max);
            return Ok(None);
        };
        let doubt = self.entry.doubt(&finished)?.or(mistake.doubt.clone());
        let failure = Failure { doubt, time, ..Failure::new(questions, input, mistake, finished, timeout) };
        // A timeout may yet turn out to be slowness, which is neither a fault nor unclear.
        Ok(if failure.mistake.verdict == Verdict::Timeout { Some(failure) } else { self.tally.sift(failure) })
    }

    /// Whether a failed run passes at a second try. A timeout is not repeated, since that would take as long again.
    fn passes_again(&self, failure: &Failure) -> Result<bool> {
        let run = || self.entry.run(&failure.questions, failure.timeout, self.watch);
        Ok(failure.mistake.verdict != Verdict::Timeout && run()?.mistake.is_none())
    }

    fn cause(&mut self, failure: &Failure) -> Result<Option<LikelyCause>> {
        let cause = self.cause_by_answer(failure)?;
        let is_unexplained =
            !self.terms.is_format_known && !shows_understanding(failure, cause) && self.tally.farthest <= Some(0);
        Ok(if is_unexplained && self.fails_every_case(failure)? { Some(LikelyCause::InputFormat) } else { cause })
    }

    fn cause_by_answer(&self, failure: &Failure) -> Result<Option<LikelyCause>> {
        likely_cause(failure, self.entry, &self.tally, &self.oracle())
    }

    /// Whether a few more easy boards all fail too, with no sign that the program has read them.
    fn fails_every_case(&mut self, failure: &Failure) -> Result<bool> {
        let (solved, oracle) = (self.generator.goal()?, self.oracle());
        // Each run that hangs costs the whole timeout.
        let distances = if failure.end == End::TimedOut { 2..3 } else { 1..4 };
        for distance in distances {
            let questions = self.generator.at_distance(&solved, distance, 1, &oracle)?;
            self.tally.cases += questions.len() as u64;
            match self.run(&questions)? {
                Some(other) if !shows_understanding(&other, self.cause_by_answer(&other)?) => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    fn has_time(&self) -> bool {
        self.most_cases.map_or_else(|| Instant::now() < self.deadline, |most| self.tally.cases < most)
    }

    /// Unless the user has set its time, a hunt goes on for a while longer to try all the telling boards.
    fn has_overtime(&self) -> bool {
        self.overtime_until.is_some_and(|end| Instant::now() < end) && !self.generator.is_past_telling()
    }

    fn oracle(&self) -> DistanceOracle<'a> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        DistanceOracle::new(
            self.solver,
            self.silent,
            if self.most_cases.is_some() { 30 * LEAST_TIME_TO_SET } else { left.max(LEAST_TIME_TO_SET) },
        )
    }
}

/// Whether a failed run still shows that the program read its board correctly. Either the first line of its answer is
/// right, or its mistake is one that a misread board would not cause.
fn shows_understanding(failure: &Failure, cause: Option<LikelyCause>) -> bool {
    use LikelyCause::{NotShortest, Solvability, SolvedBoard};
    let Mistake { expected, got, .. } = &failure.mistake;
    !matches!(cause, None | Some(NotShortest | Solvability | SolvedBoard))
        || !expected.is_empty() && expected.lines().next() == got.lines().next()
}
