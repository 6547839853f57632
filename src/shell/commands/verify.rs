//! `verify`.

use serde::Serialize;

use super::attempt::Attempt;
use super::bounds::{Bounds, DEFAULT_SECONDS};
use super::options;
use crate::analysis::{Slips, Surveyor};
use crate::error::Result;
use crate::phrase::{counted, grouped};
use crate::shell::args::Args;
use crate::shell::context::Context;
use crate::shell::render::{BoardView, Page, Style};
use crate::shell::report::{Answer, Report, answer};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Optimal,
    Valid,
    Illegal,
    Unsolved,
}

#[derive(Serialize)]
struct Verified {
    verdict: Verdict,
    length: usize,
    #[serde(flatten)]
    bounds: Bounds,
    at: Option<usize>,
    flipped: bool,
    reversed: bool,
    reaches: Option<&'static str>,
    end: BoardView,
    #[serde(skip)]
    reason: String,
    /// What the answer would be right for, each with what to do about it.
    #[serde(skip)]
    diagnoses: Vec<String>,
}

impl Report for Verified {
    fn text(&self, page: &mut Page) {
        let (moves, goal) =
            (
                counted(self.length, "move"),
                self.end.puzzle.board().size().map_or("fill the centre".to_owned(), |_| {
                    format!("reach the {} goal", self.end.puzzle.goal().name())
                }),
            );
        match self.verdict {
            Verdict::Optimal => page.put(Style::Good, "Optimal").say(&format!(
                ": it solves the board in {moves}, and nothing is shorter. `solutions` lists any others."
            )),
            Verdict::Valid => page.put(Style::Warning, "Valid").say(&format!(
                ": it solves the board in {moves}. {} `review` with the same moves shows where it lost ground.",
                self.bounds.sentence()
            )),
            Verdict::Illegal => page.put(Style::Bad, "Illegal").say(&format!(
                ": at move {} of {}, {}. The board was then:",
                grouped(self.at.unwrap_or(0)),
                grouped(self.length),
                self.reason
            )),
            Verdict::Unsolved => page
                .put(Style::Bad, "Unsolved")
                .say(&format!(": the answer is legal, but does not {goal}. After its {moves} the board is:")),
        }
        if matches!(self.verdict, Verdict::Illegal | Verdict::Unsolved) {
            self.end.draw_if_it_fits(page);
            self.diagnoses.iter().for_each(|diagnosis| page.say(diagnosis));
            if self.bounds.is_unsolvable() {
                page.say(&self.bounds.sentence());
            } else if self.diagnoses.is_empty() {
                page.say(&format!(
                    "{} Compare this board with your program's at the same move; `solve` gives an answer that works.",
                    self.bounds.sentence()
                ));
            }
        }
    }
}

fn diagnoses(slips: &Slips, names_tile: bool) -> Vec<String> {
    let (other, own) = if names_tile { ("blank", "tile") } else { ("tile", "blank") };
    let flipped = slips.flipped.then(|| {
        format!("It works if its letters name where the {other} goes, not the {own}. Exchange U with D and L with R in your program, or type `set direction {other}`.")
    });
    let reversed = slips.reversed.then(|| "It works backwards. A path that is read off from the goal, parent by parent, must be reversed before it is printed.".to_owned());
    let reaches = slips.reaches.as_ref().map(|(goal, is_flipped)| {
        let proviso = if *is_flipped { format!(", if its letters name where the {other} goes") } else { String::new() };
        format!("It reaches the {goal} goal instead{proviso}. Correct the goal in your program, or type `goal {goal}`.")
    });
    [flipped, reversed, reaches].into_iter().flatten().collect()
}

pub fn verify(context: &mut Context, args: &Args) -> Result<Answer> {
    let (puzzle, solver) = (context.puzzle()?, context.solver());
    let Attempt { moves, length, has_tiles, end, illegal } =
        Attempt::read(context, args.words_from(0, "moves, or a file of them")?)?;
    let surveyor = Surveyor::new(&solver, &context.watch, options::patience(args, DEFAULT_SECONDS)?);
    let works = illegal.is_none() && end.is_solved();
    let bounds = match works {
        true => Bounds::new(surveyor.distance_known_within(puzzle, length as u32)?, Some(length as u32)),
        false => Bounds::of(puzzle, &surveyor)?,
    };
    let verdict = match illegal {
        Some(_) => Verdict::Illegal,
        None if !works => Verdict::Unsolved,
        None if bounds.distance == Some(length as u32) => Verdict::Optimal,
        None => Verdict::Valid,
    };
    let slips = if works || moves.len() < length { Slips::default() } else { Slips::of(puzzle, &moves, !has_tiles) };
    let (at, reason) = illegal.unzip();
    answer(Verified {
        verdict,
        length,
        bounds,
        at,
        flipped: slips.flipped,
        reversed: slips.reversed,
        reaches: slips.reaches.as_ref().map(|(goal, _)| goal.name()),
        end: BoardView::new(&end),
        reason: reason.unwrap_or_default(),
        diagnoses: diagnoses(&slips, context.settings().names_tile),
    })
}
