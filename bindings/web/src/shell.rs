//! The session behind the web page.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use tilesh::{Puzzle, Reply, Session};
use wasm_bindgen::prelude::*;

use crate::link::Link;
use crate::snapshot::Snapshot;
use crate::update::Update;
use crate::{host, json, opening};

#[wasm_bindgen]
pub struct Shell {
    session: Session,
    is_cancelled: Arc<AtomicBool>,
}

#[wasm_bindgen]
impl Shell {
    pub fn start() -> Self {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_cancelled);
        let session = crate::new_session()
            .with_cancel_flag(Arc::clone(&is_cancelled))
            .with_progress(move |report| flag.store(host::progress(&report.to_string()), Relaxed));
        Self { session, is_cancelled }
    }

    /// Runs commands, and sends an update after each.
    pub fn execute(&mut self, commands: &str) {
        let mut before = self.session.puzzle().cloned();
        self.session.execute_each(commands, |session, reply| {
            send(session, &reply, before.as_ref());
            before = session.puzzle().cloned();
        });
        self.is_cancelled.store(false, Relaxed);
    }

    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, name: &str, bytes: &[u8]) {
        self.session.add_file(name, bytes);
    }

    /// The commands that open a file, going by what is in it. `name` must be one plain word.
    #[wasm_bindgen(js_name = commandsToOpen)]
    pub fn commands_to_open(&self, name: &str, bytes: &[u8]) -> String {
        opening::commands(self.session.puzzle(), name, bytes)
    }

    /// Brings back the snapshot of an earlier update, and sends an update. It returns whether that worked.
    pub fn restore(&mut self, snapshot: &str) -> bool {
        let is_restored = serde_json::from_str::<Snapshot>(snapshot).is_ok_and(|it| it.restore(&mut self.session));
        if is_restored {
            send(&self.session, &Reply::default(), None);
        }
        is_restored
    }

    /// The fields of a link to the current board.
    pub fn link(&self) -> String {
        json(&Link::to(&self.session))
    }

    /// Starts a session with the board of a link, and sends an update with the board or the error.
    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&mut self, fields: &str) -> Result<(), JsError> {
        let (opened, reply) = serde_json::from_str::<Link>(fields)?.open();
        if let Some(opened) = &opened {
            self.session.restore(&opened.saved()?)?;
        }
        host::update(&json(&Update::new(&self.session, &reply, None).replacing_session(opened.is_some())));
        Ok(())
    }

    /// The part of a line that stays, and the words that may follow it.
    pub fn complete(&self, line: &str) -> String {
        let (start, words) = self.session.complete(line);
        json(&(&line[..start], words))
    }

    #[wasm_bindgen(js_name = isUnfinished)]
    pub fn is_unfinished(&self, text: &str) -> bool {
        self.session.is_unfinished(text)
    }
}

fn send(session: &Session, reply: &Reply, before: Option<&Puzzle>) {
    host::update(&json(&Update::new(session, reply, before)));
}
