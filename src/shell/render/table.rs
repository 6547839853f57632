//! Columns that line up.

use unicode_width::UnicodeWidthStr;

use super::{Page, Style};

const GAP: usize = 2;

pub(crate) struct Table {
    /// For each column, `<` or `>` for the side that it is aligned to, or `~` for prose in the last one.
    alignments: &'static str,
    rows: Vec<Vec<(Style, String)>>,
}

impl Table {
    pub fn new(alignments: &'static str) -> Self {
        Self { alignments, rows: Vec::new() }
    }

    pub fn headed(alignments: &'static str, headings: &[&str]) -> Self {
        Self { alignments, rows: vec![headings.iter().map(|&heading| (Style::Faint, heading.to_owned())).collect()] }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = (Style, String)>) {
        self.rows.push(cells.into_iter().collect());
    }

    pub fn write(&self, page: &mut Page) {
        let width =
            |column: usize| self.rows.iter().filter_map(|row| row.get(column)).map(|(_, text)| text.width()).max();
        let widths: Vec<usize> = (0..self.alignments.len()).map(|column| width(column).unwrap_or(0)).collect();
        for row in &self.rows {
            self.write_row(page, row, &widths);
        }
    }

    /// Spaces are owed until text follows them, so no line ends in any.
    fn write_row(&self, page: &mut Page, row: &[(Style, String)], widths: &[usize]) {
        let (mut column, mut owed) = (0, 0);
        for (((style, text), &width), alignment) in row.iter().zip(widths).zip(self.alignments.chars()) {
            let spare = width - text.width();
            (column, owed) = (column + GAP, owed + GAP + if alignment == '>' { spare } else { 0 });
            if alignment == '~' && *style == Style::Plain && !text.is_empty() {
                page.pad(owed).say_indented(column, text);
                return;
            }
            if !text.is_empty() {
                page.pad(std::mem::take(&mut owed)).put(*style, text);
            }
            (column, owed) = (column + width, owed + if alignment == '>' { 0 } else { spare });
        }
        page.end();
    }
}
