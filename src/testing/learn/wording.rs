//! What the words in a program's source say about its answers.

use crate::read::words::{has_word, is_in, words};

/// Searches that need not find a shortest solution: their names, and how a source writes them.
const INEXACT_SEARCHES: [(&str, &[&str]); 3] = [
    ("depth-first search", &["dfs", "depth first"]),
    ("greedy search", &["greedy", "gbfs", "best first"]),
    ("hill climbing", &["hill climbing"]),
];
/// Signs that a shortest solution is wanted. An iterative deepening is often called `dfs`, but it has a limit.
const EXACT_WORDS: &str = "astar star ida idastar iddfs ids deepening bfs breadth uniform ucs dijkstra shortest optimal \
    minimum fewest bound threshold limit maxd maxdepth";

/// The search that a source names, if it names only those whose answers need not be shortest.
pub fn inexact_search(code: &str) -> Option<&'static str> {
    let words = words(code);
    if code.contains("A*") || words.iter().any(|word| is_in(word, EXACT_WORDS)) {
        return None;
    }
    let text = format!(" {} ", words.join(" "));
    let is_named = |spellings: &[&str]| spellings.iter().any(|own| text.contains(&format!(" {own} ")));
    INEXACT_SEARCHES.into_iter().find(|(_, spellings)| is_named(spellings)).map(|(name, _)| name)
}

/// The texts in a source that name all four directions among other words, as a key to the moves does.
pub fn legends(code: &str) -> Vec<String> {
    let is_legend = |text: &&str| {
        (25..200).contains(&text.len()) && ["up", "down", "left", "right"].iter().all(|word| has_word(text, &[word]))
    };
    let quoted = code.lines().flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    quoted.filter(is_legend).map(str::to_owned).collect()
}
