//! The numbers that a text states, each with the words around it. One of them may be the length of a solution.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::read::token::{Kind, Token};
use crate::read::words::{is_in, words};

const LENGTH_WORDS: &str =
    "moves move steps step length depth cost distance solution path result movimientos movimentos pasos passos";
/// Words for other statistics. On an easy board their numbers often equal the solution's length by chance.
const OTHER_WORDS: &str = "node nodes expanded visited explored generated states iterations queue frontier fringe max time \
    ms seconds memory size heuristic manhattan misplaced hamming inversions";
const ESTIMATE_WORDS: &str = "estimated estimate least bound remaining";
/// A number of moves is known to be that of the answer only if its sentence has no other words than these.
const PLAIN_WORDS: &str = "solved solve solves solution found in of the a number no num total path length len moves move \
    steps takes took taken requires required needed is was it with has puzzle board goal reached reach to minimum \
    shortest count made used answer sequence after bfs dfs ida astar movimientos movimentos";
/// The most different sentences to keep track of. Further new ones are ignored.
const MOST_KEYS: usize = 1000;

/// The most lengths that may be stated in the same words, as by a program that runs several searches.
const MOST_LENGTHS: usize = 4;

/// A number in a sentence.
#[derive(Clone, Debug)]
pub struct StatedNumber {
    /// The sentence with `N` for the number, such as `solved in N moves`. It is the same in each run of a program.
    pub key: String,
    pub value: u32,
    /// The words say that it is a length.
    pub names_length: bool,
    /// They leave no doubt that it is the length of the text's own answer.
    pub is_claim: bool,
    /// These words have no other number elsewhere in the text, as a count of steps would.
    pub is_steady: bool,
    /// From 1.
    pub line: usize,
}

/// The numbers that may be a solution's length. Those whose words show them to be something else are left out.
/// `at_end` are the lines beside the goal, if that is the last board.
pub(super) fn stated(text: &str, lines: &[Vec<Token>], at_end: &Range<usize>) -> Vec<StatedNumber> {
    let mut found = BTreeMap::<String, (StatedNumber, Vec<(u32, usize)>)>::new();
    for line in lines {
        for (at, value) in line.iter().enumerate().filter_map(|(at, token)| Some((at, token.number()?))) {
            if let Some(number) =
                in_sentence(text, line, at, value).filter(|own| found.len() < MOST_KEYS || found.contains_key(&own.key))
            {
                let placed = (value, number.line);
                found.entry(number.key.clone()).or_insert((number, Vec::new())).1.push(placed);
            }
        }
    }
    let with_each = |(number, values): (StatedNumber, Vec<(u32, usize)>)| {
        // A count that goes up or down with each step is no claim.
        let is_steady = values.iter().all(|&(value, _)| value == number.value);
        let number = StatedNumber { is_claim: number.is_claim && is_steady, is_steady, ..number };
        let values = if is_steady { values[..1].to_vec() } else { possible_lengths(values, at_end) };
        values.into_iter().map(move |(value, line)| StatedNumber { value, line, ..number.clone() })
    };
    found.into_values().flat_map(with_each).collect()
}

/// Takes different numbers from sentences with the same words, each with its line, and keeps those that may be a length, last
/// first. A few numbers are all kept. Of many that keep rising, only the last is kept. Any other long series comes from the
/// trace of a search, and only its number for the goal is kept.
fn possible_lengths(mut values: Vec<(u32, usize)>, at_end: &Range<usize>) -> Vec<(u32, usize)> {
    let is_rising = values.is_sorted_by(|left, right| left.0 < right.0);
    let is_of_goal = values.last().is_some_and(|(value, line)| *value > 0 && at_end.contains(line));
    let kept = if values.len() <= MOST_LENGTHS { MOST_LENGTHS } else { (is_rising || is_of_goal).into() };
    values.reverse();
    values.truncate(kept);
    values
}

/// As in `(1) for Uniform Cost Search, (2) for A*`.
fn is_key_of_menu(line: &[Token], at: usize) -> bool {
    const MOST_TOKENS: usize = 80;
    let key =
        |three: &[Token]| three[1].number().filter(|_| (three[0].kind, three[2].kind) == (Kind::Open, Kind::Close));
    let keys = || line.windows(3).take(MOST_TOKENS).filter_map(key);
    line.get(at.wrapping_sub(1)..at + 2).and_then(key).is_some() && keys().take(2).eq([1, 2])
}

fn in_sentence(text: &str, line: &[Token], at: usize, value: u32) -> Option<StatedNumber> {
    const REACH: usize = 6;
    let words_of = |token: &Token| words(&crate::phrase::clipped(token.text(text), 40));
    let near = line[..at].iter().rev().take(REACH).take_while(|token| token.number().is_none());
    let mut before: Vec<String> = near.flat_map(|token| words_of(token).into_iter().rev()).take(3).collect();
    before.reverse();
    // In `depth: 4 nodes: 12`, the word after the 4 belongs to the next number.
    let is_next_label = line.get(at + 2).is_some_and(|token| token.kind == Kind::Colon)
        && line.get(at + 3).is_some_and(|token| matches!(token.kind, Kind::Number(_) | Kind::Quantity));
    let after = line.get(at + 1).filter(|_| !is_next_label).map(words_of).unwrap_or_default();
    let is_among_numbers =
        before.is_empty() && line[..at].iter().rev().take(REACH).any(|token| token.number().is_some());
    let has = |list: &str, words: &[String]| words.iter().any(|word| is_in(word, list));
    // As in `Depth of the goal node: 4`, or `The depth of the goal node was 4`.
    let is_of_goal_node = before.windows(2).any(|pair| pair == ["goal", "node"])
        && line[..at].iter().any(|token| has(LENGTH_WORDS, &words_of(token)));
    // As in `Moves with the Manhattan heuristic: 4`.
    let opens_with_moves = || {
        let opening: Vec<String> = line[..at].iter().take(4).flat_map(words_of).collect();
        has("moves", &opening) && !has(OTHER_WORDS, &opening) && !has(ESTIMATE_WORDS, &opening)
    };
    let is_only_number = at + 1 == line.len() && line[..at].iter().all(|token| token.number().is_none());
    let is_of_moves = is_only_number && has("heuristic manhattan misplaced hamming", &before) && opens_with_moves();
    let is_other = has(OTHER_WORDS, &after)
        || !has(LENGTH_WORDS, &after) && has(OTHER_WORDS, &before) && !is_of_goal_node && !is_of_moves;
    let sentence = || {
        // In `RRD (3 moves)` and `3 moves: RRD`, the moves are no part of the sentence.
        let is_letters =
            |token: Token| token.end - token.start > 1 && token.text(text).chars().all(|c| "UDLR".contains(c));
        let is_aside = at > 1 && line[at - 1].kind == Kind::Open && is_letters(line[at - 2]);
        // Nor are they in `{"moves": "RRD", "length": 3}`.
        let comma = line[..at].iter().rev().take(4).find(|it| it.kind == Kind::Comma).map_or(0, |it| it.start);
        let is_earlier_move =
            |it: &Token| it.start < comma && (is_letters(*it) || is_in(it.text(text), "up down left right"));
        line[if is_aside { at } else { at.saturating_sub(12) }..line.len().min(at + 4)]
            .iter()
            .take_while(|it| it.start <= line[at].start || !matches!(it.kind, Kind::Comma | Kind::Colon))
            .filter(|it| !is_earlier_move(it))
            .flat_map(words_of)
            .collect::<Vec<_>>()
    };
    let around = line[at.saturating_sub(2)..line.len().min(at + 3)].iter();
    let is_list = after.is_empty()
        && around.filter(|it| matches!(it.kind, Kind::Number(_) | Kind::Quantity | Kind::Open | Kind::Arrow)).count()
            > 1;
    let is_step = line.get(at + 1).is_some_and(|next| next.kind == Kind::Colon)
        || line[at].text(text).ends_with('.') && at + 1 < line.len();
    let names_moves = |words: &[String]| {
        has("moves length movimientos movimentos", words)
            || has("steps", words) && has("solved solution path", &sentence())
    };
    let is_claim = !is_list
        && !is_step
        && (names_moves(&after)
            || names_moves(&before[before.len().saturating_sub(2)..]) && !has(LENGTH_WORDS, &after));
    (!is_other && !is_among_numbers && !is_key_of_menu(line, at)).then(|| StatedNumber {
        is_claim: is_claim && sentence().iter().all(|word| is_in(word, PLAIN_WORDS)),
        is_steady: true,
        line: line[at].line as usize + 1,
        names_length: is_of_goal_node || is_of_moves || has(LENGTH_WORDS, &before) || has(LENGTH_WORDS, &after),
        key: [before, vec!["N".to_owned()], after].concat().join(" "),
        value,
    })
}
