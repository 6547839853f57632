//! The *candidates*: every way in which the rows from one place on could be laid out as boards. None is checked here.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::alphabet::{is_rotation, rank};
use super::gaps::{self, Filled};
use super::row::{Link, Opener, Row};
use super::{Page, SizeHint};
use crate::puzzle::Size;
use crate::puzzle::rotation::{ROW_LENGTHS, RotationBoard};
use crate::read::token::{Kind, Token};
use crate::syntax::quantity;

/// Which of a row's tokens are its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Plain,
    /// Each character is a cell.
    Packed,
    /// A `#` starts a comment, and is not the blank.
    Uncommented,
    /// The first token labels the row, as in a DataFrame or a quoted message.
    Labelled,
}

/// The cells of one board.
pub struct Grid {
    pub cells: Vec<Token>,
    /// `None` for the Rotation Game.
    pub size: Option<Size>,
    pub is_blank_guessed: bool,
}

pub struct Candidate {
    pub rows: Range<usize>,
    pub view: View,
    /// Several if they stand side by side, or follow one another in one list.
    pub grids: Vec<Grid>,
}

impl Candidate {
    /// How many cells it accounts for. A blank that is only a guess counts against it.
    fn score(&self) -> usize {
        self.grids.iter().map(|grid| grid.cells.len() - 2 * usize::from(grid.is_blank_guessed)).sum()
    }
}

impl Grid {
    fn new(cells: impl Into<Vec<Token>>, size: Size) -> Self {
        Self { cells: cells.into(), size: Some(size), is_blank_guessed: false }
    }

    fn filled(Filled { cells, is_guess }: Filled, size: Size) -> Self {
        Self { cells, size: Some(size), is_blank_guessed: is_guess }
    }
}

pub fn square(cells: usize) -> Option<Size> {
    Some(cells.isqrt()).filter(|side| side * side == cells && cells > 1).and_then(|side| Size::new(side, side).ok())
}

/// How many different labels below `limit` some cells have. A blank that is not a number counts as 0.
pub fn distinct<'a>(cells: impl IntoIterator<Item = &'a Token>, limit: usize) -> usize {
    let mut is_seen = vec![false; limit];
    let labels = cells.into_iter().map(|&cell| rank(cell).unwrap_or(0) as usize).filter(|&label| label < limit);
    labels.filter(|&label| !std::mem::replace(&mut is_seen[label], true)).count()
}

impl Page<'_> {
    pub(super) fn cells(&self, at: usize, view: View) -> Cow<'_, [Token]> {
        let cells = &self.rows[at].cells[..];
        let unpacked = |cell: &Token| cell.unpacked(self.text).take(Size::MAX_SIDE);
        match view {
            View::Plain => cells.into(),
            View::Packed => cells.iter().flat_map(unpacked).collect(),
            View::Uncommented if self.rows[at].is_bracketed() => cells.into(),
            View::Uncommented => cells.split(|cell| cell.text(self.text) == "#").next().unwrap_or_default().into(),
            View::Labelled => cells[1..].into(),
        }
    }

    /// The views in which row `at` could start a board.
    fn views(&self, at: usize) -> impl Iterator<Item = View> {
        let row = &self.rows[at];
        let is_packed = |row: &Row, least: usize| {
            let is_long = |cell: &Token| {
                cell.end - cell.start > 1 && cell.characters(self.text) >= least && cell.kind != Kind::Word
            };
            row.len() <= 5 && !row.is_column && row.cells.iter().all(is_long)
        };
        // A packed row with a gap in it is two short words.
        let is_packed = is_packed(row, if row.len() == 1 && row.opener != Opener::Bar { 2 } else { 3 })
            || row.len() == 2 && self.rows.get(at + 1).is_some_and(|next| next.len() == 1 && is_packed(next, 3));
        let is_labelled = row.len() > 2
            && self.rows.get(at + 1).is_some_and(|next| {
                let counts_on = rank(row.first()).is_some_and(|own| own <= 1 && rank(next.first()) == Some(own + 1));
                let is_same_mark =
                    row.first().kind == Kind::Mark && row.first().text(self.text) == next.first().text(self.text);
                row.len() <= 7 && (counts_on || is_same_mark)
            });
        let views = [(View::Packed, is_packed), (View::Uncommented, self.has_hashes), (View::Labelled, is_labelled)];
        [(View::Plain, true)].into_iter().chain(views).filter(|view| view.1).map(|view| view.0)
    }

    /// The size that the row before `at` states, as in `3x2:` or on a line of its own.
    pub(super) fn declared_size(&self, at: usize) -> Option<Size> {
        let above =
            self.rows.get(at.checked_sub(1)?).filter(|row| row.len() == 1 && row.first().kind == Kind::Packed)?;
        let is_prefix = self.text[above.first().end as usize..].starts_with(':');
        quantity::size(above.first().text(self.text)).ok().filter(|_| at > self.claimed && (above.is_bare || is_prefix))
    }

    /// The size that a board at row `at` must have.
    pub(super) fn required_size(&self, at: usize) -> Option<Size> {
        self.declared_size(at).or(if let SizeHint::Required(size) = self.expected.size { Some(size) } else { None })
    }

    /// The candidates that start at row `at`, the largest first.
    pub(super) fn candidates(&self, at: usize) -> Vec<Candidate> {
        let mut all = Vec::new();
        for view in self.views(at) {
            let run = self.run(at, view);
            let mut add = |end: usize, grids: Vec<Grid>| all.push(Candidate { rows: at..end, view, grids });
            let Some((_, first)) = run.first().filter(|first| first.0 == at) else { continue };
            // A row of the next board may happen to be new, so the run may be a little too long.
            let side = first.len().max(run.get(1).map_or(0, |second| second.1.len()));
            for height in (2..=run.len()).rev().filter(|&height| height + 3 > run.len() || height == side) {
                let rows = &run[..height];
                let mut grids = [self.wrapped(rows), self.grid(rows)];
                if rows.iter().any(|row| row.1.len() != first.len()) {
                    grids.reverse();
                }
                grids.into_iter().flatten().for_each(|grid| add(rows[height - 1].0 + 1, vec![grid]));
            }
            if view != View::Labelled {
                self.lists(at, first, view).into_iter().for_each(|grids| add(at + 1, grids));
            }
            self.drawn_rotation(at, view).into_iter().for_each(|grid| add(at + ROW_LENGTHS.len(), vec![grid]));
        }
        all.extend(self.band(at));
        all.sort_by_key(|candidate| std::cmp::Reverse(candidate.score()));
        all
    }

    /// The rows from `at` on, for as long as each brings mostly new labels. The next board's first row does not.
    pub(super) fn run(&self, at: usize, view: View) -> Vec<(usize, Cow<'_, [Token]>)> {
        let (mut run, mut count) = (Vec::new(), 0);
        let (mut small, mut large) = ([false; 128], FxHashSet::default());
        for (index, row) in self.rows.iter().enumerate().skip(at) {
            let cells = self.cells(index, view);
            // A log has many rows with words, and each has a new number. No board has that many.
            let is_log = !row.is_bare && run.len() > (2 * cells.len()).max(16);
            if index > at && row.link == Link::End || count > Size::MAX_CELLS || is_log {
                break;
            }
            let mut is_new = |cell: &&Token| match rank(**cell) {
                // Beside numbers, A is 10 and not a second 1.
                Some(label) if cell.number().is_none() => large.insert(u32::MAX - label),
                Some(label @ ..128) => !std::mem::replace(&mut small[label as usize], true),
                Some(label) => large.insert(label),
                None => true,
            };
            if 2 * cells.iter().filter(&mut is_new).count() < cells.len() && index > at {
                break;
            }
            count += cells.len();
            run.extend((!cells.is_empty()).then_some((index, cells)));
            if run.is_empty() {
                break;
            }
        }
        run
    }

    /// Each row is a row of the board. One may be a cell short, and then has a gap for the blank.
    fn grid(&self, rows: &[(usize, Cow<[Token]>)]) -> Option<Grid> {
        let (model, full) = rows.iter().max_by_key(|row| row.1.len())?;
        let size = Size::new(full.len(), rows.len()).ok()?;
        let count: usize = rows.iter().map(|row| row.1.len()).sum();
        let is_column =
            |row: &(usize, _)| self.rows[row.0].opener != Opener::None && self.rows[row.0].opener != Opener::Word;
        if count + 1 < size.cells() || size.width() == 1 && !rows[1..].iter().all(is_column) {
            return None;
        }
        let mut grid = Grid::new(Vec::with_capacity(size.cells()), size);
        for (at, cells) in rows {
            if cells.len() == full.len() {
                grid.cells.extend_from_slice(cells);
            } else {
                // A title may stand before the first row, and push it out of line.
                let lines_up = |own: &[Token]| {
                    own.iter().zip(&**full).all(|(&one, &other)| gaps::are_aligned(one, other, self.text))
                };
                let has_columns = rows[1..].iter().all(|row| row.1.len() < full.len() || lines_up(&row.1));
                let filled = gaps::in_row((&self.rows[*at], cells), (&self.rows[*model], full), has_columns, self.text);
                grid.cells.extend(filled.cells);
                grid.is_blank_guessed = filled.is_guess;
            }
        }
        // A lone number above a grid is a size or a heading, and a 0 under it ends a file. Neither is a short row.
        let is_packed_row = rows[0].1.len() > 1 && self.rows[rows[1].0].len() == 1 && !grid.is_blank_guessed;
        let is_heading = rows[0].1.len() < size.width() && self.size_line(rows[1].0).is_some() && !is_packed_row;
        let is_end_mark =
            grid.is_blank_guessed && matches!(rows[rows.len() - 1].1[..], [only] if only.number() == Some(0));
        (!is_end_mark && (!is_heading || !grid.is_blank_guessed && size.width() == 2)).then_some(grid)
    }

    /// The rows are one list that goes over several lines.
    fn wrapped(&self, rows: &[(usize, Cow<[Token]>)]) -> Option<Grid> {
        let (first, length) = (&self.rows[rows[0].0], rows[0].1.len());
        let count: usize = rows.iter().map(|row| row.1.len()).sum();
        let required = self.required_size(rows[0].0);
        let size = required.or(square(count)).filter(|size| size.cells() == count)?;
        let later = || rows[1..].iter().map(|row| (&self.rows[row.0], row.1.len()));
        let is_one_list = first.is_bracketed() && later().all(|(row, _)| !row.is_bracketed());
        let has_blank = rows.iter().flat_map(|row| row.1.iter()).any(|&cell| rank(cell).is_none());
        if has_blank && matches!(rows[rows.len() - 1].1[..], [end_mark] if end_mark.number() == Some(0)) {
            return None;
        }
        let is_ragged = later().any(|(_, own)| own != length);
        let is_stated = required.is_some() || self.size_line(rows[0].0) == Some(size.width() as u32);
        let is_wrapped =
            is_one_list || is_ragged && (length > size.width() + 1 || is_stated && rows.len() != size.height());
        (is_wrapped
            && first.opener != Opener::Bar
            && later().all(|(row, _)| row.link <= Link::EmptyLine && row.link > Link::Beside))
        .then(|| Grid::new(rows.iter().flat_map(|row| row.1.iter().copied()).collect::<Vec<_>>(), size))
    }

    /// The number that stands alone on the line above row `at`.
    pub(super) fn size_line(&self, at: usize) -> Option<u32> {
        let above = self.rows.get(at.checked_sub(1)?).filter(|row| row.len() == 1 && row.is_bare)?;
        above.first().number().filter(|_| at > self.claimed && above.first().line < self.rows[at].first().line)
    }

    /// The row is a whole board, or several, perhaps with other columns around them.
    fn lists(&self, at: usize, cells: &[Token], view: View) -> Vec<Vec<Grid>> {
        let (row, count) = (&self.rows[at], cells.len());
        if is_rotation(cells) {
            let grid = |cells: &[Token]| Grid { cells: cells.into(), size: None, is_blank_guessed: false };
            let is_whole = count.is_multiple_of(RotationBoard::CELLS) && self.required_size(at).is_none();
            return is_whole.then(|| cells.chunks(RotationBoard::CELLS).map(grid).collect()).into_iter().collect();
        }
        if view == View::Packed && count > 10 && cells.iter().filter(|cell| cell.number().is_none()).count() < 3 {
            return Vec::new();
        }
        let whole = self.list_size(at, cells, count).map(|size| Grid::new(cells, size));
        let gapped = self
            .list_size(at, cells, count + 1)
            .and_then(|size| Some(Grid::filled(gaps::in_list(row, cells, self.text)?, size)));
        let lists = whole.into_iter().chain(gapped).map(|grid| vec![grid]);
        // The columns of a table never part a word.
        let in_table = (view != View::Packed).then(|| self.table_row(at, view)).flatten();
        lists.chain(in_table).chain(self.columns(at, cells)).collect()
    }

    /// The size of a board whose `count` cells are all in row `at`.
    fn list_size(&self, at: usize, cells: &[Token], count: usize) -> Option<Size> {
        let row = &self.rows[at];
        let fits = |size: &Size| size.cells() == count;
        let is_one_line = row.first().line == row.last().line;
        let is_nested = row.opener == Opener::Nested
            && row.closes_nest
            && (row.is_bare && is_one_line || count < 9 || square(count).is_none());
        if is_nested || row.opener == Opener::Bar && self.is_under_frame(row) {
            return Size::new(count, 1).ok();
        }
        let per_line = cells.iter().take_while(|cell| cell.line == cells[0].line).count();
        let is_even = || cells.chunk_by(|one, next| one.line == next.line).all(|line| line.len() == per_line);
        let by_lines = || {
            (!is_one_line && per_line > 1 && count == cells.len() && is_even())
                .then(|| Size::new(per_line, count / per_line).ok())?
        };
        let as_column = || (row.is_column && count == cells.len()).then(|| Size::new(1, count).ok())?;
        let likely = || self.expected.size.size().filter(fits);
        self.required_size(at)
            .filter(fits)
            .or_else(likely)
            .or_else(|| square(count))
            .or_else(by_lines)
            .or_else(as_column)
    }

    fn is_under_frame(&self, row: &Row) -> bool {
        let before = &self.text[..row.first().start as usize];
        let above = before[before.ceil_char_boundary(before.len().saturating_sub(8192))..]
            .rsplit('\n')
            .skip(1)
            .find(|line| !line.is_empty());
        above.is_some_and(|line| line.trim_start().starts_with(['+', '┌', '╔', '╭']))
    }

    /// Several boards with one cell a line, with nothing between them.
    fn columns(&self, at: usize, cells: &[Token]) -> Option<Vec<Grid>> {
        let mut seen = FxHashSet::default();
        let height = self.rows[at].is_column.then(|| cells.iter().position(|&cell| !seen.insert(rank(cell))))??;
        let size = square(height).or(Size::new(1, height).ok()).filter(|_| cells.len().is_multiple_of(height))?;
        Some(cells.chunks(height).map(|cells| Grid::new(cells, size)).collect())
    }

    /// The seven rows of the Rotation Game's `#`.
    fn drawn_rotation(&self, at: usize, view: View) -> Option<Grid> {
        // A drawing has the letters of its moves around it.
        let symbols =
            |row: usize| self.cells(row, view).iter().copied().filter(|it| it.number().is_some()).collect::<Vec<_>>();
        let is_row = |(row, &length): (usize, &usize)| row < self.rows.len() && symbols(row).len() == length;
        (self.rows[at].len() <= 2 && (at..).zip(&ROW_LENGTHS).all(is_row)).then_some(())?;
        let cells: Vec<Token> = (at..at + ROW_LENGTHS.len()).flat_map(symbols).collect();
        is_rotation(&cells).then_some(Grid { cells, size: None, is_blank_guessed: false })
    }

    /// Boards that stand side by side, from the line that row `at` starts.
    fn band(&self, at: usize) -> Vec<Candidate> {
        const TALLEST: usize = 5;
        let by_line = || self.rows[at..].chunk_by(|one, next| one.first().line == next.first().line);
        let starts_line = at == 0 || self.rows[at - 1].last().line < self.rows[at].first().line;
        let count = |line: &[Row]| line.iter().map(Row::len).sum::<usize>();
        // A line that repeats at most one label is a flat list.
        let is_flat = |line: &[Row]| matches!(line, [row] if row.len() >= 8 && distinct(&row.cells, row.len() + 1) + 1 >= row.len());
        let is_board = |line: &[Row]| {
            line.len() == 1
                && self.expected.size.size().is_some_and(|size| size.cells() == count(line) && size.cells() < 9)
        };
        let is_wide = |line: &[Row]| {
            count(line) >= 4 && (count(line) > 5 || line.len() > 1 || self.expected.size.size().is_some())
        };
        if !starts_line
            || !by_line().take(2).any(is_wide)
            || by_line().take(2).all(is_flat)
            || by_line().take(1).all(is_board)
        {
            return Vec::new();
        }
        let lines: Vec<&[Row]> = by_line().take(TALLEST).collect();
        let height = 1 + lines[1..].iter().take_while(|line| line[0].link <= Link::Below).count();
        let cells: Vec<Vec<Token>> =
            lines.iter().map(|line| line.iter().flat_map(|row| row.cells.clone()).collect()).collect();
        let sizes = self.expected.size.size().into_iter().chain([9, 16, 25].into_iter().filter_map(square));
        let candidate = |size: Size| {
            let boards = gaps::side_by_side(&cells[..size.height()], size.width(), self.text)?;
            let rows = at..at + lines[..size.height()].iter().map(|line| line.len()).sum::<usize>();
            Some(Candidate {
                rows,
                view: View::Plain,
                grids: boards.into_iter().map(|cells| Grid::new(cells, size)).collect(),
            })
        };
        sizes.filter(|size| (2..=height).contains(&size.height())).filter_map(candidate).collect()
    }

    /// A row of a table: one or more square boards, with a number before them or a few after.
    fn table_row(&self, at: usize, view: View) -> Option<Vec<Grid>> {
        let (row, cells) = (&self.rows[at], self.cells(at, view));
        if cells.len() < 5 || square(cells.len()).is_some_and(|_| distinct(&*cells, cells.len() + 1) + 1 >= cells.len())
        {
            return None;
        }
        let near = (at.saturating_sub(2)..self.rows.len().min(at + 3)).filter(|&other| other != at);
        let near: Vec<_> =
            near.map(|other| self.cells(other, view)).filter(|other| other.len() == cells.len()).collect();
        let mut layouts: Vec<(usize, Columns)> = Columns::all(cells.len(), self.expected.size.size())
            .filter(|columns| columns.fit(&cells))
            .map(|columns| (near.iter().filter(|other| columns.fit(other)).count(), columns))
            .filter(|(votes, columns)| *votes > 0 && row.is_bare || columns.need_no_witness(row, &cells, self.text))
            .collect();
        layouts.sort_by_key(|(votes, columns)| std::cmp::Reverse((columns.size.cells(), *votes)));
        match layouts[..] {
            // The first cell and the last are the same, and nothing tells which of them is the extra one.
            [(votes, best), (rival, other), ..]
                if (votes, best.size) == (rival, other.size)
                    && (best.size.cells() < 16 && votes > 0 || best.lead == 0) =>
            {
                None
            }
            [(_, best), ..] => Some(best.boards(&cells).map(|cells| Grid::new(cells, best.size)).collect()),
            [] => None,
        }
    }
}

/// Where the boards are in a row of a table.
#[derive(Clone, Copy)]
struct Columns {
    lead: usize,
    size: Size,
    count: usize,
}

impl Columns {
    const MOST_AFTER: usize = 4;

    fn all(cells: usize, known: Option<Size>) -> impl Iterator<Item = Self> {
        let largest = square(cells.isqrt().pow(2));
        let mut sizes: Vec<Size> =
            known.into_iter().chain([9, 16, 25].into_iter().filter_map(square)).chain(largest).collect();
        sizes.sort_by_key(|size| size.cells());
        sizes.dedup();
        let layouts = move |size: Size| [1, 0].map(|lead| Self { lead, size, count: (cells - lead) / size.cells() });
        sizes
            .into_iter()
            .flat_map(layouts)
            .filter(move |own| own.count > 0 && own.size.cells() < cells && cells - own.end() <= Self::MOST_AFTER)
    }

    fn end(self) -> usize {
        self.lead + self.count * self.size.cells()
    }

    fn boards(self, cells: &[Token]) -> impl Iterator<Item = &[Token]> {
        cells[self.lead..self.end()].chunks(self.size.cells())
    }

    /// Whether most of the boards have every label, and the others nearly.
    fn fit(self, cells: &[Token]) -> bool {
        let has_blank = |board: &[Token]| board.iter().any(|&cell| rank(cell).is_none_or(|label| label == 0));
        let missing = |board: &[Token]| board.len() - distinct(board, board.len() + usize::from(!has_blank(board)));
        2 * self.boards(cells).filter(|board| missing(board) == 0).count() >= self.count
            && self.boards(cells).all(|board| missing(board) <= 2)
    }

    /// Whether the row alone shows that its other columns are not cells. Otherwise a row nearby must have them too.
    fn need_no_witness(self, row: &Row, cells: &[Token], text: &str) -> bool {
        let (first, after) = (cells[0], &cells[self.end()..]);
        let is_no_tile = |cell: &Token| cell.number().is_none_or(|number| number as usize > cells.len());
        let is_size = first.number() == Some(self.size.width() as u32) && after.is_empty();
        let is_numbered = self.size.cells() >= 16 && (after.is_empty() || after.iter().all(is_no_tile));
        let is_label = is_no_tile(&first)
            || first.text(text).ends_with('.')
            || row.opener == Opener::Word
            || first.field < cells[1].field && cells[1].field == cells[2].field;
        let is_lead_sure = self.lead == 0 || is_size || self.size.cells() > 4 && (is_numbered || is_label);
        let is_trail_sure = after.is_empty()
            || self.size.cells() > 4 && (after.iter().all(is_no_tile) || row.ends_at_word && after.len() == 1);
        is_lead_sure && is_trail_sure && (!row.is_bracketed() || self.lead == 0 && after.is_empty())
    }
}
