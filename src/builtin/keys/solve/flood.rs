//! A flood from outside a building that takes a whole row in a step, and goes on when doors open.

use crate::builtin::bit_rows::whole_runs;

/// Rows are stored from 1, between two rows that stand for the outside.
#[derive(Default)]
pub(super) struct FloodFill {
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
    pub(super) fn reset(&mut self, width: usize, open: impl Iterator<Item = u128>) {
        self.rows.clear();
        self.rows.push(OUTSIDE);
        self.rows.extend(open.map(|dry| Cells { reached: 0, dry }));
        self.pending = (1 << self.rows.len()) - 2;
        self.rows.push(OUTSIDE);
        self.edges = 1 + (1 << (width - 1));
    }

    pub(super) fn open(&mut self, row: usize, column: usize) {
        self.rows[row + 1].dry |= 1 << column;
        self.pending |= 2 << row;
    }

    pub(super) fn reached(&self) -> impl Iterator<Item = u128> {
        self.rows[1..].iter().map(|row| row.reached)
    }

    /// A row is pending only when a neighbour has gained a cell, so the work is linear.
    pub(super) fn spread(&mut self) {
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
