//! *Telling boards*: those on which a well-known mistake gives a wrong answer, under most move orders and tie-breaks.
//! They are found by planting each mistake in a textbook A*. On other boards, some of these mistakes show once in forty.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::Result;
use crate::host::Watch;
use crate::puzzle::sliding::SlidingBoard;
use crate::puzzle::{Board, Move, Puzzle, Random, Size};

/// How many random walks from the goal are searched, and how long they are.
const WALKS: usize = 1200;
const LENGTHS: std::ops::Range<usize> = 8..23;
const BOARDS_A_MISTAKE: usize = 8;
/// A cost that no way to a board can beat.
const CLOSED: i32 = -1;
const MOST_EXPANDED: usize = 1500;

/// A mistake that makes a search find too long a way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SearchMistake {
    /// The heuristic counts the blank as a tile.
    BlankCounted,
    /// A board is marked as seen when it joins the queue, so that a shorter way to it is ignored.
    SeenTooSoon,
    /// The heuristic is doubled.
    Weighted,
    /// The queue is ordered by the heuristic alone.
    Greedy,
}

impl SearchMistake {
    pub const ALL: [Self; 4] = [Self::BlankCounted, Self::SeenTooSoon, Self::Weighted, Self::Greedy];
}

#[derive(Clone, Copy)]
enum TieBreak {
    Oldest,
    Newest,
    Deepest,
    Shallowest,
    /// As Python compares tuples that hold the board.
    ByBoard,
}

/// A way to write A* that is right in itself: its ties, its order of moves, and whether it reopens a closed board.
type Style = (TieBreak, [Move; 4], bool);

const STYLES: [Style; 14] = {
    use Move::{Down, Left, Right, Up};
    use TieBreak::{ByBoard, Deepest, Newest, Oldest, Shallowest};
    let (first, second) = ([Up, Down, Left, Right], [Right, Left, Down, Up]);
    [
        (Deepest, first, true),
        (Oldest, first, false),
        (ByBoard, first, false),
        (Newest, first, false),
        (Oldest, first, true),
        (ByBoard, first, true),
        (Shallowest, first, false),
        (Newest, first, true),
        (Shallowest, first, true),
        (Deepest, second, false),
        (Oldest, second, true),
        (Newest, second, true),
        (Oldest, [Left, Up, Right, Down], false),
        (Newest, [Down, Right, Up, Left], true),
    ]
};

/// A* on boards of up to 16 cells, each packed into four bits.
struct Textbook {
    size: Size,
    goal: u64,
    /// The distance of each tile from its home, by tile and cell.
    distances: [[u8; 16]; 16],
}

impl Textbook {
    fn new(goal: &SlidingBoard) -> Self {
        let (size, mut distances) = (goal.size(), [[0; 16]; 16]);
        for (tile, home) in goal.places().into_iter().enumerate() {
            (0..size.cells()).for_each(|cell| distances[tile][cell] = size.taxicab(cell, home.into()) as u8);
        }
        Self { size, goal: packed(goal.cells()), distances }
    }

    /// The length of the way that it finds. `None` if that takes too long.
    fn length(
        &self,
        start: &SlidingBoard,
        mistake: Option<SearchMistake>,
        (tie_break, order, reopens): Style,
    ) -> Option<usize> {
        let distance = |tile: usize, cell: usize| {
            i32::from(self.distances[tile][cell]) * i32::from(tile > 0 || mistake == Some(SearchMistake::BlankCounted))
        };
        let estimate = start.cells().iter().enumerate().map(|(cell, &tile)| distance(tile.into(), cell)).sum::<i32>();
        let mut queue = BinaryHeap::from([Reverse((0, 0, packed(start.cells()), 0, estimate, start.blank()))]);
        let (mut costs, mut count) = (FxHashMap::from_iter([(packed(start.cells()), 0)]), 0);
        for _ in 0..MOST_EXPANDED {
            let Reverse((_, _, board, cost, estimate, blank)) = queue.pop()?;
            if board == self.goal {
                return Some(cost as usize);
            }
            if !reopens && costs.insert(board, CLOSED) == Some(CLOSED) {
                continue;
            }
            for cell in order.into_iter().filter_map(|step| self.size.neighbour(blank, step)) {
                let tile = board >> shift(cell) & 15;
                let (next, cost) = (board ^ tile << shift(cell) ^ tile << shift(blank), cost + 1);
                if costs.get(&next).is_some_and(|&known| known <= cost || mistake == Some(SearchMistake::SeenTooSoon)) {
                    continue;
                }
                let tile = tile as usize;
                let estimate =
                    estimate + distance(tile, blank) - distance(tile, cell) + distance(0, cell) - distance(0, blank);
                let priority = match mistake {
                    Some(SearchMistake::Weighted) => cost + 2 * estimate,
                    Some(SearchMistake::Greedy) => estimate,
                    _ => cost + estimate,
                };
                count += 1;
                let tie = [count, -count, -cost, cost, 0][tie_break as usize];
                costs.insert(next, cost);
                queue.push(Reverse((priority, tie, next, cost, estimate, cell)));
            }
        }
        None
    }
}

/// The first cell is the most significant, so that packed boards compare as their lists do.
fn shift(cell: usize) -> usize {
    60 - 4 * cell
}

fn packed(cells: &[u16]) -> u64 {
    cells.iter().enumerate().map(|(cell, &tile)| u64::from(tile) << shift(cell)).sum()
}

/// What has been found for each goal. Finding it is slow, and a class asks for the same hundreds of times.
struct Memo<T>(Mutex<Vec<(Puzzle, T)>>);

impl<T: Clone> Memo<T> {
    fn get(&self, solved: &Puzzle) -> Option<T> {
        let known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.iter().find(|(own, _)| own == solved).map(|(_, value)| value.clone())
    }

    fn keep(&self, solved: &Puzzle, value: T) -> T {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((solved.clone(), value.clone()));
        value
    }
}

/// Boards that a textbook A* solves quickly, nearest first, each with its distance. There are none past 16 cells.
pub fn pool(solved: &Puzzle) -> Vec<(SlidingBoard, usize)> {
    static KNOWN: Memo<Vec<(SlidingBoard, usize)>> = Memo(Mutex::new(Vec::new()));
    KNOWN.get(solved).unwrap_or_else(|| KNOWN.keep(solved, walk_and_solve(solved)))
}

fn walk_and_solve(solved: &Puzzle) -> Vec<(SlidingBoard, usize)> {
    let Some(goal) = solved.classic_goal().filter(|goal| goal.size().cells() <= 16) else { return Vec::new() };
    let (textbook, mut random, mut seen) = (Textbook::new(goal), Random::new(3), FxHashSet::default());
    let mut pool = Vec::new();
    for length in LENGTHS.cycle().take(WALKS) {
        let (mut board, mut last) = (Board::from(goal.clone()), None);
        for _ in 0..length {
            let steps: Vec<Move> =
                board.legal_moves().into_iter().filter(|step| Some(step.inverse()) != last).collect();
            last = steps.get(random.below(steps.len().max(1))).copied().filter(|&step| board.try_play(step));
        }
        let board = board.as_sliding().filter(|board| seen.insert(packed(board.cells())));
        pool.extend(board.and_then(|board| Some((board.clone(), textbook.length(board, None, STYLES[0])?))));
    }
    pool.sort_by_key(|(_, distance)| *distance);
    pool
}

/// A few boards for each mistake, the most telling first.
pub fn boards(solved: &Puzzle, watch: &Watch) -> Result<Vec<Puzzle>> {
    static KNOWN: Memo<Vec<Puzzle>> = Memo(Mutex::new(Vec::new()));
    KNOWN.get(solved).map_or_else(|| Ok(KNOWN.keep(solved, find(solved, watch)?)), Ok)
}

fn find(solved: &Puzzle, watch: &Watch) -> Result<Vec<Puzzle>> {
    let pool = pool(solved);
    let Some(textbook) = solved.classic_goal().filter(|_| !pool.is_empty()).map(Textbook::new) else {
        return Ok(Vec::new());
    };
    let mut ranked = Vec::new();
    for mistake in SearchMistake::ALL {
        watch.check()?;
        // Where ties go to the shallowest board, counting the blank misleads on fewer than one board in a thousand.
        let more = if mistake == SearchMistake::BlankCounted { all_near(solved) } else { Vec::new() };
        let pool = [&pool[..], &more].concat();
        let chosen = choose(&textbook, &pool, mistake).into_iter();
        ranked.extend(chosen.enumerate().map(|(rank, board)| (rank, solved.with_board(board.clone().into()))));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    let mut seen = FxHashSet::default();
    Ok(ranked.into_iter().map(|(_, puzzle)| puzzle).filter(|puzzle| seen.insert(puzzle.cells())).collect())
}

/// Every board within 14 moves of a goal of up to 9 cells, nearest first, each with its distance.
fn all_near(solved: &Puzzle) -> Vec<(SlidingBoard, usize)> {
    const FARTHEST: usize = 14;
    let levels = super::levels(solved).take(if solved.shape().cells() <= 9 { FARTHEST + 1 } else { 0 });
    let near = levels.enumerate().flat_map(|(distance, level)| level.into_iter().map(move |puzzle| (puzzle, distance)));
    near.filter_map(|(puzzle, distance)| Some((puzzle.board().as_sliding()?.clone(), distance))).collect()
}

/// Boards that differ from the goal in only three cells at one end, and so deceive a goal test that looks at too little.
pub fn nearly_solved(solved: &Puzzle) -> Vec<Puzzle> {
    let Some(size) = solved.classic_goal().map(SlidingBoard::size).filter(|size| (6..=9).contains(&size.cells()))
    else {
        return Vec::new();
    };
    let (last, width) = (size.cells() - 1, size.width());
    let turned = |[first, second, third]: [usize; 3]| {
        let mut cells = solved.cells();
        cells.swap(first, second);
        cells.swap(second, third);
        solved.with_cells(&cells).ok().filter(Puzzle::is_solvable)
    };
    [[last - width, last - 1, last], [0, 1, width], [last - 2, last - 1, last]].into_iter().filter_map(turned).collect()
}

/// For each way round a row's end, the board that would be nearest to the goal if the blank could take that way. On a small
/// board of odd width it is solvable, and a search that lets the blank wrap solves it at once, illegally.
pub fn solved_by_wrapping(solved: &Puzzle) -> Vec<Puzzle> {
    let Some(goal) = solved.classic_goal().filter(|goal| (6..=9).contains(&goal.size().cells())) else {
        return Vec::new();
    };
    let size = goal.size();
    let row_ends = (1..size.height()).map(|row| row * size.width() - 1);
    let before = |step: fn(usize) -> [usize; 2]| {
        let [from, to] = row_ends.clone().map(step).min_by_key(|&[_, to]| size.taxicab(to, goal.blank()))?;
        let (mut board, (column, row)) = (Board::from(goal.clone()), size.locate(to));
        let (blank_column, blank_row) = size.locate(goal.blank());
        let along = std::iter::repeat_n(
            if column < blank_column { Move::Left } else { Move::Right },
            column.abs_diff(blank_column),
        );
        let across = std::iter::repeat_n(if row < blank_row { Move::Up } else { Move::Down }, row.abs_diff(blank_row));
        along.chain(across).all(|step| board.try_play(step)).then_some(())?;
        let mut cells = board.cells();
        cells.swap(from, to);
        solved.with_cells(&cells).ok().filter(Puzzle::is_solvable)
    };
    [before(|end| [end, end + 1]), before(|end| [end + 1, end])].into_iter().flatten().collect()
}

/// The mistake that, in some style, fails on most nearly the same boards as a program does. `runs` has each board that was
/// tried, and whether the program failed. `None` if no mistake agrees with three in four of them.
pub fn likeliest(mistakes: impl Iterator<Item = SearchMistake>, runs: &[(Puzzle, bool)]) -> Option<SearchMistake> {
    let textbook = Textbook::new(runs.first()?.0.classic_goal()?);
    let length = |puzzle: &Puzzle, mistake, style| textbook.length(puzzle.board().as_sliding()?, mistake, style);
    let shortest: Vec<_> = runs.iter().map(|(puzzle, _)| length(puzzle, None, STYLES[0])).collect();
    let agreement = |mistake| {
        let in_style = |style| {
            let is_predicted = |((puzzle, has_failed), shortest): &(&(Puzzle, bool), &Option<usize>)| {
                (length(puzzle, Some(mistake), style) != **shortest) == *has_failed
            };
            runs.iter().zip(&shortest).filter(is_predicted).count()
        };
        (STYLES.map(in_style).into_iter().max(), mistake)
    };
    let (agreed, mistake) = mistakes.map(agreement).max_by_key(|(agreed, _)| *agreed)?;
    let failures = runs.iter().filter(|(_, has_failed)| *has_failed).count();
    (failures >= 2 && 4 * agreed? >= 3 * runs.len()).then_some(mistake)
}

/// Each next board is the one that catches the mistake in most styles, above all in those that few boards catch so far.
fn choose<'a>(textbook: &Textbook, pool: &'a [(SlidingBoard, usize)], mistake: SearchMistake) -> Vec<&'a SlidingBoard> {
    const CANDIDATES_A_STYLE: usize = 4;
    let errs = |(board, distance): &(SlidingBoard, usize), style| {
        textbook.length(board, Some(mistake), style) > Some(*distance)
    };
    // Some styles err so seldom that the nearest boards of the others would all miss them.
    let nearest = |&style: &Style| (0..pool.len()).filter(move |&at| errs(&pool[at], style)).take(CANDIDATES_A_STYLE);
    let suspects: BTreeSet<usize> = STYLES.iter().flat_map(nearest).collect();
    let mut candidates: Vec<_> =
        suspects.into_iter().map(|at| (&pool[at].0, STYLES.map(|style| errs(&pool[at], style)))).collect();
    let (mut chosen, mut weights) = (Vec::new(), [1 << (2 * BOARDS_A_MISTAKE); STYLES.len()]);
    while chosen.len() < BOARDS_A_MISTAKE {
        let worth = |at: &usize| {
            candidates[*at].1.iter().zip(weights).map(|(&errs, weight)| u32::from(errs) * weight).sum::<u32>()
        };
        let Some(best) = (0..candidates.len()).rev().max_by_key(worth) else { break };
        let (board, catches) = candidates.remove(best);
        weights.iter_mut().zip(catches).for_each(|(weight, errs)| *weight >>= 2 * u32::from(errs));
        chosen.push(board);
    }
    chosen
}
