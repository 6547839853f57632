//! One pass of IDA* on several cores, with the answer that one core would give.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::prober::Prober;
use super::split::{Subtree, subtrees};
use crate::host::{ThreadPool, lock};
use crate::puzzle::Move;
use crate::solver::limits::Budget;
use crate::solver::proof::Shard;
use crate::stop::Stop;

/// A pass that expands fewer boards than this ends before another thread could help.
const WORTH_SPLITTING: u64 = 20_000;
/// Subtrees differ hugely in size, so it takes many to keep the cores evenly busy.
const NODES_PER_SUBTREE: u64 = 200_000;
const FEWEST_SUBTREES_A_THREAD: u64 = 12;
const MOST_SUBTREES: u64 = 200_000;

/// Is told that all paths before the given one, in dictionary order, have been searched in vain.
type OnAdvance<'a> = &'a (dyn Fn(&[Move]) -> Result<(), Stop> + Sync);

pub(crate) struct Pass<'a> {
    pub prober: &'a dyn Prober,
    pub bound: u32,
    pub cells: usize,
    pub budget: &'a Budget<'a>,
    /// Any solution will do, and not only the first.
    pub any: bool,
    /// Paths that come before this one are skipped.
    pub from: &'a [Move],
    /// So are those that come after this one, unless they begin with it.
    pub until: &'a [Move],
    /// Paths of other shards are skipped.
    pub shard: Option<Shard>,
    pub on_advance: Option<OnAdvance<'a>>,
}

impl<'a> Pass<'a> {
    /// A whole pass.
    pub fn new(prober: &'a dyn Prober, bound: u32, cells: usize, budget: &'a Budget<'a>) -> Self {
        Self {
            prober,
            bound,
            cells,
            budget,
            any: budget.options.any,
            from: &[],
            until: &[],
            shard: None,
            on_advance: None,
        }
    }

    /// The first solution within the bound, in a pass that is expected to expand about `nodes` boards.
    pub fn run(&self, nodes: u64, thread_pool: &ThreadPool) -> Result<Option<Vec<Move>>, Stop> {
        // Use one thread if the pass is small, or if it may reach the node limit. One thread stops exactly at that
        // limit, while several would overrun it.
        let (is_large, one_thread) = (nodes >= WORTH_SPLITTING, ThreadPool::new(1));
        let thread_pool = if is_large && self.budget.nodes_left() >= nodes { thread_pool } else { &one_thread };
        let is_whole = self.from.is_empty() && self.until.is_empty() && self.shard.is_none();
        if is_whole && thread_pool.threads() == 1 && !(is_large && self.on_advance.is_some()) {
            return self.prober.probe(&[], self.bound, &mut self.budget.meter(self.cells));
        }
        let fewest = FEWEST_SUBTREES_A_THREAD * thread_pool.threads() as u64;
        // Splitting expands boards too, and must leave most of a node limit for the search.
        let wanted = (nodes / NODES_PER_SUBTREE).min(MOST_SUBTREES).min(self.budget.nodes_left() / 100).max(fewest);
        self.search(&subtrees(self, wanted as usize)?, thread_pool)
    }

    /// Subtrees are handed out in dictionary order, and the earliest that holds a solution wins.
    fn search(&self, subtrees: &[Subtree], thread_pool: &ThreadPool) -> Result<Option<Vec<Move>>, Stop> {
        let (winner, best) = (AtomicUsize::new(usize::MAX), Mutex::new(None));
        let refuted = Mutex::new(Refuted { each: vec![false; subtrees.len()], leading: 0 });
        thread_pool.for_each(subtrees.iter().enumerate(), |(number, subtree)| {
            let is_beaten = || winner.load(Relaxed) < if self.any { usize::MAX } else { number };
            if is_beaten() {
                return Ok(());
            }
            let meter = || self.budget.meter(self.cells).giving_up_when(&is_beaten);
            let result = self.prober.probe(&subtree.prefix, self.bound, &mut meter());
            match result {
                Ok(Some(moves)) => {
                    let mut best = lock(&best);
                    if winner.fetch_min(number, Relaxed) > number {
                        *best = Some(moves);
                    }
                    Ok(())
                }
                Ok(None) => {
                    let next = lock(&refuted).add(number).and_then(|next| subtrees.get(next));
                    self.on_advance.zip(next).map_or(Ok(()), |(tell, next)| tell(&next.prefix))
                }
                Err(stop) if !is_beaten() => Err(stop),
                Err(_) => Ok(()),
            }
        })?;
        Ok(lock(&best).take())
    }
}

/// The subtrees that are known to hold no solution.
struct Refuted {
    each: Vec<bool>,
    /// How many of the first subtrees are all refuted.
    leading: usize,
}

impl Refuted {
    /// Returns the first subtree that is still open, if that has changed.
    fn add(&mut self, number: usize) -> Option<usize> {
        self.each[number] = true;
        let gained = self.each[self.leading..].iter().take_while(|&&is_refuted| is_refuted).count();
        self.leading += gained;
        (gained > 0).then_some(self.leading)
    }
}
