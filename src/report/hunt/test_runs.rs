//! The report of `test`: a line for each test, then the first failure.

use super::outputs::{first_difference, indented, outputs};
use super::{DOUBT, HEADING, MAX_COLUMNS, doubts, draft, style};
use crate::findings::{Findings, TestRun, Verdict};
use crate::report::{columns, excerpt, megabytes, milliseconds, one_line, wording};

const MAX_INPUT_LINES: usize = 16;

pub(crate) fn tests(findings: &Findings) -> String {
    let facts = &findings.facts;
    let table = columns(facts.tests.iter().map(cells));
    let lines = table.lines().zip(&facts.tests).map(|(line, run)| {
        let style = if is_unchecked(run) {
            DOUBT
        } else {
            style(run.verdict)
        };
        format!("{style}{line}{style:#}\n")
    });
    let mut paragraphs = vec![lines.collect::<String>()];
    let count =
        |is_counted: fn(&TestRun) -> bool| facts.tests.iter().filter(|it| is_counted(it)).count();
    let (total, failed) = (facts.tests.len(), count(|run| run.verdict.is_failure()));
    let passed = count(|run| run.verdict == Verdict::NoneFound && run.checked);
    if let Some(input) = &facts.input {
        let mut alike = facts
            .tests
            .iter()
            .filter(|run| run.verdict == facts.verdict);
        // Of the runs near the limit, the report holds the slowest.
        let shown = match facts.suspected {
            Some(Verdict::TimeLimit) => {
                alike.max_by(|one, other| one.cpu_seconds.total_cmp(&other.cpu_seconds))
            }
            _ => alike.next(),
        };
        let name = shown.map_or_else(|| tr!("a test", "테스트"), |run| one_line(&run.name));
        let verdict = wording::outcome(facts);
        let heading = tr!("{verdict} on {name}:", "{verdict}: {name}");
        paragraphs.push(format!("{HEADING}{heading}{HEADING:#}"));
        paragraphs.push(indented(&excerpt(input, MAX_INPUT_LINES, MAX_COLUMNS)));
        paragraphs.push(outputs(facts));
        paragraphs.extend(first_difference(facts));
        let detail = wording::detail(findings);
        paragraphs.extend(detail.map(|detail| excerpt(&detail, usize::MAX, 2 * MAX_COLUMNS)));
    }
    paragraphs.extend(doubts(findings));
    if facts.verdict != Verdict::NoneFound {
        paragraphs.extend(draft(facts));
    }
    let open = total - passed;
    paragraphs.push(match facts.verdict {
        Verdict::NoneFound if open == 0 => tr!(
            "Passed {total} of {total}. `banrye hunt` looks for an input that fails.",
            "{total}개 중 {total}개 통과. 틀리는 입력은 `banrye hunt`로 찾을 수 있습니다."
        ),
        Verdict::NoneFound => tr!(
            "Passed {passed} of {total}; {open} had no answer to check.",
            "{total}개 중 {passed}개 통과, {open}개는 비교할 정답이 없습니다."
        ),
        Verdict::Undecided => tr!(
            "Undecided: {open} of {total} neither passed nor failed.",
            "판정 보류: {total}개 중 {open}개는 통과도 실패도 아닙니다."
        ),
        _ => tr!(
            "Failed {failed} of {total}.",
            "{total}개 중 {failed}개 실패."
        ),
    });
    super::joined(&paragraphs)
}

fn is_unchecked(run: &TestRun) -> bool {
    run.verdict == Verdict::NoneFound && !run.checked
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
