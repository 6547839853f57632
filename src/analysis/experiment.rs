//! Experiments: several searches on the same boards, averaged for each distance from the goal.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::host::{Watch, lock, memory};
use crate::phrase;
use crate::progress::Activity;
use crate::puzzle::Puzzle;
use crate::solver::{Algorithm, Distance, DistanceOracle, Options, Outcome, Solver, Status};
use crate::stop::Limit;

/// Boards of one puzzle and goal, sorted by their true distances.
#[derive(Default)]
pub struct Sample {
    pub by_distance: BTreeMap<u32, Vec<Puzzle>>,
    /// The boards that were left out because they cannot reach the goal.
    pub unsolvable: usize,
    /// The boards that were left out because their distance was not found in time.
    pub unmeasured: usize,
    /// The distances at which some boards were likelier to be drawn than others.
    pub biased: Vec<u32>,
}

/// What one search did on the boards at one distance.
///
/// The means are of the searches that finished, and are `None` if none did. The work of a search that stopped would
/// only measure its limit.
#[derive(Clone, Serialize)]
pub struct Row {
    pub distance: u32,
    pub algorithm: &'static str,
    pub heuristic: Option<String>,
    pub boards: usize,
    pub stopped: usize,
    pub mean_length: Option<f64>,
    pub mean_expanded: Option<f64>,
    pub mean_generated: Option<f64>,
    /// The mean of the boards' effective branching factors.
    pub branching_factor: Option<f64>,
    /// The time of all the searches together, stopped ones included.
    pub seconds: f64,
    pub weight: Option<f64>,
    /// The limits that stopped searches.
    #[serde(skip)]
    pub limits: Vec<Limit>,
}

impl Row {
    pub fn search(&self) -> String {
        search_name(self.algorithm, self.heuristic.as_deref(), self.weight)
    }
}

/// A search as the user would write it, and its weight.
pub fn search_name(algorithm: &str, heuristic: Option<&str>, weight: Option<f64>) -> String {
    let heuristic = heuristic.map(|heuristic| format!(":{heuristic}")).unwrap_or_default();
    format!("{algorithm}{heuristic}{}", weight.map(|weight| format!(" ×{weight}")).unwrap_or_default())
}

/// Means are kept to four decimal places.
const PRECISION: f64 = 1e4;

/// The sums behind a [`Row`]. They are whole numbers, so the order in which threads add to them does not matter.
#[derive(Default)]
struct Totals {
    finished: usize,
    stopped: usize,
    length: u64,
    expanded: u64,
    generated: u64,
    /// The sum of the branching factors, times [`PRECISION`], and how many searches had one.
    branching: (u64, usize),
    elapsed: Duration,
    limits: Vec<Limit>,
}

impl Totals {
    fn add(&mut self, outcome: &Outcome) {
        self.elapsed += outcome.elapsed();
        if let Status::Limit(limit) = outcome.status()
            && !self.limits.contains(&limit)
        {
            self.limits.push(limit);
        }
        let Some(length) = outcome.length() else {
            self.stopped += 1;
            return;
        };
        self.finished += 1;
        self.length += length as u64;
        self.expanded += outcome.expanded();
        self.generated += outcome.generated();
        if let Some(factor) = outcome.branching_factor() {
            self.branching = (self.branching.0 + (factor * PRECISION).round() as u64, self.branching.1 + 1);
        }
    }
}

/// One search on the boards at one distance.
struct Trial<'a> {
    distance: u32,
    puzzles: &'a [Puzzle],
    options: &'a Options,
    totals: Mutex<Totals>,
}

impl Trial<'_> {
    fn row(&self) -> Row {
        let totals = lock(&self.totals);
        let mean = |sum: f64, count: usize| (count > 0).then(|| (sum / count as f64 * PRECISION).round() / PRECISION);
        let algorithm = self.options.algorithm.unwrap_or(Algorithm::Ida);
        let best = self.puzzles.first().map(|puzzle| puzzle.game().engine().best_heuristic().name());
        let heuristic = self.options.heuristic_name().or(best).filter(|_| algorithm.takes_heuristic());
        Row {
            distance: self.distance,
            algorithm: algorithm.name(),
            heuristic: heuristic.map(str::to_owned),
            boards: self.puzzles.len(),
            stopped: totals.stopped,
            mean_length: mean(totals.length as f64, totals.finished),
            mean_expanded: mean(totals.expanded as f64, totals.finished),
            mean_generated: mean(totals.generated as f64, totals.finished),
            branching_factor: mean(totals.branching.0 as f64 / PRECISION, totals.branching.1),
            seconds: phrase::seconds(totals.elapsed),
            weight: self.options.weight,
            limits: totals.limits.clone(),
        }
    }
}

impl Solver {
    /// Draws `count` boards at each distance: the first that [`Solver::scrambles`] gives for that distance and `seed`.
    /// The time limit of `options` is for each distance.
    pub(crate) fn sample_at(
        &self,
        solved: &Puzzle,
        distances: &[u32],
        count: usize,
        seed: u64,
        options: &Options,
    ) -> Result<Sample> {
        let (silent, done) = (Options { watch: options.watch.silent(), ..options.clone() }, AtomicUsize::new(0));
        let draw = |distance: u32| {
            let mut puzzles = memory::with_room(count)?;
            let mut scrambles = self.scrambles(solved, Some(distance), seed, &silent);
            for puzzle in scrambles.by_ref().take(count) {
                puzzles.push(puzzle?);
                done.fetch_add(1, Relaxed);
            }
            Ok::<_, Error>((puzzles, scrambles.is_uniform()))
        };
        // Failures are kept by distance too, so that the one reported does not depend on which thread came first.
        let drawn = Mutex::new(BTreeMap::new());
        let draw_and_keep = |&distance: &u32| {
            let puzzles = draw(distance);
            let go_on = if puzzles.is_ok() { Ok(()) } else { Err(()) };
            lock(&drawn).insert(distance, puzzles);
            go_on
        };
        options.watch.while_reporting(
            || Activity::through_boards("scrambling", done.load(Relaxed), distances.len() * count),
            || self.thread_pool().for_each(distances.iter(), draw_and_keep).ok(),
        );
        let mut sample = Sample::default();
        for (distance, result) in std::mem::take(&mut *lock(&drawn)) {
            let (puzzles, is_uniform) = result?;
            sample.by_distance.insert(distance, puzzles);
            sample.biased.extend((!is_uniform).then_some(distance));
        }
        Ok(sample)
    }

    /// Sorts puzzles by their true distances, spending up to `patience` on each.
    pub(crate) fn sample_of(&self, puzzles: Vec<Puzzle>, patience: Duration, watch: &Watch) -> Result<Sample> {
        let (sample, silent) = (Mutex::new(Sample::default()), watch.silent());
        let (total, done) = (puzzles.len(), AtomicUsize::new(0));
        let measure = |puzzle: Puzzle| {
            watch.check()?;
            let distance = DistanceOracle::new(self, &silent, patience).distance(&puzzle)?;
            match distance {
                Distance::Exactly(moves) => lock(&sample).by_distance.entry(moves).or_default().push(puzzle),
                Distance::AtLeast(_) => lock(&sample).unmeasured += 1,
                Distance::Unsolvable => lock(&sample).unsolvable += 1,
            }
            done.fetch_add(1, Relaxed);
            Ok::<(), Error>(())
        };
        watch.while_reporting(
            || Activity::through_boards("finding distances", done.load(Relaxed), total),
            || self.thread_pool().for_each(puzzles.into_iter(), measure),
        )?;
        Ok(std::mem::take(&mut *lock(&sample)))
    }

    /// Runs every search on every board, on all the solver's threads. Limits apply to each board by itself.
    ///
    /// There is a row for each distance and search: by distance, and then in the order of `searches`.
    pub(crate) fn experiment(&self, sample: &Sample, searches: &[Options], watch: &Watch) -> Result<Vec<Row>> {
        let searches: Vec<Options> = searches.iter().map(|options| self.options_for_one_of_many(options)).collect();
        let mut trials = Vec::new();
        for (&distance, puzzles) in &sample.by_distance {
            trials.extend(searches.iter().map(|options| Trial {
                distance,
                puzzles,
                options,
                totals: Mutex::default(),
            }));
        }
        let (total, done) = (trials.iter().map(|trial| trial.puzzles.len() as u64).sum(), AtomicUsize::new(0));
        let run = |(trial, puzzle): (&Trial, &Puzzle)| {
            let outcome = self.solve(puzzle, trial.options)?;
            watch.check()?;
            lock(&trial.totals).add(&outcome);
            done.fetch_add(1, Relaxed);
            Ok::<(), Error>(())
        };
        // One queue for all the trials, so that no core waits at the end of each.
        let queue = trials.iter().flat_map(|trial| trial.puzzles.iter().map(move |puzzle| (trial, puzzle)));
        watch.while_reporting(
            || Activity::Counted {
                task: "comparing",
                unit: "run",
                done: done.load(Relaxed) as u64,
                total: Some(total),
            },
            || self.thread_pool().for_each(queue, run),
        )?;
        Ok(trials.iter().map(Trial::row).collect())
    }
}
