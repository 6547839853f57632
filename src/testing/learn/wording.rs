//! What the words in a program's source and output say about its answers.

use crate::read::words::{has_word, is_in, words};

/// The names of searches that find shortest solutions, and of the heuristics that keep them so.
pub const EXACT_NAMES: &str =
    "astar star ida idastar bfs breadth ucs uniform dijkstra iddfs ids manhattan misplaced hamming euclidean";
/// Words that name another search, or a variant that promises no shortest solution.
pub const INEXACT_NAMES: &str = "dfs depth dls greedy gbfs best weighted beam hill annealing inadmissible nilsson";

const GREEDY_NAMES: [&str; 5] = ["greedy", "gbfs", "best first", "heuristic search", "hill climbing"];
const DEPTH_FIRST_NAMES: [&str; 2] = ["dfs", "depth first"];
const A_STAR_WORDS: &str = "astar star ida idastar";
/// Other signs that a shortest solution is wanted.
const EXACT_WORDS: &str = "iddfs ids deepening bfs breadth uniform ucs dijkstra shortest optimal minimum fewest bound \
    threshold maxd maxdepth";
/// An iterative deepening is often called `dfs`, but it has a limit.
const LIMIT_WORDS: &str = "limit";

const HEURISTIC_WORDS: &str = "heuristic manhattan misplaced hamming hval hvalue hscore hcost priority";
const COST_WORDS: &str = "g gn gx gscore gval f fn fx fscore fval depth level";

/// Whether a text has one of some names. `A*` counts as `astar`.
pub fn names_any(text: &str, names: &str) -> bool {
    search_words(text).iter().any(|word| is_in(word, names))
}

fn search_words(text: &str) -> Vec<String> {
    words(&text.replace("A*", " astar ").replace("a*", " astar "))
}

/// The search that the lines above an answer name.
pub enum Label {
    /// One that finds shortest solutions, with the word for it.
    Exact(String),
    /// Any other, or several.
    Other,
}

impl Label {
    pub fn in_lines(lines: &[&str]) -> Option<Self> {
        // "Depth" and "best" are common words, so alone they name no search.
        let names_search = |line: &&&str| names_any(line, EXACT_NAMES) || names_any(line, "dfs greedy gbfs");
        let mut names = lines.iter().filter(names_search).peekable();
        let search = |line: &str| search_words(line).into_iter().find(|word| is_in(word, EXACT_NAMES));
        let first = search(names.peek()?);
        // With a heuristic, BFS stands for best-first search.
        let is_best_first = |line: &str| {
            names_any(line, "bfs") && (names_any(line, HEURISTIC_WORDS) || names_any(line, "h heuristique euclidean"))
        };
        let is_variant = |line: &str| {
            names_any(line, INEXACT_NAMES) || names_any(line, "rbfs bidirectional w") || is_best_first(line)
        };
        let is_exact = names.all(|line| !is_variant(line) && search(line) == first);
        Some(first.filter(|_| is_exact).map_or(Self::Other, Self::Exact))
    }
}

/// A search that need not find a shortest solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InexactSearch {
    Greedy,
    DepthFirst,
    UnnamedGreedy,
}

impl InexactSearch {
    /// The one that the source of a program shows, unless it names A* too.
    pub fn of_source(file: &str, code: &str) -> Option<Self> {
        let headings: String =
            code.lines().filter(|line| line.trim_start().starts_with("def ")).chain([file]).collect();
        let headings = words(&headings);
        // The `f` of a formatted string is no f = g + h.
        let all = words(&format!("{file} {}", code.replace("A*", " astar ").replace("f\"", "\"").replace("f'", "'")));
        let has = |words: &[String], list: &str| words.iter().any(|word| is_in(word, list));
        let text = format!(" {} ", all.join(" "));
        let names = |names: &[&str]| names.iter().any(|name| text.contains(&format!(" {name} ")));
        let is_exact = |words: &[String]| has(words, EXACT_WORDS) || has(words, LIMIT_WORDS);
        match () {
            // A comment may compare the search with A*, so the names of the file and its functions count first.
            () if has(&headings, "greedy gbfs") && !has(&headings, A_STAR_WORDS) && !is_exact(&headings) => {
                Some(Self::Greedy)
            }
            () if has(&all, A_STAR_WORDS) => None,
            () if has(&headings, "dfs") && has(&all, "stack") && !has(&all, EXACT_WORDS) => Some(Self::DepthFirst),
            () if names(&GREEDY_NAMES) => Some(Self::Greedy),
            () if is_exact(&all) => None,
            () if names(&DEPTH_FIRST_NAMES) => Some(Self::DepthFirst),
            () => (has(&all, HEURISTIC_WORDS) && !has(&all, COST_WORDS) && !code.lines().any(adds_cost))
                .then_some(Self::UnnamedGreedy),
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Greedy => "greedy search",
            Self::DepthFirst => "depth-first search",
            Self::UnnamedGreedy => "a heuristic and no cost so far, as in a greedy search",
        }
    }
}

/// Whether a line works with the cost so far. A cost that is in no sum is only the heuristic's value.
fn adds_cost(line: &str) -> bool {
    ["moves + 1", "steps + 1", "moves+1", "steps+1"].iter().any(|sum| line.contains(sum))
        || line.to_lowercase().contains("cost") && line.replace("++", "").contains('+')
        || adds_to_heuristic(line)
}

/// As `moves + manhattan(board)` does, whatever the cost so far is called.
fn adds_to_heuristic(line: &str) -> bool {
    let is_sum = |(left, right): (&str, &str)| {
        let call = left.trim_end().strip_suffix(')').and_then(|it| it.rsplit_once('(')).map_or(left, |(name, _)| name);
        let terms =
            [call.trim_end().rsplit([' ', ',', '(', '=']).next(), right.trim_start().split([' ', ',', '(']).next()];
        !right.starts_with(['=', '+']) && terms.into_iter().flatten().any(|term| names_any(term, HEURISTIC_WORDS))
    };
    let parts: Vec<&str> = line.split('+').collect();
    !line.contains("abs")
        && !line.contains("++")
        && !line.contains('"')
        && parts.windows(2).any(|pair| is_sum((pair[0], pair[1])))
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
