//! The hot loop: one pass of IDA* over pattern databases.
//!
//! A look-up is a cache miss, and a plain depth-first search would wait for each in turn. This one takes a *wave* of
//! boards off its stack, and for each view asks for all their children's entries before it reads any. A child that one
//! view prunes is never looked up in the next.
//!
//! The stack stays in dictionary order with the first board on top, and no board on it is deeper than one above it. So
//! the first solution to reach the top is the dictionary's first.

use super::automaton::{Automaton, PRUNED, START, State};
use super::vector::VectorDive;
use super::{Prober, machine};
use crate::puzzle::Move;
use crate::puzzle::sliding::SlidingBoard;
use crate::solver::pdb::{Catalogue, Entry, MAX_CELLS, MAX_PATTERNS, MAX_VIEWS, Reader};
use crate::solver::{Meter, Stop};

/// The boards expanded at once: enough to keep the memory busy, few enough to stay in the first-level cache.
pub(super) const WAVE: usize = 32;
const MOST_CHILDREN: usize = 4 * WAVE;
const NO_CELL: u8 = u8::MAX;

/// A set of cells, in the narrowest word that holds it.
pub(super) trait CellSet: Copy + Default + Send + Sync + Into<u64> {
    fn narrowed(cells: u64) -> Self;
}

impl CellSet for u32 {
    fn narrowed(cells: u64) -> Self {
        cells as u32
    }
}

impl CellSet for u64 {
    fn narrowed(cells: u64) -> Self {
        cells
    }
}

/// One pattern on one board.
#[derive(Clone, Copy, Default)]
struct Part<S> {
    cells: S,
    /// The order of its tiles, and in the top byte its distance.
    order_and_distance: u32,
}

/// A board with all that the search needs to go on from it.
#[derive(Clone, Copy)]
struct Node<S, const CELLS: usize, const PARTS: usize> {
    parts: [Part<S>; PARTS],
    /// By cell, the home of the tile in it.
    homes: [u8; CELLS],
    /// By view, how many more moves may raise its estimate before the bound is passed.
    slack: [i16; MAX_VIEWS],
    /// A one, then two bits for each of the first 31 moves since the dive began.
    path: u64,
    state: State,
    moves_left: u16,
    blank: u8,
    /// Where the blank was before, and the moved tile is now.
    moved_to: u8,
}

/// A board to dive from, in plain numbers.
pub(super) struct Origin {
    pub state: State,
    pub blank: u32,
    pub moves_left: u32,
    /// By pattern, the two fields of a [`Part`].
    pub parts: Vec<[u32; 2]>,
}

/// A pending look-up.
#[derive(Clone, Copy, Default)]
struct Probe {
    child: u8,
    part: u8,
    index: usize,
}

pub(super) struct Kernel<'a, S, const CELLS: usize, const PARTS: usize> {
    catalogue: &'a Catalogue,
    automaton: &'a Automaton,
    /// By part: its table, and the map from the board's cells to the table's.
    tables: [(Reader<'a>, [u8; 64]); PARTS],
    /// By cell and move.
    neighbours: [[u8; 4]; CELLS],
    root: Node<S, CELLS, PARTS>,
    /// By view, at the root.
    estimates: Vec<u32>,
    /// Takes the place of [`Self::dive`] where it can.
    vector: Option<VectorDive<'a>>,
}

/// The kernel whose nodes are smallest for this catalogue.
pub(super) fn new<'a>(
    catalogue: &'a Catalogue,
    automaton: &'a Automaton,
    board: &SlidingBoard,
    goal: &SlidingBoard,
) -> Box<dyn Prober + 'a> {
    match (catalogue.size.cells(), catalogue.patterns.len()) {
        (..=16, ..=4) => Box::new(Kernel::<u32, 16, 4>::new(catalogue, automaton, board, goal)),
        (..=32, ..=8) => Box::new(Kernel::<u32, 32, 8>::new(catalogue, automaton, board, goal)),
        (..=32, ..=16) => Box::new(Kernel::<u32, 32, 16>::new(catalogue, automaton, board, goal)),
        _ => Box::new(Kernel::<u64, 64, MAX_PATTERNS>::new(catalogue, automaton, board, goal)),
    }
}

impl<'a, S: CellSet, const CELLS: usize, const PARTS: usize> Kernel<'a, S, CELLS, PARTS> {
    fn new(catalogue: &'a Catalogue, automaton: &'a Automaton, board: &SlidingBoard, goal: &SlidingBoard) -> Self {
        let (places, mut homes, mut cells_by_home) = (goal.places(), [0; CELLS], [0; MAX_CELLS]);
        for (cell, &tile) in board.cells().iter().enumerate() {
            homes[cell] = places[usize::from(tile)] as u8;
            cells_by_home[usize::from(homes[cell])] = cell as u8;
        }
        let (mut parts, mut distances) = ([Part::default(); PARTS], [0; PARTS]);
        for (at, pattern) in catalogue.patterns.iter().enumerate() {
            let entry = pattern.entry(&cells_by_home, board.blank());
            distances[at] = pattern.table.distance(entry);
            parts[at] = Part {
                cells: S::narrowed(entry.cells),
                order_and_distance: u32::from(distances[at]) << 24 | entry.order,
            };
        }
        let blank = board.blank() as u8;
        let neighbour = |cell, step| catalogue.size.neighbour(cell, step).map_or(NO_CELL, |to| to as u8);
        let patterns = |at: usize| &catalogue.patterns[at % catalogue.patterns.len()];
        Self {
            catalogue,
            automaton,
            tables: std::array::from_fn(|at| (patterns(at).table.reader(), patterns(at).places)),
            neighbours: std::array::from_fn(|cell| Move::SLIDES.map(|step| neighbour(cell, step))),
            root: Node {
                parts,
                homes,
                slack: [0; MAX_VIEWS],
                path: 1,
                state: START,
                moves_left: 0,
                blank,
                moved_to: blank,
            },
            estimates: catalogue.views.iter().map(|view| view.sum(&distances)).collect(),
            vector: VectorDive::new(catalogue, automaton),
        }
    }

    /// The node that `prefix` leads to under `bound`, unless it is pruned on the way.
    fn follow(&self, prefix: &[Move], bound: u32) -> Option<Node<S, CELLS, PARTS>> {
        let mut node = self.root;
        node.moves_left = bound as u16;
        for (slack, estimate) in node.slack.iter_mut().zip(&self.estimates) {
            *slack = (bound.checked_sub(*estimate)? / 2) as i16;
        }
        for step in prefix {
            let parent = node;
            if !self.is_open(&parent, step.index()) {
                return None;
            }
            self.slide(&mut node, step.index());
            for view in 0..self.estimates.len() {
                let (part, index) = self.locate(&mut node, view);
                if !self.read(&mut node, view, part, index) {
                    return None;
                }
            }
        }
        Some(Node { path: 1, ..node })
    }

    #[inline(always)]
    fn is_open(&self, node: &Node<S, CELLS, PARTS>, step: usize) -> bool {
        let (state, target) =
            (self.automaton.next[node.state as usize][step], self.neighbours[usize::from(node.blank) % CELLS][step]);
        (state != PRUNED) & (target != NO_CELL)
    }

    /// Makes a move, but for the look-ups.
    #[inline(always)]
    fn slide(&self, node: &mut Node<S, CELLS, PARTS>, step: usize) {
        let blank = usize::from(node.blank) % CELLS;
        let target = self.neighbours[blank][step];
        node.homes[blank] = node.homes[usize::from(target) % CELLS];
        (node.moved_to, node.blank) = (node.blank, target);
        node.state = self.automaton.next[node.state as usize][step];
        node.path = if node.path >> 62 == 0 { node.path << 2 | step as u64 } else { node.path };
        node.moves_left = node.moves_left.wrapping_sub(1);
    }

    /// Moves the tile within its pattern of one view, and gives that part and its new index.
    #[inline(always)]
    fn locate(&self, node: &mut Node<S, CELLS, PARTS>, view: usize) -> (usize, usize) {
        let (from, to) = (usize::from(node.blank) % CELLS, usize::from(node.moved_to) % CELLS);
        let at = usize::from(self.catalogue.views[view].owners[usize::from(node.homes[to]) % 64]) % PARTS;
        let (part, (reader, places)) = (&mut node.parts[at], &self.tables[at]);
        // The distance rides along above the eight fields of the order, where no carry reaches.
        let entry = Entry { cells: part.cells.into(), order: part.order_and_distance, blank: 0 };
        let entry = entry.after(places[from].into(), places[to].into());
        *part = Part { cells: S::narrowed(entry.cells), order_and_distance: entry.order };
        (at, reader.index(entry))
    }

    /// Reads the entry that [`Self::locate`] found. False if it takes the node past the bound.
    #[inline(always)]
    fn read(&self, node: &mut Node<S, CELLS, PARTS>, view: usize, at: usize, index: usize) -> bool {
        let word = &mut node.parts[at % PARTS].order_and_distance;
        let rises = self.tables[at % PARTS].0.rises((*word >> 24) as u8, index);
        *word = word.wrapping_add(u32::from(rises) << 25).wrapping_sub(1 << 24);
        let slack = &mut node.slack[view % MAX_VIEWS];
        *slack -= i16::from(rises);
        *slack >= 0
    }

    fn origin(&self, node: &Node<S, CELLS, PARTS>) -> Origin {
        let parts = node.parts[..self.catalogue.patterns.len()]
            .iter()
            .map(|part| [part.cells.into() as u32, part.order_and_distance]);
        Origin {
            state: node.state,
            blank: node.blank.into(),
            moves_left: node.moves_left.into(),
            parts: parts.collect(),
        }
    }

    /// Searches below `root`, and gives the path word of the first solution.
    ///
    /// Whether a move is open and whether a child survives follow no pattern, so neither is a branch: the item is always
    /// written, and the count moves on only if it is to be kept.
    #[inline(always)]
    fn dive(&self, root: Node<S, CELLS, PARTS>, meter: &mut Meter) -> Result<Option<u64>, Stop> {
        let mut stack = vec![root];
        let mut children = [root; MOST_CHILDREN];
        let (mut openings, mut probes) = ([(0_u8, 0_u8); MOST_CHILDREN], [Probe::default(); MOST_CHILDREN]);
        while let Some(top) = stack.last() {
            // Within the bound and with no moves left, every estimate is zero.
            if top.moves_left == 0 {
                return Ok(Some(top.path));
            }
            let base = stack.len() - meter.expand_up_to(stack.len().min(WAVE))?;
            let mut count = 0;
            for (parent, node) in stack[base..].iter().enumerate() {
                for step in (0..4).rev() {
                    openings[count % MOST_CHILDREN] = (parent as u8, step as u8);
                    count += usize::from(self.is_open(node, step));
                }
            }
            meter.generated += count as u64;
            for (at, (child, &(parent, step))) in children.iter_mut().zip(&openings[..count]).enumerate() {
                *child = stack[base + usize::from(parent)];
                self.slide(child, usize::from(step) % 4);
                probes[at].child = at as u8;
            }
            for view in 0..self.estimates.len() {
                for probe in &mut probes[..count] {
                    let (part, index) = self.locate(&mut children[usize::from(probe.child)], view);
                    machine::prefetch(self.tables[part].0.word(index));
                    (probe.part, probe.index) = (part as u8, index);
                }
                for at in 0..std::mem::take(&mut count) {
                    let Probe { child, part, index } = probes[at];
                    probes[count % MOST_CHILDREN].child = child;
                    count += usize::from(self.read(&mut children[usize::from(child)], view, part.into(), index));
                }
            }
            stack.truncate(base);
            stack.extend(probes[..count].iter().map(|probe| children[usize::from(probe.child)]));
        }
        Ok(None)
    }
}

impl<S: CellSet, const CELLS: usize, const PARTS: usize> Prober for Kernel<'_, S, CELLS, PARTS> {
    fn estimate(&self) -> u32 {
        self.estimates.iter().copied().fold(0, u32::max)
    }

    fn admits(&self, prefix: &[Move], bound: u32) -> bool {
        self.follow(prefix, bound).is_some()
    }

    /// A node remembers only 31 moves, so a longer solution is found again from where those end, which costs little.
    fn probe(&self, prefix: &[Move], bound: u32, meter: &mut Meter) -> Result<Option<Vec<Move>>, Stop> {
        let mut moves = prefix.to_vec();
        while moves.len() < bound as usize {
            let Some(root) = self.follow(&moves, bound) else { return Ok(None) };
            let path = match &self.vector {
                Some(vector) => vector.dive(&self.origin(&root), meter),
                None => machine::with_best_instructions(
                    #[inline(always)]
                    || self.dive(root, meter),
                ),
            };
            let Some(path) = path? else { return Ok(None) };
            moves.extend((0..path.ilog2() / 2).rev().map(|at| Move::SLIDES[(path >> (2 * at) & 3) as usize]));
        }
        Ok(Some(moves))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Goal, Random, Size, sliding};
    use crate::solver::pdb::Library;
    use crate::solver::{Budget, Options};

    /// The plain loop has no `unsafe` but its prefetch. The other two are that loop with newer instructions, and lanes.
    #[test]
    fn every_form_of_the_hot_loop_visits_the_same_boards() {
        let options = Options::new();
        let (budget, library) = (Budget::new(&options), Library::default());
        for size in [Size::of(4, 3), Size::of(4, 4), Size::of(3, 5), Size::of(5, 5)] {
            let goal = Goal::Spiral.board(size).unwrap();
            let catalogue = library.open(&library.family(size, goal.blank(), &budget).unwrap(), 0, 1, &budget).unwrap();
            let automaton = Automaton::learn(size, 8, &budget).unwrap();
            let kernel = Kernel::<u32, 32, 16>::new(
                &catalogue,
                &automaton,
                &sliding::scramble(&goal, &mut Random::new(1)),
                &goal,
            );
            for bound in (kernel.estimate()..).step_by(2).take(5) {
                let (root, mut meters) =
                    (kernel.follow(&[], bound).unwrap(), [(); 3].map(|()| budget.meter(size.cells())));
                let plain = (kernel.dive(root, &mut meters[0]), meters[0].total());
                assert_eq!(
                    (machine::with_best_instructions(|| kernel.dive(root, &mut meters[1])), meters[1].total()),
                    plain
                );
                if let Some(vector) = &kernel.vector {
                    assert_eq!((vector.dive(&kernel.origin(&root), &mut meters[2]), meters[2].total()), plain);
                }
                if plain.0 != Ok(None) {
                    break;
                }
            }
        }
    }
}
