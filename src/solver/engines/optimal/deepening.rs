//! The loop of the tuned IDA*: passes under a rising bound, each recorded in a [`Proof`].
//!
//! The pass that finds a solution is the largest by far. So before a long pass, beam searches look for a solution. If
//! one is as short as the bound, that pass is never made: the length is proven, and [`first`](super::first) finds the
//! dictionary's first if that is wanted.

use std::time::Duration;

use super::tuned::{End, Tuned};
use crate::puzzle::Move;
use crate::puzzle::sliding::SlidingBoard;
use crate::solver::engines::fast;
use crate::solver::limits::{Budget, Heuristic, Workload};
use crate::solver::proof::{Direction, Journal, Proof};
use crate::solver::search::{Pass, Prober, Sampling};
use crate::stop::Stop;

/// About how many times larger each pass is than the last.
const GROWTH: u64 = 6;
/// From this many boards on, a pass is worth planning: choosing its direction, and trying beam searches first.
const LONG_PASS: u64 = 2_000_000;
/// From this many boards on, the time that a pass has left is estimated.
const FORECAST_PASS: u64 = 20_000_000;
/// With a solution that is more passes away than this, only the current pass is estimated.
const MOST_PASSES_FORECAST: u32 = 8;
/// A pass is sampled with one board of each kind for this many of its own. That takes about 2% of its time. On
/// 5x5, the standard error is about 25% with 150 boards, and falls with the square root of their number.
const NODES_PER_SAMPLE: u64 = 1_000_000;
/// The widest beam search before a pass may take this share of the time of the pass.
const BEAM_SHARE: f64 = 0.12;
/// A solution that is found backwards is not the dictionary's first, which takes further searches. So when that is
/// wanted, a backward pass must be this many times cheaper.
const BACKWARD_MARGIN: f64 = 1.5;

/// A shortest solution of a solvable board: the first in dictionary order, unless the options accept any. `heuristic`
/// is updated as the search goes on, so that it always names the heuristic in use.
pub(crate) fn solve(
    tuned: Tuned,
    [board, goal]: [&SlidingBoard; 2],
    heuristic: &mut Heuristic,
) -> Result<Vec<Move>, Stop> {
    match &tuned.budget.options.journal {
        Some(journal) => Deepening::new(tuned, [board, goal], journal).run(heuristic),
        None => Deepening::new(tuned, [board, goal], &Journal::new(board, goal)).run(heuristic),
    }
}

pub(super) struct Deepening<'a> {
    pub(super) tuned: Tuned<'a>,
    pub(super) budget: &'a Budget<'a>,
    /// The board and the goal.
    pub(super) boards: [&'a SlidingBoard; 2],
    pub(super) journal: &'a Journal,
    /// The boards that earlier runs expanded.
    earlier: u64,
    /// Whether the answer must be the dictionary's first.
    wants_first: bool,
    /// About how many boards the next pass will expand.
    pub(super) expected: u64,
    /// [`LONG_PASS`], except in tests.
    pub(super) long_pass: u64,
}

impl<'a> Deepening<'a> {
    pub fn new(tuned: Tuned<'a>, boards: [&'a SlidingBoard; 2], journal: &'a Journal) -> Self {
        let (budget, proof) = (tuned.budget, journal.proof());
        let wants_first = !budget.options.any && proof.shard.is_none();
        let earlier = proof.expanded;
        Self { tuned, budget, boards, journal, earlier, wants_first, expected: earlier, long_pass: LONG_PASS }
    }

    pub fn run(mut self, heuristic: &mut Heuristic) -> Result<Vec<Move>, Stop> {
        let result = self.search(heuristic);
        self.record(|_| ()).and(result)
    }

    fn search(&mut self, heuristic: &mut Heuristic) -> Result<Vec<Move>, Stop> {
        if let Some(moves) = self.answer()? {
            return Ok(moves);
        }
        self.begin()?;
        loop {
            self.plan()?;
            if let Some(moves) = self.answer()? {
                return Ok(moves);
            }
            let end = self.end()?;
            let catalogue = end.catalogue();
            *heuristic = if catalogue.is_some() { Heuristic::Pdb } else { Heuristic::LinearConflict };
            { self.tuned }.with_prober(&end, catalogue, |prober| self.deepen(&end, prober))?;
        }
    }

    /// Gives a new shard its direction, and opens the tables that the search has already earned or was told to use.
    fn begin(&mut self) -> Result<(), Stop> {
        let proof = self.journal.proof();
        if proof.shard.is_some() && proof.bound == 0 {
            let direction = self.tuned.agreed_direction(self.boards)?;
            self.record(|proof| proof.turn(direction))?;
        }
        let (end, options) = (self.end()?, self.budget.options);
        if (options.heuristic == Some(Heuristic::Pdb) || !options.partitions.is_empty()) && end.tier().is_none() {
            end.family.open_best_of(0..1, self.tuned.resources, self.budget)?;
        }
        if self.earlier > 0 {
            end.family.charge(self.time_of(self.earlier));
            self.upgrade(&end)?;
        }
        Ok(())
    }

    /// The solution, once the proof is complete.
    fn answer(&self) -> Result<Option<Vec<Move>>, Stop> {
        let proof = self.journal.proof();
        // A solution below the bound would be a fault. It ends the search, and the solver's last check reports it.
        let is_done =
            proof.is_settled() && (!self.wants_first || proof.has_first() || proof.best_length() < Some(proof.bound));
        match proof.best {
            Some(best) if is_done && best.len() <= self.budget.depth() as usize => Ok(Some(best)),
            _ if proof.bound > self.budget.depth() => Err(Stop::DEPTH),
            _ => Ok(None),
        }
    }

    /// Prepares the next pass.
    fn plan(&mut self) -> Result<(), Stop> {
        let proof = self.journal.proof();
        let is_new_pass = proof.next.is_empty() && !proof.is_settled() && proof.bound <= self.budget.depth();
        if is_new_pass && self.affordable() >= self.long_pass {
            if proof.shard.is_none() && self.budget.options.partitions.is_empty() {
                self.choose_direction(&proof)?;
            }
            // A forward pass must search all that comes before the dictionary's first, whatever a beam finds.
            if !self.wants_first || self.journal.proof().direction == Direction::Backward {
                self.try_beams()?;
            }
        }
        let proof = self.journal.proof();
        if self.wants_first && proof.is_settled() && proof.direction == Direction::Backward {
            self.record(|proof| proof.turn(Direction::Forward))?;
            self.upgrade(&self.end()?)?;
        }
        Ok(())
    }

    fn choose_direction(&mut self, proof: &Proof) -> Result<(), Stop> {
        let Some(sizes) = self.sizes_from_both_ends(self.boards, proof.direction, proof.bound)? else { return Ok(()) };
        let margin = if self.wants_first { BACKWARD_MARGIN } else { 1.0 };
        let direction = if sizes[1] * margin < sizes[0] { Direction::Backward } else { Direction::Forward };
        self.expected = sizes[direction as usize] as u64;
        self.record(|proof| proof.turn(direction))
    }

    /// About how many boards a pass between two boards expands forwards and backwards, if both ends have tables.
    pub(super) fn sizes_from_both_ends(
        &self,
        boards: [&SlidingBoard; 2],
        in_use: Direction,
        bound: u32,
    ) -> Result<Option<[f64; 2]>, Stop> {
        let [forward, backward] = Direction::BOTH.map(|direction| self.tuned.end(boards, direction));
        let patience = self.time_of(self.affordable()) / 2;
        self.tuned.sizes(&[forward?, backward?], in_use, patience, self.sampling(bound, &[]))
    }

    /// Runs ever wider beam searches, until one matches the bound or they have used their share of the time.
    fn try_beams(&self) -> Result<(), Stop> {
        let widest = self.beam_width(self.journal.proof().bound);
        for width in [widest / 3, widest] {
            let proof = self.journal.proof();
            if !proof.is_settled() && width / 2 > proof.beam_width {
                self.record(|proof| proof.beam_width = width)?;
                let depth = proof.best_length().map_or(usize::MAX, |length| length as usize - 2);
                if let Some(moves) = self.beam(self.boards, width, depth)? {
                    self.record(|proof| proof.offer(moves))?;
                }
            }
        }
        Ok(())
    }

    /// The widest beam that the next pass can pay for.
    pub(super) fn beam_width(&self, length: u32) -> usize {
        fast::width_within(self.time_of(self.affordable()).mul_f64(BEAM_SHARE), self.boards[0].size(), length)
    }

    /// A way of at most `depth` moves between two boards, if beam searches find one.
    pub(super) fn beam(&self, ends: [&SlidingBoard; 2], width: usize, depth: usize) -> Result<Option<Vec<Move>>, Stop> {
        let search = || fast::search_from_both_ends(ends, width, depth, &self.tuned.resources.thread_pool, self.budget);
        match if width > 0 { search() } else { Ok(None) } {
            Err(Stop::MEMORY) => Ok(None),
            found => found,
        }
    }

    /// Makes passes until there is something to plan: a solution, stronger tables, or a long pass.
    fn deepen(&mut self, end: &End, prober: &dyn Prober) -> Result<(), Stop> {
        let tier = end.tier();
        self.budget.prove(prober.estimate());
        self.record(|proof| proof.raise(prober.estimate()))?;
        match self.journal.proof() {
            proof if !self.wants_first || !proof.is_settled() => {}
            proof if proof.direction == Direction::Forward => self.answer_questions(prober)?,
            // The estimate alone has proven the length, and the next plan turns the search round.
            _ => return Ok(()),
        }
        while self.answer()?.is_none() {
            let (proof, before) = (self.journal.proof(), self.budget.expanded());
            let found = self.pass(prober, &proof, &[], self.workload(prober, &proof)?)?;
            let spent = self.budget.expanded() - before;
            end.family.charge(self.time_of(spent));
            if let Some(path) = found {
                return self.accept(path, proof.direction);
            }
            // Each move takes the blank to the other colour of a chessboard, so the lengths of a board's solutions are
            // all even or all odd. The bound can therefore rise by two.
            self.record(|proof| proof.raise(proof.bound + 2))?;
            self.expected = GROWTH.saturating_mul(if proof.next.is_empty() { spent } else { spent.max(self.expected) });
            if self.answer()?.is_some() {
                break;
            }
            self.upgrade(end)?;
            if end.tier() != tier {
                self.expected /= 2;
                break;
            }
            if self.expected >= self.long_pass {
                break;
            }
        }
        Ok(())
    }

    /// Searches the proof's pass from where it stands, up to the paths that begin with `until`.
    pub(super) fn pass(
        &self,
        prober: &dyn Prober,
        proof: &Proof,
        until: &[Move],
        workload: Option<Workload>,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let (budget, forecast) = (self.budget, &self.budget.forecast);
        forecast.begin(workload, budget);
        let advance = |next: &[Move]| {
            // Two threads may report out of order.
            self.record(|proof| proof.next = next.max(&proof.next).to_vec())?;
            forecast.refresh(budget, || self.size(prober, proof, proof.bound, [next, until]))
        };
        let pass = Pass {
            any: !self.wants_first || proof.direction == Direction::Backward,
            from: &proof.next,
            until,
            shard: proof.shard,
            on_advance: (budget.options.journal.is_some() || workload.is_some()).then_some(&advance),
            ..Pass::new(prober, proof.bound, self.boards[0].size().cells(), budget)
        };
        let expected = workload.map_or(self.expected, |workload| workload.this_pass as u64);
        let found = pass.run(expected, &self.tuned.resources.thread_pool)?;
        forecast.begin(None, budget);
        Ok(found)
    }

    fn accept(&self, path: Vec<Move>, direction: Direction) -> Result<(), Stop> {
        self.record(|proof| match direction {
            Direction::Forward if self.wants_first => (proof.next, proof.best) = (path.clone(), Some(path)),
            _ => proof.offer(direction.solution(path)),
        })
    }

    /// What is left to search, if the pass is long and somebody may want to know.
    fn workload(&self, prober: &dyn Prober, proof: &Proof) -> Result<Option<Workload>, Stop> {
        if self.expected < FORECAST_PASS || self.budget.options.concurrent_searches > 0 {
            return Ok(None);
        }
        let Some(this_pass) = self.size(prober, proof, proof.bound, [&proof.next, &[]])? else { return Ok(None) };
        let below_best = proof.best_length().map(|length| if self.wants_first { length } else { length - 2 });
        let last = below_best.into_iter().chain(self.budget.options.depth).min();
        let later_passes = |last| {
            let sizes = (proof.bound + 2..=last).step_by(2).map(|bound| self.size(prober, proof, bound, [&[], &[]]));
            sizes.map(|size| size.map(Option::unwrap_or_default)).sum::<Result<f64, Stop>>()
        };
        let later =
            last.filter(|&last| last <= proof.bound + 2 * MOST_PASSES_FORECAST).map(later_passes).transpose()?;
        Ok(Some(Workload { this_pass, later }))
    }

    /// About how many boards this search, or this shard of it, expands in a part of a pass. The direction was chosen for
    /// having the smaller sample, which is therefore likely to be too small. So this one has another seed.
    fn size(
        &self,
        prober: &dyn Prober,
        proof: &Proof,
        bound: u32,
        [from, until]: [&[Move]; 2],
    ) -> Result<Option<f64>, Stop> {
        let shards = proof.shard.map_or(1, |shard| shard.count);
        Ok(prober
            .size(Sampling { until, seed: !self.earlier, ..self.sampling(bound, from) })?
            .map(|size| size / shards as f64))
    }

    pub(super) fn sampling<'s>(&'s self, bound: u32, from: &'s [Move]) -> Sampling<'s> {
        let boards = (self.affordable() / NODES_PER_SAMPLE).clamp(24, 2000) as usize;
        // A run that goes on from another draws other samples, and so does not repeat a choice that got nowhere.
        Sampling { bound, from, until: &[], boards, seed: self.earlier, budget: self.budget }
    }

    fn end(&self) -> Result<End<'a>, Stop> {
        self.tuned.end(self.boards, self.journal.proof().direction)
    }

    fn upgrade(&self, end: &End) -> Result<(), Stop> {
        let next_pass = self.time_of(self.budget.nodes_left().min(self.expected));
        end.family.upgrade(next_pass, self.tuned.resources, self.budget)
    }

    pub(super) fn record(&self, change: impl FnOnce(&mut Proof)) -> Result<(), Stop> {
        self.journal.update(|proof| {
            change(proof);
            proof.expanded = self.earlier.saturating_add(self.budget.expanded());
            // A shard's bound holds only for its own share.
            if proof.shard.is_none() {
                self.budget.prove(proof.bound);
            }
        })
    }

    /// How many boards of the next pass the limits allow.
    pub(super) fn affordable(&self) -> u64 {
        self.expected.min(self.boards_left())
    }

    /// About how many more boards the limits allow.
    pub(super) fn boards_left(&self) -> u64 {
        let in_time = self.budget.time_left().div_duration_f64(self.time_of(1))
            * self.tuned.resources.thread_pool.threads() as f64;
        self.budget.nodes_left().min(in_time as u64)
    }

    /// Roughly how long one core takes to expand this many boards. Time is estimated from node counts and not read from
    /// the clock, so that a run can be repeated exactly.
    fn time_of(&self, nodes: u64) -> Duration {
        Duration::from_nanos(nodes.saturating_mul(if self.boards[0].size().cells() <= 16 { 50 } else { 120 }))
    }
}
