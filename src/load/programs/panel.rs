//! The programs that give a problem's right outputs, and how far they are believed.
//!
//! The first right program answers. Before an answer counts against a solution, the others review
//! it. Contributed solutions can vote, but a vote is never proof.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::checker::ProgramChecker;
use super::helper::{BOUNDS, Helper, SAMPLE_BOUNDS, succeeded};
use crate::error::{Error, Result};
use crate::executor::{Bounds, End, Mode, Outcome, Request};
use crate::findings::{
    Ballot, Comparison, Doubt, Fault, FaultKind, OracleKind, Trust, Warning, excerpt,
};
use crate::problem::compare::same_words;
use crate::problem::{Answer, Check, CrossCheck, Input, Oracle, Problem, Provenance, Timeout};

const SHORT_TIMEOUT: Duration = Duration::from_millis(200);
const MEDIUM_TIMEOUT: Duration = Duration::from_secs(5);
const REVIEW_BOUNDS: Bounds = Bounds {
    time: MEDIUM_TIMEOUT,
    ..BOUNDS
};
/// A program that is wrong by chance may well be so twice, so a quick one is asked this often.
const REPEATS: usize = 24;
const REPEAT_TIME: Duration = Duration::from_millis(250);
/// How many of a package's other accepted submissions review an answer.
const MAX_REVIEWERS: usize = 6;
/// Without a right program, fewer voters give no answer.
const MIN_VOTERS: usize = 3;
/// Each voter runs on every input of every other, so there are not many.
const MAX_VOTERS: usize = 7;
/// How many of a right program's faults on the tests are told.
const MAX_FAULTS: usize = 5;

pub(crate) struct Panel {
    /// The first gives the answers. If there is none, the voters do.
    programs: Vec<Arc<Helper>>,
    /// Contributed solutions, or a package's accepted submissions.
    candidates: Vec<Arc<Helper>>,
    /// The candidates that pass the samples. They are built when first asked.
    voters: OnceLock<Vec<Arc<Helper>>>,
    checker: Option<ProgramChecker>,
    /// What the first program takes on the smallest input, as for a sieve. A short timeout comes on top.
    startup: OnceLock<Duration>,
}

/// What a program in a fresh process makes of an answer.
enum Opinion {
    Agrees,
    /// It is too slow for this input.
    None,
    Prints(Vec<u8>),
    Fails(Box<Fault>),
}

/// The voters that printed one output, or that crashed.
struct Group {
    output: Option<Vec<u8>>,
    files: Vec<String>,
}

impl Panel {
    /// Leaves out right programs, with a warning for each, until one builds and gives the official
    /// outputs. `None` if nothing can give answers.
    pub(crate) fn new(
        problem: &Problem,
        mut programs: Vec<Arc<Helper>>,
        solutions: Vec<Arc<Helper>>,
        checker: Option<ProgramChecker>,
        warnings: &mut Vec<Warning>,
    ) -> Result<Option<Self>> {
        while let Some(first) = programs.first() {
            let mut faults = faults_on_tests(problem, first)?;
            if faults.is_empty() {
                break;
            }
            // A package has its tests to judge by, also without any right program.
            if programs.len() == 1 && first.name.trust != Trust::Jury {
                // All that is wrong with the tests is told at once.
                faults.extend(warnings.iter().filter_map(|warning| match warning {
                    Warning::TestSkipped(fault) => Some(fault.clone()),
                    _ => None,
                }));
                let differs = faults
                    .iter()
                    .any(|it| matches!(it.kind, FaultKind::Disagrees { .. }));
                let mut faults: Vec<String> = faults.iter().map(Fault::to_string).collect();
                if differs
                    && matches!(
                        problem.checker.comparison(),
                        Comparison::Words | Comparison::Json
                    )
                {
                    faults.push(tr!(
        "If both outputs are right, give --checker or --any-order, or add `several answers: yes` to the spec.",
        "두 출력이 모두 정답이라면 --checker나 --any-order를 주거나, 명세에 `several answers: yes`를 적으세요."
    ));
                }
                return Err(Error::Helper(faults.join("\n")));
            }
            warnings.push(Warning::ProgramLeftOut(faults.swap_remove(0)));
            programs.remove(0);
        }
        let mut panel = Self {
            programs,
            candidates: solutions,
            voters: OnceLock::new(),
            checker,
            startup: OnceLock::new(),
        };
        if panel.is_jury() {
            panel.candidates.clone_from(&panel.programs);
        }
        let has_quorum =
            || panel.candidates.len() >= MIN_VOTERS && panel.voters(problem).len() >= MIN_VOTERS;
        Ok((!panel.is_vote() || has_quorum()).then_some(panel))
    }

    fn is_jury(&self) -> bool {
        self.programs
            .first()
            .is_some_and(|it| it.name.trust == Trust::Jury)
    }

    fn bounds(&self, problem: &Problem, timeout: Timeout) -> Bounds {
        let startup = self.startup.get().copied().unwrap_or_default();
        let time = match timeout {
            Timeout::Short => SHORT_TIMEOUT + 2 * startup,
            Timeout::Medium if self.answers_all_tests() && !self.is_vote() => {
                MEDIUM_TIMEOUT.min(problem.limits.limits.time)
            }
            Timeout::Medium => MEDIUM_TIMEOUT,
            Timeout::Within(time) => time.min(self.bounds(problem, Timeout::Medium).time),
            Timeout::Long => BOUNDS.time,
        };
        Bounds { time, ..BOUNDS }
    }

    fn measure_startup(&self, problem: &Problem) -> Duration {
        let smallest = problem
            .examples()
            .iter()
            .min_by_key(|input| problem.layout.size(&input.text));
        let bounds = self.bounds(problem, Timeout::Medium);
        smallest
            .and_then(|input| {
                self.programs[0]
                    .time(problem.request_for(input), bounds)
                    .ok()
            })
            .unwrap_or_default()
    }

    fn read_answer(&self, input: &Input, outcome: Outcome) -> Result<Answer> {
        let name = &self.programs[0].name;
        if matches!(outcome.end, End::OutOfTime | End::OutOfMemory) {
            return Ok(Answer::TooSlow);
        }
        if !succeeded(&outcome) {
            return Ok(Answer::Failed(self.programs[0].failure(input, &outcome)));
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
        let author = self.programs.first().map(Arc::as_ref);
        (self.checker.as_ref()).map_or(Ok(None), |it| {
            it.rejection_of_answer(author, input, expected, mode)
        })
    }

    /// Undefined behaviour on this input, unless the program has it on a sample too, where it does
    /// no harm.
    fn sanitize(&self, problem: &Problem, input: &Input) -> Result<Option<Fault>> {
        let program = &self.programs[0];
        let Some(report) = program.run_sanitized(problem.request(&input.text, None))? else {
            return Ok(None);
        };
        for sample in problem.stored().iter().filter(|it| it.official.is_some()) {
            let other = program.run_sanitized(problem.request_for(sample))?;
            if other.is_some_and(|other| other.location == report.location) {
                return Ok(None);
            }
        }
        let line = report.location.map(|line| line.number);
        let (kind, message) = (FaultKind::Undefined { line }, excerpt(&report.fault));
        Ok(Some(input.fault(program.name.clone(), kind, message)))
    }

    /// Adds to `supporters` the other right programs that agree, up to the first that does not.
    fn review(
        &self,
        problem: &Problem,
        input: &Input,
        expected: &[u8],
        supporters: &mut Vec<String>,
    ) -> Result<Option<Fault>> {
        let author = (input.official.is_none()).then(|| self.programs[0].name.path.clone());
        let others = self.programs.iter().skip(usize::from(author.is_some()));
        let count = if self.is_jury() { MAX_REVIEWERS } else { 1 };
        for program in others.filter(|it| it.program().is_ok()).take(count) {
            match opinion(problem, program, input, expected, REVIEW_BOUNDS)? {
                Opinion::Agrees => supporters.push(program.name.path.clone()),
                Opinion::None => {}
                Opinion::Fails(fault) => return Ok(Some(*fault)),
                Opinion::Prints(actual) => {
                    return Ok(Some(disagreement(
                        program, input, author, expected, &actual,
                    )));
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
                program.run_some(&vec![problem.request_for(input); left], BOUNDS, succeeded)?;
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

    fn voters(&self, problem: &Problem) -> &[Arc<Helper>] {
        self.voters.get_or_init(|| {
            let mut tests = problem.stored();
            tests.retain(|test| !self.is_jury() || test.origin.is_sample());
            let passes = |helper: &&Arc<Helper>| {
                let agrees = |test: &Input| {
                    let opinion = |it| opinion(problem, helper, test, it, REVIEW_BOUNDS);
                    (test.official.as_deref())
                        .is_none_or(|it| matches!(opinion(it), Ok(Opinion::Agrees)))
                };
                helper.program().is_ok() && tests.iter().all(agrees)
            };
            self.candidates
                .iter()
                .filter(passes)
                .take(MAX_VOTERS)
                .cloned()
                .collect()
        })
    }

    /// The largest group comes first. A voter that takes too long has no vote on this input, nor
    /// has one that crashes, unless it is a package's.
    fn vote(
        &self,
        problem: &Problem,
        input: &Input,
        bounds: Bounds,
        mode: Mode,
    ) -> Result<Vec<Group>> {
        let mut groups: Vec<Group> = Vec::new();
        'voters: for voter in self.voters(problem) {
            let outcome = voter.run(problem.request_for(input), bounds, mode, |_| true)?;
            let output = match outcome.end {
                End::Exited(0) => Some(outcome.stdout),
                End::Exited(_) | End::Signaled(_) if self.is_jury() => None,
                _ => continue,
            };
            let files = vec![voter.name.path.clone()];
            for group in &mut groups {
                if match (&group.output, &output) {
                    (Some(one), Some(other)) => is_right(problem, input, one, other)?,
                    (one, other) => one == other,
                } {
                    group.files.extend(files);
                    continue 'voters;
                }
            }
            groups.push(Group { output, files });
        }
        groups.sort_by_key(|group| usize::MAX - group.files.len());
        Ok(groups)
    }

    /// The output of the largest group. In a tie the input chooses the group, so that every side
    /// meets inputs on which it is the suspect.
    fn voted_answer(
        &self,
        problem: &Problem,
        input: &Input,
        timeout: Timeout,
    ) -> Result<Option<Vec<u8>>> {
        let mut groups = self.vote(problem, input, self.bounds(problem, timeout), Mode::Fast)?;
        let most = groups.first().map_or(0, |group| group.files.len());
        if groups.len() < 2 && 2 * most <= self.voters(problem).len() {
            return Ok(None);
        }
        groups.retain(|group| group.files.len() == most);
        let turn = usize::from(blake3::hash(input.text.as_bytes()).as_bytes()[0]);
        Ok(groups.swap_remove(turn % groups.len()).output)
    }

    /// Adds the voters that print `expected` to its support. It is in doubt if it rests on them
    /// alone, or if a larger group prints something else.
    fn put_to_vote(
        &self,
        problem: &Problem,
        input: &Input,
        expected: &[u8],
        mut provenance: Provenance,
    ) -> Result<CrossCheck> {
        let mut others = Vec::new();
        for group in self.vote(problem, input, REVIEW_BOUNDS, Mode::Fresh)? {
            match is_right(
                problem,
                input,
                expected,
                group.output.as_deref().unwrap_or_default(),
            )? {
                true => provenance.files.extend(group.files),
                false => others.push(group),
            }
        }
        let files = provenance.files.clone();
        if files.is_empty() {
            return Ok(CrossCheck::Stale);
        }
        provenance.is_lone &= files.len() == 1;
        let place = others.partition_point(|group| group.files.len() > files.len());
        if self.is_vote() || place > 0 {
            others.insert(
                place,
                Group {
                    output: Some(expected.to_vec()),
                    files,
                },
            );
            provenance.doubts.push(Doubt::Vote(ballots(others)));
        }
        Ok(CrossCheck::Confirmed(provenance))
    }
}

impl Oracle for Panel {
    fn answer(
        &self,
        problem: &Problem,
        inputs: &[&Input],
        timeout: Timeout,
    ) -> Result<Vec<Answer>> {
        if self.is_vote() {
            let output = self.voted_answer(problem, inputs[0], timeout)?;
            return Ok(vec![output.map_or(Answer::Absent, Answer::Known)]);
        }
        let requests: Vec<Request<'_>> = inputs
            .iter()
            .map(|input| problem.request_for(input))
            .collect();
        let bounds = self.bounds(problem, timeout);
        let outcomes = self.programs[0].run_some(&requests, bounds, succeeded)?;
        if timeout == Timeout::Short && outcomes.iter().any(|outcome| outcome.end == End::OutOfTime)
        {
            self.startup.get_or_init(|| self.measure_startup(problem));
            if self.bounds(problem, timeout).time > bounds.time + SHORT_TIMEOUT / 2 {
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
        let is_official = input.official.is_some();
        let mut provenance = Provenance::official(input);
        if is_official && (self.is_jury() || self.is_vote()) {
            return Ok(CrossCheck::Confirmed(provenance));
        }
        if self.is_vote() {
            (provenance.kind, provenance.files) = (OracleKind::Majority, Vec::new());
            return self.put_to_vote(problem, input, expected, provenance);
        }
        if !is_official {
            if let Some(unsteady) = self.repeat(problem, input, expected)? {
                return Ok(unsteady);
            }
            provenance.files = vec![self.programs[0].name.path.clone()];
        }
        let mut fault = self.checker_fault(input, expected, Mode::Fresh)?;
        if fault.is_none() {
            fault = self.review(problem, input, expected, &mut provenance.files)?;
        }
        provenance.is_lone =
            provenance.files.len() == 1 && self.answers_all_tests() && !is_official;
        if fault.is_none() && provenance.is_lone {
            fault = self.sanitize(problem, input)?;
        }
        match fault {
            Some(fault) => Ok(CrossCheck::Refuted(Box::new(fault))),
            None if is_official || self.is_jury() => Ok(CrossCheck::Confirmed(provenance)),
            None => self.put_to_vote(problem, input, expected, provenance),
        }
    }

    fn undefined_behaviour(
        &self,
        problem: &Problem,
        input: &Input,
        provenance: &Provenance,
    ) -> Option<Fault> {
        // `cross_check` has seen to a program that the user did not choose.
        let is_own = !self.is_vote() && !self.answers_all_tests();
        (is_own && input.official.is_none() && provenance.files.len() == 1).then_some(())?;
        self.sanitize(problem, input).ok()?
    }

    fn answers_all_tests(&self) -> bool {
        (self.programs.first())
            .is_none_or(|it| matches!(it.name.trust, Trust::Jury | Trust::ThirdParty))
    }

    fn is_vote(&self) -> bool {
        self.programs.is_empty()
    }

    fn ballots(&self, problem: &Problem, input: &Input, mode: Mode) -> Result<Vec<Ballot>> {
        let bounds = match mode {
            Mode::Fast => self.bounds(problem, Timeout::Short),
            Mode::Fresh => REVIEW_BOUNDS,
        };
        self.vote(problem, input, bounds, mode).map(ballots)
    }
}

fn ballots(groups: Vec<Group>) -> Vec<Ballot> {
    let ballot = |Group { output, files }| Ballot {
        files,
        has_crashed: output.is_none(),
        output: shown(&output.unwrap_or_default()),
    };
    groups.into_iter().map(ballot).collect()
}

fn faults_on_tests(problem: &Problem, program: &Helper) -> Result<Vec<Fault>> {
    if let Err(fault) = program.program() {
        return Ok(vec![*fault]);
    }
    let mut faults = Vec::new();
    for test in &problem.stored() {
        let Some(expected) = test.official.as_ref().filter(|_| faults.len() < MAX_FAULTS) else {
            continue;
        };
        match opinion(problem, program, test, expected, SAMPLE_BOUNDS)? {
            Opinion::Agrees => {}
            Opinion::None => break,
            Opinion::Prints(actual) => {
                faults.push(disagreement(program, test, None, expected, &actual))
            }
            Opinion::Fails(fault) => faults.push(*fault),
        }
    }
    Ok(faults)
}

fn opinion(
    problem: &Problem,
    program: &Helper,
    input: &Input,
    expected: &[u8],
    bounds: Bounds,
) -> Result<Opinion> {
    let outcome = program.run_fresh(problem.request_for(input), bounds)?;
    Ok(match outcome.end {
        End::OutOfTime | End::OutOfMemory => Opinion::None,
        _ if !succeeded(&outcome) => Opinion::Fails(program.failure(input, &outcome)),
        _ if is_right(problem, input, expected, &outcome.stdout)? => Opinion::Agrees,
        _ => Opinion::Prints(outcome.stdout),
    })
}

/// Between two right programs, only a difference that is proof counts, and whitespace never does.
fn is_right(problem: &Problem, input: &Input, expected: &[u8], actual: &[u8]) -> Result<bool> {
    Ok(same_words(expected, actual)
        || matches!(
            problem
                .checker
                .check(problem, input, expected, actual, Mode::Fresh)?,
            Check::Right | Check::Forgiven(_) | Check::Tolerated(_) | Check::Suspect(_)
        ))
}

/// `other` is the program that printed `expected`, unless that is the official output.
fn disagreement(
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

fn shown(output: &[u8]) -> String {
    excerpt(&String::from_utf8_lossy(output))
}
