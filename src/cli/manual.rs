//! Shell completions and the man page, both made from the flags and the command table.

use std::io::{self, Write};

use clap::{Arg, ArgAction, CommandFactory, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::flags::Flags;
use crate::shell::{Session, commands};

/// The flags, with each command as a subcommand.
fn definition() -> clap::Command {
    let session = Session::new();
    let subcommand = |command: &'static crate::shell::Command| {
        let options = command.all_options().map(|option| {
            let argument = Arg::new(option.name).long(option.name.trim_start_matches('-')).help(option.help);
            match (option.value, (option.choices)()) {
                ("", _) => argument.action(ArgAction::SetTrue),
                (_, choices) if choices.is_empty() => argument,
                (_, choices) => argument.value_parser(choices),
            }
        });
        let (words, keywords) =
            (Arg::new("words").num_args(0..), commands::complete(&session, &format!("{} ", command.name)).words);
        let words =
            if keywords.is_empty() { words.value_hint(ValueHint::FilePath) } else { words.value_parser(keywords) };
        clap::Command::new(command.name).about(command.summary).args(options).arg(words)
    };
    Flags::command().disable_help_subcommand(true).subcommands(commands::all().map(subcommand))
}

pub fn completions(shell: Shell) -> Vec<u8> {
    let mut text = Vec::new();
    clap_complete::generate(shell, &mut definition(), "tilesh", &mut text);
    text
}

pub fn man_page() -> io::Result<Vec<u8>> {
    let (mut text, mut page) = (Vec::new(), Roff::new());
    Man::new(Flags::command()).render(&mut text)?;
    page.control("SH", ["COMMANDS"]);
    for command in commands::all() {
        page.control("SS", [command.synopsis().as_str()]);
        for paragraph in command.about.lines() {
            page.control("PP", []).text([roman(paragraph)]);
        }
        for option in command.all_options() {
            page.control("TP", [])
                .text([bold(option.name), roman(format!(" {}", option.value))])
                .text([roman(option.help)]);
        }
    }
    text.write_all(page.render().as_bytes()).map(|()| text)
}
