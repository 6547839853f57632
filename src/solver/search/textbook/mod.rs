//! The searches as a textbook gives them, on one thread, so that their node counts and traces can be compared with a
//! student's.

mod astar;
mod bfs;
mod bidirectional;
mod dfs;
mod expansion;
pub(super) mod ida;
mod rbfs;
mod visited;

pub(crate) use self::expansion::Search;
use self::expansion::Weight;
use crate::puzzle::Move;
use crate::solver::limits::Algorithm;
use crate::solver::space::{Estimator, Space};
use crate::stop::Stop;

impl<S: Space, E: Estimator<S::Board>> Search<'_, S, E> {
    /// Searches a board that is known to be solvable.
    pub fn run(&self, algorithm: Algorithm) -> Result<Vec<Move>, Stop> {
        match algorithm {
            Algorithm::Bidirectional if let Some(goal) = self.space.goal() => bidirectional::search(self, &goal),
            // The solver refuses `bidirectional` where there are several goals.
            Algorithm::Bfs | Algorithm::Bidirectional => bfs::search(self),
            Algorithm::Dfs => dfs::search(self),
            Algorithm::Astar => astar::search(self, astar::Priority::CostAndEstimate),
            Algorithm::Greedy => astar::search(self, astar::Priority::EstimateAlone),
            // `fast` and `rows` have searches of their own, and never come here.
            Algorithm::Ida | Algorithm::Fast | Algorithm::Rows => ida::search(self, self.weight()),
            Algorithm::Iddfs => ida::search(self, Weight::ONE),
            Algorithm::Rbfs => rbfs::search(self),
        }
    }
}
