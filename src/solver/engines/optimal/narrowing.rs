//! Which partitions a board keeps as it nears the bound.
//!
//! The partitions that give a high estimate differ from board to board, but change slowly along a path. So only the few
//! boards with much slack track every partition. As a board's slack falls, it is *narrowed*: it and its subtree keep a
//! few partitions. Those with the least slack are the likeliest to prune. But two that share patterns mostly prune the
//! same boards, so a partition counts for less when some of its patterns are already kept.

/// How many partitions a board keeps when its slack is 0, 1 and 2. With more slack, it keeps all.
pub(super) const KEPT: [usize; 3] = [4, 8, 16];

/// One more move of slack counts against a partition as much as this many patterns that are already kept.
const SLACK_COST: u32 = 2;
/// The slack of a candidate that has been chosen, so that it is not chosen again.
const TAKEN: u32 = 1 << 16;
/// The most candidates to choose from.
pub(super) const SHORTLIST: usize = 128;

/// A partition that may be kept.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub slack: u32,
    /// A bit for each of its patterns. Different patterns may have the same bit, which only makes the choice worse.
    pub patterns: u128,
}

/// Fills `chosen` with the indexes of the best candidates, best first. The first has the least slack.
#[inline(always)]
pub(super) fn choose(candidates: &mut [Candidate], chosen: &mut [usize]) {
    let mut kept = 0;
    for place in chosen {
        // The index is the low byte of a key, so that finding the least has no branch to mispredict. An iterator's
        // `min` is not inlined, and would count bits without the processor's instruction for that.
        let mut least = u32::MAX;
        for (at, candidate) in (0..).zip(&*candidates) {
            least = least.min((SLACK_COST * candidate.slack + (candidate.patterns & kept).count_ones()) << 8 | at);
        }
        *place = usize::from(least as u8);
        kept |= candidates[*place].patterns;
        candidates[*place].slack = TAKEN;
    }
}
