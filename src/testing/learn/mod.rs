//! Learns how to give a program a board and read its answer, by trying likely ways on a few easy boards.

mod dialogue;
pub mod early_crash;
mod edited_copy;
mod failure;
mod learned;
mod marking;
mod menu;
mod plan;
mod prompt;
mod reading;
mod request;
mod self_scrambled;
mod trials;
mod wording;
mod wrong_from_start;
mod yes_or_no;

use std::collections::VecDeque;
use std::time::Duration;

pub use self::learned::Learned;
use self::learned::Way;
use self::reading::{Observation, Reading};
pub use self::request::Request;
use self::self_scrambled::SelfScrambled;
use self::trials::EASY;
use crate::error::{ErrorKind, Result};
use crate::host::program::End;
use crate::host::{Instant, Watch};
use crate::puzzle::{Board, Goal, Puzzle};
use crate::read::answers::Directions;
use crate::read::boards::{self, Expected, Role};
use crate::solver::Solver;
use crate::testing::cases::Question;
use crate::testing::run::delivery::Delivery;
use crate::testing::run::literal::Literal;
use crate::testing::run::python::Searches;
use crate::testing::run::runner::{Exchange, Runner};
use crate::testing::run::sample::Sample;

/// How long a run may take at first, and when it is tried again after running out of time.
const PATIENCE: [Duration; 2] = [Duration::from_millis(1200), Duration::from_secs(6)];
/// The total time for the runs in each of the two passes, one for each value of `PATIENCE`.
const TIME_TO_LEARN: Duration = Duration::from_secs(12);
/// No further search of a program is begun once learning the others has taken this long.
const TIME_FOR_SEARCHES: Duration = Duration::from_secs(15);
const OUTPUT_TO_LEARN: usize = 1 << 20;

/// A way to give the program a board, and a goal that it may aim for.
#[derive(Clone, PartialEq)]
struct Guess {
    /// Which of the learner's deliveries.
    delivery: usize,
    solved: Puzzle,
}

/// Guesses in the order in which they were made, but with the likely ones first.
#[derive(Default)]
struct Shortlist {
    guesses: Vec<Guess>,
    likely: usize,
}

impl Shortlist {
    fn add(&mut self, guess: &Guess, is_likely: bool) {
        if !self.guesses.contains(guess) {
            self.guesses.insert(if is_likely { self.likely } else { self.guesses.len() }, guess.clone());
            self.likely += usize::from(is_likely);
        }
    }

    fn likely(&self) -> &[Guess] {
        &self.guesses[..self.likely]
    }

    fn iter(&self) -> impl Iterator<Item = &Guess> {
        self.guesses.iter()
    }
}

struct Learner<'a> {
    /// The program's own words for the directions, as the user gave them or as they were decoded.
    directions: Option<Directions>,
    runner: &'a Runner,
    request: &'a Request,
    solver: &'a Solver,
    watch: &'a Watch,
    /// The program's source, if that is known.
    code: Option<String>,
    /// What that shows of how to read its output.
    from_source: Reading,
    /// The boards in the source that may be the start.
    literals: Vec<Literal>,
    samples: Vec<Sample>,
    /// Its own boards are of another size than the one that was asked for.
    is_for_other_size: bool,
    deliveries: Vec<Delivery>,
    /// The goals to try, likeliest first.
    goals: Vec<Goal>,
    /// A run without a board.
    baseline: Option<Exchange>,
    /// The most informative run so far, with its score. It is shown in the error if no guess works.
    most_telling: Option<(u8, Exchange)>,
    /// The first guess for each of the first few deliveries, and the guesses that the program seemed to react to.
    first_tried: Vec<Guess>,
    reacted: Shortlist,
    /// Those with which it solved one board, crashed for a reason that may be its own, and found no solution.
    answered: Shortlist,
    crashed: Shortlist,
    refused: Shortlist,
    tried_on_more: Vec<Guess>,
    /// The deliveries with which it seems to take the board for its goal, and the goal for its start.
    swapping: Vec<usize>,
    /// The goals that are written in the source.
    written_goals: Vec<Literal>,
    /// Each with its delivery and its board. Several steps start with the same ones.
    past_runs: Vec<(usize, Puzzle, Exchange)>,
    tried: usize,
    time_spent: Duration,
}

pub fn learn<'a>(
    runner: &'a Runner,
    request: &'a Request,
    solver: &'a Solver,
    watch: &'a Watch,
) -> Result<Learned<'a>> {
    let mut learner = Learner::new(runner, request, solver, watch);
    let mut guesses = learner.plan()?;
    let [short, long] = learner.patience();
    // If the board is not the first thing asked for, the usual ways would give its cells as replies to other questions.
    let (usual, dialogue) =
        ([Step::Guesses(short), Step::MoreBoards, Step::WithoutBoard(short)], [Step::Dialogue, Step::MoreBoards]);
    let quick = match learner.asks_for_more_than_board(short)? {
        Some(true) => {
            guesses.make_contiguous().sort_by_key(|guess| learner.deliveries[guess.delivery].has_input());
            [&dialogue[..], &usual].concat()
        }
        Some(false) => [&usual[..], &dialogue].concat(),
        None => usual.to_vec(),
    };
    // The harness has already seen whether a search that tilesh picked gets to work.
    let is_picked = runner.picked_function().is_some();
    let slow = [Step::Guesses(long), Step::WithoutBoard(long)].into_iter().filter(|_| !is_picked);
    let last = [Step::AlwaysWrong(short), Step::YesOrNo];
    let steps: Vec<Step> = quick.into_iter().chain(slow).chain(last).collect();
    learner.take_steps(&steps, guesses)?.ok_or_else(|| learner.failure())
}

/// Learns how to call each of some searches in a Python program, and tests those that answer until one gives a result.
pub fn learn_searches<T>(
    program: &Runner,
    which: Searches,
    request: &Request,
    solver: &Solver,
    watch: &Watch,
    mut test: impl FnMut(&Learned) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let mut time_to_learn = Duration::ZERO;
    for runner in program.searches(which, watch)? {
        if time_to_learn >= TIME_FOR_SEARCHES {
            break;
        }
        let (began, learned) = (Instant::now(), learn(&runner, request, solver, watch));
        time_to_learn += began.elapsed();
        match learned {
            Ok(learned)
                if learned.has_answers()
                    && let Some(result) = test(&learned)? =>
            {
                return Ok(Some(result));
            }
            Err(error) if error.kind() != ErrorKind::Program => return Err(error),
            _ => {}
        }
    }
    Ok(None)
}

/// Learns a program anew with other replies to its menu, since each search may answer in a form of its own.
fn learn_other_search<'a>(
    known: &Learned<'a>,
    deliveries: &[Delivery],
    solver: &'a Solver,
    watch: &'a Watch,
) -> Result<Option<Learned<'a>>> {
    let mut learner = Learner::new(known.runner, known.request, solver, watch);
    let (guesses, [short, _]) = (learner.plan_with(deliveries, known.solved()), learner.patience());
    let learned = learner.take_steps(&[Step::Guesses(short), Step::MoreBoards, Step::AlwaysWrong(short)], guesses)?;
    Ok(learned.map_or_else(|| learner.try_as_known(known), |own| Ok(Some(own)))?.filter(Learned::has_answers))
}

#[derive(Clone, Copy)]
enum Step {
    /// Try the usual ways, and allow each run this long.
    Guesses(Duration),
    /// Read the program's prompts, and reply to them.
    Dialogue,
    /// Try the ways that came nearest to working on other boards.
    MoreBoards,
    /// See whether it scrambles a board of its own.
    WithoutBoard(Duration),
    /// See whether it takes a board, and is wrong on every one.
    AlwaysWrong(Duration),
    /// See whether it only says if a board can be solved.
    YesOrNo,
}

impl<'a> Learner<'a> {
    fn new(runner: &'a Runner, request: &'a Request, solver: &'a Solver, watch: &'a Watch) -> Self {
        Self {
            directions: request.directions.clone(),
            runner,
            request,
            solver,
            watch,
            code: None,
            from_source: Reading::default(),
            literals: Vec::new(),
            samples: Vec::new(),
            is_for_other_size: false,
            deliveries: Vec::new(),
            goals: Vec::new(),
            baseline: None,
            most_telling: None,
            first_tried: Vec::new(),
            reacted: Shortlist::default(),
            answered: Shortlist::default(),
            crashed: Shortlist::default(),
            refused: Shortlist::default(),
            tried_on_more: Vec::new(),
            swapping: Vec::new(),
            written_goals: Vec::new(),
            past_runs: Vec::new(),
            tried: 0,
            time_spent: Duration::ZERO,
        }
    }

    fn patience(&self) -> [Duration; 2] {
        PATIENCE.map(|patience| self.request.timeout.map_or(patience, |timeout| timeout.max(patience)))
    }

    /// Stops at the first step that learns a way.
    fn take_steps(&mut self, steps: &[Step], mut guesses: VecDeque<Guess>) -> Result<Option<Learned<'a>>> {
        let ([short, _], mut goals) = (self.patience(), Vec::new());
        for guess in &guesses {
            goals.extend((!goals.contains(&guess.solved)).then(|| guess.solved.clone()));
        }
        for &step in steps {
            let learned = match step {
                Step::Dialogue => self.try_dialogue(&goals, short)?,
                Step::Guesses(patience) => self.try_all(&mut guesses, patience)?,
                Step::MoreBoards => self.try_more_boards(short)?,
                Step::WithoutBoard(patience) => self.try_without_board(patience)?,
                Step::AlwaysWrong(patience) => self.try_as_always_wrong(patience)?,
                Step::YesOrNo => self.try_as_yes_or_no(short)?,
            };
            if learned.is_some() {
                return Ok(learned);
            }
        }
        Ok(None)
    }

    fn add_goal(&mut self, goal: Goal) {
        if !self.goals.contains(&goal) {
            self.goals.push(goal);
        }
    }

    /// Tries guesses until one works or the time is up. Those that ran out of time are left for a second try.
    fn try_all(&mut self, guesses: &mut VecDeque<Guess>, patience: Duration) -> Result<Option<Learned<'a>>> {
        // A program that has already had much time gets only one more slow run.
        let time = if self.time_spent > 2 * TIME_TO_LEARN { patience } else { TIME_TO_LEARN.max(2 * patience) };
        let (mut slow, limit) = (VecDeque::new(), self.time_spent + time);
        while self.time_spent < limit
            && let Some(guess) = guesses.pop_front()
        {
            let question = self.easy_boards(&guess.solved, 1)?.remove(0);
            let exchange = self.run(guess.delivery, &question.puzzle, patience)?;
            self.tried += 1;
            let mut texts = self.read_all(&question, &exchange);
            let seen = texts[0].1.clone();
            // A program may write its answer to a file, and print what only looks like one with a slip.
            texts.sort_by_key(|(_, own)| !own.has_right_answer());
            let mut has_promised = false;
            for (file, first) in texts {
                let first = self.decoded(&guess, (first, &exchange), file.as_deref(), patience)?;
                has_promised |= first.is_promising();
                if first.is_promising()
                    && let Some(learned) = self.confirm(&guess, first, &exchange, file.as_deref())?
                {
                    return self.with_hidden_answer(&guess, learned).map(Some);
                }
            }
            let has_reacted = self.has_reacted(&exchange, patience)?;
            if self.first_tried.len() < 6 && self.first_tried.iter().all(|other| other.delivery != guess.delivery) {
                self.first_tried.push(guess.clone());
            }
            self.remember(&guess, (&seen, &exchange), has_reacted, has_promised);
            self.add_reply(&guess, &exchange).into_iter().for_each(|next| guesses.push_front(next));
            if self.has_shown_goal(&guess, &seen, &exchange) || self.has_misread(&guess, &seen, &exchange) {
                guesses.retain(|other| other.delivery != guess.delivery);
            } else if has_reacted {
                self.follow_up(&guess, &exchange, guesses);
            }
            slow.extend((exchange.finished.end == End::TimedOut && self.deserves_more_runs(&guess)).then_some(guess));
            let telling = u8::from(has_reacted)
                + u8::from(!exchange.finished.stdout.is_empty() || !exchange.finished.stderr.is_empty());
            if self.most_telling.as_ref().is_none_or(|(most, _)| telling > *most) {
                self.most_telling = Some((telling, exchange));
            }
        }
        // For the second pass, retry one guess that timed out, then the untried guesses, and then the other timeouts.
        // Most timeouts are hangs, which more time will not help.
        let first_slow = slow.pop_front();
        *guesses = first_slow.into_iter().chain(std::mem::take(guesses)).chain(slow).collect();
        Ok(None)
    }

    /// Whether a guess deserves more than one run. A search for another goal than the one in its source uses up any time.
    fn deserves_more_runs(&self, guess: &Guess) -> bool {
        let mut named = self.written_goals.iter().filter(|goal| goal.role == Some(Role::Goal)).peekable();
        let may_have_goal = named.peek().is_none()
            || named.any(|goal| guess.solved.classic_goal() == Some(&goal.board))
            || self.deliveries[guess.delivery].gives_goal();
        may_have_goal && !self.swapping.contains(&guess.delivery)
    }

    /// Whether a program ended well with both its boards in its source, so that no other goal is worth a run.
    fn has_shown_goal(&self, guess: &Guess, seen: &Observation, exchange: &Exchange) -> bool {
        self.deliveries[guess.delivery].literal.as_ref().is_some_and(|start| !start.has_position())
            && self.written_goals.iter().any(|goal| goal.role == Some(Role::Goal))
            && self.has_written_goal(guess)
            && exchange.finished.end == End::Exited(0)
            && !seen.says_no_solution()
    }

    /// Keeps a guess that did not work, if it may be the program that is wrong.
    fn remember(
        &mut self,
        guess: &Guess,
        (seen, exchange): (&Observation, &Exchange),
        has_reacted: bool,
        has_promised: bool,
    ) {
        let has_failed = self.has_plainly_failed(guess, seen, exchange);
        let list = match exchange.finished.end {
            _ if seen.has_right_answer() => &mut self.answered,
            _ if has_failed && seen.says_no_solution() => &mut self.refused,
            end if end.is_crash() && (has_failed || has_reacted) => &mut self.crashed,
            _ if has_reacted => &mut self.reacted,
            _ => return,
        };
        list.add(guess, has_promised || seen.answers.shows_start && has_failed);
    }

    /// Reads each place where the answer may be: standard output (`None`), and then each file that was written.
    fn read_all(&self, question: &Question, exchange: &Exchange) -> Vec<(Option<String>, Observation)> {
        let written = exchange.files.iter().map(|(name, _)| Some(name.as_str()));
        let places = self.runner.output().map_or([None].into_iter().chain(written).collect(), |name| vec![Some(name)]);
        let read = |file: Option<&str>| {
            (file.map(str::to_owned), Observation::new(question, exchange, &self.how_to_read(file)))
        };
        places.into_iter().map(read).collect()
    }

    /// Whether the program seems to have read the board: it did not just crash, and it behaved differently from a run
    /// without a board.
    fn has_reacted(&mut self, exchange: &Exchange, patience: Duration) -> Result<bool> {
        let (own, end) = (&exchange.finished, exchange.finished.end);
        if !matches!(end, End::Exited(0) | End::TimedOut) && own.stdout.len() < 200 {
            return Ok(false);
        }
        let is_told = self.request.instructions.place_board() || self.runner.subject.is_function();
        Ok(is_told
            || self
                .baseline(patience)
                .map(|plain| (&plain.finished.stdout, plain.finished.end) != (&own.stdout, end))?)
    }

    fn baseline(&mut self, patience: Duration) -> Result<&Exchange> {
        let exchange = self.baseline.take().map_or_else(|| self.run_without_board(patience), Ok)?;
        Ok(self.baseline.insert(exchange))
    }

    /// How to read an output before anything has been learned of its answers.
    fn how_to_read(&self, file: Option<&str>) -> Reading {
        Reading {
            file: file.map(str::to_owned),
            directions: self.directions.clone(),
            blank: self.request.instructions.blank.clone(),
            ..self.from_source.clone()
        }
    }

    /// An output as it reads in the program's own words for the directions, if a longer answer shows that it has such.
    fn decoded(
        &mut self,
        guess: &Guess,
        (seen, exchange): (Observation, &Exchange),
        file: Option<&str>,
        patience: Duration,
    ) -> Result<Observation> {
        // So short an answer in a code may look like tiles, or like nothing.
        let may_be_code = seen.answers.has_unknown_code()
            || !seen.is_promising()
                && exchange.finished.end == End::Exited(0)
                && self.has_reacted(exchange, patience)?;
        let hard = if may_be_code && self.directions.is_none() { self.hard_board(&guess.solved)? } else { None };
        let Some(question) = hard else { return Ok(seen) };
        let longer = self.run(guess.delivery, &question.puzzle, patience)?;
        self.directions = Observation::new(&question, &longer, &self.how_to_read(file)).answers.code;
        Ok(if self.directions.is_some() {
            Observation::new(&seen.question, exchange, &self.how_to_read(file))
        } else {
            seen
        })
    }

    /// Reorders the guesses after the program seemed to read a board but gave no right answer. The same delivery with
    /// other goals moves to the front, and a goal that the program printed is added as a new guess.
    fn follow_up(&mut self, guess: &Guess, exchange: &Exchange, guesses: &mut VecDeque<Guess>) {
        let (same, others): (Vec<Guess>, Vec<Guess>) =
            guesses.drain(..).partition(|other| other.delivery == guess.delivery);
        let mut boards = boards::boards(&exchange.text(None), &Expected::likely(guess.solved.board().size()));
        boards.retain(|found| found.valid().is_some_and(|board| board.shape() == guess.solved.shape()));
        let last = boards.last().filter(|_| boards.len() > 2 && exchange.finished.end == End::Exited(0));
        let titled = boards.iter().find(|found| found.role == Some(Role::Goal));
        let shown = titled.or(last).and_then(|found| found.valid());
        // A trace may leave out the goal itself, and so end one move before it.
        let is_beside_goal = |board: &&Board| {
            let next = guess.solved.with_board((*board).clone()).successors();
            next.iter().any(|(_, next)| self.goals.contains(&Goal::of_board(next.board().clone())))
        };
        let goal = shown
            .filter(|board| !is_beside_goal(board))
            .map(|board| Goal::of_board(board.clone()))
            .filter(|goal| self.request.goal.is_none() && !self.goals.contains(goal) && self.goals.len() < 8);
        let new = goal.and_then(|goal| Puzzle::solved(guess.solved.board().size()?, goal).ok());
        new.iter().for_each(|solved| self.add_goal(solved.goal().clone()));
        // For a board written in the source, first try the variants that also fill in the blank's position. A wrong
        // position makes the program look as if it had another goal.
        let (variants, others): (Vec<Guess>, Vec<Guess>) = others.into_iter().partition(|other| {
            other.solved == guess.solved
                && self.deliveries[other.delivery].literal.as_ref().is_some_and(Literal::has_position)
        });
        // A path to the goal that it names may pass through another, which would then seem to be right.
        let new = new.map(|solved| Guess { solved, ..guess.clone() });
        let (named, unnamed) = if titled.is_some() { (new, None) } else { (None, new) };
        guesses.extend(variants.into_iter().chain(named).chain(same).chain(unnamed).chain(others));
    }

    /// Tries a promising guess on more boards, and learns the reading from them all.
    fn confirm(
        &mut self,
        guess: &Guess,
        first: Observation,
        run: &Exchange,
        file: Option<&str>,
    ) -> Result<Option<Learned<'a>>> {
        // A function has not answered until it returns.
        if self.runner.subject.is_function() && matches!(run.finished.end, End::TimedOut | End::Flooded) {
            return Ok(None);
        }
        // A run that had to be stopped showed its promise in that time, and the next ones would use up any more.
        let needed = if run.finished.end == End::TimedOut { run.time } else { PATIENCE[0] + 4 * run.time };
        let patience = self.request.timeout.unwrap_or_default().max(needed);
        let (mut easy, mut usual_times) = (vec![first], [run.time; 2]);
        for question in self.easy_boards(&guess.solved, EASY.len())?.into_iter().skip(1) {
            let exchange = self.run(guess.delivery, &question.puzzle, patience)?;
            if exchange.finished.end != End::TimedOut {
                usual_times = [usual_times[0].min(exchange.time), usual_times[1].max(exchange.time)];
            }
            easy.push(Observation::new(&question, &exchange, &self.how_to_read(file)));
            if easy.iter().filter(|seen| !seen.is_promising()).count() > 2 {
                return Ok(None);
            }
        }
        let mut hard = None;
        if let Some(question) = self.hard_board(&guess.solved)? {
            let exchange = self.run(guess.delivery, &question.puzzle, patience)?;
            hard = Some(Observation::new(&question, &exchange, &self.how_to_read(file)));
        }
        let Some(reading) = Reading::learn(&easy, hard.as_ref(), self.how_to_read(file)) else { return Ok(None) };
        if reading.goes_from_goal && self.may_swap_boards(guess) {
            self.swapping.push(guess.delivery);
            return Ok(None);
        }
        if self.counts_to_other_goal(guess, &reading, patience)? {
            return Ok(None);
        }
        // On the hard board a search expands more nodes than its answer has moves.
        let is_length =
            hard.is_some_and(|seen| seen.has_right_length()) || !self.counts_nodes(guess, &reading, patience)?;
        Ok(is_length.then(|| self.learned(guess, reading, usual_times)))
    }

    /// Sees whether the program scrambles a board of its own.
    fn try_without_board(&mut self, patience: Duration) -> Result<Option<Learned<'a>>> {
        const RUNS: usize = 4;
        let (instructions, file) = (&self.request.instructions, self.runner.output());
        if instructions.place_board() || self.runner.subject.is_function() {
            return Ok(None);
        }
        self.baseline.take_if(|run| run.finished.end == End::TimedOut && run.time < patience);
        if !SelfScrambled::prints_boards(self.baseline(patience)?, file) {
            return Ok(None);
        }
        let mut runs = vec![self.run_without_board(patience)?];
        if self.baseline.as_ref().is_some_and(|run| run.text(file) == runs[0].text(file)) {
            return Ok(None);
        }
        while runs.len() < RUNS && runs.iter().filter(|run| run.finished.end == End::TimedOut).count() < 2 {
            runs.push(self.run_without_board(patience)?);
        }
        let found = SelfScrambled::learn(self.request, &runs, &self.goals, &self.how_to_read(file));
        Ok(found.map(|own| Learned::new(self.runner, self.request, Way::Scrambles(Box::new(own)), [Duration::ZERO; 2])))
    }
}
