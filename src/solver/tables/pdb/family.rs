//! The ladder of pattern databases for one size and one home of the blank.

use std::sync::Arc;
use std::time::Duration;

use super::catalogue::{Catalogue, Plan, covers};
use super::partition::FIRST_SHARING_TIER;
use super::{drawing, sharing};
use crate::puzzle::Size;
use crate::puzzle::sliding::SlidingBoard;
use crate::solver::limits::Budget;
use crate::solver::tables::{Ladder, Resources};
use crate::stop::Stop;

pub(crate) type Family = Ladder<Plan>;

/// Whether the strongest tiers of this size need nearly the same tables, wherever the blank's home is.
pub(crate) fn shares_tables(size: Size) -> bool {
    size == sharing::SIZE
}

/// The family for a goal. If there are `drawings`, which must have been checked, those partitions are its only tier.
pub(crate) fn family_for(
    goal: &SlidingBoard,
    drawings: &[String],
    resources: &Resources,
    budget: &Budget,
) -> Result<Arc<Family>, Stop> {
    let (size, blank) = (goal.size(), goal.blank());
    let own = drawings.first().and_then(|_| drawing::layouts(drawings, goal).ok());
    resources.cached((size, blank, own.clone()), budget, || {
        Ok(Ladder::new(match own {
            Some(layouts) => vec![Plan { size, blank, layouts }],
            None if covers(size) => Plan::tiers(size, blank),
            None => Vec::new(),
        }))
    })
}

/// The weakest tier that is about equally good for every home of the blank. It is always the same tier.
pub(crate) fn open_fair_tier<'a>(
    family: &'a Family,
    size: Size,
    resources: &Resources,
    budget: &Budget,
) -> Result<&'a Catalogue, Stop> {
    let tier = if shares_tables(size) { FIRST_SHARING_TIER } else { 0 };
    family.open_best_of(tier..=tier, resources, budget)
}

/// The strongest tier that is quick to build, for a search that cannot switch tables once it has begun.
pub(crate) fn open_quick_tier<'a>(
    family: &'a Family,
    resources: &Resources,
    budget: &Budget,
) -> Result<&'a Catalogue, Stop> {
    const QUICK: Duration = Duration::from_millis(500);
    family.open_best_of(0..=family.built_within(QUICK).unwrap_or(0), resources, budget)
}
