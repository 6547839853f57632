//! The integration tests. They are one binary, since linking one for each file takes longer than running them.
#![cfg(feature = "cli")]

mod analysis;
mod cli;
mod common;
mod docs;
mod layers;
mod library;
mod portable;
mod read;
mod shell;
mod solver;
mod testing;
