//! `trace`.

use std::sync::Arc;

use serde::Serialize;

use super::{Command, as_first_word};
use crate::analysis::search_tree::{self, Fate, SearchTree, TOO_MANY_BOARDS};
use crate::error::{Error, ErrorKind, Result};
use crate::phrase::{counted, grouped};
use crate::puzzle::{Board, Puzzle};
use crate::render::{MOST_MINIATURE_CELLS, Style, StyledText, Table, TreePicture};
use crate::shell::arguments::options::{self, OF_SEARCH};
use crate::shell::arguments::{Args, Opt, Takes, paths, search};
use crate::shell::reports::current::no_search;
use crate::shell::reports::findings::Findings;
use crate::shell::reports::json::whole_if_it_is;
use crate::shell::reports::target::{Contents, FORCE, Target, Written};
use crate::shell::reports::{Answer, Report, answer};
use crate::shell::session::Context;
use crate::shell::session::settings::Settings;
use crate::solver::{Algorithm, Expansion, Options, Outcome, Status, Trace};
use crate::stop::Limit;
use crate::syntax::Word;

const LIMIT: Opt = Opt::new("--limit", "N", "how many expansions to list (default: 20)");
const TREE: Opt = Opt::new("--tree", "FILE", "draw the search tree, in a file that ends in .svg or .dot");
/// A tree of more boards than this is hard to read on one slide.
const SLIDE_BOARDS: usize = 60;
const MOST_CELLS: usize = 10_000_000;

#[derive(Serialize)]
struct Traced {
    #[serde(flatten)]
    findings: Findings,
    expansions: Vec<Line>,
    bounds: Vec<Pass>,
    tree: Option<Written>,
    #[serde(skip)]
    puzzle: Puzzle,
    /// The option whose limit ended the search, without its dashes.
    #[serde(skip)]
    stopped_by: Option<&'static str>,
}

#[derive(Serialize)]
struct Line {
    cells: Vec<u16>,
    #[serde(skip)]
    board: Board,
    g: u32,
    #[serde(serialize_with = "whole_if_it_is")]
    h: f64,
    f: f64,
    bound: Option<f64>,
    /// The number of the expansion that made this board, from 1.
    parent: Option<usize>,
    #[serde(rename = "move")]
    step: Option<String>,
}

#[derive(Serialize)]
struct Pass {
    bound: f64,
    expanded: u64,
}

impl Traced {
    fn list_expansions(&self, page: &mut StyledText) {
        let mut table =
            Table::headed(">>>>…<", &["#", "g", "h", "f", "board", if self.bounds.is_empty() { "" } else { "bound" }]);
        for (number, Line { board, g, h, f, bound, .. }) in (1..).zip(&self.expansions) {
            let cells = [
                grouped(number),
                g.to_string(),
                h.to_string(),
                f.to_string(),
                self.puzzle.short_line(&board.cells()),
                bound.map(|bound| bound.to_string()).unwrap_or_default(),
            ];
            table.row(cells.map(|text| (Style::Plain, text)));
        }
        table.write(page);
    }

    fn list_bounds(&self, page: &mut StyledText) {
        let mut table = Table::headed(">>", &["bound", "expanded"]);
        for pass in &self.bounds {
            table.row([(Style::Strong, pass.bound.to_string()), (Style::Plain, grouped(pass.expanded))]);
        }
        table.write(page.end());
    }

    fn conclusion(&self) -> String {
        let expansions = counted(self.findings.expanded, "expansion");
        match self.stopped_by {
            Some(option) => format!("`--{option}` stopped the search after {expansions}; raise it to see more."),
            None => {
                let length = counted(self.findings.length.unwrap_or(0), "move");
                format!("It found a solution of {length} after {expansions}.")
            }
        }
    }
}

impl Report for Traced {
    fn text(&self, page: &mut StyledText) {
        if !self.puzzle.is_solvable() {
            return page.say(&no_search(&self.puzzle));
        }
        if self.expansions.is_empty() {
            page.say(&self.conclusion());
        } else {
            self.list_expansions(page);
            if !self.bounds.is_empty() {
                self.list_bounds(page);
            }
            let next = "Print the same from your program, and look for the first line that differs.";
            page.say(&format!("{} {next}", self.conclusion()));
        }
        if let Some(written) = &self.tree {
            written.text(page);
        }
    }
}

pub const COMMAND: Command = Command {
    name: "trace",
    usage: "ALGORITHM[:HEURISTIC]",
    summary: "show a search's first steps",
    about: "Lists the first boards that a search expands, with the moves made (g), the estimate (h) and their \
            sum (f). For `ida` and `iddfs` it also lists each bound with its node count. The default heuristic \
            is `manhattan` or `centre`, as in a textbook.\n\
            `--tree` also draws those expansions as a tree of small boards, with the frontier and the solution. \
            `ida` and `iddfs` get a tree for each pass. A `.svg` file is ready for a slide, and a `.dot` file is for \
            Graphviz. A tree can have up to 500 boards, of up to 100 cells each.",
    example: &["load 1 2 3/4 0 6/7 5 8", "trace astar --limit 5", "trace astar --tree tree.svg"],
    options: &[&[LIMIT, TREE, FORCE], OF_SEARCH],
    common: &["--limit", "--tree", "--heuristic"],
    takes: Takes::Words(1),
    keywords: |_, before| as_first_word(before, search::algorithm_names()),
    run: trace,
};

fn trace(context: &mut Context, args: &Args) -> Result<Answer> {
    let (puzzle, word) = (context.puzzle()?.clone(), args.word(0, "an algorithm, such as `astar`")?);
    let cells = puzzle.shape().cells();
    let algorithm = word.parse(|name| search::method(name).map(|(algorithm, _)| algorithm))?;
    if algorithm == Algorithm::Fast {
        return Err(word.blame(
            ErrorKind::State
                .error("`fast` is several searches, and has no one trace")
                .with_hint("try `trace astar` or `trace ida`"),
        ));
    }
    let limit = args.value(&LIMIT, |word| options::rows(word, MOST_CELLS / cells))?.unwrap_or(20);
    let tree_file = args.get(&TREE).map(|file| tree_format(file, &puzzle).map(|format| (file, format))).transpose()?;
    if let (Some((file, _)), Algorithm::Bidirectional | Algorithm::Rbfs) = (tree_file, algorithm) {
        let error = ErrorKind::State.error(format!("the expansions of {algorithm} do not make one tree"));
        return Err(file.blame(error.with_hint("leave out `--tree`, or draw that of `astar`, `ida` or `bfs`")));
    }
    let target = tree_file.map(|(file, _)| Target::new(context, args, file, Contents::Picture)).transpose()?;
    let given = search::options(context, args, Some(word), Some(&puzzle))?;
    let trace = Arc::new(Trace::new(limit, if tree_file.is_some() { TOO_MANY_BOARDS } else { 0 }));
    let is_iterative = matches!(algorithm, Algorithm::Ida | Algorithm::Iddfs);
    let options = Options {
        heuristic: given.heuristic.or(Some(puzzle.game().engine().textbook_heuristic())),
        time: given.time.or(Some(options::SHOWN_SEARCH_TIME)),
        // Only an iterative search has more to show after its first expansions.
        nodes: given.nodes.or((!is_iterative).then_some(limit as u64)),
        trace: Some(Arc::clone(&trace)),
        ..given
    };
    let outcome = context.solver().solve(&puzzle, &options)?;
    if outcome.status() == Status::Interrupted {
        return Err(Error::interrupted());
    }
    let record = std::mem::take(&mut *trace.record());
    let tree = match tree_file.zip(target) {
        Some(((file, format), target)) => {
            let tree = SearchTree::new(&puzzle, &options, &record, &outcome).map_err(|error| file.blame(error))?;
            let picture = picture(&tree, &puzzle, &options, &outcome, context.settings());
            Some(write_tree(context, &target, format, &picture)?)
        }
        None => None,
    };
    let bounds: Vec<Pass> = record.passes.iter().map(|&(bound, expanded)| Pass { bound, expanded }).collect();
    let line = |expansion: Expansion| Line {
        cells: puzzle.ranks(&expansion.board.cells()),
        board: expansion.board,
        g: expansion.cost,
        h: search_tree::shown(expansion.estimate),
        f: search_tree::shown(search_tree::priority(&options, expansion.cost, expansion.estimate)),
        bound: bounds.get(expansion.pass).map(|pass| pass.bound),
        parent: expansion.origin.map(|(parent, _)| parent + 1),
        step: expansion.origin.map(|(_, run)| context.settings().letters(&Vec::from_iter(run.moves()))),
    };
    let expansions = record.expansions.into_iter().map(line).collect();
    let stopped_by = match outcome.status() {
        Status::Limit(Limit::Nodes) if !args.has(&options::NODES) => Some("limit"),
        Status::Limit(limit) => Some(limit.name()),
        _ => None,
    };
    let findings = Findings::new(&outcome, context.settings());
    answer(Traced { findings, expansions, bounds, tree, puzzle, stopped_by })
}

/// The format that a file's name asks for, if the puzzle can be drawn.
fn tree_format(file: &Word, puzzle: &Puzzle) -> Result<&'static str> {
    let cells = puzzle.shape().cells();
    if cells > MOST_MINIATURE_CELLS {
        let message = format!(
            "a tree can show boards of up to {MOST_MINIATURE_CELLS} cells, and this one has {}",
            grouped(cells)
        );
        return Err(
            file.blame(ErrorKind::TooLarge.error(message).with_hint("use a smaller puzzle, or leave out `--tree`"))
        );
    }
    paths::format_of(file, &["svg", "dot"])
}

fn picture<'a>(
    tree: &'a SearchTree,
    start: &'a Puzzle,
    options: &Options,
    outcome: &Outcome,
    settings: Settings,
) -> TreePicture<'a> {
    let guide = outcome.heuristic_name().map(|heuristic| format!(" with {heuristic}")).unwrap_or_default();
    let formula = outcome.heuristic_name().map(|_| match (outcome.algorithm(), options.weight) {
        (Algorithm::Greedy, _) => "h".to_owned(),
        (_, Some(weight)) => format!("g + {weight} × h"),
        (_, None) => "g + h".to_owned(),
    });
    let drawn = tree.nodes.iter().filter(|node| matches!(node.fate, Fate::Expanded(_))).count();
    let expansions = counted(outcome.expanded(), "expansion");
    let mut subtitle = match outcome.length() {
        Some(length) => format!("It found a solution of {} after {expansions}.", counted(length, "move")),
        None => format!("It was stopped after {expansions}, before it reached the goal."),
    };
    if (drawn as u64) < outcome.expanded() {
        subtitle += &format!(" The picture ends at expansion {drawn}.");
    }
    let title = format!("{}{guide} on {}", outcome.algorithm(), start.shape().in_words());
    TreePicture { tree, start, title, subtitle, formula, names_tile: settings.names_tile }
}

fn write_tree(context: &mut Context, target: &Target, format: &'static str, picture: &TreePicture) -> Result<Written> {
    let boards = picture.tree.nodes.len();
    if boards > SLIDE_BOARDS {
        context.note(format!("the tree has {boards} boards; for one that fits a slide, give a lower `--limit`"));
    }
    target.write(context, "tree", format, if format == "dot" { picture.dot() } else { picture.svg() })
}
