//! The hot loop: expanding many boards at once.
//!
//! A table look-up usually misses the processor's cache, and a plain depth-first search would wait for each miss in
//! turn. This search takes a *batch* of boards off its stack. For each partition, it prefetches the entries of all
//! their children before it reads any, so the waits overlap. A child that one partition prunes is not looked up in the
//! next.
//!
//! The processor cannot predict whether a move is allowed or whether a child is pruned, and a mispredicted branch is
//! slow. So lists are filtered without an `if`: each item is always written, and the list's length grows only if the
//! item is to be kept.

use super::node::{Node, Path, Width};
use super::rules::{Lookup, Owner, Rules, Slide};
use crate::host::machine::prefetch;
use crate::solver::limits::Meter;
use crate::stop::Stop;

/// How many boards are expanded at once: enough for many memory reads to overlap, and few enough to fit in the
/// first-level cache.
pub(super) const BATCH: usize = 32;
const MOST_CHILDREN: usize = 4 * BATCH;

/// For each bit set of moves: the moves' indices in reverse dictionary order, and how many there are.
const LISTED: [([u8; 4], u8); 16] = {
    let (mut listed, mut cursor) = ([([0; 4], 0); 16], 16 * 4);
    while cursor > 0 {
        cursor -= 1;
        let (set, step) = (cursor / 4, cursor % 4);
        if set >> step & 1 == 1 {
            listed[set].0[listed[set].1 as usize] = step as u8;
            listed[set].1 += 1;
        }
    }
    listed
};

/// Decides which stack a child is pushed on: `own`, which its parent came from, or another.
pub(super) trait ChildRouter<N> {
    fn keep(&mut self, child: &N, own: &mut Vec<N>);
}

/// The boards that wait to be expanded, with the first in dictionary order on top, and scratch space for one batch.
pub(super) struct Stack<'a, W: Width, const PATTERNS: usize, const PARTITIONS: usize> {
    pub nodes: Vec<Node<W, PATTERNS, PARTITIONS>>,
    children: Vec<Node<W, PATTERNS, PARTITIONS>>,
    /// The children that are not pruned yet.
    alive: [Slide; MOST_CHILDREN],
    lookups: [Lookup<'a, W>; MOST_CHILDREN],
}

impl<'a, W: Width, const PATTERNS: usize, const PARTITIONS: usize> Stack<'a, W, PATTERNS, PARTITIONS> {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), children: Vec::new(), alive: [Slide::default(); _], lookups: [Lookup::default(); _] }
    }

    /// Drops the boards that cannot lead to a solution before this one. Batches do not expand boards in strict
    /// dictionary order, so the others still can.
    pub fn keep_before(&mut self, solution: Path) {
        self.nodes.retain(|node| node.position.path < solution);
    }

    /// Expands a batch from the top of the stack. Each unsolved child that is within the bound goes to `router`, in
    /// reverse dictionary order. If any children are solved, returns the path that is first in dictionary order.
    #[inline(always)]
    pub fn expand(
        &mut self,
        rules: &Rules<'a, W>,
        meter: &mut Meter,
        mut router: impl ChildRouter<Node<W, PATTERNS, PARTITIONS>>,
    ) -> Result<Option<Path>, Stop> {
        let base = self.nodes.len() - meter.expand_up_to(self.nodes.len().min(BATCH))?;
        self.children.resize(MOST_CHILDREN, self.nodes[base]);
        let (children, alive) = (&mut self.children[..MOST_CHILDREN], &mut self.alive);
        let mut count = open(rules, &self.nodes[base..], children, alive);
        meter.generated += count as u64;
        self.nodes.truncate(base);
        for partition in 0..rules.tracked(PARTITIONS) {
            count = prune(rules, partition, children, alive, &mut self.lookups[..count]);
        }
        for &slide in &alive[..count] {
            rules.finish(&mut children[usize::from(slide.child) % MOST_CHILDREN].position, slide);
        }
        let mut first = None;
        for child in alive[..count].iter().map(|slide| &children[usize::from(slide.child) % MOST_CHILDREN]) {
            // A child that is within the bound with no moves left has an estimate of zero, so it is the goal.
            if child.position.moves_left == 0 {
                first = first.into_iter().chain([child.position.path]).min();
            } else {
                router.keep(child, &mut self.nodes);
            }
        }
        Ok(first)
    }
}

/// Makes the children of `parents`, and counts them.
#[inline(always)]
fn open<W: Width, const PATTERNS: usize, const PARTITIONS: usize>(
    rules: &Rules<W>,
    parents: &[Node<W, PATTERNS, PARTITIONS>],
    children: &mut [Node<W, PATTERNS, PARTITIONS>],
    alive: &mut [Slide; MOST_CHILDREN],
) -> usize {
    // The moves to make. Each is encoded as 4 * (the parent's index in the batch) + (the move's index).
    let (mut openings, mut count) = ([0_u8; MOST_CHILDREN + 4], 0);
    for (parent, node) in (0..).zip(parents) {
        let (steps, length) = LISTED[rules.exits(&node.position) % 16];
        let listed = u32::from_ne_bytes(steps) + 0x0404_0404 * parent;
        openings[count % MOST_CHILDREN..][..4].copy_from_slice(&listed.to_ne_bytes());
        count += usize::from(length);
    }
    for (at, ((child, slide), &opening)) in children.iter_mut().zip(alive).zip(&openings[..count]).enumerate() {
        let parent = &parents[usize::from(opening) / 4];
        *child = *parent;
        *slide = rules.slide(&parent.position, usize::from(opening) % 4, &mut child.position);
        slide.child = at as u8;
    }
    count
}

/// Looks up the first `lookups.len()` children of `alive` in one partition. Moves those that are still within the bound
/// to the front of `alive`, and returns how many they are.
#[inline(always)]
fn prune<'a, W: Width, const PATTERNS: usize, const PARTITIONS: usize>(
    rules: &Rules<'a, W>,
    partition: usize,
    children: &mut [Node<W, PATTERNS, PARTITIONS>],
    alive: &mut [Slide; MOST_CHILDREN],
    lookups: &mut [Lookup<'a, W>],
) -> usize {
    for (lookup, slide) in lookups.iter_mut().zip(&*alive) {
        let child = &mut children[usize::from(slide.child) % MOST_CHILDREN];
        let Owner { source, slot } = rules.owner(child.partitions[partition], *slide);
        rules.find_row(&mut child.patterns[partition][usize::from(slot) % PATTERNS], source, *slide, lookup);
        lookup.slot = slot;
        prefetch(lookup.row);
    }
    for lookup in &mut *lookups {
        rules.find_word(lookup);
        prefetch(lookup.word);
    }
    let mut kept = 0;
    for (at, lookup) in (0..MOST_CHILDREN).zip(&*lookups) {
        let slide = alive[at];
        alive[kept % MOST_CHILDREN] = slide;
        let child = &mut children[usize::from(slide.child) % MOST_CHILDREN];
        let rises = lookup.read(&mut child.patterns[partition][usize::from(lookup.slot) % PATTERNS]);
        child.slack[partition] -= i16::from(rises);
        kept += usize::from(child.slack[partition] >= 0);
    }
    kept
}
