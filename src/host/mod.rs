//! Everything that tilesh asks of the operating system, and what stands in for that in a browser: the clock, threads,
//! memory, files and child processes. Only the terminal is elsewhere, in `cli`.

pub mod archive;
mod feeding;
pub mod files;
pub mod input;
#[cfg(windows)]
mod job;
pub mod machine;
pub mod memory;
pub mod pipeline;
pub mod process_groups;
pub mod program;
pub mod store;
mod system_memory;
mod thread_pool;
pub mod tools;
mod watch;
pub mod workspace;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;
#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;

pub use system_memory::FreeMemory;
pub use thread_pool::{ThreadPool, lock};
pub use watch::{ProgressFn, Watch, run_while};
// The standard library's clock panics in a browser.
#[cfg(target_family = "wasm")]
pub use web_time::Instant;

/// A browser has no disk, and cannot start programs.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Lets other threads work. A browser has none, and cannot sleep.
pub fn sleep(time: Duration) {
    if !IS_BROWSER {
        std::thread::sleep(time);
    }
}

/// A number that differs from run to run.
pub fn random_number() -> u64 {
    // In a browser the hasher's keys are always the same, so the time goes in too.
    #[cfg(target_family = "wasm")]
    let salt = web_time::SystemTime::now();
    #[cfg(not(target_family = "wasm"))]
    let salt = std::process::id();
    RandomState::new().hash_one(salt)
}

/// Frees a large value on another thread, so that this one need not wait for it.
pub fn drop_in_background(value: impl Send + 'static) {
    std::thread::Builder::new().spawn(move || drop(value)).ok();
}

/// The folders that an environment variable such as `PATH` lists.
pub fn folders_in(variable: &str) -> Vec<PathBuf> {
    // A browser has no variables, and there `split_paths` panics.
    std::env::var_os(variable).map(|list| std::env::split_paths(&list).collect()).unwrap_or_default()
}

pub fn home_folder() -> Option<PathBuf> {
    std::env::home_dir()
}
