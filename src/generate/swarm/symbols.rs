//! Strings, kinds of line and grids: lists of a few symbols, some switched off and some rare.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::format::Int;
use crate::generate::patterns::grids::{Grid, Symbols};
use crate::random::Random;

/// Some of the symbols, each with the sum of the weights up to its own.
#[derive(Clone)]
pub(super) struct Alphabet(Vec<(Int, u32)>);

impl Alphabet {
    pub fn random(symbols: &[Int], random: &mut Random) -> Self {
        let mut symbols = symbols.to_vec();
        let size = match random.random_range(0..20) {
            0 => 1,
            1..7 => 2,
            7..11 => 3,
            11..13 => random.random_range(1..=symbols.len()),
            _ => symbols.len(),
        };
        symbols.sort();
        match random.random_range(0..8) {
            _ if symbols.len() <= 6 => symbols.shuffle(random),
            0 => symbols.reverse(),
            1 => symbols.rotate_right(1),
            2..5 => symbols.shuffle(random),
            _ => {}
        }
        symbols.truncate(size);
        let (is_even, mut sum) = (random.random_bool(0.55), 0);
        let weigh = |symbol| {
            sum += if is_even {
                1
            } else {
                1 << random.random_range(0..5)
            };
            (symbol, sum)
        };
        Self(symbols.into_iter().map(weigh).collect())
    }

    pub fn sample(&self, random: &mut Random) -> Int {
        let drawn = random.random_range(0..self.0[self.0.len() - 1].1);
        self.0[self.0.partition_point(|entry| entry.1 <= drawn)]
            .0
            .clone()
    }
}

/// Floor and walls in one of several styles, with the other symbols strewn over them.
pub(super) fn maze(mut grid: Grid, symbols: &Symbols, random: &mut Random) -> Vec<Int> {
    let mut common = symbols.common.clone();
    if random.random_ratio(1, 4) {
        common.shuffle(random);
    }
    let place = |grid: &Grid, random: &mut Random| match random.random_ratio(3, 4) {
        true => grid.inner_cell(random),
        false => random.random_range(0..grid.is_wall.len()),
    };
    let start = place(&grid, random);
    match random.random_range(0..12) {
        0 => {}
        1..6 => {
            let density = random.random_range(0.05..0.5);
            grid.paint(|_, _| random.random_bool(density));
        }
        6 | 7 => grid.dig_tunnels(start, random),
        8 | 9 => grid.add_baffles(random),
        _ => grid.add_rectangles(random),
    }
    if random.random_ratio(1, 3) {
        grid.fence(random);
    }
    let mut cells = grid.cells(&common[0], &common[1.min(common.len() - 1)]);
    let others = common.get(2..).unwrap_or(&[]);
    let others: Vec<_> = others.sample(random, 6).collect();
    for other in others {
        let count = match random.random_range(0..10) {
            0 | 1 => 0,
            2..8 => random.random_range(1..=3),
            _ => random.random_range(0..=cells.len() / 4),
        };
        for _ in 0..count {
            let at = random.random_range(0..cells.len());
            cells[at] = other.clone();
        }
    }
    let mut next = start;
    for (marker, count) in &symbols.markers {
        for _ in 0..count.sample(random).to_i64().unwrap_or(0) {
            cells[next] = marker.clone();
            next = place(&grid, random);
        }
    }
    cells
}
