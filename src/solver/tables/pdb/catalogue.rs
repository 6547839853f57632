//! The tables of one tier, arranged for one size and one home of the blank.
//!
//! A tile is identified here by its home cell, so the numbers on the goal's tiles do not matter. A table may be built
//! for a reflection of the board. The search itself never reflects the board, since that would change the dictionary
//! order of the moves. Instead, each pattern maps the board's cells to its table's cells.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::cohorts::Grid;
use super::order;
use super::partition::{self, Layout};
use super::symmetry::Symmetry;
use super::table::{Entry, Spec, Table, position};
use crate::puzzle::Size;
use crate::puzzle::sliding::SlidingBoard;
use crate::solver::limits::Budget;
use crate::solver::tables::ranking::members;
use crate::solver::tables::{Resources, Tier};
use crate::stop::Stop;

pub(crate) const MAX_CELLS: usize = 49;
/// The most patterns in one partition.
pub(crate) const MAX_PATTERNS: usize = 16;
/// The most partitions that a user may give.
pub(crate) const MAX_OWN_PARTITIONS: usize = 8;

/// Whether boards of this size have pattern databases.
pub(crate) fn covers(size: Size) -> bool {
    size.cells() <= MAX_CELLS && !size.is_line()
}

/// A description of the tables that a tier needs. Making it builds none of them.
pub(crate) struct Plan {
    pub size: Size,
    pub blank: usize,
    pub layouts: Vec<Layout>,
}

impl Plan {
    /// The plans of all the tiers for this size and home of the blank, weakest first.
    pub fn tiers(size: Size, blank: usize) -> Vec<Self> {
        let to_corner = Symmetry::best(size, |symmetry| symmetry.cell(blank));
        let plan = |tier: Vec<Layout>| {
            let back = |layout: Layout| layout.into_iter().map(|homes| to_corner.preimage(homes)).collect();
            Self { size, blank, layouts: tier.into_iter().map(back).collect() }
        };
        partition::tiers(to_corner.image_size(), to_corner.cell(blank)).into_iter().map(plan).collect()
    }

    fn patterns(&self) -> IndexSet<u64, FxBuildHasher> {
        self.layouts.iter().flatten().copied().collect()
    }

    /// The table for the pattern with these homes, and the symmetry that maps the board's cells to that table's.
    /// Patterns that are reflections of each other get the same table.
    fn table_for(&self, homes: u64) -> (Spec, Symmetry) {
        let region = Grid::new(self.size).region(homes, self.blank);
        let spec = |symmetry: &Symmetry| Spec {
            size: symmetry.image_size(),
            homes: symmetry.set(homes),
            blank: symmetry.set(region).trailing_zeros() as usize,
        };
        let symmetry = Symmetry::best(self.size, spec);
        (spec(&symmetry), symmetry)
    }
}

impl Tier for Plan {
    type Recipe = Spec;
    type Opened = Catalogue;

    fn recipes(&self) -> Vec<Spec> {
        self.patterns().into_iter().map(|homes| self.table_for(homes).0).collect()
    }

    fn open(&self, resources: &Resources, budget: &Budget) -> Result<Catalogue, Stop> {
        let open = |&homes: &u64| {
            let (spec, symmetry) = self.table_for(homes);
            let mut homes: Vec<usize> = members(homes).collect();
            homes.sort_by_key(|&home| symmetry.cell(home));
            let places = std::array::from_fn(|cell| symmetry.cell(cell % self.size.cells()) as u8);
            Ok(Pattern { table: resources.table(&spec, budget)?, symmetry, places, homes })
        };
        let patterns = self.patterns();
        let numbered = |layout: &Layout| layout.iter().filter_map(|homes| patterns.get_index_of(homes)).collect();
        Ok(Catalogue {
            size: self.size,
            patterns: patterns.iter().map(open).collect::<Result<_, Stop>>()?,
            partitions: self.layouts.iter().map(numbered).collect(),
        })
    }
}

pub(crate) struct Catalogue {
    pub size: Size,
    /// Each once, however many partitions have it.
    pub patterns: Vec<Pattern>,
    /// Each partition's patterns, as indexes into `patterns`.
    pub partitions: Vec<Vec<usize>>,
}

impl Catalogue {
    /// Its tables, each once, sorted by their `Spec`.
    pub fn tables(&self) -> Vec<&Table> {
        let mut tables: Vec<&Table> = self.patterns.iter().map(|pattern| &*pattern.table).collect();
        tables.sort_by_key(|table| table.spec);
        tables.dedup_by_key(|table| table.spec);
        tables
    }

    /// The size of its tables.
    pub fn bytes(&self) -> u64 {
        self.tables().into_iter().map(Table::bytes).sum()
    }
}

pub(crate) struct Pattern {
    pub table: Arc<Table>,
    pub symmetry: Symmetry,
    /// For each cell of the board, the matching cell of the table.
    places: [u8; 64],
    /// The homes of the pattern's tiles, sorted by the matching cells of the table.
    pub homes: Vec<usize>,
}

impl Pattern {
    /// The table entry for a board. `cells_by_home[home]` is the current cell of the tile that belongs in `home`.
    pub fn entry(&self, cells_by_home: &[u8], blank: usize) -> Entry {
        let places = || self.homes.iter().map(|&home| usize::from(self.places[usize::from(cells_by_home[home])]));
        let cells = places().map(|place| 1 << place).sum();
        let unused = order::HOME & (u32::MAX << (3 * self.homes.len()));
        let order =
            (0..).zip(places()).fold(unused, |order, (tile, place)| order | tile << (3 * position(cells, place)));
        Entry { cells, order, blank: self.places[blank].into() }
    }
}

/// The current cell of each tile, indexed by the tile's home. `homes[tile]` is the home of `tile`.
pub(crate) fn cells_by_home(board: &SlidingBoard, homes: &[u16]) -> [u8; MAX_CELLS] {
    let mut cells = [0; MAX_CELLS];
    for (cell, &tile) in board.cells().iter().enumerate() {
        cells[usize::from(homes[usize::from(tile)])] = cell as u8;
    }
    cells
}
