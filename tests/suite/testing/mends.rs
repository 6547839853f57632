//! `hunt` finds the small edit that undoes a planted mistake.
#![cfg(unix)]

use super::diagnosis::{LAST_LINE, hunt, planted};
use crate::common::{Sandbox, assert_has};
use serde_json::{Value, json};

const BREADTH_FIRST: &str = "
def path_to(board, parents):
    boards = []
    while board:
        boards.append(board)
        board = parents[board]
    return boards[::-1]


def breadth_first(start):
    queue, parents = [start], {start: None}
    while (board := queue.pop(0)) != GOAL:
        for _, after in successors(board):
            if after not in parents:
                parents[after] = board
                queue.append(after)
    return path_to(board, parents)


print(*breadth_first(tuple(map(int, input().split()))), sep='\\n')";

/// The source with the changes of the mend that `hunt` reports for it.
fn mended(source: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("solver.py", source);
    let row = sandbox.last("hunt solver.py --cases 40");
    assert_eq!(sandbox.read("solver.py"), source, "the user's file is left alone");
    // The place of a crash is the line that raised it.
    assert!(row["verdict"] == "crashed" || row["location"]["line"] == row["mend"]["line"], "{row}");
    let mut lines: Vec<&str> = source.lines().collect();
    for change in row["mend"]["changes"].as_array().unwrap_or_else(|| panic!("{row}")) {
        let line = &mut lines[change["line"].as_u64().unwrap() as usize - 1];
        assert_eq!(change["old"], *line);
        *line = change["new"].as_str().unwrap();
    }
    lines.join("\n") + "\n"
}

#[test]
fn a_mend_gives_back_the_right_program() {
    let (a_star, breadth_first) = (planted("", ""), planted(LAST_LINE, BREADTH_FIRST));
    for (right, old, new) in [
        (&a_star, "1 + estimate(after)", "1 + 3 * estimate(after)"),
        (&a_star, "moves + letter", "letter + moves"),
        (&a_star, "0 <= row + down", "0 < row + down"),
        (&a_star, r#""L": (0, -1), "R""#, r#""R": (0, -1), "L""#),
        (&a_star, r#", "R": (0, 1)"#, ""),
        (&a_star, r#""R": (0, 1)"#, r#""R": (0, -1)"#),
        (&a_star, "abs(a // 3 - b // 3) + abs(a % 3 - b % 3)", "abs(a // 3 - b // 3) ** 2 + abs(a % 3 - b % 3) ** 2"),
        (&a_star, "board == GOAL", "board[:6] == GOAL[:6]"),
        (&breadth_first, "queue.pop(0)", "queue.pop()"),
        (&breadth_first, "after not in parents", "after in parents"),
    ] {
        assert_eq!(mended(&right.replace(old, new)), *right, "{new}");
    }
}

#[test]
fn a_path_from_the_goal_is_a_fault_only_if_it_is_presented_as_the_way_forwards() {
    let unreversed = planted(LAST_LINE, BREADTH_FIRST).replace("boards[::-1]", "boards");
    let printed = |heading: &str, caption: &str| {
        let printing = format!("print('{heading}')\nfor at, board in enumerate(path):\n    print({caption}, board)");
        unreversed.replace("print(*breadth", "path = (breadth").replace(", sep='\\n')", &format!(")\n{printing}"))
    };
    for source in [printed("Path", "f'Step {at}:'"), printed("From start to goal", "''")] {
        assert_has(mended(&source), "boards.insert(0, board)");
    }
    for (source, result) in [
        (printed("Path", "f'h = {at}:'"), "unclear"),
        (printed("Path", "f'depth {len(path) - at}:'"), "pass"),
        (printed("Path (goal -> start)", "f'State {at}:'"), "pass"),
        (printed("Traced back", "f'Step {at}:'"), "pass"),
    ] {
        let row = hunt("solver.py", &source, "--timeout 1m");
        assert_eq!(row["result"], result, "{row}");
        assert_has(row["interface"].as_str().unwrap(), "from the goal back to the start");
    }
}

#[test]
fn an_edit_that_mends_one_board_of_a_program_with_two_mistakes_is_not_offered() {
    let sandbox = Sandbox::new();
    let source = planted("1 + estimate(after)", "1 + 3 * estimate(after)");
    sandbox.write("solver.py", source.replace("return moves", "return moves * (1 + 2 * (len(moves) == 6))"));
    let row = sandbox.last("hunt solver.py --cases 40");
    assert_eq!(json!([row["result"], row["mend"]]), json!(["fault", Value::Null]), "{row}");
}

#[test]
fn the_report_shows_the_changed_line() {
    let sandbox = Sandbox::new();
    sandbox.write("solver.py", planted("moves + letter", "letter + moves"));
    let report = sandbox.run(&["hunt", "solver.py", "--cases", "9"]).out;
    assert_has(&report[report.find("Try: with this change").unwrap()..], "moves + letter, after");
}

#[test]
fn a_table_of_the_cells_next_to_each_is_corrected() {
    let table = "NEXT = [[1, 3], [0, 2, 4], [1, 5], [0, 4, 6], [1, 3, 5, 7], [2, 4, 8], [3, 7], [4, 6, 8], [5, 7]]
def successors(board):
    tiles = [board[cell] for cell in NEXT[board.index(0)]]
    return [('', tuple({0: moved, moved: 0}.get(tile, tile) for tile in board)) for moved in tiles]";
    let right = planted(LAST_LINE, &format!("{table}{BREADTH_FIRST}"));
    assert_eq!(mended(&right.replace("[1, 3, 5, 7]", "[1, 3, 5]")), right);
}

#[test]
fn a_test_of_the_upper_bounds_alone_gets_its_lower_bounds() {
    let inside = "def is_inside(row, column):\n    return 0 <= row < 3 and 0 <= column < 3\n\ndef successors";
    let right = planted("0 <= row + down < 3 and 0 <= column + right < 3", "is_inside(row + down, column + right)");
    let right = right.replace("def successors", inside);
    assert_eq!(mended(&right.replace("0 <= ", "")), right);
}
