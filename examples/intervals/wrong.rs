//! The length that N intervals cover, by a sweep that has a bug.

use std::io::{read_to_string, stdin};

fn main() {
    let input = read_to_string(stdin()).unwrap();
    let numbers: Vec<i64> = input
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect();
    let mut intervals: Vec<&[i64]> = numbers[1..].chunks(2).collect();
    intervals.sort();
    let (mut covered, mut end) = (0, 0);
    for interval in intervals {
        covered += (interval[1] - interval[0].max(end)).max(0);
        end = interval[1];
    }
    println!("{covered}");
}
