//! What survives a reload: the saved session, and its last solution, which `save` leaves out.

use serde::{Deserialize, Serialize};
use tilesh::Session;

#[derive(Deserialize, Serialize)]
pub struct Snapshot {
    saved: String,
    solution: Option<String>,
    /// How many of the solution's moves are the last ones of the history.
    #[serde(default)]
    played: usize,
}

impl Snapshot {
    /// `None` if there is no board, or the session is too large to save.
    pub fn of(session: &Session) -> Option<Self> {
        let played = crate::guide::played(session);
        let solution = session.solution().map(|rest| played.iter().chain(rest).map(ToString::to_string).collect());
        Some(Self { saved: session.saved().ok()?, solution, played: played.len() })
    }

    /// Returns whether the session could be read. It is worth having even if its solution cannot.
    pub fn restore(&self, session: &mut Session) -> bool {
        if session.restore(&self.saved).is_err() {
            return false;
        }
        let played = self.played.min(session.moves_made().len());
        session.execute(&format!("undo {played}"));
        let moves = self.solution.as_ref().zip(session.puzzle()).and_then(|(text, start)| start.parse_moves(text).ok());
        moves.into_iter().for_each(|moves| drop(session.set_solution(moves)));
        session.execute(&format!("redo {played}"));
        true
    }
}
