//! `audit`, on the built-in heuristics and on programs that are right, wrong or broken.
#![cfg(unix)]

mod common;

use common::oracle::Sliding;
use common::{Sandbox, assert_has, project_file};
use serde_json::{Value, json};

/// Audits an awk program that sees each board as `$1`, `$2` ….
fn awk(options: &str, source: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("value.awk", source);
    sandbox.last(&format!("audit {options} -- awk -f value.awk"))
}

#[test]
fn every_built_in_heuristic_passes() {
    for name in ["misplaced", "manhattan", "linear-conflict", "walking", "pdb", "exact"] {
        for (options, states) in [("--size 4x2", 20_160), ("--size 2x3 --goal spiral", 360), ("--size 1x256", 256)] {
            let row = Sandbox::new().last(&format!("audit {name} {options}"));
            assert_eq!([&row["states"], &row["overestimates"], &row["inconsistent"]], [states, 0, 0], "{row}");
            let must_be_exact = name == "exact" || states == 256;
            assert!(!must_be_exact || row["mean_value"] == row["mean_distance"], "{row}");
        }
    }
}

#[test]
fn the_rotation_game_is_checked_on_a_board_for_each_set() {
    let rows = Sandbox::new().ask("new rotation; audit centre; audit exact");
    for row in &rows[1..] {
        assert_eq!([&row["states"], &row["overestimates"], &row["inconsistent"]], [735_471, 0, 0]);
        assert_eq!(row["complete"], false);
    }
    assert_eq!(rows[2]["mean_value"], rows[2]["mean_distance"]);
    let row = awk("--size rotation", "{ print 1 }");
    assert_eq!((&row["inconsistent"], &row["example"]["distance"]), (&Value::Null, &json!(0)));
}

#[test]
fn the_example_is_caught_and_its_correction_passes() {
    let script = project_file("examples/faults/overestimate.tsh");
    let rows = Sandbox::new().run(&["--json", script.to_str().unwrap()]).exits(0).rows();
    let (faulty, fixed) = (&rows[1], &rows[2]);
    assert_eq!([&faulty["overestimates"], &faulty["example"]["value"], &faulty["example"]["distance"]], [4650, 2, 1]);
    assert_eq!(faulty["cause"], "blank-counted");
    assert_eq!([&fixed["states"], &fixed["overestimates"], &fixed["inconsistent"]], [181_440, 0, 0]);
    assert!(fixed["example"].is_null() && fixed["cause"].is_null());
}

#[test]
fn two_moves_for_each_conflicting_pair_is_recognised() {
    let source = "function abs(x) { return x < 0 ? -x : x }
        { sum = 0
          for (i = 0; i < 9; i++) if (a = $(i + 1)) {
            row = int(i / 3); sum += abs(row - int(--a / 3)) + abs(i % 3 - a % 3)
            if (int(a / 3) == row) for (j = i + 1; j % 3; j++) { b = $(j + 1) - 1; if (b >= 3 * row && b < a) sum += 2 }
            if (a % 3 == i % 3) for (j = i + 3; j < 9; j += 3) { b = $(j + 1) - 1; if (b % 3 == i % 3 && b < a) sum += 2 }
          }
          print sum }";
    let row = awk("", source);
    assert_eq!((&row["overestimates"], &row["cause"]), (&json!(7), &json!("pairwise-conflicts")));
}

#[test]
fn another_goal_is_recognised() {
    let row = awk("--size 3x2", "{ n = 0; for (i = 1; i <= NF; i++) n += $i && $i != i - 1; print n }");
    assert_eq!((&row["cause"], &row["example"]["distance"]), (&json!("other-goal"), &json!(0)));
}

#[test]
fn fractions_are_counted_as_a_plain_search_counts_them() {
    let puzzle = Sliding::ordered(3, 2);
    let (distances, value) = (puzzle.distances(), |cells: &[u16]| f64::from(cells[0] * cells[4]) / 2.0);
    let drops = |cells: &[u16]| puzzle.successors(cells).iter().any(|(_, next)| value(cells) > value(next) + 1.0);
    let row = awk("--size 3x2", "{ all = all $1 * $5 / 2 \"\\r\\n\" } END { print all }");
    assert_eq!(row["overestimates"], distances.iter().filter(|&(cells, &moves)| value(cells) > moves as f64).count());
    assert_eq!(row["inconsistent"], distances.keys().filter(|cells| drops(cells)).count());
    assert_eq!(row["example"], json!({"cells": [1, 2, 3, 4, 5, 0], "value": 2.5, "distance": 0}));
}

#[test]
fn each_broken_program_gets_its_own_error() {
    for (source, problem, board) in [
        ("echo 0; echo nan", "`nan`, which is not a finite number", 2),
        ("echo Ready", "`Ready`, which is not a finite number", 1),
        ("echo 0; echo; echo 0", "an empty line", 2),
        ("echo 0; echo 0", "too few lines", 3),
        ("sed s/.*/0/; echo 7", "too many lines", 12),
        ("echo 0; exit 3", "exited with status 3", 2),
        ("sed s/.*/0/; exit 3", "exited with status 3", 12),
        ("kill -9 $$", "killed by signal 9", 1),
        ("echo 0; exec sleep 60", "still running", 2),
        ("while :; do printf 0000000000000000; done", "printed more than", 1),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("broken.sh", format!("echo last words >&2; {source}"));
        let timeout = if source.contains("sleep") { "2s" } else { "1m" };
        let error = sandbox.error(&format!("audit --size 2x2 --timeout {timeout} -- sh broken.sh"));
        assert_eq!(error["kind"], "program", "{source}");
        for part in [problem, &format!("board {board} of 12, `"), "last words"] {
            assert_has(&error["message"], part);
        }
    }
}

#[test]
fn requests_that_cannot_be_met_say_why() {
    for (script, kind, hint) in [
        ("audit manhatan", "syntax", "did you mean `manhattan`"),
        ("audit manhattan 3x3", "syntax", "--size"),
        ("audit centre", "state", "manhattan"),
        ("new 4x4; audit exact", "too-large", "--size 3x3"),
        ("audit", "syntax", "HEURISTIC"),
    ] {
        let error = Sandbox::new().error(script);
        assert_eq!(error["kind"], kind, "{script}");
        assert_has(&error["hint"], hint);
    }
    assert_eq!(Sandbox::new().error("audit --size 2x2 -- ./absent")["kind"], "program");
}
