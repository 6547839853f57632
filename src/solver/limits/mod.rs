//! What a search is asked to do, and how its limits and its progress are kept.

mod budget;
mod forecast;
mod meter;
mod options;
mod own_heuristic;
mod trace;

pub(crate) use budget::Budget;
pub(crate) use forecast::Workload;
pub(crate) use meter::Meter;
pub use options::{Algorithm, Heuristic, Options};
pub(crate) use own_heuristic::{KeepWaiting, OwnHeuristic};
pub(crate) use trace::{Expansion, Record, Trace};
