//! JUnit XML: a suite for each problem, a test case for each solution.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::words::Description;
use crate::check::{Results, Standing};
use crate::report::plain::one_line;

pub(super) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut suites: BTreeMap<String, TestSuite> = BTreeMap::new();
    for solution in results.solutions() {
        let solution = solution?;
        let (description, findings) = (Description::of(&solution, results), &solution.findings);
        let mut status = match solution.standing {
            Standing::Passes => TestCaseStatus::success(),
            // As pytest reports its expected failures.
            Standing::FailsAsExpected | Standing::Undecided => TestCaseStatus::skipped(),
            Standing::Fails | Standing::Unexpected => {
                TestCaseStatus::non_success(NonSuccessKind::Failure)
            }
            Standing::NotJudged => TestCaseStatus::non_success(NonSuccessKind::Error),
        };
        status
            .set_type(findings.facts.verdict.id())
            .set_message(&description.headline)
            .set_description(description.plain());
        let problem = one_line(findings.facts.problem.as_deref().unwrap_or("unknown"));
        let time =
            Duration::try_from_secs_f64(findings.facts.seconds + findings.facts.build_seconds)
                .unwrap_or_default();
        let mut case = TestCase::new(&description.file, status);
        case.set_classname(&problem).set_time(time);
        // GitLab links to it.
        case.extra
            .insert("file".into(), description.file.clone().into());
        if solution.standing == Standing::Passes && !description.remarks.is_empty() {
            case.set_system_err(description.plain());
        }
        let suite = suites
            .entry(problem)
            .or_insert_with_key(|problem| TestSuite::new(problem));
        suite
            .set_time(suite.time.unwrap_or_default().saturating_add(time))
            .add_test_case(case);
    }
    let mut report = Report::new("banrye");
    report.add_test_suites(suites.into_values());
    // The writer hides the kind of an I/O error, which `cli` needs to tell a closed pipe.
    out.write_all(report.to_string().map_err(io::Error::other)?.as_bytes())
}
