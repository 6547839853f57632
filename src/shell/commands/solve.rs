//! `solve`.

use super::{Command, as_first_word};
use crate::error::Result;
use crate::host::memory;
use crate::phrase::counted;
use crate::puzzle::cycles::Definition;
use crate::puzzle::{Board, Puzzle};
use crate::read::{labelled, words};
use crate::shell::arguments::cycle_puzzle::{self, PUZZLE};
use crate::shell::arguments::options::{self, OF_BOARD, OF_SEARCH};
use crate::shell::arguments::{Args, Opt, Takes, goals, paths, search, source};
use crate::shell::reports::moves_made::follow;
use crate::shell::reports::outcome::{Origin, Solved};
use crate::shell::reports::{Answer, answer};
use crate::shell::session::history::Cause;
use crate::shell::session::state::{GoalSource, Loaded, Solution};
use crate::shell::session::{Context, Ending};
use crate::solver::{Algorithm, Options, Outcome, Status};
use crate::stop::Limit;
use crate::syntax::quantity;
use crate::syntax::{Word, keyword};

const APPLY: Opt = Opt::new("--apply", "", "play the solution");
const CHECKPOINT: Opt = Opt::new("--checkpoint", "FILE", "keep the progress of ida in FILE, and go on from there");
const SHARD: Opt = Opt::new("--shard", "K/N", "search only share K of N, for `merge`; needs --checkpoint");

/// Splits a search's name off the front of `words`. A word that is no board and no file is a misspelt name.
fn split_method<'w>(context: &Context, words: &'w [Word]) -> Result<(Option<&'w Word>, &'w [Word])> {
    let Some((first, rest)) = words.split_first() else { return Ok((None, words)) };
    let is_misspelt = keyword::nearest(&first.text, &Algorithm::ALL.map(Algorithm::name)).is_some()
        || !first.text.contains(['.', '/', '\\']) && !first.text.contains(' ');
    match first.parse(|name| search::method(name).map(drop)) {
        Ok(()) => Ok((Some(first), rest)),
        Err(error) if search::names_function(&first.text) && !context.exists(first) => Err(error),
        Err(error) if is_misspelt && !starts_board(first, rest) && !starts_labels(words) && !context.exists(first) => {
            Err(error)
        }
        Err(_) => Ok((None, words)),
    }
}

/// Whether a word is a board, its first cell, or the start of a line of code around one.
fn starts_board(first: &Word, rest: &[Word]) -> bool {
    let is_name = first.text.len() > 1 && first.text.chars().all(|c| c.is_ascii_alphabetic() || "*:-".contains(c));
    let is_code = rest.iter().take(3).any(|word| word.text.contains('='));
    words::could_be_board(&first.text)
        || !is_name
        || is_code
        || words::is_blank_word(&first.text)
        || first.text.parse::<Board>().is_ok()
}

/// Whether the words are a board whose tiles have any labels, and the first of them is one of its cells.
fn starts_labels(words: &[Word]) -> bool {
    labelled::is_grid(&paths::joined(words)) && !labelled::is_grid(&paths::joined(&words[1..]))
}

/// Whether a word is a piece of a cycle puzzle, or several.
fn starts_pieces(first: &Word, definition: &Definition) -> bool {
    let is_packed = first.text.chars().count() == definition.cells() && !search::is_method(&first.text);
    is_packed || first.text.contains(',') || definition.piece_names().contains(&first.text)
}

/// The puzzle to solve, and the step that it makes in the history if it is not the current one.
fn subject(context: &mut Context, args: &Args, words: &[Word]) -> Result<(Loaded, Option<Cause>)> {
    if !words.is_empty() {
        return source::Source::new(context, args, words)?
            .puzzle(context, args)
            .map(|puzzle| (puzzle, Some(Cause::Load)));
    }
    if args.has(&options::SIZE) || args.has(&options::INDEX) {
        return Err(args.missing("a board or a file to go with `--size` or `--index`"));
    }
    let shape = context.puzzle().ok().map(Puzzle::shape);
    if cycle_puzzle::asked(context, args)?.is_some_and(|asked| shape != Some(asked.into())) {
        return Err(args.missing("a board or a file to go with `--puzzle`"));
    }
    let current = context.puzzle()?;
    Ok(match goals::goal_option(context, args, Some(current.shape()))? {
        Some(goal) if goal != *current.goal() => {
            (Loaded { source: GoalSource::User, ..current.with_goal(goal)?.into() }, Some(Cause::Goal))
        }
        _ => (current.clone().into(), None),
    })
}

pub const COMMAND: Command = Command {
    name: "solve",
    usage: "[ALGORITHM[:HEURISTIC]] [BOARD|FILE]",
    summary: "find a solution, the shortest if it can",
    about: "Finds a shortest solution, and leaves the board where it is. A board that is given is loaded first. `ida`, \
            `astar`, `rbfs`, `bfs`, `bidirectional` and `iddfs` find a shortest solution; `dfs` and `greedy` find any. `fast` finds a short one \
            on a board of any size. `rows` solves a sliding puzzle as people do, a row at a time.\n\
            Of the shortest solutions it gives the first in the dictionary. Parity is checked before any search, and a \
            search that stops early says what it has proven.\n\
            With no algorithm named, a board of more than 16 cells gets a few seconds of `ida`, or half of `--time`, and \
            then `fast`, which spends its time on a shorter solution. A second `solve` of a board goes on from what the \
            first proved.\n\
            The default heuristic is the best that the board has, which is often a table. For a textbook's node \
            counts, name one: `astar:manhattan` is short for `astar --heuristic manhattan`. `astar:FILE.py:FUNCTION` \
            searches with a Python heuristic of your own.",
    example: &["solve 8 6 7/2 5 4/3 0 1", "solve astar --heuristic manhattan", "solve --apply"],
    options: &[OF_SEARCH, &[options::PARTITION, CHECKPOINT, SHARD, APPLY], OF_BOARD, &[PUZZLE]],
    common: &["--heuristic", "--time", "--apply", "--goal"],
    takes: Takes::Board,
    keywords: |_, before| as_first_word(before, search::algorithm_names()),
    run: solve,
};

fn solve(context: &mut Context, args: &Args) -> Result<Answer> {
    let (method, words) = match (cycle_puzzle::in_use(context, args)?, args.words.split_first()) {
        (Some(definition), Some((first, _))) if starts_pieces(first, definition) => (None, &args.words[..]),
        _ => split_method(context, &args.words)?,
    };
    let (loaded, cause) = subject(context, args, words)?;
    let puzzle = loaded.puzzle.clone();
    let options = search_options(context, args, method, &puzzle)?;
    let outcome = context.solver().solve(&puzzle, &options)?;
    // The moves are copied for the session, the report, and its text, which grows by doubling. Playing adds three copies.
    let copies = if args.has(&APPLY) { 7 } else { 4 } + 3 * (context.settings().notation.bytes_a_move() - 1);
    memory::check_room(copies * outcome.moves().map_or(0, <[_]>::len))?;

    // A search that stops early changes nothing, but a board that was typed for it is too much work to lose.
    if Ending::from(outcome.status()) == Ending::Done || cause == Some(Cause::Load) {
        cause.map_or(Ok(()), |cause| context.load(cause, loaded))?;
        context.state_mut().solution =
            outcome.moves().map(|moves| Solution::new(puzzle.clone(), moves.to_vec()).with_stages(outcome.stages()));
    }
    note_on_search(context, &options, &outcome, &puzzle);
    let played = (args.has(&APPLY) && outcome.moves().is_some()).then(|| follow(context, None)).transpose()?;
    let origin = options.shard.map_or(Origin::Search, |shard| Origin::OneShardOf(shard.count));
    answer(Solved::new(context, &puzzle, outcome, played, origin)?)
}

fn search_options(context: &mut Context, args: &Args, method: Option<&Word>, puzzle: &Puzzle) -> Result<Options> {
    let mut options = Options { resumes: true, ..search::options(context, args, method, Some(puzzle))? };
    if args.has(&CHECKPOINT) {
        context.files().require_machine("`--checkpoint` writes to a disk")?;
    }
    options.checkpoint = args.get(&CHECKPOINT).map(|file| context.path(file));
    let shard = args.value(&SHARD, quantity::shard)?;
    Ok(shard.into_iter().fold(options, |options, (number, count)| options.shard(number, count)))
}

/// What the outcome's own text does not tell, and the user could not know.
fn note_on_search(context: &mut Context, options: &Options, outcome: &Outcome, puzzle: &Puzzle) {
    let advice =
        if let Status::Limit(limit) = outcome.status() { advice(limit, options, outcome.algorithm()) } else { None };
    let earlier = (outcome.expanded_earlier > 0).then(|| {
        let boards = counted(outcome.expanded_earlier, "board");
        format!("this went on from an earlier search, whose {boards} are not counted here")
    });
    let has_fallen_back = options.algorithm.is_none() && outcome.algorithm() == Algorithm::Fast;
    let harder = (has_fallen_back && outcome.moves().is_some() && !outcome.is_optimal())
        .then(|| "`solve --time 30s` looks for a shorter one, and `solve ida` for the shortest".to_owned())
        .filter(|_| options.time.is_none());
    let notes = [advice, earlier, textbook_note(options, outcome, puzzle), harder];
    notes.into_iter().flatten().for_each(|note| context.note(note));
}

/// Someone who names a textbook search and no heuristic may set its counts beside their own program's, and a table
/// makes them tiny. `ida` with a table is the ordinary way to solve a board, and needs no such note.
fn textbook_note(options: &Options, outcome: &Outcome, puzzle: &Puzzle) -> Option<String> {
    let is_textbook = options.algorithm.is_some_and(|algorithm| algorithm != Algorithm::Ida);
    let has_chosen = options.heuristic_name().is_some() || !options.partitions.is_empty();
    let textbook = puzzle.game().engine().textbook_heuristic();
    (is_textbook && !has_chosen && outcome.expanded() > 0 && outcome.heuristic().is_some_and(|used| used != textbook))
        .then(|| format!("for a textbook's node counts, add `--heuristic {textbook}`"))
}

/// Whoever set a limit knows how to raise it, so that is not said.
fn advice(limit: Limit, options: &Options, algorithm: Algorithm) -> Option<String> {
    let is_given = match limit {
        Limit::Time => options.time.is_some(),
        Limit::Memory => options.memory.is_some(),
        _ => true,
    };
    match (limit, algorithm) {
        (Limit::Time | Limit::Nodes, _) if options.checkpoint.is_some() => {
            Some("the same command goes on from the checkpoint".to_owned())
        }
        (
            Limit::Memory,
            Algorithm::Bfs | Algorithm::Bidirectional | Algorithm::Astar | Algorithm::Dfs | Algorithm::Greedy,
        ) => Some(format!(
            "{algorithm} keeps every board that it meets: raise `--memory`, or use `solve ida`, which keeps none"
        )),
        (Limit::Depth, Algorithm::Fast) => {
            Some("fast found nothing that short: raise `--depth`, give it a `--time`, or use `solve ida`".to_owned())
        }
        _ => (!is_given).then(|| format!("raise `--{}` to search further", limit.name())),
    }
}
