//! `load`, `new`, `goal`, `show` and `swap`.

use serde::Serialize;

use super::{Command, as_first_word};
use crate::error::{ErrorKind, Result};
use crate::puzzle::{Goal, Puzzle};
use crate::render::{self, BoardView, Style, StyledText};
use crate::shell::arguments::cycle_puzzle::{self, PUZZLE};
use crate::shell::arguments::from_solution::{self, SOLVED_BY};
use crate::shell::arguments::options::{GOAL, INDEX, OF_BOARD, SIZE};
use crate::shell::arguments::source::Source;
use crate::shell::arguments::{Args, Takes, goals, solved};
use crate::shell::reports::current::{CurrentBoard, note_if_unsolvable};
use crate::shell::reports::{Answer, Report, answer};
use crate::shell::session::history::Cause;
use crate::shell::session::state::{GoalSource, Loaded};
use crate::shell::session::{Context, saved};
use crate::syntax::quantity;

pub const LOAD_COMMAND: Command = Command {
    name: "load",
    usage: "BOARD|FILE",
    summary: "take a board as typed, pasted or saved",
    about: "Reads a board as a flat list (`1 2 3 4 5 6 7 8 0`), packed (`12345678x`), in rows (`1 2 3/4 5 0`), with \
            its size in front (`3x2:1,2,3,4,5,0`), as a list of lists, or as a drawing. The blank is 0, x, _ or a \
            dot. Twenty-four cells of 1, 2 and 3 are a Rotation Game. Before a board, `load` may be left out.\n\
            It also finds a board in code or prose, with any blank, with letters for tiles, and with its goal.\n\
            A word that names a file or ends like one is a path: a board, several, or a session from `save`, \
            which replaces this one. Alone, `load` takes the rows on the next lines, up to an empty one.\n\
            `--solved-by` makes the board that some moves solve, for the goal in force. Its size is the least that \
            fits, unless `--size` gives it. The moves become the last solution, which `step`, `guide` and `replay` \
            follow.",
    example: &[
        "load 2 8 3/1 0 4/7 6 5 --goal spiral",
        "load [[1,2,3],[4,0,5]]",
        "load --solved-by DRULDR2D --goal ordered",
    ],
    options: &[OF_BOARD, &[PUZZLE, SOLVED_BY]],
    common: &["--goal", "--size"],
    takes: Takes::Board,
    run: load,
    ..Command::PLAIN
};

fn load(context: &mut Context, args: &Args) -> Result<Answer> {
    if let Some(word) = args.get(&SOLVED_BY) {
        let solution = from_solution::read(context, args, word)?;
        context.replace(Cause::Load, solution.start.clone())?;
        context.state_mut().solution = Some(solution);
        return answer(CurrentBoard::of(context)?);
    }
    let mut source = Source::new(context, args, &args.words)?;
    if let Source::File(word, lines) = &mut source
        && saved::is_session(lines)?
    {
        if OF_BOARD.iter().chain([&cycle_puzzle::PUZZLE]).any(|option| args.has(option)) {
            return Err(
                word.blame(ErrorKind::Syntax.error("a saved session has its own board and goal, and takes no options"))
            );
        }
        let mut state = saved::read(lines, &context.watch)?;
        state.history_mut()?.set_saved();
        context.keep_unsaved_steps()?;
        *context.state_mut() = state;
        context.screen.replace_session();
        return answer(CurrentBoard::of(context)?);
    }
    let loaded = source.puzzle(context, args)?;
    context.load(Cause::Load, loaded)?;
    note_if_unsolvable(context)?;
    answer(CurrentBoard::of(context)?)
}

pub const NEW_COMMAND: Command = Command {
    name: "new",
    usage: "WxH|rotation",
    summary: "start from a solved board",
    about: "Makes a solved board of W columns and H rows, from 1x2 to 256x256, or a solved Rotation Game.\n\
            `--puzzle` starts a cycle puzzle: pancakes, Top-Spin, Loopover, or your own from a file. To see such \
            a file, type `new --puzzle pancakes-4; save - --as puzzle`.",
    example: &["new 4x4", "new rotation", "new --puzzle pancakes-8"],
    options: &[&[GOAL, PUZZLE]],
    takes: Takes::Words(1),
    keywords: |_, before| as_first_word(before, ["3x3", "4x4", "5x5", "rotation"]),
    run: new,
    ..Command::PLAIN
};

fn new(context: &mut Context, args: &Args) -> Result<Answer> {
    let shape = match cycle_puzzle::asked(context, args)? {
        Some(definition) => args.no_more_than(0).map(|()| definition.into())?,
        None => args.word(0, "a size such as `4x4`, `rotation`, or `--puzzle`")?.parse(quantity::shape)?,
    };
    let puzzle = solved::for_session(context, args, shape)?;
    context.replace(Cause::New, puzzle)?;
    answer(CurrentBoard::of(context)?)
}

pub const SHOW_COMMAND: Command = Command {
    name: "show",
    summary: "draw the board",
    about: "Draws the board, whatever its size. `load` reads the drawing back.",
    example: &["new rotation", "show"],
    run: show,
    ..Command::PLAIN
};

fn show(context: &mut Context, _: &Args) -> Result<Answer> {
    #[derive(Serialize)]
    struct Shown(CurrentBoard);

    impl Report for Shown {
        fn text(&self, page: &mut StyledText) {
            render::draw(page, &self.0.board.puzzle, &[]);
            render::caption(page, &self.0.board.puzzle, &format!(", step {}", self.0.step));
        }
    }

    answer(Shown(CurrentBoard::of(context)?))
}

#[derive(Serialize)]
struct ShownGoal {
    board: Option<BoardView>,
    goal: &'static str,
    goal_cells: Option<Vec<Option<u16>>>,
    step: Option<usize>,
    #[serde(skip)]
    solved: Option<Puzzle>,
    #[serde(skip)]
    has_changed: bool,
}

impl Report for ShownGoal {
    fn text(&self, page: &mut StyledText) {
        match (&self.solved, &self.board) {
            (Some(_), _) if self.has_changed && !page.draws_changes => {}
            (Some(solved), _) => {
                if self.has_changed {
                    BoardView::new(solved).draw_change(page)
                } else {
                    render::draw(page, solved, &[])
                }
                page.line(Style::Faint, &format!("# the {} goal", self.goal));
            }
            (None, Some(view)) if let Some([_, text]) = view.puzzle.shape().own_goal() => {
                text.lines().for_each(|line| _ = page.put(Style::Plain, line).end_unwrapped());
            }
            (None, _) => page.say(&format!("The goal is {}.", self.goal)),
        }
    }
}

pub const GOAL_COMMAND: Command = Command {
    name: "goal",
    usage: "[NAME|BOARD|FILE]",
    summary: "show or change the goal",
    about: "The named goals are `ordered` (1 2 3 …, blank last; the default), `blank-first` (0 1 2 …) and `spiral` \
            (clockwise from the top left). A named goal stays from board to board.\n\
            Any board can be the goal too. It stays while the size does, and then gives way to `ordered`.\n\
            In a goal, `?` stands for any tile. A goal may also repeat tiles or use any labels, and the boards that are \
            loaded for it then may too.",
    example: &["new 3x3", "goal spiral", "goal 8 7 6/5 4 3/2 1 0", "goal 1 2 3/? ? ?/? ? ?"],
    options: &[&[SIZE, INDEX]],
    takes: Takes::Board,
    keywords: |_, before| as_first_word(before, Goal::NAMED),
    run: goal,
    ..Command::PLAIN
};

fn goal(context: &mut Context, args: &Args) -> Result<Answer> {
    let current = context.puzzle().ok().cloned();
    let shape = current.as_ref().map(Puzzle::shape);
    if let Some(first) = args.words.first() {
        if let Some(shape) = shape.filter(|shape| shape.definition().is_some()) {
            let hint = "`save FILE --as puzzle` writes a copy to edit";
            shape.check_takes_goal().map_err(|error| first.blame(error.with_hint(hint)))?;
        }
        let goal = goals::of_words(context, args, shape)?;
        match current {
            Some(current) => {
                let hint = "to change the tiles too, give the goal with a board: `load BOARD --goal GOAL`";
                let puzzle = current.with_goal(goal).map_err(|error| error.with_hint(hint))?;
                context.load(Cause::Goal, Loaded { source: GoalSource::User, ..puzzle.into() })?;
                note_if_unsolvable(context)?;
            }
            None => context.state_mut().first_goal = goal,
        }
    }
    let (goal, puzzle) = (context.state().goal(), context.puzzle().ok());
    let solved = match puzzle {
        Some(puzzle) => puzzle.board().size().map(|_| puzzle.goal_view()),
        None => {
            goal.shape().map(|shape| Puzzle::solved_shape(shape, goal.clone())).transpose()?.map(|it| it.goal_view())
        }
    };
    let wanted = |solved: &Puzzle| {
        let is_free = solved.cell_labels().into_iter().map(|label| label.as_deref() == Some("?"));
        solved.cells().into_iter().zip(is_free).map(|(cell, is_free)| (!is_free).then_some(cell)).collect()
    };
    answer(ShownGoal {
        board: puzzle.map(BoardView::new),
        goal: goal.name(),
        goal_cells: solved.as_ref().map(wanted),
        step: context.session.step(),
        solved,
        has_changed: !args.words.is_empty(),
    })
}

pub const SWAP_COMMAND: Command = Command {
    name: "swap",
    usage: "A B",
    summary: "exchange two tiles, against the rules",
    about: "Exchanges two tiles by their numbers, where 0 is the blank. Exchanging any two tiles turns a solvable \
            board into an unsolvable one, and back. In the Rotation Game, A and B are cells, counted row by row \
            from 0.",
    example: &["new 4x4", "swap 14 15", "expect unsolvable"],
    takes: Takes::Words(2),
    run: swap,
    ..Command::PLAIN
};

fn swap(context: &mut Context, args: &Args) -> Result<Answer> {
    let before = context.puzzle()?.clone();
    let what = if before.board().blank().is_some() { "two tiles" } else { "two cells, from 0" };
    let (first, second) = (args.word(0, what)?, args.word(1, what)?);
    let numbers = [first.parse(|word| tile_or_cell(&before, word))?, second.parse(|word| tile_or_cell(&before, word))?];
    if numbers[0] == numbers[1] {
        return Err(second.blame(ErrorKind::Move.error(format!("`swap` needs {what}, not one twice"))));
    }
    context.history_to_extend()?.swap(numbers[0], numbers[1])?;
    if !before.is_solvable() && context.puzzle()?.is_solvable() && !context.puzzle()?.is_solved() {
        context.note("the board is now solvable");
    }
    if !context.puzzle()?.is_solvable() {
        context.note(format!("this board cannot reach {}; `check parity` explains", before.goal_in_words()));
    }
    answer(CurrentBoard::with(context, BoardView::changed_from(&before, context.puzzle()?))?)
}

/// The number that `swap` means by a word. On a board with its own labels, `_` is the blank.
fn tile_or_cell(puzzle: &Puzzle, word: &str) -> Result<usize> {
    match (puzzle.labels().names(), puzzle.labels().tile(word)) {
        (None, _) => quantity::small_count(word),
        (Some(names), Some(tile)) if names.get(tile) == names.get(tile - 1) => Err(ErrorKind::Move
            .error(format!("several tiles are {}", crate::phrase::quoted(word)))
            .with_hint("`load` the board as it should be")),
        (_, Some(tile)) => Ok(tile),
        _ if matches!(word, "_" | "0") => Ok(0),
        _ => Err(ErrorKind::Move
            .error(format!("there is no tile {}", crate::phrase::quoted(word)))
            .with_hint("`_` is the blank")),
    }
}
