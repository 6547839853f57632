//! *Mentions*: the words that name directions, each with the numbers beside it.

use super::sheet::{Sheet, is_filler, times};
use crate::puzzle::{Move, Shape};
use crate::read::token::{Kind, Token};
use crate::read::words::{is_in, words};

/// The names of down, left, right and up.
const NAMES: [[&str; 4]; 8] = [
    ["down", "left", "right", "up"],
    ["south", "west", "east", "north"],
    ["↓", "←", "→", "↑"],
    ["abajo", "izquierda", "derecha", "arriba"],
    ["baixo", "esquerda", "direita", "cima"],
    ["bas", "gauche", "droite", "haut"],
    ["unten", "links", "rechts", "oben"],
    ["下", "左", "右", "上"],
];
/// The largest count of one move. No board has room for more in one direction.
pub const LONGEST_RUN: u32 = 255;

#[derive(Clone, Debug)]
pub struct Mention {
    pub moves: Vec<Move>,
    /// It is written in letters, as `R` or `RRD`, and not as a word.
    pub is_lettered: bool,
    /// Its place among the tokens of its line.
    pub at: usize,
    pub token: Token,
    /// The nearest number before it and after it, with no other mention between.
    pub numbers: [Option<Neighbour>; 2],
}

/// A number beside a mention. It may be a tile, a count, or the number of the step.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    pub value: u32,
    /// No word stands between it and the mention.
    pub is_adjacent: bool,
    /// The text calls it a tile.
    pub is_tile: bool,
}

impl Sheet<'_> {
    /// The mentions on a line. `has_arrows` says that arrows are moves in this text, and not separators.
    pub(super) fn mentions(&self, line: &[Token], has_arrows: bool) -> Vec<Mention> {
        let shape = self.terms.start.shape();
        let has_words = line.iter().any(|token| token.kind == Kind::Word && spelt_out(token.text(self.text)).is_some());
        // A `'` after a letter means the inverse move, unless the line has quotes.
        let has_quotes = line.iter().any(|token| {
            self.text[..token.span().start].strip_suffix('\'').is_some_and(|it| !it.ends_with(char::is_uppercase))
        });
        let is_primed = |token: Token| !has_quotes && self.text[token.span().end..].starts_with(['\'', '′']);
        let mut found = Vec::new();
        for (at, &token) in line.iter().enumerate() {
            let is_tile = has_words && self.tile_letter(token).is_some();
            if is_tile || token.kind == Kind::Arrow && !has_arrows || self.is_other_sense(line, at) {
                continue;
            }
            let mention = |(tile, moves, is_lettered): Named| {
                let mut moves: Vec<Move> = moves;
                if let Some(last) = moves.last_mut().filter(|_| is_lettered && is_primed(token)) {
                    *last = last.inverse();
                }
                let glued = tile.map(|value| Neighbour { value, is_adjacent: true, is_tile: false });
                Mention { moves, is_lettered, at, token, numbers: [glued, None] }
            };
            found.extend(named(token, self.text, shape).into_iter().flatten().map(mention));
        }
        // A prompt lists its keys, as in `Move (U/D/L/R):`.
        if let [first, _, _, last, ..] = &found[..]
            && Move::SLIDES.iter().all(|&step| found[..4].iter().any(|own| own.moves == [step]))
            && first.at > 1
            && matches!(line[last.at + 1..], [Token { kind: Kind::Close, .. }, Token { kind: Kind::Colon, .. }, ..])
        {
            found.drain(..4);
        }
        for index in 0..found.len() {
            let at = found[index].at;
            let start = index.checked_sub(1).map_or(0, |before| found[before].at + 1).min(at);
            let end = found.get(index + 1).map_or(line.len(), |next| next.at).max(at + 1);
            let is_length = found[index].moves.len() > 1
                && line[at + 1..end].iter().take(3).any(|it| is_in(it.text(self.text), "moves steps"));
            let [before, after] = &mut found[index].numbers;
            *before = before.or_else(|| self.neighbour(line, (start..at).rev()));
            // The number after the Rotation Game's moves is the symbol in its centre.
            *after = self.neighbour(line, at + 1..end).filter(|_| shape.size().is_some() && !is_length);
        }
        found
    }

    /// The tile that a letter names, on a board whose labels are letters.
    fn tile_letter(&self, token: Token) -> Option<u32> {
        let labels = self.terms.start.labels();
        (matches!(token.kind, Kind::Letter(_)) && labels.has_letters())
            .then(|| labels.tile(token.text(self.text)))?
            .map(|it| it as u32)
    }

    /// The first number at these places of a line, unless it numbers the step, as in `3.`, `3)` and `Step 3:`.
    fn neighbour(&self, line: &[Token], places: impl Iterator<Item = usize>) -> Option<Neighbour> {
        let mut is_adjacent = true;
        for at in places.take(8) {
            let (token, next) = (line[at], line.get(at + 1).map(|next| next.kind));
            let word = token.text(self.text);
            let tile =
                |number: u32| self.terms.start.labels().tile(&number.to_string()).map_or(u32::MAX, |it| it as u32);
            let times = times(word);
            if let Some(value) =
                token.number().or(times).or_else(|| self.tile_letter(token).filter(|_| token.text(self.text) != "a"))
            {
                let is_bracketed = at > 0 && matches!(line[at - 1].kind, Kind::Open | Kind::Comma);
                let is_step = next == Some(Kind::Colon)
                    || next == Some(Kind::Close) && !is_bracketed && at < 3 && at + 2 < line.len()
                    || word.ends_with('.') && (at < 2 || line[0].number() == Some(1) && at + 1 < line.len());
                let is_tile =
                    at > 0 && is_in(line[at - 1].text(self.text), "tile piece") || token.number().or(times).is_none();
                let value = if is_tile && token.number().is_some() { tile(value) } else { value };
                return (!is_step || is_tile).then_some(Neighbour { value, is_adjacent, is_tile });
            }
            is_adjacent &= !(self.is_word(token) && word != "x" || matches!(token.kind, Kind::Word | Kind::Colon));
        }
        None
    }

    /// Whether a word has another sense here, as in "moves left: 3", "top-left", "from left to right", "L1 norm" and `R = 3`.
    fn is_other_sense(&self, line: &[Token], at: usize) -> bool {
        let is = |at: usize, list: &str| line.get(at).is_some_and(|token| is_in(token.text(self.text), list));
        let (before, after, shape) = (at.wrapping_sub(1), at + 1, self.terms.start.shape());
        let is_joined =
            |left: usize, right: usize| self.text.get(line[left].end as usize..line[right].start as usize) == Some("-");
        let is_corner =
            is(before, "top bottom") && is_joined(before, at) || is(after, "top bottom") && is_joined(at, after);
        let is_range =
            is(before, "to") && is(at.wrapping_sub(2), "left right") || is(after, "to") && is(at + 2, "left right");
        let has_count = is(after, ": =") && line.get(at + 2).is_some_and(|token| token.number().is_some());
        let is_countdown = !self.has_moving_tiles
            && is(before, "moves")
            && (at == 2 || is(at.wrapping_sub(3), "("))
            && line[at - 2].number().is_some();
        let is_norm = is(at, "l1 l2")
            && line.get(after).is_some_and(|&next| {
                next.kind == Kind::Word && !is_filler(next.text(self.text)) && !is_direction(next, self.text, shape)
            });
        is(at, "left right") && (is_corner || is_range)
            || is_norm
            || is(at, "left")
                && (is(before, "steps nodes states time") || is(before, "moves") && has_count || is_countdown)
            || line[at].kind == Kind::Word
                && line[at].end - line[at].start == 1
                && (!is(after, ":") || is(at, "d") && has_count)
    }
}

/// The number that is joined to some moves, as in `7D`; the moves; and whether they are letters.
type Named = (Option<u32>, Vec<Move>, bool);

pub fn is_direction(token: Token, text: &str, shape: Shape) -> bool {
    named(token, text, shape).is_some()
}

fn named(token: Token, text: &str, shape: Shape) -> Option<Vec<Named>> {
    let word = token.text(text).trim_end_matches('.');
    if !matches!(token.kind, Kind::Word | Kind::Packed | Kind::Letter(_) | Kind::Arrow) || word.is_empty() {
        return None;
    }
    if let Some(moves) = spelt_out(word).filter(|_| shape.size().is_some()) {
        return Some(vec![(None, moves, false)]);
    }
    // `bad` and `face` are words, so the Rotation Game's letters count only as capitals.
    if word.contains(char::is_lowercase) && (word.contains(char::is_uppercase) || shape.size().is_none()) {
        return None;
    }
    if !word.starts_with(|c: char| c.is_ascii_digit()) {
        return Some(vec![(None, with_counts(word, shape)?, true)]);
    }
    let group = |group: &str| {
        let (number, letter) = group.split_at_checked(group.len() - 1)?;
        let number = if number.is_empty() { None } else { Some(number.parse().ok()?) };
        Some((number, vec![Move::lettered(letter.chars().next()?, shape.moves())?], true))
    };
    word.split_inclusive(|c: char| !c.is_ascii_digit()).map(group).collect()
}

/// `Up`, `upleft`, or a name from a program such as `MOVE_UP` or `Direction.UP`.
pub fn spelt_out(word: &str) -> Option<Vec<Move>> {
    let first = |rest: &str| {
        let mut names = NAMES.iter().flat_map(|names| names.iter().zip(Move::SLIDES));
        names.find(|(name, _)| rest.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name)))
    };
    let whole = |mut rest: &str| {
        let mut moves = Vec::new();
        while let Some((name, step)) = first(rest) {
            moves.push(step);
            rest = &rest[name.len()..];
        }
        (rest.is_empty() && !moves.is_empty()).then_some(moves)
    };
    let is_compound = word.len() < 32 && word.contains(|c: char| c == '_' || c == '.' || c.is_uppercase());
    whole(word).or_else(|| whole(word.trim_start_matches(['向', '往']).trim_end_matches(['移', '动']))).or_else(|| {
        match &is_compound.then(|| words(word))?[..] {
            [.., verb, direction] if is_in(verb, "move moves go slide blank dir direction action actions") => {
                whole(direction)
            }
            _ => None,
        }
    })
}

/// `ULDR` or `R2U3`.
fn with_counts(word: &str, shape: Shape) -> Option<Vec<Move>> {
    let (mut moves, mut rest) = (Vec::new(), word);
    while let Some(letter) = rest.chars().next() {
        let step = Move::lettered(letter, shape.moves())?;
        let digits = rest[1..].bytes().take_while(u8::is_ascii_digit).count();
        let count =
            if digits == 0 { 1 } else { rest[1..=digits].parse().ok().filter(|it| (1..=LONGEST_RUN).contains(it))? };
        // Counts let a short text stand for enough moves to fill the memory.
        moves.extend(std::iter::repeat_n(step, Some(count as usize).filter(|_| moves.len() < crate::read::MAX_BYTES)?));
        rest = &rest[1 + digits..];
    }
    Some(moves)
}
