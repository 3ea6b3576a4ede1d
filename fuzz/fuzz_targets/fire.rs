//! Every path of the fire solver against the reference.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    banrye::fuzzing::differential("fire", bytes);
});
