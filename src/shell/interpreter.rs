//! Runs statements one after another. The prompt, `-c`, files and standard input all come through here.

use serde::Serialize;

use super::arguments::options::{self, DIRECTIONS, METRIC};
use super::arguments::{Args, Takes, bare_board, paths};
use super::commands::{COMMANDS, Command};
use super::reports::Answer;
use super::reports::json::{Failure, json_line};
use super::session::{Context, Ending, Origin, Screen, Script, Session, Stream};
use crate::error::{Error, ErrorKind, Place, Result};
use crate::phrase::clipped;
use crate::puzzle::Puzzle;
use crate::read::words;
use crate::render::{self, Style};
use crate::syntax::{self, Lines, Statement, Word};

/// Runs a script to its end, or to its first failure or limit.
pub(crate) fn run(session: &mut Session, screen: &mut dyn Screen, script: &mut Script) -> Ending {
    let mut worst = Ending::Done;
    loop {
        let line = match script.lines.read() {
            Ok(Some(line)) => line,
            Ok(None) => return worst,
            Err(error) => {
                let ending = fail(&mut Context::new(session, screen, script), "", &error, None);
                screen.end_statement(session, ending);
                return worst.max(ending);
            }
        };
        for statement in syntax::statements(&line) {
            let ending = match statement {
                Ok(statement) => execute(session, screen, script, statement),
                Err(error) => {
                    let before = error.place().map_or(&*line.text, |place| &line.text[..place.start]);
                    let name = &clipped(
                        before.rsplit(';').next().unwrap_or_default().split_whitespace().next().unwrap_or_default(),
                        40,
                    )
                    .to_ascii_lowercase();
                    fail(&mut Context::new(session, screen, script), name, &error, None)
                }
            };
            screen.end_statement(session, ending);
            worst = worst.max(ending);
            let bearable = if session.mode.keep_going { Ending::Failed } else { Ending::Done };
            if worst > bearable || session.has_quit || script.must_end() {
                return worst;
            }
        }
    }
}

fn run_inner(context: &mut Context, mut inner: Script) -> Ending {
    let ending = run(context.session, context.screen, &mut inner);
    context.script.resume_after(&inner);
    ending
}

/// Runs one statement, and shows its result or its error.
pub(crate) fn execute(
    session: &mut Session,
    screen: &mut dyn Screen,
    script: &mut Script,
    statement: Statement,
) -> Ending {
    let statement = with_command(statement);
    let (name, place) = (clipped(&statement.name.text, 40).to_ascii_lowercase(), statement.place());
    let mut context = Context::new(session, screen, script);
    match dispatch(&mut context, statement).and_then(|answer| deliver(&mut context, &name, answer, &place)) {
        Ok(ending) => ending,
        Err(error) => fail(&mut context, &name, &error.at(place.clone()), Some(&place)),
    }
}

fn with_command(statement: Statement) -> Statement {
    if bare_board::is_one(&statement) { statement.with_implied_name("load") } else { statement }
}

fn dispatch(context: &mut Context, statement: Statement) -> Result<Answer> {
    context.watch.check()?;
    // What was just typed at the prompt, or given as the process's arguments, has no name and needs no echo.
    if context.mode().echo && statement.name.place.line.file.is_some() {
        let stream = if context.mode().json { Stream::Messages } else { Stream::Results };
        let mut page = context.page(stream);
        page.put(Style::Faint, "> ").line(Style::Command, statement.place().text());
        context.show(stream, &page)?;
    }
    let playing = context.session.puzzle().map(Puzzle::shape);
    let command = statement.name.parse(|name| COMMANDS.find_while_playing(name, playing))?;
    let place = statement.place();
    let ends_line = !place.line.text[place.end..].contains(';');
    let mut args = Args::new(command.signature(), statement)?;
    let takes_answer = command.takes == Takes::Moves && command.all_options().any(|it| it.name == DIRECTIONS.name);
    if takes_answer && ends_line && context.script.origin == Origin::Typed {
        take_pasted_answer(context, &mut args, place)?;
    }
    run_in_metric(context, command, &args)
}

/// If the lines that were pasted after an answer's first are not commands, they are the rest of it. The whole then
/// becomes a file in memory, which takes the place of the command's words.
fn take_pasted_answer(context: &mut Context, args: &mut Args, place: Place) -> Result<()> {
    const NAME: &str = "<answer>";
    if matches!(&args.words[..], [word] if paths::is_path(context, word)) {
        return Ok(());
    }
    let (mut text, lines) = (paths::joined(&args.words), &mut context.script.lines);
    let Some(next) = lines.peek_at_code()?.cloned() else { return Ok(()) };
    // Each line of an answer may open as its first does, with a word such as `step`.
    let opening = args.words.first().map(|word| word.text.clone());
    let is_own_command = |line: &str| is_command(line) && line.split_whitespace().next() != opening.as_deref();
    if is_own_command(&next.text) {
        return Ok(());
    }
    if let Some(command) = lines.peek_for(is_own_command)? {
        // Among commands, a board stands for `load`.
        let is_board = words::could_be_board(&next.text) && next.text.trim().len() > 2;
        let message =
            format!("line {} may go on with the answer, but line {} is a command", next.number, command.number);
        let doubt =
            ErrorKind::Syntax.error(message).with_hint("put the answer on one line or in a file, or correct that line");
        return if is_board { Ok(()) } else { Err(doubt.at(Place::whole(&next))) };
    }
    while let Some(line) = lines.read()? {
        text.extend(["\n", &line.text]);
    }
    context.session.add_file(NAME, text.as_bytes());
    args.words = vec![Word { text: NAME.to_owned(), is_quoted: true, place }];
    Ok(())
}

/// A program's "step 1: up", "moves = 5" or "Goal reached" is none.
fn is_command(line: &str) -> bool {
    let words: Vec<&str> = line.split([' ', '\t', ';']).filter(|word| !word.is_empty()).take(2).collect();
    let is_label = words.iter().any(|word| word.ends_with(':') || *word == "=");
    let is_sentence =
        words.len() > 1 && words[0].starts_with(char::is_uppercase) && words[0].contains(char::is_lowercase);
    !is_label && !is_sentence && words.first().is_some_and(|name| COMMANDS.find(name).is_ok())
}

/// `--metric` takes the place of the setting for one command, so no handler has to look at it.
fn run_in_metric(context: &mut Context, command: &Command, args: &Args) -> Result<Answer> {
    let (usual, own) = (context.settings().metric, args.value(&METRIC, options::metric)?);
    context.metric = command.all_options().any(|option| option.name == METRIC.name).then_some(own.unwrap_or(usual));
    context.state_mut().set_metric(own.unwrap_or(usual));
    let answer = (command.run)(context, args);
    // `set` and `load` may have changed the setting.
    let next = if own.is_some() { usual } else { context.settings().metric };
    context.state_mut().set_metric(next);
    answer
}

fn deliver(context: &mut Context, name: &str, answer: Answer, place: &Place) -> Result<Ending> {
    let report = match answer {
        Answer::Report(report) => report,
        Answer::Streamed(ending) => return context.show_notes().map(|()| ending),
        Answer::Script(inner) => return Ok(run_inner(context, *inner)),
    };
    if context.mode().json {
        // Written as it is made, since a copy of a large report might not fit in memory.
        report.json(name, context.metric, &mut context.results()).map_err(Error::write_failed)?;
    } else {
        let mut page = context.page(Stream::Results);
        report.text(&mut page);
        context.show(Stream::Results, &page)?;
    }
    if context.mode().records {
        let mut line = Vec::new();
        report.json(name, context.metric, &mut line).map_err(Error::write_failed)?;
        context.screen.record(&line);
    }
    context.show_notes()?;
    if report.ending() != Ending::Done && place.line.file.is_some() {
        let mut page = context.page(Stream::Messages);
        page.put(Style::Warning, if report.ending() == Ending::Failed { "failed" } else { "stopped early" })
            .line(Style::Plain, &format!(" at {place}"));
        context.show(Stream::Messages, &page)?;
    }
    Ok(report.ending())
}

/// Shows an error. `statement` is the place of the command that met it.
fn fail(context: &mut Context, name: &str, error: &Error, statement: Option<&Place>) -> Ending {
    #[derive(Serialize)]
    struct Body<'a> {
        error: Failure<'a>,
    }
    let mut ending = Ending::from(error);
    if ending == Ending::ClosedPipe {
        return ending;
    }
    let mut line = Vec::new();
    json_line(name, false, &Body { error: error.into() }, &mut line);
    if context.mode().records {
        context.screen.record(&line);
    }
    if context.mode().json && !context.has_own_format {
        ending = ending.max(context.write(&line).as_ref().map_or_else(Ending::from, |()| ending));
    }
    context.flush().ok();
    let mut page = context.page(Stream::Messages);
    render::error(&mut page, error, statement);
    // If the error cannot be shown either, the exit status still reports the failure.
    context.show(Stream::Messages, &page).ok();
    ending
}

/// Whether typed text ends in the middle of a board, so that the prompt should ask for more.
pub(crate) fn is_unfinished(session: &Session, text: &str) -> bool {
    let has_own_boards = session.puzzle().is_some_and(|puzzle| puzzle.shape().definition().is_some());
    lacks_end(text) || !has_own_boards && bare_board::lacks_rows(text)
}

/// Whether a bracket is still open, or the rows of a `load` have not met their empty line.
fn lacks_end(text: &str) -> bool {
    let mut lines = Lines::of_text(format!("{text}\n"), None);
    let (mut wants_rows, mut open) = (false, 0);
    while let Ok(Some(line)) = lines.read() {
        if line.text.trim().is_empty() {
            (wants_rows, open) = (false, 0);
        } else if open > 0 {
            open += words::open_brackets(&line.text);
        } else if let (false, Some(Ok(last))) = (wants_rows, syntax::statements(&line).last())
            && let last = with_command(last)
            && let Ok(command) = COMMANDS.find(&last.name.text)
            && command.takes == Takes::Board
        {
            open = words::open_brackets(last.place().text());
            wants_rows =
                command.name == "load" && Args::new(command.signature(), last).is_ok_and(|args| args.words.is_empty());
        }
    }
    wants_rows || open > 0
}
