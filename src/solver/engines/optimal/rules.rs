//! Making one move in the hot loop. The work is split into stages (`slide`, `find_row`, `find_word`, `read`, `finish`),
//! so that a batch can run each stage for many moves and their memory reads overlap.

use super::automaton::Automaton;
use super::narrowing::Candidate;
use super::node::{PatternState, Position, Width};
use crate::puzzle::{Move, Size};
use crate::solver::tables::pdb::{Catalogue, MAX_OWN_PARTITIONS, Pattern, Reader, Symmetry, order};
use crate::solver::tables::ranking::members;

/// The most symmetries that a board has. Each is one way to map the board's cells to a table's cells.
const SYMMETRIES: usize = 8;

/// A catalogue and an automaton, rearranged into flat arrays for the hot loop. The arrays are large enough for any
/// index that is used, such as 256 entries for a byte, so the compiler can leave out the bounds checks.
pub(super) struct Rules<'a, W: Width> {
    automaton: &'a Automaton,
    /// Each of the catalogue's tables. A user's own partitions have the most: up to 128.
    readers: [Reader<'a>; 256],
    /// For each of the catalogue's patterns, its tiles' homes as a bit set, and where to look it up.
    pub patterns: Vec<(u64, Source)>,
    /// For each of the catalogue's partitions, the pattern that holds a tile, indexed by the tile's home.
    owners: Vec<[Owner; 64]>,
    /// For each partition, its [`Candidate::patterns`].
    signatures: Vec<u128>,
    /// What a move does to a pattern's cells, indexed by the symmetry and then by `4 * blank_cell + move`.
    shifts: [[Shift<W>; 256]; SYMMETRIES],
    /// For each move, what it adds to the number of the blank's cell, with wrapping arithmetic.
    strides: [u8; 4],
    /// For each cell of the blank, a bit for each move that stays on the board.
    legal: [u8; 256],
}

/// Where a pattern is looked up: its table, and the symmetry that maps the board's cells to that table's.
#[derive(Clone, Copy, Default)]
pub(super) struct Source {
    reader: u8,
    symmetry: u8,
}

/// The pattern of one partition that holds a tile.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub(super) struct Owner {
    pub source: Source,
    /// Its place among the partition's patterns.
    pub slot: u8,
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
    pub home: u8,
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
    /// The pattern's place in its partition.
    pub slot: u8,
}

impl<W: Width> Default for Lookup<'_, W> {
    fn default() -> Self {
        Self { row: W::NO_ROW, word: &0, order: 0, reader: 0, blank: 0, bit: 0, slot: 0 }
    }
}

impl<'a, W: Width> Rules<'a, W> {
    pub fn new(catalogue: &'a Catalogue, automaton: &'a Automaton) -> Self {
        let (size, width) = (catalogue.size, catalogue.size.width() as u8);
        let stride = |step| match step {
            Move::Down => width,
            Move::Left => u8::MAX,
            Move::Right => 1,
            _ => width.wrapping_neg(),
        };
        let tables = catalogue.tables();
        let describe = |pattern: &Pattern| {
            let reader = tables.partition_point(|table| table.spec < pattern.table.spec) as u8;
            let homes = pattern.homes.iter().map(|home| 1 << home).sum();
            (homes, Source { reader, symmetry: pattern.symmetry.number() as u8 })
        };
        let patterns: Vec<(u64, Source)> = catalogue.patterns.iter().map(describe).collect();
        let signature = |partition: &Vec<usize>| partition.iter().fold(0, |bits, pattern| bits | 1 << (pattern % 128));
        let mut rules = Self {
            automaton,
            readers: std::array::from_fn(|at| tables[at % tables.len()].reader()),
            owners: catalogue.partitions.iter().map(|partition| owners(partition, &patterns)).collect(),
            patterns,
            signatures: catalogue.partitions.iter().map(signature).collect(),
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
        rules
    }

    /// Whether boards are [narrowed](super::narrowing). With a user's own partitions they are not, so that the estimate
    /// is always the largest of all.
    #[inline(always)]
    pub fn narrows(&self) -> bool {
        self.owners.len() > MAX_OWN_PARTITIONS
    }

    /// How many of a node's `places` for partitions must be kept up to date. Narrowing may choose any of them.
    #[inline(always)]
    pub fn tracked(&self, places: usize) -> usize {
        if self.narrows() { places } else { places.min(self.owners.len()) }
    }

    #[inline(always)]
    pub fn candidate(&self, partition: u16, slack: u32) -> Candidate {
        Candidate { slack, patterns: self.signatures[usize::from(partition)] }
    }

    /// A bit for each move that stays on the board and that the automaton does not prune.
    #[inline(always)]
    pub fn exits(&self, position: &Position<W>) -> usize {
        usize::from(position.cursor.exits() & self.legal[usize::from(position.blank)])
    }

    /// Moves a tile in `child`, which is a copy of `parent`.
    #[inline(always)]
    pub fn slide(&self, parent: &Position<W>, step: usize, child: &mut Position<W>) -> Slide {
        let (to, from) = (parent.blank, parent.blank.wrapping_add(self.strides[step]));
        let home = parent.homes.as_ref()[usize::from(from) % W::ROW];
        child.homes.as_mut()[usize::from(to) % W::ROW] = home;
        child.blank = from;
        Slide { child: 0, home, shift: to << 2 | step as u8 }
    }

    /// The pattern of a partition that holds the moved tile.
    #[inline(always)]
    pub fn owner(&self, partition: u16, slide: Slide) -> Owner {
        self.owners[usize::from(partition)][usize::from(slide.home) % 64]
    }

    /// Updates a pattern that holds the moved tile, and finds the index row for its new set of cells.
    #[inline(always)]
    pub fn find_row(&self, part: &mut PatternState<W>, source: Source, slide: Slide, lookup: &mut Lookup<'a, W>) {
        let shift = &self.shifts[usize::from(source.symmetry) % SYMMETRIES][usize::from(slide.shift)];
        let cells = part.cells ^ shift.both;
        let (from, to) = ((part.cells & shift.before[0]).count(), (cells & shift.before[1]).count());
        // The distance is stored above the order's 24 bits, which `order::carry` leaves alone. Assume for now that the
        // distance falls by one; `Lookup::read` corrects it if it rises.
        let order = order::carry(part.order_and_distance, from, to).wrapping_sub(1 << 24);
        *part = PatternState { cells, order_and_distance: order };
        lookup.row = cells.row(&self.readers[usize::from(source.reader)]);
        (lookup.order, lookup.reader, lookup.blank) = (order, source.reader, shift.blank);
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
    pub fn finish(&self, position: &mut Position<W>, slide: Slide) {
        let step = usize::from(slide.shift) % 4;
        position.path = position.path.then(step);
        position.moves_left = position.moves_left.wrapping_sub(1);
        position.cursor = self.automaton.after(position.cursor, step);
    }
}

/// The pattern of a partition that holds each tile.
fn owners(partition: &[usize], patterns: &[(u64, Source)]) -> [Owner; 64] {
    let mut owners = [Owner::default(); _];
    for (slot, &pattern) in (0..).zip(partition) {
        let (homes, source) = patterns[pattern];
        members(homes).for_each(|home| owners[home] = Owner { source, slot });
    }
    owners
}

impl<W: Width> Lookup<'_, W> {
    /// Reads the table entry, and corrects the pattern's distance. Returns whether it rose.
    #[inline(always)]
    pub fn read(&self, part: &mut PatternState<W>) -> bool {
        let rises = (self.order >> 25 ^ (self.word >> (self.bit % 64)) as u32) & 1;
        part.order_and_distance = self.order.wrapping_add(rises << 25);
        rises == 1
    }
}
