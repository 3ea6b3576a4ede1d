//! The words for diagnoses.

use indicatif::HumanCount;

use crate::builtin;
use crate::executor::{Change, SanitizerReport, SourceLine};
use crate::findings::{Diagnosis, Measurement};

/// `problem` is the name of the one whose mistakes and features the diagnosis may name.
pub(super) fn text(diagnosis: &Diagnosis, problem: &str) -> String {
    let problem = builtin::find(problem);
    match diagnosis {
        Diagnosis::Mistake { id, count, failing } => {
            let mistake = problem
                .and_then(|problem| problem.mistakes.iter().find(|mistake| mistake.id == id));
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
        Diagnosis::RecursionDepth => tr!(
            "The recursion went deeper than the stack allows.\nIf it does end, raise the limit on its depth, or use a loop with a stack of your own.",
            "재귀가 스택이 허용하는 깊이를 넘었습니다.\n끝나는 재귀라면 깊이 제한을 늘리거나 반복문과 스택으로 바꾸세요."
        ),
        Diagnosis::IndexOutOfRange => tr!(
            "An index is out of range.\nCheck the array's length against the limits, and the first and last steps of the loop.",
            "인덱스가 범위를 벗어났습니다.\n배열의 길이가 제한에 맞는지, 반복문의 처음과 끝이 맞는지 확인하세요."
        ),
        Diagnosis::Wraparound { bits } => tr!(
            "Integer overflow: each wrong number is the right one, cut to {bits} bits.\nUse a wider type, also for the steps in between.",
            "정수 오버플로입니다. 틀린 수는 모두 정답을 {bits}비트로 자른 값입니다.\n중간 계산에도 더 넓은 자료형을 쓰세요."
        ),
        Diagnosis::MissingModulus { modulus } => tr!(
            "A reduction modulo {modulus} is missing: each right number is the remainder of yours.\nReduce after the last step too, and keep the result from being negative.",
            "{modulus}(으)로 나눈 나머지를 구하지 않은 곳이 있습니다. 정답은 모두 출력한 수의 나머지입니다.\n마지막 계산 뒤에도 나머지를 구하고, 음수가 되지 않게 하세요."
        ),
        Diagnosis::SmallInfinity { constant } => tr!(
            "It failed only where the answer reaches {constant}, a constant in its source.\nIf that stands for infinity, it is too small.",
            "답이 소스의 상수 {constant} 이상일 때만 틀렸습니다.\n무한대로 쓴 값이라면 너무 작습니다."
        ),
        Diagnosis::MendedBy {
            change: Change::LargerInfinity,
            count,
        } => tr!(
            "Its infinity is too small: with that constant raised to 10^9 it passed {count} of {count} failing inputs.\nChoose one above every value that can occur.",
            "무한대로 쓴 상수가 너무 작습니다. 10^9으로 키우자 틀린 입력 {count}개를 모두 통과했습니다.\n나올 수 있는 모든 값보다 크게 잡으세요."
        ),
        Diagnosis::MendedBy {
            change: Change::FlushedOutput,
            ..
        } => tr!(
            "A flush is missing: with every line flushed, the deadlock went away.\nFlush the output after each question, and after the answer.",
            "flush가 빠졌습니다. 줄마다 flush하자 교착 상태가 사라졌습니다.\n질문할 때마다, 그리고 답을 출력한 뒤에 flush하세요."
        ),
        Diagnosis::MendedBy { count, .. } => tr!(
            "An integer is too narrow: with every `int` widened to 64 bits, {count} of {count} failures went away.\nCheck the types of what is read, and of sums and products.",
            "정수 자료형이 너무 좁습니다. 모든 `int`를 64비트로 바꾸자 실패 {count}개가 모두 사라졌습니다.\n입력받는 변수와 합, 곱의 자료형을 확인하세요."
        ),
        Diagnosis::Precision { count } => tr!(
            "Precision is lost: every wrong number was nearly right, on {count} of {count} failing inputs.\nPrint more digits, or compute in a wider type or in integers.",
            "정밀도가 부족합니다. 틀린 입력 {count}개 모두에서 틀린 수가 정답에 매우 가까웠습니다.\n자릿수를 더 출력하거나, 더 정밀한 자료형이나 정수로 계산하세요."
        ),
        Diagnosis::ConstantOutput { count } => tr!(
            "The output does not depend on the input: it was the same on all {count} inputs tried.",
            "출력이 입력과 무관합니다. 시도한 입력 {count}개 모두에서 같았습니다."
        ),
        Diagnosis::LeftoverState => tr!(
            "State is left over from an earlier case: each case passes alone.\nReset every array and counter at the start of a case, and read all of each case.",
            "앞 케이스의 상태가 남아 있습니다. 모든 케이스가 따로 실행하면 통과합니다.\n케이스마다 배열과 변수를 초기화하고, 케이스의 입력을 끝까지 읽으세요."
        ),
        Diagnosis::AtBound {
            value,
            is_most: true,
        } => tr!(
            "It fails at {value}, the most that is allowed there, and passed the smaller values tried.",
            "허용되는 최댓값 {value}에서 실패하고, 시도한 더 작은 값은 통과했습니다."
        ),
        Diagnosis::AtBound { value, .. } => tr!(
            "It fails at size {value}, the least that is allowed, and passed every larger input tried.",
            "허용되는 최소 크기 {value}에서 실패하고, 더 큰 입력은 모두 통과했습니다."
        ),
        &Diagnosis::Growth {
            is_time,
            doubled_exponent,
            from,
            to,
        } => growth(is_time, doubled_exponent, [from, to]),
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
                .and_then(|problem| problem.features.iter().find(|feature| feature.id == id));
            let when = feature.map_or(&**id, |feature| feature.when.as_str());
            tr!(
                "It failed only when {when}: on {failing} of {with} such inputs, and on none of {without} others.",
                "다음 경우에만 실패했습니다: {when}. 그런 입력 {with}개 중 {failing}개에서 실패했고, 나머지 {without}개는 모두 통과했습니다."
            )
        }
        Diagnosis::Saved(saved) => saved.text.clone(),
    }
}

fn growth(is_time: bool, doubled_exponent: u32, measured: [Measurement; 2]) -> String {
    let power = match doubled_exponent {
        4 => "n²".to_owned(),
        6 => "n³".to_owned(),
        _ => format!("n^{}", f64::from(doubled_exponent) / 2.0),
    };
    let [from, to] = measured.map(|Measurement { elements, amount }| {
        let (n, amount) = (HumanCount(elements as u64), amount as f64);
        match is_time {
            true => format!("{:.2} s (n = {n})", amount / 1000.0),
            false => format!("{:.0} MB (n = {n})", amount / 1024.0),
        }
    });
    let what = match is_time {
        true => tr!("time", "시간"),
        false => tr!("memory", "메모리"),
    };
    tr!(
        "On ever larger inputs its {what} grows as about {power}, where n counts the input's numbers and characters.\nTwo of them took {from} and {to}.",
        "입력이 커질수록 {what} 사용량이 약 {power}에 비례해 늘어납니다(n은 입력의 수와 문자의 개수).\n잰 값: {from}, {to}."
    )
}

pub(super) fn sanitizer(SanitizerReport { fault, location }: &SanitizerReport) -> String {
    if let (Some(name), Some(SourceLine { file, number, code })) =
        (fault.strip_prefix(SanitizerReport::UNSET_LOCAL), location)
    {
        return tr!(
            "The local {name} is read before it is set: the output changes with what its memory held. Give it a value at {file}:{number}:\n    {code}",
            "지역 변수 {name}을(를) 초기화하기 전에 읽습니다. 메모리에 남아 있던 값에 따라 출력이 달라집니다. {file}:{number}에서 초기화하세요:\n    {code}"
        );
    }
    let says_any = |signs: &[&str]| signs.iter().any(|sign| fault.contains(sign));
    let cause = if says_any(&["signed integer overflow", "with overflow"]) {
        tr!("Integer overflow. ", "정수 오버플로입니다. ")
    } else if says_any(&["out of bounds", "buffer-overflow", "< this->size()"]) {
        tr!(
            "An index is out of range. ",
            "인덱스가 범위를 벗어났습니다. "
        )
    } else {
        String::new()
    };
    cause
        + &match location {
            Some(SourceLine { file, number, code }) => tr!(
                "The sanitizers stop at {file}:{number}: {fault}\n    {code}",
                "새니타이저가 {file}:{number}에서 문제를 찾았습니다: {fault}\n    {code}"
            ),
            None => tr!("The sanitizers report: {fault}", "새니타이저 보고: {fault}"),
        }
}
