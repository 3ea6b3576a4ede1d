//! Building and running, as seen from outside the binary.

#[path = "../common/mod.rs"]
mod common;

#[cfg(target_os = "linux")]
mod interruption;
mod machine;
mod other_versions;
mod toolchains;
