//! The strongest 5x5 tiers: every partition that a fixed list of tables can make, for any home of the blank.
//!
//! A search from the goal back to the board aims at that board, whose blank may be anywhere. With these partitions it
//! needs no tables of its own.

use super::cohorts::Grid;
use super::partition::Layout;
use super::symmetry::Symmetry;
use crate::puzzle::Size;
use crate::solver::tables::ranking::members;

pub(super) const SIZE: Size = Size::of(5, 5);
const CELLS: usize = 25;

/// A table's six homes as a bit set, and a cell in the region of the blank's home.
type Known = (u64, usize);

/// The tables of the most compact partitions.
#[rustfmt::skip]
const FIRST: [Known; 20] = [
    (0x0003f, 6), (0x0006f, 4), (0x0007e, 0), (0x000cf, 4), (0x000e7, 3), (0x000ee, 0), (0x0022f, 4), (0x00467, 3),
    (0x004a7, 3), (0x004e3, 2), (0x004e6, 0), (0x008c7, 3), (0x010c7, 3), (0x010e3, 2), (0x010e6, 0), (0x018c3, 2),
    (0x019e0, 0), (0x01dc0, 0), (0x039c0, 0), (0x03d80, 0),
];

/// The tables that the last tier adds, the most useful first. All 147 tables of connected patterns that fit a partition
/// were tried on 3,500 random boards. Then the table whose loss lowered the four highest estimates least was dropped,
/// again and again.
#[rustfmt::skip]
const FURTHER: [Known; 44] = [
    (0x004e5, 1), (0x001e3, 2), (0x0042f, 4), (0x018c6, 0), (0x0005f, 5), (0x01f80, 0), (0x0046e, 0), (0x13980, 0),
    (0x000af, 4), (0x001c7, 3), (0x001e6, 0), (0x010a7, 3), (0x001a7, 3), (0x000ed, 1), (0x138c0, 0), (0x0012f, 4),
    (0x00fc0, 12), (0x03d08, 4), (0x01b90, 0), (0x008e6, 0), (0x008e3, 2), (0x014e1, 1), (0x03ca0, 0), (0x0014f, 4),
    (0x0084f, 4), (0x0009f, 5), (0x03960, 0), (0x0085e, 0), (0x01887, 3), (0x025e0, 0), (0x00de0, 0), (0x005e1, 1),
    (0x0086e, 0), (0x03843, 2), (0x0016e, 0), (0x03c60, 0), (0x000de, 0), (0x019c2, 0), (0x0bc40, 0), (0x03c21, 1),
    (0x001cb, 2), (0x008ce, 0), (0x238c0, 0), (0x11988, 0),
];

/// The partner of the most compact partition is one of this many that are the most compact.
const PARTNERS: usize = 32;

/// Three tiers: two partitions, all those of the [`FIRST`] tables, and all those of every table.
pub(super) fn tiers(blank: usize) -> [Vec<Layout>; 3] {
    let (first, all) = (partitions(blank, &FIRST), partitions(blank, &[&FIRST[..], &FURTHER].concat()));
    let in_both = |other: &Layout| -> usize {
        other.iter().flat_map(|homes| first[0].iter().map(move |own| touching(homes & own))).sum()
    };
    let partner = first.iter().take(PARTNERS).max_by_key(|other| together(other) - in_both(other));
    [first.first().into_iter().chain(partner).cloned().collect(), first, all]
}

/// Every partition that these tables serve, the most compact first.
fn partitions(blank: usize, tables: &[Known]) -> Vec<Layout> {
    let grid = Grid::new(SIZE);
    // A table serves every home of the blank in the same region, and every reflection.
    let reflections = |&(homes, own_blank): &Known| {
        let region = grid.region(homes, own_blank);
        Symmetry::all(SIZE).filter(move |way| way.set(region) >> blank & 1 == 1).map(move |way| way.set(homes))
    };
    let mut patterns: Vec<u64> = tables.iter().flat_map(reflections).collect();
    patterns.sort_unstable();
    patterns.dedup();
    let mut by_first_cell = [const { Vec::new() }; CELLS];
    patterns.into_iter().for_each(|homes| by_first_cell[homes.trailing_zeros() as usize].push(homes));
    let mut layouts = covers(((1 << CELLS) - 1) ^ 1 << blank, &by_first_cell);
    layouts.sort_by_cached_key(|layout| std::cmp::Reverse(together(layout)));
    layouts
}

/// Every way to fill `cells` with patterns that do not overlap.
fn covers(cells: u64, by_first_cell: &[Vec<u64>; CELLS]) -> Vec<Layout> {
    let Some(first) = members(cells).next() else { return vec![Layout::new()] };
    let complete =
        |&homes: &u64| covers(cells ^ homes, by_first_cell).into_iter().map(move |rest| [vec![homes], rest].concat());
    by_first_cell[first].iter().filter(|&&homes| homes & !cells == 0).flat_map(complete).collect()
}

/// Tiles get in each other's way mostly when their homes touch, so a good partition keeps many such pairs together.
fn together(layout: &Layout) -> usize {
    layout.iter().copied().map(touching).sum()
}

fn touching(homes: u64) -> usize {
    members(homes).flat_map(|cell| SIZE.neighbours(cell)).filter(|(_, next)| homes >> next & 1 == 1).count()
}
