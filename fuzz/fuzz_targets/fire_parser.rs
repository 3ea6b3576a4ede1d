//! The strict and the forgiving reader of fire on raw bytes.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    banrye::fuzzing::parser("fire", bytes);
});
