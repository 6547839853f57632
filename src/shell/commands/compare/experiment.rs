//! `compare` on many boards, and its table, CSV and plot.

use std::time::Duration;

use serde::Serialize;

use super::boards::Boards;
use crate::analysis::experiment::{Row, Sample};
use crate::error::{ErrorKind, Result};
use crate::phrase::{self, counted, grouped, listed};
use crate::puzzle::Puzzle;
use crate::render::{Plot, PlotPoint, Series, Style, StyledText, Table, spreadsheet_text};
use crate::shell::arguments::{Args, Opt, paths};
use crate::shell::reports::target::{Contents, FORCE, Target, Written};
use crate::shell::reports::{Answer, Report, answer};
use crate::shell::session::Context;

const CSV: Opt = Opt::new("--csv", "", "write the means as CSV, with a header");
const PLOT: Opt = Opt::new("--plot", "FILE.svg", "draw the nodes generated against the distance, on a log axis");
pub const OPTIONS: &[Opt] = &[CSV, PLOT, FORCE];

#[derive(Serialize)]
struct Experiment {
    /// By distance, and then in the order of the searches.
    rows: Vec<Row>,
    seed: Option<u64>,
    /// Null for boards from a file.
    uniform: Option<bool>,
    unsolvable: usize,
    unmeasured: usize,
    plot: Option<Written>,
    #[serde(skip)]
    searches: usize,
    #[serde(skip)]
    puzzle: Puzzle,
    #[serde(skip)]
    is_csv: bool,
}

impl Experiment {
    /// The rows of the search with this index.
    fn rows_of(&self, search: usize) -> impl Iterator<Item = &Row> {
        self.rows.iter().skip(search).step_by(self.searches)
    }

    /// Which boards were used, and anything else that it takes to get the same figures again.
    fn conditions(&self) -> String {
        let counts: Vec<usize> = self.rows_of(0).map(|row| row.boards).collect();
        let boards = match counts[..] {
            [first, _, ..] if counts.iter().all(|&count| count == first) => {
                format!("{} at each distance", counted(first, "board"))
            }
            _ => counted(counts.iter().sum::<usize>(), "board"),
        };
        let seed = self.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        format!("{boards}{seed}")
    }

    /// A sentence on the searches that stopped, if any did.
    fn stops(&self) -> Option<String> {
        let stopped: usize = self.rows.iter().map(|row| row.stopped).sum();
        let mut limits: Vec<&str> = self.rows.iter().flat_map(|row| &row.limits).map(|limit| limit.name()).collect();
        limits.sort_unstable();
        limits.dedup();
        let options = listed(limits.iter().map(|name| format!("`--{name}`")), "or");
        (stopped > 0).then(|| {
            format!(
                "{} stopped at a limit. Such a row has the means of only the runs that finished, which are usually \
                 the easier ones. Raise {options} for the true means.",
                counted(stopped, "run")
            )
        })
    }

    fn write_table(&self, page: &mut StyledText, search: usize) {
        let has_stops = self.rows.iter().any(|row| row.stopped > 0);
        let last = if has_stops { "stopped" } else { "" };
        // The padding lines up the tables of all the searches.
        let headings = ["distance", "boards", "length", "  expanded", " generated", "   b*", "   time", last];
        let mut table = Table::headed(">>>>>>>>", &headings);
        for row in self.rows_of(search) {
            let figures = [
                row.distance.to_string(),
                grouped(row.boards),
                mean(row.mean_length),
                mean(row.mean_expanded),
                mean(row.mean_generated),
                row.branching_factor.map_or("-".to_owned(), |factor| format!("{factor:.2}")),
                phrase::duration(Duration::from_secs_f64(row.seconds)),
            ];
            let stopped = (row.stopped > 0).then(|| (Style::Warning, grouped(row.stopped)));
            table.row(figures.map(|figure| (Style::Plain, figure)).into_iter().chain(stopped));
        }
        page.end().line(Style::Command, &self.rows[search].search());
        table.write(page);
    }

    fn write_csv(&self, page: &mut StyledText) {
        let mut bytes = Vec::new();
        let mut writer = csv::Writer::from_writer(&mut bytes);
        for row in &self.rows {
            let row = Row { heuristic: row.heuristic.as_deref().map(spreadsheet_text), ..row.clone() };
            writer.serialize(row).expect("a row is flat data, and a vector takes any bytes");
        }
        drop(writer);
        for line in String::from_utf8_lossy(&bytes).lines() {
            page.put(Style::Plain, line).end_unwrapped();
        }
    }

    fn plot(&self) -> Plot<'_> {
        let point = |row: &Row| PlotPoint { distance: row.distance, nodes: row.mean_generated, stopped: row.stopped };
        let series = |search: usize| Series {
            name: self.rows[search].search(),
            points: self.rows_of(search).map(point).collect(),
        };
        Plot { puzzle: &self.puzzle, subtitle: self.conditions(), series: (0..self.searches).map(series).collect() }
    }
}

/// With one decimal place, as in "1,234.5", or a dash if there is no mean.
fn mean(value: Option<f64>) -> String {
    let Some(value) = value else { return "-".to_owned() };
    let tenths = (value * 10.0).round() as u64;
    format!("{}.{}", grouped(tenths / 10), tenths % 10)
}

impl Report for Experiment {
    fn text(&self, page: &mut StyledText) {
        if self.is_csv {
            return self.write_csv(page);
        }
        page.line(Style::Strong, &format!("{}: {}", self.puzzle.heading(), self.conditions()));
        for search in 0..self.searches {
            self.write_table(page, search);
        }
        page.end().say("The time is a row's total, and the other figures are means. b* is the effective branching factor: nearer 1 is better.");
        if let Some(stops) = self.stops() {
            page.say(&stops);
        }
        if let Some(written) = &self.plot {
            written.text(page);
        }
    }
}

pub fn run(context: &mut Context, args: &Args) -> Result<Answer> {
    if let Some(word) = args.get(&CSV).filter(|_| context.mode().json) {
        return Err(word.blame(ErrorKind::Syntax.error("`--csv` and `--json` are two formats: choose one")));
    }
    args.get(&PLOT).map(|file| paths::format_of(file, &["svg"])).transpose()?;
    let plot = args.get(&PLOT).map(|file| Target::new(context, args, file, Contents::Picture)).transpose()?;
    let boards = Boards::asked(context, args)?;
    let (puzzle, seed) = (boards.example.clone(), boards.seed);
    let searches = super::searches(context, args, &puzzle)?;
    let sample = boards.sample(context, args)?;
    report_left_out(context, &sample, &puzzle)?;
    if !sample.biased.is_empty() {
        let distances = listed(sample.biased.iter().map(u32::to_string), "and");
        context.note(format!(
            "at distance {distances}, some boards are likelier than others, so the means are not those of all boards"
        ));
    }
    let mut experiment = Experiment {
        rows: context.solver().experiment(&sample, &searches, &context.watch)?,
        seed,
        uniform: seed.map(|_| sample.biased.is_empty()),
        unsolvable: sample.unsolvable,
        unmeasured: sample.unmeasured,
        plot: None,
        searches: searches.len(),
        puzzle,
        is_csv: args.has(&CSV),
    };
    if let Some(target) = plot {
        experiment.plot = Some(target.write(context, "plot", "svg", experiment.plot().svg())?);
    }
    // A CSV file has only rows, so what would stand around the table becomes notes.
    if experiment.is_csv {
        context.note(format!("{}: {}", experiment.puzzle.heading(), experiment.conditions()));
        experiment.stops().into_iter().for_each(|stops| context.note(stops));
    }
    answer(experiment)
}

/// Notes the boards that have no row. It is an error if none has one.
fn report_left_out(context: &mut Context, sample: &Sample, puzzle: &Puzzle) -> Result<()> {
    let reasons = [
        (sample.unsolvable, format!("that cannot reach {}", puzzle.goal_in_words())),
        (sample.unmeasured, "whose distance was not found in time".to_owned()),
    ];
    let groups = reasons.iter().filter(|(count, _)| *count > 0);
    let left_out = listed(groups.map(|(count, reason)| format!("{} {reason}", counted(*count, "board"))), "and");
    if sample.by_distance.is_empty() {
        let hint = if sample.unmeasured > 0 {
            "use easier boards, or a longer `--time`"
        } else {
            "check the boards and their goal"
        };
        return Err(ErrorKind::State.error(format!("there is nothing to compare on, only {left_out}")).with_hint(hint));
    }
    if !left_out.is_empty() {
        context.note(format!("left out {left_out}"));
    }
    Ok(())
}
