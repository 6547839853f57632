//! The one entrance to every search.

use std::fmt;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::outcome::Outcome;
use crate::error::{Error, ErrorKind};
use crate::host::store::Store;
use crate::host::{ThreadPool, memory};
use crate::progress::Activity;
use crate::puzzle::{Move, Puzzle};
use crate::solver::engines::{AnyEngine, Method};
use crate::solver::limits::{Algorithm, Budget, Heuristic, Options};
use crate::solver::proof::RecentProofs;
use crate::solver::tables::{Resources, pdb};

/// Solves puzzles, and keeps the tables that it builds on the way. Make one and use it for every board; several
/// threads may share it.
///
/// ```
/// use tilesh::{Goal, Move, Options, Puzzle, Solver};
///
/// let puzzle = Puzzle::new("1 2 3/4 5 6/0 7 8".parse()?, Goal::Ordered)?;
/// let outcome = Solver::new().solve(&puzzle, &Options::new())?;
/// assert_eq!(outcome.moves(), Some(&[Move::Right, Move::Right][..]));
/// assert!(outcome.is_optimal());
/// # Ok::<(), tilesh::Error>(())
/// ```
pub struct Solver {
    pub(super) resources: Resources,
    pub(super) recent_proofs: RecentProofs,
    /// The boards to which the last few hints lead, each with the rest of its solution.
    pub(crate) hinted: Mutex<Vec<(Puzzle, Vec<Move>)>>,
}

impl Solver {
    /// A solver that uses every core, and keeps its tables in memory.
    pub fn new() -> Self {
        let (recent_proofs, hinted) = Default::default();
        Self { resources: Resources::new(crate::host::cores()), recent_proofs, hinted }
    }

    /// Uses this many threads. The answers stay the same.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.resources.thread_pool = ThreadPool::new(threads);
        self
    }

    /// Keeps pattern databases in this folder, so that later runs need not build them again. Processes may share it.
    /// If it cannot be read or written, the tables are built in memory all the same.
    #[must_use]
    pub fn with_cache_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.resources.store.folder = Some(folder.into());
        self
    }

    /// Keeps the tables in the cache folder within this many bytes, instead of 4 GiB. To store a new table, those that
    /// were used least recently are removed.
    #[must_use]
    pub fn with_cache_limit(mut self, bytes: u64) -> Self {
        self.resources.store.limit = bytes;
        self
    }

    /// Solves a puzzle. An unsolvable board and a search that stops at a limit are outcomes, not errors.
    ///
    /// # Errors
    ///
    /// If the options do not suit the puzzle, as when the heuristic belongs to another one. Or if a
    /// checkpoint cannot be read or written, or is for another search.
    pub fn solve(&self, puzzle: &Puzzle, options: &Options) -> Result<Outcome, Error> {
        check_options(options, puzzle)?;
        let takes_heuristic = options.algorithm.is_none_or(Algorithm::takes_heuristic);
        match self.journal_for(puzzle, options)? {
            None if takes_heuristic && let Some(own) = &options.own_heuristic => {
                self.solve_with_own(puzzle, own, options)
            }
            Some(journal) => self.solve_with_journal(puzzle, options, journal),
            None => self.run_engine(puzzle, &Budget::new(options)),
        }
    }

    pub(super) fn run_engine(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Outcome, Error> {
        let (options, engine) = (budget.options, puzzle.game().engine());
        let algorithm = options.algorithm.unwrap_or(Algorithm::Ida);
        let unless_named = || if options.partitions.is_empty() { engine.best_heuristic() } else { Heuristic::Pdb };
        let heuristic = algorithm.takes_heuristic().then(|| options.heuristic.unwrap_or_else(unless_named));
        let mut method = Method::new(algorithm, heuristic);
        let found = match puzzle.is_solved() {
            true => Some(Ok(Vec::new())),
            false => puzzle.is_solvable().then(|| engine.solve(&self.resources, &mut method, budget)),
        };
        Outcome::new(puzzle, found, method, budget)
    }

    /// Solves many puzzles, on all the solver's threads. The outcomes are in the order of the puzzles, and the limits
    /// apply to each by itself.
    ///
    /// ```
    /// use tilesh::{Goal, Options, Puzzle, Size, Solver};
    ///
    /// let solved = Puzzle::solved(Size::new(3, 3)?, Goal::Ordered)?;
    /// let puzzles: Vec<Puzzle> = (0..100).map(|seed| solved.scrambled(seed)).collect();
    /// let outcomes = Solver::new().solve_all(&puzzles, &Options::new())?;
    /// assert!(outcomes.iter().all(|outcome| outcome.is_optimal()));
    /// # Ok::<(), tilesh::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the options do not suit one of the puzzles, or the work is cancelled.
    pub fn solve_all(&self, puzzles: &[Puzzle], options: &Options) -> Result<Vec<Outcome>, Error> {
        let (each, done) = (self.options_for_one_of_many(options), AtomicUsize::new(0));
        let mut outcomes = memory::filled(None, puzzles.len())?;
        let solve_one = |(puzzle, slot): (&Puzzle, &mut Option<Outcome>)| {
            options.watch.check()?;
            *slot = Some(self.solve(puzzle, &each)?);
            done.fetch_add(1, Relaxed);
            Ok::<(), Error>(())
        };
        options.watch.while_reporting(
            || Activity::through_boards("solving", done.load(Relaxed), puzzles.len()),
            || self.thread_pool().for_each(puzzles.iter().zip(&mut outcomes), solve_one),
        )?;
        options.watch.check()?;
        Ok(outcomes.into_iter().flatten().collect())
    }

    /// The options for one of the searches that run side by side. They share the memory, and report no progress.
    pub(crate) fn options_for_one_of_many(&self, options: &Options) -> Options {
        let concurrent_searches = self.thread_pool().threads() as u64 - 1;
        Options { watch: options.watch.silent(), concurrent_searches, ..options.clone() }
    }

    /// For work outside the solver that must share its cores.
    pub(crate) fn thread_pool(&self) -> &ThreadPool {
        &self.resources.thread_pool
    }

    pub(crate) fn store(&self) -> &Store {
        &self.resources.store
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("threads", &self.thread_pool().threads()).finish_non_exhaustive()
    }
}

fn check_options(options: &Options, puzzle: &Puzzle) -> Result<(), Error> {
    if let Some(heuristic) = options.heuristic {
        heuristic.require(puzzle)?;
    }
    if options.algorithm == Some(Algorithm::Rows) && puzzle.board().blank().is_none() {
        let error =
            ErrorKind::State.error(format!("rows is a method for sliding puzzles, not {}", puzzle.shape().in_words()));
        return Err(error.with_hint("`solve` finds a solution, and `guide` shows it step by step"));
    }
    if options.algorithm == Some(Algorithm::Bidirectional) && !puzzle.game().engine().has_one_goal() {
        let error =
            ErrorKind::State.error("bidirectional starts from the goal too, and several boards match this goal");
        return Err(error.with_hint("`solve bfs` searches from the board alone"));
    }
    check_partitions(options, puzzle)?;
    options.weight.map(Options::checked_weight).transpose()?;
    options.order.as_ref().map_or(Ok(()), |order| Options::check_order(order, puzzle.shape().moves()))
}

fn check_partitions(options: &Options, puzzle: &Puzzle) -> Result<(), Error> {
    if options.partitions.is_empty() {
        return Ok(());
    }
    let refuse = |problem: &str| Err(ErrorKind::State.error(format!("a partition {problem}")));
    let AnyEngine::Sliding(position) = puzzle.game().engine() else {
        return refuse("is for a sliding puzzle with a whole goal, in the single-tile metric");
    };
    let patterns: usize = pdb::drawing::layouts(&options.partitions, position.goal)?.iter().map(Vec::len).sum();
    let method = Method::new(options.algorithm.unwrap_or(Algorithm::Ida), None);
    if !method.algorithm.takes_heuristic() || !options.allows_pdb() {
        return refuse("is for the heuristic pdb, with ida, astar, rbfs or greedy");
    }
    let most = pdb::PatternSum::MOST_PATTERNS;
    if patterns > most && !method.is_plain_ida(options) {
        let message =
            format!("the partitions have {patterns} patterns in all, and only plain ida takes more than {most}");
        return Err(ErrorKind::TooLarge.error(message));
    }
    Ok(())
}
