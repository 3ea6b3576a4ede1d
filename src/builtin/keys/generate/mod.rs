//! Legal inputs, from the tiniest to the limits. No key line repeats a letter.

mod extremes;

use std::cell::RefCell;
use std::cmp::Reverse;
use std::fmt::Write;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::input::{Building, DOCUMENT, FLOOR, LETTERS, MAX_SIDE, MIN_SIDE, WALL};
use crate::builtin::Random;
use crate::builtin::grid::{Grid, Position};
pub(super) use extremes::EXTREMES;

pub(super) fn random(random: &mut Random, max_side: usize, output: &mut String) {
    let cases = match random.random_range(0..20) {
        0..11 => 1,
        11..17 => 2,
        17..19 => 3,
        _ => random.random_range(4..=8),
    };
    let side = match random.random_range(0..100) {
        0..20 => 4,
        20..60 => 6,
        60..88 => 9,
        88..97 => 14,
        _ => 30,
    };
    random_cases(random, cases, side.min(max_side), output);
}

/// Buildings over one alphabet, so that what is left over from one matters in the next.
fn random_cases(random: &mut Random, cases: usize, side: usize, output: &mut String) {
    thread_local!(static BUILDING: RefCell<Building> = RefCell::default());
    let alphabet = alphabet(random);
    let large_first = random.random_ratio(2, 3);
    let mut side = side.clamp(MIN_SIDE, MAX_SIDE);
    let _ = writeln!(output, "{cases}");
    BUILDING.with_borrow_mut(|building| {
        for _ in 0..cases {
            // The longer of two draws, since a building without an inside tells little.
            let mut draw = || {
                random
                    .random_range(MIN_SIDE..=side)
                    .max(random.random_range(MIN_SIDE..=side))
            };
            let (height, width) = (draw(), draw());
            Builder::new(building, random, alphabet, height, width).any_shape();
            building.print(output);
            if large_first {
                side = side.min(height.max(width).max(4));
            }
        }
    });
}

/// Every key, in the order in which shapes use them.
fn alphabet(random: &mut Random) -> [u8; LETTERS] {
    let mut keys = std::array::from_fn(|index| b'a' + index as u8);
    match random.random_range(0..8) {
        0..2 => {}
        2 => keys.reverse(),
        _ => keys.shuffle(random),
    }
    keys
}

const PLAIN: [u8; 3] = [WALL, FLOOR, DOCUMENT];

/// By cells, and then by the number of letters.
pub(super) fn every_building() -> impl Iterator<Item = Building> + Send {
    let sides = || MIN_SIDE..=MAX_SIDE;
    (MIN_SIDE * MIN_SIDE..=MAX_SIDE * MAX_SIDE).flat_map(move |cells| {
        (0..=cells.min(LETTERS)).flat_map(move |letters| {
            sides()
                .filter(move |height| cells % height == 0 && sides().contains(&(cells / height)))
                .flat_map(move |height| with_letters(height, cells / height, letters))
        })
    })
}

/// The buildings with exactly the first `letters` letters, which first appear in their own order.
pub(super) fn with_letters(
    height: usize,
    width: usize,
    letters: usize,
) -> impl Iterator<Item = Building> + Send {
    std::iter::successors(Some(vec![0; height * width]), move |digits| {
        next(digits, letters)
    })
    .filter(move |digits| letters_in(digits) == letters)
    .flat_map(move |digits| {
        let cells = digits.into_iter().map(cell).collect();
        let grid = Grid {
            height,
            width,
            cells,
        };
        (0..1_u32 << letters).map(move |held| Building {
            grid: grid.clone(),
            held: (b'a'..=b'z')
                .filter(|key| held >> (key - b'a') & 1 == 1)
                .collect(),
        })
    })
}

/// Digits stand for wall, floor, document, `A`, `a`, `B`, `b` and so on.
fn cell(digit: usize) -> u8 {
    match digit.checked_sub(PLAIN.len()) {
        None => PLAIN[digit],
        Some(rank) => b"Aa"[rank % 2] + (rank / 2) as u8,
    }
}

fn letters_in(digits: &[usize]) -> usize {
    digits.iter().max().map_or(0, |&highest| {
        (highest + 1).saturating_sub(PLAIN.len()).div_ceil(2)
    })
}

/// Counts up, with each digit bringing in at most one new letter.
fn next(digits: &[usize], letters: usize) -> Option<Vec<usize>> {
    let base = |place| PLAIN.len() + 2 * letters.min(letters_in(&digits[..place]) + 1);
    let place = (0..digits.len()).rfind(|&place| digits[place] + 1 < base(place))?;
    let mut next = digits.to_vec();
    next[place] += 1;
    next[place + 1..].fill(0);
    Some(next)
}

/// Keys stay about as rare as in the judge's data, so that a solution that searches again at every
/// key is still quick on random inputs. Two of the extremes are there to time it out.
const MAX_KEYS: usize = 52;

struct Builder<'a> {
    pub building: &'a mut Building,
    random: &'a mut Random,
    alphabet: [u8; LETTERS],
}

impl<'a> Builder<'a> {
    /// Starts from solid wall and no keys.
    fn new(
        building: &'a mut Building,
        random: &'a mut Random,
        alphabet: [u8; LETTERS],
        height: usize,
        width: usize,
    ) -> Self {
        building.grid.reset(height, width, WALL);
        building.held.clear();
        Self {
            building,
            random,
            alphabet,
        }
    }

    fn any_shape(&mut self) {
        let letters = self.pick(&[1, 1, 1, 2, 2, 3, 4, 8, LETTERS]);
        match self.random.random_range(0..10) {
            0..2 => self.scatter(letters),
            2..5 => {
                self.scatter(letters);
                self.wall_in(letters);
            }
            5..8 => self.burrow(letters),
            _ => {
                let backwards = self.random.random();
                let chain = self.pick(&[1, 1, 2, 3, LETTERS, LETTERS]);
                self.vaults(chain, backwards);
                for _ in 0..self.pick(&[0, 0, 1, 2]) {
                    let at = self.anywhere();
                    self.building.grid[at] = self.cell([1; 5], letters);
                }
            }
        }
        if self.random.random_ratio(2, 5) {
            self.hold_some(letters);
        }
    }

    /// Independent cells, with densities that are themselves random and often zero.
    fn scatter(&mut self, letters: usize) {
        let weights = [
            self.pick(&[0, 2, 4, 8]),
            self.pick(&[0, 2, 4, 8]),
            self.pick(&[1, 2, 4]),
            self.pick(&[0, 1, 2, 4, 4]),
            self.pick(&[0, 1, 1, 2]),
        ];
        self.scatter_by(weights, letters);
    }

    /// `weights` are those of wall, floor, document, door and key.
    fn scatter_by(&mut self, mut weights: [usize; 5], letters: usize) {
        let cells = self.building.grid.cells.len();
        let keys = weights[4].min(1)
            * MAX_KEYS.min(cells * weights[4] / weights.iter().sum::<usize>() + 1);
        weights[4] = 0;
        for index in 0..cells {
            self.building.grid.cells[index] = self.cell(weights, letters);
        }
        for _ in 0..keys {
            let at = self.anywhere();
            self.building.grid[at] = self.key(letters);
        }
    }

    /// Closes the border but for a few entrances of any kind.
    fn wall_in(&mut self, letters: usize) {
        let grid = &mut self.building.grid;
        for at in grid.positions() {
            if grid.on_border(at) {
                grid[at] = WALL;
            }
        }
        for _ in 0..self.random.random_range(1..=4) {
            let at = self.on_edge();
            self.building.grid[at] = self.cell([0, 2, 1, 3, 2], letters);
        }
    }

    /// Digs passages that never meet, so that each door is the only way to what lies behind it.
    /// A door mostly takes the key dug last, which makes chains.
    fn burrow(&mut self, letters: usize) {
        let entrance_odds = self.pick(&[4, 8, 30]);
        let weights = [0, self.pick(&[0, 1, 3]), 2, 2, self.pick(&[1, 2])];
        let mut keys = 0;
        let mut at = self.on_edge();
        for attempt in 0..3 * self.building.grid.cells.len() {
            let entrance = attempt == 0 || self.random.random_ratio(1, entrance_odds);
            let next = if entrance {
                self.on_edge()
            } else {
                self.beside(at)
            };
            let grid = &self.building.grid;
            let ways_in = grid
                .neighbours(next)
                .filter(|&side| grid[side] != WALL)
                .count()
                + usize::from(grid.on_border(next));
            if grid[next] == WALL && ways_in == 1 {
                self.building.grid[next] = match self.cell(weights, letters) {
                    b'a'..=b'z' if keys == MAX_KEYS => FLOOR,
                    b'a'..=b'z' => {
                        keys += 1;
                        self.alphabet[(keys - 1) % letters]
                    }
                    b'A'..=b'Z' if keys > 0 && self.random.random_ratio(3, 4) => {
                        self.alphabet[(keys - 1) % letters].to_ascii_uppercase()
                    }
                    cell => cell,
                };
            }
            if self.building.grid[next] != WALL {
                at = next;
            }
        }
    }

    /// One-cell vaults at the edge. The first is open, and each holds the key to the next, for a
    /// `chain` of that many letters; the rest hold documents behind doors of those letters, or of one
    /// more. `backwards`, a search from the top left meets every door before its key.
    fn vaults(&mut self, chain: usize, backwards: bool) {
        let (height, width) = (self.building.grid.height, self.building.grid.width);
        if height < 3 || width < 3 {
            return self.scatter(1);
        }
        let columns = || (1..width - 1).step_by(2);
        let rows = || (3..height - 3).step_by(2);
        let places = (columns().map(|column| ((0, column), (1, column))))
            .chain(rows().map(|row| ((row, 0), (row, 1))))
            .chain(
                columns()
                    .filter(|_| height > 4)
                    .map(|column| ((height - 1, column), (height - 2, column))),
            )
            .chain(
                rows()
                    .filter(|_| width > 4)
                    .map(|row| ((row, width - 1), (row, width - 2))),
            );
        let mut vaults = [((0, 0), (0, 0)); 2 * MAX_SIDE];
        let count = vaults
            .iter_mut()
            .zip(places)
            .map(|(slot, place)| *slot = place)
            .count();
        vaults[..count].shuffle(self.random);
        let (vaults, chain) = (&mut vaults[..count], chain.min(count - 1));
        if backwards {
            vaults.sort_unstable_by_key(|&((row, column), _)| Reverse((row + column, row)));
        }
        for (index, &(door, inside)) in vaults.iter().enumerate() {
            self.building.grid[door] = match index {
                0 if chain > 0 => FLOOR,
                1.. if index <= chain => self.alphabet[index - 1].to_ascii_uppercase(),
                _ => self.key(chain + 1).to_ascii_uppercase(),
            };
            self.building.grid[inside] = if index < chain {
                self.alphabet[index]
            } else {
                DOCUMENT
            };
        }
    }

    fn hold_some(&mut self, letters: usize) {
        for _ in 0..self.random.random_range(1..=letters) {
            let key = self.key(letters + 1);
            self.building.hold(key);
        }
    }

    fn cell(&mut self, weights: [usize; 5], letters: usize) -> u8 {
        let mut ticket = self.random.random_range(0..weights.iter().sum());
        let mut kind = 0;
        while ticket >= weights[kind] {
            ticket -= weights[kind];
            kind += 1;
        }
        match kind {
            0..3 => [WALL, FLOOR, DOCUMENT][kind],
            3 => self.key(letters).to_ascii_uppercase(),
            _ => self.key(letters),
        }
    }

    fn key(&mut self, letters: usize) -> u8 {
        self.alphabet[self.random.random_range(0..letters.min(LETTERS))]
    }

    fn anywhere(&mut self) -> Position {
        let grid = &self.building.grid;
        (
            self.random.random_range(0..grid.height),
            self.random.random_range(0..grid.width),
        )
    }

    fn on_edge(&mut self) -> Position {
        let (row, column) = self.anywhere();
        let grid = &self.building.grid;
        self.pick(&[
            (0, column),
            (grid.height - 1, column),
            (row, 0),
            (row, grid.width - 1),
        ])
    }

    fn beside(&mut self, at: Position) -> Position {
        let side = self.random.random_range(0..4);
        self.building.grid.neighbours(at).nth(side).unwrap_or(at)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(self.random).expect("there are choices")
    }
}
