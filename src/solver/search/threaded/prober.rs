//! What the threaded IDA* needs of a puzzle.

use crate::puzzle::Move;
use crate::solver::limits::{Budget, Meter};
use crate::solver::search::textbook::{Search, ida};
use crate::solver::space::{Estimator, Space};
use crate::stop::Stop;

/// A search of one board with one heuristic. It can search each subtree separately, given the moves that lead to it.
pub(crate) trait Prober: Sync {
    fn estimate(&self) -> u32;

    /// The moves that might follow `prefix` in a solution of `bound` moves, in dictionary order, each with its
    /// *slack*: a number that grows with the room that it leaves under the bound, and is 0 if there is none.
    fn branches(&self, prefix: &[Move], bound: u32) -> Vec<(Move, u32)>;

    /// The first solution of `bound` moves that begins with `prefix`, given that there is no shorter one.
    fn probe(&self, prefix: &[Move], bound: u32, meter: &mut Meter) -> Result<Option<Vec<Move>>, Stop>;

    /// About how many boards a pass expands, if this search can tell.
    fn size(&self, _: Sampling) -> Result<Option<f64>, Stop> {
        Ok(None)
    }
}

/// What to estimate, and how carefully.
#[derive(Clone, Copy)]
pub(crate) struct Sampling<'a> {
    pub bound: u32,
    /// Paths that come before this one are left out.
    pub from: &'a [Move],
    /// So are those that come after this one, unless they begin with it.
    pub until: &'a [Move],
    /// About how many boards are kept for each depth and slack.
    pub boards: usize,
    pub seed: u64,
    pub budget: &'a Budget<'a>,
}

/// The textbook IDA* serves a puzzle that has no faster search of its own.
impl<S: Space, E: Estimator<S::Board>> Prober for Search<'_, S, E> {
    fn estimate(&self) -> u32 {
        self.estimator.estimate(self.start)
    }

    fn branches(&self, prefix: &[Move], bound: u32) -> Vec<(Move, u32)> {
        let branch = |&step: &Move| {
            let (mut board, path) = (self.start.clone(), [prefix, &[step]].concat());
            path.iter().all(|&step| self.space.play(&mut board, step)).then_some(())?;
            // A run may go on for nothing, and so do the work of the first move that the estimate counts.
            let estimate = self.estimator.estimate(&board).saturating_sub(self.space.has_runs().into());
            Some((step, bound.checked_sub(self.space.length_of(&path) + estimate)?))
        };
        self.space.moves().iter().filter(|step| prefix.last() != Some(&step.inverse())).filter_map(branch).collect()
    }

    fn probe(&self, prefix: &[Move], bound: u32, meter: &mut Meter) -> Result<Option<Vec<Move>>, Stop> {
        ida::probe(self, prefix, bound, meter)
    }
}
