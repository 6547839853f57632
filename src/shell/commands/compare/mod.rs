//! `compare`: on the current board here, and on many boards in [`experiment`].

mod boards;
mod experiment;

use std::time::Duration;

use serde::Serialize;

use super::Command;
use crate::analysis::experiment::search_name;
use crate::error::{Error, ErrorKind, Result};
use crate::phrase::{self, grouped};
use crate::puzzle::Puzzle;
use crate::render::{Style, StyledText, Table};
use crate::shell::arguments::options::{self, ANY, DEPTH, IN_PLACE, MEMORY, METRIC, NODES, ORDER, PYTHON, TIME};
use crate::shell::arguments::{Args, Opt, Takes, search};
use crate::shell::reports::current::no_search;
use crate::shell::reports::findings::Findings;
use crate::shell::reports::{Answer, Report, answer};
use crate::shell::session::Context;
use crate::solver::{Options, Status};

const WEIGHTS: Opt = Opt::new("--weight", "W[,W…]", "a row for each weight on the heuristic of ida, astar and rbfs");
const OPTIONS: &[Opt] = &[TIME, NODES, MEMORY, DEPTH, WEIGHTS, ORDER, ANY, METRIC, PYTHON, IN_PLACE];
const MOST_WEIGHTS: usize = 64;

#[derive(Serialize)]
struct Comparison {
    rows: Vec<Row>,
    #[serde(skip)]
    puzzle: Puzzle,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    findings: Findings,
    memory: u64,
    branching_factor: Option<f64>,
    weight: Option<f64>,
}

impl Report for Comparison {
    fn text(&self, page: &mut StyledText) {
        if !self.puzzle.is_solvable() {
            return page.say(&no_search(&self.puzzle));
        }
        let mut table =
            Table::headed("<>>>>>><", &["search", "length", "expanded", "generated", "memory", "time", "b*", ""])
                .with_optional(&["generated", "memory", "b*"]);
        for Row { findings, memory, branching_factor, weight } in &self.rows {
            let name = search_name(findings.algorithm, findings.heuristic.as_deref(), *weight);
            let (length, remark) = match (findings.length, findings.optimal) {
                (Some(length), Some(true)) => (grouped(length), (Style::Good, "shortest".to_owned())),
                (Some(length), _) => (grouped(length), (Style::Plain, String::new())),
                (None, _) => (
                    format!("≥ {}", findings.lower_bound.unwrap_or(0)),
                    (Style::Warning, format!("{} limit", findings.limit.unwrap_or("a"))),
                ),
            };
            let figures = [
                length,
                grouped(findings.expanded),
                grouped(findings.generated),
                phrase::bytes(*memory),
                phrase::duration(Duration::from_secs_f64(findings.seconds)),
                branching_factor.map(|factor| format!("{factor:.2}")).unwrap_or_default(),
            ];
            table.row(
                [(Style::Command, name)]
                    .into_iter()
                    .chain(figures.map(|figure| (Style::Plain, figure)))
                    .chain([remark]),
            );
        }
        table.write(page);
        page.say("b* is the branching factor of an even tree of that depth and size: nearer 1 is better.");
    }
}

pub const COMMAND: Command = Command {
    name: "compare",
    usage: "[ALGORITHM[:HEURISTIC]…]",
    summary: "run several searches side by side",
    about: "Makes one table of length, nodes, memory, time and effective branching factor. Each search has its \
            own limits, 3 seconds unless `--time` says otherwise, and one that stops is a row like any other.\n\
            With `--distance`, `--count` or `--boards` it runs every search on the same many boards, on all cores, and \
            gives the means for each distance from the goal. The boards at a distance are those that `scramble` lists \
            for the same seed, so they can repeat. Searches that stop at a limit are counted, and left out of the means.",
    example: &[
        "load 7 2 4/5 0 6/8 3 1",
        "compare bfs astar:misplaced astar:manhattan",
        "compare astar:misplaced astar:manhattan --distance 4..12:4 --plot plot.svg",
    ],
    options: &[boards::OPTIONS, experiment::OPTIONS, OPTIONS],
    common: &["--distance", "--count", "--csv", "--plot", "--time"],
    takes: Takes::Words(64),
    keywords: |_, _| search::algorithm_names(),
    run: compare,
};

/// The options of each search that the words name, or else of the puzzle's usual searches.
fn searches(context: &mut Context, args: &Args, puzzle: &Puzzle) -> Result<Vec<Options>> {
    let (usual, shared) = (puzzle.game().engine().usual_searches(), search::limits(context, args, Some(puzzle))?);
    let named = |name: &str| search::named(context, args, name, Some(puzzle));
    let methods: Result<Vec<_>> = match &args.words[..] {
        [] => usual.split(' ').map(named).collect(),
        words => words.iter().map(|word| word.parse(named)).collect(),
    };
    let (weights, mut searches) = (args.value(&WEIGHTS, weights)?.unwrap_or_default(), Vec::new());
    for (algorithm, guide) in methods? {
        // `fast` would take a time limit as time to spend.
        let time = shared.time.or((algorithm != crate::Algorithm::Fast).then_some(options::SHOWN_SEARCH_TIME));
        let plain = search::guided(Options { algorithm: Some(algorithm), time, ..shared.clone() }, guide);
        match algorithm.takes_weight() && !weights.is_empty() {
            true => searches.extend(weights.iter().map(|&weight| plain.clone().weight(weight))),
            false => searches.push(plain),
        }
    }
    Ok(searches)
}

fn weights(word: &str) -> Result<Vec<f64>> {
    if word.split(',').count() > MOST_WEIGHTS {
        return Err(ErrorKind::TooLarge.error(format!("a comparison takes up to {MOST_WEIGHTS} weights")));
    }
    word.split(',').map(|weight| search::weight(weight.trim())).collect()
}

fn compare(context: &mut Context, args: &Args) -> Result<Answer> {
    if boards::are_asked_for(args) {
        return experiment::run(context, args);
    }
    let mut of_experiments = boards::OPTIONS.iter().chain(experiment::OPTIONS);
    if let Some((option, word)) = of_experiments.find_map(|option| Some((option, args.get(option)?))) {
        let error = ErrorKind::Syntax.error(format!("`{}` is for a comparison on many boards", option.name));
        return Err(word.blame(error.with_hint("add `--distance 2..12:2`, or `--boards FILE`")));
    }
    let (puzzle, solver) = (context.puzzle()?.clone(), context.solver());
    let mut rows = Vec::new();
    for options in searches(context, args, &puzzle)? {
        let outcome = solver.solve(&puzzle, &options)?;
        if outcome.status() == Status::Interrupted {
            return Err(Error::interrupted());
        }
        let branching_factor = outcome.branching_factor();
        rows.push(Row {
            findings: Findings::new(&outcome, context.settings()),
            memory: outcome.memory(),
            branching_factor,
            weight: options.weight,
        });
    }
    answer(Comparison { rows, puzzle })
}
