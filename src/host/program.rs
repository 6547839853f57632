//! Running a user's program, which may misbehave in any way.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use super::feeding::Input;
use super::process_groups::Group;
use super::workspace::{Doubt, Place, Workspace};
use crate::error::{Error, ErrorKind, Result};
use crate::host::{Instant, Watch, memory};
use crate::phrase::quoted;

/// A sanitizer's report is several kilobytes long, and names its line at the top.
const STDERR_TAIL: usize = 8192;
/// A program may print debugging output on stderr, so it is stopped for printing too much only past this many bytes.
const MOST_STDERR: usize = 64 << 20;
const SMALL_READ: usize = 4096;
const TICK: Duration = Duration::from_millis(5);
/// How long to wait for the pipes to close once the program has ended. A process that left its group may hold them.
const GRACE: Duration = Duration::from_millis(500);

/// A command line. It is started directly, never through a shell.
#[derive(Clone)]
pub struct Program {
    pub words: Vec<String>,
    pub workspace: Arc<Workspace>,
    pub role: Role,
    /// Environment variables to set.
    pub variables: Vec<(String, String)>,
    /// The most memory that it may take, where the system can enforce that.
    pub memory: Option<u64>,
    /// If this is set, the program's input stays open, as a terminal's does. The run times out once the program has
    /// printed something and then been silent for this long.
    pub silence: Option<Duration>,
    /// Each line of input is held back until the one before has been read, as if it were typed.
    pub is_typed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The user's program. It runs where its workspace says.
    Tested,
    /// The same, but tilesh has put a file for it in the copy, so it must run there.
    TestedInCopy,
    /// A compiler. It runs in the copy, and may write its own caches elsewhere.
    Tool,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exited(i32),
    /// By this signal, or on Windows by the exception with this code.
    Killed(i32),
    TimedOut,
    Flooded,
}

impl End {
    /// Whether the program ended badly by itself.
    pub fn is_crash(self) -> bool {
        matches!(self, Self::Exited(..=-1 | 1..) | Self::Killed(_))
    }
}

#[derive(Clone, Debug)]
pub struct Finished {
    pub end: End,
    pub stdout: Vec<u8>,
    /// The last `STDERR_TAIL` bytes of its standard error.
    pub stderr: String,
    /// It was still printing when it was stopped, and so is slow rather than hung.
    pub is_printing: bool,
}

impl Finished {
    /// The end of all that it printed.
    pub fn last_words(&self) -> String {
        let stdout = &self.stdout[self.stdout.len().saturating_sub(STDERR_TAIL)..];
        format!("{}\n{}", String::from_utf8_lossy(stdout), self.stderr)
    }
}

impl Program {
    pub fn new(workspace: &Arc<Workspace>, words: Vec<String>) -> Self {
        // Python must not write `.pyc` files, which could hide an edit that is made within the same second. On
        // Windows, it would write to a pipe in an encoding that lacks most characters.
        let variables =
            ["PYTHONDONTWRITEBYTECODE", "PYTHONUTF8"].map(|name| (name.to_owned(), "1".to_owned())).to_vec();
        let workspace = Arc::clone(workspace);
        Self { words, workspace, role: Role::Tested, variables, memory: None, silence: None, is_typed: false }
    }

    /// A command line that is run in a copy of `folder`, or in `folder` itself.
    pub fn in_folder(folder: &Path, words: Vec<String>, place: Place, watch: &Watch) -> Result<Self> {
        Ok(Self::new(&Arc::new(Workspace::new(folder, &[], &words, place, watch)?), words))
    }

    pub fn runs_in_copy(&self) -> bool {
        self.role != Role::Tested || self.workspace.place() == Place::Copy
    }

    pub fn folder(&self) -> &Path {
        if self.runs_in_copy() { self.workspace.copy() } else { self.workspace.original() }
    }

    /// Why a run that failed may not be the program's fault.
    pub fn doubt(&self, finished: &Finished) -> Result<Option<Doubt>> {
        self.workspace.doubt(&finished.last_words())
    }

    /// An error about a run, with the hint that the workspace may be the cause if that is so.
    pub fn explain(&self, error: Error, finished: &Finished) -> Error {
        match self.doubt(finished) {
            Ok(Some(doubt)) if error.kind() == ErrorKind::Program => doubt.explaining(error),
            Ok(_) => error,
            Err(own) => own,
        }
    }

    /// Gives the program all of `input`, and collects at most `most_output` bytes. However the run ends, the program
    /// and the processes that it started are gone afterwards.
    pub fn run(&self, input: &[u8], timeout: Duration, most_output: usize, watch: &Watch) -> Result<Finished> {
        watch.check()?;
        // The thread that feeds the program gets a copy of the input.
        memory::check_room(input.len())?;
        let failed = |cause: io::Error| Error::io("run the program", &cause);
        let input = Input { bytes: input.to_vec(), is_typed: self.is_typed, stays_open: self.silence.is_some() };
        let (stdin, _feeding) = input.start().map_err(failed)?;
        let mut group = self.start(stdin.into())?;
        self.memory.into_iter().for_each(|bytes| group.limit_memory(bytes));
        let mut output = Output::connect(&mut group.child, most_output).map_err(failed)?;
        let began = Instant::now();
        let end = loop {
            watch.check()?;
            if let Some(status) = group.child.try_wait().map_err(failed)? {
                break end_of(status);
            } else if output.is_flooded() {
                break End::Flooded;
            } else if began.elapsed() >= timeout || self.silence.is_some_and(|limit| output.silence() >= limit) {
                break End::TimedOut;
            } else if !output.receive() {
                crate::host::sleep(TICK / 20);
            }
        };
        let is_printing = end == End::TimedOut
            && output.last_printed.is_some()
            && output.silence() < timeout / 3
            && self.silence.is_none();
        group.stop();
        let stopped = Instant::now();
        while !output.is_flooded() && stopped.elapsed() < GRACE && output.receive() {
            watch.check()?;
        }
        let mut finished = Finished { is_printing, ..output.finish(end) };
        finished.stderr = self.workspace.with_original_paths(&finished.stderr);
        Ok(finished)
    }

    /// Starts a program that answers questions for as long as it is asked. It is given `opening` first.
    pub fn converse(self, opening: &str) -> Result<Conversation> {
        let mut group = self.start(Stdio::piped())?;
        let output =
            Output::connect(&mut group.child, usize::MAX).map_err(|cause| Error::io("run the program", &cause))?;
        let mut conversation = Conversation { group, output, program: self };
        conversation.say(opening);
        Ok(conversation)
    }

    fn start(&self, stdin: Stdio) -> Result<Group> {
        let Some((name, arguments)) = self.words.split_first() else {
            return Err(ErrorKind::Program.error("there is no program to run").with_hint("name one after `--`"));
        };
        let spelt = |word: &String| if self.runs_in_copy() { self.workspace.word_in_copy(word) } else { word.into() };
        // Systems differ on whether a relative path is looked up before or after the change of folder.
        let path: PathBuf = match name.contains(std::path::is_separator) {
            true if Path::new(name).is_relative() => self.folder().join(spelt(name)),
            _ => name.into(),
        };
        let mut command = Command::new(path);
        command.args(arguments.iter().map(spelt)).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.current_dir(self.folder()).env("PWD", self.folder()).envs(self.variables.iter().cloned());
        if self.runs_in_copy() {
            command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.workspace.temporary_folder())));
        }
        if self.role != Role::Tool {
            self.workspace.confine(&mut command).map_err(|cause| Error::io("limit the program's writes", &cause))?;
        }
        Group::spawn(&mut command).map_err(|cause| {
            let error = Error::io(format!("start {}", quoted(name)), &cause);
            ErrorKind::Program.error(error.message()).with_hint(self.advice(name))
        })
    }

    fn advice(&self, name: &str) -> String {
        let exists = self.workspace.original().join(name).is_file();
        match Path::new(name).extension().and_then(|extension| extension.to_str()) {
            _ if !exists && name.contains([' ', '|', '<', '>']) => {
                "no shell reads the command: give the program and each argument as a word of its own".to_owned()
            }
            Some("py") => format!("name its interpreter too: `-- python3 {name}`"),
            Some("js") => format!("name its interpreter too: `-- node {name}`"),
            Some("sh") => format!("name its interpreter too: `-- sh {name}`"),
            Some("java") => format!("name its interpreter too: `-- java {name}`"),
            Some("c" | "cc" | "cpp" | "rs" | "go") => "compile it, and name the result: `-- ./a.out`".to_owned(),
            _ if exists && !name.contains(std::path::is_separator) => {
                format!("a program in this folder needs its path: `-- ./{name}`")
            }
            _ if exists => format!(
                "if it is source code, give its name an ending such as `.py`. If not, make it executable with `chmod +x {name}`, or name its interpreter before it"
            ),
            _ => "name a program on the PATH or give its path, as in `-- python3 x.py` or `-- ./a.out`".to_owned(),
        }
    }
}

/// A program that is running, and reads each question whole before it answers. Dropping this stops it.
pub struct Conversation {
    group: Group,
    output: Output,
    program: Program,
}

impl Conversation {
    /// The next `lines` lines that it prints, or how it ended before that.
    pub fn ask(
        &mut self,
        question: &str,
        lines: usize,
        keep_waiting: &dyn Fn() -> Result<()>,
    ) -> Result<Result<String, Finished>> {
        self.say(question);
        while memchr::memchr_iter(b'\n', &self.output.stdout).count() < lines {
            keep_waiting()?;
            if !self.output.receive() {
                self.group.stop();
                let mut finished = self.output.finish(self.group.child.wait().map_or(End::Exited(-1), end_of));
                finished.stderr = self.program.workspace.with_original_paths(&finished.stderr);
                return Ok(Err(finished));
            }
        }
        Ok(Ok(String::from_utf8_lossy(&std::mem::take(&mut self.output.stdout)).into_owned()))
    }

    /// If the program has ended, its output will show that.
    fn say(&mut self, text: &str) {
        self.group.child.stdin.iter_mut().for_each(|pipe| drop(pipe.write_all(text.as_bytes())));
    }
}

fn end_of(status: ExitStatus) -> End {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return End::Killed(signal);
    }
    // An exception's code has its two highest bits set. `exit(-1)` sets all the others too.
    let is_exception = |code: i32| cfg!(windows) && code.cast_unsigned() >> 28 == 0xc;
    status.code().map_or(End::Exited(-1), |code| if is_exception(code) { End::Killed(code) } else { End::Exited(code) })
}

/// What ended a program that was [`End::Killed`], as in "signal 11".
pub fn killer(code: i32) -> String {
    match code.cast_unsigned() {
        _ if !cfg!(windows) => format!("signal {code}"),
        0xc000_0005 => "an access violation".to_owned(),
        0xc000_00fd => "a stack overflow".to_owned(),
        code => format!("the exception {code:#X}"),
    }
}

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

/// What the program has written. Each pipe is served by its own thread, which is never joined, so a pipe that stays
/// open cannot block the run.
struct Output {
    chunks: Receiver<Chunk>,
    stdout: Vec<u8>,
    most_stdout: usize,
    stderr_tail: Vec<u8>,
    stderr_length: usize,
    last_printed: Option<Instant>,
}

impl Output {
    fn connect(child: &mut Child, most_stdout: usize) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(16);
        forward(child.stdout.take(), Chunk::Stdout, sender.clone())?;
        forward(child.stderr.take(), Chunk::Stderr, sender)?;
        Ok(Self {
            chunks,
            stdout: Vec::new(),
            most_stdout,
            stderr_tail: Vec::new(),
            stderr_length: 0,
            last_printed: None,
        })
    }

    /// Waits briefly for more output. Returns false once both pipes have closed.
    fn receive(&mut self) -> bool {
        match self.chunks.recv_timeout(TICK) {
            Ok(Chunk::Stdout(bytes)) => {
                self.stdout.extend(bytes);
                self.last_printed = Some(Instant::now());
            }
            Ok(Chunk::Stderr(bytes)) => {
                self.stderr_length += bytes.len();
                self.stderr_tail.extend(bytes);
                self.stderr_tail.drain(..self.stderr_tail.len().saturating_sub(STDERR_TAIL));
            }
            Err(cause) => return cause == RecvTimeoutError::Timeout,
        }
        true
    }

    /// The time since the program last printed, or zero if it has not printed yet.
    fn silence(&self) -> Duration {
        self.last_printed.map_or(Duration::ZERO, |last| last.elapsed())
    }

    fn is_flooded(&self) -> bool {
        self.stdout.len() > self.most_stdout || self.stderr_length > MOST_STDERR.max(self.most_stdout)
    }

    fn finish(&mut self, end: End) -> Finished {
        let end = if self.is_flooded() { End::Flooded } else { end };
        self.stdout.truncate(self.most_stdout);
        Finished {
            end,
            stdout: std::mem::take(&mut self.stdout),
            stderr: String::from_utf8_lossy(&self.stderr_tail).into_owned(),
            is_printing: false,
        }
    }
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    chunk: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    let pump = move || {
        let mut buffer = vec![0; 1 << 16];
        loop {
            match pipe.read(&mut buffer) {
                Ok(length @ 1..) if sender.send(chunk(buffer[..length].to_vec())).is_ok() => {
                    // Let the pipe fill a little, so that a program which writes word by word does not wake this thread each time.
                    if length < SMALL_READ {
                        crate::host::sleep(TICK / 20);
                    }
                }
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    };
    thread::Builder::new().spawn(pump).map(drop)
}
