//! Every shrinker's candidates are legal and smaller.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    banrye::fuzzing::shrinkers(bytes);
});
