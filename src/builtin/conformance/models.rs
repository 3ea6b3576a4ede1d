//! The models of mistakes are wrong, and wrong in ways of their own.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::{problems, randoms, solved};
use crate::builtin::{BuiltIn, Mistake};

pub(super) struct Model {
    pub mistake: &'static Mistake,
    pub name: String,
    run: fn(&str) -> Option<String>,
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
    pub(super) fn new(problem: &BuiltIn, input: String) -> Self {
        let expected = tokens(&solved(problem, &input));
        Self { input, expected }
    }
}

impl Model {
    pub(super) fn all(problem: &BuiltIn) -> Vec<Self> {
        let mut models = Vec::new();
        for mistake in problem.mistakes {
            for (index, &run) in mistake.models.iter().enumerate() {
                let name = format!("{}: {}[{index}]", problem.info.name, mistake.id);
                models.push(Self { mistake, name, run });
            }
        }
        models
    }

    fn output(&self, input: &str) -> Option<String> {
        (self.run)(input).map(|output| tokens(&output))
    }

    /// An input on which the model predicts nothing is no counterexample.
    pub(super) fn fails_on(&self, test: &Test) -> bool {
        self.output(&test.input)
            .is_some_and(|output| output != test.expected)
    }
}

#[track_caller]
pub(super) fn assert_none_left(uncaught: &[Model], what: &str) {
    let names: Vec<_> = uncaught.iter().map(|model| &model.name).collect();
    assert!(names.is_empty(), "{what}: {names:#?}");
}

#[test]
fn ids_are_unique_and_every_mistake_has_a_model() {
    for problem in problems() {
        let mut ids = HashSet::new();
        assert!(!problem.mistakes.is_empty());
        for mistake in problem.mistakes {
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
        let models = Model::all(problem);
        let mut alike: Vec<_> = (0..models.len())
            .flat_map(|one| (0..one).map(move |other| [one, other]))
            .filter(|&[one, other]| models[one].mistake.id != models[other].mistake.id)
            .collect();
        let corpus = super::corpus::smallest_first(problem)
            .into_iter()
            .map(|test| test.input);
        for input in randoms(problem, 7, 9)
            .take(100)
            .chain(corpus)
            .chain(randoms(problem, 8, 9).take(2000))
        {
            let outputs = vec![OnceCell::new(); models.len()];
            let output = |index: usize| outputs[index].get_or_init(|| models[index].output(&input));
            alike.retain(
                |pair| !matches!(pair.map(output), [Some(one), Some(other)] if one != other),
            );
        }
        let names: Vec<_> = alike
            .iter()
            .map(|pair| pair.map(|index| &models[index].name))
            .collect();
        assert!(
            names.is_empty(),
            "the same on every input tried: {names:#?}"
        );
    }
}
