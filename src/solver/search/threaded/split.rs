//! Cuts a pass of IDA* into subtrees. Each is given by its *prefix*: the moves that lead to it from the start.

use super::pass::Pass;
use crate::puzzle::Move;
use crate::solver::limits::Meter;
use crate::solver::proof::Shard;
use crate::stop::Stop;

pub(super) struct Subtree {
    pub prefix: Vec<Move>,
    /// A subtree with more slack is likely to be larger.
    slack: u32,
}

/// The subtrees of a pass in dictionary order, aiming for at least `wanted`. Together they hold every path of the pass
/// that is in its shard and lies between `from` and `until`.
pub(super) fn subtrees(pass: &Pass, wanted: usize) -> Result<Vec<Subtree>, Stop> {
    let root = Subtree { prefix: Vec::new(), slack: u32::MAX };
    let mut splitter = Splitter { pass, subtrees: vec![root], meter: pass.budget.meter(pass.cells) };
    // First split until each subtree is wholly inside or wholly outside what is to be searched.
    let least_depth = if pass.shard.is_some() { Shard::DEPTH } else { 0 };
    let leads_to = |prefix: &[Move], end: &[Move]| end.starts_with(prefix) && end != prefix;
    let is_mixed =
        |prefix: &[Move]| prefix.len() < least_depth || leads_to(prefix, pass.from) || leads_to(prefix, pass.until);
    while splitter.split(usize::MAX, |_, subtree| is_mixed(&subtree.prefix))? {}
    while let Some(most) = splitter.most_slack().filter(|_| splitter.subtrees.len() < wanted) {
        splitter.split(wanted, |_, subtree| subtree.slack == most)?;
    }
    // The last run was stopped in the first subtree. Cut that into small pieces, so that even short runs get somewhere.
    while !pass.from.is_empty() && splitter.split(usize::MAX, |at, subtree| at == 0 && subtree.slack > 0)? {}
    Ok(splitter.subtrees)
}

struct Splitter<'a> {
    pass: &'a Pass<'a>,
    subtrees: Vec<Subtree>,
    meter: Meter<'a>,
}

impl Splitter<'_> {
    fn can_split(&self, subtree: &Subtree) -> bool {
        subtree.prefix.len() < self.pass.bound as usize
    }

    fn most_slack(&self) -> Option<u32> {
        self.subtrees.iter().filter(|subtree| self.can_split(subtree)).map(|subtree| subtree.slack).max()
    }

    /// Replaces the chosen subtrees by their children, while there are fewer than `most`. Returns whether it split any.
    fn split(&mut self, most: usize, is_chosen: impl Fn(usize, &Subtree) -> bool) -> Result<bool, Stop> {
        let (old, mut has_split) = (std::mem::take(&mut self.subtrees), false);
        let count = old.len();
        for (at, subtree) in old.into_iter().enumerate() {
            if !(self.subtrees.len() + count - at < most && self.can_split(&subtree) && is_chosen(at, &subtree)) {
                self.subtrees.push(subtree);
                continue;
            }
            has_split = true;
            self.meter.expand()?;
            for (step, slack) in self.pass.prober.branches(&subtree.prefix, self.pass.bound) {
                self.meter.generated += 1;
                let prefix = [&subtree.prefix[..], &[step]].concat();
                if self.is_to_be_searched(&prefix) {
                    self.subtrees.push(Subtree { prefix, slack });
                }
            }
        }
        Ok(has_split)
    }

    fn is_to_be_searched(&self, prefix: &[Move]) -> bool {
        let Pass { from, until, shard, bound, .. } = *self.pass;
        let decides_shard = prefix.len() == Shard::DEPTH.min(bound as usize);
        (prefix >= from || from.starts_with(prefix))
            && (prefix <= until || prefix.starts_with(until))
            && shard.is_none_or(|shard| !decides_shard || shard.owns(prefix))
    }
}
