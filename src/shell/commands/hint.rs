//! `hint`.

use serde::Serialize;

use super::Command;
use crate::analysis;
use crate::analysis::Step;
use crate::error::Result;
use crate::render::{Style, StyledText, Table};
use crate::shell::arguments::Args;
use crate::shell::arguments::options::{self, METRIC, PATIENCE};
use crate::shell::reports::bounds::ShownBounds;
use crate::shell::reports::moves_made::rest_of_solution;
use crate::shell::reports::{Answer, Report, answer};
use crate::shell::session::Context;

#[derive(Serialize)]
struct Hint {
    best: Option<String>,
    proven: bool,
    options: Vec<Choice>,
    #[serde(flatten)]
    bounds: ShownBounds,
    #[serde(skip)]
    verb: &'static str,
}

#[derive(Serialize)]
struct Choice {
    #[serde(rename = "move")]
    letter: String,
    #[serde(flatten)]
    bounds: ShownBounds,
    #[serde(skip)]
    told: String,
    #[serde(skip)]
    is_closer: bool,
}

impl Report for Hint {
    fn text(&self, page: &mut StyledText) {
        let mut table = Table::headed("<<><", &["move", "", "distance", ""]);
        for choice in &self.options {
            let (style, remark) = if choice.is_closer { (Style::Good, "closer") } else { (Style::Plain, "") };
            table.row([
                (Style::Moves, choice.letter.clone()),
                (Style::Plain, choice.told.clone()),
                (style, choice.bounds.figure()),
                (style, remark.to_owned()),
            ]);
        }
        table.write(page);
        page.say(&match &self.best {
            Some(best) if self.proven => format!("{} `{} {best}` begins it.", self.bounds.sentence(), self.verb),
            Some(best) => {
                format!("{} `{} {best}` begins the shortest that is known.", self.bounds.sentence(), self.verb)
            }
            None if self.bounds.distance == Some(0) => "The board is solved. `scramble` gives another.".to_owned(),
            None if self.bounds.is_unsolvable() => self.bounds.sentence(),
            None => format!("{} `solve fast` finds a good way.", self.bounds.sentence()),
        });
    }
}

pub const COMMAND: Command = Command {
    name: "hint",
    summary: "name the best move, and the distance after each",
    about: "Lists every legal move with the true distance after it. Where that is out of reach, it gives bounds, and \
            names the first move of the shortest solution that it knows. Following its hints always ends at the goal.",
    example: &["load 1 2 3/4 0 5/7 8 6", "hint"],
    options: &[&[PATIENCE, METRIC]],
    run: hint,
    ..Command::PLAIN
};

fn hint(context: &mut Context, args: &Args) -> Result<Answer> {
    let (puzzle, settings) = (context.puzzle()?, context.settings());
    let known = rest_of_solution(context).ok();
    let hint = context.solver().hint_knowing(puzzle, known, &options::for_analysis(context, args)?)?;
    let shown = |choice: &analysis::Choice| Choice {
        letter: settings.letters(choice.moves()),
        bounds: choice.bounds().into(),
        told: match choice.moves() {
            &[step] => choice.after().game().tell(step, settings.names_tile),
            run => puzzle.steps(run).iter().flatten().map(Step::words).collect(),
        },
        is_closer: choice.is_closer(),
    };
    let options = hint.choices().iter().map(shown).collect();
    let (best, proven) =
        (hint.best().map(|best| settings.letters(best.moves())), hint.best().is_some_and(|best| best.is_closer()));
    answer(Hint { best, proven, options, bounds: hint.bounds().into(), verb: puzzle.shape().phrases().verb })
}
