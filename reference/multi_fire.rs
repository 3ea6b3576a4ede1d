//! Multi-fire (UVa 11624), as the rules say it: one sweep of the whole grid a minute.

use std::io::read_to_string;

/// The right output for a legal input.
pub fn answer(input: &str) -> String {
    let mut words = input.split_whitespace();
    let mut output = String::new();
    for _ in 0..words.next().unwrap().parse().unwrap() {
        let rows = words.next().unwrap().parse().unwrap();
        let columns = words.next().unwrap().parse().unwrap();
        let lines = words.by_ref().take(rows);
        let grid = lines.map(|row| row.chars().collect()).collect();
        output += &(escape(grid, rows, columns) + "\n");
    }
    output
}

/// `J` marks every cell where Joe could be by now.
fn escape(mut grid: Vec<Vec<char>>, rows: usize, columns: usize) -> String {
    let mut minute = 0;
    loop {
        minute += 1;
        let mut next = grid.clone();
        for row in 0..rows {
            for column in 0..columns {
                let cell = grid[row][column];
                let on_border = row == 0 || column == 0 || row == rows - 1 || column == columns - 1;
                if cell == 'J' && on_border {
                    return minute.to_string();
                }
                if cell != '#' && touches(&grid, row, column, 'F') {
                    next[row][column] = 'F';
                } else if cell == '.' && touches(&grid, row, column, 'J') {
                    next[row][column] = 'J';
                }
            }
        }
        if next == grid {
            return "IMPOSSIBLE".to_string();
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
