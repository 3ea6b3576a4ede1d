//! The models of mistakes are wrong, and wrong in ways of their own.

use std::collections::{HashMap, HashSet};

use super::{problems, randoms, solved};
use crate::problems::{Mistake, Problem};

pub(super) struct Model {
    pub mistake: &'static Mistake,
    pub name: String,
    run: fn(&str) -> Option<String>,
    /// Where a model has wrong outputs, an input on which it merely has none is no killer.
    only_crashes: bool,
}

fn tokens(output: &str) -> String {
    output.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// An input with the tokens of its right output.
pub(super) struct Test {
    pub input: String,
    expected: String,
}

impl Test {
    pub(super) fn new(problem: &dyn Problem, input: String) -> Self {
        let expected = tokens(&solved(problem, &input));
        Self { input, expected }
    }
}

impl Model {
    pub(super) fn all(problem: &dyn Problem) -> Vec<Self> {
        let tests: Vec<_> = randoms(problem, 6, 6)
            .take(100)
            .map(|input| Test::new(problem, input))
            .collect();
        let mut models = Vec::new();
        for mistake in problem.mistakes() {
            for (index, &run) in mistake.models.iter().enumerate() {
                let name = format!("{}: {}[{index}]", problem.info().name, mistake.id);
                let mut model = Self {
                    mistake,
                    name,
                    run,
                    only_crashes: false,
                };
                model.only_crashes = !tests.iter().any(|test| model.dies_on(test));
                models.push(model);
            }
        }
        models
    }

    pub(super) fn dies_on(&self, test: &Test) -> bool {
        (self.run)(&test.input).map_or(self.only_crashes, |output| tokens(&output) != test.expected)
    }
}

#[track_caller]
pub(super) fn assert_none_left(survivors: &[Model], what: &str) {
    let names: Vec<_> = survivors.iter().map(|model| &model.name).collect();
    assert!(names.is_empty(), "{what}: {names:#?}");
}

#[test]
fn ids_are_unique_and_every_mistake_has_a_model() {
    for problem in problems() {
        let mut ids = HashSet::new();
        assert!(!problem.mistakes().is_empty());
        for mistake in problem.mistakes() {
            assert!(
                ids.insert(mistake.id) && !mistake.models.is_empty(),
                "{}",
                mistake.id
            );
            for sentence in [mistake.wrong.as_str(), mistake.mend.as_str()] {
                assert!(
                    sentence.ends_with('.') && !sentence.contains('{'),
                    "{sentence}"
                );
            }
        }
    }
}

/// Otherwise a diagnosis could name either.
#[test]
fn models_of_two_mistakes_always_differ() {
    for problem in problems() {
        let corpus = super::corpus::smallest_first(problem)
            .into_iter()
            .map(|test| test.input);
        let mut alike = vec![Model::all(problem)];
        for input in randoms(problem, 7, 9)
            .take(100)
            .chain(corpus)
            .chain(randoms(problem, 8, 9).take(2000))
        {
            let mut split = Vec::new();
            for group in alike {
                let mut by_output: HashMap<_, Vec<_>> = HashMap::new();
                for model in group {
                    let output = (model.run)(&input).map(|output| tokens(&output));
                    by_output.entry(output).or_default().push(model);
                }
                split.extend(by_output.into_values());
            }
            split.retain(|group| {
                group
                    .iter()
                    .any(|model| model.mistake.id != group[0].mistake.id)
            });
            alike = split;
        }
        if let Some(group) = alike.first() {
            assert_none_left(group, "the same on every input tried");
        }
    }
}
