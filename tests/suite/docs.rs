//! Every example in the manual and in `examples/` is run.
//!
//! A `tilesh` block is a script that must succeed. A `console` block is a transcript, of a shell (`$ `) or of the prompt,
//! and must come out as written but for its times. `UPDATE_DOCS=1 cargo test` rewrites the transcripts.
//! The tests of the Python package run the `python` blocks.

use std::fs;
use std::path::{Path, PathBuf};

#[cfg(unix)]
use crate::common::Run;
use crate::common::{Sandbox, project_file};
#[cfg(unix)]
use tilesh::Session;

#[path = "../../examples/library.rs"]
mod library_example;

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn sandbox_with_examples() -> Sandbox {
    let sandbox = Sandbox::new();
    for path in files(&project_file("examples")) {
        let copy = sandbox.write(path.strip_prefix(project_file("")).unwrap().to_str().unwrap(), "");
        fs::copy(path, copy).unwrap();
    }
    sandbox
}

/// The words of a text, without the times, which differ from run to run.
#[cfg(unix)]
fn timeless(text: &str) -> Vec<&str> {
    let words: Vec<&str> =
        text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()).collect();
    let is_unit = |word: &str| matches!(word.trim_end_matches(['.', ')', ';', ':']), "ms" | "s");
    let is_time = |at: usize| {
        is_unit(words[at])
            || words.get(at + 1).is_some_and(|next| is_unit(next))
            || words[at].trim_start_matches("\"seconds\":").parse::<f64>().is_ok_and(|_| words[at].contains(['.', 'e']))
    };
    (0..words.len()).filter(|&at| !is_time(at)).map(|at| words[at]).collect()
}

#[cfg(unix)]
fn command_after_prompt(line: &str) -> Option<&str> {
    let (prompt, command) = line.split_once("> ")?;
    let shape = prompt.split(" #").next()?;
    (["tilesh", "rotation", "two-rings", "loopover-3x3"].contains(&shape)
        || shape.contains('x') && shape.chars().all(|c| c == 'x' || c.is_ascii_digit()))
    .then_some(command)
}

#[cfg(unix)]
fn replay(transcript: &str, sandbox: &Sandbox) -> String {
    let (mut session, mut again) = (Session::new(), String::new());
    for line in transcript.lines() {
        if let Some(command) = line.strip_prefix("$ ") {
            again += &format!(
                "{line}\n{}",
                Run::of(sandbox.program("sh").args(["-c", &format!("exec 2>&1; {command}")]), b"").out
            );
        } else if let Some(command) = command_after_prompt(line) {
            again += &format!("{}{command}\n", session.prompt());
            let reply = session.execute(command);
            again += &format!("{}{}", reply.output(), reply.messages());
        }
    }
    again
}

#[cfg(unix)]
#[test]
fn the_manual_is_true() {
    let pages = files(&project_file("docs")).into_iter().chain([project_file("README.md")]);
    for page in pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        let (text, sandbox) = (fs::read_to_string(&page).unwrap(), sandbox_with_examples());
        let mut pieces: Vec<String> = text.split("```").map(str::to_owned).collect();
        for block in pieces.iter_mut().skip(1).step_by(2) {
            match block.split_once('\n').unwrap() {
                // cli/terminal.rs plays; here there is no terminal.
                ("tilesh", script) if script.ends_with("play\n") && !script.ends_with("replay\n") => {
                    crate::common::assert_has(sandbox.feed(&[], script).exits(1).err, "terminal");
                }
                ("tilesh", script) => drop(sandbox.feed(&[], script).exits(0)),
                ("console", transcript) => {
                    let again = replay(transcript, &sandbox);
                    if timeless(&again) != timeless(transcript) {
                        assert!(
                            std::env::var_os("UPDATE_DOCS").is_some(),
                            "{} shows\n{transcript}\nbut tilesh gives\n{again}",
                            page.display()
                        );
                        *block = format!("console\n{again}");
                    }
                }
                (language, _) => {
                    assert!(
                        ["sh", "text", "rust", "python"].contains(&language),
                        "{}: a block of {language:?}",
                        page.display()
                    )
                }
            }
        }
        if pieces.join("```") != text {
            fs::write(&page, pieces.join("```")).unwrap();
        }
    }
}

#[test]
fn every_example_script_runs_and_meets_its_expectations() {
    let sandbox = sandbox_with_examples();
    let scripts: Vec<_> = files(&sandbox.path("examples"))
        .into_iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "tsh"))
        .collect();
    assert!(scripts.len() >= 3);
    for script in scripts {
        sandbox.run(&[script.to_str().unwrap()]).exits(0);
    }
}

#[test]
fn the_library_example_runs() {
    library_example::main().unwrap();
}
