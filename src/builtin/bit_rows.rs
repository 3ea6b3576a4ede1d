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

#[cfg(test)]
mod tests {
    use super::{for_each_bit, whole_runs};

    #[test]
    fn every_row_of_six_cells_is_filled_as_by_single_steps() {
        for cells in 0..64_u128 {
            for seeds in (0..64).filter(|seeds| seeds & !cells == 0) {
                let filled = (0..6).fold(seeds, |bits, _| (bits | bits << 1 | bits >> 1) & cells);
                assert_eq!(whole_runs(seeds, cells), filled, "{seeds:b} in {cells:b}");
            }
        }
    }

    #[test]
    fn a_long_run_is_filled_from_either_end_up_to_a_gap() {
        let run = (1 << 120) - (1 << 10);
        for seed in [1 << 10, 1 << 119] {
            assert_eq!(whole_runs(seed, run + 0xFF + (1 << 121)), run);
        }
    }

    #[test]
    fn bits_are_visited_from_the_lowest() {
        let (places, mut visited) = ([0, 2, 63, 64, 126], Vec::new());
        let bits = places.iter().map(|place| 1 << place).sum();
        for_each_bit(bits, |place| visited.push(place));
        assert_eq!(visited, places);
    }
}
