//! A session, whose commands run as jobs.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;

use crate::job::{Event, Job, Link};
use crate::puzzle::Puzzle;
use crate::{failure, lock};

/// A job holds the lock while it runs. The `Option` lets it take the session out, to give it the job's own cancel flag.
#[pyclass(frozen, module = "_tilesh.native")]
pub struct Session(Arc<Mutex<Option<tilesh::Session>>>);

#[pyclass(frozen, get_all, module = "_tilesh.native")]
pub struct Reply {
    output: String,
    messages: String,
    records: String,
    exit_status: u8,
}

impl Session {
    fn start(&self, run: impl FnOnce(&mut tilesh::Session, &Link) -> tilesh::Reply + Send + 'static) -> PyResult<Job> {
        let (slot, solver) = (Arc::clone(&self.0), crate::solver()?);
        Job::start(move |link| {
            let mut slot = lock(&slot);
            let session = slot.take().unwrap_or_default().with_shared_solver(solver);
            let reply = run(slot.insert(session.with_cancel_flag(Arc::clone(&link.cancel))), link);
            Event::Replied(Reply {
                output: reply.output().to_owned(),
                messages: reply.messages().to_owned(),
                records: reply.records().to_owned(),
                exit_status: reply.exit_status(),
            })
        })
    }

    /// Waits for any job to end, without the interpreter's lock.
    fn with<T: Send>(&self, py: Python<'_>, act: impl FnOnce(&mut tilesh::Session) -> T + Send) -> T {
        py.detach(|| act(lock(&self.0).get_or_insert_default()))
    }
}

#[pymethods]
impl Session {
    #[new]
    fn new(json: bool, records: bool) -> Self {
        Self(Arc::new(Mutex::new(Some(tilesh::Session::new().with_json(json).with_records(records)))))
    }

    fn add_file(&self, py: Python<'_>, name: &str, text: &str) {
        self.with(py, |session| session.add_file(name, text.as_bytes()));
    }

    fn load(&self, py: Python<'_>, puzzle: &Puzzle) -> PyResult<()> {
        self.with(py, |session| session.load(puzzle.0.clone())).map_err(failure)
    }

    fn puzzle(&self, py: Python<'_>) -> Option<Puzzle> {
        self.with(py, |session| session.puzzle().cloned().map(Puzzle))
    }

    fn start_text(&self, commands: String) -> PyResult<Job> {
        self.start(move |session, _| session.execute(&commands))
    }

    fn start_words(&self, words: Vec<String>) -> PyResult<Job> {
        self.start(move |session, _| session.execute_words(&words))
    }

    /// As `start_words`, with the name and the form of each heuristic whose values the job asks for.
    fn start_with_heuristics(&self, words: Vec<String>, heuristics: Vec<(String, String)>) -> PyResult<Job> {
        self.start(move |session, link| {
            for (name, form) in heuristics {
                let link = link.clone();
                session.add_heuristic(&name.clone(), &form, move |puzzles| link.values(&name, puzzles));
            }
            session.execute_words(&words)
        })
    }

    /// As `start_words`, where `name` stands for a solver whose answers the job asks for.
    fn start_with_solver(&self, words: Vec<String>, name: String, forms: Vec<String>) -> PyResult<Job> {
        self.start(move |session, link| {
            let (caller, inspector) = (link.clone(), link.clone());
            let forms: Vec<&str> = forms.iter().map(String::as_str).collect();
            session.add_solver(&name, &forms, move |puzzle, form, time| caller.answer(puzzle, form, time));
            session.inspect_solver(&name, move |request| inspector.inspection(request));
            session.execute_words(&words)
        })
    }
}
