//! `hunt` names the mistake and its place. Each mistake is planted in a copy of one right program.
#![cfg(unix)]

use crate::common::{Sandbox, assert_has, project_file};
use serde_json::{Value, json};

/// A right A*, with one piece of its text replaced.
pub fn planted(old: &str, new: &str) -> String {
    let source = std::fs::read_to_string(project_file("examples/faults/counts_blank.py")).unwrap();
    let right = source.replace("else None", "else 0");
    assert!(right.contains(old), "{old}");
    right.replace(old, new)
}

pub fn hunt(name: &str, source: &str, options: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write(name, source);
    let cases = if options.contains("--cases") { "" } else { "--cases 40" };
    sandbox.last(&format!("hunt {name} {cases} {options}"))
}

#[test]
fn a_right_program_has_right_parts() {
    let row = hunt("solver.py", &planted("", ""), "--timeout 1m");
    let parts: Vec<Value> =
        row["parts"].as_array().unwrap().iter().map(|it| json!([it["role"], it["function"], it["ok"]])).collect();
    assert_eq!(
        json!([row["result"], row["tried"], parts]),
        json!(["pass", 40, [["heuristic", "estimate", true], ["neighbours", "successors", true]]])
    );
}

#[test]
fn the_function_at_fault_is_named() {
    for (old, new, function, mistake) in [
        ("else 0", "else None", "estimate", None),
        ("0 <= column + right < 3", "0 <= 3 * (row + down) + column + right < 9", "successors", None),
        ("len(moves) + 1 + estimate(after)", "estimate(after)", "search", Some("greedy")),
        ("moves + letter", "letter + moves", "search", None),
        ("return moves", "return moves + 'x' * (0 // (len(moves) != 4))", "search", None),
    ] {
        let row = hunt("solver.py", &planted(old, new), "--timeout 1m");
        assert_eq!(
            json!([row["result"], row["location"]["function"], row["mistake"]]),
            json!(["fault", function, mistake]),
            "{new}: {row}"
        );
    }
}

/// An A* whose priority passes through a constructor, a method and `__lt__`.
const WITH_NODES: &str = "
class Node:
    def __init__(self, board, moves, depth):
        self.board, self.moves, self.depth = board, moves, depth
        self.h = estimate(board)

    def total(self):
        return self.depth + self.h

    def __lt__(self, other):
        return self.total() < other.total()


def children(node):
    return [Node(after, node.moves + letter, node.depth + 1) for letter, after in successors(node.board)]


queue, closed = [Node(tuple(map(int, input().split())), '', 0)], set()
while (node := heappop(queue)).board != GOAL:
    if node.board not in closed:
        closed.add(node.board)
        for child in children(node):
            heappush(queue, child)
print(node.moves)";

#[test]
fn the_line_that_misorders_the_queue_is_named() {
    for (old, new, mistake) in [
        ("return self.depth + self.h", "return self.h", "greedy"),
        ("self.depth + self.h", "self.depth + 3 * self.h", "weighted"),
        ("self.total() < other.total()", "self.h < other.h", "greedy"),
        ("node.depth + 1)", "node.depth)", "greedy"),
    ] {
        let source = planted(LAST_LINE, &WITH_NODES.replace(old, new));
        let line = 1 + source.lines().position(|line| line.contains(new)).unwrap();
        let row = hunt("solver.py", &source, "--timeout 1m");
        assert_eq!(json!([row["location"]["line"], row["mistake"]]), json!([line, mistake]), "{new}: {row}");
    }
}

#[test]
fn a_priority_is_followed_through_a_data_class() {
    let entry = "from dataclasses import dataclass\n@dataclass(order=True)\nclass Entry:\n    rank: int\n    moves: str\n    \
                 board: tuple\n\ndef search";
    let source = planted("(len(moves) + 1 + estimate(after), moves", "Entry(estimate(after), moves")
        .replace("def search", entry)
        .replace(r#"(0, "", start)"#, r#"Entry(0, "", start)"#)
        .replace("= heappop(queue)", "= vars(heappop(queue)).values()");
    let line = 1 + source.lines().position(|line| line.contains("Entry(estimate")).unwrap();
    let row = hunt("solver.py", &source, "--timeout 1m");
    assert_eq!(json!([row["location"]["line"], row["mistake"]]), json!([line, "greedy"]), "{row}");
}

#[test]
fn a_heuristic_that_keeps_its_value_in_its_object_is_tested() {
    let storing = "self.manhattan()\n\n    def manhattan(self):\n        \
                   self.h = sum(abs(at // 3 - GOAL.index(tile) // 3) + abs(at % 3 - GOAL.index(tile) % 3) \
                   for at, tile in enumerate(self.board))";
    let row = hunt(
        "solver.py",
        &planted(LAST_LINE, &WITH_NODES.replace("self.h = estimate(board)", storing)),
        "--timeout 1m",
    );
    assert_eq!(row["location"]["function"], "Node.manhattan", "{row}");
}

#[test]
fn a_heuristic_that_is_only_one_too_high_is_not_blamed_for_a_weight() {
    let source = planted("return sum(", "return (board != GOAL) + sum(").replace("1 + estimate", "1 + 3 * estimate");
    let row = hunt("solver.py", &source, "--timeout 1m");
    assert_eq!(json!([row["location"]["function"], row["mistake"]]), json!(["search", "weighted"]), "{row}");
}

#[test]
fn a_search_at_the_top_level_is_placed_at_its_loop() {
    let too_soon = "if child.board not in closed:\n                closed |= {child.board}\n                heappush(queue, child)";
    let search =
        WITH_NODES.replace("if node.board not in closed:", "if True:").replace("heappush(queue, child)", too_soon);
    let source = planted(LAST_LINE, &search);
    let line = 1 + source.lines().position(|line| line.starts_with("while")).unwrap();
    let row = hunt("solver.py", &source, "--timeout 1m");
    assert_eq!(
        json!([row["cause"], row["location"]["line"], row["location"]["function"]]),
        json!(["not-shortest", line, null])
    );
}

#[test]
fn a_right_length_does_not_excuse_directions_that_have_each_others_names() {
    let ending = "moves = search(tuple(map(int, input().split())))\nprint('Moves:', len(moves))\nprint(moves)";
    let source = planted(LAST_LINE, ending).replace(r#""L": (0, -1), "R""#, r#""R": (0, -1), "L""#);
    let line = 1 + source.lines().position(|line| line.starts_with("WAYS")).unwrap();
    let row = hunt("solver.py", &source, "");
    assert_eq!(json!([row["cause"], row["location"]["line"]]), json!(["misnamed", line]), "{row}");
}

#[test]
fn a_program_that_calls_every_solvable_board_unsolvable_is_blamed_only_for_a_goal_of_its_own() {
    let source = "class State:\n  def __init__(self, cells): self.cells = cells\n\
                  start, goal = State([int(word) for word in input().split()]), State(GOAL)\nprint(-1)\nprint('Time: 0.0 seconds')\n";
    let row = hunt("solver.py", &source.replace("GOAL", "[*range(1, 9), 0]"), "");
    assert_eq!(row["verdict"], "no-answer", "{row}");

    let sandbox = Sandbox::new();
    sandbox.write("solver.py", source.replace("GOAL", "[2, 1, *range(3, 9), 0]"));
    assert_has(&sandbox.error("hunt solver.py")["message"], "found no way");
}

#[test]
fn no_function_is_blamed_for_the_work_of_another() {
    // A function for one direction returns an empty list where its move is illegal.
    let one_way = "def leftwards(board):\n    return next((after for letter, after in successors(board) if letter == 'L'), [])\n\n\ndef search(";
    let source = planted("def search(", one_way).replace("closed.add(board)", "closed.add(board); leftwards(board)");
    let row = hunt("solver.py", &source, "--timeout 1m");
    let parts = row["parts"].as_array().unwrap();
    assert!(parts.iter().any(|part| part["function"] == "leftwards"), "{row}");
    assert!(parts.iter().all(|part| part["ok"] == true), "{row}");

    // The search that works hardest is not the one that gives the answer.
    let greedy = planted("len(moves) + 1 + estimate(after)", "estimate(after)");
    let other = "def warm_up(board):\n    for _ in range(3000):\n        list(successors(board))\n    return board\n\n\ndef search(";
    let source = greedy
        .replace("def search(", other)
        .replace("search(tuple(map(int, input().split())))", "search(warm_up(tuple(map(int, input().split()))))");
    let row = hunt("solver.py", &source, "--timeout 1m");
    assert_eq!(json!([row["cause"], row["location"]["function"]]), json!(["not-shortest", "search"]), "{row}");
}

#[test]
fn a_syntax_error_is_a_fault_with_its_line() {
    let row = hunt("solver.py", "board = input()\nif board\n    print(board)\n", "");
    assert_eq!(json!([row["result"], row["cause"], row["location"]["line"]]), json!(["fault", "syntax-error", 2]));
}

#[test]
fn a_notebooks_fault_has_its_cell() {
    let source = planted("else 0", "else None");
    let (top, rest) = source.split_at(source.find("def estimate").unwrap());
    let cell = |kind: &str, text: &str| json!({"cell_type": kind, "source": text});
    let notebook =
        json!({"cells": [cell("markdown", "# A*"), cell("code", &format!("!ls\n{top}")), cell("code", rest)]})
            .to_string();
    let row = hunt("solver.ipynb", &notebook, "--timeout 1m");
    assert_eq!(row["location"], json!({"file": "solver.ipynb", "cell": 3, "line": 1, "function": "estimate"}));

    let sandbox = Sandbox::new();
    sandbox.write("solver.ipynb", notebook);
    assert_eq!(sandbox.last("audit solver.ipynb:estimate")["cause"], "blank-counted");
}

#[test]
fn a_crash_in_c_has_its_line() {
    let source = "#include <stdio.h>\nint main(void) {\n  volatile int *lost = 0;\n  return *lost;\n}\n";
    let sandbox = Sandbox::new();
    sandbox.write("entry.c", source);
    let row = sandbox.last("hunt poj1077 entry.c --cases 3");
    assert_eq!(json!([row["verdict"], row["location"]["line"]]), json!(["crashed", 4]));
}

pub const LAST_LINE: &str = "print(search(tuple(map(int, input().split()))))";

#[test]
fn right_programs_with_unusual_habits_pass() {
    for ending in [
        "print(['UDLR'.index(way) for way in search(tuple(map(int, input().split())))])",
        "print(search(tuple(map(int, open('input.txt').read().split()))))",
        "moves = search(tuple(map(int, input().split())))\nprint('BFS result\\nPath to goal:', *moves)\n\
         print('Other result\\nPath to goal:', *moves, *{'R': 'LR', 'D': 'UD'}.get(moves[-1:], ''))",
        "moves = search(tuple(map(int, input().split())))\nprint(moves[:-1])\nopen('answer.txt', 'w').write(moves)",
        "assert sys.argv[1] == 'A*-Manhattan'\nprint(search(tuple(map(int, input().split()))))",
        "import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('--board')\n\
         print(search(eval(parser.parse_args().board)))",
        "import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('-m', help='the search')\n\
         parser.add_argument('--start')\ngiven = parser.parse_args()\nassert given.m == 'astar'\n\
         print(search(tuple(map(int, open(given.start).read().split()))))",
        "GOAL = tuple(map(int, open(sys.argv[2]).read().split()))\n\
         print(search(tuple(map(int, open(sys.argv[1]).read().split()))))",
        "moves = search(tuple(map(int, input().split())))\nprint(moves if len(moves) < 12 else 'Node limit reached')",
        "start = [1, 2, 3, 4, '*', 5, 7, 8, 6]\nprint(search(tuple(0 if tile == '*' else tile for tile in start)))",
        "start = (1, 2, 3, 4, 0, 5, 7, 8, 6)\nblank_index = 4\nassert start[blank_index] == 0\nprint(search(start))",
        "while (key := input('1. Enter a board\\n2. Solve\\n3. Exit\\nChoice: ')) != '3':\n  \
         if key == '1': start = tuple(map(int, input('Start state: ').split()))\n  else: print(search(start))",
    ] {
        let row = hunt("solver.py", &planted(LAST_LINE, ending), "--timeout 1m");
        assert_eq!(json!([row["result"], row["only_function"]]), json!(["pass", null]), "{ending}: {row}");
    }
}

#[test]
fn a_program_that_solves_its_own_board_is_not_called_always_wrong() {
    let sandbox = Sandbox::new();
    let ending = "start = (1, 2, 3, 4, 0, 5, 7, 8, 6)\nprint(start)\nassert hash(start) == hash((1, 2, 3, 4) + (0, 5, 7) + (8, 2 * 3))\nprint(search(start))";
    sandbox.write("solver.py", planted(LAST_LINE, ending));
    let row = sandbox.last("hunt solver.py --cases 5");
    assert_eq!(json!([row["result"], row["only_function"]]), json!(["pass", "search"]), "{row}");
}

#[test]
fn the_numbers_in_prompts_are_never_taken_for_an_answer() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "solver.py",
        "for at in range(99):\n  print('Enter value of [', at // 3 % 3, '][', at % 3, ']')\n  input()\n",
    );
    assert_has(&sandbox.error("hunt solver.py --input '{lines}\\n' --goal blank-first")["message"], "found no way");
}

#[test]
fn an_answer_without_its_first_move_is_a_fault() {
    let row = hunt("solver.py", &planted("return moves", "return moves[1:]"), "");
    assert_eq!(json!([row["result"], row["location"]["function"]]), json!(["fault", "search"]), "{row}");
}

#[test]
fn a_name_that_only_other_arguments_define_is_no_fault() {
    let sandbox = Sandbox::new();
    sandbox.write("solver.py", "import sys\nif len(sys.argv) == 8:\n  name = sys.argv[7]\nprint(open(name).read())\n");
    assert_has(&sandbox.error("hunt solver.py")["message"], "found no way");
}

#[test]
fn a_bare_length_that_is_one_too_many_is_a_fault() {
    let row = hunt("solver.py", &planted(LAST_LINE, "print(1 + len(search(tuple(map(int, input().split())))))"), "");
    assert_eq!(json!([row["cause"], row["distance"]]), json!(["counts-boards", 1]));
}

#[test]
fn a_wrong_part_shows_a_program_that_never_answers_to_be_at_fault() {
    let source = "
START = [[1, 2, 3], [4, 0, 5], [7, 8, 6]]
GOAL = [[1, 2, 3], [4, 5, 6], [7, 8, 0]]

def expand(board):
    row, column = next((row, line.index(0)) for row, line in enumerate(board) if 0 in line)
    children = []
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= y < 3 and 0 <= x < 3:
            child = COPY
            child[row][column], child[y][x] = child[y][x], child[row][column]
            children.append(child)
    return children

queue, seen = [START], []
while queue and (board := queue.pop(0)) != GOAL:
    if board not in seen:
        seen.append(board)
        queue += expand(board)
print('Bye')
";
    let row = hunt("solver.py", &source.replace("COPY", "list(board)"), "");
    assert_eq!(json!([row["result"], row["location"]["function"]]), json!(["fault", "expand"]), "{row}");

    let sandbox = Sandbox::new();
    sandbox.write("solver.py", source.replace("COPY", "[list(line) for line in board]"));
    assert_eq!(sandbox.error("hunt solver.py --cases 5")["kind"], "program", "a right search that is silent");
}

#[test]
fn a_crash_on_a_form_that_tilesh_guessed_is_no_fault() {
    let ending =
        "def solvable(word):\n  return [int(digit) for digit in word]\nsolvable(sys.argv[1])\nprint('No solution')";
    let sandbox = Sandbox::new();
    sandbox.write("solver.py", planted(LAST_LINE, ending));
    let row = sandbox.run(&["--json", "hunt", "solver.py", "--cases", "5"]).rows().remove(0);
    assert_eq!(json!([row["verdict"], row["only_function"]]), json!([null, "search"]), "{row}");
}

#[test]
fn neighbours_that_go_straight_to_the_queue_are_a_part() {
    let source = planted(
        LAST_LINE,
        "def offer(board, moves):
  if board not in known: known.add(board); queue.append((board, moves))
def grow(board, moves):
  at = board.index(0)
  for letter, to in (('U', at - 3), ('D', at + 3), ('L', at - 1), ('R', at + 1)):
    if 0 <= to < 9:
      offer(tuple(board[to] if cell == at else 0 if cell == to else tile for cell, tile in enumerate(board)), moves + letter)
known, queue = set(), [(tuple(map(int, input().split())), '')]
while queue[0][0] != (1, 2, 3, 4, 5, 6, 7, 8, 0): grow(*queue.pop(0))
print(queue[0][1])",
    );
    let row = hunt("solver.py", &source, "--timeout 1m");
    assert_eq!(json!([row["parts"][0]["role"], row["location"]["function"]]), json!(["neighbours", "grow"]), "{row}");

    let right = source
        .replace("if 0 <= to < 9:", "if 0 <= to < 9 and (letter in 'UD' or to // 3 == at // 3) and is_board(first):")
        .replace("while queue[0]", "first = queue[0][0]\ndef is_board(board): return True\nwhile queue[0]");
    let sandbox = Sandbox::new();
    sandbox.write("solver.py", right);
    let row = sandbox.last("hunt solver.py --cases 8 --timeout 1m");
    assert_eq!(json!([row["result"], row["parts"][0]["ok"]]), json!(["pass", true]), "{row}");
}

#[test]
fn a_priority_is_followed_into_another_file() {
    let sandbox = Sandbox::new();
    sandbox
        .write("item.py", "class Item:\n  def __lt__(self, other):\n    return self.f_heuristic < other.f_heuristic\n");
    let ending = "from item import Item
def push(board, moves):
  item = Item()
  item.board, item.moves, item.f_heuristic = board, moves, estimate(board)
  heappush(queue, item)
queue, known = [], set()
push(tuple(map(int, input().split())), '')
while estimate((item := heappop(queue)).board):
  known.add(item.board)
  [push(after, item.moves + letter) for letter, after in successors(item.board) if after not in known]
print(item.moves)";
    sandbox.write("solver.py", planted(LAST_LINE, ending));
    let row = sandbox.last("hunt solver.py --cases 40 --timeout 1m");
    assert_eq!(json!([row["mistake"], row["location"]["function"]]), json!(["greedy", "push"]), "{row}");
}

#[test]
fn a_search_that_prints_too_much_is_slow_unless_it_goes_round_in_a_loop() {
    for (line, result) in [("hash(str(count))", "pass"), ("count % 7", "fault")] {
        let ending = format!(
            "moves = search(tuple(map(int, input().split())))\n\
             for count in range(10 ** 9 * (len(moves) > 6)): print('still looking', {line}, '.' * 999)\nprint(moves)"
        );
        let row = hunt("solver.py", &planted(LAST_LINE, &ending), "--timeout 1m");
        assert_eq!(row["result"], result, "{row}");
    }
}

#[test]
fn directions_beside_a_right_path_must_lead_through_it() {
    let ending = "board = tuple(map(int, input().split()))\nmoves = search(board)\nprint(board)\n\
                  for step, label in zip(moves, LABELS):\n  board = dict(successors(board))[step]\n  \
                  print('action:', dict(U='up', D='down', L='left', R='right')[label])\n  print(board)";
    let with = |labels| hunt("solver.py", &planted(LAST_LINE, &ending.replace("LABELS", labels)), "--timeout 1m");
    assert_eq!(with("moves")["result"], "pass");
    let row = with("moves[::-1]");
    assert_has(&row["got"], "do not lead through its boards");
}

#[test]
fn a_missing_move_is_found_though_every_search_is_short_and_gives_no_answer() {
    let ending = "start = (1, 2, 3, 4, 0, 5, 6, 7, 8)\nprint(search(start) and 'FAIL')";
    let source = planted(LAST_LINE, ending).replace(r#", "R": (0, 1)"#, "");
    let row = hunt("solver.py", &source, "");
    assert_eq!(json!([row["result"], row["location"]["function"]]), json!(["fault", "successors"]), "{row}");
}

#[test]
fn a_parity_test_is_a_part_though_it_takes_a_printed_board_and_its_object_holds_the_goal() {
    let ending = "class Rules:\n  def __init__(self): self.end = GOAL\n  def can_solve(self, text):\n    \
                  cells = sum(eval(text), [])\n    \
                  return sum(a > b for at, a in enumerate(cells) for b in cells[at:]) % 2 == 0\n\
                  start = [[1, 2, 3], [4, 0, 5], [7, 8, 6]]\n\
                  print(search(tuple(sum(start, []))) if Rules().can_solve(str(start)) else 'No solution')";
    let row = hunt("solver.py", &planted(LAST_LINE, ending), "");
    assert_has(&row["location"]["function"], "can_solve");
}

#[test]
fn a_program_that_has_solved_boards_of_both_parities_is_not_told_that_its_parity_test_is_wrong() {
    let ending = "moves = search(tuple(map(int, input().split())))\nprint(moves if len(moves) < 8 else 'No solution')";
    let source = planted(LAST_LINE, ending).replace("(1, 2, 3, 4, 5, 6, 7, 8, 0)", "(*range(1, 16), 0)");
    let row = hunt("solver.py", &source.replace('3', "4"), "--size 4x4");
    assert_eq!(json!([row["verdict"], row["cause"]]), json!(["no-answer", "solvability"]), "{row}");
}

#[test]
fn a_crash_on_the_solved_board_hides_no_other_fault() {
    let crashing = |source: String| source.replace("return moves", "return moves[0] + moves[1:]");
    let row = hunt("solver.py", &crashing(planted("", "")), "--timeout 1m");
    assert_eq!(json!([row["verdict"], row["distance"]]), json!(["crashed", 0]), "{row}");

    let sandbox = Sandbox::new();
    sandbox.write("solver.py", crashing(planted("else 0", "else None")));
    let report = sandbox.run(&["hunt", "solver.py", "--cases", "40", "--timeout", "1m"]).out;
    assert_has(&report, "Where: `estimate`");
    assert_has(&report, "It also fails on a board that is already solved.");
    assert!(!report.contains("Every nearer"), "{report}");
}

#[test]
fn a_heuristic_that_seldom_misleads_is_shown_to_do_so() {
    // The blank is sent to a cell above the board, and ties go to the shallowest board.
    let source = planted(
        "GOAL.index(tile)) for at, tile in enumerate(board) if tile != SKIPPED",
        "tile - 1) for at, tile in enumerate(board)",
    );
    let source =
        source.replace("(0, \"\", start)", "(0, 0, \"\", start)").replace("_, moves, board", "_, _, moves, board");
    let row = hunt("solver.py", &source.replace("estimate(after), ", "estimate(after), len(moves), "), "--cases 3");
    assert_eq!(json!([row["cause"], row["location"]["function"]]), json!(["not-shortest", "estimate"]), "{row}");
}

#[test]
fn a_wrong_heuristic_is_placed_where_it_is_computed_and_not_where_it_is_read() {
    let getter = WITH_NODES
        .replace("self.depth + self.h", "self.depth + self.get_h()\n\n    def get_h(self):\n        return self.h");
    let row = hunt("solver.py", &planted(LAST_LINE, &getter).replace("else 0", "else None"), "--timeout 1m");
    assert_eq!(row["location"]["function"], "estimate", "{row}");
}

#[test]
fn a_crash_on_a_missing_answer_is_placed_where_the_search_goes_wrong() {
    let source = planted(LAST_LINE, "moves, count = search(tuple(map(int, input().split())))\nprint(moves)");
    let source = source.replace("return moves", "return moves, len(closed)").replace("0 <= column", "0 < column");
    let row = hunt("solver.py", &source, "--timeout 1m");
    assert_eq!(row["location"]["function"], "successors", "{row}");
}

#[test]
fn a_function_for_one_direction_is_to_blame_for_its_own_bound() {
    let moving = "def stepped(board, blank, step):
    cells = list(board)
    cells[blank], cells[blank + step] = cells[blank + step], 0
    return tuple(cells)
def up(board, blank): return stepped(board, blank, -3) if blank > 2 else board
def down(board, blank): return stepped(board, blank, 3) if blank < 6 else board
def left(board, blank): return stepped(board, blank, -1) if blank else board
def right(board, blank): return stepped(board, blank, 1) if blank % 3 < 2 else board
def successors(board):
    return [(letter, step(board, board.index(0))) for letter, step in zip('UDLR', (up, down, left, right))]
def search";
    let row = hunt("solver.py", &planted("def search", moving), "--timeout 1m");
    assert_eq!(row["location"]["function"], "left", "{row}");
}

#[test]
fn g_is_added_to_a_priority_whose_function_does_not_mention_it() {
    let source = planted(LAST_LINE, &WITH_NODES.replace("self.depth + self.h", "self.h"));
    let row = hunt("solver.py", &source, "--timeout 1m");
    assert_eq!(row["mend"]["changes"][0]["new"], "        return self.depth + self.h", "{row}");
}
