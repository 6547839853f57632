//! Source files, and how to build and start them with the tools on the `PATH`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::notebook::{self, Notebook};
use crate::error::{Error, ErrorKind, Result};
use crate::host::program::{End, Program, Role};
use crate::host::workspace::Workspace;
use crate::host::{Watch, files, tools};
use crate::phrase::clipped;

const BUILD_TIME: Duration = Duration::from_secs(180);
/// A notebook holds its outputs too.
const LARGEST_SOURCE: u64 = 32 << 20;
const MOST_NEIGHBOURS: usize = 40;
/// Linked into C and C++ programs. It makes them print as they do in a terminal, so that a prompt appears before the
/// program waits for its reply. Windows takes line buffering for full buffering, so there it has none.
const LINE_BUFFERING: &str = "#include <stdio.h>
__attribute__((constructor)) static void buffer_lines(void) {
#ifdef _WIN32
    setvbuf(stdout, NULL, _IONBF, 0);
#else
    setvbuf(stdin, NULL, _IOLBF, BUFSIZ);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
#endif
}
";
/// What stands in for `bits/stdc++.h` where the library lacks that, as Apple's does.
const ALL_HEADERS: &str = "algorithm array bitset cassert cctype cfloat chrono climits cmath complex cstdint cstdio cstdlib \
                           cstring ctime deque fstream functional iomanip iostream iterator limits list map memory numeric \
                           optional queue random set sstream stack stdexcept string tuple unordered_map unordered_set utility \
                           vector";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    C,
    Cpp,
    Java,
    JavaScript,
    Rust,
}

impl Language {
    fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()? {
            "py" | "ipynb" => Self::Python,
            "c" => Self::C,
            "cc" | "cpp" | "cxx" | "c++" | "C" => Self::Cpp,
            "java" => Self::Java,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    pub fn is_compiled(self) -> bool {
        !matches!(self, Self::Python | Self::JavaScript)
    }

    /// An expression for the number in an environment variable. With it, one build serves for every board.
    pub fn variable(self, name: &str) -> Option<String> {
        match self {
            Self::C | Self::Cpp => Some(format!("atoi(getenv(\"{name}\"))")),
            Self::Java => Some(format!("Integer.parseInt(System.getenv(\"{name}\"))")),
            Self::Rust => Some(format!("std::env::var(\"{name}\").unwrap().parse().unwrap()")),
            Self::Python | Self::JavaScript => None,
        }
    }
}

/// The file that a program starts from.
#[derive(Clone)]
pub struct Source {
    pub language: Language,
    /// The folder that holds all of the program's files.
    pub folder: PathBuf,
    /// The names of the folders next to that one which belong to the program too.
    pub folders_beside: Vec<String>,
    /// Relative to `folder`.
    pub name: String,
    pub text: String,
    /// If it is a notebook, `name` and `text` are those of its code, which is written into the copy.
    pub notebook: Option<Notebook>,
}

/// What to build with.
#[derive(Clone, Copy)]
pub struct Tools<'a> {
    pub workspace: &'a Arc<Workspace>,
    pub python: &'a str,
    /// For C and C++: build so that a crash names its line.
    pub sanitizes: bool,
    pub watch: &'a Watch,
}

impl Source {
    pub fn is_source(path: &Path) -> bool {
        Language::of(path).is_some()
    }

    /// `None` unless the path ends like a source file. No file of the program is outside `outermost`, if that is given.
    pub fn open(path: &Path, outermost: Option<&Path>) -> Option<Result<Self>> {
        Language::of(path).map(|language| Self::read(path, language, outermost))
    }

    pub(super) fn read(path: &Path, language: Language, outermost: Option<&Path>) -> Result<Self> {
        let unreadable = |cause| Error::io(format!("read {}", path.display()), &cause);
        let file = path.metadata().map_err(unreadable)?;
        if !file.is_file() || file.len() > LARGEST_SOURCE {
            return Err(ErrorKind::File.error(format!("{} is not a source file of up to 32 MiB", path.display())));
        }
        let text = files::read_text(path).map_err(unreadable)?;
        let path = std::path::absolute(path).map_err(unreadable)?;
        let (folder, outermost) =
            (top_folder(&path, language, &text), outermost.and_then(|own| std::path::absolute(own).ok()));
        let folder = outermost.clone().filter(|outermost| !folder.starts_with(outermost)).unwrap_or(folder);
        let folders_beside =
            if outermost.as_ref() == Some(&folder) { Vec::new() } else { folders_beside(&folder, &text) };
        let name = path.strip_prefix(&folder).unwrap_or(&path).to_string_lossy().into_owned();
        let Some(stem) = name.strip_suffix(".ipynb") else {
            return Ok(Self { language, folder, folders_beside, name, text, notebook: None });
        };
        let notebook = Notebook::read(&text, &name)?;
        Ok(Self {
            language,
            folder,
            folders_beside,
            name: format!("{stem}{}", notebook::SUFFIX),
            text: notebook.code.clone(),
            notebook: Some(notebook),
        })
    }

    /// The other files that it mentions by name, or that those mention, with their texts: its modules and its data.
    pub fn neighbours(&self, workspace: &Workspace) -> Vec<(String, String)> {
        let mut unread = self.files_nearby(workspace);
        let (mut found, mut texts) = (Vec::<(String, String)>::new(), vec![self.text.clone()]);
        while let Some(text) = texts.pop() {
            for name in unread.extract_if(.., |name| self.is_mentioned(name, &text)).collect::<Vec<_>>() {
                let is_new = found.len() < MOST_NEIGHBOURS && found.iter().all(|(own, _)| *own != name);
                if let Some(text) = is_new.then(|| workspace.read(&name)).flatten() {
                    texts.extend(self.is_code(&name).then(|| text.clone()));
                    found.push((name, text));
                }
            }
        }
        found
    }

    /// The names of the other files that it is likely to use.
    pub fn files_nearby(&self, workspace: &Workspace) -> Vec<String> {
        let next_door = self.folders_beside.iter().flat_map(|name| names_in(workspace, &Path::new("..").join(name)));
        self.beside(workspace).into_iter().chain(self.nearby(workspace)).chain(next_door).collect()
    }

    fn is_mentioned(&self, name: &str, text: &str) -> bool {
        let path = Path::new(name);
        let called = match () {
            () if path.ends_with("__init__.py") => path.parent().and_then(Path::file_name),
            () if Language::of(path) == Some(self.language) || is_header(name) => path.file_stem(),
            () => path.file_name(),
        };
        let is_import =
            |line: &&str| self.language != Language::Python || !self.is_code(name) || line.contains("import ");
        let called = called.and_then(|called| called.to_str());
        called.is_some_and(|called| text.lines().filter(is_import).any(|line| line.contains(called)))
    }

    /// Whether a file of this program is code, and not data.
    pub fn is_code(&self, name: &str) -> bool {
        Language::of(Path::new(name)).is_some() || is_header(name)
    }

    /// The names of the other files in its own folder.
    fn beside(&self, workspace: &Workspace) -> Vec<String> {
        let mut names = names_in(workspace, Path::new(&self.name).parent().unwrap_or(Path::new("")));
        names.retain(|name| *name != self.name);
        names
    }

    /// The names of the other files in the program's top folder, and of those one level down.
    fn nearby(&self, workspace: &Workspace) -> Vec<String> {
        let with_contents = |name: String| [names_in(workspace, Path::new(&name)), vec![name]].concat();
        let names = names_in(workspace, Path::new("")).into_iter().flat_map(with_contents);
        names.filter(|name| *name != self.name).collect()
    }

    /// Those of some files that the `#include` lines lead to. Including `board.h` leads to `board.c` too.
    fn included(&self, names: &[String], workspace: &Workspace) -> Vec<String> {
        let (mut included, mut unread) = (Vec::new(), vec![self.text.clone()]);
        while let Some(text) = unread.pop() {
            let paths =
                text.lines().filter_map(|line| line.trim().strip_prefix("#include")?.split(['"', '<', '>']).nth(1));
            let stems: Vec<_> = paths.map(|path| Path::new(path).file_stem()).collect();
            for name in names.iter().filter(|name| self.is_code(name) && stems.contains(&Path::new(name).file_stem())) {
                if !included.contains(name) {
                    included.push(name.clone());
                    unread.extend(workspace.read(name));
                }
            }
        }
        included
    }

    /// Builds the copy in the workspace, if the language needs that, and gives the command line that starts it.
    pub fn build(&self, tools: Tools) -> Result<Vec<String>> {
        let Tools { workspace, python, watch, .. } = tools;
        let built = workspace.build_folder().to_string_lossy().into_owned();
        let binary = format!("{built}/program{}", std::env::consts::EXE_SUFFIX);
        // A name that starts with a dash must not be taken for an option.
        let file = if self.name.starts_with('-') { format!("./{}", self.name) } else { self.name.clone() };
        let tool = |words: &[&str]| run_tool(words, workspace, watch);
        let words = match self.language {
            Language::Python => vec![python_itself(python, workspace, watch), file],
            Language::JavaScript => vec!["node".to_owned(), file],
            Language::C | Language::Cpp => self.compile_c(&file, &binary, tools).map(|()| vec![binary])?,
            Language::Java => {
                self.compile_java(&file, &built, workspace, watch)?;
                let others = crate::host::folders_in("CLASSPATH");
                let paths = std::env::join_paths([built.into()].into_iter().chain(others));
                let paths = paths.unwrap_or_default().to_string_lossy().into_owned();
                // Java ignores TMPDIR, and would keep its statistics in /tmp.
                let temporary = format!("-Djava.io.tmpdir={}", workspace.temporary_folder().display());
                let start = [
                    "java",
                    "-XX:+UseSerialGC",
                    "-XX:-UsePerfData",
                    "-Xmx2g",
                    "-Dfile.encoding=UTF-8",
                    "-Dstdout.encoding=UTF-8",
                    &temporary,
                ];
                start.into_iter().chain(["-cp", &paths, &self.main_class()]).map(str::to_owned).collect()
            }
            Language::Rust if self.folder.join("Cargo.toml").is_file() => {
                let messages = tool(&[
                    "cargo",
                    "build",
                    "--release",
                    "--message-format=json-render-diagnostics",
                    "--target-dir",
                    &built,
                ])?;
                let executable = |line: &str| {
                    Some(serde_json::from_str::<serde_json::Value>(line).ok()?["executable"].as_str()?.to_owned())
                };
                vec![
                    messages
                        .lines()
                        .rev()
                        .find_map(executable)
                        .ok_or_else(|| ErrorKind::Program.error("cargo built no program"))?,
                ]
            }
            Language::Rust => {
                tool(&["rustc", "-O", "--edition=2021", "-Awarnings", "--crate-name=program", "-o", &binary, &file])
                    .map(|_| vec![binary])?
            }
        };
        Ok(words)
    }

    /// Compiles C or C++ as judges do. It tries several sets of files, and of the errors gives the first.
    fn compile_c(&self, file: &str, binary: &str, tools: Tools) -> Result<()> {
        let (start, names) = (self.c_command(file, binary, tools)?, self.nearby(tools.workspace));
        // The files that it includes are likeliest to be needed. They are too many if it includes a source file whole.
        let mut sets = [self.included(&names, tools.workspace), Vec::new(), names]
            .map(|names| self.c_arguments(&names, tools.workspace))
            .to_vec();
        sets.dedup();
        // Older code may use a name that the library has since taken, and an older compiler lacks the newer standards.
        let standards: &[&str] = if self.language == Language::C {
            &["-std=gnu11"]
        } else {
            &["-std=gnu++20", "-std=gnu++17", "-std=gnu++14"]
        };
        let attempts =
            sets.iter().map(|set| (standards[0], set)).chain(standards[1..].iter().map(|&own| (own, &sets[0])));
        let mut errors = Vec::new();
        for (standard, set) in attempts {
            let words: Vec<&str> = start.iter().chain(set).map(String::as_str).chain([standard, "-lm"]).collect();
            match run_tool(&words, tools.workspace, tools.watch) {
                Err(error) if error.kind() == ErrorKind::Program => errors.push(error),
                result => return result.map(drop),
            }
        }
        errors.into_iter().min_by_key(|error| error.message().contains("-std=")).map_or(Ok(()), Err)
    }

    /// The compiler, with the arguments that every attempt has.
    fn c_command(&self, file: &str, binary: &str, Tools { workspace, sanitizes, .. }: Tools) -> Result<Vec<String>> {
        const ALWAYS: [&str; 5] = ["-DONLINE_JUDGE", "-w", "-Wno-narrowing", "-include", "stdlib.h"];
        const SANITIZED: [&str; 4] = ["-O0", "-g", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS"];
        let compiler = if self.language == Language::C { tools::c_compiler() } else { tools::cpp_compiler() };
        let flags = if sanitizes { &SANITIZED[..] } else { &["-O2"] };
        let buffering = workspace.write_for_build("line-buffering.c", LINE_BUFFERING)?;
        let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
        workspace.write_for_build("bits/stdc++.h", &ALL_HEADERS.split_whitespace().map(include).collect::<String>())?;
        let stand_ins = format!("-idirafter{}", workspace.build_folder().display());
        let words = [&[compiler, &stand_ins, "-o", binary, file, &buffering][..], &ALWAYS, flags, tools::C_OPTIONS];
        Ok(words.concat().into_iter().map(str::to_owned).collect())
    }

    /// The compiler's arguments for building with some more files: the folders of the headers, and the other sources.
    fn c_arguments(&self, names: &[String], workspace: &Workspace) -> Vec<String> {
        let is_part = |name: &&String| {
            Language::of(Path::new(name)) == Some(self.language)
                && workspace.read(name).is_some_and(|text| !has_main(&text))
        };
        let folders = names.iter().filter(|name| is_header(name)).filter_map(|name| Path::new(name).parent());
        let folders = folders.chain([Path::new("")]).map(|folder| format!("-I./{}", folder.display()));
        let arguments: BTreeSet<String> =
            folders.chain(names.iter().filter(is_part).map(|name| format!("./{name}"))).collect();
        arguments.into_iter().collect()
    }

    /// javac finds the other classes by itself, unless their files are not in their packages' folders.
    fn compile_java(&self, file: &str, classes: &str, workspace: &Arc<Workspace>, watch: &Watch) -> Result<()> {
        // Latin-1 takes any bytes, so it serves for every encoding but UTF-8.
        let encoding = if self.text.contains('\u{fffd}') { "ISO-8859-1" } else { "UTF-8" };
        // A judge takes `public class Main` from a file of any name, but javac does not.
        let renamed = self
            .java_name()
            .map(|name| workspace.write_for_build(&name, &workspace.read(&self.name).unwrap_or_default()))
            .transpose()?;
        let file = renamed.as_deref().unwrap_or(file);
        let compile = |others: &[String]| {
            let start =
                ["javac", "-nowarn", "-proc:none", "-encoding", encoding, "-sourcepath", ".", "-d", classes, file];
            let words: Vec<&str> = start.into_iter().chain(others.iter().map(String::as_str)).collect();
            run_tool(&words, workspace, watch).map(drop)
        };
        compile(&[]).or_else(|alone| {
            let others = self.beside(workspace).into_iter().filter(|name| name.ends_with(".java"));
            let others: Vec<String> = others.map(|name| format!("./{name}")).collect();
            if others.is_empty() || alone.kind() != ErrorKind::Program { Err(alone) } else { compile(&others) }
        })
    }

    /// The name that javac wants the file to have, if that is not its own.
    pub fn java_name(&self) -> Option<String> {
        let rest = self
            .text
            .lines()
            .find_map(|line| line.strip_prefix("public class ").or(line.strip_prefix("public final class ")))?;
        let name = format!("{}.java", rest.split(|c: char| !c.is_alphanumeric() && c != '_').next()?);
        (self.language == Language::Java && !Path::new(&self.name).ends_with(&name)).then_some(name)
    }

    /// The message for a mistake in the program's syntax, given how its build went. A program in another dialect, or one
    /// that lacks a library, has made no such mistake.
    pub fn syntax_error(&self, built: Result<Vec<String>>, tools: Tools) -> Result<Option<String>> {
        const SIGNS: [&str; 7] = [
            "SyntaxError",
            "IndentationError",
            "TabError",
            "error: expected",
            "' expected",
            "unclosed delimiter",
            "error: missing terminating",
        ];
        const OTHER_DIALECT: [&str; 3] =
            ["Missing parentheses in call", "multiple exception types", "outside a module"];
        const COMPILE: &str = "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
        let checked = built.and_then(|words| match self.language {
            Language::Python => run_tool(&[&words[0], "-I", "-c", COMPILE, &words[1]], tools.workspace, tools.watch),
            Language::JavaScript => run_tool(&[&words[0], "--check", &words[1]], tools.workspace, tools.watch),
            _ => Ok(String::new()),
        });
        let Err(error) = checked else { return Ok(None) };
        let message = error.message().split_once('\n').map_or("", |(_, message)| message);
        let first = message.lines().find(|line| line.contains("rror")).unwrap_or_default();
        let has = |signs: &[&str]| signs.iter().any(|sign| first.contains(sign));
        let is_python_2 = self.language == Language::Python
            && self
                .text
                .lines()
                .any(|line| line.trim_start().starts_with("print \"") || line.trim_start().starts_with("print '"));
        match () {
            () if has(&SIGNS) && !has(&OTHER_DIALECT) && !is_python_2 => Ok(Some(message.to_owned())),
            () if self.language.is_compiled() || error.kind() != ErrorKind::Program => Err(error),
            // Running it will give the same message, with advice.
            () => Ok(None),
        }
    }

    /// The class that has the `main` method, with its package.
    fn main_class(&self) -> String {
        let stem = Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy();
        let before_main = self.text.split("void main").next().unwrap_or_default();
        let name_after =
            |(at, _)| before_main[at + "class ".len()..].split(|c: char| !c.is_alphanumeric() && c != '_').next();
        let is_top_level =
            |&(at, _): &(usize, &str)| before_main[..at].matches('{').count() == before_main[..at].matches('}').count();
        let class = before_main.rmatch_indices("class ").filter(is_top_level).find_map(name_after);
        let class = class
            .filter(|_| !self.text.contains(&format!("class {stem}")) || !self.text.contains("public class"))
            .unwrap_or(&stem);
        java_package(&self.text).map_or(class.to_owned(), |package| format!("{package}.{class}"))
    }
}

fn names_in(workspace: &Workspace, folder: &Path) -> Vec<String> {
    let entries = files::entries(&workspace.copy().join(folder));
    let mut names: Vec<String> =
        entries.map(|entry| folder.join(entry.file_name()).to_string_lossy().into_owned()).collect();
    names.sort_unstable();
    names
}

fn is_header(name: &str) -> bool {
    name.ends_with(".h") || name.ends_with(".hpp")
}

fn has_main(text: &str) -> bool {
    text.match_indices(" main").any(|(at, _)| text[at + " main".len()..].trim_start().starts_with('('))
}

fn java_package(text: &str) -> Option<&str> {
    text.lines().find_map(|line| Some(line.trim().strip_prefix("package ")?.split(';').next()?.trim()))
}

/// How many folders above a Python file its imports start from.
fn import_levels(own: &Path, text: &str) -> usize {
    const MOST_LEVELS: usize = 4;
    let levels = |line: &str| {
        let mut words = line.split([' ', ',']).filter(|word| !word.is_empty());
        let name = words.next().filter(|word| ["from", "import"].contains(word)).and(words.next())?;
        let path = name.trim_start_matches('.').replace('.', "/");
        let member = words.nth(1).unwrap_or_default();
        // A lone file above may only happen to have the name of a standard module.
        let is_lone = !name.contains('.') && !text.contains("sys.path");
        let has_module = |(level, folder): (usize, &Path)| {
            let package = folder.join(&path);
            package.with_extension("py").is_file() && (level == 0 || !is_lone)
                || ["__init__", member].iter().any(|file| package.join(file).with_extension("py").is_file())
        };
        match name.len() - path.len() {
            0 => own.ancestors().take(MOST_LEVELS + 1).enumerate().position(has_module),
            dots => Some(dots),
        }
    };
    text.lines().filter_map(|line| levels(line.trim())).max().unwrap_or(0).min(MOST_LEVELS)
}

/// The folder that holds all of a program: above the folders of a Java or Python package, a Cargo package's `src`, or a C
/// project's `src` and `include`.
fn top_folder(file: &Path, language: Language, text: &str) -> PathBuf {
    let own = file.parent().unwrap_or(Path::new(""));
    let levels = match language {
        Language::Java => {
            let package: PathBuf = java_package(text).unwrap_or_default().split('.').collect();
            if own.ends_with(&package) { package.components().count() } else { 0 }
        }
        Language::Rust => usize::from(own.ends_with("src") && own.with_file_name("Cargo.toml").is_file()),
        Language::C | Language::Cpp => {
            usize::from(["src", "include"].iter().all(|name| own.with_file_name(name).is_dir()))
        }
        Language::Python => import_levels(own, text),
        Language::JavaScript => 0,
    };
    own.ancestors().nth(levels).unwrap_or(own).to_owned()
}

/// The folders with a project's data or headers beside its `src`, and those that a source names, as in `"../tests/" + name`.
fn folders_beside(folder: &Path, text: &str) -> Vec<String> {
    if !folder.ends_with("src") && !text.contains("../") {
        return Vec::new();
    }
    let others = folder.parent().into_iter().flat_map(files::entries).filter(|entry| entry.path() != folder);
    let folders = others.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    let names = folders.filter_map(|entry| entry.file_name().into_string().ok());
    let mut names: Vec<String> = names.filter(|name| is_wanted_beside(name, folder, text)).collect();
    names.sort_unstable();
    names
}

fn is_wanted_beside(name: &str, folder: &Path, text: &str) -> bool {
    const OF_PROJECT: [&str; 6] = ["data", "test", "input", "example", "header", "include"];
    let is_of_project = folder.ends_with("src") && OF_PROJECT.iter().any(|word| name.to_lowercase().starts_with(word));
    is_of_project || text.contains(&format!("../{name}/"))
}

/// The interpreter behind `python3`. That name is often a script of a version manager, which takes longer to start than
/// Python does.
fn python_itself(name: &str, workspace: &Arc<Workspace>, watch: &Watch) -> String {
    let path = run_tool(&[name, "-c", "import sys; print(sys.executable)"], workspace, watch).ok();
    path.map(|path| path.trim().to_owned()).filter(|path| Path::new(path).is_file()).unwrap_or_else(|| name.to_owned())
}

/// Runs a compiler, and gives its standard output.
fn run_tool(words: &[&str], workspace: &Arc<Workspace>, watch: &Watch) -> Result<String> {
    const LINES_SHOWN: usize = 8;
    let program =
        Program { role: Role::Tool, ..Program::new(workspace, words.iter().map(|&word| word.to_owned()).collect()) };
    let run = || program.run(b"", BUILD_TIME, 64 << 20, watch);
    let finished =
        watch.while_reporting(|| format!("building with {}", words[0]), run).map_err(|error| match error.kind() {
            ErrorKind::Program => {
                error.with_hint(format!("install `{}`, or build the program yourself and name it after `--`", words[0]))
            }
            _ => error,
        })?;
    if finished.end == End::Exited(0) {
        return Ok(String::from_utf8_lossy(&finished.stdout).into_owned());
    }
    workspace.check_room(&finished.stderr)?;
    let lines = || finished.stderr.lines().map(|line| clipped(line, 160));
    let first = lines()
        .position(|line| {
            ["error", "undefined", "multiple definition"].iter().any(|sign| line.contains(sign))
                && !line.contains("Error")
        })
        .unwrap_or(0);
    let complaint = lines().skip(first).take(LINES_SHOWN).collect::<Vec<_>>().join("\n");
    let error = ErrorKind::Program.error(format!("`{}` could not build the program:\n{}", words[0], complaint));
    Err(match workspace.missing_file() {
        Some(doubt) => doubt.explaining(error),
        None => error.with_hint("if it needs options or libraries, build it yourself and name the result after `--`"),
    })
}
