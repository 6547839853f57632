//! Opening files and standard input, so that Ctrl-C is heard even while a read waits.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::error::{Error, ErrorKind, Result};
use crate::solver::Watch;
use crate::syntax::{Lines, MAX_FILE_BYTES};

pub(crate) const STDIN_NAME: &str = "<stdin>";

/// How often a read that waits looks at the cancel flag.
const POLL_EVERY: Duration = Duration::from_millis(25);

/// A file of any length, to be streamed.
pub(crate) fn stream(path: &Path, watch: &Watch) -> Result<Lines> {
    let name = path.display().to_string();
    let file = open_without_waiting(path)
        .map_err(|cause| Error::io(format_args!("read {}", crate::phrase::clipped(&name, 200)), &cause))?;
    if file.metadata().is_ok_and(|metadata| metadata.is_dir()) {
        return Err(ErrorKind::File.error(format!("cannot read {name}: it is a folder")));
    }
    Ok(lines(file, &name, watch))
}

/// A file that is to be read whole, and so has a limit.
pub(crate) fn open(path: &Path, watch: &Watch) -> Result<Lines> {
    if std::fs::metadata(path).is_ok_and(|metadata| metadata.len() > MAX_FILE_BYTES) {
        let error = ErrorKind::TooLarge.error(format!(
            "{} is past the limit of {}",
            path.display(),
            crate::phrase::bytes(MAX_FILE_BYTES)
        ));
        return Err(error.with_hint("`batch` and `judge` take files of any size"));
    }
    stream(path, watch).map(Lines::limited)
}

pub(crate) fn stdin(watch: &Watch) -> Result<Lines> {
    let file = duplicate_stdin().map_err(|cause| Error::io("read standard input", &cause))?;
    Ok(lines(file, STDIN_NAME, watch))
}

fn lines(file: File, name: &str, watch: &Watch) -> Lines {
    let file = Arc::new(file);
    let reader = Interruptible { file: Arc::clone(&file), watch: watch.silent() };
    Lines::new(reader, Some(name)).with_readiness(move |patience| is_ready(&file, patience))
}

struct Interruptible {
    file: Arc<File>,
    watch: Watch,
}

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            self.watch.check().map_err(|stop| io::Error::other(Error::from(stop)))?;
            match is_ready(&self.file, POLL_EVERY).then(|| self.file.read(buffer)) {
                Some(Err(error)) if matches!(error.kind(), io::ErrorKind::Interrupted | io::ErrorKind::WouldBlock) => {}
                Some(result) => return result,
                None => {}
            }
        }
    }
}

/// Opening a named pipe would wait for a writer, deaf to Ctrl-C. On Linux, `poll` can do that waiting instead.
#[cfg(target_os = "linux")]
fn open_without_waiting(path: &Path) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;
    File::options().read(true).custom_flags(rustix::fs::OFlags::NONBLOCK.bits() as i32).open(path)
}

#[cfg(not(target_os = "linux"))]
fn open_without_waiting(path: &Path) -> io::Result<File> {
    File::open(path)
}

#[cfg(unix)]
fn is_ready(file: &File, patience: Duration) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};
    match poll(&mut [PollFd::new(file, PollFlags::IN)], patience.try_into().ok().as_ref()) {
        Ok(ready) => ready > 0,
        Err(error) => error != rustix::io::Errno::INTR,
    }
}

/// Without `poll`, a read simply waits.
#[cfg(not(unix))]
fn is_ready(_: &File, _: Duration) -> bool {
    true
}

/// The standard library's own handle has a buffer that would hide waiting input from `poll`.
#[cfg(not(windows))]
fn duplicate_stdin() -> io::Result<File> {
    std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn duplicate_stdin() -> io::Result<File> {
    std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned().map(File::from)
}
