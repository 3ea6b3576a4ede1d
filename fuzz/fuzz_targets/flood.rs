//! The readers of flood, and its solver against the reference.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    banrye::fuzzing::parser("flood", bytes);
    banrye::fuzzing::differential("flood", bytes);
});
