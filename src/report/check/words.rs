//! What every format says, so that they all say the same. All of it is already inert.

use crate::builtin::{self, BuiltIn};
use crate::check::{NearLimit, ProblemRecord, Results, SharedOrigin, Solution, Standing};
use crate::findings::{OracleKind, Verdict};
use crate::report::plain::{excerpt, one_line};
use crate::report::transcript::transcript;
use crate::report::{megabytes, milliseconds, wording};

const MAX_INPUT_LINES: usize = 24;
const MAX_OUTPUT_LINES: usize = 8;
const MAX_DETAIL_LINES: usize = 16;
const MAX_COLUMNS: usize = 160;
const MAX_TITLE_COLUMNS: usize = 24;

/// The verdict, and how it stands to the expected one.
pub(super) fn verdict(solution: &Solution) -> String {
    let title = wording::outcome(&solution.findings.facts);
    match (
        solution.standing,
        solution.info.expected_verdict.map(Verdict::id),
    ) {
        (Standing::Passes, _) => match NearLimit::of(&solution.findings.facts) {
            Some(NearLimit::OverTime) => tr!("Over the time limit", "시간 제한 넘음"),
            Some(NearLimit::NearTime) => tr!("Near the time limit", "시간 제한 근접"),
            Some(NearLimit::NearMemory) => tr!("Near the memory limit", "메모리 제한 근접"),
            None => title,
        },
        (Standing::Unexpected, _)
            if solution.info.missed_by_tests && solution.findings.facts.verdict.is_failure() =>
        {
            tr!("{title}, which the tests miss", "{title} (테스트가 놓침)")
        }
        (Standing::FailsAsExpected, _) => tr!("{title}, as expected", "{title} (예상대로)"),
        (Standing::Unexpected, Some(expected)) => tr!(
            "{title}, but {expected} was expected",
            "{title} (예상: {expected})"
        ),
        _ => title,
    }
}

/// What a report says about one solution.
pub(super) struct Description {
    pub file: String,
    /// The verdict and the problem.
    pub headline: String,
    /// The problem's title and its statement's address, where they say more than its name.
    pub title: Option<String>,
    pub link: Option<String>,
    /// Labelled blocks of text: the input, the outputs, the compiler's words.
    pub blocks: Vec<(String, String)>,
    /// The likely mistake, warnings, and what to do next.
    pub remarks: Vec<String>,
}

impl Description {
    pub(super) fn of(solution: &Solution, results: &Results) -> Self {
        let findings = &solution.findings;
        let (verdict, problem) = (
            verdict(solution),
            findings.facts.problem.as_deref().map(one_line),
        );
        Self {
            file: one_line(&findings.facts.file),
            headline: problem.map_or_else(
                || verdict.clone(),
                |problem| format!("{verdict} ({problem})"),
            ),
            title: results
                .problem_of(&solution.info)
                .and_then(|it| it.title.as_deref().filter(|title| *title != it.name))
                .map(one_line),
            link: results.problem_of(&solution.info).and_then(link),
            blocks: blocks(solution, results),
            remarks: remarks(solution, results)
                .iter()
                .map(|remark| excerpt(remark, MAX_INPUT_LINES, 4 * MAX_COLUMNS))
                .collect(),
        }
    }

    /// The blocks and remarks as one text.
    pub(super) fn plain(&self) -> String {
        let blocks = self
            .blocks
            .iter()
            .map(|(label, text)| format!("{label}:\n{text}"));
        blocks
            .chain(self.remarks.iter().cloned())
            .collect::<Vec<_>>()
            .join("\n")
    }
}

/// Only a web address, since metadata and saved reports may hold anything.
pub(super) fn link(problem: &ProblemRecord) -> Option<String> {
    let is_web = |link: &&str| link.starts_with("https://") || link.starts_with("http://");
    problem.link.as_deref().filter(is_web).map(one_line)
}

/// What a solution used, of what it may.
pub(super) fn usage(solution: &Solution) -> String {
    let facts = &solution.findings.facts;
    let [used, limit] = match NearLimit::of(facts) {
        Some(NearLimit::NearMemory) => {
            [facts.peak_memory_bytes, facts.memory_limit_bytes].map(|it| megabytes(it.unwrap_or(0)))
        }
        _ => [facts.peak_cpu_seconds, facts.time_limit_seconds]
            .map(|it| milliseconds(it.unwrap_or(0.0))),
    };
    tr!("{used} of {limit}", "{used} / {limit}")
}

pub(super) fn built_in_problem(solution: &Solution, results: &Results) -> Option<&'static BuiltIn> {
    let name = results
        .problem_of(&solution.info)?
        .reference
        .built_in_name()?;
    let input = solution.findings.facts.input.as_deref()?;
    // A report that is being merged may have been edited.
    builtin::find(name).filter(|problem| (problem.validate)(input.as_bytes()).is_ok())
}

fn blocks(solution: &Solution, results: &Results) -> Vec<(String, String)> {
    let findings = &solution.findings;
    let input = findings.facts.input.as_deref().map(|input| {
        let is_large = input.lines().count() > MAX_INPUT_LINES
            || input.lines().any(|line| line.len() > MAX_COLUMNS);
        match built_in_problem(solution, results)
            .filter(|_| is_large)
            .map(|problem| (problem.describe)(input))
        {
            Some(shape) => tr!(
                "{shape}; the JSON report has it whole",
                "{shape}. 전체는 JSON 보고서에 있습니다"
            ),
            None => excerpt(input, MAX_INPUT_LINES, MAX_COLUMNS),
        }
    });
    let (facts, alike) = (&findings.facts, crate::report::equal_lines(&findings.facts));
    let [expected, actual] = [&facts.expected, &facts.actual].map(Option::as_deref);
    let output = |text: &str| {
        if text.trim().is_empty() {
            tr!("(nothing)", "(출력 없음)")
        } else if alike < MAX_OUTPUT_LINES {
            excerpt(text, MAX_OUTPUT_LINES, MAX_COLUMNS)
        } else {
            let rest = text.splitn(alike + 1, '\n').nth(alike).unwrap_or_default();
            let rest = excerpt(rest, MAX_OUTPUT_LINES, MAX_COLUMNS);
            tr!(
                "({alike} equal lines)\n{rest}",
                "(같은 줄 {alike}개)\n{rest}"
            )
        }
    };
    let detail =
        wording::detail(findings).map(|detail| excerpt(&detail, MAX_DETAIL_LINES, MAX_COLUMNS));
    let dialogue = facts.transcript.as_deref().map(transcript);
    let blocks = [
        (tr!("input", "입력"), input),
        (tr!("dialogue", "대화"), dialogue),
        (tr!("expected", "정답"), expected.map(output)),
        (tr!("actual", "출력"), actual.map(output)),
        (tr!("detail", "내용"), detail),
    ];
    blocks
        .into_iter()
        .filter_map(|(label, text)| Some((label, text?)))
        .collect()
}

fn remarks(solution: &Solution, results: &Results) -> Vec<String> {
    let findings = &solution.findings;
    let diagnosis = wording::diagnosis(findings);
    let diagnosis = diagnosis
        .map(|diagnosis| format!("{} {}", wording::diagnosis_label(findings), diagnosis.text));
    // Only the user's own programs need naming.
    let is_own = findings.facts.oracle == Some(OracleKind::User)
        && findings.facts.shown_verdict() == Verdict::WrongAnswer;
    let provenance = wording::provenance(&findings.facts)
        .into_iter()
        .filter(|_| is_own);
    let columns = results
        .problem_of(&solution.info)
        .into_iter()
        .flat_map(|record| &record.inputs);
    let failed_on = columns
        .filter(|column| solution.info.failed_on.as_ref() == Some(&column.input.id))
        .map(|column| {
            let name = &column.name;
            match column.origin {
                SharedOrigin::Found => tr!(
                    "Found through the counterexample to {name}.",
                    "{name}의 반례로 찾았습니다."
                ),
                SharedOrigin::BuiltIn | SharedOrigin::Corpus => tr!(
                    "Found through the corpus entry {name}.",
                    "코퍼스 항목 {name}(으)로 찾았습니다."
                ),
            }
        });
    let stale = (solution.standing == Standing::Unexpected).then(|| match findings.facts.verdict {
        _ if let Some(unmet) = &solution.info.unmet_requirement => unmet.clone(),
        Verdict::NoneFound if solution.info.missed_by_tests => tr!(
            "It passes the package's tests, which its folder says it should not.",
            "폴더의 판정과 달리 패키지의 테스트를 모두 통과합니다."
        ),
        _ if solution.info.missed_by_tests => tr!(
            "It passes the package's tests; add this input to them.",
            "패키지의 테스트는 모두 통과합니다. 이 입력을 테스트에 추가하세요."
        ),
        _ => tr!(
            "If that is as it should be, update [expected-failures] in banrye.toml, or move a package's submission.",
            "의도한 결과라면 banrye.toml의 [expected-failures]를 고치거나 패키지의 제출을 다른 폴더로 옮기세요."
        ),
    });
    let doubts = wording::doubts(findings).into_iter();
    let all = diagnosis
        .into_iter()
        .chain(doubts.map(|doubt| tr!("To decide: {}", "판정하려면: {}", doubt.text)))
        .chain(findings.facts.spec_notes.iter().cloned())
        .chain(failed_on)
        .chain(provenance)
        .chain(findings.warnings.iter().map(wording::warning))
        .chain(stale);
    all.collect()
}

pub(super) fn headings() -> [String; 6] {
    [
        tr!("verdict", "판정"),
        tr!("problem", "문제"),
        tr!("inputs", "입력 수"),
        tr!("time", "시간"),
        tr!("memory", "메모리"),
        tr!("file", "파일"),
    ]
}

/// A row of a table, under [`headings`]. Time and memory are the most that one run took.
pub(super) fn cells(solution: &Solution, results: &Results) -> [String; 6] {
    let facts = &solution.findings.facts;
    let none = || "-".to_owned();
    let title = results
        .problem_of(&solution.info)
        .and_then(|it| it.title.as_deref());
    [
        verdict(solution),
        title
            .or(facts.problem.as_deref())
            .map_or_else(none, |it| excerpt(&one_line(it), 1, MAX_TITLE_COLUMNS)),
        Some(facts.cases)
            .filter(|&cases| cases > 0)
            .map_or_else(none, |cases| cases.to_string()),
        facts.peak_cpu_seconds.map_or_else(none, milliseconds),
        facts.peak_memory_bytes.map_or_else(none, megabytes),
        one_line(&facts.file),
    ]
}
