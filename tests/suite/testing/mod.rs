//! Testing other people's programs.

mod audit;
mod blame;
mod class;
mod diagnosis;
mod excuses;
mod hidden;
mod hunt;
mod learning;
mod mends;
mod searches;
mod workspace;
