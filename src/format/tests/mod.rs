mod pasted;
mod validate;
mod values;

use super::{Schema, spec};

pub(super) fn schema(spec: &str) -> Schema {
    Schema::new(spec::parse(spec).unwrap_or_else(|error| panic!("{error:?} in\n{spec}")))
}
