//! Options that several commands share.

use std::time::Duration;

use super::{Args, Opt};
use crate::error::{ErrorKind, Result};
use crate::host::workspace::Place;
use crate::phrase::grouped;
use crate::puzzle::{Goal, Metric, Shape};
use crate::read::{Expected, SizeHint};
use crate::shell::session::Context;
use crate::solver::{Heuristic, Options};
use crate::syntax::{Word, keyword, quantity};

pub const GOAL: Opt = Opt {
    choices: || Goal::NAMED.iter().map(Goal::name).collect(),
    ..Opt::new("--goal", "G", "ordered, blank-first, spiral, or a board in one word or in quotes")
};
pub const METRIC: Opt = Opt {
    choices: || Metric::ALL.map(Metric::name).to_vec(),
    ..Opt::new("--metric", "single|multi", "under multi, a straight run of tiles is one move")
};
pub const SIZE: Opt = Opt::new("--size", "WxH", "columns by rows, for a flat list that is not square");
pub const INDEX: Opt = Opt::new("--index", "K", "which of a file's boards, from 1");
pub const BLANK: Opt = Opt::new("--blank", "X", "the blank's label, where that is not plain");
pub const OF_BOARD: &[Opt] = &[GOAL, SIZE, INDEX, BLANK];
pub const DIRECTIONS: Opt = Opt::new("--directions", "U,D,L,R", "the answer's own words for up, down, left and right");
pub const OF_ANSWER: &[Opt] = &[DIRECTIONS, BLANK];

pub fn blank(args: &Args) -> Option<String> {
    args.get(&BLANK).map(|word| word.text.clone())
}

/// What `--size` and `--blank` say of the boards. Without `--size`, a flat list is read at the `likely` size if it fits.
pub fn expected(args: &Args, likely: Option<Shape>) -> Result<Expected> {
    let likely = Expected::likely(likely.and_then(|shape| shape.size())).size;
    Ok(Expected { size: args.value(&SIZE, quantity::size)?.map_or(likely, SizeHint::Required), blank: blank(args) })
}

pub const HEURISTIC: Opt = Opt {
    choices: || Heuristic::ALL.map(Heuristic::name).to_vec(),
    ..Opt::new(
        "--heuristic",
        "H",
        "misplaced, manhattan, linear-conflict, walking, pdb, exact, centre, scaled-manhattan, or your own FILE.py:FUNCTION",
    )
};
pub const TIME: Opt = Opt::new("--time", "T", "stop a search after this long: 200ms, 10s, 2m");
pub const NODES: Opt = Opt::new("--nodes", "N", "stop after expanding this many boards: 1e9");
pub const MEMORY: Opt =
    Opt::new("--memory", "M", "use no more than this: 512M, 2G (default: 4G, or half of what is free)");
pub const DEPTH: Opt = Opt::new("--depth", "N", "look for no solution longer than this");
pub const WEIGHT: Opt =
    Opt::new("--weight", "W", "multiply the heuristic of ida, astar or rbfs: faster, and at most W times too long");
pub const ORDER: Opt = Opt::new("--order", "MOVES", "the order in which successors are tried: udlr");
pub const ANY: Opt = Opt::new("--any", "", "any shortest solution, if that is faster than the dictionary's first");
pub const OF_SEARCH: &[Opt] = &[HEURISTIC, TIME, NODES, MEMORY, DEPTH, WEIGHT, ORDER, ANY, METRIC, PYTHON, IN_PLACE];
pub const PARTITION: Opt = Opt {
    repeats: true,
    ..Opt::new(
        "--partition",
        "P",
        "your own pattern databases, a letter a pattern: \".abb aabb aacb cccc\"; may repeat",
    )
};

/// For commands that need true distances, which on a large board may be out of reach.
pub const PATIENCE: Opt = Opt::new("--time", "T", "how long to search for true distances");
pub const STRICT: Opt = Opt::new("--strict", "", "exit with 1 unless it passes");
pub const IN_PLACE: Opt = Opt::new("--in-place", "", "run the program in its real folder, and not in a copy");

pub const PYTHON: Opt =
    Opt::new("--python", "PATH", "the interpreter (default: the virtual environment's, or python3)");

pub fn python(context: &Context, args: &Args) -> String {
    let own = |word: &Word| {
        let is_path = word.text.contains(std::path::is_separator);
        let path = std::path::absolute(context.path(word)).ok().filter(|_| is_path);
        path.map_or_else(|| word.text.clone(), |path| path.to_string_lossy().into_owned())
    };
    args.get(&PYTHON).map_or_else(crate::host::tools::python, own)
}

pub fn place(args: &Args) -> Place {
    if args.has(&IN_PLACE) { Place::Real } else { Place::Copy }
}

pub fn patience(args: &Args, default_seconds: u64) -> Result<Duration> {
    Ok(args.value(&PATIENCE, quantity::duration)?.unwrap_or(Duration::from_secs(default_seconds)))
}

pub fn metric(word: &str) -> Result<Metric> {
    keyword::choose(word, "metric", Metric::ALL, |metric| metric.name())
}

/// Parses a number of rows to list, which must be at most `most`.
pub fn rows(word: &str, most: usize) -> Result<usize> {
    let too_many = || ErrorKind::TooLarge.error(format!("that is past the limit of {} rows", grouped(most)));
    Some(quantity::small_count(word)?).filter(|&rows| rows <= most).ok_or_else(too_many)
}

/// The options for a question about distances: the time of `--time`, if it is given.
pub fn for_analysis(context: &Context, args: &Args) -> Result<Options> {
    Ok(Options { time: args.value(&PATIENCE, quantity::duration)?, ..context.options() })
}

pub const SHAPE: Opt = Opt {
    choices: || vec!["3x3", "4x4", "5x5", "rotation"],
    ..Opt::new("--size", "WxH|rotation", "the puzzle (default: the current one, else 3x3)")
};

/// How long each search of `compare` and `trace` may take.
pub const SHOWN_SEARCH_TIME: Duration = Duration::from_secs(3);
