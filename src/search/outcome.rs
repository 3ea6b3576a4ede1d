//! The one place where the outcome is decided: a solution fails only on proof, passes only if
//! answers were compared, and is otherwise undecided.

use super::confirm::{Checked, Failure, cross_check};
use super::context::Context;
use super::worker::{Candidate, Execution, Worker};
use crate::error::Result;
use crate::findings::{Doubt, Facts, Findings, Legality, NoComparison, Origin, Verdict};
use crate::problem::{Case, LimitBasis, Timeout, largest_number};

/// On how many inputs a right program must print nothing, to be taken for one that never does.
const SILENCE_PROBES: u64 = 64;
/// Within these, the user's right program is not checked for undefined behaviour.
const HARMLESS_BYTES: usize = 100;
const HARMLESS_NUMBER: u64 = 1000;

/// A failure that shows again in fresh processes. It is proved if nothing is in doubt.
pub(super) struct Finding {
    pub failure: Failure,
    pub doubts: Vec<Doubt>,
    /// Of the input before it was shrunk.
    pub origin: Origin,
}

impl Finding {
    pub(super) fn new(context: &Context<'_>, failure: Failure) -> Self {
        let (checked, execution) = (&failure.checked, &failure.execution);
        if execution.verdict == Verdict::WrongAnswer
            && may_overflow(&checked.case)
            && undefined_answer(context, checked).is_some()
        {
            context.state().distrusts_oracle = true;
        }
        Self {
            doubts: doubts(context, checked, execution),
            origin: failure.case().input.origin.clone(),
            failure,
        }
    }

    pub(super) fn is_proved(&self) -> bool {
        self.doubts.is_empty()
    }
}

/// What keeps this failing run from being proof.
pub(super) fn doubts(
    context: &Context<'_>,
    checked: &Checked,
    execution: &Execution,
) -> Vec<Doubt> {
    let mut doubts = legality_doubts(context, &checked.case);
    // A crash needs no right answer.
    if execution.verdict == Verdict::WrongAnswer {
        let provenance = checked.provenance.iter();
        doubts.extend(provenance.flat_map(|it| it.doubts.clone()));
        doubts.extend(execution.doubt.clone());
        if context.state().distrusts_oracle {
            doubts.extend(undefined_answer(context, checked));
        }
        if is_from_silent_oracle(context, &checked.case) {
            doubts.push(Doubt::NothingCompared(NoComparison::SilentRightProgram));
        }
    }
    doubts
}

/// A build with sanitizers takes seconds, and few programs overflow a number or an array on less.
fn may_overflow(case: &Case) -> bool {
    let expected = String::from_utf8_lossy(case.expected.as_deref().unwrap_or_default());
    case.text().len() > HARMLESS_BYTES
        || largest_number(case.text()).max(largest_number(&expected)) > HARMLESS_NUMBER
}

fn undefined_answer(context: &Context<'_>, checked: &Checked) -> Option<Doubt> {
    let (problem, provenance) = (context.problem, checked.provenance.as_ref()?);
    let fault =
        (problem.oracle.as_ref()?).undefined_behaviour(problem, &checked.case.input, provenance)?;
    Some(Doubt::RightProgramIsUndefined(Box::new(fault)))
}

fn lacks_output(case: &Case) -> bool {
    (case.expected.as_ref()).is_some_and(|it| it.trim_ascii().is_empty())
}

/// Whether the expected output is empty because the right program never prints anything.
fn is_from_silent_oracle(context: &Context<'_>, case: &Case) -> bool {
    let is_empty = |case: &Case| case.expected.is_none() || lacks_output(case);
    let (problem, is_unchecked) = (context.problem, context.state().comparisons.compared == 0);
    if !(is_empty(case)
        && case.input.official.is_none()
        && is_unchecked
        && problem.checker.needs_answer())
    {
        return false;
    }
    let others = context.usable(problem.first_generated(SILENCE_PROBES), Timeout::Short);
    others.is_ok_and(|others| others.iter().all(is_empty))
}

/// Why the input may not be legal. A validator has the last word on that.
pub(super) fn legality_doubts(context: &Context<'_>, case: &Case) -> Vec<Doubt> {
    let input = &case.input;
    let is_validated = matches!(input.legality, Legality::Validator | Legality::BuiltIn);
    if is_validated || input.origin != Origin::Made && !input.is_guessed() {
        return Vec::new();
    }
    let assumptions = context.problem.layout.doubts(&input.text);
    let mut doubts: Vec<Doubt> = assumptions.into_iter().map(Doubt::Assumption).collect();
    if input.is_guessed() {
        doubts.insert(0, Doubt::GuessedInput);
    }
    let problem = context.problem;
    if lacks_output(case)
        && problem
            .statement
            .as_ref()
            .is_some_and(|it| !it.is_corrected)
    {
        let mut outputs = problem
            .examples()
            .iter()
            .filter_map(|it| it.official.as_ref())
            .peekable();
        if outputs.peek().is_some() && outputs.all(|it| !it.trim_ascii().is_empty()) {
            doubts.push(Doubt::RightProgramIsSilent);
        }
    }
    let fault = case.oracle_fault.clone();
    // A brute force's arrays and stack are often made for small inputs alone.
    if case.is_small() || context.state().fails_with_oracle {
        doubts.extend(fault.map(Doubt::RightProgramFails));
    }
    doubts
}

/// Where nothing failed: a run that passed only by a margin that the judge may not give.
pub(super) fn narrow_pass(worker: &mut Worker<'_>) -> Result<Option<Finding>> {
    let context = worker.context;
    let (slowest, least_exact) = {
        let state = &mut *context.state();
        (state.slowest.take(), state.least_exact.take())
    };
    let limit = context.options.limits.time;
    if let Some(Candidate {
        case, execution, ..
    }) = slowest
        && context.problem.limits.time != LimitBasis::Default
    {
        // The machine can slow one run down, so it has to show twice.
        let again = worker.execute_within(&case, limit)?;
        if again.verdict == Verdict::TimeLimit || again.outcome.cpu_time > limit {
            let doubt = Doubt::NearLimit {
                seconds: execution.outcome.cpu_time.as_secs_f64(),
                limit_seconds: limit.as_secs_f64(),
            };
            if let Some(finding) = suspect(context, case, execution, Verdict::TimeLimit, doubt)? {
                return Ok(Some(finding));
            }
        }
    }
    let Some((error, case)) = least_exact else {
        return Ok(None);
    };
    let execution = worker.execute(&case)?;
    let doubt = Doubt::Tolerance { error };
    suspect(context, case, execution, Verdict::WrongAnswer, doubt)
}

fn suspect(
    context: &Context<'_>,
    case: Case,
    execution: Execution,
    verdict: Verdict,
    doubt: Doubt,
) -> Result<Option<Finding>> {
    Ok(cross_check(context, case)?.map(|checked| {
        let failure = Failure::new(
            checked,
            Execution {
                verdict,
                ..execution
            },
        );
        let mut finding = Finding::new(context, failure);
        finding.doubts.insert(0, doubt);
        finding
    }))
}

/// How many outputs were held to something right, and what stood in the way of the others.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Comparisons {
    pub compared: u64,
    /// The expected output was empty, and no test's.
    pub empty: u64,
    pub voted: u64,
    pub unanswered: u64,
    /// An interactor has left a decision to a checker, and there is none.
    pub lacks_checker: bool,
}

impl Comparisons {
    /// By a right program or a test. An empty output can be the right one.
    pub(super) fn answered(self) -> u64 {
        self.compared + self.empty
    }

    fn lack(self, has_answers: bool) -> Option<NoComparison> {
        (self.compared == 0 || self.lacks_checker).then_some(if self.lacks_checker {
            NoComparison::NoChecker
        } else if self.empty > 0 {
            NoComparison::SilentRightProgram
        } else if self.voted > 0 {
            NoComparison::OnlyVotes
        } else if has_answers {
            NoComparison::StoppedEarly
        } else {
            NoComparison::NoAnswers
        })
    }
}

/// Sets the verdict. `found` is the failure that the report shows, with what is in doubt about it.
pub(super) fn decide(
    context: &Context<'_>,
    found: Option<(Verdict, Vec<Doubt>)>,
    findings: &mut Findings,
) {
    let (failure, mut doubts) = found.map_or((None, Vec::new()), |(it, doubts)| (Some(it), doubts));
    let is_proved = failure.is_some() && doubts.is_empty();
    if !is_proved {
        let comparisons = context.state().comparisons;
        let has_answers = context.problem.oracle.is_some() || comparisons.unanswered == 0;
        // A suspect's wrong answer says by itself what it was compared with.
        let lack =
            (comparisons.lack(has_answers)).filter(|_| failure != Some(Verdict::WrongAnswer));
        doubts.extend(lack.map(Doubt::NothingCompared));
    }
    let Facts {
        verdict,
        suspected,
        legality,
        ..
    } = &mut findings.facts;
    (*verdict, *suspected) = match doubts.is_empty() {
        true => (failure.unwrap_or(Verdict::NoneFound), None),
        false => (Verdict::Undecided, failure),
    };
    if doubts.iter().any(Doubt::is_about_legality) {
        *legality = Some(Legality::Guessed);
    }
    findings.doubts = doubts;
}
