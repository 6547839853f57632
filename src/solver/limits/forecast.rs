//! How long a search has left, from a sample of what it has still to expand and from its speed so far.

use std::sync::Mutex;
use std::time::Duration;

use super::Budget;
use crate::host::lock;
use crate::progress::TimeLeft;
use crate::stop::Stop;

/// The speed is not trusted until it has been measured for this long.
const LEAST_MEASURED: Duration = Duration::from_millis(500);
/// The rest of a pass is sampled again this often, so that the error of an early sample does not grow near the end.
const REFRESH_EVERY: Duration = Duration::from_secs(60);

/// About how many boards are still to be expanded.
#[derive(Clone, Copy)]
pub(crate) struct Workload {
    pub this_pass: f64,
    /// In all later passes, if a known solution says which pass is the last.
    pub later: Option<f64>,
}

/// A point in a search.
#[derive(Clone, Copy)]
struct Moment {
    elapsed: Duration,
    expanded: u64,
}

impl Moment {
    fn now(budget: &Budget) -> Self {
        Self { elapsed: budget.elapsed(), expanded: budget.expanded() }
    }
}

#[derive(Clone, Copy)]
struct State {
    workload: Workload,
    began: Moment,
    sampled: Moment,
}

impl State {
    /// A sample is also taken again once the search has outrun it, or the estimate would stay near zero.
    fn is_stale(&self, now: Moment) -> bool {
        let is_outrun = (now.expanded - self.sampled.expanded) as f64 > self.workload.this_pass;
        now.elapsed >= self.sampled.elapsed + if is_outrun { 2 * LEAST_MEASURED } else { REFRESH_EVERY }
    }
}

#[derive(Default)]
pub(crate) struct Forecast(Mutex<Option<State>>);

impl Forecast {
    /// Starts on a pass. With no workload, there is no forecast.
    pub(in crate::solver) fn begin(&self, workload: Option<Workload>, budget: &Budget) {
        *lock(&self.0) = workload.map(|workload| {
            let now = Moment::now(budget);
            State { workload, began: now, sampled: now }
        });
    }

    /// Calls `sample` for the boards that are left in this pass, if that is due.
    pub(in crate::solver) fn refresh(
        &self,
        budget: &Budget,
        sample: impl FnOnce() -> Result<Option<f64>, Stop>,
    ) -> Result<(), Stop> {
        // The lock is not held while sampling, since progress reports need it. The new time keeps other threads away.
        match lock(&self.0).as_mut() {
            Some(state) if state.is_stale(Moment::now(budget)) => {
                state.sampled.elapsed = budget.elapsed();
            }
            _ => return Ok(()),
        }
        let now = Moment::now(budget);
        if let (Some(nodes), Some(state)) = (sample()?, lock(&self.0).as_mut()) {
            (state.workload.this_pass, state.sampled) = (nodes, now);
        }
        Ok(())
    }

    pub(in crate::solver) fn time_left(&self, budget: &Budget) -> Option<TimeLeft> {
        let (State { workload, began, sampled }, now) = ((*lock(&self.0))?, Moment::now(budget));
        let measured = now.elapsed.checked_sub(began.elapsed).filter(|&time| time >= LEAST_MEASURED)?;
        let speed = (now.expanded - began.expanded) as f64 / measured.as_secs_f64();
        // A sample may fall short. The estimate then stays small, but does not claim that the pass is over.
        let this_pass = (workload.this_pass - (now.expanded - sampled.expanded) as f64).max(workload.this_pass / 20.0);
        let time = Duration::try_from_secs_f64((this_pass + workload.later.unwrap_or(0.0)) / speed).ok()?;
        Some(TimeLeft { time, is_for_whole_search: workload.later.is_some() })
    }
}
