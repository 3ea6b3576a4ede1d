//! Contributed solutions as witnesses: a majority where the problem has no right program, and a
//! check on one that stands alone.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::helper::{BOUNDS, Helper, Toolbox, succeeded};
use super::oracle::{Opinion, is_right, opinion, shown, time_allowed};
use crate::error::Result;
use crate::executor::{Bounds, Cost, End, Executor, Mode, Outcome, Request, RunnerKind};
use crate::files::Contained;
use crate::findings::{
    Ballot, Comparison, FaultKind, OracleKind, Origin, ProgramName, Role, Trust,
};
use crate::load::ProgramFile;
use crate::problem::{Answer, CrossCheck, Input, Oracle, Problem, Provenance, Timeout};
use crate::run::{BuildOptions, read_source};

const MIN_VOTERS: usize = 3;
/// Each voter runs on every input of every other, so there are not many.
const MAX_VOTERS: usize = 7;

/// The solutions to one problem. They are built when first asked.
pub(crate) struct Panel {
    candidates: Vec<Arc<Helper>>,
    voters: OnceLock<Vec<Arc<Helper>>>,
    /// They are a package's accepted submissions, so any difference among them counts.
    pub is_jury: bool,
}

/// Those that printed one answer. The largest comes first.
struct Party {
    output: Vec<u8>,
    /// Only a member of a jury is heard then.
    has_crashed: bool,
    files: Vec<String>,
}

impl Panel {
    /// `None` if the problem may have several right answers. Copies of a source count once.
    pub(crate) fn new(
        problem: &Problem,
        solutions: Vec<(PathBuf, BuildOptions)>,
        toolbox: &Toolbox,
    ) -> Option<Arc<Self>> {
        let comparison = problem.checker.comparison();
        matches!(comparison, Comparison::Words | Comparison::Unique).then_some(())?;
        Some(Arc::new(Self::of(solutions, toolbox, false)))
    }

    pub(crate) fn jury(accepted: Vec<(PathBuf, BuildOptions)>, toolbox: &Toolbox) -> Self {
        Self::of(accepted, toolbox, true)
    }

    fn of(solutions: Vec<(PathBuf, BuildOptions)>, toolbox: &Toolbox, is_jury: bool) -> Self {
        let mut sources = HashSet::new();
        let candidates = solutions.into_iter().filter_map(|(path, options)| {
            let source: String = read_source(&path).ok()?.split_whitespace().collect();
            sources.insert(source).then_some(())?;
            let file = ProgramFile {
                language: options.language,
                ..ProgramFile::new(Contained::found(&path).ok()?, Trust::ThirdParty)
            };
            let helper = Helper::new(Role::BruteForce, &file, None, toolbox).ok()?;
            Some(Arc::new(helper.with_options(|_| options)))
        });
        Self {
            candidates: candidates.collect(),
            voters: OnceLock::new(),
            is_jury,
        }
    }

    /// Those that pass the samples.
    fn voters(&self, problem: &Problem) -> &[Arc<Helper>] {
        self.voters.get_or_init(|| {
            let mut tests = problem.stored();
            tests.retain(|test| {
                !self.is_jury
                    || matches!(
                        test.origin,
                        Origin::Test {
                            is_sample: true,
                            ..
                        }
                    )
            });
            let passes = |helper: &&Arc<Helper>| {
                let agrees = |test: &Input| {
                    test.official.as_ref().is_none_or(|expected| {
                        let bounds = bounds(Timeout::Medium);
                        let opinion = opinion(problem, helper, test, expected, bounds);
                        matches!(opinion, Ok(Opinion::Agrees))
                    })
                };
                helper.program().is_ok() && tests.iter().all(agrees)
            };
            let voters = self.candidates.iter().filter(passes);
            voters.take(MAX_VOTERS).cloned().collect()
        })
    }

    pub(crate) fn has_quorum(&self, problem: &Problem) -> bool {
        self.candidates.len() >= MIN_VOTERS && self.voters(problem).len() >= MIN_VOTERS
    }

    /// One that crashes or takes too long has no vote on this input.
    fn parties(
        &self,
        problem: &Problem,
        input: &Input,
        timeout: Timeout,
        mode: Mode,
    ) -> Result<Vec<Party>> {
        let mut parties: Vec<Party> = Vec::new();
        'voters: for voter in self.voters(problem) {
            let request = Request::stdin(&input.text);
            let outcome = voter.run(request, bounds(timeout), mode, |_| true)?;
            let has_crashed = !succeeded(&outcome);
            if has_crashed
                && !(self.is_jury && matches!(outcome.end, End::Exited(_) | End::Signaled(_)))
            {
                continue;
            }
            for party in parties
                .iter_mut()
                .filter(|party| party.has_crashed == has_crashed)
            {
                if has_crashed || is_right(problem, input, &party.output, &outcome.stdout)? {
                    party.files.push(voter.name.path.clone());
                    continue 'voters;
                }
            }
            parties.push(Party {
                output: outcome.stdout,
                has_crashed,
                files: vec![voter.name.path.clone()],
            });
        }
        parties.sort_by_key(|party| usize::MAX - party.files.len());
        Ok(parties)
    }

    /// More than half of all voters.
    fn majority(&self, problem: &Problem, parties: Vec<Party>) -> Option<Party> {
        let voters = self.voters(problem).len();
        (parties.into_iter().next()).filter(|party| 2 * party.files.len() > voters)
    }

    /// Who says what, in fresh processes.
    pub(crate) fn ballots(&self, problem: &Problem, input: &str) -> Result<Vec<Ballot>> {
        let input = problem.made(input.to_owned());
        let parties = self.parties(problem, &input, Timeout::Medium, Mode::Fresh)?;
        Ok(parties.into_iter().map(Party::into_ballot).collect())
    }

    /// Lets the voters give a problem's answers, or review those of its one right program.
    pub(crate) fn join(self: Arc<Self>, problem: &mut Problem) {
        let release = problem.release.take();
        let panel = Arc::clone(&self);
        problem.release = Some(Box::new(move || {
            release.iter().for_each(|release| release());
            panel.candidates.iter().for_each(|voter| voter.release());
        }));
        problem.oracle = Some(match problem.oracle.take() {
            Some(oracle) => Box::new(Reviewed {
                oracle,
                panel: self,
            }),
            None => Box::new(Majority(self)),
        });
    }
}

fn bounds(timeout: Timeout) -> Bounds {
    Bounds {
        time: time_allowed(timeout),
        ..BOUNDS
    }
}

impl Party {
    fn into_ballot(self) -> Ballot {
        Ballot {
            output: shown(&self.output),
            has_crashed: self.has_crashed,
            files: self.files,
        }
    }
}

struct Majority(Arc<Panel>);

impl Oracle for Majority {
    fn answer(
        &self,
        problem: &Problem,
        inputs: &[&Input],
        timeout: Timeout,
    ) -> Result<Vec<Answer>> {
        let parties = self.0.parties(problem, inputs[0], timeout, Mode::Fast)?;
        let majority = self.0.majority(problem, parties);
        Ok(vec![majority.map_or(Answer::Absent, |party| {
            Answer::Known(party.output)
        })])
    }

    fn cross_check(&self, problem: &Problem, input: &Input, expected: &[u8]) -> Result<CrossCheck> {
        if input.official.is_some() {
            return Ok(CrossCheck::Confirmed(Provenance::official(input)));
        }
        let parties = self
            .0
            .parties(problem, input, Timeout::Medium, Mode::Fresh)?;
        Ok(match self.0.majority(problem, parties) {
            Some(party) if is_right(problem, input, expected, &party.output)? => {
                CrossCheck::Confirmed(Provenance {
                    kind: OracleKind::Majority,
                    files: party.files,
                    is_lone: false,
                    doubts: Vec::new(),
                })
            }
            _ => CrossCheck::Stale,
        })
    }

    fn answers_all_tests(&self) -> bool {
        true
    }
}

struct Reviewed {
    oracle: Box<dyn Oracle>,
    panel: Arc<Panel>,
}

impl Oracle for Reviewed {
    fn answer(
        &self,
        problem: &Problem,
        inputs: &[&Input],
        timeout: Timeout,
    ) -> Result<Vec<Answer>> {
        self.oracle.answer(problem, inputs, timeout)
    }

    fn cross_check(&self, problem: &Problem, input: &Input, expected: &[u8]) -> Result<CrossCheck> {
        let mut provenance = match self.oracle.cross_check(problem, input, expected)? {
            CrossCheck::Confirmed(provenance) if input.official.is_none() => provenance,
            other => return Ok(other),
        };
        let (mut supporters, mut opposition) = (Vec::new(), None);
        for party in (self.panel).parties(problem, input, Timeout::Medium, Mode::Fresh)? {
            if is_right(problem, input, expected, &party.output)? {
                supporters = party.files;
            } else {
                opposition.get_or_insert(party);
            }
        }
        if let Some(party) = opposition.filter(|it| it.files.len() > supporters.len() + 1) {
            let program = ProgramName {
                role: Role::BruteForce,
                path: provenance.files.concat(),
                trust: Trust::ThirdParty,
            };
            let kind = FaultKind::Outvoted {
                expected: shown(expected),
                by: party.into_ballot(),
            };
            let fault = input.fault(program, kind, String::new());
            return Ok(CrossCheck::Refuted(Box::new(fault)));
        }
        provenance.is_lone &= supporters.is_empty();
        provenance.files.extend(supporters);
        Ok(CrossCheck::Confirmed(provenance))
    }

    fn answers_all_tests(&self) -> bool {
        self.oracle.answers_all_tests()
    }
}

/// The panel as one program that crashes where its voters disagree and no answer has a majority,
/// or where a jury is not unanimous. A hunt of it finds and shrinks a tie.
pub(crate) struct TieFinder<'a> {
    pub panel: &'a Panel,
    pub problem: &'a Problem,
}

impl Executor for TieFinder<'_> {
    fn run_fresh(&mut self, request: Request<'_>, _: Bounds) -> Result<Outcome> {
        let Self { panel, problem } = *self;
        let input = problem.made(String::from_utf8_lossy(request.stdin).into_owned());
        let parties = panel.parties(problem, &input, Timeout::Short, Mode::Fast)?;
        let mut outcome = Outcome::from(End::Exited(0));
        let is_split = parties.len() > 1;
        match panel
            .majority(problem, parties)
            .filter(|it| !(panel.is_jury && (is_split || it.has_crashed)))
        {
            Some(party) => outcome.stdout = party.output,
            None => outcome.end = End::Exited(is_split.into()),
        }
        Ok(outcome)
    }

    fn cost(&self, _: RunnerKind) -> Cost {
        Cost {
            per_run: Duration::from_millis(2),
            per_kilobyte: Duration::from_micros(200),
        }
    }
}
