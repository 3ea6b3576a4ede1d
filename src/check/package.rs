//! Judging a package's submissions by the verdicts that the package expects of them.

use std::sync::OnceLock;
use std::time::Duration;

use super::Tester;
use super::results::FileInfo;
use super::select;
use super::tester::{LoadedProblem, Work};
use crate::error::Result;
use crate::files::Contained;
use crate::findings::{Detail, Findings, TestRun, Verdict};
use crate::load::files::package::{Requirement, Submission, TimeRule};
use crate::problem::LimitBasis;

pub(super) struct LoadedPackage {
    pub folder: Contained,
    pub time_rule: TimeRule,
    pub derived_limit: OnceLock<Duration>,
}

impl Tester<'_> {
    /// Runs it on every test. One that should fail, and passes them all, is hunted.
    pub(super) fn judge_submission(
        &self,
        info: &mut FileInfo,
        problem: &LoadedProblem,
        package: &LoadedPackage,
        submission: &Submission,
    ) -> Result<(Findings, bool)> {
        let requirements = &submission.requirements[..];
        let stated = problem.problem.limits;
        let sets_limit = |it: &Requirement| it.sets_time_limit && it.tests.is_none();
        info.time_limit = match stated.time {
            LimitBasis::Default if requirements.iter().any(sets_limit) => None,
            LimitBasis::Default => Some(self.derived_limit(problem, package)),
            _ => Some(stated.limits.time),
        };
        let (mut findings, mut cached) = self.hunt(info, problem, Work::Tests(requirements))?;
        if let Some(Detail::Compiler(message)) = findings.details.first() {
            let reason = tr!(
                "it does not build here, though it may with the contest's compilers:\n{message}",
                "대회의 컴파일러로는 될 수 있지만 여기서는 빌드되지 않습니다:\n{message}"
            );
            return Ok((self.not_judged(reason), cached));
        }
        let (runs, verdict) = (&findings.facts.tests, findings.facts.verdict);
        let is_forbidden = |run: &&TestRun| requirements.iter().any(|it| it.forbids(run));
        let unmet = (requirements.iter()).find(|it| !runs.iter().any(|run| it.is_met_by(run)));
        if self.settings.expected_failure(&info.path).is_some() || verdict == Verdict::Undecided {
            // The user's settings outrank the package, and a suspect contradicts nothing.
        } else if let Some(run) = runs.iter().find(is_forbidden) {
            let (verdict, test) = (run.verdict.id(), &run.name);
            info.unmet_requirement = (!submission.is_accepted()).then(|| {
                tr!(
                    "The package does not permit the verdict {verdict} on {test}.",
                    "패키지는 {test}에서 {verdict} 판정을 허용하지 않습니다."
                )
            });
        } else if let Some(unmet) = unmet.filter(|it| verdict.is_failure() || !it.needs_failure()) {
            let (required, tests) = (unmet.describe(), unmet.tests.as_deref().unwrap_or("*"));
            info.unmet_requirement = Some(tr!(
                "The package requires {required} on one of the tests `{tests}`, and it gets that on none.",
                "패키지는 `{tests}` 테스트 중 하나에서 {required} 판정을 요구하지만, 그런 테스트가 없습니다."
            ));
        } else if unmet.is_some() {
            info.missed_by_tests = true;
            if problem.problem.makes_inputs() {
                let tested = findings.facts;
                (findings, cached) = self.hunt(info, problem, Work::Hunt(None))?;
                findings.facts.seconds += tested.seconds;
                findings.facts.build_seconds += tested.build_seconds;
            }
        } else {
            // The report shows the failure that is required, and not one that is only permitted.
            let failing = requirements.iter().find(|it| it.needs_failure());
            let shown = failing.and_then(|it| runs.iter().find(|run| it.is_met_by(run)));
            if let Some(run) = shown.filter(|run| run.verdict != verdict) {
                (findings, _) = self.hunt(info, problem, Work::TestsUpTo(&run.name.clone()))?;
            }
            info.expected_verdict = Some(findings.facts.verdict).filter(|it| it.is_failure());
        }
        Ok((findings, cached))
    }

    /// The limit that the format derives from the submissions that may not be too slow.
    fn derived_limit(&self, problem: &LoadedProblem, package: &LoadedPackage) -> Duration {
        *package.derived_limit.get_or_init(|| {
            let submissions = Submission::all(&package.folder).unwrap_or_default();
            let times = submissions
                .iter()
                .filter_map(|it| self.slowest_run(it, problem));
            let usual = problem.problem.limits.limits.time;
            (times.max()).map_or(usual, |slowest| package.time_rule.limit(slowest))
        })
    }

    fn slowest_run(&self, submission: &Submission, problem: &LoadedProblem) -> Option<Duration> {
        let requirements = &submission.requirements;
        requirements.iter().find(|it| it.sets_time_limit)?;
        let mut info = FileInfo::new(submission.program.path.to_path_buf());
        info.source_digest = select::read(&info.path).ok()?.0;
        let (findings, _) = self.hunt(&info, problem, Work::Tests(requirements)).ok()?;
        let counts = |run: &&TestRun| {
            run.verdict != Verdict::TimeLimit
                && requirements
                    .iter()
                    .any(|it| it.sets_time_limit && it.covers(run))
        };
        let runs = findings.facts.tests.iter().filter(counts);
        runs.filter_map(|run| Duration::try_from_secs_f64(run.cpu_seconds).ok())
            .max()
    }
}
