//! A board as other programs want it. The board reader reads each form back as the same board.

use super::Page;
use crate::error::{ErrorKind, Result};
use crate::puzzle::rotation::{RotationBoard, spot};
use crate::puzzle::{Puzzle, Size, joined};

pub(crate) type Form = fn(&Puzzle) -> Result<String>;

pub(crate) const FORMS: [(&str, Form); 7] = [
    ("grid", |puzzle| Ok(size_if_one_row(puzzle) + &grid(puzzle))),
    ("flat", flat),
    ("packed", packed),
    ("size-first", size_first),
    ("json", json),
    ("csv", csv),
    ("drawing", drawing),
];

/// The cells by row and column, with nothing in the corners of the `#`.
fn rows(puzzle: &Puzzle) -> Vec<Vec<String>> {
    let cells = puzzle.board().cells();
    let Some(size) = puzzle.board().size() else {
        let mut rows = vec![vec![String::new(); 7]; 7];
        for (cell, (x, y)) in (0..RotationBoard::CELLS).map(spot).enumerate() {
            rows[y][x] = cells[cell].to_string();
        }
        return rows;
    };
    cells.chunks(size.width()).map(|row| row.iter().map(u16::to_string).collect()).collect()
}

fn is_square(size: &Size) -> bool {
    size.width() == size.height()
}

/// A single row would be read as a flat list.
fn size_if_one_row(puzzle: &Puzzle) -> String {
    puzzle.board().size().filter(|size| size.height() == 1).map(|size| format!("{size}\n")).unwrap_or_default()
}

fn grid(puzzle: &Puzzle) -> String {
    let rows = rows(puzzle);
    let width = rows.iter().flatten().map(String::len).max().unwrap_or(1);
    let line = |row: &Vec<String>| {
        row.iter().map(|cell| format!("{cell:>width$}")).collect::<Vec<_>>().join(" ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// The cells on a line. Only a square can be told from their number, so any other size stands in front.
pub(crate) fn flat_line(size: Option<Size>, cells: &[u16]) -> String {
    size.filter(|size| !is_square(size)).map(|size| format!("{size}: ")).unwrap_or_default() + &joined(cells, " ")
}

fn flat(puzzle: &Puzzle) -> Result<String> {
    Ok(flat_line(puzzle.board().size(), &puzzle.board().cells()) + "\n")
}

fn packed(puzzle: &Puzzle) -> Result<String> {
    let cells = puzzle.board().cells();
    Ok(match puzzle.board().size() {
        Some(size) if size.cells() > 10 => {
            return Err(ErrorKind::State
                .error(format!("a packed board has one digit a cell, and a {size} board needs more"))
                .with_hint("use `--as flat`"));
        }
        Some(size) if size.height() == 1 => format!("{size}:{}\n", joined(&cells, "")),
        Some(size) if !is_square(&size) => {
            cells.chunks(size.width()).map(|row| joined(row, "")).collect::<Vec<_>>().join("/") + "\n"
        }
        _ => joined(&cells, "") + "\n",
    })
}

fn size_first(puzzle: &Puzzle) -> Result<String> {
    match puzzle.board().size() {
        Some(size) if is_square(&size) => Ok(format!("{}\n{}", size.width(), grid(puzzle))),
        Some(size) => Ok(format!("{size}\n{}", grid(puzzle))),
        None => Err(ErrorKind::State
            .error("the Rotation Game has no size to put first")
            .with_hint("use `--as flat` or `--as grid`")),
    }
}

fn json(puzzle: &Puzzle) -> Result<String> {
    Ok(match puzzle.board().size() {
        Some(_) => format!(
            "[{}]\n",
            rows(puzzle).iter().map(|row| format!("[{}]", row.join(","))).collect::<Vec<_>>().join(",")
        ),
        None => format!("[{}]\n", joined(&puzzle.board().cells(), ",")),
    })
}

fn csv(puzzle: &Puzzle) -> Result<String> {
    Ok(size_if_one_row(puzzle) + &rows(puzzle).iter().map(|row| row.join(",") + "\n").collect::<String>())
}

fn drawing(puzzle: &Puzzle) -> Result<String> {
    let mut page = Page::default();
    super::draw(&mut page, puzzle, &[]);
    Ok(page.text().to_owned())
}
