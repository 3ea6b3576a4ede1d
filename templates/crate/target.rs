#![no_main]

use solution::{SPEC, fast, naive};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let problem = banrye::Problem::typed("problem", SPEC, naive).unwrap();
    let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/../corpus");
    problem.test(fast).corpus(corpus).fuzz(bytes);
});
