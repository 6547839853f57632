//! How a program's output is read. It is learned from a few easy boards, and then held fixed.

use std::collections::BTreeSet;

use xxhash_rust::xxh3::xxh3_64;

use super::wording::{InexactSearch, says_yes};
use crate::analysis::Misreadings;
use crate::host::program::End;
use crate::host::workspace::Doubt;
use crate::phrase::quoted;
use crate::puzzle::{Move, Puzzle};
use crate::read::answers::{self, Attempt, Directions, Form, Order, StatedNumber, Terms};
use crate::read::words::has_word;
use crate::testing::cases::Question;
use crate::testing::hunt::LikelyCause;
use crate::testing::run::runner::Exchange;

/// A reading must work on boards with the blank in at least this many different cells. That rules out a match by
/// chance. It also rules out a delivery that changes the board but not the program's variable for the blank.
const ENOUGH: usize = 3;
/// An output with this many boards has more than an easy answer and its echoes.
const MOST_BOARDS_BESIDE: usize = 30;

/// What a program's stated length is, as the number that it adds to the moves.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Count {
    #[default]
    Moves = 0,
    Boards = 1,
    OneTooFew = -1,
}

impl Count {
    const ALL: [Self; 3] = [Self::Moves, Self::Boards, Self::OneTooFew];

    pub fn of(self, moves: usize) -> usize {
        moves.saturating_add_signed(self as isize)
    }

    pub fn moves(self, stated: u32) -> usize {
        (stated as usize).saturating_add_signed(-(self as isize))
    }
}

#[derive(Clone, Default)]
pub struct Reading {
    /// The file that the answer is written to, if it is not printed.
    pub file: Option<String>,
    /// `None` if there is no answer to replay, but only a length or a trace.
    pub form: Option<Form>,
    pub order: Order,
    /// Its directions name where the tile goes.
    pub names_tile: bool,
    /// Read as the blank's, they lead from the goal to the start.
    pub goes_from_goal: bool,
    /// Its own words for the directions, and its own label for the blank.
    pub directions: Option<Directions>,
    pub blank: Option<String>,
    /// The sentences that state the length. They are read where there is no answer to replay.
    pub length_keys: Vec<String>,
    pub count: Count,
    /// One of those sentences that never had any number but the length of some solution. Each search may print it.
    pub key_of_each_search: Option<String>,
    /// The number of answers in each easy run, if that was always the same and all were right but for a slip. A wrong answer beside a
    /// right one is a fault only in a run with this many answers.
    pub answers_a_run: Option<usize>,
    /// Some easy run had several right answers.
    pub has_several_searches: bool,
    /// The program never exited with status 0 while it was being learned, as happens when a menu's input runs out.
    pub ends_badly: bool,
    /// It goes on for long after a right answer, as with further boards of its own.
    pub runs_on: bool,
    /// It took the boards that it was given, and solved none.
    pub is_always_wrong: bool,
    /// It solved none either, but a copy with one small edit did, and showed how it answers.
    pub needs_edit: bool,
    /// It only says whether a board can be solved.
    pub is_yes_or_no: bool,
    /// Its yes is only the board on which its search ended.
    pub shows_end: bool,
    /// The output is a function's. If it returns an answer, what it printed before that is not read.
    pub is_of_function: bool,
    /// A search that its source names, and that need not find a shortest solution.
    pub inexact_search: Option<InexactSearch>,
    /// Fixed texts of the program's that would be read as moves.
    pub legends: Vec<String>,
    /// Wrong answers that every run has. They are for other boards, which the program solves besides.
    pub own_examples: Vec<Attempt>,
    /// The lines with which every run opens, such as a banner and a menu.
    pub preamble: String,
}

/// The answers found in one output of one run: its standard output, or a file that it wrote.
#[derive(Clone)]
pub struct Observation {
    pub question: Question,
    pub answers: answers::Reading,
    /// A program that only says yes or no says that the board can be solved, or shows only the board on which it ended.
    pub says_yes: bool,
    /// The board on which it says that it ended is not the goal.
    pub ends_elsewhere: bool,
    end: End,
    /// The start of the output.
    opening: String,
    /// Of the whole output.
    hash: u64,
}

impl Observation {
    pub fn new(question: &Question, exchange: &Exchange, how: &Reading) -> Self {
        /// Only this much of a stopped run's output is read. If it answered at all, it did so early.
        const READ_OF_STOPPED_RUN: usize = 256 << 10;
        let (mut text, puzzle) = (exchange.text(how.file.as_deref()), &question.puzzle);
        if matches!(exchange.finished.end, End::TimedOut | End::Flooded) {
            text.truncate(text.floor_char_boundary(READ_OF_STOPPED_RUN));
        }
        text = how.legends.iter().fold(text, |text, legend| text.replace(legend, "Moves:"));
        let (names_tile, directions, blank) = (how.names_tile, how.directions.as_ref(), how.blank.as_deref());
        let is_learned = how.form.is_some() && !how.is_always_wrong;
        let terms = Terms { names_tile, directions, blank, is_learned, ..Terms::new(puzzle) };
        let read = |text: &str| answers::read(text, &terms);
        let returned = text
            .rsplit_once("\nresult: ")
            .filter(|_| how.is_of_function)
            .map(|(_, rest)| read(&format!("result: {rest}")));
        let is_answer = |own: &answers::Reading| {
            own.attempts.iter().any(|it| it.written > 1 && (it.form != Form::Tiles || it.works()))
        };
        let mut answers = returned.filter(is_answer).unwrap_or_else(|| read(&text));
        // It may refuse a board with an error, as `sys.exit("unsolvable")` does.
        if answers.attempts.is_empty() && exchange.finished.end.is_crash() {
            let message = exchange.finished.stderr.lines().next_back().unwrap_or_default();
            answers.attempts.extend(read(message).attempts.into_iter().filter(|it| it.form == Form::NoSolution));
        }
        // In a run that gives no answer, the words of a menu may look like one in an unknown code.
        if let Some(rest) =
            text.strip_prefix(&how.preamble).filter(|_| answers.has_unknown_code() && !how.preamble.is_empty())
        {
            answers = read(&("\n".repeat(how.preamble.lines().count()) + rest));
        }
        if text.starts_with(&how.preamble) {
            answers.claims.contradiction.take_if(|line| *line <= how.preamble.lines().count());
        }
        answers.attempts.retain(|it| it.works() || !how.own_examples.iter().any(|own| is_same_answer(own, it)));
        answers.numbers.extend(columns(&text));
        let shows_only_end = how.shows_end && answers.boards == 1 && !answers.says_no_solution();
        let opening = text[..text.floor_char_boundary(2000)].to_owned();
        Self {
            question: question.clone(),
            says_yes: how.is_yes_or_no && (says_yes(&text) || shows_only_end),
            ends_elsewhere: answers.names_other_end || shows_only_end && !answers.ends_at_goal,
            answers,
            end: exchange.finished.end,
            opening,
            hash: xxh3_64(text.as_bytes()),
        }
    }

    /// The answers that solve the board, with directions read one way or the other.
    fn right(&self, names_tile: bool) -> impl Iterator<Item = &Attempt> {
        let is_right =
            move |it: &&Attempt| end_of(it, &self.question.puzzle, names_tile).is_some_and(|end| end.is_solved());
        // A search for another goal, which had to be stopped, passes through every board that is near its start.
        let is_lost = self.is_stopped() && self.answers.has_trace && !self.answers.ends_at_goal;
        let attempts = self.answers.attempts.iter().filter(|it| !self.may_be_echo(it));
        attempts.filter(move |it| !is_lost || it.form != Form::Boards).filter(is_right)
    }

    /// A program that cannot read its input may print it back and then crash. A few of those numbers often play as tiles.
    fn may_be_echo(&self, attempt: &Attempt) -> bool {
        attempt.form == Form::Tiles && attempt.written < 4 && self.end.is_crash()
    }

    /// The answers that are right, or would be but for a usual slip.
    fn nearly_right(&self, names_tile: bool) -> impl Iterator<Item = &Attempt> {
        self.right(names_tile).chain(self.answers.attempts.iter().filter(move |own| self.has_slip(own, names_tile)))
    }

    /// Whether a wrong answer is only backwards or mirrored, or lacks one step.
    fn has_slip(&self, attempt: &Attempt, names_tile: bool) -> bool {
        let start = &self.question.puzzle;
        let moves: Vec<_> = attempt.moves.iter().map(|&step| if names_tile { step.flipped() } else { step }).collect();
        let has_slip_in_moves = attempt.form == Form::Moves
            && [is_backwards, is_mirrored, lacks_first].iter().any(|has_slip| has_slip(start, &moves));
        // The moves of a trace may be one short or one late, but they do not solve the board backwards.
        let is_of_trace =
            self.answers.has_trace && !(attempt.form == Form::Moves && Misreadings::of(start, &moves, false).reversed);
        attempt.written >= 2
            && !is_of_trace
            && !self.may_be_echo(attempt)
            && !attempt.works_either_way(start)
            && (has_slip_in_moves
                || self.skips_board(attempt)
                || end_of(attempt, start, names_tile).is_some_and(|end| is_one_short(&end)))
    }

    /// Whether a path from the start to the goal has one board too few.
    pub fn skips_board(&self, attempt: &Attempt) -> bool {
        let has_ends = self.answers.shows_start && self.answers.ends_at_goal;
        attempt.form == Form::Boards && has_ends && Some(attempt.written + 1) == self.question.distance()
    }

    /// Whether some answer works from its last move to its first. With each move undone, it does so in either reading.
    fn is_only_reversed(&self, names_tile: bool) -> bool {
        let solves = |attempt: &Attempt| {
            let moves = attempt.moves.iter().rev().map(|&step| if names_tile { step.flipped() } else { step });
            self.question.puzzle.is_solved_by(&moves.collect::<Vec<_>>())
        };
        self.answers.attempts.iter().any(|attempt| attempt.form == Form::Moves && solves(attempt))
    }

    /// Whether it names the blank's way along one axis, and the tile's along the other.
    fn mixes_directions(&self) -> bool {
        let start = &self.question.puzzle;
        let is_mixed = |attempt: &Attempt| attempt.form == Form::Moves && is_mirrored(start, &attempt.moves);
        !self.has_right_answer() && self.answers.attempts.iter().any(is_mixed)
    }

    pub fn is_stopped(&self) -> bool {
        matches!(self.end, End::TimedOut | End::Flooded)
    }

    pub fn says_no_solution(&self) -> bool {
        self.answers.says_no_solution() && self.question.distance() > Some(0)
    }

    pub fn has_right_answer(&self) -> bool {
        [false, true].into_iter().any(|names_tile| self.right(names_tile).next().is_some())
    }

    /// Whether it printed the boards that its search visited, from the start to the goal, and no path. Without the
    /// start, it may have solved a board of its own.
    pub fn is_finished_trace(&self) -> bool {
        self.answers.has_trace && self.answers.shows_start && self.answers.ends_at_goal && !self.has_right_answer()
    }

    /// Whether there is any sign that the program solved the board.
    pub fn is_promising(&self) -> bool {
        // In a run that had to be stopped, a small number is most often the key of a menu, or part of a log.
        let is_length = |number: &StatedNumber| {
            !self.is_stopped() || number.names_length || number.key == "N" && self.answers.boards <= 2
        };
        [false, true].into_iter().any(|names_tile| self.nearly_right(names_tile).next().is_some())
            || self.is_finished_trace()
            || Count::ALL.into_iter().any(|count| self.keys_of_length(count).any(is_length))
    }

    /// Whether it gives the right length, in words that call it one or as all its output.
    pub fn gives_length(&self) -> bool {
        let mut lengths = [Count::Moves, Count::Boards].into_iter().flat_map(|count| self.keys_of_length(count));
        lengths.any(|it| it.names_length) || self.is_bare_number() && self.has_right_length()
    }

    pub fn has_right_length(&self) -> bool {
        self.keys_of_length(Count::Moves).next().is_some()
    }

    /// Whether a number is all that it prints, as for a contest.
    pub fn is_bare_number(&self) -> bool {
        self.opening.trim().parse::<u32>().is_ok()
    }

    /// Whether it prints one number without words, and no path. Of several, one may be a length by chance.
    fn has_only_number(&self) -> bool {
        self.answers.numbers.iter().filter(|number| !number.key.contains(' ')).count() == 1 && self.answers.boards <= 2
    }

    fn keys_of_length(&self, count: Count) -> impl Iterator<Item = &StatedNumber> {
        let length = self.question.distance().map(|moves| count.of(moves));
        // Steps that are numbered from 0 also end at one too few, and so does a count of the boards in between.
        let is_all_answer = self.answers.attempts.is_empty() && self.answers.boards <= 2;
        let may_count = move |number: &StatedNumber| {
            let is_length =
                number.names_length && (is_all_answer || has_word(&number.key, &["solution", "goal", "total"]));
            count != Count::OneTooFew
                || number.is_steady && (is_length || number.is_claim || ["N", "steps N"].contains(&&*number.key))
        };
        self.answers.numbers.iter().filter(move |number| Some(number.value as usize) == length && may_count(number))
    }

    /// Whether a sentence names a length, and each of its numbers could be that of a solution.
    fn has_only_lengths(&self, key: &str, count: Count) -> bool {
        self.answers.numbers.iter().filter(|number| number.key == key).all(|number| {
            let extra = self.question.distance().and_then(|distance| count.moves(number.value).checked_sub(distance));
            number.names_length && extra.is_some_and(|extra| extra.is_multiple_of(2))
        })
    }

    fn blank(&self) -> Option<usize> {
        self.question.puzzle.board().blank()
    }
}

/// Whether a number is too high by an odd amount. All the solutions of a board have one parity, so none has that length.
pub fn is_odd_excess(length: usize, distance: usize) -> bool {
    length > distance && (length - distance) % 2 == 1
}

pub fn is_one_short(end: &Puzzle) -> bool {
    end.board().legal_moves().into_iter().any(|step| end.is_solved_by(&[step]))
}

/// Whether the moves come from a path that was not reversed. Code that skips the start of a path then drops the last move.
pub fn is_backwards(start: &Puzzle, moves: &[Move]) -> bool {
    let forwards: Vec<Move> = moves.iter().rev().copied().collect();
    let is_cut =
        || moves.len() > 1 && forwards != moves && start.after(&forwards).is_some_and(|end| is_one_short(&end));
    Misreadings::of(start, moves, false).reversed || is_cut()
}

pub fn lacks_first(start: &Puzzle, moves: &[Move]) -> bool {
    start.board().legal_moves().into_iter().any(|first| start.is_solved_by(&[&[first], moves].concat()))
}

/// Whether the moves fail as they are, but work with left and right exchanged, or with up and down.
pub fn is_mirrored(start: &Puzzle, moves: &[Move]) -> bool {
    let works_exchanging = |pair: [Move; 2]| {
        let mirrored = moves.iter().map(|&step| if pair.contains(&step) { step.flipped() } else { step });
        start.is_solved_by(&mirrored.collect::<Vec<_>>())
    };
    !start.is_solved_by(moves) && [[Move::Left, Move::Right], [Move::Up, Move::Down]].into_iter().any(works_exchanging)
}

/// Where an answer ends, if all its moves can be made. It was read with the blank's directions, and `names_tile` takes
/// them as the tile's instead.
pub fn end_of(attempt: &Attempt, start: &Puzzle, names_tile: bool) -> Option<Puzzle> {
    match attempt.form {
        Form::NoSolution => None,
        Form::Moves if names_tile => attempt.flipped_end(start),
        _ => attempt.illegal.is_none().then(|| attempt.end.clone()),
    }
}

impl Reading {
    /// The reading that fits the easy boards, if one does. On an easy board a search may go straight to the goal, so
    /// its node count looks like the length and its trace looks like the path. `hard` is a board on which they differ.
    pub fn learn(easy: &[Observation], hard: Option<&Observation>, how: Self) -> Option<Self> {
        if aims_beside_goal(easy) {
            return None;
        }
        let count = |names_tile| blanks(easy.iter().filter(|seen| seen.nearly_right(names_tile).next().is_some()));
        let exact = |names_tile| easy.iter().filter(|seen| seen.right(names_tile).next().is_some()).count();
        let reversed = |names_tile| easy.iter().filter(|seen| seen.is_only_reversed(names_tile)).count();
        // If two directions have each other's names, both readings fit some boards. The blank's is far more usual.
        let is_mixed = easy.iter().any(Observation::mixes_directions);
        let goes_from_goal = reversed(true) > reversed(false).max(exact(false)).max(ENOUGH);
        let names_tile = goes_from_goal || !is_mixed && (count(true), exact(true)) > (count(false), exact(false));
        let mut reading = Self { names_tile, goes_from_goal, preamble: preamble(easy), ..how };
        if count(true).max(count(false)) >= ENOUGH {
            // On an easy board, a trace may pass for the answer that follows it.
            let after_trace = hard.filter(|seen| seen.answers.has_trace).and_then(|seen| seen.right(names_tile).next());
            let first = easy.iter().find_map(|seen| seen.nearly_right(names_tile).next());
            reading.form = after_trace.filter(|own| own.form == Form::Moves).or(first).map(|answer| answer.form);
            // On an easy board, a trace may pass for a path forwards.
            reading.order = order(hard.filter(|seen| seen.has_right_answer()).map_or(easy, std::slice::from_ref));
            reading.own_examples = own_examples(easy);
            reading.has_several_searches = easy.iter().any(|seen| seen.right(names_tile).count() > 1);
            reading.answers_a_run = answers_a_run(easy, names_tile);
        }
        let fits_hard = |(keys, count): &(Vec<String>, Count)| {
            hard.is_some_and(|seen| seen.keys_of_length(*count).any(|number| keys.contains(&number.key)))
        };
        // What it calls the length of its answer counts before the number of its last step.
        let is_claimed = |(keys, _): &(Vec<String>, Count)| {
            easy.iter().flat_map(|seen| &seen.answers.numbers).any(|own| own.is_claim && keys.contains(&own.key))
        };
        let counts = Count::ALL.into_iter().map(|count| (length_keys(easy, hard, count), count));
        let best = counts.filter(|(keys, _)| !keys.is_empty()).min_by_key(|own| (!fits_hard(own), !is_claimed(own)));
        (reading.length_keys, reading.count) = best.unwrap_or_default();
        if reading.count == Count::Moves && reading.length_keys.iter().any(|key| has_short_length_too(easy, key)) {
            reading.count = Count::OneTooFew;
        }
        let has_only_lengths =
            |key: &&String| easy.iter().chain(hard).all(|seen| seen.has_only_lengths(key, reading.count));
        reading.key_of_each_search = reading.length_keys.iter().find(has_only_lengths).cloned();
        let is_only_trace = |seen: &Observation| {
            let has_answer = seen.has_right_answer() || seen.says_no_solution();
            seen.answers.has_trace && !has_answer && seen.nearly_right(names_tile).next().is_none()
        };
        if easy.iter().chain(hard).any(is_only_trace) {
            reading.form = None;
        }
        let ends_well = |seen: &Observation| seen.end == End::Exited(0);
        reading.ends_badly = !easy.iter().chain(hard.filter(|seen| seen.is_promising())).any(ends_well);
        reading.runs_on = easy.iter().any(|seen| seen.end == End::TimedOut && seen.is_promising());
        let reaches_goal =
            blanks(easy.iter().filter(|seen| seen.is_finished_trace() || seen.has_right_answer())) >= ENOUGH;
        if reaches_goal && reading.length_keys.is_empty() {
            reading.length_keys = keys_of_low_length(easy.iter().chain(hard.filter(|seen| seen.end != End::TimedOut)));
        }
        (reaches_goal || reading.form.is_some() || !reading.length_keys.is_empty()).then_some(reading)
    }

    /// The reading of a program that solves only some easy boards. Two answers with the blank in different cells cannot be
    /// chance, if one has several moves. Nor can three different lengths in the same words.
    pub fn of_some_right(seen: &[Observation], how: Self) -> Option<Self> {
        // A long wander, such as that of a depth-first search, may pass through any goal nearby.
        let long = |seen: &Observation, names_tile| {
            let is_whole = seen.answers.ends_at_goal || seen.answers.boards < MOST_BOARDS_BESIDE;
            seen.right(names_tile).find(|attempt| attempt.written >= 2 && is_whole).map(|attempt| attempt.form)
        };
        let form = |names_tile| {
            let form = seen.iter().find_map(|own| long(own, names_tile))?;
            let has_answer = |own: &&Observation| own.right(names_tile).any(|attempt| attempt.form == form);
            (blanks(seen.iter().filter(has_answer)) >= 2).then_some((names_tile, form))
        };
        let ends_badly = !seen.iter().any(|seen| seen.end == End::Exited(0));
        let how = Self { ends_badly, preamble: preamble(seen), ..how };
        if let Some((names_tile, form)) = form(false).or_else(|| form(true)) {
            return Some(Self { names_tile, form: Some(form), ..how });
        }
        // A bare number may be a tile that is printed back, so it must be mostly right, or long enough wherever it is not 0.
        let is_length = |own: &Observation| {
            own.answers
                .numbers
                .iter()
                .all(|it| it.key != "N" || it.value == 0 || Some(it.value as usize) >= own.question.distance())
        };
        let is_right = |own: &&Observation| own.is_bare_number() && own.has_right_length();
        let is_bare = seen.iter().all(is_length) || 2 * seen.iter().filter(is_right).count() > seen.len();
        let right = || {
            seen.iter()
                .flat_map(|own| own.keys_of_length(Count::Moves))
                .filter(|number| number.is_steady && (number.names_length || is_bare && number.key == "N"))
        };
        let values = |key: &String| right().filter(|own| own.key == *key).map(|own| own.value).collect::<BTreeSet<_>>();
        let key = right().map(|number| &number.key).find(|key| values(key).len() >= ENOUGH)?;
        Some(Self { length_keys: vec![key.clone()], ..how })
    }

    /// The mistake in the way that it states lengths. One too many is a mistake only if that number is all its answer,
    /// and is called moves or nothing. Beside a path, or as the length of one, it is a way of counting.
    pub fn miscount(&self) -> Option<LikelyCause> {
        let is_of_moves = self.form.is_none() && self.length_keys.iter().all(|key| key == "N" || key.contains("moves"));
        match self.count {
            Count::Boards if is_of_moves => Some(LikelyCause::CountsBoards),
            Count::OneTooFew => Some(LikelyCause::OneTooFew),
            Count::Moves | Count::Boards => None,
        }
    }

    /// Why right answers are no pass.
    pub fn doubt(&self) -> Option<Doubt> {
        (self.order == Order::Unannounced).then(|| Doubt {
            reason: "it prints each path from the goal back to the start, and does not say that this is meant"
                .to_owned(),
            advice: "reverse the path, or give it a heading such as \"backwards\"".to_owned(),
        })
    }

    /// Whether it gives anything to judge, and not only a trace.
    pub fn has_answers(&self) -> bool {
        self.form.is_some() || !self.length_keys.is_empty()
    }

    /// Whether its answer is a number without words, which may count anything.
    pub fn has_bare_length(&self) -> bool {
        self.form.is_none() && self.length_keys == ["N"]
    }

    /// The lengths that a run states.
    pub fn lengths(&self, seen: &Observation) -> Vec<usize> {
        let stated = seen.answers.numbers.iter().filter(|number| self.length_keys.contains(&number.key));
        stated.map(|number| self.count.moves(number.value)).collect()
    }

    /// `verb` is for an answer that is not written to a file.
    pub fn description(&self, verb: &str) -> String {
        let verb = self.file.as_ref().map_or(verb.to_owned(), |file| format!("writes to {file}"));
        let what = match self.form {
            Some(Form::Moves) if self.names_tile => "the directions that the tiles go".to_owned(),
            Some(Form::Moves) => "the directions that the blank goes".to_owned(),
            Some(Form::Tiles) => "the tiles that move".to_owned(),
            Some(Form::Boards) if self.order != Order::Forwards => {
                "the boards on the way, from the goal back to the start".to_owned()
            }
            Some(Form::Boards) => "the boards on the way".to_owned(),
            _ if self.is_yes_or_no => "only whether the board can be solved".to_owned(),
            Some(Form::NoSolution) | None if self.length_keys.is_empty() => {
                "the boards that its search visits, and no path; all that is checked is that it gets to the goal"
                    .to_owned()
            }
            Some(Form::NoSolution) | None => {
                let key = self.length_keys.first().filter(|key| *key != "N").map(|key| format!(" in {}", quoted(key)));
                let counted = if self.count == Count::Boards { ", counting boards" } else { "" };
                format!("a length{}{counted}; only that is checked", key.unwrap_or_default())
            }
        };
        let counting = if self.form.is_some() && self.count == Count::Boards {
            ", with a length that is one more than the moves"
        } else {
            ""
        };
        format!("{verb} {what}{counting}")
    }
}

/// How many answers a run has, if each is right but for a slip. A slip may hide one on the very easiest boards.
fn answers_a_run(easy: &[Observation], names_tile: bool) -> Option<usize> {
    let count = |seen: &Observation| {
        let is_slip = |own: &&Attempt| Some(own.written) == seen.question.distance() && seen.has_slip(own, names_tile);
        let attempts = &seen.answers.attempts;
        let slips = attempts.iter().filter(is_slip).count();
        (seen.right(names_tile).count() + slips == attempts.len()).then_some((attempts.len(), slips))
    };
    let counts: Vec<(usize, usize)> = easy.iter().filter_map(count).collect();
    let &(most, slips) = counts.iter().max()?;
    let agreeing = counts.iter().filter(|own| own.0 == most).count();
    (agreeing == easy.len() || slips > 0 && agreeing >= ENOUGH).then_some(most)
}

/// Whether every answer ends on one board beside the goal, and some go further to get there. A last move that is left out
/// would look much the same, but would make no answer longer.
fn aims_beside_goal(easy: &[Observation]) -> bool {
    [false, true].into_iter().any(|names_tile| {
        let end = |seen: &Observation| {
            let attempt = seen.nearly_right(names_tile).last()?;
            let end = end_of(attempt, &seen.question.puzzle, names_tile).filter(is_one_short)?;
            Some((end.cells(), Some(attempt.written) > seen.question.distance()))
        };
        let ends: Vec<_> = easy.iter().filter_map(end).collect();
        ends.len() >= ENOUGH && ends.iter().all(|own| own.0 == ends[0].0) && ends.iter().any(|own| own.1)
    })
}

/// The whole numbers in an output that is one line of statistics without words, each with its column for a key.
fn columns(text: &str) -> Vec<StatedNumber> {
    let fields: Vec<&str> = text.trim().split([',', ';', '\t']).map(str::trim).collect();
    let is_row =
        (3..=7).contains(&fields.len()) && fields.iter().all(|it| it.parse::<f64>().is_ok()) && text.contains('.');
    let number = |(at, field): (usize, &&str)| {
        let (key, value) = (format!("N as field {}", at + 1), field.parse().ok()?);
        Some(StatedNumber { key, value, names_length: false, is_claim: false, is_steady: true, line: 1 })
    };
    fields.iter().enumerate().filter(|_| is_row).filter_map(number).collect()
}

/// The order of the longest right answer, unless some other goes forwards.
fn order(seen: &[Observation]) -> Order {
    let right = seen.iter().flat_map(|own| own.right(false).chain(own.right(true)));
    let clearest = right.filter(|it| it.written > 1).max_by_key(|it| (it.order == Order::Forwards, it.written));
    clearest.map_or(Order::Forwards, |it| it.order)
}

fn is_same_answer(one: &Attempt, other: &Attempt) -> bool {
    (one.form, one.written, &one.moves) == (other.form, other.written, &other.moves)
}

fn own_examples(seen: &[Observation]) -> Vec<Attempt> {
    let is_in_all = |attempt: &&Attempt| {
        attempt.written > 0 && seen.iter().all(|own| own.answers.attempts.iter().any(|it| is_same_answer(it, attempt)))
    };
    seen.iter().take(1).flat_map(|first| &first.answers.attempts).filter(is_in_all).cloned().collect()
}

fn preamble(seen: &[Observation]) -> String {
    let mut shared = String::new();
    for line in seen.iter().take(1).flat_map(|first| first.opening.split_inclusive('\n')) {
        if !seen.iter().all(|own| own.opening[shared.len()..].starts_with(line)) {
            break;
        }
        shared += line;
    }
    shared
}

/// The number of different cells in which these boards have their blank. Runs with one output count as one: the numbers
/// in a program's prompts, read as tiles, may solve several easy boards.
fn blanks<'a>(seen: impl Iterator<Item = &'a Observation>) -> usize {
    let (blanks, outputs): (BTreeSet<_>, BTreeSet<_>) = seen.map(|own| (own.blank(), own.hash)).unzip();
    blanks.len().min(outputs.len())
}

/// The sentences that are plainly about the solution's length, and never give too much. A g that does not always grow gives
/// too little, and a count of the boards that were visited would give more.
fn keys_of_low_length<'a>(seen: impl Iterator<Item = &'a Observation>) -> Vec<String> {
    let is_plain = |number: &StatedNumber| {
        let is_of_goal =
            has_word(&number.key, &["depth", "level", "node"]) && has_word(&number.key, &["goal", "solution"]);
        number.is_steady && (number.is_claim || is_of_goal && number.names_length)
    };
    let keys = |seen: &Observation| {
        let low = seen
            .answers
            .numbers
            .iter()
            .filter(|it| is_plain(it) && Some(it.value as usize) <= seen.question.distance());
        low.map(|it| it.key.clone()).collect()
    };
    let shared = |all: BTreeSet<String>, own: BTreeSet<String>| &all & &own;
    seen.map(keys).reduce(shared).into_iter().flatten().collect()
}

/// Whether another search always states one too few in the same words. Numbered steps would go on down to 1.
fn has_short_length_too(easy: &[Observation], key: &str) -> bool {
    let is_short = |seen: &Observation| {
        let least = seen.answers.numbers.iter().filter(|number| number.key == key).map(|number| number.value).min();
        least.map(|value| value as usize + 1) == seen.question.distance()
    };
    has_word(key, &["length", "moves", "steps"]) && easy.iter().all(is_short)
}

/// The sentences whose number is the length on nearly all the easy boards.
fn length_keys(easy: &[Observation], hard: Option<&Observation>, count: Count) -> Vec<String> {
    let fits = |seen: &Observation, key: &str| seen.keys_of_length(count).any(|number| number.key == key);
    let mut numbers: Vec<&StatedNumber> = easy.iter().flat_map(|seen| seen.keys_of_length(count)).collect();
    numbers.sort_by_key(|number| (!number.names_length, &number.key));
    numbers.dedup_by_key(|number| &number.key);
    numbers.retain(|number| {
        let fitting = || easy.iter().filter(|seen| fits(seen, &number.key));
        blanks(fitting()) >= ENOUGH && fitting().count() + 1 >= easy.len()
    });
    // Prefer sentences that also give the hard board's length. If none does, the program may just be wrong on that
    // board. Then keep those whose words say that they are a length, or a number that is printed alone.
    let fits_hard = |number: &&StatedNumber| hard.is_some_and(|seen| fits(seen, &number.key));
    let is_only_number = easy.iter().all(Observation::has_only_number);
    match numbers.iter().any(fits_hard) {
        true => numbers.retain(fits_hard),
        false => numbers.retain(|number| number.names_length || is_only_number && number.key == "N"),
    }
    numbers.into_iter().map(|number| number.key.clone()).collect()
}
