//! A built-in problem as a task: which input has which number, and who vouches for its answer.

use std::sync::OnceLock;

use rand::seq::IndexedRandom;

use super::{Case, Examiner, Task, same_tokens};
use crate::corpus;
use crate::error::{Error, Result};
use crate::problem::builtin::{BuiltIn, Inputs, Limits, Oracle, Size, random_at};

/// How many of the tiniest inputs are mixed into the generated ones, in order.
const TINIEST: usize = 4096;

/// Mutating a large stored input would slow the search down for little gain.
const MAX_BYTES_TO_MUTATE: usize = 512;

pub(crate) fn built_in(problem: &'static dyn BuiltIn, max_side: Option<usize>) -> Box<dyn Task> {
    let info = problem.info();
    let max_side = max_side
        .unwrap_or(info.max_side)
        .clamp(info.min_side, info.max_side);
    let mut entries: Vec<String> = corpus::built_in(problem)
        .into_iter()
        .map(|entry| entry.input)
        .collect();
    entries.retain(|input| !info.samples.contains(&input.as_str()));
    entries.sort_by_cached_key(|input| problem.size(input));
    let samples = info.samples.iter().map(|&sample| sample.to_owned());
    let stored = samples
        .chain(entries)
        .filter(|input| problem.size(input).side <= max_side)
        .collect();
    Box::new(BuiltInTask {
        problem,
        max_side,
        stored,
        tiniest: OnceLock::new(),
    })
}

struct BuiltInTask {
    problem: &'static dyn BuiltIn,
    max_side: usize,
    stored: Vec<String>,
    tiniest: OnceLock<Vec<String>>,
}

impl BuiltInTask {
    fn tiniest(&self) -> &[String] {
        self.tiniest.get_or_init(|| {
            self.problem
                .enumerate()
                .take(TINIEST)
                .filter(|input| self.admits(input))
                .collect()
        })
    }
}

impl Task for BuiltInTask {
    fn name(&self) -> &str {
        self.problem.info().name
    }

    fn identity(&self) -> String {
        format!("{}-{}", self.name(), self.max_side)
    }

    fn limits(&self) -> Limits {
        self.problem.info().limits
    }

    fn stored_inputs(&self) -> Vec<String> {
        self.stored.clone()
    }

    fn admits(&self, input: &str) -> bool {
        self.problem.validate(input.as_bytes()).is_ok()
            && self.problem.size(input).side <= self.max_side
    }

    fn extreme_count(&self) -> usize {
        self.problem.extremes().len()
    }

    fn examiner(&self) -> Result<Box<dyn Examiner + '_>> {
        Ok(Box::new(BuiltInExaminer {
            task: self,
            parent: String::new(),
        }))
    }

    fn size(&self, input: &str) -> Size {
        self.problem.size(input)
    }

    fn describe(&self, input: &str) -> String {
        self.problem.describe(input)
    }

    fn smaller(&self, input: &str) -> Inputs {
        self.problem.smaller(input)
    }

    fn validates(&self) -> bool {
        true
    }

    fn model(&self) -> Option<&'static dyn BuiltIn> {
        Some(self.problem)
    }
}

struct BuiltInExaminer<'a> {
    task: &'a BuiltInTask,
    /// The input being mutated, kept for its allocation.
    parent: String,
}

impl BuiltInExaminer<'_> {
    /// Of every eight inputs one is enumerated, two are mutants, and the rest are random.
    fn draw(&mut self, seed: u64, number: u64, input: &mut String) {
        let BuiltInTask {
            problem,
            max_side,
            ref stored,
            ..
        } = *self.task;
        let random = &mut random_at(seed, number);
        match number % 8 {
            5 => {
                self.parent.clear();
                problem.random(random, max_side, &mut self.parent);
                return problem.mutate(&self.parent, random, max_side, input);
            }
            6 => {
                if let Some(parent) = stored
                    .choose(random)
                    .filter(|parent| parent.len() <= MAX_BYTES_TO_MUTATE)
                {
                    return problem.mutate(parent, random, max_side, input);
                }
            }
            7 => {
                if let Some(tiny) = self.task.tiniest().get((number / 8) as usize) {
                    return input.push_str(tiny);
                }
            }
            _ => {}
        }
        problem.random(random, max_side, input);
    }

    /// The solver parses strictly, so no illegal input can reach a solution.
    fn solve_own(&self, case: &mut Case) -> Result<()> {
        case.expected.clear();
        self.task.problem.solve(case.input.as_bytes(), &mut case.expected).map_err(|error| Error::Disagreement {
            message: tr!(
                "banrye generated an illegal input ({error}); this is a bug in banrye, not in your solution",
                "banrye가 잘못된 입력을 만들었습니다({error}). 풀이가 아니라 banrye의 버그입니다"
            ),
            input: case.input.clone(),
        })
    }
}

impl Examiner for BuiltInExaminer<'_> {
    fn generate(&mut self, seed: u64, first: u64, cases: &mut [Case]) -> Result<usize> {
        for (number, case) in (first..).zip(cases.iter_mut()) {
            case.input.clear();
            self.draw(seed, number, &mut case.input);
            self.solve_own(case)?;
        }
        Ok(cases.len())
    }

    fn extreme(&mut self, seed: u64, index: usize) -> Result<Option<Case>> {
        let mut case = Case::default();
        let random = &mut random_at(seed, u64::MAX - index as u64);
        (self.task.problem.extremes()[index].build)(random, self.task.max_side, &mut case.input);
        self.solve_own(&mut case)?;
        Ok(Some(case))
    }

    fn answer(&mut self, input: &str) -> Result<Option<String>> {
        let mut output = String::new();
        Ok(self
            .task
            .problem
            .solve(input.as_bytes(), &mut output)
            .ok()
            .map(|()| output))
    }

    fn accepts(&mut self, _case: &Case, _actual: &[u8]) -> Result<bool> {
        Ok(false)
    }

    fn vouch(&mut self, case: &Case) -> Result<Option<Oracle>> {
        let (oracle, second) = self.task.problem.second_opinion(&case.input);
        if same_tokens(second.as_bytes(), case.expected.as_bytes()) {
            return Ok(Some(oracle));
        }
        let (first, second) = (case.expected.trim_end(), second.trim_end());
        Err(Error::Disagreement {
            message: tr!(
                "banrye's solver says {first} where its reference says {second}; this is a bug in banrye, not in your solution",
                "banrye의 풀이기는 {first}, 기준 풀이는 {second}(이)라고 답합니다. 풀이가 아니라 banrye의 버그입니다"
            ),
            input: case.input.clone(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::builtin;

    fn generated(task: &dyn Task, first: u64, count: usize) -> Vec<Case> {
        let mut cases = vec![Case::default(); count];
        task.examiner()
            .unwrap()
            .generate(7, first, &mut cases)
            .unwrap();
        cases
    }

    #[test]
    fn an_input_depends_on_its_number_and_not_on_its_batch() {
        for problem in builtin::all() {
            let task = built_in(problem, None);
            assert_eq!(generated(&*task, 0, 40)[13..], generated(&*task, 13, 27));
        }
    }

    #[test]
    fn no_input_of_any_source_is_over_the_size_asked_for() {
        for problem in builtin::all() {
            let task = built_in(problem, Some(3));
            let mut examiner = task.examiner().unwrap();
            let extremes =
                (0..task.extreme_count()).filter_map(|index| examiner.extreme(7, index).unwrap());
            let cases = generated(&*task, 0, 400).into_iter().chain(extremes);
            for input in cases.map(|case| case.input).chain(task.stored_inputs()) {
                assert!(problem.size(&input).side <= 3, "{input}");
            }
        }
    }

    #[test]
    fn an_answer_that_the_reference_disputes_accuses_nobody() {
        let task = built_in(builtin::find("fire").unwrap(), None);
        let case = Case {
            input: "1 1\nJ\n".to_owned(),
            expected: "2\n".to_owned(),
        };
        let Err(Error::Disagreement { message, input }) = task.examiner().unwrap().vouch(&case)
        else {
            panic!("a wrong answer was vouched for");
        };
        assert!(
            message.contains("says 2 where its reference says 1"),
            "{message}"
        );
        assert_eq!(input, case.input);
    }
}
