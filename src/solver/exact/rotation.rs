//! The distance of every Rotation Game board.
//!
//! For one symbol, all that matters is the set of cells that hold it. A board's distance is the least over its symbols.

use std::sync::Arc;

use super::{UNSEEN, descend};
use crate::puzzle::Move;
use crate::puzzle::rotation::{CENTRE, CellSet, RotationBoard, pull};
use crate::solver::memory::filled;
use crate::solver::rank::{SubsetRanks, binomial, subsets};
use crate::solver::search::Estimator;
use crate::solver::shelf::Shelf;
use crate::solver::{Budget, Stop};

/// By the number of cells in a set.
pub(crate) type RotationTables = Shelf<usize, SetTable>;

/// For each set of a given number of cells, the moves that it takes to cover the centre.
pub(crate) struct SetTable {
    ranks: SubsetRanks,
    distances: Vec<u8>,
}

impl SetTable {
    /// The table for sets of `count` cells, which is at least eight.
    pub fn of(count: usize, tables: &RotationTables, budget: &Budget) -> Result<Arc<Self>, Stop> {
        tables.get_or_make(count, budget, || Self::build(count, budget))
    }

    fn build(count: usize, budget: &Budget) -> Result<Self, Stop> {
        let ranks = SubsetRanks::new(RotationBoard::CELLS, count);
        let total = binomial(RotationBoard::CELLS, count) as usize;
        let mut distances = filled(UNSEEN, total)?;
        // The queue has a spare place, so that a set can be written before it is known to be new: whether it is
        // follows no pattern, and a branch on that would be the main cost.
        let (mut queue, mut head, mut tail) = (filled(0, total + 1)?, 0, 0);
        for set in covering_sets(count) {
            (distances[ranks.rank(set.into())], queue[tail]) = (0, set);
            tail += 1;
        }
        for distance in 1..UNSEEN {
            budget.options.watch.check()?;
            for at in std::mem::replace(&mut head, tail)..tail {
                let set = queue[at];
                for next in Move::PULLS.map(|step| pull(set, step)) {
                    let known = &mut distances[ranks.rank(next.into())];
                    queue[tail] = next;
                    tail += usize::from(*known == UNSEEN);
                    *known = distance.min(*known);
                }
            }
        }
        Ok(Self { ranks, distances })
    }

    #[inline]
    pub fn distance(&self, set: CellSet) -> u8 {
        self.distances[self.ranks.rank(set.into())]
    }
}

/// The sets of `count` cells that include the centre.
fn covering_sets(count: usize) -> impl Iterator<Item = CellSet> {
    // The sixteen outer cells lie in four runs: 0-5, 9-10, 13-14 and 18-23.
    let spread = |outer: CellSet| outer & 0x3F | (outer & 0xC0) << 3 | (outer & 0x300) << 5 | (outer & 0xFC00) << 8;
    subsets(16, count - 8).map(move |outer| CENTRE | spread(outer as CellSet))
}

/// True distances of the boards that have one mix of symbols.
pub(crate) struct RotationDistances {
    /// By symbol; `None` for one with too few cells to fill the centre.
    tables: [Option<Arc<SetTable>>; 3],
}

impl RotationDistances {
    pub fn new(mix: RotationBoard, tables: &RotationTables, budget: &Budget) -> Result<Self, Stop> {
        let counts = mix.sets().map(|set| set.count_ones() as usize);
        let mut found = [None, None, None];
        for (symbol, &count) in counts.iter().enumerate().filter(|&(_, &count)| count >= 8) {
            found[symbol] = match counts[..symbol].iter().position(|&earlier| earlier == count) {
                Some(twin) => found[twin].clone(),
                None => Some(
                    SetTable::of(count, tables, budget).inspect(|table| budget.hold(table.distances.len() as u64))?,
                ),
            };
        }
        Ok(Self { tables: found })
    }

    /// The moves that each symbol needs to fill the centre, if it can.
    pub fn by_symbol(&self, board: RotationBoard) -> [Option<u8>; 3] {
        let sets = board.sets();
        [0, 1, 2].map(|symbol| Some(self.tables[symbol].as_ref()?.distance(sets[symbol])))
    }

    /// Takes at each step the first letter that brings *any* symbol still tied for the least one step closer.
    /// Solving the symbols one after another would find a shortest solution, but often not the first.
    pub fn solve(&self, board: RotationBoard, budget: &Budget) -> Result<Vec<Move>, Stop> {
        let distance = self.start(&board);
        let mut tied = board.sets().map(|set| (set, None));
        for ((set, table), own) in tied.iter_mut().zip(&self.tables) {
            *table = own.as_deref().filter(|table| table.distance(*set) == distance);
        }
        descend(distance, &Move::PULLS, budget, |step, left| {
            let next = tied.map(|(set, table)| {
                let Some(table) = table else { return (set, None) };
                let set = pull(set, step);
                (set, (table.distance(set) == left).then_some(table))
            });
            let is_closer = next.iter().any(|(_, table)| table.is_some());
            tied = if is_closer { next } else { tied };
            Some(is_closer)
        })
    }
}

impl Estimator<RotationBoard> for RotationDistances {
    type Memo = u8;

    fn start(&self, board: &RotationBoard) -> u8 {
        self.by_symbol(*board).into_iter().flatten().fold(UNSEEN, u8::min)
    }

    fn value(&self, memo: &u8) -> u32 {
        (*memo).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::Options;

    #[test]
    fn sets_of_eight_lie_at_the_known_distances() {
        let table = SetTable::build(8, &Budget::new(&Options::new())).unwrap();
        let mut counts = [0; 15];
        table.distances.iter().for_each(|&distance| counts[usize::from(distance)] += 1);
        assert_eq!(counts, [1, 8, 44, 208, 876, 3220, 10498, 30236, 73982, 146466, 208170, 178588, 72941, 10045, 188]);
    }

    #[test]
    fn every_mix_is_solvable() {
        for count in 9..=24 {
            let table = SetTable::build(count, &Budget::new(&Options::new())).unwrap();
            assert!(!table.distances.contains(&UNSEEN), "{count} cells");
        }
    }
}
