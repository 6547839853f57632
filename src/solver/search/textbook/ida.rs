//! Iterative-deepening A*. With an estimate of zero it is iterative-deepening depth-first search.

use super::{Search, Weight};
use crate::puzzle::{Move, Run};
use crate::solver::limits::Meter;
use crate::solver::space::{Estimator, Space, UNIT};
use crate::stop::Stop;

/// How one depth-first pass ended.
enum Pass {
    Found(Vec<Move>),
    /// No solution was found. Holds the least cost that exceeded the threshold, or `None` if the threshold pruned
    /// nothing.
    Failed(Option<u64>),
}

/// A board on the current path.
struct Frame<M> {
    memo: M,
    /// How many of the moves have been tried from it.
    tried: usize,
    /// The moves from the start, with a run counted as one.
    depth: u32,
    /// The length of the run that made it.
    times: u8,
    /// Otherwise it is cut off, and is on the path only so that its run can be made longer.
    is_expanded: bool,
}

/// What a pass does with a board.
#[derive(PartialEq)]
enum Fate {
    Expand,
    /// Only if it is the goal can it end a solution within the threshold.
    Test,
    CutOff,
}

/// The limits of one pass.
struct Threshold {
    cost: u64,
    weight: Weight,
    depth: u64,
    /// The least cost that has exceeded the threshold.
    least_over: u64,
}

impl Threshold {
    #[inline]
    fn fate(&mut self, depth: u64, estimate: u64, guess: u64) -> Fate {
        let cost = UNIT * depth + self.weight.times(guess);
        if depth + estimate > self.depth {
            return Fate::CutOff;
        }
        if cost > self.cost {
            self.least_over = self.least_over.min(cost);
            return Fate::CutOff;
        }
        // A board that is not the goal is at least one move from it, even if the estimate does not say so.
        if UNIT * (depth + 1) <= self.cost {
            return Fate::Expand;
        }
        if depth < self.depth {
            self.least_over = self.least_over.min(UNIT * (depth + 1));
        }
        Fate::Test
    }
}

/// Makes depth-first passes under a rising threshold on moves made plus `weight` times the estimate.
pub(super) fn search<S: Space, E: Estimator<S::Board>>(
    search: &Search<S, E>,
    weight: Weight,
) -> Result<Vec<Move>, Stop> {
    let mut meter = search.meter();
    let (memo, least) = (search.first_memo(search.start)?, u32::from(!search.space.is_goal(search.start)));
    let estimate = search.estimator.value(&memo).max(least);
    let guess = search.estimator.guess(&memo).max(UNIT * u64::from(least));
    search.budget.prove(estimate);
    let mut threshold = (estimate <= search.budget.depth()).then_some(weight.times(guess));
    while let Some(current) = threshold {
        if search.is_proof(weight) {
            search.budget.prove((current / UNIT) as u32);
        }
        let before = meter.total();
        let ending = match &search.budget.options.trace {
            None => pass::<S, E, false>(search, &[], weight, current, &mut meter),
            Some(trace) => {
                let ending = pass::<S, E, true>(search, &[], weight, current, &mut meter);
                trace.record().passes.push((current as f64 / UNIT as f64, meter.total() - before));
                ending
            }
        };
        match ending? {
            Pass::Found(moves) => return Ok(moves),
            Pass::Failed(next) => threshold = next,
        }
    }
    Err(search.exhausted())
}

/// The first solution of at most `bound` moves that begins with `prefix`.
pub(in crate::solver) fn probe<S: Space, E: Estimator<S::Board>>(
    search: &Search<S, E>,
    prefix: &[Move],
    bound: u32,
    meter: &mut Meter,
) -> Result<Option<Vec<Move>>, Stop> {
    Ok(match pass::<S, E, false>(search, prefix, Weight::ONE, UNIT * u64::from(bound), meter)? {
        Pass::Found(moves) => Some(moves),
        Pass::Failed(_) => None,
    })
}

/// One depth-first pass over the paths that begin with `prefix`. It uses an explicit stack, since a weighted pass can
/// go deep enough to overflow the call stack.
/// A move that undoes the last one is neither made nor counted. Runs grow one letter at a time, so that paths come in
/// dictionary order.
///
/// `TRACED` is a constant so that the innermost loop of an ordinary search does not test for a trace.
fn pass<S: Space, E: Estimator<S::Board>, const TRACED: bool>(
    search: &Search<S, E>,
    prefix: &[Move],
    weight: Weight,
    threshold: u64,
    meter: &mut Meter,
) -> Result<Pass, Stop> {
    let Search { space, estimator, budget, .. } = *search;
    let (order, mut board, mut path) = (search.order(), search.start.clone(), prefix.to_vec());
    for &step in prefix {
        space.play(&mut board, step);
    }
    if space.is_goal(&board) {
        return Ok(Pass::Found(path));
    }
    let memo = search.first_memo(&board)?;
    let depth = space.length_of(prefix);
    search.expand(&board, None, depth, estimator.guess(&memo), meter)?;
    let mut frames = vec![Frame { memo, tried: 0, depth, times: 0, is_expanded: true }];
    let mut threshold = Threshold { cost: threshold, weight, depth: budget.depth().into(), least_over: u64::MAX };
    while let Some(frame) = frames.last_mut() {
        let Some(&step) = order.get(frame.tried) else {
            frames.pop();
            path.pop().map(|last| space.play(&mut board, last.inverse()));
            continue;
        };
        frame.tried += 1;
        let extends = space.has_runs() && path.last() == Some(&step);
        if !(extends || frame.is_expanded) || path.last() == Some(&step.inverse()) || !space.play(&mut board, step) {
            continue;
        }
        meter.generated += 1;
        let memo = search.next_memo(&frame.memo, &board, step)?;
        let (depth, estimate, guess) =
            (frame.depth + u32::from(!extends), estimator.value(&memo), estimator.guess(&memo));
        let run = Run { step, times: if extends { frame.times + 1 } else { 1 } };
        if TRACED {
            search.trace_successor(run, depth, guess);
        }
        let fate = threshold.fate(depth.into(), estimate.into(), guess);
        if fate != Fate::CutOff && estimate == 0 && space.is_goal(&board) {
            path.push(step);
            return Ok(Pass::Found(path));
        }
        match fate {
            Fate::Expand if TRACED => search.expand(&board, Some(run), depth, guess, meter)?,
            Fate::Expand => meter.expand()?,
            _ if space.has_runs() => {}
            _ => {
                space.play(&mut board, step.inverse());
                continue;
            }
        }
        path.push(step);
        frames.push(Frame { memo, tried: 0, depth, times: run.times, is_expanded: fate == Fate::Expand });
    }
    Ok(Pass::Failed((threshold.least_over < u64::MAX).then_some(threshold.least_over)))
}
