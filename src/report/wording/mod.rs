//! The words for verdicts, warnings, diagnoses and details, in both languages.

pub(crate) mod build;
mod detail;
mod diagnosis;
mod doubt;
mod fix;
pub(crate) mod folder;
mod warning;

use crate::findings::{
    Comparison, Facts, Findings, OracleKind, Record, Verdict, WordedDiagnosis, WordedDoubt,
};

pub(crate) use fix::fix;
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
        text: doubt::text(it),
    });
    worded.collect()
}

pub(crate) fn record(findings: &Findings) -> Record {
    Record {
        facts: findings.facts.clone(),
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
        Comparison::Checker => Some(tr!(
            "The checker decided, and it accepts other right answers too.",
            "채점기가 판정했으며, 다른 정답도 인정됩니다."
        )),
        Comparison::AnyOrder => Some(tr!("Outputs were compared in any order.", "순서를 무시하고 출력을 비교했습니다.")),
Comparison::Unique | Comparison::Unchecked | Comparison::Interactor => None,
    });
    oracle.into_iter().chain(comparison).collect()
}
