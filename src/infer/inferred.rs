//! A format and its invariants, as examples show them.

use std::sync::Arc;

use super::build::with_rules;
use super::examples::read_trimmed;
use super::invariants::{self, Invariant};
use super::strictness::Strictness;
use super::survey::Survey;
use super::words::normalize;
use super::{bounds, relations};
use crate::format::{Parsed, Schema};

/// What a problem's inputs look like.
#[derive(Clone, Debug)]
pub(crate) struct Inferred {
    /// The format, prepared for use.
    pub schema: Arc<Schema>,
    pub invariants: Vec<Invariant>,
}

/// The result allows every example.
pub(crate) fn infer(examples: &[String], strictness: Strictness) -> Inferred {
    let texts: Vec<String> = examples.iter().map(|example| normalize(example)).collect();
    let mut survey = Survey::of(&texts, &[]);
    survey.complete_names();
    let Survey {
        examples,
        profiles,
        edge_lists,
    } = &survey;
    let mut rules = bounds::rules(examples, profiles, strictness);
    let mut invariants = Vec::new();
    if strictness == Strictness::LikeExamples {
        let observations = relations::observe(examples, profiles, edge_lists);
        rules.extend(observations.into_iter().map(|observation| observation.rule));
        invariants = invariants::learn(examples, profiles, edge_lists);
    }
    Inferred {
        schema: Arc::new(Schema::new(with_rules(&examples.schema.format, rules))),
        invariants,
    }
}

impl Inferred {
    /// Whether `input` is like the examples. Blanks at the end of a line or of the input do not count.
    #[cfg(test)]
    pub(super) fn allows(&self, input: &str) -> bool {
        self.exact_form(input).is_some()
    }

    /// The input as the format writes it, if it is allowed.
    pub(super) fn exact_form(&self, input: &str) -> Option<String> {
        let (text, parsed) = read_trimmed(&self.schema, &normalize(input))?;
        (self.schema.check(&parsed).is_ok() && self.invariants_hold(&parsed)).then_some(text)
    }

    /// For an input that is known to satisfy the format.
    pub(super) fn keeps_invariants(&self, input: &str) -> bool {
        let read = || self.schema.read(input);
        self.invariants.is_empty() || read().is_ok_and(|parsed| self.invariants_hold(&parsed))
    }

    fn invariants_hold(&self, input: &Parsed) -> bool {
        let mut invariants = self.invariants.iter();
        invariants.all(|invariant| invariant.holds(&self.schema, input))
    }
}
