//! One board under pattern databases, ready to be searched in parts.

use super::automaton::Automaton;
use super::dive::dive;
use super::node::{Node, Part, Path, Width};
use super::rules::Rules;
use super::{Prober, machine};
use crate::puzzle::Move;
use crate::puzzle::sliding::SlidingBoard;
use crate::solver::pdb::{Catalogue, MAX_PARTS, MAX_VIEWS, SHORT_ROW_CELLS, cells_by_home};
use crate::solver::{Meter, Stop};

struct Kernel<'a, W: Width, const PARTS: usize, const VIEWS: usize> {
    rules: Rules<'a, W, PARTS>,
    root: Node<W, PARTS, VIEWS>,
    /// By view, at the root.
    estimates: [u32; VIEWS],
}

/// The kernel whose nodes are smallest for this catalogue. Its width must be the one that goes with the tables' rows.
pub(super) fn new<'a>(
    catalogue: &'a Catalogue,
    automaton: &'a Automaton,
    board: &SlidingBoard,
    goal: &SlidingBoard,
) -> Box<dyn Prober + 'a> {
    let parts = catalogue.views.iter().map(|view| view.patterns.len()).fold(0, usize::max);
    match (catalogue.size.cells(), parts, catalogue.views.len()) {
        (..=SHORT_ROW_CELLS, ..=2, ..=2) => Box::new(Kernel::<u32, 2, 2>::new(catalogue, automaton, board, goal)),
        (..=SHORT_ROW_CELLS, ..=4, ..=2) => Box::new(Kernel::<u32, 4, 2>::new(catalogue, automaton, board, goal)),
        (..=SHORT_ROW_CELLS, ..=4, _) => Box::new(Kernel::<u32, 4, MAX_VIEWS>::new(catalogue, automaton, board, goal)),
        (..=SHORT_ROW_CELLS, ..=8, _) => Box::new(Kernel::<u32, 8, 2>::new(catalogue, automaton, board, goal)),
        (..=SHORT_ROW_CELLS, ..) => Box::new(Kernel::<u32, MAX_PARTS, 2>::new(catalogue, automaton, board, goal)),
        _ => Box::new(Kernel::<u64, MAX_PARTS, 2>::new(catalogue, automaton, board, goal)),
    }
}

impl<'a, W: Width, const PARTS: usize, const VIEWS: usize> Kernel<'a, W, PARTS, VIEWS> {
    fn new(catalogue: &'a Catalogue, automaton: &'a Automaton, board: &SlidingBoard, goal: &SlidingBoard) -> Self {
        let mut root = Node::<W, PARTS, VIEWS> {
            homes: *W::NO_ROW,
            parts: [[Part::default(); PARTS]; VIEWS],
            path: Path::EMPTY,
            cursor: automaton.start(),
            moves_left: 0,
            blank: board.blank() as u8,
            slack: [0; VIEWS],
            views: std::array::from_fn(|view| (view % catalogue.views.len()) as u8),
        };
        let places = goal.places();
        for (&tile, home) in board.cells().iter().zip(root.homes.as_mut()) {
            *home = places[usize::from(tile)] as u8;
        }
        let (cells, mut estimates) = (cells_by_home(board, &places), [0; VIEWS]);
        for ((view, parts), estimate) in root.views.into_iter().zip(&mut root.parts).zip(&mut estimates) {
            let patterns = &catalogue.patterns[catalogue.views[usize::from(view)].patterns.clone()];
            for (pattern, part) in patterns.iter().zip(parts) {
                let entry = pattern.entry(&cells, board.blank());
                let distance = u32::from(pattern.table.distance(entry));
                *part = Part { cells: W::narrowed(entry.cells), order_and_distance: distance << 24 | entry.order };
                *estimate += distance;
            }
        }
        Self { rules: Rules::new(catalogue, automaton), root, estimates }
    }

    /// The root under `bound`, unless it is past it.
    fn start(&self, bound: u32) -> Option<Node<W, PARTS, VIEWS>> {
        let slack = self.estimates.map(|estimate| (bound.saturating_sub(estimate) / 2) as i16);
        (self.estimate() <= bound).then_some(Node { moves_left: bound as u16, slack, ..self.root })
    }

    /// The node that `prefix` leads to, unless it is pruned on the way.
    fn follow<const SOME: usize>(
        &self,
        mut node: Node<W, PARTS, SOME>,
        prefix: &[Move],
    ) -> Option<Node<W, PARTS, SOME>> {
        prefix.iter().all(|step| self.rules.step(&mut node, step.index())).then_some(Node { path: Path::EMPTY, ..node })
    }
}

impl<W: Width, const PARTS: usize, const VIEWS: usize> Prober for Kernel<'_, W, PARTS, VIEWS> {
    fn estimate(&self) -> u32 {
        self.estimates.into_iter().fold(0, u32::max)
    }

    /// Two views are enough to tell, since an opening that is wrongly let in only makes an empty subtree.
    fn admits(&self, prefix: &[Move], bound: u32) -> bool {
        self.start(bound).and_then(|root| self.follow(root.narrowed::<2>(), prefix)).is_some()
    }

    /// A node remembers only 31 moves, so a longer solution is found again from where those end, which costs little.
    fn probe(&self, prefix: &[Move], bound: u32, meter: &mut Meter) -> Result<Option<Vec<Move>>, Stop> {
        let mut moves = prefix.to_vec();
        while let Some(root) = self.start(bound).and_then(|root| self.follow(root, &moves)) {
            if moves.len() == bound as usize {
                return Ok(Some(moves));
            }
            let found = machine::with_best_instructions(
                #[inline(always)]
                || dive(&self.rules, root, meter),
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
    use crate::solver::pdb::Library;
    use crate::solver::search::{Search, Sliding};
    use crate::solver::{Budget, Options};

    fn first_solution(prober: &dyn Prober, budget: &Budget) -> Vec<Move> {
        let mut bounds = (prober.estimate()..).step_by(2);
        bounds.find_map(|bound| prober.probe(&[], bound, &mut budget.meter(12)).unwrap()).unwrap()
    }

    /// The 5x5 tables that come in so many views take too long to build here, so these are small random ones.
    #[test]
    fn dropping_views_on_the_way_down_keeps_the_first_solution() {
        let (options, size, mut random) = (Options::new(), Size::of(4, 3), Random::new(1));
        let (budget, goal) = (Budget::new(&options), Goal::Spiral.board(size).unwrap());
        let mut partition = |_| {
            let mut homes: Vec<usize> = (0..size.cells()).filter(|&cell| cell != goal.blank()).collect();
            random.shuffle(&mut homes);
            homes.chunks(3).map(|homes| homes.iter().map(|home| 1 << home).sum()).collect()
        };
        let partitions = (0..MAX_VIEWS).map(&mut partition).collect();
        let catalogue = Library::default().assemble(size, goal.blank(), partitions, &budget);
        let automaton = Automaton::learn(size, 8, &budget).unwrap();
        let (space, estimator) = (&Sliding::new(&goal), &LinearConflict::new(&goal));
        for start in (0..60).map(|_| sliding::scramble(&goal, &mut random)) {
            assert_eq!(
                first_solution(&*new(&catalogue, &automaton, &start, &goal), &budget),
                first_solution(&Search { space, start: &start, estimator, budget: &budget }, &budget)
            );
        }
    }

    /// The plain loop has no `unsafe` but its prefetch.
    #[test]
    fn newer_instructions_visit_the_same_boards() {
        let (options, size) = (Options::new(), Size::of(4, 4));
        let (budget, library, goal) = (Budget::new(&options), Library::default(), Goal::Spiral.board(size).unwrap());
        let catalogue = library.open(&library.family(size, goal.blank(), &budget).unwrap(), 0, 1, &budget).unwrap();
        let automaton = Automaton::learn(size, 8, &budget).unwrap();
        let board = sliding::scramble(&goal, &mut Random::new(1));
        let kernel = Kernel::<u32, 4, 2>::new(&catalogue, &automaton, &board, &goal);
        let root = kernel.start(first_solution(&kernel, &budget).len() as u32).unwrap();
        let [mut plain, mut modern] = [(); 2].map(|()| budget.meter(size.cells()));
        let found = machine::with_best_instructions(
            #[inline(always)]
            || dive(&kernel.rules, root, &mut modern),
        );
        assert_eq!((dive(&kernel.rules, root, &mut plain), plain.total()), (found, modern.total()));
    }
}
