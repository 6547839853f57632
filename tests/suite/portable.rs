//! What must work on every system, in a folder with a space and accents in its name. It needs Python, and C and C++.

use crate::common::{Sandbox, assert_has, project_file};
use serde_json::{Value, json};

const FOLDER: &str = "mes élèves";

/// It asks for a board, and prints its distance, which it finds by iterative deepening.
const IN_C: &str = r#"#include <stdio.h>
#include <stdlib.h>
int cells[9];
int search(int blank, int left, int from) {
    int estimate = 0, at;
    for (at = 0; at < 9; at++)
        if (cells[at]) estimate += abs(at / 3 - (cells[at] - 1) / 3) + abs(at % 3 - (cells[at] - 1) % 3);
    if (estimate == 0 || estimate > left) return estimate == 0;
    for (at = 0; at < 9; at++) {
        if (at == from || abs(at / 3 - blank / 3) + abs(at % 3 - blank % 3) != 1) continue;
        cells[blank] = cells[at], cells[at] = 0;
        if (search(at, left - 1, blank)) return 1;
        cells[at] = cells[blank], cells[blank] = 0;
    }
    return 0;
}
int main(void) {
    int choice = 0, blank = 0, bound = 0, at;
    printf("1. Random puzzle\n2. Enter your own\nChoice: ");
    if (scanf("%d", &choice) != 1 || choice != 2) return 0;
    printf("Enter the start state: ");
    for (at = 0; at < 9; at++)
        if (scanf("%d", &cells[at]) == 1 && cells[at] == 0) blank = at;
    while (bound < 32 && !search(blank, bound, -1)) bound++;
    printf("\nNumber of moves: %d\n", bound);
    return 0;
}
"#;

fn faulty_python() -> String {
    std::fs::read_to_string(project_file("examples/faults/counts_blank.py")).unwrap()
}

fn right_python() -> String {
    faulty_python().replace("else None", "else 0")
}

/// The result of a command on a file, which `FILE` stands for.
fn with_file(name: &str, text: &str, command: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write(&format!("{FOLDER}/{name}"), text);
    sandbox.last(&command.replace("FILE", &format!("{FOLDER}/{name}")))
}

#[test]
fn a_script_saves_a_session_and_opens_it_again() {
    let sandbox = Sandbox::new();
    let script = "load 1 2 3/4 0 5/7 8 6\r\nsave \"déjà vu.txt\"\r\nslide RD\r\nsave \"déjà vu.txt\"\r\n";
    sandbox.write(&format!("{FOLDER}/leçon 1.tsh"), script);
    sandbox.run(&["run", &format!("{FOLDER}/leçon 1.tsh")]).exits(0);
    let row = sandbox.last(&format!("load \"{FOLDER}/déjà vu.txt\""));
    assert_eq!(json!([row["step"], row["board"]["solved"]]), json!([2, true]));
}

#[test]
fn tables_are_cached_and_can_be_cleared_while_in_use() {
    let sandbox = Sandbox::new();
    let cache = sandbox.path(FOLDER).to_string_lossy().into_owned();
    let ask = |script: &str| sandbox.feed(&["--json", "--cache-dir", &cache], script).exits(0).rows();
    let solve = "scramble 4x4 --seed 1; solve ida:pdb";
    let first = ask(&format!("{solve}; tables"));
    assert!(first[2]["bytes"].as_u64() > Some(0), "{}", first[2]);
    let second = ask(&format!("{solve}; tables clear; tables"));
    assert_eq!(json!([second[1]["moves"], second[3]["bytes"]]), json!([first[1]["moves"], 0]));
}

#[test]
fn python_that_prints_any_character_is_hunted_and_audited() {
    let arrows = |source: String| source.replace("print(search(", "print('┌ → ┐')\nprint(search(");
    let hunt = "hunt \"FILE\" --cases 14 --timeout 1m";
    assert_eq!(with_file("à moi.py", &arrows(right_python()), hunt)["result"], "pass");
    let row = with_file("à moi.py", &arrows(faulty_python()), hunt);
    assert_eq!(json!([row["cause"], row["location"]["function"]]), json!(["not-shortest", "estimate"]), "{row}");
    let row = with_file("à moi.py", &faulty_python(), "audit \"FILE:estimate\"");
    assert_eq!(row["cause"], "blank-counted", "{row}");
}

#[test]
fn the_prompts_of_a_program_in_c_are_answered() {
    let row = with_file("my solver.c", IN_C, "hunt \"FILE\" --cases 12 --timeout 1m");
    assert_eq!(row["result"], "pass", "{row}");
    assert_has(&row["interface"], "Enter your own");
}

#[test]
fn a_crash_in_contest_code_is_a_crash() {
    let source = "#include <bits/stdc++.h>\nint main() { std::vector<int> *volatile lost = 0; return lost->size(); }\n";
    let sandbox = Sandbox::new();
    sandbox.write(&format!("{FOLDER}/entry.cpp"), source);
    let run = sandbox.run(&["hunt", "poj1077", &format!("{FOLDER}/entry.cpp"), "--cases", "1", "--timeout", "1m"]);
    assert_has(run.exits(0).out, if cfg!(windows) { "killed by an access violation" } else { "killed by signal" });
}

#[test]
fn a_class_in_python_and_c_is_graded() {
    let sandbox = Sandbox::new();
    let long_way = IN_C.replace("bound);", "bound + 2 * (bound > 8));");
    for (name, source) in [("Zoé.py", &right_python()), ("a b.c", &long_way)] {
        sandbox.write(&format!("{FOLDER}/{name}"), source);
    }
    let graded = sandbox.last(&format!("grade \"{FOLDER}\" --cases 10 --timeout 1m --feedback \"leurs pages\""));
    let verdict = |name: &str| {
        let rows = graded["rows"].as_array().unwrap();
        rows.iter().find(|row| row["submission"] == name).map(|row| row["verdict"].clone())
    };
    assert_eq!([verdict("Zoé.py"), verdict("a b.c")], [Some(json!("pass")), Some(json!("fault"))], "{graded}");
    assert_eq!(std::fs::read_dir(sandbox.path("leurs pages")).unwrap().count(), 2);
}

#[test]
fn what_a_program_starts_ends_with_it() {
    // The grandchild stays connected for as long as it lives.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let child = format!(
        "import socket; link = socket.create_connection(('127.0.0.1', {port})); print(flush=True); link.recv(1)"
    );
    let source = format!(
        "import subprocess, sys\nsubprocess.Popen([sys.executable, '-c', \"{child}\"], stdout=subprocess.PIPE).stdout.readline()\n"
    );
    with_file("parent.py", &source, "hunt poj1077 \"FILE\" --cases 1 --timeout 1m");
    let (mut link, _) = listener.accept().unwrap();
    link.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
    let ending = std::io::Read::read(&mut link, &mut [0]).map_err(|cause| cause.kind());
    assert!(matches!(ending, Ok(0) | Err(std::io::ErrorKind::ConnectionReset)), "{ending:?}");
}
