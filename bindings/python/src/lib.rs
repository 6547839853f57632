//! `_tilesh.native`: the library, as the Python package `tilesh` needs it. `python/_tilesh/native.pyi` has its types.

mod job;
mod puzzle;
mod session;

use std::ffi::OsString;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use tilesh::Solver;

/// The `tilesh` command needs it, to tell when memory has run out.
#[global_allocator]
static ALLOCATOR: tilesh::BinaryAllocator = tilesh::BinaryAllocator;

/// One solver serves every call, so that a table is built or loaded only once.
static SOLVER: Mutex<Option<Arc<Solver>>> = Mutex::new(None);

pyo3::create_exception!(_tilesh.native, Failure, PyException, "A library error, as its message, kind and hint.");

fn failure(error: tilesh::Error) -> PyErr {
    Failure::new_err((error.to_string(), error.kind().name(), error.hint().map(str::to_owned)))
}

fn internal_failure(message: &str) -> PyErr {
    Failure::new_err((message.to_owned(), "internal", None::<String>))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn solver() -> PyResult<Arc<Solver>> {
    let mut slot = lock(&SOLVER);
    match &*slot {
        Some(solver) => Ok(Arc::clone(solver)),
        None => Ok(Arc::clone(slot.insert(Arc::new(Solver::new().with_shared_cache().map_err(failure)?)))),
    }
}

#[pymodule]
mod native {
    #[pymodule_export]
    use super::Failure;
    #[pymodule_export]
    use super::job::{AnswerWanted, InspectionWanted, Job, ValuesWanted, start_distances};
    #[pymodule_export]
    use super::puzzle::Puzzle;
    #[pymodule_export]
    use super::session::{Reply, Session};
    use super::*;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The modules with which `hunt FILE.py:FUNCTION` calls a function, each after those that it imports. The package
    /// reads parameters and results, and watches a solver's parts, with the same code.
    #[pyfunction]
    fn harness() -> Vec<(&'static str, &'static str)> {
        vec![
            ("source", include_str!("../../../src/testing/python/tilesh_harness/source.py")),
            ("forms", include_str!("../../../src/testing/python/tilesh_harness/forms.py")),
            ("results", include_str!("../../../src/testing/python/tilesh_harness/results.py")),
            ("choices", include_str!("../../../src/testing/python/tilesh_harness/choices.py")),
            ("calling", include_str!("../../../src/testing/python/tilesh_harness/calling.py")),
            ("heuristic", include_str!("../../../src/testing/python/tilesh_harness/heuristic.py")),
            ("priority", include_str!("../../../src/testing/python/tilesh_harness/priority.py")),
            ("edits", include_str!("../../../src/testing/python/tilesh_harness/edits.py")),
            ("prediction", include_str!("../../../src/testing/python/tilesh_harness/prediction.py")),
            ("observer", include_str!("../../../src/testing/python/tilesh_harness/observer.py")),
        ]
    }

    /// Runs the `tilesh` command, and ends the process.
    #[pyfunction]
    fn main(py: Python<'_>) -> PyResult<()> {
        let mut arguments: Vec<OsString> = py.import("sys")?.getattr("argv")?.extract()?;
        arguments.splice(..arguments.len().min(1), ["tilesh".into()]);
        // Python's own exit would raise a `KeyboardInterrupt` for a Ctrl-C that the command has already dealt with.
        std::process::exit(py.detach(|| tilesh::run_binary(arguments)).into())
    }

    /// Replaces the solver that later calls use.
    #[pyfunction]
    fn configure(
        threads: Option<usize>,
        cache_dir: Option<std::path::PathBuf>,
        cache_limit: Option<u64>,
    ) -> PyResult<()> {
        let solver = Solver::new().with_shared_cache().map_err(failure)?;
        let solver = threads.into_iter().fold(solver, Solver::with_threads);
        let solver = cache_dir.into_iter().fold(solver, Solver::with_cache_dir);
        *lock(&SOLVER) = Some(Arc::new(cache_limit.into_iter().fold(solver, Solver::with_cache_limit)));
        Ok(())
    }
}
