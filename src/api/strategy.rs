//! Legal inputs as a `proptest` strategy.

use std::fmt::Debug;

use proptest::prelude::Rng;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use serde::de::DeserializeOwned;

use super::inputs::Input;
use super::{Problem, Typed};
use crate::input::Shrinker;

impl Problem {
    /// Legal inputs with no side over `max_side`, which shrink to legal inputs. Needs the feature
    /// `proptest`.
    pub fn strategy(self, max_side: usize) -> impl Strategy<Value = String> + Clone + 'static {
        Inputs(self, max_side)
    }
}

impl<I: DeserializeOwned + Debug, O: Debug> Typed<'_, I, O> {
    /// As [`Problem::strategy`], with inputs of your own type.
    pub fn strategy(&self, max_side: usize) -> impl Strategy<Value = I> + Clone + use<I, O> {
        let compiled = self.compiled;
        self.problem().strategy(max_side).prop_map(move |text| {
            let input = Input::Text(text);
            super::typed::read(compiled, &input)
                .unwrap_or_else(|misfit| panic!("{misfit}, on\n{}", input.text()))
        })
    }
}

#[derive(Clone, Debug)]
struct Inputs(Problem, usize);

impl Strategy for Inputs {
    type Tree = Tree;
    type Value = String;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let Self(problem, max_side) = *self;
        Ok(Tree {
            problem,
            best: problem.decode(&runner.rng().next_u32().to_le_bytes(), Some(max_side)),
            candidate: None,
            shrinker: None,
        })
    }
}

struct Tree {
    problem: Problem,
    /// The smallest input that is known to fail.
    best: String,
    /// The input whose result comes next.
    candidate: Option<String>,
    shrinker: Option<Box<dyn Shrinker>>,
}

impl Tree {
    fn propose(&mut self) -> bool {
        self.candidate = self.shrinker.as_mut().and_then(|it| it.propose());
        self.candidate.is_some()
    }
}

impl ValueTree for Tree {
    type Value = String;

    fn current(&self) -> String {
        self.candidate.as_ref().unwrap_or(&self.best).clone()
    }

    /// The current input fails.
    fn simplify(&mut self) -> bool {
        match (&mut self.shrinker, self.candidate.take()) {
            (Some(shrinker), Some(candidate)) => {
                shrinker.accept();
                self.best = candidate;
            }
            (Some(_), None) => return false,
            (None, _) => self.shrinker = self.problem.definition.shrinker(&self.best),
        }
        self.propose()
    }

    /// The current input passes. After the last candidate, the best input is current again.
    fn complicate(&mut self) -> bool {
        let had_candidate = self.candidate.is_some();
        if had_candidate {
            self.propose();
        }
        had_candidate
    }
}

#[cfg(test)]
mod tests {
    use proptest::prop_assert;
    use proptest::test_runner::TestError;

    use super::*;

    fn smallest(problem: Problem, passes: fn(&str) -> bool) -> String {
        let result = TestRunner::deterministic().run(&problem.strategy(12), |input| {
            assert_eq!(problem.validate(&input), Ok(()));
            prop_assert!(passes(&input));
            Ok(())
        });
        let Err(TestError::Fail(_, input)) = result else {
            panic!("{result:?}");
        };
        input
    }

    #[test]
    fn a_failure_shrinks_to_the_smallest_legal_input() {
        let spec = "N\nA_1 ... A_N\n1 <= N <= 100\n0 <= A_i <= 1000";
        let list = Problem::new("list", spec, |_| String::new()).unwrap();
        let is_low = |input: &str| {
            let mut values = input.split_whitespace().skip(1);
            values.all(|value| value.parse::<u32>().unwrap() < 37)
        };
        assert_eq!(smallest(list, is_low), "1\n37\n");
        let maze = smallest(Problem::find("fire").unwrap(), |input| !input.contains('F'));
        assert_eq!(maze.matches(['#', '.', 'J', 'F']).count(), 2, "{maze}");
    }
}
