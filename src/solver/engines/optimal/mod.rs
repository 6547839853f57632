//! The tuned IDA* for sliding boards. It switches to larger pattern databases when a search is long enough to need
//! them, prunes redundant move sequences with an automaton, and uses every core.
//!
//! Terms used in this folder (*pattern*, *partition* and *catalogue* are defined in `tables::pdb`, and *pass*, *bound*
//! and *dictionary order* in `search::threaded`):
//!
//! - A board's *slack* in a partition is how many more moves may raise that partition's estimate before the bound is
//!   exceeded. It is half of (bound - moves made - estimate), since each such move adds two to the total.
//!   A board's own slack is the least that it has in any partition.
//! - The *hot loop* is the code that expands boards, where nearly all the time goes.

mod automaton;
mod batch;
mod deepening;
mod first;
mod kernel;
mod narrowing;
mod node;
mod rules;
mod sample;
mod subtree;
#[cfg(test)]
mod tests;
mod tuned;
mod wide;

pub(crate) use self::automaton::{Automaton, Cursor};
pub(super) use self::deepening::solve;
pub(super) use self::tuned::Tuned;
