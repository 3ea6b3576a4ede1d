//! The report of `hunt` and `shrink`: the finding first, then what to do.

mod outputs;
mod test_runs;

use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use indicatif::HumanCount;

use super::{picture, printable, wording};
use crate::executor::RunnerKind;
use crate::findings::{Doubt, Facts, Findings, StatementUsed, StopReason, Verdict, WordedDoubt};
use crate::problem::Problem;
use crate::report::excerpt;
use outputs::{indented, outputs, table};
pub(crate) use test_runs::tests;

const MAX_INPUT_LINES: usize = 32;
const MAX_COMPILER_LINES: usize = 40;
const MAX_COLUMNS: usize = 100;
const MAX_PICTURES: usize = 2;

const FAILURE: Style = AnsiColor::Red.on_default().bold();
const SUCCESS: Style = AnsiColor::Green.on_default().bold();
const DOUBT: Style = AnsiColor::Yellow.on_default().bold();
const HEADING: Style = Style::new().bold();
const ASIDE: Style = Style::new().dimmed();

/// What a text report needs besides the findings.
pub(crate) struct Presentation<'a> {
    /// `None` if the solution did not compile.
    pub problem: Option<&'a Problem>,
    pub input_file: Option<PathBuf>,
    pub generated_file: Option<PathBuf>,
    /// The command that repeats the finding.
    pub again: String,
    /// Say that `--fix` exists.
    pub offers_fix: bool,
    /// Also show how banrye ran the solution.
    pub verbose: bool,
}

pub(crate) fn json(findings: &Findings) -> String {
    serde_json::to_string_pretty(&wording::record(findings))
        .expect("findings hold only strings and numbers")
        + "\n"
}

pub(crate) fn is_too_large_to_show(input: &str) -> bool {
    input.lines().count() > MAX_INPUT_LINES || input.lines().any(|line| line.len() > MAX_COLUMNS)
}

pub(crate) fn text(findings: &Findings, presentation: &Presentation<'_>) -> String {
    let facts = &findings.facts;
    let paragraphs = match (presentation.problem, &facts.input) {
        (Some(problem), Some(input)) => failure(findings, problem, input, presentation),
        (Some(problem), None) => nothing_found(findings, problem, presentation),
        (None, _) => {
            let heading = tr!(
                "{} in {}:",
                "{}: {}",
                wording::verdict(facts.verdict),
                printable(&facts.file)
            );
            let words = wording::detail(findings).unwrap_or_default();
            vec![
                format!("{FAILURE}{heading}{FAILURE:#}"),
                indented(&excerpt(&words, MAX_COMPILER_LINES, 4 * MAX_COLUMNS)),
            ]
        }
    };
    joined(&paragraphs)
}

fn joined(paragraphs: &[String]) -> String {
    Vec::from_iter(paragraphs.iter().map(|it| it.trim_end())).join("\n\n") + "\n"
}

fn failure(
    findings: &Findings,
    problem: &Problem,
    input: &str,
    presentation: &Presentation<'_>,
) -> Vec<String> {
    let facts = &findings.facts;
    let what = if matches!(
        findings.doubts.first(),
        Some(Doubt::NearLimit { .. } | Doubt::Tolerance { .. })
    ) {
        tr!("worst input found", "가장 불리한 입력")
    } else if facts.verdict == Verdict::Undecided {
        tr!("smallest suspect input", "가장 작은 의심 입력")
    } else if facts.guessed_input.is_some() {
        tr!(
            "smallest failing input known to be legal",
            "올바름이 확인된 가장 작은 반례"
        )
    } else if facts.smallest && !is_too_large_to_show(input) {
        tr!("smallest failing input", "가장 작은 반례")
    } else {
        tr!("smallest failing input found", "찾은 가장 작은 반례")
    };
    let style = style(facts.verdict);
    let mut paragraphs = vec![
        format!("{style}{}, {what}:{style:#}", headline(facts, problem)),
        shown_input(problem, input, presentation.input_file.as_deref()),
        outputs(facts),
    ];
    paragraphs.extend(
        wording::detail(findings).map(|detail| excerpt(&detail, usize::MAX, 2 * MAX_COLUMNS)),
    );
    paragraphs.extend(wording::diagnosis(findings).map(|diagnosis| {
        format!(
            "{HEADING}{}{HEADING:#} {}",
            wording::diagnosis_label(findings),
            printable(&diagnosis.text)
        )
    }));
    if let Some(generated) = &facts.generated_input {
        paragraphs.push(tr!(
            "That input may break the problem's constraints. It was shrunk from this one, which is legal and also fails:",
            "위 입력은 문제의 제약 조건에 어긋날 수 있습니다. 축소하기 전의 다음 입력은 올바르며, 역시 반례입니다:"
        ));
        paragraphs.push(shown_input(
            problem,
            generated,
            presentation.generated_file.as_deref(),
        ));
    }
    if let Some(guessed) = facts
        .guessed_input
        .as_ref()
        .filter(|input| !is_too_large_to_show(input))
    {
        paragraphs.push(tr!(
            "It also fails on this smaller input, which may break the problem's constraints:",
            "더 작은 다음 입력에서도 실패하지만, 이 입력은 문제의 제약 조건에 어긋날 수 있습니다:"
        ));
        paragraphs.push(indented(&printable(guessed)));
    }
    paragraphs.extend(doubts(findings));
    paragraphs.extend(draft(facts));
    if facts.verdict == Verdict::WrongAnswer {
        paragraphs.extend(pictures(facts, problem, input));
    }
    let mut asides = wording::provenance(facts);
    let runner = facts.runner.filter(|_| presentation.verbose).map(runner);
    asides.extend(runner.map(|runner| tr!("Runner: {runner}.", "실행 방식: {runner}.")));
    if presentation.offers_fix && facts.transcript.is_none() && facts.expected.is_some() {
        asides.push(tr!(
            "--fix searches for an edit of one line that mends it.",
            "--fix를 주면 한 줄을 고쳐 통과하는 수정안을 찾습니다."
        ));
    }
    let asides = asides
        .iter()
        .map(|aside| format!("{ASIDE}{}{ASIDE:#}\n", printable(aside)));
    let again = printable(&presentation.again);
    paragraphs.push(asides.collect::<String>() + &tr!("Again: {again}", "다시 실행: {again}"));
    paragraphs
}

fn nothing_found(
    findings: &Findings,
    problem: &Problem,
    presentation: &Presentation<'_>,
) -> Vec<String> {
    let facts = &findings.facts;
    let (cases, seconds, tried) = (HumanCount(facts.cases), facts.seconds, facts.tried);
    let passed = if facts.verdict == Verdict::Undecided {
        tr!(
            ": no crash in {cases} inputs, but no answer was checked.",
            ", 입력 {cases}개에서 런타임 에러는 없었지만 답은 확인하지 못했습니다."
        )
    } else if facts.cases == 1 {
        tr!(
            ": it passed the one input tried.",
            ", 시도한 입력 하나를 통과했습니다."
        )
    } else {
        tr!(
            ": it passed {cases} inputs in {seconds:.1} s.",
            ", {seconds:.1}초 동안 입력 {cases}개를 통과했습니다."
        )
    };
    let (stored, generated, seed) = (tried.stored, HumanCount(tried.generated), facts.seed);
    let mut rows = vec![
        (
            tr!("stored", "저장된 입력"),
            tr!(
                "{stored} (samples, corpus and your own)",
                "{stored}개 (예제, 코퍼스, 직접 준 입력)"
            ),
        ),
        (
            tr!("generated", "생성한 입력"),
            tr!("{generated} (seed {seed})", "{generated}개 (시드 {seed})"),
        ),
        (
            tr!("at the limits", "최대 크기 입력"),
            tried.extreme.to_string(),
        ),
    ];
    let distinct = facts.distinct_cases.filter(|&it| it < facts.cases);
    let distinct = distinct.map(|it| HumanCount(it).to_string());
    rows.extend(distinct.map(|count| (tr!("different", "서로 다른 입력"), count)));
    rows.extend(facts.exhausted.map(|all| {
        let (inputs, side, value) = (HumanCount(all.inputs), all.max_side, all.max_value);
        let words = match (side, value) {
            (..=1, _) => tr!(
                "all {inputs} with numbers up to {value}",
                "수가 {value} 이하인 {inputs}개 전부"
            ),
            _ => tr!(
                "all {inputs} with sizes up to {side} and numbers up to {value}",
                "크기가 {side} 이하, 수가 {value} 이하인 {inputs}개 전부"
            ),
        };
        (tr!("among them", "그중"), words)
    }));
    let largest = facts.largest_compared.as_deref().map(printable);
    rows.extend(largest.map(|shape| (tr!("compared up to", "비교한 최대 크기"), shape)));
    if let (Some(cpu), Some(memory)) = (facts.peak_cpu_seconds, facts.peak_memory_bytes) {
        let peaks = tr!(
            "{cpu:.2} s and {} MB",
            "{cpu:.2}초, {} MB",
            memory.div_ceil(1 << 20)
        );
        rows.push((tr!("at most", "최대 사용량"), peaks));
    }
    let shown_runner = facts.runner.filter(|_| presentation.verbose);
    rows.extend(shown_runner.map(|kind| (tr!("runner", "실행 방식"), runner(kind))));
    let style = style(facts.verdict);
    let mut paragraphs = vec![
        format!("{style}{}{passed}{style:#}", headline(facts, problem)),
        table(&rows),
    ];
    paragraphs.extend(doubts(findings));
    paragraphs.extend(draft(facts));
    if facts.verdict == Verdict::NoneFound {
        let no_proof = tr!(
            "That is no proof: other inputs may fail.",
            "맞는 풀이라는 증명은 아닙니다."
        );
        paragraphs.push(no_proof + &advice(findings));
    }
    paragraphs
}

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::NoneFound => SUCCESS,
        Verdict::Undecided => DOUBT,
        _ => FAILURE,
    }
}

/// A paragraph for each doubt, then what else the result rests on.
fn doubts(findings: &Findings) -> Vec<String> {
    let label = tr!("To decide:", "판정하려면:");
    let paragraph =
        |doubt: WordedDoubt| format!("{DOUBT}{label}{DOUBT:#} {}", printable(&doubt.text));
    let notes = printable(&findings.facts.spec_notes.join("\n"));
    let notes = (!notes.is_empty()).then(|| match findings.facts.input {
        Some(_) => tr!(
            "The input rests on this reading:\n{}",
            "이 입력은 다음 해석을 따릅니다:\n{}",
            indented(&notes)
        ),
        None => tr!(
            "Inputs outside these guesses were not tried:\n{}",
            "다음 추측을 벗어나는 입력은 시도하지 않았습니다:\n{}",
            indented(&notes)
        ),
    });
    (wording::doubts(findings)
        .into_iter()
        .map(paragraph)
        .chain(notes))
    .collect()
}

/// What would try more, with a blank in front. A thin search has it in its warning.
fn advice(findings: &Findings) -> String {
    let facts = &findings.facts;
    let is_thin = findings
        .warnings
        .iter()
        .any(|warning| matches!(warning.id(), "thin-search" | "out-of-time"));
    match facts.stopped {
        Some(StopReason::Time | StopReason::Cases) if !is_thin && facts.tried.extreme == 0 => tr!(
            " None was at the problem's limits; with --spec, some would be.",
            " 최대 크기의 입력은 시도하지 않았습니다. --spec을 주면 시도합니다."
        ),
        Some(StopReason::Time) if !is_thin => tr!(
            " A longer --time tries more.",
            " --time을 늘리면 더 찾아봅니다."
        ),
        Some(StopReason::Cases) if !is_thin => tr!(
            " More --cases try more.",
            " --cases를 늘리면 더 찾아봅니다."
        ),
        _ => String::new(),
    }
}

/// The verdict, and the problem if it has a name.
fn headline(facts: &Facts, problem: &Problem) -> String {
    let verdict = wording::outcome(facts);
    match problem.label.title.as_deref().map(printable) {
        Some(title) => tr!("{verdict} on {title}", "{verdict}: {title}"),
        None => verdict,
    }
}

/// Where the spec came from, unless the user wrote it, and how to correct it.
fn draft(facts: &Facts) -> Vec<String> {
    if let Some(StatementUsed {
        file,
        spec,
        is_corrected,
    }) = &facts.statement
    {
        return vec![printable(&match is_corrected {
            true => tr!(
                "The spec is your correction of what was read from {file}. Delete it to read the page again:\n  {spec}",
                "{file}에서 읽은 명세를 직접 고친 것을 썼습니다. 이 파일을 지우면 문제를 다시 읽습니다:\n  {spec}"
            ),
            false => tr!(
                "The spec was read from {file}. To correct it, edit this file; it is used from then on:\n  {spec}",
                "{file}에서 명세를 읽었습니다. 잘못 읽었다면 다음 파일을 고치세요. 그 뒤로는 고친 명세를 씁니다:\n  {spec}"
            ),
        })];
    }
    let heading = tr!(
        "The inputs follow this guess at the format. Correct it, save it, and give it with --spec:",
        "입력은 예제에서 짐작한 다음 형식을 따릅니다. 고쳐서 저장한 뒤 --spec으로 지정하세요:"
    );
    facts.draft.as_ref().map_or(Vec::new(), |draft| {
        vec![heading, indented(&printable(draft))]
    })
}

fn shown_input(problem: &Problem, input: &str, file: Option<&Path>) -> String {
    let Some(file) = file.filter(|_| is_too_large_to_show(input)) else {
        return indented(&printable(input));
    };
    let (shape, file) = (
        problem.layout.describe(input),
        printable(&file.to_string_lossy()),
    );
    indented(&tr!(
        "{shape}, saved as {file}",
        "{shape}, 저장 위치: {file}"
    ))
}

/// Pictures of the first test cases that the solution got wrong.
fn pictures(facts: &Facts, problem: &Problem, input: &str) -> Vec<String> {
    let Some(draw) = &problem.pictures else {
        return Vec::new();
    };
    let pictures = draw(input);
    let several = pictures.len() > 1;
    let wrong = super::wrong_cases(facts).filter_map(|it| Some((it, pictures.get(it.0)?)));
    let drawn = wrong.take(MAX_PICTURES).map(|((case, answer), drawing)| {
        let number = case + 1;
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

fn runner(kind: RunnerKind) -> String {
    match kind {
        RunnerKind::FreshProcess => tr!("fresh processes", "매번 새 프로세스"),
        RunnerKind::ForkServer => tr!("fork server", "포크 서버"),
        RunnerKind::Resident => tr!("resident", "상주 프로세스"),
    }
}
