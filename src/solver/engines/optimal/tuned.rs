//! Sets up a search with its tables, from either end of a board, and tells which end is cheaper.
//!
//! The two searches prove the same lengths, but one often expands several times as many boards as the other.

use std::sync::Arc;
use std::time::Duration;

use super::automaton::Automaton;
use super::kernel;
use crate::puzzle::Size;
use crate::puzzle::sliding::SlidingBoard;
use crate::solver::heuristic::LinearConflict;
use crate::solver::limits::Budget;
use crate::solver::proof::Direction;
use crate::solver::search::{Prober, Sampling, Search};
use crate::solver::space::Sliding;
use crate::solver::tables::Resources;
use crate::solver::tables::pdb::{self, Catalogue, Family};
use crate::stop::Stop;

/// The pass that shards compare has this many more moves than the estimate. Larger passes favour the same end.
const SHARDS_COMPARE_AT: u32 = 14;
const SHARDS_SAMPLE: usize = 256;

/// A search in one direction: where it starts, where it aims, and the tables for that aim.
pub(super) struct End<'a> {
    pub start: &'a SlidingBoard,
    pub target: &'a SlidingBoard,
    pub family: Arc<Family>,
}

impl End<'_> {
    pub fn tier(&self) -> Option<usize> {
        self.family.best().map(|(tier, _)| tier)
    }

    pub fn catalogue(&self) -> Option<&Catalogue> {
        self.family.best().map(|(_, catalogue)| catalogue)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Tuned<'a> {
    pub resources: &'a Resources,
    pub budget: &'a Budget<'a>,
}

impl Tuned<'_> {
    /// A user's own partitions are drawn for the goal, so they serve only the forward search.
    pub(super) fn end<'b>(&self, [board, goal]: [&'b SlidingBoard; 2], direction: Direction) -> Result<End<'b>, Stop> {
        let (start, target, drawings) = match direction {
            Direction::Forward => (board, goal, &self.budget.options.partitions[..]),
            Direction::Backward => (goal, board, &[][..]),
        };
        Ok(End { start, target, family: pdb::family_for(target, drawings, self.resources, self.budget)? })
    }

    /// Runs `work` with the search of `end` that uses these tables, or linear conflict if there are none.
    pub(super) fn with_prober<T>(
        &self,
        End { start, target, .. }: &End,
        catalogue: Option<&Catalogue>,
        work: impl FnOnce(&dyn Prober) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let Some(catalogue) = catalogue else {
            let (space, estimator) = (&Sliding::new(target), &LinearConflict::new(target));
            return work(&Search { space, start, estimator, budget: self.budget });
        };
        self.budget.hold_at_least(catalogue.bytes());
        work(&*kernel::new(catalogue, &*self.automaton(catalogue)?, [start, target]))
    }

    /// About how many boards a pass expands forwards and backwards. First, the end that is not in use gets tables as
    /// strong as the other's, unless they would take longer than `patience`.
    pub(super) fn sizes(
        &self,
        ends: &[End; 2],
        in_use: Direction,
        patience: Duration,
        sampling: Sampling,
    ) -> Result<Option<[f64; 2]>, Stop> {
        let [own, other] = [in_use, in_use.opposite()].map(|direction| &*ends[direction as usize].family);
        other.catch_up(own, patience, self.resources, self.budget)?;
        let [Some(forward), Some(backward)] = ends.each_ref().map(End::catalogue) else { return Ok(None) };
        self.sample_both(ends, [forward, backward], sampling).map(Some)
    }

    /// The direction for a search that is split into shards. They never talk to each other and yet must all choose the
    /// same one. So this uses a fixed tier and a fixed sample, whichever tables are at hand.
    pub(super) fn agreed_direction(&self, [board, goal]: [&SlidingBoard; 2]) -> Result<Direction, Stop> {
        if !pdb::covers(goal.size()) {
            return Ok(Direction::Forward);
        }
        let end = |start, target| {
            Ok(End { start, target, family: pdb::family_for(target, &[], self.resources, self.budget)? })
        };
        let (ends, mut catalogues, mut estimate) = ([end(board, goal)?, end(goal, board)?], Vec::new(), 0);
        for end in &ends {
            let catalogue = pdb::open_fair_tier(&end.family, goal.size(), self.resources, self.budget)?;
            estimate = estimate.max(self.with_prober(end, Some(catalogue), |prober| Ok(prober.estimate()))?);
            catalogues.push(catalogue);
        }
        let sampling = Sampling {
            bound: estimate + SHARDS_COMPARE_AT,
            from: &[],
            until: &[],
            boards: SHARDS_SAMPLE,
            seed: 0,
            budget: self.budget,
        };
        let sizes = self.sample_both(&ends, [catalogues[0], catalogues[1]], sampling)?;
        Ok(if sizes[1] < sizes[0] { Direction::Backward } else { Direction::Forward })
    }

    fn sample_both(&self, ends: &[End; 2], catalogues: [&Catalogue; 2], sampling: Sampling) -> Result<[f64; 2], Stop> {
        let mut sizes = [0.0; 2];
        self.resources.thread_pool.for_each(
            ends.iter().zip(catalogues).zip(&mut sizes),
            |((end, catalogue), size)| {
                *size =
                    self.with_prober(end, Some(catalogue), |prober| prober.size(sampling))?.unwrap_or(f64::INFINITY);
                Ok::<(), Stop>(())
            },
        )?;
        Ok(sizes)
    }

    fn automaton(&self, catalogue: &Catalogue) -> Result<Arc<Automaton>, Stop> {
        let (size, depth) = (catalogue.size, self.learning_depth(catalogue));
        let learn = || Automaton::learn(size, depth, self.budget);
        self.resources.cached((size, depth), self.budget, || {
            let (name, build) = (stored_name(size, depth), || learn()?.to_words());
            Ok(Automaton::from_words(&self.resources.contents(name, self.budget, Automaton::is_well_formed, build)?))
        })
    }

    /// Builds or loads the automaton that goes with a catalogue. Returns its name in the store, if it has one.
    pub fn prepare_automaton(&self, catalogue: &Catalogue) -> Result<Option<String>, Stop> {
        self.automaton(catalogue).map(|_| stored_name(catalogue.size, self.learning_depth(catalogue)))
    }

    /// The length of the longest sequence that the automaton learns to prune. It is chosen so that learning takes far
    /// less time than building the catalogue's tables.
    fn learning_depth(&self, catalogue: &Catalogue) -> u8 {
        const MEMORY_TO_LEARN_16: u64 = 1_400_000_000;
        match catalogue.bytes() {
            ..1_000_000 => 8,
            1_000_000..10_000_000 => 12,
            bytes @ 1_000_000_000.. if self.budget.fits(bytes + MEMORY_TO_LEARN_16) => 16,
            _ => 14,
        }
    }
}

fn stored_name(size: Size, depth: u8) -> Option<String> {
    (depth > 8).then(|| format!("{size}-pruning-{depth}"))
}
