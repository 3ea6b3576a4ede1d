//! The clock that the C++ side reads too. On a busy machine wall time would flatter the faster
//! side, whose runs alone fit between two interruptions.
#![allow(unsafe_code)]

use std::ffi::c_ulong;
use std::time::Duration;

// SAFETY: `clock` takes nothing, touches no memory of ours, and returns an integer of this size.
unsafe extern "C" {
    safe fn clock() -> c_ulong;
}

pub fn cpu_time() -> Duration {
    // POSIX fixes the unit at a microsecond.
    Duration::from_micros(clock() as _)
}
