//! Explains what a hunt found: where the fault is, and which mistake it is. In Python it also tests the program's parts,
//! and a wrong part may lead to a failing board that the hunt missed.

mod location;
pub mod mend;
pub mod parts;

use std::time::Duration;

pub use location::Location;
use mend::Clues;
pub use mend::Mend;
pub use parts::Part;
use parts::{Place, Record, Role};
use serde::Serialize;
use serde_json::json;

use super::cases::{self, Question, SearchMistake, telling};
use super::hunt::{Catch, Entry, Failure, LikelyCause, Mistake, Times, Verdict, likely_cause};
use super::run::edit::EditKind;
use super::run::{Mode, Runner};
use crate::error::{ErrorKind, Result};
use crate::host::{Instant, Watch};
use crate::puzzle::{Puzzle, Random};
use crate::solver::{DistanceOracle, Solver};

/// How long a program is watched on the board that failed, and how much longer it may take to report.
const TIME_TO_OBSERVE: Duration = Duration::from_millis(1500);
const TIME_TO_REPORT: Duration = Duration::from_secs(15);
/// How long a slow program is run on further boards, to confirm a wrong part or to tell a search's mistake.
const TIME_TO_TRY: Duration = Duration::from_secs(15);
/// No [`SearchMistake`] makes an answer too long on a board this near.
const TOO_NEAR_TO_MISLEAD: usize = 3;
/// Even a search that forgets where it has been ends quickly on a board this near.
const TOO_NEAR_TO_BE_SLOW: usize = 6;

#[derive(Default, Serialize)]
pub struct Diagnosis {
    pub location: Option<Location>,
    pub parts: Vec<Part>,
    /// Which of the parts is at fault.
    #[serde(skip)]
    pub culprit: Option<usize>,
    /// The mistake of a search whose answers are too long, going by the boards that it fails on.
    pub mistake: Option<SearchMistake>,
    pub mend: Option<Mend>,
}

pub struct Explainer<'a> {
    pub entry: &'a dyn Entry,
    pub runner: &'a Runner,
    pub times: Times,
    pub solver: &'a Solver,
    pub watch: &'a Watch,
}

/// What the observer is asked for, besides what each function does in the run.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Wanted<'a> {
    /// Each function is also tried on these boards. They come with their distances if there is a heuristic to `predict`.
    pub boards: &'a [(Vec<u16>, usize)],
    /// Only the boards on which this heuristic misleads a search are wanted.
    pub predict: Option<&'a Place>,
    /// The flaw in the priority and the edits, which come from the source of the functions that ran.
    pub reads_source: bool,
}

/// What a program's functions do with a board. `run` runs the program, for at most the time that it is given.
pub fn observe(
    runner: &Runner,
    solved: &Puzzle,
    time: Duration,
    wanted: Wanted,
    run: impl FnOnce(Duration) -> Result<()>,
) -> Result<Vec<Record>> {
    let (Some(goal), true) = (solved.classic_goal(), runner.is_python()) else { return Ok(Vec::new()) };
    let mut request = json!(wanted);
    (request["width"], request["goal"]) = (json!(goal.size().width()), json!(goal.cells()));
    request["seconds"] = json!(time.as_secs_f64());
    let report = runner.observed(&request.to_string(), || run(time + TIME_TO_REPORT))?;
    // A program that ends the process in its own way leaves no records.
    Ok(report.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default())
}

/// The boards on which parts are tried: those beside the goal, others at many distances, and unsolvable ones.
pub fn boards_for_parts(solved: &Puzzle) -> Result<Vec<(Vec<u16>, usize)>> {
    let (pool, mut random) = (telling::pool(solved), Random::new(4));
    let in_pool = |at: usize| solved.with_board(pool[at].0.clone().into());
    let near = solved.successors().into_iter().map(|(_, next)| next).chain([solved.clone()]);
    let mut boards: Vec<Puzzle> = near.chain((0..pool.len()).step_by(6).map(in_pool)).collect();
    for _ in 0..pool.len().min(60) {
        boards.push(spoilt(in_pool(random.below(pool.len())))?);
    }
    Ok(boards.iter().map(|puzzle| (puzzle.board().cells(), 0)).collect())
}

fn spoilt(mut puzzle: Puzzle) -> Result<Puzzle> {
    puzzle.swap(1, 2).map(|()| puzzle)
}

impl Explainer<'_> {
    /// It may add a failure to `catch`, if a wrong part leads to one.
    pub fn explain(&self, catch: &mut Catch) -> Result<Diagnosis> {
        let solved = self.entry.terms()?.solved;
        let runs =
            self.watch.while_reporting(|| "testing the program's parts".to_owned(), || self.records(catch, &solved))?;
        let records = parts::merged(&runs);
        let parts = match self.with_oracle(|oracle| parts::parts(&records, &solved, self.runner, oracle)) {
            Err(error) if error.kind() == ErrorKind::Limit => Vec::new(),
            parts => parts?,
        };
        let deadline = Instant::now() + TIME_TO_TRY;
        for part in parts.iter().filter(|part| !part.ok && Instant::now() < deadline) {
            // Many programs fail on an unsolvable board or on the solved one, and that must not hide a wrong answer.
            let known = catch.failure.as_ref();
            // Nor does a timeout show a wrong solvability test.
            let is_no_proof =
                |known: &Failure| part.role == Role::SolvabilityTest && known.mistake.verdict == Verdict::Timeout;
            if known.is_none_or(|known| known.question().distance() <= Some(0) || is_no_proof(known))
                && let Some(failure) = self.confirm(part, &solved, deadline)?
                && known.is_none_or(|known| !failure.ends_like(known))
            {
                catch.tally.also_fails_solved |= known.is_some_and(|known| known.question().puzzle.is_solved());
                catch.cause = self.with_oracle(|oracle| likely_cause(&failure, self.entry, &catch.tally, oracle))?;
                catch.failure = Some(failure);
            }
        }
        self.settle_unclear(catch, &records)?;
        let Some(failure) = &catch.failure else { return Ok(Diagnosis { parts, ..Diagnosis::default() }) };
        let wrong_part = |&role: &Role| parts.iter().position(|part| part.role == role && !part.ok);
        // Many heuristics are a little too high, which does far less harm than a queue in the wrong order.
        let priority = parts::wrong_priority(&records, self.runner);
        let has_worse_flaw = failure.question().distance() <= Some(TOO_NEAR_TO_MISLEAD)
            || matches!(priority, Some((_, SearchMistake::Greedy)));
        let mut suspects =
            suspects(failure, catch.cause).iter().filter(|&&role| role != Role::Heuristic || !has_worse_flaw);
        let culprit = suspects.find_map(wrong_part);
        let (priority, mistake) = match culprit {
            Some(at) if !parts::is_slight(&parts[at], &records, &solved) => (None, None),
            _ => self.flaw_of_search((failure, catch), priority, &parts, &records)?,
        };
        let culprit = culprit.filter(|_| mistake.is_none());
        let clues = Clues { failure, cause: catch.cause, culprit: culprit.map(|at| parts[at].role), mistake };
        let progress = || "trying small changes to the program".to_owned();
        let mend = self.watch.while_reporting(progress, || self.mend(&clues, &records))?;
        // A heuristic that is a little too high is not the cause if the program passes with it.
        let culprit = culprit.filter(|_| mend.as_ref().is_none_or(|mend| mend.kind != EditKind::Seen));
        let location = self
            .crash_site(failure)?
            // A search with a wrong part misses its goal, and other code then crashes on the answer that it does not have.
            .filter(|_| culprit.is_none() && mend.is_none() || !may_lack_answer(&failure.stderr))
            // A priority can be mended at any line that it passes through.
            .or_else(|| priority.clone().filter(|_| mend.as_ref().is_some_and(|mend| mend.mistake() == mistake)))
            .or_else(|| Some(mend.as_ref()?.location.clone()))
            .or_else(|| Some(parts[culprit?].location.clone()))
            .or(priority)
            .or_else(|| self.likely_place(failure, catch.cause, (runs.first()?, &records), &parts));
        let mistake = mend.as_ref().map_or(mistake, Mend::mistake);
        // A search that stops too soon only seems to refuse the board.
        let stops_too_soon = mend.as_ref().is_some_and(|mend| mend.kind == EditKind::Goal);
        catch.cause.take_if(|cause| stops_too_soon && *cause == LikelyCause::Solvability);
        Ok(Diagnosis { location, parts, culprit, mistake, mend })
    }

    /// A search that stops short of its goal may only seem to print a part of its work. It is known to have failed if
    /// one edit of its goal test makes it get there.
    fn settle_unclear(&self, catch: &mut Catch, records: &[Record]) -> Result<()> {
        let is_unread = |run: &&Failure| run.mistake.doubt.is_some() && run.mistake.verdict == Verdict::NoAnswer;
        let is_open = catch.failure.as_ref().is_none_or(|known| known.question().distance() <= Some(0));
        let Some(failure) = catch.tally.first_unclear.as_ref().filter(|run| is_open && is_unread(run)) else {
            return Ok(());
        };
        let clues = Clues { failure, cause: None, culprit: Some(Role::GoalTest), mistake: None };
        if self.mend(&clues, records)?.is_some() {
            catch.cause = None;
            catch.failure = catch.tally.first_unclear.take().map(|run| Failure { doubt: None, ..run });
        }
        Ok(())
    }

    /// Each use has a time limit of its own, since the program runs for long between them.
    fn with_oracle<T>(&self, work: impl FnOnce(&DistanceOracle) -> Result<T>) -> Result<T> {
        work(&DistanceOracle::new(self.solver, &self.watch.silent(), Duration::from_secs(10)))
    }

    fn question(&self, puzzle: Puzzle) -> Result<Question> {
        self.with_oracle(|oracle| cases::question(puzzle, oracle))
    }

    /// The mistake of a search that has no wrong part, and its line if the source shows that.
    fn flaw_of_search(
        &self,
        (failure, catch): (&Failure, &Catch),
        priority: Option<(Location, SearchMistake)>,
        parts: &[Part],
        records: &[Record],
    ) -> Result<(Option<Location>, Option<SearchMistake>)> {
        let is_too_long = catch.cause == Some(LikelyCause::NotShortest);
        let is_lost = failure.mistake.verdict == Verdict::Timeout && failure.question().moves.is_some();
        let is_miscounted = failure.mistake.verdict == Verdict::WrongAnswer && catch.cause.is_none();
        match priority.filter(|_| is_too_long || is_lost || is_miscounted) {
            // The known mistakes are those of a search with a queue.
            None if parts::search(records).is_some_and(|search| search.is_recursive) => Ok((None, None)),
            None if is_too_long && failure.question().distance() > Some(TOO_NEAR_TO_MISLEAD) => {
                let is_heuristic_right = parts.iter().any(|part| part.role == Role::Heuristic);
                Ok((None, self.search_mistake(catch, &self.entry.terms()?.solved, is_heuristic_right)?))
            }
            flaw => Ok(flaw.unzip()),
        }
    }

    /// The place of a fault for which no part is to blame. `failed` has the records of the run that failed.
    fn likely_place(
        &self,
        failure: &Failure,
        cause: Option<LikelyCause>,
        (failed, all): (&[Record], &[Record]),
        parts: &[Part],
    ) -> Option<Location> {
        let function = match (cause, failure.mistake.verdict) {
            (Some(LikelyCause::Misnamed | LikelyCause::Flipped), _) => {
                return all.iter().find_map(|record| Location::of_directions(self.runner, &record.place.0));
            }
            (
                Some(
                    LikelyCause::Reversed
                    | LikelyCause::StopsShort
                    | LikelyCause::StartsLate
                    | LikelyCause::SkipsStep
                    | LikelyCause::CountsBoards
                    | LikelyCause::OneTooFew,
                ),
                _,
            ) => parts::path_builder(all).or_else(|| parts::search(all)),
            // It may have given up before its search began.
            (_, Verdict::NoAnswer) => {
                let is_search = |own: &&Record| parts::search(all).is_some_and(|search| search.place == own.place);
                let search = parts::search(failed).filter(is_search);
                let has_no_parity_part = parts.iter().all(|part| part.role != Role::SolvabilityTest);
                if search.is_none() && has_no_parity_part {
                    return failed.iter().find_map(|record| Location::of_parity(self.runner, &record.place.0));
                }
                search
            }
            (_, Verdict::WrongAnswer | Verdict::Timeout) if failure.question().moves.is_some() => {
                let named = failure.mistake.search.as_ref().and_then(|word| parts::search_named(all, word));
                named.or_else(|| parts::search(all))
            }
            _ => None,
        };
        function?.location(self.runner)
    }

    fn observe(&self, question: &Question, solved: &Puzzle, wanted: Wanted, has_failed: bool) -> Result<Vec<Record>> {
        let time = match question.moves {
            Some(_) if has_failed => TIME_TO_OBSERVE,
            Some(_) => TIME_TO_OBSERVE / 3,
            // A search on an unsolvable board shows nothing new, and may never end.
            None => TIME_TO_OBSERVE / 10,
        };
        observe(self.runner, solved, time, wanted, |limit| {
            self.entry.run(std::slice::from_ref(question), limit, self.watch).map(drop)
        })
    }

    /// Watches the program on the board that failed, and on a few others with the blank in different places.
    fn records(&self, catch: &Catch, solved: &Puzzle) -> Result<Vec<Vec<Record>>> {
        let pool = if self.runner.is_python() { telling::pool(solved) } else { Vec::new() };
        if pool.is_empty() {
            return Ok(Vec::new());
        }
        let mut questions = Vec::from_iter(catch.failure.iter().map(|it| it.question().clone()));
        let in_pool = |at: usize| solved.with_board(pool[at].0.clone().into());
        for at in [pool.len() / 3, pool.len() / 8, 0] {
            questions.push(self.question(in_pool(at))?);
        }
        questions.push(Question { puzzle: spoilt(in_pool(1.min(pool.len() - 1)))?, moves: None });
        let boards = boards_for_parts(solved)?;
        let first = Wanted { boards: &boards, predict: None, reads_source: true };
        let wanted = [first, first].into_iter().chain(std::iter::repeat(Wanted::default()));
        let has_failed =
            |question: &Question| catch.failure.as_ref().is_some_and(|it| it.question().puzzle == question.puzzle);
        questions.iter().zip(wanted).map(|(it, wanted)| self.observe(it, solved, wanted, has_failed(it))).collect()
    }

    /// Runs the program on the boards where a wrong part should make it fail.
    fn confirm(&self, part: &Part, solved: &Puzzle, deadline: Instant) -> Result<Option<Failure>> {
        let mut boards = Vec::new();
        let pool = telling::pool(solved);
        if let (Role::Heuristic, Some((middling, _))) = (part.role, pool.get(pool.len() / 3)) {
            let question = self.question(solved.with_board(middling.clone().into()))?;
            let pool: Vec<_> = pool.iter().map(|(board, distance)| (board.cells().to_vec(), *distance)).collect();
            let records = self.observe(
                &question,
                solved,
                Wanted { boards: &pool, predict: Some(&part.place), reads_source: false },
                false,
            )?;
            let predicted = records.iter().flat_map(|record| &record.predicted);
            boards.extend(predicted.filter_map(|cells| solved.with_cells(cells).ok()));
        }
        boards.extend(part.witnesses.iter().cloned());
        boards.retain(|puzzle| puzzle.is_solvable() && !puzzle.is_solved());
        for puzzle in boards.into_iter().take_while(|_| Instant::now() < deadline) {
            // A search that lacks a move never gets there, however much it prints on the way. The path of one that makes an
            // illegal move looks like a trace.
            let question = self.question(puzzle)?;
            let must_fail = part.role == Role::Neighbours;
            if let Some(failure) = self.failure_on(question, must_fail)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// A run that is unclear or runs out of time is no failure, unless a wrong part means that the program `must_fail` on
    /// that board. Even then, time counts only on a near one.
    fn failure_on(&self, question: Question, must_fail: bool) -> Result<Option<Failure>> {
        let may_hang = must_fail && question.distance() <= Some(TOO_NEAR_TO_BE_SLOW);
        let questions = [question];
        let run = self.entry.run(&questions, self.times.slow, self.watch)?;
        let is_sure = self.entry.doubt(&run.finished)?.is_none();
        let counts = |it: &Mistake| match it.verdict {
            Verdict::Timeout => may_hang && it.doubt.is_none(),
            _ => it.doubt.is_none() || must_fail && it.cause.is_none(),
        };
        let mistake = run.mistake.filter(|it| is_sure && counts(it));
        let failure = |mistake| Failure::new(&questions, run.input, mistake, run.finished, self.times.slow);
        Ok(mistake.map(failure).map(|failure| Failure { time: run.time, ..failure }))
    }

    /// C and C++ say nothing of where they crash, so the failing case is run again under the sanitizers.
    fn crash_site(&self, failure: &Failure) -> Result<Option<Location>> {
        if failure.mistake.verdict != Verdict::Crashed {
            return Ok(None);
        }
        if !self.runner.has_sanitizers() {
            return Ok(Location::of_message(&failure.stderr, self.runner));
        }
        match self
            .runner
            .in_mode(Mode::Sanitized, || self.entry.run(&failure.questions, 4 * failure.timeout, self.watch))
        {
            // Not every compiler has them.
            Err(error) if error.kind() == ErrorKind::Program => Ok(None),
            run => Ok(Location::of_message(&run?.finished.stderr, self.runner)),
        }
    }

    /// The mistake that best predicts which of the telling boards the program fails on.
    fn search_mistake(
        &self,
        catch: &Catch,
        solved: &Puzzle,
        is_heuristic_right: bool,
    ) -> Result<Option<SearchMistake>> {
        const TRIED: usize = 20;
        let (mut runs, deadline) = (Vec::new(), Instant::now() + TIME_TO_TRY);
        for puzzle in telling::boards(solved, self.watch)?.into_iter().take(TRIED) {
            let has_failed = match catch.tally.is_wrong_on.iter().find(|(own, _)| *own == puzzle) {
                Some(&(_, is_wrong)) => is_wrong,
                None if Instant::now() > deadline => return Ok(None),
                None => self.failure_on(self.question(puzzle.clone())?, false)?.is_some(),
            };
            runs.push((puzzle, has_failed));
        }
        let possible =
            SearchMistake::ALL.into_iter().filter(|&own| !is_heuristic_right || own != SearchMistake::BlankCounted);
        Ok(telling::likeliest(possible, &runs))
    }
}

/// Whether Python crashed as it does on a value that is not what was expected, such as `None` for a path.
fn may_lack_answer(stderr: &str) -> bool {
    let error = stderr.lines().next_back().unwrap_or_default();
    ["NoneType", "TypeError", "values to unpack"].iter().any(|sign| error.contains(sign))
}

/// The parts that could cause a failure, likeliest first.
fn suspects(failure: &Failure, cause: Option<LikelyCause>) -> &'static [Role] {
    match (cause, failure.mistake.verdict) {
        (Some(LikelyCause::NotShortest), _) => &[Role::Neighbours, Role::Heuristic],
        (Some(LikelyCause::Reversed | LikelyCause::Flipped | LikelyCause::Misnamed), _) => &[],
        // A search that misses its goal often crashes on the answer that it does not have.
        (_, Verdict::Crashed) => &[Role::Neighbours],
        (_, Verdict::Timeout) if failure.question().moves.is_none() => &[Role::SolvabilityTest],
        (_, Verdict::NoAnswer | Verdict::Timeout) => &[Role::SolvabilityTest, Role::Neighbours, Role::GoalTest],
        _ => &[Role::GoalTest, Role::Neighbours, Role::SolvabilityTest],
    }
}
