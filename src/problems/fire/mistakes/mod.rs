//! The mistakes that people make.

use super::rules::Variant;
use crate::problems::Mistake;

pub(super) fn all<V: Variant>() -> Vec<Mistake> {
    Vec::new()
}
