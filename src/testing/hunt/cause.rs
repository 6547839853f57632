//! Guesses which common bug a program has, from the wrong answer that it gave.

use super::{Entry, Failure, Tally};
use crate::analysis::Misreadings;
use crate::contest::{AnswerForm, Judge};
use crate::error::Result;
use crate::host::program::End;
use crate::puzzle::{Goal, Move, Puzzle, sliding};
use crate::solver::DistanceOracle;
use crate::testing::cases::Question;
use crate::testing::hunt::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LikelyCause {
    NoSolvabilityTest,
    /// It tests solvability by inversions alone, which is right only for odd widths, on a board of even width.
    Parity,
    /// Any other mistake about which boards can be solved.
    Solvability,
    OtherGoal(&'static str),
    Flipped,
    /// Some directions name the blank's way, and others the tile's.
    Misnamed,
    Reversed,
    NotShortest,
    /// Its lengths are one too many.
    CountsBoards,
    /// Its lengths are one too few.
    OneTooFew,
    /// The last move is missing.
    StopsShort,
    /// The first move is missing.
    StartsLate,
    /// A board is missing from within its path.
    SkipsStep,
    /// It lets the blank step off one end of a row and onto the next or previous row.
    WrapsAround,
    TooLong,
    Tie,
    SymbolOrder,
    SolvedBoard,
    /// The output is in the wrong format.
    Format,
    /// It fails every case, so it probably cannot read them.
    InputFormat,
    OneCase,
    LeftoverState,
}

impl LikelyCause {
    /// The word that stands for it in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoSolvabilityTest => "no-solvability-test",
            Self::Parity => "parity",
            Self::Solvability => "solvability",
            Self::Flipped => "flipped",
            Self::Misnamed => "misnamed",
            Self::Reversed => "reversed",
            Self::NotShortest => "not-shortest",
            Self::CountsBoards => "counts-boards",
            Self::OneTooFew => "one-too-few",
            Self::StopsShort => "stops-short",
            Self::StartsLate => "starts-late",
            Self::SkipsStep => "skips-step",
            Self::WrapsAround => "wraps-around",
            Self::TooLong => "too-long",
            Self::Tie => "tie",
            Self::SymbolOrder => "symbol-order",
            Self::SolvedBoard => "solved-board",
            Self::Format => "format",
            Self::InputFormat => "input-format",
            Self::OneCase => "one-case",
            Self::LeftoverState => "leftover-state",
            Self::OtherGoal(_) => "other-goal",
        }
    }
}

/// The cause that a failed run suggests, given the runs before it. Only this chooses [`LikelyCause::Parity`].
pub fn of_failure(
    failure: &Failure,
    entry: &dyn Entry,
    tally: &Tally,
    oracle: &DistanceOracle,
) -> Result<Option<LikelyCause>> {
    let fits_odd_rule = !tally.has_beaten_odd_rule && odd_rule_errs(&failure.question().puzzle);
    Ok(entry.cause(failure, oracle)?.map(|cause| match cause {
        LikelyCause::NoSolvabilityTest | LikelyCause::Solvability if fits_odd_rule => LikelyCause::Parity,
        cause => cause,
    }))
}

pub(super) fn by_judge(judge: &Judge, failure: &Failure, oracle: &DistanceOracle) -> Result<Option<LikelyCause>> {
    let (question, mistake) = (failure.question(), &failure.mistake);
    let is_wrong = mistake.verdict == Verdict::WrongAnswer;
    if mistake.verdict == Verdict::ExtraOutput || is_wrong && differs_in_form(&mistake.got, &mistake.expected) {
        return Ok(Some(LikelyCause::Format));
    }
    if failure.questions.len() > 1 {
        return Ok(failure.passes_alone.then(|| among_others(judge, failure)).flatten());
    }
    Ok(match mistake.verdict {
        Verdict::Timeout | Verdict::Crashed | Verdict::NoAnswer if question.moves.is_none() => {
            Some(LikelyCause::NoSolvabilityTest)
        }
        Verdict::WrongAnswer => of_answer(judge, question, &mistake.got, oracle)?,
        _ => None,
    })
}

/// Whether the answer is right and only its format is wrong. It may differ in upper and lower case, spaces, punctuation
/// or a `Case N:` prefix, have extra lines before it, or lack its last lines.
fn differs_in_form(got: &str, expected: &str) -> bool {
    let bare_lines = |text: &str| -> Vec<String> {
        let bare = |line: &str| {
            let line = line.split_once(':').filter(|(head, _)| head.starts_with("Case")).map_or(line, |(_, rest)| rest);
            line.to_lowercase().chars().filter(|&c| c.is_alphanumeric() || c == '-').collect()
        };
        text.lines().map(bare).filter(|line: &String| !line.is_empty()).collect()
    };
    let (got, expected) = (bare_lines(got), bare_lines(expected));
    let are_both_there = !got.is_empty() && !expected.is_empty();
    got.concat() == expected.concat() || are_both_there && (got.ends_with(&expected) || expected.starts_with(&got))
}

fn among_others(judge: &Judge, failure: &Failure) -> Option<LikelyCause> {
    let mistake = &failure.mistake;
    let lacks_gap = judge.is_spaced && mistake.at > 0 && !mistake.got.starts_with('\n');
    // If a program omits an empty answer, the next case's answer appears in its place. With a single case that goes
    // unnoticed, since space at the end of the output is ignored.
    let answers_next = |next: &Question| {
        let moves = judge.moves_in(&mistake.got);
        moves.map_or(next.moves.is_none(), |moves| next.puzzle.is_solved_by(&moves))
    };
    let lacks_empty_line =
        mistake.expected.is_empty() && failure.questions.get(mistake.at + 1).is_some_and(answers_next);
    // A program that is killed may lose what it has printed, so then its silence proves nothing.
    let answers_once = matches!(failure.end, End::Exited(_)) && mistake.answers_printed <= 1;
    match mistake.verdict {
        Verdict::NoAnswer => Some(LikelyCause::OneCase),
        Verdict::WrongAnswer if lacks_gap || lacks_empty_line => Some(LikelyCause::Format),
        Verdict::WrongAnswer if answers_once => Some(LikelyCause::OneCase),
        _ if answers_once && mistake.answers_printed == 0 => Some(LikelyCause::OneCase),
        _ => (1..=mistake.answers_printed).contains(&mistake.at).then_some(LikelyCause::LeftoverState),
    }
}

/// Whether "solvable if the inversions are even" is wrong about this board.
pub(super) fn odd_rule_errs(puzzle: &Puzzle) -> bool {
    puzzle.board().as_sliding().is_some_and(|board| {
        board.size().width().is_multiple_of(2) && sliding::inversions(board).is_multiple_of(2) != puzzle.is_solvable()
    })
}

fn of_answer(judge: &Judge, question: &Question, got: &str, oracle: &DistanceOracle) -> Result<Option<LikelyCause>> {
    let line = got.lines().nth(usize::from(judge.answer == AnswerForm::NumberedLetters)).unwrap_or_default();
    let (puzzle, moves) = (&question.puzzle, judge.moves_in(line));
    let number = line.parse::<u32>().ok().filter(|_| judge.answer == AnswerForm::Distance);
    if let Some(cause) = moves.as_ref().and_then(|moves| of_moves(judge, question, moves)) {
        return Ok(Some(cause));
    }
    for goal in Goal::NAMED.into_iter().filter(|_| puzzle.goal_board().is_some()) {
        let other = Puzzle::new(puzzle.board().clone(), goal)?;
        // A length may match another goal by chance, so it counts only if the board is at most one move from the real
        // goal.
        let fits = match (&moves, number.filter(|_| matches!(question.distance(), Some(0 | 1)))) {
            _ if other.goal_board() == puzzle.goal_board() => false,
            (Some(moves), _) => other.is_solved_by(moves),
            (_, Some(number)) => oracle.distance_up_to(&other, number)?.exact() == Some(number),
            _ => false,
        };
        if fits {
            return Ok(Some(LikelyCause::OtherGoal(other.goal().name())));
        }
    }
    let says_unsolvable = judge.unsolvable == Some(line) || line == "-1";
    Ok(match question.distance() {
        None if says_unsolvable => Some(LikelyCause::Format),
        None if moves.is_none() && number.is_none() => None,
        Some(0) => {
            let finds_work = moves.is_some_and(|moves| !moves.is_empty()) || number > Some(0) || says_unsolvable;
            finds_work.then_some(LikelyCause::SolvedBoard)
        }
        Some(distance) if !says_unsolvable => {
            number.filter(|&number| number as usize > distance).map(|_| LikelyCause::NotShortest)
        }
        _ => Some(LikelyCause::Solvability),
    })
}

fn of_moves(judge: &Judge, Question { puzzle, moves: best }: &Question, moves: &[Move]) -> Option<LikelyCause> {
    let best = best.as_ref()?;
    if !puzzle.is_solved_by(moves) {
        let Misreadings { flipped, reversed, .. } = Misreadings::of(puzzle, moves, true);
        return flipped.then_some(LikelyCause::Flipped).or(reversed.then_some(LikelyCause::Reversed));
    }
    let symbol = |moves| puzzle.after(moves).and_then(|end| end.game().symbol());
    Some(match judge.answer {
        AnswerForm::Letters { longest, .. } if moves.len() > longest => LikelyCause::TooLong,
        AnswerForm::Letters { .. } | AnswerForm::Distance => LikelyCause::Format,
        _ if moves == best => return None,
        _ if best.is_empty() => LikelyCause::SolvedBoard,
        _ if symbol(moves) != symbol(best) => LikelyCause::SymbolOrder,
        _ if moves.len() > best.len() => LikelyCause::NotShortest,
        _ => LikelyCause::Tie,
    })
}
