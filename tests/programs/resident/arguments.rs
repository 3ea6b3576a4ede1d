use std::sync::atomic::{AtomicUsize, Ordering};

static RUNS: AtomicUsize = AtomicUsize::new(0);

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{} {}", input.len(), RUNS.fetch_add(1, Ordering::Relaxed));
    for argument in std::env::args().skip(1) {
        println!("{argument} {:?}", std::fs::read(&argument).ok());
    }
}
