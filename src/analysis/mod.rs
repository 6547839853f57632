//! Questions about boards, answers and heuristics, built on the solver.

mod at_distance;
pub mod audit;
pub mod census;
mod distance;
pub mod program;

pub use at_distance::Scrambler;
pub use distance::{Distance, Surveyor};
