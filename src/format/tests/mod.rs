mod validate;
mod values;

use super::Schema;
use crate::spec;

pub(crate) fn schema(spec: &str) -> Schema {
    Schema::new(spec::parse(spec).unwrap_or_else(|error| panic!("{error:?} in\n{spec}")))
}
