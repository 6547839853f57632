//! An engine for each kind of puzzle, and the one place that picks among them. Each folder uses only those before it.
//!
//! - `fast` gives a short solution of any sliding board, and `optimal` proves a shortest one. `sliding` chooses.
//! - `multi` is the tuned search for multi-tile moves. `variant` has those, and goals that several boards match.
//! - `rotation` has the Rotation Game, and `cycles` the cycle puzzles.

mod cycles;
mod fast;
mod interface;
mod multi;
mod optimal;
mod rotation;
mod sliding;
mod variant;

use std::ops::Deref;

pub(crate) use self::fast::shorten_slides;
pub(crate) use self::interface::{Engine, HeuristicTask, Heuristics, Method, QuickBound};
pub(super) use self::optimal::{Automaton, Cursor};
#[cfg(test)]
pub(crate) use self::sliding::Reach;
use self::variant::Variant;
use crate::error::{ErrorKind, Result};
use crate::phrase::listed;
use crate::puzzle::Position;
use crate::puzzle::cycles::CycleBoard;
use crate::puzzle::rotation::RotationBoard;
use crate::puzzle::{Game, Metric, Puzzle};
use crate::solver::limits::{Budget, Heuristic};
use crate::solver::tables::Resources;
use crate::stop::Stop;

/// A board with the engine that solves it. It has the methods of [`Engine`].
pub(crate) enum AnyEngine<'a> {
    Sliding(Position<'a>),
    Variant(Variant<'a>),
    Rotation(RotationBoard),
    Cycles(&'a CycleBoard),
}

impl<'a> Game<'a> {
    #[inline]
    pub(crate) fn engine(self) -> AnyEngine<'a> {
        match self {
            // That engine relies on single moves and on one solved board.
            Self::Sliding(own @ Position { pattern: None, metric: Metric::Single, .. }) => AnyEngine::Sliding(own),
            Self::Sliding(position) => AnyEngine::Variant(Variant::new(position)),
            Self::Rotation(board) => AnyEngine::Rotation(board),
            Self::Cycles(board) => AnyEngine::Cycles(board),
        }
    }
}

impl<'a> Deref for AnyEngine<'a> {
    type Target = dyn Engine + 'a;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Sliding(position) => position,
            Self::Variant(variant) => variant,
            Self::Rotation(board) => board,
            Self::Cycles(board) => board,
        }
    }
}

impl AnyEngine<'_> {
    /// Whether just one board is solved.
    pub(super) fn has_one_goal(&self) -> bool {
        match self {
            Self::Sliding(_) => true,
            Self::Variant(own) => own.position.pattern.is_none(),
            Self::Rotation(_) => false,
            Self::Cycles(board) => board.definition().only_goal().is_some(),
        }
    }

    /// Runs `task` with a heuristic that the puzzle has, or with none. `pdb` and `exact` mean nothing on an unsolvable
    /// board.
    ///
    /// This is not a method of [`Engine`] because it is generic: each search is compiled for each heuristic.
    pub(super) fn with_heuristic<T: HeuristicTask>(
        self,
        resources: &Resources,
        heuristic: Option<Heuristic>,
        budget: &Budget,
        task: T,
    ) -> Result<T::Output, Stop> {
        match self {
            Self::Variant(own) => variant::with_heuristic(resources, &own, heuristic, budget, task),
            Self::Sliding(position) => sliding::with_heuristic(resources, position, heuristic, budget, task),
            Self::Rotation(board) => rotation::with_heuristic(resources, board, heuristic, budget, task),
            Self::Cycles(board) => cycles::with_heuristic(resources, board, heuristic, budget, task),
        }
    }
}

impl Heuristic {
    pub(crate) fn is_available(self, puzzle: &Puzzle) -> bool {
        puzzle.game().engine().has(self)
    }

    pub(crate) fn require(self, puzzle: &Puzzle) -> Result<()> {
        if self.is_available(puzzle) {
            return Ok(());
        }
        let others = listed(Self::ALL.into_iter().filter(|other| other.is_available(puzzle)), "or");
        Err(ErrorKind::State
            .error(puzzle.game().engine().refusal(self))
            .with_hint(format!("this board can use {others}")))
    }
}
