//! Decides which paths and offers are the text's answers, and whether anything casts doubt on them.

use std::ops::Range;

use super::path::{self, Path};
use super::sheet::{Label, Offer, SEARCHES, Sheet, unclear};
use super::{Attempt, Directions, Form, MOST_ANSWERS, Reading};
use crate::error::{Error, ErrorKind};
use crate::phrase::{clipped, counted, grouped, listed, quoted};
use crate::puzzle::{Board, Move};
use crate::read::boards::{Found, Role, is_example};
use crate::read::words::is_in;

pub(super) fn reading(sheet: &Sheet, boards: &[Found]) -> Reading {
    let start = sheet.terms.start;
    let (mut paths, has_trace) = path::paths(sheet, boards);
    let is_goal = |found: &&Found| found.valid().is_some_and(|own| start.is_goal(own));
    let goal = boards.last().filter(|last| last.role.is_none()).filter(is_goal);
    let at_end = goal.map_or(0..0, |goal| goal.lines.start..goal.lines.end + 2);
    let mut reading = Reading {
        numbers: super::numbers::stated(sheet.text, &sheet.lines, &at_end),
        boards: boards.iter().filter(|found| found.board.is_ok()).count(),
        has_trace,
        shows_start: path::show_start(boards, start.board()),
        ends_at_goal: boards
            .iter()
            .rev()
            .filter_map(Found::valid)
            // A summary may show the start again.
            .find(|&own| own != start.board() || start.is_solved())
            .is_some_and(|last| start.is_goal(last)),
        meets_goal: path::meet_goal(boards, start),
        names_other_end: boards
            .last()
            .filter(|last| is_titled_end(last))
            .and_then(Found::valid)
            .is_some_and(|last| !start.is_goal(last)),
        ..Reading::default()
    };
    let mut offers = sheet.offers_of_moves();
    reading.has_moves = offers.iter().any(|own| !own.attempt.as_ref().is_ok_and(|it| it.written < 2));
    if paths.iter().any(|path| !path.is_expected) || offers.iter().any(|it| it.label != Label::Expected && it.is_plain)
    {
        paths.retain(|path| !path.is_expected);
        offers.retain(|offer| offer.label != Label::Expected);
    } else if let Some(line) = paths.first().map(|it| it.attempt.line).or(offers.iter().find_map(expected_line))
        && !sheet.terms.is_learned
    {
        let message = format!("the answer on line {} is the expected one, and the text has no other", grouped(line));
        reading.doubt = Some(unclear(message, "give the program's own answer"));
    }
    let repeats_path = |offer: &Offer| paths.iter().take(16).any(|path| is_caption(offer, path));
    // Once a path has been given in moves too, others among the boards are a log of the search, unless they fit its steps.
    let has_moves_too = offers.iter().any(repeats_path);
    let all_boards = boards.first().zip(boards.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end);
    let is_log = |offer: &Offer, written: usize| {
        all_boards.contains(&offer.span.start)
            && (paths.len() == 1 || !sheet.names_search(offer))
            && paths.iter().take(16).all(|path| path.attempt.written != written)
    };
    let is_remark = |offer: &Offer| {
        has_moves_too
            && offer.attempt.as_ref().is_ok_and(|it| has_trace && it.written == 1 || is_log(offer, it.written))
    };
    offers.retain(|offer| !repeats_path(offer) && !is_remark(offer));
    let (kept, others) = sheet.sift(offers, &paths, &mut reading);
    // Beside another answer, one or two boards only show the start and the goal.
    paths.retain(|path| path.boards > 2 || kept.is_empty());
    reading.left_out = others.first().map(|offer| quoted(&sheet.text[offer.span.clone()]));
    let (first_item, last_item) = (kept.first().map(|it| it.span.start), kept.last().map(|it| it.span.end));
    reading.code = kept.iter().find_map(|offer| Directions::of_code(&offer.code));
    reading.notes = how_it_was_read(&kept, &paths, &reading);
    reading.doubt = reading.doubt.take().or_else(|| paths.iter().find_map(|path| path.doubt.clone()));
    let first_item =
        first_item.into_iter().chain(paths.iter().map(|path| path.span.start)).min().unwrap_or(sheet.text.len());
    for attempt in kept.into_iter().map(|offer| offer.attempt).chain(paths.into_iter().map(|path| Ok(path.attempt))) {
        match attempt {
            Ok(attempt) => reading.attempts.push(attempt),
            Err(doubt) => drop(reading.doubt.get_or_insert(doubt)),
        }
    }
    reading.attempts.sort_by_key(|attempt| attempt.line);
    sheet.add_claims(&mut reading, last_item);
    let too_many = (reading.attempts.len() > MOST_ANSWERS)
        .then(|| ErrorKind::TooLarge.error("the text is past the limit of 1,000 answers"));
    let before = &boards[..boards.partition_point(|found| found.span.start < first_item)];
    reading.doubt = too_many
        .or_else(|| sheet.other_start(boards, &reading))
        .or(reading.doubt.take())
        .or_else(|| sheet.other_goal(before, &reading.attempts).filter(|_| !sheet.terms.is_learned))
        .or_else(|| sheet.other_end(boards, &reading))
        .or_else(|| sheet.other_cases(boards, &reading));
    reading
}

fn is_titled_end(found: &Found) -> bool {
    matches!(found.role, Some(Role::Goal | Role::Outcome)) && !found.is_blank_guessed
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

fn expected_line(offer: &Offer) -> Option<usize> {
    offer.attempt.as_ref().ok().filter(|_| offer.label == Label::Expected).map(|attempt| attempt.line)
}

/// Whether some moves only say again what a path shows. Captions between the boards of a path that is printed
/// backwards come backwards too, but a list before or after it must not.
fn is_caption(offer: &Offer, path: &Path) -> bool {
    let Ok(Attempt { moves, written, .. }) = &offer.attempt else { return false };
    let is_between = path.is_backwards() && offer.is_stepwise && overlap(&offer.span, &path.span);
    let are_same = |turn: fn(Move) -> Move| {
        let own = || moves.iter().copied().map(turn);
        own().eq(path.attempt.moves.iter().copied()) || is_between && own().rev().eq(path.attempt.moves.iter().copied())
    };
    path.boards > 2 && *written == path.attempt.written && (are_same(|step| step) || are_same(Move::flipped))
}

impl Sheet<'_> {
    /// The lists and the series. Where both read the same words, one that solves the board is believed.
    fn offers_of_moves(&self) -> Vec<Offer> {
        let (mut lists, mut series) = (self.lists(), self.series());
        let overlap = |one: &Offer, other: &Offer| overlap(&one.span, &other.span);
        let outranks = |series: &Offer, list: &Offer| {
            let is_told =
                self.terms.directions.is_some() && series.attempt.as_ref().is_ok_and(|it| it.form == Form::Moves);
            let is_labels = self.terms.start.labels().has_letters() && series.attempt.is_ok();
            overlap(series, list)
                && (is_told
                    || !self.solves(list)
                        && (self.solves(series) && (!series.is_stepwise || !series.code.is_empty())
                            || list.attempt.is_err()
                                && (is_labels
                                    || series.is_plain && series.attempt.is_err() && series.span != list.span)))
        };
        lists.retain(|list| !series.iter().any(|series| outranks(series, list)));
        series.retain(|own| {
            !lists.iter().any(|list| overlap(own, list) && (list.is_plain || self.solves(list) || !self.solves(own)))
        });
        // Numbers beside a list of directions are more likely statistics than a second answer.
        let has_list = lists.iter().any(|list| list.is_plain || self.solves(list));
        let right: Vec<_> = series.iter().filter(|own| self.solves(own)).map(|own| own.span.clone()).collect();
        let is_other_slot = |own: &Offer| right.iter().any(|span| self::overlap(span, &own.span)) && !self.solves(own);
        series.retain(|own| !is_other_slot(own) && (!has_list || self.solves(own) && own.span.len() > 4));
        let best = series
            .iter()
            .filter(|own| own.is_plain)
            .filter_map(|own| own.attempt.as_ref().ok())
            .map(Attempt::legal)
            .max();
        series.retain(|own| own.attempt.is_ok() || own.label == Label::Answer && !own.is_stepwise || best.is_none());
        // A text may give its answer both as the blank's moves and as the tiles'.
        let length = |own: &Offer, works: bool| {
            own.attempt.as_ref().ok().filter(|it| it.works() == works && self.solves(own)).map(|it| it.written)
        };
        let right = lists.iter().find_map(|own| length(own, true));
        lists.retain(|own| right.is_none() || length(own, false) != right);
        lists.extend(series);
        lists.sort_by_key(|offer| offer.span.start);
        lists
    }

    /// Whether an offer's line names a search, as `A*: U` does. One move after `Move:` may be only a caption.
    fn names_search(&self, offer: &Offer) -> bool {
        let after = self.lines.partition_point(|line| line[0].span().start <= offer.span.start);
        self.lines[..after].last().is_some_and(|line| self.wording(line).iter().any(|word| is_in(word, SEARCHES)))
    }

    /// Parts the offers into answers, and other moves that are worth a note. Directions that contradict a right path
    /// become a claim.
    fn sift(&self, offers: Vec<Offer>, paths: &[Path], reading: &mut Reading) -> (Vec<Offer>, Vec<Offer>) {
        // A few stray words may solve an easy board by chance, as "I gave up" does.
        let is_right = |offer: &Offer| {
            self.solves(offer)
                && offer.label != Label::Options
                && (offer.is_plain
                    || offer.attempt.as_ref().is_ok_and(|it| it.written > 1 || offer.label == Label::Answer))
        };
        let has_right_path = paths.iter().any(|path| path.boards > 2 && path.attempt.works());
        let has_long_path = paths.iter().any(|path| path.boards > 2);
        let has_right = offers.iter().any(is_right);
        let has_labelled_right = offers.iter().any(|offer| is_right(offer) && offer.label == Label::Answer);
        let (mut kept, mut others) = (Vec::new(), Vec::new());
        for offer in offers {
            let is_directions = offer.attempt.as_ref().is_ok_and(|it| it.form == Form::Moves);
            let is_several = offer.attempt.as_ref().map_or(offer.span.len() > 2, |it| it.written > 1);
            let is_labelled = offer.label == Label::Answer && !offer.is_stepwise;
            let is_answer = match () {
                () if is_right(&offer) => true,
                () if !offer.is_plain => false,
                () if has_right_path
                    && (is_directions || offer.has_directions && offer.attempt.is_ok())
                    && (is_several || is_labelled)
                    && (!reading.has_trace || is_labelled) =>
                {
                    reading.claims.contradiction = offer.attempt.as_ref().ok().map(|attempt| attempt.line);
                    continue;
                }
                () if has_long_path || reading.has_trace => {
                    // A program that is known to answer in directions needs no label for those that follow its trace.
                    let is_last =
                        || is_directions && !has_right && !self.has_board_in(offer.span.start..self.text.len());
                    is_several
                        && (is_labelled && (is_directions || !has_right_path) || self.terms.is_learned && is_last())
                }
                () => {
                    !has_right
                        || is_labelled
                            && (is_several || !has_labelled_right || is_directions && self.names_search(&offer))
                        || is_several
                            && offer.attempt.as_ref().is_ok_and(|it| it.form == Form::Moves && !offer.is_stepwise)
                        || offer.attempt.is_err() && is_several
                }
            };
            match is_answer {
                true => kept.push(offer),
                false if is_directions && offer.label != Label::Options && !offer.is_stepwise && paths.is_empty() => {
                    others.push(offer)
                }
                false => {}
            }
        }
        (kept, others)
    }

    /// The error for a text that is about another board: one that it calls its start, or one that it opens with
    /// while its answer fails on the current board.
    fn other_start(&self, boards: &[Found], reading: &Reading) -> Option<Error> {
        let start = self.terms.start;
        let is_start = |found: &Found| {
            found.valid().is_some_and(|own| start.ranks(&own.cells()) == start.cells() || own == start.board())
        };
        let is_unrelated = |found: &&Found| {
            let is_near = |own: &Board| {
                let is_end = self.terms.is_learned && reading.attempts.iter().any(|it| it.end.board() == own);
                is_end || start.is_goal(own) || path::move_between(start.board(), own).is_some()
            };
            found.role.is_none() && found.valid().is_some_and(|own| !is_near(own)) && !reading.has_right(start)
        };
        let is_backwards = reading.attempts.iter().any(|attempt| attempt.form == Form::Boards && attempt.legal() > 0);
        let titled =
            boards.iter().find(|found| found.is_titled_start() && !found.is_blank_guessed && found.board.is_ok());
        let own = titled
            .or(boards.first().filter(is_unrelated).filter(|_| !is_backwards && !reading.attempts.is_empty()))
            .filter(|own| !boards.iter().any(is_start) && !is_example(self.text, own))?;
        let [text, current] = [own.valid()?, start.board()].map(|board| clipped(&start.short_line(&board.cells()), 60));
        let message = format!(
            "the text starts from another board: `{text}` on line {}, and not `{current}`",
            grouped(own.lines.start + 1)
        );
        Some(ErrorKind::State.error(message).with_hint("`load` the same text first, to judge it from its own start"))
    }

    /// The error for a right answer in a text that names another board as its goal, or as where it ended.
    fn other_end(&self, boards: &[Found], reading: &Reading) -> Option<Error> {
        let start = self.terms.start;
        let ends = || boards.iter().filter(|found| is_titled_end(found));
        let is_own = |found: &Found| found.valid().is_none_or(|own| start.is_goal(own) || own == start.board());
        let other = ends().next().filter(|_| !ends().any(is_own) && reading.has_right(start))?;
        let message = format!(
            "the moves reach {}, but the text gives another end on line {}",
            start.goal_in_words(),
            grouped(other.lines.start + 1)
        );
        Some(ErrorKind::State.error(message).with_hint("`load` the same text first, to judge it by its own goal"))
    }

    /// The error for a text with a right answer and wrong ones, if it has other boards that those may be for.
    fn other_cases(&self, boards: &[Found], reading: &Reading) -> Option<Error> {
        let start = self.terms.start;
        let is_wrong = |attempt: &&Attempt| !attempt.works_either_way(start);
        let wrong =
            reading.attempts.iter().find(is_wrong).filter(|_| reading.attempts.len() > 1 && !reading.has_trace)?;
        let is_own = |board: &Board| board == start.board() || start.is_goal(board);
        let is_loose = |at: &usize| {
            let is_next = |other: usize| {
                boards
                    .get(other)
                    .and_then(Found::valid)
                    .zip(boards[*at].valid())
                    .is_some_and(|(one, other)| path::move_between(one, other).is_some())
            };
            let is_start = boards[*at].is_titled_start();
            boards[*at].valid().is_some_and(|own| !is_own(own))
                && (is_start || boards[*at].role.is_none() && !is_next(at + 1) && !is_next(at.wrapping_sub(1)))
        };
        let other = grouped(boards[(0..boards.len()).find(is_loose)?].lines.start + 1);
        let message = format!(
            "the answer on line {} may be for another board, such as that on line {other}",
            grouped(wrong.line)
        );
        Some(unclear(message, "give the output for one board at a time"))
    }

    /// The error for an answer that ends on a board which was given before it, and which may be meant as the goal.
    fn other_goal(&self, before: &[Found], attempts: &[Attempt]) -> Option<Error> {
        let start = self.terms.start;
        let is_given = |end: &Board| {
            let mut given =
                before.iter().filter(|found| found.role != Some(Role::Outcome)).take(4).filter_map(Found::valid);
            end != start.board() && (given.any(|own| own == end) || self.terms.other_board == Some(end))
        };
        attempts.iter().find_map(|attempt| other_goal(attempt, self.terms, is_given))
    }
}

pub(super) fn other_goal(attempt: &Attempt, terms: &super::Terms, is_given: impl Fn(&Board) -> bool) -> Option<Error> {
    let start = terms.start;
    let ends = attempt.illegal.is_none().then(|| attempt.end.clone()).into_iter().chain(attempt.flipped_end(start));
    let end = { ends }.find(|end| is_given(end.board())).filter(|_| !attempt.works_either_way(start))?;
    let message = format!(
        "the moves end on `{}`, which was given with the start, but is not {}",
        clipped(&end.short_line(&end.board().cells()), 60),
        start.goal_in_words()
    );
    Some(ErrorKind::State.error(message).with_hint(format!(
        "if it is the goal, type `goal {}`; if not, type `load` with the start alone",
        end.board_word()
    )))
}

fn how_it_was_read(offers: &[Offer], paths: &[Path], reading: &Reading) -> Vec<String> {
    let how = match (offers, paths) {
        ([], []) => None,
        ([Offer { attempt: Ok(Attempt { form, written, line, .. }), .. }], []) => {
            Some(match (form, counted(*written, "move"), grouped(*line)) {
                (Form::Tiles, moves, line) => {
                    format!("read {moves} from the tiles or cells that are named from line {line} on")
                }
                (_, moves, line) => format!("read {moves} from line {line} on, and skipped the other text"),
            })
        }
        ([], [path @ Path { attempt, boards, .. }]) => {
            let others = Some(reading.boards.saturating_sub(*boards)).filter(|&others| others > 0);
            let others =
                others.map(|others| format!(", and skipped {}", counted(others, "other board"))).unwrap_or_default();
            let way = if path.is_backwards() { " backwards," } else { "" };
            Some(format!(
                "read {}{way} as a path of {}{others}",
                counted(*boards, "board"),
                counted(attempt.written, "move")
            ))
        }
        _ => Some(format!("found {} in the text", counted(offers.len() + paths.len(), "answer"))),
    };
    let left_out =
        reading.left_out.as_ref().map(|moves| format!("; the verdict leaves out {moves}")).unwrap_or_default();
    let code = offers.iter().find(|offer| !offer.code.is_empty()).map(|offer| {
        let meanings = offer.code.iter().map(|(symbol, step)| format!("{} as {}", quoted(symbol), step.direction()));
        format!("read {}, for the blank, since the moves then solve the board", listed(meanings, "and"))
    });
    how.map(|how| how + &left_out).into_iter().chain(code).collect()
}
