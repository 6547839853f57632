//! The engine as a WebAssembly module. Results cross to JavaScript as JSON, whose types are in `../engine`.

mod guide;
mod host;
mod link;
mod opening;
mod query;
mod shell;
mod snapshot;
mod update;
mod view;

use std::sync::{Arc, LazyLock};

pub use query::Query;
use serde::Serialize;
pub use shell::Shell;
use tilesh::{Session, Solver};

const ADVICE: &str = "to install tilesh, run `pip install .` or `cargo install --locked --path .` in its source folder";

/// A session with no board and no files. All share one solver, and so its tables.
fn new_session() -> Session {
    static SOLVER: LazyLock<Arc<Solver>> = LazyLock::new(Arc::default);
    Session::new().isolated(ADVICE).with_shared_solver(Arc::clone(&SOLVER)).with_records(true)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these types are plain data")
}
