//! The benchmark: `cargo bench`, or `cargo bench -- --help`. It times whole processes of the release binary.

use std::error::Error;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;
use serde_json::Value;
use tempfile::TempDir;
use wait4::Wait4;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Times tilesh on a fixed suite, on seeded boards, or on a file of boards
#[derive(Clone, Parser)]
struct Work {
    /// A file of boards, in any form that `batch` reads
    file: Option<PathBuf>,
    /// Seeded boards of this size, or `rotation`
    #[arg(long, conflicts_with = "file")]
    size: Option<String>,
    #[arg(long, default_value_t = 100)]
    count: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Seeded boards at exactly this distance
    #[arg(long)]
    distance: Option<u32>,
    #[arg(long, default_value = "ordered")]
    goal: String,
    #[arg(long, default_value = "ida")]
    algorithm: String,
    /// Stop each search after this many nodes
    #[arg(long)]
    nodes: Option<String>,
    #[arg(long)]
    threads: Option<u16>,
    /// Start with no tables, instead of building them first
    #[arg(long)]
    cold: bool,
    /// Report the best of this many runs
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Also time this program, which is given the boards on standard input, one a line, as `1 2 3/4 5 6/7 8 0`
    #[arg(long, num_args = 1.., allow_hyphen_values = true, value_name = "PROGRAM")]
    peer: Vec<String>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

const SUITE: [&str; 7] = [
    "--size 3x3 --count 100000",
    "--size rotation --count 100000",
    "--size 4x4 --count 100 --cold",
    "--size 4x4 --count 100 --threads 1",
    "--size 5x5 --count 4 --nodes 2e7 --runs 1",
    "--size 5x5 --count 10 --algorithm fast --runs 1",
    "--size 10x10 --count 2 --algorithm fast --runs 1",
];

/// One thread and the strongest tables from the start, so that the count changes only if the search does.
const SIGNATURE: &str =
    "tables build 4x4; scramble --size 4x4 --seed 1; solve; scramble --seed 2; solve; scramble --seed 3; solve";

struct Measurement {
    seconds: f64,
    peak_bytes: u64,
    output: String,
}

fn main() -> Result<()> {
    let mut arguments: Vec<String> = std::env::args().collect();
    // Cargo puts its own flag last, where `--peer` would take it.
    arguments.retain(|argument| argument != "--bench");
    let work = Work::parse_from(arguments);
    println!("{:<52}{:>10}{:>16}{:>12}{:>10}{:>13}", "work", "seconds", "nodes", "nodes/s", "peak MB", "mean length");
    if let Some(name) = work.file.as_ref().map(|file| file.display().to_string()).or(work.size.clone()) {
        return report(&name, &work);
    }
    for line in SUITE {
        report(line, &Work::parse_from(["bench"].into_iter().chain(line.split(' '))))?;
    }
    let rows = output(tilesh(&warm_cache()).args(["--threads", "1", "--json", "-c", SIGNATURE]))?;
    let expanded = rows.lines().filter_map(|row| serde_json::from_str::<Value>(row).ok()?["expanded"].as_u64());
    println!("\nsignature: {} nodes", expanded.sum::<u64>());
    Ok(())
}

fn warm_cache() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables")
}

fn tilesh(cache: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilesh"));
    command.arg("--quiet").arg("--cache-dir").arg(cache);
    command
}

fn output(command: &mut Command) -> Result<String> {
    let done = command.stderr(Stdio::inherit()).output()?;
    if done.status.success() { Ok(String::from_utf8(done.stdout)?) } else { Err(format!("{command:?} failed").into()) }
}

fn report(name: &str, work: &Work) -> Result<()> {
    let scratch = TempDir::new()?;
    let boards = work.file.clone().map_or_else(|| seeded_boards(work, scratch.path()), Ok)?;
    let first: Value = serde_json::from_str(&output(
        tilesh(&warm_cache()).args(["--json", "load", "--goal", &work.goal]).arg(&boards),
    )?)?;
    if let (false, Some(width), Some(height)) =
        (work.cold, first["board"]["width"].as_u64(), first["board"]["height"].as_u64())
    {
        output(tilesh(&warm_cache()).args(["tables", "build", &format!("{width}x{height}"), "--goal", &work.goal]))?;
    }
    let best = best_of(work.runs, scratch.path(), |run| {
        let mut command = tilesh(&if work.cold { scratch.path().join(format!("cache-{run}")) } else { warm_cache() });
        command.args(work.threads.map(|threads| format!("--threads={threads}")));
        command.args(["--json", "batch"]).args(work.nodes.as_ref().map(|nodes| format!("--nodes={nodes}")));
        command.arg(&boards).args([&work.algorithm, "--goal", &work.goal]);
        Ok(command)
    })?;
    let summary = &serde_json::from_str::<Value>(best.output.lines().last().unwrap_or_default())?["summary"];
    let (nodes, length) = (summary["expanded"].as_u64().unwrap_or(0), summary["mean_length"].as_f64().unwrap_or(0.0));
    println!(
        "{name:<52}{:>10.3}{nodes:>16}{:>12.0}{:>10}{length:>13.2}",
        best.seconds,
        nodes as f64 / best.seconds,
        best.peak_bytes / 1_000_000
    );
    if work.peer.is_empty() { Ok(()) } else { report_peer(work, &boards, scratch.path()) }
}

fn report_peer(work: &Work, boards: &Path, scratch: &Path) -> Result<()> {
    let mut text = String::new();
    // The file is in the user's form, and the peer wants its own.
    for line in
        std::fs::read_to_string(boards)?.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'))
    {
        let board: tilesh::Board = line.parse().map_err(|error| format!("--peer needs one board a line: {error}"))?;
        let cells: Vec<String> = board.cells().iter().map(u16::to_string).collect();
        let rows: Vec<String> =
            cells.chunks(board.size().map_or(cells.len(), |size| size.width())).map(|row| row.join(" ")).collect();
        text += &(rows.join("/") + "\n");
    }
    let input = scratch.join("peer.txt");
    std::fs::write(&input, text)?;
    let best = best_of(work.runs, scratch, |_| {
        let mut command = Command::new(&work.peer[0]);
        command.args(&work.peer[1..]).stdin(File::open(&input)?);
        Ok(command)
    })?;
    println!("{:<52}{:>10.3}{:>38}", work.peer.join(" "), best.seconds, best.peak_bytes / 1_000_000);
    Ok(())
}

fn seeded_boards(work: &Work, folder: &Path) -> Result<PathBuf> {
    let (path, size) = (folder.join("boards.txt"), work.size.as_deref().unwrap_or("4x4"));
    let mut command = tilesh(&warm_cache());
    command
        .args(["scramble", "--size", size, "--goal", &work.goal])
        .args([format!("--count={}", work.count), format!("--seed={}", work.seed)]);
    std::fs::write(&path, output(command.args(work.distance.map(|distance| format!("--distance={distance}"))))?)?;
    Ok(path)
}

fn best_of(runs: u32, scratch: &Path, command: impl Fn(u32) -> Result<Command>) -> Result<Measurement> {
    let (path, mut measurements) = (scratch.join("output.txt"), Vec::new());
    for run in 0..runs {
        let (mut command, began) = (command(run)?, Instant::now());
        let usage = command.stdout(File::create(&path)?).spawn()?.wait4()?;
        let seconds = began.elapsed().as_secs_f64();
        // Status 3 is a search that stopped at `--nodes`.
        if !matches!(usage.status.code(), Some(0 | 3)) {
            return Err(format!("{command:?} failed").into());
        }
        let output = std::fs::read_to_string(&path).unwrap_or_default().lines().last().unwrap_or_default().to_owned();
        measurements.push(Measurement { seconds, peak_bytes: usage.rusage.maxrss, output });
    }
    measurements.into_iter().min_by(|one, other| one.seconds.total_cmp(&other.seconds)).ok_or_else(|| "no runs".into())
}
