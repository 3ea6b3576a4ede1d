//! Moved to `report::plain`.

pub(crate) use crate::report::plain::{excerpt, one_line};
