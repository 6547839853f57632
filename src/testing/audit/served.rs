//! A Python heuristic that guides a search. The harness stays running, and values each board as it is asked.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use super::function::{Fit, heading};
use crate::error::{ErrorKind, Result};
use crate::host::program::{Conversation, Program};
use crate::host::workspace::Place;
use crate::host::{Watch, lock};
use crate::puzzle::sliding::SlidingBoard;
use crate::puzzle::{Board, Goal, Puzzle, joined};
use crate::solver::{KeepWaiting, OwnHeuristic};
use crate::testing::run::python::PythonFunction;

/// It may build a table on its first call.
const TIME_TO_FIT: Duration = Duration::from_secs(120);

struct Server {
    function: PythonFunction,
    probe: Program,
    watch: Watch,
    /// For each goal, the harness's word for the form of board that the function takes.
    forms: Mutex<HashMap<SlidingBoard, Result<String>>>,
    /// A program ends with the thread that started it, so each thread has its own.
    conversations: Mutex<HashMap<ThreadId, (SlidingBoard, Conversation)>>,
}

/// `name` is the word that named the function.
pub fn serve(name: &str, function: PythonFunction, place: Place, watch: &Watch) -> Result<OwnHeuristic> {
    let probe = Program::in_folder(function.folder(), function.command("probe"), place, watch)?;
    let (forms, conversations) = Default::default();
    let server = Server { function, probe, watch: watch.silent(), forms, conversations };
    let function = Arc::new(move |puzzles: &[Puzzle], wait: KeepWaiting| server.values(puzzles, wait));
    Ok(OwnHeuristic { name: name.to_owned(), form: None, function })
}

impl Server {
    fn values(&self, puzzles: &[Puzzle], keep_waiting: KeepWaiting) -> Result<Vec<f64>> {
        let Some(goal) = puzzles.first().and_then(Puzzle::goal_board) else {
            let error = ErrorKind::State.error("a function in a file guides only a sliding puzzle with a whole goal");
            return Err(error.with_hint("in Python, `tilesh.solve` takes a function for any puzzle"));
        };
        let (thread, own) = (thread::current().id(), goal);
        let open = lock(&self.conversations).remove(&thread).filter(|(goal, _)| goal == own);
        let (goal, mut conversation) = open.map_or_else(|| self.start(goal).map(|it| (goal.clone(), it)), Ok)?;
        // The empty line at the end asks for the answers so far.
        let lines: String = puzzles.iter().map(|puzzle| joined(&puzzle.board().cells(), " ") + "\n").collect();
        let values = match conversation.ask(&(lines + "\n"), puzzles.len(), keep_waiting)? {
            Ok(answers) => answers.lines().map(|line| line.parse().unwrap_or(f64::NAN)).collect(),
            Err(finished) => {
                let answered = finished.stdout.iter().filter(|&&byte| byte == b'\n').count();
                let board = puzzles[answered.min(puzzles.len() - 1)].board();
                let message = format!("the heuristic failed on {board}:\n{}", finished.stderr.trim_end());
                return Err(self.probe.explain(ErrorKind::Program.error(message), &finished));
            }
        };
        lock(&self.conversations).insert(thread, (goal, conversation));
        Ok(values)
    }

    fn start(&self, goal: &SlidingBoard) -> Result<Conversation> {
        let form = lock(&self.forms).entry(goal.clone()).or_insert_with(|| self.form_for(goal)).clone()?;
        let words = [self.function.command("values"), vec![form]].concat();
        Program { words, ..self.probe.clone() }.converse(&heading(goal))
    }

    fn form_for(&self, goal: &SlidingBoard) -> Result<String> {
        let fit = Fit::find(&self.probe, goal, TIME_TO_FIT, &self.watch)?;
        let Some(cells) = fit.goal.filter(|cells| cells != goal.cells()) else { return Ok(fit.form) };
        let own = Goal::of_board(Board::sliding(goal.size(), &cells)?);
        let error = ErrorKind::Program.error(format!("`{}` gives 0 for another goal", self.function.name()));
        Err(error.with_hint(format!("if that is the goal that you mean, add `--goal {own}`")))
    }
}
