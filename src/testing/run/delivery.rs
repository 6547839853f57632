//! *Deliveries*, the ways to give a program a board: on standard input, as arguments, in a file, or written into its
//! source. Their texts hold placeholders such as `{cells}`, which are filled in for each board.

use super::literal::Literal;
use super::options::{Purpose, number_for, options_for, positional};
use super::python::Call;
use super::sample::{Sample, may_be_input};
use crate::phrase::quoted;
use crate::puzzle::Puzzle;
use crate::puzzle::sliding::SlidingBoard;

/// The name of the file that `{file}` stands for, unless the user gives another.
const BOARD_FILE: &str = "tilesh-board.txt";
/// The same for `{goal-file}`, which holds the goal in the form that `{file}` holds the board.
const GOAL_FILE: &str = "tilesh-goal.txt";
const SIZE_AND_GRID: &str = "{width}\n{grid}\n";
/// How programs most often want the blank, if not as 0.
const BLANKS: [&str; 7] = ["_", "x", "-1", "X", "*", "b", "#"];
/// The placeholders that hold the board.
const BOARD_FORMS: [&str; 11] =
    ["cells", "commas", "lists", "packed", "grid", "grid-commas", "grid-packed", "grid-tabs", "rows", "lines", "tiles"];

/// Each form of standard input: its text, and how it is described.
const INPUTS: [(&str, &str); 17] = [
    ("{cells}\n", "on one line"),
    ("{grid}\n", "a row a line"),
    ("{packed}\n", "as one word"),
    ("{commas}\n", "on one line with commas"),
    ("{lines}\n", "a cell a line"),
    (SIZE_AND_GRID, "after its size, a row a line"),
    ("{width}\n{cells}\n", "after its size, on one line"),
    ("{height} {width}\n{grid}\n", "after its rows and columns"),
    ("1\n{cells}\n", "after a line `1`, on one line"),
    ("{width}\n{lines}\n", "after its size, a cell a line"),
    ("{tile-count}\n{blank}\n{grid}\n", "after its number of tiles and its blank's place"),
    ("{tile-count}\n-1\n{grid}\n", "after its number of tiles, and -1 for a goal with the blank last"),
    ("{tile-count}\n{grid}\n", "after its number of tiles"),
    ("{grid-commas}\n", "a row a line, with commas"),
    ("{grid-packed}\n", "a row a line, without spaces"),
    ("[{commas}]\n", "as a list"),
    ("{lists}\n", "as a list of lists"),
];
/// How many of the first `INPUTS` are also tried with the goal after the board.
const INPUTS_WITH_GOAL: usize = 6;
const ARGUMENTS: [(&[&str], &str); 7] = [
    (&["{commas}"], "as one argument with commas"),
    (&["{cells}"], "with each cell as a separate argument"),
    (&["{packed}"], "as one argument without spaces"),
    (&["{cells} "], "as one argument with spaces"),
    (&["{width}", "{cells}"], "as arguments, after its size"),
    (&["{width}", "{commas}"], "as one argument with commas, after its size"),
    (&["{tile-count}", "{commas}"], "as one argument with commas, after its number of tiles"),
];
const FILES: [(&str, &str); 12] = [
    (SIZE_AND_GRID, "in a file, after its size"),
    ("{grid}\n", "in a file, a row a line"),
    ("{cells}\n", "in a file, on one line"),
    ("{commas}\n", "in a file, with commas"),
    ("{packed}\n", "in a file, as one word"),
    ("{grid}\n{goal-grid}\n", "in a file, and then the goal"),
    ("{cells}\n{goal-cells}\n", "in a file, and then the goal, each on one line"),
    ("{grid}\n\n{goal-grid}\n", "in a file, and then an empty line and the goal"),
    ("{grid-commas}\n", "in a file, a row a line, with commas"),
    ("{grid-commas}\n\n{goal-grid-commas}\n", "in a file, and then the goal, a row a line, with commas"),
    ("{grid-packed}\n", "in a file, a row a line, without spaces"),
    ("{grid-tabs}\n", "in a file, a row a line, with tabs"),
];
/// A program that has several searches often takes the name of one first. These find shortest solutions. They are written
/// without `-`, `_` or capitals.
const SEARCH_NAMES: [&str; 12] =
    ["a*manhattan", "astarmanhattan", "ast", "astar", "a*", "astar2", "astar1", "star", "idastar", "ida*", "bfs", "a"];
const HEURISTIC_NAMES: [&str; 5] = ["manhattan", "manhattandistance", "manhatten", "h2", "misplaced"];
/// What may stand in place of one of each of those.
const OTHER_NAMES: [(&[&str], &[&str]); 2] = [
    (&SEARCH_NAMES, &["bfs", "ucs", "idastar", "ida*", "iddfs", "ids"]),
    (&HEURISTIC_NAMES, &["misplaced", "hamming", "h1"]),
];
const ANSWER_FILE: &str = "answer.txt";
const SIGNS_OF_SECOND_ARGUMENT: [&str; 2] = ["argv[2]", "args[1]"];
/// Pieces of source code that read standard input, and pieces that read arguments.
const SIGNS_OF_INPUT: [&str; 10] =
    ["input(", "stdin", "cin", "scanf", "getchar", "gets(", "System.in", "StdIn", "fileinput", "readFileSync(0"];
const SIGNS_OF_ARGUMENTS: [&str; 8] = ["argv", "argparse", "args[", "args.", "args()", ": args)", ":args)", "Parser"];

/// What the user has said about how to talk to the program. The texts may hold placeholders.
#[derive(Clone, Default)]
pub struct Instructions {
    pub arguments: Vec<String>,
    pub input: Option<String>,
    /// A name and its text.
    pub file: Option<(String, String)>,
    pub blank: Option<String>,
}

#[derive(Clone, Default)]
pub struct Delivery {
    /// In place of the program's own command line.
    pub command: Option<Vec<String>>,
    /// For a hosted function: which of its forms.
    pub form: usize,
    arguments: Vec<String>,
    input: String,
    file: Option<(String, String)>,
    blank: String,
    pub literal: Option<Literal>,
    pub description: String,
}

/// A delivery with a board filled in.
pub struct Parcel {
    pub arguments: Vec<String>,
    pub input: String,
    pub files: Vec<(String, String)>,
}

impl Instructions {
    pub fn are_empty(&self) -> bool {
        self.arguments.is_empty() && self.input.is_none() && self.file.is_none()
    }

    /// Whether they say where the board goes.
    pub fn place_board(&self) -> bool {
        let has_board = |text: &String| {
            BOARD_FORMS.iter().any(|name| text.contains(&format!("{{{name}}}"))) || text.contains("{file}")
        };
        self.arguments.iter().chain(&self.input).chain(self.file.iter().map(|(_, text)| text)).any(has_board)
    }

    /// Whether the program may read standard input, and the user has not said what to send there.
    pub fn may_guess_input(&self, code: Option<&str>) -> bool {
        self.input.is_none() && may_have(code, &SIGNS_OF_INPUT)
    }

    /// The delivery that follows the user's instructions and guesses nothing. It may not pass a board at all.
    pub fn as_given(&self) -> Delivery {
        let wants_file = self.arguments.iter().chain(&self.input).any(|text| text.contains("{file}"));
        Delivery {
            arguments: self.arguments.clone(),
            input: self.input.clone().unwrap_or_default(),
            file: self.file.clone().or(wants_file.then(|| (BOARD_FILE.to_owned(), SIZE_AND_GRID.to_owned()))),
            blank: self.blank.clone().unwrap_or_else(|| "0".to_owned()),
            description: "takes the board as you said".to_owned(),
            ..Delivery::default()
        }
    }

    pub fn for_literal(&self, literal: Literal) -> Delivery {
        let position = if literal.has_position() { ", and the blank's position beside it" } else { "" };
        let verb = if literal.replaces_draw() { "draws a random" } else { "has its" };
        let description = format!(
            "{verb} board on line {} of {}{position}, where a temporary copy gets each test board",
            literal.line, literal.file
        );
        Delivery { literal: Some(literal), description, ..self.as_given() }
    }

    pub fn for_call(&self, call: Call) -> Delivery {
        let arguments = ["{width}", "{commas}", "{goal-commas}"].map(str::to_owned).to_vec();
        Delivery {
            command: Some(call.words),
            arguments,
            description: format!("takes {}", call.description),
            ..self.as_given()
        }
    }

    pub fn for_form(&self, form: usize, description: &str) -> Delivery {
        Delivery { form, description: format!("takes {description}"), ..self.as_given() }
    }

    /// The deliveries to try, likeliest first. `code` is the program's source, if that is known.
    pub fn guesses(&self, code: Option<&str>, cells: usize) -> Vec<Delivery> {
        let mut guesses = if self.place_board() { vec![self.as_given()] } else { self.all_ways(code) };
        guesses
            .retain(|guess| self.place_board() || cells <= 10 || !guess.texts().any(|text| text.contains("packed}")));
        let mentioned = code.filter(|_| !self.place_board()).map_or(BLANKS.to_vec(), |code| {
            quoted_blanks(code).into_iter().chain(code.contains("-1").then_some("-1")).collect()
        });
        let blanks = mentioned.into_iter().chain(code.and_then(|it| last_tile_as_blank(it, cells)));
        let respelt = blanks.filter(|_| self.blank.is_none()).flat_map(|blank| {
            let description =
                move |guess: &Delivery| format!("{}, with {} for the blank", guess.description, quoted(blank));
            guesses.iter().map(move |guess| Delivery {
                blank: blank.to_owned(),
                description: description(guess),
                ..guess.clone()
            })
        });
        // Interleave the two lists, since a common form with another blank is more likely than a rare form with 0.
        let written = code.and_then(|code| written_blank(code, 1));
        let rank = |at: usize, guess: &Delivery| if written.as_ref() == Some(&guess.blank) { at } else { 8 + 3 * at };
        let mut ranked: Vec<(usize, Delivery)> =
            respelt.enumerate().map(|(at, guess)| (rank(at % guesses.len(), &guess), guess)).collect();
        ranked.extend(guesses.into_iter().enumerate());
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, guess)| guess).collect()
    }

    /// The ways with the options that the source mentions, and then the usual ones. If the source has the name of a search,
    /// each of those is followed by the same with that name as an argument.
    fn all_ways(&self, code: Option<&str>) -> Vec<Delivery> {
        let reading = code.filter(|_| self.arguments.is_empty() && may_have(code, &SIGNS_OF_ARGUMENTS));
        // A* may need a further argument, which breadth-first search does not.
        let mut names =
            Vec::from_iter([&SEARCH_NAMES[..], &["bfs"]].iter().filter_map(|names| quoted_name(reading?, names)));
        names.dedup();
        let with_names = |way: Delivery| {
            let may_be_last = way.file.is_some() && way.arguments.len() == 1;
            let with = |name: &&str| [Some(way.after_argument(name)), may_be_last.then(|| way.before_argument(name))];
            let named = names.iter().flat_map(with).flatten();
            [way.clone()].into_iter().chain(named).collect::<Vec<_>>()
        };
        let with_options = code.filter(|_| may_have(code, &SIGNS_OF_ARGUMENTS)).map(|code| self.after_options(code));
        let by_place = reading.and_then(|code| self.by_place(code));
        let usual = self.usual_ways(code).into_iter().flat_map(with_names);
        let ways = with_options.into_iter().chain(by_place).flatten().chain(usual);
        let has_subcommand = reading.is_some_and(|code| code.replace('"', "'").contains("add_parser('solve'"));
        ways.map(|way| if has_subcommand { way.after_argument("solve") } else { way }).collect()
    }

    /// The ways to fill in the arguments of a source that reads several by their places.
    fn by_place(&self, code: &str) -> Option<Vec<Delivery>> {
        let places = positional(code).filter(|all| all.len() > 1 && all.iter().any(|it| it.0 == Purpose::Board))?;
        let way = |(word, text): (&str, Option<&str>)| {
            let argument = |&(purpose, variable): &(Purpose, &str)| {
                let chosen = |names, words| quoted_name(code, names).or_else(|| number_for(code, variable, words));
                match purpose {
                    Purpose::Board => Some(word.to_owned()),
                    Purpose::Goal => Some(word.replace('{', "{goal-")),
                    Purpose::Size => Some("{width}".to_owned()),
                    Purpose::Output => Some(ANSWER_FILE.to_owned()),
                    Purpose::Search => chosen(&SEARCH_NAMES, &["astar", "star", "bfs"]).map(str::to_owned),
                    Purpose::Heuristic => chosen(&HEURISTIC_NAMES, &["manhattan"]).map(str::to_owned),
                }
            };
            Some(self.with_arguments(places.iter().map(argument).collect::<Option<_>>()?, text))
        };
        argument_forms().map(way).collect()
    }

    /// `text` is that of the file, if `{file}` is among the arguments.
    fn with_arguments(&self, arguments: Vec<String>, text: Option<&str>) -> Delivery {
        let file = text.map(|text| (BOARD_FILE.to_owned(), text.to_owned()));
        let in_file = text.map(|text| format!(", where a file has `{}`", text.trim_end().replace('\n', "\\n")));
        let description =
            format!("takes the arguments `{}`{}", arguments.join(" ").trim_end(), in_file.unwrap_or_default());
        Delivery { arguments, file, description, ..self.as_given() }
    }

    /// The ways to fill in the options that the source mentions.
    fn after_options(&self, code: &str) -> Vec<Delivery> {
        const MOST_BOARD_OPTIONS: usize = 2;
        let first = |purpose| options_for(code, purpose).first().copied().filter(|_| self.arguments.is_empty());
        let settings = [
            first(Purpose::Search).zip(quoted_name(code, &SEARCH_NAMES)),
            first(Purpose::Heuristic).zip(quoted_name(code, &HEURISTIC_NAMES)),
            first(Purpose::Size).zip(Some("{width}")),
        ];
        let settings: Vec<&str> = settings.into_iter().flatten().flat_map(<[&str; 2]>::from).collect();
        let way = |option: Option<&str>, (word, text): (&str, Option<&str>)| {
            let goal = first(Purpose::Goal).into_iter().flat_map(|name| [name.to_owned(), word.replace('{', "{goal-")]);
            let own = settings.iter().copied().chain(option).chain([word]).map(str::to_owned).chain(goal);
            self.with_arguments(self.arguments.iter().cloned().chain(own).collect(), text)
        };
        let options = options_for(code, Purpose::Board).into_iter().take(MOST_BOARD_OPTIONS).map(Some);
        let options = options.chain((!settings.is_empty()).then_some(None));
        let ways: Vec<Delivery> =
            options.flat_map(|option| argument_forms().map(move |form| way(option, form))).collect();
        // The option for the answer's file may be needed, or may be only a switch.
        let Some(option) = first(Purpose::Output) else { return ways };
        let with_output = |way: &Delivery| {
            let arguments = [&way.arguments[..], &[option, ANSWER_FILE].map(str::to_owned)].concat();
            self.with_arguments(arguments, way.file.as_ref().map(|(_, text)| text.as_str()))
        };
        ways.iter().flat_map(|way| [way.clone(), with_output(way)]).collect()
    }

    /// The deliveries by standard input, arguments and files, interleaved so that the commonest of each comes early.
    fn usual_ways(&self, code: Option<&str>) -> Vec<Delivery> {
        let reads_input = self.may_guess_input(code);
        let reads_arguments = may_have(code, &SIGNS_OF_ARGUMENTS);
        let mut ways = [
            if reads_input { self.on_input(code) } else { Vec::new() },
            if reads_arguments { self.in_arguments() } else { Vec::new() },
            self.in_files(code, reads_arguments, reads_input && code.is_some_and(opens_files)),
        ]
        .map(Vec::into_iter);
        let mut turns = self.in_named_file(code);
        while ways.iter().any(|way| way.len() > 0) {
            turns.extend([0, 0, 1, 2].into_iter().filter_map(|way| ways[way].next()));
        }
        turns
    }

    fn on_input(&self, code: Option<&str>) -> Vec<Delivery> {
        let way = |input: String, description| Delivery { input, description, ..self.as_given() };
        let alone = |(text, form): &(&str, &str)| {
            way((*text).to_owned(), format!("reads the board from standard input, {form}"))
        };
        let with_goal = |(text, form): &(&str, &str)| {
            let goal = text.trim_start_matches("{width}\n").replace('{', "{goal-");
            way(format!("{text}{goal}"), format!("reads the board and then the goal from standard input, {form}"))
        };
        let (common, rare) = INPUTS.split_at(INPUTS_WITH_GOAL);
        let (first, second) = common.split_at(2);
        let early = first.iter().map(alone).chain(first.iter().map(with_goal)).chain(second.iter().map(alone));
        let mut ways: Vec<Delivery> = early.chain(second.iter().map(with_goal)).chain(rare.iter().map(alone)).collect();
        // Such a program takes a tile for its count of cases, and each wrong guess may cost a whole search.
        let counts_cases = code.is_some_and(|code| code.replace(' ', "").contains("--)") && code.contains("while"));
        let evaluates = code.is_some_and(|code| code.contains("eval("));
        let is_list = |way: &Delivery| way.input.starts_with('[') || way.input.starts_with("{lists}");
        ways.retain(|way| evaluates || !is_list(way));
        ways.sort_by_key(|way| !(counts_cases && way.input.starts_with("1\n") || is_list(way)));
        ways
    }

    fn in_arguments(&self) -> Vec<Delivery> {
        let way = |(words, form): &(&[&str], &str)| Delivery {
            arguments: self.arguments.iter().cloned().chain(words.iter().map(|&word| word.to_owned())).collect(),
            description: format!("takes the board {form}"),
            ..self.as_given()
        };
        ARGUMENTS.iter().map(way).collect()
    }

    /// The data file that the source opens by its name, unless the user has given a file.
    pub fn named_file(&self, code: Option<&str>) -> Option<String> {
        let code = code.filter(|code| self.file.is_none() && opens_files(code))?;
        let packed = code.replace(' ', "").replace('"', "'");
        let is_input = |name: &&str| {
            let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
            is_plain && may_be_input(name) && !packed.contains(&format!("{name}','w"))
        };
        code.split(['\'', '"']).find(is_input).map(str::to_owned)
    }

    fn in_named_file(&self, code: Option<&str>) -> Vec<Delivery> {
        let Some(name) = self.named_file(code) else { return Vec::new() };
        let way = |(text, form): (&str, &str)| Delivery {
            file: Some((name.clone(), text.to_owned())),
            description: format!("reads the board {}", form.replace("a file", &name)),
            ..self.as_given()
        };
        FILES.into_iter().map(way).collect()
    }

    fn in_files(&self, code: Option<&str>, as_argument: bool, on_input: bool) -> Vec<Delivery> {
        let way = |(text, form): &(&str, &str), is_argument: bool| {
            let mut way = Delivery { file: Some((BOARD_FILE.to_owned(), (*text).to_owned())), ..self.as_given() };
            if is_argument {
                way.arguments.push("{file}".to_owned())
            } else {
                way.input = "{file}\n".to_owned()
            }
            let name = if is_argument { "its argument" } else { "on standard input" };
            Delivery { description: format!("reads the board {form}; the file's name is {name}"), ..way }
        };
        let channels = [as_argument.then_some(true), on_input.then_some(false)].into_iter().flatten();
        let mut ways: Vec<Delivery> =
            channels.flat_map(|is_argument| FILES.iter().map(move |file| way(file, is_argument))).collect();
        if code.is_some_and(|code| SIGNS_OF_SECOND_ARGUMENT.iter().any(|sign| code.contains(sign))) {
            let has_goal =
                |line: &str| line.to_lowercase().contains("goal") && may_have(Some(line), &SIGNS_OF_SECOND_ARGUMENT);
            let reads_goal = code.is_some_and(|code| code.lines().any(has_goal));
            let with_second = |file, (second, what): (&str, &str)| {
                let mut way = way(file, true);
                way.arguments.push(second.to_owned());
                Delivery { description: format!("{}, before that of {what}", way.description), ..way }
            };
            ways.extend(
                FILES[..4].iter().map(|file| with_second(file, ("{goal-file}", "the goal's"))).filter(|_| reads_goal),
            );
            ways.extend(FILES.iter().map(|file| with_second(file, (ANSWER_FILE, "a file to write"))));
        }
        if self.file.is_none() { ways } else { Vec::new() }
    }
}

/// The commonest ways to make one argument of a board: its placeholder, and the text of the file that it may name.
fn argument_forms() -> impl Iterator<Item = (&'static str, Option<&'static str>)> {
    let words = ARGUMENTS[..4].iter().map(|(words, _)| (words[0], None));
    words.chain(FILES[..4].iter().map(|(text, _)| ("{file}", Some(*text))))
}

pub fn opens_files(code: &str) -> bool {
    [
        "open(",
        "open (",
        "fstream",
        "File(",
        "FileReader(",
        "FileInputStream(",
        "Files.",
        "File::",
        "readFile",
        "loadtxt(",
        "read_text(",
    ]
    .iter()
    .any(|sign| code.contains(sign))
}

/// Whether the source has one of the signs. An unknown source may have any.
fn may_have(code: Option<&str>, signs: &[&str]) -> bool {
    code.is_none_or(|code| signs.iter().any(|sign| code.contains(sign)))
}

/// The first of some names that the source has in quotes, as it is spelt there.
fn quoted_name<'a>(code: &'a str, names: &[&str]) -> Option<&'a str> {
    // A lone `a` is more often a file's mode, and `-a` an option.
    let words = || code.split(['\'', '"']).filter(|word| !["a", "-a"].contains(word));
    // Of `-astar` and `astar`, the first is the argument.
    let spellings = |name: &str| {
        words()
            .filter(|word| word.replace(['-', '_'], "").eq_ignore_ascii_case(name))
            .min_by_key(|word| !word.starts_with('-'))
    };
    names.iter().find_map(|name| spellings(name))
}

/// 9 or 16, if the source writes its boards with that for the blank, or looks for it as for one.
pub fn last_tile_as_blank(code: &str, cells: usize) -> Option<&'static str> {
    let (packed, blank) = (code.replace(' ', ""), ["9", "16"].into_iter().find(|own| own.parse() == Ok(cells))?);
    let is_sought = ["]==", "]!=", "index("].iter().any(|test| packed.contains(&format!("{test}{blank}")));
    (is_sought || written_blank(code, 2).is_some_and(|own| own == blank)).then_some(blank)
}

/// The sign that all the boards in a source have for the blank, if it has at least `least` boards.
fn written_blank(code: &str, least: usize) -> Option<String> {
    let written = Literal::all_in("", code, None);
    let blank = written.first()?.blank();
    (written.len() >= least && written.iter().all(|own| own.blank() == blank)).then(|| blank.to_owned())
}

/// The signs for a blank that the source has in quotes.
pub fn quoted_blanks(code: &str) -> Vec<&'static str> {
    let is_quoted = |blank: &&str| code.contains(&format!("'{blank}'")) || code.contains(&format!("\"{blank}\""));
    BLANKS.into_iter().filter(|&blank| blank != "-1").filter(is_quoted).collect()
}

impl Delivery {
    /// It runs a command line of tilesh's own, and passes no board.
    pub fn of_command(words: Vec<String>) -> Self {
        Self { command: Some(words), ..Self::default() }
    }

    pub fn described_as(self, description: String) -> Self {
        Self { description, ..self }
    }

    fn after_argument(&self, word: &str) -> Self {
        let description = format!("takes {} as its first argument, and {}", quoted(word), self.description);
        Self { arguments: [&[word.to_owned()], &self.arguments[..]].concat(), description, ..self.clone() }
    }

    fn before_argument(&self, word: &str) -> Self {
        let description = format!("takes {} as its last argument, and {}", quoted(word), self.description);
        Self { arguments: [&self.arguments[..], &[word.to_owned()]].concat(), description, ..self.clone() }
    }

    /// The same with each other search or heuristic of the source in place of the one that its arguments name.
    pub fn with_other_searches(&self, code: &str) -> Vec<(String, Vec<Self>)> {
        let mut searches = Vec::new();
        for (own_names, other_names) in OTHER_NAMES {
            let Some(own) = quoted_name(code, own_names) else { continue };
            let Some(at) = self.arguments.iter().position(|word| word == own) else { continue };
            for other in other_names.iter().filter_map(|name| quoted_name(code, &[name])).filter(|&it| it != own) {
                let mut changed = self.clone().described_as(self.description.replacen(own, other, 1));
                changed.arguments[at] = other.to_owned();
                searches.push((other.to_owned(), vec![changed]));
            }
        }
        searches
    }

    /// `None` unless it has arguments, and nothing on standard input yet.
    pub fn with_reply(&self, reply: &str) -> Option<Self> {
        let description = format!("{}. It is then answered as by `--input '{reply}'`", self.description);
        let is_open = !self.arguments.is_empty() && self.input.is_empty() && self.command.is_none();
        is_open.then(|| Self { input: format!("{reply}\n"), description, ..self.clone() })
    }

    /// The same with a sample in place of the file that tilesh would write. `None` unless it names just one file.
    pub fn with_sample(&self, sample: &Sample) -> Option<Self> {
        let has = |placeholder| self.arguments.iter().chain([&self.input]).any(|text| text.contains(placeholder));
        if !has("{file}") || has("{goal-") {
            return None;
        }
        let named = |text: &String| text.replace("{file}", &sample.name);
        let (arguments, input): (Vec<String>, _) = (self.arguments.iter().map(named).collect(), named(&self.input));
        let told = match arguments.is_empty() {
            true => format!("`--input '{}'`", input.replace('\n', "\\n")),
            false => format!("the arguments `{}`", arguments.join(" ")),
        };
        let description =
            format!("is given {told}, and a temporary copy of {} gets each test board", sample.start.file);
        Some(Self { arguments, input, file: None, literal: Some(sample.start.clone()), description, ..self.clone() })
    }

    pub fn has_input(&self) -> bool {
        !self.input.is_empty()
    }

    pub fn replaces_draw(&self) -> bool {
        self.literal.as_ref().is_some_and(Literal::replaces_draw)
    }

    pub fn blank(&self) -> &str {
        &self.blank
    }

    fn texts(&self) -> impl Iterator<Item = &String> {
        self.arguments.iter().chain([&self.input]).chain(self.file.iter().map(|(_, text)| text))
    }

    /// Whether the program is told the goal, so that any goal will do.
    pub fn gives_goal(&self) -> bool {
        self.command.is_none() && self.texts().any(|text| text.contains("{goal-"))
    }

    pub fn parcel(&self, puzzle: &Puzzle) -> Parcel {
        let fill = |text: &String| self.fill(text, puzzle);
        let words = |word: &String| match word.as_str() {
            "{cells}" | "{tiles}" | "{goal-cells}" => fill(word).split(' ').map(str::to_owned).collect(),
            // The trailing space only marks that the cells go in one argument, so it is removed.
            "{cells} " | "{goal-cells} " => vec![fill(word).trim_end().to_owned()],
            _ => vec![fill(word)],
        };
        let has_goal_file = self.texts().any(|text| text.contains("{goal-file}"));
        let for_goal = |(_, text): &(String, String)| (GOAL_FILE.to_owned(), text.replace('{', "{goal-"));
        let files = self.file.iter().cloned().chain(self.file.iter().filter(|_| has_goal_file).map(for_goal));
        Parcel {
            arguments: self.arguments.iter().flat_map(words).collect(),
            input: fill(&self.input),
            files: files.map(|(name, text)| (name, fill(&text))).collect(),
        }
    }

    fn fill(&self, text: &str, puzzle: &Puzzle) -> String {
        let value = |name: &str| match name.strip_prefix("goal-") {
            _ if name == "file" => self.file.as_ref().map(|(name, _)| name.clone()),
            Some("file") => self.file.as_ref().map(|_| GOAL_FILE.to_owned()),
            Some(name) => self.placeholder(name, puzzle.goal_board()?),
            None => self.placeholder(name, puzzle.board().as_sliding()?),
        };
        let mut pieces = text.split('{');
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |filled, piece| {
            match piece.split_once('}').and_then(|(name, rest)| Some((value(name)?, rest))) {
                Some((value, rest)) => filled + &value + rest,
                None => filled + "{" + piece,
            }
        })
    }

    fn placeholder(&self, name: &str, board: &SlidingBoard) -> Option<String> {
        let spelt = |&cell: &u16| if cell == 0 { self.blank.clone() } else { cell.to_string() };
        let (cells, size): (Vec<String>, _) = (board.cells().iter().map(spelt).collect(), board.size());
        let digit = |&cell: &u16| {
            char::from_digit(cell.into(), 36)
                .filter(|_| cell >= 10)
                .map_or_else(|| spelt(&cell), |c| c.to_ascii_uppercase().into())
        };
        let rows = |in_row: &str, between: &str| {
            cells.chunks(size.width()).map(|row| row.join(in_row)).collect::<Vec<_>>().join(between)
        };
        Some(match name {
            "cells" => cells.join(" "),
            "commas" => cells.join(","),
            "lists" => format!("[[{}]]", rows(",", "],[")),
            "packed" => board.cells().iter().map(digit).collect(),
            "grid" => rows(" ", "\n"),
            "grid-commas" => rows(",", "\n"),
            "grid-packed" => rows("", "\n"),
            "grid-tabs" => rows("\t", "\n"),
            "rows" => rows("", " "),
            "lines" => cells.join("\n"),
            "tiles" => board.cells().iter().filter(|&&cell| cell != 0).map(spelt).collect::<Vec<_>>().join(" "),
            "blank" => board.blank().to_string(),
            "blank+1" => (board.blank() + 1).to_string(),
            "blank-row" => size.locate(board.blank()).1.to_string(),
            "blank-column" => size.locate(board.blank()).0.to_string(),
            "width" => size.width().to_string(),
            "tile-count" => (size.cells() - 1).to_string(),
            "height" => size.height().to_string(),
            _ => return None,
        })
    }
}
