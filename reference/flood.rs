//! Flood (BOJ 3055), as the rules say it: one sweep of the whole grid a minute.

use std::io::read_to_string;

/// The right output for a legal input.
pub fn answer(input: &str) -> String {
    let mut words = input.split_whitespace();
    let rows = words.next().unwrap().parse().unwrap();
    let columns = words.next().unwrap().parse().unwrap();
    let grid = words.map(|row| row.chars().collect()).collect();
    reach_den(grid, rows, columns) + "\n"
}

/// `S` marks every cell where the hedgehog could be by now.
fn reach_den(mut grid: Vec<Vec<char>>, rows: usize, columns: usize) -> String {
    let mut minute = 0;
    loop {
        minute += 1;
        let mut next = grid.clone();
        for row in 0..rows {
            for column in 0..columns {
                let cell = grid[row][column];
                if cell == 'D' && touches(&grid, row, column, 'S') {
                    return minute.to_string();
                }
                if cell != 'X' && cell != 'D' && touches(&grid, row, column, '*') {
                    next[row][column] = '*';
                } else if cell == '.' && touches(&grid, row, column, 'S') {
                    next[row][column] = 'S';
                }
            }
        }
        if next == grid {
            return "KAKTUS".to_string();
        }
        grid = next;
    }
}

/// Whether one of the four side neighbours of a cell is `wanted`.
fn touches(grid: &[Vec<char>], row: usize, column: usize, wanted: char) -> bool {
    (row > 0 && grid[row - 1][column] == wanted)
        || (column > 0 && grid[row][column - 1] == wanted)
        || (row + 1 < grid.len() && grid[row + 1][column] == wanted)
        || (column + 1 < grid[row].len() && grid[row][column + 1] == wanted)
}

#[allow(dead_code, reason = "used only when this file is compiled alone")]
fn main() {
    print!("{}", answer(&read_to_string(std::io::stdin()).unwrap()));
}
