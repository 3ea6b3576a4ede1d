//! An empty line at the end of an input is mostly a slip, and is trimmed. But it may be a list without
//! elements, and a right solution that reads line by line would crash without it.

use std::sync::Arc;

use crate::draft;
use crate::format::{Format, Schema};
use crate::infer::examples::read_trimmed;
use crate::infer::outline::simplest_layout;
use crate::problem::Input;

/// The layout that tells which empty lines belong to an input.
#[derive(Clone, Default)]
pub(super) struct EmptyLists(Option<Arc<Schema>>);

impl EmptyLists {
    /// Without a spec, the layout is guessed from the tests.
    pub(super) fn new(spec: Option<&Format>, tests: &[Input]) -> Self {
        let layout = spec.cloned().or_else(|| {
            let texts = Vec::from_iter(tests.iter().map(|test| test.text.clone()));
            let examples = draft::normalized(&texts);
            (!examples.is_empty()).then(|| simplest_layout(&examples))
        });
        Self(layout.map(|layout| Arc::new(Schema::new(layout))))
    }

    /// Gives an input back the lines of the empty lists that end it.
    pub(super) fn restore(&self, input: &mut String) {
        if let Some((whole, _)) = self.0.as_ref().and_then(|it| read_trimmed(it, input)) {
            *input = whole;
        }
    }
}
