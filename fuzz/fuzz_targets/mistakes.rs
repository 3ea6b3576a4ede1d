//! The models of mistakes on legal inputs.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    banrye::fuzzing::mistakes(bytes);
});
