//! Right programs with a habit that looks like a fault.
#![cfg(unix)]

use super::blame::{assert_no_way, ending_with, verdict};
use super::diagnosis::{LAST_LINE, hunt, planted};
use serde_json::json;

#[test]
fn a_long_answer_may_go_to_a_file() {
    let ending = "moves = search(start)\nprint(moves, file=open('long.txt', 'w') if len(moves) > 11 else None)";
    assert_eq!(verdict(&ending_with(ending)), json!(["pass", null]));
    let cut_short = ending.replace("print(moves", "print(moves[:11]");
    assert_eq!(verdict(&ending_with(&cut_short))[0], "fault");
}

#[test]
fn a_question_that_only_some_boards_lead_to_is_no_crash() {
    let ending = "moves = search(start)\nif len(moves) > 11: input('It is long. Show it? ')\nprint(moves)";
    assert_eq!(verdict(&ending_with(ending)), json!(["unclear", null]));
}

#[test]
fn a_test_that_says_yes_or_no_is_not_taken_for_the_search() {
    let test = "def can_solve(start):\n    tiles = [tile for tile in start if tile]\n    \
                return sum(a > b for at, a in enumerate(tiles) for b in tiles[at:]) % 2 == 0";
    assert_no_way(format!("GOAL = [[1, 2, 3], [4, 5, 6], [7, 8, 0]]\n{test}"), "");
}

#[test]
fn a_generator_may_undo_each_move() {
    let moving = "def moved(board):
    blank = board.index(0)
    for letter, (down, right) in WAYS.items():
        if 0 <= blank // 3 + down < 3 and 0 <= blank % 3 + right < 3:
            board[blank], board[blank + 3 * down + right] = board[blank + 3 * down + right], 0
            yield letter, board
            board[blank + 3 * down + right], board[blank] = board[blank], 0


def search";
    let source = planted("def search", moving).replace("in successors(board):", "in moved(list(board)):");
    let row = hunt("solver.py", &source.replace("letter, after))", "letter, tuple(after)))"), "--timeout 1m");
    let part = row["parts"].as_array().unwrap().iter().find(|part| part["function"] == "moved");
    assert_eq!(json!([row["result"], part.unwrap()["ok"]]), json!(["pass", true]), "{row}");
}

#[test]
fn the_position_of_the_blank_may_stand_before_the_board() {
    let ending = "first = [1, 1, [[1, 2, 3], [4, 0, 6], [7, 5, 8]]]\nassert first[2][first[0]][first[1]] == 0\n\
                  print(show_work(tuple(sum(first[2], []))))";
    assert_eq!(verdict(&planted(LAST_LINE, ending).replace("search", "show_work")), json!(["pass", null]));
}

#[test]
fn a_program_that_ends_well_on_boards_like_its_own_is_not_blamed_for_a_crash_on_others() {
    let ending =
        "first = (1, 2, 3, 4, 0, 6, 7, 5, 8)\nassert not first[len(first) // 2]\nprint(first)\nshow_work(first)";
    assert_no_way(planted(LAST_LINE, ending).replace("search", "show_work"), "");
}

#[test]
fn two_boards_in_one_call_are_the_start_and_the_goal() {
    let source = planted("GOAL: Board = (1, 2, 3, 4, 5, 6, 7, 8, 0)", "").replace("start: Board", "start, GOAL");
    let source =
        source.replace("estimate(board: Board)", "estimate(board, GOAL)").replace("(after),", "(after, GOAL),");
    let ending = "moves = search((8, 1, 3, 2, 4, 5, 0, 7, 6), (0, 1, 3, 8, 2, 4, 7, 6, 5))\nprint(moves)";
    let row = hunt("solver.py", &source.replace(LAST_LINE, ending).replace("search", "show_work"), "--timeout 1m");
    assert_eq!(json!([row["result"], row["only_function"]]), json!(["pass", null]), "{row}");
}

#[test]
fn a_program_that_counts_the_tiles_as_costs_may_want_another_solution() {
    let ending = "moves = search(start)\nmoves += 'UD' * (len(moves) > 6)\nboard, cost = start, 0\n\
                  for letter in moves:\n    after = dict(successors(board))[letter]\n    \
                  board, cost = after, cost + after[board.index(0)]\nprint('Moves:', moves)\nprint('Total cost:', cost)";
    assert_eq!(verdict(&ending_with(ending)), json!(["unclear", null]));
    assert_eq!(verdict(&ending_with(&ending.replace("after[board.index(0)]", "1"))), json!(["fault", "not-shortest"]));
}
