//! All the shortest solutions of a board.

use rustc_hash::FxHashMap;

use super::{Distance, Surveyor};
use crate::error::Result;
use crate::puzzle::{Board, Move, Puzzle};

/// The boards that lie on a shortest solution, by the moves made, each with the number of ways to it.
pub struct ShortestPaths {
    start: Board,
    levels: Vec<FxHashMap<Board, u64>>,
}

impl ShortestPaths {
    /// Of a board that is `distance` from its goal. `None` if the time runs out.
    pub fn find(puzzle: &Puzzle, distance: u32, surveyor: &Surveyor) -> Result<Option<Self>> {
        let mut levels = vec![FxHashMap::from_iter([(puzzle.board().clone(), 1)])];
        for left in (0..distance).rev() {
            let mut candidates = FxHashMap::<Board, u64>::default();
            for (board, &ways) in levels.last().into_iter().flatten() {
                for (_, next) in successors(board) {
                    let total = candidates.entry(next).or_default();
                    *total = total.saturating_add(ways);
                }
            }
            let mut level = FxHashMap::default();
            for (board, ways) in candidates {
                match surveyor.distance_up_to(&puzzle.with_board(board.clone()), left)? {
                    Distance::Exactly(_) => drop(level.insert(board, ways)),
                    Distance::AtLeast(bound) if bound > left => {}
                    _ => return Ok(None),
                }
            }
            levels.push(level);
        }
        Ok(Some(Self { start: puzzle.board().clone(), levels }))
    }

    pub fn count(&self) -> u64 {
        self.levels.last().into_iter().flatten().fold(0, |total, (_, &ways)| total.saturating_add(ways))
    }

    /// The solutions in dictionary order. Every board that is kept leads to the goal, so no step is wasted.
    pub fn iter(&self) -> impl Iterator<Item = Vec<Move>> {
        let mut stack = vec![(self.start.clone(), Vec::new())];
        std::iter::from_fn(move || {
            loop {
                let (board, moves) = stack.pop()?;
                let Some(level) = self.levels.get(moves.len() + 1) else { return Some(moves) };
                let onward = successors(&board).rev().filter(|(_, next)| level.contains_key(next));
                stack.extend(onward.map(|(step, next)| (next, [&moves[..], &[step]].concat())));
            }
        })
    }
}

fn successors(board: &Board) -> impl DoubleEndedIterator<Item = (Move, Board)> {
    board.shape().moves().iter().filter_map(|&step| {
        let mut next = board.clone();
        next.try_play(step).then_some((step, next))
    })
}
