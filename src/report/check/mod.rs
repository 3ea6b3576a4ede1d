//! The reports of `check`.
