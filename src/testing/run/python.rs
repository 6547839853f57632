//! Python: the *harness* that calls and watches functions, and `FILE.py:FUNCTION`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::source::{Language, Source};
use crate::error::{Error, ErrorKind, Result};
use crate::host::workspace::PrivateFolder;
use crate::phrase::{listed, quoted};
use crate::puzzle::Size;
use crate::syntax::keyword;

macro_rules! harness_files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../python/", $name)))),*] };
}
const HARNESS: &[(&str, &str)] = &harness_files![
    "start.py",
    "tilesh_harness/__init__.py",
    "tilesh_harness/calling.py",
    "tilesh_harness/choices.py",
    "tilesh_harness/edits.py",
    "tilesh_harness/forms.py",
    "tilesh_harness/heuristic.py",
    "tilesh_harness/modes.py",
    "tilesh_harness/observer.py",
    "tilesh_harness/prediction.py",
    "tilesh_harness/priority.py",
    "tilesh_harness/results.py",
    "tilesh_harness/scrambles.py",
    "tilesh_harness/searches.py",
    "tilesh_harness/source.py"
];

/// The harness, written out in a folder that lasts as long as this does.
pub struct Harness(PrivateFolder);

impl Harness {
    pub fn new() -> Result<Self> {
        let write = || {
            let folder = PrivateFolder::new()?;
            fs::create_dir(folder.path().join("tilesh_harness"))?;
            HARNESS.iter().try_for_each(|(name, text)| fs::write(folder.path().join(name), text))?;
            Ok(Self(folder))
        };
        write().map_err(|cause| Error::io("write a temporary file", &cause))
    }

    /// The arguments with which Python runs it in one of its modes.
    pub fn arguments(&self, mode: &str) -> Vec<String> {
        vec![self.0.path().join("start.py").to_string_lossy().into_owned(), mode.to_owned()]
    }
}

/// A function that has been found in a Python file.
pub struct PythonFunction {
    pub source: Source,
    name: String,
    /// The user named it. Otherwise tilesh picked it from a whole program.
    pub is_named: bool,
    outline: Outline,
    interpreter: String,
    harness: Harness,
    /// The file that Python reads, from the source's folder.
    code: String,
}

#[derive(Clone, Copy)]
pub enum Searches {
    /// The functions that seem to search for a shortest solution.
    Exact,
    /// Those that are named for A*, in a program that uses other searches too.
    HiddenAStars,
}

/// One way to call a solver.
pub struct Call {
    /// The form of the board, as in "a flat tuple, with 0 for the blank".
    pub description: String,
    /// The command line. The caller must add three arguments: the width, the board's cells and the goal's cells, with
    /// commas between the cells.
    pub words: Vec<String>,
    /// If the function was seen to get to work in this way: the place of the goal that suited it best, among those tried.
    pub goal: Option<usize>,
}

/// What the file shows without being run.
#[derive(Default, Deserialize)]
struct Outline {
    functions: Vec<String>,
    /// Likeliest first.
    forms: Vec<Form>,
    width: Option<usize>,
}

#[derive(Deserialize)]
struct Form {
    form: String,
    description: String,
    goal: Option<usize>,
}

impl PythonFunction {
    /// `None` unless the word has the form `FILE.py:NAME`. The file is relative to `folder`, and none of it is run.
    pub fn parse(word: &str, folder: &Path, interpreter: &str) -> Option<Result<Self>> {
        let (file, name) = word.rsplit_once(':')?;
        let is_name = name.chars().all(|c| c.is_alphanumeric() || "_.()".contains(c));
        ((file.ends_with(".py") || file.ends_with(".ipynb")) && is_name)
            .then(|| Self::open(file, name.trim_end_matches("()"), folder, interpreter))
    }

    fn open(shown: &str, name: &str, folder: &Path, interpreter: &str) -> Result<Self> {
        let unreadable = |cause| Error::io(format!("read {shown}"), &cause);
        if !folder.join(shown).metadata().map_err(unreadable)?.is_file() {
            return Err(ErrorKind::File.error(format!("cannot read {shown}: it is not a file")));
        }
        let mut function = Self::new(Source::read(&folder.join(shown), Language::Python, None)?, name, interpreter)?;
        if function.source.notebook.is_some() {
            let code = function.harness.0.path().join(Path::new(&function.code).file_name().unwrap_or_default());
            fs::write(&code, &function.source.text).map_err(|cause| Error::io("write a temporary file", &cause))?;
            function.code = code.to_string_lossy().into_owned();
        }
        function.outline = function.ask("describe", function.folder(), shown)?;
        if !function.outline.functions.contains(&function.name) {
            return Err(no_such_function(shown, &function.name, &function.outline.functions));
        }
        Ok(function)
    }

    fn new(source: Source, name: &str, interpreter: &str) -> Result<Self> {
        let (name, interpreter, code) = (name.to_owned(), interpreter.to_owned(), source.name.clone());
        Ok(Self {
            source,
            name,
            is_named: true,
            outline: Outline::default(),
            interpreter,
            harness: Harness::new()?,
            code,
        })
    }

    /// Some searches of a program, likeliest first. `copy` is that of its folder.
    pub fn searches_in<'a>(
        source: &'a Source,
        which: Searches,
        interpreter: &'a str,
        copy: &'a Path,
    ) -> Result<impl Iterator<Item = Result<Self>> + 'a> {
        let mode = match which {
            Searches::Exact => "searches",
            Searches::HiddenAStars => "hidden",
        };
        let found: Vec<(String, String)> = Self::new(source.clone(), "", interpreter)?.ask(mode, copy, &source.name)?;
        Ok(found.into_iter().map(move |(code, name)| {
            let mut function = Self { code, is_named: false, ..Self::new(source.clone(), &name, interpreter)? };
            function.outline = function.ask("describe", copy, &function.code)?;
            Ok(function)
        }))
    }

    /// Texts of a program's files in which a written board stands for the one that it draws at random. Each comes after its
    /// file's name, and before that board's cells.
    pub fn unscrambled(source: &Source, interpreter: &str, copy: &Path) -> Result<Vec<(String, String, Vec<u16>)>> {
        Self::new(source.clone(), "", interpreter)?.ask("unscrambled", copy, &source.name)
    }

    /// An absolute path.
    pub fn folder(&self) -> &Path {
        &self.source.folder
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size that the file seems to be written for.
    pub fn likely_size(&self) -> Option<Size> {
        self.outline.width.and_then(|width| Size::new(width, width).ok())
    }

    /// The ways to call it as a solver, likeliest first, given what the harness `printed` in its mode `calls`. Each run prints
    /// the function's result after `result: `.
    pub fn calls(&self, printed: &[u8]) -> Vec<Call> {
        const MOST_UNTRIED: usize = 8;
        let tried: Vec<Form> = serde_json::from_slice(printed).unwrap_or_default();
        let call = |Form { form, description, goal }: &Form| Call {
            description: description.clone(),
            words: [self.command("solve"), vec![form.clone()]].concat(),
            goal: *goal,
        };
        let untried = self.outline.forms.iter().take(if tried.is_empty() { MOST_UNTRIED } else { 0 });
        tried.iter().chain(untried).map(call).collect()
    }

    /// The start of a command line that runs the harness in one of its modes.
    pub fn command(&self, mode: &str) -> Vec<String> {
        let file = [self.code.clone(), self.name.clone()];
        [self.interpreter.clone()].into_iter().chain(self.harness.arguments(mode)).chain(file).collect()
    }

    /// The reply of a mode that runs none of the user's code.
    fn ask<T: DeserializeOwned>(&self, mode: &str, folder: &Path, shown: &str) -> Result<T> {
        let (words, python) = (self.command(mode), &self.interpreter);
        let mut command = Command::new(python);
        command.args(&words[1..]).current_dir(folder).env("PYTHONUTF8", "1").stdin(Stdio::null());
        // The harness is compiled here, once, since a run of the user's code cannot write in its folder.
        let output = command.env_remove("PYTHONDONTWRITEBYTECODE").output().map_err(|cause| {
            let error = ErrorKind::Program.error(Error::io(format!("start `{python}`"), &cause).message());
            error.with_hint("to call a Python function, tilesh needs Python 3.8 or later on the PATH")
        })?;
        serde_json::from_slice(&output.stdout).map_err(|_| {
            let complaint = String::from_utf8_lossy(&output.stderr);
            // The frames above a syntax error are those of Python's own parser.
            let complaint = complaint[complaint.rfind("  File \"").unwrap_or(0)..].trim_end();
            let error = ErrorKind::Program.error(format!("Python cannot read {shown}:\n{complaint}"));
            error.with_hint(format!("the whole file must be valid for `{python}`, which must be 3.8 or later"))
        })
    }
}

fn no_such_function(shown: &str, name: &str, functions: &[String]) -> Error {
    const MOST_LISTED: usize = 30;
    let lower_case: Vec<String> = functions.iter().map(|function| function.to_lowercase()).collect();
    let slip = keyword::nearest(name, &lower_case.iter().map(String::as_str).collect::<Vec<_>>());
    let method = functions.iter().find(|function| function.ends_with(&format!(".{name}")));
    let meant = method.or_else(|| functions.iter().find(|function| Some(&*function.to_lowercase()) == slip));
    let mut names: Vec<String> = functions.iter().take(MOST_LISTED).map(|function| quoted(function)).collect();
    if functions.len() > MOST_LISTED {
        names.push(format!("{} more", functions.len() - MOST_LISTED));
    }
    let hint = match (meant, listed(names, "and")) {
        _ if functions.is_empty() => "it defines no functions at its top level".to_owned(),
        (Some(meant), names) => format!("did you mean `{meant}`? The file has {names}"),
        (None, names) => format!("the file has {names}"),
    };
    let problem = if name.is_empty() { "named after the colon".to_owned() } else { quoted(name) };
    ErrorKind::Program.error(format!("{shown} has no function {problem}")).with_hint(hint)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// The exit status and output of the likeliest call of `solve` in a file, on a board one move from the goal.
    fn solve(source: &str) -> (i32, String) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("my solver.py"), source).unwrap();
        let function = PythonFunction::parse("my solver.py:solve", folder.path(), "python3").unwrap().unwrap();
        let call = function.calls(b"").remove(0);
        let mut command = Command::new(&call.words[0]);
        command.current_dir(function.folder());
        let output = command.args(&call.words[1..]).args(["3", "1,2,3,4,0,5", "1,2,3,4,5,0"]).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().unwrap(), text.trim().to_owned())
    }

    #[test]
    fn only_a_file_and_a_name_is_a_function() {
        for word in ["manhattan", "solver.py", "3x3:1,2,3", "C:\\solver.py", "a.py:b/c"] {
            assert!(PythonFunction::parse(word, Path::new(""), "python3").is_none(), "{word}");
        }
    }

    #[test]
    fn results_are_printed_as_plain_lists() {
        const NODE: &str = "class Node:\n def __init__(self, state, parent): self.state, self.parent = state, parent\n";
        const PATH: &str = "result: [[1, 2, 3, 4, 0, 5], [1, 2, 3, 4, 5, 0]]";
        for (source, output) in [
            ("def solve(b): print('searching')", "searching"),
            ("def solve(b): return 1, ('R',)", "result: 1\nand: ['R']"),
            ("def solve(b, goal):\n yield b\n yield tuple(goal)", PATH),
            ("import enum\nWay = enum.Enum('Way', 'LEFT RIGHT')\ndef solve(b): return [Way(2)]", "result: ['RIGHT']"),
            (&format!("{NODE}def solve(b, goal): return Node(goal, Node(b, None))"), PATH),
            (&format!("{NODE}def solve(b, goal):\n n = Node(b, None)\n return [n, Node(goal, n)]"), PATH),
            ("G = (('1', '2', '3'), ('4', '5', '_'))\ndef solve(b): return repr(b[1])", "result: ('4', '_', '5')"),
        ] {
            assert_eq!(solve(source), (0, output.to_owned()), "{source}");
        }
    }

    #[test]
    fn another_search_does_not_fill_the_solvers_own_set() {
        let source = "seen = set()\ndef other(): seen.add(1)\ndef solve(b):\n seen.add(2)\n return len(seen)\nother()";
        assert_eq!(solve(source), (0, "result: 1".to_owned()));
    }

    #[test]
    fn an_exception_shows_only_the_users_frames() {
        let (status, text) = solve("def solve(b):\n    return 1 // 0");
        assert_eq!((status, text.matches("File ").count()), (1, 1), "{text}");
        assert!(text.contains("solver.py\", line 2") && text.contains("ZeroDivisionError"), "{text}");
    }
}
