//! Finds a menu in a program's output, and ranks its entries by how likely each is to lead to a solved board.

use std::cmp::Reverse;

use super::wording::{INEXACT_NAMES, names_any};
use crate::read::words::{has_word, words};

/// The words of an entry for typing in a board.
pub const OWN_BOARD: &[&str] =
    &["own", "custom", "customized", "manual", "manually", "enter", "input", "specify", "user"];
const SCORES: [(&[&str], i32); 5] = [
    (OWN_BOARD, 3),
    (&["star", "astar"], 2),
    // It is quicker than other heuristics, so it can be tried on farther boards.
    (&["manhattan"], 2),
    (&["bfs", "breadth", "uniform", "ucs", "solve"], 1),
    (&["random", "randomly", "generate", "default", "predefined", "example", "demo", "help", "play", "file"], -4),
];
const MOST_TRIED: usize = 3;

pub struct Menu {
    /// What to type for each entry, and its words.
    entries: Vec<(char, String)>,
    /// The end of the last entry's words, in bytes.
    pub end: usize,
}

impl Menu {
    pub fn last_in(text: &str) -> Option<Self> {
        runs_of_keys(text).iter().rev().find_map(|keys| Self::of_keys(text, keys))
    }

    /// `None` unless there are several entries, with different words. `Row 1: Row 2:` is no menu.
    fn of_keys(text: &str, keys: &[Key]) -> Option<Self> {
        let after = |at: usize| {
            let rest = &text[keys[at] + 1..keys.get(at + 1).copied().unwrap_or(text.len())];
            rest.split(['\n', '?']).next().unwrap_or_default()
        };
        let before = |at: usize| {
            let rest = &text[at.checked_sub(1).map_or(0, |last| keys[last] + 1)..keys[at]];
            rest.rsplit('\n').next().unwrap_or_default()
        };
        // In `BFS (1) or A* (2)`, the words come first.
        let last = keys.len().checked_sub(1)?;
        let words_come_first = !after(last).contains(char::is_alphabetic);
        let entry = |at: usize| {
            let words = if words_come_first { before(at) } else { after(at) };
            let words = words.trim_end().trim_end_matches(" or").trim_start_matches(|c: char| !c.is_alphanumeric());
            let is_end = |c: char| c.is_alphanumeric() || c == '*' || c == ')' && words.contains('(');
            let words = words.trim_end_matches(|c: char| !is_end(c));
            Some((char::from(text.as_bytes()[keys[at]]), words.to_owned())).filter(|_| words.len() > 1)
        };
        let entries: Vec<(char, String)> = (0..keys.len()).map(entry).collect::<Option<_>>()?;
        let differ = words(&entries[0].1) != words(&entries.get(1)?.1) || entries[0].1.contains(char::is_numeric);
        let is_list_of_cells = keys.iter().any(|&key| has_word(word_before(text, key), &["row", "tile", "step"]));
        let end = keys[last] + 1 + if words_come_first { 0 } else { after(last).len() };
        (differ && !is_list_of_cells).then_some(Self { entries, end })
    }

    /// The entries worth trying, best first: what to type, and their words.
    pub fn best(&self) -> Vec<(String, String)> {
        let mut scored: Vec<_> = self.entries.iter().filter_map(|entry| Some((score(&entry.1)?, entry))).collect();
        scored.sort_by_key(|&(score, _)| Reverse(score));
        scored.into_iter().take(MOST_TRIED).map(|(_, (key, words))| (key.to_string(), words.clone())).collect()
    }
}

/// Whether some words end the program, or start a search that does not promise a shortest solution. Such a search is never
/// chosen, since the program would be blamed for doing what it says.
pub fn is_avoided(text: &str) -> bool {
    names_any(text, INEXACT_NAMES) || has_word(text, &["exit", "quit"])
}

/// `None` for an entry that must not be chosen.
fn score(entry: &str) -> Option<i32> {
    let entry = entry.replace('*', " star ");
    let has = |wanted: &[&str]| has_word(&entry, wanted);
    // A heuristic of the author's own may well be meant to trade the shortest solution for speed.
    let is_experiment = has(&["heuristic"]) && has(&["custom", "own"]);
    let is_avoided = is_avoided(&entry) && !has(&["iterative", "deepening"]) || is_experiment;
    (!is_avoided).then(|| SCORES.iter().filter(|(wanted, _)| has(wanted)).map(|(_, score)| score).sum())
}

/// The offset of the digit or letter that selects an entry. It is always one byte long.
type Key = usize;

/// The runs of keys that count up from 0 or 1, and the runs of different letters.
fn runs_of_keys(text: &str) -> Vec<Vec<Key>> {
    let mut runs = Vec::<Vec<Key>>::new();
    let keys: Vec<(usize, u8)> = text.bytes().enumerate().filter(|&(at, _)| is_key(text, at)).collect();
    for (place, &(at, key)) in keys.iter().enumerate() {
        let own = |&key: &Key| text.as_bytes()[key];
        let is_next = |run: &&mut Vec<Key>| match key.is_ascii_digit() {
            true => run.last().is_some_and(|last| own(last) + 1 == key),
            false => run.iter().map(own).all(|other| other.is_ascii_alphabetic() && other != key),
        };
        let is_first = key == b'1'
            || key == b'0' && keys.get(place + 1).is_some_and(|next| next.1 == b'1')
            || key.is_ascii_alphabetic();
        match runs.last_mut().filter(is_next) {
            Some(run) => run.push(at),
            None if is_first => runs.push(vec![at]),
            None => {}
        }
    }
    runs
}

/// Whether a byte is a key, as in `1.`, `[1]`, `"1"`, `1 - BFS`, `1 for BFS`, `press 1` and `a)`.
fn is_key(text: &str, at: usize) -> bool {
    let key = text.as_bytes()[at];
    if !key.is_ascii_alphanumeric() {
        return false;
    }
    let (before, after) = (&text[..at], &text[at + 1..]);
    let is_apart = !before.ends_with(|c: char| c.is_alphanumeric() || "-./".contains(c))
        && !after.chars().take(2).any(|c| c.is_ascii_digit())
        && !after.starts_with(char::is_alphabetic);
    let is_cell =
        before.trim_end_matches([' ', ',']).ends_with(|c: char| c.is_ascii_digit()) && after.starts_with([']', ')']);
    let starts_line = before.rsplit('\n').next().is_some_and(|line| line.trim().is_empty());
    let is_quoted = before.ends_with(['"', '\'', '“', '‘']) && after.starts_with(['"', '\'', '”', '’']);
    let is_asked_for = has_word(word_before(text, at), &["press", "enter", "type"]);
    let has_sign = after.trim_start_matches(' ').starts_with(['.', ':', '-', '=', '>', '\t']);
    let has_link = [" for ", " to ", " if "].iter().any(|word| after.starts_with(word));
    // A lone letter may be the word "a", or the `n` of `h(n)`, so it needs more signs than a digit does.
    let is_marked = match key.is_ascii_digit() {
        true => {
            let starts_entry = starts_line && after.trim_start_matches(' ').starts_with(char::is_alphabetic);
            after.starts_with([')', ']']) || has_sign || has_link || is_asked_for || starts_entry
        }
        false => {
            let is_argument = before.strip_suffix(['(', '[']).is_some_and(|rest| rest.ends_with(char::is_alphanumeric));
            let is_listed = is_asked_for || before.ends_with(", ") || before.ends_with(" or ");
            after.starts_with([')', ']']) && !is_argument || has_sign && starts_line || has_link && is_listed
        }
    };
    is_apart && !is_cell && (is_quoted || is_marked)
}

fn word_before(text: &str, key: Key) -> &str {
    text[..key].trim_end_matches(' ').rsplit([' ', '\n']).next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::Menu;

    #[test]
    fn the_best_entry_is_found_in_any_layout() {
        for (text, best) in [
            ("1. Depth-first\n2. Breadth-first\n3. A* search\n4. Exit\nYour choice (1-4): ", Some("3")),
            ("Type \"1\" to use a default puzzle, or \"2\" to enter your own puzzle.\n", Some("2")),
            ("“1” default puzzle\n“2” your own puzzle\n", Some("2")),
            ("[0] quit\n[1] random board\n[2] custom board\n> ", Some("2")),
            ("Greedy (1) or BFS (2)? ", Some("2")),
            ("Generate a board (1) or give one (2): ", Some("2")),
            ("For DFS press 1\nFor A* press 2\n", Some("2")),
            ("a) misplaced tiles\nb) Manhattan distance\n", Some("b")),
            ("Enter r for a random board, c to give your own, or e to exit\n", Some("c")),
            ("1. h(n) = 0\n2. h(n) = Manhattan distance\n", Some("2")),
            ("Enter 1 for BFS, 2 for greedy best-first: ", Some("1")),
            ("1 - Misplaced\n2 - Manhattan\n(Type \"1,\" or \"2\")\n", Some("2")),
            ("[4, 5, 6]\n[7, 8, 0]\n1) Uniform cost\n2) A* search\nYour choice: ", Some("2")),
            ("Enter row 1: Enter row 2: Enter row 3: Solving", None),
            ("1 2 3\n4 5 6\n7 8 0\nTook 1.5 s, or 2.5 with printing", None),
        ] {
            let found = Menu::last_in(text).map(|menu| menu.best().remove(0).0);
            assert_eq!(found.as_deref(), best, "{text}");
        }
    }
}
