//! The hot loop of `kernel`, sixteen children at a time. It visits the same boards in the same order.
//!
//! Boards are held field by field, so that a field of sixteen boards is one load. There is no array of tiles: the
//! pattern that a move belongs to is the one whose cells hold the tile.

use super::automaton::Automaton;
use super::kernel::{Origin, WAVE};
use super::lanes::{Avx512, LANES, Lanes, Mask, Numbers};
use super::machine;
use crate::puzzle::Move;
use crate::solver::pdb::{Catalogue, Reader, Row};
use crate::solver::{Meter, Stop};

/// A board's own fields. After them come two for each pattern: its cells, and its order under its distance.
const STATE: usize = 0;
const BLANK: usize = 1;
const MOVES_LEFT: usize = 2;
const PATH_LOW: usize = 3;
const PATH_HIGH: usize = 4;
const PARTS: usize = 5;

/// For a child, the place of the field `STATE` holds four times its parent's place in the wave, plus its move.
const OPENING: usize = STATE;

const MOST_PATTERNS: usize = 8;
const MOST_VECTORS: usize = 4 * WAVE / LANES;
/// One field of every child, and room for a last store of sixteen.
type Column = Numbers<{ (MOST_VECTORS + 1) * LANES }>;
/// The boards that are being expanded, field by field.
type Wave = [Numbers<WAVE>];

/// One view's patterns.
struct View<'a> {
    first_field: usize,
    /// By pattern and the board's cell, the table's cell.
    places: Vec<Numbers<32>>,
    /// By pattern, repeated to fill the array.
    readers: [Reader<'a>; MOST_PATTERNS],
}

/// For each child, the pattern of one view that its move changes, and what that becomes.
struct Changes {
    pattern: Column,
    cells: Column,
    order_and_distance: Column,
    blank: Column,
    /// Bit 1 of the new distance, once it is read.
    stored_bit: Column,
}

pub(super) struct VectorDive<'a> {
    cpu: Avx512,
    automaton: &'a Automaton,
    views: Vec<View<'a>>,
    /// By move, what it adds to the blank's cell.
    strides: Numbers<32>,
    /// By cell, a bit for each move that stays on the board.
    legal: Numbers<32>,
    fields: usize,
}

impl<'a> VectorDive<'a> {
    /// `None` if the processor or the catalogue does not suit it.
    pub fn new(catalogue: &'a Catalogue, automaton: &'a Automaton) -> Option<Self> {
        let size = catalogue.size;
        let cpu = Avx512::detect().filter(|_| {
            size.cells() <= 32 && catalogue.views.iter().all(|view| view.patterns.len() <= MOST_PATTERNS)
        })?;
        let view = |view: &crate::solver::pdb::View| {
            let patterns = &catalogue.patterns[view.patterns.clone()];
            View {
                first_field: PARTS + 2 * view.patterns.start,
                places: patterns.iter().map(|pattern| Numbers::from_fn(|cell| pattern.places[cell].into())).collect(),
                readers: std::array::from_fn(|at| patterns[at % patterns.len()].table.reader()),
            }
        };
        let width = size.width() as u32;
        Some(Self {
            cpu,
            automaton,
            views: catalogue.views.iter().map(view).collect(),
            strides: Numbers::from_fn(|step| [width, u32::MAX, 1, width.wrapping_neg()][step % Move::SLIDES.len()]),
            legal: Numbers::from_fn(|cell| size.neighbours(cell).map(|(step, _)| 1 << step.index()).sum()),
            fields: PARTS + 2 * catalogue.patterns.len(),
        })
    }

    /// Searches below a board, and gives the path word of the first solution.
    pub fn dive(&self, origin: &Origin, meter: &mut Meter) -> Result<Option<u64>, Stop> {
        let own = [self.automaton.with_exits(origin.state), origin.blank, origin.moves_left, 1, 0];
        let stack = own.into_iter().chain(origin.parts.iter().flatten().copied()).map(|field| vec![field]).collect();
        self.cpu.run(
            #[inline(always)]
            || self.search(stack, meter),
        )
    }

    #[inline(always)]
    fn search(&self, mut stack: Vec<Vec<u32>>, meter: &mut Meter) -> Result<Option<u64>, Stop> {
        let mut children: Vec<Column> = vec![Numbers([0; _]); self.fields];
        let wave = &mut vec![Numbers([0; WAVE]); self.fields][..];
        let blank = children[0];
        let mut changes = Changes { pattern: blank, cells: blank, order_and_distance: blank, blank, stored_bit: blank };
        let (mut pending, mut height) = (([Row::default(); _], [&0; _]), 1);
        while height > 0 {
            if stack[MOVES_LEFT][height - 1] == 0 {
                return Ok(Some(
                    u64::from(stack[PATH_HIGH][height - 1]) << 32 | u64::from(stack[PATH_LOW][height - 1]),
                ));
            }
            if stack[0].len() < height + children[0].0.len() {
                stack.iter_mut().for_each(|field| field.resize(2 * (height + children[0].0.len()), 0));
            }
            let parents = meter.expand_up_to(height.min(WAVE))?;
            height -= parents;
            for (field, top) in stack.iter().zip(&mut *wave) {
                top.0.copy_from_slice(&field[height..][..WAVE]);
            }
            let mut count = self.open(wave, parents, &mut children[OPENING]);
            meter.generated += count as u64;
            let mut alive = first_lanes(count);
            for (number, view) in self.views.iter().enumerate() {
                self.slide(view, wave, &mut children, count, &mut changes);
                changes.look_up(view, count, &mut pending);
                self.weigh(view, wave, &mut children, count, &changes, &mut alive);
                // The first view prunes the most; after that, closing ranks costs more than it saves.
                if number == 0 || number + 1 == self.views.len() {
                    let (own, parts) = children.split_at_mut(PARTS);
                    let done = parts[..view.first_field - PARTS + 2 * view.places.len()]
                        .iter_mut()
                        .chain(&mut own[OPENING..=OPENING]);
                    count = self.close_ranks(done, count, &alive);
                    alive = first_lanes(count);
                }
            }
            self.finish(wave, &mut children, count);
            for (field, column) in stack.iter_mut().zip(&children) {
                starts(count).for_each(
                    #[inline(always)]
                    |at| self.cpu.load(&column.0[at..]).store(&mut field[height + at..]),
                );
            }
            height += count;
        }
        Ok(None)
    }

    /// Lists the open moves of the wave's boards, the last in the dictionary first, and counts them.
    #[inline(always)]
    fn open(&self, wave: &Wave, parents: usize, openings: &mut Column) -> usize {
        const OF_FOUR_PARENTS: [u32; LANES] = [3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12];
        let mut count = 0;
        for first in (0..4 * parents).step_by(LANES) {
            let opening = self.cpu.load(&OF_FOUR_PARENTS) + first as u32;
            let exits = of_parent(&wave[STATE], opening) & of_parent(&wave[BLANK], opening).pick(&self.legal);
            let is_open = exits.meets((opening & 3).bit()) & opening.at_most(self.cpu.splat(4 * parents as u32 - 1));
            opening.compressed(is_open).store(&mut openings.0[count..]);
            count += is_open.count_ones() as usize;
        }
        count
    }

    /// Copies one view's patterns from their parents to the children, and makes each move in the one that it changes.
    #[inline(always)]
    fn slide(&self, view: &View, wave: &Wave, children: &mut [Column], count: usize, changes: &mut Changes) {
        let (own, parts) = children.split_at_mut(view.first_field);
        for at in starts(count) {
            let opening = self.cpu.load(&own[OPENING].0[at..]);
            let blank = of_parent(&wave[BLANK], opening);
            let tile = blank + opening.pick(&self.strides);
            let [mut pattern, mut cells, mut order, mut from, mut to] = [self.cpu.splat(0); 5];
            let fields = wave[view.first_field..].as_chunks().0.iter().zip(parts.as_chunks_mut().0);
            for ((number, places), ([parent_cells, parent_order], [child_cells, child_order])) in
                (0..).zip(&view.places).zip(fields)
            {
                let (own_cells, own_order, own_from) =
                    (of_parent(parent_cells, opening), of_parent(parent_order, opening), tile.pick(places));
                own_cells.store(&mut child_cells.0[at..]);
                own_order.store(&mut child_order.0[at..]);
                let holds_tile = own_cells.meets(own_from.bit());
                pattern = pattern.replaced(holds_tile, self.cpu.splat(number));
                (cells, order) = (cells.replaced(holds_tile, own_cells), order.replaced(holds_tile, own_order));
                (from, to) = (from.replaced(holds_tile, own_from), to.replaced(holds_tile, blank.pick(places)));
            }
            let moved = cells ^ from.bit() ^ to.bit();
            let order = carry(order, (cells & (from.bit() - 1)).count_ones(), (moved & (to.bit() - 1)).count_ones());
            pattern.store(&mut changes.pattern.0[at..]);
            moved.store(&mut changes.cells.0[at..]);
            order.store(&mut changes.order_and_distance.0[at..]);
            from.store(&mut changes.blank.0[at..]);
        }
    }

    /// Puts the changed patterns in place with their new distances, and takes the children that are pruned out of `alive`.
    #[inline(always)]
    fn weigh(
        &self,
        view: &View,
        wave: &Wave,
        children: &mut [Column],
        count: usize,
        changes: &Changes,
        alive: &mut [Mask; MOST_VECTORS],
    ) {
        let (own, parts) = children.split_at_mut(view.first_field);
        for (at, alive) in starts(count).zip(alive) {
            let load = |column: &Column| self.cpu.load(&column.0[at..]);
            let before = load(&changes.order_and_distance);
            let rises = ((before + (1 << 24)) >> 25 ^ load(&changes.stored_bit) ^ 1) & 1;
            let (after, mut estimate) = (before + (rises << 25) - (1 << 24), self.cpu.splat(0));
            for (pattern, [cells, orders]) in (0..view.places.len() as u32).zip(parts.as_chunks_mut().0) {
                let is_changed = load(&changes.pattern).equals(pattern);
                let order = load(orders).replaced(is_changed, after);
                load(cells).replaced(is_changed, load(&changes.cells)).store(&mut cells.0[at..]);
                order.store(&mut orders.0[at..]);
                estimate = estimate + (order >> 24);
            }
            *alive &= (estimate + 1).at_most(of_parent(&wave[MOVES_LEFT], load(&own[OPENING])));
        }
    }

    /// Moves the children that are alive to the front of each column, and counts them.
    #[inline(always)]
    fn close_ranks<'c>(
        &self,
        columns: impl Iterator<Item = &'c mut Column>,
        count: usize,
        alive: &[Mask; MOST_VECTORS],
    ) -> usize {
        let mut kept = 0;
        for column in columns {
            kept = 0;
            for (at, &alive) in starts(count).zip(alive) {
                self.cpu.load(&column.0[at..]).compressed(alive).store(&mut column.0[kept..]);
                kept += alive.count_ones() as usize;
            }
        }
        kept
    }

    /// Gives the children that survive their own fields.
    #[inline(always)]
    fn finish(&self, wave: &Wave, children: &mut [Column], count: usize) {
        for at in starts(count) {
            let opening = self.cpu.load(&children[OPENING].0[at..]);
            let (step, low, high) =
                (opening & 3, of_parent(&wave[PATH_LOW], opening), of_parent(&wave[PATH_HIGH], opening));
            let has_room = (high >> 30).equals(0);
            ((of_parent(&wave[STATE], opening) >> 4 << 2) + step).store(&mut children[STATE].0[at..]);
            (of_parent(&wave[BLANK], opening) + opening.pick(&self.strides)).store(&mut children[BLANK].0[at..]);
            (of_parent(&wave[MOVES_LEFT], opening) - 1).store(&mut children[MOVES_LEFT].0[at..]);
            low.replaced(has_room, low << 2 | step).store(&mut children[PATH_LOW].0[at..]);
            high.replaced(has_room, high << 2 | low >> 30).store(&mut children[PATH_HIGH].0[at..]);
        }
        let transitions = self.automaton.next_with_exits();
        children[STATE].0[..count].iter_mut().for_each(|state| *state = transitions[*state as usize]);
    }
}

impl Changes {
    /// An entry takes two reads that may miss the cache. Each is asked for, for every child, before any is made.
    #[inline(always)]
    fn look_up<'a>(
        &mut self,
        view: &View<'a>,
        count: usize,
        (rows, words): &mut ([Row<'a>; 4 * WAVE], [&'a u64; 4 * WAVE]),
    ) {
        let reader = |pattern: u32| &view.readers[pattern as usize % MOST_PATTERNS];
        for (child, row) in rows.iter_mut().enumerate().take(count) {
            *row = reader(self.pattern.0[child]).row(self.cells.0[child].into(), self.blank.0[child] as usize);
            machine::prefetch(&row.0[0]);
        }
        for (child, word) in words.iter_mut().enumerate().take(count) {
            let reader = reader(self.pattern.0[child]);
            let index = reader.index_in(rows[child], self.order_and_distance.0[child]);
            (*word, self.stored_bit.0[child]) = (reader.word(index), index as u32);
            machine::prefetch(*word);
        }
        for (bit, &word) in self.stored_bit.0.iter_mut().zip(&*words).take(count) {
            *bit = (word >> (*bit % 64)) as u32;
        }
    }
}

/// A field of the parent of each opening.
#[inline(always)]
fn of_parent(field: &Numbers<WAVE>, opening: Lanes) -> Lanes {
    (opening >> 2).pick(field)
}

#[inline(always)]
fn first_lanes(count: usize) -> [Mask; MOST_VECTORS] {
    bytemuck::cast(u128::MAX.checked_shl(count as u32).map_or(u128::MAX, |beyond| !beyond))
}

/// Takes three-bit field `from` out of each order, and puts it back so that it becomes field `to`.
#[inline(always)]
fn carry(order: Lanes, from: Lanes, to: Lanes) -> Lanes {
    let (from, to) = (from + from + from, to + to + to);
    let (below_from, below_to) = (from.bit() - 1, to.bit() - 1);
    let rest = order & below_from | order >> from >> 3 << from;
    rest & below_to | (order >> from & 7) << to | rest >> to << to << 3
}

/// Where each vector of `count` children starts. The compiler can see that none is past a column's end.
#[inline(always)]
fn starts(count: usize) -> impl Iterator<Item = usize> {
    (0..count.div_ceil(LANES).min(MOST_VECTORS)).map(|vector| vector * LANES)
}
