//! The problem keys.

use super::Problem;

pub(super) const ALL: &[&dyn Problem] = &[];
