//! What a search found.

use std::time::Duration;

use super::{Algorithm, Heuristic};
use crate::puzzle::Move;

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It found a solution, and replayed it to be sure.
    Solved,
    /// No sequence of moves reaches the goal.
    Unsolvable,
    /// It stopped at a limit.
    Limit(Limit),
    /// It was cancelled.
    Interrupted,
}

impl Status {
    /// The word that stands for this status in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Limit(_) => "limit",
            Self::Interrupted => "interrupted",
        }
    }
}

/// The limit that stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// [`Options::time`](crate::Options::time).
    Time,
    /// [`Options::nodes`](crate::Options::nodes).
    Nodes,
    /// [`Options::memory`](crate::Options::memory), or the machine's own.
    Memory,
    /// [`Options::depth`](crate::Options::depth).
    Depth,
}

impl Limit {
    /// The name of the option that sets this limit.
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Nodes => "nodes",
            Self::Memory => "memory",
            Self::Depth => "depth",
        }
    }
}

/// A solution or the reason for none, with what was proven and what it cost.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(super) status: Status,
    pub(super) moves: Option<Vec<Move>>,
    pub(super) lower_bound: u32,
    pub(super) symbol: Option<u8>,
    pub(super) algorithm: Algorithm,
    pub(super) heuristic: Option<Heuristic>,
    pub(super) expanded: u64,
    pub(super) generated: u64,
    pub(super) memory: u64,
    pub(super) elapsed: Duration,
}

impl Outcome {
    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The solution, if one was found.
    pub fn moves(&self) -> Option<&[Move]> {
        self.moves.as_deref()
    }

    /// Whether the solution is proven to be a shortest one.
    pub fn is_optimal(&self) -> bool {
        self.moves().is_some_and(|moves| moves.len() == self.lower_bound as usize)
    }

    /// No solution is shorter than this. `None` for an unsolvable board.
    pub fn lower_bound(&self) -> Option<u32> {
        (self.status != Status::Unsolvable).then_some(self.lower_bound)
    }

    /// The symbol that the solution of a Rotation Game leaves in the centre.
    pub fn symbol(&self) -> Option<u8> {
        self.symbol
    }

    /// The algorithm that gave the answer.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The heuristic that guided it, if one did.
    pub fn heuristic(&self) -> Option<Heuristic> {
        self.heuristic
    }

    /// The boards whose successors were made.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// The successors that were made, repeats included.
    pub fn generated(&self) -> u64 {
        self.generated
    }

    /// How long it took, building tables included.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The bytes that held boards and tables.
    pub(crate) fn memory(&self) -> u64 {
        self.memory
    }
}
