//! A finite automaton that prunes redundant move sequences (Taylor and Korf 1993).
//!
//! A sequence is redundant if it has a *twin*: another sequence that
//!
//! - has the same effect on the board,
//! - keeps the blank within the rectangle that the first sequence visits, so it is legal wherever that one is, and
//! - is shorter, or is equally long and earlier in dictionary order.
//!
//! The first shortest solution contains no redundant sequence, since putting the twin in its place would give a shorter
//! or an earlier solution. So pruning these sequences does not change the answer.

use std::collections::VecDeque;

use hashbrown::HashTable;

use crate::host::machine::prefetch;
use crate::host::memory::Words;
use crate::progress::Activity;
use crate::puzzle::{Move, Random, Size};
use crate::solver::limits::Budget;
use crate::stop::Stop;

type State = u32;

const START: State = 0;
const PRUNED: State = State::MAX;

/// The most rows or columns that a sequence may visit while learning. Sequences that are short enough to learn and that
/// have a twin all fit within this.
const MAX_SPAN: usize = 8;
/// The side of the *field*: a large imaginary board on which sequences are tried, with the blank starting in the
/// middle.
const FIELD: usize = 2 * MAX_SPAN;
const MIDDLE: usize = MAX_SPAN * FIELD + MAX_SPAN;

/// A state of the automaton, shifted left by four bits. The low four bits are its *exits*: one bit for each move that
/// is not pruned in this state. So the search knows which moves to try without a table look-up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Cursor(u32);

impl Cursor {
    #[inline(always)]
    pub fn exits(self) -> u8 {
        self.0 as u8 & 15
    }
}

pub(crate) struct Automaton {
    /// The transition table: the next state, indexed by the current state and the move.
    next: Vec<[State; 4]>,
    /// The same table, with each state written as a [`Cursor`].
    cursors: Vec<[Cursor; 4]>,
}

impl Automaton {
    /// Learns every sequence of up to `depth` moves, at most 32, that has a twin on a board of this size.
    pub fn learn(size: Size, depth: u8, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self::rejecting(&Self::redundant_sequences(size, depth, budget)?))
    }

    /// The same, for reading a solution from its end: it is given the moves that undo the solution.
    pub fn learn_backwards(size: Size, depth: u8, budget: &Budget) -> Result<Self, Stop> {
        let undoing = |walk: Walk| {
            let from_the_end = (0..walk.length).map(|back| (walk.moves >> (2 * back)) as u8 & 3);
            Walk { moves: from_the_end.fold(0, |moves, step| moves << 2 | u64::from(opposite(step))), ..walk }
        };
        Ok(Self::rejecting(
            &Self::redundant_sequences(size, depth, budget)?.into_iter().map(undoing).collect::<Vec<_>>(),
        ))
    }

    fn redundant_sequences(size: Size, depth: u8, budget: &Budget) -> Result<Vec<Walk>, Stop> {
        let mut learner = Learner::new(size, budget);
        let mut automaton = Self::rejecting(&[]);
        for length in 0..=depth {
            learner.walk(&automaton, START, Walk::EMPTY, length)?;
            automaton = Self::rejecting(&learner.pruned);
        }
        Ok(learner.pruned)
    }

    fn new(next: Vec<[State; 4]>) -> Self {
        Self { cursors: next.iter().map(|row| row.map(|state| cursor(&next, state))).collect(), next }
    }

    pub fn start(&self) -> Cursor {
        cursor(&self.next, START)
    }

    /// `step` must be one of the cursor's exits.
    #[inline(always)]
    pub fn after(&self, cursor: Cursor, step: usize) -> Cursor {
        let next = self.cursors[cursor.0 as usize >> 4][step];
        // A deep automaton does not fit in the cache.
        prefetch(&self.cursors[next.0 as usize >> 4]);
        next
    }

    pub fn to_words(&self) -> Result<Words, Stop> {
        let pairs = self.next.as_flattened().chunks(2).map(|pair| u64::from(pair[1]) << 32 | u64::from(pair[0]));
        Words::copied(&pairs.collect::<Vec<_>>())
    }

    pub fn from_words(words: &[u64]) -> Self {
        let row = |&[low, high]: &[u64; 2]| [low, low >> 32, high, high >> 32].map(|state| state as State);
        Self::new(words.as_chunks().0.iter().map(row).collect())
    }

    /// Checks a transition table that was read from disk: every transition must lead to a state that exists.
    pub fn is_well_formed(words: &[u64]) -> bool {
        let exists = |state: State| state == PRUNED || (state as usize) < words.len() / 2;
        words.len() >= 2 && words.iter().all(|&word| exists(word as State) & exists((word >> 32) as State))
    }

    /// Builds the Aho-Corasick string-matching automaton that prunes any path containing one of `sequences`. No
    /// sequence may contain another.
    fn rejecting(sequences: &[Walk]) -> Self {
        // First build a trie of the sequences. Here a transition to `START` means that there is no child.
        let mut next = vec![[START; 4]];
        for sequence in sequences {
            let mut state = START as usize;
            for (left, step) in (0..sequence.length).rev().zip(sequence.steps()) {
                if left == 0 {
                    next[state][step] = PRUNED;
                } else if next[state][step] == START {
                    next[state][step] = next.len() as State;
                    next.push([START; 4]);
                }
                state = next[state][step] as usize;
            }
        }
        // Then fill in each missing transition, by copying it from the state for the longest proper suffix.
        let is_state = |state: State| state != START && state != PRUNED;
        let mut queue: VecDeque<_> =
            next[0].into_iter().filter(|&child| is_state(child)).map(|child| (child, START)).collect();
        while let Some((state, suffix)) = queue.pop_front() {
            let borrowed = next[suffix as usize];
            for (child, borrowed) in next[state as usize].iter_mut().zip(borrowed) {
                if is_state(*child) {
                    queue.push_back((*child, borrowed));
                } else if *child == START {
                    *child = borrowed;
                }
            }
        }
        Self::new(next)
    }
}

fn cursor(next: &[[State; 4]], state: State) -> Cursor {
    let with_exits = |row: &[State; 4]| row.iter().rfold(state, |bits, &next| bits << 1 | u32::from(next != PRUNED));
    Cursor(next.get(state as usize).map_or(0, with_exits))
}

fn opposite(step: u8) -> u8 {
    let undoing = Move::SLIDES[usize::from(step)].inverse();
    Move::SLIDES.iter().take_while(|&&slide| slide != undoing).count() as u8
}

/// A sequence of moves from the middle of the field.
#[derive(Clone, Copy)]
struct Walk {
    /// A hash of what it does to the tiles.
    effect: u64,
    /// The moves, two bits each, with the last move in the lowest bits.
    moves: u64,
    /// The columns and the rows that it visits, as bit sets.
    visits: [u16; 2],
    length: u8,
    blank: u8,
}

impl Walk {
    const EMPTY: Self = Self { effect: 0, moves: 0, visits: [1 << MAX_SPAN; 2], length: 0, blank: MIDDLE as u8 };

    fn steps(self) -> impl Iterator<Item = usize> {
        (0..self.length).rev().map(move |at| (self.moves >> (2 * at) & 3) as usize)
    }

    fn stays_within(self, other: Self) -> bool {
        self.visits[0] & !other.visits[0] == 0 && self.visits[1] & !other.visits[1] == 0
    }

    /// The field after the walk.
    fn replay(self) -> [u8; FIELD * FIELD] {
        let (mut tiles, mut blank) = (std::array::from_fn(|cell| cell as u8), MIDDLE);
        for step in self.steps() {
            tiles.swap(blank, beside(blank, step));
            blank = beside(blank, step);
        }
        tiles
    }
}

fn beside(cell: usize, step: usize) -> usize {
    match Move::SLIDES[step] {
        Move::Down => (cell + FIELD) % (FIELD * FIELD),
        Move::Left => cell - 1,
        Move::Right => (cell + 1) % (FIELD * FIELD),
        _ => cell - FIELD,
    }
}

struct Learner<'a> {
    spans: [u32; 2],
    tiles: [u8; FIELD * FIELD],
    /// A random number for each tile and for each cell. An arrangement's hash is the sum, over the tiles, of the tile's
    /// number times its cell's number.
    keys: [Vec<u64>; 2],
    kept: HashTable<Walk>,
    pruned: Vec<Walk>,
    budget: &'a Budget<'a>,
}

impl<'a> Learner<'a> {
    fn new(size: Size, budget: &'a Budget<'a>) -> Self {
        let mut random = Random::new(0);
        let keys = [(); 2].map(|()| (0..FIELD * FIELD).map(|_| random.bits()).collect());
        let spans = [size.width(), size.height()].map(|side| side.min(MAX_SPAN) as u32);
        Self { spans, tiles: Walk::EMPTY.replay(), keys, kept: HashTable::new(), pruned: Vec::new(), budget }
    }

    /// Tries, in dictionary order, every way to extend `walk` by `left` moves that is not already pruned. Each result
    /// is recorded as pruned if it has a twin, and as kept otherwise.
    fn walk(&mut self, automaton: &Automaton, state: State, walk: Walk, left: u8) -> Result<(), Stop> {
        if left == 0 {
            return self.keep_or_prune(walk);
        }
        if left == 8 {
            self.budget.check(|| Activity::BuildingTable { distance: None })?;
        }
        for (step, next) in automaton.next[state as usize].into_iter().enumerate().filter(|&(_, next)| next != PRUNED) {
            let (from, to) = (beside(walk.blank.into(), step), usize::from(walk.blank));
            let visits = [walk.visits[0] | 1 << (from % FIELD), walk.visits[1] | 1 << (from / FIELD)];
            if visits[0].count_ones() <= self.spans[0] && visits[1].count_ones() <= self.spans[1] {
                let shift = self.keys[1][to].wrapping_sub(self.keys[1][from]);
                let effect = walk.effect.wrapping_add(self.keys[0][usize::from(self.tiles[from])].wrapping_mul(shift));
                let longer = Walk {
                    effect,
                    moves: walk.moves << 2 | step as u64,
                    visits,
                    length: walk.length + 1,
                    blank: from as u8,
                };
                self.tiles.swap(from, to);
                self.walk(automaton, next, longer, left - 1)?;
                self.tiles.swap(from, to);
            }
        }
        Ok(())
    }

    fn keep_or_prune(&mut self, walk: Walk) -> Result<(), Stop> {
        // Equal hashes could be a collision, so the twin is replayed to confirm that its effect is the same.
        let is_twin =
            |twin: &Walk| twin.effect == walk.effect && twin.stays_within(walk) && twin.replay() == self.tiles;
        if self.kept.find(walk.effect, is_twin).is_some() {
            self.pruned.push(walk);
        } else {
            self.kept.try_reserve(1, |kept| kept.effect).map_err(|_| Stop::MEMORY)?;
            self.kept.insert_unique(walk.effect, walk, |kept| kept.effect);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::puzzle::sliding::SlidingBoard;
    use crate::solver::limits::Options;

    /// Breadth-first search in dictionary order reaches each board first by its dictionary-first shortest path.
    #[test]
    fn no_first_shortest_path_is_pruned() {
        for (size, levels) in [(Size::of(3, 2), 22), (Size::of(2, 4), 37), (Size::of(3, 3), 18), (Size::of(4, 4), 12)] {
            let automaton = Automaton::learn(size, 12, &Budget::new(&Options::new())).unwrap();
            assert!(automaton.next.len() > 5);
            for blank in 0..size.cells() as u32 {
                let count = size.cells() as u32;
                let start = SlidingBoard::new(size, (0..count).map(|cell| (cell + count - blank) % count)).unwrap();
                let (mut seen, mut level) = (HashSet::from([start.clone()]), vec![(start, START)]);
                for _ in 0..levels {
                    let mut next = Vec::new();
                    for ((board, state), step) in level.iter().flat_map(|node| Move::SLIDES.map(|step| (node, step))) {
                        let mut board = board.clone();
                        if board.slide(step) && seen.insert(board.clone()) {
                            let state = automaton.next[*state as usize][step.index()];
                            assert_ne!(state, PRUNED, "{size}: {board:?}");
                            next.push((board, state));
                        }
                    }
                    level = next;
                }
            }
        }
    }
}
