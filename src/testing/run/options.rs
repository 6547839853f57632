//! The command-line options and arguments that a program's source mentions, and what each is for.

use crate::read::words::has_word;

/// How much of the text after an option may be its help.
const REACH: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Goal,
    Heuristic,
    Search,
    Size,
    Board,
    /// A file to write.
    Output,
}

/// The parts of names, and the words of help, that tell each purpose. The first that fits counts.
const SIGNS: [(Purpose, &[&str]); 5] = [
    (Purpose::Goal, &["goal", "target", "final"]),
    (Purpose::Heuristic, &["heuristic"]),
    (Purpose::Search, &["algorithm", "algo", "alg", "method", "strategy", "search"]),
    (Purpose::Size, &["size", "dimension", "width"]),
    (Purpose::Board, &["start", "init", "initial", "board", "puzzle", "state", "input", "file", "order", "tiles"]),
];
/// What a letter most often stands for, if nothing else says.
const LETTERS: [(&str, Purpose); 5] = [
    ("-a", Purpose::Search),
    ("-p", Purpose::Board),
    ("-s", Purpose::Board),
    ("-i", Purpose::Board),
    ("-b", Purpose::Board),
];

/// The options for a purpose, with those whose own names say so first.
pub fn options_for(code: &str, wanted: Purpose) -> Vec<&str> {
    let mut found: Vec<(bool, &str)> = Vec::new();
    for (name, help) in mentions(code) {
        let by_name = purpose_of(name);
        let by_letter = || LETTERS.iter().find(|(letter, _)| *letter == name).map(|(_, purpose)| *purpose);
        let by_help = || SIGNS.iter().find(|(_, signs)| name.len() == 2 && has_word(help, signs)).map(|it| it.0);
        if by_name.or_else(by_help).or_else(by_letter) == Some(wanted) && found.iter().all(|(_, own)| *own != name) {
            found.push((by_name.is_none(), name));
        }
    }
    found.sort_by_key(|(is_guessed, _)| *is_guessed);
    found.into_iter().map(|(_, name)| name).collect()
}

/// The arguments that a source reads by their places, each with its purpose and the variable that gets it. `None` unless
/// that variable's name tells the purpose of every one.
pub fn positional(code: &str) -> Option<Vec<(Purpose, &str)>> {
    let variable = |at: usize| {
        let signs = [format!("argv[{}]", at + 1), format!("args[{at}]")];
        let assigned =
            code.lines().filter_map(|line| line.split_once('=')).filter(|(_, value)| !value.starts_with('='));
        let (target, _) = { assigned }.find(|(_, value)| signs.iter().any(|sign| value.contains(sign)))?;
        target.trim_end().rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()
    };
    (0..).map_while(variable).map(|name| Some((purpose_of(name)?, name))).collect()
}

/// That of an option or a variable, going by its name.
fn purpose_of(name: &str) -> Option<Purpose> {
    match name.to_lowercase().as_str() {
        "n" | "k" => Some(Purpose::Size),
        name if name.replace("timeout", "").contains("out") => Some(Purpose::Output),
        name => SIGNS.iter().find(|(_, signs)| signs.iter().any(|sign| name.contains(sign))).map(|it| it.0),
    }
}

/// The number that selects a branch which mentions one of `words`, as the 1 of `if method == 1: a_star()` does.
pub fn number_for<'a>(code: &'a str, variable: &str, words: &[&str]) -> Option<&'a str> {
    let branch = |after: &'a str| {
        let value = after.trim_start().strip_prefix("==")?.trim_start().trim_start_matches(['"', '\'']);
        let (number, rest) = value.split_at(value.find(|c: char| !c.is_ascii_digit()).filter(|&end| end > 0)?);
        let body = rest[..rest.floor_char_boundary(3 * REACH)].split("else").next()?;
        (has_word(body, words) && !has_word(body, &["dfs", "greedy", "weighted"])).then_some(number)
    };
    code.split(variable).skip(1).find_map(branch)
}

/// Each option that stands in quotes, or before its value as in `-p <board>`, with the text that follows it.
fn mentions(code: &str) -> impl Iterator<Item = (&str, &str)> {
    code.match_indices('-').filter_map(|(at, _)| {
        let (before, rest) = (&code[..at], &code[at..]);
        let (name, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c))?);
        let is_quoted = before.ends_with(['"', '\'']) && after.starts_with(['"', '\'']);
        let help = match after.strip_prefix(" <").filter(|_| before.ends_with([' ', '['])) {
            Some(value) => value.split('>').next(),
            None => after[..after.floor_char_boundary(REACH)].lines().next().filter(|_| is_quoted),
        };
        name.trim_start_matches('-').starts_with(char::is_alphabetic).then_some((name, help?))
    })
}

#[cfg(test)]
mod tests {
    use super::{Purpose, number_for, options_for, positional};

    #[test]
    fn an_argument_is_told_by_its_variable() {
        use Purpose::{Board, Output, Search, Size};
        let code = "algo = int(sys.argv[1])\nint n = atoi(argv[2]);\nin_file = sys.argv[3]\nout_file = sys.argv[4]\n\
                    if algo == 1: dfs()\nif algo == 2: a_star()";
        assert_eq!(
            positional(code).unwrap(),
            [(Search, "algo"), (Size, "n"), (Board, "in_file"), (Output, "out_file")]
        );
        assert_eq!(number_for(code, "algo", &["star"]), Some("2"));
        assert_eq!(number_for("if algo == 1: climb()\nelse: a_star()", "algo", &["star"]), None);
        assert_eq!(positional("board = args[0]\nseed = args[1]"), None);
    }

    #[test]
    fn an_option_is_told_by_its_name_or_its_help() {
        let code = "p.add_argument('-x', help='the start')\np.add_argument('--goalrow')\np.add_argument('--output-file')\n\
                    print('usage: solve -q <algorithm>')\nn = a -b";
        let found = [Purpose::Board, Purpose::Goal, Purpose::Search].map(|purpose| options_for(code, purpose));
        assert_eq!(found, [["-x"], ["--goalrow"], ["-q"]]);
    }
}
