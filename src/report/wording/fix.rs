//! The words for a fix. An edit is called tested, never right.

use indicatif::HumanCount;

use crate::findings::{Fix, NoFix};
use crate::report::printable;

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
