use std::cell::Cell;
use std::collections::HashMap;
use std::io::{self, BufRead, Write};

static mut SEEN: [u32; 300_000] = [0; 300_000];
thread_local!(static CALLS: Cell<u32> = Cell::new(3));

fn main() {
    // The second line stays in the buffer of standard input, unless it is long.
    let first = io::stdin().lock().lines().next().unwrap().unwrap();
    let n: usize = first.parse().unwrap();
    let cleared = Box::leak(vec![0_u32; 2_000_000].into_boxed_slice());
    cleared[n * 97] += 1;
    let counts: HashMap<usize, u32> = [(n, cleared.iter().sum())].into();
    CALLS.with(|calls| calls.set(calls.get() + 1));
    let seen = unsafe {
        SEEN[7] += 1;
        SEEN[7]
    };
    write!(io::stdout(), "{counts:?} {seen} {}", CALLS.with(Cell::get)).unwrap();
}
