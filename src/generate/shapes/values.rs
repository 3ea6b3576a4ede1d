//! The patterns that the values of a shape follow.

use rand::seq::IndexedRandom;

use crate::format::Int;
use crate::generate::interval::Interval;
use crate::generate::patterns::Factors;
use crate::random::Random;

/// The larger numbers of buckets that GCC's `unordered_map` has as it grows.
const BUCKET_COUNTS: [i64; 5] = [10_273, 20_753, 42_043, 85_229, 172_933];
/// Fewer values, or a narrower range, make no hash table slow.
pub(super) const MIN_COLLIDING_VALUES: i64 = 1 << 15;
pub(super) const MIN_COLLIDING_RANGE: i64 = BUCKET_COUNTS[0] * BUCKET_COUNTS[0];
/// A Thue-Morse string this long and its complement have the same polynomial hash modulo 2^64, for
/// any odd base.
pub(super) const THUE_MORSE_LENGTH: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Values {
    Max,
    Min,
    Middle,
    Random,
    Sorted,
    Reversed,
    /// Sorted, but the greatest comes first.
    Outlier,
    /// The low, the middle and the high third of the sorted values, in this order.
    Thirds([usize; 3]),
    Alternating,
    Few,
    /// The left end of each range at its least, and the right end at its greatest.
    Wide,
    Doubling,
    Factored(Factors),
    /// Keys that share one bucket of C++'s `unordered_map`.
    SameBucket,
    /// Keys that make one long chain of probes in Python's `dict`, and then the key at its end.
    LongProbe,
    ThueMorse,
}

/// What one list may hold.
pub(super) struct Range<'a> {
    pub all: &'a Interval,
    /// Sorted. Empty for numbers from an interval.
    pub symbols: &'a [Int],
}

impl Range<'_> {
    pub fn low(&self) -> Int {
        self.symbols.first().cloned().unwrap_or(self.all.low())
    }

    pub fn high(&self) -> Int {
        self.symbols.last().cloned().unwrap_or(self.all.high())
    }

    fn sample(&self, random: &mut Random) -> Int {
        let symbol = self.symbols.choose(random).cloned();
        symbol.unwrap_or_else(|| self.all.sample(random))
    }

    /// One value from each of `count` equal parts, so that they differ if the range allows it.
    fn sorted(&self, count: usize, random: &mut Random) -> Vec<Int> {
        let width = match self.symbols.len() {
            0 => self.all.width(),
            symbols => symbols.into(),
        };
        let start = |part: usize| {
            (&width * &part.into())
                .div_floor(&count.into())
                .unwrap_or(Int::ZERO)
        };
        let value = |part: usize| {
            let offset =
                Interval::new(start(part), (&start(part + 1) - &Int::ONE).max(start(part)))
                    .sample(random);
            let symbol = offset
                .to_i64()
                .and_then(|offset| self.symbols.get(offset as usize));
            symbol.cloned().unwrap_or(&self.all.low() + &offset)
        };
        (0..count).map(value).collect()
    }
}

impl Values {
    pub fn list(self, range: &Range, count: usize, random: &mut Random) -> Vec<Int> {
        let (low, high) = (range.low(), range.high());
        let cycle = |values: Vec<Int>| values.into_iter().cycle().take(count).collect();
        let is_numeric = range.symbols.is_empty() && high > Int::ONE;
        let most = high.to_i64().unwrap_or(i64::MAX);
        match self {
            Self::Min => vec![low; count],
            Self::Max | Self::Wide => vec![high; count],
            Self::Middle => vec![
                (&low + &high)
                    .div_floor(&Int::Small(2))
                    .unwrap_or(Int::ZERO);
                count
            ],
            Self::Alternating => cycle(vec![high, low]),
            Self::Sorted | Self::Reversed | Self::Outlier => {
                let mut list = range.sorted(count, random);
                match self {
                    Self::Reversed => list.reverse(),
                    Self::Outlier => list.rotate_right(1),
                    _ => {}
                }
                list
            }
            Self::Thirds(order) => {
                let sorted = range.sorted(count, random);
                let third = |part: usize| {
                    &sorted[(part * count).div_ceil(3)..((part + 1) * count).div_ceil(3)]
                };
                order.map(third).concat()
            }
            Self::Few => {
                let few = [(); 3].map(|()| range.sample(random));
                (0..count)
                    .filter_map(|_| few.choose(random).cloned())
                    .collect()
            }
            Self::Doubling if is_numeric => {
                let powers = std::iter::successors(Some(low.max(Int::ONE)), |it| Some(it + it));
                cycle(powers.take_while(|it| *it <= high).collect())
            }
            Self::Factored(factors) if is_numeric => {
                vec![range.all.clamp(factors.up_to(&high, random)); count]
            }
            Self::SameBucket if is_numeric && let Some(keys) = same_bucket(range.all, count) => {
                cycle(keys)
            }
            Self::LongProbe if is_numeric && low <= Int::ONE && most >= MIN_COLLIDING_VALUES => {
                long_probe(most, count)
            }
            _ => (0..count).map(|_| range.sample(random)).collect(),
        }
    }
}

/// As many keys as make the table grow to the most buckets that the range has multiples for.
fn same_bucket(all: &Interval, count: usize) -> Option<Vec<Int>> {
    let first = all.clamp(Int::ZERO);
    let fits = |buckets: i64| {
        buckets <= count as i64 && &first + &(buckets * buckets).into() <= all.high()
    };
    let buckets = BUCKET_COUNTS.into_iter().rfind(|&buckets| fits(buckets))?;
    Some(
        (1..buckets)
            .map(|key| &first + &(key * buckets).into())
            .collect(),
    )
}

/// A small key that finds slot `i` of a `dict` taken tries slot `5i + 1` next. The keys fill the slots
/// that the key 1 tries, until the table has its final size. All later keys are 1.
fn long_probe(most: i64, count: usize) -> Vec<Int> {
    let slots = 1 << (most - 1).min(count as i64).max(1).ilog2();
    let probes = std::iter::successors(Some(1), |slot| Some((5 * slot + 1) % slots));
    let keys = probes.map(|slot| if slot <= 1 { slot + slots } else { slot });
    let keys = keys.take(slots as usize / 2).chain(std::iter::repeat(1));
    keys.take(count).map(Int::Small).collect()
}

/// The Thue-Morse string on two symbols, or its complement. Both end alike after their last whole block.
pub(super) fn thue_morse(
    symbols: &[Int],
    length: usize,
    is_complement: bool,
) -> impl Iterator<Item = Int> {
    let flipped = usize::from(is_complement) * (length - length % THUE_MORSE_LENGTH);
    (0..length).map(move |position| {
        let bit = (position.count_ones() as usize + usize::from(position < flipped)) % 2;
        symbols[bit % symbols.len()].clone()
    })
}
