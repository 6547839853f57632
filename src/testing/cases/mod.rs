//! The cases of a hunt. They come in a fixed order, the same for every program and machine: the nearest boards, then
//! the [telling] ones, and then rounds of every distance.

pub mod telling;

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
pub use telling::SearchMistake;

use crate::analysis::Scrambler;
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::rotation::{ALL, CellSet, RotationBoard};
use crate::puzzle::{Goal, Move, Puzzle, Random, Shape};
use crate::solver::subsets;
use crate::solver::{Budget, DistanceOracle};
use crate::stop::{Limit, Stop};

/// The greatest distance at which boards are drawn at random. For a farther 4x4 board, it is quicker to draw one at
/// this distance and then make moves that lead away from the goal.
const FARTHEST_DRAWN: usize = 36;

/// A case whose answer is known.
#[derive(Clone)]
pub struct Question {
    pub puzzle: Puzzle,
    /// The dictionary-first shortest solution; `None` if there is no solution.
    pub moves: Option<Vec<Move>>,
}

impl Question {
    pub fn distance(&self) -> Option<usize> {
        self.moves.as_ref().map(Vec::len)
    }
}

/// What a hunt may ask of a program.
#[derive(Clone)]
pub struct Terms {
    /// The size and the goal.
    pub solved: Puzzle,
    /// Each case brings a goal of its own.
    pub varies_goal: bool,
    /// The most cases in one run.
    pub most_cases: usize,
    pub unsolvable: Unsolvable,
    /// The program has been seen to read boards in this form.
    pub is_format_known: bool,
}

/// When a program is given unsolvable boards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unsolvable {
    Never,
    Early,
    /// After all the solvable ones. Many student programs never finish on an unsolvable board, and that must not hide
    /// their other faults.
    Last,
}

/// The telling boards come after one board at each distance below this.
const NEAREST: usize = 10;
/// Each move may double the time of a search. So the farther boards of a round go up by this many moves at a time, to find
/// the limit of a slow program without many runs just below it.
pub const STRIDE: usize = 3;

/// What comes next in a round.
#[derive(Clone, Copy)]
enum Planned {
    Distance(usize),
    Telling,
    Unsolvable,
}

/// Generates cases in rounds. A round covers every distance. If the program takes several cases in a run, the boards at
/// each distance double from round to round, up to 32.
pub struct CaseGenerator {
    terms: Terms,
    /// No case is farther than this from its goal.
    farthest: usize,
    random: Random,
    rounds: u32,
    /// What is left of this round.
    plan: VecDeque<Planned>,
    ready: VecDeque<Question>,
    /// Counts the boards drawn, so that the kinds of board take turns.
    turn: usize,
    /// The sets of eight Rotation Game cells, by their distance from the centre.
    sets: Vec<Vec<CellSet>>,
}

impl CaseGenerator {
    pub fn new(terms: Terms) -> Self {
        let (plan, ready, farthest) = (VecDeque::new(), VecDeque::new(), farthest(terms.solved.shape()));
        Self { terms, farthest, random: Random::new(1), rounds: 0, plan, ready, turn: 0, sets: Vec::new() }
    }

    /// Generates no more cases at this distance or beyond.
    pub fn stay_below(&mut self, distance: usize) {
        self.farthest = self.farthest.min(distance - 1);
        self.ready.retain(|question| question.distance() < Some(distance));
    }

    /// Whether the telling boards have all been given out.
    pub fn is_past_telling(&self) -> bool {
        let is_to_come = self.plan.iter().any(|planned| matches!(planned, Planned::Telling));
        self.rounds > 1 || self.rounds == 1 && !is_to_come && self.ready.is_empty()
    }

    pub fn allows(&self, question: &Question) -> bool {
        question.distance() <= Some(self.farthest)
    }

    pub fn next(&mut self, oracle: &DistanceOracle) -> Result<Question> {
        loop {
            if let Some(question) = self.ready.pop_front() {
                return Ok(question);
            }
            let count = if self.terms.most_cases == 1 { 1 } else { 1 << self.rounds.min(5) };
            match self.plan.pop_front() {
                Some(Planned::Distance(distance)) if distance > self.farthest => {}
                Some(Planned::Telling) => {
                    let solved = self.goal()?;
                    // A program with a wrong rule fails at once on these, however slow it is.
                    let of_rules = [telling::solved_by_wrapping(&solved), telling::nearly_solved(&solved)].concat();
                    let boards = of_rules.into_iter().chain(telling::boards(&solved, oracle.watch)?);
                    self.ready = boards.map(|puzzle| question(puzzle, oracle)).collect::<Result<_>>()?;
                    self.ready.retain(|question| question.distance() <= Some(self.farthest));
                }
                Some(Planned::Distance(distance)) => {
                    // Each distance has a seed of its own, so leaving one out changes no other.
                    self.turn = self.rounds as usize + distance;
                    self.random = Random::new(u64::from(self.rounds) << 16 | distance as u64);
                    let solved = self.goal()?;
                    self.ready = self.at_distance(&solved, distance, count, oracle)?.into();
                    // Repeat an easy board. If the program keeps state from one case to the next, this usually shows it
                    // as a wrong answer, before a harder board makes it hang.
                    if self.rounds == 1 && matches!(distance, 1 | 2) && self.terms.most_cases > 1 {
                        self.ready.extend(self.ready.front().cloned());
                    }
                }
                Some(Planned::Unsolvable) => self.ready = self.unsolvable(count)?.into(),
                None => self.plan_round(),
            }
        }
    }

    fn plan_round(&mut self) {
        let mut distances: Vec<usize> = (0..=farthest(self.terms.solved.shape())).collect();
        if self.terms.most_cases == 1 {
            distances.retain(|&distance| if self.rounds == 0 { distance < NEAREST } else { distance > 0 });
            distances.sort_by_key(|distance| distance.checked_sub(NEAREST).map(|beyond| beyond % STRIDE));
        }
        let mut plan: Vec<_> = distances.into_iter().map(Planned::Distance).collect();
        if self.rounds == 0 {
            plan.insert(NEAREST, Planned::Telling);
        }
        if self.terms.unsolvable == Unsolvable::Early {
            plan.insert(4, Planned::Unsolvable);
            plan.extend([Planned::Unsolvable; 2]);
        }
        // Leftover state may show only when an easy case follows a hard one.
        if self.terms.most_cases > 1 && self.rounds == 0 {
            plan.insert(NEAREST + 2, Planned::Distance(2));
        } else if self.terms.most_cases > 1 && self.rounds % 2 == 1 {
            Random::new(self.rounds.into()).shuffle(&mut plan);
        }
        (self.plan, self.rounds) = (plan.into(), self.rounds + 1);
    }

    /// The solved puzzle for the next case.
    pub fn goal(&mut self) -> Result<Puzzle> {
        if !self.terms.varies_goal {
            return Ok(self.terms.solved.clone());
        }
        let mut goal = self.terms.solved.scrambled_with(&mut self.random);
        if self.random.below(2) == 1 {
            goal.swap(1, 2)?;
        }
        Puzzle::new(goal.board().clone(), Goal::Custom(goal.board().clone()))
    }

    /// At least five unsolvable boards. The first is the goal with its two highest tiles swapped. The others are
    /// random, with the blank in each row in turn.
    pub fn unsolvable(&mut self, count: usize) -> Result<Vec<Question>> {
        let last = self.terms.solved.board().cells().len() - 1;
        let mut questions = Vec::new();
        for number in 0..count.max(5) {
            let mut puzzle = self.terms.solved.clone();
            while number > 0 && (puzzle.is_solved() || !has_blank_in_row(&puzzle, number)) {
                puzzle = self.terms.solved.scrambled_with(&mut self.random);
            }
            puzzle.swap(last - 1, last)?;
            questions.push(Question { puzzle, moves: None });
        }
        Ok(questions)
    }

    /// At most `count` boards. On 4x4, the farthest may fall a little short of the distance.
    pub fn at_distance(
        &mut self,
        solved: &Puzzle,
        distance: usize,
        count: usize,
        oracle: &DistanceOracle,
    ) -> Result<Vec<Question>> {
        let mut scrambler = Scrambler::new(solved, distance.min(FARTHEST_DRAWN) as u32);
        let mut questions = Vec::new();
        for _ in 0..count {
            self.turn += 1;
            let puzzle = match solved.shape() {
                Shape::ROTATION => self.rotation(distance, oracle)?,
                _ => self.sliding(&mut scrambler, distance, oracle)?,
            };
            let Some(puzzle) = puzzle else { break };
            let question = question(puzzle, oracle)?;
            questions.push(self.climb(question, distance, oracle)?);
        }
        Ok(questions)
    }

    /// Draws a sliding board, and retries a few times to get a useful one. On 4x4, the blank should be in each row in
    /// turn. On other sizes, every second board should be tied: two first moves each start a shortest solution.
    fn sliding(
        &mut self,
        scrambler: &mut Scrambler,
        distance: usize,
        oracle: &DistanceOracle,
    ) -> Result<Option<Puzzle>> {
        let mut drawn = None;
        for _ in 0..if distance > 24 { 1 } else { 8 } {
            let puzzle = match scrambler.draw(oracle, &mut self.random) {
                // No board is so far from this goal.
                Err(error) if error.kind() == ErrorKind::State => break,
                puzzle => drawn.insert(puzzle?),
            };
            let suits = match puzzle.board().cells().len() {
                16 => has_blank_in_row(puzzle, self.turn),
                _ => self.turn.is_multiple_of(2) || is_tied(puzzle, distance, oracle)?,
            };
            if suits {
                break;
            }
        }
        Ok(drawn)
    }

    fn climb(&mut self, mut best: Question, distance: usize, oracle: &DistanceOracle) -> Result<Question> {
        for _ in 0..3 * distance.saturating_sub(FARTHEST_DRAWN) {
            let steps = best.puzzle.board().legal_moves();
            let next = best.puzzle.after(&[steps[self.random.below(steps.len())]]);
            if let Some(next) = next.filter(|_| best.distance() < Some(distance)) {
                best = std::cmp::max_by_key(best, question(next, oracle)?, Question::distance);
            }
        }
        Ok(best)
    }

    /// Draws a Rotation Game board at the distance. Every second board is a tie if possible: two of its symbols can
    /// each fill the centre in that many moves.
    fn rotation(&mut self, distance: usize, oracle: &DistanceOracle) -> Result<Option<Puzzle>> {
        // Only 192 boards are at the greatest distance.
        let attempts = if distance == farthest(Shape::ROTATION) { 500_000 } else { 20_000 };
        let options = oracle.options();
        let table = oracle.solver.sets_of_eight(&Budget::new(&options))?;
        if self.sets.is_empty() {
            self.sets = vec![Vec::new(); usize::from(u8::MAX) + 1];
            for set in subsets(RotationBoard::CELLS, 8).map(|set| set as CellSet) {
                self.sets[usize::from(table.distance(set))].push(set);
            }
            self.sets.retain(|level| !level.is_empty());
        }
        let random = &mut self.random;
        for attempt in 0..2 * attempts {
            oracle.watch.check()?;
            let wants_tie = self.turn % 2 == 1 && attempt < attempts;
            let other = distance + if wants_tie { 0 } else { random.below(self.sets.len() - distance) };
            let [first, second] = [distance, other].map(|at| self.sets[at][random.below(self.sets[at].len())]);
            let mut sets = [first, second, ALL & !(first | second)];
            if first & second == 0 && usize::from(table.distance(sets[2])) >= distance {
                random.shuffle(&mut sets);
                return Ok(Some(self.terms.solved.with_board(RotationBoard::from_sets(sets[0], sets[1]).into())));
            }
        }
        Ok(None)
    }
}

/// The greatest distance to test. Both 4x4 judges promise that 45 moves are enough.
fn farthest(shape: Shape) -> usize {
    match shape.cells() {
        RotationBoard::CELLS => 13,
        6 => 21,
        9 => 31,
        _ => 45,
    }
}

/// All the boards at each distance from a solved one, in turn, until they grow too many.
pub fn levels(solved: &Puzzle) -> impl Iterator<Item = Vec<Puzzle>> + use<> {
    const MOST_AT_A_DISTANCE: usize = 5000;
    let mut seen = FxHashSet::from_iter([solved.board().clone()]);
    std::iter::successors(Some(vec![solved.clone()]), move |level| {
        let neighbours =
            level.iter().flat_map(|puzzle| puzzle.shape().moves().iter().filter_map(|&step| puzzle.after(&[step])));
        let next: Vec<Puzzle> = neighbours.filter(|puzzle| seen.insert(puzzle.board().clone())).collect();
        (1..=MOST_AT_A_DISTANCE).contains(&next.len()).then_some(next)
    })
}

/// A solvable puzzle with its answer.
pub fn question(puzzle: Puzzle, oracle: &DistanceOracle) -> Result<Question> {
    let moves = oracle.shortest(&puzzle)?.ok_or_else(|| Error::from(Stop::Limit(Limit::Time)))?;
    Ok(Question { puzzle, moves: Some(moves) })
}

/// Whether the blank is in row `row`, taken modulo the board's height.
fn has_blank_in_row(puzzle: &Puzzle, row: usize) -> bool {
    let board = puzzle.board().as_sliding();
    board.is_some_and(|board| board.blank() / board.size().width() == row % board.size().height())
}

/// Whether two first moves each start a shortest solution.
fn is_tied(puzzle: &Puzzle, distance: usize, oracle: &DistanceOracle) -> Result<bool> {
    let mut nearer = 0;
    for next in puzzle.board().legal_moves().into_iter().filter_map(|step| puzzle.after(&[step])) {
        nearer += usize::from(oracle.distance(&next)?.exact().is_some_and(|moves| (moves as usize) < distance));
    }
    Ok(nearer > 1)
}
