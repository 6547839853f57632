//! The solver: it takes a puzzle and options, and returns an outcome. It never prints.
//!
//! Each part uses only those before it.
//!
//! 1. `space` is all that a search knows about a puzzle, and `heuristic` has the estimates that need no table.
//! 2. `proof` is what a long search has proven so far, and its checkpoint.
//! 3. `limits` has the options of a search, and the budget that enforces them.
//! 4. `tables` numbers boards, builds tables of their distances, and decides which are worth building.
//! 5. `search` has the searches, each written once for any puzzle.
//! 6. `engines` puts tables and searches together for each kind of puzzle.
//! 7. `entrance` has [`Solver`], which hands a puzzle to its engine and checks the answer.
//! 8. `sampling` draws boards at a given distance, which takes many searches.

mod engines;
mod entrance;
mod heuristic;
mod limits;
mod proof;
mod sampling;
mod search;
mod space;
mod tables;

#[cfg(test)]
pub(crate) use engines::Reach;
pub(crate) use engines::{HeuristicTask, QuickBound, shorten_slides};
pub(crate) use entrance::{Distance, DistanceOracle};
pub use entrance::{Outcome, Solver, Stage, Status};
pub(crate) use heuristic::LinearConflict;
pub use limits::{Algorithm, Heuristic, Options};
pub(crate) use limits::{Budget, Expansion, KeepWaiting, OwnHeuristic, Record, Trace};
pub(crate) use sampling::{Sampler, sampler_for, too_far};
pub(crate) use search::BreadthFirst;
pub(crate) use space::{Estimator, Space, UNIT};
pub use tables::Census;
pub(crate) use tables::DistanceTable;
pub(crate) use tables::ranking::subsets;
