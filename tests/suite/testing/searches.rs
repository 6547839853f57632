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

#[test]
fn a_search_of_any_name_is_told_by_its_queue() {
    let row = hunt("solver.py", &planted(LAST_LINE, "").replace("def search", "def mission"), "--timeout 1m");
    assert_eq!(json!([row["result"], row["only_function"]]), json!(["pass", "mission"]), "{row}");
}

#[test]
fn a_search_that_tilesh_picked_is_given_no_unsolvable_board() {
    let sandbox = Sandbox::new();
    sandbox.write("solver.py", planted(LAST_LINE, "").replace("return \"unsolvable\"", "while True: pass"));
    assert_eq!(sandbox.last("hunt solver.py --time 1s")["result"], "pass");
}

#[test]
fn an_a_star_is_called_alone_if_another_search_hides_its_long_answers() {
    let weighted =
        planted(LAST_LINE, "").replace("def search", "def a_star").replace("1 + estimate", "1 + 3 * estimate");
    let exact = planted(LAST_LINE, "");
    let exact = exact[exact.find("def search").unwrap()..].replace("def search", "def bfs");
    let ending = "start = tuple(map(int, input().split()))\na_star(start)\nprint(bfs(start))";
    let sandbox = Sandbox::new();
    sandbox.write("solver.py", format!("{weighted}\n{exact}\n{ending}"));
    let row = sandbox.last("hunt solver.py");
    assert_eq!(json!([row["cause"], row["location"]["function"]]), json!(["not-shortest", "a_star"]), "{row}");
    assert_has(&row["interface"], "`a_star` was also called alone");
}
