//! `batch`.

mod boards;
mod rows;
mod summary;

use std::io;

use self::boards::{Boards, Listed};
use self::rows::{Format, Rows};
use self::summary::Summary;
use super::{Command, as_first_word};
use crate::error::{Error, ErrorKind, Result};
use crate::host::pipeline;
use crate::puzzle::{Goal, Puzzle, Shape, letters};
use crate::shell::arguments::board_file::{BoardFile, Expected};
use crate::shell::arguments::cycle_puzzle::PUZZLE;
use crate::shell::arguments::options::{self, GOAL, OF_SEARCH, SIZE};
use crate::shell::arguments::{Args, Opt, Takes, paths, search};
use crate::shell::reports::shard_folder::{ShardFolder, Work};
use crate::shell::reports::{Answer, Report, answer};
use crate::shell::session::{Context, Ending, Screen, Stream};
use crate::solver::{Options, Solver, Status};
use crate::syntax::{Word, quantity};

const CSV: Opt = Opt::new("--csv", "", "write CSV, with a header");
const SHARD: Opt = Opt::new("--shard", "K/N", "take only boards K, K+N, K+2N …, counting from 1");
const INTO: Opt = Opt::new("--into", "FOLDER", "keep the shard there as CSV, unless it is done; `merge` joins them");
const WITH_BOARD: Opt = Opt::new("--with-board", "", "put each board in its row");
const OPTIONS: &[Opt] = &[GOAL, SIZE, options::BLANK, PUZZLE, CSV, WITH_BOARD, SHARD, INTO, options::PARTITION];

pub const COMMAND: Command = Command {
    name: "batch",
    usage: "FILE|- [ALGORITHM[:HEURISTIC]]",
    summary: "solve every board in a file",
    about: "Streams a file, or standard input, over all cores. Each row is written as soon as those before it are, \
            and a summary ends it. A bad board gets an error row, and the rest go on. Limits apply to each board, \
            and the session's own board stays as it is.\n\
            A table may number its boards, and give each a goal and a length. A length that differs is reported.",
    example: &[
        "batch examples/boards.txt",
        "batch examples/boards.txt astar --csv --shard 1/2",
        "batch examples/boards.txt --csv --with-board",
    ],
    options: &[OPTIONS, OF_SEARCH],
    common: &["--csv", "--time", "--goal", "--size"],
    takes: Takes::Path(2),
    keywords: |_, before| {
        before.split_first().map_or(Vec::new(), |(_, rest)| as_first_word(rest, search::algorithm_names()))
    },
    run: batch,
};

/// A batch that is ready to run.
struct Job<'a> {
    file: &'a Word,
    expected: Expected,
    options: Options,
    /// K and N, of `--shard K/N`.
    shard: (u64, u64),
    /// No rows yet, in the format that is wanted.
    blank: Rows,
}

fn batch(context: &mut Context, args: &Args) -> Result<Answer> {
    let (file, method) = file_and_method(args)?;
    let expected = Expected::new(context, args, args.value(&SIZE, quantity::size)?.map(Shape::from))?;
    let solved =
        expected.definition.map(|definition| Puzzle::solved_shape(definition.into(), Goal::default())).transpose()?;
    let options = context.solver().options_for_one_of_many(&search::options(context, args, method, solved.as_ref())?);
    let shard = args.value(&SHARD, quantity::shard)?.unwrap_or((1, 1));
    let blank =
        Rows::new(format(context, args)?, args.has(&WITH_BOARD), context.settings(), context.page(Stream::Results));
    let job = Job { file, expected, options, shard, blank };
    match args.get(&INTO) {
        Some(folder) => into_folder(context, args, job, folder),
        None => job.run(context, &mut Rows::send).and_then(|summary| conclude(context, args, summary)),
    }
}

/// A bad board or a limit is a row like any other, so this succeeds whenever the shard is whole.
fn into_folder(context: &mut Context, args: &Args, job: Job, folder: &Word) -> Result<Answer> {
    context.files().require_machine("`--into` writes to a disk")?;
    let (boards, (shard, shards)) = (context.path(job.file), job.shard);
    if job.file.text == "-" || boards.exists() && !boards.is_file() {
        return Err(job.file.blame(ErrorKind::File.error("`--into` needs a file, which every shard can read again")));
    }
    let work = Work::new(&boards, job.describe(context, args), shards).map_err(|error| job.file.blame(error))?;
    let folder = ShardFolder::claim(&context.path(folder), work).map_err(|error| folder.blame(error))?;
    if folder.file_of(shard).exists() {
        context.note(format!("shard {shard} of {shards} is done already"));
    } else {
        let summary = folder.write(shard, |file| job.run(context, &mut |rows, _| file.write_all(rows.bytes())))?;
        context.note(format!("shard {shard} of {shards}: {}", summary.sentence()));
    }
    Ok(Answer::Streamed(Ending::Done))
}

type Sender<'a> = dyn FnMut(&Rows, &mut dyn Screen) -> io::Result<()> + Send + 'a;

impl Job<'_> {
    fn run(self, context: &mut Context, send: &mut Sender) -> Result<summary::Finished> {
        let Self { file, expected, options, shard, blank } = self;
        let (solver, watch) = (context.solver(), context.watch.clone());
        let mut own_lines = paths::stream(context, Some(file))?;
        let lines = own_lines.as_mut().unwrap_or(&mut context.script.lines);
        let mut boards = Boards::new(BoardFile::new(lines, expected)?, shard, &options);

        let blank = blank.with_ids(boards.are_numbered());
        let (screen, mut summary) = (&mut *context.screen, Summary::begin());
        send(&blank.heading(), screen).map_err(Error::write_failed)?;
        let heartbeat = summary.progress();
        let work = |parcel| solve_parcel(parcel, &solver, &options, blank.clone());
        let deliver = |(rows, totals, failure): (Rows, _, _)| {
            send(&rows, screen).map_err(Error::write_failed)?;
            summary.add(&totals);
            failure
        };
        watch.while_reporting(
            || heartbeat.describe(),
            || pipeline::run(&mut boards, solver.thread_pool(), &watch, work, deliver),
        )?;

        let notes = boards.finish(file.text == "-")?;
        notes.into_iter().chain(summary.notes()).for_each(|note| context.note(note));
        Ok(summary.finish())
    }

    /// The options that decide what a row says.
    fn describe(&self, context: &Context, args: &Args) -> String {
        let Options { algorithm, weight, order, any, partitions, .. } = &self.options;
        let parts = [
            Some(self.expected.describe()),
            algorithm.map(|algorithm| algorithm.name().to_owned()),
            self.options.heuristic_name().map(str::to_owned),
            weight.map(|weight| format!("weight {weight}")),
            order.as_ref().map(|order| format!("order {}", letters(order))),
            any.then(|| "any".to_owned()),
            (!partitions.is_empty()).then(|| format!("partition {}", partitions.join(" "))),
            context.settings().names_tile.then(|| "moves name the tile".to_owned()),
            args.has(&WITH_BOARD).then(|| "with boards".to_owned()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

/// The two may come in either order.
fn file_and_method(args: &Args) -> Result<(&Word, Option<&Word>)> {
    Ok(match &args.words[..] {
        [first, second] if search::is_method(&first.text) && !search::is_method(&second.text) => (second, Some(first)),
        words => (args.word(0, "a file of boards, or `-` for standard input")?, words.get(1)),
    })
}

fn format(context: &Context, args: &Args) -> Result<Format> {
    match (args.get(&CSV).or(args.get(&INTO)), context.mode().json) {
        (Some(word), true) => Err(word.blame(ErrorKind::Syntax.error("CSV and `--json` are two formats: choose one"))),
        (Some(_), false) => Ok(Format::Csv),
        (None, true) => Ok(Format::Json),
        (None, false) => Ok(Format::Table),
    }
}

/// The rows of some boards, up to an interruption.
fn solve_parcel(
    parcel: Vec<Listed>,
    solver: &Solver,
    options: &Options,
    mut rows: Rows,
) -> (Rows, summary::Totals, Result<()>) {
    let mut totals = summary::Totals::default();
    for Listed { index, listing, puzzle } in parcel {
        let outcome = puzzle.as_ref().map_err(Error::clone).and_then(|puzzle| solver.solve(puzzle, options));
        if outcome.as_ref().is_ok_and(|outcome| outcome.status() == Status::Interrupted) {
            return (rows, totals, Err(Error::interrupted()));
        }
        totals.count(&outcome);
        if let (Ok(puzzle), Ok(outcome)) = (&puzzle, &outcome) {
            totals.compare(listing.id.unwrap_or(index), listing.length, puzzle, outcome);
        }
        rows.add(index, listing, puzzle.as_ref().ok(), &outcome);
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
