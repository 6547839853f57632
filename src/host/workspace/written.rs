//! Finding and reading the files that a program writes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use crate::error::{Error, Result};
use crate::host::files;

/// How their names begin. In any other folder, a program may keep what its next run needs.
const OUTPUT_FOLDERS: [&str; 6] = ["out", "result", "solution", "answer", "path", "test"];
const LARGEST_READ: u64 = 16 << 20;
/// A file that is written twice within this time may get the same stamp.
const CLOCK_STEP: Duration = Duration::from_millis(20);

/// When each file was last written, and its length: those at the top of a folder, and in its folders for output.
pub struct Snapshot {
    folder: PathBuf,
    stamps: BTreeMap<String, (SystemTime, u64)>,
}

impl Snapshot {
    pub fn of(folder: &Path) -> Self {
        let stamp = |entry: fs::DirEntry| {
            let (file, path) = (entry.metadata().ok().filter(fs::Metadata::is_file)?, entry.path());
            Some((path.strip_prefix(folder).ok()?.to_str()?.to_owned(), (file.modified().ok()?, file.len())))
        };
        let is_for_output = |entry: &fs::DirEntry| {
            let name = entry.file_name().to_string_lossy().to_lowercase();
            entry.file_type().is_ok_and(|own| own.is_dir()) && OUTPUT_FOLDERS.iter().any(|own| name.starts_with(own))
        };
        let (for_output, others): (Vec<_>, Vec<_>) = files::entries(folder).partition(is_for_output);
        let inner: Vec<PathBuf> = for_output.iter().map(fs::DirEntry::path).collect();
        let entries = others.into_iter().chain(inner.iter().flat_map(|own| files::entries(own)));
        Self { folder: folder.to_owned(), stamps: entries.filter_map(stamp).collect() }
    }

    /// Waits until writing any of the files is sure to change its stamp.
    pub fn settle(&self) {
        if self.stamps.values().any(|(written, _)| written.elapsed().is_ok_and(|age| age < CLOCK_STEP)) {
            crate::host::sleep(CLOCK_STEP);
        }
    }

    /// The names of the files that have been written since.
    pub fn written_since(&self) -> Vec<String> {
        let now = Self::of(&self.folder).stamps.into_iter();
        now.filter(|(name, stamp)| self.stamps.get(name) != Some(stamp)).map(|(name, _)| name).collect()
    }
}

/// A file's text. `None` if it is missing, huge or not text.
pub fn text_of(path: &Path) -> Result<Option<String>> {
    // Unlike `metadata`, this does not follow the stand-in for a file that was left out.
    let is_readable = path.symlink_metadata().is_ok_and(|file| file.is_file() && file.len() <= LARGEST_READ);
    if !is_readable {
        return Ok(None);
    }
    let unreadable = |cause: io::Error| Error::io(format!("read {}", path.display()), &cause);
    let text = String::from_utf8_lossy(&fs::read(path).map_err(unreadable)?).into_owned();
    Ok((!text.starts_with('\u{fffd}') && !text.contains("\0\0")).then_some(text))
}
