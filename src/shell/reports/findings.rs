//! The result of a search, as JSON.

use serde::Serialize;

use crate::phrase::{self, counted};
use crate::shell::session::settings::Settings;
use crate::solver::{Outcome, Status};

/// An outcome, in the fields that `solve`, `batch` and `compare` share.
#[derive(Serialize)]
pub struct Findings {
    pub status: &'static str,
    pub moves: Option<String>,
    pub length: Option<usize>,
    pub optimal: Option<bool>,
    pub lower_bound: Option<u32>,
    pub symbol: Option<u8>,
    pub algorithm: &'static str,
    pub heuristic: Option<String>,
    pub expanded: u64,
    pub generated: u64,
    pub seconds: f64,
    pub limit: Option<&'static str>,
}

impl Findings {
    pub fn new(outcome: &Outcome, settings: Settings) -> Self {
        Self {
            status: outcome.status().name(),
            moves: outcome.moves().map(|moves| settings.letters(moves)),
            length: outcome.length(),
            optimal: (outcome.status() != Status::Unsolvable).then(|| outcome.is_optimal()),
            lower_bound: outcome.lower_bound(),
            symbol: outcome.symbol(),
            algorithm: outcome.algorithm().name(),
            heuristic: outcome.heuristic_name().map(str::to_owned),
            expanded: outcome.expanded(),
            generated: outcome.generated(),
            seconds: phrase::seconds(outcome.elapsed()),
            limit: if let Status::Limit(limit) = outcome.status() { Some(limit.name()) } else { None },
        }
    }

    /// What is proven about a board that was not solved, or not shown to be solved in the fewest moves.
    pub fn proven(&self) -> String {
        format!("no solution under {}", counted(self.lower_bound.unwrap_or(0), "move"))
    }
}
