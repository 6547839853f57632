//! What the page is told after a command.

use serde::Serialize;
use tilesh::{Puzzle, Reply, Session};

use crate::snapshot::Snapshot;
use crate::view::View;

/// More text than this would make the page slow, so it is offered as a file instead.
const MOST_BYTES_SHOWN: usize = 100_000;
const REST_FILE: &str = "output.txt";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Update<'a> {
    spans: Vec<(&'static str, &'a str)>,
    messages: &'a str,
    /// The results without the messages, and the command's JSON. They are empty if the output is long.
    output: &'a str,
    record: &'a str,
    files: Vec<(&'a str, &'a str)>,
    clears_screen: bool,
    replaces_session: bool,
    exit_status: u8,
    prompt: String,
    view: Option<View>,
    /// `None` if there is no board, or the session is too large to save.
    snapshot: Option<Snapshot>,
}

impl<'a> Update<'a> {
    /// `before` is the puzzle that the page now shows.
    pub fn new(session: &Session, reply: &'a Reply, before: Option<&Puzzle>) -> Self {
        let is_long = reply.output().len() > MOST_BYTES_SHOWN;
        Self {
            spans: if is_long { start_of(reply) } else { reply.spans().collect() },
            messages: reply.messages(),
            output: if is_long { "" } else { reply.output() },
            record: reply.records().lines().next_back().filter(|_| !is_long).unwrap_or_default(),
            files: reply.files().chain(is_long.then(|| (REST_FILE, reply.output()))).collect(),
            clears_screen: reply.clears_screen(),
            replaces_session: reply.replaces_session(),
            exit_status: reply.exit_status(),
            prompt: session.prompt(),
            view: session.puzzle().map(|puzzle| View::new(session, puzzle, before)),
            snapshot: Snapshot::of(session),
        }
    }

    pub fn replacing_session(self, replaces_session: bool) -> Self {
        Self { replaces_session, ..self }
    }
}

/// The start of a long output, and then all the messages.
fn start_of(reply: &Reply) -> Vec<(&'static str, &str)> {
    let (mut spans, mut room) = (Vec::new(), MOST_BYTES_SHOWN);
    for (role, text) in reply.spans() {
        spans.push((role, &text[..text.floor_char_boundary(room)]));
        room = room.saturating_sub(text.len());
        if room == 0 {
            break;
        }
    }
    spans.extend([("warning", "\n… The whole output is in the file below.\n"), ("plain", reply.messages())]);
    spans
}
