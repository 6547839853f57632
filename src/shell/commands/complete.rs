//! What Tab offers and what the prompt hints, from the command table.

use crate::shell::Session;
use crate::shell::command::Takes;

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
    let mut may_be_path = false;
    let mut words: Vec<String> = match done.first().map(|name| super::find(name)) {
        None => super::all().map(|command| command.name.to_owned()).collect(),
        Some(Err(_)) => Vec::new(),
        Some(Ok(command)) => match command
            .all_options()
            .find(|option| Some(option.name) == name && !option.value.is_empty())
        {
            Some(option) => (option.choices)().into_iter().map(str::to_owned).collect(),
            None if partial.starts_with('-') => command.all_options().map(|option| option.name.to_owned()).collect(),
            None => {
                let keywords = (command.keywords)(&session.state, &done[1..]);
                may_be_path = matches!(command.takes, Takes::Path(_) | Takes::Board)
                    && (keywords.is_empty() || !partial.is_empty());
                keywords
            }
        },
    };
    words.retain(|word| word.get(..partial.len()).is_some_and(|start| start.eq_ignore_ascii_case(partial)));
    words.sort_unstable();
    Completions { start: line.len() - partial.len(), words, may_be_path }
}

/// What a command takes, when its name and a space are all that has been typed.
pub(crate) fn usage_hint(line: &str) -> Option<&'static str> {
    match split(line) {
        (done, "") if done.len() == 1 => {
            super::find(done[0]).ok().map(|command| command.usage).filter(|usage| !usage.is_empty())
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
}
