//! The right outputs: from the brute force, from official files, and from a second opinion.

use std::time::Duration;

use super::helper::{BOUNDS, Helper, excerpt, last_words, succeeded};
use super::inputs::on_input;
use super::judge::{Judge, Ruling};
use super::task::OwnProblem;
use super::worker::{Care, Worker};
use crate::error::{Error, Result};
use crate::run::{Bounds, End, Outcome, Request};
use crate::search::Case;

/// A shrunk input that takes the brute force longer than this is passed over.
const GUESS_TIME: Duration = Duration::from_secs(2);

/// What a fresh look at a case found.
pub(super) enum Review {
    Sound,
    /// A fast runner had misled, and has been given up.
    Stale,
    Unsound(Error),
}

pub(super) struct Answers<'a> {
    problem: &'a OwnProblem,
    brute: Worker<'a>,
    judge: Judge<'a>,
    /// The input and output that a fast checker last rejected.
    rejected: Option<(String, Vec<u8>)>,
    /// The input last reviewed, on which an accusation may follow.
    reviewed: Option<String>,
}

impl<'a> Answers<'a> {
    pub(super) fn new(problem: &'a OwnProblem) -> Self {
        Self {
            problem,
            brute: Worker::new(&problem.brutes[0]),
            judge: Judge::new(problem),
            rejected: None,
            reviewed: None,
        }
    }

    /// The answers to the first inputs, at least one. A failure comes last.
    pub(super) fn answer_some(
        &mut self,
        inputs: &[&str],
        occasion: impl Fn(usize) -> String,
    ) -> Result<Vec<Result<String>>> {
        let requests: Vec<Request> = inputs.iter().map(|input| Request::stdin(input)).collect();
        let outcomes = self.brute.run_some(&requests, BOUNDS, succeeded)?;
        let answer = |(index, outcome)| output(self.brute.helper, outcome, || occasion(index));
        Ok(outcomes.into_iter().enumerate().map(answer).collect())
    }

    /// The answer to a shrunk input, unless the brute force or the checker chokes on it.
    pub(super) fn answer_guess(&mut self, input: &str) -> Result<Option<String>> {
        let outcome = self.brute.run(
            Request::stdin(input),
            Bounds {
                time: GUESS_TIME,
                ..BOUNDS
            },
            |_| true,
        )?;
        let Ok(answer) = output(self.brute.helper, outcome, String::new) else {
            return Ok(None);
        };
        let is_plausible = self.problem.validator.is_some()
            || (!answer.trim_ascii().is_empty()
                && matches!(
                    self.judge.check(input, &answer, &answer, Care::Fast)?,
                    Ruling::Right
                ));
        Ok(is_plausible.then_some(answer))
    }

    /// On a case that is reviewed, before or after, a rejection is seen in a fresh process.
    pub(super) fn rule(&mut self, case: &Case, actual: &[u8]) -> Result<Ruling> {
        if self.reviewed.as_ref() == Some(&case.input) {
            return self.judge.rule(case, actual, Care::Fresh);
        }
        let ruling = self.judge.rule(case, actual, Care::Fast)?;
        if matches!(ruling, Ruling::Wrong(Some(_))) {
            self.rejected = Some((case.input.clone(), actual.to_owned()));
        }
        Ok(ruling)
    }

    /// Runs the brute force again in a fresh process, and the checker and a second program if any.
    pub(super) fn review(&mut self, case: &Case) -> Result<Review> {
        self.reviewed = Some(case.input.clone());
        if let Some(fault) = self.disagreement(0, case)? {
            let is_official = self.problem.official_output(&case.input).is_some();
            return Ok(if !is_official && self.brute.step_down() {
                Review::Stale
            } else {
                Review::Unsound(fault)
            });
        }
        match self
            .judge
            .check(&case.input, &case.expected, &case.expected, Care::Fresh)?
        {
            Ruling::Right => {}
            Ruling::Void(fault) => return Ok(Review::Unsound(fault)),
            Ruling::Wrong(outcome) => {
                let checker = self
                    .problem
                    .checker
                    .as_ref()
                    .map_or(String::new(), Helper::name);
                let (brute, occasion) = (self.brute.helper.name(), on_input(&case.input));
                let words = outcome.as_ref().map_or(String::new(), last_words);
                return Ok(Review::Unsound(Error::Helper(tr!(
                    "{checker} rejects the answer of {brute} {occasion}{words}",
                    "{checker}에서 {brute}의 출력이 오답으로 판정됩니다. {occasion}{words}"
                ))));
            }
        }
        if let Some((_, actual)) = self.rejected.take_if(|(input, _)| *input == case.input) {
            match self.judge.rule(case, &actual, Care::Fresh)? {
                Ruling::Wrong(_) => {}
                Ruling::Void(fault) => return Ok(Review::Unsound(fault)),
                Ruling::Right => {
                    self.judge.step_down();
                    return Ok(Review::Stale);
                }
            }
        }
        let second = (1..self.problem.brutes.len())
            .find(|&index| self.problem.brutes[index].program().is_ok());
        Ok(
            match second
                .map(|index| self.disagreement(index, case))
                .transpose()?
                .flatten()
            {
                Some(fault) => Review::Unsound(fault),
                None => Review::Sound,
            },
        )
    }

    /// How one of the programs that should be right fails on a case, in a fresh process.
    pub(super) fn disagreement(&mut self, index: usize, case: &Case) -> Result<Option<Error>> {
        let helper = &self.problem.brutes[index];
        let outcome = Worker::new(helper).run_fresh(Request::stdin(&case.input))?;
        if index > 0 && matches!(outcome.end, End::OutOfTime | End::OutOfMemory) {
            // A slower second program has no opinion on a large input.
            return Ok(None);
        }
        let actual = match output(helper, outcome, || on_input(&case.input)) {
            Ok(actual) => actual,
            Err(fault) => return Ok(Some(fault)),
        };
        Ok(
            match self.judge.rule(case, actual.as_bytes(), Care::Fresh)? {
                Ruling::Right => None,
                Ruling::Void(fault) => Some(fault),
                Ruling::Wrong(_) => {
                    let (name, occasion) = (helper.name(), on_input(&case.input));
                    let (expected, actual) = (excerpt(&case.expected), excerpt(&actual));
                    let source = match (self.problem.official_output(&case.input), index) {
                        (Some(_), _) => tr!("the official output", "공식 출력"),
                        (None, 0) => tr!("its own earlier run", "앞서 실행한 결과"),
                        (None, _) => self.brute.helper.name(),
                    };
                    Some(Error::Helper(tr!(
                        "{name} disagrees with {source} {occasion}\nIt printed:{actual}\nin place of:{expected}",
                        "{name}의 출력이 다음과 다릅니다: {source}. {occasion}\n출력:{actual}\n기대한 출력:{expected}"
                    )))
                }
            },
        )
    }
}

fn output(helper: &Helper, outcome: Outcome, occasion: impl FnOnce() -> String) -> Result<String> {
    if !succeeded(&outcome) {
        return Err(helper.failure(&outcome, &occasion()));
    }
    Ok(String::from_utf8(outcome.stdout)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}
