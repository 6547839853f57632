//! Saved sessions. A file of every released version is in `samples/`, and must open for ever.

use crate::common::{Sandbox, assert_has, assert_saved_as, cells};
use serde_json::json;
use tilesh::Session;

const VERSION_1: &str = include_str!("../../samples/session-v1.txt");

#[test]
fn version_1_opens_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("old.txt", VERSION_1.replace('\n', "\r\n"));
    let rows = sandbox.ask("load old.txt; goal; set; goto 'a \"b\"; #c'; redo; goto pulled; goto 9; goto 0");
    assert_eq!((cells(&rows[0]), &rows[0]["step"]), (vec![2, 8, 3, 1, 0, 4, 7, 6, 5], &json!(5)));
    assert_eq!(
        (&rows[1]["goal_cells"], &rows[2]["settings"]["direction"]),
        (&json!([8, 7, 6, 5, 4, 3, 2, 1, 0]), &json!("tile"))
    );
    assert_eq!([cells(&rows[3]), cells(&rows[4])], [[0, 2, 3, 1, 8, 4, 7, 6, 5], [0, 1, 3, 2, 8, 4, 7, 6, 5]]);
    assert_eq!(
        json!([rows[5]["board"]["puzzle"], rows[6]["goal"], rows[7]["goal"]]),
        json!(["rotation", "blank-first", "spiral"])
    );
}

#[test]
fn what_was_loaded_is_saved_whole_and_as_the_newest_version() {
    let sandbox = Sandbox::new();
    sandbox.write("old.txt", VERSION_1);
    sandbox.ask("new 5x5; mark gone; set draw off; load old.txt; save new.txt; new rotation; rotate A250; save long.txt; load long.txt; save again.txt");
    assert_saved_as(&sandbox.read("new.txt"), &VERSION_1.replace("session 1", "session 2"));
    assert_eq!(sandbox.read("long.txt"), sandbox.read("again.txt"));
}

#[test]
fn a_cut_off_file_is_refused_and_changes_nothing() {
    let (sandbox, mut session) = (Sandbox::new(), Session::new());
    session.execute("new 2x2");
    for length in 0..VERSION_1.trim_end().len() {
        let reply = session.execute(&format!("load \"{}\"", sandbox.write("cut.txt", &VERSION_1[..length]).display()));
        assert_eq!((reply.exit_status(), session.puzzle().unwrap().board().cells()), (1, vec![1, 2, 3, 0]), "{length}");
        assert!(length < 14 || reply.messages().contains("cut off"), "{}", reply.messages());
    }
}

#[test]
fn a_newer_or_damaged_file_is_refused_with_the_reason() {
    let faults = [
        ("session 1", "session 3", "newer tilesh"),
        ("step 3 swap 1 2\n", "", "step 3 should come here"),
        ("moves UL", "moves UU", "leaves the board"),
        ("current 5", "current 50", "no step 50"),
        ("current 5", "save other.txt", "not part of the format"),
        ("end\n", "end\nquit\n", "more after `end`"),
    ];
    let sandbox = Sandbox::new();
    for (old, new, reason) in faults {
        sandbox.write("bad.txt", VERSION_1.replace(old, new));
        assert_has(&sandbox.error("load bad.txt")["message"], reason);
    }
}

#[test]
fn a_new_step_drops_exactly_the_marks_that_were_undone() {
    let script = "new 3x3; mark moved; mark start; slide U; mark kept; slide U; mark moved; mark lost; mark back; undo; \
                  mark back; slide L; history";
    let history = Sandbox::new().last(script);
    assert_eq!(history["marks"], json!({"start": 0, "kept": 1, "back": 1}));
}

#[test]
fn version_2_opens_with_its_labels() {
    let sandbox = Sandbox::new();
    sandbox.write("lesson.txt", include_str!("../../samples/session-v2.txt"));
    let row = sandbox.last("load lesson.txt");
    assert_eq!((&row["board"]["labels"][4], &row["goal"], &row["step"]), (&"E".into(), &"spiral".into(), &2.into()));
}

#[test]
fn a_goal_that_came_with_its_board_still_gives_way_after_saving() {
    let sandbox = Sandbox::new();
    sandbox.write("both.txt", "start: 2 8 3 1 0 4 7 6 5\ngoal: 1 2 3 8 0 4 7 6 5");
    sandbox.last("load both.txt; save kept.txt");
    let goals: Vec<_> = sandbox.ask("load kept.txt; load 1 2/0 3").iter().map(|row| row["goal"].clone()).collect();
    assert_eq!(goals, [json!("spiral"), json!("ordered")]);
}
