//! The result of `solve`, which `merge` gives too.

use serde::Serialize;

use super::Report;
use super::findings::Findings;
use super::moves_made::{MOST_GUIDED, Played};
use crate::error::Result;
use crate::phrase::{self, counted, grouped};
use crate::puzzle::{Metric, Puzzle};
use crate::render::{BoardView, Notation, Style, StyledText};
use crate::shell::session::{Context, Ending};
use crate::solver::{Algorithm, Outcome, Stage, Status};

#[derive(Serialize)]
pub struct Solved {
    #[serde(flatten)]
    findings: Findings,
    board: BoardView,
    #[serde(skip_serializing_if = "Option::is_none")]
    stages: Option<Vec<ShownStage>>,
    /// For a long search that stopped: the length of the best solution that it knows.
    #[serde(skip_serializing_if = "Option::is_none")]
    upper_bound: Option<u32>,
    /// For a long search that stopped: about how long it needs at most to end.
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds_left: Option<u64>,
    #[serde(skip)]
    origin: Origin,
    /// The solution in the chosen notation, unless that is plain letters.
    #[serde(skip)]
    shown: Option<String>,
    #[serde(skip)]
    outcome: Outcome,
    #[serde(skip)]
    played: Option<Played>,
}

/// Where an outcome comes from.
#[derive(Clone, Copy)]
pub enum Origin {
    Search,
    /// The search of one shard, of this many.
    OneShardOf(u64),
    Merge,
}

#[derive(Serialize)]
struct ShownStage {
    name: String,
    length: usize,
}

/// From this length on, a solution is hard to follow from its letters.
const LONG_SOLUTION: usize = 30;

impl Solved {
    /// `puzzle` is the one that was searched. The session's own may differ, if the solution has been `played`.
    pub fn new(
        context: &Context,
        puzzle: &Puzzle,
        outcome: Outcome,
        played: Option<Played>,
        origin: Origin,
    ) -> Result<Self> {
        let stage = |stage: &Stage| ShownStage { name: stage.name().to_owned(), length: stage.length() };
        let (settings, moves) = (context.settings_for_output(), outcome.moves());
        Ok(Self {
            findings: Findings::new(&outcome, context.settings()),
            board: BoardView::new(context.puzzle()?),
            stages: (outcome.algorithm() == Algorithm::Rows).then(|| outcome.stages().iter().map(stage).collect()),
            upper_bound: outcome.upper_bound.filter(|_| moves.is_none()),
            seconds_left: outcome.time_left.filter(|left| left.is_for_whole_search).map(|left| left.time.as_secs() + 1),
            origin,
            shown: moves.filter(|_| settings.notation != Notation::Letters).map(|moves| settings.shown(puzzle, moves)),
            outcome,
            played,
        })
    }

    /// `rows` is asked for by someone who means to follow the moves by hand.
    fn suits_a_guide(&self) -> bool {
        self.stages.is_some()
            && self.outcome.moves().is_some_and(|moves| (LONG_SOLUTION..=MOST_GUIDED).contains(&moves.len()))
    }

    fn list_stages(&self, page: &mut StyledText) {
        const MOST_LISTED: usize = 20;
        let stages = self.stages.as_deref().unwrap_or_default();
        if (1..=MOST_LISTED).contains(&stages.len()) {
            let each: Vec<String> =
                stages.iter().map(|stage| format!("{}: {}", stage.name, grouped(stage.length))).collect();
            page.say(&format!("Moves for {}.", each.join("; ")));
        }
    }

    fn solution(&self, page: &mut StyledText, letters: &str) {
        let symbol = self.findings.symbol.map(|symbol| format!("; the centre fills with {symbol}")).unwrap_or_default();
        if letters.is_empty() {
            page.put(Style::Good, "Already solved")
                .line(Style::Plain, &format!(": 0 moves{}", symbol.replace("fills with", "holds")));
            return;
        }
        let unit = if self.board.puzzle.metric() == Metric::Multi { "multi-tile move" } else { "move" };
        page.moves(letters).put(Style::Plain, &format!("  {}, ", counted(self.findings.length.unwrap_or(0), unit)));
        if let Origin::OneShardOf(shards) = self.origin {
            page.put(Style::Warning, "the best that this shard knows").line(Style::Plain, "");
            page.say(&format!(
                "This shard is done. `merge` makes the proof from all {}.",
                counted(shards, "checkpoint")
            ));
        } else if self.outcome.is_optimal() {
            page.put(Style::Good, "shortest").line(Style::Plain, &symbol);
        } else {
            let Findings { length, lower_bound, .. } = self.findings;
            let excess = grouped(length.unwrap_or(0).saturating_sub(lower_bound.unwrap_or(0) as usize));
            page.put(Style::Warning, "not proven shortest")
                .say(&format!("; {}, so at most {excess} too long{symbol}", self.findings.proven()));
        }
    }

    /// What a search that stopped has proven, and how long it would have needed.
    fn progress(&self) -> String {
        let known = self.upper_bound.map(|length| format!(", and the best known has {}", grouped(length)));
        let forecast = self.outcome.time_left.map(|left| match left.is_for_whole_search {
            true => format!(" It needs up to about {} more.", phrase::rough_duration(left.time)),
            false => format!(" Searching that length needs about {} more.", phrase::rough_duration(left.time)),
        });
        format!(": {}{}.{}", self.findings.proven(), known.unwrap_or_default(), forecast.unwrap_or_default())
    }

    fn effort(&self, page: &mut StyledText) {
        let Findings { algorithm, heuristic, expanded, generated, .. } = &self.findings;
        if let Origin::Merge = self.origin {
            page.line(Style::Faint, &format!("{algorithm}: {} expanded by all the shards", grouped(*expanded)));
            return;
        }
        let guide = heuristic.as_ref().map(|heuristic| format!(" with {heuristic}")).unwrap_or_default();
        let time = phrase::duration(self.outcome.elapsed());
        page.line(
            Style::Faint,
            &format!("{algorithm}{guide}: {} expanded, {} generated, {time}", grouped(*expanded), grouped(*generated)),
        );
    }
}

impl Report for Solved {
    fn text(&self, page: &mut StyledText) {
        let proven = self.progress();
        match self.outcome.status() {
            Status::Solved => {
                self.solution(page, self.shown.as_ref().or(self.findings.moves.as_ref()).map_or("", String::as_str));
                self.list_stages(page);
            }
            Status::Unsolvable => {
                let puzzle = &self.board.puzzle;
                page.put(Style::Bad, "Unsolvable").say(&format!(
                    ": no moves lead to {}. {}",
                    puzzle.goal_in_words(),
                    puzzle.unsolvable_advice()
                ));
            }
            Status::Limit(limit) => {
                page.put(Style::Warning, &format!("Stopped at the {} limit", limit.name())).say(&proven)
            }
            Status::Interrupted => page.put(Style::Warning, "Interrupted").say(&proven),
        }
        if self.findings.expanded > 0 {
            self.effort(page);
        }
        if let Some(played) = &self.played {
            played.current.update(page);
        } else if page.width.is_some() && page.draws_changes && self.suits_a_guide() {
            page.say("`guide` shows it as steps to follow, and `replay` animates it.");
        }
    }

    fn ending(&self) -> Ending {
        self.outcome.status().into()
    }
}
