//! Choosing, for one board, which of a catalogue's views to look up.
//!
//! Every view costs a cache miss a node, and which of them prune well differs much from board to board. Before a long
//! pass it pays to try them on a pass that is a thousand times shorter.

use std::sync::Mutex;

use super::automaton::Automaton;
use super::kernel;
use crate::puzzle::sliding::SlidingBoard;
use crate::solver::pdb::{Catalogue, MAX_PATTERNS, MAX_VIEWS};
use crate::solver::{Budget, Crew, Stop, lock};

/// A pass shorter than this takes the first views as they come.
pub(super) const WORTH_CHOOSING: u64 = 2_000_000;
const FIRST_VIEWS: [usize; 2] = [0, 1];
/// How many times shorter a trial is than the pass that it is for.
const SCALE: u64 = 1000;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    cost: u64,
    views: Vec<usize>,
}

/// Making a node costs about as much as looking it up in one view.
fn cost(nodes: u64, views: &[usize]) -> u64 {
    nodes * (1 + views.len() as u64)
}

pub(super) struct Chooser<'a> {
    pub catalogue: &'a Catalogue,
    pub automaton: &'a Automaton,
    pub board: &'a SlidingBoard,
    pub goal: &'a SlidingBoard,
    pub crew: &'a Crew,
    pub budget: &'a Budget<'a>,
}

impl Chooser<'_> {
    /// The views for a pass of about `expected` nodes. From the first two, the best is added for as long as that saves
    /// more than it costs, and then any that no longer pays is dropped.
    pub fn views(&self, expected: u64) -> Result<Vec<usize>, Stop> {
        let all = 0..self.catalogue.views.len();
        if expected < WORTH_CHOOSING || all.len() <= FIRST_VIEWS.len() {
            return Ok(FIRST_VIEWS.to_vec());
        }
        let (bound, nodes) = self.trial_bound(expected / SCALE)?;
        let mut best = Choice { cost: cost(nodes, &FIRST_VIEWS), views: FIRST_VIEWS.to_vec() };
        let most = MAX_VIEWS.min(MAX_PATTERNS / self.catalogue.views[0].patterns.len());
        let added = |views: &[usize]| {
            all.clone()
                .filter(|view| views.len() < most && !views.contains(view))
                .map(|view| [&[view], views].concat())
                .collect()
        };
        let dropped = |views: &[usize]| {
            (0..views.len()).filter(|_| views.len() > 2).map(|at| [&views[..at], &views[at + 1..]].concat()).collect()
        };
        for changes in [&added as &dyn Fn(&[usize]) -> Vec<Vec<usize>>, &dropped] {
            while let Some(better) = self.best_of(changes(&best.views), bound, best.cost)? {
                best = better;
            }
        }
        Ok(best.views)
    }

    /// The cheapest of the candidates, if any costs less than `to_beat`.
    fn best_of(&self, candidates: Vec<Vec<usize>>, bound: u32, to_beat: u64) -> Result<Option<Choice>, Stop> {
        let choices = Mutex::new(Vec::new());
        self.crew.for_each(candidates.into_iter(), |views| {
            let cost = cost(self.trial(&views, bound)?, &views);
            lock(&choices).extend((cost < to_beat).then_some(Choice { cost, views }));
            Ok(())
        })?;
        Ok(lock(&choices).drain(..).min())
    }

    /// The least bound that takes `wanted` nodes, among those that are known to have no solution, and what it takes.
    fn trial_bound(&self, wanted: u64) -> Result<(u32, u64), Stop> {
        let proven = self.budget.lower_bound();
        let mut bound = proven % 2 + 2 * (proven / 4);
        loop {
            let nodes = self.trial(&FIRST_VIEWS, bound)?;
            if nodes >= wanted || bound + 4 > proven {
                return Ok((bound, nodes));
            }
            bound += 2;
        }
    }

    fn trial(&self, views: &[usize], bound: u32) -> Result<u64, Stop> {
        let (catalogue, mut meter) = (self.catalogue.with_views(views), self.budget.meter(self.catalogue.size.cells()));
        kernel::new(&catalogue, self.automaton, self.board, self.goal).probe(&[], bound, &mut meter)?;
        Ok(meter.total())
    }
}
