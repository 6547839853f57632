//! *Series*: lists whose items are not known directions. The puzzle decodes them: numbers may be tiles or cells, and any
//! four symbols may be a code for the directions.

use rustc_hash::FxHashMap;

use super::directions::{Code, DIRECTIONS, symbol};
use super::mentions::{is_direction, spelt_out};
use super::sheet::{Label, Offer, Sheet, is_filler, unclear};
use super::{Attempt, Form};
use crate::error::Result;
use crate::phrase::{grouped, listed, quoted};
use crate::puzzle::{Move, Size};
use crate::read::token::{Kind, Token};
use crate::read::words::{is_in, words};

/// With fewer moves than this, one of a code's 24 meanings may solve the board by chance.
const LEAST_TO_DECODE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Class {
    Number,
    /// Two numbers in brackets.
    Pair,
    Word,
}

#[derive(Clone, Debug)]
struct Item {
    class: Class,
    symbol: String,
    /// Its first token.
    token: Token,
}

struct Series {
    items: Vec<Item>,
    label: Label,
    is_plain: bool,
    is_stepwise: bool,
    /// An ellipsis or an item of another class stands in it, or just after it.
    stranger: Option<Token>,
}

impl Sheet<'_> {
    pub(super) fn series(&self) -> Vec<Offer> {
        let Some(size) = self.terms.start.board().size() else { return Vec::new() };
        let all = self.runs().into_iter().chain(self.templates());
        all.filter_map(|series| self.decoded(series, size)).take(super::MOST_ANSWERS + 1).collect()
    }

    /// The items of a line, each with the place of its first token. Punctuation between them is left out.
    fn items(&self, line: &[Token]) -> Vec<(usize, Item)> {
        let is_number = |token: &Token| {
            token.number().is_some() || token.kind == Kind::Quantity && !token.text(self.text).contains('.')
        };
        // `3.` and `3)` number a step.
        let is_numbered = line.len() > 1
            && line[0].number().is_some()
            && (line[0].text(self.text).ends_with('.') || line[1].kind == Kind::Close && line.len() > 2);
        let (mut items, mut at) = (Vec::new(), usize::from(is_numbered));
        while let Some(&token) = line.get(at) {
            let (class, length) = match line[at..] {
                [open, first, comma, second, close, ..]
                    if (open.kind, comma.kind, close.kind) == (Kind::Open, Kind::Comma, Kind::Close)
                        && is_number(&first)
                        && is_number(&second)
                        && self.is_among_pairs(line, at) =>
                {
                    (Some(Class::Pair), 5)
                }
                _ if is_number(&token) => (Some(Class::Number), 1),
                _ => {
                    ((self.is_word(token) || matches!(token.kind, Kind::Word | Kind::Packed)).then_some(Class::Word), 1)
                }
            };
            let text = &self.text[token.span().start..line[at + length - 1].span().end];
            let class = class.filter(|_| items.is_empty() || !is_in(text, "then and finally"));
            items.extend(class.map(|class| (at, Item { class, symbol: symbol(text.trim_end_matches('.')), token })));
            at += length;
        }
        items
    }

    /// Whether two numbers in brackets are one item, and not a whole list of two.
    fn is_among_pairs(&self, line: &[Token], at: usize) -> bool {
        line[at].text(self.text) != "["
            || line.iter().filter(|it| it.kind == Kind::Open).take(2).count() > 1
            || self.lines.len() > 4
    }

    /// The series whose items follow one another with only punctuation between, on one line or several.
    fn runs(&self) -> Vec<Series> {
        let (mut all, mut is_open) = (Vec::<Series>::new(), false);
        for (index, line) in self.lines.iter().enumerate() {
            let items = self.items(line);
            let is_joined = |(at, one): &(usize, Item), (next_at, next): &(usize, Item)| {
                one.class == next.class && !line[*at..*next_at].iter().any(|it| it.kind == Kind::Colon)
            };
            let was_open = std::mem::take(&mut is_open);
            for run in items.chunk_by(is_joined) {
                let (first, last) = (run[0].0, run[run.len() - 1].0);
                let (is_first, is_last) = (first == items[0].0, last == items[items.len() - 1].0);
                let is_label = line[last..].iter().take(2).any(|it| it.kind == Kind::Colon);
                let is_long = run[0].1.symbol.len() >= LEAST_TO_DECODE && run[0].1.class == Class::Number;
                let own = run.iter().map(|(_, item)| item.clone());
                let ellipsis = line[if is_first { 0 } else { first }..]
                    .iter()
                    .copied()
                    .take(last + 8 - if is_first { 0 } else { first })
                    .find(|it| {
                        self.is_ellipsis(*it) && run[0].1.class != Class::Word || self.is_ellipsis(*it) && run.len() > 3
                    });
                let continued = all.last_mut().filter(|above| {
                    let end = above.items[above.items.len() - 1].token;
                    let is_alike = above.items[0].class == run[0].1.class
                        && !self.has_board_in(end.span().start..run[0].1.token.span().start);
                    let is_heading = run[0].1.class == Class::Word
                        && (above.items.len() == 1 && above.items[0].token.characters(self.text) > 2 && run.len() > 1
                            || run.len() > 1 && distinct(run.iter().map(|it| &it.1)) > 4);
                    was_open && is_first && (is_last || run.len() > 2) && !is_label && is_alike && !is_heading
                });
                if let Some(above) = continued {
                    above.is_stepwise = run.len() == 1 && (above.is_stepwise || above.items.len() == 1);
                    above.items.extend(own);
                    above.stranger = above.stranger.or(ellipsis);
                } else {
                    let (label, is_set_off) = (
                        self.label(index, &line[..first]),
                        first > 0 && matches!(line[first - 1].kind, Kind::Colon | Kind::Open),
                    );
                    let is_lone_number = !is_long
                        && run.len() == 1
                        && run[0].1.class == Class::Number
                        && !is_first
                        && line[first - 1].kind != Kind::Open;
                    let is_plain =
                        !is_label && !is_lone_number && (is_first && is_last || label == Label::Answer && is_set_off);
                    // An item of another class, with more of the list after it.
                    let stranger = items.get(items.partition_point(|it| it.0 <= last)..).and_then(|rest| match rest {
                        [(_, odd), (at, next), ..]
                            if odd.class != run[0].1.class && next.class == run[0].1.class && run.len() > 1 =>
                        {
                            (!is_filler(&odd.symbol) && line[*at - 1].kind != Kind::Colon).then_some(odd.token)
                        }
                        _ => None,
                    });
                    all.push(Series {
                        items: own.collect(),
                        label,
                        is_plain,
                        is_stepwise: false,
                        stranger: ellipsis.or(stranger),
                    });
                }
                is_open = is_last
                    && !is_label
                    && (run.len() > 1 || is_long || is_first || line[first - 1].kind == Kind::Open);
            }
            if items.is_empty()
                && let Some(above) = all.last_mut().filter(|_| was_open)
            {
                above.stranger = above.stranger.or(line.iter().copied().find(|it| self.is_ellipsis(*it)));
            }
        }
        // A list with an item on each line is broken by a line that has something else.
        for at in 1..all.len().saturating_sub(1) {
            if let [before, odd, after] = &mut all[at - 1..=at + 1]
                && let [odd] = &odd.items[..]
                && before.items[0].class == after.items[0].class
                && odd.class != after.items[0].class
                && !is_filler(&odd.symbol)
                && (before.is_stepwise || after.is_stepwise)
                && before.is_plain
                && after.is_plain
            {
                (before.stranger, after.stranger) = (Some(odd.token), Some(odd.token));
            }
        }

        all
    }

    /// The series that have an item on each of several lines with the same wording, as in `Step 1: slide 5`.
    fn templates(&self) -> Vec<Series> {
        let (mut all, mut places) = (Vec::<Series>::new(), FxHashMap::default());
        for (index, line) in self.lines.iter().enumerate().filter(|(_, line)| (2..40).contains(&line.len())) {
            let items: Vec<Item> = self.items(line).into_iter().map(|(_, item)| item).collect();
            let of_class = |class: Class| items.iter().filter(move |item| item.class == class);
            let words: Vec<&str> = of_class(Class::Word).map(|item| item.symbol.as_str()).collect();
            let mut add = |key: (Class, usize, String), own: Vec<Item>| {
                let is_plain =
                    key.2.split(' ').any(|word| is_in(word, "move moved slide swap tile blank from action step"));
                let series = || Series {
                    items: Vec::new(),
                    label: self.label(index, line),
                    is_plain,
                    is_stepwise: true,
                    stranger: None,
                };
                let at = *places.entry(key).or_insert_with(|| {
                    all.push(series());
                    all.len() - 1
                });
                all[at].items.extend(own);
            };
            if (1..=2).contains(&of_class(Class::Pair).count()) && !words.is_empty() {
                add((Class::Pair, 0, words.join(" ")), of_class(Class::Pair).cloned().collect());
            }
            let numbers = of_class(Class::Number).count();
            for (slot, number) in
                of_class(Class::Number).enumerate().filter(|_| numbers <= 3 && (!words.is_empty() || numbers == 2))
            {
                add((Class::Number, slot, words.join(" ")), vec![number.clone()]);
            }
            if let Some(last) = of_class(Class::Word).next_back().filter(|_| items.len() > 1) {
                add((Class::Word, 0, words[..words.len() - 1].join(" ")), vec![last.clone()]);
            }
        }
        for (series, wording) in places.into_iter().map(|((.., wording), at)| (at, words(&wording))) {
            let line = |item: &Item| self.lines.partition_point(|line| line[0].line < item.token.line);
            all[series].stranger =
                self.strange_line(&all[series].items.iter().map(line).collect::<Vec<_>>(), &wording, |_| false);
        }
        let counts_on = |pair: &[Item]| {
            pair[0]
                .token
                .number()
                .and_then(|it| it.checked_add(1))
                .is_some_and(|next| pair[1].token.number() == Some(next))
        };
        all.retain(|series| {
            distinct(&series.items) > 1 && !(series.items.len() > 3 && series.items.windows(2).all(counts_on))
        });
        all
    }

    /// `None` if the series is nothing like an answer.
    fn decoded(&self, series: Series, size: Size) -> Option<Offer> {
        let Series { mut items, label, is_plain, is_stepwise, stranger } = series;
        let is_own = |item: &Item| {
            self.terms.directions.is_some_and(|it| it.meaning(&item.symbol).is_some()) || self.is_label(item)
        };
        let is_edge = |item: &Item| item.class == Class::Word && is_filler(&item.symbol) && !is_own(item);
        items.drain(..items.iter().take_while(|item| is_edge(item)).count());
        items.truncate(items.len() - items.iter().rev().take_while(|item| is_edge(item)).count());
        let (first, last) = (items.first()?.token, items.last()?.token);
        // A count may stand before the list, and a list of single characters may have no separators.
        let counted = items
            .get(1..)
            .filter(|rest| !rest.is_empty())
            .map(|rest| self.unpacked(rest))
            .filter(|rest| first.number() == Some(rest.len() as u32));
        let is_count_apart = items.get(1).is_some_and(|second| {
            second.token.line > first.line && (items.len() == 2 || items[2].token.line == second.token.line)
        });
        let whole = Some(self.unpacked(&items)).filter(|_| counted.is_none() || !is_count_apart);
        let readings: Vec<_> = whole.iter().chain(&counted).filter_map(|items| self.decode(items, size)).collect();
        let works = |(attempt, _): &(Result<Attempt>, _)| attempt.as_ref().is_ok_and(Attempt::works);
        let (attempt, code) = readings.into_iter().min_by_key(|reading| !works(reading))?;
        // One number with several digits is more often a figure than a list, unless it plays as one.
        let is_figure = |own: &Attempt| own.form == Form::Tiles && own.illegal.is_some() && own.written > items.len();
        let attempt = match stranger {
            _ if attempt.as_ref().is_ok_and(is_figure) => return None,
            Some(word) => Err(unclear(
                format!("{} on line {} stands among the moves", quoted(word.text(self.text)), grouped(word.line + 1)),
                "print every move, and nothing between them",
            )),
            None => attempt.map(|attempt| Attempt { line: first.line as usize + 1, ..attempt }),
        };
        let is_short = attempt.as_ref().is_ok_and(|it| {
            it.written < 2
                && it.form != Form::Moves
                && !(self.terms.is_typed && it.illegal.is_none())
                && !(it.works() && (self.lines.len() == 1 || label == Label::Answer))
        });
        (!is_short).then(|| Offer {
            attempt,
            span: first.span().start..last.span().end,
            label,
            is_plain: is_plain && label != Label::Options,
            is_stepwise,
            has_directions: false,
            code,
        })
    }

    fn is_label(&self, item: &Item) -> bool {
        self.terms.start.labels().has_letters() && self.terms.start.labels().tile(item.token.text(self.text)).is_some()
    }

    /// A few long words or numbers are a series with a character for each item.
    fn unpacked(&self, items: &[Item]) -> Vec<Item> {
        let is_known = |item: &Item| {
            self.terms.directions.is_some_and(|it| it.meaning(&item.symbol).is_some()) || self.is_label(item)
        };
        let is_spelt = |item: &Item| {
            self.terms.directions.is_some_and(|it| item.symbol.chars().all(|c| it.meaning(&c.to_string()).is_some()))
        };
        let length = items[0].symbol.chars().count();
        let is_long = length >= if items[0].class == Class::Number { 4 } else { LEAST_TO_DECODE };
        let has_own_lines = items
            .windows(2)
            .all(|pair| pair[0].token.line < pair[1].token.line && pair[0].symbol.chars().count() == length);
        let is_packed = !is_known(&items[0])
            && items[0].class != Class::Pair
            && (is_long && has_own_lines && distinct(items) == items.len() || items.iter().all(is_spelt));
        let characters = |item: &Item| {
            let token = |(at, c): (usize, char)| Token {
                start: item.token.start + at as u32,
                end: item.token.start + (at + c.len_utf8()) as u32,
                kind: c.to_digit(10).map_or(Kind::Word, Kind::Number),
                ..item.token
            };
            item.token
                .text(self.text)
                .trim_end_matches('.')
                .char_indices()
                .map(token)
                .map(|token| Item { class: item.class, symbol: symbol(token.text(self.text)), token })
                .collect::<Vec<_>>()
        };
        if is_packed { items.iter().flat_map(characters).collect() } else { items.to_vec() }
    }

    /// The meaning of some items, and their code if they are one. `None` if they are not even like moves.
    fn decode(&self, items: &[Item], size: Size) -> Option<(Result<Attempt>, Code)> {
        let start = self.terms.start;
        if let Some(moves) = self
            .terms
            .directions
            .and_then(|own| items.iter().map(|it| own.meaning(&it.symbol)).collect::<Option<Vec<_>>>())
        {
            return Some((Ok(Attempt::of_directions(start, moves, self.terms.names_tile)), Code::new()));
        }
        let is_known = items.iter().all(|item| is_direction(item.token, self.text, start.shape()));
        let tiles = match self.as_tiles(items) {
            Some(Err(error)) => return Some((Err(error), Code::new())),
            tiles => tiles.and_then(Result::ok),
        };
        let cells = self.as_cells(items, size).max_by_key(|attempt| (attempt.works(), attempt.legal()));
        if let Some(right) = tiles.iter().chain(&cells).find(|attempt| attempt.works()) {
            return Some((Ok(right.clone()), Code::new()));
        }
        let is_code = !is_known && distinct(items) <= 4 && self.terms.directions.is_none();
        let code = is_code.then(|| self.as_code(items)).flatten();
        let plays_as_tiles = tiles.as_ref().is_some_and(|tiles| tiles.illegal.is_none());
        let is_small = items.iter().all(|item| item.token.number().is_none_or(|number| number <= 4));
        let furthest = cells.into_iter().chain(tiles).max_by_key(|own| {
            (own.illegal.is_none() || own.legal() >= own.written.max(4) - 1, own.legal().min(1), own.legal() / 3)
        });
        match (code, furthest) {
            (Some((attempt, code)), _) if items.len() >= LEAST_TO_DECODE && !plays_as_tiles => {
                Some((Ok(attempt), code))
            }
            (code, Some(own))
                if own.illegal.is_none()
                    && !(code.is_some() && is_small)
                    && !is_known
                    && (plays_as_tiles || !is_code || own.written > 3) =>
            {
                Some((Ok(own), Code::new()))
            }
            (_, Some(own))
                if !is_known
                    && (!is_code && own.legal() >= 2
                        || own.legal() >= 1
                            && (!is_small || items.iter().all(|it| self.is_label(it)))
                            && own.written < LEAST_TO_DECODE) =>
            {
                Some((Ok(own), Code::new()))
            }
            _ if is_known || items.len() < 2 => None,
            _ if is_code && (items.len() > 4 && distinct(items) > 1 || items[0].class != Class::Word) => {
                Some((Err(self.no_meaning(items)), Code::new()))
            }
            (_, Some(_)) => Some((
                Err(unclear(
                    format!(
                        "the numbers from line {} on are neither the tiles that move nor the blank's cells",
                        grouped(items[0].token.line + 1)
                    ),
                    "an answer is directions, the tiles that move, or the boards on the way",
                )),
                Code::new(),
            )),
            _ => None,
        }
    }

    fn no_meaning(&self, items: &[Item]) -> crate::error::Error {
        let mut symbols: Vec<String> = Vec::new();
        items.iter().for_each(|item| symbols.extend(Some(item.symbol.clone()).filter(|own| !symbols.contains(own))));
        let why = if items.len() < LEAST_TO_DECODE {
            "there are too few moves to work that out"
        } else {
            "no meaning of theirs solves the board"
        };
        let message = format!(
            "cannot tell what {} on line {} stand for: {why}",
            listed(symbols.iter().map(|it| quoted(it)), "and"),
            grouped(items[0].token.line + 1)
        );
        unclear(message, "name them with `--directions UP,DOWN,LEFT,RIGHT`")
    }

    fn as_tiles(&self, items: &[Item]) -> Option<Result<Attempt>> {
        items.iter().all(|item| item.token.number().is_some() || self.is_label(item)).then_some(())?;
        let mut attempt = Attempt::new(self.terms.start, Form::Tiles, 1);
        let label = |item: &Item| {
            item.token.number().map_or_else(|| item.token.text(self.text).to_owned(), |it| it.to_string())
        };
        Some(items.iter().try_for_each(|item| attempt.push(&label(item))).map(|()| attempt))
    }

    /// Every way to read the items as the cells that the blank visits: counted from 0 or 1, as places in the flat list,
    /// or as pairs with the row or the column first, or as the old and the new cell of each tile.
    fn as_cells(&self, items: &[Item], size: Size) -> impl Iterator<Item = Attempt> {
        let numbers: Option<Vec<usize>> =
            items.iter().flat_map(|item| item.symbol.split(',')).map(|it| it.parse().ok()).collect();
        let numbers = numbers.unwrap_or_default();
        let mut walks: Vec<Vec<Option<usize>>> = Vec::new();
        for first in [1, 0] {
            let cell = |row: usize, column: usize| {
                let (row, column) = (row.checked_sub(first)?, column.checked_sub(first)?);
                (row < size.height() && column < size.width()).then(|| row * size.width() + column)
            };
            walks.extend(
                (items[0].class == Class::Number).then(|| numbers.iter().map(|it| it.checked_sub(first)).collect()),
            );
            for row in [1, 0].into_iter().filter(|_| numbers.len().is_multiple_of(2) && numbers.len() >= 4) {
                let cells: Vec<_> = numbers.chunks(2).map(|pair| cell(pair[row], pair[1 - row])).collect();
                let are_from_and_to =
                    cells.len().is_multiple_of(2) && cells.windows(4).step_by(2).all(|four| four[0] == four[3]);
                walks.extend(are_from_and_to.then(|| cells.chunks(2).flat_map(|pair| [pair[1], pair[0]]).collect()));
                walks.push(cells);
            }
        }
        let (start, blank) = (self.terms.start, self.terms.start.board().blank());
        walks
            .into_iter()
            .filter(|cells| !cells.is_empty())
            .map(move |mut cells| {
                // The list may start with the blank's own cell, and each move may also name the cell that it leaves.
                cells.insert(0, blank);
                cells.dedup();
                let mut attempt = Attempt::new(start, Form::Tiles, 1);
                for pair in cells.windows(2) {
                    let step = pair[0].and_then(|from| size.neighbours(from).find(|&(_, next)| Some(next) == pair[1]));
                    attempt.follow(
                        step.map(|(step, _)| step)
                            .ok_or_else(|| "the cell that is named is not next to the blank".to_owned()),
                    );
                }
                attempt
            })
            .filter(|attempt| attempt.written > 0)
    }

    /// The one of a code's meanings that solves the board. A word that is a known direction keeps its own.
    fn as_code(&self, items: &[Item]) -> Option<(Attempt, Code)> {
        let mut symbols: Vec<&str> = Vec::new();
        items.iter().for_each(|item| symbols.extend(Some(item.symbol.as_str()).filter(|own| !symbols.contains(own))));
        let place = |item: &Item| symbols.iter().position(|own| *own == item.symbol).unwrap_or(0);
        let meanings = (0..256).map(|code: usize| [0, 2, 4, 6].map(|shift| DIRECTIONS[code >> shift & 3]));
        let is_possible = |meaning: &[Move; 4]| {
            (0..4).all(|at| !meaning[..at].contains(&meaning[at]))
                && symbols.iter().zip(meaning).all(|(symbol, &step)| spelt_out(symbol).is_none_or(|own| own == [step]))
        };
        let solves = |meaning: &[Move; 4]| {
            let mut puzzle = self.terms.start.clone();
            items.iter().all(|item| puzzle.try_play(meaning[place(item)])) && puzzle.is_solved()
        };
        let meaning = meanings.filter(is_possible).find(solves)?;
        let code = symbols.iter().map(|&symbol| symbol.to_owned()).zip(meaning).collect();
        Some((Attempt::of_directions(self.terms.start, items.iter().map(|item| meaning[place(item)]), false), code))
    }
}

/// How many different symbols some items have, counting up to five.
fn distinct<'a>(items: impl IntoIterator<Item = &'a Item>) -> usize {
    let mut seen: Vec<&str> = Vec::new();
    for item in items {
        seen.extend(Some(item.symbol.as_str()).filter(|own| seen.len() < 5 && !seen.contains(own)));
    }
    seen.len()
}
