use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::FromRawFd;

fn main() {
    let [mut input, mut output] = [0, 1].map(|number| unsafe { File::from_raw_fd(number) });
    let mut text = String::new();
    input.read_to_string(&mut text).unwrap();
    writeln!(output, "{} {}", text.len(), input.metadata().unwrap().len()).unwrap();
}
