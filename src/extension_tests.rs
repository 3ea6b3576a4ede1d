//! A new source of inputs and a new executor work without a change to `search`.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::builtin::{self, BuiltIn};
use crate::error::Result;
use crate::executor::{Bounds, Cost, End, Executor, Outcome, Request, RunnerKind};
use crate::findings::{Findings, Legality, Verdict};
use crate::problem::compare::{Decimals, Words};
use crate::problem::{
    Answer, CrossCheck, Draw, Drawn, Input, LimitBasis, Oracle, Problem, Provenance, Source, Stage,
    StatedLimits, StoredInputs, Timeout,
};
use crate::search::{self, Options};

fn fire() -> &'static BuiltIn {
    builtin::find("fire").unwrap()
}

/// Solves fire, rightly unless a predicate holds. Its fast runs can have a predicate of their own.
struct Simulated {
    fails_fresh: fn(&str) -> bool,
    fails_fast: Option<fn(&str) -> bool>,
}

fn outcome(request: Request<'_>, fails: fn(&str) -> bool) -> Outcome {
    let mut output = String::new();
    (fire().solve)(request.stdin, &mut output).unwrap();
    if fails(str::from_utf8(request.stdin).unwrap()) {
        output = "wrong".to_owned();
    }
    Outcome {
        stdout: output.into_bytes(),
        ..End::Exited(0).into()
    }
}

impl Executor for Simulated {
    fn run_fresh(&mut self, request: Request<'_>, _: Bounds) -> Result<Outcome> {
        Ok(outcome(request, self.fails_fresh))
    }

    fn run_fast(
        &mut self,
        requests: &[Request<'_>],
        _: Bounds,
        each: &mut dyn FnMut(usize, &Outcome) -> ControlFlow<()>,
    ) -> Result<()> {
        let fails = self.fails_fast.unwrap_or(self.fails_fresh);
        let _ = (requests.iter().enumerate())
            .try_for_each(|(index, &request)| each(index, &outcome(request, fails)));
        Ok(())
    }

    fn runner(&self) -> RunnerKind {
        self.fails_fast
            .map_or(RunnerKind::FreshProcess, |_| RunnerKind::Resident)
    }

    fn step_down(&mut self) {
        self.fails_fast = None;
    }

    fn cost(&self, runner: RunnerKind) -> Cost {
        let micros = if runner == RunnerKind::Resident {
            100
        } else {
            2000
        };
        Cost {
            per_run: Duration::from_micros(micros),
            per_kilobyte: Duration::ZERO,
        }
    }
}

fn hunt(problem: &Problem, mut executor: Simulated) -> Findings {
    let options = Options {
        cases: Some(400),
        diagnoses: false,
        ..Options::new(problem, 1)
    };
    search::hunt(problem, &mut executor, &options, &|_| {}).unwrap()
}

/// Corridors that grow by one cell each.
struct Corridors;

impl Source for Corridors {
    fn stage(&self) -> Stage {
        Stage::Generated
    }

    fn count(&self) -> u64 {
        2
    }

    fn draw(&self, draws: &[Draw<'_>]) -> Result<Vec<Drawn>> {
        let corridor = |floor: usize| format!("1 {}\nJ{}\n", floor + 1, ".".repeat(floor));
        let input = |draw: &Draw<'_>| {
            Drawn::Input(Input::made(
                corridor(draw.index as usize),
                Legality::BuiltIn,
            ))
        };
        Ok(draws.iter().map(input).collect())
    }
}

#[test]
fn a_new_source_finds_what_the_others_miss() {
    let solution = || Simulated {
        fails_fresh: |input| input.starts_with("1 37\n"),
        fails_fast: None,
    };
    let mut problem = Problem::built_in(fire(), Some(6));
    assert_eq!(hunt(&problem, solution()).facts.verdict, Verdict::NoneFound);
    problem.sources.push(Box::new(Corridors));
    let facts = hunt(&problem, solution()).facts;
    assert_eq!(facts.verdict, Verdict::WrongAnswer);
    assert!(facts.input.unwrap().starts_with("1 37\n"));
}

#[test]
fn a_new_executor_is_searched_and_shrunk_on() {
    let fails = |input: &str| input.matches('F').count() >= 2;
    let facts = hunt(
        &Problem::built_in(fire(), Some(6)),
        Simulated {
            fails_fresh: fails,
            fails_fast: Some(fails),
        },
    )
    .facts;
    assert_eq!(
        facts.input.unwrap().matches(['.', '#', 'J', 'F']).count(),
        3
    );
    assert_eq!(
        (facts.smallest, facts.runner),
        (true, Some(RunnerKind::Resident))
    );
}

#[test]
fn a_fast_runner_can_neither_invent_nor_hide_a_failure() {
    let problem = Problem::built_in(fire(), Some(6));
    let invented = hunt(
        &problem,
        Simulated {
            fails_fresh: |_| false,
            fails_fast: Some(|_| true),
        },
    )
    .facts;
    assert_eq!(
        (invented.verdict, invented.cases),
        (Verdict::NoneFound, 400)
    );
    let hidden = hunt(
        &problem,
        Simulated {
            fails_fresh: |input| input.contains('F'),
            fails_fast: Some(|_| false),
        },
    )
    .facts;
    assert_eq!(hidden.verdict, Verdict::WrongAnswer);
    assert_eq!(
        [invented.runner, hidden.runner],
        [Some(RunnerKind::FreshProcess); 2]
    );
}

/// Answers a third of its input, but no second look confirms that for 3.
struct Thirds;

impl Oracle for Thirds {
    fn answer(&self, _: &Problem, inputs: &[&Input], _: Timeout) -> Result<Vec<Answer>> {
        let answer = if inputs[0].text == "3\n" {
            "1"
        } else {
            "0.3333333"
        };
        Ok(vec![Answer::Known(answer.into())])
    }

    fn cross_check(&self, _: &Problem, input: &Input, _: &[u8]) -> Result<CrossCheck> {
        Ok(match &*input.text {
            "3\n" => CrossCheck::Stale,
            _ => CrossCheck::Confirmed(Provenance::official(input)),
        })
    }
}

/// Over its time limit on 3, and inexact on 1.
struct SlowAndInexact;

impl Executor for SlowAndInexact {
    fn run_fresh(&mut self, request: Request<'_>, _: Bounds) -> Result<Outcome> {
        let (output, milliseconds) = match request.stdin {
            b"3\n" => ("1", 1500),
            _ => ("0.3333338", 1),
        };
        Ok(Outcome {
            stdout: output.into(),
            cpu_time: Duration::from_millis(milliseconds),
            ..End::Exited(0).into()
        })
    }

    fn run_fast(
        &mut self,
        requests: &[Request<'_>],
        bounds: Bounds,
        each: &mut dyn FnMut(usize, &Outcome) -> ControlFlow<()>,
    ) -> Result<()> {
        let _ = each(0, &self.run_fresh(requests[0], bounds)?);
        Ok(())
    }

    fn runner(&self) -> RunnerKind {
        RunnerKind::FreshProcess
    }

    fn step_down(&mut self) {}

    fn cost(&self, _: RunnerKind) -> Cost {
        Cost {
            per_run: Duration::from_millis(2),
            per_kilobyte: Duration::ZERO,
        }
    }
}

#[test]
fn a_slow_run_that_cannot_be_reported_does_not_hide_an_unstated_tolerance() {
    let like = Problem::built_in(fire(), None);
    let limits = StatedLimits {
        time: LimitBasis::Exact,
        ..like.limits
    };
    let tests = ["1\n", "3\n"].map(|it| Input::stored(it.to_owned(), Legality::Given));
    let problem = Problem {
        sources: vec![Box::new(StoredInputs(tests.into()))],
        oracle: Some(Box::new(Thirds)),
        checker: Box::new(Words {
            decimals: Decimals::Inferred(true.into()),
            ..Words::default()
        }),
        ..Problem::blank(like.label, limits)
    };
    let options = Options::new(&problem, 1);
    let findings =
        search::run_tests(&problem, &mut SlowAndInexact, &options, &|_| false, &|_| {}).unwrap();
    assert_eq!(findings.facts.verdict, Verdict::Undecided);
    assert_eq!(findings.facts.input.as_deref(), Some("1\n"));
    assert_eq!(findings.doubts[0].id(), "tolerance");
}
