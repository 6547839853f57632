//! `batch`.

mod rows;
mod summary;

use self::rows::{Format, Rows};
use self::summary::Summary;
use super::operands;
use super::options::{self, GOAL, SIZE};
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Board, Goal, Puzzle};
use crate::shell::Stream;
use crate::shell::args::Args;
use crate::shell::command::Opt;
use crate::shell::context::{Context, write_failed};
use crate::shell::pipeline::{self, Source};
use crate::shell::report::{Answer, Report, answer};
use crate::solver::{Algorithm, Heuristic, Options, Solver, Status};
use crate::syntax::board::{BoardReader, SizeHint};
use crate::syntax::quantity;

const CSV: Opt = Opt::new("--csv", "", "write CSV, with a header");
const SHARD: Opt = Opt::new("--shard", "K/N", "take only boards K, K+N, K+2N …, counting from 1");
pub const OPTIONS: &[Opt] = &[GOAL, SIZE, CSV, SHARD];

/// The boards of one shard, each with its place in the file.
struct Boards<'a> {
    reader: BoardReader<'a>,
    read: u64,
    shard: (u64, u64),
    goal: Goal,
    /// The goal is the session's, so a custom one gives way on a board of another size.
    may_give_way: bool,
    has_given_way: bool,
    /// The last puzzle, which lends its goal to the next of its shape.
    last: Option<Puzzle>,
    /// The options leave it to a table, where there is one.
    may_look_up: bool,
    /// The input could not be read to its end.
    failure: Option<Error>,
}

impl Boards<'_> {
    fn with_goal(&mut self, board: Board) -> Result<Puzzle> {
        if self.may_give_way && matches!(&self.goal, Goal::Custom(goal) if goal.shape() != board.shape()) {
            self.has_given_way = true;
            return Puzzle::new(board, Goal::Ordered);
        }
        match &self.last {
            Some(last) if last.shape() == board.shape() => Ok(last.with_board(board)),
            _ => Ok(self.last.insert(Puzzle::new(board, self.goal.clone())?).clone()),
        }
    }
}

impl Iterator for Boards<'_> {
    type Item = (u64, Result<Puzzle>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let board = self.reader.next()?;
            if self.reader.has_failed() {
                self.failure = board.err();
                return None;
            }
            self.read += 1;
            if (self.read - 1) % self.shard.1 + 1 == self.shard.0 {
                return Some((
                    self.read,
                    board.and_then(|board| self.with_goal(board).map_err(|error| error.at(self.reader.last_place()))),
                ));
            }
        }
    }
}

impl Source for Boards<'_> {
    fn is_idle(&self) -> bool {
        self.reader.is_idle()
    }

    fn is_instant(&self, (_, puzzle): &Self::Item) -> bool {
        self.may_look_up && puzzle.as_ref().is_ok_and(|puzzle| Heuristic::Exact.is_available(puzzle.shape()))
    }
}

pub fn batch(context: &mut Context, args: &Args) -> Result<Answer> {
    let (file, algorithm) = match &args.words[..] {
        [first, second] if options::algorithm(&first.text).is_ok() && options::algorithm(&second.text).is_err() => {
            (second, Some(first))
        }
        words => (args.word(0, "a file of boards, or `-` for standard input")?, words.get(1)),
    };
    let algorithm = algorithm.map(|word| word.parse(options::algorithm)).transpose()?;
    let (solver, watch) = (context.solver(), context.watch.clone());
    let options = Options {
        watch: watch.silent(),
        neighbours: solver.crew.threads() as u64 - 1,
        ..options::search(context, args, algorithm, None)?
    };
    let size = args.value(&SIZE, quantity::size)?;
    let goal = operands::goal_option(context, args, size.map(crate::puzzle::Shape::Sliding))?
        .unwrap_or_else(|| context.state().goal().clone());
    let shard = args.value(&SHARD, quantity::shard)?.unwrap_or((1, 1));
    let blank = Rows::new(format(context, args)?, context.settings(), context.page(Stream::Results));
    let mut own_lines = operands::stream(context, Some(file))?;

    let reader = BoardReader::new(
        own_lines.as_mut().unwrap_or(&mut context.script.lines),
        size.map_or(SizeHint::Unknown, SizeHint::Required),
    );
    let may_look_up = algorithm.is_none_or(|algorithm| algorithm == Algorithm::Ida) && options.heuristic.is_none();
    let mut boards = Boards {
        reader,
        read: 0,
        shard,
        goal,
        may_give_way: !args.has(&GOAL),
        has_given_way: false,
        last: None,
        may_look_up,
        failure: None,
    };
    let (screen, mut summary) = (&mut *context.screen, Summary::begin());
    blank.heading().send(screen).map_err(write_failed)?;
    let work = |parcel| solve_parcel(parcel, &solver, &options, blank.clone());
    let heartbeat = summary.progress();
    watch.while_reporting(
        || heartbeat.describe(),
        || {
            pipeline::run(&mut boards, &solver.crew, &watch, work, |(rows, totals, failure)| {
                rows.send(screen).map_err(write_failed)?;
                summary.add(&totals);
                failure
            })
        },
    )?;

    boards.failure.take().map_or(Ok(()), Err)?;
    if boards.read == 0 && (boards.reader.has_titles() || file.text != "-") {
        return Err(boards.reader.nothing_found());
    }
    let has_given_way = boards.has_given_way;
    boards.reader.take_notes().into_iter().for_each(|note| context.note(note));
    if has_given_way {
        context.note("the custom goal is for another size than some boards, so those were solved for `ordered`");
    }
    conclude(context, args, summary.finish())
}

fn format(context: &Context, args: &Args) -> Result<Format> {
    match (args.get(&CSV), context.mode().json) {
        (Some(word), true) => {
            Err(word.blame(ErrorKind::Syntax.error("`--csv` and `--json` are two formats: choose one")))
        }
        (Some(_), false) => Ok(Format::Csv),
        (None, true) => Ok(Format::Json),
        (None, false) => Ok(Format::Table),
    }
}

/// The rows of some boards, up to an interruption.
fn solve_parcel(
    parcel: Vec<(u64, Result<Puzzle>)>,
    solver: &Solver,
    options: &Options,
    mut rows: Rows,
) -> (Rows, summary::Totals, Result<()>) {
    let mut totals = summary::Totals::default();
    for (index, puzzle) in parcel {
        let outcome = puzzle.and_then(|puzzle| solver.solve(&puzzle, options));
        if outcome.as_ref().is_ok_and(|outcome| outcome.status() == Status::Interrupted) {
            return (rows, totals, Err(Error::interrupted()));
        }
        totals.count(&outcome);
        rows.add(index, &outcome);
    }
    (rows, totals, Ok(()))
}

/// A CSV file has only rows, so there the summary is a note.
fn conclude(context: &mut Context, args: &Args, summary: summary::Finished) -> Result<Answer> {
    if !args.has(&CSV) {
        return answer(summary);
    }
    context.note(summary.sentence());
    Ok(Answer::Streamed(summary.ending()))
}
