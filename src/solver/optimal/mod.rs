//! The tuned IDA* for sliding boards: stronger tables as they come to pay, a pruning automaton, and every core.

mod automaton;
mod kernel;
mod machine;
mod split;

use std::sync::Arc;
use std::time::Duration;

use self::automaton::Automaton;
use self::split::Pass;
use super::heuristic::LinearConflict;
use super::pdb::{Catalogue, Family, Library};
use super::search::{Estimator, Search, Sliding, ida};
use super::shelf::Shelf;
use super::{Budget, Crew, Heuristic, Meter, Stop};
use crate::puzzle::sliding::SlidingBoard;
use crate::puzzle::{Move, Size};

/// By size and the length of the sequences learned.
pub(super) type Automata = Shelf<(Size, u8), Automaton>;

/// Roughly what one expansion costs. Work is reckoned in nodes, not by the clock, so that a run repeats exactly.
const NODE_TIME: Duration = Duration::from_nanos(50);
/// About how many times larger each pass is than the last.
const GROWTH: u64 = 6;

/// One board under one heuristic, searched in parts.
trait Prober: Sync {
    fn estimate(&self) -> u32;

    /// Whether a solution of `bound` moves might begin with `prefix`.
    fn admits(&self, prefix: &[Move], bound: u32) -> bool;

    /// The first solution of `bound` moves that begins with `prefix`, given that there is no shorter one.
    fn probe(&self, prefix: &[Move], bound: u32, meter: &mut Meter) -> Result<Option<Vec<Move>>, Stop>;
}

/// Linear conflict needs no table, so it takes the first passes of every size and all those of the largest.
impl Prober for Search<'_, Sliding<'_>, LinearConflict> {
    fn estimate(&self) -> u32 {
        self.estimator.estimate(self.start)
    }

    fn admits(&self, prefix: &[Move], bound: u32) -> bool {
        let mut board = self.start.clone();
        prefix.windows(2).all(|pair| pair[0] != pair[1].inverse())
            && prefix.iter().all(|&step| board.slide(step))
            && prefix.len() as u32 + self.estimator.estimate(&board) <= bound
    }

    fn probe(&self, prefix: &[Move], bound: u32, meter: &mut Meter) -> Result<Option<Vec<Move>>, Stop> {
        ida::probe(self, prefix, bound, meter)
    }
}

pub(super) struct Tuned<'a> {
    pub library: &'a Library,
    pub automata: &'a Automata,
    pub crew: &'a Crew,
    pub budget: &'a Budget<'a>,
}

impl Tuned<'_> {
    /// The dictionary-first shortest solution of a solvable board. `heuristic` is kept at the one in use.
    pub fn solve(
        &self,
        board: &SlidingBoard,
        goal: &SlidingBoard,
        heuristic: &mut Heuristic,
    ) -> Result<Vec<Move>, Stop> {
        let family = self.library.family(goal.size(), goal.blank(), self.budget)?;
        if self.budget.options.heuristic == Some(Heuristic::Pdb) && family.best().is_none() {
            self.library.open(&family, 0, self.crew.threads(), self.budget)?;
        }
        let mut expected = 0;
        loop {
            let best = family.best();
            let found = match &best {
                Some((tier, catalogue)) => {
                    *heuristic = Heuristic::Pdb;
                    let automaton = self.automaton(catalogue)?;
                    let kernel = kernel::new(catalogue, &automaton, board, goal);
                    let found = self.deepen(&*kernel, goal.size(), &family, Some(*tier), &mut expected);
                    self.budget.hold(catalogue.bytes().saturating_sub(self.budget.held()));
                    found?
                }
                None => {
                    *heuristic = Heuristic::LinearConflict;
                    let (space, estimator) = (&Sliding::new(goal), &LinearConflict::new(goal));
                    let search = Search { space, start: board, estimator, budget: self.budget };
                    self.deepen(&search, goal.size(), &family, None, &mut expected)?
                }
            };
            if let Some(moves) = found {
                return Ok(moves);
            }
            expected /= GROWTH;
        }
    }

    /// Makes passes under a rising bound until one finds a solution, or there is a stronger tier than `tier`.
    /// `expected` is kept at the likely size of the next pass.
    fn deepen(
        &self,
        prober: &dyn Prober,
        size: Size,
        family: &Family,
        tier: Option<usize>,
        expected: &mut u64,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let budget = self.budget;
        let time_of = |nodes: u64| Duration::from_nanos(nodes.saturating_mul(NODE_TIME.as_nanos() as u64));
        budget.prove(prober.estimate());
        while family.best().map(|(best, _)| best) == tier {
            let (bound, before) = (budget.lower_bound(), budget.expanded());
            if bound > budget.depth() {
                return Err(Stop::DEPTH);
            }
            let found = Pass { prober, bound, cells: size.cells(), budget }.run(*expected, self.crew)?;
            family.charge(time_of(budget.expanded() - before));
            if found.is_some() {
                return Ok(found);
            }
            // Each move changes the blank's colour on a chessboard, so all solutions have one parity.
            budget.prove(bound + 2);
            *expected = GROWTH * (budget.expanded() - before);
            self.library.upgrade(family, time_of(budget.nodes_left().min(*expected)), self.crew.threads(), budget)?;
        }
        Ok(None)
    }

    fn automaton(&self, catalogue: &Catalogue) -> Result<Arc<Automaton>, Stop> {
        let (size, depth) = (catalogue.size, learning_depth(catalogue));
        let learn = || Automaton::learn(size, depth, self.budget);
        self.automata.get_or_make((size, depth), self.budget, || match stored_name(size, depth) {
            Some(name) => {
                let words = self
                    .library
                    .store
                    .get_or_build(&name, self.budget, Automaton::is_well_formed, || learn()?.to_words())?;
                Ok(Automaton::from_words(&words))
            }
            None => learn(),
        })
    }

    /// Gets the automaton that goes with a catalogue, and gives its name if it is one that is stored.
    pub fn prepare_automaton(&self, catalogue: &Catalogue) -> Result<Option<String>, Stop> {
        self.automaton(catalogue).map(|_| stored_name(catalogue.size, learning_depth(catalogue)))
    }
}

/// As much as takes far less time to learn than the catalogue's tables take to build.
fn learning_depth(catalogue: &Catalogue) -> u8 {
    match catalogue.bytes() {
        ..1_000_000 => 8,
        1_000_000..10_000_000 => 12,
        _ => std::env::var("D").map_or(14, |d| d.parse().unwrap()),
    }
}

fn stored_name(size: Size, depth: u8) -> Option<String> {
    (depth > 8).then(|| format!("{size}-pruning-{depth}"))
}
