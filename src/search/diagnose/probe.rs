//! The evidence for a diagnosis: what the solution printed on many inputs.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::error::Result;
use crate::problem::builtin::{BuiltIn, Random, random_at};
use crate::search::confirm::Conviction;
use crate::search::worker::{SMALL_INPUT_BYTES, Worker};
use crate::search::{Case, Verdict};

/// Nominal time for one round of probes.
const ROUND_TIME: Duration = Duration::from_millis(400);
/// Each hang costs a timeout, so probing ends after a few.
const MAX_RUNAWAYS: usize = 4;
/// Debugging output can be long, and hundreds of probes are kept.
const MAX_OUTPUT_BYTES: usize = 64 << 10;
pub(super) const PROBE_SIDE: usize = 10;

pub(super) struct Probe {
    pub case: Case,
    pub verdict: Verdict,
    pub output: String,
}

impl Probe {
    pub(super) fn fails(&self) -> bool {
        self.verdict.is_failure()
    }

    pub(super) fn is_small(&self) -> bool {
        self.case.input.len() <= SMALL_INPUT_BYTES
    }
}

pub(super) struct Probes {
    /// The counterexample comes first.
    pub all: Vec<Probe>,
    pub random: Random,
    seen: HashSet<String>,
    mutants: HashSet<String>,
    runaways: usize,
}

impl Probes {
    /// Runs the corpus, which tells the known mistakes apart, and inputs near and far.
    pub(super) fn take(
        worker: &mut Worker<'_>,
        conviction: &Conviction,
        seed: u64,
    ) -> Result<Self> {
        let Conviction {
            case,
            verdict,
            outcome,
            ..
        } = conviction;
        let output = String::from_utf8_lossy(&outcome.stdout).into_owned();
        let mut probes = Self {
            all: vec![Probe {
                case: case.clone(),
                verdict: *verdict,
                output,
            }],
            random: random_at(!seed, 1),
            seen: HashSet::from([case.input.clone()]),
            mutants: HashSet::new(),
            runaways: 0,
        };
        let count = round_size(worker);
        let mut inputs = worker.task.stored_inputs();
        inputs.retain(|input| input.len() <= SMALL_INPUT_BYTES);
        if let Some(model) = worker.task.model() {
            inputs.extend((0..count).map(|draw| probes.draw(model, draw)));
        } else if !verdict.is_runaway() {
            let mut cases = vec![Case::default(); count.min(32)];
            let filled = worker.examiner.generate(seed, 0, &mut cases)?;
            cases.truncate(filled);
            cases.retain(|case| probes.seen.insert(case.input.clone()));
            probes.run_cases(worker, &cases)?;
        }
        probes.run(worker, inputs)?;
        Ok(probes)
    }

    pub(super) fn finding(&self) -> &Probe {
        &self.all[0]
    }

    /// A random input, or every fourth time a mutant of a small failing one.
    pub(super) fn draw(&mut self, model: &dyn BuiltIn, draw: usize) -> String {
        let mut input = String::new();
        let parents = || {
            self.all
                .iter()
                .filter(|probe| probe.fails() && probe.is_small())
        };
        let parent = draw
            .is_multiple_of(4)
            .then(|| parents().nth(draw / 4 % parents().count().max(1)))
            .flatten();
        match parent {
            Some(Probe { case, .. }) => {
                let max_side = PROBE_SIDE.max(model.size(&case.input).side + 1);
                model.mutate(&case.input, &mut self.random, max_side, &mut input);
                self.mutants.insert(input.clone());
            }
            None => model.random(&mut self.random, PROBE_SIDE, &mut input),
        }
        input
    }

    /// Whether it was made from a failing input, and so shares most of that one's properties.
    pub(super) fn is_mutant(&self, probe: &Probe) -> bool {
        self.mutants.contains(&probe.case.input)
    }

    pub(super) fn is_new(&self, input: &str) -> bool {
        !self.seen.contains(input)
    }

    pub(super) fn run(&mut self, worker: &mut Worker<'_>, inputs: Vec<String>) -> Result<()> {
        let mut cases = Vec::new();
        for input in inputs {
            if self.seen.insert(input.clone()) {
                cases.extend(worker.case(input)?);
            }
        }
        self.run_cases(worker, &cases)
    }

    fn run_cases(&mut self, worker: &mut Worker<'_>, cases: &[Case]) -> Result<()> {
        if self.runaways >= MAX_RUNAWAYS {
            return Ok(());
        }
        let small = cases
            .iter()
            .all(|case| case.input.len() <= SMALL_INPUT_BYTES);
        let time = if small {
            worker.patience()
        } else {
            worker.allowance.time
        };
        worker.screen(
            cases,
            worker.allowance.bounds(time, cases),
            |index, verdict, outcome| {
                if verdict.is_runaway() {
                    self.runaways += 1;
                }
                // A timeout on a short patience proves nothing, unless the finding is one too.
                if outcome.stdout.len() <= MAX_OUTPUT_BYTES
                    && (!verdict.is_runaway() || self.all[0].verdict.is_runaway())
                {
                    let output = String::from_utf8_lossy(&outcome.stdout).into_owned();
                    self.all.push(Probe {
                        case: cases[index].clone(),
                        verdict,
                        output,
                    });
                }
                if self.runaways < MAX_RUNAWAYS {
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
