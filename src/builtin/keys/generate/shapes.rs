//! The kinds of building that random inputs and extremes are made of.

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::builtin::Random;
use crate::builtin::grid::Position;
use crate::builtin::keys::input::{Building, DOCUMENT, FLOOR, LETTERS, MAX_SIDE, WALL};

/// Keys stay about as rare as in the judge's data, so that a solution that searches again at every
/// key is still quick on random inputs. Two of the extremes are there to time it out.
const MAX_KEYS: usize = 52;

pub(super) struct Builder<'a> {
    pub building: &'a mut Building,
    random: &'a mut Random,
    alphabet: [u8; LETTERS],
}

impl<'a> Builder<'a> {
    /// Starts from solid wall and no keys.
    pub(super) fn new(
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

    pub(super) fn any_shape(&mut self) {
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
    pub(super) fn scatter(&mut self, letters: usize) {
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
    pub(super) fn scatter_by(&mut self, mut weights: [usize; 5], letters: usize) {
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
    pub(super) fn vaults(&mut self, chain: usize, backwards: bool) {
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
