//! The whole way from a solution to its findings: explore, shrink, confirm, diagnose.

use super::confirm::{Failure, confirm, cross_check};
use super::context::Context;
use super::diagnose::diagnose;
use super::explore::Exploration;
use super::outcome::{self, Finding};
use super::shrink::{self, Shrunk, Start};
use super::worker::{Candidate, Worker};
use super::{Observer, Options, Progress, faster_runtime, growth, summary};
use crate::error::{Error, Result};
use crate::executor::Executor;
use crate::findings::{Doubt, Findings, StopReason, Verdict, Warning};
use crate::problem::Problem;

/// A legal input of up to this many numbers or characters is easily read, and leads the report in
/// place of a smaller one that may be illegal.
const READABLE_ELEMENTS: usize = 20;
/// After a suspect, the search for proof ends at so many more failures that are in doubt too.
const MAX_MORE_SUSPECTS: u32 = 12;

/// A finding after shrinking.
struct Lead {
    finding: Finding,
    /// No pass could make its input smaller.
    is_shrunk: bool,
    is_smallest: bool,
    /// A smaller failing input that may not be legal.
    guessed_input: Option<String>,
    /// The legal failing input that proves a finding whose own input is a guess.
    generated_input: Option<String>,
}

/// Leaves `file`, `language` and `build_seconds` to the caller.
pub(crate) fn hunt(
    problem: &Problem,
    executor: &mut dyn Executor,
    options: &Options,
    progress: Observer<'_>,
) -> Result<Findings> {
    let context = Context::new(problem, options, progress);
    let mut worker = Worker {
        context: &context,
        executor,
    };
    let mut exploration = Exploration::new(&context)?;
    let lead = search(&mut worker, &mut exploration)?;
    let mut findings = Findings::default();
    let facts = &mut findings.facts;
    if context.state().needs_faster_runtime {
        facts.needs_faster_runtime = true;
        return Ok(findings);
    }
    facts.tried = exploration.tried;
    facts.runner = exploration
        .runners()
        .chain([worker.executor.runner()])
        .min();
    facts.stopped = Some(exploration.stop_reason(lead.is_some()));
    report(&mut worker, lead, &mut findings)?;
    summary::judge_the_search(&context, &mut findings)?;
    Ok(findings)
}

/// The first failure that is proved, or else the best suspect.
fn search(worker: &mut Worker<'_>, exploration: &mut Exploration<'_>) -> Result<Option<Lead>> {
    let context = worker.context;
    let (mut suspect, mut more_suspects) = (None::<Lead>, 0);
    while more_suspects < MAX_MORE_SUSPECTS
        && !context.state().needs_faster_runtime
        && let Some(candidate) = exploration.next_candidate(worker)?
    {
        let known = suspect.as_ref().map(|it| &it.finding.doubts[..]);
        let is_slow = candidate.execution.verdict.is_limit();
        match follow(worker, candidate, Start::Anywhere, known)? {
            Some(lead) if lead.finding.is_proved() => return Ok(Some(lead)),
            Some(lead) => {
                // A right solution differs from the right program on most inputs, so such
                // differences are passed over from here on, and the search keeps its budget.
                if lead.finding.failure.execution.doubt.is_some() {
                    context.state().needs_proved_outputs = true;
                } else {
                    exploration.cut_short();
                }
                suspect = Some(lead);
            }
            None if known.is_some() && is_slow => more_suspects += MAX_MORE_SUSPECTS / 2,
            None => more_suspects += u32::from(known.is_some()),
        }
    }
    Ok(suspect)
}

/// As [`hunt`], but starts from the first of `inputs` that fails, and searches no further.
pub(crate) fn shrink_from(
    problem: &Problem,
    executor: &mut dyn Executor,
    inputs: Vec<String>,
    options: &Options,
    progress: Observer<'_>,
) -> Result<Findings> {
    let context = Context::new(problem, options, progress);
    let mut worker = Worker {
        context: &context,
        executor,
    };
    let (mut findings, mut lead) = (Findings::default(), None::<Lead>);
    for input in inputs {
        let case = context.chosen_case(problem.given(input))??;
        let case = case
            .ok_or_else(|| Error::Usage(tr!("the input is not legal", "올바른 입력이 아닙니다")))?;
        findings.facts.tried.stored += 1;
        context.note_tried(std::slice::from_ref(&case));
        if let Some(candidate) = worker.try_fresh(&case)? {
            let known = lead.as_ref().map(|it| &it.finding.doubts[..]);
            lead = follow(&mut worker, candidate, Start::Here, known)?.or(lead);
        }
        if lead.as_ref().is_some_and(|it| it.finding.is_proved()) {
            break;
        }
    }
    findings.facts.stopped = Some(match lead {
        Some(_) => StopReason::Failure,
        None => StopReason::Exhausted,
    });
    findings.facts.runner = Some(worker.executor.runner());
    report(&mut worker, lead, &mut findings)?;
    Ok(findings)
}

/// Confirms and shrinks a candidate. `None` if it does not hold up, or is in as much doubt as the
/// `known` suspect.
fn follow(
    worker: &mut Worker<'_>,
    Candidate {
        case,
        execution,
        shape,
    }: Candidate,
    start: Start,
    known: Option<&[Doubt]>,
) -> Result<Option<Lead>> {
    let context = worker.context;
    let is_no_better = |doubts: &[Doubt]| known.is_some_and(|known| rank(doubts) >= rank(known));
    if is_no_better(&outcome::legality_doubts(context, &case)) {
        return Ok(None);
    }
    let (verdict, origin) = (execution.verdict, case.input.origin.clone());
    // A proof of slowness takes several times the limit, and may then count for nothing.
    if verdict == Verdict::TimeLimit
        && start == Start::Anywhere
        && faster_runtime::yield_early(worker, &case)?
    {
        return Ok(None);
    }
    let Some(checked) = cross_check(context, case)? else {
        return Ok(None);
    };
    if is_no_better(&outcome::doubts(context, &checked, &execution)) {
        return Ok(None);
    }
    context.state().failing_shape = shape;
    // With steady growth it is slow, and no endless loop that a small input would show.
    if verdict == Verdict::TimeLimit
        && let Some(growth) = growth::of_failing_shape(worker, &checked.case)?
    {
        let failure = match growth.proves_too_slow(context.options) {
            true => Some(Failure::new(checked, execution)),
            false => confirm(worker, checked, Some(execution))?,
        };
        context.state().growth = failure.is_some().then_some(growth);
        return Ok(failure.map(|failure| Lead::unshrunk(Finding::new(context, failure))));
    }
    // Or a proved difference could shrink into one that is only suspect.
    let before = context.state().needs_proved_outputs;
    context.state().needs_proved_outputs = execution.doubt.is_none();
    let lead = match shrink::shrink(worker, checked, execution, start)? {
        Some(shrunk) => choose_lead(worker, shrunk, start)?,
        None => {
            // A run that was only slow may make a suspect at the end.
            if verdict != Verdict::TimeLimit {
                context.warn(Warning::FailedOnce(verdict));
            }
            None
        }
    };
    context.state().needs_proved_outputs = before;
    Ok(lead.map(|mut lead| {
        lead.finding.origin = origin;
        lead
    }))
}

/// The lower, the closer to proof. One input is quicker to check than an answer is.
fn rank(doubts: &[Doubt]) -> u8 {
    let is_about_input = doubts.iter().any(Doubt::is_about_legality);
    let is_about_output = !doubts.iter().all(Doubt::is_about_legality);
    u8::from(is_about_input) + 2 * u8::from(is_about_output)
}

/// Shrinking can lead from a proved failure into doubt. The proof is never given up for that.
fn choose_lead(worker: &mut Worker<'_>, shrunk: Shrunk, start: Start) -> Result<Option<Lead>> {
    let context = worker.context;
    let (problem, (from, execution)) = (context.problem, shrunk.from.clone());
    let smallest = shrunk.failure.case();
    if smallest.oracle_fault.is_some() && smallest.is_small() {
        context.state().fails_with_oracle = true;
    }
    let mut lead = Lead::new(context, shrunk);
    if lead.finding.is_proved() || !outcome::doubts(context, &from, &execution).is_empty() {
        return Ok(Some(lead));
    }
    let suspect = &lead.finding.failure.case().input;
    let proved = if lead.finding.doubts == [Doubt::GuessedInput] {
        let is_readable = problem.layout.size(from.case.text()).elements <= READABLE_ELEMENTS;
        // `shrink` shows the smaller input first, since the user has the other.
        if !(context.options.legal_only || is_readable && start == Start::Anywhere) {
            context.warn(Warning::GuessedInput);
            lead.generated_input = Some(from.case.input.text);
            lead.finding.doubts.clear();
            return Ok(Some(lead));
        }
        None
    } else {
        context.state().needs_proved_inputs = true;
        let again = shrink::shrink(worker, from.clone(), execution.clone(), Start::Here)?;
        context.state().needs_proved_inputs = false;
        again.map(|shrunk| Lead::new(context, shrunk))
    };
    let mut proved = match proved.filter(|it| it.finding.is_proved()) {
        Some(proved) => proved,
        None => match confirm(worker, from, Some(execution))? {
            Some(failure) => Lead::unshrunk(Finding::new(context, failure)),
            None => return Ok(Some(lead)),
        },
    };
    let size = |input: &str| problem.layout.size(input);
    if lead.finding.doubts.iter().all(Doubt::is_about_legality)
        && size(&suspect.text) < size(proved.finding.failure.case().text())
    {
        proved.guessed_input = Some(suspect.text.clone());
    }
    proved.is_smallest = false;
    Ok(Some(proved))
}

impl Lead {
    fn new(context: &Context<'_>, shrunk: Shrunk) -> Self {
        Self {
            is_shrunk: shrunk.is_finished,
            is_smallest: shrunk.is_smallest,
            ..Self::unshrunk(Finding::new(context, shrunk.failure))
        }
    }

    /// No smaller input is to be had.
    fn unshrunk(finding: Finding) -> Self {
        Self {
            finding,
            is_shrunk: true,
            is_smallest: false,
            guessed_input: None,
            generated_input: None,
        }
    }
}

/// Diagnoses the lead, and writes down the outcome.
fn report(worker: &mut Worker<'_>, lead: Option<Lead>, findings: &mut Findings) -> Result<()> {
    let context = worker.context;
    let Some(lead) = lead else {
        let suspect = outcome::narrow_pass(worker)?;
        faster_runtime::yield_unless_proved(worker, suspect.as_ref())?;
        return summary::conclude(context, suspect, findings);
    };
    let has_yielded = faster_runtime::yield_unless_proved(worker, Some(&lead.finding))?;
    if context.is_interrupted() && !lead.is_shrunk {
        context.warn(Warning::Interrupted);
    } else if !lead.is_shrunk {
        context.warn(Warning::ShrinkingUnfinished);
    }
    if context.options.diagnoses && !context.is_interrupted() && !has_yielded {
        (context.progress)(Progress::Diagnosing);
        let failure = &lead.finding.failure;
        context.state().needs_proved_outputs = failure.execution.doubt.is_none();
        let is_least =
            lead.is_shrunk && lead.guessed_input.is_none() && context.state().growth.is_none();
        diagnose(worker, failure, is_least, findings)?;
    }
    let facts = &mut findings.facts;
    facts.smallest = lead.is_smallest;
    facts.guessed_input = lead.guessed_input;
    facts.generated_input = lead.generated_input;
    summary::conclude(context, Some(lead.finding), findings)
}
