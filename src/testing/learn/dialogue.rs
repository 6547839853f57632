//! Learns the replies for a program that has a menu or asks several questions.
//!
//! The replies are found one at a time, by depth-first search. The program is started with the replies so far, and its
//! input is left open, so it prints its next prompt and waits. Each reply that fits the prompt is then tried in turn.

use std::collections::VecDeque;
use std::time::Duration;

use super::marking::is_out_of_input;
use super::prompt::{Prompt, Reply};
use super::reading::Observation;
use super::wording::{EXACT_NAMES, names_any};
use super::{Guess, Learned, Learner, OUTPUT_TO_LEARN, TIME_TO_LEARN};
use crate::error::Result;
use crate::host::program::End;
use crate::phrase::{clipped, listed};
use crate::puzzle::{Move, Puzzle};
use crate::read::boards::Role;
use crate::testing::run::delivery::{Delivery, Instructions, last_tile_as_blank, quoted_blanks};
use crate::testing::run::literal::Literal;
use crate::testing::run::runner::{Exchange, Limits};
use crate::testing::run::sample::Sample;

const MOST_REPLIES: usize = 9;
const MOST_GOALS: usize = 3;
const MOST_OTHER_SEARCHES: usize = 3;
/// The least and the most silence after which a program is taken to be waiting for input.
const SILENCE: [Duration; 2] = [Duration::from_millis(100), Duration::from_millis(600)];
const FILE_TEXTS: [&str; 3] = ["{grid}\n", "{cells}\n", "{width}\n{grid}\n"];

/// The replies so far.
#[derive(Clone, Default)]
struct Script {
    /// A line for each reply, with placeholders.
    replies: Vec<String>,
    /// The words of the menu entries that were chosen.
    choices: Vec<String>,
    /// The boards that were given, and the placeholder for them.
    roles: Vec<Role>,
    form: Option<&'static str>,
    /// The name and the text of the file that holds the board.
    file: Option<(String, &'static str)>,
    /// The program's own file, which stands in for that one.
    sample: Option<Sample>,
    blank: Option<&'static str>,
    /// The questions that were answered, and all that the program had printed by the last of them.
    questions: Vec<String>,
    printed: String,
}

impl Script {
    fn has_board(&self) -> bool {
        self.roles.contains(&Role::Start)
    }

    /// A program that goes on to offer a choice has accepted the replies before it.
    fn ends_with_choice(&self) -> bool {
        !self.choices.is_empty() && self.replies.last().is_some_and(|reply| !reply.contains('{'))
    }

    /// The ways to finish this script as `whole` does, if it makes another choice of a search for a shortest solution, or of
    /// a heuristic. Another search may not ask for the heuristic that `whole` goes on to choose.
    fn with_rest_of(&self, whole: &Self) -> Vec<Self> {
        let (Some((_, before)), Some((words, earlier))) = (self.replies.split_last(), self.choices.split_last()) else {
            return Vec::new();
        };
        let later = whole.choices.strip_prefix(earlier).and_then(<[_]>::split_first).filter(|(own, _)| *own != words);
        let rest = whole.replies.strip_prefix(before).and_then(|rest| rest.get(1..));
        let is_search = |words: &String| names_any(words, EXACT_NAMES) || names_any(words, "h heuristic");
        let Some(((_, later), rest)) = later.zip(rest).filter(|_| is_search(words)) else { return Vec::new() };
        let script = |skipped: usize| {
            let (replies, choices) = (rest.get(skipped..)?, &later[skipped..]);
            let (replies, choices) = ([&self.replies, replies].concat(), [&self.choices, choices].concat());
            Some(Self { replies, choices, ..whole.clone() })
        };
        let chooses_heuristic = later.first().is_some_and(is_search) && rest.first().is_some_and(|it| it.len() == 1);
        (0..=usize::from(chooses_heuristic)).rev().filter_map(script).collect()
    }

    /// What the program has printed since the last reply.
    fn prompt<'t>(&self, printed: &'t str) -> Prompt<'t> {
        // The earlier text may differ from run to run, as a random board does. It is then skipped line by line.
        let lines = self.printed.matches('\n').count();
        let by_lines = || &printed[printed.split_inclusive('\n').take(lines).map(str::len).sum()..];
        Prompt::new(printed.strip_prefix(&self.printed).unwrap_or_else(by_lines))
    }

    /// The scripts that go on from this one, likeliest first, given all that the program has printed.
    fn longer(&self, printed: &str, code: &str, cells: usize) -> Vec<Self> {
        let prompt = self.prompt(printed);
        let mut replies = prompt.replies(code);
        // A main menu comes back after the board has been entered, and then its other entry solves it.
        replies.retain(
            |reply| !matches!(reply, Reply::Choice(_, words) if self.has_board() && self.choices.contains(words)),
        );
        let question = format!("{} {:?}", prompt.last_line(), replies.first());
        let is_refused = !self.replies.is_empty() && prompt.is_refusal() || self.questions.contains(&question);
        if is_refused || self.replies.len() >= MOST_REPLIES {
            return Vec::new();
        }
        let mut next = Self { printed: printed.to_owned(), blank: self.blank.or(prompt.blank()), ..self.clone() };
        next.questions.push(question);
        let scripts: Vec<Self> = replies.into_iter().flat_map(|reply| next.with(reply, &prompt)).collect();
        // If no prompt has said how to write the blank, also try the signs that the source has in quotes.
        let likeliest =
            scripts.iter().find(|script| script.blank.is_none() && self.roles.is_empty() && !script.roles.is_empty());
        let respelt = |blank| Some(Self { blank: Some(blank), ..likeliest?.clone() });
        let first = likeliest.and_then(|_| last_tile_as_blank(code, cells)).and_then(respelt);
        let last: Vec<Self> = quoted_blanks(code).into_iter().filter_map(respelt).collect();
        first.into_iter().chain(scripts).chain(last).collect()
    }

    /// This script with one more reply, in each form that the reply may take.
    fn with(&self, reply: Reply, prompt: &Prompt) -> Vec<Self> {
        let add = |text: String, role: Option<Role>| {
            let mut next = self.clone();
            next.replies.push(text);
            next.roles.extend(role);
            next
        };
        match reply {
            Reply::Text(text) => vec![add(text, None)],
            Reply::Choice(key, words) => {
                vec![Self { choices: [&self.choices[..], &[words]].concat(), ..add(key, None) }]
            }
            Reply::Board(role) if self.roles.contains(&role) => Vec::new(),
            Reply::Board(role) => {
                let prefix = if role == Role::Goal { "goal-" } else { "" };
                let in_form = |form| Self { form: Some(form), ..add(format!("{{{prefix}{form}}}"), Some(role)) };
                self.form.map_or_else(|| prompt.forms(), |form| vec![form]).into_iter().map(in_form).collect()
            }
            Reply::File if self.has_board() => Vec::new(),
            Reply::File => {
                let with_text = |text| Self {
                    file: Some(("board.txt".to_owned(), text)),
                    ..add("{file}".to_owned(), Some(Role::Start))
                };
                FILE_TEXTS.map(with_text).to_vec()
            }
        }
    }

    /// If its last reply names a file, the same with each of the samples first.
    fn with_samples(self, samples: &[&Sample]) -> Vec<Self> {
        let is_new = self.replies.last().is_some_and(|reply| reply == "{file}")
            && self.file.as_ref().is_some_and(|(_, text)| *text == FILE_TEXTS[0]);
        let with = |&sample: &&Sample| Self { sample: Some(sample.clone()), ..self.clone() };
        let scripts: Vec<Self> = samples.iter().filter(|_| is_new).map(with).collect();
        [scripts, vec![self]].concat()
    }

    fn delivery(&self, given: &Instructions) -> Delivery {
        let plain = self.instructions(given).as_given().described_as(self.description());
        self.sample.as_ref().and_then(|sample| plain.with_sample(sample)).unwrap_or(plain)
    }

    /// The user's instructions, with these replies as the input.
    fn instructions(&self, given: &Instructions) -> Instructions {
        Instructions {
            input: Some(self.replies.iter().map(|reply| format!("{reply}\n")).collect()),
            file: given.file.clone().or(self.file.clone().map(|(name, text)| (name, text.to_owned()))),
            blank: given.blank.clone().or(self.blank.map(str::to_owned)),
            ..given.clone()
        }
    }

    /// The replies as the user would give them, so that one can be changed.
    fn description(&self) -> String {
        let blank = self.blank.filter(|&blank| blank != "0").map(|blank| format!(" --blank '{blank}'"));
        let file = self.file.as_ref().map(|(name, text)| format!(" --file '{name}={}'", text.replace('\n', "\\n")));
        let options =
            format!("--input '{}\\n'{}", self.replies.join("\\n"), blank.into_iter().chain(file).collect::<String>());
        let choices: Vec<String> = self.choices.iter().map(|words| format!("\"{}\"", clipped(words, 50))).collect();
        let choices =
            if choices.is_empty() { String::new() } else { format!(", which chooses {}", listed(&choices, "and")) };
        format!("asks questions, and is answered as by `{options}`{choices}")
    }
}

/// Two moves along the blank's row if there is room, which even the usual wrong tests of parity call solvable.
fn near_board(solved: &Puzzle) -> Puzzle {
    use Move::{Left, Right, Up};
    let ways = [[Left, Left], [Right, Right], [Left, Up]];
    ways.iter().find_map(|moves| solved.after(moves)).unwrap_or_else(|| solved.clone())
}

impl<'a> Learner<'a> {
    /// Whether the program's first question is about something other than the board, or a menu follows it. `None` if it
    /// asks nothing, or the user has said what to reply.
    pub(super) fn asks_for_more_than_board(&mut self, patience: Duration) -> Result<Option<bool>> {
        let instructions = &self.request.instructions;
        let may_ask = instructions.may_guess_input(self.code.as_deref()) && !self.runner.subject.is_function();
        if !may_ask || instructions.place_board() {
            return Ok(None);
        }
        let script = self.opening_script();
        if script.file.is_none() && self.baseline(patience)?.finished.stdout.is_empty() {
            return Ok(None);
        }
        let solved = Puzzle::solved(self.request.usual.0, self.request.usual.1.clone());
        let Ok(solved) = solved else { return Ok(None) };
        let opening = self.until_it_waits(&script, &solved, patience)?;
        let (printed, is_waiting) = (opening.text(None), opening.finished.end == End::TimedOut);
        if !is_waiting || Prompt::new(&printed).asks_for_more() {
            return Ok(is_waiting.then_some(true));
        }
        let Some(next) = script.longer(&printed, "", 0).into_iter().next() else { return Ok(Some(false)) };
        let after_board = self.until_it_waits(&next, &near_board(&solved), patience)?;
        Ok(Some(after_board.finished.end == End::TimedOut && next.prompt(&after_board.text(None)).offers_choice()))
    }

    /// The same guess with a reply, for a program that takes its board as an argument and then shows a menu.
    pub(super) fn add_reply(&mut self, guess: &Guess, exchange: &Exchange) -> Option<Guess> {
        let printed = Some(exchange).filter(|it| is_out_of_input(it))?.text(None);
        let Reply::Choice(key, _) = Prompt::new(&printed).replies("").into_iter().next()? else { return None };
        let delivery = self.deliveries[guess.delivery].with_reply(&key)?;
        self.deliveries.push(delivery);
        Some(Guess { delivery: self.deliveries.len() - 1, ..guess.clone() })
    }

    /// No replies yet. If the source opens a data file that is not there, that file gets the board.
    fn opening_script(&self) -> Script {
        let name = self.request.instructions.named_file(self.code.as_deref());
        let is_missing = |name: &String| self.runner.workspace().is_ok_and(|own| !own.original().join(name).exists());
        let file = name.filter(is_missing).map(|name| (name, FILE_TEXTS[0]));
        Script { roles: file.iter().map(|_| Role::Start).collect(), file, ..Script::default() }
    }

    /// Searches for replies with each of the likeliest goals, since a board for another goal may be refused as
    /// unsolvable before the last question.
    pub(super) fn try_dialogue(&mut self, goals: &[Puzzle], patience: Duration) -> Result<Option<Learned<'a>>> {
        let limit = self.time_spent + TIME_TO_LEARN;
        for (at, solved) in goals.iter().take(MOST_GOALS).enumerate() {
            // The first goal may take half of the time, the second a half of the rest, and so on.
            let share = limit.saturating_sub(self.time_spent) / if at + 1 < MOST_GOALS { 2 } else { 1 };
            if let Some(learned) = self.search_replies((solved, goals), self.time_spent + share, patience)? {
                return Ok(Some(learned));
            }
        }
        Ok(None)
    }

    fn search_replies(
        &mut self,
        (solved, goals): (&Puzzle, &[Puzzle]),
        limit: Duration,
        patience: Duration,
    ) -> Result<Option<Learned<'a>>> {
        let question = self.question(near_board(solved))?;
        let mut stack = vec![self.opening_script()];
        while self.time_spent < limit
            && let Some(script) = stack.pop()
        {
            let exchange = self.until_it_waits(&script, &question.puzzle, patience)?;
            let (printed, is_waiting) = (exchange.text(None), exchange.finished.end == End::TimedOut);
            let code = self.code.as_deref().unwrap_or_default();
            let longer = if is_waiting { script.longer(&printed, code, solved.shape().cells()) } else { Vec::new() };
            let may_be_whole = match exchange.finished.end {
                End::Flooded => false,
                End::Exited(0) => true,
                End::TimedOut if longer.is_empty() || !script.prompt(&printed).is_question() => true,
                _ => {
                    let seen = Observation::new(&question, &exchange, &self.how_to_read(None));
                    seen.is_promising()
                        || !is_waiting && script.has_board() && (seen.answers.shows_start || script.ends_with_choice())
                }
            };
            if may_be_whole && !script.replies.is_empty() {
                let mut guesses = self.guesses_with(&script, solved, goals);
                if let Some(mut learned) = self.try_all(&mut guesses, patience)? {
                    learned.other_searches = self.other_searches(&stack, &script, solved);
                    return Ok(Some(learned));
                }
            }
            let samples = Vec::from_iter(self.samples.iter().filter(|own| Some(own.size()) == solved.board().size()));
            stack.extend(longer.into_iter().flat_map(|script| script.with_samples(&samples)).rev());
        }
        Ok(None)
    }

    /// The scripts among those `untried` that choose another search than `whole` does: each one's words, and its deliveries.
    fn other_searches(&self, untried: &[Script], whole: &Script, solved: &Puzzle) -> Vec<(String, Vec<Delivery>)> {
        let search = |other: &Script| {
            let scripts = other.with_rest_of(whole);
            let deliveries: Vec<_> = scripts.iter().flat_map(|script| self.deliveries_with(script, solved)).collect();
            Some((clipped(other.choices.last()?, 50), deliveries)).filter(|(_, own)| !own.is_empty())
        };
        untried.iter().rev().filter_map(search).take(MOST_OTHER_SEARCHES).collect()
    }

    /// If the program never asked for a board, the board may be in its source.
    fn deliveries_with(&self, script: &Script, solved: &Puzzle) -> Vec<Delivery> {
        if script.has_board() {
            return vec![script.delivery(&self.request.instructions)];
        }
        let instructions = script.instructions(&self.request.instructions);
        let with_replies = |literal: &Literal| {
            let delivery = instructions.for_literal(literal.clone());
            let description = format!("{}. It {}", delivery.description, script.description());
            delivery.described_as(description)
        };
        self.literals.iter().filter(|own| Some(own.board.size()) == solved.board().size()).map(with_replies).collect()
    }

    /// The guesses that a script makes, for the other likely goals too.
    fn guesses_with(&mut self, script: &Script, solved: &Puzzle, goals: &[Puzzle]) -> VecDeque<Guess> {
        let first = self.deliveries.len();
        self.deliveries.extend(self.deliveries_with(script, solved));
        let is_open = script.has_board() && !script.roles.contains(&Role::Goal);
        let others = goals
            .iter()
            .take(MOST_GOALS)
            .filter(|other| is_open && *other != solved && other.shape() == solved.shape());
        let with_goal = |solved: &Puzzle| {
            (first..self.deliveries.len())
                .map(|delivery| Guess { delivery, solved: solved.clone() })
                .collect::<Vec<_>>()
        };
        [solved].into_iter().chain(others).flat_map(with_goal).collect()
    }

    /// Runs the program with a script's replies and its input left open, until it ends or falls silent.
    fn until_it_waits(&mut self, script: &Script, puzzle: &Puzzle, time: Duration) -> Result<Exchange> {
        let delivery = script.delivery(&self.request.instructions);
        // A program that is slow to start, as Java is, also pauses for longer between two lines.
        let start = self.baseline.as_ref().filter(|run| matches!(run.finished.end, End::Exited(_))).map(|run| run.time);
        let mut run = |silence| -> Result<Exchange> {
            let limits = Limits { time, output: OUTPUT_TO_LEARN, silence: Some(silence) };
            let exchange = self.run_within(&delivery, puzzle, limits)?;
            self.time_spent += exchange.time;
            Ok(exchange)
        };
        let exchange = run(start.unwrap_or_default().clamp(SILENCE[0], SILENCE[1]))?;
        // If it has printed nothing since the last reply, it may only have been held up, as on a busy machine.
        let is_mute = exchange.finished.end == End::TimedOut && exchange.text(None).len() <= script.printed.len();
        if is_mute && !script.replies.is_empty() { run(SILENCE[1]) } else { Ok(exchange) }
    }
}
