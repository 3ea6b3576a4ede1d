//! The strict and the forgiving reader of keys on raw bytes.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    banrye::fuzzing::parser("keys", bytes);
});
