//! The searches and their tables.

mod census;
mod cycles;
mod fast;
mod multi_tile;
mod proofs;
mod research;
mod searches;
mod tables;
mod variants;
