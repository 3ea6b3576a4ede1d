//! A rejected solution to fire (Baekjoon 4179). It passes the sample.

use std::collections::VecDeque;

/// The minute at which each cell is reached from the cells marked `source`.
fn arrivals(
    maze: &[&[u8]],
    source: u8,
    may_enter: impl Fn(usize, usize, u32) -> bool,
) -> Vec<Vec<u32>> {
    let (rows, columns) = (maze.len(), maze[0].len());
    let mut minutes = vec![vec![u32::MAX; columns]; rows];
    let mut queue = VecDeque::new();
    for r in 0..rows {
        for c in (0..columns).filter(|&c| maze[r][c] == source) {
            minutes[r][c] = 0;
            queue.push_back((r, c));
        }
    }
    while let Some((r, c)) = queue.pop_front() {
        let minute = minutes[r][c] + 1;
        let (up, left) = (r.wrapping_sub(1), c.wrapping_sub(1));
        for (r, c) in [(up, c), (r + 1, c), (r, left), (r, c + 1)] {
            let open = r < rows && c < columns && maze[r][c] != b'#';
            if open && minutes[r][c] == u32::MAX && may_enter(r, c, minute) {
                minutes[r][c] = minute;
                queue.push_back((r, c));
            }
        }
    }
    minutes
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let maze: Vec<&[u8]> = text.lines().skip(1).map(str::as_bytes).collect();
    let (rows, columns) = (maze.len(), maze[0].len());

    let fire = arrivals(&maze, b'F', |_, _, _| true);
    let jihoon = arrivals(&maze, b'J', |r, c, minute| minute <= fire[r][c]);

    let sides = (0..rows).flat_map(|r| [jihoon[r][0], jihoon[r][columns - 1]]);
    let ends = (0..columns).flat_map(|c| [jihoon[0][c], jihoon[rows - 1][c]]);
    match sides.chain(ends).min() {
        Some(minute) if minute < u32::MAX => println!("{}", minute + 1),
        _ => println!("IMPOSSIBLE"),
    }
}
