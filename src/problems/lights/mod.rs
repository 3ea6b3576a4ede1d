//! The problem lights.

use super::Problem;

pub(super) const ALL: &[&dyn Problem] = &[];
