//! The *sheet*: the tokens of a text outside its boards, line by line, and what the words before an answer say of it.

use std::ops::Range;

use super::directions::Code;
use super::{Attempt, Terms};
use crate::error::{Error, ErrorKind};
use crate::read::boards::Found;
use crate::read::token::{Kind, Token, Tokens};
use crate::read::words::{is_in, words};

const ANSWER_WORDS: &str = "path move moves solution solutions route actions action steps sequence answer directions \
    result plan tiles output got actual solucion solución camino movimientos caminho movimentos chemin lösung";
pub const SEARCHES: &str =
    "bfs dfs ucs ids iddfs dls astar star ida idastar greedy manhattan misplaced hamming euclidean";
const EXPECTED_WORDS: &str = "expected expect expecting wanted want should reference correct";
const OPTION_WORDS: &str = "possible legal valid available allowed candidate applicable keys options order operators \
    scramble shuffle scrambled shuffled frontier queue children successors neighbors neighbours far trying generation partial";
/// Words that can stand among moves, or at either end of them, without changing what they mean.
const FILLERS: &str = "move moves moved moving step steps go goes slide slides shift swap push tile blank empty space \
    the to with then and next first finally my is are of it x start initial root none null nil end goal done stop \
    finish finished solved success found true direction dir";

/// What the words before a list say of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    None,
    /// Such as `path:` or `BFS:`.
    Answer,
    /// The answer that a test expects, and not the program's own.
    Expected,
    /// Such as `possible moves:`.
    Options,
}

/// Something in the text that may be an answer.
pub struct Offer {
    /// The error says why it cannot be read for sure.
    pub attempt: Result<Attempt, Error>,
    /// From its first item to its last, in bytes.
    pub span: Range<usize>,
    pub label: Label,
    /// The text plainly offers it as an answer, so that it counts even if it does not solve the board.
    pub is_plain: bool,
    /// Its items have a line each, and so may be the captions of a path or of a trace.
    pub is_stepwise: bool,
    /// It names directions, and perhaps the tiles too.
    pub has_directions: bool,
    /// What its symbols had to mean, if they are a code.
    pub code: Code,
}

pub fn unclear(message: String, hint: impl Into<String>) -> Error {
    ErrorKind::Syntax.error(message).with_hint(hint)
}

/// The count in `x2` or `2×`.
pub fn times(word: &str) -> Option<u32> {
    word.strip_prefix(['x', '×', '*']).or(word.strip_suffix(['x', '×', '*']))?.parse().ok()
}

pub fn is_filler(word: &str) -> bool {
    is_in(word, FILLERS) || is_in(word, ANSWER_WORDS) || is_in(word, SEARCHES)
}

pub struct Sheet<'a> {
    pub text: &'a str,
    pub terms: &'a Terms<'a>,
    /// No line is empty.
    pub lines: Vec<Vec<Token>>,
    /// The text says "moves up" or the like, so its "2 moves left" is about tile 2.
    pub has_moving_tiles: bool,
    /// Where each board starts, in bytes.
    board_starts: Vec<usize>,
}

impl<'a> Sheet<'a> {
    pub fn new(text: &'a str, boards: &[Found], terms: &'a Terms, has_comments: bool) -> Self {
        // A damaged board on one line may really be a list of tiles.
        let valid = || boards.iter().filter(|found| found.board.is_ok() || found.lines.len() > 1 && boards.len() > 2);
        let mut is_cell = vec![false; text.len() + 1];
        for found in valid() {
            // A few lines of figures may pass for a damaged board, with the first move under them for its blank.
            let is_own =
                |cell: &&Range<usize>| found.board.is_ok() || !text[(*cell).clone()].contains(char::is_alphabetic);
            found.cells.iter().filter(is_own).for_each(|cell| is_cell[cell.clone()].fill(true));
        }
        let (mut lines, mut line, mut is_comment) = (Vec::new(), Vec::new(), false);
        for token in Tokens::new(text) {
            let is_hash = line.is_empty() && text[token.span().start..].starts_with("# ");
            match token.kind {
                Kind::Newline => {
                    lines.extend(Some(std::mem::take(&mut line)).filter(|line| !line.is_empty()));
                    is_comment = false;
                }
                _ if is_cell[token.span().start] => {}
                _ if token.kind == Kind::Comment || is_hash => is_comment = true,
                _ if is_comment && !has_comments => {}
                _ => line.push(token),
            }
        }
        let has_moving_tiles = ["up", "down", "right", "Up", "Down", "Right", "UP", "DOWN", "RIGHT"]
            .iter()
            .any(|way| text.contains(&format!("moves {way}")));
        Self { text, terms, lines, has_moving_tiles, board_starts: valid().map(|found| found.span.start).collect() }
    }

    /// Whether a token has letters, and is more than the name of a value, as in `g=1`.
    pub fn is_word(&self, token: Token) -> bool {
        let word = token.text(self.text);
        match token.kind {
            Kind::Letter(_) => true,
            Kind::Word | Kind::Packed => word.len() > 1 && word.contains(char::is_alphabetic) && times(word).is_none(),
            _ => false,
        }
    }

    pub fn solves(&self, offer: &Offer) -> bool {
        offer.attempt.as_ref().is_ok_and(|attempt| attempt.works_either_way(self.terms.start))
    }

    pub fn is_ellipsis(&self, token: Token) -> bool {
        token.text(self.text).starts_with("..") || token.text(self.text) == "…"
    }

    /// The words of some tokens, without their numbers. A program prints each step with the same wording.
    pub fn wording<'t>(&self, tokens: impl IntoIterator<Item = &'t Token>) -> Vec<String> {
        let own = tokens.into_iter().filter(|token| self.is_word(**token));
        own.flat_map(|token| words(&token.text(self.text).replace("A*", "Astar"))).collect()
    }

    pub fn has_board_in(&self, span: Range<usize>) -> bool {
        let next = self.board_starts.partition_point(|&start| start < span.start);
        self.board_starts.get(next).is_some_and(|&start| start < span.end)
    }

    /// A line among the `lines` of a list, or next to them, that has something else where a move should be. `wording`
    /// is what the list's lines have besides their moves, and `is_like` says whether a word is written as they are.
    pub fn strange_line(&self, lines: &[usize], wording: &[String], is_like: impl Fn(Token) -> bool) -> Option<Token> {
        let (first, last) = (lines[0], lines[lines.len() - 1]);
        let stranger = |at: usize| {
            let line = self.lines.get(at)?;
            let is_own = |token: &&Token| self.wording([*token]).iter().all(|word| wording.contains(word));
            let mut extra =
                line.iter().filter(|it| self.is_word(**it) && !is_own(it) || self.is_ellipsis(**it) && at > first);
            let word = *extra.next().filter(|_| extra.next().is_none())?;
            let (own, has_colon) = (self.wording([&word]), line.iter().any(|token| token.kind == Kind::Colon));
            let has_wording = !wording.is_empty() && self.wording(line).len() == wording.len() + own.len();
            let is_inside =
                (first..last).contains(&at) && (!has_colon || self.wording(line).first() == wording.first());
            let is_item =
                has_wording || is_inside || !has_colon && line.len() <= 2 && (is_like(word) || own.is_empty());
            let is_harmless =
                !own.is_empty() && own.iter().all(|word| is_filler(word)) || line[line.len() - 1].kind == Kind::Colon;
            (is_item && !is_harmless).then_some(word)
        };
        // Where the moves are captions, other text between them belongs to the boards.
        let has_no_board = |pair: &&[usize]| {
            !self.has_board_in(self.lines[pair[0]][0].span().start..self.lines[pair[1]][0].span().start)
        };
        let inner = lines.windows(2).filter(has_no_board).flat_map(|pair| (pair[0] + 1..pair[1]).take(50));
        let is_next_to = |&(at, own): &(usize, usize)| {
            self.lines.get(at).is_some_and(|it| it[0].line.abs_diff(self.lines[own][0].line) == 1)
        };
        let edges =
            [(first.wrapping_sub(1), first), (last + 1, last)].into_iter().filter(is_next_to).map(|edge| edge.0);
        inner.chain(edges).filter(|_| first < last).find_map(stranger)
    }

    /// The label of a list that starts on line `at`, after the tokens `lead`. It may be a heading on the line above.
    pub fn label(&self, at: usize, lead: &[Token]) -> Label {
        const MOST_TOKENS: usize = 16;
        let is_filler = |word: &String| is_in(word, FILLERS) || word == "path";
        let of_words = |tokens: &[Token]| {
            let wording = self.wording(&tokens[tokens.len().saturating_sub(MOST_TOKENS)..]);
            let label = |word: &String| match () {
                () if word == "operators" && wording.iter().any(|own| is_in(own, "path solution")) => Label::Answer,
                () if is_in(word, OPTION_WORDS) => Label::Options,
                () if is_in(word, EXPECTED_WORDS) => Label::Expected,
                () if is_in(word, ANSWER_WORDS) || is_in(word, SEARCHES) => Label::Answer,
                () => Label::None,
            };
            wording.iter().map(label).max().unwrap_or(Label::None)
        };
        let is_heading = |line: &&Vec<Token>| line[line.len() - 1].kind == Kind::Colon || line.len() <= 2;
        let above = at.checked_sub(1).map(|above| &self.lines[above]).filter(is_heading).map(|line| of_words(line));
        match (of_words(lead), above) {
            (Label::None, Some(above)) | (_, Some(above @ Label::Expected))
                if lead.len() < 2 || lead.len() <= MOST_TOKENS && self.wording(lead).iter().all(is_filler) =>
            {
                above
            }
            (own, _) => own,
        }
    }
}
