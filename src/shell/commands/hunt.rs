//! `hunt`.

use super::{Command, as_first_word};
use crate::contest::Judge;
use crate::error::{ErrorKind, Result};
use crate::shell::arguments::options::{self, DIRECTIONS, GOAL, IN_PLACE, STRICT};
use crate::shell::arguments::testing::{self, BLANK, CASES, OF_INTERFACE, OF_RUNS, SIZE, TIMEOUT};
use crate::shell::arguments::{Args, Opt, Takes};
use crate::shell::reports::diagnosis::{Hunted, Reader};
use crate::shell::reports::{Answer, answer};
use crate::shell::session::Context;
use crate::shell::session::history::Cause;
use crate::syntax::{Word, quantity};
use crate::testing::hunt::{ContestEntry, Extent};
use crate::testing::run::python::PythonFunction;
use crate::testing::run::{Runner, Source, Subject};
use crate::testing::{Investigation, investigate, investigate_entry};

const TIME: Opt = Opt::new("--time", "T", "how long to look for a failure (default: 10s)");
/// A judge's own rules decide these things, and those of [`OF_INTERFACE`].
const OF_PUZZLE: &[Opt] = &[SIZE, GOAL, BLANK, DIRECTIONS];
const OPTIONS: &[&[Opt]] = &[&[TIME], OF_RUNS, &[STRICT, IN_PLACE], OF_PUZZLE, OF_INTERFACE];

pub const COMMAND: Command = Command {
    name: "hunt",
    usage: "FILE | FILE.py:FUNCTION | [JUDGE] -- PROGRAM…",
    summary: "find the easiest board that your program gets wrong",
    about: "Learns how your program takes a board and gives its answer, and runs it on boards of growing distance. It \
            loads the easiest board that fails, and shows the mistake and its lines. FILE is Python, a notebook, C, C++, \
            Java, JavaScript or Rust. It runs in a private copy of its folder, where a board that is written in it is replaced.\n\
            To say it yourself, put a placeholder in its arguments, `--input` or `--file`: {cells}, {commas}, \
            {packed}, {grid}, {lines}, {tiles}, {blank}, {width}, {height}, or {file} for a file's name.\n\
            With a JUDGE, the input and the marking are that judge's. PROGRAM is started directly, never through a \
            shell.",
    example: &["hunt examples/faults/seen_too_soon.py", "hunt poj1077 --time 1s -- tilesh judge poj1077"],
    options: OPTIONS,
    common: &["--time", "--size", "--goal", "--any", "--strict"],
    takes: Takes::Moves,
    keywords: |_, before| as_first_word(before, Judge::all().map(|judge| judge.name)),
    run: hunt,
};

fn hunt(context: &mut Context, args: &Args) -> Result<Answer> {
    let first = args.word(0, "a source file such as `solver.py`, or `--` and a program")?;
    // The web page hosts no functions, and its download need not hold the code that tests them.
    let hosted = context.session.solvers.get(&first.text).filter(|_| !crate::host::IS_BROWSER);
    let (judge, reader, found) = match hosted.cloned() {
        Some(function) => (None, Reader::OfFunction, without_judge(context, args, Subject::Hosted(function))?),
        None => {
            context.files().require_machine("`hunt` starts programs to test them")?;
            match named_judge(context, args, first)? {
                Some(judge) => (Some(judge.name), Reader::AtPrompt, with_judge(context, args, judge)?),
                None => {
                    refuse_class(context, &args.words)?;
                    (None, Reader::AtPrompt, without_judge(context, args, subject(context, args, first)?)?)
                }
            }
        }
    };
    found
        .catch
        .failure
        .iter()
        .try_for_each(|failure| context.replace(Cause::Load, failure.question().puzzle.clone()))?;
    answer(Hunted::new(judge, found, reader).strict(args.has(&STRICT)))
}

fn named_judge(context: &Context, args: &Args, first: &Word) -> Result<Option<&'static Judge>> {
    let is_program = first.follows_dashes() || first.text.contains(['.', '/', '\\']) || context.path(first).exists();
    match first.parse(Judge::named) {
        Ok(judge) if !first.follows_dashes() || args.words.len() > 1 => Ok(Some(judge)),
        Err(unknown) if !is_program => Err(unknown),
        _ => Ok(None),
    }
}

/// `hunt *.py` must not test the first file, and pass the others to it as arguments.
fn refuse_class(context: &Context, words: &[Word]) -> Result<()> {
    let is_program = |word: &&Word| Source::is_source(&context.path(word)) && context.is_file(word);
    let second = words.iter().skip(1).find(is_program).filter(|_| is_program(&&words[0]));
    let Some(word) = second.or(words.first().filter(|word| !word.follows_dashes() && context.path(word).is_dir()))
    else {
        return Ok(());
    };
    let hint = "`grade` tests each of many programs on the same cases; of a program with several files, name only the main one";
    Err(word.blame(ErrorKind::Syntax.error("`hunt` tests one program, given as one file").with_hint(hint)))
}

fn extent(args: &Args) -> Result<Extent> {
    match (testing::cases(args)?, args.get(&TIME)) {
        (Some(_), Some(word)) => {
            Err(word.blame(ErrorKind::Syntax.error(format!("give `--time` or `{}`, and not both", CASES.name))))
        }
        (Some(count), None) => Ok(Extent::First(count)),
        (None, _) => Ok(Extent::Time(args.value(&TIME, quantity::duration)?)),
    }
}

fn with_judge(context: &Context, args: &Args, judge: &'static Judge) -> Result<Investigation> {
    if let Some((option, word)) =
        OF_PUZZLE.iter().chain(OF_INTERFACE).find_map(|option| Some((option, args.get(option)?)))
    {
        let error =
            ErrorKind::Syntax.error(format!("`{}` does not go with a judge, which has its own rules", option.name));
        return Err(
            word.blame(error.with_hint(format!("leave out `{}`, and tilesh learns the program's own", judge.name)))
        );
    }
    let words = args.words_from(1, "a source file, or a program after `--`")?;
    refuse_class(context, words)?;
    let (timeout, extent) = (args.value(&TIMEOUT, quantity::duration)?, extent(args)?);
    let source = Source::open(&context.path(&words[0]), None).filter(|_| !words[0].follows_dashes()).transpose();
    let source = source.map_err(|error| words[0].blame(error))?;
    let subject = source.map_or_else(|| Subject::Command(words[0].text.clone()), Subject::Source);
    let arguments: &[String] = &Vec::from_iter(words[1..].iter().map(|word| word.text.clone()));
    let runner = &Runner::new(subject, testing::setting(context, args, arguments), &context.watch)?;
    investigate_entry(&ContestEntry { judge, runner, arguments }, timeout, &extent, &context.solver(), &context.watch)
}

fn without_judge(context: &Context, args: &Args, subject: Subject) -> Result<Investigation> {
    let (request, extent) = (testing::request(context, args, &args.words[1..])?, extent(args)?);
    let runner =
        Runner::new(subject, testing::setting(context, args, &request.instructions.arguments), &context.watch)?;
    investigate(&runner, &request, &extent, &context.solver(), &context.watch)
}

fn subject(context: &Context, args: &Args, word: &Word) -> Result<Subject> {
    let function = PythonFunction::parse(&word.text, &context.script.folder, &options::python(context, args))
        .map(|function| function.map(Subject::Function));
    let source = || Source::open(&context.path(word), None).map(|source| source.map(Subject::Source));
    // A program in this folder may be named without its `./`.
    let is_here = !word.follows_dashes() && !word.text.contains(std::path::is_separator) && context.is_file(word);
    let command = || Ok(Subject::Command(if is_here { format!("./{}", word.text) } else { word.text.clone() }));
    function.or_else(source).unwrap_or_else(command).map_err(|error| word.blame(error))
}
