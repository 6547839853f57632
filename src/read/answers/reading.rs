//! What a text is read against, and what it is found to hold.

use super::attempt::{Attempt, Form};
use super::directions::Directions;
use super::numbers::StatedNumber;
use crate::error::Error;
use crate::puzzle::{Board, Puzzle};

/// No more answers than this are read from one text.
pub(super) const MOST_ANSWERS: usize = 1000;

/// What an answer is read against.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub start: &'a Puzzle,
    /// A direction names where the tile goes, not the blank.
    pub names_tile: bool,
    /// A word that is both a tile's label and a direction means the tile, if that plays legally.
    pub prefers_tiles: bool,
    /// The user typed the text as an answer, so a lone number is a tile, and not a length.
    pub is_typed: bool,
    pub directions: Option<&'a Directions>,
    /// The blank's label in the text's boards.
    pub blank: Option<&'a str>,
    /// A board that was loaded with the start, and may have been meant as its goal.
    pub other_board: Option<&'a Board>,
    /// The text is the output of a program that has been seen to aim for this goal. So no other board in it can be meant as
    /// one, and moves that it calls correct are its own.
    pub is_learned: bool,
}

impl<'a> Terms<'a> {
    pub fn new(start: &'a Puzzle) -> Self {
        Self {
            start,
            names_tile: false,
            prefers_tiles: false,
            is_typed: false,
            directions: None,
            blank: None,
            other_board: None,
            is_learned: false,
        }
    }
}

/// All that a text was found to hold.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// In the order of the text.
    pub attempts: Vec<Attempt>,
    /// Why nothing that was read can be trusted, or why nothing was.
    pub doubt: Option<Error>,
    pub claims: Claims,
    /// The directions that unknown symbols turned out to stand for.
    pub code: Option<Directions>,
    /// What was skipped or assumed.
    pub notes: Vec<String>,
    /// Some of the text may be several moves, whether or not they are an answer.
    pub has_moves: bool,
    /// Moves that are in the text but in none of its answers, as they are written.
    pub left_out: Option<String>,
    /// The numbers outside the boards that may be a length.
    pub numbers: Vec<StatedNumber>,
    /// Boards of the puzzle's size, in paths or not.
    pub boards: usize,
    /// Some of the boards are the trace of a search rather than a path.
    pub has_trace: bool,
    /// It has the start board, or the boards around it.
    pub shows_start: bool,
    /// Its last board is the goal.
    pub ends_at_goal: bool,
    /// The goal comes after some board that is one move from it.
    pub meets_goal: bool,
    /// Its last board is titled as the final one, and is not the goal.
    pub names_other_end: bool,
}

impl Reading {
    pub fn of(attempt: Attempt) -> Self {
        Self { attempts: vec![attempt], ..Self::default() }
    }

    /// Whether the text has a list of symbols whose meaning could not be worked out.
    pub fn has_unknown_code(&self) -> bool {
        self.doubt.as_ref().and_then(Error::hint).is_some_and(|hint| hint.contains("--directions"))
    }

    pub fn says_no_solution(&self) -> bool {
        self.attempts.iter().any(|attempt| attempt.form == Form::NoSolution)
    }

    pub(super) fn has_right(&self, start: &Puzzle) -> bool {
        self.doubt.is_none() && self.attempts.iter().any(|attempt| attempt.works_either_way(start))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Claims {
    /// The lengths that are stated in so many words, each with its line, from 1.
    pub lengths: Vec<(usize, usize)>,
    /// A number that is probably the length, with its line. If it is not that, the text neither passes nor is blamed.
    pub likely_length: Option<(usize, usize)>,
    /// The symbol in the centre of a solved Rotation Game.
    pub symbol: Option<u32>,
    /// The line of directions that stand beside a right path, and do not describe it.
    pub contradiction: Option<usize>,
}
