//! A set of positions to remove. An axis may have 10^18 positions, so it is kept as ranges.

use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub(crate) struct Gaps {
    /// Ascending and not touching, each with the number of positions in the ranges before it.
    ranges: Vec<(Range<usize>, usize)>,
}

impl Gaps {
    pub(crate) fn count(&self) -> usize {
        self.ranges
            .last()
            .map_or(0, |(range, before)| before + range.len())
    }

    pub(crate) fn first(&self) -> Option<usize> {
        self.ranges.first().map(|(range, _)| range.start)
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = usize> {
        self.ranges.iter().flat_map(|(range, _)| range.clone())
    }

    pub(crate) fn contains(&self, position: usize) -> bool {
        self.last_from(position)
            .is_some_and(|(range, _)| range.contains(&position))
    }

    /// The new number of a position. For a removed one, that of the next one that stays.
    pub(crate) fn renumber(&self, position: usize) -> usize {
        let removed = |(range, before): &(Range<usize>, usize)| {
            before + range.end.min(position) - range.start
        };
        position - self.last_from(position).map_or(0, removed)
    }

    /// The last range that starts at or before a position.
    fn last_from(&self, position: usize) -> Option<&(Range<usize>, usize)> {
        let after = self
            .ranges
            .partition_point(|(range, _)| range.start <= position);
        self.ranges[..after].last()
    }
}

impl From<Range<usize>> for Gaps {
    fn from(range: Range<usize>) -> Self {
        std::iter::once(range).collect()
    }
}

/// The ranges must come in ascending order.
impl FromIterator<Range<usize>> for Gaps {
    fn from_iter<I: IntoIterator<Item = Range<usize>>>(ranges: I) -> Self {
        let mut gaps = Self::default();
        for range in ranges.into_iter().filter(|range| !range.is_empty()) {
            let before = gaps.count();
            match gaps.ranges.last_mut() {
                Some((last, _)) if last.end >= range.start => last.end = last.end.max(range.end),
                _ => gaps.ranges.push((range, before)),
            }
        }
        gaps
    }
}

/// The positions must come in ascending order.
impl FromIterator<usize> for Gaps {
    fn from_iter<I: IntoIterator<Item = usize>>(positions: I) -> Self {
        positions
            .into_iter()
            .map(|position| position..position + 1)
            .collect()
    }
}
