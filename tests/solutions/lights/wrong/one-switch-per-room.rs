use std::collections::{HashMap, HashSet};
use std::io;

fn numbers() -> Vec<i32> {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    line.split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect()
}

fn main() {
    let mut switches: HashMap<_, _> = HashMap::new();
    for _ in 0..numbers()[1] {
        let line = numbers();
        let (from, to) = ((line[0], line[1]), (line[2], line[3]));
        switches.insert(from, to);
    }
    let mut lit = HashSet::from([(1, 1)]);
    let mut near = lit.clone();
    let mut stack = vec![(1, 1)];
    while let Some((x, y)) = stack.pop() {
        if let Some(room) = switches.remove(&(x, y)) {
            if lit.insert(room) && near.contains(&room) {
                stack.push(room);
            }
        }
        for room in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
            if near.insert(room) && lit.contains(&room) {
                stack.push(room);
            }
        }
    }
    println!("{}", lit.len());
}
