//! Looks for a *mend*: an edit with which a program that failed passes. That shows the line at fault by experiment.

use std::time::Duration;

use serde::Serialize;

use super::parts::{Record, Role};
use super::{Explainer, Location};
use crate::error::Result;
use crate::host::Instant;
use crate::puzzle::Puzzle;
use crate::testing::cases::{Question, SearchMistake, levels, telling};
use crate::testing::hunt::{Failure, HARD_FROM, LikelyCause, Verdict};
use crate::testing::run::edit::{ChangedLine, Edit, EditKind};
use crate::testing::run::{Mode, Runner};

/// How long edits are tried.
pub const TIME_TO_MEND: Duration = Duration::from_secs(8);
/// Many edits make a program hang, so a run gets only this much more time than it should need.
pub const GRACE: Duration = Duration::from_millis(400);
const TELLING_BOARDS: usize = 16;
const NEAR_BOARDS: usize = 12;
const LEAST_PASSES: usize = 6;

#[derive(Serialize)]
pub struct Mend {
    #[serde(flatten)]
    pub location: Location,
    pub changes: Vec<ChangedLine>,
    /// How many other boards the program was seen to pass with it.
    pub also_passes: usize,
    #[serde(skip)]
    pub kind: EditKind,
}

impl Mend {
    pub fn mistake(&self) -> Option<SearchMistake> {
        match self.kind {
            EditKind::Weight => Some(SearchMistake::Weighted),
            EditKind::Cost => Some(SearchMistake::Greedy),
            EditKind::Seen => Some(SearchMistake::SeenTooSoon),
            _ => None,
        }
    }
}

/// The edits of some kinds, in their order. Within a kind, those of the busiest functions come first, and then the innermost.
pub fn edits(records: &[Record], kinds: &[EditKind], runner: &Runner) -> Vec<Edit> {
    let mut records: Vec<&Record> = records.iter().filter(|record| runner.can_edit(&record.place.0)).collect();
    records.sort_by_key(|record| std::cmp::Reverse((record.calls, record.depth)));
    let of_kind = |&kind: &EditKind| {
        let all = records.iter().flat_map(|record| record.edits.iter().map(move |edit| (&record.place.0, edit)));
        all.filter(move |(_, edit)| edit.kind == kind).map(|(file, edit)| Edit { file: file.clone(), ..edit.clone() })
    };
    kinds.iter().flat_map(of_kind).collect()
}

/// What is known of a fault before a mend is looked for.
pub(super) struct Clues<'a> {
    pub failure: &'a Failure,
    pub cause: Option<LikelyCause>,
    /// The part that was seen to be wrong.
    pub culprit: Option<Role>,
    pub mistake: Option<SearchMistake>,
}

impl Clues<'_> {
    /// The kinds of edit that could mend it, likeliest first.
    fn kinds(&self) -> &'static [EditKind] {
        use EditKind::{Bound, Copy, Cost, Goal, Length, Membership, Names, Path, Queue, Seen, Table, Weight};
        use LikelyCause::{
            CountsBoards, Flipped, Misnamed, NotShortest, OneTooFew, Reversed, SkipsStep, StartsLate, StopsShort,
        };
        let (question, verdict) = (self.failure.question(), self.failure.mistake.verdict);
        // A g that is counted twice drowns out any small mistake in the order of a queue, and so only seems to mend it.
        let may_lack_g = self.mistake.map_or(question.distance() < Some(HARD_FROM), |own| own == SearchMistake::Greedy);
        match (self.culprit, self.cause, verdict) {
            _ if question.moves.is_none() => &[],
            (_, _, Verdict::Crashed) => &[Table, Copy, Path, Bound, Queue, Membership],
            (Some(Role::Neighbours), ..) => &[Table, Copy, Bound],
            (Some(Role::Heuristic), ..) => &[Weight, Seen],
            (Some(Role::GoalTest), ..) => &[Goal],
            (Some(_), ..) => &[],
            (_, Some(NotShortest), _) if may_lack_g => &[Table, Weight, Cost, Queue, Seen, Bound],
            (_, Some(NotShortest), _) => &[Table, Weight, Queue, Seen, Bound],
            (_, Some(Misnamed | Flipped), _) => &[Names, Path],
            (_, Some(Reversed | StopsShort | StartsLate | SkipsStep), _) => &[Goal, Path, Names, Copy, Bound],
            (_, Some(CountsBoards | OneTooFew), _) => &[Goal, Length, Cost, Path],
            (_, _, Verdict::WrongAnswer) => &[Table, Goal, Names, Path, Length, Cost, Copy, Bound],
            _ => &[Table, Goal, Copy, Queue, Membership, Seen, Path, Bound, Cost],
        }
    }
}

impl Explainer<'_> {
    pub(super) fn mend(&self, clues: &Clues, records: &[Record]) -> Result<Option<Mend>> {
        let (failure, edits) = (clues.failure, edits(records, clues.kinds(), self.runner));
        if edits.is_empty() || failure.is_intermittent {
            return Ok(None);
        }
        let (others, deadline) = (self.other_boards(&self.entry.terms()?.solved)?, Instant::now() + TIME_TO_MEND);
        // A search that has stopped cutting corners takes longer.
        let limit = (GRACE + 4 * if failure.mistake.verdict == Verdict::Timeout { GRACE / 2 } else { failure.time })
            .min(self.times.slow);
        for edit in edits.into_iter().take_while(|_| Instant::now() < deadline) {
            let passes = self.runner.in_mode(Mode::Edited(edit.clone()), || {
                let run = self.entry.run(&failure.questions, limit, self.watch)?;
                if run.mistake.is_some_and(|it| it.doubt.is_none()) || run.is_spoilt_by_edit {
                    Ok(None)
                } else {
                    // An edit of the search's order may turn a wrong answer into a hang. A strict goal test only takes longer.
                    use EditKind::{Goal, Length, Names, Path};
                    let is_harmless = matches!(edit.kind, Path | Names | Length | Goal);
                    self.count_passes(&others, limit, is_harmless || failure.mistake.verdict != Verdict::WrongAnswer)
                }
            })?;
            if let Some(also_passes) = passes {
                return Ok(self.described(edit, also_passes));
            }
        }
        Ok(None)
    }

    /// Near boards, and those on which the usual mistakes show. An edit may mend one board by luck.
    fn other_boards(&self, solved: &Puzzle) -> Result<Vec<Question>> {
        let ends = |level: Vec<Puzzle>| [level.first().cloned(), level.last().cloned()];
        let near = levels(solved).skip(2).take(NEAR_BOARDS / 2).flat_map(ends).flatten();
        let boards = near.chain(telling::boards(solved, self.watch)?.into_iter().take(TELLING_BOARDS));
        let mut questions = boards.map(|puzzle| self.question(puzzle)).collect::<Result<Vec<_>>>()?;
        questions.sort_by_key(Question::distance);
        Ok(questions)
    }

    /// How many of the boards the program passes before it grows slow. `None` if it fails one, or they are too few.
    fn count_passes(&self, questions: &[Question], limit: Duration, may_be_slow: bool) -> Result<Option<usize>> {
        let mut passes = 0;
        for question in questions {
            let run = self.entry.run(std::slice::from_ref(question), 2 * limit, self.watch)?;
            match run.mistake.filter(|it| it.doubt.is_none()) {
                // An answer that cannot be read shows nothing.
                None => passes += usize::from(!run.is_spoilt_by_edit),
                Some(mistake) => {
                    let is_slow =
                        mistake.verdict == Verdict::Timeout && (question.distance() >= Some(HARD_FROM) || may_be_slow);
                    if !is_slow {
                        return Ok(None);
                    }
                    break;
                }
            }
        }
        Ok((passes >= LEAST_PASSES.min(questions.len())).then_some(passes))
    }

    fn described(&self, Edit { file, kind, mut lines }: Edit, also_passes: usize) -> Option<Mend> {
        let first = lines.first()?.line;
        let location = Location::of_line(self.runner, &file, first, None)?;
        for change in &mut lines {
            // In a notebook, lines count from the start of their cell.
            change.line = change.line + location.line - first;
            change.new = change.new.replace("__import__('copy')", "copy");
        }
        Some(Mend { location, changes: lines, also_passes, kind })
    }
}
