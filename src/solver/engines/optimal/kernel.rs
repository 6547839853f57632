//! The [`Prober`] that uses pattern databases: it sets up one board for the hot loop, and searches its subtrees.

use super::automaton::Automaton;
use super::node::{Path, Width};
use super::rules::Rules;
use super::sample::count_nodes;
use super::subtree::{search_with_few, search_with_many};
use super::wide::WideNode;
use crate::host::machine;
use crate::puzzle::Move;
use crate::puzzle::sliding::SlidingBoard;
use crate::solver::limits::Meter;
use crate::solver::search::{Prober, Sampling};
use crate::solver::tables::pdb::{Catalogue, MAX_OWN_PARTITIONS, MAX_PATTERNS, SHORT_ROW_CELLS};
use crate::stop::Stop;

/// As a count of partitions: more than a user may give, so that boards are [narrowed](super::narrowing).
const MANY: usize = MAX_OWN_PARTITIONS + 1;

struct Kernel<'a, W: Width, const PATTERNS: usize, const PARTITIONS: usize> {
    rules: Rules<'a, W>,
    root: WideNode<W, PATTERNS>,
}

/// Makes the kernel with the smallest node type that can hold this catalogue's patterns and partitions. Its [`Width`]
/// must match the tables' row length: `u32` up to `SHORT_ROW_CELLS` cells, and `u64` above that.
pub(super) fn new<'a>(
    catalogue: &'a Catalogue,
    automaton: &'a Automaton,
    ends: [&SlidingBoard; 2],
) -> Box<dyn Prober + 'a> {
    let parts = catalogue.partitions.iter().map(Vec::len).fold(0, usize::max);
    match (catalogue.size.cells(), parts, catalogue.partitions.len()) {
        (..=SHORT_ROW_CELLS, ..=2, ..=2) => Box::new(Kernel::<u32, 2, 2>::new(catalogue, automaton, ends)),
        (..=SHORT_ROW_CELLS, ..=4, ..=2) => Box::new(Kernel::<u32, 4, 2>::new(catalogue, automaton, ends)),
        (..=SHORT_ROW_CELLS, ..=4, MANY..) => Box::new(Kernel::<u32, 4, MANY>::new(catalogue, automaton, ends)),
        (..=SHORT_ROW_CELLS, ..=8, ..=2) => Box::new(Kernel::<u32, 8, 2>::new(catalogue, automaton, ends)),
        (..=SHORT_ROW_CELLS, _, ..=2) => Box::new(Kernel::<u32, MAX_PATTERNS, 2>::new(catalogue, automaton, ends)),
        (_, _, ..=2) => Box::new(Kernel::<u64, MAX_PATTERNS, 2>::new(catalogue, automaton, ends)),
        // Only a user's own partitions come here.
        (..=SHORT_ROW_CELLS, ..) => {
            Box::new(Kernel::<u32, MAX_PATTERNS, MAX_OWN_PARTITIONS>::new(catalogue, automaton, ends))
        }
        _ => Box::new(Kernel::<u64, MAX_PATTERNS, MAX_OWN_PARTITIONS>::new(catalogue, automaton, ends)),
    }
}

impl<'a, W: Width, const PATTERNS: usize, const PARTITIONS: usize> Kernel<'a, W, PATTERNS, PARTITIONS> {
    fn new(catalogue: &'a Catalogue, automaton: &'a Automaton, ends: [&SlidingBoard; 2]) -> Self {
        let rules = Rules::new(catalogue, automaton);
        Self { root: WideNode::new(catalogue, &rules, automaton, ends), rules }
    }

    /// The node that `prefix` leads to in a pass with this `bound`, unless it is pruned on the way.
    fn follow(&self, prefix: &[Move], bound: u32) -> Option<WideNode<W, PATTERNS>> {
        let root = self.root.with_moves_left(bound, &self.rules)?;
        let mut node = prefix.iter().try_fold(root, |node, step| node.after(step.index(), &self.rules))?;
        node.position.path = Path::EMPTY;
        Some(node)
    }

    #[inline(always)]
    fn search(&self, root: WideNode<W, PATTERNS>, meter: &mut Meter) -> Result<Option<Path>, Stop> {
        if PARTITIONS == MANY {
            search_with_many(&self.rules, root, meter)
        } else {
            search_with_few::<W, PATTERNS, PARTITIONS>(&self.rules, root, meter)
        }
    }
}

impl<W: Width, const PATTERNS: usize, const PARTITIONS: usize> Prober for Kernel<'_, W, PATTERNS, PARTITIONS> {
    fn estimate(&self) -> u32 {
        self.root.estimate
    }

    fn branches(&self, prefix: &[Move], bound: u32) -> Vec<(Move, u32)> {
        let Some(node) = self.follow(prefix, bound) else { return Vec::new() };
        let branch = |step: Move| node.after(step.index(), &self.rules).map(|child| (step, child.slack()));
        Move::SLIDES.into_iter().filter_map(branch).collect()
    }

    fn size(&self, sampling: Sampling) -> Result<Option<f64>, Stop> {
        self.follow(&[], sampling.bound).map_or(Ok(0.0), |root| count_nodes(&self.rules, root, sampling)).map(Some)
    }

    /// A node records only the first 31 moves of its path. To recover a longer solution, the search is repeated from
    /// the end of those moves. That subtree is small, so this costs little.
    fn probe(&self, prefix: &[Move], bound: u32, meter: &mut Meter) -> Result<Option<Vec<Move>>, Stop> {
        let mut moves = prefix.to_vec();
        while let Some(root) = self.follow(&moves, bound) {
            if moves.len() == bound as usize {
                return Ok(Some(moves));
            }
            let found = machine::with_best_instructions(
                #[inline(always)]
                || self.search(root, meter),
            );
            let Some(path) = found? else { break };
            moves.extend(path.steps().map(|step| Move::SLIDES[step]));
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Goal, Random, Size, sliding};
    use crate::solver::heuristic::LinearConflict;
    use crate::solver::limits::{Budget, Options};
    use crate::solver::search::{Pass, Search};
    use crate::solver::space::Sliding;
    use crate::solver::tables::pdb::{Plan, family_for};
    use crate::solver::tables::{Resources, Tier};

    fn first_solution(prober: &dyn Prober, budget: &Budget) -> Vec<Move> {
        let mut bounds = (prober.estimate()..).step_by(2);
        bounds.find_map(|bound| prober.probe(&[], bound, &mut budget.meter(12)).unwrap()).unwrap()
    }

    /// Only the strongest 5x5 tiers have many partitions, and they are too slow to build in a test. So this uses random
    /// partitions of smaller boards, with a random goal, and compares with the textbook search.
    fn check_partitions(size: Size, partitions: usize, [boards, steps]: [usize; 2], random: &mut Random) {
        let (options, goal) = (Options::new(), sliding::scramble(&Goal::Ordered.board(size).unwrap(), random));
        let (budget, resources) = (&Budget::new(&options), Resources::new(2));
        let mut partition = |_| {
            let mut homes: Vec<usize> = (0..size.cells()).filter(|&cell| cell != goal.blank()).collect();
            random.shuffle(&mut homes);
            homes.chunks(size.cells() / 4).map(|homes| homes.iter().map(|home| 1 << home).sum()).collect()
        };
        let layouts = (0..partitions).map(&mut partition).collect();
        let catalogue = Plan { size, blank: goal.blank(), layouts }.open(&resources, budget).unwrap();
        let automaton = Automaton::learn(size, 8, budget).unwrap();
        let (space, estimator) = (&Sliding::new(&goal), &LinearConflict::new(&goal));
        for _ in 0..boards {
            let mut start = goal.clone();
            (0..random.below(steps)).for_each(|_| _ = start.slide(Move::SLIDES[random.below(4)]));
            let first = first_solution(&Search { space, start: &start, estimator, budget }, budget);
            let kernel = new(&catalogue, &automaton, [&start, &goal]);
            assert_eq!(first_solution(&*kernel, budget), first, "{start:?} to {goal:?}");
            let in_subtrees = Pass::new(&*kernel, first.len() as u32, size.cells(), budget);
            assert_eq!(in_subtrees.run(4_000_000, &resources.thread_pool), Ok(Some(first)), "{start:?} to {goal:?}");
        }
    }

    #[test]
    fn dropping_partitions_on_the_way_down_keeps_the_first_solution() {
        for partitions in [1, 5, 9, 17, 200] {
            check_partitions(Size::of(4, 3), partitions, [25, 2000], &mut Random::new(partitions as u64));
        }
    }

    #[test]
    #[ignore = "it takes minutes"]
    fn dropping_partitions_keeps_the_first_solution_on_thousands_of_boards() {
        let mut random = Random::new(1);
        for (size, steps) in [(Size::of(4, 4), 240), (Size::of(5, 4), 140)].repeat(10) {
            check_partitions(size, 40, [100, steps], &mut random);
        }
    }

    /// Compares the `unsafe` call of the newer instructions with the plain loop, whose only `unsafe` is its prefetch.
    #[test]
    fn newer_instructions_visit_the_same_boards() {
        let (options, size) = (Options::new(), Size::of(4, 4));
        let (budget, resources, goal) = (Budget::new(&options), Resources::new(1), Goal::Spiral.board(size).unwrap());
        let family = family_for(&goal, &[], &resources, &budget).unwrap();
        let catalogue = family.open(0, &resources, &budget).unwrap();
        let automaton = Automaton::learn(size, 8, &budget).unwrap();
        let board = sliding::scramble(&goal, &mut Random::new(1));
        let kernel = Kernel::<u32, 4, 2>::new(catalogue, &automaton, [&board, &goal]);
        let root = kernel.follow(&[], first_solution(&kernel, &budget).len() as u32).unwrap();
        let [mut plain, mut modern] = [(); 2].map(|()| budget.meter(size.cells()));
        let found = machine::with_best_instructions(
            #[inline(always)]
            || kernel.search(root.clone(), &mut modern),
        );
        assert_eq!((kernel.search(root, &mut plain), plain.total()), (found, modern.total()));
    }
}
