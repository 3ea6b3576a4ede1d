//! Runs many edits on the known cases, and keeps those that pass them all.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::edit::{Hints, OUT_OF_STEPS, REACHED, Switch};
use crate::error::Result;
use crate::executor::{Bounds, End, Executor, Outcome};
use crate::problem::{Case, Limits};
use crate::run::ProcessExecutor;
use crate::search::Screen;
use crate::threads;

/// A step is a few milliseconds of the program's work, counted by its [`Switch`].
const MAX_STEPS: u32 = 256;
/// An edited program may take this many times the steps of the original.
const STEP_FACTOR: u32 = 4;
/// What no step counts, such as a huge power, is stopped by the CPU clock.
const BASE_TIME: Duration = Duration::from_millis(150);
const TIME_PER_STEP: Duration = Duration::from_millis(20);
const SPARE_OUTPUT_BYTES: usize = 64 << 10;
/// Gathering cases ends once the slow ones among them have taken this many steps.
const MAX_GATHERING_STEPS: u32 = 256;
/// At most so many cheaper cases go before a known failure.
const CHEAP_CASES: usize = 24;
/// A fix lies on the path of every failure. So many are traced.
const TRACED_FAILURES: usize = 4;

/// A case, and how the original program fares on it.
struct Test {
    case: Case,
    steps: u32,
    ends: bool,
    fails: bool,
}

impl Test {
    fn cost(&self) -> impl Ord + use<> {
        (!self.ends, self.steps, !self.case.is_small())
    }
}

pub(super) struct Filter<'a> {
    pub screen: Screen<'a>,
    pub switch: Switch<'a>,
    pub hints: Hints,
    limits: Limits,
    is_over: &'a (dyn Fn() -> bool + Sync),
    /// Those that reject the most edits at the least cost come first.
    tests: Vec<Test>,
}

impl<'a> Filter<'a> {
    pub(super) fn new(
        screen: Screen<'a>,
        switch: Switch<'a>,
        limits: Limits,
        is_over: &'a (dyn Fn() -> bool + Sync),
    ) -> Self {
        Self {
            screen,
            switch,
            hints: Hints::default(),
            limits,
            is_over,
            tests: Vec::new(),
        }
    }

    fn bounds(&self, case: &Case, steps: u32) -> Bounds {
        Bounds {
            time: BASE_TIME + TIME_PER_STEP * steps,
            memory_bytes: self.limits.memory_bytes,
            output_bytes: SPARE_OUTPUT_BYTES + 2 * case.expected.as_ref().map_or(4 << 20, Vec::len),
        }
    }

    /// Runs the unedited program with ever more steps.
    fn measure(&mut self, unedited: &mut dyn Executor, case: Case, max_steps: u32) -> Result<Test> {
        let (mut steps, mut outcome) = (1, Outcome::from(OUT_OF_STEPS));
        let mut bounds = self.bounds(&case, max_steps);
        // The first run may have to import large libraries.
        bounds.time += self.limits.time;
        loop {
            let choices = [self.switch.unedited(steps)];
            self.switch
                .run(unedited, &choices, case.text(), bounds, &mut |_, it| {
                    outcome.clone_from(it);
                    ControlFlow::Continue(())
                })?;
            if outcome.end != OUT_OF_STEPS || steps >= max_steps {
                break;
            }
            steps *= STEP_FACTOR;
        }
        let ends = ![OUT_OF_STEPS, End::OutOfTime].contains(&outcome.end);
        let fails = !self.screen.passes(&case, &outcome, bounds)?;
        if fails && ends {
            self.hints.add_failure(&case, &outcome.stdout);
        }
        // An endless loop on a small input says nothing of how long a right run takes.
        let steps = if ends || !case.is_small() { steps } else { 1 };
        Ok(Test {
            case,
            steps,
            ends,
            fails,
        })
    }

    /// Gathers the cases. Returns whether the unedited build fails as the original does.
    pub(super) fn start(&mut self, unedited: &mut dyn Executor, failing: Case) -> Result<bool> {
        let others = self.screen.small_cases(&failing)?;
        let first = self.measure(unedited, failing, MAX_STEPS)?;
        let (fails, mut spent) = (first.fails, 0);
        for case in others {
            if spent > MAX_GATHERING_STEPS || (self.is_over)() {
                break;
            }
            let test = self.measure(unedited, case, first.steps)?;
            spent += if test.ends {
                test.steps - 1
            } else {
                first.steps
            };
            self.tests.extend(test.ends.then_some(test));
        }
        (self.tests).sort_by_key(|it| (it.steps, !it.fails, it.case.text().len()));
        self.insert(first);
        Ok(fails)
    }

    /// Adds a case that refuted an edit which passed all the others.
    pub(super) fn add(&mut self, unedited: &mut dyn Executor, case: Case) -> Result<()> {
        let test = self.measure(unedited, case, MAX_STEPS)?;
        self.insert(test);
        Ok(())
    }

    fn insert(&mut self, test: Test) {
        let first = self.tests.iter().take(CHEAP_CASES);
        let place = first.take_while(|it| it.cost() < test.cost()).count();
        self.tests.insert(place, test);
    }

    /// The items whose run `is_kept` on each of the tests, which are given by their places. `choice` takes
    /// an item and the steps.
    fn retain(
        &self,
        executor: &mut dyn Executor,
        tests: impl Iterator<Item = usize>,
        mut items: Vec<usize>,
        choice: &dyn Fn(usize, u32) -> String,
        is_kept: &dyn Fn(usize, &Outcome, Bounds) -> Result<bool>,
    ) -> Result<Vec<usize>> {
        for test in tests {
            let Test { case, steps, .. } = &self.tests[test];
            let steps = steps * STEP_FACTOR;
            let choices: Vec<_> = items.iter().map(|&item| choice(item, steps)).collect();
            let (bounds, mut kept) = (self.bounds(case, steps), Vec::new());
            self.switch.run(
                executor,
                &choices,
                case.text(),
                bounds,
                &mut |index, outcome| {
                    let item = is_kept(test, outcome, bounds).map(|it| it.then_some(items[index]));
                    kept.extend(item.transpose());
                    match (self.is_over)() {
                        true => ControlFlow::Break(()),
                        false => ControlFlow::Continue(()),
                    }
                },
            )?;
            items = kept.into_iter().collect::<Result<_>>()?;
        }
        Ok(items)
    }

    /// The sites that the failing runs all come to.
    pub(super) fn trace(&self, unedited: &mut dyn Executor) -> Result<Vec<usize>> {
        let failures = (0..self.tests.len()).filter(|&it| self.tests[it].fails);
        let count = self.switch.site_count();
        let (mut firsts, mut last_width) = (vec![0], count);
        for &width in self.switch.probe_widths() {
            let parts = |&first: &usize| (first..count.min(first + last_width)).step_by(width);
            let probe = |first, steps| self.switch.probe(first, width, steps);
            firsts = self.retain(
                unedited,
                failures.clone().take(TRACED_FAILURES),
                firsts.iter().flat_map(parts).collect(),
                &probe,
                &|_, it, _| Ok(it.end == REACHED),
            )?;
            last_width = width;
        }
        Ok(firsts)
    }

    /// The edits, by their numbers, that pass every case. Each executor takes its share on a thread.
    pub(super) fn survivors(
        &self,
        executors: &mut [ProcessExecutor],
        edits: &[usize],
        choice: &(dyn Fn(usize, u32) -> String + Sync),
    ) -> Result<Vec<usize>> {
        let passes = |place: usize, outcome: &Outcome, bounds| {
            let test = &self.tests[place];
            // A failing run may have ended long before a right one can. The first cases stop endless loops.
            let is_undecided = outcome.end == OUT_OF_STEPS && test.fails && place > CHEAP_CASES;
            Ok(is_undecided || self.screen.passes(&test.case, outcome, bounds)?)
        };
        let count = executors.len();
        let executors = executors.iter_mut().enumerate().collect();
        let shares = threads::map(count, executors, |(first, executor)| {
            let share = edits.iter().copied().skip(first).step_by(count).collect();
            self.retain(executor, 0..self.tests.len(), share, choice, &passes)
        });
        let mut survivors = shares.into_iter().collect::<Result<Vec<_>>>()?.concat();
        survivors.sort_unstable();
        Ok(survivors)
    }
}
