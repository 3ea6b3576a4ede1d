//! Failures on grids that need a size, a border, or cells that lie just so.

use std::sync::Arc;

use super::{schema, shrinker, smallest};
use crate::format::size;

const MAZE: &str = "H W\nS_1\n...\nS_H\n1 <= H, W <= 1000\n|S_i| = W\nS_i in [.#JA-Za-z]";

fn grid(height: usize, width: usize, cell: impl Fn(usize, usize) -> char) -> String {
    let row = |row| String::from_iter((0..width).map(|column| cell(row, column))) + "\n";
    format!("{height} {width}\n") + &String::from_iter((0..height).map(row))
}

fn rows(input: &str) -> Vec<&[u8]> {
    input.lines().skip(1).map(str::as_bytes).collect()
}

fn sides(input: &str) -> (usize, usize) {
    (rows(input).len(), rows(input)[0].len())
}

#[test]
fn each_side_is_tried_as_one_line_before_another_is_halved() {
    let overflows = |input: &str| matches!(sides(input), (41.., _) | (3.., 31..));
    let shrunk = smallest(MAZE, &grid(60, 70, |_, _| '.'), overflows);
    assert_eq!(sides(&shrunk), (41, 1));
}

#[test]
fn a_large_grid_keeps_its_border_while_its_inside_is_cut() {
    // As a search that swells with the way out: a room in walls need not be as large as an open one.
    let swells = |input: &str| {
        let (rows, (height, width)) = (rows(input), sides(input));
        let is_wall = |row: &[u8]| row.iter().all(|&cell| cell == b'#');
        let is_walled = is_wall(rows[0]) && is_wall(rows[height - 1]);
        height.min(width) >= if is_walled { 5 } else { 25 }
    };
    let cell = |row, _| if row % 79 == 0 { '#' } else { '.' };
    assert_eq!(sides(&smallest(MAZE, &grid(80, 80, cell), swells)), (5, 5));
}

#[test]
fn a_letter_is_renamed_together_with_its_capital() {
    let has_pair = |input: &str| {
        let mut keys = input.chars().filter(char::is_ascii_lowercase);
        keys.any(|key| input.contains(key.to_ascii_uppercase()))
    };
    assert_eq!(smallest(MAZE, "1 3\nY.y\n", has_pair), "1 2\nAa\n");
}

#[test]
fn a_walk_brings_together_cells_that_no_cut_can() {
    let diagonal = grid(7, 7, |row, column| if row == column { '#' } else { '.' });
    let has_seven_walls = |input: &str| input.matches('#').count() == 7;
    assert_eq!(smallest(MAZE, &diagonal, has_seven_walls), diagonal);

    let schema = Arc::new(schema(MAZE));
    let (mut walker, mut best) = (shrinker(Arc::clone(&schema), &diagonal).unwrap(), diagonal);
    assert!(walker.walk(1));
    for _ in 0..1000 {
        let Some(candidate) = walker.propose() else {
            break;
        };
        assert_eq!(schema.validate(candidate.as_bytes()), Ok(()));
        assert!(size(&candidate).bulk() <= size(&best).bulk());
        if has_seven_walls(&candidate) {
            walker.accept();
            best = candidate;
        }
    }
    let (height, width) = sides(&best);
    assert!(height * width <= 16, "{best}");
}
