//! Styled text.

use unicode_width::UnicodeWidthStr;

use crate::phrase::grouped;

/// Prose is hard to read in lines longer than this, however wide the terminal.
const MEASURE: usize = 100;
/// A space at which a line is not broken.
const GLUE: &str = "\u{a0}";

/// What a piece of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    Strong,
    /// Frames, captions and figures that are there if wanted.
    Faint,
    Good,
    Warning,
    Bad,
    /// Something to type.
    Command,
    Moves,
    /// A tile or symbol that is where the goal wants it.
    Home,
    /// A tile or symbol that has just moved.
    Moved,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Page {
    text: String,
    /// Where each run of one style ends.
    runs: Vec<(usize, Style)>,
    /// The terminal's columns, if the page is for one.
    pub width: Option<usize>,
    /// Whether a board that has changed is to be drawn.
    pub draws_changes: bool,
}

impl Page {
    pub fn new(width: Option<usize>, draws_changes: bool) -> Self {
        Self { width, draws_changes, ..Self::default() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn runs(&self) -> impl Iterator<Item = (Style, &str)> {
        let starts = [0].into_iter().chain(self.runs.iter().map(|&(end, _)| end));
        starts.zip(&self.runs).map(|(start, &(end, style))| (style, &self.text[start..end]))
    }

    /// Adds text to the current line. All text comes through here, so no control character from a file or a program
    /// can reach the terminal.
    pub fn put(&mut self, style: Style, text: &str) -> &mut Self {
        if text.contains(is_control) {
            self.text.push_str(&harmless(text));
        } else {
            self.text.push_str(text);
        }
        self.close_run(style)
    }

    pub fn pad(&mut self, spaces: usize) -> &mut Self {
        self.text.extend(std::iter::repeat_n(' ', spaces));
        self.close_run(Style::Plain)
    }

    /// Ends the current line.
    pub fn end(&mut self) -> &mut Self {
        self.text.push('\n');
        self.close_run(Style::Plain)
    }

    pub fn line(&mut self, style: Style, text: &str) -> &mut Self {
        self.put(style, text).end()
    }

    /// Finishes the current line with prose, in which backticks mark things to type. On a terminal it is wrapped.
    pub fn say(&mut self, prose: &str) {
        self.say_indented(0, prose);
    }

    /// As [`Self::say`], with `indent` spaces before each line that it starts.
    pub fn say_indented(&mut self, indent: usize, prose: &str) {
        let column = self.text.rsplit('\n').next().unwrap_or_default().width();
        let (first, rest) = (" ".repeat(column.max(indent)), " ".repeat(indent));
        // Something to type is kept on one line.
        let glued = prose
            .split('`')
            .enumerate()
            .map(|(at, piece)| if at % 2 == 1 { piece.replace(' ', GLUE) } else { piece.to_owned() });
        let prose = &glued.collect::<Vec<_>>().join("`");
        let lines = match self.width.map(|width| width.min(MEASURE).max(indent + 20)) {
            Some(width) => {
                let options =
                    textwrap::Options::new(width).initial_indent(&first).subsequent_indent(&rest).break_words(false);
                textwrap::wrap(prose, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
            }
            None => vec![format!("{first}{prose}").into()],
        };
        let mut is_code = false;
        for (number, line) in lines.iter().enumerate() {
            for piece in line.get(if number == 0 { column } else { 0 }..).unwrap_or_default().split_inclusive('`') {
                let (text, tick) = piece.split_at(piece.len() - usize::from(piece.ends_with('`')));
                self.put(if is_code { Style::Command } else { Style::Plain }, &text.replace(GLUE, " "))
                    .put(Style::Faint, tick);
                is_code ^= !tick.is_empty();
            }
            self.end();
        }
    }

    /// Adds move letters. A terminal gets only the two ends of a long list.
    pub fn moves(&mut self, letters: &str) -> &mut Self {
        const MOST_SHOWN: usize = 400;
        const END: usize = 100;
        if self.width.is_none() || letters.len() <= MOST_SHOWN {
            return self.put(Style::Moves, letters);
        }
        self.put(Style::Moves, &letters[..END]);
        self.put(Style::Faint, &format!(" … {} more … ", grouped(letters.len() - 2 * END)));
        self.put(Style::Moves, &letters[letters.len() - END..])
    }

    fn close_run(&mut self, style: Style) -> &mut Self {
        match self.runs.last_mut() {
            Some((end, last)) if *last == style || *end == self.text.len() => *end = self.text.len(),
            _ => self.runs.push((self.text.len(), style)),
        }
        self
    }
}

/// Control characters, and those that reorder the text around them.
fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with a visible stand-in for each control character.
pub(crate) fn harmless(text: &str) -> String {
    text.chars().map(visible).collect()
}

fn visible(c: char) -> char {
    match c {
        '\t' | '\n' | '\r' => ' ',
        '\0'..='\u{1f}' => char::from_u32(0x2400 + c as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        _ if is_control(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}
