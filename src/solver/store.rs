//! Tables on disk. The store is only a cache: whatever goes wrong with it, the table is built in memory instead.
//!
//! A damaged table would give longer solutions with no other sign, so each file carries its version, a name that
//! describes it fully, its length and a checksum, and all are verified before it is used.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::Duration;

use memmap2::Mmap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::memory::Words;
use super::{Budget, Stop, Watch};
use crate::files::{TEMPORARY_PREFIX, write_atomically};

/// Raise this whenever the layout or the numbering of any table changes.
const VERSION: u32 = 1;
const EXTENSION: &str = ".table";
const LOCK_EXTENSION: &str = ".table.lock";
const HEADER_BYTES: usize = 256;
/// Files are summed and written in pieces of this size, with a look at the cancel flag after each.
const PIECE_BYTES: usize = 4 << 20;

#[derive(Debug, Default)]
pub(crate) struct Store {
    folder: Option<PathBuf>,
}

/// A table's words.
#[derive(Debug)]
pub(crate) enum Contents {
    Built(Words),
    /// The whole file, header and all.
    Mapped(Mmap),
}

impl Deref for Contents {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        match self {
            Self::Built(words) => words,
            Self::Mapped(file) => bytemuck::cast_slice(&file[HEADER_BYTES..]),
        }
    }
}

/// A file in the store.
pub(crate) struct Stored {
    pub name: String,
    pub bytes: u64,
}

/// Why a file is not used.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Unreadable,
    BadHeader,
    WrongLength,
    WrongChecksum,
    Stopped(Stop),
}

impl From<io::Error> for Fault {
    fn from(_: io::Error) -> Self {
        Self::Unreadable
    }
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// The text at the top of a file, padded with spaces.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Header {
    words: usize,
    checksum: u64,
}

impl Header {
    fn opening(name: &str) -> String {
        format!(
            "tilesh table {VERSION}\n{name}\n{}-endian\n",
            if cfg!(target_endian = "big") { "big" } else { "little" }
        )
    }

    fn text(&self, name: &str) -> String {
        let text = format!("{}{} words\nxxh3 {:016x}\n", Self::opening(name), self.words, self.checksum);
        format!("{text:<0$}\n", HEADER_BYTES - 1)
    }

    pub fn parse(bytes: &[u8], name: &str) -> Option<Self> {
        let text = str::from_utf8(bytes).ok()?;
        let (words, rest) = text.strip_prefix(&Self::opening(name))?.split_once(" words\nxxh3 ")?;
        let header = Self { words: words.parse().ok()?, checksum: u64::from_str_radix(rest.trim_end(), 16).ok()? };
        (header.text(name) == text).then_some(header)
    }
}

impl Store {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder: Some(folder) }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Releases with different versions can share a folder.
    fn path(&self, name: &str, extension: &str) -> Option<PathBuf> {
        Some(self.folder()?.join(format!("{name}.v{VERSION}{extension}")))
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name, EXTENSION).is_some_and(|path| path.is_file())
    }

    /// The table of this name: from disk if it is there, whole and `plausible`, and otherwise built and published.
    pub fn get_or_build(
        &self,
        name: &str,
        budget: &Budget,
        plausible: impl Fn(&[u64]) -> bool,
        build: impl FnOnce() -> Result<Words, Stop>,
    ) -> Result<Contents, Stop> {
        let load = || match self.load(name, &budget.options.watch) {
            Err(Fault::Stopped(stop)) => Err(stop),
            loaded => Ok(loaded.ok().filter(|words| plausible(words))),
        };
        if let Some(words) = load()? {
            return Ok(words);
        }
        let lock = self.lock(name, budget)?;
        // Whoever held the lock was most likely building this very table.
        if let Some(words) = load()? {
            return Ok(words);
        }
        let words = build()?;
        self.publish(name, &words, lock.is_some(), &budget.options.watch).ok();
        Ok(Contents::Built(words))
    }

    /// Keeps other processes from building the same table. The system lets go of it if this one dies.
    fn lock(&self, name: &str, budget: &Budget) -> Result<Option<File>, Stop> {
        self.folder().map(fs::create_dir_all);
        let Some(Ok(file)) = self.path(name, LOCK_EXTENSION).map(File::create) else { return Ok(None) };
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Some(file)),
                Err(TryLockError::Error(_)) => return Ok(None),
                Err(TryLockError::WouldBlock) => {
                    budget.check(|| format!("waiting for another tilesh to build {name}"))?
                }
            }
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    fn publish(&self, name: &str, words: &[u64], has_lock: bool, watch: &Watch) -> io::Result<()> {
        let path = self.path(name, EXTENSION).ok_or(io::ErrorKind::NotFound)?;
        if has_lock {
            let leftover = format!("{TEMPORARY_PREFIX}{name}.");
            self.files(|file| file.starts_with(&leftover)).for_each(|(_, path)| drop(fs::remove_file(path)));
        }
        let (bytes, cancelled) = (bytemuck::cast_slice(words), |_| io::ErrorKind::Other);
        let header = Header { words: words.len(), checksum: checksum(bytes, watch).map_err(cancelled)? }.text(name);
        // Pieces that start on round offsets let the system cache the file, and so map it, in huge pages.
        let (first, rest) = bytes.split_at(bytes.len().min(PIECE_BYTES - HEADER_BYTES));
        write_atomically(&path, |file| {
            file.write_all(&[header.as_bytes(), first].concat())?;
            for piece in rest.chunks(PIECE_BYTES) {
                // One sync at the end would be deaf to Ctrl-C for too long.
                file.sync_data()?;
                watch.check().map_err(cancelled)?;
                file.write_all(piece)?;
            }
            Ok(())
        })
    }

    /// Maps a table and verifies it. Copying it would take longer than most searches do, and processes could not share it.
    pub fn load(&self, name: &str, watch: &Watch) -> Result<Contents, Fault> {
        let file = File::open(self.path(name, EXTENSION).ok_or(Fault::Unreadable)?)?;
        // SAFETY: the mapping is sound for as long as nobody changes the file in place, and no tilesh does: a table is
        // replaced by renaming another over it, which leaves this one as it is.
        let map = unsafe { Mmap::map(&file) }.map_err(|cause| {
            if cause.kind() == io::ErrorKind::OutOfMemory { Stop::MEMORY.into() } else { Fault::Unreadable }
        })?;
        #[cfg(target_os = "linux")]
        map.advise(memmap2::Advice::HugePage).ok();
        let (text, bytes) = map.split_at_checked(HEADER_BYTES).ok_or(Fault::WrongLength)?;
        let header = Header::parse(text, name).ok_or(Fault::BadHeader)?;
        if header.words.checked_mul(size_of::<u64>()) != Some(bytes.len()) {
            return Err(Fault::WrongLength);
        }
        if checksum(bytes, watch)? == header.checksum { Ok(Contents::Mapped(map)) } else { Err(Fault::WrongChecksum) }
    }

    /// The tables of this version, by name.
    pub fn list(&self) -> Vec<Stored> {
        let ending = format!(".v{VERSION}{EXTENSION}");
        let stored = |(file, path): (String, PathBuf)| {
            Some(Stored { name: file.strip_suffix(&ending)?.to_owned(), bytes: fs::metadata(path).ok()?.len() })
        };
        let mut tables: Vec<Stored> = self.files(|_| true).filter_map(stored).collect();
        tables.sort_by(|one, other| one.name.cmp(&other.name));
        tables
    }

    /// Removes the tables of every version, and no one else's files. Gives the bytes that are freed.
    pub fn clear(&self) -> io::Result<u64> {
        let is_table = |file: &str| {
            let stem = file.strip_suffix(EXTENSION).or(file.strip_suffix(LOCK_EXTENSION));
            stem.and_then(|stem| stem.rsplit_once(".v")).is_some_and(|(_, version)| version.parse::<u32>().is_ok())
        };
        let mut freed = 0;
        for (_, path) in self.files(|file| is_table(file) || file.starts_with(TEMPORARY_PREFIX)) {
            freed += fs::metadata(&path).map_or(0, |metadata| metadata.len());
            fs::remove_file(path)
                .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })?;
        }
        Ok(freed)
    }

    fn files(&self, wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = (String, PathBuf)> {
        let entries = self.folder().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
        entries
            .filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path())))
            .filter(move |(file, _)| wanted(file))
    }
}

fn checksum(bytes: &[u8], watch: &Watch) -> Result<u64, Stop> {
    bytes.chunks(PIECE_BYTES).try_fold(0, |sum, piece| watch.check().map(|()| xxh3_64_with_seed(piece, sum)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::Options;

    #[test]
    fn no_changed_or_missing_byte_goes_unnoticed() {
        let folder = tempfile::tempdir().unwrap();
        let (store, options) = (Store::new(folder.path().to_owned()), Options::new());
        store.get_or_build("t", &Budget::new(&options), |_| true, || Words::copied(&[1, 2, 3])).unwrap();
        assert_eq!(*store.load("t", &options.watch).unwrap(), [1, 2, 3]);
        let path = store.path("t", EXTENSION).unwrap();
        let whole = fs::read(&path).unwrap();
        for at in 0..whole.len() {
            let mut changed = whole.clone();
            changed[at] ^= 1;
            for damaged in [&changed[..], &whole[..at]] {
                fs::write(&path, damaged).unwrap();
                assert!(store.load("t", &options.watch).is_err(), "byte {at}");
            }
        }
        fs::write(store.path("other", EXTENSION).unwrap(), whole).unwrap();
        assert_eq!(store.load("other", &options.watch).err(), Some(Fault::BadHeader));
    }
}
