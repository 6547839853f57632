//! The functions of `../engine/host.ts`, through which the module speaks while a command runs.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../lib/host.js")]
extern "C" {
    pub fn update(json: &str);
    /// Returns whether the command should stop.
    pub fn progress(text: &str) -> bool;
    fn panicked(message: &str);
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
}
