//! Distributions of numbers and of sizes. Narrow ones make ties, and wide ones overflow.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::format::Int;
use crate::generate::interval::Interval;
use crate::generate::patterns::Factors;
use crate::random::Random;

/// Smaller constants are mostly the lengths of arrays.
const MIN_MODULUS: i64 = 100_000_000;

/// A kind of distribution that can be laid over any interval.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Out of 100. It picks the kind.
    kind: u32,
    /// The width of a narrow range.
    span: i64,
    /// Between 0 and 1. It picks the sign, or the number of digits.
    level: f64,
}

/// Numbers that the distributions gather around.
pub(super) struct NotableNumbers<'a> {
    /// Those of the solution's source.
    pub constants: &'a [i64],
    /// Some that the input already has.
    pub seen: Vec<Int>,
}

/// What it gives may lie just outside the interval that it was made for.
pub(super) enum Distribution {
    Uniform(Interval),
    /// Each number of digits is as likely as any other.
    Magnitudes(Interval),
    /// Powers and squares.
    Round(Interval),
    Multiples(Int, Interval),
    /// What another one gives, and its neighbours.
    Beside(Box<Distribution>),
    Among(Vec<Int>),
    /// The second with this probability.
    Mixed(Box<[Distribution; 2]>, f64),
}

impl Style {
    pub fn random(side: usize, random: &mut Random) -> Self {
        let side = side as i64;
        let spans = [
            1,
            2,
            2,
            3,
            4,
            5,
            7,
            9,
            12,
            20,
            50,
            100,
            1000,
            side,
            side,
            2 * side,
        ];
        Self {
            kind: random.random_range(0..100),
            span: spans[random.random_range(0..spans.len())],
            level: random.random(),
        }
    }

    /// For a single value, which is often compared with a sum of others.
    pub fn widened(self, factor: usize) -> Self {
        let span = self.span.saturating_mul(factor as i64);
        Self { span, ..self }
    }

    /// `unit` is 1, or for a decimal, what stands for 1.
    pub fn over(
        self,
        all: &Interval,
        unit: &Int,
        notable: &NotableNumbers,
        random: &mut Random,
    ) -> Distribution {
        let span = Int::from(self.span);
        let around = |centre: Int, span: &Int| {
            let centre = all.clamp(centre);
            Distribution::Uniform(all.intersect(&Interval::new(&centre - span, &centre + span)))
        };
        match self.kind {
            ..40 if *unit != Int::ONE && self.kind < 30 => {
                let step = unit.div_floor(&[1i64, 1, 2, 10][self.kind as usize % 4].into());
                let step = step.unwrap_or(Int::ONE);
                multiples(step.clone(), &self.near_zero(all, &(&span * &step)))
            }
            ..40 => Distribution::Uniform(self.near_zero(all, &span)),
            51..54 if *unit == Int::ONE && all.high() >= Factors::MIN_BOUND.into() => {
                let count = random.random_range(1..=4);
                let number = |_| {
                    let most = if random.random() {
                        all.high()
                    } else {
                        magnitude(all, random)
                    };
                    Factors::ALL[random.random_range(0..Factors::ALL.len())]
                        .up_to(&most.abs(), random)
                };
                Distribution::Among((0..count).map(number).collect())
            }
            40..54 => Distribution::Uniform(all.clone()),
            54..63 => {
                let bits = (all.width().bits() as f64 * self.level) as u64 + 1;
                Distribution::Uniform(self.near_zero(all, &power(2, bits)))
            }
            63..68 => Distribution::Magnitudes(all.clone()),
            68..75 if all.low().is_negative() && self.level < 0.4 => around(all.low(), &span),
            68..75 => around(all.high(), &span),
            75..82 => Distribution::Among(ends(all, random)),
            82..90 => around(
                notable.pick(all, unit, random),
                &span.min(random.random_range(1..=3i64).into()),
            ),
            90..93 => Distribution::Beside(Box::new(Distribution::Round(all.clone()))),
            93..96 => {
                let factor = match random.random_range(0..3) {
                    0 => magnitude(all, random).abs(),
                    1 => notable.pick(all, unit, random).abs(),
                    _ => random.random_range(2..=12i64).into(),
                };
                let factor = factor.max(Int::ONE);
                multiples(factor.clone(), &self.near_zero(all, &(&span * &factor)))
            }
            _ if let Some(modulus) = notable.modulus(all) => {
                let within = self.near_zero(all, &(&span * &modulus));
                Distribution::Beside(Box::new(multiples(modulus, &within)))
            }
            _ => Distribution::Uniform(self.near_zero(all, &notable.pick(all, unit, random).abs())),
        }
    }

    /// The values within `span` of the one nearest to zero: on both sides, or on one.
    fn near_zero(self, all: &Interval, span: &Int) -> Interval {
        let centre = all.clamp(Int::ZERO);
        let (low, high) = (&centre - span, &centre + span);
        all.intersect(&match (self.level * 1000.0) as u32 % 10 {
            0..2 if all.high() > centre => Interval::new(centre, high),
            2..4 if all.low() < centre => Interval::new(low, centre),
            _ => Interval::new(low, high),
        })
    }
}

impl NotableNumbers<'_> {
    fn pick(&self, all: &Interval, unit: &Int, random: &mut Random) -> Int {
        let picked = match random.random_range(0..10) {
            0..4 => self.constant(all, unit, random),
            4..7 => self.related(random),
            7..9 => Some(round(all, random)),
            _ => None,
        };
        picked.unwrap_or_else(|| magnitude(all, random))
    }

    /// A constant of the source that lies in the interval, or next to it.
    pub fn constant(&self, all: &Interval, unit: &Int, random: &mut Random) -> Option<Int> {
        let near = all.plus(&Interval::new(-1i64, 1i64));
        (0..8).find_map(|_| {
            let constant = &Int::from(*self.constants.choose(random)?) * unit;
            let is_negated = all.low().is_negative() && random.random_ratio(1, 3);
            Some(if is_negated { -&constant } else { constant }).filter(|one| near.contains(one))
        })
    }

    /// The first constant that may be a modulus, if the interval has a multiple of it. Such a value is
    /// zero to the solution, and has no inverse.
    fn modulus(&self, all: &Interval) -> Option<Int> {
        let is_prime_like =
            |it: &&i64| **it >= MIN_MODULUS && [2, 3, 5, 7].iter().all(|factor| *it % factor != 0);
        let modulus = Int::from(*self.constants.iter().find(is_prime_like)?);
        (modulus <= all.high()).then_some(modulus)
    }

    /// An earlier value, or a simple function of one or two.
    pub fn related(&self, random: &mut Random) -> Option<Int> {
        let (a, b) = (self.seen.choose(random)?, self.seen.choose(random)?);
        Some(match random.random_range(0..16) {
            0 | 1 => a + b,
            2 => (a - b).abs(),
            3 => a.checked_mul(b)?,
            4 => a * &random.random_range(2..=5i64).into(),
            5 => a.div_floor(&Int::Small(2))?,
            6 => a.div_floor(b)?,
            7 => -a,
            _ => a.clone(),
        })
    }
}

impl Distribution {
    pub fn sample(&self, random: &mut Random) -> Int {
        match self {
            Self::Uniform(interval) => interval.sample(random),
            Self::Magnitudes(all) => magnitude(all, random),
            Self::Round(all) => round(all, random),
            Self::Beside(other) => beside(&other.sample(random), random),
            Self::Multiples(factor, quotients) => factor * &quotients.sample(random),
            Self::Among(values) => values[random.random_range(0..values.len())].clone(),
            Self::Mixed(both, share) => {
                both[usize::from(random.random_bool(*share))].sample(random)
            }
        }
    }
}

/// The value itself half of the time, or else a neighbour.
pub(super) fn beside(value: &Int, random: &mut Random) -> Int {
    value + &[-1i64, 0, 0, 1][random.random_range(0..4)].into()
}

/// Some of the bounds, their neighbours, and the values around zero.
pub(super) fn ends(all: &Interval, random: &mut Random) -> Vec<Int> {
    let (low, high) = (all.low(), all.high());
    let inner = [
        &low + &Int::ONE,
        &high - &Int::ONE,
        Int::ZERO,
        Int::ONE,
        -&Int::ONE,
    ];
    let keeps_inner: bool = random.random();
    let inner = inner
        .into_iter()
        .filter(|one| keeps_inner && all.contains(one) && random.random());
    let mut ends: Vec<_> = inner.collect();
    ends.extend([low, high]);
    ends
}

fn multiples(factor: Int, within: &Interval) -> Distribution {
    match within.cofactor(&Interval::point(factor.clone())) {
        quotients if quotients.is_empty() || factor == Int::ZERO => {
            Distribution::Uniform(within.clone())
        }
        quotients => Distribution::Multiples(factor, quotients),
    }
}

fn power(base: i64, exponent: u64) -> Int {
    let power = Int::from(base).checked_pow(&(exponent as i64).into());
    power.unwrap_or(Int::ONE)
}

pub(super) fn magnitude(all: &Interval, random: &mut Random) -> Int {
    let (centre, span) = (
        all.clamp(Int::ZERO),
        power(2, random.random_range(1..=all.width().bits().max(1))),
    );
    all.intersect(&Interval::new(&centre - &span, &centre + &span))
        .sample(random)
}

/// A power of two or ten, or a square, often among the largest that fit.
pub(super) fn round(all: &Interval, random: &mut Random) -> Int {
    let most = all.abs().high().bits().saturating_sub(1);
    let bits = match random.random_range(0..4) {
        0 => most,
        // Where the common integer types end, and where a double stops being exact.
        1 => [7, 8, 15, 16, 31, 31, 32, 53, 63][random.random_range(0..9)].min(most),
        _ => random.random_range(0..=most),
    };
    let round = match random.random_range(0..5) {
        0 | 1 => power(2, bits),
        2 | 3 => power(10, ((bits + 1) as f64 * std::f64::consts::LOG10_2) as u64),
        _ => {
            let root = Interval::new(Int::ONE, power(2, bits.div_ceil(2))).sample(random);
            &root * &root
        }
    };
    let is_negated = all.low().is_negative() && random.random();
    if is_negated { -&round } else { round }
}

/// The longest side of a small input. Few inputs are larger, since each costs more to run.
const SMALL_SIDE: usize = 60;

pub(super) struct Sizes {
    /// What the sizes stay below, as far as their bounds allow.
    pub side: usize,
    /// The sizes are at `side` or next to it.
    hits_side: bool,
    /// Those of this test case so far.
    pub drawn: Vec<Int>,
}

impl Sizes {
    pub fn new(max_side: usize, notable: &NotableNumbers, random: &mut Random) -> Self {
        let large = Interval::new(max_side.min(SMALL_SIDE / 2), max_side);
        let roll = random.random_range(0..100);
        let side = match roll {
            0..10 => Some(3usize.into()),
            10..30 => Some(5usize.into()),
            30..55 => Some(8usize.into()),
            55..75 => Some(13usize.into()),
            75..87 => Some(25usize.into()),
            87..94 => Some(SMALL_SIDE.into()),
            94..97 => Some(magnitude(&large, random)),
            97 => Some(round(
                &Interval::at_most(magnitude(&large, random)).intersect(&large),
                random,
            )),
            _ => notable.constant(&Interval::new(2usize, max_side), &Int::ONE, random),
        };
        let side = side.and_then(|side| usize::try_from(side.to_i64()?).ok());
        let side = side.unwrap_or(SMALL_SIDE).clamp(1, max_side.max(1));
        Self {
            side,
            hits_side: roll >= 97,
            drawn: Vec::new(),
        }
    }

    pub fn is_large(&self) -> bool {
        self.side > SMALL_SIDE
    }

    pub fn case_count(&mut self, random: &mut Random) -> Int {
        Int::Small(match random.random_range(0..100) {
            _ if self.is_large() && random.random_ratio(1, 4) => {
                std::mem::replace(&mut self.side, 3) as i64
            }
            0..45 => 1,
            45..72 => 2,
            72..94 => random.random_range(3..=4),
            _ if self.is_large() => 2,
            _ => random.random_range(5..=15),
        })
    }

    /// `is_length` is for the length of a list that is no side of a matrix.
    pub fn single(&mut self, all: &Interval, is_length: bool, random: &mut Random) -> Int {
        // There are often several edges or queries for each vertex.
        let factor = match is_length && !self.drawn.is_empty() && !self.is_large() {
            true => [1, 1, 2, 4][random.random_range(0..4)],
            false => 1,
        };
        let sizes = up_to(all, self.side * factor);
        let size = match (random.random_range(0..100), self.drawn.choose(random)) {
            (0..80, _) if self.hits_side => beside(&self.side.into(), random),
            (0..5, _) => all.low(),
            (5..20, Some(earlier)) => beside(earlier, random),
            (20..60, _) => sizes.sample(random).max(sizes.sample(random)),
            (60..68, _) => sizes.high(),
            _ => sizes.sample(random),
        };
        let size = all.clamp(size);
        self.drawn.push(size.clone());
        size
    }

    /// The lengths of `count` rows or strings, which are shorter when there are many.
    pub fn rows(&self, all: &Interval, count: usize, random: &mut Random) -> Vec<Int> {
        let side = self
            .side
            .min((8 * self.side.max(SMALL_SIDE) / count).max(3));
        let sizes = up_to(all, [side, side, side.min(3)][random.random_range(0..3)]);
        (0..count).map(|_| sizes.sample(random)).collect()
    }
}

/// The sizes up to `side`, or if there are few or none, some above the least.
fn up_to(all: &Interval, side: usize) -> Interval {
    let high = Int::from(side).max(&all.low() + &(side / 2).into());
    all.intersect(&Interval::at_most(high))
}
