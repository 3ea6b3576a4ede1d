//! How large a spec may be. `docs/spec.md` states the same numbers.

pub(crate) const MAX_SPEC_BYTES: usize = 64 * 1024;
pub(super) const MAX_LINE_CHARACTERS: usize = 1000;
pub(super) const MAX_LAYOUT_VALUES: usize = 1000;
pub(super) const MAX_RULES: usize = 2000;
/// Brackets within brackets, and signs or powers in a row.
pub(super) const MAX_BRACKET_DEPTH: usize = 16;
pub(super) const MAX_EXPRESSION_DEPTH: usize = 48;
/// Repeats and blocks within each other.
pub(super) const MAX_LAYOUT_DEPTH: usize = 8;
pub(super) const MAX_CONSTANT_DIGITS: usize = 10_000;
pub(super) const MAX_DECIMAL_PLACES: u32 = 100;
pub(super) const MAX_ALPHABET_SIZE: usize = 20_000;
/// An hour.
pub(super) const MAX_TIME_LIMIT_MILLIS: f64 = 3_600_000.0;
/// 1024 GB.
pub(super) const MAX_MEMORY_LIMIT_BYTES: f64 = 1024.0 * 1024.0 * 1024.0 * 1024.0;
