//! Uses tilesh as a library: `cargo run --release --example library`.

use std::time::Duration;

use tilesh::{Algorithm, Error, Goal, Heuristic, Options, Puzzle, Session, Size, Solver, Status};

/// Solves a few boards, and prints what each search found.
pub fn main() -> Result<(), Error> {
    // One solver serves every board, and keeps the tables that it builds.
    let solver = Solver::new();

    let eight = Puzzle::new("8 6 7/2 5 4/3 0 1".parse()?, Goal::Ordered)?;
    for heuristic in [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict] {
        let outcome = solver.solve(&eight, &Options::new().algorithm(Algorithm::Astar).heuristic(heuristic))?;
        println!("A* with {heuristic} expands {} boards", outcome.expanded());
        assert_eq!(outcome.moves().map(<[_]>::len), Some(31));
    }

    let fifteen = Puzzle::solved(Size::new(4, 4)?, Goal::Ordered)?.scrambled(2024);
    let outcome = solver.solve(&fifteen, &Options::new().time(Duration::from_secs(10)))?;
    match (outcome.status(), outcome.moves()) {
        (Status::Solved, Some(moves)) => {
            println!("{}: {}", fifteen.board(), moves.iter().map(|step| step.letter()).collect::<String>())
        }
        (status, _) => println!("{}, with no solution under {:?} moves", status.name(), outcome.lower_bound()),
    }

    // A session takes the shell's own commands.
    let reply = Session::new().execute("load 2 8 3/1 0 4/7 6 5; check parity");
    print!("{}", reply.output());
    Ok(())
}
