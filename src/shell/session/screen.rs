//! Where a session's output goes.

use std::io;
use std::sync::Arc;

use super::{Ending, Session};
use crate::host::ProgressFn;
use crate::render::{FullScreen, StyledText};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    Results,
    /// Errors and notes.
    Messages,
}

/// A terminal, a pair of pipes, or a buffer.
pub(crate) trait Screen: Send {
    fn show(&mut self, stream: Stream, page: &StyledText) -> io::Result<()>;

    /// Writes results that have a format of their own, such as JSON.
    fn write(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Delivers all that was written.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// Delivers all that was written, and takes down any progress display.
    fn finish(&mut self) -> io::Result<()> {
        self.flush()
    }

    /// Empties the screen, if results go to one.
    fn clear(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// The columns of the terminal that a stream goes to, if it goes to one.
    fn width(&self, _stream: Stream) -> Option<usize> {
        None
    }

    /// A callback that shows one command's progress, if this screen shows progress.
    fn progress(&mut self) -> Option<Arc<ProgressFn>> {
        None
    }

    /// Takes over the whole terminal and its keyboard. `None` if this is not a terminal.
    fn full_screen(&mut self) -> io::Result<Option<Box<dyn FullScreen>>> {
        Ok(None)
    }

    /// Takes a command's JSON, when that is wanted beside its text.
    fn record(&mut self, _json: &[u8]) {}

    /// Takes a file that an isolated session has written.
    fn offer_file(&mut self, _name: String, _text: String) {}

    /// Is told that a saved session has taken the place of the current one.
    fn replace_session(&mut self) {}

    /// Is told that a statement of a script has ended.
    fn end_statement(&mut self, _session: &Session, _ending: Ending) {}
}
