//! Copying as much of a program's folder as is affordable.

use std::collections::{HashSet, VecDeque};
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use super::left_out::LeftOut;
use super::private_folder::real_path;
use crate::host::{Watch, files};

const MOST_BYTES: u64 = 128 << 20;
const MOST_ENTRIES: usize = 5000;
/// At most this many entries of one folder are looked at.
const MOST_LISTED: usize = 30_000;
/// The same for a folder above the program's, which is likely to be the home folder or the like.
const MOST_LISTED_ABOVE: usize = 1000;

pub struct Copier<'a> {
    left_out: &'a mut LeftOut,
    /// Files that are copied whatever their size.
    needed: &'a [PathBuf],
    bytes: u64,
    entries: usize,
    /// The real paths of the folders that have been entered. A link may lead back to one.
    entered: HashSet<PathBuf>,
}

impl<'a> Copier<'a> {
    /// `own` is the temporary folder, which may lie inside the one that is copied.
    pub fn new(left_out: &'a mut LeftOut, needed: &'a [PathBuf], own: &Path) -> Self {
        Self { left_out, needed, bytes: 0, entries: 0, entered: HashSet::from([own.to_owned()]) }
    }

    /// Copies the files nearest the top first and, within a folder, the smallest first. Stops early if cancelled.
    pub fn copy(&mut self, from: &Path, to: &Path, watch: &Watch) -> io::Result<()> {
        fs::create_dir_all(to)?;
        self.entered.insert(from.to_owned());
        let mut waiting = VecDeque::from([(from.to_owned(), to.to_owned())]);
        while let Some((from, to)) = waiting.pop_front() {
            for (real, metadata) in self.listing(&from).into_iter().take_while(|_| watch.check().is_ok()) {
                let place = to.join(real.file_name().unwrap_or_default());
                if metadata.is_dir() && self.enters(&real) {
                    fs::create_dir(&place)?;
                    waiting.push_back((real, place));
                } else if !(metadata.is_file()
                    && self.affords(&real, &metadata)
                    && copy_file(&real, &place, &metadata)?)
                {
                    self.left_out.add(&real, &place, !is_made_by_tools(&real))?;
                }
            }
        }
        Ok(())
    }

    /// Leaves out all that lies beside a folder and has no copy, so that a path through `..` is noticed.
    pub fn leave_out_beside(&mut self, folder: &Path, copy: &Path) -> io::Result<()> {
        let others = folder.parent().into_iter().flat_map(files::entries).take(MOST_LISTED_ABOVE);
        let mut others = others.filter(|entry| !copy.with_file_name(entry.file_name()).exists());
        others.try_for_each(|entry| self.left_out.add(&entry.path(), &copy.with_file_name(entry.file_name()), false))
    }

    /// A folder's entries, with links followed. Those that lead nowhere are missing for the program anyway.
    fn listing(&self, folder: &Path) -> Vec<(PathBuf, Metadata)> {
        let most = if self.left_out.is_full() { 0 } else { MOST_LISTED };
        let needed =
            self.needed.iter().filter_map(|path| Some(folder.join(path.strip_prefix(folder).ok()?.iter().next()?)));
        let paths: HashSet<PathBuf> =
            files::entries(folder).take(most).map(|entry| entry.path()).chain(needed).collect();
        let mut listing: Vec<_> =
            paths.into_iter().filter_map(|path| Some((path.clone(), path.metadata().ok()?))).collect();
        listing.sort_by_cached_key(|(path, metadata)| (metadata.is_dir(), metadata.len(), path.clone()));
        listing
    }

    fn enters(&mut self, folder: &Path) -> bool {
        self.entries += 1;
        let is_new = |copier: &mut Self| real_path(folder).is_ok_and(|path| copier.entered.insert(path));
        self.is_needed(folder) || self.entries <= MOST_ENTRIES && !is_made_by_tools(folder) && is_new(self)
    }

    fn affords(&mut self, file: &Path, metadata: &Metadata) -> bool {
        self.entries += 1;
        let fits = self.entries <= MOST_ENTRIES && metadata.len() <= MOST_BYTES - self.bytes;
        self.bytes += if fits { metadata.len() } else { 0 };
        fits || self.is_needed(file)
    }

    fn is_needed(&self, path: &Path) -> bool {
        self.needed.iter().any(|needed| needed.starts_with(path))
    }
}

/// Returns false if the original cannot be opened.
fn copy_file(real: &Path, place: &Path, metadata: &Metadata) -> io::Result<bool> {
    let Ok(original) = File::open(real) else { return Ok(false) };
    let mut copy = File::create_new(place)?;
    // A file that is growing, or one of the system's that has no end, is cut at its stated length.
    io::copy(&mut io::Read::take(original, metadata.len()), &mut copy)?;
    // `make` and Python's caches go by these times.
    copy.set_modified(metadata.modified()?)?;
    copy.set_permissions(metadata.permissions())?;
    Ok(true)
}

/// Whether a folder holds a repository's history, a build's results or a Python environment.
fn is_made_by_tools(folder: &Path) -> bool {
    folder.ends_with(".git") || folder.join("CACHEDIR.TAG").exists() || is_python_environment(folder)
}

/// Such a folder works only where it was installed.
pub fn is_python_environment(folder: &Path) -> bool {
    folder.join("pyvenv.cfg").exists() || folder.join("conda-meta").exists()
}
