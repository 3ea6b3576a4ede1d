//! The optimized solver: a row is one 128-bit word, and doors wait in a list per letter.

mod flood;
#[cfg(target_arch = "x86_64")]
mod vector;

use std::cell::RefCell;
use std::fmt::Write;

use super::input::{self, CASES, DOCUMENT, HEIGHT, LETTERS, WALL, WIDTH, letter, letter_set};
use crate::builtin::bit_rows::for_each_bit;
use crate::input::{InputError, Scanner};
use flood::FloodFill;

/// Turns the rows at the start of a text into masks, given their height and width, or declines.
/// What it declines is read cell by cell, which also gives the error message.
pub(super) type RowReader = fn(&[u8], usize, usize, &mut Vec<Row>) -> bool;

/// The ways to read rows, the fastest first.
pub(super) const WAYS: &[(&str, RowReader)] = &[
    #[cfg(target_arch = "x86_64")]
    ("avx2", vector::read_rows),
    ("portable", |_, _, _, _| false),
];

/// The cells of one row by kind, with column `c` at bit `c`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Row {
    /// Neither wall nor door.
    open: u128,
    doors: u128,
    keys: u128,
    documents: u128,
}

impl Row {
    fn of(cells: &[u8]) -> Self {
        let mask = |is_kind: fn(&u8) -> bool| {
            let word = |cells: &[u8]| {
                let bits = cells.iter().rev().map(|cell| u64::from(is_kind(cell)));
                u128::from(bits.fold(0, |word, bit| word * 2 + bit))
            };
            let (low, high) = cells.split_at(cells.len().min(64));
            (word(high) << 64) + word(low)
        };
        Self {
            open: mask(|&cell| cell != WALL && !cell.is_ascii_uppercase()),
            doors: mask(u8::is_ascii_uppercase),
            keys: mask(u8::is_ascii_lowercase),
            documents: mask(|&cell| cell == DOCUMENT),
        }
    }
}

#[derive(Default)]
struct Solver {
    rows: Vec<Row>,
    /// The doors of each letter that are still locked, as `(row, column)`.
    waiting: [Vec<(u8, u8)>; LETTERS],
    flood: FloodFill,
}

pub(super) fn solve(
    read_rows: RowReader,
    input: &[u8],
    output: &mut String,
) -> Result<(), InputError> {
    thread_local!(static SOLVER: RefCell<Solver> = RefCell::default());
    let length = output.len();
    SOLVER
        .with_borrow_mut(|solver| solver.answer(read_rows, input, output))
        .inspect_err(|_| output.truncate(length))
}

impl Solver {
    fn answer(
        &mut self,
        read_rows: RowReader,
        input: &[u8],
        output: &mut String,
    ) -> Result<(), InputError> {
        let mut scanner = Scanner::new(input);
        let [cases] = scanner.numbers([CASES])?;
        for _ in 0..cases {
            let [height, width] = scanner.numbers([HEIGHT, WIDTH])?;
            let text = scanner.rest();
            self.rows.clear();
            if read_rows(text, height, width, &mut self.rows) {
                scanner.skip(height * (width + 1));
            } else {
                self.rows.clear();
                for _ in 0..height {
                    self.rows
                        .push(Row::of(input::read_row(&mut scanner, width)?));
                }
            }
            let held = letter_set(input::read_key_line(&mut scanner)?);
            let _ = writeln!(output, "{}", self.documents(text, width, held));
        }
        scanner.end()
    }

    /// Each round but the last finds a new letter, so there are at most 27, and the flood never
    /// covers a cell twice.
    fn documents(&mut self, text: &[u8], width: usize, mut held: u32) -> u32 {
        let Self {
            rows,
            waiting,
            flood,
        } = self;
        let letter_at = |row: usize, column: usize| letter(text[row * (width + 1) + column]);

        flood.reset(width, rows.iter().map(|row| row.open));
        waiting.iter_mut().for_each(Vec::clear);
        for (index, row) in rows.iter().enumerate() {
            for_each_bit(row.doors, |column| {
                waiting[letter_at(index, column)].push((index as u8, column as u8));
            });
        }
        loop {
            for_each_bit(held.into(), |letter| {
                for (row, column) in waiting[letter].drain(..) {
                    flood.open(row.into(), column.into());
                }
            });
            flood.spread();
            let held_before = held;
            for (index, (row, reached)) in rows.iter_mut().zip(flood.reached()).enumerate() {
                for_each_bit(row.keys & reached, |column| {
                    held |= 1 << letter_at(index, column)
                });
                row.keys &= !reached;
            }
            if held == held_before {
                let taken = rows.iter().zip(flood.reached());
                return taken
                    .map(|(row, reached)| (row.documents & reached).count_ones())
                    .sum();
            }
        }
    }
}
