//! The readers of multi-fire, and its solver against the reference.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    banrye::fuzzing::parser("multi-fire", bytes);
    banrye::fuzzing::differential("multi-fire", bytes);
});
