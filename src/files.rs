//! Writing a file so that it is either all there or as it was before.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Writes to a temporary file beside `path`, syncs it, and renames it into place.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        // A device or a pipe must not be replaced.
        Some(metadata) if !metadata.is_file() => return write(&mut File::create(path)?),
        Some(metadata) if metadata.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    // Through a link, it is the target that is replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = |temporary: &Path| File::options().write(true).create_new(true).open(temporary);
    let name: String = path.file_name().unwrap_or_default().to_string_lossy().chars().take(50).collect();
    let mut temporary =
        tempfile::Builder::new().prefix(&format!("{TEMPORARY_PREFIX}{name}.")).make_in(folder, create)?;
    let file = temporary.as_file_mut();
    if let Some(metadata) = existing {
        file.set_permissions(metadata.permissions())?;
    }
    write(file)?;
    file.flush()?;
    file.sync_all()?;
    temporary.persist(path).map(drop).map_err(|failure| failure.error)
}

/// How the name of a file that is still being written starts. A kill may leave one behind.
pub const TEMPORARY_PREFIX: &str = ".tilesh-unfinished-";
