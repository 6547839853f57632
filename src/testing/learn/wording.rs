//! What the words in a program's source and output say about its answers.

use crate::read::words::{has_word, is_in, words};

/// Searches that need not find a shortest solution: their names, and how a source writes them.
const GREEDY: (&str, &[&str]) =
    ("greedy search", &["greedy", "gbfs", "best first", "heuristic search", "hill climbing"]);
const DEPTH_FIRST: (&str, &[&str]) = ("depth-first search", &["dfs", "depth first"]);
const A_STAR_WORDS: &str = "astar star ida idastar";
/// Other signs that a shortest solution is wanted. An iterative deepening is often called `dfs`, but it has a limit.
const EXACT_WORDS: &str = "iddfs ids deepening bfs breadth uniform ucs dijkstra shortest optimal minimum fewest bound \
    threshold limit maxd maxdepth";

/// The search that may have given an answer which is not shortest, if a source names one and does not name A*.
pub fn inexact_search(code: &str) -> Option<&'static str> {
    let words = words(code);
    let has = |list: &str| words.iter().any(|word| is_in(word, list));
    let text = format!(" {} ", words.join(" "));
    let named = |(name, spellings): (&'static str, &[&str])| {
        spellings.iter().any(|own| text.contains(&format!(" {own} "))).then_some(name)
    };
    let search = named(GREEDY).or_else(|| named(DEPTH_FIRST).filter(|_| !has(EXACT_WORDS)));
    search.filter(|_| !code.contains("A*") && !has(A_STAR_WORDS))
}

/// The texts in a source that name all four directions among other words, as a key to the moves does.
pub fn legends(code: &str) -> Vec<String> {
    let is_legend = |text: &&str| {
        (25..200).contains(&text.len()) && ["up", "down", "left", "right"].iter().all(|word| has_word(text, &[word]))
    };
    let quoted = code.lines().flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    quoted.filter(is_legend).map(str::to_owned).collect()
}

const YES: [&str; 9] = ["solved", "solvable", "success", "found", "reached", "possible", "reachable", "true", "yes"];
const NO: [&str; 9] = ["no", "not", "t", "cannot", "never", "false", "fail", "failed", "failure"];

/// Whether an output ends by saying that its board can be solved.
pub fn says_yes(text: &str) -> bool {
    let last = text.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
    has_word(last, &YES) && !has_word(last, &NO)
}
