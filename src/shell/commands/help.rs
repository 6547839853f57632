//! `help`, and the reference page. Both are made from the command table.

use serde::{Serialize, Serializer};

use super::table::GROUPS;
use crate::error::Result;
use crate::shell::args::Args;
use crate::shell::command::{Command, Opt};
use crate::shell::context::Context;
use crate::shell::render::{Page, Style, Table};
use crate::shell::report::{Answer, Report, answer};

/// The help of one command, or the list of all.
struct Help(Option<&'static Command>);

impl Command {
    pub(crate) fn synopsis(&self) -> String {
        format!("{} {}", self.name, self.usage).trim_end().to_owned()
    }
}

impl Opt {
    fn synopsis(&self) -> String {
        format!("{} {}", self.name, self.value).trim_end().to_owned()
    }
}

impl Report for Help {
    fn text(&self, page: &mut Page) {
        match self.0 {
            Some(command) => explain(page, command),
            None => list(page),
        }
    }
}

impl Serialize for Help {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            text: &'a str,
            commands: Vec<&'static str>,
        }
        let mut page = Page::default();
        self.text(&mut page);
        let commands =
            super::all().map(|command| command.name).filter(|&name| self.0.is_none_or(|command| command.name == name));
        Fields { text: page.text(), commands: commands.collect() }.serialize(serializer)
    }
}

fn list(page: &mut Page) {
    let width = super::all().map(|command| command.name.len()).max().unwrap_or(0);
    for (title, commands) in GROUPS {
        page.line(Style::Strong, title);
        for command in *commands {
            page.pad(2)
                .put(Style::Command, command.name)
                .pad(width + 2 - command.name.len())
                .say_indented(width + 4, command.summary);
        }
    }
    page.end().say("`help COMMAND` has the details and an example. To begin, try `scramble`, then `solve`.");
}

fn explain(page: &mut Page, command: &Command) {
    page.line(Style::Command, &command.synopsis());
    for paragraph in command.about.lines() {
        page.end().say(paragraph);
    }
    if command.all_options().next().is_some() {
        let mut table = Table::new("<~");
        command.all_options().for_each(|option| {
            table.row([(Style::Command, option.synopsis()), (Style::Plain, option.help.to_owned())])
        });
        table.write(page.end().line(Style::Strong, "Options"));
    }
    page.end().line(Style::Strong, "Example");
    for line in command.example {
        page.pad(2).line(Style::Command, line);
    }
}

pub fn help(_: &mut Context, args: &Args) -> Result<Answer> {
    answer(Help(args.words.first().map(|word| word.parse(super::find)).transpose()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reference() -> String {
        let cell = |text: &str| text.replace('|', "\\|");
        let mut page = "# Commands\n\nThis page is made from the table that `help` uses. How commands are written and run is in [The shell](shell.md).\n".to_owned();
        for (title, commands) in GROUPS {
            page += &format!("\n## {title}\n");
            for command in *commands {
                page += &format!(
                    "\n### {}\n\n`{}`\n\n{}\n",
                    command.name,
                    command.synopsis(),
                    command.about.replace('\n', "\n\n")
                );
                if command.all_options().next().is_some() {
                    page += "\n| Option | Meaning |\n|---|---|\n";
                    page.extend(
                        command
                            .all_options()
                            .map(|option| format!("| `{}` | {} |\n", cell(&option.synopsis()), cell(option.help))),
                    );
                }
                page += &format!("\n```tilesh\n{}\n```\n", command.example.join("\n"));
            }
        }
        page
    }

    /// `UPDATE_DOCS=1 cargo test` rewrites the page. Its examples are run with those of the other pages.
    #[test]
    fn the_reference_page_matches_the_table() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md");
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, reference()).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap() == reference(),
            "docs/commands.md is stale: run `UPDATE_DOCS=1 cargo test`"
        );
    }

    #[test]
    fn every_example_uses_its_command() {
        for command in super::super::all() {
            assert!(command.example.iter().any(|line| line.starts_with(command.name)), "{}", command.name);
        }
    }
}
