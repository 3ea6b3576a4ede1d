//! An empty line at the end of an input is mostly a slip, and is trimmed. But it may be a list without
//! elements, and a right solution that reads line by line would crash without it.

use std::sync::Arc;

use crate::draft;
use crate::error::Result;
use crate::executor::Mode;
use crate::format::{Format, Schema};
use crate::infer::examples::read_trimmed;
use crate::infer::outline::simplest_layout;
use crate::problem::{Input, Problem};

/// The layout that tells which empty lines belong to an input.
#[derive(Clone, Default)]
pub(super) struct EmptyLists(Option<Arc<Schema>>);

impl EmptyLists {
    pub(super) fn of(layout: Format) -> Self {
        Self(Some(Arc::new(Schema::new(layout))))
    }

    /// By the layout that the tests suggest, unless the validator wants no line for an empty list.
    pub(super) fn guess(problem: &Problem, tests: &[Input]) -> Result<Self> {
        let texts = Vec::from_iter(tests.iter().map(|test| test.text.clone()));
        let examples = draft::normalized(&texts);
        if examples.is_empty() {
            return Ok(Self::default());
        }
        let guess = Self::of(simplest_layout(&examples));
        let changed = tests.iter().find_map(|test| {
            let mut restored = test.clone();
            guess.restore(&mut restored.text);
            (restored.text != test.text).then_some(restored)
        });
        let fault = changed.map(|mut test| problem.validate(&mut test, Mode::Fresh));
        Ok(match fault.transpose()?.flatten() {
            Some(_) => Self::default(),
            None => guess,
        })
    }

    /// Gives an input back the lines of the empty lists that end it.
    pub(super) fn restore(&self, input: &mut String) {
        if let Some((whole, _)) = self.0.as_ref().and_then(|it| read_trimmed(it, input)) {
            *input = whole;
        }
    }
}
