//! A student's *submission*: a source file, a notebook, a folder or a zip. Each is tested apart from all the others.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind, Result};
use crate::host::workspace::PrivateFolder;
use crate::host::{archive, files};
use crate::testing::run::Source;

/// How many folders deep a program is looked for.
const DEEPEST: usize = 4;
/// Folders that hold no code of the student's own.
const SKIPPED: [&str; 6] = ["__MACOSX", "__pycache__", "node_modules", "venv", "target", "site-packages"];
/// How the usual languages start a program.
const ENTRANCES: [&str; 3] = ["__main__", " main(", " main ("];

pub struct Submission {
    pub name: String,
    pub path: PathBuf,
}

impl Submission {
    /// Whether a path is that of a folder, source file, notebook or zip.
    pub fn may_be(path: &Path) -> bool {
        path.is_dir() || Source::is_source(path) || is_zip(path)
    }

    pub fn new(path: &Path) -> Self {
        let name = path.file_name().map_or_else(|| "submission".into(), |name| name.to_string_lossy());
        Self { name: name.into_owned(), path: path.to_owned() }
    }

    /// The submissions in a folder, and the names of its other files, each in order.
    pub fn all_in(folder: &Path) -> (Vec<Self>, Vec<String>) {
        let mut all: Vec<Self> =
            files::entries(folder).map(|entry| Self::new(&entry.path())).filter(|own| !is_skipped(&own.name)).collect();
        all.sort_by(|one, other| one.name.cmp(&other.name));
        let (all, others): (Vec<Self>, Vec<Self>) = all.into_iter().partition(|own| Self::may_be(&own.path));
        (all, others.into_iter().map(|own| own.name).collect())
    }

    /// Its main file. A lone file or a zip is first put in `folder`, so that the program has no neighbours.
    pub fn open(&self, folder: &PrivateFolder) -> Result<Source> {
        let own = folder.path().join("submission");
        let failed = |cause| Error::io(format!("copy {}", self.name), &cause);
        fs::create_dir(&own).map_err(failed)?;
        let top = match () {
            () if self.path.is_dir() => self.path.clone(),
            () if is_zip(&self.path) => archive::unzip(&self.path, &own).map(|()| own)?,
            () => fs::copy(&self.path, own.join(self.path.file_name().unwrap_or_default()))
                .map(|_| own)
                .map_err(failed)?,
        };
        let sources: Vec<Source> = sources_in(&top, DEEPEST)
            .iter()
            .filter_map(|path| Source::open(path, Some(&top)))
            .collect::<Result<_>>()?;
        let best = (0..sources.len()).rev().max_by_key(|&at| merit(&sources[at], &sources));
        let nothing = || ErrorKind::Program.error("it has no source file in a language that tilesh runs");
        best.and_then(|at| sources.into_iter().nth(at)).ok_or_else(nothing)
    }
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

fn is_skipped(name: &str) -> bool {
    name.starts_with('.') || SKIPPED.contains(&name)
}

/// Links are not followed, so no submission can point at another.
fn sources_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let entries = files::entries(folder).filter(|entry| !is_skipped(&entry.file_name().to_string_lossy()));
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(|path| !path.is_symlink()).collect();
    paths.sort();
    let inner = |path: PathBuf| if path.is_dir() && depth > 0 { sources_in(&path, depth - 1) } else { vec![path] };
    paths.into_iter().flat_map(inner).filter(|path| Source::is_source(path)).collect()
}

/// How likely a file is to be the one that starts its program.
fn merit(source: &Source, all: &[Source]) -> impl Ord + use<> {
    let stem = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let imports =
        |other: &Source| [format!("import {stem}"), format!("from {stem} ")].iter().any(|it| other.text.contains(it));
    let is_imported = all.iter().any(|other| other.name != source.name && imports(other));
    let has_entrance = ENTRANCES.iter().any(|sign| source.text.contains(sign));
    let is_main = stem.eq_ignore_ascii_case("main");
    (!stem.to_lowercase().contains("test"), !is_imported, is_main, has_entrance, source.text.len())
}
