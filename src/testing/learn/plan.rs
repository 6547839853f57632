//! Lists the guesses to try, from what a program's own files show.

use std::collections::VecDeque;

use super::{Guess, Learner, PATIENCE, Request, wording};
use crate::error::Result;
use crate::phrase::clipped;
use crate::puzzle::{Goal, Puzzle, Size, joined};
use crate::read::boards::Role;
use crate::testing::run::delivery::{Delivery, opens_files};
use crate::testing::run::literal::Literal;
use crate::testing::run::python::PythonFunction;
use crate::testing::run::runner::Subject;
use crate::testing::run::sample::Sample;

/// Guesses are tried by their ranks, lowest first. The next delivery adds 1 to that, and the next goal or size this much.
const RANK_OF_GOAL: usize = 8;
const RANK_OF_SIZE: usize = 12;

impl Learner<'_> {
    /// Lists the deliveries and the goals, and gives their pairs in the order to try them.
    pub(super) fn plan(&mut self) -> Result<VecDeque<Guess>> {
        let literals = self.read_source();
        let drawn = self.drawn_boards()?;
        self.list_goals(&literals, drawn.is_empty());
        let mut ranked = Vec::new();
        for (rank, delivery, size) in self.ways(&literals, drawn)? {
            let solved = self.goals.iter().filter_map(|goal| Puzzle::solved(size, goal.clone()).ok());
            let solved = solved.take(if delivery.gives_goal() { 1 } else { usize::MAX });
            let guesses = solved.map(|solved| Guess { delivery: self.deliveries.len(), solved });
            ranked.extend((rank..).step_by(RANK_OF_GOAL).zip(guesses));
            self.deliveries.push(delivery);
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        Ok(ranked.into_iter().map(|(_, guess)| guess).collect())
    }

    /// The guesses for a program whose goal is known.
    pub(super) fn plan_with(&mut self, deliveries: &[Delivery], solved: &Puzzle) -> VecDeque<Guess> {
        self.written_goals = self.read_source().into_iter().filter(Literal::may_be_goal).collect();
        (self.goals, self.deliveries) = (vec![solved.goal().clone()], deliveries.to_vec());
        (0..deliveries.len()).map(|delivery| Guess { delivery, solved: solved.clone() }).collect()
    }

    /// The places where a board may be written for a program that draws its own.
    fn drawn_boards(&self) -> Result<Vec<Literal>> {
        let may_draw = self.code.as_ref().is_some_and(|code| code.contains("random"));
        let mut drawn = if may_draw && !self.request.instructions.place_board() {
            self.runner.drawn_boards(self.watch)?
        } else {
            Vec::new()
        };
        drawn.retain(|own| self.request.size.is_none_or(|size| size == own.board.size()));
        Ok(drawn)
    }

    fn list_goals(&mut self, literals: &[Literal], is_first_start: bool) {
        let (goals, others): (Vec<Literal>, Vec<Literal>) = literals.iter().cloned().partition(Literal::may_be_goal);
        let of_sample = self.samples.first().and_then(|sample| sample.goal.as_ref());
        let usual = [self.request.usual.1.clone()].into_iter().chain(Goal::NAMED);
        // Of just two boards without names in one file, the second is most often the goal.
        let beside = Vec::from_iter(others.iter().filter(|own| own.file == others[0].file));
        let second = beside.get(1).filter(|own| goals.is_empty() && beside.len() == 2 && own.role != Some(Role::Start));
        let likely = goals.iter().rev().chain(of_sample).chain(second.copied()).map(Literal::as_goal).chain(usual);
        let all = likely.chain(others.iter().skip(is_first_start.into()).take(2).map(Literal::as_goal)).collect();
        self.request.goal.clone().map_or(all, |goal| vec![goal]).into_iter().for_each(|goal| self.add_goal(goal));
        self.written_goals = goals;
    }

    /// Each delivery, between its rank and the size that it is for.
    fn ways(&mut self, literals: &[Literal], drawn: Vec<Literal>) -> Result<Vec<(usize, Delivery, Size)>> {
        let (instructions, subject) = (&self.request.instructions, &self.runner.subject);
        let takes_literal = !instructions.place_board() && !subject.is_function();
        let starts = literals.iter().filter(|literal| literal.role != Some(Role::Goal) && takes_literal).take(4);
        self.literals = starts.flat_map(|literal| [vec![literal.clone()], literal.with_positions()].concat()).collect();
        let at =
            self.literals.iter().position(|own| own.role.is_none() || own.may_be_goal()).unwrap_or(self.literals.len());
        self.literals.splice(at..at, drawn);
        let written = |(rank, own): (usize, &Literal)| (rank, instructions.for_literal(own.clone()), own.board.size());
        let mut ways: Vec<_> = self.literals.iter().enumerate().map(written).collect();
        let first = ways.len();
        for (rank, size) in (first..).step_by(RANK_OF_SIZE).zip(self.sizes(literals)?) {
            let guesses = match subject {
                Subject::Function(function) => self.calls(function, size)?,
                Subject::Hosted(function) => {
                    function.forms.iter().enumerate().map(|(at, form)| instructions.for_form(at, form)).collect()
                }
                _ => instructions.guesses(self.code.as_deref(), size.cells()),
            };
            ways.extend((rank..).zip(guesses).map(|(rank, delivery)| (rank, delivery, size)));
        }
        let with_sample = |way: &Delivery| {
            Vec::from_iter(self.samples.iter().filter_map(|own| Some((way.with_sample(own)?, own.size()))))
        };
        let mut sampled: Vec<(Delivery, Size)> = Vec::new();
        for (way, size) in ways.iter().flat_map(|(_, way, _)| with_sample(way)) {
            sampled.extend(sampled.iter().all(|(own, _)| own.description != way.description).then_some((way, size)));
        }
        // It may find its input files by itself, as by listing their folder.
        let found = self.samples.first().filter(|own| self.literals.iter().all(|it| it.file != own.start.file));
        ways.extend(found.map(|own| (first, instructions.for_literal(own.start.clone()), own.size())));
        ways.extend((first + 1..).step_by(2).zip(sampled).map(|(rank, (way, size))| (rank, way, size)));
        Ok(ways)
    }

    fn sizes(&mut self, literals: &[Literal]) -> Result<Vec<Size>> {
        let Request { size, goal, usual: (usual, _), .. } = self.request;
        let of_goal = if let Some(Goal::Custom(board)) = goal { board.size() } else { None };
        let of_function = if let Subject::Function(own) = &self.runner.subject { own.likely_size() } else { None };
        let known = size.or(of_goal).or(of_function).or(literals.first().map(|literal| literal.board.size()));
        known.map_or_else(|| self.likely_sizes(*usual), |size| Ok(vec![size]))
    }

    /// The ways to call a function. The harness tries them all first, which is far quicker than a run for each.
    fn calls(&mut self, function: &PythonFunction, size: Size) -> Result<Vec<Delivery>> {
        const MOST_GOALS: usize = 4;
        let solved = self.goals.iter().filter_map(|goal| Puzzle::solved(size, goal.clone()).ok());
        let solved: Vec<Puzzle> = solved.take(MOST_GOALS).collect();
        let Some(first) = solved.first() else { return Ok(Vec::new()) };
        let goals = solved.iter().map(|own| joined(&own.cells(), ","));
        let words = function.command("calls").into_iter().chain([size.width().to_string()]).chain(goals).collect();
        let tried = self.run_with(&Delivery::of_command(words), first, PATIENCE[1] + PATIENCE[0])?;
        let calls = function.calls(&tried.finished.stdout);
        match calls.first().and_then(|call| solved.get(call.goal?)) {
            Some(best) => self.goals.sort_by_key(|goal| goal != best.goal()),
            None if !function.is_named => return Ok(Vec::new()),
            None => {}
        }
        Ok(calls.into_iter().map(|call| self.request.instructions.for_call(call)).collect())
    }

    /// Notes what the program's own files show. Gives the boards that are written in them, the likeliest start first.
    fn read_source(&mut self) -> Vec<Literal> {
        let (subject, size) = (&self.runner.subject, self.request.size);
        self.from_source.is_of_function = subject.is_function();
        let (Some(source), Ok(workspace)) = (subject.source(), self.runner.workspace()) else { return Vec::new() };
        let files = [vec![(source.name.clone(), source.text.clone())], source.neighbours(workspace)].concat();
        let code: String =
            files.iter().filter(|(name, _)| source.is_code(name)).map(|(_, text)| text.as_str()).collect();
        self.from_source.legends = wording::legends(&code);
        self.from_source.inexact_search = wording::InexactSearch::of_source(&source.name, &code);
        if !subject.is_function() && !self.request.instructions.place_board() && opens_files(&code) {
            self.samples = Sample::all_of(source, workspace, size);
        }
        let mut literals: Vec<Literal> =
            files.iter().flat_map(|(name, text)| Literal::all_in(name, text, size)).collect();
        let has_other = |(name, text): &(String, String)| {
            size.is_some_and(|size| Literal::all_in(name, text, None).iter().any(|own| size != own.board.size()))
        };
        self.is_for_other_size = literals.is_empty() && files.iter().any(has_other);
        let is_spare = |own: &Literal| own.role != Some(Role::Goal) && own.is_unused_in(&code);
        literals.sort_by_cached_key(|own| {
            (own.role == Some(Role::Goal), own.may_be_goal(), is_spare(own), own.role.is_none())
        });
        self.code = Some(code);
        literals
    }

    /// The session's size, and 4x4 too if the program calls itself a 15-puzzle, in its source or else in its output.
    fn likely_sizes(&mut self, usual: Size) -> Result<Vec<Size>> {
        let text = match &self.runner.subject {
            Subject::Source(source) => format!("{} {}", source.name, self.code.as_deref().unwrap_or_default()),
            Subject::Command(_) if !self.request.instructions.place_board() => {
                clipped(&self.baseline(PATIENCE[0])?.text(None), 2000)
            }
            _ => String::new(),
        };
        let text = text.to_lowercase().replace(['-', '_', ' '], "");
        let is_fifteen =
            ["15puzzle", "puzzle15", "fifteen", "[4][4]", "definen4", "tn=4;"].iter().any(|sign| text.contains(sign));
        let fifteen = Some(Size::of(4, 4)).filter(|&size| is_fifteen && size != usual);
        Ok(fifteen.into_iter().chain([usual]).collect())
    }
}
