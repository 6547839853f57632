//! The recipes in `examples/cluster`, on this machine.
#![cfg(unix)]

mod common;

use common::{Run, Sandbox, project_file};

/// Each row up to its time.
fn answers(csv: &str) -> Vec<String> {
    csv.lines().map(|row| row.split(',').take(8).collect::<Vec<_>>().join(",")).collect()
}

/// A folder with the scripts and some boards, and the rows of one plain batch over them.
fn cluster() -> (Sandbox, Vec<String>) {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(project_file("examples"), sandbox.path("examples")).unwrap();
    sandbox.write(
        "my boards.txt",
        sandbox.run(&["scramble", "--count=40", "--seed=1", "--goal=spiral"]).out + "1 1 2 0\n",
    );
    let whole = sandbox.run(&["batch", "my boards.txt", "--csv", "--goal", "spiral"]).exits(1).out;
    (sandbox, answers(&whole))
}

#[test]
fn gnu_parallel_resumes_after_a_crash_and_merges_in_order() {
    let (sandbox, whole) = cluster();
    if sandbox.program("parallel").arg("--version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "CI must have GNU parallel");
        return eprintln!("skipped: GNU parallel is not installed");
    }
    let spread = || {
        Run::of(
            sandbox.program("examples/cluster/parallel.sh").args(["my boards.txt", "out", "3", "--goal", "spiral"]),
            b"",
        )
    };
    assert_eq!(answers(&spread().exits(0).out), whole);

    // What a crash in the middle of shard 2 leaves, with a mark on shard 1 to show that it is not done again.
    std::fs::rename(sandbox.path("out/2.csv"), sandbox.write("out/2.csv.part", "")).unwrap();
    std::fs::remove_file(sandbox.path("out/1.csv.log")).unwrap();
    Run::of(sandbox.program("examples/cluster/merge.sh").args(["out", "3"]), b"").exits(1);
    assert_eq!(answers(&spread().exits(0).out), whole);
    assert!(!sandbox.path("out/1.csv.log").exists());
}

#[test]
fn the_tasks_of_a_job_array_make_the_same_rows_and_a_failed_one_leaves_none() {
    let (sandbox, whole) = cluster();
    let task = |number: &str, boards: &str| {
        let mut command = sandbox.program("examples/cluster/slurm.sh");
        Run::of(
            command
                .args([boards, "out", "2", "--goal", "spiral"])
                .env("SLURM_ARRAY_TASK_ID", number)
                .env("SLURM_CPUS_PER_TASK", "2"),
            b"",
        )
    };
    task("1", "absent.txt").exits(1);
    ["2", "1"].into_iter().for_each(|number| drop(task(number, "my boards.txt").exits(0)));
    assert_eq!(
        answers(&Run::of(sandbox.program("examples/cluster/merge.sh").args(["out", "2"]), b"").exits(0).out),
        whole
    );
}
