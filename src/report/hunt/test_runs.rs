//! The report of `test`: a line for each test, then the first failure.

use super::blocks::{clipped, indented};
use super::outputs::{first_difference, outputs};
use super::{FAILURE, HEADING, MAX_COLUMNS, SUCCESS};
use crate::findings::{Findings, TestRun, Verdict};
use crate::report::{columns, megabytes, milliseconds, one_line, wording};

const MAX_INPUT_LINES: usize = 16;

pub(crate) fn tests(findings: &Findings) -> String {
    let facts = &findings.facts;
    let table = columns(facts.tests.iter().map(cells));
    let lines = table.lines().zip(&facts.tests).map(|(line, run)| {
        let style = if run.verdict.is_failure() {
            FAILURE
        } else {
            SUCCESS
        };
        format!("{style}{line}{style:#}\n")
    });
    let mut paragraphs = vec![lines.collect::<String>()];
    let mut failures = facts.tests.iter().filter(|run| run.verdict.is_failure());
    let (total, failed) = (facts.tests.len(), failures.clone().count());
    if let (Some(run), Some(input)) = (failures.next(), &facts.input) {
        let (verdict, name) = (wording::verdict(run.verdict), one_line(&run.name));
        let heading = tr!("{verdict} on {name}:", "{verdict}: {name}");
        paragraphs.push(format!("{HEADING}{heading}{HEADING:#}"));
        paragraphs.push(indented(&clipped(input, MAX_INPUT_LINES, MAX_COLUMNS)));
        paragraphs.push(outputs(facts));
        paragraphs.extend(first_difference(facts));
        let detail = wording::detail(findings);
        paragraphs.extend(detail.map(|detail| clipped(&detail, usize::MAX, 2 * MAX_COLUMNS)));
    }
    paragraphs.push(match failed {
        0 => tr!(
            "Passed {total} of {total}. `banrye hunt` looks for an input that fails.",
            "{total}개 중 {total}개 통과. 틀리는 입력은 `banrye hunt`로 찾을 수 있습니다."
        ),
        _ => tr!(
            "Failed {failed} of {total}.",
            "{total}개 중 {failed}개 실패."
        ),
    });
    let paragraphs: Vec<&str> = paragraphs.iter().map(|it| it.trim_end()).collect();
    paragraphs.join("\n\n") + "\n"
}

fn cells(run: &TestRun) -> [String; 4] {
    let verdict = match run.verdict {
        Verdict::NoneFound if run.checked => tr!("Passed", "통과"),
        Verdict::NoneFound => tr!("Ran (no answer)", "실행됨 (정답 없음)"),
        verdict => wording::verdict(verdict),
    };
    [
        verdict,
        one_line(&run.name),
        milliseconds(run.cpu_seconds),
        megabytes(run.memory_bytes),
    ]
}
