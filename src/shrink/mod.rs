//! Proposes smaller inputs that still meet a format's constraints.
//!
//! The `passes` choose what to change. A change is a `cut` or new values, and `repair` mends the
//! constraints that it breaks. `state` proposes the result if it is legal, smaller and new.

mod blind;
mod cut;
mod model;
mod passes;
mod repair;
mod state;
mod symbols;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::format::{Parsed, Schema, size};
use crate::input::{Shrinker, Size};
use model::Model;
use state::{Coroutine, State};

/// `None` if the input is not legal.
pub(crate) fn shrinker(schema: Arc<Schema>, input: &str) -> Option<Box<dyn Shrinker>> {
    let parsed = schema.parse(input).ok()?;
    Some(start(schema, Some(parsed), size(input), false))
}

/// Knows no layout, so most of its candidates are illegal: a validator must filter them.
pub(crate) fn text_shrinker(input: &str) -> Box<dyn Shrinker> {
    let schema = Arc::new(blind::schema());
    let parsed = schema.read(&blind::with_plain_spacing(input)).ok();
    start(schema, parsed, size(input), true)
}

fn start(
    schema: Arc<Schema>,
    input: Option<Parsed>,
    size: Size,
    is_blind: bool,
) -> Box<dyn Shrinker> {
    Box::new(Coroutine::new(|channel| async move {
        let Some(input) = input else {
            return;
        };
        let model = Model::new(&schema, is_blind);
        let mut state = State::new(&model, input, size, &channel);
        passes::run(&mut state).await;
    }))
}
