//! Cases and quick verdicts for trying many programs on the same inputs, as the search for a fix does.

use std::time::Duration;

use super::Options;
use super::context::Context;
use super::worker::judge;
use crate::error::Result;
use crate::executor::{Bounds, Mode, Outcome};
use crate::problem::{Case, Problem, Stage, Timeout};
use crate::random::random_at;

const GENERATED: u64 = 320;
const MUTANTS: u64 = 80;
const BATCH: usize = 16;
/// The clock ends the drawing where the right program is slow.
const EFFORT: Duration = Duration::from_secs(1);

pub(crate) struct Screen<'a>(Context<'a>);

impl<'a> Screen<'a> {
    pub(crate) fn new(problem: &'a Problem, options: &'a Options) -> Self {
        Self(Context::new(problem, options, &|_| {}))
    }

    /// `None` if no output for this input could be called right.
    pub(crate) fn case(&self, input: &str) -> Result<Option<Case>> {
        let problem = self.0.problem;
        // A test has its official answer.
        let stored = problem.stored().into_iter().find(|it| it.text == input);
        let input = stored.unwrap_or_else(|| problem.given(input.to_owned()));
        let case = self.0.usable([input], Timeout::Long)?.pop();
        Ok(case.filter(|case| problem.can_check(case)))
    }

    /// Small cases with answers: the stored ones, some near `failing`, and generated ones.
    pub(crate) fn small_cases(&self, failing: &Case) -> Result<Vec<Case>> {
        let (context, problem) = (&self.0, self.0.problem);
        let space = problem.space.as_deref().filter(|_| failing.is_small());
        let mutants = (0..MUTANTS).filter_map(|number| {
            let random = &mut random_at(!context.options.seed, number);
            Some(problem.made(space?.mutate(failing.text(), random, problem.scale())?))
        });
        let inputs: Vec<_> = problem
            .stored()
            .into_iter()
            .chain(mutants)
            .filter(|it| it.is_small())
            .collect();
        let (effort, mut cases) = (context.effort(EFFORT), Vec::new());
        for batch in inputs.chunks(BATCH).take_while(|_| !effort.is_spent()) {
            cases.extend(context.usable(batch.to_vec(), Timeout::Short)?);
        }
        let generated = GENERATED * problem.round_length(Stage::Generated).min(1);
        for first in (0..generated)
            .step_by(BATCH)
            .take_while(|_| !effort.is_spent())
        {
            cases.extend(context.draw_cases(Stage::Generated, first..first + BATCH as u64)?);
        }
        let mut seen = std::collections::HashSet::from([failing.text().to_owned()]);
        cases.retain(|case| {
            case.is_small() && problem.can_check(case) && seen.insert(case.text().to_owned())
        });
        Ok(cases)
    }

    pub(crate) fn passes(&self, case: &Case, outcome: &Outcome, bounds: Bounds) -> Result<bool> {
        let (verdict, _) = judge(&self.0, case, outcome, bounds, Mode::Fast)?;
        Ok(!verdict.is_failure())
    }
}
