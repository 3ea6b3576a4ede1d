//! The right outputs, from the user's brute force or a folder's right programs.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::checker::ProgramChecker;
use super::helper::{BOUNDS, Helper, ending, last_words, succeeded};
use crate::error::Result;
use crate::executor::{Bounds, End, Mode, Outcome, Request};
use crate::findings::{Fault, FaultKind, OracleKind, Trust, excerpt};
use crate::problem::compare::same_words;
use crate::problem::{Answer, Check, CrossCheck, Input, Oracle, Problem, Provenance, Timeout};

const SHORT_TIMEOUT: Duration = Duration::from_millis(200);
const MEDIUM_TIMEOUT: Duration = Duration::from_secs(5);
/// A program that is wrong by chance may well be so twice, so a quick one is asked this often.
const REPEATS: usize = 24;
const REPEAT_TIME: Duration = Duration::from_secs(1);
/// How many of a package's other accepted submissions are asked.
const MAX_JURORS: usize = 6;

pub(super) struct ProgramOracle {
    /// The first gives the answers, and the next that builds has to agree before anyone is accused.
    programs: Vec<Arc<Helper>>,
    checker: Option<ProgramChecker>,
    /// What the judge allows.
    time_limit: Duration,
    /// What the first takes on the smallest input, as for a sieve. A short timeout comes on top.
    startup: OnceLock<Duration>,
}

/// What a program in a fresh process makes of an answer.
pub(super) enum Opinion {
    Agrees,
    /// It is too slow for this input.
    None,
    Prints(Vec<u8>),
    Fails(Box<Fault>),
}

impl ProgramOracle {
    /// There must be at least one program.
    pub(super) fn new(
        programs: Vec<Arc<Helper>>,
        checker: Option<ProgramChecker>,
        time_limit: Duration,
    ) -> Self {
        Self {
            programs,
            checker,
            time_limit,
            startup: OnceLock::new(),
        }
    }

    fn bounds(&self, timeout: Timeout) -> Bounds {
        let startup = self.startup.get().copied().unwrap_or_default();
        let time = match timeout {
            Timeout::Short => SHORT_TIMEOUT + 2 * startup,
            Timeout::Medium if self.answers_all_tests() => MEDIUM_TIMEOUT.min(self.time_limit),
            _ => time_allowed(timeout),
        };
        Bounds { time, ..BOUNDS }
    }

    fn measure_startup(&self, problem: &Problem) -> Duration {
        let smallest = problem
            .examples()
            .iter()
            .min_by_key(|input| problem.layout.size(&input.text));
        let run = |input: &Input| {
            self.programs[0].run_fresh(Request::stdin(&input.text), self.bounds(Timeout::Medium))
        };
        smallest
            .and_then(|input| run(input).ok())
            .map_or(Duration::ZERO, |outcome| outcome.cpu_time)
    }

    fn read_answer(&self, input: &Input, outcome: Outcome) -> Result<Answer> {
        let name = &self.programs[0].name;
        if matches!(outcome.end, End::OutOfTime | End::OutOfMemory) {
            return Ok(Answer::TooSlow);
        }
        if !succeeded(&outcome) {
            return Ok(Answer::Failed(failure(&self.programs[0], input, &outcome)));
        }
        // On an input that may be illegal, no answer or a rejected one is a sign that it is.
        if input.is_guessed() {
            let fault = if outcome.stdout.trim_ascii().is_empty() {
                Some(input.fault(name.clone(), FaultKind::PrintsNothing, String::new()))
            } else {
                self.checker_fault(input, &outcome.stdout, Mode::Fast)?
            };
            if let Some(fault) = fault {
                return Ok(Answer::Failed(Box::new(fault)));
            }
        }
        Ok(Answer::Known(outcome.stdout))
    }

    /// Why the checker does not take the right answer.
    fn checker_fault(&self, input: &Input, expected: &[u8], mode: Mode) -> Result<Option<Fault>> {
        match &self.checker {
            Some(checker) => {
                rejection_of_answer(checker, Some(&self.programs[0]), input, expected, mode)
            }
            None => Ok(None),
        }
    }

    /// Undefined behaviour on this input, unless the program has it on a sample too, where it does
    /// no harm.
    fn undefined_behaviour(&self, problem: &Problem, input: &Input) -> Result<Option<Fault>> {
        let program = &self.programs[0];
        let Some(report) = program.run_sanitized(&input.text)? else {
            return Ok(None);
        };
        for sample in problem.stored().iter().filter(|it| it.official.is_some()) {
            let other = program.run_sanitized(&sample.text)?;
            if other.is_some_and(|other| other.location == report.location) {
                return Ok(None);
            }
        }
        let line = report.location.map(|line| line.number);
        let (kind, message) = (FaultKind::Undefined { line }, excerpt(&report.fault));
        Ok(Some(input.fault(program.name.clone(), kind, message)))
    }

    /// Adds to `supporters` the other programs that agree, up to the first that does not.
    fn poll(
        &self,
        problem: &Problem,
        input: &Input,
        expected: &[u8],
        supporters: &mut Vec<String>,
    ) -> Result<Option<Box<Fault>>> {
        let author = input
            .official
            .is_none()
            .then(|| self.programs[0].name.path.clone());
        let others = self.programs.iter().skip(usize::from(author.is_some()));
        let others = others.filter(|program| program.program().is_ok());
        let bounds = Bounds {
            time: MEDIUM_TIMEOUT,
            ..BOUNDS
        };
        for program in others.take(if self.programs[0].name.trust == Trust::Jury {
            MAX_JURORS
        } else {
            1
        }) {
            match opinion(problem, program, input, expected, bounds)? {
                Opinion::Agrees => supporters.push(program.name.path.clone()),
                Opinion::None => {}
                Opinion::Fails(fault) => return Ok(Some(fault)),
                Opinion::Prints(actual) => {
                    return Ok(Some(Box::new(disagreement(
                        program, input, author, expected, &actual,
                    ))));
                }
            }
        }
        Ok(None)
    }

    /// Whether the first program gives its answer again.
    fn repeat(
        &self,
        problem: &Problem,
        input: &Input,
        expected: &[u8],
    ) -> Result<Option<CrossCheck>> {
        let program = &self.programs[0];
        let unstable = |actual: &[u8]| {
            let [expected, actual] = [expected, actual].map(shown);
            let fault = input.fault(
                program.name.clone(),
                FaultKind::Unstable { expected, actual },
                String::new(),
            );
            CrossCheck::Refuted(Box::new(fault))
        };
        match opinion(problem, program, input, expected, BOUNDS)? {
            Opinion::Agrees => {}
            Opinion::None => return Ok(Some(CrossCheck::Stale)),
            _ if program.step_down()? => return Ok(Some(CrossCheck::Stale)),
            Opinion::Prints(actual) => return Ok(Some(unstable(&actual))),
            Opinion::Fails(fault) => return Ok(Some(CrossCheck::Refuted(fault))),
        }
        // Starting the fast runner is not counted, so that a busy machine does not cut this short.
        let (mut left, mut started) = (REPEATS, None::<Instant>);
        while left > 0 && started.is_none_or(|started| started.elapsed() < REPEAT_TIME) {
            let repeats =
                program.run_some(&vec![Request::stdin(&input.text); left], BOUNDS, succeeded)?;
            started.get_or_insert_with(Instant::now);
            left -= repeats.len();
            for outcome in repeats.iter().filter(|outcome| succeeded(outcome)) {
                if !is_right(problem, input, expected, &outcome.stdout)? {
                    return Ok(Some(if program.step_down()? {
                        CrossCheck::Stale
                    } else {
                        unstable(&outcome.stdout)
                    }));
                }
            }
        }
        Ok(None)
    }
}

impl Oracle for ProgramOracle {
    fn answer(
        &self,
        problem: &Problem,
        inputs: &[&Input],
        timeout: Timeout,
    ) -> Result<Vec<Answer>> {
        let requests: Vec<Request<'_>> = inputs
            .iter()
            .map(|input| Request::stdin(&input.text))
            .collect();
        let bounds = self.bounds(timeout);
        let outcomes = self.programs[0].run_some(&requests, bounds, succeeded)?;
        if timeout == Timeout::Short && outcomes.iter().any(|outcome| outcome.end == End::OutOfTime)
        {
            self.startup.get_or_init(|| self.measure_startup(problem));
            if self.bounds(timeout).time > bounds.time + SHORT_TIMEOUT / 2 {
                return self.answer(problem, inputs, timeout);
            }
        }
        inputs
            .iter()
            .zip(outcomes)
            .map(|(input, outcome)| self.read_answer(input, outcome))
            .collect()
    }

    fn cross_check(&self, problem: &Problem, input: &Input, expected: &[u8]) -> Result<CrossCheck> {
        let first = &self.programs[0];
        let mut files = Vec::new();
        if self.programs[0].name.trust == Trust::Jury && input.official.is_some() {
            return Ok(CrossCheck::Confirmed(Provenance::official(input)));
        }
        if input.official.is_none() {
            if let Some(doubt) = self.repeat(problem, input, expected)? {
                return Ok(doubt);
            }
            files.push(first.name.path.clone());
        } else {
            files = Provenance::official(input).files;
        }
        if let Some(fault) = self.checker_fault(input, expected, Mode::Fresh)? {
            return Ok(CrossCheck::Refuted(Box::new(fault)));
        }
        if let Some(dissent) = self.poll(problem, input, expected, &mut files)? {
            return Ok(CrossCheck::Refuted(dissent));
        }
        let is_lone = files.len() == 1 && self.answers_all_tests() && input.official.is_none();
        if is_lone && let Some(fault) = self.undefined_behaviour(problem, input)? {
            return Ok(CrossCheck::Refuted(Box::new(fault)));
        }
        Ok(CrossCheck::Confirmed(Provenance {
            kind: OracleKind::User,
            files,
            is_lone,
            doubts: Vec::new(),
        }))
    }

    fn answers_all_tests(&self) -> bool {
        matches!(self.programs[0].name.trust, Trust::Jury | Trust::ThirdParty)
    }
}

pub(super) fn time_allowed(timeout: Timeout) -> Duration {
    match timeout {
        Timeout::Short => SHORT_TIMEOUT,
        Timeout::Medium => MEDIUM_TIMEOUT,
        Timeout::Long => BOUNDS.time,
    }
}

pub(super) fn opinion(
    problem: &Problem,
    program: &Helper,
    input: &Input,
    expected: &[u8],
    bounds: Bounds,
) -> Result<Opinion> {
    let outcome = program.run_fresh(Request::stdin(&input.text), bounds)?;
    Ok(match outcome.end {
        End::OutOfTime | End::OutOfMemory => Opinion::None,
        End::Exited(0) if is_right(problem, input, expected, &outcome.stdout)? => Opinion::Agrees,
        End::Exited(0) => Opinion::Prints(outcome.stdout),
        _ => Opinion::Fails(failure(program, input, &outcome)),
    })
}

/// Between two right programs, whitespace never matters.
pub(super) fn is_right(
    problem: &Problem,
    input: &Input,
    expected: &[u8],
    actual: &[u8],
) -> Result<bool> {
    Ok(same_words(expected, actual)
        || matches!(
            problem
                .checker
                .check(problem, input, expected, actual, Mode::Fresh)?,
            Check::Right | Check::Forgiven(_) | Check::Tolerated(_)
        ))
}

/// `other` is the program that printed `expected`, unless that is the official output.
pub(super) fn disagreement(
    program: &Helper,
    input: &Input,
    other: Option<String>,
    expected: &[u8],
    actual: &[u8],
) -> Fault {
    let [expected, actual] = [expected, actual].map(shown);
    input.fault(
        program.name.clone(),
        FaultKind::Disagrees {
            other,
            expected,
            actual,
        },
        String::new(),
    )
}

/// Why the checker does not take the right answer, which is official or else `author`'s.
pub(super) fn rejection_of_answer(
    checker: &ProgramChecker,
    author: Option<&Helper>,
    input: &Input,
    expected: &[u8],
    mode: Mode,
) -> Result<Option<Fault>> {
    Ok(match checker.ask(input, expected, expected, mode)? {
        Check::Right | Check::Forgiven(_) | Check::Tolerated(_) | Check::Suspect(_) => None,
        Check::Failed(fault) => Some(*fault),
        Check::Wrong(reason) => {
            let author = author.filter(|_| input.official.is_none());
            let author = author.map(|author| author.name.path.clone());
            Some(input.fault(
                checker.helper.name.clone(),
                FaultKind::RejectsAnswer { author },
                reason.unwrap_or_default(),
            ))
        }
    })
}

fn failure(program: &Helper, input: &Input, outcome: &Outcome) -> Box<Fault> {
    Box::new(input.fault(
        program.name.clone(),
        FaultKind::Failed(ending(outcome)),
        last_words(outcome),
    ))
}

pub(super) fn shown(output: &[u8]) -> String {
    excerpt(&String::from_utf8_lossy(output))
}
