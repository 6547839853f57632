//! `hunt` calls the search of a Python program that it cannot give a board.
#![cfg(unix)]

use super::diagnosis::{LAST_LINE, hunt, planted};
use crate::common::{Sandbox, assert_has};
use serde_json::json;

#[test]
fn the_search_of_a_program_without_input_is_tested_and_named() {
    let right = planted(LAST_LINE, "");
    for (source, result) in [(right.clone(), "pass"), (right.replace("else 0", "else None"), "fault")] {
        let row = hunt("solver.py", &source, "--timeout 1m");
        assert_eq!(json!([row["result"], row["only_function"]]), json!([result, "search"]), "{row}");
    }
}

#[test]
fn a_search_that_need_not_be_shortest_is_never_called() {
    let source = planted(LAST_LINE, "").replace("len(moves) + 1 + ", "").replace("def search", "def greedy_search");
    let sandbox = Sandbox::new();
    sandbox.write("solver.py", source);
    assert_eq!(sandbox.error("hunt solver.py")["kind"], "program");
}

#[test]
fn a_parameter_gets_a_value_that_the_source_tests_it_for() {
    let priority = "(estimate(after) if method == 'greedy' else len(moves) + 1 + estimate(after) if method == 'astar' else 1 // 0)";
    let source = planted(LAST_LINE, "").replace("start: Board", "start, method");
    let row = hunt("solver.py", &source.replace("len(moves) + 1 + estimate(after)", priority), "--timeout 1m");
    assert_eq!(row["result"], "pass", "{row}");
    assert_has(&row["interface"], "`'astar'` as `method`");
}

#[test]
fn a_search_is_found_in_a_package_that_the_program_imports() {
    let sandbox = Sandbox::new();
    sandbox.write("game/core.py", planted(LAST_LINE, "").replace("moves + letter", "letter + moves"));
    sandbox.write("game/main.py", "from game import core\nprint('Welcome')\n");
    let row = sandbox.last("hunt game/main.py --cases 9");
    assert_eq!(json!([row["cause"], row["location"]["file"]]), json!(["reversed", "game/core.py"]), "{row}");
}
