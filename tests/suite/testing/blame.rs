//! Programs on either side of the line between a fault and none.
#![cfg(unix)]

use super::diagnosis::{LAST_LINE, hunt, planted};
use crate::common::Sandbox;
use serde_json::{Value, json};

const READING: &str = "start = tuple(map(int, input().split()))\n";

/// The right A* with another ending, in which `start` is the board that it has read.
pub fn ending_with(ending: &str) -> String {
    planted(LAST_LINE, &format!("{READING}{ending}"))
}

pub fn verdict(source: &str) -> Value {
    let row = hunt("solver.py", source, "--timeout 1m");
    json!([row["result"], row["cause"]])
}

/// Checks that a program is neither blamed nor passed, since `hunt` could not learn it.
pub fn assert_no_way(source: impl AsRef<[u8]>, options: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("solver.py", source);
    assert_eq!(sandbox.error(&format!("hunt solver.py {options}"))["kind"], "program");
}

#[test]
fn a_length_that_is_one_too_few_is_a_fault_but_steps_may_count_from_zero() {
    let too_few = ending_with("moves = search(start)\nprint('Solution depth:', max(0, len(moves) - 1))");
    assert_eq!(verdict(&too_few), json!(["fault", "one-too-few"]));
    let beside_moves = ending_with("moves = search(start)\nprint('Steps:', max(0, len(moves) - 1))\nprint(moves)");
    assert_eq!(verdict(&beside_moves), json!(["fault", "one-too-few"]));
    let numbered = ending_with("for at, letter in enumerate(search(start)): print('Step', at, 'is', letter)");
    assert_eq!(verdict(&numbered), json!(["pass", null]));
}

#[test]
fn other_true_numbers_beside_a_right_answer_are_not_its_length() {
    for remarks in [
        "print('Intermediate steps:', max(0, len(moves) - 1))",
        "print('Estimated moves (Manhattan heuristic):', estimate(start))\nprint('Path length:', len(moves) + 1)",
    ] {
        let source = ending_with(&format!("moves = search(start)\nprint('Answer:', moves)\n{remarks}"));
        assert_eq!(verdict(&source), json!(["pass", null]), "{remarks}");
    }
}

#[test]
fn a_goal_that_is_always_at_depth_zero_is_a_fault() {
    let tracing = planted("        if board == GOAL:", "        print('Expanding', board)\n        if board == GOAL:");
    let source = tracing.replace(LAST_LINE, &format!("{READING}search(start)\nprint('Depth of the goal node:', 0)"));
    let row = hunt("solver.py", &source, "--timeout 1m");
    assert_eq!(json!([row["result"], row["got"]]), json!(["fault", "a length of 0"]), "{row}");
}

#[test]
fn a_long_answer_is_unclear_if_the_source_names_only_a_greedy_search() {
    let greedy = planted("len(moves) + 1 + estimate(after)", "estimate(after)");
    assert_eq!(verdict(&greedy.replace("An A*", "A greedy search")), json!(["unclear", null]));
    assert_eq!(verdict(&greedy.replace("An A*", "A search")), json!(["unclear", null]));
    assert_eq!(verdict(&greedy.replace("search(", "greedy(")), json!(["unclear", null]));
    assert_eq!(verdict(&greedy.replace("An A*", "Not greedy, but an A*")), json!(["fault", "not-shortest"]));
}

#[test]
fn the_answers_to_a_programs_own_examples_are_not_judged() {
    let ending = "for board in start, (4, 1, 3, 7, 2, 6, 0, 5, 8):\n    print(['START', *search(board)])";
    assert_eq!(verdict(&ending_with(ending)), json!(["pass", null]));
}

#[test]
fn a_comparison_of_two_nodes_is_not_taken_for_a_wrong_goal_test() {
    let ending = "
class Node:
    def __init__(self, board, depth):
        self.board, self.depth, self.f = board, depth, depth + estimate(board)

    def __lt__(self, other):
        return self.f < other.f

queue = [Node(start, 0)]
while (node := heappop(queue)).board != GOAL:
    for _, after in successors(node.board):
        heappush(queue, Node(after, node.depth + 1))
print('Done')";
    assert_no_way(ending_with(ending).replace("def search", "def unused"), "--goal ordered --input '{cells}\\n'");
}

#[test]
fn a_program_that_refuses_every_board_but_its_goal_is_at_fault() {
    let source = "print(0 if input() == '123456780' else -1)";
    assert_eq!(verdict(source), json!(["fault", "solvability"]));
}

#[test]
fn a_program_that_prints_on_and_on_after_any_but_the_nearest_boards_does_not_pass() {
    let ending = "moves = search(start)\nfor count in range(10 ** 9 * (len(moves) > 2)): print('still looking', hash(str(count)), '.' * 999)\nprint('Answer:', moves)";
    assert_eq!(verdict(&ending_with(ending)), json!(["unclear", null]));
}

#[test]
fn a_menu_that_repeats_itself_for_want_of_a_reply_is_not_blamed() {
    let source = "import sys\nSTART = [1, 2, 3, 4, 0, 6, 7, 5, 8]\nGOAL = [1, 2, 3, 4, 5, 6, 7, 8, 0]\nprint(START)\n\
                  while print('Password, please') or sys.stdin.readline() != 'sesame': pass";
    assert_no_way(source, "");
}

#[test]
fn a_heuristic_that_counts_the_blank_is_not_blamed_for_a_priority_without_g() {
    let source = planted("else 0", "else None").replace("len(moves) + 1 + estimate(after)", "estimate(after)");
    let row = hunt("solver.py", &source, "--timeout 1m");
    assert_eq!(json!([row["mistake"], row["location"]["function"]]), json!(["greedy", "search"]), "{row}");
}

#[test]
fn a_weak_goal_test_is_a_fault_though_the_program_prints_where_it_stopped() {
    let source =
        planted("        if board == GOAL:", "        if board[:6] == GOAL[:6]:\n            print(board, 'done')");
    assert_eq!(verdict(&source), json!(["fault", "stops-short"]));
}

#[test]
fn counting_the_blank_is_found_where_ties_hide_it_best() {
    let shallowest_first = planted("else 0", "else None")
        .replace(r#"[(0, "", start)]"#, r#"[(0, 0, start, "")]"#)
        .replace("_, moves, board =", "_, _, board, moves =")
        .replace("moves + letter, after))", "len(moves), after, moves + letter))");
    assert_eq!(verdict(&shallowest_first), json!(["fault", "not-shortest"]));
}

#[test]
fn a_method_that_moves_in_place_is_named_when_it_wraps() {
    let moves = "
class Grid:
    def __init__(self, board):
        self.cells = list(board)

    def right(self):
        at = self.cells.index(0)
        if at < 8:
            self.cells[at : at + 2] = self.cells[at + 1], 0

def children(board):
    grid = Grid(board)
    grid.right()
    return [*(step for step in successors(board) if step[0] != 'R'), ('R', tuple(grid.cells))]

def search(start";
    let source = planted("in successors(board):", "in children(board):").replace("\ndef search(start", moves);
    let row = hunt("solver.py", &source, "--timeout 1m");
    assert_eq!(json!([row["cause"], row["location"]["function"]]), json!(["wraps-around", "Grid.right"]), "{row}");
}

#[test]
fn a_program_that_only_says_yes_or_no_is_checked_for_that() {
    let saying = |test: &str| {
        let parity = "odd = sum(a > b > 0 for at, a in enumerate(start) for b in start[at:]) % 2";
        let source = format!(
            "GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)\n{READING}{parity}\nprint('Solvable' if {test} else 'Not solvable')"
        );
        let sandbox = Sandbox::new();
        sandbox.write("solver.py", source);
        let row = sandbox.last("hunt solver.py --time 1s");
        json!([row["result"], row["cause"], row["only_checked"]])
    };
    let checked = "that it tells which boards can be solved";
    assert_eq!(saying("not odd"), json!(["pass", null, checked]));
    assert_eq!(saying("not odd or start[:2] != (2, 1)"), json!(["fault", "solvability", checked]));
}

#[test]
fn a_board_that_a_search_comes_upon_was_not_taken_as_input() {
    let source = "GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
unused = (1, 2, 3, 4, 5, 6, 0, 7, 8)
def swapped(board, cell):
    blank = board.index(0)
    return tuple(board[{cell: blank, blank: cell}.get(at, at)] for at in range(9))
queue = [GOAL]
for board in queue:
    near = [at for at in range(9) if abs(at // 3 - board.index(0) // 3) + abs(at % 3 - board.index(0) % 3) == 1]
    queue += [after for at in near if (after := swapped(board, at)) not in queue]
    if len(queue) > 60: break
print('No solution')";
    assert_no_way(source, "");
}

#[test]
fn a_count_of_inversions_is_blamed_before_the_test_that_uses_it() {
    let ending = "def disorder(board):\n    return sum(a > b for at, a in enumerate(board) for b in board[at:])\n\
                  def is_fair(board):\n    return disorder(board) % 2 == 0\n\
                  print(search(start) if is_fair(start) else 'No solution')";
    let row = hunt("solver.py", &ending_with(ending), "--timeout 1m");
    assert_eq!(row["location"]["function"], "disorder", "{row}");
}

#[test]
fn moves_of_tiles_that_are_not_reversed_are_told_from_swapped_names() {
    let ending = "print('Moves:', *search(start).translate(str.maketrans('UDLR', 'DURL'))[::-1])";
    assert_eq!(verdict(&ending_with(ending)), json!(["fault", "reversed"]));
}

#[test]
fn a_search_may_be_named_on_several_lines_before_its_answer() {
    let ending = "moves = search(start)\nprint('== BFS ==\\nBFS has found it\\nMoves:', moves)\n\
                  print('== A* ==\\nA* has found it\\nMoves:', moves + 'UD' * (len(moves) > 6))";
    assert_eq!(verdict(&ending_with(ending)), json!(["fault", "not-shortest"]));
}

#[test]
fn a_program_that_grows_slow_on_near_boards_does_not_hang() {
    let ending =
        "import time\nmoves = search(start)\ntime.sleep({7: 3, 8: 600}.get(len(moves), 0))\nprint('Answer:', moves)";
    let row = hunt("solver.py", &ending_with(ending), "");
    assert_eq!(json!([row["result"], row["slow_from"]]), json!(["pass", 7]), "{row}");
}

#[test]
fn a_program_that_had_much_to_do_on_a_nearer_board_does_not_hang() {
    let ending = "import time\nmoves = search(start)\ntime.sleep({8: 1.5, 9: 600}.get(len(moves), 0))\nprint(moves)";
    let row = hunt("solver.py", &ending_with(ending), "--cases 10");
    assert_eq!(json!([row["result"], row["slow_from"]]), json!(["pass", 9]), "{row}");
}

#[test]
fn a_search_that_goes_round_the_same_boards_hangs_although_it_prints() {
    let ending = "import itertools\nprint(board := start)\nfor count in itertools.count():\n    if board == GOAL: break\n    \
                  board = min((after for _, after in successors(board)), key=estimate)\n    print('Step', count, board)";
    assert_eq!(hunt("solver.py", &ending_with(ending), "")["verdict"], "timeout");
}

#[test]
fn a_depth_limit_of_its_own_is_no_fault_on_a_farther_board() {
    let stopping = |limit| {
        ending_with(&format!(
            "moves = search(start)\nprint(moves if len(moves) <= 10 else 'None within depth {limit}')"
        ))
    };
    assert_eq!(verdict(&stopping(10))[0], "pass");
    assert_eq!(verdict(&stopping(40))[0], "fault");
}

#[test]
fn a_program_that_stops_to_say_how_it_is_used_has_not_crashed() {
    let source = ending_with("print(start)\nsys.exit('Choose an algorithm.')").replace("search", "show_work");
    assert_no_way(source, "");
}

#[test]
fn a_program_that_asks_for_the_goal_first_is_not_blamed_for_going_backwards() {
    let sandbox = Sandbox::new();
    let source = planted(LAST_LINE, &format!("GOAL = tuple(map(int, input().split()))\n{LAST_LINE}"));
    sandbox.write("solver.py", source);
    assert_eq!(sandbox.last("hunt solver.py --cases 12")["result"], "pass");
}

#[test]
fn a_function_may_change_a_board_that_was_copied_for_it() {
    let ending = "
def slide(rows, blank, cell):
    rows = rows.copy()
    rows[blank // 3][blank % 3], rows[cell // 3][cell % 3] = rows[cell // 3][cell % 3], 0
    return rows

def children(board):
    blank = board.index(0)
    cells = [cell for cell in range(9) if abs(cell // 3 - blank // 3) + abs(cell % 3 - blank % 3) == 1]
    return [tuple(sum(slide([list(board[at : at + 3]) for at in (0, 3, 6)], blank, cell), [])) for cell in cells]

level, seen, length = {start}, set(), 0
while GOAL not in level and length < 9:
    seen |= level
    level, length = {after for board in level for after in children(board)} - seen, length + 1
print('Solved in', length, 'moves')";
    let row = hunt("solver.py", &ending_with(ending), "--cases 9");
    let parts = row["parts"].as_array().unwrap();
    assert!(!parts.is_empty() && parts.iter().all(|part| part["ok"] == true), "{row}");
}

#[test]
fn a_length_that_one_of_two_searches_gets_wrong_is_a_fault() {
    let ending =
        "moves = search(start)\nfor length in max(0, len(moves) - 1), len(moves): print('Path length:', length)";
    assert_eq!(verdict(&ending_with(ending)), json!(["fault", "one-too-few"]));
}

#[test]
fn a_program_may_call_its_own_answer_correct() {
    assert_eq!(verdict(&ending_with("print('Correct moves:', list(search(start)))")), json!(["pass", null]));
}

#[test]
fn a_program_that_finds_no_solution_for_its_own_goal_may_want_another_form() {
    let source = "def work(board):
    return 'Done' if board == '1;2;3;4;5;6;7;8;0' else 'Impossible to solve.'
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
print(work(input()))";
    assert_no_way(source, "");
}

#[test]
fn a_goal_one_move_from_the_usual_one_is_not_taken_for_a_missing_last_move() {
    let source = planted("(1, 2, 3, 4, 5, 6, 7, 8, 0)", "(*range(1, 8), 0, 8)");
    assert_no_way(source.replace("search", "show_work"), "--goal ordered");
}

#[test]
fn a_length_must_be_shortest_if_it_is_labelled_with_an_exact_search() {
    let labelled = |name: &str| {
        ending_with(&format!(
            "length = len(search(start))\nprint('BFS\\nSolved in', length, 'moves')\n\
             print('{name}\\nSolved in', length + 2 * (length > 7), 'moves')"
        ))
    };
    assert_eq!(verdict(&labelled("A*")), json!(["fault", "not-shortest"]));
    assert_eq!(verdict(&labelled("Greedy")), json!(["pass", null]));
}

pub const PATH: &str = "path = [start]\nfor letter in search(start): path.append(dict(successors(path[-1]))[letter])\n";

#[test]
fn a_path_that_lacks_a_board_is_a_fault_unless_the_program_says_so() {
    let skipping = ending_with(&format!("{PATH}print(*path[:-2], *path[-1:], sep='\\n')"));
    assert_eq!(verdict(&skipping), json!(["fault", "skips-step"]));
    let shortened = ending_with(&format!("{PATH}print(*path[:6], sep='\\n')\nif path[6:]: print('... and more')"));
    assert_eq!(verdict(&shortened), json!(["unclear", null]));
}

#[test]
fn a_program_that_prints_only_where_it_ended_must_end_on_the_goal() {
    let parity = "odd = sum(a > b > 0 for at, a in enumerate(start) for b in start[at:]) % 2\n";
    let right = ending_with(&format!("{parity}print('No solution' if odd else search(start))"));
    let right = right.replace("return moves", "return board");
    assert_eq!(verdict(&right), json!(["pass", null]));
    assert_eq!(verdict(&right.replace("board == GOAL", "board[:6] == GOAL[:6]"))[0], "fault");
}

#[test]
fn a_greedy_search_is_not_assumed_of_a_source_that_adds_to_its_heuristic() {
    let source = planted("else 0", "else None").replace("estimate", "manhattan").replace("An A*", "A search");
    assert_eq!(verdict(&source), json!(["fault", "not-shortest"]));
}

#[test]
fn a_bare_count_of_nodes_is_not_taken_for_a_length() {
    let counting = ending_with("print(search(start))").replace("return moves", "return len(closed)");
    assert_no_way(counting.replace("search", "show_work"), "");
}

#[test]
fn a_bare_length_that_is_always_wrong_is_blamed_if_one_edit_mends_it() {
    let ending = "queue = [(start, 0)]\nfor board, depth in queue:\n    if board == GOAL: break\n    \
                  queue += [(after, depth) for _, after in successors(board)]\nprint(depth)";
    let row = hunt("solver.py", &ending_with(ending).replace("search", "show_work"), "--cases 5 --goal ordered");
    assert_eq!(json!([row["result"], row["got"]]), json!(["fault", "a length of 0"]), "{row}");
}

#[test]
fn a_program_that_scrambles_the_board_in_its_source_is_not_blamed_for_solving_another() {
    let ending = "import random as chance\ndef mixed():\n    board = (1, 2, 3, 4, 5, 6, 7, 8, 0)\n    \
                  for _ in range(9): board = successors(board)[int(chance.random() * 2)][1]\n    return board\n\
                  show_work(mixed())\nprint('No solution is shown')";
    assert_no_way(planted(LAST_LINE, ending).replace("search", "show_work"), "");
}

#[test]
fn input_that_is_printed_back_before_a_crash_is_not_an_answer() {
    let source = "lines = [input() for _ in range(5)]\n\
                  for at, line in enumerate(lines): print('input -', at + 1, '=', line)\n\
                  print('solution path 1 for input (', lines[0], '):')\nlines[0][8]";
    assert_no_way(source, "");
}

#[test]
fn moves_that_are_not_reversed_are_a_fault_after_a_trace_too() {
    let tracing = planted("        if board == GOAL:", "        print('Expanding', board)\n        if board == GOAL:");
    let source = tracing.replace(LAST_LINE, &format!("{READING}print('Moves:', list(show_work(start))[::-1])"));
    let source = source.replace(" + estimate(after)", "");
    assert_eq!(verdict(&source.replace("search", "show_work")), json!(["fault", "reversed"]));
}

#[test]
fn a_wrong_refusal_on_standard_error_is_a_fault() {
    let ending = "odd = sum(a > b for at, a in enumerate(start) for b in start[at:]) % 2\n\
                  sys.exit('It is unsolvable.') if odd else print(search(start))";
    assert_eq!(verdict(&ending_with(ending).replace("search", "show_work"))[0], "fault");
}

#[test]
fn a_bare_number_that_no_solution_has_is_unclear_on_a_far_board_too() {
    let straying =
        |extra| ending_with(&format!("length = len(search(start))\nprint(length + {extra} * (length > 14))"));
    assert_eq!(verdict(&straying(1)), json!(["unclear", null]));
    assert_eq!(verdict(&straying(2)), json!(["fault", "not-shortest"]));
}
