use std::cell::RefCell;
use std::io::{BufWriter, Stdout, Write, stdin, stdout};

// Each thread has its own, which is flushed when that thread ends.
thread_local!(static OUT: RefCell<BufWriter<Stdout>> = RefCell::new(BufWriter::new(stdout())));

fn say(number: usize) {
    OUT.with(|out| writeln!(out.borrow_mut(), "{number}").unwrap());
}

fn main() {
    say(0);
    let solve = || say(stdin().lines().count());
    let thread = std::thread::Builder::new().stack_size(16 << 20).spawn(solve);
    thread.unwrap().join().unwrap();
    OUT.with(|out| out.borrow_mut().flush().unwrap());
}
