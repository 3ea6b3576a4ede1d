//! The evidence for a diagnosis: what the solution printed on many inputs.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::error::Result;
use crate::findings::Verdict;
use crate::problem::{Case, Input, InputSpace, Problem, Scale, Timeout};
use crate::random::{Random, random_at};
use crate::search::confirm::Failure;
use crate::search::worker::Worker;

/// Nominal time for one round of probes.
const ROUND_TIME: Duration = Duration::from_millis(400);
/// The clock ends a round whose oracle or solution is slow.
const ROUND_EFFORT: Duration = Duration::from_secs(1);
const BATCH: usize = 16;
const TINIEST_PROBES: usize = 8;
/// How many of a generator's inputs stand in for random ones.
const GENERATED_PROBES: u64 = 32;
/// Each hang costs a timeout, so probing ends after a few.
const MAX_LIMITS_MET: usize = 4;
/// Debugging output can be long, and hundreds of probes are kept.
const MAX_OUTPUT_BYTES: usize = 64 << 10;
pub(super) const PROBE_SIDE: usize = 10;

pub(super) struct Probe {
    pub input: String,
    pub expected: String,
    pub verdict: Verdict,
    pub output: String,
    pub is_small: bool,
}

impl Probe {
    fn new(case: &Case, verdict: Verdict, output: &[u8]) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            input: case.text().to_owned(),
            expected: text(case.expected.as_deref().unwrap_or_default()),
            verdict,
            output: text(output),
            is_small: case.is_small(),
        }
    }

    pub(super) fn fails(&self) -> bool {
        self.verdict.is_failure()
    }

    pub(super) fn has_finished(&self) -> bool {
        matches!(self.verdict, Verdict::NoneFound | Verdict::WrongAnswer)
    }
}

pub(super) struct Probes {
    /// The counterexample comes first.
    pub all: Vec<Probe>,
    pub random: Random,
    /// No pass could make the counterexample smaller.
    pub is_shrunk: bool,
    seen: HashSet<String>,
    mutants: HashSet<String>,
    limits_met: usize,
}

impl Probes {
    /// Runs the stored inputs, which tell the known mistakes apart, and inputs near and far.
    pub(super) fn take(
        worker: &mut Worker<'_>,
        failure: &Failure,
        is_shrunk: bool,
    ) -> Result<Self> {
        let (problem, execution) = (worker.context.problem, &failure.execution);
        let mut probes = Self {
            all: vec![Probe::new(
                failure.case(),
                execution.verdict,
                &execution.outcome.stdout,
            )],
            random: random_at(!worker.context.options.seed, 1),
            seen: HashSet::from([failure.case().text().to_owned()]),
            mutants: HashSet::new(),
            limits_met: 0,
            is_shrunk,
        };
        let mut inputs = problem.stored();
        inputs.retain(|input| input.is_small());
        if let Some(space) = problem.space.as_deref() {
            // Random inputs may all be too much for a program that floods its output or hangs.
            let tiniest = space
                .enumerate()
                .take(TINIEST_PROBES)
                .filter(|it| problem.fits(it));
            inputs.extend(tiniest.map(|input| problem.made(input)));
            let drawn =
                (0..round_size(worker)).filter_map(|draw| probes.draw(problem, space, draw));
            inputs.extend(drawn.map(|input| problem.made(input)));
        } else if !execution.verdict.is_limit() {
            inputs.extend(problem.first_generated(GENERATED_PROBES));
        }
        probes.run(worker, inputs)?;
        Ok(probes)
    }

    pub(super) fn finding(&self) -> &Probe {
        &self.all[0]
    }

    pub(super) fn failures(&self) -> impl Iterator<Item = &Probe> {
        self.all.iter().filter(|probe| probe.fails())
    }

    /// A random input, or every fourth time a mutant of a small failing one.
    pub(super) fn draw(
        &mut self,
        problem: &Problem,
        space: &dyn InputSpace,
        draw: usize,
    ) -> Option<String> {
        let scale = |max_side| Scale {
            max_side,
            ..Scale::FULL
        };
        let parents = || {
            self.all
                .iter()
                .filter(|probe| probe.fails() && probe.is_small)
        };
        let parent = draw
            .is_multiple_of(4)
            .then(|| parents().nth(draw / 4 % parents().count().max(1)));
        let Some(Probe { input, .. }) = parent.flatten() else {
            return space.random(&mut self.random, scale(PROBE_SIDE), &[]);
        };
        let max_side = PROBE_SIDE.max(problem.layout.side(input) + 1);
        let mutant = space.mutate(input, &mut self.random, scale(max_side))?;
        self.mutants.insert(mutant.clone());
        Some(mutant)
    }

    /// Whether it was made from a failing input, and so shares most of that one's properties.
    pub(super) fn is_mutant(&self, probe: &Probe) -> bool {
        self.mutants.contains(&probe.input)
    }

    pub(super) fn is_new(&self, input: &str) -> bool {
        !self.seen.contains(input)
    }

    pub(super) fn run(&mut self, worker: &mut Worker<'_>, mut inputs: Vec<Input>) -> Result<()> {
        inputs.retain(|input| self.seen.insert(input.text.clone()));
        let (context, mut inputs) = (worker.context, inputs.into_iter().peekable());
        let effort = context.effort(ROUND_EFFORT);
        let mut size = 1;
        while inputs.peek().is_some()
            && self.limits_met < MAX_LIMITS_MET
            && !effort.is_spent()
            && !context.is_interrupted()
        {
            let mut cases = context.usable(inputs.by_ref().take(size), Timeout::Short)?;
            cases.retain(|case| {
                context.problem.can_check(case) || self.finding().verdict != Verdict::WrongAnswer
            });
            self.run_cases(worker, &cases)?;
            size = BATCH.min(2 * size);
        }
        Ok(())
    }

    fn run_cases(&mut self, worker: &mut Worker<'_>, cases: &[Case]) -> Result<()> {
        let are_small = cases.iter().all(|case| case.is_small());
        let time = if are_small {
            worker.short_timeout()
        } else {
            worker.context.options.limits.time
        };
        worker.screen(
            cases,
            worker.bounds(time, cases),
            |index, verdict, outcome| {
                self.limits_met += usize::from(verdict.is_limit());
                // A short timeout proves nothing, unless the finding is one too.
                if outcome.stdout.len() <= MAX_OUTPUT_BYTES
                    && (!verdict.is_limit() || self.finding().verdict.is_limit())
                {
                    self.all
                        .push(Probe::new(&cases[index], verdict, &outcome.stdout));
                }
                if self.limits_met < MAX_LIMITS_MET {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            },
        )
    }
}

pub(super) fn round_size(worker: &Worker<'_>) -> usize {
    worker.cost().runs_in(ROUND_TIME).clamp(24, 400)
}

#[cfg(test)]
impl Probes {
    /// Runs that printed the second text where the first is right.
    pub(super) fn of_outputs(outputs: &[(&str, &str)]) -> Self {
        let probe = |&(expected, output): &(&str, &str)| Probe {
            input: String::new(),
            expected: expected.to_owned(),
            verdict: if expected == output {
                Verdict::NoneFound
            } else {
                Verdict::WrongAnswer
            },
            output: output.to_owned(),
            is_small: true,
        };
        Self {
            all: outputs.iter().map(probe).collect(),
            random: random_at(0, 0),
            is_shrunk: true,
            seen: HashSet::new(),
            mutants: HashSet::new(),
            limits_met: 0,
        }
    }
}
