//! The session behind one call of the package's functions.

use tilesh::Session;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Query {
    session: Session,
}

#[wasm_bindgen]
impl Query {
    pub fn start() -> Self {
        Self { session: crate::new_session() }
    }

    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, name: &str, text: &str) {
        self.session.add_file(name, text.as_bytes());
    }

    /// Runs one command, and returns its JSON.
    pub fn run(&mut self, words: Vec<String>) -> String {
        self.session.execute_words(&words).records().to_owned()
    }
}
