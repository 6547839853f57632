//! The moves of both puzzles.

use std::fmt;

/// One move: the direction in which the blank goes, or the line of the Rotation Game that is pulled.
///
/// Moves compare in the order of their letters, which is the order that breaks ties between shortest solutions.
///
/// ```
/// use tilesh::Move;
///
/// assert_eq!(Move::Up.letter(), 'U');
/// assert_eq!(Move::A.inverse(), Move::F);
/// assert!(Move::Down < Move::Left);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Move {
    /// The blank goes down.
    Down,
    /// The blank goes left.
    Left,
    /// The blank goes right.
    Right,
    /// The blank goes up.
    Up,
    /// Pulls the left column up.
    A,
    /// Pulls the right column up.
    B,
    /// Pulls the upper row right.
    C,
    /// Pulls the lower row right.
    D,
    /// Pulls the right column down.
    E,
    /// Pulls the left column down.
    F,
    /// Pulls the lower row left.
    G,
    /// Pulls the upper row left.
    H,
}

impl Move {
    pub(crate) const SLIDES: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];
    pub(crate) const PULLS: [Self; 8] = [Self::A, Self::B, Self::C, Self::D, Self::E, Self::F, Self::G, Self::H];

    /// The capital letter that stands for the move.
    pub fn letter(self) -> char {
        b"DLRUABCDEFGH"[self as usize].into()
    }

    /// The move that undoes this one.
    pub fn inverse(self) -> Self {
        use Move::*;
        [Up, Right, Left, Down, F, E, H, G, B, A, D, C][self as usize]
    }

    /// The move among `moves` that a letter stands for, in either case. `D` is one of each puzzle.
    pub(crate) fn lettered(letter: char, moves: &[Self]) -> Option<Self> {
        moves.iter().copied().find(|step| step.letter() == letter.to_ascii_uppercase())
    }

    pub(crate) fn is_slide(self) -> bool {
        self <= Self::Up
    }

    /// The move's place in [`Self::SLIDES`] or [`Self::PULLS`].
    pub(crate) fn index(self) -> usize {
        if self.is_slide() { self as usize } else { self as usize - Self::SLIDES.len() }
    }

    /// The same move, named by where the tile goes instead of the blank. Pulls have only one name.
    pub(crate) fn flipped(self) -> Self {
        if self.is_slide() { self.inverse() } else { self }
    }

    /// The direction in which the blank, or the pulled line, goes.
    pub(crate) fn direction(self) -> &'static str {
        match self {
            Self::Down | Self::E | Self::F => "down",
            Self::Left | Self::G | Self::H => "left",
            Self::Right | Self::C | Self::D => "right",
            Self::Up | Self::A | Self::B => "up",
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// The moves as one word, such as `LDR`.
pub(crate) fn letters(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}
