//! A batch's rows, as a table for people or as CSV or JSON for programs.

use std::io;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::phrase::{self, grouped};
use crate::puzzle::Puzzle;
use crate::read::Listing;
use crate::render::{BoardView, Style, StyledText, spreadsheet_text};
use crate::shell::reports::findings::Findings;
use crate::shell::reports::json::{Failure, json_line};
use crate::shell::session::settings::Settings;
use crate::shell::session::{Ending, Screen, Stream};
use crate::solver::{Outcome, Status};

const CSV_HEADER: &str = "index,ok,status,moves,length,optimal,lower_bound,symbol,algorithm,heuristic,expanded,generated,seconds,limit,error";

/// Where the rest of a row goes on, if a terminal is too narrow for it: clear of the boards' numbers.
const INDENT: usize = 9;

#[derive(Clone, Copy)]
pub enum Format {
    Table,
    Csv,
    Json,
}

/// Rows that are ready to be sent.
#[derive(Clone)]
pub struct Rows {
    format: Format,
    has_boards: bool,
    has_ids: bool,
    settings: Settings,
    page: StyledText,
    bytes: Vec<u8>,
}

impl Rows {
    pub fn new(format: Format, has_boards: bool, settings: Settings, page: StyledText) -> Self {
        Self { format, has_boards, has_ids: false, settings, page, bytes: Vec::new() }
    }

    /// Gives the CSV a last column for the file's own numbers.
    pub fn with_ids(self, has_ids: bool) -> Self {
        Self { has_ids, ..self }
    }

    pub fn heading(&self) -> Self {
        let mut rows = self.clone();
        match self.format {
            Format::Table => {
                rows.page.line(Style::Faint, &(columns("board", "length", "expanded", "time") + "solution"));
            }
            Format::Csv => {
                let (board, id) = (if self.has_boards { ",board" } else { "" }, if self.has_ids { ",id" } else { "" });
                rows.bytes.extend(format!("{CSV_HEADER}{board}{id}\n").bytes());
            }
            Format::Json => {}
        }
        rows
    }

    /// `puzzle` is `None` if the board could not be read.
    pub fn add(&mut self, index: u64, listing: Listing, puzzle: Option<&Puzzle>, outcome: &Result<Outcome>) {
        let name = listing.id.unwrap_or(index);
        match (self.format, outcome) {
            (Format::Table, Ok(outcome)) => self.table_row(name, puzzle, outcome),
            (Format::Table, Err(error)) => {
                self.page
                    .put(Style::Plain, &columns(&name.to_string(), "", "", ""))
                    .put(Style::Bad, "error: ")
                    .put(Style::Plain, &located(error))
                    .end_indented(INDENT);
            }
            (Format::Csv, _) => self.csv_row(index, listing, puzzle, outcome),
            (Format::Json, _) => self.json_row(index, listing, puzzle, outcome),
        }
        // A line of its own, since a board and its solution seldom fit side by side.
        if let (Format::Table, true, Some(puzzle)) = (self.format, self.has_boards, puzzle) {
            self.page.pad(INDENT).put(Style::Faint, &puzzle.short_line(&puzzle.board().cells())).end_unwrapped();
        }
    }

    pub fn send(&self, screen: &mut dyn Screen) -> io::Result<()> {
        screen.show(Stream::Results, &self.page)?;
        screen.write(&self.bytes)?;
        screen.flush()
    }

    /// For CSV and JSON.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn table_row(&mut self, index: u64, puzzle: Option<&Puzzle>, outcome: &Outcome) {
        let shown = puzzle.zip(outcome.moves()).map(|(puzzle, moves)| self.settings.shown(puzzle, moves));
        let findings = Findings::new(outcome, self.settings);
        let length = findings.length.map(|length| length.to_string()).unwrap_or_default();
        let page = self.page.put(
            Style::Plain,
            &columns(&index.to_string(), &length, &grouped(findings.expanded), &phrase::duration(outcome.elapsed())),
        );
        match (outcome.status(), shown.as_deref()) {
            (_, Some("")) => page.put(Style::Faint, "already solved"),
            (_, Some(moves)) if outcome.is_optimal() => page.moves(moves),
            (_, Some(moves)) => page.moves(moves).put(Style::Warning, "  not proven shortest"),
            (Status::Limit(limit), _) => {
                page.put(Style::Warning, &format!("stopped at the {} limit: {}", limit.name(), findings.proven()))
            }
            (status, _) => page.put(Style::Bad, status.name()),
        };
        page.end_indented(INDENT);
    }

    fn json_row(&mut self, index: u64, listing: Listing, puzzle: Option<&Puzzle>, outcome: &Result<Outcome>) {
        #[derive(Serialize)]
        struct Row<'a> {
            index: u64,
            #[serde(skip_serializing_if = "Option::is_none")]
            id: Option<u64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            listed_length: Option<u64>,
            #[serde(flatten)]
            findings: Option<Findings>,
            #[serde(skip_serializing_if = "Option::is_none")]
            error: Option<Failure<'a>>,
            /// Left out unless it is asked for, and then null for a board that could not be read.
            #[serde(skip_serializing_if = "Option::is_none")]
            board: Option<Option<BoardView>>,
            metric: &'static str,
        }
        let board = self.has_boards.then(|| puzzle.map(BoardView::new));
        let findings = outcome.as_ref().ok().map(|outcome| Findings::new(outcome, self.settings));
        json_line(
            "batch",
            is_ok(outcome),
            &Row {
                index,
                id: listing.id,
                listed_length: listing.length,
                findings,
                error: outcome.as_ref().err().map(Failure::from),
                board,
                metric: self.settings.metric.name(),
            },
            &mut self.bytes,
        );
    }

    fn csv_row(&mut self, index: u64, listing: Listing, puzzle: Option<&Puzzle>, outcome: &Result<Outcome>) {
        let mut writer = csv::WriterBuilder::new().has_headers(false).buffer_capacity(256).from_writer(&mut self.bytes);
        let line = |puzzle: &Puzzle| spreadsheet_text(&puzzle.flat_line(&puzzle.board().cells()));
        let board = self.has_boards.then(|| puzzle.map(line));
        // As a slice, each makes one column or none.
        let (board, id) = (board.as_slice(), self.has_ids.then_some(listing.id));
        let written = match outcome {
            Ok(found) => {
                let heuristic = found.heuristic_name().map(spreadsheet_text);
                let findings = Findings { heuristic, ..Findings::new(found, self.settings) };
                writer.serialize((index, is_ok(outcome), findings, "", board, id.as_slice()))
            }
            Err(error) => writer.serialize((
                index,
                false,
                "error",
                [""; 11],
                spreadsheet_text(&located(error)),
                board,
                id.as_slice(),
            )),
        };
        written.expect("a row is flat data, and a vector takes any bytes");
    }
}

fn is_ok(outcome: &Result<Outcome>) -> bool {
    outcome.as_ref().is_ok_and(|outcome| Ending::from(outcome.status()) == Ending::Done)
}

/// Rows are written before the widest is known, so the widths are fixed.
fn columns(board: &str, length: &str, expanded: &str, time: &str) -> String {
    format!("{board:>7}  {length:>6}  {expanded:>13}  {time:>8}  ")
}

fn located(error: &Error) -> String {
    error.place().map_or(error.to_string(), |place| format!("{place}: {error}"))
}
