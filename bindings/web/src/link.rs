//! A board in a link. Anyone can write a link, so its fields are only ever read as data.

use serde::{Deserialize, Serialize};
use tilesh::{Metric, Move, Puzzle, Reply, Session};

#[derive(Deserialize, Serialize)]
pub struct Link {
    board: String,
    goal: Option<String>,
    /// The name of a cycle puzzle.
    puzzle: Option<String>,
    /// Its definition, unless it is built in.
    definition: Option<String>,
    /// The settings of these names, unless they are the usual ones.
    metric: Option<String>,
    direction: Option<String>,
}

impl Link {
    pub fn to(session: &Session) -> Option<Self> {
        let puzzle = session.puzzle()?;
        let (name, definition) = (puzzle.name(), puzzle.definition());
        let is_built_in = Puzzle::named(&name).is_ok_and(|named| named.definition() == definition);
        let names_tile = session.command_for(&[Move::Up]).is_some_and(|command| command == "slide D");
        Some(Self {
            board: with_labels(puzzle).unwrap_or_else(|| puzzle.board_word()),
            goal: puzzle.board().size().map(|_| puzzle.goal().to_string()),
            puzzle: definition.is_some().then_some(name),
            definition: definition.filter(|_| !is_built_in),
            metric: (puzzle.metric() == Metric::Multi).then(|| "multi".to_owned()),
            direction: names_tile.then(|| "tile".to_owned()),
        })
    }

    /// A new session with the link's board, and what `load` says of it; or else the first error.
    pub fn open(&self) -> (Option<Session>, Reply) {
        // The goal is read in one session and lent to another, so that it lasts only as long as this board.
        let (mut reader, mut session) = (crate::new_session(), crate::new_session());
        let words = self.words_to_load(&mut reader);
        let reply = reader.execute_words(&words);
        for (name, value) in [("metric", &self.metric), ("direction", &self.direction)] {
            let words = value.as_ref().map(|value| ["set", name, value].map(str::to_owned));
            if let Some(refusal) = words.map(|words| session.execute_words(&words)).filter(|it| it.exit_status() != 0) {
                return (None, refusal);
            }
        }
        let is_loaded = reader.puzzle().is_some_and(|puzzle| session.load_shared(puzzle.clone()).is_ok());
        (is_loaded.then_some(session), reply)
    }

    fn words_to_load(&self, session: &mut Session) -> Vec<String> {
        session.add_file("<link>", self.board.as_bytes());
        let mut words = vec!["load".to_owned(), "<link>".to_owned()];
        words.extend(self.goal.iter().map(|goal| format!("--goal={goal}")));
        match (&self.puzzle, &self.definition) {
            (name, Some(definition)) => {
                let file = format!("{}.txt", name.as_deref().unwrap_or("puzzle"));
                session.add_file(&file, definition.as_bytes());
                words.push(format!("--puzzle={file}"));
            }
            (name, None) => words.extend(name.iter().map(|name| format!("--puzzle={name}"))),
        }
        words
    }
}

/// A sliding board as one word, with its tiles as they are shown.
fn with_labels(puzzle: &Puzzle) -> Option<String> {
    let labels = puzzle.cell_labels();
    let is_own_number = |(label, tile): (&Option<String>, u16)| label.as_ref().is_none_or(|it| *it == tile.to_string());
    let is_numbered = labels.iter().zip(puzzle.board().cells()).all(is_own_number);
    let cells: Vec<&str> = labels.iter().map(|label| label.as_deref().unwrap_or("_")).collect();
    puzzle.board().size().filter(|_| !is_numbered).map(|size| format!("{size}:{}", cells.join(",")))
}
