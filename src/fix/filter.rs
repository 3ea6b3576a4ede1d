//! Runs many edits on the known cases, and keeps those that pass them all.

use std::ops::ControlFlow;
use std::time::Duration;

use super::Budget;
use crate::edit::{Choice, Edit, Hints, OUT_OF_STEPS, REACHED, Switch};
use crate::error::Result;
use crate::executor::{Bounds, End, Executor, Outcome};
use crate::problem::{Case, Limits};
use crate::search::Screen;

/// A step is a few milliseconds of the program's work, counted by its [`Switch`].
const MIN_STEPS: u32 = 1;
const MAX_STEPS: u32 = 256;
/// An edited program may take this many times the steps of the original.
const STEP_FACTOR: u32 = 4;
/// What no step counts, such as a huge power, is stopped by the CPU clock.
const BASE_TIME: Duration = Duration::from_millis(150);
const TIME_PER_STEP: Duration = Duration::from_millis(20);
const SPARE_OUTPUT_BYTES: usize = 64 << 10;
/// Each case on which the original does not end costs all its steps.
const MAX_UNFINISHED: usize = 12;
/// So many cheap cases go before a counterexample that is slow to run.
const CHEAP_CASES: usize = 24;
/// A fix lies on the path of every failure. So many are traced.
const TRACED_FAILURES: usize = 4;

struct Test {
    case: Case,
    /// What the original needs, or little if it never ends.
    steps: u32,
    original_fails: bool,
}

pub(super) struct Filter<'a> {
    pub screen: Screen<'a>,
    limits: Limits,
    budget: &'a Budget,
    /// Those that reject the most edits at the least cost come first.
    tests: Vec<Test>,
    pub hints: Hints,
}

impl<'a> Filter<'a> {
    pub(super) fn new(screen: Screen<'a>, limits: Limits, budget: &'a Budget) -> Self {
        let (tests, hints) = Default::default();
        Self {
            screen,
            limits,
            budget,
            tests,
            hints,
        }
    }

    fn bounds(&self, case: &Case, steps: u32) -> Bounds {
        Bounds {
            time: BASE_TIME + TIME_PER_STEP * steps,
            memory_bytes: self.limits.memory_bytes,
            output_bytes: SPARE_OUTPUT_BYTES + 2 * case.expected.as_ref().map_or(4 << 20, Vec::len),
        }
    }

    /// Runs each choice on the case, and returns the indices of those whose outcome `is_kept`.
    fn run(
        &self,
        executor: &mut dyn Executor,
        choices: Vec<Choice>,
        case: &Case,
        bounds: Bounds,
        mut is_kept: impl FnMut(&Outcome) -> Result<bool>,
    ) -> Result<Vec<usize>> {
        let mut kept = Ok(Vec::new());
        Choice::with_requests(&choices, case.text(), |requests| {
            executor.run_fast(requests, bounds, &mut |index, outcome| {
                match (is_kept(outcome), &mut kept) {
                    (Ok(true), Ok(kept)) => kept.push(index),
                    (Err(error), kept) => *kept = Err(error),
                    _ => {}
                }
                match kept.is_err() || self.budget.is_over() {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            })
        })?;
        kept
    }

    /// Runs the unedited program with ever more steps. Also says whether it ended.
    fn measure(
        &mut self,
        executor: &mut dyn Executor,
        switch: &Switch<'_>,
        case: Case,
        mut steps: u32,
        max_steps: u32,
    ) -> Result<(Test, bool)> {
        let mut outcome = Outcome::from(OUT_OF_STEPS);
        let mut bounds;
        loop {
            bounds = self.bounds(&case, steps);
            // The first run may have to import large libraries.
            bounds.time += self.limits.time;
            self.run(
                executor,
                vec![switch.unedited(steps)],
                &case,
                bounds,
                |it| {
                    outcome.clone_from(it);
                    Ok(true)
                },
            )?;
            if outcome.end != OUT_OF_STEPS || steps >= max_steps {
                break;
            }
            steps *= STEP_FACTOR;
        }
        let has_ended = ![OUT_OF_STEPS, End::OutOfTime].contains(&outcome.end);
        let original_fails = self.screen.verdict(&case, &outcome, bounds)?.is_failure();
        if original_fails && has_ended {
            let text = |bytes| String::from_utf8_lossy(bytes);
            let expected = text(case.expected.as_deref().unwrap_or_default());
            self.hints
                .add_failure(case.text(), &expected, &text(&outcome.stdout));
        }
        let steps = if has_ended || !case.is_small() {
            steps
        } else {
            MIN_STEPS
        };
        Ok((
            Test {
                case,
                steps,
                original_fails,
            },
            has_ended,
        ))
    }

    /// Gathers the cases. Returns whether the build with the switch fails as the original does.
    pub(super) fn start(
        &mut self,
        executor: &mut dyn Executor,
        switch: &Switch<'_>,
        counterexample: Case,
    ) -> Result<bool> {
        let others = self.screen.small_cases(&counterexample)?;
        let (first, has_ended) =
            self.measure(executor, switch, counterexample, MIN_STEPS, MAX_STEPS)?;
        let is_costly = !has_ended || !first.case.is_small() || first.steps > MIN_STEPS;
        let (mut unfinished, mut spent) = (0, 0);
        for case in others {
            if unfinished == MAX_UNFINISHED || spent > 2 * MAX_STEPS || self.budget.is_over() {
                break;
            }
            let (test, has_ended) = self.measure(executor, switch, case, MIN_STEPS, first.steps)?;
            unfinished += usize::from(!has_ended);
            spent += test.steps - MIN_STEPS;
            self.tests.extend(has_ended.then_some(test));
        }
        self.tests
            .sort_by_key(|test| (test.steps, !test.original_fails, test.case.text().len()));
        let cheaper = self
            .tests
            .iter()
            .take_while(|test| test.steps <= first.steps)
            .count();
        let (place, fails) = (
            if is_costly {
                cheaper.min(CHEAP_CASES)
            } else {
                0
            },
            first.original_fails,
        );
        self.tests.insert(place, first);
        Ok(fails)
    }

    /// Adds a case that refuted an edit which passed all the others.
    pub(super) fn add(
        &mut self,
        executor: &mut dyn Executor,
        switch: &Switch<'_>,
        case: Case,
    ) -> Result<()> {
        let (test, _) = self.measure(executor, switch, case, MIN_STEPS, MAX_STEPS)?;
        let is_cheap = test.case.is_small() && test.steps == MIN_STEPS;
        let place = if is_cheap {
            self.tests.len().min(CHEAP_CASES)
        } else {
            self.tests.len()
        };
        self.tests.insert(place, test);
        Ok(())
    }

    /// The sites that the failing runs all come to.
    pub(super) fn trace(
        &self,
        executor: &mut dyn Executor,
        switch: &Switch<'_>,
    ) -> Result<Vec<usize>> {
        let mut sites: Vec<usize> = (0..switch.site_count()).collect();
        for test in self
            .tests
            .iter()
            .filter(|test| test.original_fails)
            .take(TRACED_FAILURES)
        {
            let probes = sites
                .iter()
                .map(|&site| switch.probe(site, test.steps))
                .collect();
            let bounds = self.bounds(&test.case, test.steps);
            let reached = self.run(executor, probes, &test.case, bounds, |it| {
                Ok(it.end == REACHED)
            })?;
            sites = reached.into_iter().map(|index| sites[index]).collect();
        }
        Ok(sites)
    }

    /// The edits that pass every case. Each comes with the number that it was built with.
    pub(super) fn survivors<'e>(
        &self,
        executor: &mut dyn Executor,
        switch: &Switch<'_>,
        mut edits: Vec<(usize, &'e Edit)>,
    ) -> Result<Vec<(usize, &'e Edit)>> {
        for Test { case, steps, .. } in &self.tests {
            if edits.is_empty() {
                break;
            }
            let steps = steps * STEP_FACTOR;
            let choices = edits
                .iter()
                .map(|&(number, edit)| switch.choose(number, edit, steps))
                .collect();
            let bounds = self.bounds(case, steps);
            let passes = |it: &Outcome| Ok(!self.screen.verdict(case, it, bounds)?.is_failure());
            let passed = self.run(executor, choices, case, bounds, passes)?;
            edits = passed.into_iter().map(|index| edits[index]).collect();
        }
        Ok(edits)
    }

    /// Whether a program that has a build of its own passes every case.
    pub(super) fn passes(&self, executor: &mut dyn Executor) -> Result<bool> {
        for Test { case, steps, .. } in &self.tests {
            let bounds = self.bounds(case, steps * STEP_FACTOR);
            let passes = |it: &Outcome| Ok(!self.screen.verdict(case, it, bounds)?.is_failure());
            if self
                .run(executor, vec![Choice::default()], case, bounds, passes)?
                .is_empty()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
