//! The hot loop's representation of a board.

use std::cmp::Ordering;
use std::ops::{BitAnd, BitXor};

use super::automaton::Cursor;
use super::narrowing::{Candidate, choose};
use crate::solver::tables::pdb::Reader;

/// The integer type that holds a bit set of cells: `u32` for small boards and `u64` for larger ones. It also fixes the
/// other types that depend on the number of cells.
pub(super) trait Width:
    Copy + Default + Send + Sync + BitAnd<Output = Self> + BitXor<Output = Self> + 'static
{
    /// A byte array as long as one row of a table's cohort index (see `pdb::cohorts`). It has a byte for each cell.
    type Row: Copy + Send + Sync + AsRef<[u8]> + AsMut<[u8]>;
    const ROW: usize = size_of::<Self::Row>();
    const NO_ROW: &Self::Row;

    fn narrowed(cells: u64) -> Self;
    fn count(self) -> u32;
    fn row<'a>(self, reader: &Reader<'a>) -> &'a Self::Row;
}

impl Width for u32 {
    type Row = [u8; 32];
    const NO_ROW: &Self::Row = &[0; _];

    fn narrowed(cells: u64) -> Self {
        cells as u32
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn row<'a>(self, reader: &Reader<'a>) -> &'a Self::Row {
        reader.cohorts.short_row(self)
    }
}

impl Width for u64 {
    type Row = [u8; 64];
    const NO_ROW: &Self::Row = &[0; _];

    fn narrowed(cells: u64) -> Self {
        cells
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn row<'a>(self, reader: &Reader<'a>) -> &'a Self::Row {
        reader.cohorts.long_row(self)
    }
}

/// Where one pattern's tiles are on one board, and how far they are from home.
#[derive(Clone, Copy, Default)]
pub(super) struct PatternState<W> {
    pub cells: W,
    /// The low 24 bits hold the order of the tiles. The byte above them is the distance.
    pub order_and_distance: u32,
}

impl<W> PatternState<W> {
    #[inline(always)]
    pub fn distance(&self) -> u32 {
        self.order_and_distance >> 24
    }
}

/// Up to the first 31 moves from the root of a subtree. A leading 1 bit marks the start, and each move takes two bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Path(u64);

impl Path {
    pub const EMPTY: Self = Self(1);

    #[inline(always)]
    pub fn then(self, step: usize) -> Self {
        if self.0 >> 62 == 0 { Self(self.0 << 2 | step as u64) } else { self }
    }

    pub fn steps(self) -> impl Iterator<Item = usize> {
        (0..self.0.ilog2() / 2).rev().map(move |at| (self.0 >> (2 * at) & 3) as usize)
    }
}

/// Paths compare in dictionary order.
impl Ord for Path {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |path: &Self| (path.0 << path.0.leading_zeros(), path.0);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Path {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A board, and how the search came to it.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Position<W: Width> {
    /// For each cell, the home (goal cell) of the tile that is in it.
    pub homes: W::Row,
    pub path: Path,
    pub cursor: Cursor,
    pub moves_left: u16,
    pub blank: u8,
}

/// A board, with its state in each of `PARTITIONS` partitions that have up to `PATTERNS` patterns.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Node<W: Width, const PATTERNS: usize, const PARTITIONS: usize> {
    pub position: Position<W>,
    /// For each partition, how many more moves may raise its estimate before the bound is exceeded.
    pub slack: [i16; PARTITIONS],
    /// For each partition that this node tracks, its index in the catalogue.
    pub partitions: [u16; PARTITIONS],
    pub patterns: [[PatternState<W>; PATTERNS]; PARTITIONS],
}

impl<W: Width, const PATTERNS: usize, const PARTITIONS: usize> Node<W, PATTERNS, PARTITIONS> {
    #[inline(always)]
    pub fn least_slack(&self) -> i16 {
        self.slack.into_iter().fold(i16::MAX, i16::min)
    }

    /// A copy that tracks only the `FEWER` partitions that are best to keep, best first.
    #[inline(always)]
    pub fn narrowed<const FEWER: usize>(&self, candidate: impl Fn(u16, u32) -> Candidate) -> Node<W, PATTERNS, FEWER> {
        let mut candidates: [Candidate; PARTITIONS] =
            std::array::from_fn(|at| candidate(self.partitions[at], self.slack[at] as u32));
        let mut chosen = [0; FEWER];
        choose(&mut candidates, &mut chosen);
        let kept = |at: usize| chosen[at] % PARTITIONS;
        Node {
            position: self.position,
            slack: std::array::from_fn(|at| self.slack[kept(at)]),
            partitions: std::array::from_fn(|at| self.partitions[kept(at)]),
            patterns: std::array::from_fn(|at| self.patterns[kept(at)]),
        }
    }
}
