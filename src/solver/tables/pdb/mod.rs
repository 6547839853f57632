//! Additive pattern databases that take account of the blank's position ("zero-aware"), and store one bit for each
//! entry (Korf and Felner 2002; Clausecker and Reinefeld 2019).
//!
//! - A tile's *home* is its cell in the goal.
//! - A *pattern* is a group of tiles. For every placement of those tiles and the blank, its *table* gives the pattern's
//!   *distance*: the fewest moves *of those tiles* that bring them home. Moves of other tiles are free.
//! - A *partition* divides the tiles into patterns. No move is counted twice, so the patterns' distances add up to a
//!   lower bound on the length of a solution.
//! - A *catalogue* is several partitions. Its estimate is the largest of their sums.
//! - Each tier of the [`Ladder`](super::Ladder) for a board size has one catalogue.
//! - A *cohort* is a group of entries in a table: those whose tiles occupy the same set of cells, with the blank in the
//!   same connected region of the other cells. Its entries differ only in the *order* of the tiles.
//! - A cohort's *colour* is 0 if an even number of its tiles stand on the dark squares of a chessboard, and else 1.

mod build;
mod catalogue;
mod cohorts;
pub(crate) mod drawing;
mod family;
pub(crate) mod order;
mod partition;
mod sharing;
mod sum;
mod symmetry;
mod table;

#[cfg(test)]
pub(crate) use catalogue::Plan;
pub(crate) use catalogue::{Catalogue, MAX_CELLS, MAX_OWN_PARTITIONS, MAX_PATTERNS, Pattern, cells_by_home, covers};
pub(crate) use cohorts::SHORT_ROW_CELLS;
pub(crate) use family::{Family, family_for, open_fair_tier, open_quick_tier, shares_tables};
pub(crate) use sum::PatternSum;
pub(crate) use symmetry::Symmetry;
pub(crate) use table::Reader;
