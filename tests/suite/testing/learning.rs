//! `hunt` without a judge: it must learn each program's ways, find its fault, and blame no right one.
#![cfg(unix)]

use crate::common::{Sandbox, assert_has, project_file};
use serde_json::{Value, json};

/// The distance from which the wrong version of each program takes a detour.
const WRONG_FROM: usize = 7;

fn program(body: &str, is_wrong: bool) -> String {
    let solver = std::fs::read_to_string(project_file("tests/samples/student.py")).unwrap();
    format!("{solver}\n{}\n{body}\n", if is_wrong { format!("WRONG_FROM = {WRONG_FROM}") } else { String::new() })
}

/// A right program in which tilesh finds no search to call.
fn without_named_search(body: &str) -> String {
    program(body, false).replace("search", "show_work").replace("solve(", "answer(")
}

/// Hunts a right and a wrong version of a program, and gives what was learned.
fn hunt_both(body: &str, words: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("output.txt", "the user's own");
    let mut learned = String::new();
    for (is_wrong, time) in [(false, "1s"), (true, "2m")] {
        let source = program(body, is_wrong);
        sandbox.write("solver.py", &source);
        let row = sandbox.last(&format!("hunt --time {time} {words}"));
        let expected = if is_wrong { json!([true, WRONG_FROM, "not-shortest"]) } else { json!([false, null, null]) };
        assert_eq!(json!([row["found"], row["distance"], row["cause"]]), expected, "{body}\n{row}");
        assert_eq!((sandbox.read("solver.py"), sandbox.read("output.txt")), (source, "the user's own".to_owned()));
        assert_eq!(row["judge"], Value::Null);
        learned = row["interface"].as_str().unwrap().to_owned();
    }
    learned
}

#[test]
fn standard_input_is_learned_with_its_goal_and_its_blank() {
    let body = "GOAL = (1, 2, 3, 8, 0, 4, 7, 6, 5)\nrows = [input('Row: ').split() for _ in range(3)]\nassert '0' not in sum(rows, [])\n\
                for board in path([0 if w == '_' else int(w) for w in sum(rows, [])]): show(board)";
    let learned = hunt_both(body, "solver.py");
    ["a row a line", "`_` for the blank", "spiral", "the boards on the way"]
        .iter()
        .for_each(|part| assert_has(&learned, part));
}

#[test]
fn arguments_and_an_output_file_are_learned() {
    let body = "assert sys.argv[1] == 'bfs'\nmoves = solve(map(int, sys.argv[2].split(',')))\n\
                open('output.txt', 'w').write(f'path_to_goal: {moves}\\ncost_of_path: {len(moves)}')";
    assert_has(hunt_both(body, "solver.py"), "writes to output.txt");
}

#[test]
fn an_input_file_and_an_output_file_as_arguments_are_learned() {
    let body =
        "moves = solve(map(int, open(sys.argv[1]).read().split()))\nopen(sys.argv[2], 'w').write(f'Actions: {moves}')";
    assert_has(hunt_both(body, "solver.py"), "writes to answer.txt");
}

#[test]
fn arguments_are_told_by_the_variables_that_get_them() {
    let body = "method = int(sys.argv[1])\nn = int(sys.argv[2])\nin_file = sys.argv[3]\nassert n == 3\n\
                if method == 2: print('BFS:', solve(map(int, open(in_file).read().split(','))))";
    assert_has(hunt_both(body, "solver.py"), "`2 {width} {file}`");
}

#[test]
fn rows_with_tabs_are_learned() {
    let body = "print(solve(int(word) for line in open(sys.argv[1]) for word in line.split('\\t')))";
    assert_has(hunt_both(body, "solver.py"), "with tabs");
}

#[test]
fn a_subcommand_is_learned() {
    let body = "import argparse\nparser = argparse.ArgumentParser()\n\
                parser.add_subparsers().add_parser('solve').add_argument('tiles')\n\
                print(solve(map(int, parser.parse_args().tiles.split())))";
    assert_has(hunt_both(body, "solver.py"), "`solve` as its first argument");
}

#[test]
fn the_depth_of_the_goal_node_is_a_length() {
    let body = "print('Depth of the goal node:', len(solve(map(int, input().split()))))";
    assert_has(hunt_both(body, "solver.py"), "only that is checked");
}

#[test]
fn a_length_is_told_from_other_numbers_and_from_a_trace() {
    let body = "moves, order = search(tuple(map(int, open(sys.argv[1]).read().split()[1:])))\n\
                for board in order[:30]: show(board)\nprint('Expanded', len(order), 'depth:', len(moves))";
    assert_has(hunt_both(body, "-- python3 solver.py"), "only that is checked");
}

#[test]
fn a_number_in_a_trace_is_not_taken_for_the_length() {
    let body = "moves, order = search(tuple(map(int, input().split())))\n\
                for board in order[-9:-1]: print('child cost:', board[4])\n\
                print('child cost:', len(moves) + (len(moves) != 2))\nprint('BFS length:', len(moves))";
    assert_has(hunt_both(body, "solver.py"), "`bfs length N`");
}

#[test]
fn the_tiles_directions_are_learned_and_a_menu_can_be_answered() {
    let body = "while input('1) solve: ') == '1':\n  moves = solve(map(int, input().split()))\n  \
                print('Moves:', *({'Up': 'D', 'Down': 'U', 'Left': 'R', 'Right': 'L'}[way] for way in moves))";
    let learned = hunt_both(body, r#"--input "1\n{cells}" solver.py"#);
    ["the tiles go", "never ends cleanly"].iter().for_each(|part| assert_has(&learned, part));
}

#[test]
fn a_menu_is_read_and_no_search_is_chosen_that_may_be_long() {
    let body = "while True:\n  print('1. Random board\\n2. Enter your own\\n3. Exit')\n  assert input('Choice: ') == '2'\n  \
                print('Use b for the blank')\n  \
                rows = [input(f'Enter row {at}: ').split() for at in (1, 2, 3)]\n  assert '0' not in sum(rows, [])\n  \
                moves = solve(0 if word == 'b' else int(word) for word in sum(rows, []))\n  \
                detour = ['Up', 'Down'] * (input('Depth-first (1) or plain (2)? ') == '1')\n  print('Moves:', moves + detour)";
    let learned = hunt_both(body, "solver.py");
    [r"`--input '2\n{grid}\n2\n' --blank 'b'`", "Enter your own"].iter().for_each(|part| assert_has(&learned, part));
}

#[test]
fn questions_are_answered_in_the_order_that_they_are_asked() {
    let body = "assert input('Size of the board: ') == '3'\n\
                GOAL = tuple(map(int, input('Goal state, e.g. 123456780: ')))\n\
                start = tuple(map(int, input('Start state: ')))\nassert int(input('Node limit: ')) > 181440\n\
                if input('Print the moves? (y/n) ') == 'y': print(solve(start))";
    assert_has(hunt_both(body, "solver.py"), r"'{width}\n{goal-packed}\n{packed}\n100000000\ny\n'");
}

#[test]
fn a_board_in_the_source_goes_with_a_menu() {
    let body =
        "start = [4, 1, 3, 7, 2, 6, 0, 5, 8]\nif input('a) help\\nb) solve by BFS\\n> ') == 'b': print(solve(start))";
    let learned = hunt_both(body, "solver.py");
    ["of solver.py", "solve by BFS"].iter().for_each(|part| assert_has(&learned, part));
}

#[test]
fn a_c_project_is_built_from_what_it_includes_and_its_prompts_are_read() {
    let sandbox = Sandbox::new();
    sandbox.write("include/sum.h", "int sum(const int *b);");
    sandbox.write("old/first_try.c", "int sum(const int *b) { return 0; }");
    sandbox.write(
        "src/sum.c",
        "int sum(const int *b) { int s = 0; for (int i = 0; i < 9; i++) if (b[i]) s += abs(i / 3 - (b[i] - 1) / 3) + abs(i % 3 - (b[i] - 1) % 3); return s; }",
    );
    sandbox.write(
        "src/main.c",
        r#"#include <stdio.h>
#include "sum.h"
int main() {
    int choice = 0, b[9];
    while (choice != 2) { printf("Type 1 for help, or 2 to enter a board: "); scanf("%d", &choice); }
    printf("Enter the board: ");
    for (int i = 0; i < 9; i++) scanf("%d", &b[i]);
    printf("%d moves\n", sum(b));
}"#,
    );
    let row = sandbox.last("hunt src/main.c --time 5s");
    assert_has(row["interface"].as_str().unwrap(), r"--input '2\n{cells}\n'");
    assert_has(&row["got"], "a length of");
}

#[test]
fn text_that_looks_like_moves_and_a_second_question_are_no_faults() {
    let body = "while True:\n  try: start = tuple(map(int, input('Board (go left, then right): ').split()))\n  \
                except EOFError: continue\n  if is_solvable(start): break\n  print('No solution')\n\
                for board in path(start): show(board)";
    let sandbox = Sandbox::new();
    sandbox.write("solver.py", program(body, false));
    let row = sandbox.last("hunt --time 1s solver.py");
    assert_eq!(row["found"], false, "{row}");
}

#[test]
fn a_solved_board_may_be_refused() {
    let body = "start = tuple(map(int, input().split()))\nif start == GOAL: sys.exit(255)\nprint(solve(start))";
    hunt_both(body, "solver.py");
}

#[test]
fn a_fault_that_does_not_come_again_is_called_a_matter_of_chance() {
    // It takes a detour only the first time that it sees a board.
    let body = "import os\nstart = tuple(map(int, input().split()))\nname = 'seen/' + ''.join(map(str, start))\n\
                WRONG_FROM = 99 if os.path.exists(name) else 7\nopen(name, 'w')\nprint(solve(start))";
    let sandbox = Sandbox::new();
    sandbox.write("seen/none", "");
    sandbox.write("solver.py", program(body, false));
    assert_has(sandbox.run(&["hunt", "--time", "2m", "solver.py"]).out, "depends on chance");
}

#[test]
fn a_board_in_the_source_is_replaced_along_with_the_blanks_position() {
    let body = "# old = [1, 2, 3, 4, 5, 6, 7, 0, 8]\nstart = [[4, 1, 3],\n  [7, 2, 6],\n  [0, 5, 8]]\nx, y = 2, 0\n\
                assert start[x][y] == 0\nprint(solve(sum(start, [])))";
    assert_has(hunt_both(body, "solver.py"), "of solver.py, and the blank's position");
}

#[test]
fn a_function_is_called_without_its_files_example() {
    assert_has(hunt_both("while True: pass", "solver.py:solve"), "the directions that the blank goes");
}

#[test]
fn a_program_that_scrambles_for_itself_is_judged_from_its_first_board() {
    let body = "start = GOAL\nfor _ in range(40): start = moved(start, random.choice(list(WAYS))) or start\n\
                for board in path(start): show(board)";
    // Each run takes the next seed, so the boards differ from run to run but not from test to test.
    let seeded = "import os, random\nseed = len(os.listdir('seeds'))\nopen(f'seeds/{seed}', 'w')\nrandom.seed(seed)";
    let sandbox = Sandbox::new();
    sandbox.write("seeds/first", "");
    for (is_wrong, time) in [(false, "1s"), (true, "10s")] {
        sandbox.write("solver.py", program(&format!("{seeded}\n{body}"), is_wrong));
        let row = sandbox.last(&format!("hunt --time {time} solver.py"));
        assert_has(&row["interface"], "scrambles its own board");
        assert!(
            row["found"] == is_wrong && (!is_wrong || row["distance"].as_u64() >= Some(WRONG_FROM as u64)),
            "{row}"
        );
    }
}

#[test]
fn compiled_sources_are_built_and_their_boards_replaced() {
    // It answers with the Manhattan distance, which is too low on some boards.
    let sum = "for (int i = 0; i < 9; i++) if (b[i] > 0) { int y = i / 3 - (b[i] - 1) / 3, x = i % 3 - (b[i] - 1) % 3; sum += (x < 0 ? -x : x) + (y < 0 ? -y : y); }";
    let c = format!(
        "#include <stdio.h>\nconst int b[9] = {{4,1,3,7,2,6,0,5,8}};\nint main() {{ int sum = 0; {sum} printf(\"%d moves\\n\", sum); }}"
    );
    for name in ["solver.c", "solver.cpp"] {
        let sandbox = Sandbox::new();
        sandbox.write(name, &c);
        let row = sandbox.last(&format!("hunt {name} --time 5s"));
        let too_low = row["got"].as_str().and_then(|got| got.strip_prefix("a length of ")?.parse::<u64>().ok());
        assert!(too_low.is_some() && too_low < row["distance"].as_u64(), "{row}");
    }
    let sandbox = Sandbox::new();
    sandbox.write("broken.c", "int main() { return missing; }");
    assert_has(&sandbox.error("hunt broken.c")["message"], "missing");
}

#[test]
fn an_unsolvable_board_comes_last_and_must_only_end() {
    let sandbox = Sandbox::new();
    let reads = "print(solve(map(int, input().split())))";
    sandbox.write(
        "solver.py",
        program(
            &format!(
                "def is_solvable(board, test=is_solvable):\n  while not test(board): pass\n  return True\n{reads}"
            ),
            false,
        ),
    );
    let run = sandbox.run(&["--json", "hunt", "solver.py", "--time", "1s", "--timeout", "3s", "--strict"]).exits(1);
    assert_eq!(
        json!([run.rows()[0]["verdict"], run.rows()[0]["distance"], run.rows()[0]["cause"]]),
        json!(["timeout", null, "no-solvability-test"])
    );
    sandbox.write("solver.py", program(reads, true));
    sandbox.run(&["hunt", "solver.py", "--time", "2s", "--any", "--strict"]).exits(0);
}

#[test]
fn a_program_that_runs_on_after_every_answer_is_not_blamed_for_the_solved_or_an_unsolvable_board() {
    let sandbox = Sandbox::new();
    sandbox
        .write("solver.py", program("print(*solve(map(int, input().split())), flush=True)\nwhile True: abs(0)", false));
    let row = sandbox.last("hunt solver.py --time 1s --timeout 2s");
    assert_eq!(row["found"], false, "{row}");
}

#[test]
fn a_trace_is_not_taken_for_a_path() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "solver.py",
        without_named_search("for board in search(tuple(map(int, input().split())))[1]: show(board)"),
    );
    let row = sandbox.last("hunt solver.py --time 1s");
    assert_eq!(row["found"], false, "{row}");
    assert_has(&row["interface"], "all that is checked is that it gets to the goal");
}

#[test]
fn a_program_that_cannot_be_understood_is_an_error_and_no_fault() {
    let sandbox = Sandbox::new();
    for (body, said) in [
        ("assert input('Password: ') == 'open'", "AssertionError"),
        ("input(); print('RR')", "printed"),
        ("input()\nfor board in search((4, 1, 3, 7, 2, 6, 0, 5, 8))[1][-9:]: show(board)", "found no way"),
        ("print('nothing to read')", "seems to read no board"),
    ] {
        sandbox.write("solver.py", without_named_search(body));
        let error = sandbox.error("hunt solver.py");
        assert_eq!(error["kind"], "program", "{body}");
        assert_has(&error["message"], said);
    }
    sandbox.write("solver.py", "import no_such_module");
    assert_has(&sandbox.error("hunt solver.py")["hint"], "cannot start");
    assert_has(sandbox.error("hunt poj1077 --any -- true"), "does not go with a judge");
    assert_has(sandbox.error("hunt poj1078 -- true"), "did you mean `poj1077`");
    assert_has(sandbox.error("hunt solver.py --output ../x"), "not inside");
}

#[test]
fn an_input_file_of_the_programs_own_shows_the_form_that_it_reads() {
    let reading = "rows = open('../cases/' + name).read().split('\\n')[1:]\n\
                   print(solve(0 if cell == '-' else int(cell) for row in rows for cell in row.split('\\t')))";
    let menu = "assert input('1. Random\\n2. Enter your own\\nChoice: ') == '2'\nname = input('File name: ')";
    for (asking, told) in [("name = sys.argv[1]", "the arguments `easy.txt`"), (menu, r"`--input '2\neasy.txt\n'`")] {
        let (sandbox, sample) = (Sandbox::new(), "Start\n1\t2\t3\n4\t-\t5\n7\t8\t6");
        sandbox.write("cases/easy.txt", sample);
        sandbox.write("code/solver.py", program(&format!("{asking}\n{reading}"), true));
        let row = sandbox.last("hunt code/solver.py --time 2m");
        assert_eq!(json!([row["distance"], row["cause"]]), json!([WRONG_FROM, "not-shortest"]), "{row}");
        assert_has(row["interface"].as_str().unwrap(), told);
        assert_eq!(sandbox.read("cases/easy.txt"), sample);
    }
}

#[test]
fn the_last_number_may_be_the_blank() {
    let body = "start = list(map(int, input().split()))\nstart[start.index(9)] = 0\nprint(solve(start))";
    assert_has(hunt_both(body, "solver.py"), "`9` for the blank");
}

#[test]
fn an_option_may_name_the_file_for_the_answer() {
    let body = "import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('--board')\n\
                parser.add_argument('--output')\ngiven = parser.parse_args()\n\
                open(given.output, 'w').write(str(solve(map(int, given.board.split(',')))))";
    assert_has(hunt_both(body, "solver.py"), "writes to answer.txt");
}

#[test]
fn a_menu_may_follow_the_arguments() {
    let body = "start = map(int, sys.argv[1].split(','))\n\
                if input('[1] Quit\\n[2] Manhattan\\n') == '2': print(solve(start))";
    assert_has(hunt_both(body, "solver.py"), "`--input '2'`");
}

#[test]
fn a_path_by_columns_may_leave_out_the_start() {
    let body =
        "for board in path(list(map(int, input().split())))[1:]: print(*board[0::3], *board[1::3], *board[2::3])";
    assert_has(hunt_both(body, "solver.py"), "the boards on the way");
}

#[test]
fn a_board_is_written_in_place_of_one_that_is_drawn_at_random() {
    for drawing in [
        "start = list(range(9))\nrandom.shuffle(start)",
        "tiles = list(range(9))\nrandom.shuffle(tiles)\nstart = [tiles.pop() for _ in range(9)]",
        "while (start := tuple(random.sample(range(9), 9))) == GOAL: pass",
        "def scramble(board):\n    for _ in range(9): board = moved(board, random.choice(list(WAYS))) or board\n    return board\n\
         start = scramble(GOAL)",
    ] {
        let body = format!("import random\n{drawing}\nprint('Moves:', solve(tuple(start)))");
        assert_has(hunt_both(&body, "solver.py"), "draws a random board");
    }
}

#[test]
fn the_pauses_of_an_animation_are_skipped() {
    let body = "import time\nfor board in path(tuple(map(int, input().split()))):\n    show(board)\n    time.sleep(2)";
    assert_has(hunt_both(body, "solver.py"), "Its pauses are skipped");
}

#[test]
fn a_board_may_be_typed_as_a_python_list() {
    let body = "print('Moves:', solve(tuple(sum(eval(input()), []))))";
    assert_has(hunt_both(body, "solver.py"), "as a list of lists");
}

#[test]
fn the_other_searches_of_a_menu_are_tested_too() {
    let body = "start = tuple(map(int, input('Enter the board: ').split()))\n\
                choice = input('1 > Breadth-first\\n2 > A* with Manhattan\\nChoice: ')\ninput('Trace it (y/n)? ')\n\
                moves = solve(start)\nprint('Moves:', moves[::-1] if choice == '1' else moves)";
    let (cause, interface) = hunt_whole(body);
    assert_eq!(cause, "reversed", "{interface}");
    assert_has(&interface, "Breadth-first");
}

/// The cause and the interface that a whole hunt reports.
fn hunt_whole(body: &str) -> (Value, Value) {
    let sandbox = Sandbox::new();
    sandbox.write("solver.py", program(body, false));
    let row = sandbox.last("hunt solver.py");
    (row["cause"].clone(), row["interface"].clone())
}

#[test]
fn another_search_of_a_menu_need_not_ask_for_a_heuristic() {
    let (cause, interface) = hunt_whole(
        "choice = input('1. Breadth-first\\n2. A* search\\nChoice: ')\n\
         if choice == '2': input('1. Misplaced tiles\\n2. Manhattan distance\\nHeuristic: ')\n\
         moves = solve(map(int, input('Enter the board: ').split()))\n\
         print('Moves:', moves[::-1] if choice == '1' else moves)",
    );
    assert_eq!(cause, "reversed", "{interface}");
    assert_has(&interface, "Breadth-first");
}

#[test]
fn the_other_searches_that_an_argument_may_name_are_tested_too() {
    let (cause, interface) = hunt_whole(
        "assert sys.argv[1] in ('astar', 'bfs')\nmoves = solve(map(int, sys.argv[2].split(',')))\n\
         print('Moves:', moves[::-1] if sys.argv[1] == 'bfs' else moves)",
    );
    assert_eq!(cause, "reversed", "{interface}");
    assert_has(&interface, "`bfs`");
}

#[test]
fn the_answer_may_be_written_to_a_folder_of_tests() {
    let sandbox = Sandbox::new();
    let body = "print(solve(map(int, input().split())), file=open('test_case/path.txt', 'w'))";
    sandbox.write("solver.py", program(body, false));
    sandbox.write("test_case/path.txt", "");
    assert_has(&sandbox.last("hunt solver.py --cases 5")["interface"], "writes to test_case/path.txt");
}

#[test]
fn a_program_may_list_a_folder_of_inputs_and_write_to_another() {
    let body = "import os\nfor name in os.listdir('input'):\n    cells = tuple(map(int, open('input/' + name).read().split()))\n    \
                print(solve(cells[:9]), file=open('output/' + name, 'w'))";
    let sandbox = Sandbox::new();
    sandbox.write("solver.py", program(body, true));
    sandbox.write("input/first.txt", "4 1 3\n7 2 6\n0 5 8\n");
    sandbox.write("output/first.txt", "");
    let row = sandbox.last("hunt solver.py");
    assert_eq!(json!([row["distance"], row["cause"]]), json!([WRONG_FROM, "not-shortest"]), "{row}");
}

#[test]
fn a_choice_may_be_a_word_and_a_row_may_have_commas() {
    let body = "assert input('Which setup? (premade/custom): ') == 'custom'\n\
                rows = [input(f'Enter row {at}, with commas: ').split(',') for at in (1, 2, 3)]\n\
                print(solve(map(int, sum(rows, []))))";
    assert_has(hunt_both(body, "solver.py"), r"'custom\n{grid-commas}\n'");
}

#[test]
fn the_board_that_is_used_is_found_among_spare_ones() {
    let spare = ["413726058", "123456708", "123456078", "123056478", "023156478"].iter().enumerate();
    let spare: String = spare.map(|(at, cells)| format!("start{at} = '{cells}'\n")).collect();
    let body = format!("{spare}print(solve(map(int, start4)))");
    assert_has(hunt_both(&body, "solver.py"), "has its board on line");
}
