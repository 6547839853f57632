//! An *edit*: a small change to a Python file that would undo a usual mistake. `edits.py` proposes them.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum EditKind {
    /// Takes from the other end of a queue.
    Queue,
    /// Drops a factor or a power.
    Weight,
    /// Adds g to a priority, or 1 to g.
    Cost,
    /// Changes a length by one.
    Length,
    /// Leaves out the marking of a child as seen, or takes it again by a shorter way.
    Seen,
    /// Reverses a path, or keeps a step that was cut from it.
    Path,
    /// Exchanges the names of two directions.
    Names,
    /// Moves the limit of a comparison by one.
    Bound,
    /// Copies a board with its rows.
    Copy,
    /// Corrects a table of moves, or adds the one that it lacks.
    Table,
    /// Exchanges `in` and `not in`, or the `and` and `or` that follow them.
    Membership,
    /// Makes a test of the goal strict.
    Goal,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Serialize)]
pub struct ChangedLine {
    /// From 1.
    pub line: usize,
    pub old: String,
    pub new: String,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Eq)]
pub struct Edit {
    #[serde(default)]
    pub file: String,
    pub kind: EditKind,
    pub lines: Vec<ChangedLine>,
}

impl Edit {
    /// The file's text with the edit. A line that is no longer the old one, as when a board is written on it, stays as it is.
    pub fn applied_to(&self, text: &str) -> String {
        let edited = |(number, line): (usize, &str)| {
            let change = self.lines.iter().find(|change| change.line == number && change.old == line.trim_end());
            change.map_or_else(|| line.to_owned(), |change| format!("{}\n", change.new))
        };
        (1..).zip(text.split_inclusive('\n')).map(edited).collect()
    }
}
