//! The searches that researchers compare, and heuristics of their own.

use serde_json::json;
use tilesh::Algorithm::{Bidirectional, Rbfs};
use tilesh::{Heuristic, Limit, Metric, Options, Session, Solver, Status};

use crate::common::oracle::Sliding;
use crate::common::{Sandbox, assert_has};

const HEURISTICS: &str = "
def manhattan(board):
    return sum(abs(at // 3 - (tile - 1) // 3) + abs(at % 3 - (tile - 1) % 3) for at, tile in enumerate(board) if tile)

def bold(board):
    return 2.5 * manhattan(board)

def timid(board):
    return manhattan(board) / 3

def blank_first(board):
    return sum(tile != at for at, tile in enumerate(board) if tile)

def fragile(board):
    return manhattan(board) // (manhattan(board) != 19)

def endless(board):
    while manhattan(board) == 19:
        pass
    return manhattan(board)
";
const HARDEST: &str = "8,6,7,2,5,4,3,0,1";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine.py", HEURISTICS);
    sandbox
}

#[test]
fn bidirectional_and_rbfs_agree_with_brute_force() {
    let solver = Solver::new();
    for (width, height, stride) in [(2, 2, 1), (3, 2, 1), (2, 4, 211), (5, 1, 1)] {
        let oracle = Sliding::custom(width, height, 3);
        let mut boards: Vec<_> = oracle.distances().into_iter().collect();
        boards.sort();
        for (cells, distance) in boards.into_iter().step_by(stride) {
            let (puzzle, rbfs) = (oracle.puzzle(&cells), Options::new().algorithm(Rbfs));
            let by_runs = puzzle.clone().with_metric(Metric::Multi);
            let runs = solver.solve(&by_runs, &Options::new()).unwrap().length();
            let guided = if distance < 24 { Heuristic::Manhattan } else { Heuristic::Pdb };
            for options in [Options::new().algorithm(Bidirectional), rbfs.clone().heuristic(guided)] {
                let outcome = solver.solve(&puzzle, &options).unwrap();
                assert_eq!((outcome.length(), outcome.is_optimal()), (Some(distance), true), "{cells:?}");
                let short = solver.solve(&puzzle, &options.depth(distance.saturating_sub(1) as u32)).unwrap();
                assert!(distance == 0 || short.status() == Status::Limit(Limit::Depth), "{cells:?}");
            }
            for options in [Options::new().algorithm(Bidirectional), rbfs] {
                assert_eq!(solver.solve(&by_runs, &options).unwrap().length(), runs, "{cells:?}");
            }
        }
    }
}

#[test]
fn bidirectional_needs_one_solved_board() {
    let sandbox = Sandbox::new();
    let rows = sandbox.ask("scramble --puzzle pancakes-7 --seed 1; solve bidirectional; solve rbfs; solve bfs");
    assert_eq!([&rows[1]["length"], &rows[2]["length"]], [&rows[3]["length"]; 2]);
    for puzzle in ["scramble rotation", "load 4 1 3/7 2 6/5 8 0 --goal 3x3:1,2,3,?,?,?,?,?,?"] {
        assert_has(&sandbox.error(&format!("{puzzle}; solve bidirectional"))["message"], "several boards");
    }
}

#[test]
fn a_copy_of_a_heuristic_makes_the_same_searches() {
    let sandbox = sandbox();
    for search in ["astar", "ida", "rbfs", "greedy", "astar --weight 1.5"] {
        let [ours, theirs] = ["manhattan", "mine.py:manhattan"].map(|heuristic| {
            let row = sandbox.last(&format!("solve {search} 7,2,4,5,0,6,8,3,1 --heuristic {heuristic}"));
            json!([row["moves"], row["expanded"], row["generated"]])
        });
        assert_eq!(ours, theirs, "{search}");
    }
}

#[test]
fn only_a_proof_of_tileshs_own_makes_an_answer_shortest() {
    let (sandbox, oracle) = (sandbox(), Sliding::ordered(3, 3));
    let boards: Vec<_> = (0..12).map(|seed| oracle.walk(60, seed)).collect();
    sandbox.write("boards.txt", boards.iter().map(|cells| format!("{cells:?}\n")).collect::<String>());
    for search in ["astar", "ida", "rbfs"] {
        let rows = sandbox.ask(&format!("batch boards.txt {search}:mine.py:bold"));
        assert!(rows.iter().any(|row| row["optimal"] == false), "{search}");
        for (cells, row) in boards.iter().zip(&rows) {
            let distance = oracle.distance(cells);
            assert_eq!(json!([row["lower_bound"], row["optimal"]]), json!([distance, row["length"] == distance]));
        }
        assert_eq!(rows[boards.len()]["summary"]["heuristic"], "mine.py:bold");
    }
    let stopped = sandbox.run(&["--json", "solve", "ida:mine.py:bold", HARDEST, "--nodes", "20"]).exits(3);
    assert!(stopped.rows()[0]["lower_bound"].as_u64().unwrap() <= 31);
}

#[test]
fn a_trace_shows_fractions() {
    let row = sandbox().last("load 1 2 3/4 0 6/7 5 8; trace astar:mine.py:timid");
    assert_eq!(json!([row["expansions"][0]["h"], row["expansions"][1]["f"]]), json!([0.667, 1.333]));
}

#[test]
fn a_function_that_misbehaves_gives_no_answer() {
    let sandbox = sandbox();
    let solve = |function: &str| format!("solve astar:mine.py:{function} {HARDEST}");
    assert_has(&sandbox.error(&solve("fragile"))["message"], "ZeroDivisionError");
    assert_has(&sandbox.error(&solve("blank_first"))["hint"], "--goal blank-first");
    assert_has(&sandbox.error(&solve("manhatan"))["hint"], "did you mean `manhattan`");
    assert_has(&sandbox.error(&format!("{} --checkpoint proof.txt", solve("bold")))["message"], "checkpoint");
    for search in ["astra", "bfs"] {
        assert_eq!(sandbox.error(&format!("solve {search}:mine.py:bold {HARDEST}"))["kind"], "syntax");
    }
    let stopped = sandbox.feed(&["--json"], format!("{} --time 200ms", solve("endless"))).exits(3);
    assert_eq!(stopped.rows()[0]["limit"], "time");
}

#[test]
fn a_function_that_is_named_like_a_built_in_heuristic_is_not_taken_for_it() {
    let mut session = Session::new();
    session.add_heuristic("pdb", "puzzles", |puzzles| Ok(vec![0.0; puzzles.len()]));
    let reply = session.execute(&format!("solve ida:pdb {HARDEST} --partition \"aaa abb bb.\""));
    assert_has(reply.messages(), "a partition is for the heuristic pdb");
}

#[test]
fn a_function_of_the_embedding_program_guides_any_puzzle() {
    let mut session = Session::new();
    session.add_heuristic("zero", "puzzles", |puzzles| Ok(vec![0.0; puzzles.len()]));
    let reply = session.execute("scramble rotation --distance 3 --seed 1; solve astar:zero");
    assert_has(reply.output(), "3 moves, shortest");
    assert_has(reply.output(), "astar with zero");
}

#[test]
fn compare_makes_a_row_for_each_weight() {
    let sandbox = Sandbox::new();
    for boards in ["", "--distance 12 --count 5 --seed 1"] {
        let row =
            sandbox.last(&format!("load {HARDEST}; compare bidirectional astar:manhattan --weight 1,2.5 {boards}"));
        let weights: Vec<_> = row["rows"].as_array().unwrap().iter().map(|row| row["weight"].as_f64()).collect();
        assert_eq!(weights, [None, Some(1.0), Some(2.5)]);
    }
    assert_eq!(sandbox.error(&format!("load {HARDEST}; compare astar --weight 1,,2"))["kind"], "syntax");
}
