//! Wrong answers that stand beside something right, and right ones that stand beside something odd.
#![cfg(unix)]

use super::blame::{PATH, assert_no_way, ending_with, verdict};
use super::diagnosis::{hunt, planted};
use serde_json::json;

/// Prints each board that the search takes from its queue, followed by `remark`.
fn with_trace(remark: &str, ending: &str) -> String {
    ending_with(ending)
        .replace("        if board == GOAL:", &format!("        print(board{remark})\n        if board == GOAL:"))
}

#[test]
fn a_right_length_does_not_hide_tiles_that_are_listed_backwards() {
    let ending = format!(
        "{PATH}def tiles():\n    found, at = [], len(path) - 1\n    while at:\n        \
         found.append(path[at - 1][path[at].index(0)])\n        at -= 1\n    return found\n\
         print('Solved in', len(path) - 1, 'moves')\nprint('Tiles:', tiles())"
    );
    let row = hunt("solver.py", &ending_with(&ending), "--timeout 1m");
    assert_eq!(json!([row["result"], row["location"]["function"]]), json!(["fault", "tiles"]), "{row}");
}

#[test]
fn a_right_answer_does_not_hide_another_with_swapped_names() {
    let ending =
        "moves = search(start)\nprint('A*:', list(moves))\nprint('BFS:', list(moves.translate({76: 82, 82: 76})))";
    assert_eq!(verdict(&ending_with(ending)), json!(["fault", "misnamed"]));
}

#[test]
fn numbered_steps_do_not_hide_a_total_that_is_one_too_few() {
    let ending = format!(
        "{PATH}print('Total moves:', len(path) - 2)\nfor at, board in enumerate(path): print('Step', at, '\\n', board)"
    );
    let row = hunt("solver.py", &ending_with(&ending), "--timeout 1m");
    let mended = json!("print('Total moves:', len(path) - 1)");
    assert_eq!(json!([row["cause"], row["mend"]["changes"][0]["new"]]), json!(["one-too-few", mended]), "{row}");
}

#[test]
fn the_cost_at_the_end_of_a_trace_is_a_length() {
    let right = with_trace(", '\\nCost:', len(moves)", "search(start)").replace("search", "show_work");
    assert_eq!(verdict(&right), json!(["pass", null]));
    assert_eq!(verdict(&right.replace("else 0", "else None")), json!(["fault", "not-shortest"]));
}

#[test]
fn a_trace_may_go_on_after_the_goal() {
    let ending =
        "if len(search(start)) > 6: print(*(after for _, after in successors(GOAL)), sep='\\n')\nprint('Done')";
    assert_eq!(verdict(&with_trace("", ending).replace("search", "show_work")), json!(["pass", null]));
}

#[test]
fn a_trace_does_not_hide_a_wrong_refusal() {
    let source = with_trace("", "print('No solution' if len(moves := search(start)) > 6 else moves)");
    assert_eq!(verdict(&source), json!(["fault", "solvability"]));
}

#[test]
fn breadth_first_search_with_a_heuristic_is_best_first() {
    let ending = "moves = search(start)\nprint('A*\\nMoves:', moves)\n\
                  print('BFS with Manhattan distance\\nMoves:', moves + 'UD' * (len(moves) > 6))";
    assert_eq!(verdict(&ending_with(ending)), json!(["pass", null]));
}

#[test]
fn a_custom_heuristic_is_not_chosen_from_a_menu() {
    let ending =
        "moves = search(start)\nprint(moves + 'UD' * (input('1. Misplaced tiles\\n2. Custom heuristic\\n') == '2'))";
    assert_eq!(verdict(&ending_with(ending)), json!(["pass", null]));
}

#[test]
fn an_error_that_a_program_raises_at_a_guessed_reply_is_no_crash() {
    let ending = "print(start)\nif input('Password: ') != 'sesame':\n    raise ValueError('wrong password')";
    assert_no_way(ending_with(ending).replace("search", "show_work"), "");
}

#[test]
fn an_error_that_a_library_raises_is_a_crash() {
    let ending = "import queue\nprint(start)\nif start != GOAL: queue.Queue().get_nowait()\nprint('Moves: 0')";
    let row = hunt("solver.py", &ending_with(ending).replace("search", "show_work"), "--timeout 1m");
    assert_eq!(json!([row["result"], row["verdict"]]), json!(["fault", "crashed"]), "{row}");
}

#[test]
fn a_program_that_refuses_all_but_one_board_need_not_have_its_goal_written() {
    let source = "print(0 if list(map(int, input().split())) == [*range(1, 9), 0] else -1)";
    assert_eq!(verdict(source), json!(["fault", "solvability"]));
}

#[test]
fn a_program_that_goes_on_after_a_right_answer_passes() {
    let source = ending_with("print(search(start))\nwhile True: pass").replace("search", "show_work");
    assert_eq!(hunt("solver.py", &source, "--cases 4")["result"], "pass");
}

#[test]
fn a_position_is_filled_in_where_a_board_of_several_lines_is_passed_on() {
    let ending = "def begin(board, down, across):\n    assert board[3 * down + across] == 0\n    print(show_work(tuple(board)))\n\
                  first = [\n    1, 2, 3,\n    4, 0, 6,\n    7, 5, 8,\n]\nbegin(first, 1, 1)";
    let source = planted(super::diagnosis::LAST_LINE, ending).replace("search", "show_work");
    assert_eq!(verdict(&source), json!(["pass", null]));
}

#[test]
fn wrong_directions_after_a_trace_need_no_label() {
    let ending = "moves = search(start)\nprint(*moves[: 2 if len(moves) > 11 else 11], sep='\\n')";
    assert_eq!(verdict(&with_trace("", ending).replace("search", "show_work"))[0], "fault");
}

#[test]
fn a_depth_first_search_is_not_blamed_for_going_far() {
    let ending = "moves = search(start)\nwhile len(moves) == 1: pass\nprint(moves)";
    let source = ending_with(ending).replace("An A*", "A depth-first search").replace("search(", "walk(");
    assert_eq!(hunt("solver.py", &source, "--cases 4 --timeout 2s")["result"], "unclear");
}

#[test]
fn a_search_that_lacks_a_move_hangs_although_it_prints() {
    let source = with_trace(", len(queue)", "search(start)").replace("board not in closed", "True");
    let row = hunt("solver.py", &source.replace(r#""U": (-1, 0), "#, "").replace("search", "show_work"), "--cases 9");
    assert_eq!(json!([row["result"], row["verdict"]]), json!(["fault", "timeout"]), "{row}");
}

#[test]
fn lengths_to_the_usual_goal_are_not_taken_for_those_to_a_board_beside_it() {
    let source = ending_with("OTHER_GOAL = (1, 2, 3, 4, 5, 6, 7, 0, 8)\nprint('Found at depth', len(search(start)))");
    assert_eq!(verdict(&source), json!(["pass", null]));
}

#[test]
fn a_trace_and_a_right_length_do_not_hide_swapped_names() {
    let ending =
        "moves = search(start)\nfor letter in moves: print('move', NAMES[letter])\nprint('Depth:', len(moves))";
    let names = "NAMES = dict(U='up', D='down', L='right', R='left')\n";
    let source = with_trace("", &format!("{names}{ending}")).replace("search", "show_work");
    assert_eq!(verdict(&source), json!(["fault", "misnamed"]));
}

#[test]
fn a_trace_that_stops_short_is_a_fault_if_one_edit_mends_the_search() {
    let source = with_trace("", "search(start)").replace("search", "show_work");
    let row = hunt("solver.py", &source.replace("board == GOAL", "board[:3] == GOAL[:3]"), "--timeout 1m");
    let mended = json!("        if board == GOAL:");
    assert_eq!(json!([row["result"], row["mend"]["changes"][0]["new"]]), json!(["fault", mended]), "{row}");
}

#[test]
fn a_path_with_an_illegal_move_does_not_pass_for_a_trace() {
    let source = ending_with(&format!("{PATH}print(*path, sep='\\n')\nprint('Expanded:', len(path) + 7)"));
    let wrapping = source.replace("0 <= column + right < 3", "0 <= 3 * (row + down) + column + right < 9");
    let row = hunt("solver.py", &wrapping, "--timeout 1m");
    assert_eq!(json!([row["result"], row["location"]["function"]]), json!(["fault", "successors"]), "{row}");
}
