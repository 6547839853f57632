//! `grade` of a class's programs.
#![cfg(unix)]

use super::diagnosis::planted;
use crate::common::{Sandbox, assert_has};
use serde_json::{Value, json};

#[test]
fn each_submission_gets_the_same_cases_and_its_own_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("class/a/main.py", planted("", ""));
    sandbox.write("class/b <i>.py", planted("moves + letter", "letter + moves"));
    sandbox.write("class/c.py", "import glob, os\nfor name in glob.glob('*'): os.remove(name)\nprint('hello')");
    sandbox.write("class/notes.txt", "not a program");
    let row = sandbox.last("grade class --cases 12 --timeout 1m --feedback pages");
    let brief = |row: &Value| json!([row["submission"], row["verdict"], row["cases"], row["cause"]]);
    assert_eq!(
        json!(row["rows"].as_array().unwrap().iter().map(brief).collect::<Vec<_>>()),
        json!([["a", "pass", 12, null], ["b <i>.py", "fault", 12, "reversed"], ["c.py", "unclear", 12, null]])
    );
    assert_eq!(json!([row["rows"][0]["passed"], row["rows"][2]["passed"]]), json!([12, null]));
    let page = sandbox.read("pages/b <i>.py.html");
    assert_has(&page, "must be reversed");
    assert!(!page.contains("<i>") && sandbox.path("class/c.py").exists());
}

#[test]
fn gradescope_gets_a_score_from_the_teachers_own_boards() {
    let sandbox = Sandbox::new();
    sandbox.write("solver.py", planted("return moves", "return moves + 'UD' * (len(moves) == 8)"));
    sandbox.write("boards.txt", "123456708\n413726058\n413726580\n");
    sandbox.last("grade solver.py --boards boards.txt --gradescope results.json");
    let test = &serde_json::from_str::<Value>(&sandbox.read("results.json")).unwrap()["tests"][0];
    assert_eq!(json!([test["score"], test["max_score"]]), json!([2, 3]));
}

#[test]
fn hunt_sends_a_class_to_grade() {
    let sandbox = Sandbox::new();
    ["class/a.py", "class/b.py"].iter().for_each(|name| drop(sandbox.write(name, "")));
    for words in ["class", "class/a.py class/b.py"] {
        assert_has(&sandbox.error(&format!("hunt {words}"))["hint"], "`grade`");
    }
}

#[test]
fn a_submission_gets_no_copy_of_another_that_it_names() {
    let sandbox = Sandbox::new();
    sandbox.write("class/a/main.py", planted("", ""));
    sandbox.write("class/b/main.py", "exec(open('../a/main.py').read())");
    let row = sandbox.last("grade class --cases 3");
    assert_eq!(json!([row["rows"][0]["verdict"], row["rows"][1]["verdict"]]), json!(["pass", "unclear"]), "{row}");
}

#[test]
fn a_program_for_another_size_is_not_blamed() {
    let sandbox = Sandbox::new();
    let source = "EXAMPLE = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 0, 15]
def last(board): return board[15]
print(last(list(map(int, input().split()))))";
    sandbox.write("class/fifteen.py", source);
    assert_eq!(sandbox.last("grade class --cases 3")["rows"][0]["verdict"], "unclear");
}
