//! The words for doubts: what is not known, and the step that settles it.

use crate::findings::{Doubt, NoComparison};
use crate::search::TIME_LIMIT_FACTOR;

pub(super) fn text(doubt: &Doubt) -> String {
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
