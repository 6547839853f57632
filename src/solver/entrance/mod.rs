//! [`Solver`], and what it returns.

mod merge;
mod oracle;
mod outcome;
mod own_search;
mod resume;
mod solver;
mod tables;

pub(crate) use oracle::{Distance, DistanceOracle};
pub use outcome::{Outcome, Stage, Status};
pub use solver::Solver;
