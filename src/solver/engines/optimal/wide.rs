//! Boards outside the hot loop, which track any number of partitions.

use std::sync::Arc;

use super::automaton::Automaton;
use super::narrowing::{Candidate, KEPT, SHORTLIST, choose};
use super::node::{Node, Path, PatternState, Position, Width};
use super::rules::{Lookup, Rules, Slide, Source};
use crate::host::machine::prefetch;
use crate::puzzle::sliding::SlidingBoard;
use crate::solver::tables::pdb::{Catalogue, cells_by_home};

/// How many patterns are looked up together, so that their memory reads overlap.
const LOOKUPS: usize = 64;

/// The partitions that a board tracks, and their patterns.
struct Selection<const PATTERNS: usize> {
    /// For each pattern, its tiles' homes as a bit set, and where to look it up.
    patterns: Vec<(u64, Source)>,
    /// For each partition, its index in the catalogue.
    numbers: Vec<u16>,
    /// For each partition, its patterns. A partition that has fewer is filled up with the first of all, which has no
    /// tiles.
    members: Vec<[u16; PATTERNS]>,
}

#[derive(Clone)]
pub(super) struct WideNode<W: Width, const PATTERNS: usize> {
    pub position: Position<W>,
    /// The largest of the partitions' estimates.
    pub estimate: u32,
    selection: Arc<Selection<PATTERNS>>,
    /// The state of each of the selection's patterns.
    states: Vec<PatternState<W>>,
}

impl<W: Width, const PATTERNS: usize> WideNode<W, PATTERNS> {
    /// A board that tracks the whole catalogue, and has no moves left yet.
    pub fn new(
        catalogue: &Catalogue,
        rules: &Rules<W>,
        automaton: &Automaton,
        [board, goal]: [&SlidingBoard; 2],
    ) -> Self {
        let (places, blank) = (goal.places(), board.blank() as u8);
        let mut position =
            Position::<W> { homes: *W::NO_ROW, path: Path::EMPTY, cursor: automaton.start(), moves_left: 0, blank };
        for (&tile, home) in board.cells().iter().zip(position.homes.as_mut()) {
            *home = places[usize::from(tile)] as u8;
        }
        let (cells, mut states) = (cells_by_home(board, &places), vec![PatternState::default()]);
        for pattern in &catalogue.patterns {
            let entry = pattern.entry(&cells, board.blank());
            let order_and_distance = u32::from(pattern.table.distance(entry)) << 24 | entry.order;
            states.push(PatternState { cells: W::narrowed(entry.cells), order_and_distance });
        }
        let members = |patterns: &Vec<usize>| std::array::from_fn(|at| patterns.get(at).map_or(0, |&n| n as u16 + 1));
        let selection = Selection {
            patterns: [&[Default::default()], &rules.patterns[..]].concat(),
            numbers: (0..catalogue.partitions.len() as u16).collect(),
            members: catalogue.partitions.iter().map(members).collect(),
        };
        let mut node = Self { position, estimate: 0, selection: Arc::new(selection), states };
        node.estimate = node.estimates().fold(0, u32::max);
        node
    }

    /// The least slack of any partition.
    pub fn slack(&self) -> u32 {
        (u32::from(self.position.moves_left) - self.estimate) / 2
    }

    /// The same board with this many moves left. `None` if its estimate is larger.
    pub fn with_moves_left(&self, moves: u32, rules: &Rules<W>) -> Option<Self> {
        let position = Position { moves_left: moves as u16, ..self.position };
        (self.estimate <= moves).then(|| Self { position, ..self.clone() }.narrowed(rules))
    }

    /// The board after a move, unless that is illegal or pruned.
    #[inline(always)]
    pub fn after(&self, step: usize, rules: &Rules<W>) -> Option<Self> {
        if rules.exits(&self.position) >> step & 1 == 0 || self.position.moves_left == 0 {
            return None;
        }
        let mut child = self.clone();
        let slide = rules.slide(&self.position, step, &mut child.position);
        rules.finish(&mut child.position, slide);
        child.look_up(slide, rules);
        child.estimate = child.estimates().fold(0, u32::max);
        (child.estimate <= child.position.moves_left.into()).then(|| child.narrowed(rules))
    }

    /// Updates the patterns that hold the moved tile.
    #[inline(always)]
    fn look_up(&mut self, slide: Slide, rules: &Rules<W>) {
        let (mut holders, mut count) = (vec![0_u16; self.states.len()], 0);
        for (at, (homes, _)) in (0..).zip(&self.selection.patterns) {
            holders[count] = at;
            count += (homes >> slide.home & 1) as usize;
        }
        let mut lookups = [Lookup::default(); LOOKUPS];
        for holders in holders[..count].chunks(LOOKUPS) {
            let holders = || holders.iter().map(|&at| usize::from(at));
            for (lookup, at) in lookups.iter_mut().zip(holders()) {
                rules.find_row(&mut self.states[at], self.selection.patterns[at].1, slide, lookup);
                prefetch(lookup.row);
            }
            for (lookup, _) in lookups.iter_mut().zip(holders()) {
                rules.find_word(lookup);
                prefetch(lookup.word);
            }
            for (lookup, at) in lookups.iter().zip(holders()) {
                lookup.read(&mut self.states[at]);
            }
        }
    }

    /// Each partition's estimate.
    #[inline(always)]
    fn estimates(&self) -> impl Iterator<Item = u32> {
        let sum = |members: &[u16; PATTERNS]| members.iter().map(|&at| self.states[usize::from(at)].distance()).sum();
        self.selection.members.iter().map(sum)
    }

    /// The `most` partitions that are best to keep, best first.
    #[inline(always)]
    fn strongest(&self, most: usize, rules: &Rules<W>) -> Vec<usize> {
        let slack = |estimate| (u32::from(self.position.moves_left) - estimate) / 2;
        let mut keys: Vec<u32> = (0..).zip(self.estimates()).map(|(at, own)| slack(own) << 16 | at).collect();
        if SHORTLIST < keys.len() {
            keys.select_nth_unstable(SHORTLIST);
            keys.truncate(SHORTLIST);
            keys.sort_unstable();
        }
        let place = |key: u32| usize::from(key as u16);
        let candidate = |&key: &u32| rules.candidate(self.selection.numbers[place(key)], key >> 16);
        let (mut candidates, mut chosen): (Vec<Candidate>, _) = (keys.iter().map(candidate).collect(), vec![0; most]);
        choose(&mut candidates, &mut chosen);
        chosen.into_iter().map(|at| place(keys[at])).collect()
    }

    /// Drops the partitions that its slack does not pay for, and the patterns that only those need.
    #[inline(always)]
    fn narrowed(self, rules: &Rules<W>) -> Self {
        let old = &*self.selection;
        let Some(&most) = KEPT.get(self.slack() as usize).filter(|&&most| rules.narrows() && most < old.members.len())
        else {
            return self;
        };
        let (kept, mut renumbered) = (self.strongest(most, rules), vec![0; self.states.len()]);
        let (mut patterns, mut states) = (vec![old.patterns[0]], vec![self.states[0]]);
        let mut renumber = |pattern: u16| {
            let pattern = usize::from(pattern);
            if pattern > 0 && renumbered[pattern] == 0 {
                renumbered[pattern] = patterns.len() as u16;
                patterns.push(old.patterns[pattern]);
                states.push(self.states[pattern]);
            }
            renumbered[pattern]
        };
        let members = kept.iter().map(|&at| old.members[at].map(&mut renumber)).collect();
        let numbers = kept.iter().map(|&at| old.numbers[at]).collect();
        Self { selection: Arc::new(Selection { patterns, numbers, members }), states, ..self }
    }

    /// The board for the hot loop, with its first `PARTITIONS` partitions. If it has fewer, they are repeated.
    pub fn to_node<const PARTITIONS: usize>(&self) -> Node<W, PATTERNS, PARTITIONS> {
        let Selection { numbers, members, .. } = &*self.selection;
        let patterns = std::array::from_fn(|at| members[at % members.len()].map(|own| self.states[usize::from(own)]));
        let slack = |states: [PatternState<W>; PATTERNS]| {
            (u32::from(self.position.moves_left) - states.iter().map(PatternState::distance).sum::<u32>()) as i16 / 2
        };
        let partitions = std::array::from_fn(|at| numbers[at % numbers.len()]);
        Node { position: self.position, slack: patterns.map(slack), partitions, patterns }
    }
}
