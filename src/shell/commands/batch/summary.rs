//! What a batch comes to.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde::Serialize;

use crate::error::Result;
use crate::host::Instant;
use crate::phrase::{self, counted, grouped, listed};
use crate::puzzle::{Goal, Puzzle};
use crate::render::StyledText;
use crate::shell::reports::Report;
use crate::shell::session::Ending;
use crate::solver::{Outcome, Status};

#[derive(Default, Serialize)]
pub struct Totals {
    boards: u64,
    solved: u64,
    /// Solved, but not proven shortest.
    unproven: u64,
    unsolvable: u64,
    stopped: u64,
    bad: u64,
    expanded: u64,
    generated: u64,
    #[serde(skip)]
    moves: u64,
    /// In the order of their first use. The default search depends on the board, so a file may need several.
    searches: Vec<Search>,
    /// Boards whose length, as the file gives it, is not the shortest.
    differing: u64,
    /// The first of those: its number, its length in the file, and its true one.
    #[serde(skip)]
    first_differing: Option<[u64; 3]>,
    /// How many of the unsolvable boards can reach each named goal.
    #[serde(skip)]
    reaching: [u64; 3],
}

/// A search, and how many boards it was run on.
#[derive(Serialize)]
struct Search {
    algorithm: &'static str,
    heuristic: Option<String>,
    boards: u64,
}

impl Search {
    fn name(&self) -> String {
        self.heuristic
            .as_ref()
            .map_or(self.algorithm.to_owned(), |heuristic| format!("{} with {heuristic}", self.algorithm))
    }
}

impl Totals {
    pub fn count(&mut self, outcome: &Result<Outcome>) {
        self.boards += 1;
        *match outcome.as_ref().map(Outcome::status) {
            Ok(Status::Solved) => &mut self.solved,
            Ok(Status::Unsolvable) => &mut self.unsolvable,
            Ok(_) => &mut self.stopped,
            Err(_) => &mut self.bad,
        } += 1;
        if let Ok(outcome) = outcome {
            self.unproven += u64::from(outcome.status() == Status::Solved && !outcome.is_optimal());
            self.expanded += outcome.expanded();
            self.generated += outcome.generated();
            self.moves += outcome.length().unwrap_or(0) as u64;
            if outcome.status() != Status::Unsolvable {
                self.add_search(outcome.algorithm().name(), outcome.heuristic_name(), 1);
            }
        }
    }

    /// Compares a board's outcome with what its file says, or seems to mean.
    pub fn compare(&mut self, number: u64, listed: Option<u64>, puzzle: &Puzzle, outcome: &Outcome) {
        let shortest = outcome.length().filter(|_| outcome.is_optimal()).map(|length| length as u64);
        if let Some((listed, shortest)) = listed.zip(shortest).filter(|(listed, shortest)| listed != shortest) {
            self.differing += 1;
            self.first_differing.get_or_insert([number, listed, shortest]);
        }
        if outcome.status() == Status::Unsolvable && puzzle.board().size().is_some() {
            for (count, goal) in self.reaching.iter_mut().zip(Goal::NAMED) {
                *count += u64::from(puzzle.with_goal(goal).is_ok_and(|other| other.is_solvable()));
            }
        }
    }

    fn add_search(&mut self, algorithm: &'static str, heuristic: Option<&str>, boards: u64) {
        let is_same = |known: &&mut Search| (known.algorithm, known.heuristic.as_deref()) == (algorithm, heuristic);
        match self.searches.iter_mut().find(is_same) {
            Some(known) => known.boards += boards,
            None => self.searches.push(Search { algorithm, heuristic: heuristic.map(str::to_owned), boards }),
        }
    }
}

/// The totals of a batch that is under way.
pub struct Summary {
    totals: Totals,
    progress: Progress,
    began: Instant,
}

/// The count of boards that are done, for another thread to tell.
#[derive(Clone, Default)]
pub struct Progress(Arc<AtomicU64>);

impl Progress {
    pub fn describe(&self) -> String {
        format!("{} done", counted(self.0.load(Relaxed), "board"))
    }
}

impl Summary {
    pub fn begin() -> Self {
        Self { totals: Totals::default(), progress: Progress::default(), began: Instant::now() }
    }

    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// What looks wrong with the file as a whole.
    pub fn notes(&self) -> Vec<String> {
        let Totals { boards, differing, first_differing, reaching, .. } = self.totals;
        let lengths = first_differing.map(|[number, listed, shortest]| {
            let count = counted(differing, "board");
            format!("the file's length differs on {count}: for board {number} it has {listed}, but the shortest is {shortest}")
        });
        let fitting = Goal::NAMED.into_iter().zip(reaching).filter(|(_, count)| boards > 1 && 4 * count >= 3 * boards);
        let options: Vec<String> = fitting.map(|(goal, _)| format!("`--goal {goal}`")).collect();
        let goal = (!options.is_empty())
            .then(|| format!("most boards cannot reach their goal, but can with {}", listed(&options, "or")));
        lengths.into_iter().chain(goal).collect()
    }

    pub fn add(&mut self, more: &Totals) {
        let totals = &mut self.totals;
        totals.boards += more.boards;
        totals.solved += more.solved;
        totals.unproven += more.unproven;
        totals.unsolvable += more.unsolvable;
        totals.stopped += more.stopped;
        totals.bad += more.bad;
        totals.expanded += more.expanded;
        totals.generated += more.generated;
        totals.moves += more.moves;
        totals.differing += more.differing;
        totals.first_differing = totals.first_differing.or(more.first_differing);
        totals.reaching = std::array::from_fn(|goal| totals.reaching[goal] + more.reaching[goal]);
        for Search { algorithm, heuristic, boards } in &more.searches {
            totals.add_search(algorithm, heuristic.as_deref(), *boards);
        }
        self.progress.0.store(totals.boards, Relaxed);
    }

    pub fn finish(self) -> Finished {
        let mean_length = (self.totals.solved > 0).then(|| self.totals.moves as f64 / self.totals.solved as f64);
        let (algorithm, heuristic) = match &self.totals.searches[..] {
            [only] => (Some(only.algorithm), only.heuristic.clone()),
            _ => (None, None),
        };
        let seconds = phrase::seconds(self.began.elapsed());
        Finished { summary: Figures { totals: self.totals, mean_length, seconds, algorithm, heuristic } }
    }
}

#[derive(Serialize)]
pub struct Finished {
    summary: Figures,
}

#[derive(Serialize)]
struct Figures {
    #[serde(flatten)]
    totals: Totals,
    mean_length: Option<f64>,
    seconds: f64,
    /// These two are null unless one search served for every board.
    algorithm: Option<&'static str>,
    heuristic: Option<String>,
}

impl Finished {
    pub fn sentence(&self) -> String {
        let Figures { totals, mean_length, seconds, .. } = &self.summary;
        let kinds = [
            (totals.solved, "solved"),
            (totals.unsolvable, "unsolvable"),
            (totals.stopped, "stopped at a limit"),
            (totals.bad, "bad"),
        ];
        let kinds: String = kinds
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, kind)| format!(", {} {kind}", grouped(*count)))
            .collect();
        let unproven = match totals.unproven {
            0 => String::new(),
            count => format!(" ({} not proven shortest)", grouped(count)),
        };
        let mean = mean_length.map(|mean| format!("mean length {mean:.2}{unproven}, ")).unwrap_or_default();
        let time = phrase::duration(Duration::from_secs_f64(*seconds));
        format!(
            "{}{}; {mean}{} expanded, {time}{}",
            counted(totals.boards, "board"),
            kinds.replacen(',', ":", 1),
            grouped(totals.expanded),
            self.searches()
        )
    }

    fn searches(&self) -> String {
        match &self.summary.totals.searches[..] {
            [] => String::new(),
            [only] => format!("; searched by {}", only.name()),
            several => {
                let share = |search: &Search| format!("{} ({})", search.name(), counted(search.boards, "board"));
                format!("; searched by {}", listed(several.iter().map(share), "and"))
            }
        }
    }
}

impl Report for Finished {
    fn text(&self, page: &mut StyledText) {
        page.say(&self.sentence());
    }

    fn ending(&self) -> Ending {
        match self.summary.totals {
            Totals { bad: 1.., .. } => Ending::Failed,
            Totals { stopped: 1.., .. } => Ending::Limit,
            _ => Ending::Done,
        }
    }
}
