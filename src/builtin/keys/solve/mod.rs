//! The optimized solver: a row is one 128-bit word, and doors wait in a list per letter.

#[cfg(target_arch = "x86_64")]
mod vector;

use std::cell::RefCell;
use std::fmt::Write;

use super::input::{self, CASES, DOCUMENT, HEIGHT, LETTERS, WALL, WIDTH, letter, letter_set};
use crate::builtin::bit_rows::{for_each_bit, whole_runs};
use crate::input::{InputError, Scanner};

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

/// Rows are stored from 1, between two rows that stand for the outside.
#[derive(Default)]
struct FloodFill {
    rows: Vec<Cells>,
    /// The first and the last column.
    edges: u128,
    /// Rows that may have a cell to gain, one bit each.
    pending: u128,
}

#[derive(Clone, Copy)]
struct Cells {
    reached: u128,
    /// Open and not yet reached.
    dry: u128,
}

const OUTSIDE: Cells = Cells {
    reached: u128::MAX,
    dry: 0,
};

impl FloodFill {
    fn reset(&mut self, width: usize, open: impl Iterator<Item = u128>) {
        self.rows.clear();
        self.rows.push(OUTSIDE);
        self.rows.extend(open.map(|dry| Cells { reached: 0, dry }));
        self.pending = (1 << self.rows.len()) - 2;
        self.rows.push(OUTSIDE);
        self.edges = 1 + (1 << (width - 1));
    }

    fn open(&mut self, row: usize, column: usize) {
        self.rows[row + 1].dry |= 1 << column;
        self.pending |= 2 << row;
    }

    fn reached(&self) -> impl Iterator<Item = u128> {
        self.rows[1..].iter().map(|row| row.reached)
    }

    /// A row is pending only when a neighbour has gained a cell, so the work is linear.
    fn spread(&mut self) {
        while self.pending != 0 {
            let row = self.pending.trailing_zeros() as usize;
            self.pending &= self.pending - 1;
            let reached = self.rows[row].reached;
            let beside = reached << 1 | reached >> 1 | self.edges;
            let gained = self.gain(
                row,
                beside | self.rows[row - 1].reached | self.rows[row + 1].reached,
            );
            self.sweep(row, gained, -1);
            self.sweep(row, gained, 1);
        }
    }

    /// Carries the cells `gained` in `row` up or down for as long as they lead to more.
    #[inline(always)]
    fn sweep(&mut self, mut row: usize, mut gained: u128, step: isize) {
        while gained != 0 {
            let behind = row;
            row = row.wrapping_add_signed(step);
            gained = self.gain(row, gained);
            if gained & self.rows[behind].dry != 0 {
                self.pending |= 1 << behind;
            }
        }
    }

    /// Floods the runs of dry cells that `touched` meets, and returns them.
    #[inline(always)]
    fn gain(&mut self, row: usize, touched: u128) -> u128 {
        let Cells { reached, dry } = &mut self.rows[row];
        let gained = whole_runs(touched & *dry, *dry);
        *dry &= !gained;
        *reached |= gained;
        gained
    }
}
