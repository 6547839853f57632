//! `trace`.

use std::sync::Arc;

use serde::Serialize;

use super::compare::DEFAULT_TIME;
use super::options;
use super::solve::Findings;
use crate::error::{Error, ErrorKind, Result};
use crate::phrase::{clipped, counted, grouped};
use crate::puzzle::{Shape, joined};
use crate::shell::args::Args;
use crate::shell::command::Opt;
use crate::shell::context::Context;
use crate::shell::render::{Page, Style, Table};
use crate::shell::report::{Answer, Report, answer};
use crate::solver::{Algorithm, Heuristic, Options, Status, Trace, lock};

pub const LIMIT: Opt = Opt::new("--limit", "N", "how many expansions to list (default: 20)");
const MOST_CELLS: usize = 10_000_000;

#[derive(Serialize)]
struct Traced {
    #[serde(flatten)]
    findings: Findings,
    expansions: Vec<Line>,
    bounds: Vec<Pass>,
    /// The cells in a row of the board.
    #[serde(skip)]
    width: usize,
}

#[derive(Serialize)]
struct Line {
    cells: Vec<u16>,
    g: u32,
    h: u32,
    f: f64,
    bound: Option<f64>,
}

#[derive(Serialize)]
struct Pass {
    bound: f64,
    expanded: u64,
}

impl Report for Traced {
    fn text(&self, page: &mut Page) {
        if self.findings.lower_bound.is_none() {
            return page.say("The board is unsolvable, so no search was started. `check parity` says why.");
        }
        let mut table =
            Table::headed(">>>><<", &["#", "g", "h", "f", "board", if self.bounds.is_empty() { "" } else { "bound" }]);
        for (number, Line { cells, g, h, f, bound }) in (1..).zip(&self.expansions) {
            let rows: Vec<String> = cells
                .chunks(self.width)
                .map(|row| joined(row, if self.width == cells.len() { "" } else { " " }))
                .collect();
            let board =
                clipped(&rows.join("/"), page.width.map_or(usize::MAX, |columns| columns.saturating_sub(32).max(20)));
            let cells = [
                grouped(number),
                g.to_string(),
                h.to_string(),
                f.to_string(),
                board,
                bound.map(|bound| bound.to_string()).unwrap_or_default(),
            ];
            table.row(cells.map(|text| (Style::Plain, text)));
        }
        table.write(page);
        if !self.bounds.is_empty() {
            let mut table = Table::headed(">>", &["bound", "expanded"]);
            self.bounds.iter().for_each(|pass| {
                table.row([(Style::Strong, pass.bound.to_string()), (Style::Plain, grouped(pass.expanded))])
            });
            table.write(page.end());
        }
        let ending = match self.findings.length {
            Some(length) => format!(
                "It found a solution of {} after {}.",
                counted(length, "move"),
                counted(self.findings.expanded, "expansion")
            ),
            None => "The search had not finished; `--limit` and `--time` show more.".to_owned(),
        };
        page.say(&format!("{ending} Print the same from your program, and look for the first line that differs."));
    }
}

pub fn trace(context: &mut Context, args: &Args) -> Result<Answer> {
    let (puzzle, word) = (context.puzzle()?.clone(), args.word(0, "an algorithm, such as `astar`")?);
    let (shape, cells) = (puzzle.shape(), puzzle.board().cells().len());
    let (algorithm, named) = word.parse(|name| options::method(name, shape))?;
    if algorithm == Algorithm::Fast {
        return Err(word.blame(
            ErrorKind::State
                .error("`fast` is several searches, and has no one trace")
                .with_hint("try `trace astar` or `trace ida`"),
        ));
    }
    let limit = args.value(&LIMIT, |word| options::rows(word, MOST_CELLS / cells))?.unwrap_or(20);
    let (given, trace) = (options::search(context, args, Some(algorithm), Some(shape))?, Arc::new(Trace::new(limit)));
    let is_iterative = matches!(algorithm, Algorithm::Ida | Algorithm::Iddfs);
    let options = Options {
        heuristic: named.or(given.heuristic).or(Some(if shape == Shape::Rotation {
            Heuristic::Centre
        } else {
            Heuristic::Manhattan
        })),
        time: given.time.or(Some(DEFAULT_TIME)),
        // Only an iterative search has more to show after its first expansions.
        nodes: given.nodes.or((!is_iterative).then_some(limit as u64)),
        trace: Some(Arc::clone(&trace)),
        ..given
    };
    let outcome = context.solver().solve(&puzzle, &options)?;
    if outcome.status() == Status::Interrupted {
        return Err(Error::interrupted());
    }
    let bounds: Vec<Pass> = lock(&trace.passes).iter().map(|&(bound, expanded)| Pass { bound, expanded }).collect();
    let (per_move, weight) =
        if algorithm == Algorithm::Greedy { (0.0, 1.0) } else { (1.0, options.weight.unwrap_or(1.0)) };
    let line = |step: crate::solver::Expansion| Line {
        cells: step.board.cells(),
        g: step.cost,
        h: step.estimate,
        f: ((per_move * f64::from(step.cost) + weight * f64::from(step.estimate)) * 1e3).round() / 1e3,
        bound: bounds.get(step.pass).map(|pass| pass.bound),
    };
    let expansions = lock(&trace.expansions).drain(..).map(line).collect();
    let width = puzzle.board().size().map_or(cells, |size| size.width());
    answer(Traced { findings: Findings::new(&outcome, context.settings()), expansions, bounds, width })
}
