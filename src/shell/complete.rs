//! What Tab offers and what the prompt hints, from the command table.

use super::arguments::Takes;
use super::arguments::options::HEURISTIC;
use super::commands::{COMMANDS, Command};
use super::session::Session;
use crate::puzzle::Puzzle;
use crate::read::words;
use crate::shell::arguments::search;

/// The ways to finish the word that ends a line.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Completions {
    /// Where that word starts.
    pub start: usize,
    pub words: Vec<String>,
    /// It may also be a path.
    pub may_be_path: bool,
}

/// The finished words of the last statement, and the word that is being typed.
fn split(line: &str) -> (Vec<&str>, &str) {
    let statement = line.rsplit([';', '\n']).next().unwrap_or_default();
    let partial = statement.rsplit(char::is_whitespace).next().unwrap_or_default();
    (statement[..statement.len() - partial.len()].split_whitespace().collect(), partial)
}

pub(crate) fn complete(session: &Session, line: &str) -> Completions {
    let (done, partial) = split(line);
    let (name, partial) =
        partial.split_once('=').map_or((done.last().copied(), partial), |(name, value)| (Some(name), value));
    let (mut words, may_be_path) = match done.first().map(|name| COMMANDS.find(name)) {
        None => (COMMANDS.all().map(|command| command.name.to_owned()).collect(), false),
        Some(Err(_)) => (Vec::new(), false),
        // What follows is a program and its arguments.
        Some(Ok(command)) if done.contains(&"--") => (Vec::new(), command.takes_paths()),
        Some(Ok(command)) => candidates(session, command, &done[1..], name, partial),
    };
    words.retain(|word| word.get(..partial.len()).is_some_and(|start| start.eq_ignore_ascii_case(partial)));
    words.sort_unstable();
    Completions { start: line.len() - partial.len(), words, may_be_path }
}

/// What may follow the words `before`, and whether a path may. `previous` may be an option that awaits its value.
fn candidates(
    session: &Session,
    command: &Command,
    before: &[&str],
    previous: Option<&str>,
    partial: &str,
) -> (Vec<String>, bool) {
    let heuristics = search::heuristics(subject(session, command, before));
    let words = match command.all_options().find(|option| Some(option.name) == previous && !option.value.is_empty()) {
        Some(option) if option.name == HEURISTIC.name => heuristics.map(|heuristic| heuristic.to_string()).collect(),
        Some(option) if option.value.contains("FILE") && (option.choices)().is_empty() => return (Vec::new(), true),
        Some(option) => (option.choices)().into_iter().map(str::to_owned).collect(),
        None if partial.starts_with('-') => command.all_options().map(|option| option.name.to_owned()).collect(),
        None => {
            let mut keywords = (command.keywords)(&session.state, before);
            if command.takes == Takes::Command && before.is_empty() {
                keywords.extend(COMMANDS.all().map(|command| command.name.to_owned()));
            }
            if let Some((name, _)) = partial.split_once(':')
                && keywords.iter().any(|keyword| keyword == name)
                && search::algorithm(name).is_ok_and(|algorithm| algorithm.takes_heuristic())
            {
                keywords = heuristics.map(|heuristic| format!("{name}:{heuristic}")).collect();
            }
            let may_be_path = command.takes_paths() && (keywords.is_empty() || !partial.is_empty());
            return (keywords, may_be_path);
        }
    };
    (words, false)
}

/// The puzzle that a command will work on, unless it is given boards of its own.
fn subject<'a>(session: &'a Session, command: &Command, before: &[&str]) -> Option<&'a Puzzle> {
    let may_be_board = |word: &&str| !word.starts_with("--") && (words::could_be_board(word) || word.contains('.'));
    let has_own_boards = match command.takes {
        Takes::Path(_) => true,
        Takes::Board => before.iter().any(may_be_board),
        _ => false,
    };
    session.puzzle().filter(|_| !has_own_boards)
}

/// What a command takes, when its name and a space are all that has been typed.
pub(crate) fn usage_hint(line: &str) -> Option<&'static str> {
    match split(line) {
        (done, "") if done.len() == 1 => {
            COMMANDS.find(done[0]).ok().map(|command| command.usage).filter(|usage| !usage.is_empty())
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_keywords_options_values_and_marks_complete() {
        let mut session = Session::new();
        session.execute("new 3x3; mark start");
        let words = |line| complete(&session, line).words;
        assert_eq!(words("undo; SLI"), ["slide"]);
        assert_eq!(words("solve id"), ["ida", "iddfs"]);
        assert_eq!(words("solve ida --heu"), ["--heuristic"]);
        assert_eq!(words("solve --heuristic m"), ["manhattan", "misplaced"]);
        assert_eq!(
            complete(&session, "load --goal=sp"),
            Completions { start: 12, words: vec!["spiral".to_owned()], may_be_path: false }
        );
        assert_eq!(words("set direction "), ["blank", "tile"]);
        assert_eq!(words("goto "), ["start"]);
        assert!(complete(&session, "run ").may_be_path && !complete(&session, "undo ").may_be_path);
    }

    #[test]
    fn paths_complete_wherever_a_file_or_a_program_may_stand() {
        let session = Session::new();
        for line in ["verify ", "review an", "hunt poj1077 -- ./", "hunt poj1077 -- python3 a", "audit -- ", "save "] {
            assert!(complete(&session, line).may_be_path, "{line}");
        }
        assert!(!complete(&session, "slide U").may_be_path && !complete(&session, "hunt ").may_be_path);
    }

    #[test]
    fn only_heuristics_that_suit_the_board_are_offered() {
        let mut session = Session::new();
        session.execute("new 3x3");
        for line in ["solve --heuristic c", "trace ida --heuristic=c", "compare astar:c", "audit c"] {
            assert_eq!(complete(&session, line).words, [""; 0], "{line}");
        }
        assert_eq!(complete(&session, "solve astar:m").words, ["astar:manhattan", "astar:misplaced"]);
        assert_eq!(complete(&session, "batch boards.txt --heuristic c").words, ["centre"]);
        session.execute("new rotation");
        assert_eq!(complete(&session, "solve --heuristic ").words, ["centre", "exact"]);
    }
}
