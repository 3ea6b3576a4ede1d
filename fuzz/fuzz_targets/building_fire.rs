//! The readers of building-fire, and its solver against the reference.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    banrye::fuzzing::parser("building-fire", bytes);
    banrye::fuzzing::differential("building-fire", bytes);
});
