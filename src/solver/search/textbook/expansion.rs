//! What the textbook searches have in common: making a board's successors, and counting and tracing that.

use crate::puzzle::{Move, Run};
use crate::solver::limits::{Budget, Meter};
use crate::solver::space::{Estimator, Space};
use crate::stop::Stop;

/// What an estimate is multiplied by, in thousandths.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Weight(u64);

impl Weight {
    pub const ONE: Self = Self(1000);

    #[inline]
    pub fn times(self, guess: u64) -> u64 {
        self.0 * guess / Self::ONE.0
    }
}

/// One search: the puzzle, the starting board, the heuristic and the limits.
pub(crate) struct Search<'a, S: Space, E> {
    pub space: &'a S,
    pub start: &'a S::Board,
    pub estimator: &'a E,
    pub budget: &'a Budget<'a>,
}

impl<'a, S: Space, E: Estimator<S::Board>> Search<'a, S, E> {
    /// The moves, in the order in which they are tried.
    pub(super) fn order(&self) -> &[Move] {
        self.budget.options.order.as_deref().unwrap_or(self.space.moves())
    }

    pub(super) fn weight(&self) -> Weight {
        self.budget.options.weight.map_or(Weight::ONE, |weight| Weight((weight * Weight::ONE.0 as f64).round() as u64))
    }

    /// Whether the least f on the frontier is a lower bound.
    pub(super) fn is_proof(&self, weight: Weight) -> bool {
        E::IS_TRUSTED && weight == Weight::ONE
    }

    pub(super) fn first_memo(&self, board: &S::Board) -> Result<E::Memo, Stop> {
        self.checked(self.estimator.start(board))
    }

    #[inline]
    pub(super) fn next_memo(&self, before: &E::Memo, board: &S::Board, step: Move) -> Result<E::Memo, Stop> {
        self.checked(self.estimator.after(before, board, step))
    }

    #[inline]
    fn checked(&self, memo: E::Memo) -> Result<E::Memo, Stop> {
        if self.estimator.has_failed() { Err(Stop::Interrupted) } else { Ok(memo) }
    }

    pub(super) fn meter(&self) -> Meter<'a> {
        self.budget.meter(self.space.cells())
    }

    /// Counts the expansion of a board that is `cost` moves from the start. `last` is the move that made it.
    #[inline]
    pub(super) fn expand(
        &self,
        board: &S::Board,
        last: Option<Run>,
        cost: u32,
        guess: u64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.expand()?;
        if let Some(trace) = &self.budget.options.trace {
            trace.expand(self.space, board, last, cost, guess);
        }
        Ok(())
    }

    /// Tells the trace, if there is one, of a successor that is `cost` moves from the start.
    #[inline]
    pub(super) fn trace_successor(&self, run: Run, cost: u32, guess: u64) {
        if let Some(trace) = &self.budget.options.trace {
            trace.generate(run, cost, guess);
        }
    }

    /// Makes each successor of `board` in turn, in place, for `visit` to look at. The one that undoes the `last` move
    /// is only counted: it is the board's parent, which is already known by a shorter path.
    pub(super) fn each_successor(
        &self,
        board: &mut S::Board,
        last: Option<Run>,
        meter: &mut Meter,
        mut visit: impl FnMut(&S::Board, Run) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if self.space.has_runs() {
            return self.each_run(board, last, meter, visit);
        }
        let back = last.map(|run| run.step.inverse());
        for &step in self.order() {
            if Some(step) == back {
                meter.generated += 1;
            } else if self.space.play(board, step) {
                meter.generated += 1;
                visit(board, Run::single(step))?;
                self.space.play(board, step.inverse());
            }
        }
        Ok(())
    }

    /// The same where runs count as one move. A run along the line of the `last` one is neither made nor counted, since
    /// it leads to the parent or to one of the parent's other successors.
    fn each_run(
        &self,
        board: &mut S::Board,
        last: Option<Run>,
        meter: &mut Meter,
        mut visit: impl FnMut(&S::Board, Run) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let turns = |&step: &Move| last.is_none_or(|last| step != last.step && step != last.step.inverse());
        for step in self.order().iter().copied().filter(turns) {
            let mut run = Run { step, times: 0 };
            while self.space.play(board, step) {
                run.times += 1;
                meter.generated += 1;
                visit(board, run)?;
            }
            run.moves().for_each(|step| _ = self.space.play(board, step.inverse()));
        }
        Ok(())
    }

    /// The result when a search runs out of boards. The start is solvable, so the depth limit must be the cause.
    pub(super) fn exhausted(&self) -> Stop {
        self.budget.prove(self.budget.depth().saturating_add(1));
        Stop::DEPTH
    }
}
