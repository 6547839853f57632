//! A program may be wrong on the first board, or on all. Then no answer shows how it takes a board, and other signs must.
//! Such a program is accused only if it is known to have taken the board, and to be meant for that goal.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::time::Duration;

use super::learned::Way;
use super::marking::{Marker, is_out_of_input};
use super::reading::{Observation, Reading};
use super::{Guess, Learned, Learner, OUTPUT_TO_LEARN, TIME_TO_LEARN};
use crate::error::Result;
use crate::host::program::End;
use crate::puzzle::{Goal, Puzzle};
use crate::read::answers::{Attempt, Form, Order};
use crate::read::words::has_word;
use crate::testing::cases::{Question, levels};
use crate::testing::explain::mend;
use crate::testing::explain::parts::{self, Record};
use crate::testing::explain::{self, Location, Wanted};
use crate::testing::run::delivery::quoted_blanks;
use crate::testing::run::edit::EditKind;
use crate::testing::run::literal::Literal;
use crate::testing::run::runner::Limits;
use crate::testing::run::{Exchange, Subject};

/// How many of the guesses that the program reacted to are looked at again.
const MOST_GUESSES: usize = 3;
/// A quick program has time for further ones.
const TIME_FOR_MORE_GUESSES: Duration = Duration::from_secs(3);
const MOST_ALWAYS_WRONG: usize = 20;
/// The distances of the boards that are tried. They are odd and even, so that the blank is in every row.
const DISTANCES: [u32; 11] = [3, 1, 2, 2, 2, 3, 4, 5, 6, 7, 8];
/// What a program says when it lacks something that is not its own code's fault.
const LACKS: [&str; 7] =
    ["ImportError", "ModuleNotFoundError", "FileNotFound", "Cannot find module", "argv", "raw_input", "xrange"];
/// What a program says of a board that is not in the form that it reads.
const MISREADINGS: [&str; 10] = [
    "invalid literal",
    "could not convert",
    "to unpack",
    "cannot reshape",
    "NumberFormat",
    "InputMismatch",
    "'int' object",
    "'str' object",
    "'int' and 'str'",
    "'str' and 'int'",
];
/// What Python, Java, Node and Rust print when a program ends by an error.
const CRASHES: [&str; 4] = ["Traceback", "Exception in thread", "    at ", "panicked"];
/// Exceptions that no form of board can cause.
const OWN_FAULTS: [&str; 3] = ["NameError", "ReferenceError", "is not a function"];

impl<'a> Learner<'a> {
    /// Tries the guesses that came nearest to working on more boards. A program with a wrong parity test or a missing
    /// move solves some of them.
    pub(super) fn try_more_boards(&mut self, patience: Duration) -> Result<Option<Learned<'a>>> {
        let likeliest = self
            .answered
            .iter()
            .chain(self.reacted.likely().first())
            .chain(self.refused.iter())
            .chain(self.reacted.iter())
            .chain(self.first_tried.first().filter(|guess| self.is_written(guess)))
            .chain(self.crashed.iter())
            .chain(&self.first_tried);
        let mut guesses = distinct(likeliest);
        guesses.retain(|guess| !self.tried_on_more.contains(guess) && self.deserves_more_runs(guess));
        let limit = self.time_spent + TIME_FOR_MORE_GUESSES;
        for (at, guess) in guesses.into_iter().enumerate().take(MOST_ALWAYS_WRONG) {
            if at >= MOST_GUESSES && self.time_spent >= limit {
                break;
            }
            self.tried_on_more.push(guess.clone());
            if let Some(learned) = self.learn_from_some_boards(&guess, patience)? {
                return Ok(Some(learned));
            }
        }
        Ok(None)
    }

    fn learn_from_some_boards(&mut self, guess: &Guess, patience: Duration) -> Result<Option<Learned<'a>>> {
        let how = self.how_to_read(self.runner.output());
        let (mut seen, mut times, mut hangs) = (Vec::new(), [patience, Duration::ZERO], 0);
        for distance in DISTANCES {
            let has_hope = hangs < 2 + usize::from(seen.iter().any(Observation::is_promising));
            let Some(question) = self.next_board(guess, distance, &seen)?.filter(|_| has_hope) else { break };
            let exchange = self.run(guess.delivery, &question.puzzle, patience)?;
            match exchange.finished.end {
                End::TimedOut => hangs += 1,
                _ => times = [times[0].min(exchange.time), times[1].max(exchange.time)],
            }
            seen.push(Observation::new(&question, &exchange, &how));
        }
        let mut reading = Reading::of_some_right(&seen, how.clone());
        // One that lacks a move solves few boards, so a quick one that has solved some gets all the nearest.
        let is_worth_more = hangs == 0 && times[1] < patience / 4 && seen.iter().any(Observation::has_right_length);
        if reading.is_none() && is_worth_more {
            for puzzle in levels(&guess.solved).skip(1).take(3).flatten() {
                let exchange = self.run(guess.delivery, &puzzle, patience)?;
                seen.push(Observation::new(&self.question(puzzle)?, &exchange, &how));
            }
            reading = Reading::of_some_right(&seen, how);
        }
        match reading {
            Some(own) if !self.counts_nodes(guess, &own, patience)? => Ok(Some(self.learned(guess, own, times))),
            _ => Ok(None),
        }
    }

    /// A search that is seldom right shows little of its form. One right answer in that of the program's first search is enough.
    pub(super) fn try_as_known(&self, known: &Learned) -> Result<Option<Learned<'a>>> {
        let reading = known.reading();
        let marker = Marker { reading, accepts_any: false, traces: &Cell::default() };
        for (delivery, puzzle, exchange) in self.past_runs.iter().filter(|(_, puzzle, _)| !puzzle.is_solved()) {
            if marker.has_answer(&self.question(puzzle.clone())?, exchange) {
                let guess = Guess { delivery: *delivery, solved: known.solved().clone() };
                return Ok(Some(self.learned(&guess, reading.clone(), [exchange.time; 2])));
            }
        }
        Ok(None)
    }

    /// A board with its blank in a new cell. After a right answer, the likeliest to be solved too is the next on that way.
    fn next_board(&self, guess: &Guess, distance: u32, seen: &[Observation]) -> Result<Option<Question>> {
        let is_new =
            |puzzle: &Puzzle| seen.iter().all(|own| own.question.puzzle.board().blank() != puzzle.board().blank());
        let solved_last = seen.last().filter(|own| own.has_right_answer()).map(|own| &own.question);
        match solved_last.and_then(|own| own.puzzle.after(&own.moves.as_ref().filter(|it| it.len() > 1)?[..1])) {
            Some(puzzle) => self.question(puzzle).map(Some),
            None => self.board_at(&guess.solved, distance, is_new),
        }
    }

    /// Accepts a guess with which the program fails on every board that is tried. A crash comes last, since it most
    /// often means that the board was in the wrong form.
    pub(super) fn try_as_always_wrong(&mut self, patience: Duration) -> Result<Option<Learned<'a>>> {
        if self.is_for_other_size {
            return Ok(None);
        }
        let (mut crash, mut chances_to_look, mut taken) = (None, MOST_GUESSES, Vec::new());
        let limit = self.time_spent + TIME_TO_LEARN.max(2 * patience);
        // A crash says nothing of a program that got further with another way of giving it the board.
        let got_further = self.reacted.likely().to_vec();
        let likeliest = self.refused.iter().chain(got_further.first()).chain(&self.first_tried);
        let likeliest = likeliest.chain(self.crashed.iter().take(MOST_GUESSES));
        let mut guesses = distinct(likeliest.chain(self.reacted.iter().take(MOST_ALWAYS_WRONG)));
        guesses.retain(|guess| self.deserves_more_runs(guess));
        // Any program fails if its board changes and the blank's position beside it does not.
        guesses
            .sort_by_key(|guess| !self.deliveries[guess.delivery].literal.as_ref().is_some_and(Literal::has_position));
        for guess in guesses {
            if self.time_spent >= limit {
                break;
            }
            let Some(question) = self.board_at(&guess.solved, 3, |_| true)? else { continue };
            let exchange = self.run(guess.delivery, &question.puzzle, patience)?;
            let seen = Observation::new(&question, &exchange, &self.how_to_read(self.runner.output()));
            let has_crashed = exchange.finished.end.is_crash() && !is_out_of_input(&exchange);
            let is_plain = self.has_plainly_failed(&guess, &seen, &exchange);
            let has_lacked_reply = is_out_of_input(&exchange) && self.is_written(&guess) && !seen.answers.shows_start;
            let may_hide = !has_crashed
                && !has_lacked_reply
                && !seen.has_right_answer()
                && chances_to_look > 0
                && (self.reacted.guesses.contains(&guess) || self.is_written(&guess) || seen.is_bare_number());
            if !(is_plain || may_hide)
                || has_crashed && got_further.iter().any(|other| other.delivery != guess.delivery)
                || self.runner.doubt(&exchange.finished)?.is_some()
                || self.may_shuffle(&guess, (&question.puzzle, &exchange), patience)?
                || exchange.finished.end == End::Flooded && self.waits_for_input(&guess, &question.puzzle, patience)?
            {
                continue;
            }
            let is_excused = self.solves_own_board(&guess, exchange.finished.end != End::Exited(0), patience)?;
            chances_to_look -= usize::from(!is_plain && !is_excused);
            let records = self.watch_on(&guess, &question.puzzle)?;
            // One whose draw was replaced may fail because of that, so only a wrong part counts against it.
            let is_redrawn = self.deliveries[guess.delivery].replaces_draw();
            let failed = (is_plain && !is_redrawn).then_some(&exchange);
            let blamed = if is_excused { None } else { self.blame(&guess, (&seen, &records), failed, patience)? };
            match blamed {
                Some(reading) if has_crashed => drop(crash.get_or_insert((guess.clone(), reading))),
                Some(reading) => return Ok(Some(self.learned(&guess, reading, [Duration::ZERO; 2]))),
                None => {}
            }
            // One that prints only a number, or crashes in a function, may have no way to show that it took the board.
            let is_taken = has_taken(&seen, &records);
            let may_be_taken = is_taken || seen.is_bare_number() || has_crashed && records.len() > 1;
            let goal = self.goals.iter().position(|goal| goal == guess.solved.goal());
            let replaces_goal = self.deliveries[guess.delivery].literal.as_ref().is_some_and(Literal::may_be_goal);
            taken.extend((may_be_taken && !is_redrawn).then_some((
                (goal, replaces_goal, !is_taken),
                has_crashed,
                guess,
                records,
            )));
        }
        taken.sort_by_key(|(rank, ..)| *rank);
        // If the program got further with the board in another form, a crash most likely comes from the form.
        if let Some((.., guess, records)) = taken.iter().find(|(_, has_crashed, ..)| crash.is_none() || !has_crashed) {
            use EditKind::{Bound, Copy, Cost, Goal, Membership, Path, Queue, Seen, Table};
            let kinds = [Queue, Table, Goal, Copy, Membership, Seen, Path, Cost, Bound];
            if let Some(learned) =
                self.learn_from_edited_copy(guess, mend::edits(records, &kinds, self.runner), |_| true)?
            {
                return Ok(Some(learned.known_to_fail()));
            }
        }
        Ok(crash.map(|(guess, reading)| self.learned(&guess, reading, [Duration::ZERO; 2])))
    }

    fn waits_for_input(&self, guess: &Guess, puzzle: &Puzzle, time: Duration) -> Result<bool> {
        let limits = Limits { time, output: OUTPUT_TO_LEARN, silence: None };
        self.runner.waits_for_input(&self.deliveries[guess.delivery], puzzle, limits, &self.watch.silent())
    }

    /// Whether the program may scramble the board that is written in it, and so solve another than the one that it was given.
    fn may_shuffle(&self, guess: &Guess, (puzzle, run): (&Puzzle, &Exchange), time: Duration) -> Result<bool> {
        let delivery = &self.deliveries[guess.delivery];
        let draws = self.code.as_ref().is_some_and(|code| has_word(code, &["random", "rand", "shuffle"]));
        let Some(literal) = delivery.literal.as_ref().filter(|own| draws && !own.replaces_draw()) else {
            return Ok(false);
        };
        Ok(literal.may_be_goal() || self.run_with(delivery, puzzle, time)?.finished.stdout != run.finished.stdout)
    }

    /// A board that is written into the source may be taken even if the output stays the same.
    fn is_written(&self, guess: &Guess) -> bool {
        self.deliveries[guess.delivery].literal.is_some()
    }

    /// Whether it crashed while it was still reading its input, as it then would for any goal.
    pub(super) fn has_misread(&self, guess: &Guess, seen: &Observation, exchange: &Exchange) -> bool {
        let is_early = seen.answers.boards == 0 && seen.answers.attempts.is_empty() && !self.is_written(guess);
        let is_of_input = is_out_of_input(exchange)
            || self.ends_with(exchange, &MISREADINGS)
            || self.ends_with(exchange, &["argv", "error: unrecognized arguments", "error: argument", "are required"]);
        exchange.finished.end.is_crash() && is_early && is_of_input
    }

    /// Whether a crash has one of these signs. Earlier lines of a traceback are only the way to it.
    fn ends_with(&self, exchange: &Exchange, signs: &[&str]) -> bool {
        let mut lines =
            exchange.finished.stderr.lines().rev().take(if self.runner.is_python() { 3 } else { usize::MAX });
        lines.any(|line| signs.iter().any(|sign| line.contains(sign)))
    }

    /// Whether the program ended with a `raise` of its own, and not with one in a library that it called.
    fn has_raised(&self, exchange: &Exchange) -> bool {
        let place = Location::of_message(&exchange.finished.stderr, self.runner);
        place.is_some_and(|place| has_word(place.code(), &["raise"]))
    }

    /// Whether it found no solution, hung, or crashed for a reason that may be its own.
    pub(super) fn has_plainly_failed(&self, guess: &Guess, seen: &Observation, exchange: &Exchange) -> bool {
        let has = |signs: &[&str]| self.ends_with(exchange, signs);
        match exchange.finished.end {
            _ if is_out_of_input(exchange) => seen.says_no_solution(),
            End::Exited(0) => seen.says_no_solution(),
            End::TimedOut | End::Flooded => !exchange.finished.is_printing,
            _ if has(&MISREADINGS) && !self.is_written(guess) && !seen.answers.shows_start => false,
            // It stopped on purpose, as after a message on how to use it.
            _ if self.has_raised(exchange) => seen.says_no_solution(),
            End::Exited(_) if !CRASHES.iter().any(|sign| exchange.finished.stderr.contains(sign)) => {
                seen.says_no_solution()
            }
            _ => !has(&LACKS),
        }
    }

    /// How to read a program that has taken a board and given no right answer, if it is to blame for that. Unless the
    /// run `failed` plainly, its answer may only be in a form that tilesh does not know, and so one of its functions must be
    /// seen to be wrong too.
    fn blame(
        &mut self,
        guess: &Guess,
        (seen, records): (&Observation, &[Record]),
        failed: Option<&Exchange>,
        patience: Duration,
    ) -> Result<Option<Reading>> {
        let how = Reading { is_always_wrong: true, ..self.how_to_read(self.runner.output()) };
        let plain = Reading { form: Some(Form::Moves), ..how.clone() };
        let stderr = failed.map_or("", |exchange| &exchange.finished.stderr);
        if OWN_FAULTS.iter().any(|sign| stderr.contains(sign)) && !self.assigns_missing_name(stderr) {
            return Ok(Some(plain));
        }
        if failed.is_some() && self.accepts_only_goal(guess, seen.says_no_solution(), patience)? {
            return Ok(Some(plain));
        }
        if !has_taken(seen, records) || matches!(self.runner.subject, Subject::Hosted(_)) {
            return Ok(None);
        }
        // It gave up before any search, so it did not come upon the goal by chance.
        let handled: BTreeSet<Vec<u16>> = records.iter().flat_map(|record| &record.met).cloned().collect();
        let has_made_goal = seen.says_no_solution()
            && !self.deliveries[guess.delivery].gives_goal()
            && self.has_likely_blank(guess)
            && handled == BTreeSet::from([seen.question.puzzle.cells(), guess.solved.cells()]);
        // It was told its goal, and knew the blank, since it moved that.
        let moves = seen.question.puzzle.successors().into_iter().filter(|(_, next)| handled.contains(&next.cells()));
        let has_searched = seen.says_no_solution()
            && self.deliveries[guess.delivery].gives_goal()
            && records.iter().any(|record| record.given.contains(&guess.solved.cells()))
            && moves.count() > 0;
        // A function is handed a board in whatever form tilesh guesses, so its failing says nothing by itself.
        if let Some(failed) = failed.filter(|_| !self.runner.subject.is_function())
            && (has_made_goal || has_searched || self.is_meant_for(guess, failed, patience)?)
        {
            return Ok(Some(plain));
        }
        // `None` shows nothing of how the blank is typed.
        let has_usual_goal = self.written_goals.iter().all(|goal| goal.blank() == "None")
            && self.goals.first() == Some(guess.solved.goal());
        let is_told_goal = self.deliveries[guess.delivery].gives_goal() && self.has_likely_blank(guess);
        let is_goal_known =
            self.has_written_goal(guess) || has_usual_goal && self.has_likely_blank(guess) || is_told_goal;
        if !is_goal_known || records.is_empty() {
            return Ok(None);
        }
        // A short run shows too little of a part, and a function may look like one by chance.
        let longer = self.hard_board(&guess.solved)?.map(|hard| self.watch_on(guess, &hard.puzzle)).transpose()?;
        Ok(self.blame_a_part(&parts::merged(&[records.to_vec(), longer.unwrap_or_default()]), guess, seen, how))
    }

    /// How to read a program whose answers are unknown or absent, if one of its functions is seen to be wrong.
    fn blame_a_part(&self, records: &[Record], guess: &Guess, seen: &Observation, how: Reading) -> Option<Reading> {
        if parts::has_wrong_rule(records, &guess.solved) {
            let own = seen.answers.attempts.iter().map(|attempt| attempt.form).find(|&form| form != Form::NoSolution);
            return Some(Reading { form: own.or(Some(Form::Moves)), ..how });
        }
        // A search that never adds to g gives a length that no solution can have.
        let lengths: Vec<_> = seen.answers.numbers.iter().filter(|number| number.names_length).collect();
        let [length] = lengths[..] else { return None };
        let is_too_short = Some(length.value as usize + 1) < seen.question.distance();
        let is_explained = is_too_short && parts::wrong_priority(records, self.runner).is_some();
        is_explained.then(|| Reading { length_keys: vec![length.key.clone()], ..how })
    }

    /// What a Python program's functions do with a board.
    pub(super) fn watch_on(&self, guess: &Guess, start: &Puzzle) -> Result<Vec<Record>> {
        let run = |limit| self.run_with(&self.deliveries[guess.delivery], start, limit).map(drop);
        let wanted = Wanted { boards: &explain::boards_for_parts(&guess.solved)?, predict: None, reads_source: true };
        explain::observe(self.runner, &guess.solved, Duration::from_millis(300), wanted, run)
    }

    /// Whether the source assigns the name that Python could not find. Only some input may lead to that line.
    fn assigns_missing_name(&self, stderr: &str) -> bool {
        let name = stderr.rsplit_once("NameError: name '").and_then(|(_, rest)| rest.split('\'').next());
        let assigned = self.code.iter().flat_map(|code| code.lines()).filter_map(|line| line.split_once('='));
        assigned.flat_map(|(names, _)| names.split(',')).any(|own| Some(own.trim()) == name)
    }

    /// Whether the program solves the board that is written in it, or an easy one with its blank in the same cell. If it
    /// then fails on all others, something else in its source probably depends on that board, such as the blank's place.
    /// If it `has_not_ended` well on another, it is enough that it does on all these.
    fn solves_own_board(&mut self, guess: &Guess, has_not_ended: bool, patience: Duration) -> Result<bool> {
        let Some(literal) = &self.deliveries[guess.delivery].literal else { return Ok(false) };
        let own = guess.solved.with_board(literal.board.clone().into());
        let is_alike = |puzzle: &Puzzle| puzzle.board().blank() == own.board().blank();
        let mut questions = Vec::new();
        for distance in [4, 5] {
            questions.extend(self.board_at(&guess.solved, distance, is_alike)?.filter(|it| is_alike(&it.puzzle)));
        }
        let mut always_ends = has_not_ended && !questions.is_empty();
        questions.extend((!own.is_solved()).then_some(Question { puzzle: own, moves: None }));
        for question in questions {
            let exchange = self.run(guess.delivery, &question.puzzle, patience)?;
            let seen = Observation::new(&question, &exchange, &self.how_to_read(self.runner.output()));
            if seen.has_right_answer() {
                return Ok(true);
            }
            always_ends &= exchange.finished.end == End::Exited(0) && !seen.answers.says_no_solution();
        }
        Ok(always_ends)
    }

    /// Whether this goal, with this blank, is the only one that is written in the source.
    pub(super) fn has_written_goal(&self, guess: &Guess) -> bool {
        let (goals, blank) = (&self.written_goals, self.deliveries[guess.delivery].blank());
        goals.iter().all(|goal| guess.solved.classic_goal() == Some(&goal.board))
            && goals.iter().any(|goal| self.is_written(guess) || goal.blank() == blank)
    }

    /// A program that takes the blank for a tile has parts that only look wrong.
    fn has_likely_blank(&self, guess: &Guess) -> bool {
        let mentioned = quoted_blanks(self.code.as_deref().unwrap_or_default());
        let delivery = &self.deliveries[guess.delivery];
        self.is_written(guess)
            || delivery.command.is_some()
            || mentioned.is_empty() && delivery.blank() == "0"
            || self.written_goals.iter().any(|goal| goal.blank() == delivery.blank())
            || mentioned.contains(&delivery.blank())
    }

    /// Whether a program that failed on an easy board does answer its goal, and so reads boards in this form.
    /// Unless that is written with this blank, it must have `refused` the easy board, and print a bare 0.
    /// If it wants more than the board, Python raises an error. Any other has its input left open, and then waits.
    fn accepts_only_goal(&self, guess: &Guess, refused: bool, time: Duration) -> Result<bool> {
        let is_written = self.has_written_goal(guess);
        let has_other = self.written_goals.iter().any(|goal| guess.solved.classic_goal() != Some(&goal.board));
        if has_other || self.runner.subject.is_function() {
            return Ok(false);
        }
        let limits = Limits { time, output: OUTPUT_TO_LEARN, silence: (!self.runner.is_python()).then_some(time) };
        let exchange = self.run_within(&self.deliveries[guess.delivery], &guess.solved, limits)?;
        let question = self.question(guess.solved.clone())?;
        let attempts = Observation::new(&question, &exchange, &self.how_to_read(self.runner.output())).answers.attempts;
        let is_answer = !attempts.is_empty() && attempts.iter().all(Attempt::works);
        let is_zero = || refused && self.deliveries[guess.delivery].blank() == "0" && exchange.text(None).trim() == "0";
        Ok(exchange.finished.end == End::Exited(0) && is_answer && (is_written || is_zero()))
    }

    /// Whether the program has this goal and this blank. It does if its source has the goal written so, or if it ends
    /// well on the solved board and not on others.
    fn is_meant_for(&mut self, guess: &Guess, failed: &Exchange, patience: Duration) -> Result<bool> {
        if self.has_written_goal(guess) && self.is_written(guess) {
            return Ok(true);
        }
        let on_goal = self.run(guess.delivery, &guess.solved, patience)?;
        if self.has_written_goal(guess) {
            // One that does not know its own goal may want another form, such as one without spaces.
            let seen = Observation::new(&self.question(guess.solved.clone())?, &on_goal, &self.how_to_read(None));
            return Ok(seen.answers.shows_start || !seen.answers.says_no_solution());
        }
        Ok(on_goal.finished.end == End::Exited(0)
            && failed.finished.end != End::Exited(0)
            && on_goal.finished.stdout.len() > failed.finished.stdout.len())
    }

    /// Whether the program may take the board for its goal, and the goal for its start. A right answer then looks backwards.
    pub(super) fn may_swap_boards(&self, guess: &Guess) -> bool {
        let delivery = &self.deliveries[guess.delivery];
        let is_in_code = |own: &Literal| self.runner.subject.source().is_some_and(|source| source.is_code(&own.file));
        let is_unsure =
            |own: &Literal| own.role.is_none() && !(is_in_code(own) && Goal::NAMED.contains(guess.solved.goal()));
        delivery.gives_goal() || delivery.literal.as_ref().is_some_and(is_unsure)
    }

    pub(super) fn learned(&self, guess: &Guess, mut reading: Reading, usual_times: [Duration; 2]) -> Learned<'a> {
        let delivery = Box::new(self.deliveries[guess.delivery].clone());
        if self.may_swap_boards(guess) && reading.order == Order::WrongWay {
            reading.order = Order::Unannounced;
        }
        // Beside a heuristic, "BFS" may stand for best-first search.
        let is_free = |code: &&str| self.request.instructions.are_empty() && !has_word(code, &["best"]);
        let other_searches = self.code.as_deref().filter(is_free).map(|code| delivery.with_other_searches(code));
        let way = Way::Told { delivery, solved: guess.solved.clone(), reading: Box::new(reading) };
        let mut learned = Learned::new(self.runner, self.request, way, usual_times);
        learned.other_searches = other_searches.unwrap_or_default();
        learned
    }
}

/// Whether the program printed the board, or passed it to one of its functions before any search could reach it.
fn has_taken(seen: &Observation, records: &[Record]) -> bool {
    seen.answers.shows_start
        || records.iter().flat_map(|record| &record.given).any(|cells| *cells == seen.question.puzzle.cells())
}

fn distinct<'g>(guesses: impl Iterator<Item = &'g Guess>) -> Vec<Guess> {
    let mut all = Vec::new();
    for guess in guesses {
        all.extend((!all.contains(guess)).then(|| guess.clone()));
    }
    all
}
