//! The usual reasons why an answer that fails is nearly right.

use crate::puzzle::{Goal, Move, Puzzle};

/// Ways to read a failed answer under which it works.
#[derive(Default)]
pub struct Slips {
    /// With the blank's and the tile's directions exchanged.
    pub flipped: bool,
    /// From its last move to its first, as it stands or with each move undone.
    pub reversed: bool,
    /// Towards another named goal, and whether it must be flipped for that too.
    pub reaches: Option<(Goal, bool)>,
}

impl Slips {
    /// `may_flip` is false for moves that were not written as directions.
    pub fn of(puzzle: &Puzzle, moves: &[Move], may_flip: bool) -> Self {
        let flipped: Vec<Move> = moves.iter().map(|&step| if may_flip { step.flipped() } else { step }).collect();
        let backwards =
            |turn: fn(Move) -> Move| puzzle.is_solved_by(&moves.iter().rev().copied().map(turn).collect::<Vec<_>>());
        let reaches = |&(ref goal, is_flipped): &(Goal, bool)| {
            let other = Puzzle::new(puzzle.board().clone(), goal.clone());
            other.is_ok_and(|other| {
                other.goal_board() != puzzle.goal_board()
                    && other.is_solved_by(if is_flipped { &flipped } else { moves })
            })
        };
        let readings = [false, true].into_iter().flat_map(|is_flipped| Goal::NAMED.map(|goal| (goal, is_flipped)));
        let flipped = puzzle.is_solved_by(&flipped);
        Self {
            flipped,
            reversed: !flipped && (backwards(|step| step) || backwards(Move::inverse)),
            reaches: { readings }.find(reaches),
        }
    }
}
