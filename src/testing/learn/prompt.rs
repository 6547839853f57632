//! Reads a *prompt*, the text that a program prints before it waits for input, and suggests replies to it.
//!
//! The suggestions are only guesses. A wrong one costs a run of the program, and is then dropped.

use super::menu::{self, Menu};
use super::wording::{EXACT_NAMES, names_any};
use crate::read::boards::{self, Expected, Role, role_in};
use crate::read::words::{has_word, is_in, words};

const CHOICE_WORDS: [&str; 8] =
    ["choice", "choose", "option", "select", "selection", "algorithm", "heuristic", "method"];
const FILE_WORDS: [&str; 2] = ["file", "filename"];
const SIZE_WORDS: [&str; 7] = ["size", "dimension", "dimensions", "side", "width", "height", "columns"];
const LIMIT_WORDS: [&str; 4] = ["limit", "max", "maximum", "depth"];
const BOARD_WORDS: [&str; 16] = [
    "board",
    "puzzle",
    "state",
    "matrix",
    "grid",
    "configuration",
    "row",
    "tile",
    "tiles",
    "numbers",
    "value",
    "values",
    "element",
    "elements",
    "estado",
    "node",
];
const REQUEST_WORDS: [&str; 7] = ["enter", "input", "type", "give", "provide", "insert", "please"];
/// A question with one of these offers something other than the answer to a given board.
const UNWANTED_WORDS: &str = "default random again another trace verbose tree trees during log debug";
const REFUSAL_WORDS: [&str; 5] = ["invalid", "incorrect", "wrong", "error", "unsolvable"];
/// Names of searches that find shortest solutions, and of heuristics that keep them so.
const SEARCH_NAMES: [&str; 10] = ["astar", "a*", "a_star", "ast", "manhattan", "bfs", "ucs", "ida*", "h2", "h1"];
/// So high that the program is never blamed for stopping at a limit that tilesh chose.
const NO_LIMIT: &str = "100000000";
/// How many sentences from the end may say what the program is asking for.
const REACH: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Board(Role),
    /// The name of a file that holds the board.
    File,
    /// An entry of a menu: what to type, and its words.
    Choice(String, String),
    /// It may hold placeholders.
    Text(String),
}

pub struct Prompt<'a> {
    text: &'a str,
    /// Its sentences, last first.
    sentences: Vec<&'a str>,
    menu: Option<Menu>,
}

impl<'a> Prompt<'a> {
    pub fn new(printed: &'a str) -> Self {
        const MOST_BYTES: usize = 2000;
        let text = &printed[printed.ceil_char_boundary(printed.len().saturating_sub(MOST_BYTES))..];
        Self { text, sentences: sentences(text).collect(), menu: Menu::last_in(text) }
    }

    /// Whether it asks for something other than the start board, such as a choice, a size or the goal.
    pub fn asks_for_more(&self) -> bool {
        !matches!(self.replies("").first(), None | Some(Reply::Board(Role::Start) | Reply::File))
    }

    pub fn offers_choice(&self) -> bool {
        self.menu.is_some() || key_of_exact_search(self.question()).is_some()
    }

    /// Whether it says that the last reply was not accepted.
    pub fn is_refusal(&self) -> bool {
        self.sentences.iter().any(|sentence| has_word(sentence, &REFUSAL_WORDS))
    }

    /// The question itself, without the instructions before it.
    fn question(&self) -> &str {
        self.sentences.first().map_or("", |sentence| sentence.trim())
    }

    pub fn last_line(&self) -> &str {
        self.text.lines().rfind(|line| line.contains(char::is_alphabetic)).unwrap_or_default()
    }

    /// The replies to try, likeliest first. `code` is the program's source, or empty.
    pub fn replies(&self, code: &str) -> Vec<Reply> {
        if let Some(replies) = self.yes_or_no() {
            return replies;
        }
        let choices = self.menu.iter().flat_map(Menu::best).map(|(key, words)| Reply::Choice(key, words));
        let after_menu = &self.text[self.menu.as_ref().map_or(0, |menu| menu.end)..];
        let count = sentences(after_menu).count().min(REACH);
        let asked = (0..count).flat_map(|at| self.asked_in(at, code));
        // "Choose a puzzle" after a menu asks for one of its entries.
        let mut replies: Vec<Reply> = match has_word(after_menu, &CHOICE_WORDS) {
            true => choices.chain(asked).collect(),
            false => asked.chain(choices).collect(),
        };
        replies.splice(..0, self.worded_choice());
        if replies.is_empty() && self.is_question() {
            replies = [Reply::Board(Role::Start)].into_iter().chain(self.numbers()).chain(texts([""])).collect();
        }
        let is_new = |&(at, reply): &(usize, &Reply)| !replies[..at].contains(reply);
        replies.iter().enumerate().filter(is_new).map(|(_, reply)| reply.clone()).collect()
    }

    /// The word for giving one's own board, in a question such as `(custom/premade)` or `Type "manual" or "random"`.
    fn worded_choice(&self) -> Option<Reply> {
        let line = self.last_line().rsplit(": ").find(|part| part.contains(char::is_alphabetic))?;
        let quoted = line.split(['"', '\'']).skip(1).step_by(2);
        let mut words =
            items_in_brackets(line).into_iter().chain(quoted).filter(|it| it.chars().all(char::is_alphabetic));
        let word = words.find(|word| has_word(word, menu::OWN_BOARD)).filter(|_| self.menu.is_none())?;
        Some(Reply::Choice(word.to_owned(), word.to_owned()))
    }

    /// Whether it plainly asks for something. Other text may be the output of a search that is still running.
    pub fn is_question(&self) -> bool {
        let asks = |sentence: &&str| has_word(sentence, &REQUEST_WORDS);
        self.offers_choice()
            || self.text.trim_end().ends_with([':', '?', '>'])
            || self.sentences.iter().take(REACH).any(asks)
    }

    /// Numbers for a choice whose keys are not shown, unless one of them might start a search that must not be chosen.
    fn numbers(&self) -> Vec<Reply> {
        if self.menu.is_some() || menu::is_avoided(self.text) { Vec::new() } else { texts(["1", "2"]) }
    }

    fn yes_or_no(&self) -> Option<Vec<Reply>> {
        let line = self.last_line().replace([' ', '\'', '"'], "");
        let spellings = [["yes", "no"], ["Yes", "No"], ["YES", "NO"], ["y", "n"], ["Y", "N"], ["Y", "n"], ["y", "N"]];
        let is_offered = |[yes, no]: &[&str; 2]| ["/", "or"].iter().any(|or| line.contains(&format!("{yes}{or}{no}")));
        let as_digits =
            line.to_lowercase().contains("1foryes").then_some(["1", if line.contains('0') { "0" } else { "2" }]);
        let [yes, no] = as_digits.or_else(|| spellings.into_iter().find(is_offered))?;
        let is_unwanted = words(self.question()).iter().any(|word| is_in(word, UNWANTED_WORDS));
        Some(texts(if is_unwanted { [no, yes] } else { [yes, no] }))
    }

    /// The replies to one sentence, counted from the end. There are none if it does not say what it wants.
    fn asked_in(&self, at: usize, code: &str) -> Vec<Reply> {
        let sentence = self.sentences[at];
        let (lower, names_board) = (sentence.to_lowercase(), has_word(sentence, &BOARD_WORDS));
        if lower.contains("press enter") && !names_board || lower.contains("any key") {
            texts([""])
        } else if let Some(key) =
            key_to_see_more(sentence).or(key_of_exact_search(sentence)).filter(|_| self.menu.is_none())
        {
            texts([key])
        } else if has_word(sentence, &FILE_WORDS) {
            vec![Reply::File]
        } else if has_word(sentence, &CHOICE_WORDS) && self.menu.is_none() {
            [search_names(sentence, ""), offered_in(sentence), search_names(self.text, code), self.numbers()].concat()
        } else if lower.contains("number of tiles") {
            texts(["{tile-count}"])
        } else if has_word(sentence, &["index"]) && has_word(sentence, &["zero", "blank", "empty"]) {
            // A course that asks so takes -1 for a goal with the blank last.
            texts(["-1", "{blank}"])
        } else if has_word(sentence, &SIZE_WORDS) || lower.contains("number of rows") {
            let mut sizes = texts(["{width}", "{tile-count}", "{height} {width}"]);
            if sentence.contains("15") && !sentence.contains('4') {
                sizes.swap(0, 1);
            } else if has_word(sentence, &["m", "rows"]) && has_word(sentence, &["n", "columns"]) {
                sizes.rotate_right(1);
            }
            sizes.into_iter().chain(self.boards(at).filter(|_| names_board)).collect()
        } else if has_word(sentence, &LIMIT_WORDS) {
            let has_default = self.sentences[..=at].iter().any(|sentence| has_word(sentence, &["default"]));
            texts([if has_default { "" } else { NO_LIMIT }])
        } else if names_board || role_in(sentence).is_some() {
            self.boards(at).collect()
        } else {
            Vec::new()
        }
    }

    /// The start or the goal, whichever was last asked for, and then the other.
    fn boards(&self, at: usize) -> impl Iterator<Item = Reply> {
        // "Press Enter when finished" names no goal.
        let asks = |&(place, sentence): &(usize, &&str)| {
            place == at || has_word(sentence, &REQUEST_WORDS) && !has_word(sentence, &["when"])
        };
        let role = self.sentences.iter().enumerate().skip(at).filter(asks).find_map(|(_, own)| role_in(own));
        let roles = if role == Some(Role::Goal) { &[Role::Goal, Role::Start][..] } else { &[Role::Start] };
        roles.iter().map(|&role| Reply::Board(role))
    }

    /// The placeholders for a board, likeliest first.
    pub fn forms(&self) -> Vec<&'static str> {
        let example = boards::boards(self.text, &Expected::default()).pop().map(|found| &self.text[found.span]);
        let likeliest = match example {
            _ if has_word(self.question(), &["row"]) && has_word(self.text, &["comma", "commas"]) => "grid-commas",
            Some(example) if example.contains(',') => "commas",
            Some(example) if !example.contains(char::is_whitespace) => "packed",
            _ if has_word(self.text, &["comma", "commas"]) => "commas",
            _ if has_word(self.question(), &["value", "element", "tile", "position", "coordinate"]) => "lines",
            _ if has_word(self.text, &["row", "rows"]) => "grid",
            _ => "cells",
        };
        let by_rows = ["grid-packed", "grid-commas"].into_iter().filter(|_| has_word(self.text, &["row", "rows"]));
        let others = ["cells", "grid", "lines", "packed", "commas"].into_iter().chain(by_rows);
        let others = others.filter(|&form| form != likeliest);
        [likeliest].into_iter().chain(others).collect()
    }

    /// How it says to write the blank.
    pub fn blank(&self) -> Option<&'static str> {
        let line = self.text.lines().rev().find(|line| has_word(line, &["blank", "empty", "hole", "gap"]))?;
        let is_written =
            |blank: &&str| line.split([' ', '\'', '"', '(', ')', ',', '.', ':', '=']).any(|word| word == *blank);
        ["0", "_", "-1", "*", "x", "X", "b", "B", "#", "-", "9"].into_iter().find(is_written)
    }
}

/// The sentences of a text, last first. Prompts that were answered stand on one line, with only a colon between them.
fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.rsplit(['\n', ':', '?']).filter(|part| part.contains(char::is_alphabetic))
}

/// The 1 of "Press 1 to see the path".
fn key_to_see_more(sentence: &str) -> Option<&str> {
    let (before, after) = sentence.split_once(" to ")?;
    let key = before.rsplit(' ').next()?.trim_matches(['"', '\'']);
    (key.len() == 1 && has_word(after, &["view", "see", "show", "print", "display"])).then_some(key)
}

/// The 1 of "1 for BFS, otherwise DFS".
fn key_of_exact_search(sentence: &str) -> Option<&str> {
    let (before, after) = sentence.split_once(" for ")?;
    let (key, name) = (before.rsplit(' ').next()?, after.split([',', ' ']).next()?);
    (key.len() == 1 && names_any(name, EXACT_NAMES)).then_some(key)
}

fn texts<const N: usize>(texts: [&str; N]) -> Vec<Reply> {
    texts.map(|text| Reply::Text(text.to_owned())).to_vec()
}

/// The `M` and the `E` of `Heuristic (M / E)`.
fn items_in_brackets(sentence: &str) -> Vec<&str> {
    let list = sentence.rsplit_once(['(', '[']).and_then(|(_, rest)| rest.split([')', ']']).next()).unwrap_or_default();
    let items = list.split(['/', ',', '|']).flat_map(|item| item.split(" or "));
    items.map(|item| item.trim_matches([' ', '"', '\''])).filter(|item| !item.is_empty() && *item != list).collect()
}

/// The first few of the replies in a sentence's brackets, but for those that name a search which must not be chosen.
fn offered_in(sentence: &str) -> Vec<Reply> {
    let mut items = items_in_brackets(sentence);
    items.retain(|item| !menu::is_avoided(item));
    // A letter may stand for any search, but no heuristic is avoided.
    items.retain(|item| item.len() > 2 || has_word(sentence, &["heuristic"]));
    items.sort_by_key(|item| !item.to_lowercase().starts_with("man") && !item.eq_ignore_ascii_case("m"));
    items.into_iter().take(2).map(|item| Reply::Text(item.to_owned())).collect()
}

/// The names of good searches as the prompt spells them, and then those that the source has in quotes.
fn search_names(prompt: &str, code: &str) -> Vec<Reply> {
    let words = || prompt.split(|c: char| !c.is_alphanumeric() && !"*_".contains(c));
    let offered = SEARCH_NAMES.iter().filter_map(|name| words().find(|word| word.eq_ignore_ascii_case(name)));
    let quoted =
        SEARCH_NAMES.iter().filter_map(|name| code.split(['\'', '"']).find(|word| word.eq_ignore_ascii_case(name)));
    offered.chain(quoted).take(3).map(|name| Reply::Text(name.to_owned())).collect()
}
