//! The search for a small edit with which a failing solution passes. See docs/fix.md.
//!
//! It proposes edits, filters them on known cases, and hunts each survivor as any solution is hunted.
//! An input that refutes a survivor joins the filter.

mod filter;

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::edit::{self, Edit, Switch, Syntax};
use crate::error::{Error, Result};
use crate::findings::{Facts, Fix, NoFix, StopReason, Verdict};
use crate::load::identify::Confidence;
use crate::problem::Case;
use crate::run::{Build, ProcessExecutor, Program};
use crate::search::{Options, Screen};
use crate::session::Session;
use filter::Filter;

/// More could make a Java method too large to compile.
const EDITS_PER_BUILD: usize = 900;
/// Fewer are not worth starting another runner.
const MIN_EDITS_PER_THREAD: usize = 100;
/// After each shared build, so many of the edits that need their own get one.
const OWN_BUILDS_PER_ROUND: usize = 4;
const MAX_OWN_BUILDS: usize = 24;
/// How often a shared build is tried, each time without what the compiler refused.
const MAX_BUILD_ATTEMPTS: usize = 5;
const MAX_HUNTS: usize = 16;
/// The hunt of an edited program takes this long, or with counted effort this many inputs.
const HUNT_TIME: Duration = Duration::from_secs(2);
const HUNT_CASES: u64 = 4000;
/// An input that refutes an edit is never shown, and need not be the smallest.
const HUNT_EFFORT_DIVISOR: u32 = 6;

/// When the search gives up.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effort {
    /// No build or hunt starts after it.
    Time(Duration),
    /// After so many edits, however long they take.
    Edits(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    Filtering { tried: usize, proposed: usize },
    Hunting { line: usize },
}

/// `facts` has a failing input, and `options` are those of the hunt that found it.
pub(crate) fn search(
    session: &Session<'_>,
    options: &Options,
    facts: &Facts,
    effort: Effort,
    progress: &dyn Fn(Progress),
) -> Result<Result<Fix, NoFix>> {
    let Some(grammar) = session.program.grammar() else {
        return Ok(Err(NoFix::Language));
    };
    if session.problem.interactor.is_some() {
        return Ok(Err(NoFix::Interactive));
    }
    let unaided = match facts.is_unaided {
        true => session.program.unaided()?,
        false => None,
    };
    let program = unaided.as_ref().unwrap_or(session.program);
    let session = &Session {
        program,
        confidence: Confidence::Confirmed,
        ..*session
    };
    let started = Instant::now();
    let is_late = || matches!(effort, Effort::Time(time) if started.elapsed() > time);
    let is_over = || options.interrupted.load(Relaxed) || is_late();
    let (time, cases, max_edits) = match effort {
        Effort::Time(_) => (Some(HUNT_TIME), options.cases, usize::MAX),
        Effort::Edits(edits) => (None, options.cases.or(Some(HUNT_CASES)), edits),
    };
    let input = facts.input.clone().unwrap_or_default();
    let options = Options {
        seed: options.seed.wrapping_add(1),
        time,
        is_time_binding: false,
        cases,
        limits: session.limits(session.program),
        // An edit that is near the time limit is no fix, so it is not worth waiting for.
        strict_time: true,
        diagnoses: false,
        first_inputs: vec![input.clone()],
        ..options.clone()
    };
    let screen = Screen::new(session.problem, &options);
    let Some(failing) = screen.case(&input)? else {
        return Ok(Err(NoFix::NoAnswer));
    };
    let syntax = Syntax::parse(grammar, session.source);
    let mut filter = Filter::new(screen, Switch::new(&syntax), options.limits, &is_over);
    let actual = facts.actual.as_deref().unwrap_or_default();
    filter.hints.add_failure(&failing, actual.as_bytes());

    let (unedited, reached) = trace(session, &mut filter, failing)?.unzip();
    let can_matter =
        |range: &_| (reached.as_ref()).is_none_or(|it| filter.switch.can_matter(range, it));
    let edits = edit::propose(&syntax, &filter.hints, can_matter);
    let mut search = Search {
        session,
        options: Options {
            effort_divisor: HUNT_EFFORT_DIVISOR,
            ..options.clone()
        },
        edits: &edits,
        filter,
        unedited,
        is_over: &is_over,
        progress,
        hunts: 0,
        tried: 0,
    };
    let fix = search.try_first(max_edits.min(edits.len()))?;
    let (tried, proposed) = (search.tried, edits.len());
    Ok(fix.ok_or(NoFix::NonePassed { tried, proposed }))
}

/// Builds the switch without edits, and fills the filter. Returns that build and the sites that the
/// failures come to, unless it cannot stand in for the original.
fn trace(
    session: &Session<'_>,
    filter: &mut Filter<'_>,
    failing: Case,
) -> Result<Option<(ProcessExecutor, Vec<usize>)>> {
    for _ in 0..MAX_BUILD_ATTEMPTS {
        let source = filter.switch.source(&[], &[]);
        let program = match session.program.with_source(&source)? {
            Build::Ready(program) => program,
            Build::Rejected(message) if filter.switch.drop_refused(&source, &message) => continue,
            Build::Rejected(_) => break,
        };
        let mut unedited = ProcessExecutor::new(&program, session.fastest_runner)?;
        // With undefined behaviour, another build may pass where the original fails.
        if !filter.start(&mut unedited, failing)? {
            break;
        }
        let reached = filter.trace(&mut unedited)?;
        return Ok((!reached.is_empty()).then_some((unedited, reached)));
    }
    Ok(None)
}

struct Search<'a> {
    session: &'a Session<'a>,
    /// For the hunts of edited programs.
    options: Options,
    /// The likeliest first. An edit's number is its place here.
    edits: &'a [Edit],
    filter: Filter<'a>,
    unedited: Option<ProcessExecutor>,
    is_over: &'a dyn Fn() -> bool,
    progress: &'a dyn Fn(Progress),
    hunts: usize,
    tried: usize,
}

impl Search<'_> {
    fn is_over(&self) -> bool {
        (self.is_over)() || self.hunts == MAX_HUNTS
    }

    fn try_first(&mut self, count: usize) -> Result<Option<Fix>> {
        let fits = |&edit: &usize| self.filter.switch.can_hold(&self.edits[edit]);
        let (shared, mut own): (Vec<_>, Vec<_>) =
            (0..count).partition(|edit| self.unedited.is_some() && fits(edit));
        // Where the switch hides the failure, the cause is likely a declaration, which does not fit.
        own.sort_by_key(fits);
        let mut own = own.chunks(1).take(MAX_OWN_BUILDS);
        let mut builds = Vec::new();
        for batch in shared.chunks(EDITS_PER_BUILD) {
            builds.push((batch, true));
            builds.extend(
                own.by_ref()
                    .take(OWN_BUILDS_PER_ROUND)
                    .map(|it| (it, false)),
            );
        }
        for (edits, is_shared) in builds.into_iter().chain(own.map(|it| (it, false))) {
            if !self.is_over()
                && let Some(fix) = self.try_build(edits.to_vec(), is_shared)?
            {
                return Ok(Some(fix));
            }
        }
        Ok(None)
    }

    /// The source with this one edit, as its author would have it, and its build.
    fn build_alone(&self, edit: usize) -> Result<Option<(Program, String)>> {
        let source = self.edits[edit].apply(self.session.source);
        let program = self.session.program.with_source(&source)?.ready();
        Ok(program.map(|program| (program, source)))
    }

    /// One build of the edits, less those that do not compile.
    fn build_shared(&self, edits: &mut Vec<usize>) -> Result<Option<Program>> {
        for _ in (0..MAX_BUILD_ATTEMPTS).take_while(|_| !self.is_over()) {
            let source = self.filter.switch.source(self.edits, edits);
            let refused = match self.session.program.with_source(&source)? {
                Build::Ready(program) => return Ok(Some(program)),
                Build::Rejected(message) => edit::refused_edits(&source, &message),
            };
            // An error that names no edit costs the less likely half.
            match refused.is_empty() {
                true => edits.truncate(edits.len() / 2),
                false => edits.retain(|edit| !refused.contains(edit)),
            }
        }
        Ok(None)
    }

    fn try_build(&mut self, mut edits: Vec<usize>, is_shared: bool) -> Result<Option<Fix>> {
        let (tried, proposed) = (self.tried, self.edits.len());
        (self.progress)(Progress::Filtering { tried, proposed });
        let program = match is_shared {
            true => self.build_shared(&mut edits)?,
            false => self.build_alone(edits[0])?.map(|(program, _)| program),
        };
        let Some(program) = program else {
            return Ok(None);
        };
        let count = edits.len();
        let threads = 0..self.options.jobs.min(count.div_ceil(MIN_EDITS_PER_THREAD));
        let executors =
            threads.map(|_| ProcessExecutor::new(&program, self.session.fastest_runner));
        let mut executors = executors.collect::<Result<Vec<_>>>()?;
        loop {
            let (switch, all) = (&self.filter.switch, self.edits);
            let choice = |edit: usize, steps| match is_shared {
                true => switch.choose(edit, &all[edit], steps),
                false => String::new(),
            };
            edits = self.filter.survivors(&mut executors, &edits, &choice)?;
            if self.is_over() {
                return Ok(None);
            }
            self.tried = tried + count - edits.len();
            if edits.is_empty() {
                return Ok(None);
            }
            if let Some(fix) = self.hunt(edits.remove(0))? {
                return Ok(Some(fix));
            }
        }
    }

    fn hunt(&mut self, edit: usize) -> Result<Option<Fix>> {
        let (line, before, after) = self.edits[edit].line(self.session.source);
        (self.progress)(Progress::Hunting { line });
        let Some((program, source)) = self.build_alone(edit)? else {
            return Ok(None);
        };
        self.hunts += 1;
        let session = Session {
            program: &program,
            source: &source,
            confidence: Confidence::Confirmed,
            progress: &|_| {},
            ..*self.session
        };
        let facts = match session.hunt(&self.options) {
            Ok(findings) => findings.facts,
            // It was stopped before its first input, or the edit did what the sandbox refuses.
            Err(Error::Usage(_) | Error::Unavailable(_)) => return Ok(None),
            Err(error) => return Err(error),
        };
        if facts.verdict == Verdict::NoneFound && facts.stopped != Some(StopReason::Interrupted) {
            let (before, cases) = (before.to_owned(), facts.cases);
            return Ok(Some(Fix {
                line,
                before,
                after,
                cases,
            }));
        }
        if let Some(input) = facts.input.filter(|_| !self.is_over()) {
            let case = self.filter.screen.case(&input)?;
            if let Some((case, unedited)) = case.zip(self.unedited.as_mut()) {
                self.filter.add(unedited, case)?;
            }
            self.options.first_inputs.push(input);
        }
        Ok(None)
    }
}
