//! Checking a heuristic against the true distances.

mod answers;
mod boards;
mod built_in;
mod function;
mod hosted;
mod known_mistakes;
mod sample;
mod served;

use std::time::Duration;

use self::boards::Boards;
pub use self::function::Fit;
pub use self::known_mistakes::KnownMistake;
pub use self::sample::{NEAREST, Reach};
pub use self::served::serve;
use crate::analysis::USUAL_TIME;
use crate::error::Result;
use crate::error::{Error, ErrorKind};
use crate::host::memory::with_room;
use crate::host::program::Program;
use crate::puzzle::Random;
use crate::puzzle::{Board, Puzzle};
use crate::solver::Options;
use crate::solver::{Budget, Heuristic, OwnHeuristic, Solver};
use crate::stop::Stop;

/// A value must be too high by more than this, so that rounding in a sum of fractions is not a fault.
const ROUNDING: f64 = 1e-9;

/// Where the values come from.
pub enum Subject<'a> {
    BuiltIn(Heuristic),
    Closure(&'a mut dyn FnMut(&Board) -> f64),
    Hosted(OwnHeuristic),
    Program {
        program: Program,
        timeout: Duration,
    },
    /// The Python harness, in the mode that gives values.
    Function {
        program: Program,
        timeout: Duration,
    },
}

/// A board with the value that a heuristic gave it, and its true distance.
#[derive(Clone, Debug)]
pub struct ValuedBoard {
    board: Board,
    value: f64,
    distance: u32,
}

impl ValuedBoard {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The heuristic's value.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// The length of its shortest solution.
    pub fn distance(&self) -> u32 {
        self.distance
    }
}

/// How a heuristic compares with the true distances.
///
/// ```
/// use tilesh::{Board, Goal, Options, Puzzle, Size, Solver};
///
/// // This counts the blank as a misplaced tile, which is a well-known mistake.
/// let misplaced = |board: &Board| board.cells().iter().zip([1, 2, 3, 4, 5, 0]).filter(|(a, b)| *a != b).count() as f64;
/// let solved = Puzzle::solved(Size::new(3, 2)?, Goal::Ordered)?;
/// let audit = Solver::new().audit_function(&solved, misplaced, &Options::new())?;
/// assert!(audit.is_complete() && audit.overestimates() > 0);
/// assert_eq!(audit.example().map(|example| (example.value(), example.distance())), Some((2.0, 1)));
/// # Ok::<(), tilesh::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Audit {
    states: usize,
    /// For a sliding puzzle of which only a sample is checked.
    pub(crate) reach: Option<Reach>,
    /// As [`DistanceTable::selection`](crate::solver::DistanceTable::selection).
    pub(crate) selection: Option<&'static str>,
    overestimates: usize,
    inconsistent: Option<usize>,
    example: Option<ValuedBoard>,
    inconsistency: Option<[ValuedBoard; 2]>,
    mean_value: f64,
    mean_distance: f64,
    pub(crate) mistake: Option<KnownMistake>,
}

impl Solver {
    /// Checks one of tilesh's own heuristics on the boards of a puzzle's size and goal. If they are too many, it checks
    /// the 250,000 nearest the goal, and then samples others for the time of `options`, or for 10 seconds.
    ///
    /// # Errors
    ///
    /// If the puzzle does not have that heuristic, or is a large cycle puzzle, or the work is cancelled.
    pub fn audit(&self, puzzle: &Puzzle, heuristic: Heuristic, options: &Options) -> Result<Audit, Error> {
        Audit::run(puzzle, Subject::BuiltIn(heuristic), self, options)
    }

    /// As [`audit`](Self::audit), for a heuristic of your own.
    ///
    /// # Errors
    ///
    /// Also if the function gives a value that is not a finite number. It is then not called again.
    pub fn audit_function(
        &self,
        puzzle: &Puzzle,
        mut heuristic: impl FnMut(&Board) -> f64,
        options: &Options,
    ) -> Result<Audit, Error> {
        Audit::run(puzzle, Subject::Closure(&mut heuristic), self, options)
    }
}

impl Audit {
    /// How many boards were checked.
    pub fn states(&self) -> usize {
        self.states
    }

    /// Whether those are all the solvable boards.
    pub fn is_complete(&self) -> bool {
        self.reach.is_none() && self.selection.is_none()
    }

    /// How many were valued above their distance. An admissible heuristic has none.
    pub fn overestimates(&self) -> usize {
        self.overestimates
    }

    /// An overestimated board that is nearest the goal.
    pub fn example(&self) -> Option<&ValuedBoard> {
        self.example.as_ref()
    }

    /// How many were valued more than 1 above a neighbour. `None` if the neighbours' values are not known.
    pub fn inconsistent(&self) -> Option<usize> {
        self.inconsistent
    }

    /// Such a board that is nearest the goal, and that neighbour.
    pub fn inconsistency(&self) -> Option<&[ValuedBoard; 2]> {
        self.inconsistency.as_ref()
    }

    /// The mean of the heuristic's values.
    pub fn mean_value(&self) -> f64 {
        self.mean_value
    }

    /// The mean of the true distances.
    pub fn mean_distance(&self) -> f64 {
        self.mean_distance
    }

    /// If the values are those of a well-known mistake: what it is and how to put it right, in English.
    pub fn likely_cause(&self) -> Option<String> {
        self.mistake.as_ref().map(KnownMistake::explanation)
    }

    pub(crate) fn run(puzzle: &Puzzle, subject: Subject, solver: &Solver, options: &Options) -> Result<Self> {
        // A heuristic's tables can depend on the board that it is set up for, which must be like those that are checked.
        let solved = &puzzle.with_board(puzzle.game().random_solved(&mut Random::new(0)));
        let is_built_in = matches!(subject, Subject::BuiltIn(_));
        if let Subject::BuiltIn(heuristic) = subject {
            heuristic.require(solved)?;
        }
        // The time is only for sampling.
        let untimed = Options { time: None, ..options.clone() };
        let budget = &Budget::new(&untimed);
        let boards = Boards::of(solved, options.time.unwrap_or(USUAL_TIME), solver, budget)?;
        let (values, inconsistent) = subject.values(&boards, solved, solver, budget)?;
        let (reach, selection) = (boards.reach, boards.selection());
        let mut audit = Self { inconsistent, reach, selection, ..Self::against_distances(&boards, &values) };
        if selection.is_none() {
            audit.compare_neighbours(solved, &boards, &values, budget)?;
        }
        audit.mistake = match solved.classic_goal() {
            Some(goal) if audit.overestimates > 0 => KnownMistake::matching(&boards, &values, goal, budget)?,
            Some(goal) if !is_built_in => KnownMistake::harmless_here(&boards, &values, goal, budget)?,
            _ => None,
        };
        Ok(audit)
    }

    fn against_distances(boards: &Boards, values: &[f64]) -> Self {
        let states = values.len();
        let too_high = || (0..states).filter(|&number| values[number] > f64::from(boards.distance(number)) + ROUNDING);
        Self {
            states,
            overestimates: too_high().count(),
            example: too_high().min_by_key(|&number| boards.distance(number)).map(|at| valued(boards, values, at)),
            mean_value: mean(values.iter().copied(), states),
            mean_distance: mean((0..states).map(|number| boards.distance(number).into()), states),
            ..Self::default()
        }
    }

    fn compare_neighbours(
        &mut self,
        solved: &Puzzle,
        boards: &Boards,
        values: &[f64],
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (mut count, mut nearest) = (0, None);
        boards.each("comparing neighbours", budget, |number, board| {
            if let Some(lower) =
                boards.neighbour(&solved.with_board(board), |other| values[number] > values[other] + 1.0 + ROUNDING)
            {
                let found = (boards.distance(number), number, lower);
                (count, nearest) = (count + 1, Some(found.min(nearest.unwrap_or(found))));
            }
        })?;
        self.inconsistent = Some(count);
        self.inconsistency =
            nearest.map(|(_, higher, lower)| [higher, lower].map(|number| valued(boards, values, number)));
        Ok(())
    }
}

impl Subject<'_> {
    fn values(self, boards: &Boards, solved: &Puzzle, solver: &Solver, budget: &Budget) -> Result<built_in::Values> {
        let values = match self {
            Self::BuiltIn(heuristic) => return Ok(built_in::values(boards, solved, heuristic, solver, budget)?),
            Self::Closure(function) => values_of_closure(boards, function, budget)?,
            Self::Hosted(heuristic) => hosted::values(&heuristic, boards, solved, budget)?,
            Self::Program { program, timeout } => answers::values(boards, &program, None, timeout, budget)?,
            Self::Function { program, timeout } => {
                answers::values(boards, &program, solved.goal_board().map(function::heading), timeout, budget)?
            }
        };
        Ok((values, None))
    }
}

fn values_of_closure(boards: &Boards, function: &mut dyn FnMut(&Board) -> f64, budget: &Budget) -> Result<Vec<f64>> {
    let mut values = with_room(boards.count())?;
    let are_finite = boards.all("valuing", budget, |number, board| {
        values.push(function(&board));
        values[number].is_finite()
    })?;
    if !are_finite {
        let (value, board) = (values[values.len() - 1], boards.board(values.len() - 1));
        return Err(ErrorKind::Program.error(not_finite(value, &board)));
    }
    Ok(values)
}

fn not_finite(value: f64, board: &Board) -> String {
    format!("the heuristic gave {value}, which is not a finite number, for {board}")
}

fn valued(boards: &Boards, values: &[f64], number: usize) -> ValuedBoard {
    ValuedBoard { board: boards.board(number), value: values[number], distance: boards.distance(number) }
}

fn mean(values: impl Iterator<Item = f64>, count: usize) -> f64 {
    values.sum::<f64>() / count as f64
}
