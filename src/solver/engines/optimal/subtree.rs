//! Searches the subtree below one board.
//!
//! About nine boards in ten have no slack left, and nearly all others have one or two. Each of those three kinds has a
//! stack for the hot loop, whose nodes have room for as many partitions as [`KEPT`] says.

use super::batch::{BATCH, ChildRouter, Stack};
use super::narrowing::KEPT;
use super::node::{Node, Path, Width};
use super::rules::Rules;
use super::wide::WideNode;
use crate::puzzle::Move;
use crate::solver::limits::Meter;
use crate::stop::Stop;

/// The path from `root` to the solution below it that is first in dictionary order, if there is one. This is for a
/// catalogue of up to `PARTITIONS` partitions, which needs no narrowing.
#[inline(always)]
pub(super) fn search_with_few<W: Width, const PATTERNS: usize, const PARTITIONS: usize>(
    rules: &Rules<W>,
    root: WideNode<W, PATTERNS>,
    meter: &mut Meter,
) -> Result<Option<Path>, Stop> {
    let (mut stack, mut best) = (Stack::<W, PATTERNS, PARTITIONS>::new(), None);
    stack.nodes.push(root.to_node());
    while !stack.nodes.is_empty() {
        if let Some(path) = stack.expand(rules, meter, Same)? {
            stack.keep_before(improve(&mut best, path));
        }
    }
    Ok(best)
}

/// The same for any catalogue.
#[inline(always)]
pub(super) fn search_with_many<W: Width, const PATTERNS: usize>(
    rules: &Rules<W>,
    root: WideNode<W, PATTERNS>,
    meter: &mut Meter,
) -> Result<Option<Path>, Stop> {
    let (mut zero, mut one) = (Stack::<W, PATTERNS, { KEPT[0] }>::new(), Stack::<W, PATTERNS, { KEPT[1] }>::new());
    let (mut two, mut more, mut best) = (Stack::<W, PATTERNS, { KEPT[2] }>::new(), vec![root], None);
    loop {
        // Prefer a full batch from the stack whose boards have the fewest partitions. That keeps the stacks short.
        let waiting = [zero.nodes.len(), one.nodes.len(), two.nodes.len(), more.len()];
        let next = waiting.iter().position(|&count| count >= BATCH).or(waiting.iter().rposition(|&count| count > 0));
        let found = match next {
            None => return Ok(best),
            Some(0) => zero.expand(rules, meter, Same),
            Some(1) => one.expand(rules, meter, Narrower { rules, stack: &mut zero.nodes, slack: 0 }),
            Some(2) => two.expand(rules, meter, Narrower { rules, stack: &mut one.nodes, slack: 1 }),
            Some(_) => expand_wide(rules, meter, &mut more, &mut two.nodes).map(|()| None),
        };
        if let Some(path) = found? {
            let first = improve(&mut best, path);
            zero.keep_before(first);
            one.keep_before(first);
            two.keep_before(first);
            more.retain(|node| node.position.path < first);
        }
    }
}

fn improve(best: &mut Option<Path>, path: Path) -> Path {
    *best.insert(best.map_or(path, |best| best.min(path)))
}

/// Hands the top board to the hot loop if its slack is small enough, and otherwise expands it. A child of a board with
/// that much slack has moves left, so it is no solution.
#[inline(always)]
fn expand_wide<W: Width, const PATTERNS: usize>(
    rules: &Rules<W>,
    meter: &mut Meter,
    wide: &mut Vec<WideNode<W, PATTERNS>>,
    narrow: &mut Vec<Node<W, PATTERNS, { KEPT[2] }>>,
) -> Result<(), Stop> {
    let Some(node) = wide.pop() else { return Ok(()) };
    if node.slack() <= 2 {
        narrow.push(node.to_node());
        return Ok(());
    }
    meter.expand()?;
    meter.generated += u64::from(rules.exits(&node.position).count_ones());
    for step in (0..Move::SLIDES.len()).rev() {
        wide.extend(node.after(step, rules));
    }
    Ok(())
}

/// Leaves every child on its parent's stack.
struct Same;

impl<N: Copy> ChildRouter<N> for Same {
    #[inline(always)]
    fn keep(&mut self, child: &N, own: &mut Vec<N>) {
        own.push(*child);
    }
}

/// Moves the children that have no more than `slack` to a stack of boards with fewer partitions.
struct Narrower<'a, W: Width, N> {
    rules: &'a Rules<'a, W>,
    stack: &'a mut Vec<N>,
    slack: i16,
}

impl<W: Width, const PATTERNS: usize, const PARTITIONS: usize, const FEWER: usize>
    ChildRouter<Node<W, PATTERNS, PARTITIONS>> for Narrower<'_, W, Node<W, PATTERNS, FEWER>>
{
    #[inline(always)]
    fn keep(&mut self, child: &Node<W, PATTERNS, PARTITIONS>, own: &mut Vec<Node<W, PATTERNS, PARTITIONS>>) {
        if child.least_slack() <= self.slack {
            self.stack.push(child.narrowed(|partition, slack| self.rules.candidate(partition, slack)))
        } else {
            own.push(*child)
        }
    }
}
