//! The report of `hunt` and `shrink`: the finding first, then what to do.

use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use indicatif::HumanCount;
use unicode_width::UnicodeWidthStr;

use super::{picture, printable};
use crate::problem::builtin::Oracle;
use crate::run::RunnerKind;
use crate::search::{Diagnosis, Findings, Task, Verdict};

const MAX_INPUT_LINES: usize = 32;
const MAX_OUTPUT_LINES: usize = 8;
const MAX_COMPILER_LINES: usize = 40;
const MAX_COLUMNS: usize = 100;
const MAX_PICTURES: usize = 2;

const FAILURE: Style = AnsiColor::Red.on_default().bold();
const SUCCESS: Style = AnsiColor::Green.on_default().bold();
const HEADING: Style = Style::new().bold();
const ASIDE: Style = Style::new().dimmed();

/// What a text report needs besides the findings.
pub(crate) struct Context<'a> {
    /// `None` if the solution did not compile.
    pub task: Option<&'a dyn Task>,
    pub input_file: Option<PathBuf>,
    pub generated_file: Option<PathBuf>,
    /// The command that repeats the finding.
    pub again: String,
}

pub(crate) fn json(findings: &Findings) -> String {
    serde_json::to_string_pretty(findings).expect("findings hold only strings and numbers") + "\n"
}

pub(crate) fn is_too_large_to_show(input: &str) -> bool {
    input.lines().count() > MAX_INPUT_LINES || input.lines().any(|line| line.len() > MAX_COLUMNS)
}

pub(crate) fn text(findings: &Findings, context: &Context<'_>) -> String {
    let paragraphs = match (context.task, &findings.input) {
        (Some(task), Some(input)) => failure(findings, task, input, context),
        (Some(task), None) => nothing_found(findings, task),
        (None, _) => {
            let heading = tr!(
                "{} in {}:",
                "{}: {}",
                findings.verdict.title(),
                printable(&findings.file)
            );
            let words = findings.detail.as_deref().unwrap_or_default();
            vec![
                format!("{FAILURE}{heading}{FAILURE:#}"),
                indented(&clipped(words, MAX_COMPILER_LINES, 4 * MAX_COLUMNS)),
            ]
        }
    };
    paragraphs
        .iter()
        .map(|paragraph| paragraph.trim_end())
        .collect::<Vec<_>>()
        .join("\n\n")
        + "\n"
}

fn failure(
    findings: &Findings,
    task: &dyn Task,
    input: &str,
    context: &Context<'_>,
) -> Vec<String> {
    let (verdict, problem) = (findings.verdict.title(), title(task));
    let heading = if is_too_large_to_show(input) {
        tr!(
            "{verdict} on {problem}, smallest failing input found:",
            "{verdict}: {problem}, 찾은 가장 작은 반례:"
        )
    } else {
        tr!(
            "{verdict} on {problem}, smallest failing input:",
            "{verdict}: {problem}, 가장 작은 반례:"
        )
    };
    let mut paragraphs = vec![
        format!("{FAILURE}{heading}{FAILURE:#}"),
        shown_input(task, input, context.input_file.as_deref()),
        outputs(findings),
    ];
    paragraphs.extend(
        findings
            .detail
            .as_deref()
            .map(|detail| clipped(detail, usize::MAX, 2 * MAX_COLUMNS)),
    );
    paragraphs.extend(findings.diagnosis.as_ref().map(diagnosis));
    if let Some(generated) = &findings.generated_input {
        paragraphs.push(tr!(
            "No validator vouches for that input. It was shrunk from this one, which also fails and is known to be legal:",
            "검증기가 없어 위 입력이 올바른지는 보장되지 않습니다. 축소하기 전의 다음 입력도 반례이며, 이것은 올바른 입력입니다:"
        ));
        paragraphs.push(shown_input(
            task,
            generated,
            context.generated_file.as_deref(),
        ));
    }
    if findings.verdict == Verdict::WrongAnswer {
        paragraphs.extend(pictures(findings, task, input));
    }
    let again = printable(&context.again);
    paragraphs.push(format!(
        "{ASIDE}{}{ASIDE:#}\n{}",
        provenance(findings),
        tr!("Again: {again}", "다시 실행: {again}")
    ));
    paragraphs
}

fn nothing_found(findings: &Findings, task: &dyn Task) -> Vec<String> {
    let (problem, cases, seconds) = (title(task), HumanCount(findings.cases), findings.seconds);
    let heading = if findings.cases == 1 {
        tr!(
            "Nothing found on {problem}: it passed the one input tried.",
            "반례 없음: {problem}, 시도한 입력 하나를 통과했습니다."
        )
    } else {
        tr!(
            "Nothing found on {problem}: it passed {cases} inputs in {seconds:.1} s.",
            "반례 없음: {problem}, {seconds:.1}초 동안 입력 {cases}개를 통과했습니다."
        )
    };
    let tried = findings.tried;
    let mut rows = vec![
        (
            tr!("stored", "저장된 입력"),
            tr!(
                "{} (samples, corpus and your own)",
                "{}개 (예제, 코퍼스, 직접 준 입력)",
                tried.stored
            ),
        ),
        (
            tr!("generated", "생성한 입력"),
            tr!(
                "{} (seed {})",
                "{}개 (시드 {})",
                HumanCount(tried.generated),
                findings.seed
            ),
        ),
        (
            tr!("at the limits", "최대 크기 입력"),
            tried.extreme.to_string(),
        ),
    ];
    if let (Some(cpu), Some(memory)) = (findings.peak_cpu_seconds, findings.peak_memory_bytes) {
        rows.push((
            tr!("at most", "최대 사용량"),
            tr!(
                "{cpu:.2} s and {} MB",
                "{cpu:.2}초, {} MB",
                memory.div_ceil(1 << 20)
            ),
        ));
    }
    rows.extend(
        findings
            .runner
            .map(|kind| (tr!("runner", "실행 방식"), runner(kind))),
    );
    let caveat = tr!(
        "That is no proof: other inputs may fail. `banrye hunt --time 60` tries more.",
        "맞는 풀이라는 증명은 아닙니다. `banrye hunt --time 60`으로 더 찾아볼 수 있습니다."
    );
    vec![
        format!("{SUCCESS}{heading}{SUCCESS:#}"),
        table(&rows),
        caveat,
    ]
}

fn title(task: &dyn Task) -> String {
    task.model().map_or_else(
        || printable(task.name()),
        |problem| format!("{} ({})", task.name(), problem.info().number),
    )
}

fn shown_input(task: &dyn Task, input: &str, file: Option<&Path>) -> String {
    let Some(file) = file.filter(|_| is_too_large_to_show(input)) else {
        return indented(&printable(input));
    };
    let (shape, file) = (task.describe(input), printable(&file.to_string_lossy()));
    indented(&tr!(
        "{shape}, saved as {file}",
        "{shape}, 저장 위치: {file}"
    ))
}

fn outputs(findings: &Findings) -> String {
    let (expected, actual) = (
        findings.expected.as_deref().unwrap_or_default(),
        findings.actual.as_deref().unwrap_or_default(),
    );
    // Long outputs are shown from just before the line where they part.
    let long = expected.lines().count() > MAX_OUTPUT_LINES;
    let skipped = if long && findings.verdict == Verdict::WrongAnswer {
        common_lines(expected, actual).saturating_sub(2)
    } else {
        0
    };
    let show = |output: &str| {
        let rest = output.lines().skip(skipped).collect::<Vec<_>>().join("\n");
        match clipped(rest.trim_matches('\n'), MAX_OUTPUT_LINES, MAX_COLUMNS) {
            shown if skipped > 0 => tr!(
                "({skipped} equal lines)\n{shown}",
                "(같은 줄 {skipped}개)\n{shown}"
            ),
            shown if shown.trim().is_empty() => tr!("(nothing)", "(출력 없음)"),
            shown => shown,
        }
    };
    table(&[
        (tr!("expected", "정답"), show(expected)),
        (tr!("yours", "출력"), show(actual)),
    ])
}

fn common_lines(expected: &str, actual: &str) -> usize {
    expected
        .lines()
        .zip(actual.lines())
        .take_while(|(one, other)| one.split_whitespace().eq(other.split_whitespace()))
        .count()
}

fn diagnosis(diagnosis: &Diagnosis) -> String {
    let label = if diagnosis.is_observation() {
        tr!("Observed:", "관찰 결과:")
    } else {
        tr!("Likely mistake:", "예상되는 실수:")
    };
    format!("{HEADING}{label}{HEADING:#} {}", printable(&diagnosis.text))
}

/// Pictures of the first test cases that the solution got wrong.
fn pictures(findings: &Findings, task: &dyn Task, input: &str) -> Vec<String> {
    let Some(problem) = task.model() else {
        return Vec::new();
    };
    let pictures = problem.pictures(input);
    let several = pictures.len() > 1;
    let mut actual = findings
        .actual
        .as_deref()
        .unwrap_or_default()
        .split_whitespace();
    let answers = findings
        .expected
        .as_deref()
        .unwrap_or_default()
        .split_whitespace();
    let wrong = (1..)
        .zip(pictures.iter().zip(answers))
        .filter(|(_, (_, answer))| actual.next() != Some(answer));
    let drawn = wrong.take(MAX_PICTURES).map(|(number, (drawing, answer))| {
        let heading = if several {
            tr!(
                "Why the answer to case {number} is {answer}:",
                "{number}번째 케이스의 답이 {answer}인 이유:"
            )
        } else {
            tr!("Why the answer is {answer}:", "답이 {answer}인 이유:")
        };
        format!(
            "{HEADING}{heading}{HEADING:#}\n\n{}",
            indented(&picture::text(drawing))
        )
    });
    drawn.collect()
}

fn provenance(findings: &Findings) -> String {
    let oracle = match findings.oracle {
        Some(Oracle::Reference) => tr!("the naive reference", "단순한 기준 풀이"),
        Some(Oracle::Solvers) => tr!(
            "two solvers of different design",
            "서로 다른 방식의 두 풀이"
        ),
        Some(Oracle::User) | None => tr!("the problem's own programs", "문제에 딸린 프로그램"),
    };
    let runner = runner(findings.runner.unwrap_or(RunnerKind::FreshProcess));
    tr!(
        "Confirmed in fresh processes and by {oracle}. Runner: {runner}.",
        "새 프로세스에서 다시 확인했습니다. 정답의 근거: {oracle}. 실행 방식: {runner}."
    )
}

fn runner(kind: RunnerKind) -> String {
    match kind {
        RunnerKind::FreshProcess => tr!("fresh processes", "매번 새 프로세스"),
        RunnerKind::ForkServer => tr!("fork server", "포크 서버"),
        RunnerKind::Resident => tr!("resident", "상주 프로세스"),
    }
}

/// Labels and values; a value may have several lines.
fn table(rows: &[(String, String)]) -> String {
    let width = rows
        .iter()
        .map(|(label, _)| label.width())
        .max()
        .unwrap_or(0)
        + 2;
    let lines = rows.iter().flat_map(|(label, value)| {
        let labels = std::iter::once(label.as_str()).chain(std::iter::repeat(""));
        labels
            .zip(value.lines())
            .map(|(label, line)| format!("{label}{}{line}\n", " ".repeat(width - label.width())))
    });
    indented(&lines.collect::<String>())
}

fn indented(text: &str) -> String {
    text.lines()
        .map(|line| {
            if line.is_empty() {
                "\n".to_owned()
            } else {
                format!("  {line}\n")
            }
        })
        .collect()
}

/// Other people's text, cut to size and made safe for a terminal.
fn clipped(text: &str, max_lines: usize, max_columns: usize) -> String {
    let clip = |line: &str| match line.char_indices().nth(max_columns) {
        Some((end, _)) => printable(&line[..end]) + "…",
        None => printable(line),
    };
    let mut lines: Vec<String> = text.lines().take(max_lines).map(clip).collect();
    let more = text.lines().count() - lines.len();
    if more > 0 {
        lines.push(tr!("… {} more lines", "… {}줄 더", HumanCount(more as u64)));
    }
    lines.join("\n")
}
