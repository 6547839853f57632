//! Numbering subsets and permutations densely, so that they can index a table.

/// The ways to choose `k` of `n`.
pub(crate) fn binomial(n: usize, k: usize) -> u64 {
    if k > n { 0 } else { (0..k).fold(1, |product, at| product * (n - at) as u64 / (at as u64 + 1)) }
}

pub(crate) fn factorial(n: usize) -> usize {
    (1..=n).product()
}

/// The members of a bit set, lowest first.
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Every set of `k` of the lowest `n` bits, in increasing order, which is the order of their ranks.
pub(crate) fn subsets(n: usize, k: usize) -> impl Iterator<Item = u64> {
    let next = |&set: &u64| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << k) - 1), next).take_while(move |set| set >> n == 0)
}

/// Ranks the sets of `k` of `n` bits: the sum, over the members, of (position choose ordinal).
pub(crate) struct SubsetRanks {
    /// Up to 32 bits, each half of a set has its share of that sum in a table.
    low: Vec<u32>,
    high: Vec<u32>,
    low_bits: u32,
    /// Beyond that, the sum is taken member by member from these binomials, by ordinal and position.
    terms: Vec<[u32; 64]>,
}

impl SubsetRanks {
    pub fn new(n: usize, k: usize) -> Self {
        let terms = (1..=k).map(|ordinal| std::array::from_fn(|position| binomial(position, ordinal) as u32)).collect();
        let mut ranks = Self { low: Vec::new(), high: Vec::new(), low_bits: n as u32 / 2, terms };
        if n <= 32 {
            let high_share =
                |half: u64| ranks.sum(half << ranks.low_bits, k.saturating_sub(half.count_ones() as usize));
            ranks.high = (0..1 << n.div_ceil(2)).map(high_share).collect();
            ranks.low = (0..1 << ranks.low_bits).map(|half| ranks.sum(half, 0)).collect();
        }
        ranks
    }

    #[inline(always)]
    pub fn rank(&self, set: u64) -> usize {
        match self.high.get((set >> self.low_bits) as usize) {
            Some(high) => (high + self.low[set as usize & (self.low.len() - 1)]) as usize,
            None => self.sum(set, 0) as usize,
        }
    }

    /// The two tables, when each half of a set has `N` values. Fixed lengths spare a hot loop its bounds checks.
    pub fn shares<const N: usize>(&self) -> Box<[[u32; N]; 2]> {
        Box::new([&self.low, &self.high].map(|shares| std::array::from_fn(|half| shares[half])))
    }

    /// The share of the members of `set`, when `below` other members come before them.
    fn sum(&self, set: u64, below: usize) -> u32 {
        members(set).zip(&self.terms[below..]).map(|(position, terms)| terms[position]).sum()
    }
}

/// Takes field `from` out of a list of `BITS`-wide fields, and puts it back so that it becomes field `to`.
#[inline(always)]
pub(crate) fn move_field<const BITS: u32>(list: u64, from: u32, to: u32) -> u64 {
    let below = |field: u32| (1_u64 << (BITS * field)) - 1;
    let item = list >> (BITS * from) & below(1);
    let rest = list & below(from) | list >> BITS & !below(from);
    rest & below(to) | item << (BITS * to) | (rest & !below(to)) << BITS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_the_subsets_in_order() {
        for (n, k) in [(4, 3), (5, 1), (16, 8), (25, 3), (32, 2), (49, 3), (6, 6)] {
            let ranks = SubsetRanks::new(n, k);
            assert!(subsets(n, k).map(|set| ranks.rank(set) as u64).eq(0..binomial(n, k)), "{k} of {n}");
        }
    }

    #[test]
    fn a_field_moves_either_way() {
        assert_eq!(move_field::<4>(0x54321, 1, 3), 0x52431);
        assert_eq!(move_field::<4>(0x54321, 4, 0), 0x43215);
        assert_eq!(move_field::<4>(0x54321, 2, 2), 0x54321);
    }
}
