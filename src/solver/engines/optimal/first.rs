//! The dictionary's first, once the length is proven and one shortest solution is known.
//!
//! Wherever an earlier move could be made along that solution, there is a *question*: can it still finish in time? Each
//! is answered from whichever end is cheaper. Before a search backwards, a beam search gets a chance to answer yes.

use super::deepening::Deepening;
use crate::puzzle::Move;
use crate::puzzle::sliding::SlidingBoard;
use crate::solver::limits::Workload;
use crate::solver::proof::{Direction, Proof};
use crate::solver::search::{Pass, Prober, Sampling};
use crate::stop::Stop;

/// A checkpoint cannot hold the progress of a backward search for one question. So with a checkpoint, such a search
/// may be only this many times as long as the run so far, or as a long pass.
const MOST_AT_RISK: u64 = 10;

/// The first moves of some paths, and the board that they lead to.
struct Question {
    prefix: Vec<Move>,
    board: SlidingBoard,
}

/// The questions that the proof leaves open, in dictionary order.
fn questions(start: &SlidingBoard, best: &[Move], next: &[Move]) -> Vec<Question> {
    let (mut questions, mut board) = (Vec::new(), start.clone());
    for (made, &taken) in best.iter().enumerate() {
        for step in Move::SLIDES.into_iter().take_while(|&step| step != taken) {
            let mut question = Question { prefix: [&best[..made], &[step]].concat(), board: board.clone() };
            let is_open = question.prefix[..] >= *next || next.starts_with(&question.prefix);
            if is_open && best[..made].last() != Some(&step.inverse()) && question.board.slide(step) {
                questions.push(question);
            }
        }
        board.slide(taken);
    }
    questions
}

impl Deepening<'_> {
    /// Answers questions until the rest are too few to need planning. `prober` searches forwards.
    pub(super) fn answer_questions(&mut self, prober: &dyn Prober) -> Result<(), Stop> {
        loop {
            let proof = self.journal.proof();
            let best = proof.best.clone().unwrap_or_default();
            let rest = prober.size(Sampling { until: &best, ..self.sampling(proof.bound, &proof.next) })?;
            let mut open = questions(self.boards[0], &best, &proof.next).into_iter();
            self.expected = rest.map_or(self.expected, |rest| rest as u64);
            let Some(question) = open.next().filter(|_| rest.is_some() && self.affordable() >= self.long_pass) else {
                return Ok(());
            };
            match self.settle(&question, &proof, prober)? {
                Some(solution) => self.record(|proof| proof.best = Some(solution))?,
                None => self.record(|proof| proof.next = open.next().map_or(best, |question| question.prefix))?,
            }
        }
    }

    /// A shortest solution that begins with the question's moves, if there is one.
    fn settle(&mut self, question: &Question, proof: &Proof, prober: &dyn Prober) -> Result<Option<Vec<Move>>, Stop> {
        let (prefix, all) = (&question.prefix[..], self.expected as f64);
        let size = prober.size(Sampling { until: prefix, ..self.sampling(proof.bound, &proof.next) })?.unwrap_or(all);
        let later = Some((all - size).max(0.0));
        self.expected = size as u64;
        let (ends, moves) = ([&question.board, self.boards[1]], proof.bound - prefix.len() as u32);
        if self.affordable() >= self.long_pass
            && let Some(backward) = self.cheaper_backward_size(ends, moves)?
        {
            self.expected = backward;
            let by_beam = self.beam(ends, self.beam_width(moves), moves as usize)?;
            let rest = by_beam.map_or_else(|| self.search_backwards(ends, moves, later), |rest| Ok(Some(rest)))?;
            return Ok(rest.map(|rest| [prefix, &rest].concat()));
        }
        let found = self.pass(prober, proof, prefix, Some(Workload { this_pass: size, later }))?;
        // A forward pass finds the first of all.
        found.iter().try_for_each(|path| self.record(|proof| proof.next.clone_from(path)))?;
        Ok(found)
    }

    /// About how many boards a backward search expands, if that is fewer than expected and can be afforded.
    fn cheaper_backward_size(&self, ends: [&SlidingBoard; 2], moves: u32) -> Result<Option<u64>, Stop> {
        let at_risk = MOST_AT_RISK.saturating_mul(self.budget.expanded().max(self.long_pass));
        let at_risk = if self.budget.options.checkpoint.is_some() { at_risk } else { u64::MAX };
        // A sample may fall short, and all of a search that meets a limit is lost.
        let most = self.expected.min(at_risk).min(self.boards_left() / 2);
        let sizes = self.sizes_from_both_ends(ends, Direction::Forward, moves)?;
        Ok(sizes.map(|[_, backward]| backward as u64).filter(|&size| size < most))
    }

    fn search_backwards(
        &self,
        ends: [&SlidingBoard; 2],
        moves: u32,
        later: Option<f64>,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let (end, budget) = (self.tuned.end(ends, Direction::Backward)?, self.budget);
        budget.forecast.begin(Some(Workload { this_pass: self.expected as f64, later }), budget);
        let found = self.tuned.with_prober(&end, end.catalogue(), |prober| {
            let pass = Pass { any: true, ..Pass::new(prober, moves, ends[0].size().cells(), budget) };
            pass.run(self.expected, &self.tuned.resources.thread_pool)
        })?;
        budget.forecast.begin(None, budget);
        Ok(found.map(|path| Direction::Backward.solution(path)))
    }
}
