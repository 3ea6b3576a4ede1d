//! The search for a small edit with which a failing solution passes. See docs/fix.md.
//!
//! It proposes edits, filters them on known cases, and hunts each survivor as any solution is hunted.
//! An input that refutes a survivor joins the filter.

mod filter;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::edit::{self, Edit, Switch, Syntax};
use crate::error::{Error, Result};
use crate::findings::{Findings, Fix, NoFix, Verdict};
use crate::load::identify::Confidence;
use crate::problem::Case;
use crate::run::{Build, ProcessExecutor, Program};
use crate::search::{Options, Screen};
use crate::session::Session;
use filter::Filter;

/// More could make a Java method too large to compile.
const EDITS_PER_BUILD: usize = 900;
/// After each shared build, so many of the edits that need their own get one.
const OWN_BUILDS_PER_ROUND: usize = 4;
const MAX_OWN_BUILDS: usize = 24;
/// How often a shared build is tried again without what the compiler refused.
const MAX_BUILD_ATTEMPTS: usize = 5;
const MAX_HUNTS: usize = 16;
/// The hunt of an edited program takes this long, or with counted effort this many inputs.
const HUNT_TIME: Duration = Duration::from_secs(2);
const HUNT_CASES: u64 = 4000;

/// When the search gives up.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effort {
    Time(Duration),
    /// After so many edits, however long they take.
    Edits(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    Filtering { tried: usize, proposed: usize },
    Hunting { line: usize },
}

/// Set once the time is up, or the user has interrupted the search.
#[derive(Default)]
struct Budget(Arc<AtomicBool>);

impl Budget {
    fn is_over(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// `findings` has a failing input, and `options` are those of the hunt that found it.
pub(crate) fn search(
    session: &Session<'_>,
    options: &Options,
    findings: &Findings,
    effort: Effort,
    progress: &dyn Fn(Progress),
) -> Result<Result<Fix, NoFix>> {
    let (budget, started) = (Budget::default(), Instant::now());
    let is_over = || {
        options.interrupted.load(Relaxed)
            || matches!(effort, Effort::Time(time) if started.elapsed() > time)
    };
    thread::scope(|scope| {
        // The watching thread ends when this is dropped.
        let (_searching, stopped) = mpsc::channel::<()>();
        let budget = &budget;
        scope.spawn(move || {
            while stopped.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout)
            {
                budget.0.store(is_over(), Relaxed);
            }
        });
        search_within(session, options, findings, effort, budget, progress)
    })
}

fn search_within(
    session: &Session<'_>,
    options: &Options,
    findings: &Findings,
    effort: Effort,
    budget: &Budget,
    progress: &dyn Fn(Progress),
) -> Result<Result<Fix, NoFix>> {
    let Some(grammar) = session.program.grammar() else {
        return Ok(Err(NoFix::Language));
    };
    let (time, cases, max_edits) = match effort {
        Effort::Time(_) => (Some(HUNT_TIME), options.cases, usize::MAX),
        Effort::Edits(edits) => (None, options.cases.or(Some(HUNT_CASES)), edits),
    };
    let facts = &findings.facts;
    let options = Options {
        seed: options.seed.wrapping_add(1),
        time,
        is_time_binding: false,
        cases,
        limits: session.limits(session.program),
        // An edit that is near the time limit is no fix, so it is not worth waiting for.
        strict_time: true,
        diagnoses: false,
        first_inputs: facts
            .input
            .iter()
            .chain(&facts.generated_input)
            .cloned()
            .collect(),
        interrupted: Arc::clone(&budget.0),
        ..options.clone()
    };
    let screen = Screen::new(session.problem, &options);
    let Some(counterexample) = screen.case(facts.input.as_deref().unwrap_or_default())? else {
        return Ok(Err(NoFix::NoAnswer));
    };
    let mut filter = Filter::new(screen, options.limits, budget);
    let [expected, actual] =
        [&facts.expected, &facts.actual].map(|it| it.as_deref().unwrap_or_default());
    filter
        .hints
        .add_failure(counterexample.text(), expected, actual);
    let syntax = Syntax::parse(grammar, session.source);
    let mut search = Search {
        session,
        options: options.clone(),
        switch: Switch::new(&syntax),
        filter,
        unedited: None,
        budget,
        progress,
        hunts: 0,
        tried: 0,
    };
    let reached = search.start(counterexample)?;
    let can_matter = |range: &_| {
        reached
            .as_ref()
            .is_none_or(|it| search.switch.can_matter(range, it))
    };
    let mut edits = edit::propose(&syntax, &search.filter.hints, can_matter);
    let proposed = edits.len();
    edits.truncate(max_edits);
    let fix = search.try_all(&edits, proposed)?;
    Ok(fix.ok_or(NoFix::NonePassed {
        tried: search.tried,
        proposed,
    }))
}

struct Search<'a> {
    session: &'a Session<'a>,
    /// For the hunts of edited programs.
    options: Options,
    switch: Switch<'a>,
    filter: Filter<'a>,
    /// The build with the switch and no edits. `None` if that cannot stand in for the original.
    unedited: Option<ProcessExecutor>,
    budget: &'a Budget,
    progress: &'a dyn Fn(Progress),
    hunts: usize,
    tried: usize,
}

impl Search<'_> {
    fn executor(&self, program: &Program) -> Result<ProcessExecutor> {
        ProcessExecutor::new(program, self.session.fastest_runner)
    }

    fn is_over(&self) -> bool {
        self.budget.is_over() || self.hunts == MAX_HUNTS
    }

    /// Sets up the switch and the filter. Returns the sites that the failures come to, if known.
    fn start(&mut self, counterexample: Case) -> Result<Option<Vec<usize>>> {
        for _ in 0..MAX_BUILD_ATTEMPTS {
            let source = self.switch.source(&[]);
            let program = match self.session.program.with_source(&source.text)? {
                Build::Ready(program) => program,
                Build::Rejected(message) if self.switch.drop_refused_sites(&source, &message) => {
                    continue;
                }
                Build::Rejected(_) => break,
            };
            let mut executor = self.executor(&program)?;
            // With undefined behaviour, another build may pass where the original fails.
            if !self
                .filter
                .start(&mut executor, &self.switch, counterexample)?
            {
                return Ok(None);
            }
            let reached = self.filter.trace(&mut executor, &self.switch)?;
            self.unedited = (!reached.is_empty()).then_some(executor);
            return Ok(self.unedited.is_some().then_some(reached));
        }
        Ok(None)
    }

    fn try_all(&mut self, edits: &[Edit], proposed: usize) -> Result<Option<Fix>> {
        let is_shared =
            |(_, edit): &(usize, &Edit)| self.unedited.is_some() && self.switch.can_hold(edit);
        let (shared, mut own): (Vec<_>, Vec<_>) = edits.iter().enumerate().partition(is_shared);
        // Where the switch hides the failure, the cause is likely a declaration, which it cannot hold.
        own.sort_by_key(|(_, edit)| self.switch.can_hold(edit));
        let mut batches = shared.chunks(EDITS_PER_BUILD);
        let mut own = own.into_iter().take(MAX_OWN_BUILDS).peekable();
        while !self.is_over() && (batches.len() > 0 || own.peek().is_some()) {
            (self.progress)(Progress::Filtering {
                tried: self.tried,
                proposed,
            });
            if let Some(batch) = batches.next()
                && let Some(fix) = self.try_shared(batch.to_vec())?
            {
                return Ok(Some(fix));
            }
            for (_, edit) in own.by_ref().take(OWN_BUILDS_PER_ROUND) {
                self.tried += usize::from(!self.is_over());
                if !self.is_over()
                    && let Some(fix) = self.try_alone(edit, false)?
                {
                    return Ok(Some(fix));
                }
            }
        }
        Ok(None)
    }

    /// One build of the edits, less those that do not compile.
    fn build_shared(&self, edits: &mut Vec<(usize, &Edit)>) -> Result<Option<Program>> {
        for _ in (0..MAX_BUILD_ATTEMPTS).take_while(|_| !self.is_over()) {
            let source = self.switch.source(edits);
            let refused = match self.session.program.with_source(&source.text)? {
                Build::Ready(program) => return Ok(Some(program)),
                Build::Rejected(message) => source.refused_edits(&message),
            };
            // An error that names no edit costs the less likely half.
            match refused.is_empty() {
                true => edits.truncate(edits.len() / 2),
                false => edits.retain(|(number, _)| !refused.contains(number)),
            }
        }
        Ok(None)
    }

    fn try_shared(&mut self, mut edits: Vec<(usize, &Edit)>) -> Result<Option<Fix>> {
        let Some(program) = self.build_shared(&mut edits)? else {
            return Ok(None);
        };
        let (mut executor, count) = (self.executor(&program)?, edits.len());
        edits = self.filter.survivors(&mut executor, &self.switch, edits)?;
        self.tried += if self.is_over() { 0 } else { count };
        while !edits.is_empty() && !self.is_over() {
            if let Some(fix) = self.try_alone(edits.remove(0).1, true)? {
                return Ok(Some(fix));
            }
            edits = self.filter.survivors(&mut executor, &self.switch, edits)?;
        }
        Ok(None)
    }

    /// Builds the source with this one edit, as its author would, and hunts it.
    fn try_alone(&mut self, edit: &Edit, is_filtered: bool) -> Result<Option<Fix>> {
        let source = edit.apply(self.session.source);
        let Some(program) = self.session.program.with_source(&source)?.ready() else {
            return Ok(None);
        };
        if !is_filtered && !self.filter.passes(&mut self.executor(&program)?)? {
            return Ok(None);
        }
        let (line, before, after) = edit.line(self.session.source);
        (self.progress)(Progress::Hunting { line });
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
        if facts.verdict == Verdict::NoneFound && !self.budget.is_over() {
            let (before, cases) = (before.to_owned(), facts.cases);
            return Ok(Some(Fix {
                line,
                before,
                after,
                cases,
            }));
        }
        if let Some(input) = facts.input.filter(|_| !self.is_over()) {
            if let (Some(case), Some(executor)) =
                (self.filter.screen.case(&input)?, &mut self.unedited)
            {
                self.filter.add(executor, &self.switch, case)?;
            }
            self.options.first_inputs.push(input);
        }
        Ok(None)
    }
}
