//! *Literals*: boards that are written in a program's own files. To test such a program, tilesh writes another board
//! over the literal in a copy of the file. A *slot* is a range of the text that gets replaced.

use std::ops::Range;

use crate::puzzle::sliding::SlidingBoard;
use crate::puzzle::{Board, Goal, Size};
use crate::read::boards::{self, Expected, Found, Role, Standing};
use crate::read::words::has_word;

/// The blank's position is looked for this many lines from the board.
const REACH: usize = 25;
/// Names that a variable for the blank's position has, or has as a part.
const POSITION_WORDS: [&str; 16] =
    ["x", "y", "i", "j", "r", "c", "row", "col", "column", "blank", "empty", "zero", "pos", "position", "index", "idx"];

const QUOTES: [char; 2] = ['"', '\''];

#[derive(Clone)]
pub struct Literal {
    pub file: String,
    /// From 1.
    pub line: usize,
    pub board: SlidingBoard,
    pub role: Option<Role>,
    text: String,
    /// The user's own text, if it draws a board at random and `text` was rewritten to have this one instead.
    drawing_text: Option<String>,
    /// How each tile is written, indexed by tile number. Index 0 is the blank.
    spellings: Vec<String>,
    /// The places to fill in, in the order of the text.
    slots: Vec<(Range<usize>, Content)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Cell(usize),
    BlankRow,
    BlankColumn,
    BlankIndex,
}

impl Literal {
    /// The boards in a file, except those in comments. A board that is written twice becomes one literal, which fills
    /// in both places. So do boards that are assigned to one name, since it is hard to tell which of them counts.
    pub fn all_in(file: &str, text: &str, size: Option<Size>) -> Vec<Self> {
        const MOST: usize = 12;
        let mut literals = Vec::<Self>::new();
        for found in boards::boards(text, &Expected::likely(size))
            .iter()
            .filter(|found| found.standing != Standing::Aside && !is_in_comment(text, found))
        {
            let Some(own) = Self::new(file, text, found).filter(|own| size.is_none_or(|size| size == own.board.size()))
            else {
                continue;
            };
            let is_same = |other: &&mut Self| {
                let is_goal = |literal: &Self| literal.role == Some(Role::Goal);
                // Those of `path = solve([…], […])` only seem to have one name.
                let has_same_name =
                    !is_goal(&own) && own.name().is_some() && own.name() == other.name() && own.line != other.line;
                (other.board == own.board || has_same_name)
                    && other.spellings == own.spellings
                    && is_goal(other) == is_goal(&own)
                    && other.board.size() == own.board.size()
            };
            let has_room = literals.len() < MOST;
            match literals.iter_mut().find(is_same) {
                Some(same) => same.slots.extend(own.slots),
                None if has_room => literals.push(own),
                None => break,
            }
        }
        literals
    }

    /// The board with these cells in `text`, which is a file's `drawing_text` without its random draw.
    pub fn in_place_of_draw(file: &str, drawing_text: String, text: &str, cells: &[u16]) -> Option<Self> {
        let own = Self::all_in(file, text, None).into_iter().find(|own| own.board.cells() == cells)?;
        Some(Self { drawing_text: Some(drawing_text), role: Some(Role::Start), ..own })
    }

    pub fn replaces_draw(&self) -> bool {
        self.drawing_text.is_some()
    }

    fn new(file: &str, text: &str, found: &Found) -> Option<Self> {
        let is_written_out = found.cells.len() >= 6 && found.cells.iter().all(|span| !span.is_empty());
        let board = found.valid().filter(|_| is_written_out)?.as_sliding()?.clone();
        let spans: Vec<Range<usize>> = found.cells.iter().map(|span| with_quotes(span, text)).collect();
        let spellings =
            board.places().into_iter().map(|cell| text[spans[usize::from(cell)].clone()].to_owned()).collect();
        let slots = spans.into_iter().zip((0..).map(Content::Cell)).collect();
        Some(Self {
            file: file.to_owned(),
            line: found.lines.start + 1,
            board,
            role: found.role,
            text: text.to_owned(),
            drawing_text: None,
            spellings,
            slots,
        })
    }

    /// How its blank is written, without quotes.
    pub fn blank(&self) -> &str {
        self.spellings[0].trim_matches(QUOTES)
    }

    /// What stands before the `=` on the line that opens it.
    fn name(&self) -> Option<&str> {
        let lead =
            self.text[..self.slots[0].0.start].trim_end_matches(|c: char| c.is_whitespace() || "[({".contains(c));
        Some(lead.lines().next_back()?.split_once('=')?.0.trim())
    }

    /// The variable that it is assigned to, without its type or its dimensions.
    fn variable(&self) -> Option<&str> {
        let outside_brackets = self.name()?.split(':').next()?.split(']').filter_map(|part| part.split('[').next());
        outside_brackets.flat_map(identifiers).last()
    }

    /// Whether it has a name that stands nowhere else. Many programs keep spare boards, and pass one of them.
    pub fn is_unused_in(&self, code: &str) -> bool {
        self.variable().is_some_and(|variable| identifiers(code).filter(|&own| own == variable).count() == 1)
    }

    pub fn original_text(&self) -> &str {
        self.drawing_text.as_ref().unwrap_or(&self.text)
    }

    pub fn as_goal(&self) -> Goal {
        Goal::of_board(Board::from(self.board.clone()))
    }

    pub fn may_be_goal(&self) -> bool {
        self.role == Some(Role::Goal) || Goal::NAMED.contains(&self.as_goal())
    }

    /// Whether the blank's position is filled in too.
    pub fn has_position(&self) -> bool {
        self.slots.iter().any(|(_, content)| !matches!(content, Content::Cell(_)))
    }

    /// Some programs state the blank's position beside the board, as in `x = 1, y = 2`. Returns up to three variants of
    /// this literal, each of which also fills in nearby numbers that could be that position.
    pub fn with_positions(&self) -> Vec<Self> {
        use Content::{BlankColumn, BlankIndex, BlankRow};
        let (column, row) = self.board.size().locate(self.board.blank());
        let numbers = self.numbers_nearby();
        let pairs = numbers.windows(2).filter(|pair| pair[1].0.start - pair[0].0.end < 40).flat_map(|pair| {
            let orders = [([row, column], [BlankRow, BlankColumn]), ([column, row], [BlankColumn, BlankRow])];
            let fitting = orders.into_iter().filter(|(values, _)| *values == [pair[0].1, pair[1].1]);
            fitting.map(|(_, [first, second])| vec![(pair[0].0.clone(), first), (pair[1].0.clone(), second)])
        });
        let singles = numbers
            .iter()
            .filter(|(_, value)| *value == self.board.blank())
            .map(|(span, _)| vec![(span.clone(), BlankIndex)]);
        let with =
            |more: Vec<(Range<usize>, Content)>| Self { slots: [self.slots.clone(), more].concat(), ..self.clone() };
        let mut places: Vec<_> = pairs.chain(singles).collect();
        // Prefer a row and a column to a single index, and then the numbers nearest to the board.
        places.sort_by_key(|slots| (slots.len() == 1, slots[0].0.start.abs_diff(self.slots[0].0.start)));
        places.into_iter().take(3).map(with).collect()
    }

    /// The numbers near the board that may be the blank's position: those on its own line, or on one with one of the
    /// `POSITION_WORDS`, with `solve`, or with a call that passes the board first.
    fn numbers_nearby(&self) -> Vec<(Range<usize>, usize)> {
        let (mut numbers, mut offset) = (Vec::new(), 0);
        for (number, line) in (1_usize..).zip(self.text.split_inclusive('\n')) {
            let start = offset;
            offset += line.len();
            let code = line.split(['#', '/']).next().unwrap_or_default();
            let is_loop = ["for", "while", "if"].iter().any(|word| code.trim_start().starts_with(word));
            let passes_board = self.variable().is_some_and(|name| code.contains(&format!("({name},")));
            let names_position = has_word(code, &POSITION_WORDS) || passes_board || number == self.line;
            if number.abs_diff(self.line) <= REACH && !is_loop && (names_position || code.contains("solve")) {
                numbers.extend(plain_numbers(code).map(|(span, value)| (start + span.start..start + span.end, value)));
            }
        }
        numbers.retain(|(span, _)| self.slots.iter().all(|(slot, _)| slot.end <= span.start || span.end <= slot.start));
        numbers
    }

    /// What goes into each slot for a board.
    pub fn values(&self, board: &SlidingBoard) -> Vec<String> {
        let (column, row) = board.size().locate(board.blank());
        let value = |(_, content): &(Range<usize>, Content)| match *content {
            Content::Cell(cell) => self.spellings[usize::from(board.cells()[cell])].clone(),
            Content::BlankRow => row.to_string(),
            Content::BlankColumn => column.to_string(),
            Content::BlankIndex => board.blank().to_string(),
        };
        self.slots.iter().map(value).collect()
    }

    /// The file's text with these values in its slots.
    pub fn filled(&self, values: &[String]) -> String {
        let mut places: Vec<(&Range<usize>, &String)> = self.slots.iter().map(|(span, _)| span).zip(values).collect();
        places.sort_by_key(|(span, _)| span.start);
        let (mut text, mut done) = (String::new(), 0);
        for (span, value) in places {
            text.extend([&self.text[done.min(span.start)..span.start], value]);
            done = span.end;
        }
        text + &self.text[done..]
    }

    /// Whether each slot is a number in the code, so that any expression may stand in it.
    pub fn takes_expressions(&self) -> bool {
        let is_in_code = |(span, _): &(Range<usize>, Content)| {
            let before = self.text[..span.start].rsplit('\n').next().unwrap_or_default();
            before.matches('"').count().is_multiple_of(2) && !before.ends_with(char::is_alphanumeric)
        };
        self.spellings.iter().all(|word| word.parse::<i32>().is_ok()) && self.slots.iter().all(is_in_code)
    }
}

fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| it.starts_with(char::is_alphabetic))
}

/// A cell that has quotes of its own takes them along, as the blank of `[7, '*', 5]` must.
fn with_quotes(span: &Range<usize>, text: &str) -> Range<usize> {
    let is_quoted =
        QUOTES.iter().any(|&quote| text[..span.start].ends_with(quote) && text[span.end..].starts_with(quote));
    if is_quoted { span.start - 1..span.end + 1 } else { span.clone() }
}

/// Whether a board stands in a comment or a Python docstring, where it is only an illustration.
fn is_in_comment(text: &str, found: &Found) -> bool {
    let before = &text[..found.span.start];
    let is_open = |quotes: &str| {
        let starts_line = || {
            before
                .rsplit_once(quotes)
                .is_some_and(|(lead, _)| lead.rsplit('\n').next().is_some_and(|it| it.trim().is_empty()))
        };
        before.matches(quotes).count() % 2 == 1 && starts_line()
    };
    let line = before.rsplit('\n').next().unwrap_or_default().trim_start();
    line.starts_with("# ")
        || is_open("\"\"\"")
        || is_open("'''")
        || before.rfind("/*") > before.rfind("*/") && text[found.span.end..].contains("*/")
}

/// The small numbers in a line of code that are values of their own, and not indices or parts of names or sums.
fn plain_numbers(code: &str) -> impl Iterator<Item = (Range<usize>, usize)> {
    let starts = code.char_indices().filter(|&(at, c)| {
        c.is_ascii_digit() && !code[..at].ends_with(|c: char| c.is_alphanumeric() || "_.".contains(c))
    });
    starts.filter_map(|(at, _)| {
        let end = at + code[at..].bytes().take_while(u8::is_ascii_digit).count();
        let (before, after) = (code[..at].trim_end(), code[end..].trim_start());
        let is_index =
            before.strip_suffix('[').is_some_and(|rest| rest.ends_with(|c: char| c.is_alphanumeric() || c == ']'));
        let is_value = before.ends_with(['=', ',', '(', '[', '{', ':'])
            && (after.is_empty() || after.starts_with([',', ';', ')', ']', '}']));
        let is_sought = ["==", "index(", "find("].iter().any(|sign| before.ends_with(sign));
        Some((at..end, code[at..end].parse().ok()?)).filter(|_| is_value && !is_index && !is_sought)
    })
}
