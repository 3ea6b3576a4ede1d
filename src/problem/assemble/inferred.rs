//! Shrinking by a format that is inferred from examples.

use crate::infer::{self, Strictness};
use crate::input::Shrinker;
use crate::problem::{Problem, ShrinkPass};

impl Problem {
    pub(crate) fn add_inferred_passes(&mut self) {
        self.passes.push(Box::new(Inferred));
    }
}

struct Inferred;

impl ShrinkPass for Inferred {
    fn start(&self, problem: &Problem, input: &str) -> Option<Box<dyn Shrinker>> {
        let strictness = match problem.validator {
            Some(_) => Strictness::LayoutOnly,
            None => Strictness::LikeExamples,
        };
        let examples: Vec<String> = problem
            .examples()
            .iter()
            .map(|input| input.text.clone())
            .collect();
        Some(infer::shrinker(&examples, input, strictness))
    }
}
