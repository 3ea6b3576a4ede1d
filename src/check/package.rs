//! Holding a package's submissions to the verdicts of their folders.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use super::Tester;
use super::loaded::LoadedProblem;
use super::results::FileInfo;
use super::select;
use super::tester::Work;
use crate::error::Result;
use crate::findings::{Detail, Findings, Verdict};
use crate::load::ProgramFile;
use crate::load::files::package::{Category, PackageRules};
use crate::problem::LimitBasis;

pub(super) struct LoadedPackage {
    pub rules: PackageRules,
    pub accepted: Vec<ProgramFile>,
    pub measured_limit: OnceLock<Duration>,
}

impl Tester<'_> {
    /// By the package's tests. One that they should catch, and do not, is hunted.
    pub(super) fn judge_submission(
        &self,
        info: &mut FileInfo,
        problem: &LoadedProblem,
        package: &LoadedPackage,
        category: Category,
    ) -> Result<(Findings, bool)> {
        let verdicts = category.verdicts();
        if verdicts.contains(&Verdict::TimeLimit) {
            info.time_limit = Some(self.time_limit(problem, package));
        }
        let (mut findings, mut cached) = self.hunt(info, problem, Work::Tests(verdicts))?;
        if let Some(Detail::Compiler(message)) = findings.details.first() {
            findings = self.not_judged(tr!(
                "it does not build here, though it may with the contest's compilers:\n{message}",
                "대회의 컴파일러로는 될 수 있지만 여기서는 빌드되지 않습니다:\n{message}"
            ));
        } else if !findings.facts.verdict.is_failure() {
            info.missed_by_tests = !verdicts.is_empty();
            if info.missed_by_tests && problem.problem.makes_inputs() {
                let tested = findings.facts;
                (findings, cached) = self.hunt(info, problem, Work::Hunt(None))?;
                findings.facts.seconds += tested.seconds;
                findings.facts.build_seconds += tested.build_seconds;
            }
        }
        if verdicts.contains(&findings.facts.verdict) {
            info.expected_verdict = Some(findings.facts.verdict);
        }
        Ok((findings, cached))
    }

    /// The stated limit, or the one that the format derives from the accepted submissions.
    fn time_limit(&self, problem: &LoadedProblem, package: &LoadedPackage) -> Duration {
        let stated = problem.problem.limits;
        if stated.time != LimitBasis::Default {
            return stated.limits.time;
        }
        *package.measured_limit.get_or_init(|| {
            let times = package
                .accepted
                .iter()
                .filter_map(|it| self.slowest_run(&it.path, problem));
            (times.max()).map_or(stated.limits.time, |slowest| {
                package.rules.time_limit(slowest)
            })
        })
    }

    fn slowest_run(&self, accepted: &Path, problem: &LoadedProblem) -> Option<Duration> {
        let mut info = FileInfo::new(accepted.to_owned());
        info.source_digest = select::read(accepted).ok()?.0;
        let facts = self.hunt(&info, problem, Work::Tests(&[])).ok()?.0.facts;
        let seconds = facts
            .peak_cpu_seconds
            .filter(|_| !facts.verdict.is_failure())?;
        Duration::try_from_secs_f64(seconds).ok()
    }
}
