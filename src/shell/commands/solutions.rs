//! `solutions`.

use serde::Serialize;

use super::bounds::{Bounds, DEFAULT_SECONDS};
use super::options;
use crate::analysis::{ShortestPaths, Surveyor};
use crate::error::Result;
use crate::phrase::{counted, grouped};
use crate::shell::args::Args;
use crate::shell::command::Opt;
use crate::shell::context::Context;
use crate::shell::render::Page;
use crate::shell::report::{Answer, Report, answer};

pub const LIMIT: Opt = Opt::new("--limit", "N", "how many to list (default: 10)");

#[derive(Serialize)]
struct Solutions {
    count: Option<u64>,
    length: Option<u32>,
    solutions: Vec<String>,
    #[serde(flatten)]
    bounds: Bounds,
}

impl Report for Solutions {
    fn text(&self, page: &mut Page) {
        for letters in self.solutions.iter().filter(|letters| !letters.is_empty()) {
            page.pad(2).moves(letters).end();
        }
        page.say(&match (self.count, self.length) {
            (_, Some(0)) => {
                "The board is solved, so its one shortest solution has no moves. `scramble` gives another.".to_owned()
            }
            (Some(count), Some(length)) => {
                let next = match count {
                    1 => "`solve --apply` plays it.".to_owned(),
                    _ if count > self.solutions.len() as u64 => {
                        format!("`--limit` lists more than these {}.", grouped(self.solutions.len()))
                    }
                    _ => "`solve` gives the first, which some judges insist on.".to_owned(),
                };
                format!("{} of {}. {next}", counted(count, "shortest solution"), counted(length, "move"))
            }
            (None, Some(_)) => {
                format!("{} There was no time to count and list them; `--time` allows longer.", self.bounds.sentence())
            }
            (_, None) => self.bounds.sentence(),
        });
    }
}

pub fn solutions(context: &mut Context, args: &Args) -> Result<Answer> {
    let limit = args.value(&LIMIT, |word| options::rows(word, 1_000_000))?.unwrap_or(10);
    let (puzzle, solver, settings) = (context.puzzle()?, context.solver(), context.settings());
    let surveyor = Surveyor::new(&solver, &context.watch, options::patience(args, 3 * DEFAULT_SECONDS)?);
    let bounds = Bounds::of(puzzle, &surveyor)?;
    let paths = bounds.distance.map(|distance| ShortestPaths::find(puzzle, distance, &surveyor)).transpose()?.flatten();
    let listed = paths
        .iter()
        .flat_map(ShortestPaths::iter)
        .take(limit)
        .map(|moves| context.watch.check().map(|()| settings.letters(&moves)));
    let count = paths.as_ref().map(ShortestPaths::count).or(bounds.is_unsolvable().then_some(0));
    answer(Solutions { count, length: bounds.distance, solutions: listed.collect::<Result<_, _>>()?, bounds })
}
