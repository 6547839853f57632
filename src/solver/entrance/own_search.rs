//! A textbook search that is guided by the user's own heuristic.

use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{Outcome, Solver};
use crate::error::{Error, ErrorKind, Result};
use crate::host::lock;
use crate::puzzle::{Move, Puzzle};
use crate::solver::engines::{HeuristicTask, Method};
use crate::solver::limits::{Algorithm, Budget, Options, OwnHeuristic};
use crate::solver::search::Search;
use crate::solver::space::{Estimator, Space, UNIT};
use crate::stop::{Limit, Stop};

/// A value past this counts as this, so that no cost overflows.
const LARGEST_VALUE: f64 = 1e6;
/// The values that are remembered are forgotten all at once when their boards take this many words.
const MOST_WORDS_KEPT: usize = 1 << 20;
/// How long tilesh's own search may take to tell whether the answer is a shortest one.
const TIME_TO_PROVE: Duration = Duration::from_secs(3);

impl Solver {
    pub(super) fn solve_with_own(&self, puzzle: &Puzzle, own: &OwnHeuristic, options: &Options) -> Result<Outcome> {
        let algorithm = options.algorithm.unwrap_or(Algorithm::Ida);
        let needs_search = puzzle.is_solvable() && !puzzle.is_solved();
        if needs_search {
            own.warm_up(puzzle, &options.watch, options.time)?;
        }
        let budget = &Budget::new(options);
        let found = match needs_search {
            true => Some(self.with_heuristic(puzzle, None, budget, OwnSearch { algorithm, puzzle, own, budget })??),
            false => puzzle.is_solved().then(|| Ok(Vec::new())),
        };
        let mut outcome = Outcome::new(puzzle, found, Method::new(algorithm, None), budget)?;
        outcome.own_heuristic = Some(own.name.clone());
        if let Some(length) = outcome.length().filter(|_| !outcome.is_optimal()) {
            let Options { memory, concurrent_searches, .. } = *options;
            let shared = Options { memory, concurrent_searches, watch: options.watch.silent(), ..Options::new() };
            let shorter = shared.algorithm(Algorithm::Ida).any(true).depth(length as u32 - 1).time(TIME_TO_PROVE);
            outcome.raise_lower_bound(self.solve(puzzle, &shorter)?.lower_bound().unwrap_or(0));
        }
        Ok(outcome)
    }
}

struct OwnSearch<'a> {
    algorithm: Algorithm,
    puzzle: &'a Puzzle,
    own: &'a OwnHeuristic,
    budget: &'a Budget<'a>,
}

impl OwnSearch<'_> {
    /// The outer error is the heuristic's.
    fn search<S: Space>(&self, space: &S, start: &S::Board) -> Result<Result<Vec<Move>, Stop>> {
        let estimator = &Asking { task: self, space, known: Mutex::default(), failure: OnceLock::new() };
        let found = Search { space, start, estimator, budget: self.budget }.run(self.algorithm);
        match estimator.failure.get() {
            None => Ok(found),
            Some(error) if error.kind() == ErrorKind::Limit => Ok(Err(Stop::Limit(Limit::Time))),
            Some(_) if let Err(stop) = self.budget.options.watch.check() => Ok(Err(stop)),
            Some(error) => Err(error.clone()),
        }
    }
}

impl HeuristicTask for OwnSearch<'_> {
    type Output = Result<Result<Vec<Move>, Stop>>;

    fn run<S: Space, E: Estimator<S::Board>>(self, space: &S, start: &S::Board, _: &E) -> Self::Output {
        self.search(space, start)
    }
}

/// Asks the function for the boards that it has not valued yet.
struct Asking<'a, S> {
    task: &'a OwnSearch<'a>,
    space: &'a S,
    /// By packed board.
    known: Mutex<FxHashMap<Vec<u64>, u64>>,
    failure: OnceLock<Error>,
}

impl<S: Space> Asking<'_, S> {
    fn key(&self, board: &S::Board) -> Vec<u64> {
        let mut key = Vec::new();
        self.space.pack(board, &mut key);
        key
    }

    /// Each question costs a switch to Python and back, so the boards that will be wanted `soon` go along with it.
    fn value_of(&self, board: &S::Board, soon: impl FnOnce() -> Vec<S::Board>) -> u64 {
        let (key, mut known) = (self.key(board), lock(&self.known));
        if let Some(&value) = known.get(&key) {
            return value;
        }
        if known.len() * key.len() >= MOST_WORDS_KEPT {
            known.clear();
        }
        let others = soon().into_iter().map(|other| (self.key(&other), other));
        let others = others.filter(|(own, _)| *own != key && !known.contains_key(own));
        let (keys, boards): (Vec<_>, Vec<_>) = [(key.clone(), board.clone())].into_iter().chain(others).unzip();
        match self.ask(boards) {
            Ok(values) => known.extend(keys.into_iter().zip(values.into_iter().map(in_units))),
            Err(error) => drop(self.failure.set(error)),
        }
        known.get(&key).copied().unwrap_or(0)
    }

    fn ask(&self, boards: Vec<S::Board>) -> Result<Vec<f64>> {
        let OwnSearch { puzzle, own, budget, .. } = *self.task;
        let puzzles: Vec<Puzzle> = boards.into_iter().map(|board| puzzle.with_board(board.into())).collect();
        let keep_waiting = || Ok(budget.check(|| budget.searching())?);
        keep_waiting()?;
        own.values(&puzzles, &keep_waiting)
    }

    /// The successors of the board from which `step` made this one.
    fn siblings(&self, board: &S::Board, step: Move) -> Vec<S::Board> {
        let after = |board: &S::Board, step| {
            let mut next = board.clone();
            self.space.play(&mut next, step).then_some(next)
        };
        let parent = after(board, step.inverse()).filter(|_| !self.space.has_runs());
        parent.iter().flat_map(|parent| self.space.moves().iter().filter_map(|&step| after(parent, step))).collect()
    }
}

fn in_units(value: f64) -> u64 {
    (value.clamp(0.0, LARGEST_VALUE) * UNIT as f64).round() as u64
}

impl<S: Space> Estimator<S::Board> for Asking<'_, S> {
    type Memo = u64;
    const IS_TRUSTED: bool = false;

    fn start(&self, board: &S::Board) -> u64 {
        self.value_of(board, Vec::new)
    }

    fn after(&self, _: &u64, board: &S::Board, step: Move) -> u64 {
        self.value_of(board, || self.siblings(board, step))
    }

    fn value(&self, _: &u64) -> u32 {
        0
    }

    fn guess(&self, memo: &u64) -> u64 {
        *memo
    }

    fn has_failed(&self) -> bool {
        self.failure.get().is_some()
    }
}
