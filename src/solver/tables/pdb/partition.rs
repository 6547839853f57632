//! How the tiles are divided into patterns at each tier, from the smallest tables to the largest.

use super::catalogue::MAX_PATTERNS;
use super::order::MAX_TILES;
use super::sharing;
use super::table::Spec;
use crate::puzzle::Size;

/// Each pattern's home cells. Together they hold every cell but the blank's.
pub(crate) type Layout = Vec<u64>;

/// Partitions that are known to be good, for each size, with the weakest tier first. Each string draws the goal row by
/// row: `.` is the blank, in the top left corner, and cells with the same letter form a pattern. Each partition is also
/// used with its rows and columns swapped.
const CHOSEN: [(Size, &[&str]); 2] = [
    (Size::of(4, 4), &[".abb aabb aacb cccc", ".abb aabb aabb accc", ".abb aabb aabb aacb", ".aaa aaaa bbbb bbbb"]),
    (
        sharing::SIZE,
        &[".aabb aacbb ddcce ddcee ffffe", ".aabb aaabb ccdbe ccdee cddee", ".aabb aaabb ccabb ccddd ccddd"],
    ),
];

/// The first 5x5 tier that uses the same tables for every home of the blank.
pub(super) const FIRST_SHARING_TIER: usize = 2;

/// The first tier's tables take up to about the start of this range, and no table takes much more than its end.
const TABLE_BYTES: std::ops::RangeInclusive<u64> = 200_000..=200_000_000;
const MOST_SETS: u64 = 1_000_000;

/// The tiers for a board that is at least as wide as it is high, with the blank's home in its top left quarter.
/// Each tier is the partitions that are looked up together.
pub(super) fn tiers(size: Size, blank: usize) -> Vec<Vec<Layout>> {
    if let Some((_, drawings)) = CHOSEN.iter().find(|(chosen, _)| *chosen == size) {
        let mut chosen: Vec<Vec<Layout>> = drawings.iter().map(|drawing| both_ways(drawing, size, blank)).collect();
        if size == sharing::SIZE {
            let [two, many, most] = sharing::tiers(blank);
            if blank != 0 {
                chosen[FIRST_SHARING_TIER] = two;
            }
            chosen.extend([many, most]);
        }
        return chosen;
    }
    let spec = |tiles: usize| Spec { size, homes: (1 << tiles) - 1, blank };
    let fewest = (size.cells() - 1).div_ceil(MAX_PATTERNS);
    let most = MAX_TILES.min(size.cells() - 1);
    let first =
        (fewest..=most).take_while(|&tiles| spec(tiles).rough_bytes() <= *TABLE_BYTES.start()).last().unwrap_or(fewest);
    let affordable =
        |&tiles: &usize| spec(tiles).rough_bytes() <= *TABLE_BYTES.end() && spec(tiles).sets() <= MOST_SETS;
    (first..=most)
        .take_while(affordable)
        .map(|tiles| [false, true].map(|by_rows| snake(size, blank, tiles, by_rows)).to_vec())
        .collect()
}

/// The partition of a drawing from `CHOSEN`, and its transpose unless that is the same.
fn both_ways(drawing: &str, size: Size, blank: usize) -> Vec<Layout> {
    let mut layouts = [false, true].map(|transpose| parse_layout(drawing, size, blank, transpose)).to_vec();
    layouts.dedup_by(|one, other| one.iter().all(|homes| other.contains(homes)));
    layouts
}

/// Parses one drawing from `CHOSEN`. If the blank's home is not the top left corner, those two cells swap roles: the
/// corner joins the pattern that the drawing gives to the blank's home.
fn parse_layout(layout: &str, size: Size, blank: usize, transpose: bool) -> Layout {
    let rows: Vec<&[u8]> = layout.split(' ').map(str::as_bytes).collect();
    let mut partition = Layout::new();
    for cell in (0..size.cells()).filter(|&cell| cell != blank) {
        let (x, y) = size.locate(if cell == 0 { blank } else { cell });
        let pattern = usize::from(if transpose { rows[x][y] } else { rows[y][x] } - b'a');
        partition.resize(partition.len().max(pattern + 1), 0);
        partition[pattern] |= 1 << cell;
    }
    partition
}

/// Makes a partition for a size that is not in `CHOSEN`. It follows a path that winds through the board in strips two
/// cells wide, and cuts it into patterns of `tiles` cells. That keeps each pattern compact, which matters because tiles
/// get in each other's way only when their homes are close. The paths by rows and by columns start from opposite
/// corners, so that they give different partitions.
fn snake(size: Size, blank: usize, tiles: usize, by_rows: bool) -> Layout {
    let mut path: Vec<usize> = (0..size.cells()).filter(|&cell| cell != blank).collect();
    path.sort_by_key(|&cell| {
        let (x, y) = size.locate(cell);
        let (across, along) = if by_rows { (size.height() - 1 - y, size.width() - 1 - x) } else { (x, y) };
        (across / 2, if across / 2 % 2 == 0 { along } else { usize::MAX - along }, across)
    });
    path.chunks(tiles).map(|cells| cells.iter().map(|cell| 1 << cell).sum()).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::super::catalogue::{MAX_CELLS, Plan};
    use super::*;
    use crate::solver::tables::Tier;

    #[test]
    fn every_home_of_the_blank_on_5x5_has_many_partitions_from_few_tables() {
        for (tier, partitions, tables) in [(3, 18, 20), (4, 200, 64)] {
            let plans: Vec<_> = (0..25).map(|blank| Plan::tiers(sharing::SIZE, blank).swap_remove(tier)).collect();
            assert!(plans.iter().all(|plan| plan.layouts.len() >= partitions));
            assert_eq!(plans.iter().flat_map(Tier::recipes).collect::<HashSet<_>>().len(), tables);
        }
    }

    #[test]
    fn every_partition_holds_each_tile_once() {
        let sizes = (2..=7)
            .flat_map(|height| (height..=MAX_CELLS / height).map(move |width| Size::new(width, height).unwrap()));
        for (size, blank) in sizes.flat_map(|size| (0..size.cells()).map(move |blank| (size, blank))) {
            let tiers = tiers(size, blank);
            assert!(!tiers.is_empty(), "{size}");
            for tier in tiers {
                assert!(tier.len() <= usize::from(u16::MAX));
                for partition in tier {
                    assert!(partition.len() <= MAX_PATTERNS);
                    assert!(partition.iter().all(|homes| (1..=MAX_TILES as u32).contains(&homes.count_ones())));
                    assert_eq!(
                        partition.iter().map(|homes| homes.count_ones() as usize).sum::<usize>(),
                        size.cells() - 1
                    );
                    assert_eq!(partition.iter().fold(1 << blank, |all, homes| all | homes), (1 << size.cells()) - 1);
                }
            }
        }
    }
}
