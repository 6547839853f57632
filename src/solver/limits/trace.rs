//! A record of a textbook search's first steps.

use std::sync::{Mutex, MutexGuard};

use rustc_hash::FxHashMap;

use crate::host::lock;
use crate::puzzle::{Board, Run};
use crate::solver::space::{Space, UNIT};

/// What a search writes its steps to.
#[derive(Debug, Default)]
pub(crate) struct Trace {
    most_expansions: usize,
    most_successors: usize,
    record: Mutex<Record>,
}

#[derive(Debug, Default)]
pub(crate) struct Record {
    pub expansions: Vec<Expansion>,
    /// The successors of those expansions, in the order in which they were made. A search that remembers its boards
    /// lists only those that it put on its frontier.
    pub successors: Vec<Successor>,
    /// For each pass of an iterative search, its bound and the boards that it expanded.
    pub passes: Vec<(f64, u64)>,
    /// The search went on past the last expansion that is recorded.
    pub is_cut_short: bool,
    /// The latest expansion of each packed board at each cost.
    latest: FxHashMap<(Vec<u64>, u32), usize>,
}

#[derive(Debug)]
pub(crate) struct Expansion {
    pub board: Board,
    /// The index of the expansion that made this board, and the move. The start has none.
    pub origin: Option<(usize, Run)>,
    pub cost: u32,
    pub estimate: f64,
    /// How many passes had ended before it.
    pub pass: usize,
}

#[derive(Debug)]
pub(crate) struct Successor {
    /// The index of the expansion that made it.
    pub parent: usize,
    pub run: Run,
    pub estimate: f64,
}

impl Trace {
    /// Records the first expansions, and the first of their successors.
    pub fn new(most_expansions: usize, most_successors: usize) -> Self {
        Self { most_expansions, most_successors, ..Self::default() }
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        lock(&self.record)
    }

    /// `last` is the move that made the board, unless it is the start.
    #[cold]
    pub(in crate::solver) fn expand<S: Space>(
        &self,
        space: &S,
        board: &S::Board,
        last: Option<Run>,
        cost: u32,
        guess: u64,
    ) {
        let record = &mut *self.record();
        if record.expansions.len() == self.most_expansions {
            record.is_cut_short = true;
            return;
        }
        let packed = |board: &S::Board| {
            let mut key = Vec::new();
            space.pack(board, &mut key);
            key
        };
        let origin = last.and_then(|run| {
            let mut before = board.clone();
            run.moves().for_each(|step| _ = space.play(&mut before, step.inverse()));
            Some((*record.latest.get(&(packed(&before), cost - 1))?, run))
        });
        record.latest.insert((packed(board), cost), record.expansions.len());
        let (pass, estimate) = (record.passes.len(), in_moves(guess));
        record.expansions.push(Expansion { board: board.clone().into(), origin, cost, estimate, pass });
    }

    /// Records a successor that is `cost` moves from the start.
    #[cold]
    pub(in crate::solver) fn generate(&self, run: Run, cost: u32, guess: u64) {
        let record = &mut *self.record();
        if record.is_cut_short || record.successors.len() == self.most_successors {
            return;
        }
        // A depth-first pass makes a board's successors one at a time, and in between expands only deeper boards.
        let parent = record.expansions.iter().rposition(|expansion| expansion.cost + 1 == cost);
        record.successors.extend(parent.map(|parent| Successor { parent, run, estimate: in_moves(guess) }));
    }
}

fn in_moves(guess: u64) -> f64 {
    guess as f64 / UNIT as f64
}
