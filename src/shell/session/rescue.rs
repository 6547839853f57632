//! Steps that nobody has saved, kept in a folder before the prompt drops them.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::saved;
use super::state::State;
use crate::error::{Error, Result};
use crate::host::files;

/// How many sessions the folder keeps.
const KEPT: usize = 10;

#[derive(Debug)]
pub(crate) struct Rescue {
    folder: PathBuf,
    /// The last attempt failed, and the user was told that the next one would go ahead regardless.
    has_warned: bool,
}

impl Rescue {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder, has_warned: false }
    }

    /// Saves the session if it has unsaved steps, and gives the file. A failure is an error only once in a row, or a
    /// full disk would leave no way to quit.
    pub(super) fn keep(&mut self, state: &State) -> Result<Option<PathBuf>> {
        if state.history.as_ref().is_none_or(|history| history.is_saved()) {
            return Ok(None);
        }
        let failed = |cause| Error::io(format_args!("write in {}", self.folder.display()), &cause);
        let kept = saved::write(state).and_then(|text| self.store(&text).map_err(failed));
        let has_warned = std::mem::take(&mut self.has_warned);
        match kept {
            Ok(path) => Ok(Some(path)),
            Err(_) if has_warned => Ok(None),
            Err(error) => {
                self.has_warned = true;
                let hint = "`save FILE` keeps them; to drop them, do the same again";
                Err(error.within("there are unsaved steps").with_hint(hint))
            }
        }
    }

    fn store(&self, text: &str) -> std::io::Result<PathBuf> {
        files::create_private_folder(&self.folder)?;
        let mut numbers: Vec<u64> = files::entries(&self.folder).filter_map(|entry| number_of(&entry.path())).collect();
        numbers.sort_unstable();
        let last = numbers.last().copied().unwrap_or(0);
        if fs::read(self.path(last)).is_ok_and(|bytes| bytes == text.as_bytes()) {
            return Ok(self.path(last));
        }
        let path = self.claim_after(last)?;
        if let Err(cause) = files::write_atomically(&path, |file| file.write_all(text.as_bytes())) {
            fs::remove_file(path).ok();
            return Err(cause);
        }
        for &old in numbers.iter().rev().skip(KEPT - 1) {
            // Another terminal may have removed it first.
            fs::remove_file(self.path(old)).ok();
        }
        Ok(path)
    }

    /// Creates an empty file with a higher number, which no other terminal can then take.
    fn claim_after(&self, mut number: u64) -> std::io::Result<PathBuf> {
        loop {
            number += 1;
            match fs::File::create_new(self.path(number)) {
                Err(cause) if cause.kind() == std::io::ErrorKind::AlreadyExists => {}
                created => return created.map(|_| self.path(number)),
            }
        }
    }

    fn path(&self, number: u64) -> PathBuf {
        self.folder.join(format!("unsaved-{number}.txt"))
    }
}

fn number_of(path: &Path) -> Option<u64> {
    path.file_name()?.to_str()?.strip_prefix("unsaved-")?.strip_suffix(".txt")?.parse::<u32>().ok().map(u64::from)
}

/// The command that opens a rescued session.
pub(super) fn load_command(path: &Path) -> String {
    let below_home = crate::host::home_folder().and_then(|home| path.strip_prefix(home).ok());
    let name = below_home.map_or_else(|| path.display().to_string(), |rest| format!("~/{}", rest.display()));
    if name.contains([' ', ';', '#', '\'']) { format!("load \"{name}\"") } else { format!("load {name}") }
}
