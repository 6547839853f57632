//! What the words in a program's source and output say about its answers.

use crate::read::words::{has_word, is_in, words};

/// The names of searches that find shortest solutions, and of the heuristics that keep them so.
pub const EXACT_NAMES: &str =
    "astar star ida idastar bfs breadth ucs uniform dijkstra iddfs ids manhattan misplaced hamming euclidean";
/// Words that name another search, or a variant that promises no shortest solution.
pub const INEXACT_NAMES: &str = "dfs depth dls greedy gbfs best weighted beam hill annealing inadmissible nilsson";

/// Searches that need not find a shortest solution: their names, and how a source writes them.
const GREEDY: (&str, &[&str]) =
    ("greedy search", &["greedy", "gbfs", "best first", "heuristic search", "hill climbing"]);
const DEPTH_FIRST: (&str, &[&str]) = ("depth-first search", &["dfs", "depth first"]);
const UNNAMED_GREEDY: &str = "a heuristic and no cost so far, as in a greedy search";
const A_STAR_WORDS: &str = "astar star ida idastar";
/// Other signs that a shortest solution is wanted. An iterative deepening is often called `dfs`, but it has a limit.
const EXACT_WORDS: &str = "iddfs ids deepening bfs breadth uniform ucs dijkstra shortest optimal minimum fewest bound \
    threshold limit maxd maxdepth";

const HEURISTIC_WORDS: &str = "heuristic manhattan misplaced hamming hval hvalue hscore hcost";
const COST_WORDS: &str = "g gn gx gscore gval f fn fx fscore fval cost depth level";

/// Whether a text has one of some names. `A*` counts as `astar`.
pub fn names_any(text: &str, names: &str) -> bool {
    search_words(text).iter().any(|word| is_in(word, names))
}

fn search_words(text: &str) -> Vec<String> {
    words(&text.replace("A*", " astar ").replace("a*", " astar "))
}

/// Whether the lines above an answer name one search, and that is one which finds shortest solutions. `None` if they name none.
pub fn names_exact_search(lines: &[&str]) -> Option<bool> {
    // "Depth" and "best" are common words, so alone they name no search.
    let names_search = |line: &&&str| names_any(line, EXACT_NAMES) || names_any(line, "dfs greedy gbfs");
    let mut names = lines.iter().filter(names_search).peekable();
    let search = |line: &str| search_words(line).into_iter().find(|word| is_in(word, EXACT_NAMES));
    let first = search(names.peek()?);
    Some(names.all(|line| {
        !names_any(line, INEXACT_NAMES) && !names_any(line, "rbfs bidirectional w") && search(line) == first
    }))
}

/// The search that may have given an answer which is not shortest, if the source of a program shows one and not A*.
pub fn inexact_search(file: &str, code: &str) -> Option<&'static str> {
    // A comment may compare the search with A*, so the names of the file and its functions count first.
    let headings: String = code.lines().filter(|line| line.trim_start().starts_with("def ")).chain([file]).collect();
    let (headings, words) = (
        words(&headings),
        words(&format!("{file} {}", code.replace("A*", " astar ").replace("f\"", "\"").replace("f'", "'"))),
    );
    let has = |words: &[String], list: &str| words.iter().any(|word| is_in(word, list));
    if has(&headings, "greedy gbfs") && !has(&headings, A_STAR_WORDS) && !has(&headings, EXACT_WORDS) {
        return Some(GREEDY.0);
    }
    let text = format!(" {} ", words.join(" "));
    let named = |(name, spellings): (&'static str, &[&str])| {
        spellings.iter().any(|own| text.contains(&format!(" {own} "))).then_some(name)
    };
    let only_heuristic = (has(&words, HEURISTIC_WORDS) && !has(&words, COST_WORDS)).then_some(UNNAMED_GREEDY);
    let search = named(GREEDY).or_else(|| named(DEPTH_FIRST).or(only_heuristic).filter(|_| !has(&words, EXACT_WORDS)));
    search.filter(|_| !has(&words, A_STAR_WORDS))
}

/// Whether a source names a search that promises no shortest solution, whatever others it has.
pub fn has_inexact_search(code: &str) -> bool {
    names_any(code, "dfs greedy gbfs")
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
    // The board that it ended on may follow.
    let lines = text.lines().rev().filter(|line| !line.trim().is_empty()).take(8);
    let last = { lines }.find(|line| has_word(line, &YES) || has_word(line, &NO)).unwrap_or_default();
    has_word(last, &YES) && !has_word(last, &NO)
}
