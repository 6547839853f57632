//! Builds and runs a program: a command, a source file, a notebook, a Python function, or a function of this process.

pub mod delivery;
pub mod edit;
pub mod hosted;
pub mod literal;
pub mod notebook;
mod options;
pub mod python;
pub mod runner;
pub mod sample;
mod source;

pub use delivery::Instructions;
pub use hosted::{Called, HostedSolver};
pub use runner::{Exchange, Mode, Runner, Setting, Subject};
pub use source::Source;
