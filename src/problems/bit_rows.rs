//! Rows of up to 127 cells as one word each, with a bit for each column.

/// The runs of ones in `cells` that hold a bit of `seeds`.
#[inline(always)]
pub(super) fn whole_runs(seeds: u128, cells: u128) -> u128 {
    if (seeds << 1 | seeds >> 1) & cells == 0 {
        return seeds;
    }
    // A carry runs from each seed to the top of its run; downwards the stride doubles instead.
    let mut filled = cells & !(cells + seeds) | seeds;
    let mut through = cells;
    for stride in [1, 2, 4, 8, 16, 32, 64] {
        filled |= through & filled >> stride;
        through &= through >> stride;
    }
    filled
}

#[inline]
pub(super) fn for_each_bit(bits: u128, mut visit: impl FnMut(usize)) {
    for (offset, mut word) in [(0, bits as u64), (64, (bits >> 64) as u64)] {
        while word != 0 {
            visit(offset + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}
