//! Making one move in the hot loop. The work is split into stages (`slide`, `find_row`, `find_word`, `read`, `finish`),
//! so that a batch can run each stage for many moves and their memory reads overlap.

use super::automaton::Automaton;
use super::node::{Node, PatternState, Width};
use crate::puzzle::{Move, Size};
use crate::solver::tables::pdb::{Catalogue, MAX_PARTITIONS, Reader, Symmetry, order};

/// The most symmetries that a board has. Each is one way to map the board's cells to a table's cells.
const SYMMETRIES: usize = 8;

/// A catalogue and an automaton, rearranged into flat arrays for the hot loop. The arrays are large enough for any
/// index that is used, such as 256 entries for a byte, so the compiler can leave out the bounds checks.
pub(super) struct Rules<'a, W: Width, const PATTERNS: usize> {
    automaton: &'a Automaton,
    /// How many partitions the catalogue has. A node may have room for more.
    pub partitions: usize,
    /// Each pattern's table, indexed by `PATTERNS * partition + pattern`.
    readers: [Reader<'a>; 256],
    /// The pattern that holds a tile, indexed by the tile's home and then by the partition.
    owners: [[Owner; MAX_PARTITIONS]; 256],
    /// What a move does to a pattern's cells, indexed by the symmetry and then by `4 * blank_cell + move`.
    shifts: [[Shift<W>; 256]; SYMMETRIES],
    /// For each move, what it adds to the number of the blank's cell, with wrapping arithmetic.
    strides: [u8; 4],
    /// For each cell of the blank, a bit for each move that stays on the board.
    legal: [u8; 256],
}

/// The pattern of one partition that holds a tile.
#[derive(Clone, Copy, Default)]
struct Owner {
    reader: u8,
    symmetry: u8,
}

/// One step of a tile, with the cells numbered as the table numbers them (after the pattern's symmetry).
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Shift<W> {
    /// A bit set of two cells: the one that the tile leaves, and the one that it enters.
    both: W,
    /// For each of those two cells, the bit set of all the cells with lower numbers.
    before: [W; 2],
    blank: u8,
}

impl<W: Width> Shift<W> {
    /// Every step under one symmetry, indexed by `4 * blank_cell + move`. `blank_cell` is numbered as on the board.
    fn all(size: Size, symmetry: Symmetry) -> [Self; 256] {
        let mut shifts = [Self::default(); _];
        for blank in 0..size.cells() {
            for (step, tile) in size.neighbours(blank) {
                let [from, to] = [tile, blank].map(|cell| symmetry.cell(cell));
                shifts[4 * blank + step.index()] = Self {
                    both: W::narrowed(1 << from | 1 << to),
                    before: [from, to].map(|cell| W::narrowed((1 << cell) - 1)),
                    blank: from as u8,
                };
            }
        }
        shifts
    }
}

/// A move that has been made on a node's tiles, but not yet on its patterns.
#[derive(Clone, Copy, Default)]
#[repr(C, align(4))]
pub(super) struct Slide {
    /// Which of a batch's children the node is.
    pub child: u8,
    /// The moved tile's home.
    home: u8,
    /// The index into `Rules::shifts`: 4 * (the cell that the tile went to) + (the move).
    shift: u8,
}

/// A table look-up in progress: what each stage hands on to the next.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Lookup<'a, W: Width> {
    pub row: &'a W::Row,
    pub word: &'a u64,
    order: u32,
    reader: u8,
    blank: u8,
    bit: u8,
}

impl<W: Width> Default for Lookup<'_, W> {
    fn default() -> Self {
        Self { row: W::NO_ROW, word: &0, order: 0, reader: 0, blank: 0, bit: 0 }
    }
}

impl<'a, W: Width, const PATTERNS: usize> Rules<'a, W, PATTERNS> {
    pub fn new(catalogue: &'a Catalogue, automaton: &'a Automaton) -> Self {
        let (size, width) = (catalogue.size, catalogue.size.width() as u8);
        let stride = |step| match step {
            Move::Down => width,
            Move::Left => u8::MAX,
            Move::Right => 1,
            _ => width.wrapping_neg(),
        };
        let mut rules = Self {
            automaton,
            partitions: catalogue.partitions.len(),
            readers: [catalogue.patterns[0].table.reader(); _],
            owners: [[Owner::default(); _]; _],
            shifts: [[Shift::default(); _]; _],
            strides: Move::SLIDES.map(stride),
            legal: [0; _],
        };
        for cell in 0..size.cells() {
            rules.legal[cell] = size.neighbours(cell).map(|(step, _)| 1 << step.index()).sum();
        }
        for symmetry in Symmetry::all(size) {
            rules.shifts[symmetry.number()] = Shift::all(size, symmetry);
        }
        for (number, partition) in catalogue.partitions.iter().enumerate() {
            for (reader, pattern) in (number * PATTERNS..).zip(&catalogue.patterns[partition.patterns.clone()]) {
                let symmetry = pattern.symmetry.number();
                rules.readers[reader] = pattern.table.reader();
                for &home in &pattern.homes {
                    rules.owners[home][number] = Owner { reader: reader as u8, symmetry: symmetry as u8 };
                }
            }
        }
        rules
    }

    /// Runs all the stages of one move on `node`. Returns false if the move is illegal or pruned.
    pub fn step<const PARTITIONS: usize>(&self, node: &mut Node<W, PATTERNS, PARTITIONS>, step: usize) -> bool {
        if self.exits(node) >> step & 1 == 0 {
            return false;
        }
        let (slide, mut lookup) = (self.slide(&{ *node }, step, node), Lookup::default());
        self.finish(node, slide);
        (0..PARTITIONS.min(self.partitions)).all(|partition| {
            // A sample marks the partitions that the search would have dropped.
            if node.slack[partition] == i16::MAX {
                return true;
            }
            self.find_row(node, partition, slide, &mut lookup);
            self.find_word(&mut lookup);
            lookup.read(node, partition)
        })
    }

    /// A bit for each move that stays on the board and that the automaton does not prune.
    #[inline(always)]
    pub fn exits<const PARTITIONS: usize>(&self, node: &Node<W, PATTERNS, PARTITIONS>) -> usize {
        usize::from(node.cursor.exits() & self.legal[usize::from(node.blank)])
    }

    /// Copies `parent` into `child`, and moves the tile there. The child's patterns are not updated yet.
    #[inline(always)]
    pub fn slide<const PARTITIONS: usize>(
        &self,
        parent: &Node<W, PATTERNS, PARTITIONS>,
        step: usize,
        child: &mut Node<W, PATTERNS, PARTITIONS>,
    ) -> Slide {
        let (to, from) = (parent.blank, parent.blank.wrapping_add(self.strides[step]));
        let home = parent.homes.as_ref()[usize::from(from) % W::ROW];
        *child = *parent;
        child.homes.as_mut()[usize::from(to) % W::ROW] = home;
        child.blank = from;
        Slide { child: 0, home, shift: to << 2 | step as u8 }
    }

    /// Updates the moved tile's pattern in one partition, and finds the index row for that pattern's new set of cells.
    #[inline(always)]
    pub fn find_row<const PARTITIONS: usize>(
        &self,
        node: &mut Node<W, PATTERNS, PARTITIONS>,
        partition: usize,
        slide: Slide,
        lookup: &mut Lookup<'a, W>,
    ) {
        let owner = &self.owners[usize::from(slide.home)][usize::from(node.partitions[partition]) % MAX_PARTITIONS];
        let shift = &self.shifts[usize::from(owner.symmetry) % SYMMETRIES][usize::from(slide.shift)];
        let part = &mut node.patterns[partition][usize::from(owner.reader) % PATTERNS];
        let cells = part.cells ^ shift.both;
        let (from, to) = ((part.cells & shift.before[0]).count(), (cells & shift.before[1]).count());
        // The distance is stored above the order's 24 bits, which `order::carry` leaves alone. Assume for now that the
        // distance falls by one; `Lookup::read` corrects it if it rises.
        let order = order::carry(part.order_and_distance, from, to).wrapping_sub(1 << 24);
        *part = PatternState { cells, order_and_distance: order };
        lookup.row = cells.row(&self.readers[usize::from(owner.reader)]);
        (lookup.order, lookup.reader, lookup.blank) = (order, owner.reader, shift.blank);
    }

    /// Reads the row, and finds the word that holds the entry.
    #[inline(always)]
    pub fn find_word(&self, lookup: &mut Lookup<'a, W>) {
        let reader = &self.readers[usize::from(lookup.reader)];
        let index = reader.index_in(lookup.row.as_ref(), lookup.blank.into(), lookup.order);
        (lookup.word, lookup.bit) = (reader.word(index), index as u8);
    }

    /// Updates the path, the moves left and the automaton's state. A batch does this only for children that it keeps.
    #[inline(always)]
    pub fn finish<const PARTITIONS: usize>(&self, node: &mut Node<W, PATTERNS, PARTITIONS>, slide: Slide) {
        let step = usize::from(slide.shift) % 4;
        node.path = node.path.then(step);
        node.moves_left = node.moves_left.wrapping_sub(1);
        node.cursor = self.automaton.after(node.cursor, step);
    }
}

impl<W: Width> Lookup<'_, W> {
    /// Reads the table entry, and updates the node's distance and slack. Returns false if the node now exceeds the
    /// bound.
    #[inline(always)]
    pub fn read<const PATTERNS: usize, const PARTITIONS: usize>(
        &self,
        node: &mut Node<W, PATTERNS, PARTITIONS>,
        partition: usize,
    ) -> bool {
        let rises = (self.order >> 25 ^ (self.word >> (self.bit % 64)) as u32) & 1;
        node.patterns[partition][usize::from(self.reader) % PATTERNS].order_and_distance = self.order ^ rises << 25;
        node.slack[partition] -= rises as i16;
        node.slack[partition] >= 0
    }
}
