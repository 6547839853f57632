//! The commands. To add one, give it an entry in `table` and a handler in a file of its own or of its kin.

mod attempt;
mod audit;
mod batch;
mod boards;
mod bounds;
mod census;
mod check;
mod compare;
mod complete;
mod expect;
mod export;
mod help;
mod heuristics;
mod hint;
mod hunt;
mod judge;
mod moves;
mod operands;
mod options;
mod parity;
mod play;
mod replay;
mod review;
mod save;
mod scramble;
mod scripting;
mod solutions;
mod solve;
mod steps;
mod table;
mod tables;
mod trace;
mod verify;
mod walk;

pub(crate) use complete::{complete, usage_hint};

use super::command::Command;
use crate::error::Result;
use crate::syntax::{board, keyword};

pub(crate) fn all() -> impl Iterator<Item = &'static Command> {
    table::GROUPS.iter().flat_map(|(_, commands)| *commands)
}

/// Words that people bring from other shells, and what they are called here.
const ELSEWHERE: [(&str, &str); 12] = [
    ("exit", "quit"),
    ("q", "quit"),
    ("?", "help"),
    ("move", "slide"),
    ("shuffle", "scramble"),
    ("random", "scramble"),
    ("print", "show"),
    ("parity", "check parity"),
    ("up", "slide up"),
    ("down", "slide down"),
    ("left", "slide left"),
    ("right", "slide right"),
];

pub(crate) fn exists(name: &str) -> bool {
    find(name).is_ok()
}

pub(super) fn find(name: &str) -> Result<&'static Command> {
    keyword::choose(name, "command", all(), |command| command.name).map_err(|error| {
        let names: Vec<&str> = all().map(|command| command.name).collect();
        match ELSEWHERE.iter().find(|(foreign, _)| foreign.eq_ignore_ascii_case(name)) {
            Some((_, native)) => error.with_hint(format!("did you mean `{native}`?")),
            None if board::could_be_board(name) => error.with_hint("to enter a board, put `load` in front of it"),
            None if keyword::nearest(name, &names).is_none() => error.with_hint("`help` lists the commands"),
            None => error,
        }
    })
}
