//! Answers that are a path: the boards from the start to the goal.
//!
//! A program often prints more boards than its answer: the start, the goal, and the trace of its search. So the boards
//! are first split into *stretches* of consecutive boards, and each stretch is judged on its own.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::mentions::is_direction;
use super::sheet::{SEARCHES, Sheet, unclear};
use super::{Attempt, Form, Order};
use crate::error::Error;
use crate::phrase::grouped;
use crate::puzzle::{Board, Labels, Move, Puzzle};
use crate::read::boards::{Found, Role};
use crate::read::words::{has_word, is_in};

pub(super) struct Path {
    pub attempt: Attempt,
    pub boards: usize,
    /// From its first board to its last, in bytes.
    pub span: Range<usize>,
    /// It is the path that a test expects, and not the program's own.
    pub is_expected: bool,
    /// Why it cannot be blamed.
    pub doubt: Option<Error>,
}

impl Path {
    /// Whether it is printed from its last board to its first.
    pub fn is_backwards(&self) -> bool {
        self.attempt.order != Order::Forwards
    }
}

/// One board of the text.
#[derive(Clone)]
struct Step<'a> {
    /// The board, or what is wrong with it.
    board: Result<Board, &'a str>,
    found: &'a Found,
    /// The text just before it, and that just after it.
    caption: &'a str,
    sequel: &'a str,
    /// The words between it and the board before.
    gap: Vec<String>,
    /// Its title calls it the goal. If only the start comes before it, it restates the task and is not a move.
    is_titled_goal: bool,
    /// The words before it say that a search is at work, as in "The best state to expand".
    is_titled_visit: bool,
    /// An ellipsis stands before it, so boards may have been left out.
    follows_ellipsis: bool,
    /// The text before it, and that after it, may hold a board that was not read.
    unread_beside: [bool; 2],
}

/// Words with which programs announce each board that their search visits.
const VISIT_WORDS: &str = "expand expanding visiting exploring examining popped dequeued considering";
/// A board after one of these, on the line of another, is only a field of that one's node.
const PARENT_WORDS: &str = "parent parinte padre pai father";
/// Boards under one of these are what a search could do next, so those around them are its trace.
const CHILD_WORDS: &str = "children successors neighbors neighbours";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Solves,
    /// Legal, but it ends elsewhere.
    Unfinished,
    /// Some board is not one move from the last.
    Broken,
    /// The boards that a search visited, in its own order.
    Trace,
}

struct Stretch {
    path: Path,
    outcome: Outcome,
    /// The indices of its boards, counted in the order of the text.
    places: Range<usize>,
    /// Its first board is the start, or one move from it.
    is_from_start: bool,
    /// How often a board is not one move from the last.
    jumps: usize,
    /// Each board is one move from some earlier one.
    is_tree: bool,
}

/// The boards that have the puzzle's shape, or nearly. A packed board may have lost its leading 0, as a number does.
pub(super) fn of_shape(mut boards: Vec<Found>, text: &str, puzzle: &Puzzle) -> Vec<Found> {
    let count = puzzle.board().cells().len();
    for found in boards.iter_mut().filter(|found| found.board.is_err() && found.span.len() + 1 == count) {
        let restored = format!("{}:0{}", puzzle.shape(), &text[found.span.clone()]).parse();
        found.board = restored.map_or(found.board.clone(), |board| Ok((board, Labels::default())));
    }
    boards.retain(|found| {
        found.valid().map_or(found.cells.len().abs_diff(count) <= 1, |own| own.shape() == puzzle.shape())
    });
    boards
}

/// The same boards with their rows as columns, if the start or a board beside it is then among them.
pub(super) fn transposed(boards: &[Found], puzzle: &Puzzle) -> Option<Vec<Found>> {
    let size = puzzle.board().size()?;
    let turn = |(board, labels): (Board, Labels)| {
        let cells = board.cells();
        let by_rows: Vec<u16> =
            (0..cells.len()).map(|at| size.locate(at)).map(|(x, y)| cells[x * size.height() + y]).collect();
        (Board::sliding(size, &by_rows).unwrap_or(board), labels)
    };
    let turned: Vec<Found> =
        boards.iter().cloned().map(|found| Found { board: found.board.map(turn), ..found }).collect();
    let has = |boards: &[Found], wanted: &Board| boards.iter().any(|found| found.valid() == Some(wanted));
    let appears = |wanted: &Board| has(&turned, wanted) && !has(boards, wanted);
    let begins_at_first_move =
        !has(boards, puzzle.board()) && neighbours(puzzle.board()).any(|(_, next)| appears(&next));
    (appears(puzzle.board()) || begins_at_first_move).then_some(turned)
}

/// The paths among some boards, and whether any of the boards are a trace.
pub(super) fn paths(sheet: &Sheet, boards: &[Found]) -> (Vec<Path>, bool) {
    let (steps, puzzle) = (steps(sheet, boards), sheet.terms.start);
    let (forwards, mut backwards) = (stretches(&steps, puzzle, false), stretches(&reversed(&steps), puzzle, true));
    let has_trace = forwards.iter().any(|stretch| stretch.outcome == Outcome::Trace);
    let solves = |stretch: &Stretch| stretch.outcome == Outcome::Solves;
    let mut is_taken = vec![false; steps.len()];
    // Read backwards, the last board of any long stretch would solve a start that is one move from the goal.
    let mut is_in_long_stretch = vec![false; steps.len()];
    for stretch in forwards.iter().filter(|stretch| stretch.path.boards > 2) {
        is_in_long_stretch[stretch.places.clone()].fill(true);
    }
    backwards.retain(|stretch| stretch.path.boards > 1 || !is_in_long_stretch[stretch.places.start]);
    let (right, wrong): (Vec<_>, Vec<_>) = forwards.into_iter().chain(backwards).partition(solves);
    let mut right: Vec<Stretch> =
        right.into_iter().filter(|stretch| !stretch.path.is_backwards() || stretch.path.attempt.written > 0).collect();
    // A stretch of only one or two boards counts as a path only if no correct stretch has more boards.
    let fullest = right.iter().map(|stretch| stretch.path.boards.min(3)).max().unwrap_or(0);
    right.retain(|stretch| {
        let is_new = stretch.path.boards >= fullest && is_taken[stretch.places.clone()].iter().all(|taken| !taken);
        is_taken[stretch.places.clone()].iter_mut().for_each(|taken| *taken |= is_new);
        is_new
    });
    if let Some(last) = right.iter_mut().filter(|own| !own.path.is_backwards()).max_by_key(|own| own.places.end) {
        last.path.doubt = last.path.doubt.take().or_else(|| overshoot(&steps, last, puzzle));
    }
    let searches: Vec<&String> = right.iter().take(16).filter_map(|own| search_name(&steps, own)).collect();
    let is_other_search =
        |own: &Stretch| !searches.is_empty() && search_name(&steps, own).is_some_and(|name| !searches.contains(&name));
    let wrong =
        wrong.into_iter().filter(|own| own.outcome != Outcome::Trace && !(has_trace && resumes(own, &steps, puzzle)));
    let blamed: Vec<Stretch> = match right.iter().map(|stretch| stretch.places.end).max() {
        Some(end) => {
            let is_free = |stretch: &Stretch| !is_taken[stretch.places.clone()].contains(&true);
            wrong
                .filter(|stretch| {
                    is_free(stretch) && is_another_answer(stretch, if is_other_search(stretch) { 0 } else { end })
                })
                .collect()
        }
        None => likeliest(wrong, has_trace).map(|own| doubted_if_cut_out(own, &steps)).into_iter().collect(),
    };
    (right.into_iter().chain(blamed).map(|stretch| stretch.path).collect(), has_trace)
}

/// Whether a stretch only goes on from boards that had not come to the goal, in the same words. A search may visit its start again.
fn resumes(stretch: &Stretch, steps: &[Step], puzzle: &Puzzle) -> bool {
    let (first, last) = (&steps[stretch.places.start], steps.get(stretch.places.start.wrapping_sub(1)));
    let is_unsolved = |step: &Step| step.board.as_ref().is_ok_and(|own| !puzzle.is_goal(own));
    !first.gap.is_empty() && last.is_some_and(|last| last.gap == first.gap && is_unsolved(last))
}

fn search_name<'a>(steps: &'a [Step], stretch: &Stretch) -> Option<&'a String> {
    steps[stretch.places.start].gap.iter().rfind(|word| is_in(word, SEARCHES))
}

/// The doubt about a right path after which the text ends with a board or two that look like more of its steps.
fn overshoot(steps: &[Step], right: &Stretch, puzzle: &Puzzle) -> Option<Error> {
    let (goal, next) = (&steps[right.places.end - 1], steps.get(right.places.end)?);
    let is_one_on = goal.board.iter().zip(&next.board).any(|(goal, next)| move_between(goal, next).is_some());
    let is_new = next.board != goal.board && next.board.as_ref() != Ok(puzzle.board()) && next.found.role.is_none();
    let is_step =
        is_new && (next.gap == goal.gap || is_one_on) && steps.len() - right.places.end <= 2 && right.path.boards > 2;
    let message = format!(
        "the path reaches the goal, but the board on line {} may be one more step",
        grouped(next.found.lines.start + 1)
    );
    is_step.then(|| unclear(message, "print nothing like a step after the goal"))
}

/// Whether a wrong stretch is a separate answer, in a text whose last correct stretch ends at board `end`. An
/// unfinished stretch before that is more likely an early iteration of the search, and a tree is more likely its trace.
fn is_another_answer(stretch: &Stretch, end: usize) -> bool {
    let is_path = match stretch.outcome {
        Outcome::Unfinished => stretch.places.start >= end,
        _ => 2 * stretch.jumps < stretch.path.boards && !stretch.is_tree,
    };
    is_path && stretch.is_from_start && !stretch.path.is_backwards() && stretch.path.boards > 2
}

/// The wrong stretch that is most like an answer, in a text that has no right one.
fn likeliest(wrong: impl Iterator<Item = Stretch>, has_trace: bool) -> Option<Stretch> {
    let is_path = |stretch: &Stretch| {
        let (boards, length) = (stretch.path.boards, stretch.path.attempt.written);
        let is_chain = 2 * stretch.jumps < boards;
        length > 0
            && (stretch.jumps < 2 || stretch.jumps < length)
            && (stretch.is_from_start || is_chain && boards > 2)
            && (!has_trace || is_chain && boards > 2 && !stretch.path.is_backwards() && stretch.is_from_start)
    };
    wrong.filter(is_path).max_by_key(|stretch| {
        (stretch.is_from_start, stretch.path.boards, stretch.path.attempt.moves.len(), !stretch.path.is_backwards())
    })
}

/// Among many other boards, a few that break off at once or share a line with those may be nodes beside their parents.
fn doubted_if_cut_out(mut wrong: Stretch, steps: &[Step]) -> Stretch {
    let line = |at: usize| steps.get(at).map(|step| step.found.lines.start);
    let first = wrong.places.start;
    let is_cut_out = line(first.wrapping_sub(1)) == line(first) || wrong.path.attempt.legal() == 0;
    if steps.len() > 2 * wrong.path.boards && is_cut_out {
        let message = format!("no path stands out from the other boards on line {}", grouped(wrong.path.attempt.line));
        wrong.path.doubt.get_or_insert_with(|| unclear(message, "print the boards of the path alone"));
    }
    wrong
}

/// The boards, with the words between them. A damaged one counts only where it is laid out like its neighbours.
fn steps<'a>(sheet: &'a Sheet, boards: &'a [Found]) -> Vec<Step<'a>> {
    const MOST_WORDS: usize = 40;
    let (mut steps, mut tokens, puzzle) =
        (Vec::<Step>::new(), sheet.lines.iter().flatten().peekable(), sheet.terms.start);
    let between = |next: usize| {
        let start = next.checked_sub(1).map_or(0, |before| boards[before].span.end);
        sheet.text.get(start..boards.get(next).map_or(sheet.text.len(), |found| found.span.start)).unwrap_or_default()
    };
    let unread: Vec<bool> =
        (0..=boards.len()).map(|next| has_all_tiles(between(next), puzzle.shape().cells())).collect();
    for (at, found) in boards.iter().enumerate() {
        let before: Vec<_> =
            std::iter::from_fn(|| tokens.next_if(|token| token.span().start < found.span.start)).collect();
        let is_wording = |token: &&crate::read::token::Token| {
            token.end - token.start > 1 && !is_direction(**token, sheet.text, puzzle.shape())
        };
        let gap = sheet.wording(before[before.len().saturating_sub(MOST_WORDS)..].iter().copied().filter(is_wording));
        let is_expected = gap.iter().any(|word| is_in(word, "expected desired wanted target failed unable"));
        let is_titled_visit = gap.iter().any(|word| is_in(word, VISIT_WORDS));
        let follows_ellipsis = before.iter().any(|token| sheet.is_ellipsis(**token) || token.text(sheet.text) == "⋮");
        let last = steps.last().and_then(|step| step.board.as_ref().ok()).unwrap_or(puzzle.board());
        let board = match &found.board {
            Ok((own, _)) if found.is_blank_guessed => Ok(with_likelier_blank(own, last, puzzle.board())),
            Ok((own, _)) => Ok(own.clone()),
            Err(damage) => Err(damage.message.as_str()),
        };
        let is_titled_goal = found.role == Some(Role::Goal) && !gap.is_empty();
        // A goal that is titled "expected" or the like was not reached by the program, so it is left out of the path.
        let is_unreached = is_expected && board.as_ref().is_ok_and(|board| puzzle.is_goal(board));
        let is_parent =
            at > 0 && !between(at).contains('\n') && gap.last().is_some_and(|word| is_in(word, PARENT_WORDS));
        if !is_unreached && !is_parent {
            let (caption, unread_beside) = (between(at), [unread[at], unread[at + 1]]);
            steps.push(Step {
                board,
                found,
                caption,
                sequel: between(at + 1),
                gap,
                is_titled_goal,
                is_titled_visit,
                follows_ellipsis,
                unread_beside,
            });
        }
    }
    let belongs = |at: usize| {
        let (own, neighbours) =
            (&steps[at], [at.wrapping_sub(1), at + 1].map(|at| steps.get(at).filter(|step| step.board.is_ok())));
        let has_same_shape = neighbours.iter().flatten().any(|other| other.found.lines.len() == own.found.lines.len());
        let is_in_step = match neighbours {
            [Some(_), Some(_)] => true,
            [Some(before), None] => before.gap == own.gap,
            [None, next] => next.zip(steps.get(at + 2)).is_some_and(|(next, after)| next.gap == after.gap),
        };
        // A goal that is named after the first board only restates the task, unless a path runs back from it.
        let leads_on = |next: &Step| {
            next.found.role.is_none()
                && own.board.iter().zip(&next.board).any(|(own, next)| move_between(own, next).is_some())
        };
        let is_restated = own.is_titled_goal && at > 0 && !puzzle.is_solved() && !neighbours[1].is_some_and(leads_on);
        own.board.is_ok() && !is_restated || own.board.is_err() && has_same_shape && is_in_step
    };
    (0..steps.len()).filter(|&at| belongs(at)).map(|at| steps[at].clone()).collect()
}

/// Whether a text opens by saying that more boards are not shown, as "... and 3 more" does.
fn tells_of_omission(text: &str) -> bool {
    let near = &text[..text.floor_char_boundary(200)];
    near.lines().filter(|line| line.contains(|c: char| c.is_alphabetic() || c == '.' || c == '…')).take(2).any(|line| {
        line.trim_start().starts_with(['.', '…']) || has_word(line, &["more", "omitted", "truncated", "skipped"])
    })
}

/// Whether a text has every tile of a board with this many cells.
fn has_all_tiles(text: &str, cells: usize) -> bool {
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok());
    // Its rows may be packed.
    let rows = text.lines().filter(|line| cells <= 10 && !line.contains(|c: char| c.is_alphabetic() || c == '.'));
    let digits = rows.flat_map(str::chars).filter_map(|digit| Some(digit.to_digit(10)? as usize));
    let tiles: FxHashSet<usize> = numbers.chain(digits).filter(|tile| (1..cells).contains(tile)).collect();
    cells > 4 && tiles.len() + 1 == cells
}

/// Corrects a blank that was guessed to be at the end of its row. Pasting can lose leading spaces, so the blank may be
/// at the start of the row instead. It is moved there if only that fits the path.
fn with_likelier_blank(board: &Board, last: &Board, start: &Board) -> Board {
    let mut other = board.clone();
    while other.try_play(Move::Left) {}
    let fits = |board: &Board| board == start || move_between(last, board).is_some();
    if !fits(board) && fits(&other) { other } else { board.clone() }
}

fn reversed<'a>(steps: &[Step<'a>]) -> Vec<Step<'a>> {
    let step = |at: usize| Step {
        gap: steps.get(at + 1).map(|next| next.gap.clone()).unwrap_or_default(),
        ..steps[at].clone()
    };
    (0..steps.len()).rev().map(step).collect()
}

fn neighbours(board: &Board) -> impl Iterator<Item = (Move, Board)> {
    board.shape().moves().iter().filter_map(|&step| {
        let mut next = board.clone();
        next.try_play(step).then_some((step, next))
    })
}

/// Whether some boards include the start, or else two of the boards that are one move from it. It is not enough that a
/// path from elsewhere passes through them, as any may that ends nearby.
pub(super) fn show_start(boards: &[Found], start: &Board) -> bool {
    let boards: Vec<&Board> = boards.iter().filter_map(Found::valid).collect();
    let first = boards.iter().position(|&own| own == start || move_between(start, own).is_some());
    let is_passed = first.is_some_and(|at| at > 0 && move_between(boards[at - 1], boards[at]).is_some());
    let near = neighbours(start).filter(|(_, next)| boards.contains(&next)).count();
    !is_passed && (boards.contains(&start) || near >= 2)
}

/// Whether the goal comes after a board beside it. A search may print the goal as it makes it, and other boards afterwards.
pub(super) fn meet_goal(boards: &[Found], start: &Puzzle) -> bool {
    let Some(goal) = start.classic_goal().cloned().map(Board::from) else { return false };
    let near: Vec<Board> = neighbours(&goal).map(|(_, next)| next).collect();
    let untitled = boards.iter().filter(|found| found.role.is_none()).filter_map(Found::valid);
    untitled.skip_while(|&own| !near.contains(own)).any(|own| *own == goal)
}

pub(super) fn move_between(from: &Board, to: &Board) -> Option<Move> {
    neighbours(from).find(|(_, next)| next == to).map(|(step, _)| step)
}

fn stretches(steps: &[Step], puzzle: &Puzzle, is_backwards: bool) -> Vec<Stretch> {
    let (mut stretches, mut first, mut is_chain) = (Vec::new(), 0, true);
    for at in 1..=steps.len() {
        let boards = steps.get(at).and_then(|step| steps[at - 1].board.as_ref().ok().zip(step.board.as_ref().ok()));
        is_chain &= boards.is_some_and(|(last, own)| last == own || move_between(last, own).is_some());
        if at == steps.len() || starts_stretch(steps, first, at, is_chain, puzzle) {
            let places = if is_backwards { steps.len() - at..steps.len() - first } else { first..at };
            let is_echo = at - first == 1 && steps[first].is_titled_goal && !puzzle.is_solved();
            stretches.extend((!is_echo).then(|| judge(&steps[first..at], places, puzzle, is_backwards)));
            (first, is_chain) = (at, true);
        }
    }
    stretches
}

/// Whether board `at` starts a new stretch. `is_chain` says that each board from `first` to it is one move from the last.
fn starts_stretch(steps: &[Step], first: usize, at: usize, is_chain: bool, puzzle: &Puzzle) -> bool {
    let is_start = |step: &Step| step.board.as_ref() == Ok(puzzle.board());
    let is_goal = |step: &Step| step.board.as_ref().is_ok_and(|board| puzzle.is_goal(board));
    let (last, own, next) = (&steps[at - 1], &steps[at], steps.get(at + 1));
    let keeps_wording = at - 1 > first && own.gap == last.gap;
    if is_start(own) {
        // The start board begins a new stretch, unless a path has legally returned to it with the same wording.
        return !(is_chain && keeps_wording && (!is_goal(last) || puzzle.is_solved()) && !is_start(last));
    }
    if is_goal(last) && !is_start(last) {
        return !(is_chain && keeps_wording && !is_goal(own));
    }
    if is_goal(own) && (!is_chain || own.is_titled_goal) && at - 1 == first && is_start(last) {
        return true;
    }
    // After a trace, a heading may introduce a path that leaves out the start board.
    let is_near_start = own.board.as_ref().is_ok_and(|board| move_between(puzzle.board(), board).is_some());
    is_near_start && at - 1 > first && own.gap != last.gap && next.is_none_or(|next| next.gap != own.gap)
}

fn judge(steps: &[Step], places: Range<usize>, puzzle: &Puzzle, is_backwards: bool) -> Stretch {
    let (first, end) = (steps[0].found, steps[steps.len() - 1].found);
    let mut attempt = Attempt::new(puzzle, Form::Boards, first.lines.start.min(end.lines.start) + 1);
    let (mut last, mut jumps, mut doubt) = (Some(puzzle.board()), 0, None);
    for (at, step) in steps.iter().enumerate().filter(|&(at, step)| at == 0 || step.board != steps[at - 1].board) {
        if at == 0 && step.board.as_ref() == Ok(puzzle.board()) {
            continue;
        }
        let played = last.zip(step.board.as_ref().ok()).and_then(|(last, board)| move_between(last, board));
        if played.is_none() && at > 0 && (step.follows_ellipsis || steps[at - 1].follows_ellipsis && is_backwards) {
            let message = format!("`...` near line {} leaves boards out", grouped(step.found.lines.start + 1));
            doubt.get_or_insert_with(|| unclear(message, "print every board of the path"));
        }
        if played.is_none() && step.unread_beside[usize::from(is_backwards)] {
            doubt.get_or_insert_with(|| unread_board(step));
        }
        jumps += usize::from(played.is_none());
        attempt.follow(played.ok_or_else(|| if jumps == 1 { obstacle(step, at) } else { String::new() }));
        last = step.board.as_ref().ok();
    }
    let ends_solved = last.is_some_and(|board| puzzle.is_goal(board));
    let final_step = &steps[steps.len() - 1];
    if !ends_solved && final_step.unread_beside[usize::from(!is_backwards)] {
        doubt.get_or_insert_with(|| unread_board(final_step));
    }
    if !ends_solved && !is_backwards && tells_of_omission(final_step.sequel) {
        let message = format!("the text after line {} leaves boards out", grouped(final_step.found.lines.end));
        doubt.get_or_insert_with(|| unclear(message, "print every board of the path"));
    }
    let is_tree = !(jumps == 0 && ends_solved) && is_search_tree(steps, puzzle.board());
    let is_titled_trace = steps.len() > 1 && steps[1..].iter().all(|step| step.is_titled_visit);
    let lists_children = steps.iter().any(|step| step.gap.last().is_some_and(|word| is_in(word, CHILD_WORDS)));
    let outcome = match jumps {
        0 if ends_solved => Outcome::Solves,
        // Many searches stop at the goal without printing it.
        _ if is_titled_trace && is_tree || lists_children => Outcome::Trace,
        0 => Outcome::Unfinished,
        _ if steps.len() >= 8 && 2 * jumps > steps.len() => Outcome::Trace,
        _ if (ends_solved || jumps > 1) && is_tree => Outcome::Trace,
        _ => Outcome::Broken,
    };
    let is_from_start = !attempt.moves.is_empty() || steps[0].board.as_ref() == Ok(puzzle.board());
    let span = first.span.start.min(end.span.start)..first.span.end.max(end.span.end);
    let is_expected = steps.len() > 2
        && [first, end]
            .iter()
            .any(|found| found.title.iter().any(|word| word == "expected") && found.span.start == span.start);
    if is_backwards {
        attempt.order = Order::of_backward_path(&steps.iter().rev().map(|step| step.caption).collect::<Vec<_>>());
    }
    let path = Path { attempt, boards: steps.len(), span, is_expected, doubt };
    Stretch { path, outcome, places, is_from_start, jumps, is_tree }
}

fn unread_board(beside: &Step) -> Error {
    let line = grouped(beside.found.lines.start + 1);
    unclear(
        format!("the text next to the board on line {line} may be a board that could not be read"),
        "print every board in the same way",
    )
}

fn obstacle(step: &Step, at: usize) -> String {
    let line = step.found.lines.start + 1;
    match step.board {
        Err(damage) => format!("the board on line {line} is not a board: {damage}"),
        Ok(_) if at == 0 => format!("the first board, on line {line}, is neither the start nor one move from it"),
        Ok(_) => format!("the board on line {line} is not one move from the board before it"),
    }
}

/// Whether each board is one move from some earlier one. That is true of a trace, and not of a path with a board left out.
fn is_search_tree(steps: &[Step], start: &Board) -> bool {
    let mut seen = FxHashSet::from_iter([start]);
    steps.iter().all(|step| {
        let Ok(board) = &step.board else { return false };
        !seen.insert(board) || neighbours(board).any(|(_, next)| seen.contains(&next))
    })
}
