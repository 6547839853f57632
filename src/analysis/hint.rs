//! Each legal move, with the distance after it.

use super::{Bounds, USUAL_TIME};
use crate::error::Error;
use crate::host::lock;
use crate::puzzle::{Move, Puzzle};
use crate::solver::{Algorithm, Distance, DistanceOracle, Options, Solver};

/// A board's distance, and the distance after each of its moves.
///
/// ```
/// use tilesh::{Goal, Move, Options, Puzzle, Solver};
///
/// let hint = Solver::new().hint(&Puzzle::new("1 2 3/4 0 5/7 8 6".parse()?, Goal::Ordered)?, &Options::new())?;
/// assert_eq!((hint.bounds().distance(), hint.choices().len()), (Some(2), 4));
/// assert_eq!(hint.best().map(|choice| choice.moves()), Some(&[Move::Right][..]));
/// # Ok::<(), tilesh::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hint {
    bounds: Bounds,
    choices: Vec<Choice>,
    best: Option<usize>,
}

/// One way to go on from a board.
#[derive(Clone, Debug)]
pub struct Choice {
    moves: Vec<Move>,
    after: Puzzle,
    bounds: Bounds,
    is_closer: bool,
}

impl Solver {
    /// Measures the board and each of its neighbours. The time is as for [`distance`](Self::distance).
    ///
    /// The solver remembers the solution behind each of its last 64 hints, and leaves one only for a shorter. So following
    /// its hints always ends at the goal, even where none is proven.
    ///
    /// # Errors
    ///
    /// If it is cancelled.
    pub fn hint(&self, puzzle: &Puzzle, options: &Options) -> Result<Hint, Error> {
        self.hint_knowing(puzzle, None, options)
    }

    /// The same, given a solution that is known already.
    pub(crate) fn hint_knowing(
        &self,
        puzzle: &Puzzle,
        known: Option<&[Move]>,
        options: &Options,
    ) -> Result<Hint, Error> {
        let oracle = DistanceOracle::under(self, options, USUAL_TIME);
        let (distance, found) = oracle.distance_and_route(puzzle)?;
        let routes = [known.map(<[Move]>::to_vec), self.hinted_rest(puzzle), found];
        let mut route = routes.into_iter().flatten().min_by_key(|moves| puzzle.length_of(moves));
        // Building a solution row by row takes no search, so it needs no limit. It is for sliding puzzles only.
        if route.is_none() && distance != Distance::Unsolvable {
            let built = self.solve(puzzle, &Options { time: None, ..oracle.options() }.algorithm(Algorithm::Rows));
            route = built.ok().and_then(|outcome| outcome.moves().map(<[Move]>::to_vec));
        }
        let bounds = Bounds::new(distance, route.as_ref().map(|moves| puzzle.length_of(moves) as u32));
        let route = route.unwrap_or_default();
        let first = puzzle.turns(&route).next();
        let choice = |(moves, after): (Vec<Move>, Puzzle)| {
            // A move can be undone, so it changes the distance by at most one.
            let least = bounds.lower_bound().unwrap_or(0).saturating_sub(1);
            let most = bounds.upper_bound().map(|most| if first == Some(&moves) { most - 1 } else { most + 1 });
            let own =
                Bounds::new(oracle.distance_known_within(&after, most.unwrap_or(u32::MAX))?.at_least(least), most);
            let is_closer = own.distance().zip(bounds.distance()).is_some_and(|(after, before)| after < before);
            Ok(Choice { moves, after, bounds: own, is_closer })
        };
        let choices: Vec<Choice> = puzzle.successors().into_iter().map(choice).collect::<Result<_, Error>>()?;
        let on_route = choices.iter().position(|choice| first == Some(&choice.moves));
        if let Some(Choice { moves, after, .. }) = on_route.map(|at| &choices[at]) {
            self.keep_hinted(after, &route[moves.len()..]);
        }
        Ok(Hint { bounds, best: choices.iter().position(Choice::is_closer).or(on_route), choices })
    }

    fn hinted_rest(&self, puzzle: &Puzzle) -> Option<Vec<Move>> {
        let hinted = lock(&self.hinted);
        hinted
            .iter()
            .filter(|(own, _)| own == puzzle)
            .map(|(_, rest)| rest)
            .min_by_key(|rest| puzzle.length_of(rest))
            .cloned()
    }

    fn keep_hinted(&self, puzzle: &Puzzle, rest: &[Move]) {
        const KEPT: usize = 64;
        let mut hinted = lock(&self.hinted);
        hinted.insert(0, (puzzle.clone(), rest.to_vec()));
        hinted.truncate(KEPT);
    }
}

impl Hint {
    /// The board's own distance.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Every legal move, in dictionary order.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The first choice that [is known](Choice::is_closer) to begin a shortest solution, or else the first move of the
    /// shortest that was found.
    pub fn best(&self) -> Option<&Choice> {
        self.choices.get(self.best?)
    }
}

impl Choice {
    /// The moves to make. Together they add one to a solution's length.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The puzzle after them.
    pub fn after(&self) -> &Puzzle {
        &self.after
    }

    /// Its distance.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Whether it is known to be nearer the goal than the board was.
    pub fn is_closer(&self) -> bool {
        self.is_closer
    }
}
