//! The *parts* of a Python solver: its heuristic, neighbours, goal test and solvability test. They are told by what they
//! do in real runs, as `observer.py` records it, and each is compared with the truth.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Location;
use crate::error::Result;
use crate::phrase::counted;
use crate::puzzle::sliding::{SlidingBoard, inversions};
use crate::puzzle::{Move, Puzzle};
use crate::read::words::has_word;
use crate::solver::DistanceOracle;
use crate::testing::audit::KnownMistake;
use crate::testing::cases::{SearchMistake, levels};
use crate::testing::run::Runner;
use crate::testing::run::edit::Edit;

/// Python's name for the code that is in no function.
const TOP_LEVEL: &str = "<module>";
/// A function that is called more often than this is no search, unless it calls itself.
const MOST_SEARCHES: usize = 40;

/// A function's file, and the line on which it is defined.
pub type Place = (String, usize);

#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Returned {
    Nothing(()),
    Other(()),
    Truth(f64),
    Number(f64),
    Board(Vec<Vec<u16>>),
    Boards(Vec<Vec<u16>>),
    /// Of anything but boards, with its length.
    List(usize),
    /// A few nodes, from a call that changed the board that it was given, and whether they all hold one board.
    Spoilt(bool),
}

impl Returned {
    fn number(&self) -> Option<f64> {
        if let Self::Number(value) = self { Some(*value) } else { None }
    }

    fn truth(&self) -> Option<f64> {
        if let Self::Truth(value) = self { Some(*value) } else { None }
    }
}

/// What one function did in one run, or in several together.
#[derive(Clone, Deserialize)]
pub struct Record {
    name: String,
    pub place: Place,
    /// How well its name suits a search for a shortest solution. It is negative for one such as `dfs`.
    merit: i32,
    /// In the order of their first calls.
    callers: Vec<Place>,
    /// In the run that had most.
    pub calls: usize,
    /// The most calls that were made during one of its own.
    span: usize,
    /// How deep in the stack it was first called.
    pub depth: usize,
    pub is_recursive: bool,
    takes_only_board: bool,
    /// It only hands out a field, whose value some other function has made.
    is_getter: bool,
    samples: Vec<(Option<Vec<u16>>, Returned)>,
    /// All the boards that the program gave it.
    pub met: Vec<Vec<u16>>,
    /// Those of them that the program had from the outset.
    pub given: Vec<Vec<u16>>,
    /// Its values on boards of tilesh's choosing, if it proved to be a function of the board alone.
    replays: Vec<(Vec<u16>, Option<f64>)>,
    /// The boards on which it would mislead a search, if those were asked for.
    pub predicted: Vec<Vec<u16>>,
    /// The line at which the order of the queue stops being g + h, as `priority.py` reads it, if that is in its file.
    priority: Option<(usize, SearchMistake)>,
    #[serde(default)]
    pub edits: Vec<Edit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Heuristic,
    Neighbours,
    GoalTest,
    SolvabilityTest,
}

impl Role {
    pub fn in_words(self) -> &'static str {
        ["heuristic", "function that finds neighbours", "goal test", "solvability test"][self as usize]
    }
}

#[derive(Clone, Serialize)]
pub struct Part {
    pub role: Role,
    #[serde(flatten)]
    pub location: Location,
    pub ok: bool,
    /// What it gets wrong, as a sentence about it.
    pub flaw: Option<String>,
    /// Boards on which that should make the program fail.
    #[serde(skip)]
    pub witnesses: Vec<Puzzle>,
    #[serde(skip)]
    pub place: Place,
}

/// Boards that show a part to be wrong, and how it is.
type Flaw = Option<(Vec<Puzzle>, String)>;

impl Record {
    pub fn location(&self, runner: &Runner) -> Option<Location> {
        match self.name.as_str() {
            TOP_LEVEL => Location::of_main_loop(runner, &self.place.0),
            name => Location::of_function(runner, &self.place.0, self.place.1, name),
        }
    }

    /// The samples that have a board, without those in which it returned nothing.
    fn results<'a>(&'a self, solved: &'a Puzzle) -> impl Iterator<Item = (Puzzle, &'a Returned)> + 'a {
        let samples = self.samples.iter().filter(|(_, returned)| *returned != Returned::Nothing(()));
        samples.filter_map(|(cells, returned)| Some((solved.with_cells(cells.as_ref()?).ok()?, returned)))
    }

    /// Its value on each board, if it always returns one of a kind that `read` takes, and the same for the same board.
    fn values(&self, solved: &Puzzle, read: fn(&Returned) -> Option<f64>) -> Option<Vec<(Puzzle, f64)>> {
        let seen = self.results(solved).map(|(puzzle, returned)| Some((puzzle.cells(), read(returned)?)));
        let (seen, mut values) = (seen.collect::<Option<Vec<_>>>().filter(|seen| !seen.is_empty())?, BTreeMap::new());
        for (cells, value) in
            seen.into_iter().chain(self.replays.iter().filter_map(|(cells, value)| Some((cells.clone(), (*value)?))))
        {
            (*values.entry(cells).or_insert(value) == value).then_some(())?;
        }
        values.into_iter().map(|(cells, value)| Some((solved.with_cells(&cells).ok()?, value))).collect()
    }
}

/// The records of several runs, as one for each function.
pub fn merged(runs: &[Vec<Record>]) -> Vec<Record> {
    let mut all: Vec<Record> = Vec::new();
    for record in runs.iter().flatten().cloned() {
        match all.iter_mut().find(|own| (&own.place, &own.name) == (&record.place, &record.name)) {
            Some(own) => {
                (own.calls, own.span) = (own.calls.max(record.calls), own.span.max(record.span));
                own.is_recursive |= record.is_recursive;
                own.callers.extend(record.callers);
                own.samples.extend(record.samples);
                own.replays.extend(record.replays);
                own.priority = own.priority.or(record.priority);
                if own.edits.is_empty() {
                    own.edits = record.edits;
                }
            }
            None => all.push(record),
        }
    }
    all
}

/// The parts among some functions. Of several that are wrong in one role, the innermost comes first.
pub fn parts(records: &[Record], solved: &Puzzle, runner: &Runner, oracle: &DistanceOracle) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    for record in records.iter().filter(|record| !record.is_recursive) {
        let found = [
            (Role::Heuristic, heuristic(record, solved, oracle)?),
            (Role::Neighbours, any_neighbours(record, records, solved)),
            (Role::GoalTest, goal_test(record, solved)),
            (Role::SolvabilityTest, solvability_test(record, solved)),
        ];
        let Some((role, flaw)) = found.into_iter().find_map(|(role, flaw)| Some((role, flaw?))) else { continue };
        if record.is_getter && role != Role::Heuristic {
            continue;
        }
        // A function that makes whatever move it is told to is not to blame for an illegal one.
        let makes_one_move = record.samples.iter().all(|(_, it)| matches!(it, Returned::Board(_)));
        let only_obeys = role == Role::Neighbours
            && makes_one_move
            && !record.takes_only_board
            && flaw.is_some()
            && !guards_one_direction(record, solved);
        let callers = || record.callers.iter().filter_map(|place| records.iter().find(|own| own.place == *place));
        let is_wrong = |own: &&Record| any_neighbours(own, records, solved).flatten().is_some();
        // Its other callers may ask for anything, as when they replay a wrong answer.
        if only_obeys
            && !callers().any(|own| is_wrong(&own))
            && callers().any(|own| lists_right_neighbours(own, solved))
        {
            continue;
        }
        let caller = callers().find(is_wrong).or_else(|| callers().next()).filter(|_| only_obeys);
        let may_miscount = role == Role::SolvabilityTest && flaw.is_some();
        let mut called = records.iter().filter(|own| may_miscount && own.callers.contains(&record.place));
        let counter = called.find_map(|own| Some((own, miscount(own, solved)?)));
        let (witnesses, flaw) = flaw.unzip();
        let (owner, flaw) = counter.map_or((caller.unwrap_or(record), flaw), |(own, flaw)| (own, Some(flaw)));
        let part = |location| Part {
            role,
            location,
            ok: flaw.is_none(),
            flaw,
            witnesses: witnesses.unwrap_or_default(),
            place: owner.place.clone(),
        };
        parts.extend(owner.location(runner).map(part).map(|part| (owner, part)));
    }
    parts.sort_by_key(|(owner, part)| (part.role, part.ok, owner.is_getter, std::cmp::Reverse(owner.depth)));
    parts.dedup_by_key(|(_, part)| (part.role, part.place.clone()));
    Ok(parts.into_iter().map(|(_, part)| part).collect())
}

/// Whether a function moves the blank only one way, and itself decides where it cannot.
fn guards_one_direction(record: &Record, solved: &Puzzle) -> bool {
    let step = |(puzzle, returned): (Puzzle, &Returned)| {
        let Returned::Board(boards) = returned else { return None };
        Some(boards.first()?.iter().position(|&tile| tile == 0)? as isize - puzzle.board().blank()? as isize)
    };
    let steps: BTreeSet<isize> = record.results(solved).filter_map(step).collect();
    steps.len() == 2 && steps.contains(&0)
}

/// Whether a part other than the heuristic is wrong. A wrong heuristic does not keep a search from its goal.
pub fn has_wrong_rule(records: &[Record], solved: &Puzzle) -> bool {
    let flaws = |own| [any_neighbours(own, records, solved), goal_test(own, solved), solvability_test(own, solved)];
    records.iter().filter(|own| !own.is_recursive).flat_map(flaws).any(|flaw| flaw.flatten().is_some())
}

fn any_neighbours(record: &Record, all: &[Record], solved: &Puzzle) -> Option<Flaw> {
    // A function may change a board that its caller has copied for it.
    let is_right_caller = |own: &Record| record.callers.contains(&own.place) && lists_right_neighbours(own, solved);
    let shared = shared_board(record, solved).filter(|_| !all.iter().any(is_right_caller));
    shared.or_else(|| neighbours(record, solved)).or_else(|| legal_moves(record, solved))
}

fn lists_right_neighbours(record: &Record, solved: &Puzzle) -> bool {
    matches!(neighbours(record, solved), Some(None))
}

/// The function that searches: the innermost that makes most of the program's calls within one of its own. It may be
/// the top level. `None` if the program runs several searches, since any of them may have given the answer.
pub fn search(records: &[Record]) -> Option<&Record> {
    let has_exact = records.iter().any(|record| record.merit > 0 && record.calls <= MOST_SEARCHES);
    let functions = || {
        let all = records.iter().filter(move |record| record.name != "<lambda>" && (record.merit >= 0 || !has_exact));
        all.filter(|record| record.calls <= MOST_SEARCHES || record.is_recursive)
    };
    // A program may spend much on other things, such as printing, so the top level counts for less.
    let longest = functions().map(|record| record.span / if record.name == TOP_LEVEL { 5 } else { 1 }).max()?;
    let search = functions().filter(|record| 2 * record.span >= longest).max_by_key(|record| record.depth)?;
    let search = with_pass(search, records);
    let is_shared = |record: &Record, other: &Record| {
        record.calls > MOST_SEARCHES && [search, other].iter().all(|own| record.callers.contains(&own.place))
    };
    let mut siblings = functions().filter(|other| other.place != search.place && other.depth == search.depth);
    (!siblings.any(|other| records.iter().any(|record| gives_boards(record) && is_shared(record, other))))
        .then_some(search)
}

/// The search with this word in its name.
pub fn search_named<'a>(records: &'a [Record], word: &str) -> Option<&'a Record> {
    let is_named =
        |own: &&Record| own.name.to_lowercase().replace('_', "").contains(word) && own.calls <= MOST_SEARCHES;
    records.iter().filter(is_named).max_by_key(|own| own.span).map(|search| with_pass(search, records))
}

/// The function that makes one pass of a search, if that is an iterative deepening. No one pass need make most of the calls.
fn with_pass<'a>(search: &'a Record, records: &'a [Record]) -> &'a Record {
    let expands = |own: &Record| records.iter().any(|it| gives_boards(it) && it.callers.contains(&own.place));
    let is_pass = |own: &&Record| own.is_recursive && own.callers.contains(&search.place) && expands(own);
    records.iter().find(is_pass).unwrap_or(search)
}

/// The line that gives the queue a wrong order, and its mistake.
pub fn wrong_priority(records: &[Record], runner: &Runner) -> Option<(Location, SearchMistake)> {
    let (record, (line, mistake)) = records.iter().find_map(|record| Some((record, record.priority?)))?;
    Some((Location::of_line(runner, &record.place.0, line, None)?, mistake))
}

fn gives_boards(record: &Record) -> bool {
    record.samples.iter().any(|(_, it)| matches!(it, Returned::Board(_) | Returned::Boards(_)))
}

/// The innermost function that is called once, and returns a long list. It reads off the path.
pub fn path_builder(records: &[Record]) -> Option<&Record> {
    let returns_path =
        |record: &&Record| record.calls <= 2 && record.samples.iter().any(|(_, it)| matches!(it, Returned::List(7..)));
    let is_named = |record: &Record| has_word(&record.name, &["path", "solution", "backtrack", "trace"]);
    records.iter().filter(returns_path).max_by_key(|record| (record.depth, is_named(record)))
}

fn shown(puzzle: &Puzzle) -> String {
    format!("`{}`", puzzle.short_line(&puzzle.board().cells()))
}

fn correlation(pairs: &[(f64, f64)]) -> f64 {
    let mean = |of: fn(&(f64, f64)) -> f64| pairs.iter().map(of).sum::<f64>() / pairs.len() as f64;
    let (x, y) = (mean(|pair| pair.0), mean(|pair| pair.1));
    let spread = (mean(|pair| pair.0 * pair.0) - x * x) * (mean(|pair| pair.1 * pair.1) - y * y);
    (mean(|pair| pair.0 * pair.1) - x * y) / spread.sqrt()
}

fn manhattan(puzzle: &Puzzle, goal: &SlidingBoard) -> usize {
    let homes = goal.places();
    let tiles = (0..).zip(puzzle.board().cells()).filter(|&(_, tile)| tile > 0);
    tiles.map(|(cell, tile)| goal.size().taxicab(cell, homes[usize::from(tile)].into())).sum()
}

/// Whether a heuristic is never two too high. A longer way has at least two more moves, so such a one all but never misleads.
pub fn is_slight(heuristic: &Part, records: &[Record], solved: &Puzzle) -> bool {
    let record = records.iter().find(|own| heuristic.role == Role::Heuristic && own.place == heuristic.place);
    record.and_then(|own| own.values(solved, Returned::number)).zip(solved.classic_goal()).is_some_and(
        |(values, goal)| values.iter().all(|(puzzle, value)| *value < manhattan(puzzle, goal) as f64 + 2.0),
    )
}

/// A heuristic is called often, and its values rise with Manhattan distance. It is wrong if one is too high.
fn heuristic(record: &Record, solved: &Puzzle, oracle: &DistanceOracle) -> Result<Option<Flaw>> {
    let values = record.values(solved, Returned::number);
    let (Some(mut values), Some(goal)) = (values.filter(|_| record.calls >= 5), solved.classic_goal()) else {
        return Ok(None);
    };
    values.retain(|(puzzle, _)| puzzle.is_solvable());
    let manhattan = |puzzle: &Puzzle| manhattan(puzzle, goal);
    let pairs: Vec<(f64, f64)> = values.iter().map(|(puzzle, value)| (manhattan(puzzle) as f64, *value)).collect();
    // g + h looks like a heuristic too, but is no function of the board alone, and is not 0 at the goal.
    let is_of_board =
        !record.replays.is_empty() || values.iter().any(|(puzzle, value)| puzzle.is_solved() && *value == 0.0);
    let counts_inversions = values
        .iter()
        .all(|(puzzle, value)| puzzle.board().as_sliding().is_some_and(|it| inversions(it) as f64 == *value));
    if counts_inversions || !(is_of_board && values.len() >= 5 && correlation(&pairs) > 0.3) {
        return Ok(None);
    }
    let known = KnownMistake::of_values(&values, goal)
        .map(|known| format!(" In fact {}", known.explanation().split(" Change the").next().unwrap_or_default()));
    values.retain(|(puzzle, value)| *value > manhattan(puzzle) as f64);
    values.sort_by_key(|(puzzle, _)| manhattan(puzzle));
    for (puzzle, value) in values.into_iter().take(300) {
        if let Some(distance) =
            oracle.distance_up_to(&puzzle, value.ceil() as u32 - 1)?.exact().filter(|&own| f64::from(own) < value)
        {
            let flaw = format!(
                "gives {value} for {}, which is {} from solved.{}",
                shown(&puzzle),
                counted(distance, "move"),
                known.unwrap_or_default()
            );
            return Ok(Some(Some((vec![puzzle], flaw))));
        }
    }
    Ok(Some(None))
}

/// The function gives boards that are nearly all one move from its own. It may leave out a board that the search has
/// seen, so a move counts as missing only if it is never made from some cell.
fn neighbours(record: &Record, solved: &Puzzle) -> Option<Flaw> {
    let (mut legal, mut illegal, mut chances) =
        (0, Vec::new(), BTreeMap::<(usize, char), (Puzzle, Move, usize, bool)>::new());
    // A function for one direction may also return a list: of one board, or of none where its move is illegal.
    let lists_several =
        record.results(solved).any(|(_, it)| matches!(it, Returned::Boards(boards) if boards.len() > 1));
    for (puzzle, returned) in record.results(solved) {
        let (Returned::Board(boards) | Returned::Boards(boards)) = returned else { continue };
        let next: Vec<(Move, Vec<u16>)> = puzzle
            .board()
            .legal_moves()
            .into_iter()
            .filter_map(|step| Some((step, puzzle.after(&[step])?.cells())))
            .collect();
        for cells in boards.iter().filter(|cells| **cells != puzzle.cells()) {
            if next.iter().any(|(_, own)| own == cells) {
                legal += 1
            } else {
                // Even a wrong move only exchanges two cells. Other boards come from a set or a queue.
                (cells.iter().zip(puzzle.cells()).filter(|(new, old)| *new != old).count() == 2).then_some(())?;
                illegal.push((puzzle.clone(), solved.with_cells(cells).ok()?))
            }
        }
        for (step, cells) in next.into_iter().filter(|_| lists_several && matches!(returned, Returned::Boards(_))) {
            let chance =
                chances.entry((puzzle.board().blank()?, step.letter())).or_insert((puzzle.clone(), step, 0, false));
            (chance.2, chance.3) = (chance.2 + 1, chance.3 || boards.contains(&cells));
        }
    }
    (record.calls >= 3 && legal >= 3 && legal > 2 * illegal.len()).then_some(())?;
    let made = illegal.into_iter().next().map(|(from, to)| {
        let flaw = format!("leads from {} to {}, which is not one move away.", shown(&from), shown(&to));
        (needing_step(&from, &to, solved), flaw)
    });
    // A search that came by one way may never go back it, so one cell is not enough unless the chances were many.
    let never: Vec<_> = chances.into_values().filter(|&(.., count, was_made)| count >= 4 && !was_made).collect();
    let is_sure =
        |own: &&(Puzzle, Move, usize, bool)| own.2 >= 25 || never.iter().filter(|other| other.1 == own.1).count() >= 3;
    Some(made.or_else(|| {
        let (puzzle, step, ..) = never.iter().find(is_sure)?;
        Some((
            needing_step(puzzle, &puzzle.after(&[*step])?, solved),
            format!("never moves the blank {} from its place in {}.", step.direction(), shown(puzzle)),
        ))
    }))
}

/// `from`, after the boards from which the same step of the blank leads nearest to the goal. On those, a search that makes
/// that step though it is illegal, or lacks it though it is legal, soon goes wrong.
fn needing_step(from: &Puzzle, to: &Puzzle, solved: &Puzzle) -> Vec<Puzzle> {
    const NEAREST: usize = 300;
    const MOST: usize = 4;
    let near: Vec<Puzzle> = levels(solved).flatten().take(NEAREST).collect();
    let before = |(at, end): (usize, &Puzzle)| {
        let mut cells = end.cells();
        cells.swap(from.board().blank()?, to.board().blank().filter(|&blank| end.board().blank() == Some(blank))?);
        solved.with_cells(&cells).ok().filter(|start| !near[..at].contains(start))
    };
    near.iter().enumerate().filter_map(before).take(MOST).chain([from.clone()]).collect()
}

/// The function gives something for each move, but spoils its own board on the way.
fn shared_board(record: &Record, solved: &Puzzle) -> Option<Flaw> {
    let is_spoilt = |(_, returned): &(Puzzle, &Returned)| matches!(returned, Returned::Spoilt(_));
    let (mut spoilt, others): (Vec<_>, Vec<_>) = record.results(solved).partition(is_spoilt);
    // A search also changes its arguments, such as its queue, but it makes far more calls.
    let enough = if spoilt.iter().all(|(_, returned)| **returned == Returned::Spoilt(true)) { 1 } else { 2 };
    let (puzzle, _) = (spoilt.len() >= enough.max(others.len()) && record.span < 500).then(|| spoilt.swap_remove(0))?;
    let flaw = format!(
        "changes the board that it is given, {}. Copy the board before each move, and its rows too.",
        shown(&puzzle)
    );
    Some(Some((vec![puzzle], flaw)))
}

/// The function lists the moves themselves, in any notation. Their number must be that of the legal ones.
fn legal_moves(record: &Record, solved: &Puzzle) -> Option<Flaw> {
    let mut counts = BTreeMap::new();
    for (puzzle, returned) in record.results(solved) {
        let Returned::List(count @ 1..=4) = returned else { return None };
        (counts.entry(puzzle.board().blank()).or_insert((puzzle, *count)).1 == *count).then_some(())?;
    }
    let (right, wrong): (Vec<_>, Vec<_>) =
        counts.into_values().partition(|(puzzle, count)| puzzle.board().legal_moves().len() == *count);
    let varies = right.iter().chain(&wrong).any(|(_, count)| Some(count) != right.first().map(|first| &first.1));
    (varies && right.len() >= 2 && right.len() + wrong.len() >= 4).then(|| {
        let (puzzle, count) = wrong.into_iter().next()?;
        let flaw = format!(
            "gives {} for {}, which has {}.",
            counted(count, "move"),
            shown(&puzzle),
            puzzle.board().legal_moves().len()
        );
        Some((vec![puzzle], flaw))
    })
}

/// A goal test is called often, and says yes at most to the last board of a run.
fn goal_test(record: &Record, solved: &Puzzle) -> Option<Flaw> {
    let values = record.values(solved, Returned::truth)?;
    let accepted = || values.iter().filter(|(_, value)| *value > 0.0).map(|(puzzle, _)| puzzle);
    let is_yes = |(_, returned): &(Puzzle, &Returned)| matches!(returned, Returned::Truth(value) if *value > 0.0);
    let is_rare = 10 * record.results(solved).filter(is_yes).count() <= record.results(solved).count() + 50
        && 3 * accepted().count() <= values.len() + 3
        && accepted().any(Puzzle::is_solved);
    // A test of the blank's place, such as whether it is at an edge, is also true of the goal.
    let is_at_home = |puzzle: &Puzzle| puzzle.board().blank() == solved.board().blank();
    let reads_tiles =
        accepted().count() == 1 || values.iter().any(|(puzzle, value)| *value == 0.0 && is_at_home(puzzle));
    (record.calls >= 3 && is_rare && reads_tiles).then(|| {
        accepted()
            .find(|puzzle| !puzzle.is_solved())
            .map(|it| (vec![it.clone()], format!("takes {} for the goal.", shown(it))))
    })
}

/// The flaw of a function that counts inversions, and counts them wrongly. Some right tests take the blank for the last tile.
fn miscount(record: &Record, solved: &Puzzle) -> Option<String> {
    let values = record.values(solved, Returned::number)?;
    let boards = values.iter().filter_map(|(puzzle, _)| puzzle.board().as_sliding());
    let pairs: Vec<(f64, f64)> = boards.clone().zip(&values).map(|(it, own)| (inversions(it) as f64, own.1)).collect();
    let size = solved.board().size()?;
    // As the last tile, the blank is out of order with each tile after it.
    let counts_blank = size.width().is_multiple_of(2)
        && boards.zip(&pairs).all(|(it, (right, value))| right + (size.cells() - 1 - it.blank()) as f64 == *value);
    let ((puzzle, _), (right, value)) = values.iter().zip(&pairs).find(|(_, (right, value))| right != value)?;
    (correlation(&pairs) > 0.6 && !counts_blank)
        .then(|| format!("counts {value} inversions in {}, which has {right} without the blank.", shown(puzzle)))
}

/// A solvability test is called once, and says yes to some boards and no to others. Either answer may mean solvable.
fn solvability_test(record: &Record, solved: &Puzzle) -> Option<Flaw> {
    let values = record.values(solved, Returned::truth)?;
    let yes = values.iter().filter(|(_, value)| *value > 0.0).count();
    // The goal test of a search that gives up at once is called as seldom.
    values.iter().any(|(puzzle, value)| puzzle.is_solved() != (*value > 0.0)).then_some(())?;
    // A search may also say yes or no, but it does far more.
    (record.calls <= 2 && record.span < 3000 && yes.min(values.len() - yes) * 8 >= values.len() && values.len() >= 4)
        .then_some(())?;
    let errs =
        |means: bool| values.iter().filter(move |(puzzle, value)| puzzle.is_solvable() != ((*value > 0.0) == means));
    let wrong = [true, false].map(errs).into_iter().min_by_key(|wrong| wrong.clone().count())?;
    Some(wrong.min_by_key(|(puzzle, _)| !puzzle.is_solvable()).map(|(puzzle, _)| {
        let truth = if puzzle.is_solvable() { "solvable" } else { "unsolvable" };
        (vec![puzzle.clone()], format!("is wrong about {}, which is {truth}.", shown(puzzle)))
    }))
}
