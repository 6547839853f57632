//! The last solution, as steps to follow with a toy in hand. A *step* is a run of one move, such as a push of two tiles.

use serde::Serialize;
use tilesh::{Move, Puzzle, Session};

/// How many of the coming steps are put into words.
const MOST_TOLD: usize = 200;

#[derive(Serialize)]
pub struct Guide {
    /// How many steps are behind the board, and how many are ahead of it.
    done: usize,
    left: usize,
    coming: Vec<String>,
    /// The commands that make the next step, and that take back the last.
    next: Option<String>,
    back: Option<String>,
    /// The command of the tile or the button that makes the next step, or begins it.
    marked: Option<String>,
}

impl Guide {
    /// `None` unless the board is on the path of the last solution.
    pub fn of(session: &Session, puzzle: &Puzzle) -> Option<Self> {
        let (played, rest) = (played(session), session.solution()?);
        let told = &rest[..runs(rest).take(MOST_TOLD).map(<[Move]>::len).sum()];
        let slides = puzzle.board().size().is_some();
        Some(Self {
            done: runs(played).count(),
            left: runs(rest).count(),
            coming: puzzle.steps(told).ok()?.iter().map(|step| step.words().to_owned()).collect(),
            next: runs(rest).next().map(|run| format!("step {}", puzzle.length_of(run))),
            marked: runs(rest).next().and_then(|run| session.command_for(if slides { run } else { &run[..1] })),
            back: runs(played).next_back().map(|run| format!("undo {}", run.len())),
        })
    }
}

/// The moves of the solution that lead to the board, as far back as `undo` would follow them.
pub fn played(session: &Session) -> &[Move] {
    let so_far = session.solution_so_far().unwrap_or_default();
    let shared = so_far.iter().rev().zip(session.moves_made().iter().rev()).take_while(|(one, other)| one == other);
    &so_far[so_far.len() - shared.count()..]
}

fn runs(moves: &[Move]) -> impl DoubleEndedIterator<Item = &[Move]> {
    moves.chunk_by(|one, next| one == next)
}
