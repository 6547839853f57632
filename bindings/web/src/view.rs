//! The board, as the page draws it.

use serde::Serialize;
use tilesh::{Puzzle, Session, Spot};

use crate::guide::Guide;

/// The tiles of a larger board would be too small to read or to click.
const MOST_CELLS_DRAWN: usize = 1024;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    name: String,
    goal: &'static str,
    slides: bool,
    solved: bool,
    /// Why no moves reach the goal, if none do.
    unsolvable: Option<String>,
    /// The labels of two tiles whose exchange mends that.
    repair: Option<[String; 2]>,
    can_undo: bool,
    can_redo: bool,
    /// Empty if the board is too large to draw.
    cells: Vec<Cell>,
    moves: Vec<LegalMove>,
    /// Where each piece went, if one move or one push has led here from the board before.
    moved: Vec<[usize; 2]>,
    /// The length of the rest of the last solution, if the board is on its path.
    left: Option<usize>,
    guide: Option<Guide>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Cell {
    column: usize,
    row: usize,
    label: Option<String>,
    home: bool,
    in_goal: bool,
}

#[derive(Serialize)]
struct LegalMove {
    /// Such as `slide U`.
    command: String,
    /// Such as "push 5 down".
    words: String,
    carries: Vec<[usize; 2]>,
}

impl View {
    pub fn new(session: &Session, puzzle: &Puzzle, before: Option<&Puzzle>) -> Self {
        let is_drawn = puzzle.cells().len() <= MOST_CELLS_DRAWN;
        let legal = |step| {
            let words = puzzle.steps(&[step]).ok()?.first()?.words().to_owned();
            Some(LegalMove { command: session.command_for(&[step])?, words, carries: puzzle.carried_by(step) })
        };
        let explanation = (!puzzle.is_solvable()).then(|| puzzle.explain());
        Self {
            name: puzzle.name(),
            goal: puzzle.goal().name(),
            slides: puzzle.board().size().is_some(),
            solved: puzzle.is_solved(),
            repair: explanation.as_ref().and_then(|it| labels_of(puzzle, it.repair()?)),
            unsolvable: explanation.map(|it| it.to_string()),
            can_undo: !session.moves_made().is_empty(),
            can_redo: session.can_redo(),
            cells: if is_drawn { puzzle.layout().iter().map(Cell::from).collect() } else { Vec::new() },
            moves: puzzle.board().legal_moves().into_iter().filter_map(legal).collect(),
            moved: before.filter(|_| is_drawn).and_then(|before| motion(before, puzzle)).unwrap_or_default(),
            left: session.solution().map(|moves| puzzle.length_of(moves)),
            guide: Guide::of(session, puzzle),
        }
    }
}

impl From<&Spot> for Cell {
    fn from(spot: &Spot) -> Self {
        let (column, row, label) = (spot.column(), spot.row(), spot.label().map(str::to_owned));
        Self { column, row, label, home: spot.is_home(), in_goal: spot.is_in_goal() }
    }
}

fn labels_of(puzzle: &Puzzle, tiles: [u16; 2]) -> Option<[String; 2]> {
    let (cells, labels) = (puzzle.board().cells(), puzzle.cell_labels());
    let [first, second] = tiles.map(|tile| labels[cells.iter().position(|&own| own == tile)?].clone());
    Some([first?, second?])
}

fn motion(before: &Puzzle, after: &Puzzle) -> Option<Vec<[usize; 2]>> {
    // Each slide of a push carries another tile, so their motions can simply be put together.
    let longest = before.board().size().map_or(1, |size| size.width().max(size.height()));
    let try_move = |step| {
        let (mut puzzle, mut carried) = (before.clone(), Vec::new());
        for _ in 0..longest {
            carried.extend(puzzle.carried_by(step));
            puzzle.play(step).ok()?;
            if puzzle.board() == after.board() {
                return Some(carried);
            }
        }
        None
    };
    before.board().legal_moves().into_iter().filter(|_| before.board() != after.board()).find_map(try_move)
}
