//! The engine for sliding puzzles. It chooses between a table of every board, the tuned IDA*, and `fast`.

mod heuristics;
mod reach;
mod tables;
mod walking;

use std::time::Duration;

pub(super) use self::heuristics::with_heuristic;
pub(crate) use self::reach::Reach;
use self::tables::Line;
use super::fast::{self, rows};
use super::interface::{Engine, Heuristics, Method, QuickBound, Textbook};
use super::optimal::{self, Tuned};
use crate::error::{ErrorKind, Result};
use crate::puzzle::Position;
use crate::puzzle::{Metric, Move};
use crate::solver::heuristic::LinearConflict;
use crate::solver::limits::{Algorithm, Budget, Heuristic, Options};
use crate::solver::space::Estimator;
use crate::solver::tables::exact::{Numbering, SlidingDistances};
use crate::solver::tables::{Census, DistanceTable, Prepared, Resources, pdb};
use crate::stop::Stop;

/// Up to this many cells, `solve` with no options searches until it has a shortest solution.
const ALWAYS_SHORTEST: usize = 16;
/// How long it looks for a shortest solution of a larger board, unless it is given a time limit.
const SHORTEST_EFFORT: Duration = Duration::from_secs(3);
/// If a board's estimate is above this, a shortest solution is found either almost at once or not in any useful time.
const HOPELESS: u32 = 120;
/// The node limit for testing whether a board is easy is this number divided by the board's longer side.
const EASY_NODES: u64 = 1_000_000;

impl Engine for Position<'_> {
    fn solve(&self, resources: &Resources, method: &mut Method, budget: &Budget) -> Result<Vec<Move>, Stop> {
        let (options, is_fast) = (budget.options, method.algorithm == Algorithm::Fast);
        if method.algorithm == Algorithm::Rows {
            let moves = rows::solve(self.board, self.goal, &mut method.stages, budget)?;
            return if moves.len() <= budget.depth() as usize { Ok(moves) } else { Err(Stop::DEPTH) };
        }
        if options.shard.is_some() {
            seed_shard(resources, *self, budget)?;
        }
        if is_fast && self.has(Heuristic::Exact) {
            let exact = &mut Method::new(Algorithm::Ida, Some(Heuristic::Exact));
            let plain = Options { weight: None, order: None, ..options.clone() };
            return budget.share(&plain, |plain| search(resources, *self, exact, plain));
        }
        let is_small = self.goal.size().cells() <= ALWAYS_SHORTEST || self.has(Heuristic::Exact);
        if !is_fast && (options.algorithm.is_some() || is_small) {
            return search(resources, *self, method, budget);
        }
        shortest_or_fast(resources, *self, method, budget)
    }

    fn lower_bound(&self, proven: u32) -> u32 {
        let estimate = LinearConflict::new(self.goal).estimate(self.board);
        // Every solution's length has the same parity as the estimate, so round the bound up to that parity.
        estimate + proven.saturating_sub(estimate).checked_next_multiple_of(2).unwrap_or(0)
    }

    fn prepare(&self, resources: &Resources, budget: &Budget) -> Result<Prepared, Stop> {
        let mut prepared = Prepared::default();
        if self.distance_table(resources, budget)?.is_some() {
            return Ok(prepared);
        }
        // A search from the goal back to a board needs tables for that board's blank. Build them too if they are few.
        let (size, own) = (self.goal.size(), self.goal.blank());
        let others = (0..size.cells()).filter(|&blank| blank != own && pdb::shares_tables(size));
        for blank in [own].into_iter().chain(others) {
            let mut goal = self.goal.clone();
            goal.swap_cells(own, blank);
            let family = pdb::family_for(&goal, &[], resources, budget)?;
            for tier in (0..family.tiers()).filter(|tier| blank == own || tier + 1 == family.tiers()) {
                let Some(catalogue) = family.prepare(tier, &mut prepared, resources, budget)? else {
                    return Ok(prepared);
                };
                prepared.tables.extend(Tuned { resources, budget }.prepare_automaton(catalogue)?);
            }
        }
        Ok(prepared)
    }

    fn distance_table(&self, resources: &Resources, budget: &Budget) -> Result<Option<Box<dyn DistanceTable>>, Stop> {
        Ok(match self.goal.size() {
            size if size.is_line() => Some(Box::new(Line::new(self.goal))),
            size if SlidingDistances::fits(size) => {
                Some(Box::new(SlidingDistances::new(self.goal, resources, budget)?.into_owned()))
            }
            _ => None,
        })
    }

    fn census(&self, resources: &Resources, budget: &Budget) -> Result<Option<Census>> {
        let (size, most) = (self.goal.size(), Numbering::MAX_CELLS);
        if self.has(Heuristic::Exact) {
            return Ok(None);
        }
        if size.cells() > most {
            let message = format!("{size} has {} cells, which is past a census's limit of {most} cells", size.cells());
            return Err(ErrorKind::TooLarge.error(message).with_hint("the largest are `census 4x3` and `census 6x2`"));
        }
        Ok(Some(tables::census_by_sweep(self.goal, &resources.thread_pool, budget)?))
    }

    fn quick_bound(&self) -> Option<Box<dyn QuickBound>> {
        (self.goal.size().cells() > ALWAYS_SHORTEST).then(|| Box::new(Reach::new(self.goal)) as _)
    }
}

/// Runs any algorithm but `fast`.
fn search(resources: &Resources, position: Position, method: &mut Method, budget: &Budget) -> Result<Vec<Move>, Stop> {
    let (Position { board, goal, .. }, algorithm) = (position, method.algorithm);
    let options = budget.options;
    let may_tune = method.is_plain_ida(options) && !goal.size().is_line();
    match &mut method.heuristic {
        // Only the tuned search can write a checkpoint, so it then takes even the smallest boards.
        Some(heuristic) if options.checkpoint.is_some() => {
            optimal::solve(Tuned { resources, budget }, [board, goal], heuristic)
        }
        Some(Heuristic::Exact) if may_tune => SlidingDistances::new(goal, resources, budget)?.solve(board, budget),
        Some(heuristic) if may_tune && options.allows_pdb() => {
            optimal::solve(Tuned { resources, budget }, [board, goal], heuristic)
        }
        heuristic => with_heuristic(resources, position, *heuristic, budget, Textbook { algorithm, budget })?,
    }
}

/// Tries for a shortest solution with a part of the budget, and turns to `fast` if that finds none.
fn shortest_or_fast(
    resources: &Resources,
    position: Position,
    method: &mut Method,
    budget: &Budget,
) -> Result<Vec<Move>, Stop> {
    let (options, estimate) = (budget.options, position.lower_bound(0));
    let shortest = if method.algorithm == Algorithm::Fast || (estimate > HOPELESS && options.weight.is_none()) {
        shortest_if_easy(position, method, budget)?
    } else {
        budget.attempt_with_half(SHORTEST_EFFORT, |share| search(resources, position, method, share))?
    };
    if let Some(moves) = shortest {
        return Ok(moves);
    }
    *method = Method::FAST;
    budget.prove(estimate);
    let moves = fast::solve(position.board, position.goal, Metric::Single, &resources.thread_pool, budget)?;
    let Some(journal) = &options.journal else { return Ok(moves) };
    // An earlier search of this board may have found a shorter one.
    journal.update(|proof| proof.offer(moves.clone()))?;
    Ok(journal.proof().best.unwrap_or(moves))
}

/// Gives a shard a solution to beat. Its own share may hold none, and it would then search for ever.
fn seed_shard(resources: &Resources, position: Position, budget: &Budget) -> Result<(), Stop> {
    let Some(journal) = budget.options.journal.as_ref().filter(|journal| journal.proof().best.is_none()) else {
        return Ok(());
    };
    // Wider beams follow once the passes are long. There is no time limit, since `fast` would use all of it.
    let options = Options {
        nodes: Some(EASY_NODES.min(budget.nodes_left() / 2)),
        memory: budget.options.memory,
        watch: budget.options.watch.clone(),
        ..Options::new()
    };
    let mut method = Method::FAST;
    let moves = budget.share(&options, |share| position.solve(resources, &mut method, share))?;
    journal.update(|proof| proof.offer(moves))
}

/// A brief search. It uses one thread and no tables from earlier boards, so that its result is always the same.
fn shortest_if_easy(position: Position, method: &mut Method, budget: &Budget) -> Result<Option<Vec<Move>>, Stop> {
    let (Position { board, goal, .. }, options) = (position, budget.options);
    let side = goal.size().width().max(goal.size().height());
    let share = Options {
        nodes: Some((EASY_NODES / side as u64).min(budget.nodes_left() / 2)),
        time: options.time.map(|time| time / 4),
        memory: options.memory,
        depth: options.depth,
        watch: options.watch.clone(),
        ..Options::new()
    };
    let resources = &Resources::new(1);
    let mut unreported = Heuristic::LinearConflict;
    let heuristic = method.heuristic.as_mut().unwrap_or(&mut unreported);
    budget.attempt(&share, |budget| optimal::solve(Tuned { resources, budget }, [board, goal], heuristic))
}
