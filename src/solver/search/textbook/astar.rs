//! Best-first search: A*, weighted A* and greedy.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::visited::{Id, Link, Visited};
use super::{Search, Weight};
use crate::puzzle::Move;
use crate::solver::space::{Estimator, Space, UNIT};
use crate::stop::Stop;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Priority {
    CostAndEstimate,
    EstimateAlone,
}

/// A board on the frontier. The least priority comes first. Ties go to the smaller estimate, and then to the board that
/// was met first.
#[derive(PartialEq, Eq)]
struct Entry {
    priority: u64,
    /// In thousandths of a move.
    estimate: u32,
    id: Id,
}

impl Ord for Entry {
    /// Ties are so common that comparing field by field would be slow: the processor could not predict its branches.
    fn cmp(&self, other: &Self) -> Ordering {
        let as_number =
            |entry: &Self| u128::from(entry.priority) << 64 | u128::from(entry.estimate) << 32 | u128::from(entry.id);
        as_number(self).cmp(&as_number(other))
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Tests for the goal when a board leaves the frontier.
pub(super) fn search<S: Space, E: Estimator<S::Board>>(search: &Search<S, E>, by: Priority) -> Result<Vec<Move>, Stop> {
    let Search { space, start, estimator, budget } = *search;
    let (per_move, weight) = if by == Priority::EstimateAlone { (0, Weight::ONE) } else { (UNIT, search.weight()) };
    let entry = |id, cost: u32, memo: &E::Memo| Entry {
        priority: per_move * u64::from(cost) + weight.times(estimator.guess(memo)),
        estimate: (estimator.guess(memo) / 1000).min(u32::MAX.into()) as u32,
        id,
    };
    // Greedy search ignores path lengths, so it does not reopen a board that it reaches by a shorter path. Under a
    // depth limit it must, since only the shorter path may lead to a solution within the limit.
    let reopens = per_move > 0 || budget.options.depth.is_some();
    let memo = search.first_memo(start)?;
    let mut visited = Visited::new(space, budget, start, (0_u32, memo))?;
    let mut frontier = BinaryHeap::from([Reverse(entry(0, 0, &memo))]);
    let mut meter = search.meter();
    let mut board = start.clone();
    budget.prove(estimator.value(&memo));
    while let Some(Reverse(popped)) = frontier.pop() {
        let (id, (cost, memo)) = (popped.id, visited.link(popped.id).data);
        let (is_stale, least) = (popped != entry(id, cost, &memo), cost + estimator.value(&memo));
        if is_stale || least > budget.depth() {
            continue;
        }
        if per_move > 0 && search.is_proof(weight) {
            budget.prove(least);
        }
        visited.load(id, &mut board);
        if space.is_goal(&board) {
            return Ok(visited.path(id));
        }
        let last = visited.last_move(id);
        search.expand(&board, last, cost, estimator.guess(&memo), &mut meter)?;
        search.each_successor(&mut board, last, &mut meter, |successor, run| {
            let memo = search.next_memo(&memo, successor, run.step)?;
            let link = Link { parent: id, run, data: (cost + 1, memo) };
            let (child, is_new) = visited.add(successor, link)?;
            if is_new || reopens && cost + 1 < visited.link(child).data.0 {
                *visited.link(child) = link;
                if frontier.len() == frontier.capacity() {
                    visited.grow::<Entry>(frontier.len(), |more| frontier.try_reserve_exact(more))?;
                }
                frontier.push(Reverse(entry(child, cost + 1, &memo)));
                search.trace_successor(run, cost + 1, estimator.guess(&memo));
            }
            Ok(())
        })?;
    }
    Err(search.exhausted())
}
