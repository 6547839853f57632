//! Lists of directions: on one line, wrapped over several, or a step to a line. Nothing inside a list is skipped. A word
//! there that is no direction is a *stranger*, and a list with a stranger is neither passed nor blamed.

use rustc_hash::{FxHashMap, FxHashSet};

use super::mentions::{LONGEST_RUN, Mention, Neighbour};
use super::sheet::{Label, Offer, Sheet, is_filler, unclear};
use super::{Attempt, Form};
use crate::error::{Error, Result};
use crate::phrase::{grouped, quoted};
use crate::puzzle::Move;
use crate::read::token::{Kind, Token};
use crate::read::words::is_in;

/// Words that offer another answer, or take one back.
const HEDGES: &str = "or either not isn doesn wrong incorrect instead";

/// The mentions on one line, or after one of its labels.
struct Segment {
    /// The line's index in the sheet.
    line: usize,
    mentions: Vec<Mention>,
    /// Its other words.
    wording: Vec<String>,
    label: Label,
    /// No word stands before its first mention.
    has_no_lead: bool,
    /// Its mentions are set off from its other words, by a colon or a bracket.
    is_set_off: bool,
    /// The first number before its first mention.
    number: Option<u32>,
    stranger: Option<Token>,
}

impl Segment {
    fn moves(&self) -> usize {
        self.mentions.iter().map(|mention| mention.moves.len()).sum()
    }

    fn steps(&self) -> impl Iterator<Item = &Move> {
        self.mentions.iter().flat_map(|mention| &mention.moves)
    }

    fn first(&self) -> &Mention {
        &self.mentions[0]
    }

    fn last(&self) -> &Mention {
        &self.mentions[self.mentions.len() - 1]
    }
}

impl Sheet<'_> {
    pub(super) fn lists(&self) -> Vec<Offer> {
        // `→` may be a move or a separator, as in `Up → Left`, and `↓` may point from one board to the next.
        let has_arrows =
            self.text.contains(['←', '↑']) || !self.has_board_in(0..self.text.len()) && !self.has_direction_words();
        let (mut groups, mut open) = (Vec::<Vec<Segment>>::new(), FxHashMap::default());
        let mut last: Option<usize> = None;
        for segment in (0..self.lines.len()).flat_map(|line| self.segments(line, has_arrows)) {
            let is_wrapped = |&group: &usize| {
                let above = &groups[group][groups[group].len() - 1];
                let is_alike = above.last().is_lettered == segment.first().is_lettered;
                let is_open = || self.wording(&self.lines[above.line][above.last().at + 1..]).is_empty();
                segment.has_no_lead
                    && above.line + 1 == segment.line
                    && is_alike
                    && (above.moves() > 1 || above.is_set_off || above.has_no_lead)
                    && is_open()
            };
            let key = (segment.wording.clone(), segment.first().is_lettered);
            let group = last.filter(is_wrapped).unwrap_or_else(|| *open.entry(key).or_insert(groups.len()));
            groups.resize_with(groups.len().max(group + 1), Vec::new);
            groups[group].push(segment);
            last = Some(group);
        }
        groups.iter().take(super::MOST_ANSWERS).flat_map(|group| self.offers(group)).collect()
    }

    fn has_direction_words(&self) -> bool {
        let shape = self.terms.start.shape();
        self.lines
            .iter()
            .flatten()
            .any(|&it| it.kind != Kind::Arrow && super::mentions::is_direction(it, self.text, shape))
    }

    /// A line's mentions, parted where a new label stands between them, as in `BFS: RR DFS: UDRR`.
    fn segments(&self, line: usize, has_arrows: bool) -> Vec<Segment> {
        let (tokens, mentions) = (&self.lines[line], self.mentions(&self.lines[line], has_arrows));
        let is_label = |pair: &[Token]| pair[1].kind == Kind::Colon && self.is_word(pair[0]);
        let has_label = |start: usize, end: usize| tokens[start.min(end)..end].windows(2).any(is_label);
        let mut start = 0;
        let segment = |own: &[Mention]| {
            let (first, after) = (own[0].at, own[own.len() - 1].at + 1);
            let lead = &tokens[std::mem::replace(&mut start, after)..first];
            // A program's last question stands on the line of its answer, since no typed line break was echoed.
            let is_question_end =
                |token: &Token| token.text(self.text).ends_with('?') || self.text[token.span().end..].starts_with('?');
            let lead = &lead[lead.iter().rposition(is_question_end).map_or(0, |at| at + 1)..];
            let end = if has_label(after, tokens.len()) { after } else { tokens.len() };
            let between = own.windows(2).flat_map(|pair| &tokens[(pair[0].at + 1).min(pair[1].at)..pair[1].at]);
            let is_worded = |token: &&Token| !matches!(token.kind, Kind::Letter(_));
            let inner = self.wording(between.filter(is_worded)).into_iter().filter(|word| !is_filler(word));
            let mut wording = self.wording(lead.iter().chain(&tokens[after..end]).filter(is_worded));
            let stranger = self.stranger(own, lead, &tokens[after..end], &wording);
            wording.extend(inner.filter(|_| stranger.is_some()).take(1));
            Segment {
                line,
                mentions: without_echo(own, self.text),
                wording,
                label: self.label(line, lead),
                has_no_lead: self.wording(lead).iter().all(|word| own.len() > 1 && is_filler(word) || word == "tile")
                    && lead.iter().all(|it| it.kind != Kind::Colon),
                is_set_off: lead.iter().rev().take(2).any(|it| matches!(it.kind, Kind::Colon | Kind::Open)),
                number: lead.iter().find_map(|token| token.number()),
                stranger,
            }
        };
        mentions.chunk_by(|one, next| !has_label(one.at + 1, next.at)).map(segment).collect()
    }

    /// The first word of a line that stands where a move should. `wording` is that of the line's two ends: a word
    /// that is repeated before every move is found there too.
    fn stranger(&self, own: &[Mention], lead: &[Token], tail: &[Token], wording: &[String]) -> Option<Token> {
        let tokens = &self.lines[self.lines.partition_point(|line| line[0].line < own[0].token.line)];
        let is_strange = |token: &Token| {
            let is_tile =
                self.terms.start.labels().has_letters() && matches!(token.kind, Kind::Letter(_)) && !own[0].is_lettered;
            self.is_ellipsis(*token)
                || token.kind == Kind::Mark && token.text(self.text) == "?"
                || self.is_word(*token) && !is_tile && !self.wording([token]).iter().all(|word| is_filler(word))
        };
        let gaps = || own.windows(2).map(|pair| &tokens[(pair[0].at + 1).min(pair[1].at)..pair[1].at]);
        let is_template = gaps().all(|gap| self.wording(gap).len() > 1 || gap.iter().any(|it| it.number().is_some()));
        let is_repeated = |token: &&Token| {
            is_template && self.wording([*token]).iter().all(|word| wording.contains(word)) && self.is_word(**token)
        };
        let inside = gaps().flatten().find(|token| is_strange(token) && !is_repeated(token));
        let is_spacer = |token: &&Token| {
            matches!(token.kind, Kind::Comma | Kind::Arrow | Kind::Semicolon | Kind::Break)
                && !self.is_ellipsis(**token)
        };
        let at_edge = |mut side: Box<dyn Iterator<Item = &Token> + '_>, model: &Mention| {
            let word = *side.find(|token| !is_spacer(token))?;
            let is_alone = side.next().is_none_or(|beyond| {
                !self.is_word(*beyond) && beyond.number().is_none() || self.is_like(*beyond, model) && model.is_lettered
            });
            let is_item = (own.len() > 1 || model.moves.len() > 1) && is_alone && self.is_like(word, model);
            (is_strange(&word) && (is_item || self.is_ellipsis(word) && word.start > model.token.start)).then_some(word)
        };
        let hedge = || lead.iter().chain(tail).find(|token| is_in(token.text(self.text), HEDGES)).copied();
        let edges = || {
            at_edge(Box::new(tail.iter()), &own[own.len() - 1])
                .or_else(|| at_edge(Box::new(lead.iter().rev()), &own[0]))
        };
        let opening = || Some(tokens[0]).filter(|first| self.is_ellipsis(*first));
        // Among letters, an `X` is no blank. It may be the program's own key, and then its `D` may not be down.
        let beside = || lead.last().into_iter().chain(gaps().flatten()).chain(tail.first());
        let has_only_letters = own[0].is_lettered && own.iter().all(|mention| mention.numbers[1].is_none());
        let key = || beside().find(|token| has_only_letters && token.text(self.text) == "X").copied();
        inside.copied().or_else(edges).or_else(opening).or_else(hedge).or_else(key)
    }

    /// Whether a word is written as a mention is: about as long, and in the same case.
    fn is_like(&self, word: Token, model: &Mention) -> bool {
        let (own, other) = (word.text(self.text), model.token.text(self.text));
        let case = |word: &str| (word.starts_with(char::is_uppercase), word.contains(char::is_lowercase));
        let is_move = |c: &char| Move::lettered(*c, self.terms.start.shape().moves()).is_some();
        let is_as_long = if model.is_lettered {
            own.len() <= 2 || 2 * own.chars().filter(is_move).count() > own.len()
        } else {
            own.len() <= 9
        };
        self.is_word(word) && is_as_long && case(own) == case(other)
    }

    /// Segments with one wording are one answer, or several: that of each search that a program runs.
    fn offers(&self, group: &[Segment]) -> Vec<Offer> {
        let works = |offer: &Offer| self.solves(offer);
        // A line with one move may be a step of an answer, unless it is called a whole one or stands beside a longer list.
        let is_called_whole = group[0].wording.iter().any(|word| is_in(word, "path solution moves"));
        if group.len() > 1 && (is_called_whole || group.iter().any(|segment| segment.moves() > 1)) {
            let each: Vec<Offer> =
                group.chunks(1).map(|own| self.offer(own)).take_while(works).take(super::MOST_ANSWERS + 1).collect();
            if each.len() == group.len() {
                return each;
            }
            // Several searches may all print the same wrong answer.
            if group.iter().all(|own| own.is_set_off && own.moves() > 1 && own.steps().eq(group[0].steps())) {
                return vec![self.offer(&group[..1])];
            }
        }
        let whole = self.offer(group);
        if !works(&whole)
            && let Some(last) = self.end_of_ways(group, &whole)
        {
            return vec![last];
        }
        let gaps: Vec<Vec<String>> = group
            .windows(2)
            .map(|pair| {
                self.wording(self.lines[(pair[0].line + 1).min(pair[1].line)..pair[1].line].iter().take(50).flatten())
            })
            .collect();
        let usual = gaps
            .iter()
            .take(9)
            .max_by_key(|gap| (gaps.iter().take(9).filter(|other| other == gap).count(), gap.is_empty()));
        let mut gaps = gaps.iter();
        let parts: Vec<&[Segment]> = group
            .chunk_by(|one, next| {
                let is_heading = gaps
                    .next()
                    .is_some_and(|gap| !gap.is_empty() && (Some(gap) != usual || one.moves().max(next.moves()) > 1));
                let starts_again = one.number.zip(next.number).is_some_and(|(one, next)| next <= 1 && next < one)
                    && next.first().numbers[0].is_none();
                !(is_heading
                    || starts_again
                    || next.label != Label::None
                        && !next.has_no_lead
                        && next.moves() > 1
                        && (one.moves() > 1 || is_called_whole))
            })
            .take(super::MOST_ANSWERS + 1)
            .collect();
        if parts.len() == 1 || works(&whole) {
            return vec![whole];
        }
        let parts: Vec<Offer> = parts.into_iter().map(|part| self.offer(part)).collect();
        let is_own_answer = |part: &Offer| works(part) || part.label >= Label::Answer && !whole.is_stepwise;
        if parts.iter().any(is_own_answer) { parts } else { vec![whole] }
    }

    /// The answer, if each line gives the whole way so far. Only among the boards of a trace may the ways branch, since
    /// elsewhere they may be the answers of several searches.
    fn end_of_ways(&self, group: &[Segment], whole: &Offer) -> Option<Offer> {
        let each = || group.chunks(1).rev().map(|own| self.offer(own));
        if !self.has_board_in(whole.span.clone()) {
            let grows = (1..).zip(group).all(|(length, own)| own.moves() == length);
            return each().next().filter(|_| grows && gives_each_way(group));
        }
        let right = || each().find(|own| self.solves(own));
        // The first few boards of a trace have only one move each, which is then a list of one.
        let is_list =
            |own: &Segment| self.text[..own.first().token.span().start].trim_end_matches(['\'', '"']).ends_with('[');
        match gives_each_way(group) {
            true => right().or_else(|| each().next()),
            false if whole.is_stepwise && group.iter().all(is_list) => each().next().filter(|own| self.solves(own)),
            false => None,
        }
    }

    fn offer(&self, list: &[Segment]) -> Offer {
        let (first, last) = (&list[0], &list[list.len() - 1]);
        let mentions: Vec<&Mention> = list.iter().flat_map(|segment| &segment.mentions).collect();
        let stranger = list.iter().find_map(|segment| segment.stranger).or_else(|| {
            let lines: Vec<usize> = list.iter().map(|segment| segment.line).collect();
            self.strange_line(&lines, &last.wording, |word| self.is_like(word, last.last()))
        });
        let attempt = stranger.map_or_else(|| self.with_numbers(&mentions), |word| Err(self.unknown(word)));
        let moves: Vec<Move> = mentions.iter().flat_map(|mention| &mention.moves).copied().take(5).collect();
        let is_key_list =
            mentions.len() == 4 && moves.len() == 4 && Move::SLIDES.iter().all(|step| moves.contains(step));
        let is_bare = first.wording.iter().all(|word| is_filler(word));
        let is_stepwise = list.len() > 1 && list.iter().all(|segment| segment.moves() == 1);
        let is_alone = self.lines.len() == list.len()
            || self.lines.len() == 2 && matches!(self.lines[0][..], [count] if count.number().is_some());
        let is_prose = !first.is_set_off && first.wording.len() > 2 * mentions.len().min(4)
            || first.stranger.is_some() && first.wording.len() > first.moves() + 2;
        let is_plain = match first.label {
            Label::Options => false,
            _ if is_key_list && !(is_bare && (is_alone || first.label == Label::Answer)) => false,
            _ if is_stepwise => list.len() > 2 || is_bare || first.is_set_off,
            Label::Answer | Label::Expected => !is_prose && (first.is_set_off || is_bare || moves.len() > 1),
            Label::None => {
                is_bare && (moves.len() > 1 || is_alone || !first.first().is_lettered)
                    || moves.len() > 2 && !is_prose && (first.is_set_off || mentions.len() > 2)
            }
        };
        Offer {
            attempt: attempt.map(|attempt| Attempt { line: first.first().token.line as usize + 1, ..attempt }),
            span: first.first().token.span().start..last.last().token.span().end,
            label: first.label,
            is_plain,
            is_stepwise,
            has_directions: true,
            code: Vec::new(),
        }
    }

    fn unknown(&self, word: Token) -> Error {
        let (text, line) = (word.text(self.text), grouped(word.line + 1));
        match () {
            () if self.is_ellipsis(word) => {
                unclear(format!("{} on line {line} leaves moves out", quoted(text)), "print every move")
            }
            () if is_in(text, HEDGES) => unclear(
                format!("{} on line {line} puts the moves in doubt", quoted(text)),
                "give one answer, and nothing else",
            ),
            () => unclear(
                format!("unknown direction {} on line {line}", quoted(text)),
                "correct it, or name the four words with `--directions UP,DOWN,LEFT,RIGHT`",
            ),
        }
    }

    /// Plays a list. Numbers beside its directions may be tiles, counts, or nothing to do with the moves.
    fn with_numbers(&self, mentions: &[&Mention]) -> Result<Attempt> {
        let (start, names_tile) = (self.terms.start, self.terms.names_tile);
        let repeated = |count: &dyn Fn(&Mention) -> u32| {
            let more = |it: &Mention| std::iter::repeat_n(it.moves[it.moves.len() - 1], count(it) as usize - 1);
            let moves = mentions.iter().flat_map(|it| it.moves.iter().copied().chain(more(it)));
            Attempt::of_directions(start, moves.take(crate::syntax::moves::MAX_MOVES), names_tile)
        };
        let plain = repeated(&|_| 1);
        let side = |side: usize| mentions.iter().map(move |mention| mention.numbers[side]);
        let series =
            |at: usize| side(at).collect::<Option<Vec<Neighbour>>>().filter(|_| plain.written == mentions.len());
        let as_tiles = [0, 1]
            .into_iter()
            .filter_map(series)
            .flat_map(|tiles| [true, false].map(|flips| self.with_tiles(&tiles, mentions, flips)));
        let as_tiles = as_tiles.min_by_key(|attempt| std::cmp::Reverse((attempt.works(), attempt.legal())));
        let is_count =
            |number: &Neighbour| number.is_adjacent && !number.is_tile && (1..=LONGEST_RUN).contains(&number.value);
        let as_counts = [0, 1].into_iter().filter(|&at| side(at).flatten().any(|it| is_count(&it) && it.value > 1));
        let mut as_counts =
            as_counts.map(|at| repeated(&|mention| mention.numbers[at].filter(is_count).map_or(1, |it| it.value)));
        let calls_them_tiles = [0, 1].into_iter().any(|at| side(at).all(|number| number.is_some_and(|it| it.is_tile)));
        let doubtful = mentions.iter().enumerate().find(|(at, mention)| {
            self.has_unexplained_number(mentions, *at, plain.written) && mention.numbers.iter().flatten().any(is_count)
        });
        match as_tiles {
            Some(tiles) if tiles.works() || calls_them_tiles => Ok(tiles),
            _ if let Some(counted) = as_counts.find(|attempt| attempt.works_either_way(start)) => Ok(counted),
            _ if doubtful.is_none() => Ok(as_tiles
                .filter(|it| it.illegal.is_none() && it.written > 2 && !plain.works_either_way(start))
                .unwrap_or(plain)),
            Some(tiles) if tiles.legal() >= 3 => Ok(tiles),
            _ => {
                let token = doubtful.map_or(mentions[0].token, |(_, mention)| mention.token);
                let message = format!(
                    "the number beside {} on line {} may be a count, a tile or a length",
                    quoted(token.text(self.text)),
                    grouped(token.line + 1)
                );
                Err(unclear(message, "write `R2` or `RR` for R twice"))
            }
        }
    }

    /// Whether a number next to mention `at` is neither the number of its step nor the length of the list.
    fn has_unexplained_number(&self, mentions: &[&Mention], at: usize, length: usize) -> bool {
        let value =
            |at: usize, side: usize| mentions.get(at)?.numbers[side].filter(|it| it.is_adjacent).map(|it| it.value);
        // In a row of moves, the number after one is also the number before the next.
        let counts_on = |at: usize, side: usize| {
            let follows = |at: usize| {
                value(at.wrapping_sub(1), side)
                    .zip(value(at, side))
                    .is_some_and(|(one, next)| one.checked_add(1) == Some(next))
            };
            (follows(at) || follows(at + 1)) && follows(1) && follows(mentions.len() - 1) && value(0, side) <= Some(1)
        };
        let is_length = |side: usize| {
            [0, mentions.len() - 1][side] == at
                && value(at, side).is_some_and(|it| (length..=length + 1).contains(&(it as usize)) && length > 1)
        };
        let is_shared = |side: usize| {
            let other = if side == 0 { at.wrapping_sub(1) } else { at + 1 };
            value(other, 1 - side) == value(at, side) && counts_on(other, 1 - side)
        };
        (0..2).any(|side| {
            value(at, side).is_some_and(|it| it > 1) && !counts_on(at, side) && !is_length(side) && !is_shared(side)
        })
    }

    /// Plays a list whose numbers are the tiles that move. `flips` takes its directions as the tiles' own.
    fn with_tiles(&self, tiles: &[Neighbour], mentions: &[&Mention], flips: bool) -> Attempt {
        let mut attempt = Attempt::new(self.terms.start, Form::Tiles, 1);
        for (tile, mention) in tiles.iter().zip(mentions) {
            let label =
                if tile.is_tile { self.terms.start.labels().of(tile.value as u16) } else { tile.value.to_string() };
            let (named, pushed) =
                (mention.moves[0], attempt.illegal.is_none().then(|| attempt.end.push_of_tile(&label, 1)));
            attempt.follow(match pushed {
                Some(Ok((step, _))) if step == if flips { named.flipped() } else { named } => Ok(step),
                Some(Ok((step, _))) => Err(format!("tile {label} can only go {}", step.flipped().direction())),
                Some(Err(error)) => Err(error.to_string()),
                None => Err(String::new()),
            });
        }
        attempt
    }
}

/// Whether each line has the whole way to a board that a search has come to: one move more than some earlier line.
fn gives_each_way(group: &[Segment]) -> bool {
    let mut ways = FxHashSet::from_iter([Vec::new()]);
    let follows = |(at, own): (usize, &Segment)| {
        let way: Vec<Move> = own.steps().copied().collect();
        let has_parent = way.split_last().is_some_and(|(_, before)| ways.contains(before));
        ways.insert(way);
        has_parent && (at == 0 || !own.has_no_lead)
    };
    // A start has at most four neighbours, so more single moves than that are the steps of one answer.
    let longer = group.iter().filter(|own| own.moves() > 1).count();
    longer > 0 && group.len() - longer <= longer.max(Move::SLIDES.len()) && group.iter().enumerate().all(follows)
}

/// A line may give its moves twice, as words and as letters: `Up (U)`. After a lone word, such a letter may be any key.
fn without_echo(mentions: &[Mention], text: &str) -> Vec<Mention> {
    let moves =
        |is_lettered: bool| mentions.iter().filter(move |it| it.is_lettered == is_lettered).flat_map(|it| &it.moves);
    let is_aside = |own: &Mention| text[..own.token.span().start].ends_with(['(', '\'', '"']);
    let is_key = matches!(mentions, [word, key] if !word.is_lettered && !is_aside(word) && key.moves.len() == 1 && is_aside(key));
    let is_echo = is_key || moves(true).eq(moves(false));
    mentions.iter().filter(|mention| !(is_echo && mention.is_lettered)).cloned().collect()
}
