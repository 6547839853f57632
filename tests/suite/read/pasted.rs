//! Boards in text that was not written for tilesh.

use crate::common::{Sandbox, assert_has, assert_saved_as, cells, project_file};
use serde_json::{Value, json};

const START: [u16; 9] = [4, 1, 3, 7, 2, 6, 0, 5, 8];

fn html_table(packed: &str) -> String {
    let cells: Vec<String> = packed.chars().map(|cell| format!("<td>{cell}</td>\n")).collect();
    let rows: String = cells.chunks(3).map(|row| format!("<tr>\n{}</tr>\n", row.concat())).collect();
    format!("<table>\n{rows}</table>")
}

#[test]
fn pasted_boards_are_read_with_their_goals() {
    let sandbox = Sandbox::new();
    for (text, goal) in [
        ("p = Board([[4, 1, 3], [7, 2, 6], [0, 5, 8]])", "ordered"),
        ("int b[3][3] = {{4,1,3}, // the top\n {7,2,6},\n {0,5,8}};", "ordered"),
        ("{3,0,2,6,1,5,-1,4,7}", "ordered"),
        ("4-1-3\n7-2-6\n_-5-8", "ordered"),
        ("DACGBF#EH", "ordered"),
        ("start = (4,1,3,7,2,6,0,5,8)\ngoal = (1,2,3,8,0,4,7,6,5)\npath = solve(start, goal)", "spiral"),
        ("initialState = [4,1,3,7,2,6,0,5,8]\nsolutionState = [1,2,3,8,0,4,7,6,5]", "spiral"),
        ("El estado inicial es: (4,1,3,7,2,6,0,5,8)\nEl estado final es: (1,2,3,8,0,4,7,6,5)", "spiral"),
        ("In [1]: goal\nOut[1]: [1,2,3,8,0,4,7,6,5]\nIn [2]: start\nOut[2]: [4,1,3,7,2,6,0,5,8]", "spiral"),
        ("--- Step 7 ---\n4 1 3\n7 2 6\n0 5 8", "ordered"),
        ("It fails on \"413726058\". Why?", "ordered"),
        ("# old = [1,2,3,4,5,6,7,0,8]\nnew = [4,1,3,7,2,6,0,5,8]", "ordered"),
        ("goal([0,1,2,3,4,5,6,7,8]).\nstart([4,1,3,7,2,6,0,5,8]).", "blank-first"),
        ("# start\n4 1 3\n7 2 6\n0 5 8\n# goal\n1 2 3\n8 0 4\n7 6 5", "spiral"),
        ("Initial:    Target:\n4 1 3       1 2 3\n7 2 6       8   4\n  5 8       7 6 5", "spiral"),
        ("413726058 -> 876543210", "custom"),
        ("Final project\n4 1 3\n7 2 6\n0 5 8\nGoal\n1 2 3\n8 0 4\n7 6 5", "spiral"),
        ("Find the path to the goal:\n4 1 3\n7 2 6\n0 5 8\nSolved board:\n1 2 3\n8 0 4\n7 6 5", "spiral"),
        ("SOLVED = [[0,1,2],[3,4,5],[6,7,8]]\npuzzle = [[4,1,3],[7,2,6],[0,5,8]]", "blank-first"),
        ("0 1 2 3 4 5 6 7 8  # goal\n4 1 3 7 2 6 0 5 8  # start", "blank-first"),
        ("a = [4,1,3,7,2,6,0,5,8]  # start\nb = [0,1,2,3,4,5,6,7,8]  # goal", "blank-first"),
        ("     [,1] [,2] [,3]\n[1,]    4    1    3\n[2,]    7    2    6\n[3,]    0    5    8", "ordered"),
        ("[ 4][ 1][ 3]\n[ 7][ 2][ 6]\n[  ][ 5][ 8]", "ordered"),
        ("DAC/GBF/#EH", "ordered"),
        ("4 1 3 7 2 6 0 5 8 // the 9 cells at the start\n1 2 3 8 0 4 7 6 5 // the 9 cells of the goal", "spiral"),
        ("Type the first row\n4 1 3\nType the second row\n7 2 6\nType the third row\n0 5 8", "ordered"),
        ("// top\n{4, 1, 3},\n// middle\n{7, 2, 6},\n// bottom\n{0, 5, 8}", "ordered"),
        ("# 3x3, goal spiral, 12 moves from solved, seed 1\n4 1 3 7 2 6 0 5 8\n1 2 3 8 0 4 7 6 5", "spiral"),
        ("Start (e.g. 012345678): 413726058\nGoal (e.g. 012345678): 123804765", "spiral"),
        (
            "Goal:    Easy:    Hard:\n1 2 3    4 1 3    2 8 1\n8   4    7 2 6    4 6 3\n7 6 5      5 8      7 5",
            "spiral",
        ),
        (
            &format!("Estado final do jogo\n{}\nEstado inicial\n{}", html_table("123804765"), html_table("413726058")),
            "spiral",
        ),
        ("Final exam\n4 1 3 7 2 6 0 5 8\n1 2 3 8 0 4 7 6 5", "ordered"),
    ] {
        sandbox.write("board.txt", text);
        let row = sandbox.last("load board.txt");
        assert_eq!((cells(&row), &row["goal"]), (START.to_vec(), &json!(goal)), "{text}");
    }
    for typed in [
        "[4,1,3;7,2,6;0,5,8]",
        "[4 1 3; 7 2 6; NaN 5 8]",
        "int b[] = {4,1,3,7,2,6,0,5,8}",
        "\"4 1 3/7 2 6/# 5 8\"",
        "D A C/G B F/_ E H",
    ] {
        assert_eq!(cells(&sandbox.last(&format!("load {typed}; show"))), START, "{typed}");
        assert_eq!(sandbox.last(&format!("solve {typed}"))["moves"], "UURDDR", "{typed}");
    }
    assert_eq!(sandbox.last("load [1,2,3;4,0,5]")["board"]["width"], 3);
    sandbox.write("board.txt", "{1, 0, 2},\n{3, 4, 5},\n{6, 7, 8} // A solvable 3x3 puzzle");
    assert_eq!(cells(&sandbox.last("load board.txt")), [1, 0, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn what_is_no_board_says_why() {
    let sandbox = Sandbox::new();
    for (text, cause) in [
        ("1 2 3/4 5 6/7 88 0", "tile 88 is too large"),
        ("(4, 1, 3, 7, 2, 0, 5, 8)", "tile 6 is missing"),
        ("start = [4,1,3,7,2,2,0,5,8]\ngoal = [1,2,3,4,5,6,7,8,0]", "tile 2 appears twice and 6 is missing"),
        ("start = [4,1,3,7,2,6,0,5,8]\ngoal = [1,2,3,4,5,6,7,7,0]", "the goal: tile 7 appears twice"),
        ("start: 41372605\ngoal: 123456780", "tile 8 is missing"),
        ("start: 413726058\ngoal: 12380476", "the goal: 8 cells"),
        ("Start:\n1 2 3\n4 5\n6 7 8", "row 2 has 2 cells"),
        ("b = [[1,2,3],[4,5,0],", "incomplete"),
        ("3\n1 2 3\n4 -1 5\n6 7 8", "`-1` is not a tile"),
        ("3\n1 2 3\n4 0 5\n6 7 8\nthe end", "more after the board"),
    ] {
        sandbox.write("board.txt", text);
        assert_has(&sandbox.error("load board.txt")["message"], cause);
    }
    assert_has(sandbox.error("load board.csv"), "no such file");
    assert_has(sandbox.error("load 1 2 3/8 0 4/7 6 5 spiral"), "--goal spiral");
    assert_has(sandbox.error("solve dijkstra 1 2 3/4 5 6/7 0 8"), "unknown algorithm");
    assert_has(sandbox.run(&["load", "1 4 7/2 5 0/3 6 8"]).err, "Read by columns");
}

#[test]
fn labels_stay_on_the_screen_and_in_saved_sessions() {
    let sandbox = Sandbox::new();
    let row = sandbox.last("load ABC/D_E/GHF; slide tile e; goal spiral; save s.txt; new 2x2; load s.txt; undo");
    assert_eq!(row["board"]["labels"], json!(["A", "B", "C", "D", "E", null, "G", "H", "F"]));
    assert_eq!(cells(&row), [1, 2, 3, 4, 5, 0, 7, 8, 6]);
    assert_saved_as(
        &sandbox.read("s.txt"),
        &std::fs::read_to_string(project_file("tests/samples/session-v2.txt")).unwrap(),
    );
    let shown = sandbox.run(&["-c", "load 0,1,2,3,-1,4,6,7,5; slide right; swap 0 1; export b.svg"]).out;
    ["tile 4 left", "│ 1 0 2 │"].iter().for_each(|part| assert_has(&shown, part));
    assert_has(sandbox.read("b.svg"), ">0</text>");
}

#[test]
fn a_batch_skips_titles_and_takes_any_blank() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.txt", "Case 1:\n1 2 3\n4 5 6\n7 0 8\nCase 2:\n1 2 3\n4 5 6\n-1 7 8\nCase 3: 1 2 3 4 5 5 7 8 0\nCase 4: [1,2,3,4,0,5,7,8,6]\n");
    let rows = sandbox.run(&["--json", "batch", "boards.txt"]).exits(1).rows();
    assert_eq!(rows.iter().map(|row| row["moves"].clone()).collect::<Value>(), json!(["R", "RR", null, "RD", null]));
}

#[test]
fn a_title_names_a_goal_only_if_it_labels_the_board() {
    let sandbox = Sandbox::new();
    let (start, goal) = ("4 1 3\n7 2 6\n0 5 8", "1 2 3\n8 0 4\n7 6 5");
    for form in [
        "From:\nS\nTo:\nG",
        "初始状态：\nS\n目标状态：\nG",
        "Начальное состояние\nS\nЦелевое состояние\nG",
        "S\n(start)\n\nG\n(goal)",
        "Enter the initial state row by row:\nS\nEnter the goal state row by row:\nG",
        "src:\nS\ndst:\nG",
    ] {
        sandbox.write(
            "board.txt",
            form.replace("\nS\n", "\n@\n").replace("S\n(", "@\n(").replace('G', goal).replace('@', start),
        );
        let row = sandbox.last("load board.txt");
        assert_eq!((cells(&row), &row["goal"]), (START.to_vec(), &json!("spiral")), "{form}");
    }
    for (text, doubt) in [
        (format!("It works for\n{start}\nbut never reaches the goal for\n{goal}"), "--index"),
        (format!("Alku\n{start}\nLoppu\n{goal}"), "--index"),
        (format!("start = {START:?}\ngoal = list(range(9))"), "--goal"),
        (format!("start: {START:?}\ngoal: ordered"), "--goal"),
        (format!("tiles = {START:?}\nblank = 8"), "--blank"),
        (format!("3\n{0}\n{0}", "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15"), "count is given as 3"),
    ] {
        sandbox.write("board.txt", text);
        assert_has(sandbox.error("load board.txt"), doubt);
    }
    assert_eq!(sandbox.last("solve 0 1 2 3 4 5 6 8 7 --blank 8")["moves"], "R");
}

#[test]
fn a_goal_that_came_with_a_text_lasts_until_the_next_board() {
    let sandbox = Sandbox::new();
    let text = "load 413726058 -> 123804765";
    assert_eq!(sandbox.last(&format!("{text}; slide U; reset"))["goal"], "spiral");
    assert_eq!(sandbox.last(&format!("{text}; load 123456078"))["goal"], "ordered");
    assert_eq!(sandbox.last(&format!("goal blank-first; {text}; {text}; load 123456078"))["goal"], "blank-first");
    assert_eq!(sandbox.last(&format!("{text}; goal spiral; load 123456078"))["goal"], "spiral");
}

#[test]
fn a_published_table_is_a_batch() {
    let sandbox = Sandbox::new();
    sandbox.write("table.txt", "no. board length\n11  1 2 3 4 5 6 7 0 8  1\n12  1 2 3 4 5 6 0 7 8  3\n");
    let rows = sandbox.ask("batch table.txt");
    assert_eq!(
        json!([rows[0]["id"], rows[1]["id"], rows[1]["listed_length"], rows[2]["summary"]["differing"]]),
        json!([11, 12, 3, 1])
    );
    assert_has(sandbox.run(&["batch", "table.txt"]).err, "for board 12 it has 3, but the shortest is 2");

    // Far more than one stretch of lines, so the header must carry over.
    sandbox.write("pairs.csv", format!("start,goal\n{}", "243715086,235140786\n".repeat(5000)));
    assert_eq!(sandbox.last("batch pairs.csv")["summary"]["mean_length"], 5.0);

    sandbox.write("korf.txt", "1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15\n1 2 0 3 4 5 6 7 8 9 10 11 12 13 14 15\n");
    assert_has(sandbox.run(&["batch", "korf.txt"]).err, "--goal blank-first");
}

#[test]
fn a_heading_in_capitals_is_no_board_of_a_batch() {
    let sandbox = Sandbox::new();
    for heading in ["BOARD", "NAME,BOARD", "IDA"] {
        sandbox.write("boards.csv", format!("{heading}\n1 2 3 4 5 6 7 0 8\n1 2 3 4 5 6 0 7 8\n"));
        let rows = sandbox.ask("batch boards.csv");
        assert_eq!(json!([rows[0]["moves"], rows[1]["moves"], rows.len()]), json!(["R", "RR", 3]), "{heading}");
    }
}

#[test]
fn a_goal_is_not_loaded_in_place_of_a_start_that_cannot_be_read() {
    let sandbox = Sandbox::new();
    for start in ["[4,1,3,7,2,6,0,5]", "[4,1,3,7,2,6,5,8]", "[4,1,3,7,12,6,0,50]", "shuffle(goal)"] {
        sandbox.write("board.txt", format!("start = {start}\ngoal = [1,2,3,8,0,4,7,6,5]"));
        assert_has(sandbox.run(&["-c", "load board.txt"]).exits(1).err, "board.txt:1");
    }
}

#[test]
fn what_follows_each_board_of_a_list_is_about_that_board() {
    let sandbox = Sandbox::new();
    for after in ["solved", "solved 8", "-> 123456780", "-> 123456780 : 8"] {
        sandbox.write(
            "list.txt",
            ["413726580", "413726058", "123456708"].map(|board| format!("{board} {after}\n")).concat(),
        );
        let lengths: Vec<Value> = sandbox.ask("batch list.txt").iter().map(|row| row["length"].clone()).collect();
        assert_eq!(json!(lengths), json!([8, 6, 1, null]), "{after}");
    }
}

#[test]
fn boards_side_by_side_keep_their_order_when_one_opens_with_a_gap() {
    let sandbox = Sandbox::new();
    let path = [
        "4 1 3      4 1 3        1 3      1   3",
        "7 2 6  ->    2 6  ->  4 2 6  ->  4 2 6",
        "  5 8      7 5 8      7 5 8      7 5 8",
    ];
    sandbox.write("path.txt", path.join("\n"));
    let row = sandbox.last("load 413726058; verify path.txt");
    assert_eq!(json!([row["verdict"], row["length"]]), json!(["unsolved", 3]));
}

#[test]
fn a_grid_may_have_hexadecimal_tiles() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", "| F | E | 1 | 6 |\n| 9 | B | 4 | C |\n|   | A | 7 | 3 |\n| D | 8 | 5 | 2 |");
    assert_eq!(cells(&sandbox.last("load board.txt")), [15, 14, 1, 6, 9, 11, 4, 12, 0, 10, 7, 3, 13, 8, 5, 2]);
}

#[test]
fn a_board_is_not_cut_out_of_a_longer_word() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", "java FifteenProblem \"123456789A BDEFC\" BFS");
    assert_eq!(sandbox.error("load board.txt")["kind"], "board");
}

#[test]
fn a_path_that_runs_backwards_gives_its_start() {
    let sandbox = Sandbox::new();
    let [solved, near, far] = ["1 2 3\n4 5 6\n7 8 0", "1 2 3\n4 5 6\n7 0 8", "1 2 3\n4 5 6\n0 7 8"];
    for (boards, options, wanted) in [
        ([solved, near, far], "", far),
        ([far, near, solved], "", far),
        ([solved, far, near], "", solved),
        ([solved, near, far], "--index 1", solved),
        ([solved, near, far], "--goal 1,2,3,4,5,6,0,7,8", solved),
    ] {
        sandbox.write("path.txt", boards.join("\n\n"));
        let wanted: Vec<u16> = wanted.split_whitespace().map(|cell| cell.parse().unwrap()).collect();
        assert_eq!(cells(&sandbox.last(&format!("load path.txt {options}"))), wanted, "{boards:?} {options}");
    }
}

#[test]
fn a_pasted_answer_of_several_lines_is_judged_whole() {
    let sandbox = Sandbox::new();
    let verdicts = |text: &str| -> Vec<Value> {
        let rows = sandbox.run(&["--json", "-c", &format!("load 1 2 3/4 0 5/7 8 6\n{text}")]).exits(0).rows();
        rows[1..].iter().map(|row| json!([row["command"], row["verdict"]])).collect()
    };
    for text in [
        "verify right\ndown",
        "verify\nStep 1: right\n\nStep 2: down",
        "verify 5\n6",
        "verify step 1 right\nstep 2 down",
    ] {
        assert_eq!(verdicts(text), [json!(["verify", "optimal"])], "{text}");
    }
    assert_eq!(verdicts("verify R\n# then\nshow"), [json!(["verify", "unsolved"]), json!(["show", null])]);
    assert_eq!(verdicts("verify RD\n1 2\n0 3\nverify R").len(), 3);
    assert_has(sandbox.run(&["-c", "new 3x3\nverify LR\nsovle\nshow"]).exits(1).err, "line 4 is a command");
}

#[test]
fn two_searches_give_two_answers_even_of_one_move() {
    let sandbox = Sandbox::new();
    for (second, verdict) in [("Down", "optimal"), ("Left -> Right -> Down", "optimal"), ("Left -> Left", "unsolved")] {
        sandbox.write("out.txt", format!("BFS\nPath to Goal: Down\nTime: 0.1\n\nDFS\nPath to Goal: {second}\n"));
        let row = sandbox.last("load 1 2 3/4 5 0/7 8 6; verify out.txt");
        assert_eq!(json!([row["verdict"], row["answers"][0]["length"]]), json!([verdict, 1]), "{second}");
    }
}

#[test]
fn a_definition_is_known_after_a_comment() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.txt", "# mine\n\ntilesh puzzle 1\ncells\n a b c\ngoal\n x y z\nmove A (a b c)");
    assert_has(&sandbox.error("load ring.txt")["hint"], "new --puzzle ring.txt");
}
