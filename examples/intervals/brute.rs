//! The length that N intervals cover: every gap between two ends is held to every interval.

use std::io::{read_to_string, stdin};

fn main() {
    let input = read_to_string(stdin()).unwrap();
    let words = input.split_whitespace().skip(1);
    let ends: Vec<i64> = words.map(|word| word.parse().unwrap()).collect();
    let mut points = ends.clone();
    points.sort();
    let is_covered = |gap: &&[i64]| {
        ends.chunks(2)
            .any(|one| one[0] <= gap[0] && gap[1] <= one[1])
    };
    let gaps = points.windows(2).filter(is_covered);
    println!("{}", gaps.map(|gap| gap[1] - gap[0]).sum::<i64>());
}
