//! One answer, played on a copy of its board.

use super::Order;
use crate::error::{ErrorKind, Result};
use crate::puzzle::{Move, Puzzle};
use crate::syntax::moves;

/// What an answer was written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Directions, or the letters of a puzzle that has no blank.
    Moves,
    /// The tiles that move, or the cells that the blank visits.
    Tiles,
    /// The boards on the way.
    Boards,
    /// Words that say that there is no solution.
    NoSolution,
}

impl Form {
    /// The word that stands for it in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Tiles => "tiles",
            Self::Boards => "boards",
            Self::NoSolution => "no-solution",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub form: Form,
    /// The blank's moves: all that were written as directions, or else those before the first that cannot be made.
    pub moves: Vec<Move>,
    /// How many were written.
    pub written: usize,
    /// The board before the first illegal move, or else after the last.
    pub end: Puzzle,
    /// That move's place, from 1, and what is wrong with it.
    pub illegal: Option<(usize, String)>,
    /// Where it starts in its text, from 1.
    pub line: usize,
    /// Only a path of boards can be other than forwards.
    pub order: Order,
}

impl Attempt {
    pub fn new(start: &Puzzle, form: Form, line: usize) -> Self {
        Self { form, moves: Vec::new(), written: 0, end: start.clone(), illegal: None, line, order: Order::Forwards }
    }

    /// `names_tile` says that each direction is the tile's, and not the blank's.
    pub fn of_directions(start: &Puzzle, directions: impl IntoIterator<Item = Move>, names_tile: bool) -> Self {
        let mut attempt = Self::new(start, Form::Moves, 1);
        directions.into_iter().for_each(|step| attempt.play(step, names_tile));
        attempt
    }

    pub fn works(&self) -> bool {
        self.form != Form::NoSolution && self.illegal.is_none() && self.end.is_solved()
    }

    /// The board after its last move, if every direction is taken the other way and can then be played.
    pub fn flipped_end(&self, start: &Puzzle) -> Option<Puzzle> {
        let mut end = (self.form == Form::Moves).then(|| start.clone())?;
        self.moves.iter().all(|step| end.try_play(step.flipped())).then_some(end)
    }

    /// Whether it works, with its directions as the blank's or as the tiles'.
    pub fn works_either_way(&self, start: &Puzzle) -> bool {
        self.works() || self.flipped_end(start).is_some_and(|end| end.is_solved())
    }

    /// Its length as the puzzle counts it. Each move that could not be worked out counts one.
    pub fn length(&self) -> usize {
        self.end.length_of(&self.moves) + self.written - self.moves.len()
    }

    /// How many of its moves could be made.
    pub fn legal(&self) -> usize {
        self.illegal.as_ref().map_or(self.written, |(at, _)| at - 1)
    }

    pub(super) fn play(&mut self, direction: Move, names_tile: bool) {
        let step = if names_tile { direction.flipped() } else { direction };
        self.moves.push(step);
        self.written += 1;
        if self.illegal.is_none() && !self.end.try_play(step) {
            self.illegal = Some((self.written, step.why_blocked(names_tile)));
        }
    }

    /// Makes room for more moves, within the limit.
    pub(super) fn reserve(&mut self, times: usize) -> Result<()> {
        moves::reserve(&mut self.moves, times)
    }

    /// Plays a move that was worked out from a tile, a cell or a board, or records why there is none.
    pub(super) fn follow(&mut self, step: Result<Move, String>) {
        match step {
            Ok(step) if self.illegal.is_none() => return self.play(step, false),
            Ok(_) => {}
            Err(reason) => drop(self.illegal.get_or_insert((self.written + 1, reason))),
        }
        self.written += 1;
    }

    /// Slides the tile with this label. It fails if several tiles next to the blank have the label.
    pub(super) fn push(&mut self, label: &str) -> Result<()> {
        match self.illegal.is_none().then(|| self.end.push_of_tile(label, 1)) {
            Some(Err(error)) if error.kind() == ErrorKind::Syntax => return Err(error),
            Some(pushed) => self.follow(pushed.map(|(step, _)| step).map_err(|error| error.to_string())),
            None => self.written += 1,
        }
        Ok(())
    }
}
