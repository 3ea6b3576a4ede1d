//! The problem fire.

use super::Problem;

pub(super) const ALL: &[&dyn Problem] = &[];
