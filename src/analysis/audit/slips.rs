//! Well-known mistakes in sliding heuristics, recognised by their values.

use super::{Boards, ROUNDING};
use crate::puzzle::sliding::SlidingBoard;
use crate::puzzle::{Board, Goal};
use crate::solver::search::Estimator;
use crate::solver::{Budget, LinearConflict, Stop};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Formula {
    ManhattanWithBlank,
    MisplacedWithBlank,
    PairwiseConflicts,
    Manhattan,
    Misplaced,
    LinearConflict,
}

impl Formula {
    const SOUND: [Self; 3] = [Self::Manhattan, Self::Misplaced, Self::LinearConflict];
    const FAULTY: [Self; 3] = [Self::ManhattanWithBlank, Self::MisplacedWithBlank, Self::PairwiseConflicts];

    fn description(self) -> &'static str {
        match self {
            Self::ManhattanWithBlank => "Manhattan distance with the blank counted as a tile",
            Self::MisplacedWithBlank => "misplaced tiles with the blank counted as one",
            Self::PairwiseConflicts => "linear conflict with two moves for each conflicting pair",
            Self::Manhattan => "Manhattan distance",
            Self::Misplaced => "misplaced tiles",
            Self::LinearConflict => "linear conflict",
        }
    }
}

/// A goal, ready for any formula.
struct Target {
    homes: Vec<u16>,
    conflicts: LinearConflict,
}

impl Target {
    fn new(goal: &SlidingBoard) -> Self {
        Self { homes: goal.places(), conflicts: LinearConflict::new(goal) }
    }

    fn value(&self, formula: Formula, board: &SlidingBoard) -> usize {
        let with_blank = matches!(formula, Formula::ManhattanWithBlank | Formula::MisplacedWithBlank);
        let counted = board.cells().iter().enumerate().filter(|&(_, &tile)| with_blank || tile != 0);
        let tiles = counted.map(|(cell, &tile)| (cell, usize::from(self.homes[usize::from(tile)])));
        let manhattan = || tiles.clone().map(|(cell, home)| board.size().taxicab(cell, home)).sum::<usize>();
        match formula {
            Formula::Manhattan | Formula::ManhattanWithBlank => manhattan(),
            Formula::Misplaced | Formula::MisplacedWithBlank => tiles.filter(|(cell, home)| cell != home).count(),
            Formula::LinearConflict => self.conflicts.estimate(board) as usize,
            Formula::PairwiseConflicts => {
                let spots = tiles.clone().map(|(cell, home)| [cell, home].map(|cell| board.size().locate(cell)));
                manhattan() + 2 * conflicting_pairs(&spots.collect::<Vec<_>>())
            }
        }
    }
}

/// The pairs that are in their home row or column, in the wrong order. Each tile is its column and row, and those of its
/// home, in reading order.
fn conflicting_pairs(tiles: &[[(usize, usize); 2]]) -> usize {
    let conflict = |[at, home]: [(usize, usize); 2], [later, its_home]: [(usize, usize); 2]| {
        [home.1, later.1, its_home.1] == [at.1; 3] && home.0 > its_home.0
            || [home.0, later.0, its_home.0] == [at.0; 3] && home.1 > its_home.1
    };
    (0..tiles.len()).map(|at| tiles[at + 1..].iter().filter(|&&later| conflict(tiles[at], later)).count()).sum()
}

/// A mistake that gives just the values that were seen.
pub struct Slip {
    formula: Formula,
    /// The goal that the values are for, if it is not the puzzle's.
    goal: Option<Goal>,
}

impl Slip {
    pub(super) fn matching(
        boards: &Boards,
        values: &[f64],
        goal: &SlidingBoard,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let mut suspects = Vec::from(Formula::FAULTY.map(|formula| (formula, None, goal.clone())));
        for named in Goal::NAMED {
            if let Some(other) = named.board(goal.size()).ok().filter(|other| other != goal) {
                let formulas = Formula::SOUND.into_iter().chain(Formula::FAULTY);
                suspects.extend(formulas.map(|formula| (formula, Some(named.clone()), other.clone())));
            }
        }
        for (formula, goal, solved) in suspects {
            let target = Target::new(&solved);
            let agrees = |number: usize, board: Board| {
                let expected = board.as_sliding().map(|board| target.value(formula, board) as f64);
                expected.is_some_and(|expected| (expected - values[number]).abs() <= ROUNDING)
            };
            if boards.all("looking for the cause", budget, agrees)? {
                return Ok(Some(Self { formula, goal }));
            }
        }
        Ok(None)
    }

    /// The word that stands for it in JSON.
    pub fn name(&self) -> &'static str {
        match self.formula {
            _ if self.goal.is_some() => "other-goal",
            Formula::PairwiseConflicts => "pairwise-conflicts",
            _ => "blank-counted",
        }
    }

    /// What the values are, and how to put that right.
    pub fn explanation(&self) -> String {
        let goal = self.goal.as_ref().map(|goal| format!(", for the goal `{goal}`")).unwrap_or_default();
        let mut text = format!("every value equals {}{goal}.", self.formula.description());
        text += match self.formula {
            Formula::ManhattanWithBlank | Formula::MisplacedWithBlank => {
                " Leave the blank out: it travels with each tile's move, which is then counted twice."
            }
            Formula::PairwiseConflicts => {
                " One tile that steps aside can settle several pairs, so add two only for each tile that must leave its \
                 line."
            }
            _ => "",
        };
        if let Some(goal) = &self.goal {
            text += &format!(" Change the program's goal, or audit it with `--goal {goal}`.");
        }
        text
    }
}
