//! A private copy of the user's folder for their program to run in, so that their own files are never changed.

mod confinement;
mod copy;
mod denied_writes;
mod left_out;
mod private_folder;
pub mod written;

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use self::confinement::Confinement;
use self::copy::{Copier, is_python_environment};
use self::left_out::LeftOut;
pub use self::private_folder::PrivateFolder;
use self::private_folder::real_path;
#[cfg(unix)]
pub use self::private_folder::remove_all_before_exit;
use crate::error::{Error, ErrorKind, Result};
use crate::host::Watch;
use crate::phrase::clipped;

/// The copy lies this many folders deep, like the original, so that `..` leads to stand-ins for what is really there.
const LEVELS_ABOVE: usize = 2;
/// With less room than this on the temporary disk, a program's failure says nothing about the program.
const LEAST_ROOM: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The program runs in the copy, and can write nowhere else if the system can see to that.
    Copy,
    /// It runs in the real folder, without limits. The copy serves only for builds, and for runs that need tilesh to
    /// change a file. There, what was left out is linked to the real files.
    Real,
}

/// Why a run that failed may not be the program's fault.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub reason: String,
    pub advice: String,
}

impl Doubt {
    fn of_the_copy(reason: String) -> Self {
        Self { reason, advice: "add `--in-place` to run it in its real folder, where it can change your files".into() }
    }

    /// An error about the program, with this as its hint.
    pub fn explaining(&self, error: Error) -> Error {
        error.with_hint(format!("{}; {}", self.reason, self.advice))
    }
}

pub struct Workspace {
    /// Holds the copy under `copy/`, compiled programs in `build/` and the program's temporary files in `tmp/`.
    root: PrivateFolder,
    original: PathBuf,
    copy: PathBuf,
    /// The names of the folders next to it that have copies too.
    beside: Vec<String>,
    place: Place,
    left_out: LeftOut,
    confinement: Option<Confinement>,
    /// The real files that the program's command line names, by the words that name them.
    named: HashMap<String, PathBuf>,
}

impl Workspace {
    /// `words` are the program's file and its arguments. The files among them are copied whatever their size. `beside` names
    /// the folders next to this one that are copied too.
    pub fn new(folder: &Path, beside: &[String], words: &[String], place: Place, watch: &Watch) -> Result<Self> {
        let make = || Self::make(real_path(&Path::new(".").join(folder))?, beside, words, place, watch);
        let workspace =
            watch.while_reporting(|| "copying the program's folder".to_owned(), || make().map_err(not_copied))?;
        watch.check()?;
        Ok(workspace)
    }

    fn make(original: PathBuf, beside: &[String], words: &[String], place: Place, watch: &Watch) -> io::Result<Self> {
        let root = PrivateFolder::new()?;
        let [top, build, temporary, nowhere] = ["copy", "build", "tmp", "left-out"].map(|name| root.path().join(name));
        [&build, &temporary].into_iter().try_for_each(fs::create_dir)?;
        let real_top = original.ancestors().take(LEVELS_ABOVE + 1).last().unwrap_or(&original);
        let copy: PathBuf = top.components().chain(original.components().skip(real_top.components().count())).collect();
        let named = named_files(&original, words);
        let (mut left_out, needed) = match place {
            Place::Copy => {
                let needed = named.values().filter(|file| belongs_to(&original, file)).cloned().collect();
                (LeftOut::watched(nowhere.clone())?, needed)
            }
            Place::Real => (LeftOut::linked_to_real_files(), Vec::new()),
        };
        let mut copier = Copier::new(&mut left_out, &needed, root.path());
        copier.copy(&original, &copy, watch)?;
        for name in beside.iter().filter(|name| copy != top && !copy.ends_with(name)) {
            copier.copy(&original.with_file_name(name), &copy.with_file_name(name), watch)?;
        }
        for (folder, copy) in original.ancestors().zip(copy.ancestors()).take_while(|(_, copy)| *copy != top) {
            copier.leave_out_beside(folder, copy)?;
        }
        let confinement = if place == Place::Copy { Confinement::to(&[&top, &temporary, &nowhere])? } else { None };
        Ok(Self { root, original, copy, beside: beside.to_vec(), place, left_out, confinement, named })
    }

    pub fn place(&self) -> Place {
        self.place
    }

    pub fn original(&self) -> &Path {
        &self.original
    }

    pub fn copy(&self) -> &Path {
        &self.copy
    }

    pub fn build_folder(&self) -> PathBuf {
        self.root.path().join("build")
    }

    pub fn temporary_folder(&self) -> PathBuf {
        self.root.path().join("tmp")
    }

    /// What a word of the command line must be in the copy, to name the same file or its copy.
    pub fn word_in_copy(&self, word: &str) -> PathBuf {
        let is_plain =
            Path::new(word).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        match self.named.get(word) {
            Some(file) if !belongs_to(&self.original, file) => file.clone(),
            Some(file) if !is_plain => self.copy.join(file.strip_prefix(&self.original).unwrap_or(file)),
            _ => word.into(),
        }
    }

    pub fn confine(&self, command: &mut Command) -> io::Result<()> {
        self.confinement.iter().try_for_each(|confinement| confinement.apply_to(command))
    }

    /// A text with the copy's paths turned back into those that the user knows.
    pub fn with_original_paths(&self, text: &str) -> String {
        text.replace(&format!("{}{}", self.copy.display(), std::path::MAIN_SEPARATOR), "")
    }

    /// Why a run that failed, and printed `output`, may not be the program's fault. A full disk is an error.
    pub fn doubt(&self, output: &str) -> Result<Option<Doubt>> {
        self.check_room(output)?;
        Ok(self.missing_file().or_else(|| self.denied_write(output)))
    }

    /// Names a file that was left out of the copy, if the program has looked for one.
    pub fn missing_file(&self) -> Option<Doubt> {
        let file = self.left_out.wanted()?;
        let name = file.strip_prefix(&self.original).unwrap_or(file).display();
        Some(Doubt::of_the_copy(format!("it may need {name}, which was left out of the copy of its folder")))
    }

    fn denied_write(&self, output: &str) -> Option<Doubt> {
        let complaint = || denied_writes::complaint(output).map(|line| format!("it says {}", clipped(line, 120)));
        let named = || {
            let own_files = self.named.values().filter(|file| belongs_to(&self.original, file));
            own_files.filter_map(|file| denied_writes::named_outside(file)).min().map(|path| format!("it names {path}"))
        };
        let sign = self.confinement.as_ref().and_then(|_| complaint().or_else(named))?;
        Some(Doubt::of_the_copy(format!("it is denied any write outside the copy of its folder, and {sign}")))
    }

    /// Fails if the temporary disk is full, or a program's `output` says that it was.
    pub fn check_room(&self, output: &str) -> Result<()> {
        let probe = || io::Write::write_all(&mut tempfile::tempfile_in(self.root.path())?, &vec![1; LEAST_ROOM]);
        let was_full = ["No space left on device", "Disk quota exceeded"].iter().any(|sign| output.contains(sign));
        let room = if was_full { Err(io::ErrorKind::StorageFull.into()) } else { probe() };
        room.map_err(|cause| with_disk_hint(Error::io("give the program room for its files", &cause)))
    }

    /// Call this after a build, so that what the compiler looked for is not put down to the program.
    pub fn forget_missing_files(&self) -> Result<()> {
        self.left_out.forget_use().map_err(not_copied)
    }

    /// Deletes a file from the copy, and returns its path for writing. A link on that path is first replaced by a
    /// folder, so that writing there cannot change the user's files.
    pub fn clear(&self, name: &str) -> Result<PathBuf> {
        let parts: Vec<Component> = Path::new(name).components().filter(|part| *part != Component::CurDir).collect();
        let (start, parts) = match (&parts[..], self.copy.parent()) {
            ([Component::ParentDir, own, _, ..], Some(above))
                if self.beside.iter().any(|it| own.as_os_str() == &**it) =>
            {
                (above.to_owned(), &parts[1..])
            }
            (parts, _) => (self.copy.clone(), parts),
        };
        let is_inside = parts.iter().all(|part| matches!(part, Component::Normal(_)));
        let Some((file, folders)) = parts.split_last().filter(|_| is_inside) else {
            let error = ErrorKind::File.error(format!("{name} is not inside the program's folder"));
            return Err(
                error.with_hint("the program runs in a copy of its folder, so give a relative path without `..`")
            );
        };
        let clear = || {
            let mut path = start;
            for folder in folders {
                path.push(folder);
                if path.is_symlink() {
                    fs::remove_file(&path)?;
                }
                fs::create_dir_all(&path)?;
            }
            path.push(file);
            match fs::remove_file(&path) {
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
                _ => Ok(path),
            }
        };
        clear().map_err(|cause| Error::io(format!("prepare a temporary {name}"), &cause))
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        write(&self.clear(name)?, name, text)
    }

    /// Replaces a file of the copy with an edit of its text. Each U+FFFD in `text` stands for bytes of the file that
    /// are not UTF-8, and gets them back.
    pub fn rewrite(&self, name: &str, text: &str) -> Result<()> {
        let read = || fs::read(self.original().join(name)).map_err(|cause| Error::io(format!("read {name}"), &cause));
        let old = if text.contains('\u{fffd}') { read()? } else { Vec::new() };
        let mut originals = old.utf8_chunks().flat_map(|chunk| {
            let own = chunk.valid().matches('\u{fffd}').map(str::as_bytes);
            own.chain(Some(chunk.invalid()).filter(|bytes| !bytes.is_empty()))
        });
        let pieces = text.split('\u{fffd}').flat_map(|piece| [piece.as_bytes(), originals.next().unwrap_or_default()]);
        write(&self.clear(name)?, name, pieces.collect::<Vec<_>>().concat())
    }

    /// Writes a file among the compiled programs, and returns its path.
    pub fn write_for_build(&self, name: &str, text: &str) -> Result<String> {
        let path = self.build_folder().join(name);
        path.parent().into_iter().try_for_each(fs::create_dir_all).map_err(not_copied)?;
        write(&path, name, text).map(|()| path.to_string_lossy().into_owned())
    }

    /// The text of a file in the copy, if it has one.
    pub fn read(&self, name: &str) -> Option<String> {
        written::text_of(&self.copy.join(name)).ok().flatten()
    }
}

/// The words that are paths of files, or of folders outside this one, with those paths made absolute.
fn named_files(folder: &Path, words: &[String]) -> HashMap<String, PathBuf> {
    let named = |word: &String| {
        let path = folder.join(word);
        // The last part is not resolved: a link there is the program's own name for the file.
        let resolved = || Some(real_path(path.parent()?).ok()?.join(path.file_name()?));
        let is_plain = path.starts_with(folder) && !path.components().any(|part| part == Component::ParentDir);
        let path = if is_plain { path.components().collect() } else { resolved().unwrap_or(path.clone()) };
        (path.is_file() || path.is_dir() && word.starts_with("..")).then(|| (word.clone(), path))
    };
    words.iter().filter_map(named).collect()
}

/// Whether a file is part of the program in a folder, and so is used from the copy.
fn belongs_to(folder: &Path, file: &Path) -> bool {
    file.is_file()
        && file.starts_with(folder)
        && !file.ancestors().take_while(|above| *above != folder).any(is_python_environment)
}

fn write(path: &Path, name: &str, text: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path, text).map_err(|cause| with_disk_hint(Error::io(format!("write a temporary {name}"), &cause)))
}

fn not_copied(cause: io::Error) -> Error {
    with_disk_hint(Error::io("make a temporary copy of the program's folder", &cause))
}

fn with_disk_hint(error: Error) -> Error {
    error.with_hint("make room in the temporary folder, or set TMPDIR to another")
}
