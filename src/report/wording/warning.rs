//! The words for warnings.

use indicatif::HumanCount;

use super::{build, diagnosis, folder};
use crate::findings::Warning;
use crate::input::describe_length;
use crate::search::TIME_LIMIT_FACTOR;

pub(crate) fn warning(warning: &Warning) -> String {
    match warning {
        Warning::Build(warning) => build::warning(warning),
        Warning::Folder(warning) => folder::warning(warning),
        Warning::ProgramLeftOut(fault) => tr!(
            "one program was passed over: {fault}",
            "프로그램 하나를 제외했습니다: {fault}"
        ),
        Warning::TestSkipped(fault) => tr!(
            "a test was skipped: {fault}",
            "테스트 하나를 건너뛰었습니다: {fault}"
        ),
        Warning::InputsSkipped(fault) => tr!(
            "some inputs were skipped, the first because {fault}",
            "일부 입력을 건너뛰었습니다. 첫 번째 이유: {fault}"
        ),
        Warning::NoOracle => tr!(
            "there is no right program, so answers were not checked, but for those given with tests; only crashes and limits were judged. Give one with --brute",
            "정답 코드가 없어, 답이 주어진 테스트 외에는 답을 확인하지 않고 런타임 에러와 제한 초과만 판정했습니다. --brute로 정답 코드를 지정하세요"
        ),
        Warning::Sanitizer {
            report,
            input,
            is_checked: false,
        } => tr!(
            "it has undefined behaviour, and there is no right answer to show whether the output suffers. {}\nThe input:{input}",
            "정의되지 않은 동작이 있으며, 비교할 정답이 없어 출력이 틀렸는지는 알 수 없습니다. {}\n입력:{input}",
            diagnosis::sanitizer(report)
        ),
        Warning::Sanitizer { report, input, .. } => tr!(
            "it has undefined behaviour, which did no harm here but may on the judge. {}\nThe input:{input}",
            "정의되지 않은 동작이 있습니다. 여기서는 통과했지만 채점에서는 틀릴 수 있습니다. {}\n입력:{input}",
            diagnosis::sanitizer(report)
        ),
        Warning::ZeroedLocal(report) => tr!(
            "it passes only because this judge starts local variables at zero. {}",
            "이 채점 사이트가 지역 변수를 0으로 초기화하기 때문에 통과합니다. {}",
            diagnosis::sanitizer(report)
        ),
        Warning::UnstableOutput {
            input,
            outputs: [one, other],
        } => tr!(
            "the output changes from run to run on this input:{input}\nIt printed:{one}\nand then:{other}",
            "다음 입력에서 실행할 때마다 출력이 달라집니다:{input}\n첫 번째 출력:{one}\n두 번째 출력:{other}"
        ),
        Warning::IllegalTest(fault) => tr!(
            "the check fails, because a test of the package is illegal: {fault}",
            "패키지의 테스트가 올바르지 않아 검사에 실패합니다: {fault}"
        ),
        Warning::SplitJury { input, ballots } => tr!(
            "the accepted submissions disagree on this input, so one of them is wrong or the input validators let too much pass:{input}{}",
            "accepted 제출들의 답이 다음 입력에서 다릅니다. 그중 하나가 틀렸거나 입력 검증기가 너무 느슨합니다:{input}{}",
            ballots.iter().map(ToString::to_string).collect::<String>()
        ),
        Warning::ConstantGenerator {
            generator,
            seeds,
            distinct: 1,
        } => tr!(
            "{generator} printed the same input for {seeds} seeds; seed it from its first argument",
            "{generator}: 시드 {seeds}개에서 모두 같은 입력이 나왔습니다. 첫 번째 인자를 시드로 쓰세요"
        ),
        Warning::ConstantGenerator {
            generator,
            seeds,
            distinct,
        } => tr!(
            "{generator} printed only {distinct} different inputs for {seeds} seeds; seed it from its first argument",
            "{generator}: 시드 {seeds}개에서 서로 다른 입력이 {distinct}개뿐입니다. 첫 번째 인자를 시드로 쓰세요"
        ),
        Warning::UnseededGenerator(generator) => tr!(
            "{generator} prints different inputs for one seed, so --seed cannot repeat a hunt; seed it from its first argument",
            "{generator}: 같은 시드에서 매번 다른 입력이 나와 --seed로 재현할 수 없습니다. 첫 번째 인자를 시드로 쓰세요"
        ),
        Warning::ValidatorRejectsMost { percent, first } => tr!(
            "{percent}% of the inputs made from the spec were rejected, so most of those tried are changes to legal ones; say more of the rules in the spec. The first: {first}",
            "명세로 만든 입력의 {percent}%가 거부되어, 올바른 입력을 조금씩 바꾼 것을 주로 시도했습니다. 명세에 규칙을 더 적으세요. 첫 번째: {first}"
        ),
        Warning::LoneOracle(program) => tr!(
            "the expected output comes from {program} alone, and no other program confirms it; check it by hand",
            "정답의 근거가 {program} 하나뿐이고 이를 뒷받침하는 것이 없습니다. 직접 확인해 보세요"
        ),
        &Warning::Unanswered { count } => tr!(
            "the brute force could not answer {} of the larger inputs, so only crashes and limits were judged on those",
            "큰 입력 {}개는 정답 코드가 답을 내지 못해 런타임 에러와 제한 초과만 판정했습니다",
            HumanCount(count)
        ),
        Warning::NoEffect { flag } => tr!(
            "{flag} has no effect on this problem",
            "{flag}은(는) 이 문제에 적용되지 않습니다"
        ),
        Warning::OutdatedAnswer(test) => tr!(
            "the right program no longer gives the answer that --save stored with {test}. Its new answer is used; correct or delete the old one",
            "{test}에 --save로 저장한 답이 지금의 정답 코드의 출력과 다릅니다. 새 출력을 씁니다. 예전 답은 고치거나 지우세요"
        ),
        Warning::ForeignTests(place) => tr!(
            "the tests in {place} were left out, since they fit neither the problem nor the solution; --samples {place} shows why",
            "{place}의 테스트는 문제에도 풀이에도 맞지 않아 제외했습니다. --samples {place}을(를) 주면 이유를 볼 수 있습니다"
        ),
        Warning::WhitespaceDiffers => tr!(
            "some outputs differ from the expected ones in whitespace alone, such as an empty line or a double blank; a strict judge rejects that",
            "일부 출력이 빈 줄이나 연속된 공백 같은 공백 문자만 정답과 다릅니다. 엄격한 채점기는 이를 오답으로 봅니다"
        ),
        Warning::OnlyStoredInputs { cases } => tr!(
            "this was a thin search: the problem has no generator, so only its own inputs were tried ({cases}); --spec or --gen makes more",
            "탐색 범위가 좁습니다. 생성기가 없어 주어진 입력 {cases}개만 시도했습니다. --spec이나 --gen으로 입력을 더 만드세요"
        ),
        &Warning::FewDistinctInputs { cases, distinct } => tr!(
            "this was a thin search: only {distinct} of the {} inputs were different; widen the generator, or give --spec",
            "탐색 범위가 좁습니다. 입력 {}개 중 서로 다른 것은 {distinct}개뿐입니다. 생성기를 넓히거나 --spec을 주세요",
            HumanCount(cases)
        ),
        Warning::FewInputsInTime { cases } => tr!(
            "this was a thin search: the time allowed only {cases} inputs; give more with --time, or use a faster brute force",
            "탐색 범위가 좁습니다. 시간 안에 입력 {cases}개만 시도했습니다. --time을 늘리거나 더 빠른 정답 코드를 쓰세요"
        ),
        &Warning::Untried {
            stored,
            extreme,
            slow,
        } => {
            let kinds = [
                (
                    stored,
                    tr!("{stored} of the stored inputs", "저장된 입력 {stored}개"),
                ),
                (
                    extreme,
                    tr!(
                        "{extreme} of the inputs at the limits",
                        "최대 크기 입력 {extreme}개"
                    ),
                ),
                (
                    slow,
                    tr!(
                        "{slow} on which it was slow",
                        "느려서 미뤄 둔 입력 {slow}개"
                    ),
                ),
            ];
            let kinds = kinds.into_iter().filter(|(count, _)| *count > 0);
            let kinds: Vec<String> = kinds.map(|(_, words)| words).collect();
            tr!(
                "there was no time for {}; a longer --time tries them",
                "시간이 모자라 {}는 시도하지 못했습니다. --time을 늘리면 시도합니다",
                kinds.join(", ")
            )
        }
        Warning::FailedOnce(verdict) => tr!(
            "one run ended in {}, but further runs on the same input did not",
            "한 번은 {}(으)로 끝났지만, 같은 입력으로 다시 실행하니 그렇지 않았습니다",
            verdict.id()
        ),
        &Warning::OverTimeLimit {
            seconds,
            limit_seconds,
            lines,
            words,
        } => tr!(
            "it took {seconds:.1} s on an input of {}, over the {limit_seconds} s allowed; the judge may call that too slow (banrye does from {TIME_LIMIT_FACTOR} times the limit, or with --strict-time)",
            "입력({})에서 {seconds:.1}초가 걸려 시간 제한 {limit_seconds}초를 넘었습니다. 채점에서는 시간 초과일 수 있습니다(banrye는 {TIME_LIMIT_FACTOR}배부터 시간 초과로 판정합니다)",
            describe_length(lines, words)
        ),
        Warning::NeedsPypy => tr!(
            "it is too slow under CPython, so it was judged under PyPy; submit it as PyPy",
            "CPython으로는 시간 초과여서 PyPy로 채점했습니다. PyPy로 제출하세요"
        ),
        Warning::ShrinkingUnfinished => tr!(
            "shrinking reached the bound on its effort; a smaller failing input may exist",
            "축소가 작업량 한도에 닿아 멈췄습니다. 더 작은 반례가 있을 수 있습니다"
        ),
        Warning::Interrupted => tr!(
            "shrinking was interrupted; a smaller failing input may exist",
            "축소가 중단되었습니다. 더 작은 반례가 있을 수 있습니다"
        ),
        Warning::GuessedInput => tr!(
            "the failing input may break the problem's constraints; with --spec or --validator it would be checked",
            "반례가 문제의 제약 조건에 어긋날 수 있습니다. --spec이나 --validator를 주면 확인합니다"
        ),
        Warning::OutOfTime { cases } => tr!(
            "the search ran out of time after {cases} inputs; --cases sets a budget without a clock",
            "입력 {cases}개를 시도한 뒤 탐색 시간이 다 되었습니다. --cases를 주면 시간 제한 없이 탐색합니다"
        ),
        Warning::FailedSharedInputOnce { id } => tr!(
            "it failed once on the shared input {id}, and then passed",
            "공유된 입력 {id}에서 한 번 실패했다가 다시 실행하니 통과했습니다"
        ),
        Warning::NotShared(error) => tr!(
            "it could not be tried on the shared inputs: {error}",
            "공유된 입력을 시도하지 못했습니다: {error}"
        ),
        Warning::NotJudged(text) | Warning::NotRemembered(text) | Warning::Saved { text, .. } => {
            text.clone()
        }
    }
}
