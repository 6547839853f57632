//! `save`.

use super::Command;
use crate::error::Result;
use crate::host::files;
use crate::render::FORMS;
use crate::shell::arguments::{Args, Opt, Takes};
use crate::shell::reports::target::{Contents, FORCE, Target};
use crate::shell::reports::{Answer, answer};
use crate::shell::session::{Context, saved};
use crate::syntax::keyword;

const AS: Opt = Opt {
    choices: || FORMS.map(|(name, _)| name).to_vec(),
    ..Opt::new(
        "--as",
        "FORMAT",
        "write only the board: grid, flat, rows, packed, size-first, json, csv or drawing; or its puzzle",
    )
};

pub const COMMAND: Command = Command {
    name: "save",
    usage: "FILE",
    summary: "write the session, or just the board, to a file",
    about: "Writes the board, goal, settings, history and marks as text that `load` brings back. `-` is standard output.\n\
            A file is replaced whole or not at all, and only by its like: a session by a session, or one board by \
            another. To replace anything else, add `--force`.",
    example: &["scramble", "save lesson.txt", "save board.csv --as csv", "load lesson.txt"],
    options: &[&[AS, FORCE]],
    takes: Takes::Path(1),
    run: save,
    ..Command::PLAIN
};

fn save(context: &mut Context, args: &Args) -> Result<Answer> {
    let word = args.word(0, "a file's name")?;
    if let Some((format, form)) = args.value(&AS, |name| keyword::choose(name, "format", FORMS, |(name, _)| name))? {
        let text = form(context.puzzle()?)?;
        let (what, contents) =
            if format == "puzzle" { (format, Contents::Definition) } else { ("board", Contents::Board) };
        return answer(Target::new(context, args, word, contents)?.write(context, what, format, text)?);
    }
    let text = saved::write(context.state())?;
    let written = Target::new(context, args, word, Contents::Session)?.write(context, "session", "session", text)?;
    if !written.is_standard_output && !files::is_stream(&context.path(word)) {
        context.state_mut().history_mut()?.set_saved();
    }
    answer(written)
}
