//! The methods of `Session` that run commands, and the others that a program needs to put its own front on the shell.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::reply::Capture;
use super::session::history::Cause;
use super::session::state::{GoalSource, Loaded, Solution};
use super::session::{Ending, Mode, Script, Session, saved};
use super::{Reply, complete, interpreter};
use crate::error::{Error, ErrorKind};
use crate::puzzle::{Move, Puzzle};
use crate::solver::{KeepWaiting, OwnHeuristic};
use crate::syntax::{Lines, Statement};
use crate::testing::run::{Called, HostedSolver};

/// # Running commands
impl Session {
    /// Runs one or more lines of commands, up to the first that fails.
    pub fn execute(&mut self, commands: &str) -> Reply {
        let mut capture = Capture::new(self.width, None);
        self.has_quit = false;
        let ending = interpreter::run(self, &mut capture, &mut Script::typed(commands, None));
        capture.take(ending)
    }

    /// Also gives each command's JSON, in [`Reply::records`], while the output stays text. Commands that write as they
    /// go, such as `batch`, leave their rows out of it.
    #[must_use]
    pub fn with_records(self, records: bool) -> Self {
        Self { mode: Mode { records, ..self.mode }, ..self }
    }

    /// Wraps the text as for a terminal of this many columns. With `None`, as at first, lines stay whole.
    pub fn set_width(&mut self, columns: Option<usize>) {
        self.width = columns;
    }

    /// Runs one command, given as its words. They need no quotes, and a `;` or `#` in them is just text.
    pub fn execute_words(&mut self, words: &[String]) -> Reply {
        let (mut capture, mut script) = (Capture::new(self.width, None), Script::typed("", None));
        let run = |statement| interpreter::execute(self, &mut capture, &mut script, statement);
        let ending = Statement::of_words(words).map_or(Ending::Done, run);
        capture.take(ending)
    }

    /// As [`execute`](Self::execute), but hands over a reply as soon as each command ends.
    pub fn execute_each(&mut self, commands: &str, mut listener: impl FnMut(&Self, Reply) + Send) {
        self.has_quit = false;
        interpreter::run(self, &mut Capture::new(self.width, Some(&mut listener)), &mut Script::typed(commands, None));
    }
}

/// # Files in memory
impl Session {
    /// Keeps the commands away from the machine. They read only files from [`add_file`](Self::add_file), and those that
    /// they have written, which are also in [`Reply::files`]. One that needs a program, a terminal or a disk fails, with
    /// `advice` as its hint.
    ///
    /// ```
    /// let mut session = tilesh::Session::new().isolated("use the installed tilesh");
    /// session.add_file("board.txt", b"1 2 3\n4 0 5\n");
    /// let reply = session.execute("load board.txt; save copy.txt --as flat");
    /// assert_eq!(reply.files().next().map(|(name, _)| name), Some("copy.txt"));
    /// assert!(session.execute("hunt solver.py").messages().contains("use the installed tilesh"));
    /// ```
    #[must_use]
    pub fn isolated(mut self, advice: &str) -> Self {
        self.files.isolation = Some(advice.to_owned());
        self
    }

    /// Lets commands read these bytes as a file. It hides any file of that name on the machine.
    pub fn add_file(&mut self, name: &str, bytes: &[u8]) {
        self.files.hold(Path::new(name), bytes);
    }
}

/// # The prompt
impl Session {
    /// The prompt, such as `3x3 #2> `.
    pub fn prompt(&self) -> String {
        match (self.puzzle(), self.step()) {
            (Some(puzzle), Some(step @ 1..)) => format!("{} #{step}> ", puzzle.shape()),
            (Some(puzzle), _) => format!("{}> ", puzzle.shape()),
            (None, _) => "tilesh> ".to_owned(),
        }
    }

    /// What Tab offers at the end of a line: the byte at which its last word starts, and the words that may replace
    /// it. The only paths among them are those of files in memory.
    pub fn complete(&self, line: &str) -> (usize, Vec<String>) {
        let mut found = complete::complete(self, line);
        if found.may_be_path {
            found.words.extend(self.files.names().filter(|name| name.starts_with(&line[found.start..])));
        }
        (found.start, found.words)
    }

    /// Whether typed text ends in the middle of a board, so that a prompt should ask for another line.
    pub fn is_unfinished(&self, text: &str) -> bool {
        interpreter::is_unfinished(self, text)
    }

    /// The command that makes these moves, such as `slide UL`. It follows `set direction`. `None` without a board.
    pub fn command_for(&self, moves: &[Move]) -> Option<String> {
        Some(format!("{} {}", self.puzzle()?.shape().phrases().verb, self.state.settings.letters(moves)))
    }
}

/// # The state
impl Session {
    /// Makes a puzzle the current one, as `load` does. The session's metric replaces its own.
    ///
    /// # Errors
    ///
    /// If there is no memory for another step in the history.
    pub fn load(&mut self, puzzle: Puzzle) -> Result<(), Error> {
        self.state.load(Cause::Load, Loaded { source: GoalSource::User, ..puzzle.into() })
    }

    /// The same, but its goal lasts only until the next board is loaded, as that of a text or a link should.
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load).
    pub fn load_shared(&mut self, puzzle: Puzzle) -> Result<(), Error> {
        self.state.load(Cause::Load, Loaded { source: GoalSource::Text, ..puzzle.into() })
    }

    /// The text that `save` writes.
    ///
    /// # Errors
    ///
    /// If there is no board, or the session is too large to be loaded again.
    pub fn saved(&self) -> Result<String, Error> {
        saved::write(&self.state)
    }

    /// Replaces the board, the history and the settings with those of a [saved](Self::saved) session.
    ///
    /// # Errors
    ///
    /// If the text is damaged, or is from a newer release. The session is then unchanged.
    pub fn restore(&mut self, saved: &str) -> Result<(), Error> {
        self.state = saved::read(&mut Lines::of_text(saved, None), &self.watch)?;
        Ok(())
    }

    /// What `apply` would play: the rest of the last solution, if the board is on its path.
    pub fn solution(&self) -> Option<&[Move]> {
        self.state.solution.as_ref()?.rest_from(self.puzzle()?)
    }

    /// The moves of the last solution that lead to the current board, if it is on that path.
    pub fn solution_so_far(&self) -> Option<&[Move]> {
        let moves = &self.state.solution.as_ref()?.moves;
        Some(&moves[..moves.len() - self.solution()?.len()])
    }

    /// The moves that have been made since the last step of another kind, such as a `load`.
    pub fn moves_made(&self) -> &[Move] {
        self.state.history.as_ref().map_or(&[], |history| history.recent_moves())
    }

    /// Whether there is a step for `redo`.
    pub fn can_redo(&self) -> bool {
        self.state.history.as_ref().is_some_and(|history| history.cursor() < history.last_step())
    }

    /// Makes these moves the last solution.
    ///
    /// # Errors
    ///
    /// If they do not solve the current board.
    pub fn set_solution(&mut self, moves: Vec<Move>) -> Result<(), Error> {
        let puzzle = self.state.puzzle()?;
        if !puzzle.is_solved_by(&moves) {
            return Err(ErrorKind::Move.error("the moves do not solve the board"));
        }
        self.state.solution = Some(Solution::new(puzzle.clone(), moves));
        Ok(())
    }
}

/// # Functions to test
impl Session {
    /// Lets `audit NAME` check a function of this process, and `--heuristic NAME` search with it. It is given up to some
    /// thousand boards at a time, and returns a value for each, or the text of an error. `form` says what it is given, as in "each board as a flat list".
    ///
    /// ```
    /// let mut session = tilesh::Session::new();
    /// session.add_heuristic("one", "a list of puzzles", |puzzles| Ok(vec![1.0; puzzles.len()]));
    /// assert!(session.execute("audit one --size 3x2").output().contains("overestimates on 1 board"));
    /// ```
    pub fn add_heuristic(
        &mut self,
        name: &str,
        form: &str,
        values: impl Fn(&[Puzzle]) -> Result<Vec<f64>, String> + Send + Sync + 'static,
    ) {
        let function = Arc::new(move |puzzles: &[Puzzle], _: KeepWaiting| {
            values(puzzles).map_err(|message| ErrorKind::Program.error(message))
        });
        let own = OwnHeuristic { name: name.to_owned(), form: Some(form.to_owned()), function };
        self.heuristics.insert(name.to_owned(), own);
    }

    /// Lets `hunt NAME` test a function of this process. `forms` describes each way in which it might take a board,
    /// likeliest first. `call` is given a puzzle, the index of the form to use, and a time after which it must give up.
    ///
    /// ```
    /// use tilesh::{Called, Options, Session, Solver};
    ///
    /// let (mut session, solver) = (Session::new(), Solver::new());
    /// session.add_solver("short", &["a `Puzzle`"], move |puzzle, _, _| {
    ///     let outcome = solver.solve(puzzle, &Options::new()).unwrap();
    ///     Called::answered(outcome.moves().unwrap_or_default().iter().take(8).map(|step| step.letter()).collect())
    /// });
    /// assert!(session.execute("hunt short").output().contains("Fault found"));
    /// ```
    pub fn add_solver(
        &mut self,
        name: &str,
        forms: &[&str],
        call: impl Fn(&Puzzle, usize, Duration) -> Called + Send + Sync + 'static,
    ) {
        let forms = forms.iter().map(|&form| form.to_owned()).collect();
        self.solvers.insert(name.to_owned(), HostedSolver { forms, call: Arc::new(call), inspect: None });
    }

    /// For the Python package alone: lets `hunt NAME` test that solver's parts, and show its lines.
    #[doc(hidden)]
    pub fn inspect_solver(&mut self, name: &str, inspect: impl Fn(&str) -> Option<String> + Send + Sync + 'static) {
        if let Some(solver) = self.solvers.get_mut(name) {
            solver.inspect = Some(Arc::new(inspect));
        }
    }
}
