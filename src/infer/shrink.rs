//! Shrinks an input by the format that examples show.

use std::sync::Arc;

use super::bounds::{self, Bounds, Slack};
use super::build::{at_most, integer, with_rules};
use super::examples::read_trimmed;
use super::invariants::{self, Invariant};
use super::profile::Role;
use super::relations;
use super::survey::Survey;
use super::words::normalize;
use crate::format::{self, Parsed, Schema};
use crate::input::{Shrinker, Size};

/// How closely an inferred format keeps to its examples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strictness {
    /// A validator filters the inputs, so the format has only the layout, alphabets and indices.
    LayoutOnly,
    /// Nothing else says what is legal, so an input may show nothing that no example showed. Only
    /// its sizes may be lower.
    LikeExamples,
}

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
    let mut survey = Survey::of(&texts);
    survey.complete_names();
    let is_strict = strictness == Strictness::LikeExamples;
    let Survey {
        examples,
        profiles,
        edge_lists,
    } = &survey;
    let mut rules = Vec::new();
    for variable in examples.schema.variables() {
        let profile = &profiles[variable];
        let is_bounded = is_strict
            || matches!(
                profile.role,
                Role::Index { .. } | Role::String { length: Some(_) }
            );
        if profile.range.is_some() && (is_strict || !profile.is_numeric()) {
            rules.extend(bounds::choices(&survey, variable, Slack::None));
        }
        let slack = if is_strict {
            Slack::None
        } else {
            Slack::Downward
        };
        match bounds::bounds(&survey, variable, slack) {
            Some(bounds) if is_bounded => rules.extend(bounds.rules()),
            // A string may be empty only if a rule says so.
            Some(Bounds { subject, low, .. }) if !profile.is_numeric() => {
                rules.extend((low == integer(0)).then(|| at_most(low, subject)));
            }
            _ => {}
        }
    }
    let mut invariants = Vec::new();
    if is_strict {
        rules.extend(bounds::list_lengths(&survey, Slack::None).flat_map(Bounds::rules));
        let observations = relations::observe(&survey);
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

/// Proposes inputs smaller than `failing`. They depend on the arguments alone.
pub(crate) fn shrinker(
    examples: &[String],
    failing: &str,
    strictness: Strictness,
) -> Box<dyn Shrinker> {
    let mut shrinker = ByExamples {
        inferred: infer(examples, strictness),
        examples: examples.to_vec(),
        strictness,
        best: failing.to_owned(),
        best_size: format::size(failing),
        candidate: String::new(),
        by_format: None,
        by_text: None,
    };
    shrinker.start();
    Box::new(shrinker)
}

struct ByExamples {
    examples: Vec<String>,
    strictness: Strictness,
    inferred: Inferred,
    best: String,
    best_size: Size,
    candidate: String,
    by_format: Option<Box<dyn Shrinker>>,
    /// Takes over at the end if there is a validator, since the format may be wrong.
    by_text: Option<Box<dyn Shrinker>>,
}

impl ByExamples {
    /// The best input is legal, so if it is unlike the examples, it is one more of them.
    fn start(&mut self) {
        let exact = self.inferred.exact_form(&self.best).or_else(|| {
            self.examples.push(self.best.clone());
            self.inferred = infer(&self.examples, self.strictness);
            self.inferred.exact_form(&self.best)
        });
        let schema = Arc::clone(&self.inferred.schema);
        self.by_format = exact.and_then(|exact| crate::shrink::shrinker(schema, &exact));
        self.by_text = None;
    }

    fn next_candidate(&mut self) -> Option<String> {
        if let Some(shrinker) = &mut self.by_format {
            let mut candidates = std::iter::from_fn(|| shrinker.propose());
            if let Some(candidate) = candidates.find(|text| self.inferred.keeps_invariants(text)) {
                return Some(candidate);
            }
            self.by_format = None;
        }
        (self.strictness == Strictness::LayoutOnly).then_some(())?;
        let by_text = || crate::shrink::text_shrinker(&self.best);
        self.by_text.get_or_insert_with(by_text).propose()
    }
}

impl Shrinker for ByExamples {
    fn propose(&mut self) -> Option<String> {
        // The format's own spelling of the best input may have more line breaks than it has.
        let limit = self.best_size;
        let mut candidates = std::iter::from_fn(|| self.next_candidate());
        let is_useful = |text: &String| !text.trim_ascii().is_empty() && format::size(text) < limit;
        self.candidate = candidates.find(is_useful)?;
        Some(self.candidate.clone())
    }

    fn accept(&mut self) {
        self.best = std::mem::take(&mut self.candidate);
        self.best_size = format::size(&self.best);
        match &mut self.by_format {
            Some(shrinker) => shrinker.accept(),
            None => self.start(),
        }
    }
}
