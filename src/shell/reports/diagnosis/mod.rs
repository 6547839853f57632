//! What a hunt found, as text and as JSON.

mod causes;

use serde::Serialize;

use super::Report;
use crate::host::program::{End, killer};
use crate::host::workspace::Doubt;
use crate::phrase::{clipped, counted, duration};
use crate::render::{BoardView, Style, StyledText};
use crate::shell::session::Ending;
use crate::testing::Investigation;
use crate::testing::explain::{Diagnosis, Location, Mend, Part};
use crate::testing::hunt::{Catch, Failure, LikelyCause, Times, Verdict};

/// The most characters of the program's output that are quoted.
const MOST_QUOTED: usize = 2000;
/// A bad memory access. A shell reports it as this number plus 128.
const SEGMENTATION_FAULT: i32 = 11;
const SYNTAX_ERROR: &str = "the program has an error that keeps it from starting.";

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Pass,
    Fault,
    Unclear,
}

impl Outcome {
    pub const ALL: [Self; 3] = [Self::Pass, Self::Fault, Self::Unclear];

    pub fn name(self) -> &'static str {
        ["pass", "fault", "unclear"][self as usize]
    }
}

/// Who reads the report, which decides what advice is of use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    AtPrompt,
    /// The author of a function of the embedding program.
    OfFunction,
    /// Somebody who is handed the report, and did not run tilesh.
    Student,
}

#[derive(Serialize)]
pub struct Hunted {
    judge: Option<&'static str>,
    /// What was learned about a program that has no judge.
    interface: Option<String>,
    pub result: Outcome,
    found: bool,
    tried: u64,
    runs: u64,
    unclear: u64,
    farthest: Option<usize>,
    slow_from: Option<usize>,
    board: Option<BoardView>,
    goal: Option<&'static str>,
    distance: Option<usize>,
    easiest: Option<bool>,
    verdict: Option<Verdict>,
    pub cause: Option<&'static str>,
    input: Option<String>,
    case: Option<usize>,
    expected: Option<String>,
    got: Option<String>,
    stderr: Option<String>,
    #[serde(flatten)]
    pub diagnosis: Diagnosis,
    only_checked: Option<&'static str>,
    only_function: Option<String>,
    #[serde(skip)]
    doubt: Option<Doubt>,
    #[serde(skip)]
    syntax_error: Option<String>,
    #[serde(skip)]
    catch: Catch,
    #[serde(skip)]
    times: Times,
    /// `--strict` was given, so the command fails unless the program passes.
    #[serde(skip)]
    is_strict: bool,
    #[serde(skip)]
    reader: Reader,
}

impl Hunted {
    pub fn new(judge: Option<&'static str>, found: Investigation, reader: Reader) -> Self {
        let Investigation { interface, only_checked, only_function, doubt, syntax_error, catch, times, diagnosis } =
            found;
        let failure = catch.failure.as_ref();
        let (question, mistake) = (failure.map(Failure::question), failure.map(|failure| &failure.mistake));
        let found = failure.is_some() || syntax_error.is_some();
        let stderr = failure.map(|failure| &failure.stderr).or(syntax_error.as_ref());
        Self {
            judge,
            interface,
            result: match () {
                () if found => Outcome::Fault,
                () if catch.tally.unclear > 0 || doubt.is_some() => Outcome::Unclear,
                () => Outcome::Pass,
            },
            found,
            tried: catch.tally.cases,
            runs: catch.tally.runs,
            unclear: catch.tally.unclear,
            farthest: catch.tally.farthest,
            slow_from: catch.tally.slow_from,
            board: question.map(|question| BoardView::new(&question.puzzle)),
            goal: question.map(|question| question.puzzle.goal().name()),
            distance: question.and_then(|question| question.distance()),
            easiest: failure.map(|failure| failure.is_easiest),
            verdict: mistake.map(|mistake| mistake.verdict).or(syntax_error.as_ref().map(|_| Verdict::Crashed)),
            cause: catch.cause.map(LikelyCause::name).or(syntax_error.as_ref().map(|_| "syntax-error")),
            input: failure.map(|failure| failure.input.clone()),
            case: mistake.map(|mistake| mistake.at + 1),
            expected: mistake.map(|mistake| mistake.expected.clone()),
            got: mistake.map(|mistake| clipped(&mistake.got, MOST_QUOTED)),
            stderr: stderr
                .map(|text| text[text.floor_char_boundary(text.len().saturating_sub(MOST_QUOTED))..].to_owned()),
            diagnosis,
            only_checked,
            only_function,
            doubt,
            syntax_error,
            catch,
            times,
            reader,
            is_strict: false,
        }
    }

    pub fn strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    pub fn passed(&self) -> u64 {
        self.catch.tally.passed
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.catch.failure.as_ref()
    }

    /// What a teacher should know of the result, on one line.
    pub fn remark(&self) -> Option<String> {
        let doubt = self.catch.tally.first_unclear.as_ref().and_then(|run| run.doubt.as_ref());
        let remarks = [
            self.syntax_error.as_ref().map(|_| SYNTAX_ERROR.to_owned()),
            self.failure().map(|failure| self.headline(failure)),
            doubt.map(|doubt| {
                format!("{} could not be judged, because {}.", counted(self.unclear, "run"), doubt.reason)
            }),
            self.doubt.as_ref().map(|doubt| doubt.reason.clone()),
            self.slow_from.map(|distance| format!("it is too slow on some boards from {}.", counted(distance, "move"))),
            self.only_function.as_ref().map(|name| format!("only its function `{name}` was tested.")),
            self.only_checked.map(|checked| format!("it prints no moves, so tilesh checked only {checked}.")),
        ];
        let sentences: Vec<&str> = remarks.iter().flatten().map(|remark| remark.trim_end_matches('.')).collect();
        Some(sentences.join("; ")).filter(|remark| !remark.is_empty())
    }

    fn is_function(&self) -> bool {
        self.reader == Reader::OfFunction
    }

    fn fault_text(&self, failure: &Failure, page: &mut StyledText) {
        page.put(Style::Bad, "Fault found: ").say(&self.headline(failure));
        self.board.iter().for_each(|board| board.draw_change(page));
        self.quote_run(failure, page);
        self.cause_text(page);
        if self.distance <= Some(0) {
            self.suspects(page);
            self.doubt.iter().for_each(|doubt| page.say(&format!("Also, {}.", doubt.reason)));
        }
        if self.catch.tally.also_fails_solved {
            page.say("It also fails on a board that is already solved.");
        }
        if failure.is_intermittent {
            page.say(
                "It passed this input at a second try, so the fault depends on chance, such as the order of a set or a \
                 random tie. You may need many runs to see it.",
            );
        }
        if self.diagnosis.location.is_none()
            && [End::Killed(SEGMENTATION_FAULT), End::Exited(128 + SEGMENTATION_FAULT)].contains(&failure.end)
        {
            page.say(
                "Signal 11 is a bad memory access. In a search it is often the stack overflowing, from deep recursion or \
                 a large local array (`ulimit -s unlimited` tests that); otherwise look for an index out of range.",
            );
        }
        self.slowness(page);
        if self.reader == Reader::AtPrompt {
            page.say(&format!("The board is now loaded. {}", self.next_step(failure)));
        }
    }

    /// A part that is seen to be wrong says more than any guess from the answers.
    fn cause_text(&self, page: &mut StyledText) {
        let Diagnosis { location, parts, culprit, mistake, mend } = &self.diagnosis;
        let likely =
            mistake.map(|mistake| causes::of_search(mistake).to_owned()).or(self.catch.cause.map(causes::explanation));
        match (culprit.map(|at| &parts[at]), likely) {
            (Some(part), _) => page.put(Style::Strong, "Cause: ").say(&flaw_of(part)),
            (None, Some(likely)) => page.put(Style::Strong, "Likely cause: ").say(&likely),
            (None, None) => {}
        }
        // A wrong part may make another function crash.
        let part = culprit.map(|at| &parts[at].location).filter(|_| self.verdict == Some(Verdict::Crashed));
        let part = part.filter(|own| location.as_ref().is_some_and(|crash| crash.function != own.function));
        part.filter(|_| mend.is_none()).into_iter().chain(location).for_each(|location| excerpt(location, page));
        mend.iter().for_each(|mend| mend_text(mend, location.as_ref(), page));
    }

    /// The wrong parts that led to no failure.
    fn suspects(&self, page: &mut StyledText) {
        let Diagnosis { parts, culprit, .. } = &self.diagnosis;
        for (_, part) in parts.iter().enumerate().filter(|&(at, part)| !part.ok && Some(at) != *culprit) {
            page.put(Style::Warning, "Suspect, though it made no run fail: ").say(&flaw_of(part));
            excerpt(&part.location, page);
        }
    }

    fn pass_text(&self, page: &mut StyledText) {
        let reach = self.farthest.map(|far| format!(", up to {} from solved", counted(far, "move")));
        let (cases, runs) = (counted(self.tried, "case"), counted(self.runs, "run"));
        let heading = match &self.only_function {
            Some(name) => format!("No fault found in `{name}`: "),
            None => "No fault found: ".to_owned(),
        };
        page.put(Style::Good, &heading).say(&format!("{cases} in {runs}{}.", reach.unwrap_or_default()));
        if let Some(checked) = self.only_checked {
            page.say(&format!("It prints no moves, so tilesh checked only {checked}."));
        }
        self.slowness(page);
        self.suspects(page);
        match self.reader {
            Reader::AtPrompt => page.say("That is no proof. To try more boards, give a longer `--time`."),
            Reader::OfFunction => page.say("That is no proof. To try more boards, give a longer `time`."),
            Reader::Student => {}
        }
    }

    fn headline(&self, failure: &Failure) -> String {
        let deed = match (failure.end, failure.mistake.verdict) {
            (End::TimedOut, Verdict::Timeout) => format!("did not end within {}", duration(failure.timeout)),
            (End::Exited(_) | End::Killed(_), Verdict::Timeout) => "ran out of memory".to_owned(),
            (End::Flooded, Verdict::Timeout) => "printed without end".to_owned(),
            (_, Verdict::WrongAnswer) if self.catch.cause == Some(LikelyCause::NotShortest) => {
                "gave an answer that is too long".to_owned()
            }
            (End::Flooded, Verdict::Flooded) => "printed far more than any answer needs".to_owned(),
            (End::Killed(code), Verdict::Crashed) => format!("was killed by {}", killer(code)),
            (_, Verdict::Crashed) if self.is_function() => "raised an exception".to_owned(),
            (End::Exited(status), Verdict::Crashed) => format!("exited with status {status}"),
            (_, Verdict::NoAnswer) => "gave no answer".to_owned(),
            (_, Verdict::ExtraOutput) => "printed more than the answer".to_owned(),
            _ => "gave a wrong answer".to_owned(),
        };
        let board = match self.distance {
            None => "an unsolvable board".to_owned(),
            Some(0) => "a board that is already solved".to_owned(),
            Some(distance) => format!("a board {} from solved", counted(distance, "move")),
        };
        let more = match failure.questions.len() {
            1 if failure.is_easiest && self.distance > Some(0) => ". Every nearer board passes".to_owned(),
            1 => String::new(),
            count => format!(", case {} of {count} in one run", failure.mistake.at + 1),
        };
        format!("the {} {deed} on {board}{more}.", if self.is_function() { "function" } else { "program" })
    }

    fn unclear_text(&self, run: &Failure, doubt: &Doubt, page: &mut StyledText) {
        let runs = format!("{} of {}", self.unclear, counted(self.runs, "run"));
        page.put(Style::Warning, "Unclear: ").say(&format!("{runs} could not be judged, because {}.", doubt.reason));
        self.quote_run(run, page);
        self.slowness(page);
        page.say(&format!("That is no fault of the program's, and no pass. To find out, {}.", doubt.advice));
    }

    fn quote_run(&self, run: &Failure, page: &mut StyledText) {
        quote(page, "input", &run.input, 24);
        quote(page, "expected", &run.mistake.expected, 6);
        quote(page, "got", &run.mistake.got, 6);
        let stderr: Vec<&str> = run.stderr.trim_end().lines().collect();
        if !stderr.is_empty() {
            let label = if self.is_function() { "raised" } else { "stderr" };
            quote(page, label, &stderr[stderr.len().saturating_sub(6)..].join("\n"), 6);
        }
    }

    fn slowness(&self, page: &mut StyledText) {
        if let Some(distance) = self.slow_from {
            page.put(Style::Warning, "Slow: ").say(&format!(
                "it took more than {}, or too much memory, on a board {} from solved. That is not a wrong answer, and the hunt went on with \
                 easier boards{}.",
                duration(self.times.slow),
                counted(distance, "move"),
                if self.reader == Reader::AtPrompt { "; `--timeout` allows it longer" } else { "" }
            ));
        }
    }

    fn next_step(&self, failure: &Failure) -> &'static str {
        match (self.distance, failure.mistake.verdict, self.catch.cause) {
            _ if failure.questions.len() > 1 => "Give your program the whole input above, and watch that case begin.",
            (_, _, Some(LikelyCause::InputFormat)) => "Give your program the input above, and see what it reads.",
            (None, Verdict::Timeout, _) => {
                "`check parity` shows how to tell at once that it has no solution. If the program does end, `--timeout` allows it longer."
            }
            (None, ..) | (_, _, Some(LikelyCause::Parity)) => "`check parity` shows how to tell if it can be solved.",
            (Some(1..), Verdict::Timeout, _) => "If the program is only slow, allow it more with `--timeout`.",
            (_, _, Some(LikelyCause::Tie | LikelyCause::SymbolOrder)) => "`solutions` lists its shortest solutions.",
            (_, _, Some(LikelyCause::NotShortest)) if self.judge.is_none() => {
                "`review FILE` shows where a saved answer wasted moves. If it need not be shortest, hunt with `--any`."
            }
            (Some(1..), Verdict::WrongAnswer, _) => "`solve` solves it, and `verify MOVES` follows your own moves.",
            _ => "Give your program the input above, and `hunt` again once it is mended.",
        }
    }
}

impl Report for Hunted {
    fn ending(&self) -> Ending {
        if self.is_strict && self.result != Outcome::Pass { Ending::Failed } else { Ending::Done }
    }

    fn text(&self, page: &mut StyledText) {
        if let Some(name) = &self.only_function {
            page.say(&format!("The program as a whole gives no answer for a board of tilesh's, so only its function `{name}` is tested."));
        }
        self.interface.iter().for_each(|interface| page.put(Style::Strong, "Learned: ").say(interface));
        match (&self.syntax_error, self.failure(), &self.catch.tally.first_unclear) {
            (Some(message), ..) => {
                page.put(Style::Bad, "Fault found: ").say(SYNTAX_ERROR);
                quote(page, "message", message.trim(), 12);
                self.cause_text(page);
            }
            (None, Some(failure), _) => self.fault_text(failure, page),
            (None, None, Some(run @ Failure { doubt: Some(doubt), .. })) => self.unclear_text(run, doubt, page),
            (None, None, _) if let Some(Doubt { reason, advice }) = &self.doubt => {
                let cases = counted(self.tried, "case");
                page.put(Style::Warning, "Unclear: ").say(&format!("{cases} showed no other fault, but {reason}."));
                self.suspects(page);
                page.say(&format!("To pass, {advice}."));
            }
            (None, None, _) => self.pass_text(page),
        }
    }
}

fn flaw_of(part: &Part) -> String {
    let name = part.location.function.as_ref().map(|name| format!(", `{name}`,")).unwrap_or_default();
    format!("the {}{name} {}", part.role.in_words(), part.flaw.as_deref().unwrap_or_default())
}

/// The lines at fault, with their numbers.
fn excerpt(location: &Location, page: &mut StyledText) {
    page.put(Style::Strong, "Where: ").say(&location.in_words());
    let indent = |line: &String| Some(line.len() - line.trim_start_matches(' ').len()).filter(|_| !line.is_empty());
    let margin = location.excerpt.iter().filter_map(|(_, line)| indent(line)).min().unwrap_or(0);
    for (number, line) in &location.excerpt {
        let (mark, style) = if *number == location.line { ('>', Style::Strong) } else { (' ', Style::Plain) };
        page.put(Style::Faint, &format!("{mark}{number:>4}  "));
        page.put(style, &clipped(line.get(margin..).unwrap_or_default(), 120)).end_unwrapped();
    }
}

/// The changed lines. `shown` is the place that the report has already given.
fn mend_text(mend: &Mend, shown: Option<&Location>, page: &mut StyledText) {
    let place = Some(mend.location.in_words()).filter(|place| shown.is_none_or(|shown| shown.in_words() != *place));
    let place = place.map(|place| format!(" to {place}")).unwrap_or_default();
    let others = counted(mend.also_passes, "other");
    page.put(Style::Strong, "Try: ").say(&format!("with this change{place}, a copy passes this board and {others}."));
    for change in &mend.changes {
        page.put(Style::Faint, &format!("{:>5}  ", change.line));
        page.put(Style::Plain, &clipped(change.new.trim_start(), 120)).end_unwrapped();
    }
}

/// The first lines of a text, beside a label.
fn quote(page: &mut StyledText, label: &str, text: &str, most: usize) {
    const MARGIN: usize = 12;
    page.put(Style::Faint, &format!("  {label:<0$}", MARGIN - 2));
    if text.is_empty() {
        page.line(Style::Faint, if label == "got" { "(nothing)" } else { "(an empty line)" });
    }
    for (at, line) in text.lines().take(most).enumerate() {
        page.pad(if at > 0 && !line.is_empty() { MARGIN } else { 0 });
        page.put(Style::Plain, &clipped(line, 100)).end_indented(MARGIN);
    }
    if let more @ 1.. = text.lines().count().saturating_sub(most) {
        page.pad(MARGIN).line(Style::Faint, &format!("… and {}", counted(more, "more line")));
    }
}
