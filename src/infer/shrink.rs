//! Shrinks an input by the format that examples show.

use std::sync::Arc;

use super::inferred::{Inferred, infer};
use super::strictness::Strictness;
use crate::format;
use crate::input::{Shrinker, Size};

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
        has_skipped: false,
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
    has_skipped: bool,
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
            self.has_skipped = shrinker.has_skipped();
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

    fn has_skipped(&self) -> bool {
        let mut running = self.by_format.iter().chain(&self.by_text);
        self.has_skipped || running.any(|shrinker| shrinker.has_skipped())
    }
}
