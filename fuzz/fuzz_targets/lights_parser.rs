//! The strict and the forgiving reader of lights on raw bytes.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    banrye::fuzzing::parser("lights", bytes);
});
