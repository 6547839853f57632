//! Searches that go on from an earlier one: from a checkpoint file, or from what the solver remembers.

use std::sync::Arc;

use super::{Outcome, Solver, Status};
use crate::error::{ErrorKind, Result};
use crate::puzzle::Puzzle;
use crate::solver::engines::AnyEngine;
use crate::solver::engines::{Heuristics, Method};
use crate::solver::limits::{Algorithm, Budget, Heuristic, Options};
use crate::solver::proof::{Journal, Shard};
use crate::stop::Limit;

/// A search that ended after fewer expansions than this is forgotten. It is quick to repeat, and then gives the same
/// node counts again.
const WORTH_REMEMBERING: u64 = 2_000_000;

impl Solver {
    /// The proof to go on from, if the options ask for one and the search can use it.
    pub(super) fn journal_for(&self, puzzle: &Puzzle, options: &Options) -> Result<Option<Journal>> {
        if options.checkpoint.is_none() && options.shard.is_none() && !options.resumes {
            return Ok(None);
        }
        let is_tuned = Method::new(options.algorithm.unwrap_or(Algorithm::Ida), None).is_plain_ida(options)
            && options.allows_pdb();
        let position = match puzzle.game().engine() {
            AnyEngine::Sliding(position) => Some(position),
            _ => None,
        };
        let Some(path) = &options.checkpoint else {
            if options.shard.is_some() {
                let error = ErrorKind::Syntax.error("a shard needs a checkpoint, which holds its result");
                return Err(error.with_hint("add `--checkpoint FILE`, with another file for each shard"));
            }
            // Whoever names a heuristic may be comparing node counts, and wants the whole search.
            let is_default = is_tuned && options.heuristic.is_none() && options.partitions.is_empty();
            let position = position.filter(|position| is_default && !position.has(Heuristic::Exact));
            return Ok(position.map(|position| self.recent_proofs.journal(position.board, position.goal)));
        };
        let refuse = |problem: &str| ErrorKind::State.error(format!("a checkpoint {problem}"));
        let position =
            position.ok_or_else(|| refuse("is for a sliding puzzle with a whole goal, in the single-tile metric"))?;
        if !is_tuned {
            let hint = "use `solve ida`, with no `--weight`, no `--order` and no heuristic other than pdb";
            return Err(refuse("is kept only by the default ida").with_hint(hint));
        }
        let shard = options.shard.map(Shard::check).transpose()?;
        puzzle.is_solvable().then(|| Journal::new(position.board, position.goal).with_file(path, shard)).transpose()
    }

    pub(super) fn solve_with_journal(&self, puzzle: &Puzzle, options: &Options, journal: Journal) -> Result<Outcome> {
        let (before, journal) = (journal.proof(), Arc::new(journal));
        let algorithm = options.algorithm.or(options.checkpoint.as_ref().map(|_| Algorithm::Ida));
        let options = Options { algorithm, journal: Some(Arc::clone(&journal)), ..options.clone() };
        let budget = Budget::new(&options);
        if before.shard.is_none() {
            budget.prove(before.bound);
        }
        let mut outcome = self.run_engine(puzzle, &budget)?;
        let after = journal.proof();
        (outcome.expanded_earlier, outcome.upper_bound) = (before.expanded, after.best_length());
        if options.checkpoint.is_some() {
            // A proven answer is worth more than its checkpoint, which still holds an earlier state.
            journal.close().or_else(|error| if outcome.is_optimal() { Ok(()) } else { Err(error) })?;
        } else {
            let expanded = after.expanded;
            let was_stopped = expanded > 0 && !outcome.is_optimal() && outcome.status() != Status::Limit(Limit::Depth);
            self.recent_proofs.replace(&journal, was_stopped || expanded >= WORTH_REMEMBERING);
        }
        Ok(outcome)
    }
}
