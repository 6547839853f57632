//! The interpreters and compilers of this machine, whose names and habits differ between systems.

use std::path::PathBuf;

/// Options that a C or C++ compiler needs here. Judges give a program 8 MiB of stack, and Windows by itself only 2.
pub const C_OPTIONS: &[&str] = if cfg!(windows) { &["-Wl,--stack,8388608"] } else { &[] };

/// That of the active virtual environment, or else one on the `PATH`.
pub fn python() -> String {
    const NAMES: &[&str] = if cfg!(windows) { &["python", "py", "python3"] } else { &["python3", "python"] };
    let environment = super::folders_in("VIRTUAL_ENV").into_iter();
    let own = environment.flat_map(|folder| ["bin/python", "Scripts/python.exe"].map(|name| folder.join(name)));
    // Windows has a `python.exe` there which, unless Python came from the Store, only offers to install it.
    let is_stub = |path: &PathBuf| path.parent().is_some_and(|folder| folder.ends_with("WindowsApps"));
    let on_path = NAMES.iter().flat_map(|name| all_on_path(name)).filter(|path| !is_stub(path));
    let found = own.filter(|path| path.is_file()).chain(on_path).next();
    found.map_or_else(|| NAMES[0].to_owned(), |path| path.to_string_lossy().into_owned())
}

pub fn c_compiler() -> &'static str {
    first_on_path(["cc", "gcc", "clang"])
}

pub fn cpp_compiler() -> &'static str {
    first_on_path(["c++", "g++", "clang++"])
}

/// If there is none, the error for the first name says what to install.
fn first_on_path(names: [&'static str; 3]) -> &'static str {
    names.into_iter().find(|name| !all_on_path(name).is_empty()).unwrap_or(names[0])
}

#[cfg(not(target_family = "wasm"))]
fn all_on_path(name: &str) -> Vec<PathBuf> {
    which::which_all_global(name).into_iter().flatten().collect()
}

#[cfg(target_family = "wasm")]
fn all_on_path(_: &str) -> Vec<PathBuf> {
    Vec::new()
}
