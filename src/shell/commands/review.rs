//! `review`.

use serde::Serialize;

use super::attempt::Attempt;
use super::bounds::{Bounds, DEFAULT_SECONDS};
use super::options;
use crate::analysis::{Review, Surveyor};
use crate::error::{ErrorKind, Result};
use crate::phrase::{counted, grouped};
use crate::puzzle::{Move, Puzzle};
use crate::shell::args::Args;
use crate::shell::context::Context;
use crate::shell::render::{BoardView, Page, Style, Table};
use crate::shell::report::{Answer, Report, answer};

const MOST_ROWS_ON_A_TERMINAL: usize = 30;

#[derive(Serialize)]
struct Reviewed {
    length: usize,
    #[serde(flatten)]
    bounds: Bounds,
    mistakes: Vec<Slip>,
    unjudged: usize,
    remaining: Option<u32>,
    #[serde(skip)]
    first_slip: Option<BoardView>,
    /// The step of the history before the first move, if the moves are the history's.
    #[serde(skip)]
    first_step: Option<usize>,
}

#[derive(Serialize)]
struct Slip {
    at: usize,
    played: char,
    best: Option<char>,
    before: u32,
    after: u32,
}

impl Reviewed {
    fn list(&self, page: &mut Page) {
        let shown = if page.width.is_some() { MOST_ROWS_ON_A_TERMINAL } else { usize::MAX };
        let mut table = Table::headed("><<<", &["move", "played", "distance", "better"]);
        for Slip { at, played, best, before, after } in self.mistakes.iter().take(shown) {
            let better = best.map_or("to stop".to_owned(), String::from);
            table.row([
                (Style::Plain, grouped(*at)),
                (Style::Bad, played.to_string()),
                (Style::Plain, format!("{before} → {after}")),
                (Style::Good, better),
            ]);
        }
        table.write(page);
        if self.mistakes.len() > shown {
            page.line(
                Style::Faint,
                &format!("  and {} more, which a pipe or --json gets", grouped(self.mistakes.len() - shown)),
            );
        }
    }
}

impl Report for Reviewed {
    fn text(&self, page: &mut Page) {
        if self.bounds.is_unsolvable() {
            return page.say(&self.bounds.sentence());
        }
        let left = self
            .remaining
            .filter(|&left| left > 0)
            .map(|left| format!(", with {} to go", grouped(left)))
            .unwrap_or_default();
        page.say(&format!("{}{left}. {}", counted(self.length, "move"), self.bounds.sentence()));
        if self.unjudged > 0 {
            page.say(&format!("The first {} could not be judged in the time.", counted(self.unjudged, "move")));
        }
        match (self.mistakes.first(), &self.first_slip) {
            (Some(first), Some(board)) => {
                self.list(page);
                page.say(&format!(
                    "{} did not shorten the distance. The first was made on this board:",
                    counted(self.mistakes.len(), "move")
                ));
                board.draw_if_it_fits(page);
                page.say(&match self.first_step {
                    Some(step) => format!("`goto {}` goes back to it, and `hint` shows the choices.", step + first.at - 1),
                    None => "If a program chose that move, compare its heuristic with `check heuristics` there, or `audit` it.".to_owned(),
                });
            }
            _ if self.length == 0 => {
                page.say("There is nothing to review yet: make some moves, or give them to `review`.")
            }
            _ if self.unjudged == self.length => page.say("`verify` still checks that the moves work."),
            _ => page.say(&format!(
                "Every move that was judged came closer. {}",
                if left.is_empty() { "`solutions` lists the other ways." } else { "`hint` shows the next." }
            )),
        }
    }
}

/// The moves to review, the board that they lead to, and the step before them if they are the history's.
fn subject(context: &Context, args: &Args) -> Result<(Vec<Move>, Puzzle, Option<usize>)> {
    let history = context.state().history()?;
    if !args.words.is_empty() {
        return match Attempt::read(context, &args.words)? {
            Attempt { illegal: Some((at, reason)), .. } => Err(ErrorKind::Move
                .error(format!("move {at}: {reason}"))
                .with_hint("`verify` with the same moves shows the board there")),
            Attempt { moves, end, .. } => Ok((moves, end, None)),
        };
    }
    let moves = history.recent_moves();
    Ok((moves.to_vec(), history.puzzle().clone(), Some(history.cursor() - moves.len())))
}

pub fn review(context: &mut Context, args: &Args) -> Result<Answer> {
    let ((moves, end, first_step), solver) = (subject(context, args)?, context.solver());
    let review =
        Review::of(&moves, &end, &Surveyor::new(&solver, &context.watch, options::patience(args, DEFAULT_SECONDS)?))?;
    let letter = |step| context.settings().translate(step).letter();
    let slip = |mistake: &crate::analysis::Mistake| Slip {
        at: mistake.at,
        played: letter(mistake.played),
        best: mistake.best.map(letter),
        before: mistake.distances[0],
        after: mistake.distances[1],
    };
    answer(Reviewed {
        length: moves.len(),
        bounds: Bounds::new(review.start, review.end.exact().map(|left| left + moves.len() as u32)),
        mistakes: review.mistakes.iter().map(slip).collect(),
        unjudged: review.unjudged,
        remaining: review.end.exact(),
        first_slip: review.first_slip.as_ref().map(BoardView::new),
        first_step,
    })
}
