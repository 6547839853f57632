//! Questions about boards, answers and heuristics, built on the solver.

mod at_distance;
mod distance;

pub use at_distance::Scrambler;
pub use distance::{Distance, Surveyor};
