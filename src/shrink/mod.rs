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
#[cfg(any(test, feature = "cli"))]
pub(crate) fn text_shrinker(input: &str) -> Box<dyn Shrinker> {
    let schema = Arc::new(blind::schema());
    let parsed = schema.read(&blind::with_plain_spacing(input)).ok();
    start(schema, parsed, size(input), true)
}

fn start(
    schema: Arc<Schema>,
    input: Option<Parsed>,
    size: Size,
    is_layout_unknown: bool,
) -> Box<dyn Shrinker> {
    Box::new(Coroutine::new(|channel| async move {
        let Some(input) = input else {
            return;
        };
        let model = Model::new(&schema, is_layout_unknown);
        let mut state = State::new(&model, input, size, &channel);
        passes::run(&mut state).await;
    }))
}

/// Each test case, or each line of a list of lines, as an input of its own. Empty unless the input is
/// one repeat and its count, and each of those inputs is legal.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn split_cases(schema: &Schema, input: &str) -> Vec<String> {
    use crate::format::{Item, ScopeId};
    use cut::Removal;

    let split = || {
        let root = schema.scope(ScopeId::ROOT);
        let (&[cases], [] | [_]) = (&root.children[..], &root.variables[..]) else {
            return None;
        };
        let is_lines =
            |item: &Item| matches!(item, Item::Repeat(repeat) if repeat.separator.is_empty());
        let input = schema
            .read(input)
            .ok()
            .filter(|_| schema.format.layout.iter().any(is_lines))?;
        let (model, count) = (Model::new(schema, false), input.turn_count(cases));
        let alone = |case: usize| {
            let mut removal = Removal::new(&model, input.clone());
            removal.remove_turns(
                cases,
                &Vec::from_iter((0..count).filter(|&it| it != case)),
                None,
            );
            Some(schema.write(&removal.finish()?)).filter(|text| model.read_back(text).is_some())
        };
        (0..count).map(alone).collect()
    };
    split().unwrap_or_default()
}
