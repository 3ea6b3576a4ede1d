//! The tests' own way of skipping.

use std::panic::catch_unwind;

use crate::common::Missing;
use crate::common::skip::skip_or_fail;

#[test]
fn a_missing_program_fails_a_test_under_ci() {
    let failure = catch_unwind(|| skip_or_fail(Missing::Program("go"), true)).unwrap_err();
    assert!(failure.downcast::<String>().unwrap().contains("needs go"));
}
