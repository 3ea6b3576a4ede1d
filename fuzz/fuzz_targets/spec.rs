//! Any text is refused as a spec, or prints and reads back, and gives inputs that are legal and shrink.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    banrye::fuzzing::spec(bytes);
});
