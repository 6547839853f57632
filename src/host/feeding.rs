//! Writing a program's standard input, all at once or a line at a time.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::Duration;

/// The pause after a typed line has been read. A buffered reader looks for more straight away, and would take the next
/// line too.
const TYPING_PAUSE: Duration = Duration::from_millis(10);

pub struct Input {
    pub bytes: Vec<u8>,
    /// Each line is held back until the one before has been read.
    pub is_typed: bool,
    /// The pipe stays open after the last byte, as a terminal does.
    pub stays_open: bool,
}

/// The input is written for as long as this lives.
pub struct Feeding {
    _until_dropped: Sender<()>,
}

impl Input {
    /// Gives the program's end of a pipe. A thread of its own writes the other, since a program need not read it all.
    pub fn start(self) -> io::Result<(PipeReader, Feeding)> {
        let ((reader, writer), (sender, run)) = (io::pipe()?, mpsc::channel());
        // On macOS, only the reading end tells how much is in a pipe.
        let watched = (self.is_typed && cfg!(unix)).then(|| reader.try_clone()).transpose()?;
        std::thread::Builder::new().spawn(move || self.write(writer, watched, &run))?;
        Ok((reader, Feeding { _until_dropped: sender }))
    }

    fn write(self, mut pipe: PipeWriter, mut watched: Option<PipeReader>, run: &Receiver<()>) -> io::Result<()> {
        /// Every system's pipes hold this much.
        const ROOM: usize = 4096;
        for (at, part) in self.bytes.split_inclusive(|&byte| self.is_typed && byte == b'\n').enumerate() {
            if at > 0 {
                while has_unread_bytes(&pipe, watched.as_ref()) && run.try_recv() == Err(TryRecvError::Empty) {
                    super::sleep(TYPING_PAUSE / 40);
                }
                super::sleep(TYPING_PAUSE);
            }
            if run.try_recv() == Err(TryRecvError::Disconnected) {
                return Ok(());
            }
            // While this thread has a reading end, a write that does not fit would wait for ever once the program is gone.
            watched.take_if(|_| part.len() > ROOM);
            pipe.write_all(part)?;
        }
        if self.stays_open {
            run.recv().ok();
        }
        Ok(())
    }
}

#[cfg(unix)]
fn has_unread_bytes(_: &PipeWriter, reader: Option<&PipeReader>) -> bool {
    reader.is_some_and(|reader| rustix::io::ioctl_fionread(reader).is_ok_and(|bytes| bytes > 0))
}

/// Windows cannot be asked, but flushing a pipe waits until all of it has been read, or its reader is gone.
#[cfg(windows)]
fn has_unread_bytes(writer: &PipeWriter, _: Option<&PipeReader>) -> bool {
    let handle = writer.try_clone().map(std::os::windows::io::OwnedHandle::from);
    handle.and_then(|handle| std::fs::File::from(handle).sync_all()).ok();
    false
}

#[cfg(not(any(unix, windows)))]
fn has_unread_bytes(_: &PipeWriter, _: Option<&PipeReader>) -> bool {
    false
}
