//! A rectangle of ASCII cells.

use std::ops::{Index, IndexMut};

use super::Size;

/// `(row, column)`, from 0.
pub(crate) type Position = (usize, usize);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Grid {
    pub height: usize,
    pub width: usize,
    /// Row by row.
    pub cells: Vec<u8>,
}

impl Grid {
    pub(crate) fn from_fn(height: usize, width: usize, cell: impl FnMut(Position) -> u8) -> Self {
        Self {
            height,
            width,
            cells: positions(height, width).map(cell).collect(),
        }
    }

    /// Becomes a grid of one kind of cell, keeping its allocation.
    pub(crate) fn reset(&mut self, height: usize, width: usize, cell: u8) {
        (self.height, self.width) = (height, width);
        self.cells.clear();
        self.cells.resize(height * width, cell);
    }

    /// In reading order.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        positions(self.height, self.width)
    }

    /// Up, down, left, right.
    pub(crate) fn neighbours(
        &self,
        (row, column): Position,
    ) -> impl Iterator<Item = Position> + use<> {
        let (height, width) = (self.height, self.width);
        [
            (row.wrapping_sub(1), column),
            (row + 1, column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
        ]
        .into_iter()
        .filter(move |&(row, column)| row < height && column < width)
    }

    pub(crate) fn on_border(&self, (row, column): Position) -> bool {
        row == 0 || column == 0 || row + 1 == self.height || column + 1 == self.width
    }

    pub(crate) fn print_rows(&self, output: &mut String) {
        for row in self.cells.chunks(self.width) {
            output.push_str(&String::from_utf8_lossy(row));
            output.push('\n');
        }
    }

    pub(crate) fn transposed(&self) -> Self {
        Self::from_fn(self.width, self.height, |(row, column)| self[(column, row)])
    }

    pub(crate) fn mirrored(&self) -> Self {
        Self::from_fn(self.height, self.width, |(row, column)| {
            self[(row, self.width - 1 - column)]
        })
    }
}

impl Index<Position> for Grid {
    type Output = u8;

    fn index(&self, (row, column): Position) -> &u8 {
        &self.cells[row * self.width + column]
    }
}

impl IndexMut<Position> for Grid {
    fn index_mut(&mut self, (row, column): Position) -> &mut u8 {
        &mut self.cells[row * self.width + column]
    }
}

fn positions(height: usize, width: usize) -> impl Iterator<Item = Position> {
    (0..height).flat_map(move |row| (0..width).map(move |column| (row, column)))
}

/// The sides of the one with the most cells, as in "3 × 4".
pub(crate) fn largest<'a>(grids: impl Iterator<Item = &'a Grid>) -> String {
    let largest = grids.max_by_key(|grid| grid.cells.len());
    largest.map_or_else(String::new, |it| format!("{} × {}", it.height, it.width))
}

pub(crate) fn measure<'a>(grids: impl Iterator<Item = &'a Grid>) -> Size {
    let none = Size::default();
    grids.fold(none, |size, grid| Size {
        cases: size.cases + 1,
        elements: size.elements + grid.cells.len(),
        side: size.side.max(grid.height).max(grid.width),
        ..none
    })
}
