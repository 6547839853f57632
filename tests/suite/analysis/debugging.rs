//! `check`, `hint`, `solutions`, `verify`, `review`, `compare` and `trace`, against brute force.

use crate::common::oracle::{self, Sliding};
use crate::common::{Sandbox, assert_has};
use serde_json::{Value, json};

fn load(rules: &Sliding, cells: &[u16]) -> String {
    format!("load {} --goal {}", rules.board(cells), rules.board(&rules.goal))
}

fn fields(row: &Value, names: &[&str]) -> Value {
    names.iter().map(|&name| row[name].clone()).collect()
}

#[test]
fn hints_solutions_and_heuristics_agree_with_brute_force() {
    for rules in [Sliding::custom(3, 3, 1), Sliding::custom(2, 4, 2)] {
        let distances = rules.distances();
        for cells in (0..5).map(|seed| rules.random(seed)) {
            let rows = Sandbox::new().ask(&format!("{}; hint; solutions --limit 4; check", load(&rules, &cells)));
            let hints: Value =
                rules.successors(&cells).iter().map(|(letter, next)| json!([letter, distances[next]])).collect();
            assert_eq!(
                rows[1]["options"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|choice| fields(choice, &["move", "distance"]))
                    .collect::<Value>(),
                hints
            );
            let all = rules.shortest(&distances, &cells);
            assert_eq!(fields(&rows[2], &["count", "solutions"]), json!([all.len(), all[..all.len().min(4)]]));
            assert_eq!(
                json!([rows[3]["solvable"], rows[3]["distance"], rows[3]["values"]["manhattan"]]),
                json!([true, distances[&cells], rules.manhattan(&cells)])
            );
        }
    }
}

#[test]
fn on_a_fifteen_puzzle_they_come_from_searches_and_still_agree() {
    let rules = Sliding::custom(4, 4, 3);
    let cells = rules.walk(22, 1);
    let rows = Sandbox::new().ask(&format!("{}; hint; solutions --limit 1000", load(&rules, &cells)));
    let hints: Value = rules.successors(&cells).iter().map(|(_, next)| json!(rules.distance(next))).collect();
    assert_eq!(
        rows[1]["options"].as_array().unwrap().iter().map(|choice| choice["distance"].clone()).collect::<Value>(),
        hints
    );
    let successors = |cells: &Vec<u16>| rules.successors(cells).into_iter().map(|(_, next)| (next, 1));
    let all = pathfinding::prelude::astar_bag(
        &cells,
        successors,
        |cells| rules.manhattan(cells),
        |cells| *cells == rules.goal,
    )
    .unwrap()
    .0;
    assert_eq!(rows[2]["count"], all.count());
}

#[test]
fn rotation_solutions_are_every_word_of_the_shortest_length_that_works() {
    let cells = oracle::rotation_walk(&[2, 3], 4, 2);
    let longer = |words: Vec<String>, _| {
        words.iter().flat_map(|word| ('A'..='H').map(move |letter| format!("{word}{letter}"))).collect()
    };
    let mut words: Vec<String> = (0..oracle::rotation_answer(&cells).len()).fold(vec![String::new()], longer);
    words.retain(|word| oracle::is_centred(&oracle::rotate(&cells, word)));
    assert_eq!(Sandbox::new().last(&format!("load {cells:?}; solutions --limit 999"))["solutions"], json!(words));
}

#[test]
fn out_of_reach_there_are_bounds_and_no_hang() {
    let rows = Sandbox::new().ask(
        "scramble --size 8x8 --seed 1; hint --time 50ms; solutions --time 0; slide U; slide D; review --time 50ms",
    );
    assert!(rows[1]["distance"].is_null() && rows[1]["lower_bound"].as_u64() < rows[1]["upper_bound"].as_u64());
    assert_eq!(json!([rows[2]["count"], rows[5]["unjudged"]]), json!([null, 2]));
    let rows = Sandbox::new().ask("load 213456780; hint; solutions; check; verify U; review U; compare bfs; trace bfs");
    assert_eq!(
        json!([rows[2]["count"], rows[3]["distance"], rows[4]["verdict"], rows[6]["rows"][0]["status"]]),
        json!([0, null, "unsolved", "unsolvable"])
    );
}

#[test]
fn answers_get_their_verdict_in_any_spelling_and_slips_are_named() {
    let sandbox = Sandbox::new();
    sandbox.write("answer.txt", "\u{feff}Right\r\nDown # done\r\n");
    let verdict = |board: &str, moves: &str| {
        fields(
            &sandbox.last(&format!("load {board}; verify {moves}")),
            &["verdict", "at", "flipped", "reversed", "reaches"],
        )
    };
    for moves in ["RD", "r d", "right, down", "['Right', 'Down']", "R1D1", "5 6", "[5, 6]", "answer.txt"] {
        assert_eq!(verdict("123405786", moves), json!(["optimal", null, false, false, null]), "{moves}");
    }
    assert_eq!(verdict("123405786", "UDRD"), json!(["valid", null, false, false, null]));
    assert_eq!(verdict("123405786", "RDD"), json!(["illegal", 3, false, false, null]));
    assert_eq!(verdict("123405786", "5 8 6"), json!(["illegal", 2, false, false, null]));
    assert_eq!(verdict("123405786", "LU"), json!(["unsolved", null, true, false, null]));
    assert_eq!(verdict("123405786", "DR"), json!(["unsolved", null, false, true, null]));
    assert_eq!(verdict("283104765", "ULDR"), json!(["unsolved", null, false, false, "spiral"]));
    assert_eq!(verdict("322112211332312133313212", "CFDBBB 2")[0], "optimal");
    assert_eq!(verdict("322112211332312133313212", "CFDBBB 1")[0], "wrong-claim");
    assert_has(sandbox.error("load 123405786; verify RXD"), "`X` is not a move");
}

#[test]
fn a_review_names_each_move_that_did_not_come_closer() {
    let rules = Sliding::ordered(3, 3);
    let (distances, mut cells, mut expected) = (rules.distances(), vec![1, 2, 3, 4, 5, 6, 0, 7, 8], Vec::new());
    for (at, letter) in (1..).zip("RULDRRUD".chars()) {
        let next = rules.successors(&cells).into_iter().find(|&(other, _)| other == letter).unwrap().1;
        if distances[&next] > distances[&cells] {
            expected.push(json!([at, letter, rules.shortest(&distances, &cells)[0].chars().next()]));
        }
        cells = next;
    }
    for commands in ["review RULDRRUD", "slide UD; reset; slide RULDRRUD; review"] {
        let row = Sandbox::new().last(&format!("load 123456078; {commands}"));
        assert_eq!(
            row["mistakes"]
                .as_array()
                .unwrap()
                .iter()
                .map(|slip| fields(slip, &["at", "played", "best"]))
                .collect::<Vec<_>>(),
            expected
        );
        assert_eq!(fields(&row, &["length", "distance"]), json!([8, 2]));
    }
}

#[test]
fn a_row_that_stops_is_a_result_and_a_trace_counts_as_solve_does() {
    let rows = Sandbox::new().ask("load 724506831; compare bfs astar:manhattan --nodes 5000; solve ida --heuristic manhattan; trace ida --limit 3; trace astar --limit 2");
    assert_eq!(json!([rows[1]["rows"][0]["status"], rows[1]["rows"][1]["length"]]), json!(["limit", 20]));
    let passes = rows[3]["bounds"].as_array().unwrap();
    assert_eq!(passes.iter().map(|pass| pass["bound"].clone()).collect::<Value>(), json!([14.0, 16.0, 18.0, 20.0]));
    assert_eq!(rows[2]["expanded"], passes.iter().map(|pass| pass["expanded"].as_u64().unwrap()).sum::<u64>());
    assert_eq!(fields(&rows[4]["expansions"][1], &["cells", "g", "h"]), json!([[7, 2, 4, 5, 3, 6, 8, 0, 1], 1, 13]));
}

#[test]
fn an_apostrophe_after_a_letter_means_the_inverse_unless_it_closes_a_quote() {
    let sandbox = Sandbox::new();
    let played = |command: &str| sandbox.last(command)["moves"].clone();
    for (typed, meant) in
        [("AB'", "AE"), ("A'B'C", "FEC"), ("B'2 C2'", "EEHH"), ("A’", "F"), ("['A', 'B']", "AB"), ("'A B'", "AB")]
    {
        assert_eq!(played(&format!("new rotation; rotate {typed}")), meant, "{typed}");
    }
    assert_eq!(played("new 3x3; slide D' right' U'"), "ULD");
    assert_eq!(sandbox.last("load 123456078; verify \"right, right.\"")["verdict"], "optimal");
}

#[test]
fn a_review_blames_neither_the_tiles_letters_nor_a_scramble() {
    let sandbox = Sandbox::new();
    let row = sandbox.last("load 123405786; review LU");
    assert_eq!(fields(&row, &["flipped", "mistakes", "remaining"]), json!([true, [], 0]));
    let row = sandbox.last("new 3x3; slide ULLU; slide DRLRRD; review");
    assert_eq!(fields(&row, &["scramble", "length", "distance", "mistake_count"]), json!([4, 6, 4, 1]));
    assert_eq!(row["mistakes"][0]["at"], 3);
}

#[test]
fn long_answers_are_read_whole_and_their_mistakes_counted() {
    let sandbox = Sandbox::new();
    sandbox.write("long.txt", "UD".repeat(9_000_000));
    assert_eq!(fields(&sandbox.last("new 3x3; verify long.txt"), &["verdict", "length"]), json!(["valid", 18_000_000]));
    let row = sandbox.last(&format!("new 2x2; review {} --time 5m", "UD".repeat(100_010)));
    assert_eq!(fields(&row, &["mistake_count", "unjudged"]), json!([100_010, 0]));
    assert_eq!((row["mistakes"].as_array().unwrap().len(), &row["mistakes"][0]["at"]), (100_000, &json!(1)));
}

#[test]
fn following_hints_that_are_not_proven_ends_at_the_goal() {
    let (solver, options) = (tilesh::Solver::new(), tilesh::Options::new().time(std::time::Duration::from_millis(1)));
    let (mut puzzle, mut left) = (tilesh::Puzzle::named("5x5").unwrap().scrambled(1), u32::MAX);
    assert!(!solver.hint(&puzzle, &options).unwrap().best().unwrap().is_closer());
    while !puzzle.is_solved() {
        let hint = solver.hint(&puzzle, &options).unwrap();
        assert!(hint.bounds().upper_bound().unwrap() < left);
        (puzzle, left) = (hint.best().unwrap().after().clone(), hint.bounds().upper_bound().unwrap());
    }
}

#[test]
fn a_hint_knows_the_last_solution() {
    let rows = Sandbox::new().ask("scramble 6x6 --seed 1; solve fast --time 1s; hint --time 1ms");
    assert_eq!(rows[2]["proven"], false);
    assert!(
        rows[2]["best"].is_string() && rows[2]["upper_bound"].as_u64().unwrap() <= rows[1]["length"].as_u64().unwrap()
    );
    let row = Sandbox::new().last("load 1 2 3/4 0 5/7 8 6; set direction tile; hint");
    assert_eq!(fields(&row, &["best", "proven"]), json!(["L", true]));
}
