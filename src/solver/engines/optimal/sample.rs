//! Estimates how many boards a pass will expand, by stratified sampling (Chen 1992).
//!
//! The tree is walked one depth at a time. Boards of one depth and one slack have subtrees of roughly equal size, so
//! only a few of them are kept, each with a *weight*: the number of boards that it stands for. The sample is seeded, so
//! the same tables always give the same estimate.

use super::node::Width;
use super::rules::Rules;
use super::wide::WideNode;
use crate::puzzle::{Move, Random};
use crate::solver::search::Sampling;
use crate::stop::Stop;

pub(super) fn count_nodes<W: Width, const PATTERNS: usize>(
    rules: &Rules<W>,
    root: WideNode<W, PATTERNS>,
    Sampling { from, until, boards, seed, budget, .. }: Sampling,
) -> Result<f64, Stop> {
    let child =
        |node: &WideNode<W, PATTERNS>, step| node.after(step, rules).filter(|node| node.position.moves_left > 0);
    // The boards on the paths `from` and `until` are at the *edge*: only some of their children count.
    let (mut inside, mut edge) = (Vec::new(), vec![(root, from, until)]);
    let (mut random, mut total) = (Random::new(seed), 0.0);
    while !inside.is_empty() || !edge.is_empty() {
        budget.check(|| budget.searching())?;
        let mut next = Vec::new();
        for (node, from, until) in std::mem::take(&mut edge) {
            let [first, last] = [from, until].map(|path| path.first().map(|step| step.index()));
            for step in first.unwrap_or(0)..=last.unwrap_or(Move::SLIDES.len() - 1) {
                let [from, until] = [from, until].map(|path| path.strip_prefix(&[Move::SLIDES[step]]).unwrap_or(&[]));
                match child(&node, step) {
                    Some(node) if from.is_empty() && until.is_empty() => next.push((node, 1.0)),
                    node => edge.extend(node.map(|node| (node, from, until))),
                }
            }
            total += 1.0;
        }
        for (node, weight) in inside {
            next.extend((0..Move::SLIDES.len()).filter_map(|step| child(&node, step)).map(|node| (node, weight)));
            total += weight;
        }
        thin_out(&mut next, |node| node.slack() as usize, boards, &mut random);
        inside = next;
    }
    Ok(total)
}

/// Keeps about `most` items of each stratum. On average, each item's weight is the same afterwards as before.
fn thin_out<T>(items: &mut Vec<(T, f64)>, stratum: impl Fn(&T) -> usize, most: usize, random: &mut Random) {
    let strata = items.iter().map(|(item, _)| stratum(item) + 1).max().unwrap_or(0);
    let mut shares = vec![0.0; strata];
    items.iter().for_each(|(item, weight)| shares[stratum(item)] += weight / most as f64);
    // Light items are laid end to end, and one is kept at every multiple of the share, from a random start.
    let mut positions: Vec<f64> = shares.iter().map(|share| share * random.below(1024) as f64 / 1024.0).collect();
    items.retain_mut(|(item, weight)| {
        let (share, position) = (shares[stratum(item)], &mut positions[stratum(item)]);
        if *weight >= share {
            return true;
        }
        *position += *weight;
        let is_kept = *position >= share;
        if is_kept {
            (*position, *weight) = (*position - share, share);
        }
        is_kept
    });
}
