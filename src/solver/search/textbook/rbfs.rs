//! Recursive best-first search (Korf 1993). It expands new boards in the order of A*, but keeps only one path.

use super::Search;
use crate::puzzle::{Move, Run};
use crate::solver::limits::Meter;
use crate::solver::space::{Estimator, Space, UNIT};
use crate::stop::Stop;

/// The value of a board below which nothing is left to search.
const DEAD_END: u64 = u64::MAX;

#[derive(Clone, Copy)]
struct Child<M> {
    run: Run,
    memo: M,
    /// Its own f at first. Once the search has left its subtree, the least f on that subtree's frontier.
    value: u64,
}

/// One call of the recursion, which a weighted search could take too deep for the call stack.
struct Frame<M> {
    children: Vec<Child<M>>,
    /// The value of the best alternative above it.
    bound: u64,
    /// The child that the path goes on through.
    taken: usize,
}

impl<M> Frame<M> {
    /// Takes the first child with the least value. Returns that value, and the next best.
    fn take_best(&mut self) -> (u64, u64) {
        let values = || self.children.iter().map(|child| child.value).enumerate();
        let (taken, best) = values().min_by_key(|&(_, value)| value).unwrap_or((0, DEAD_END));
        let second = values().filter(|&(at, _)| at != taken).map(|(_, value)| value).min();
        self.taken = taken;
        (best, second.unwrap_or(DEAD_END))
    }
}

pub(super) fn search<S: Space, E: Estimator<S::Board>>(search: &Search<S, E>) -> Result<Vec<Move>, Stop> {
    let Search { space, start, budget, .. } = *search;
    let (mut board, mut meter, memo) = (start.clone(), search.meter(), search.first_memo(start)?);
    let children = children_of(search, &mut board, (None, 0), memo, 0, &mut meter)?;
    let mut frames = vec![Frame { children, bound: DEAD_END - 1, taken: 0 }];
    while let Some(frame) = frames.last_mut() {
        let (best, second) = frame.take_best();
        if best > frame.bound {
            frames.pop();
            if let Some(child) = frames.last_mut().map(|parent| &mut parent.children[parent.taken]) {
                child.value = best;
                child.run.moves().for_each(|step| _ = space.play(&mut board, step.inverse()));
            }
            continue;
        }
        let (Child { run, memo, value }, bound) = (frame.children[frame.taken], frame.bound.min(second));
        if search.is_proof(search.weight()) {
            budget.prove((value / UNIT) as u32);
        }
        run.moves().for_each(|step| _ = space.play(&mut board, step));
        if space.is_goal(&board) {
            return Ok(frames.iter().flat_map(|frame| frame.children[frame.taken].run.moves()).collect());
        }
        let children = children_of(search, &mut board, (Some(run), frames.len() as u32), memo, value, &mut meter)?;
        frames.try_reserve(1).map_err(|_| Stop::MEMORY)?;
        frames.push(Frame { children, bound, taken: 0 });
    }
    Err(search.exhausted())
}

/// Expands a board that the `last` of `cost` moves made. If its `value` is above its own f, it has been expanded before,
/// and none of its children can be better than that value.
fn children_of<S: Space, E: Estimator<S::Board>>(
    search: &Search<S, E>,
    board: &mut S::Board,
    (last, cost): (Option<Run>, u32),
    memo: E::Memo,
    value: u64,
    meter: &mut Meter,
) -> Result<Vec<Child<E::Memo>>, Stop> {
    let (estimator, weight) = (search.estimator, search.weight());
    let f = |cost: u32, memo: &E::Memo| UNIT * u64::from(cost) + weight.times(estimator.guess(memo));
    let (least, mut children) = (if value > f(cost, &memo) { value } else { 0 }, Vec::new());
    search.expand(board, last, cost, estimator.guess(&memo), meter)?;
    search.each_successor(board, last, meter, |successor, run| {
        let memo = search.next_memo(&memo, successor, run.step)?;
        if cost + 1 + estimator.value(&memo) <= search.budget.depth() {
            children.push(Child { run, memo, value: f(cost + 1, &memo).max(least) });
        }
        Ok(())
    })?;
    Ok(children)
}
