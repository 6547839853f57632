//! Runs a user's program once, in a copy of its folder, with a board delivered to it.

use std::cell::{Cell, RefCell};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::delivery::{Delivery, Parcel};
use super::edit::Edit;
use super::hosted::{Called, HostedSolver};
use super::literal::Literal;
use super::notebook::{self, Notebook};
use super::python::{Harness, PythonFunction, Searches};
use super::source::{Language, Source, Tools};
use crate::error::{Error, ErrorKind, Result};
use crate::host::program::{End, Finished, Program, Role};
use crate::host::workspace::written::{self, Snapshot};
use crate::host::workspace::{Doubt, Place, Workspace};
use crate::host::{Instant, Watch};
use crate::puzzle::Puzzle;

const MOST_MEMORY: u64 = 4 << 30;

/// What is to be tested.
pub enum Subject {
    /// A program's name or path.
    Command(String),
    Source(Source),
    Function(PythonFunction),
    Hosted(HostedSolver),
}

impl Subject {
    /// Whether it is called with a board, and so is sure to get it.
    pub fn is_function(&self) -> bool {
        matches!(self, Self::Function(_) | Self::Hosted(_))
    }

    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::Source(source) => Some(source),
            Self::Function(function) => Some(&function.source),
            Self::Command(_) | Self::Hosted(_) => None,
        }
    }
}

pub struct Runner {
    pub subject: Subject,
    /// A hosted function needs none.
    workspace: Option<Arc<Workspace>>,
    /// The file that holds the answer, if the user has named one.
    output: Option<String>,
    python: String,
    build: RefCell<Build>,
    mode: RefCell<Mode>,
    skips_pauses: Cell<bool>,
    /// What the observer said of a hosted function's last call.
    hosted_report: RefCell<Option<String>>,
}

/// How the program is run.
#[derive(Clone, Default, PartialEq)]
pub enum Mode {
    #[default]
    Plain,
    /// C and C++ are built with the sanitizers.
    Sanitized,
    /// Python is given these arguments before its own.
    Observed(Vec<String>),
    /// A hosted function is observed, with this request.
    ObservedInHost(String),
    /// A Python file has this edit in the copy.
    Edited(Edit),
}

/// Where and with what a program is to run.
#[derive(Clone)]
pub struct Setting<'a> {
    /// The folder that a command runs in. A source file or a function runs in its own.
    pub folder: &'a Path,
    pub place: Place,
    pub arguments: &'a [String],
    /// The file that holds the answer, if the user has named one.
    pub output: Option<String>,
    /// The interpreter for Python.
    pub python: String,
}

/// The state of a source file's copy.
#[derive(Default)]
struct Build {
    /// The command line that starts it; empty if it must be built again.
    command: Vec<String>,
    /// The files that differ from the user's: each one's name, its original text, and its text now.
    changed: Vec<(String, String, String)>,
    /// The versions of a file that read the board from environment variables but failed to build.
    refused: Vec<String>,
}

/// One run.
#[derive(Clone)]
pub struct Exchange {
    /// A description of the program's input, for showing to the user.
    pub sent: String,
    pub finished: Finished,
    pub time: Duration,
    /// The files that it wrote, with their texts.
    pub files: Vec<(String, String)>,
}

/// How much one run may take.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub output: usize,
    /// See [`Program::silence`].
    pub silence: Option<Duration>,
}

impl Exchange {
    /// Standard output, or a file that the program wrote.
    pub fn text(&self, file: Option<&str>) -> String {
        match file {
            Some(wanted) => {
                self.files.iter().find(|(name, _)| name == wanted).map(|(_, text)| text.clone()).unwrap_or_default()
            }
            None => String::from_utf8_lossy(&self.finished.stdout).into_owned(),
        }
    }
}

impl Runner {
    pub fn new(subject: Subject, setting: Setting, watch: &Watch) -> Result<Self> {
        let own = match &subject {
            Subject::Command(name) => Some((setting.folder, name.clone())),
            _ => subject.source().map(|source| (source.folder.as_path(), source.name.clone())),
        };
        let beside = subject.source().map_or(&[][..], |source| &source.folders_beside);
        let copy = |(folder, file)| {
            Workspace::new(folder, beside, &[&[file], setting.arguments].concat(), setting.place, watch)
        };
        let workspace = own.map(copy).transpose()?.map(Arc::new);
        if let (Some(source @ Source { notebook: Some(_), .. }), Some(workspace)) = (subject.source(), &workspace) {
            workspace.write(&source.name, &source.text)?;
        }
        let (build, mode, skips_pauses, hosted_report) = Default::default();
        Ok(Self {
            subject,
            workspace,
            output: setting.output,
            python: setting.python,
            build,
            mode,
            skips_pauses,
            hosted_report,
        })
    }

    /// Runners for the functions of a Python program that may be its search, likeliest first. They share its copy.
    pub fn searches(&self, which: Searches, watch: &Watch) -> Result<Vec<Self>> {
        let (Subject::Source(source), true) = (&self.subject, self.is_python()) else { return Ok(Vec::new()) };
        let python = self.command_with(source, None, watch)?.remove(0);
        let runner = |function| {
            let (build, mode, skips_pauses, hosted_report) = Default::default();
            let (subject, workspace) = (Subject::Function(function), self.workspace.clone());
            Self { subject, workspace, output: None, python: python.clone(), build, mode, skips_pauses, hosted_report }
        };
        PythonFunction::searches_in(source, which, &python, self.workspace()?.copy())?
            .map(|it| it.map(runner))
            .collect()
    }

    /// The name of the function that is run, if tilesh picked it from a whole program.
    pub fn picked_function(&self) -> Option<&str> {
        match &self.subject {
            Subject::Function(function) if !function.is_named => Some(function.name()),
            _ => None,
        }
    }

    /// The places in a Python program where a board may be written instead of being drawn at random.
    pub fn drawn_boards(&self, watch: &Watch) -> Result<Vec<Literal>> {
        let (Subject::Source(source), true) = (&self.subject, self.is_python()) else { return Ok(Vec::new()) };
        let (python, workspace) = (self.command_with(source, None, watch)?.remove(0), self.workspace()?);
        let literal = |(file, text, cells): (String, String, Vec<u16>)| {
            Literal::in_place_of_draw(&file, workspace.read(&file)?, &text, &cells)
        };
        Ok(PythonFunction::unscrambled(source, &python, workspace.copy())?.into_iter().filter_map(literal).collect())
    }

    fn language(&self) -> Option<Language> {
        match &self.subject {
            Subject::Hosted(function) => function.inspect.as_ref().map(|_| Language::Python),
            subject => subject.source().map(|source| source.language),
        }
    }

    pub fn is_python(&self) -> bool {
        self.language() == Some(Language::Python)
    }

    /// From now on, a Python program does not wait at a short `time.sleep`.
    pub fn skip_pauses(&self) -> Result<()> {
        self.skips_pauses.set(true);
        self.workspace()?.write_for_build("sitecustomize.py", include_str!("../python/sitecustomize.py")).map(drop)
    }

    pub fn skips_pauses(&self) -> bool {
        self.skips_pauses.get()
    }

    pub fn is_edited(&self) -> bool {
        matches!(*self.mode.borrow(), Mode::Edited(_))
    }

    pub fn is_observed(&self) -> bool {
        matches!(*self.mode.borrow(), Mode::Observed(_) | Mode::ObservedInHost(_))
    }

    pub fn has_sanitizers(&self) -> bool {
        matches!(self.language(), Some(Language::C | Language::Cpp))
    }

    pub fn notebook(&self) -> Option<&Notebook> {
        self.subject.source()?.notebook.as_ref()
    }

    /// The name and the text of a file that a message names, if it is one of the program's own.
    pub fn own_file(&self, named: &str) -> Option<(String, String)> {
        if let Subject::Hosted(function) = &self.subject {
            return Some((named.to_owned(), function.source(named)?));
        }
        let (last, workspace) = (Path::new(named).file_name()?.to_str()?, self.workspace().ok()?);
        let name = match &self.subject {
            _ if let Some(own) = self.notebook().filter(|_| last.ends_with(notebook::SUFFIX)) => {
                return Some((last.to_owned(), own.code.clone()));
            }
            Subject::Source(source) if source.java_name().as_deref() == Some(last) => source.name.clone(),
            // Java names a file without its package's folders.
            Subject::Source(source) if source.language == Language::Java => {
                Path::new(&source.name).with_file_name(last).to_string_lossy().into_owned()
            }
            _ => Path::new(named)
                .strip_prefix(workspace.original())
                .unwrap_or(Path::new(named))
                .to_str()?
                .trim_start_matches("./")
                .to_owned(),
        };
        let is_inside = Path::new(&name).is_relative() && !name.starts_with("..") && !name.contains("node_modules");
        written::text_of(&workspace.original().join(&name))
            .ok()
            .flatten()
            .filter(|_| is_inside)
            .map(|text| (name, text))
    }

    /// Builds the program, and gives the message if it has a syntax error.
    pub fn syntax_error(&self, watch: &Watch) -> Result<Option<String>> {
        let Subject::Source(source) = &self.subject else { return Ok(None) };
        source.syntax_error(self.command_with(source, None, watch), self.tools(watch)?)
    }

    fn tools<'a>(&'a self, watch: &'a Watch) -> Result<Tools<'a>> {
        Ok(Tools {
            workspace: self.workspace()?,
            python: &self.python,
            sanitizes: *self.mode.borrow() == Mode::Sanitized,
            watch,
        })
    }

    /// Does some work in which the program is run in another mode.
    pub fn in_mode<T>(&self, mode: Mode, work: impl FnOnce() -> T) -> T {
        let needs_build = mode == Mode::Sanitized;
        let switch = |mode: Mode| {
            self.mode.replace(mode);
            self.build.borrow_mut().command.retain(|_| !needs_build);
        };
        switch(mode);
        let result = work();
        switch(Mode::Plain);
        result
    }

    /// Runs a Python program under the harness's observer, and gives its report. `request` is the observer's JSON.
    pub fn observed(&self, request: &str, run: impl FnOnce() -> Result<()>) -> Result<Option<String>> {
        if let Subject::Hosted(_) = self.subject {
            self.in_mode(Mode::ObservedInHost(request.to_owned()), run)?;
            return Ok(self.hosted_report.take());
        }
        let (harness, file) = (Harness::new()?, self.workspace()?.temporary_folder().join("tilesh-observe.json"));
        let (report, failed) = (file.with_extension("json.out"), |cause| Error::io("write a temporary file", &cause));
        // The program can write in that folder, so whatever is there goes first.
        [&file, &report].into_iter().for_each(|path| drop(std::fs::remove_file(path)));
        std::fs::File::create_new(&file).and_then(|mut it| it.write_all(request.as_bytes())).map_err(failed)?;
        let arguments = [harness.arguments("observe"), vec![file.to_string_lossy().into_owned()]].concat();
        self.in_mode(Mode::Observed(arguments), run)?;
        written::text_of(&report)
    }

    /// Applies the mode to a command line that is otherwise complete.
    pub fn in_own_mode(&self, mut program: Program) -> Program {
        match &*self.mode.borrow() {
            Mode::Plain | Mode::ObservedInHost(_) => {}
            Mode::Sanitized => {
                // The sanitizers reserve far more memory than they use.
                program.memory = None;
                let options = [
                    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:print_legend=0"),
                    ("UBSAN_OPTIONS", "halt_on_error=1"),
                ];
                program.variables.extend(options.map(|(name, value)| (name.to_owned(), value.to_owned())));
            }
            Mode::Edited(_) => program.role = Role::TestedInCopy,
            Mode::Observed(arguments) => drop(program.words.splice(1..1, arguments.iter().cloned())),
        }
        program
    }

    pub fn workspace(&self) -> Result<&Arc<Workspace>> {
        self.workspace.as_ref().ok_or_else(|| ErrorKind::Program.error("a function of this process has no files"))
    }

    /// Why a run that failed may not be the program's fault.
    pub fn doubt(&self, finished: &Finished) -> Result<Option<Doubt>> {
        self.workspace.as_ref().map_or(Ok(None), |workspace| workspace.doubt(&finished.last_words()))
    }

    pub fn output(&self) -> Option<&str> {
        self.output.as_deref()
    }

    /// The program as it stands, built if it must be.
    pub fn program(&self, watch: &Watch) -> Result<Program> {
        let words = match &self.subject {
            Subject::Command(name) => vec![name.clone()],
            subject => subject.source().map_or(Ok(Vec::new()), |source| self.command_with(source, None, watch))?,
        };
        self.in_workspace(words)
    }

    fn in_workspace(&self, words: Vec<String>) -> Result<Program> {
        let mut program = Program::new(self.workspace()?, words);
        // Python must not buffer its output, which would be lost if it is stopped.
        program.variables.push(("PYTHONUNBUFFERED".to_owned(), "1".to_owned()));
        // NumPy would start a thread for each core at every run, which no search of a puzzle uses.
        program.variables.extend(self.is_python().then(|| ("OPENBLAS_NUM_THREADS".to_owned(), "1".to_owned())));
        if self.language() == Some(Language::JavaScript) {
            let above = self.workspace()?.original().ancestors().map(|folder| folder.join("node_modules"));
            let paths = std::env::join_paths(above.chain(crate::host::folders_in("NODE_PATH"))).unwrap_or_default();
            program.variables.push(("NODE_PATH".to_owned(), paths.to_string_lossy().into_owned()));
        }
        if self.notebook().is_some() {
            program.role = Role::TestedInCopy;
        }
        // A file inside a package imports from the top folder.
        let is_inside = self.subject.source().is_some_and(|source| source.name.contains(std::path::is_separator));
        let mut paths = Vec::from_iter((is_inside && self.is_python()).then(|| PathBuf::from(".")));
        paths.extend(self.skips_pauses.get().then(|| program.workspace.build_folder()));
        if !paths.is_empty() {
            let paths = std::env::join_paths(paths.into_iter().chain(crate::host::folders_in("PYTHONPATH")));
            program.variables.push(("PYTHONPATH".to_owned(), paths.unwrap_or_default().to_string_lossy().into_owned()));
        }
        Ok(program)
    }

    /// Whether a program that floods its output stops if its input is left open. It then only lacked a reply.
    pub fn waits_for_input(&self, delivery: &Delivery, puzzle: &Puzzle, limits: Limits, watch: &Watch) -> Result<bool> {
        let limits = Limits { silence: Some(Duration::from_secs(1)), ..limits };
        Ok(self.run(delivery, puzzle, limits, watch)?.finished.end != End::Flooded)
    }

    /// Whether each board needs a build of its own.
    pub fn rebuilds(&self, delivery: &Delivery) -> bool {
        let (Subject::Source(source), Some(literal)) = (&self.subject, &delivery.literal) else { return false };
        source.language.is_compiled() && source.is_code(&literal.file) && self.with_variables(source, literal).is_none()
    }

    pub fn run(&self, delivery: &Delivery, puzzle: &Puzzle, limits: Limits, watch: &Watch) -> Result<Exchange> {
        let mut program = match (&self.subject, &delivery.literal) {
            (Subject::Hosted(function), _) => return self.call(function, delivery.form, puzzle, limits, watch),
            (Subject::Source(source), Some(literal)) => self.program_with(source, literal, puzzle, watch)?,
            _ => self.program(watch)?,
        };
        let parcel = delivery.parcel(puzzle);
        program.words = [delivery.command.clone().unwrap_or(program.words), parcel.arguments.clone()].concat();
        // A ready-built command gets a memory limit only on unsolvable boards. It may have been built with a sanitizer,
        // which reserves far more memory than it uses.
        program.memory = (!matches!(self.subject, Subject::Command(_)) || !puzzle.is_solvable()).then_some(MOST_MEMORY);
        program.silence = limits.silence;
        // Java programs often make a `Scanner` for each question, and the first would swallow all of a piped input.
        program.is_typed = matches!(&self.subject, Subject::Source(source) if source.language == Language::Java);
        if delivery.literal.is_some() || !parcel.files.is_empty() || self.output.is_some() {
            program.role = Role::TestedInCopy;
        }
        let replaced: Vec<_> =
            parcel.files.iter().filter_map(|(name, _)| Some((name, program.workspace.read(name)?))).collect();
        parcel.files.iter().try_for_each(|(name, text)| program.workspace.write(name, text))?;
        self.output.iter().try_for_each(|name| program.workspace.clear(name).map(drop))?;
        let before = Snapshot::of(program.folder());
        if !program.runs_in_copy() {
            before.settle();
        }
        let (program, began) = (self.in_own_mode(program), Instant::now());
        let finished = program.run(parcel.input.as_bytes(), limits.time, limits.output, watch)?;
        let time = began.elapsed();
        let names = self.output.clone().map_or_else(|| before.written_since(), |name| vec![name]);
        let files = take_files(&program, names)?;
        // The next run may be given its board in another way, and need the program's own files.
        replaced.iter().try_for_each(|(name, text)| program.workspace.rewrite(name, text))?;
        Ok(Exchange { sent: describe(delivery, &parcel, puzzle), finished, time, files })
    }

    fn call(
        &self,
        function: &HostedSolver,
        form: usize,
        puzzle: &Puzzle,
        limits: Limits,
        watch: &Watch,
    ) -> Result<Exchange> {
        let began = Instant::now();
        let Called { finished, .. } = match &*self.mode.borrow() {
            Mode::ObservedInHost(request) => {
                self.hosted_report.replace(function.observe(request, puzzle, form));
                Called::timed_out(String::new())
            }
            _ => (function.call)(puzzle, form, limits.time),
        };
        // A call that was cancelled says nothing about the function.
        watch.check()?;
        let sent = crate::puzzle::joined(&puzzle.board().cells(), " ") + "\n";
        Ok(Exchange { sent, finished, time: began.elapsed(), files: Vec::new() })
    }

    fn program_with(&self, source: &Source, literal: &Literal, puzzle: &Puzzle, watch: &Watch) -> Result<Program> {
        let values = puzzle.board().as_sliding().map(|board| literal.values(board)).unwrap_or_default();
        if let Some(text) = self.with_variables(source, literal) {
            match self.command_with(source, Some((literal, text.clone())), watch) {
                Ok(words) => {
                    let mut program = self.in_workspace(words)?;
                    program.variables.extend((0..).map(variable_name).zip(values));
                    return Ok(program);
                }
                // This version does not build, perhaps because the board is a compile-time constant. Write the board
                // into the source instead.
                Err(error) if error.kind() == ErrorKind::Program => self.build.borrow_mut().refused.push(text),
                Err(error) => return Err(error),
            }
        }
        self.in_workspace(self.command_with(source, Some((literal, literal.filled(&values))), watch)?)
    }

    /// The file's text, changed to read the board from environment variables so that one build serves for all boards.
    /// `None` if that is not possible, or is known not to build.
    fn with_variables(&self, source: &Source, literal: &Literal) -> Option<String> {
        let count = literal.values(&literal.board).len();
        let expressions: Vec<String> =
            (0..count).map(|slot| source.language.variable(&variable_name(slot))).collect::<Option<_>>()?;
        let text =
            (source.is_code(&literal.file) && literal.takes_expressions()).then(|| literal.filled(&expressions))?;
        (!self.build.borrow().refused.contains(&text)).then_some(text)
    }

    /// Whether a file that the observer names is in the copy.
    pub fn can_edit(&self, file: &str) -> bool {
        !file.starts_with("..") && self.workspace.as_ref().is_some_and(|workspace| workspace.read(file).is_some())
    }

    /// The files that must differ from the user's, given the text of a literal's file.
    fn changes(&self, filled: Option<(&Literal, String)>) -> Vec<(String, String, String)> {
        let mut files =
            Vec::from_iter(filled.map(|(own, text)| (own.file.clone(), own.original_text().to_owned(), text)));
        if let Mode::Edited(edit) = &*self.mode.borrow() {
            if files.iter().all(|(name, ..)| *name != edit.file) {
                files.extend(self.own_file(&edit.file).map(|(_, text)| (edit.file.clone(), text.clone(), text)));
            }
            files
                .iter_mut()
                .filter(|(name, ..)| *name == edit.file)
                .for_each(|(.., text)| *text = edit.applied_to(text));
        }
        files
    }

    /// Changes the copy of the source, after undoing any earlier change, and returns the command line that starts the
    /// program. It is rebuilt only if its code has changed.
    fn command_with(&self, source: &Source, filled: Option<(&Literal, String)>, watch: &Watch) -> Result<Vec<String>> {
        let (build, workspace, changed) = (&mut *self.build.borrow_mut(), self.workspace()?, self.changes(filled));
        if build.changed != changed {
            build.changed.iter().try_for_each(|(name, original, _)| workspace.rewrite(name, original))?;
            changed.iter().try_for_each(|(name, _, text)| workspace.rewrite(name, text))?;
            if source.language.is_compiled()
                && build.changed.iter().chain(&changed).any(|(name, ..)| source.is_code(name))
            {
                build.command.clear();
            }
            build.changed = changed;
        }
        if build.command.is_empty() {
            build.command = source.build(self.tools(watch)?)?;
            workspace.forget_missing_files()?;
        }
        Ok(build.command.clone())
    }
}

/// The texts of the files that a run wrote. In the copy they are then removed, so that a later run cannot pass with this
/// one's answer.
fn take_files(program: &Program, names: Vec<String>) -> Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    for name in names {
        let Some(text) = written::text_of(&program.folder().join(&name))? else { continue };
        if program.runs_in_copy() {
            program.workspace.clear(&name)?;
        }
        files.push((name, text));
    }
    Ok(files)
}

fn variable_name(slot: usize) -> String {
    format!("TILESH_SLOT_{slot}")
}

/// What a program was given, so that its author can give it the same.
fn describe(delivery: &Delivery, Parcel { arguments, input, files }: &Parcel, puzzle: &Puzzle) -> String {
    let board = crate::puzzle::joined(&puzzle.board().cells(), " ");
    if let Some(literal) = &delivery.literal {
        return format!("{board}, on line {} of {}\n", literal.line, literal.file);
    }
    if delivery.command.is_some() {
        return board + "\n";
    }
    let shown = |word: &String| if word.contains(' ') { format!("\"{word}\"") } else { word.clone() };
    let arguments = (!arguments.is_empty())
        .then(|| format!("arguments: {}\n", arguments.iter().map(shown).collect::<Vec<_>>().join(" ")));
    let files: String = files.iter().map(|(name, text)| format!("in {name}:\n{}\n", text.trim_end())).collect();
    let heading = if input.is_empty() || arguments.is_none() && files.is_empty() { "" } else { "on standard input:\n" };
    format!("{}{files}{heading}{input}", arguments.unwrap_or_default())
}
