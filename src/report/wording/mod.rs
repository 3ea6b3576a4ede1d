//! The words for verdicts, warnings, diagnoses and details, in both languages.

pub(crate) mod build;
mod detail;
mod diagnosis;
pub(crate) mod folder;
mod warning;

use indicatif::HumanCount;

use super::printable;
use crate::findings::{
    Comparison, Doubt, Facts, Findings, Fix, NoComparison, NoFix, OracleKind, Record, SCHEMA,
    Verdict, WordedDiagnosis, WordedDoubt,
};
use crate::search::TIME_LIMIT_FACTOR;
pub(crate) use warning::warning;

pub(crate) fn verdict(verdict: Verdict) -> String {
    match verdict {
        Verdict::NoneFound => tr!("Nothing found", "반례 없음"),
        Verdict::WrongAnswer => tr!("Wrong answer", "틀렸습니다"),
        Verdict::RuntimeError => tr!("Runtime error", "런타임 에러"),
        Verdict::TimeLimit => tr!("Time limit exceeded", "시간 초과"),
        Verdict::MemoryLimit => tr!("Memory limit exceeded", "메모리 초과"),
        Verdict::OutputLimit => tr!("Output limit exceeded", "출력 초과"),
        Verdict::CompileError => tr!("Compile error", "컴파일 에러"),
        Verdict::Undecided => tr!("Undecided", "판정 보류"),
        Verdict::Error => tr!("Not judged", "채점 불가"),
    }
}

/// The verdict, with the one that is suspected.
pub(crate) fn outcome(facts: &Facts) -> String {
    let outcome = verdict(facts.verdict);
    match facts.suspected.map(verdict) {
        Some(suspected) => tr!(
            "{outcome}, perhaps {}",
            "{outcome}, {} 의심",
            suspected.to_lowercase()
        ),
        None => outcome,
    }
}

pub(crate) fn doubts(findings: &Findings) -> Vec<WordedDoubt> {
    let worded = findings.doubts.iter().map(|it| WordedDoubt {
        id: it.id().to_owned(),
        text: text(it),
    });
    worded.collect()
}

pub(crate) fn record(findings: &Findings) -> Record {
    Record {
        facts: Facts {
            schema: SCHEMA,
            ..findings.facts.clone()
        },
        doubts: doubts(findings),
        diagnosis: diagnosis(findings),
        detail: detail(findings),
        warnings: findings.warnings.iter().map(warning).collect(),
        warning_ids: findings
            .warnings
            .iter()
            .map(|warning| warning.id().to_owned())
            .collect(),
    }
}

/// The id of the first diagnosis, and the words for all.
pub(crate) fn diagnosis(findings: &Findings) -> Option<WordedDiagnosis> {
    let problem = findings.facts.problem.as_deref().unwrap_or_default();
    let texts = findings
        .diagnoses
        .iter()
        .map(|one| diagnosis::text(one, problem));
    Some(WordedDiagnosis {
        id: findings.diagnoses.first()?.id(),
        text: texts.collect::<Vec<_>>().join("\n"),
    })
}

/// What a diagnosis is introduced with.
pub(crate) fn diagnosis_label(findings: &Findings) -> String {
    if findings
        .diagnoses
        .first()
        .is_some_and(|first| first.is_observation())
    {
        tr!("Observed:", "관찰 결과:")
    } else {
        tr!("Likely mistake:", "예상되는 실수:")
    }
}

pub(crate) fn detail(findings: &Findings) -> Option<String> {
    let texts: Vec<String> = findings.details.iter().map(detail::text).collect();
    (!texts.is_empty()).then(|| texts.join("\n"))
}

/// Where the expected output comes from, and how the solution's was held to it.
pub(crate) fn provenance(facts: &Facts) -> Vec<String> {
    let oracle = facts.oracle.map(|oracle| match oracle {
        OracleKind::Reference => tr!("the naive reference", "단순한 기준 풀이"),
        OracleKind::Solvers => tr!(
            "two solvers of different design",
            "서로 다른 방식의 두 풀이"
        ),
        OracleKind::Majority => tr!(
            "a majority of the solutions: {}",
            "과반의 풀이({})",
            facts.oracle_files.join(", ")
        ),
        OracleKind::User if facts.oracle_files.is_empty() => {
            tr!("the problem's own programs", "문제에 딸린 프로그램")
        }
        OracleKind::User if facts.oracle_files.len() == 1 => {
            tr!("{} alone", "{} 하나", facts.oracle_files[0])
        }
        OracleKind::User => facts.oracle_files.join(&tr!(" and ", ", ")),
    });
    let oracle = oracle.map(|oracle| {
        tr!(
            "The expected output is that of {oracle}.",
            "정답의 근거: {oracle}."
        )
    });
    let comparison = facts
        .comparison
        .filter(|_| facts.shown_verdict() == Verdict::WrongAnswer);
    let comparison = comparison.and_then(|comparison| match comparison {
        Comparison::Words => Some(tr!(
            "Outputs were compared word by word; a problem with several right answers needs --checker.",
            "출력을 토큰 단위로 비교했습니다. 정답이 여러 개인 문제에는 --checker가 필요합니다."
        )),
        Comparison::Json => Some(tr!(
            "Results were compared as JSON values; a problem with several right answers needs --any-order or --checker.",
            "결과를 JSON 값으로 비교했습니다. 정답이 여러 개인 문제에는 --any-order나 --checker가 필요합니다."
        )),
        Comparison::Checker => Some(tr!(
            "The checker decided, and it accepts other right answers too.",
            "채점기가 판정했으며, 다른 정답도 인정됩니다."
        )),
        Comparison::AnyOrder => Some(tr!("Outputs were compared in any order.", "순서를 무시하고 출력을 비교했습니다.")),
Comparison::Unique | Comparison::Unchecked | Comparison::Interactor => None,
    });
    oracle.into_iter().chain(comparison).collect()
}

fn text(doubt: &Doubt) -> String {
    match doubt {
        Doubt::GuessedInput => tr!(
            "Is this input legal? Its format was guessed from examples. With --statement, --spec or --validator it is checked.",
            "올바른 입력인가요? 입력 형식을 예제에서 짐작했습니다. --statement, --spec, --validator 중 하나를 주면 확인합니다."
        ),
        Doubt::Assumption(text) => text.clone(),
        Doubt::RightProgramFails(fault) => {
            let program = &fault.program.path;
            tr!(
                "Is this input legal? {program} fails on it too. If it is, mend that program; if not, add the missing rule to the spec.",
                "올바른 입력인가요? {program}도 이 입력에서 실패합니다. 올바르다면 그 프로그램을 고치고, 아니라면 빠진 규칙을 명세에 적으세요."
            )
        }
        Doubt::RightProgramIsSilent => tr!(
            "Is this input legal? The right program prints nothing for it, unlike for the samples, so the statement may have a rule that was not read. If it is legal, give the spec with --spec.",
            "올바른 입력인가요? 예제와 달리 정답 코드가 아무것도 출력하지 않으므로, 지문에 읽지 못한 규칙이 있을 수 있습니다. 올바른 입력이라면 명세를 --spec으로 주세요."
        ),
        Doubt::RightProgramIsUndefined(fault) => tr!(
            "Is the expected output right? Mend the right program, and hunt again: {fault}",
            "기대한 출력이 정답인가요? 정답 코드를 고친 뒤 다시 찾아보세요: {fault}"
        ),
        Doubt::SeveralAnswers => tr!(
            "Is your output right too? The problem has several right answers. A --checker decides that; `banrye init` writes one to edit.",
            "이 출력도 정답인가요? 정답이 여러 개인 문제입니다. --checker를 주면 판정합니다. `banrye init`이 고쳐 쓸 채점기를 만들어 줍니다."
        ),
        Doubt::Vote(ballots) => tr!(
            "Which output is right? The programs disagree, and a vote proves nothing. A right program of your own (--brute) or an answer file decides it.{}",
            "어느 출력이 정답인가요? 프로그램들의 답이 다르고, 다수결은 증명이 아닙니다. 직접 준 정답 코드(--brute)나 정답 파일이 있으면 판정합니다.{}",
            ballots.iter().map(ToString::to_string).collect::<String>()
        ),
        Doubt::NearLimit {
            seconds,
            limit_seconds,
        } => tr!(
            "Is the judge faster than this machine? The run took {seconds:.2} s, and the limit is {limit_seconds} s. It counts as too slow from {TIME_LIMIT_FACTOR} times the limit, or with --strict-time.",
            "채점 서버가 이 컴퓨터보다 빠른가요? {seconds:.2}초가 걸렸고 제한은 {limit_seconds}초입니다. 제한의 {TIME_LIMIT_FACTOR}배를 넘거나 --strict-time을 주면 시간 초과로 판정합니다."
        ),
        Doubt::LetterCase => tr!(
            "Does the statement allow YES and NO in any letter case? Most on this judge do, and only that differs. If so, give --ignore-case; if not, print them as it does.",
            "문제에서 YES와 NO의 대소문자를 구분하지 않나요? 이 채점기의 문제는 대부분 그렇고, 출력은 그것만 다릅니다. 구분하지 않으면 --ignore-case를 주고, 구분하면 문제와 똑같이 출력하세요."
        ),
        Doubt::Tolerance { error } => tr!(
            "What error does the problem allow? The largest, absolute or relative, is {error:.1e}, on this input. --tolerance or --checker decides it.",
            "문제가 허용하는 오차는 얼마인가요? 가장 큰 절대 또는 상대 오차는 이 입력에서의 {error:.1e}입니다. --tolerance나 --checker를 주면 판정합니다."
        ),
        Doubt::NothingCompared(NoComparison::NoAnswers) => tr!(
            "No answer was checked, only crashes and limits. Give a right program with --brute, or tests with their answers.",
            "답은 확인하지 않고 런타임 에러와 제한 초과만 보았습니다. --brute로 정답 코드를 주거나, 정답이 있는 테스트를 주세요."
        ),
        Doubt::NothingCompared(NoComparison::SilentRightProgram) => tr!(
            "No answer was checked: the right program printed nothing on every input. It must read standard input and print the answer; a file that only defines a function or a class needs a driver that calls it.",
            "답을 확인하지 못했습니다. 정답 코드가 어떤 입력에서도 아무것도 출력하지 않았습니다. 표준 입력을 읽고 답을 출력해야 하며, 함수나 클래스만 정의한 파일에는 그것을 호출하는 코드가 필요합니다."
        ),
        Doubt::NothingCompared(NoComparison::OnlyVotes) => tr!(
            "It agrees with most of the other solutions, which may share a mistake. Give a right program with --brute, or tests with their answers.",
            "다른 풀이 대부분과 답이 같지만, 모두 같은 실수를 했을 수 있습니다. --brute로 정답 코드를 주거나, 정답이 있는 테스트를 주세요."
        ),
        Doubt::NothingCompared(NoComparison::StoppedEarly) => tr!(
            "No answer was checked before the search stopped. Give it more time.",
            "답을 하나도 확인하기 전에 탐색이 끝났습니다. 시간을 더 주세요."
        ),
        Doubt::NothingCompared(NoComparison::NoChecker) => tr!(
            "The interactor rejected nothing, but it wrote to its output file, which on the judge a checker reads. Give that with --checker. If the interactor alone decides, --undecided pass says so.",
            "인터랙터가 오답으로 판정하지는 않았지만, 채점기가 읽을 출력 파일에 내용을 썼습니다. --checker로 채점기를 주세요. 인터랙터만으로 판정하는 문제라면 --undecided pass를 주세요."
        ),
        Doubt::Saved(doubt) => doubt.text.clone(),
    }
}

pub(crate) fn fix(searched: &Result<Fix, NoFix>) -> String {
    let text = match *searched {
        Ok(ref fix) => tested(fix),
        Err(NoFix::Language) => tr!(
            "No fix was searched for: --fix edits only source files in Python, C, C++ and Java.",
            "수정안을 찾지 않았습니다. --fix는 Python, C, C++, Java 소스 파일만 고칩니다."
        ),
        Err(NoFix::Interactive) => tr!(
            "No fix was searched for: --fix does not take interactive problems.",
            "수정안을 찾지 않았습니다. --fix는 인터랙티브 문제를 지원하지 않습니다."
        ),
        Err(NoFix::NoAnswer) => tr!(
            "No fix was searched for: this input has no right answer to test an edit with.",
            "수정안을 찾지 않았습니다. 이 입력에는 수정안을 확인할 정답이 없습니다."
        ),
        Err(NoFix::NonePassed { tried, proposed }) => tr!(
            "No fix found: none of the edits tried passed ({} of {} edits of one line). The mistake may need a larger change.",
            "수정안을 찾지 못했습니다. 시도한 한 줄 수정({}개, 전체 {}개) 중 통과한 것이 없습니다. 더 큰 수정이 필요할 수 있습니다.",
            HumanCount(tried as u64),
            HumanCount(proposed as u64)
        ),
    };
    format!("\n{text}\n")
}

fn tested(
    Fix {
        line,
        before,
        after,
        cases,
    }: &Fix,
) -> String {
    let lines = || {
        before
            .lines()
            .chain(after.lines())
            .filter(|it| !it.trim().is_empty())
    };
    let margin = lines()
        .map(|it| it.len() - it.trim_start_matches([' ', '\t']).len())
        .min();
    let row = |number: usize, sign: char, text: &str| {
        let width = (line + after.matches('\n').count()).to_string().len();
        format!(
            "\n  {number:width$} {sign} {}",
            printable(text[margin.unwrap_or(0)..].trim_end())
        )
    };
    let added = (*line..)
        .zip(after.lines())
        .filter(|(_, text)| !text.trim().is_empty());
    let added: String = added.map(|(number, text)| row(number, '+', text)).collect();
    let (cases, removed) = (HumanCount(*cases), row(*line, '-', before));
    tr!(
        "With this change it passed {cases} inputs, the counterexample included:{removed}{added}\nThat is a test, not a proof. Your file is unchanged.",
        "다음과 같이 고치자 반례를 포함한 입력 {cases}개를 통과했습니다:{removed}{added}\n테스트일 뿐 증명은 아닙니다. 파일은 바꾸지 않았습니다."
    )
}
