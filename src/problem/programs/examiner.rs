//! One thread's processes for a problem of the user's own.
//!
//! A fault of a program named by a flag ends the hunt. A folder's programs are other people's, so
//! an input on which one of them goes wrong is skipped, with a warning.

use std::fs;

use super::answers::{Answers, Review};
use super::folder;
use super::helper::Helper;
use super::inputs::{self, Inputs, Made, on_input};
use super::judge::Ruling;
use super::task::{Large, OwnProblem};
use super::worker::{Care, Worker};
use crate::error::{Error, IoContext, Result};
use crate::problem::builtin::Oracle;
use crate::run::Request;
use crate::search::{Case, Examiner};

/// How many seeds are tried in place of one that gave nothing usable.
const ATTEMPTS: u64 = 20;

pub(super) struct OwnExaminer<'a> {
    problem: &'a OwnProblem,
    inputs: Inputs<'a>,
    answers: Answers<'a>,
}

impl<'a> OwnExaminer<'a> {
    pub(super) fn new(problem: &'a OwnProblem) -> Self {
        Self {
            problem,
            inputs: Inputs::new(problem),
            answers: Answers::new(problem),
        }
    }

    /// The first cases from `first` on. An inner error is a helper's fault, and comes last.
    fn make(&mut self, seed: u64, first: u64, most: usize) -> Result<Vec<Result<Case>>> {
        let (mut made, mut fault): (Vec<Made>, _) = (Vec::new(), None);
        for result in self.inputs.generate(seed, first, most)? {
            match result {
                Ok(input) => made.push(input),
                Err(error) => {
                    fault = Some(error);
                    break;
                }
            }
        }
        let mut cases = Vec::with_capacity(made.len() + 1);
        let inputs: Vec<&str> = made.iter().map(|made| made.input.as_str()).collect();
        let answers = if made.is_empty() {
            Vec::new()
        } else {
            self.answers
                .answer_some(&inputs, |index| made[index].occasion())?
        };
        let is_whole = answers.len() == made.len() && answers.iter().all(Result::is_ok);
        for (made, answer) in made.into_iter().zip(answers) {
            cases.push(match answer {
                Ok(expected) => Ok(Case {
                    input: made.input,
                    expected,
                }),
                // The brute force is not to blame for an illegal input.
                Err(fault) => Err(self
                    .inputs
                    .fault(&made.input, || made.occasion())?
                    .unwrap_or(fault)),
            });
        }
        cases.extend(fault.filter(|_| is_whole).map(Err));
        Ok(cases)
    }

    /// A case for a number whose own seed gave none.
    fn replacement(&mut self, seed: u64, number: u64, fault: Error) -> Result<Case> {
        let in_folder = |helper: &Helper| helper.source.in_folder;
        if self.problem.generators.iter().all(in_folder)
            && in_folder(&self.problem.brutes[0])
            && !self.problem.has_given_up()
        {
            for attempt in 1..=ATTEMPTS {
                // Other numbers too, so that another generator gets its turn.
                if let Some(Ok(case)) = self
                    .make(seed ^ (attempt << 48), number + 7 * attempt, 1)?
                    .pop()
                {
                    self.problem.skip(&fault);
                    return Ok(case);
                }
            }
            self.problem.give_up();
        }
        Err(fault)
    }

    /// Skips what a folder's program got wrong.
    fn excuse<T>(&self, culprit: Option<&Helper>, fault: Error) -> Result<Option<T>> {
        if culprit.is_some_and(|helper| !helper.source.in_folder) {
            return Err(fault);
        }
        self.problem.skip(&fault);
        Ok(None)
    }

    /// Completes "… failed", with the seed if the input was generated lately.
    fn origin(&self, input: &str) -> String {
        match self.problem.recent.seed_of(input) {
            Some((generator, seed)) => {
                inputs::occasion(&self.problem.generators[generator], Some(seed), input)
            }
            None => on_input(input),
        }
    }

    fn answer_legal(&mut self, input: &str) -> Result<Option<String>> {
        if let Some(official) = self.problem.official_output(input) {
            return Ok(Some(official));
        }
        match self
            .answers
            .answer_some(&[input], |_| on_input(input))?
            .swap_remove(0)
        {
            Ok(answer) => Ok(Some(answer)),
            Err(fault) => self.excuse(self.problem.brutes.first(), fault),
        }
    }
}

impl Examiner for OwnExaminer<'_> {
    fn generate(&mut self, seed: u64, first: u64, cases: &mut [Case]) -> Result<usize> {
        if self.problem.validates_generators {
            self.problem.check_generators(&mut self.inputs)?;
        }
        let made = self.make(seed, first, cases.len())?;
        let mut filled = 0;
        for (slot, case) in cases.iter_mut().zip(made) {
            *slot = match case {
                Ok(case) => case,
                // The cases before a fault may hold a finding, so the fault waits for the next call.
                Err(_) if filled > 0 => break,
                Err(fault) => self.replacement(seed, first, fault)?,
            };
            filled += 1;
        }
        Ok(filled)
    }

    fn extreme(&mut self, _seed: u64, index: usize) -> Result<Option<Case>> {
        let large = &self.problem.large[index];
        let input = match &large.input {
            Large::File(path) => folder::tidy(&String::from_utf8_lossy(&fs::read(path).at(path)?)),
            Large::Program(helper) => {
                let outcome = Worker::new(helper).run_fresh(Request::default());
                match outcome.and_then(|outcome| inputs::made(helper, None, outcome)) {
                    Ok(made) => made.input,
                    Err(fault) => return self.excuse(Some(helper), fault),
                }
            }
        };
        if let Some(output) = &large.output {
            self.problem.note_official_output(&input, output)?;
        }
        Ok(self
            .answer_legal(&input)?
            .map(|expected| Case { input, expected }))
    }

    fn answer(&mut self, input: &str) -> Result<Option<String>> {
        // A folder's own inputs meet the validator when there is a failure to vouch for, which
        // spares building it otherwise.
        if self.problem.stored.iter().any(|stored| stored == input) {
            return self.answer_legal(input);
        }
        if self.inputs.objection(input, Care::Fast)?.is_some() {
            return Ok(None);
        }
        if self.problem.shrinker.has_proposed(input) {
            self.answers.answer_guess(input)
        } else {
            self.answer_legal(input)
        }
    }

    fn accepts(&mut self, case: &Case, actual: &[u8]) -> Result<bool> {
        match self.answers.rule(case, actual)? {
            Ruling::Right => Ok(true),
            Ruling::Wrong(_) => Ok(false),
            Ruling::Void(_) if self.problem.shrinker.has_proposed(&case.input) => Ok(true),
            Ruling::Void(fault) => self
                .excuse::<()>(self.problem.checker.as_ref(), fault)
                .map(|_| true),
        }
    }

    fn vouch(&mut self, case: &Case) -> Result<Option<Oracle>> {
        let is_guess = self.problem.shrinker.has_proposed(&case.input);
        if let (Some(objection), Some(validator)) = (
            self.inputs.objection(&case.input, Care::Fresh)?,
            &self.problem.validator,
        ) {
            if is_guess {
                validator.distrust(validator.fastest_runner());
                return Ok(None);
            }
            let fault = inputs::rejection(validator, &objection, &self.origin(&case.input));
            self.problem.check_generators(&mut self.inputs)?;
            return self.excuse(self.problem.generators.first(), fault);
        }
        match self.answers.review(case)? {
            Review::Sound => Ok(Some(Oracle::User)),
            Review::Stale => Ok(None),
            Review::Unsound(_) if is_guess => Ok(None),
            Review::Unsound(fault) => {
                let mut judges = self.problem.brutes.iter().chain(&self.problem.checker);
                self.excuse(judges.find(|helper| !helper.source.in_folder), fault)
            }
        }
    }
}
