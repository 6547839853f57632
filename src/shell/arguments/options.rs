//! Options that several commands share.

use std::time::Duration;

use super::{Args, Opt};
use crate::error::{ErrorKind, Result};
use crate::host::workspace::Place;
use crate::phrase::grouped;
use crate::puzzle::{Goal, Metric, Move, Puzzle, Shape, moves_of};
use crate::read::{Expected, SizeHint};
use crate::shell::session::Context;
use crate::solver::{Algorithm, Heuristic, Options};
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
        "misplaced, manhattan, linear-conflict, walking, pdb, exact, centre or scaled-manhattan",
    )
};
pub const TIME: Opt = Opt::new("--time", "T", "stop a search after this long: 200ms, 10s, 2m");
pub const NODES: Opt = Opt::new("--nodes", "N", "stop after expanding this many boards: 1e9");
pub const MEMORY: Opt =
    Opt::new("--memory", "M", "use no more than this: 512M, 2G (default: 4G, or half of what is free)");
pub const DEPTH: Opt = Opt::new("--depth", "N", "look for no solution longer than this");
pub const WEIGHT: Opt =
    Opt::new("--weight", "W", "multiply the heuristic of ida or astar: faster, and at most W times too long");
pub const ORDER: Opt = Opt::new("--order", "MOVES", "the order in which successors are tried: udlr");
pub const ANY: Opt = Opt::new("--any", "", "any shortest solution, if that is faster than the dictionary's first");
pub const OF_SEARCH: &[Opt] = &[HEURISTIC, TIME, NODES, MEMORY, DEPTH, WEIGHT, ORDER, ANY, METRIC];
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

pub fn algorithm(word: &str) -> Result<Algorithm> {
    keyword::choose(word, "algorithm", Algorithm::ALL, |algorithm| algorithm.name())
}

pub fn heuristic(word: &str) -> Result<Heuristic> {
    keyword::choose(word, "heuristic", Heuristic::ALL, |heuristic| heuristic.name())
}

/// `ALGORITHM` or `ALGORITHM:HEURISTIC`. `puzzle` is the one that it is for, if that is known yet.
pub fn method(word: &str, puzzle: Option<&Puzzle>) -> Result<(Algorithm, Option<Heuristic>)> {
    let (name, guide) = word.split_once(':').map_or((word, None), |(name, guide)| (name, Some(guide)));
    let algorithm = algorithm(name)?;
    if guide.is_some() && !algorithm.takes_heuristic() {
        return Err(ErrorKind::Syntax.error(format!("{algorithm} uses no heuristic")));
    }
    Ok((algorithm, guide.map(|guide| heuristic_for(guide, puzzle)).transpose()?))
}

/// Whether a word is meant as a [`method`], even if its heuristic is misspelt.
pub fn is_method(word: &str) -> bool {
    word.split(':').next().is_some_and(|name| algorithm(name).is_ok())
}

fn heuristic_for(word: &str, puzzle: Option<&Puzzle>) -> Result<Heuristic> {
    let heuristic = heuristic(word)?;
    puzzle.map_or(Ok(()), |puzzle| heuristic.require(puzzle)).map(|()| heuristic)
}

/// The heuristics that a puzzle can use, or all of them if it is not known.
pub fn heuristics(puzzle: Option<&Puzzle>) -> impl Iterator<Item = Heuristic> {
    Heuristic::ALL.into_iter().filter(move |heuristic| puzzle.is_none_or(|puzzle| heuristic.is_available(puzzle)))
}

/// Parses a number of rows to list, which must be at most `most`.
pub fn rows(word: &str, most: usize) -> Result<usize> {
    let too_many = || ErrorKind::TooLarge.error(format!("that is past the limit of {} rows", grouped(most)));
    Some(quantity::small_count(word)?).filter(|&rows| rows <= most).ok_or_else(too_many)
}

pub fn algorithm_names() -> Vec<String> {
    Algorithm::ALL.map(|algorithm| algorithm.name().to_owned()).to_vec()
}

/// The options of [`OF_SEARCH`], with the word that names the [`method`] if there is one. `puzzle` is the one that
/// they are for, if that is known yet.
pub fn search(context: &mut Context, args: &Args, word: Option<&Word>, puzzle: Option<&Puzzle>) -> Result<Options> {
    let named = word.map(|word| word.parse(|name| method(name, puzzle))).transpose()?;
    let (algorithm, attached) = (named.map(|(algorithm, _)| algorithm), named.and_then(|(_, heuristic)| heuristic));
    let separate = args.value(&HEURISTIC, |word| heuristic_for(word, puzzle))?;
    if let Some((attached, separate)) = attached.zip(separate).filter(|(attached, separate)| attached != separate) {
        context.note(format!("`--heuristic {separate}` has no effect, since `:{attached}` names the heuristic"));
    }
    let partitions: Vec<String> = args.all(&PARTITION).map(|word| word.text.clone()).collect();
    let options = Options {
        // Nobody who draws a partition wants the search to give it up for `fast`.
        algorithm: algorithm.or(partitions.first().map(|_| Algorithm::Ida)),
        partitions,
        heuristic: attached.or(separate),
        time: args.value(&TIME, quantity::duration)?,
        nodes: args.value(&NODES, quantity::count)?,
        memory: args.value(&MEMORY, quantity::bytes)?,
        depth: args.value(&DEPTH, quantity::small_count)?.map(|depth| depth as u32),
        weight: args.value(&WEIGHT, |word| quantity::number(word).and_then(Options::checked_weight))?,
        order: args.value(&ORDER, |word| order(context, word, puzzle))?,
        any: args.has(&ANY),
        ..context.options()
    };
    if let Some(algorithm) = algorithm {
        for (option, is_used) in [(HEURISTIC, algorithm.takes_heuristic()), (WEIGHT, algorithm.takes_weight())] {
            if args.has(&option) && !is_used {
                context.note(format!("`{}` has no effect on {algorithm}", option.name));
            }
        }
    }
    Ok(options)
}

fn order(context: &Context, word: &str, puzzle: Option<&Puzzle>) -> Result<Vec<Move>> {
    let letters = word.replace(',', "");
    let read = |moves: &[Move]| moves_of(&letters, moves).collect::<Result<Vec<_>, _>>().ok();
    // Until a batch has read a board, the letters themselves tell which puzzle they are for.
    let usual = Shape::BUILT_IN.map(|shape| shape.moves()).into_iter().find(|moves| read(moves).is_some());
    let moves = puzzle.map(|puzzle| puzzle.shape().moves()).or(usual).unwrap_or(Shape::DEFAULT.moves());
    let order = read(moves).unwrap_or_default();
    Options::check_order(&order, moves)?;
    Ok(order.into_iter().map(|step| context.settings().translate(step)).collect())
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
