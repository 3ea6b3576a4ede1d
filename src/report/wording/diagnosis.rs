//! The words for diagnoses.

use crate::executor::{SanitizerReport, SourceLine};
use crate::findings::Diagnosis;
use crate::problem::builtin;

/// `problem` is the name of the one whose mistakes and features the diagnosis may name.
pub(super) fn text(diagnosis: &Diagnosis, problem: &str) -> String {
    let problem = builtin::find(problem);
    match diagnosis {
        Diagnosis::Mistake { id, count, failing } => {
            let mistake = problem
                .and_then(|problem| problem.mistakes().iter().find(|mistake| mistake.id == id));
            let advice = mistake.map_or_else(
                || id.clone(),
                |mistake| format!("{}\n{}", mistake.wrong, mistake.mend),
            );
            tr!(
                "{advice}\nA model of this mistake printed what yours did on all {count} inputs compared, {failing} failing ones included.",
                "{advice}\n이 실수를 흉내 낸 모델이 비교한 입력 {count}개(틀린 입력 {failing}개 포함) 모두에서 같은 출력을 냈습니다."
            )
        }
        Diagnosis::ExtraOutput { count } => tr!(
            "It prints other text, such as debugging lines, around the right answer.\nPrint the answer alone. The right answer was in the output on all {count} inputs tried.",
            "정답 앞뒤에 디버깅 출력 같은 다른 내용을 함께 출력합니다.\n답만 출력하세요. 시도한 입력 {count}개 모두에서 출력 안에 정답이 있었습니다."
        ),
        Diagnosis::LetterCase { count } => tr!(
            "The answer is printed in the wrong letter case.\nThat was the only difference on all {count} inputs tried.",
            "답의 대소문자가 다릅니다.\n시도한 입력 {count}개 모두에서 차이는 그것뿐이었습니다."
        ),
        Diagnosis::Whitespace => tr!(
            "The outputs differ in whitespace alone.\nLook at the blanks at the start of each line, at double blanks and at empty lines.",
            "공백 문자만 정답과 다릅니다.\n줄 앞의 공백, 연속된 공백, 빈 줄을 확인하세요."
        ),
        &Diagnosis::InvisibleCharacter(character) => {
            let name = match character {
                '\u{a0}' => tr!("a non-breaking space", "줄 바꿈 없는 공백"),
                '\0' => tr!("a NUL", "NUL 문자"),
                _ if character.is_whitespace() => tr!("an unusual space", "특수한 공백"),
                _ => tr!("an invisible character", "보이지 않는 문자"),
            };
            tr!(
                "The output has {name}, U+{:04X}, and is right without it.\nText copied from a web page often holds one.",
                "출력에 {name}(U+{:04X})이(가) 있으며, 그것만 없으면 정답입니다.\n웹 페이지에서 복사한 글에 자주 섞여 들어옵니다.",
                u32::from(character)
            )
        }
        Diagnosis::Unstable(outputs) => {
            let [one, other] = (outputs.each_ref()).map(|output| {
                output.as_ref().map_or_else(
                    || tr!("a crash", "비정상 종료"),
                    |output| format!("`{output}`"),
                )
            });
            tr!(
                "The output changes from run to run: the same input gave {one} and {other}.\nLook for memory that is read before it is set, the order of a hash table, or randomness.",
                "실행할 때마다 출력이 달라집니다. 같은 입력에서 {one}, {other}이(가) 나왔습니다.\n초기화하지 않은 메모리, 해시 테이블의 순서, 난수를 확인하세요."
            )
        }
        Diagnosis::Sanitizer(report) => sanitizer(report),
        Diagnosis::EndlessRecursion => tr!(
            "The stack filled the memory, as it does in endless recursion.\nLook for a call that can come back to a state that is not yet marked as visited.",
            "스택이 메모리를 가득 채웠습니다. 무한 재귀일 때 그렇습니다.\n방문 표시를 하기 전에 같은 상태로 되돌아오는 호출이 있는지 확인하세요."
        ),
        Diagnosis::OnlyLarge { count, max_side } => tr!(
            "It failed only above a size: it passed all {count} inputs with sides up to {max_side}.",
            "일정 크기를 넘을 때만 실패했습니다. 한 변이 {max_side} 이하인 입력 {count}개는 모두 통과했습니다."
        ),
        Diagnosis::AlwaysFails { count } => tr!(
            "It failed on all {count} inputs tried. Check the input and output format, and that this is the problem that it solves.",
            "시도한 입력 {count}개 모두에서 실패했습니다. 입출력 형식과 문제가 맞는지 확인하세요."
        ),
        Diagnosis::Offset {
            count,
            offset: offset @ ..0,
        } => tr!(
            "On all {count} failing inputs the answer was {} too low.",
            "틀린 입력 {count}개 모두에서 답이 {}만큼 작았습니다.",
            offset.unsigned_abs()
        ),
        Diagnosis::Offset { count, offset } => tr!(
            "On all {count} failing inputs the answer was {offset} too high.",
            "틀린 입력 {count}개 모두에서 답이 {offset}만큼 컸습니다."
        ),
        Diagnosis::Feature {
            id,
            failing,
            with,
            without,
        } => {
            let feature = problem
                .and_then(|problem| problem.features().iter().find(|feature| feature.id == id));
            let when = feature.map_or(&**id, |feature| feature.when.as_str());
            tr!(
                "It failed only when {when}: on {failing} of {with} such inputs, and on none of {without} others.",
                "다음 경우에만 실패했습니다: {when}. 그런 입력 {with}개 중 {failing}개에서 실패했고, 나머지 {without}개는 모두 통과했습니다."
            )
        }
        Diagnosis::Saved(saved) => saved.text.clone(),
    }
}

fn sanitizer(
    SanitizerReport {
        fault, location, ..
    }: &SanitizerReport,
) -> String {
    match location {
        Some(SourceLine { file, number, code }) => tr!(
            "The sanitizers stop at {file}:{number}: {fault}\n    {code}",
            "새니타이저가 {file}:{number}에서 문제를 찾았습니다: {fault}\n    {code}"
        ),
        None => tr!("The sanitizers report: {fault}", "새니타이저 보고: {fault}"),
    }
}
