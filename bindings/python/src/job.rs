//! Long work, which runs on a thread of its own while Python waits for it in a loop.
//!
//! That thread never touches Python. When it needs a user's function, it sends a request to the waiting thread, which
//! calls the function and sends the answer back. So Ctrl-C, debuggers and thread-local state all work as usual.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use tilesh::{Algorithm, Called, Metric, Options, Outcome, Status};

use crate::puzzle::Puzzle;
use crate::session::Reply;
use crate::{failure, internal_failure, lock};

/// How often each side looks up from its waiting: Python for Ctrl-C, and the work for a cancellation.
const PATIENCE: Duration = Duration::from_millis(20);
const STAY_AWAKE: Duration = Duration::from_micros(100);
/// Twice the stack of the command's main thread, since the default for other threads is much smaller.
const STACK_BYTES: usize = 16 << 20;

pub enum Event {
    ValuesWanted(ValuesWanted),
    AnswerWanted(AnswerWanted),
    InspectionWanted(InspectionWanted),
    Replied(Reply),
    Panicked,
    Measured(Result<Vec<Option<i64>>, tilesh::Error>),
}

/// Waits a moment for a message. During a search, the next one comes sooner than a thread can sleep and wake.
fn receive<T>(messages: &Receiver<T>) -> Result<T, RecvTimeoutError> {
    let began = Instant::now();
    while began.elapsed() < STAY_AWAKE {
        match messages.try_recv() {
            Ok(message) => return Ok(message),
            Err(_) => std::thread::yield_now(),
        }
    }
    messages.recv_timeout(PATIENCE)
}

/// The work's end of a job.
#[derive(Clone)]
pub struct Link {
    events: Sender<Event>,
    pub cancel: Arc<AtomicBool>,
}

impl Link {
    pub fn values(&self, name: &str, puzzles: &[tilesh::Puzzle]) -> Result<Vec<f64>, String> {
        let (name, boards) = (name.to_owned(), puzzles.iter().map(tilesh::Puzzle::cells).collect());
        let request = |reply| Event::ValuesWanted(ValuesWanted { name, boards, reply });
        self.ask(request).ok_or_else(|| "interrupted".to_owned())
    }

    pub fn answer(&self, puzzle: &tilesh::Puzzle, form: usize, time: Duration) -> Called {
        let (puzzle, seconds) = (puzzle.clone(), time.as_secs_f64());
        let request = |reply| Event::AnswerWanted(AnswerWanted { puzzle, form, seconds, reply });
        self.ask(request).unwrap_or_else(|| Called::timed_out(String::new()))
    }

    pub fn inspection(&self, request: &str) -> Option<String> {
        self.ask(|reply| Event::InspectionWanted(InspectionWanted { request: request.to_owned(), reply }))?
    }

    /// `None` if the job is cancelled.
    fn ask<T>(&self, request: impl FnOnce(Sender<T>) -> Event) -> Option<T> {
        let (reply, replies) = mpsc::channel();
        // Holding a sender keeps the wait going until the flag is set, even if Python drops the request first.
        self.events.send(request(reply.clone())).ok()?;
        while !self.cancel.load(Relaxed) {
            if let Ok(answer) = receive(&replies) {
                return Some(answer);
            }
        }
        None
    }
}

/// Python's end of a job. Dropping it cancels the work.
#[pyclass(frozen, module = "_tilesh.native")]
pub struct Job {
    events: Mutex<Receiver<Event>>,
    cancel: Arc<AtomicBool>,
}

impl Job {
    pub fn start(work: impl FnOnce(&Link) -> Event + Send + 'static) -> PyResult<Self> {
        let ((sender, events), cancel) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let link = Link { events: sender, cancel: Arc::clone(&cancel) };
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let result = catch_unwind(AssertUnwindSafe(|| work(&link)));
            link.events.send(result.unwrap_or(Event::Panicked)).ok();
        })?;
        Ok(Self { events: Mutex::new(events), cancel })
    }
}

#[pymethods]
impl Job {
    /// Waits a moment, without the interpreter's lock. It gives a request, the result, or `None`.
    fn wait(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        match py.detach(|| receive(&lock(&self.events))) {
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(RecvTimeoutError::Disconnected) | Ok(Event::Panicked) => {
                Err(internal_failure("the work ended without a result"))
            }
            Ok(Event::ValuesWanted(request)) => request.into_py_any(py),
            Ok(Event::AnswerWanted(request)) => request.into_py_any(py),
            Ok(Event::InspectionWanted(request)) => request.into_py_any(py),
            Ok(Event::Replied(reply)) => reply.into_py_any(py),
            Ok(Event::Measured(distances)) => distances.map_err(failure)?.into_py_any(py),
        }
        .map(Some)
    }

    fn cancel(&self) {
        self.cancel.store(true, Relaxed);
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// `audit` or a search asks a heuristic for the values of some boards.
#[pyclass(frozen, module = "_tilesh.native")]
pub struct ValuesWanted {
    #[pyo3(get)]
    name: String,
    boards: Vec<Vec<u16>>,
    reply: Sender<Vec<f64>>,
}

#[pymethods]
impl ValuesWanted {
    fn cells(&self) -> Vec<Vec<u16>> {
        self.boards.clone()
    }

    fn give(&self, values: Vec<f64>) {
        self.reply.send(values).ok();
    }
}

/// `hunt` asks for a solver's answer to a board.
#[pyclass(frozen, module = "_tilesh.native")]
pub struct AnswerWanted {
    puzzle: tilesh::Puzzle,
    #[pyo3(get)]
    form: usize,
    #[pyo3(get)]
    seconds: f64,
    reply: Sender<Called>,
}

#[pymethods]
impl AnswerWanted {
    fn puzzle(&self) -> Puzzle {
        Puzzle(self.puzzle.clone())
    }

    fn answered(&self, output: String) {
        self.reply.send(Called::answered(output)).ok();
    }

    fn raised(&self, output: String, traceback: String, suggests_other_form: bool) {
        let called = Called::raised(output, traceback);
        self.reply.send(if suggests_other_form { called.suggesting_other_form() } else { called }).ok();
    }

    fn timed_out(&self, output: String) {
        self.reply.send(Called::timed_out(output)).ok();
    }
}

/// `hunt` asks for a solver's source, or for what its parts do with a board.
#[pyclass(frozen, module = "_tilesh.native")]
pub struct InspectionWanted {
    #[pyo3(get)]
    request: String,
    reply: Sender<Option<String>>,
}

#[pymethods]
impl InspectionWanted {
    fn give(&self, text: Option<String>) {
        self.reply.send(text).ok();
    }
}

/// Starts to find each puzzle's distance: -1 if it is unsolvable, and `None` if its search reaches a limit.
#[pyfunction]
pub fn start_distances(puzzles: Vec<Bound<'_, Puzzle>>, is_multi_tile: bool, seconds: Option<f64>) -> PyResult<Job> {
    let metric = if is_multi_tile { Metric::Multi } else { Metric::Single };
    let puzzles: Vec<_> = puzzles.iter().map(|puzzle| puzzle.get().0.clone().with_metric(metric)).collect();
    let (solver, time) = (crate::solver()?, seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()));
    Job::start(move |link| {
        let options = Options::new().algorithm(Algorithm::Ida).any(true).cancel_flag(Arc::clone(&link.cancel));
        let outcomes = solver.solve_all(&puzzles, &time.into_iter().fold(options, Options::time));
        Event::Measured(outcomes.map(|outcomes| outcomes.iter().map(distance).collect()))
    })
}

fn distance(outcome: &Outcome) -> Option<i64> {
    match outcome.status() {
        Status::Unsolvable => Some(-1),
        _ => outcome.length().filter(|_| outcome.is_optimal()).map(|length| length as i64),
    }
}
