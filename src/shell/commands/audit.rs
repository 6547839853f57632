//! `audit`.

use std::time::Duration;

use serde::Serialize;

use super::{Command, as_first_word};
use crate::error::{ErrorKind, Result};
use crate::host::program::Program;
use crate::phrase::{counted, grouped, listed};
use crate::puzzle::{Board, Goal, Puzzle, Size};
use crate::render::{Style, StyledText};
use crate::shell::arguments::options::{self, GOAL, IN_PLACE, METRIC, SHAPE, STRICT};
use crate::shell::arguments::{Args, Opt, Takes, search, solved};
use crate::shell::reports::current::goal_words;
use crate::shell::reports::json::whole_if_it_is;
use crate::shell::reports::{Answer, Report, answer};
use crate::shell::session::{Context, Ending};
use crate::solver::{Heuristic, Options, OwnHeuristic};
use crate::syntax::{Word, keyword, quantity};
use crate::testing::audit::{Audit, Fit, NEAREST, Reach, Subject, ValuedBoard};
use crate::testing::run::python::PythonFunction;

const TIMEOUT: Opt = Opt::new("--timeout", "T", "how long the program may take over all the boards (default: 2m)");
const TIME: Opt = Opt::new("--time", "T", "past 10 cells, how long to sample distant boards (default: 10s)");
const OPTIONS: &[Opt] = &[SHAPE, GOAL, TIME, TIMEOUT, STRICT, IN_PLACE, METRIC, options::PYTHON];

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Serialize)]
struct Audited {
    #[serde(skip)]
    solved: Puzzle,
    /// Null for a program.
    heuristic: Option<&'static str>,
    states: usize,
    /// Whether those are all the solvable boards.
    complete: bool,
    /// Null unless a sliding puzzle was sampled.
    sample: Option<Reach>,
    #[serde(skip)]
    selection: Option<&'static str>,
    overestimates: usize,
    inconsistent: Option<usize>,
    example: Option<Example>,
    inconsistency: Option<[Example; 2]>,
    mean_value: f64,
    mean_distance: f64,
    cause: Option<&'static str>,
    #[serde(skip)]
    explanation: Option<String>,
    #[serde(flatten)]
    function: Calling,
    #[serde(skip)]
    is_strict: bool,
}

/// How a function was called. It is empty for other heuristics.
#[derive(Default, Serialize)]
struct Calling {
    #[serde(skip)]
    name: Option<String>,
    interface: Option<String>,
    /// Signs that the function is meant for another puzzle than the one audited.
    warnings: Vec<String>,
}

impl Calling {
    fn of_hosted(name: &str, heuristic: &OwnHeuristic) -> Self {
        Self { name: Some(format!("`{name}`")), interface: heuristic.form.clone(), warnings: Vec::new() }
    }
}

#[derive(Serialize)]
struct Example {
    #[serde(skip)]
    word: String,
    cells: Vec<u16>,
    #[serde(serialize_with = "whole_if_it_is")]
    value: f64,
    distance: u32,
}

impl From<&ValuedBoard> for Example {
    fn from(valued: &ValuedBoard) -> Self {
        let (board, value, distance) = (valued.board(), valued.value(), valued.distance());
        Self { word: board.to_string(), cells: board.cells(), value, distance }
    }
}

impl Audited {
    fn coverage(&self, page: &mut StyledText) {
        let (subject, states) = (self.solved.heading(), grouped(self.states));
        let name = self.heuristic.or(self.function.name.as_deref()).unwrap_or("the program");
        page.say(&match self.sample {
            Some(reach) => format!("{subject}: checked {name} on {states} boards: {}", extent(reach)),
            None if let Some(selection) = self.selection => {
                format!("{subject}: checked {name} on {states} {selection}")
            }
            None => format!("{subject}: checked {name} on all {states} solvable boards."),
        });
        if let Some(interface) = &self.function.interface {
            page.say(&format!("It was given {interface}."));
        }
        for warning in &self.function.warnings {
            page.put(Style::Warning, "Warning: ").say(warning);
        }
    }

    /// The words to put after a count of boards: " of those checked", unless every board was checked.
    fn among(&self) -> &'static str {
        if self.complete { "" } else { " of those checked" }
    }

    /// The boards that a good result holds for.
    fn scope(&self) -> String {
        if self.complete { self.solved.shape().to_string() } else { "the boards checked".to_owned() }
    }

    fn admissibility(&self, page: &mut StyledText) {
        let Some(Example { word, value, distance, .. }) = &self.example else {
            page.put(Style::Good, &format!("Admissible on {}: ", self.scope()));
            let (value, distance) = (self.mean_value, self.mean_distance);
            return page.say(&format!(
                "no value is above the true distance. The mean value is {value:.2}, and the mean distance {distance:.2}."
            ));
        };
        page.put(Style::Bad, "Not admissible: ").say(&format!(
            "it overestimates on {}{}, so a search may miss the shortest solution. The nearest {} is {word}, \
             which takes {} but is valued {value}.",
            counted(self.overestimates, "board"),
            self.among(),
            if self.sample.is_some_and(|reach| *distance > reach.radius + 1) {
                "that was found"
            } else {
                "to the goal"
            },
            counted(*distance, "move"),
        ));
    }

    fn consistency(&self, page: &mut StyledText) {
        match self.inconsistent {
            None => page.say("Consistency is not checked, since these boards' neighbours are not among them."),
            Some(0) => page.put(Style::Good, &format!("Consistent on {}: ", self.scope())).say(match self.sample {
                Some(_) => "no move from one of them to another lowers the value by more than 1.",
                None => "no move lowers the value by more than 1.",
            }),
            Some(count) => {
                let example = self.inconsistency.as_ref().map(|[high, low]| {
                    format!(", as from {} at {} to {} at {}", high.value, high.word, low.value, low.word)
                });
                let (boards, example) = (counted(count, "board") + self.among(), example.unwrap_or_default());
                page.put(Style::Warning, "Not consistent: ")
                    .say(&format!("on {boards} a move lowers the value by more than 1{example}."));
            }
        }
    }

    fn next_step(&self) -> String {
        match (&self.example, self.inconsistent, self.heuristic) {
            (Some(Example { word, .. }), ..) => {
                format!("To see that board's solution, `load {word}{}` and `solve`.", goal_words(&self.solved))
            }
            (None, ..) if self.cause.is_some() && self.solved.board().size() != Some(Size::of(4, 4)) => {
                "To see it overestimate, audit it with `--size 4x4`.".to_owned()
            }
            (None, ..) if self.sample.is_some() => {
                "It may still overestimate on other boards. To sample more of them, allow more `--time`.".to_owned()
            }
            (None, Some(1..), _) => {
                format!(
                    "On {} it gives shortest solutions with IDA*, or with an A* that reopens a board when it finds a \
                     shorter way there.",
                    self.scope()
                )
            }
            (None, _, Some(name)) => format!("To search with it, `solve astar --heuristic {name}`."),
            (None, _, None) => format!(
                "To see how strong it is, compare the means of `audit {}` on the same puzzle and goal.",
                self.solved.game().engine().textbook_heuristic()
            ),
        }
    }
}

/// Which boards a sample has, as the end of a sentence.
fn extent(Reach { nearest, radius, sampled, farthest }: Reach) -> String {
    let (count, radius) = (grouped(nearest), counted(radius, "move"));
    let rest = match sampled {
        0 => "There was no time to sample others".to_owned(),
        _ => format!("The other {} are a sample, up to {} away", grouped(sampled), counted(farthest, "move")),
    };
    let fewer = format!(" Boards of this size take much memory, so it took fewer than the usual {}.", grouped(NEAREST));
    let fewer = if nearest < NEAREST { fewer.as_str() } else { "" };
    format!("first the {count} nearest the goal, which include every board within {radius}. {rest}.{fewer}")
}

impl Report for Audited {
    fn text(&self, page: &mut StyledText) {
        self.coverage(page);
        self.admissibility(page);
        self.consistency(page);
        if let Some(explanation) = &self.explanation {
            let heading = if self.example.is_some() { "Likely cause: " } else { "Not safe on every size: " };
            page.put(Style::Strong, heading).say(explanation);
        }
        page.say(&self.next_step());
        if self.example.is_none() && self.heuristic.is_none() && self.complete && self.cause.is_none() {
            page.say("No other size or goal was checked. A rule can be safe on one size and overestimate on a larger.");
        }
    }

    fn ending(&self) -> Ending {
        if self.is_strict && self.overestimates > 0 { Ending::Failed } else { Ending::Done }
    }
}

pub const COMMAND: Command = Command {
    name: "audit",
    usage: "HEURISTIC | FILE.py:FUNCTION | -- PROGRAM…",
    summary: "check a heuristic against the true distances",
    about: "Checks a heuristic on boards of the current size and goal. It counts the boards that are \
            overestimated, and those that are valued more than 1 above a neighbour. It shows an overestimated \
            board nearest the goal, and names the mistake if it is a well-known one.\n\
            FUNCTION is a Python function or `Class.method`. tilesh finds out which form of board it takes, and \
            does not run the file's own example.\n\
            PROGRAM is started once, directly and not through a shell. It reads one board a line, as cells and \
            spaces, and prints one number a line, at once or at the end.\n\
            Up to 10 cells, every solvable board is checked. Past that, the 250,000 nearest the goal are, and then \
            a sample of the rest. For the Rotation Game it takes one board for each of the 735,471 \
                positions of one symbol's eight cells. A small cycle puzzle is checked whole.",
    example: &["audit linear-conflict --size 3x2"],
    options: &[OPTIONS],
    common: &["--size", "--goal", "--strict"],
    takes: Takes::Moves,
    keywords: |state, before| as_first_word(before, search::heuristics(state.puzzle().ok())),
    run: audit,
};

fn audit(context: &mut Context, args: &Args) -> Result<Answer> {
    let words = args.words_from(0, "a heuristic, FILE.py:FUNCTION, or `--` and a program")?;
    let time = args.value(&TIME, quantity::duration)?;
    let timeout = args.value(&TIMEOUT, quantity::duration)?.unwrap_or(DEFAULT_TIMEOUT);
    // It owns the harness's files, so it must outlast the audit.
    let python = python_function(context, args, words)?;
    let (subject, solved, function) = match &python {
        Some(function) => function_subject(context, args, function, timeout)?,
        None => {
            let subject = subject(context, args, words, timeout)?;
            let calling = match &subject {
                Subject::Hosted(heuristic) => Calling::of_hosted(&words[0].text, heuristic),
                _ => Calling::default(),
            };
            (subject, solved::of_shape(context, args, solved::shape(context, args)?)?, calling)
        }
    };
    let heuristic = if let Subject::BuiltIn(heuristic) = subject { Some(heuristic.name()) } else { None };
    let audit = Audit::run(&solved, subject, &context.solver(), &Options { time, ..context.options() })?;
    answer(Audited {
        heuristic,
        states: audit.states(),
        complete: audit.is_complete(),
        sample: audit.reach,
        selection: audit.selection,
        overestimates: audit.overestimates(),
        inconsistent: audit.inconsistent(),
        example: audit.example().map(Example::from),
        inconsistency: audit.inconsistency().map(|pair| pair.each_ref().map(Example::from)),
        mean_value: audit.mean_value(),
        mean_distance: audit.mean_distance(),
        cause: audit.mistake.as_ref().map(|mistake| mistake.name()),
        explanation: audit.likely_cause(),
        function,
        is_strict: args.has(&STRICT),
        solved,
    })
}

fn python_function(context: &Context, args: &Args, words: &[Word]) -> Result<Option<PythonFunction>> {
    let function = words[0].parse(|word| search::python_function(context, args, word))?;
    if let Some(extra) = words.get(1).filter(|_| function.is_some()) {
        let error = ErrorKind::Syntax.error("`audit` takes one function, and then only options");
        return Err(extra.blame(error.with_hint("as in `audit solver.py:manhattan --size 3x3`")));
    }
    Ok(function)
}

/// Prepares to audit a Python function. Unless the session's board or an option decides them, the size and the goal are
/// those that the function seems to be written for.
fn function_subject(
    context: &Context,
    args: &Args,
    function: &PythonFunction,
    timeout: Duration,
) -> Result<(Subject<'static>, Puzzle, Calling)> {
    let is_open = |option: &Opt| context.puzzle().is_err() && !args.has(option);
    let shape = match function.likely_size() {
        Some(size) if is_open(&SHAPE) => size.into(),
        _ => solved::shape(context, args)?,
    };
    let mut solved = solved::of_shape(context, args, shape)?;
    let Some(goal) = solved.classic_goal() else {
        let error = ErrorKind::State
            .error("a Python function can be audited only on a sliding puzzle with a whole goal, in the single metric");
        return Err(error.with_hint("add `--size 3x3`, or audit a program that reads boards: `audit -- PROGRAM`"));
    };
    let probe = Program::in_folder(function.folder(), function.command("probe"), options::place(args), &context.watch)?;
    let fit = Fit::find(&probe, goal, timeout, &context.options().watch)?;

    let (size, mut warnings) = (goal.size(), Vec::new());
    if let Some(own) = function.likely_size().filter(|&own| own != size && fit.extras.iter().all(|it| it != "width")) {
        warnings.push(format!("the file seems to be written for {own}. If it works on no other, add `--size {own}`."));
    }
    match &fit.goal {
        Some(cells) if cells == goal.cells() => {}
        Some(cells) if is_open(&GOAL) => solved = Puzzle::solved(size, Goal::of_board(Board::sliding(size, cells)?))?,
        Some(cells) => {
            let own = Goal::of_board(Board::sliding(size, cells)?);
            warnings.push(format!("it gives 0 for another board. If that is its goal, add `--goal {own}`."));
        }
        None => warnings.push(
            "it does not give 0 for the goal. That is a fault, unless it expects another goal, size or form of board."
                .to_owned(),
        ),
    }
    let extras = listed(fit.extras.iter().map(|extra| format!("the {extra}")), "and");
    let interface =
        format!("each board as {}{}{extras}", fit.description, if extras.is_empty() { "" } else { "; and also " });
    let calling = Calling { name: Some(format!("`{}`", function.name())), interface: Some(interface), warnings };
    let program = Program { words: [function.command("values"), vec![fit.form]].concat(), ..probe };
    Ok((Subject::Function { program, timeout }, solved, calling))
}

fn subject(context: &Context, args: &Args, words: &[Word], timeout: Duration) -> Result<Subject<'static>> {
    match (words, words[0].parse(search::heuristic)) {
        ([only], _) if let Some(hosted) = context.session.heuristics.get(&only.text) => {
            Ok(Subject::Hosted(hosted.clone()))
        }
        ([_], Ok(heuristic)) => Ok(Subject::BuiltIn(heuristic)),
        ([only], _)
            if [".py", ".ipynb"].iter().any(|suffix| only.text.ends_with(suffix))
                && !only.follows_dashes()
                && !only.text.contains(['/', '\\']) =>
        {
            let hint =
                format!("name it, as in `audit {0}:manhattan`; or for a program, `audit -- python3 {0}`", only.text);
            Err(only.blame(ErrorKind::Program.error("`audit` needs to know which function to call").with_hint(hint)))
        }
        ([only], Err(unknown)) if !could_be_program(context, only) => Err(unknown),
        ([first, extra, ..], Ok(heuristic)) if !first.follows_dashes() => {
            let error = ErrorKind::Syntax.error("`audit` takes one heuristic, and then only options");
            Err(extra.blame(error.with_hint(format!("as in `audit {heuristic} --size 3x3`"))))
        }
        _ => {
            context.files().require_machine("`audit` starts a program to test it")?;
            let words = words.iter().map(|word| word.text.clone()).collect();
            let program = Program::in_folder(&context.script.folder, words, options::place(args), &context.watch)?;
            Ok(Subject::Program { program, timeout })
        }
    }
}

/// Whether a lone word is a program rather than a misspelt heuristic.
fn could_be_program(context: &Context, word: &Word) -> bool {
    let is_slip = keyword::nearest(&word.text, &Heuristic::ALL.map(Heuristic::name)).is_some();
    word.text.contains(['/', '\\']) || context.is_file(word) || word.follows_dashes() && !is_slip
}
