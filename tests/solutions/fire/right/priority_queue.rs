use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_ascii_whitespace();
    let rows: usize = words.next().unwrap().parse().unwrap();
    let cols: usize = words.next().unwrap().parse().unwrap();
    let mut maze: Vec<u8> = words.flat_map(str::bytes).collect();

    // Within a minute, b'F' sorts before b'J'.
    let mut heap = BinaryHeap::new();
    for (at, &cell) in maze.iter().enumerate() {
        if cell == b'F' || cell == b'J' {
            heap.push(Reverse((0u32, cell, at)));
        }
    }
    while let Some(Reverse((time, who, at))) = heap.pop() {
        let (r, c) = (at / cols, at % cols);
        let neighbours = [
            (r > 0).then(|| at - cols),
            (r + 1 < rows).then(|| at + cols),
            (c > 0).then(|| at - 1),
            (c + 1 < cols).then(|| at + 1),
        ];
        if who == b'J' && neighbours.contains(&None) {
            println!("{}", time + 1);
            return;
        }
        for next in neighbours.into_iter().flatten() {
            if maze[next] == b'.' {
                maze[next] = who;
                heap.push(Reverse((time + 1, who, next)));
            }
        }
    }
    println!("IMPOSSIBLE");
}
