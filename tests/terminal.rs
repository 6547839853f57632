//! The prompt, `play` and `replay`, in a real pseudo-terminal.
#![cfg(unix)]

mod common;

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use common::Sandbox;
use expectrl::session::OsSession;

struct Terminal {
    session: OsSession,
    screen: vt100::Parser,
}

impl Terminal {
    fn open(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let mut terminal = Self::start(sandbox.command(arguments));
        terminal.waits_at_prompt();
        terminal
    }

    fn start(mut command: Command) -> Self {
        command.stdin(Stdio::inherit()).stdout(Stdio::inherit()).stderr(Stdio::inherit());
        let mut session = OsSession::spawn(command).unwrap();
        session.get_process_mut().set_window_size(100, 60).unwrap();
        Self { session, screen: vt100::Parser::new(60.try_into().unwrap(), 100.try_into().unwrap(), 0) }
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        self.session.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn until(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let (began, mut buffer) = (Instant::now(), [0; 4096]);
        while !holds(self.screen.screen()) {
            assert!(
                began.elapsed() < Duration::from_secs(20),
                "never saw {what:?} in:\n{}",
                self.screen.screen().contents()
            );
            match self.session.try_read(&mut buffer) {
                Ok(count @ 1..) => self.screen.process(&buffer[..count]),
                _ => std::thread::sleep(Duration::from_millis(2)),
            }
        }
        self
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.contents().contains(text))
    }

    #[track_caller]
    fn waits_at_prompt(&mut self) -> &mut Self {
        self.until("a prompt", |screen| screen.contents().trim_end().ends_with('>'))
    }

    /// Presses Ctrl-D, and gives the exit status.
    fn leave(&mut self) -> i32 {
        self.waits_at_prompt().types("\x04");
        match self.session.get_process().wait().unwrap() {
            expectrl::process::unix::WaitStatus::Exited(_, status) => status,
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn a_newcomer_loads_moves_solves_and_leaves() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, &[]);
    terminal.sees("tilesh> ").types("load 2 8 3/1 0 4/7 6 5\r").sees("│ 1 · 4 │").sees("goal spiral");
    terminal
        .types("goal spiral\rslide up\rsovle\rsolve\r")
        .sees("blank up, tile 8 down")
        .sees("did you mean `solve`?")
        .sees("LDR  3 moves");
    terminal
        .sees("3x3 #2> ")
        .until("colour", |screen| (0..60).any(|row| screen.cell(row, 2).unwrap().fgcolor() != vt100::Color::Default));
    assert_eq!(terminal.leave(), 0);
}

#[test]
fn tab_completes_commands_options_and_paths() {
    let sandbox = Sandbox::new();
    sandbox.write("my board.txt", "1 2\n0 3\n");
    let mut terminal = Terminal::open(&sandbox, &[]);
    terminal
        .types("loa\t")
        .sees("load BOARD|FILE")
        .types("my\t --go\tor\t\r")
        .sees("load \"my board.txt\" --goal ordered")
        .sees("2x2> ");
}

#[test]
fn a_board_may_be_pasted_or_typed_row_by_row() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, &[]);
    terminal.types("load \x1b[200~1 2 3\n4 5 6\n7 0 8\x1b[201~\r").sees("│ 7 · 8 │");
    terminal.types("load\r").sees("row> ").types("1 2 3\r0 4 5\r\r").sees("│ · 4 5 │");
    terminal.types("load [[1, 2],\r [0, 3]]\r").sees("│ · 3 │");
}

#[test]
fn a_long_search_shows_progress_and_ctrl_c_keeps_the_session() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, &[]);
    terminal
        .types("scramble --size 4x4 --seed 1\rsolve iddfs\r")
        .sees("boards expanded")
        .types("\x03")
        .sees("Interrupted: no solution under");
    assert!(!terminal.screen.screen().contents().contains("boards expanded"), "the progress line is wiped");
    terminal
        .waits_at_prompt()
        .types("half a line")
        .sees("half a line")
        .types("\x03")
        .waits_at_prompt()
        .types("expect solvable; echo still here\r")
        .sees("\nstill here");
    assert_eq!(terminal.leave(), 0);
}

#[test]
fn two_terminals_share_one_history_and_it_outlives_them() {
    let sandbox = Sandbox::new();
    let [mut one, mut two] = [(); 2].map(|()| Terminal::open(&sandbox, &[]));
    one.types("echo first\r").sees("\nfirst");
    two.types("echo second\r").sees("\nsecond");
    one.types("echo third\r").sees("\nthird");
    assert_eq!([two.leave(), one.leave()], [0, 0]);
    Terminal::open(&sandbox, &[])
        .types("\x1b[A")
        .sees("echo third")
        .types("\x1b[A")
        .sees("echo second")
        .types("\x1b[A")
        .sees("echo first");
}

#[test]
fn play_moves_undoes_hints_and_keeps_its_moves() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, &[]);
    terminal.types("load 1 2 3/4 5 6/0 7 8; play\r").sees("q leave").types("\x1b[B").sees("the blank cannot go down");
    terminal.types("\x1b[A").sees("│ · 5 6 │").types("u").sees("0 moves").types("r").sees("│ · 5 6 │");
    terminal.types("?").sees("hint: press down; 3 moves to go").types("u\x1b[C\x1b[C").sees("Solved in 2 moves!");
    terminal.types("q").sees("RR  2 moves, with 1 hint").sees("3x3 #2");
    terminal.types("set direction tile; undo; play\r").sees("slide a tile").types("\x1b[D").sees("Solved in 1 move!");
    terminal.types("\x1b").sees("L  1 move");
    terminal.waits_at_prompt().types("new rotation; play\r").sees("pull a line").types("aH").sees("2 moves");
    terminal.types("\x03").sees("AH  2 moves");
    assert_eq!(terminal.leave(), 0);
}

#[test]
fn a_key_cuts_a_hint_short() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, &[]);
    terminal.types("scramble --size 7x7 --seed 1; play\r").sees("q leave").types("?").sees("thinking");
    terminal.types("\x03").sees("No moves were played");
}

#[test]
fn replay_steps_both_ways_and_leaves_the_board_alone() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, &[]);
    terminal.types("load 1 2 3/4 5 6/0 7 8; replay --delay 80s\r").sees("2 moves to go").types("+").sees("40.00 s");
    terminal.types("\x1b[C").sees("move 1 of 2").sees("paused").types("\x1b[D").sees("2 moves to go");
    terminal.types("q").sees("RR  0 of 2 moves shown").waits_at_prompt();
    terminal.types("replay --delay 1ms; step\r").sees("RR  2 moves shown").sees("│ 7 · 8 │");
}

/// Runs `commands` under a shell that compares the terminal's modes before and after.
fn comes_back(commands: &str, status: i32, end: impl FnOnce(&mut Terminal, &Sandbox)) {
    const SCRIPT: &str = r#"read go; before=$(stty -g); sh -c 'echo $$ > pid; exec tilesh -c "$0"' "$0"
        echo "status $?"; [ "$(stty -g)" = "$before" ] && echo "same modes"; read go"#;
    let sandbox = Sandbox::new();
    let mut command = sandbox.program("sh");
    command.args(["-c", SCRIPT, commands]);
    let mut terminal = Terminal::start(command);
    end(terminal.types("\r"), &sandbox);
    terminal.sees(&format!("status {status}")).sees("same modes");
    assert!(!terminal.screen.screen().alternate_screen() && !terminal.screen.screen().hide_cursor());
}

#[test]
fn the_terminal_is_restored_however_play_or_replay_ends() {
    for command in ["play", "replay --delay 1h"] {
        let commands = format!("load 1 2 3/4 5 6/0 7 8; {command}");
        for key in ["q", "\x03"] {
            comes_back(&commands, 0, |terminal, _| {
                assert!(terminal.sees("q leave").screen.screen().alternate_screen());
                terminal.types(key);
            });
        }
        for (signal, status) in [("TERM", 143), ("INT", 130)] {
            comes_back(&commands, status, |terminal, sandbox| {
                terminal.sees("q leave");
                let kill = format!("kill -{signal} {}", sandbox.read("pid"));
                assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
            });
        }
        comes_back(&format!("new 40x40; slide up; {command}"), 1, |terminal, _| {
            terminal.sees("the board does not fit");
        });
    }
}
