//! The tree of boards that a search made, from the record of its steps.

use crate::error::{ErrorKind, Result};
use crate::phrase::grouped;
use crate::puzzle::{Puzzle, Run};
use crate::solver::{Algorithm, Options, Outcome, Record, UNIT};

/// A tree of this many boards is too large to read, even on a screen.
pub const TOO_MANY_BOARDS: usize = 500;

/// The nodes of one search. A parent comes before its children, and those are in the order in which they were made.
pub struct SearchTree {
    pub nodes: Vec<Node>,
    /// An iterative search has a root for each pass, and any other has one root.
    pub roots: Vec<Root>,
}

pub struct Root {
    pub node: usize,
    /// The bound of an iterative search's pass.
    pub bound: Option<f64>,
}

pub struct Node {
    pub puzzle: Puzzle,
    /// The parent's index, and the move from it.
    pub origin: Option<(usize, Run)>,
    pub children: Vec<usize>,
    pub g: u32,
    pub h: f64,
    pub f: f64,
    /// `f` before it was rounded to be shown.
    exact_f: f64,
    pub fate: Fate,
    pub is_on_solution: bool,
}

/// What had become of a node when the record ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    /// With its number in the order of expansion, from 1.
    Expanded(usize),
    Frontier,
    /// A pass of an iterative search went no deeper here.
    CutOff,
    /// Before it was expanded, the same board was reached by a shorter path.
    Replaced,
    /// The search ended here.
    Goal,
}

/// The value f of a board that is `g` moves from the start and has the estimate `h`, as the search reckons it.
pub fn priority(options: &Options, g: u32, h: f64) -> f64 {
    let (per_move, weight) =
        if options.algorithm == Some(Algorithm::Greedy) { (0.0, 1.0) } else { (1.0, options.weight.unwrap_or(1.0)) };
    ((per_move * f64::from(g) + weight * h) * UNIT as f64).round() / UNIT as f64
}

/// To three decimal places.
pub fn shown(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}

impl SearchTree {
    /// `record` is that of a search of `start` under `options`, with room for [`TOO_MANY_BOARDS`] successors.
    pub fn new(start: &Puzzle, options: &Options, record: &Record, outcome: &Outcome) -> Result<Self> {
        check_size(start, record)?;
        let mut tree = Self { nodes: Vec::new(), roots: Vec::new() };
        if start.is_solved() {
            tree.add_root(start, options, 0.0, None);
        }
        // The node of each expansion so far.
        let mut expanded: Vec<usize> = Vec::new();
        for (index, expansion) in record.expansions.iter().enumerate() {
            let made_by = |(parent, run): (usize, Run)| tree.child(expanded[parent], run);
            let node = expansion.origin.and_then(made_by).unwrap_or_else(|| {
                let bound = record.passes.get(expansion.pass).map(|&(bound, _)| bound);
                tree.add_root(start, options, expansion.estimate, bound)
            });
            tree.nodes[node].fate = Fate::Expanded(index + 1);
            expanded.push(node);
            for successor in record.successors.iter().filter(|successor| successor.parent == index) {
                tree.add_child(node, options, successor.run, successor.estimate);
            }
        }
        if record.passes.is_empty() {
            tree.mark_replaced();
        } else {
            tree.mark_cut_off(options);
        }
        if let Some(moves) = outcome.moves().filter(|_| !record.is_cut_short) {
            tree.mark_solution(&Vec::from_iter(
                start.turns(moves).map(|turn| Run { step: turn[0], times: turn.len() as u8 }),
            ));
        }
        Ok(tree)
    }

    fn child(&self, parent: usize, run: Run) -> Option<usize> {
        self.nodes[parent].children.iter().copied().find(|&child| self.nodes[child].origin == Some((parent, run)))
    }

    fn add_root(&mut self, start: &Puzzle, options: &Options, h: f64, bound: Option<f64>) -> usize {
        let node = self.nodes.len();
        self.nodes.push(Node::new(start.clone(), None, options, 0, h));
        self.roots.push(Root { node, bound });
        node
    }

    fn add_child(&mut self, parent: usize, options: &Options, run: Run, h: f64) {
        let (mut puzzle, child) = (self.nodes[parent].puzzle.clone(), self.nodes.len());
        run.moves().for_each(|step| _ = puzzle.try_play(step));
        self.nodes.push(Node::new(puzzle.normalised(), Some((parent, run)), options, self.nodes[parent].g + 1, h));
        self.nodes[parent].children.push(child);
    }

    /// A search that remembers its boards keeps one for a second time only if the new path is shorter.
    fn mark_replaced(&mut self) {
        for index in 0..self.nodes.len() {
            let (node, later) = (&self.nodes[index], &self.nodes[index + 1..]);
            if node.fate == Fate::Frontier && later.iter().any(|other| other.puzzle.board() == node.puzzle.board()) {
                self.nodes[index].fate = Fate::Replaced;
            }
        }
    }

    /// A leaf that is within its pass's bound stays on the frontier: it would have been expanded next.
    fn mark_cut_off(&mut self, options: &Options) {
        for root in &self.roots {
            let bound = root.bound.unwrap_or(f64::INFINITY);
            let mut waiting = vec![root.node];
            while let Some(index) = waiting.pop() {
                let node = &mut self.nodes[index];
                let least = f64::from(node.g) + if options.own_heuristic.is_some() { 0.0 } else { node.h };
                let is_too_deep = options.depth.is_some_and(|depth| least > f64::from(depth));
                if node.fate == Fate::Frontier && (node.exact_f > bound || f64::from(node.g + 1) > bound || is_too_deep)
                {
                    node.fate = Fate::CutOff;
                }
                waiting.extend(&node.children);
            }
        }
    }

    fn mark_solution(&mut self, moves: &[Run]) {
        let follow = |root: &Root| moves.iter().try_fold(root.node, |node, &run| self.child(node, run));
        // Weighted A* can find a shorter way to a board on its solution and end before it expands that board again.
        // The tree then has only the longer way.
        let last_solved = || self.nodes.iter().rposition(|node| node.puzzle.is_solved());
        let mut next = self.roots.last().and_then(follow).or_else(last_solved);
        if let Some(goal) = next {
            self.nodes[goal].fate = Fate::Goal;
        }
        while let Some(index) = next {
            self.nodes[index].is_on_solution = true;
            next = self.nodes[index].origin.map(|(parent, _)| parent);
        }
    }
}

impl Node {
    fn new(puzzle: Puzzle, origin: Option<(usize, Run)>, options: &Options, g: u32, h: f64) -> Self {
        let exact_f = priority(options, g, h);
        let (h, f) = (shown(h), shown(exact_f));
        Self { puzzle, origin, children: Vec::new(), g, h, f, exact_f, fate: Fate::Frontier, is_on_solution: false }
    }
}

fn check_size(start: &Puzzle, record: &Record) -> Result<()> {
    if !start.is_solvable() {
        let error = ErrorKind::State.error("this board cannot reach its goal, so there is no search to draw");
        return Err(error.with_hint("`check` says why"));
    }
    if record.expansions.is_empty() && !start.is_solved() {
        let error =
            ErrorKind::State.error("the search stopped before its first expansion, so there is no tree to draw");
        return Err(error.with_hint("raise its limit"));
    }
    if record.successors.len() >= TOO_MANY_BOARDS {
        // The expansions before the last one that has a recorded successor fit with all of theirs.
        let fitting = record.successors.iter().map(|successor| successor.parent).fold(1, usize::max);
        let message = format!("the tree has over {} boards, which is too many to draw", grouped(TOO_MANY_BOARDS));
        return Err(ErrorKind::TooLarge.error(message).with_hint(format!("give `--limit {fitting}` or less")));
    }
    Ok(())
}
