//! What a command works on: the session with its history and files, the script that it came from, and the screen.
//! Nothing here knows of any command, so the methods of `Session` that run them are in `shell/embedding.rs`.

mod context;
mod ending;
mod files;
pub mod history;
mod input;
mod rescue;
pub mod saved;
mod screen;
mod script;
pub mod settings;
pub mod state;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(super) use self::context::Context;
pub(crate) use self::ending::Ending;
use self::files::Files;
pub(crate) use self::rescue::Rescue;
pub(crate) use self::screen::{Screen, Stream};
pub(super) use self::script::Origin;
pub(crate) use self::script::Script;
use self::state::State;
use crate::host::Watch;
use crate::progress::Progress;
use crate::puzzle::Puzzle;
use crate::solver::OwnHeuristic;
use crate::solver::Solver;
use crate::testing::run::HostedSolver;

/// How commands are run and shown.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mode {
    pub json: bool,
    /// JSON is recorded beside the text.
    pub records: bool,
    pub quiet: bool,
    pub echo: bool,
    pub keep_going: bool,
}

/// A board, its history and a solver, driven by the shell's commands.
///
/// Commands can read and write files and start programs, just as at the prompt.
///
/// ```
/// let mut session = tilesh::Session::new();
/// let reply = session.execute("load 1 2 3/4 5 6/0 7 8; solve; apply");
/// assert!(reply.output().contains("RR  2 moves, shortest"));
/// assert!(session.puzzle().unwrap().is_solved());
///
/// let reply = session.execute("sovle");
/// assert_eq!(reply.exit_status(), 1);
/// assert!(reply.messages().contains("did you mean `solve`?"));
/// ```
#[derive(Debug)]
pub struct Session {
    pub(super) state: State,
    pub(super) solver: Arc<Solver>,
    pub(crate) mode: Mode,
    pub(crate) watch: Watch,
    pub(crate) has_quit: bool,
    pub(super) files: Files,
    /// Only the prompt has one: the steps of a script can be had again by running it.
    pub(crate) rescue: Option<Rescue>,
    /// The columns that a reply is wrapped to.
    pub(super) width: Option<usize>,
    /// The embedding program's functions, by the names that `audit` and `hunt` know them by.
    pub(super) heuristics: BTreeMap<String, OwnHeuristic>,
    pub(super) solvers: BTreeMap<String, HostedSolver>,
}

impl Default for Session {
    fn default() -> Self {
        let watch = Watch { abort: Some(Arc::default()), ..Watch::default() };
        Self {
            state: State::default(),
            solver: Arc::default(),
            mode: Mode::default(),
            watch,
            has_quit: false,
            files: Files::default(),
            rescue: None,
            width: None,
            heuristics: BTreeMap::new(),
            solvers: BTreeMap::new(),
        }
    }
}

impl Session {
    /// A session with no board yet, and a default [`Solver`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Solves with this solver instead.
    #[must_use]
    pub fn with_solver(self, solver: Solver) -> Self {
        self.with_shared_solver(Arc::new(solver))
    }

    /// Solves with a solver that other sessions use too, so that they share its tables and its threads.
    #[must_use]
    pub fn with_shared_solver(self, solver: Arc<Solver>) -> Self {
        Self { solver, ..self }
    }

    /// Answers in JSON Lines, as `tilesh --json` does.
    #[must_use]
    pub fn with_json(self, json: bool) -> Self {
        Self { mode: Mode { json, ..self.mode }, ..self }
    }

    /// Interrupts the running command soon after another thread sets this flag. Clear it before the next.
    #[must_use]
    pub fn with_cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { watch: Watch { cancel: Some(flag), ..self.watch }, ..self }
    }

    /// Calls `report` about ten times a second during a long command, from any of its threads.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { watch: Watch { progress: Some(Arc::new(report)), ..self.watch }, ..self }
    }

    /// The current board and goal, once there is a board.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.state.puzzle().ok()
    }

    /// The number of the current step in the history, once there is a board.
    pub fn step(&self) -> Option<usize> {
        self.state.history.as_ref().map(|history| history.cursor())
    }
}
