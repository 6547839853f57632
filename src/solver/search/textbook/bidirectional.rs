//! Breadth-first search from both ends.

use std::ops::Range;

use super::Search;
use super::visited::{Id, Link, Visited};
use crate::puzzle::Move;
use crate::solver::proof::Direction;
use crate::solver::space::{Estimator, Space};
use crate::stop::Stop;

/// The boards that are farthest from one end.
struct Level {
    direction: Direction,
    depth: u32,
    /// Boards are numbered in the order in which they are found, so those of a level follow each other.
    ids: Range<usize>,
}

/// Expands one whole level at a time, at the end where that is smaller, until a successor is known from the other end.
/// No earlier level met, so that way is a shortest one.
pub(super) fn search<S: Space, E: Estimator<S::Board>>(
    search: &Search<S, E>,
    goal: &S::Board,
) -> Result<Vec<Move>, Stop> {
    let mut visited = Visited::new(search.space, search.budget, search.start, Direction::Forward)?;
    visited.add_root(goal, Direction::Backward)?;
    let mut levels = [0, 1].map(|id| Level { direction: Direction::BOTH[id], depth: 0, ids: id..id + 1 });
    let (mut meter, mut board) = (search.meter(), search.start.clone());
    for length in 1..=search.budget.depth() {
        search.budget.prove(length);
        let level = &mut levels[usize::from(levels[1].ids.len() < levels[0].ids.len())];
        let (first, mut meeting) = (visited.len(), None);
        for id in level.ids.clone().map(|id| id as Id) {
            visited.load(id, &mut board);
            let last = visited.last_move(id);
            search.expand(&board, last, level.depth, 0, &mut meter)?;
            search.each_successor(&mut board, last, &mut meter, |successor, run| {
                let (child, _) = visited.add(successor, Link { parent: id, run, data: level.direction })?;
                if visited.link(child).data != level.direction {
                    meeting.get_or_insert((run, child));
                }
                Ok(())
            })?;
            if let Some((run, other)) = meeting {
                let own = level.direction.solution(visited.path(id).into_iter().chain(run.moves()).collect());
                let other = level.direction.opposite().solution(visited.path(other));
                return Ok(level.direction.ends([own, other]).concat());
            }
        }
        (level.depth, level.ids) = (level.depth + 1, first..visited.len());
    }
    Err(search.exhausted())
}
