//! The words for how a failing run ended.

use crate::findings::Detail;
use crate::search::TIME_LIMIT_FACTOR;

const TRACE_LINES: usize = 8;

pub(super) fn text(detail: &Detail) -> String {
    match detail {
        Detail::TimeLimit {
            limit_seconds,
            waited_seconds,
        } if limit_seconds == waited_seconds => tr!(
            "Stopped after the {limit_seconds} s allowed.",
            "시간 제한 {limit_seconds}초가 지나도 끝나지 않았습니다."
        ),
        Detail::TimeLimit {
            limit_seconds,
            waited_seconds,
        } => tr!(
            "Stopped after {waited_seconds} s, which is {TIME_LIMIT_FACTOR} times the {limit_seconds} s allowed.",
            "시간 제한 {limit_seconds}초의 {TIME_LIMIT_FACTOR}배인 {waited_seconds}초가 지나도 끝나지 않았습니다."
        ),
        Detail::Deadlock => tr!(
            "Deadlock: the solution and the interactor each waited for the other.",
            "교착 상태입니다. 풀이와 인터랙터가 서로를 기다렸습니다."
        ),
        Detail::Interactor(reason) => {
            tr!("The interactor said:{reason}", "인터랙터의 메시지:{reason}")
        }
        Detail::Projected { seconds } => tr!(
            "Its time grows steadily on smaller inputs of this shape, and would come to {seconds:.0} s or more.",
            "같은 모양의 작은 입력들에서 시간이 꾸준히 늘어나, 이 입력에서는 {seconds:.0}초 이상 걸릴 것입니다."
        ),
        Detail::Shape(name) => match name.strip_prefix("colliding in ") {
            Some(table) => tr!(
                "The input's values were chosen to collide in `{table}`. The judge's tests may have no such input.",
                "`{table}`에서 해시 충돌이 나도록 고른 값들입니다. 채점 데이터에는 이런 입력이 없을 수도 있습니다."
            ),
            None => tr!("The input's shape: {name}.", "입력의 모양: {name}."),
        },
        Detail::MemoryLimit { bytes } => tr!(
            "Needed more than the {} MB allowed.",
            "허용된 {} MB보다 많은 메모리를 썼습니다.",
            bytes >> 20
        ),
        Detail::DefaultTimeLimit => tr!(
            "That limit is a default; --time-limit gives the problem's own.",
            "이 제한은 기본값입니다. 문제의 제한은 --time-limit으로 지정하세요."
        ),
        Detail::DefaultMemoryLimit => tr!(
            "That limit is a default; --memory-limit gives the problem's own.",
            "이 제한은 기본값입니다. 문제의 제한은 --memory-limit으로 지정하세요."
        ),
        Detail::OutputLimit => tr!(
            "Stopped after megabytes of output.",
            "출력이 수 MB를 넘어 중단했습니다."
        ),
        Detail::DiskQuota => tr!(
            "Stopped at the disk quota: it wrote too many files, or too large a one.",
            "디스크 할당량을 넘어 중단했습니다. 파일을 너무 많이 만들었거나 너무 큰 파일을 썼습니다."
        ),
        &Detail::Signal(signal) => tr!(
            "Killed by {}.",
            "{} 시그널로 종료되었습니다.",
            describe_signal(signal)
        ),
        Detail::ExitStatus(0) => tr!(
            "A thread died before anything was printed. The exit status stays 0, so a judge calls this a wrong answer.",
            "아무것도 출력하기 전에 스레드가 죽었습니다. 종료 코드는 0이므로 채점기에서는 틀렸습니다로 나옵니다."
        ),
        Detail::ExitStatus(status) => tr!(
            "Exited with status {status}.",
            "종료 코드 {status}(으)로 끝났습니다."
        ),
        Detail::Trace(trace) => trace_lines(trace).join("\n"),
        Detail::Stderr(stderr) => tr!(
            "It wrote to standard error:\n  {}",
            "표준 오류 출력:\n  {}",
            trace_lines(stderr).join("\n  ")
        ),
        Detail::Checker(reason) => tr!("The checker said:{reason}", "채점기 메시지:{reason}"),
        Detail::FailedTest {
            name,
            is_sample: true,
        } => {
            // A statement's samples are called `sample 1`, and so on.
            let name = name.strip_prefix("sample ").unwrap_or(name);
            tr!("It fails the sample {name}.", "예제 {name}에서 실패합니다.")
        }
        Detail::FailedTest { name, .. } => {
            tr!("It fails the test {name}.", "테스트 {name}에서 실패합니다.")
        }
        Detail::HashSeed(seed) => tr!(
            "It ran with PYTHONHASHSEED={seed}, and another seed changes the result: it depends on the order of a set.",
            "PYTHONHASHSEED={seed}(으)로 실행했습니다. 다른 시드에서는 결과가 달라지므로, 집합의 순서에 의존합니다."
        ),
        Detail::Compiler(text) | Detail::Saved(text) => text.clone(),
    }
}

fn describe_signal(signal: i32) -> String {
    let name = signal_hook::low_level::signal_name(signal)
        .map_or_else(|| signal.to_string(), str::to_owned);
    match signal {
        libc::SIGSEGV | libc::SIGBUS => {
            tr!("{name} (a bad memory access)", "{name}(잘못된 메모리 접근)")
        }
        libc::SIGFPE => tr!("{name} (a division by zero)", "{name}(0으로 나눔)"),
        libc::SIGABRT => tr!("{name} (an abort)", "{name}(비정상 중단)"),
        _ => name,
    }
}

/// The last lines of a trace, or those from the error on: Java and Node name it above a long list
/// of frames and fields.
fn trace_lines(trace: &str) -> Vec<&str> {
    let mut frames = 0;
    let mut lines: Vec<&str> = trace
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    lines.retain(|line| {
        frames = if line.trim_start().starts_with("at ") {
            frames + 1
        } else {
            0
        };
        frames <= 3
    });
    let names_error = |line: &&str| {
        !line.starts_with(' ') && (line.contains("Error") || line.contains("Exception"))
    };
    let last_lines = lines.len().saturating_sub(TRACE_LINES);
    let start = lines
        .iter()
        .rposition(names_error)
        .map_or(last_lines, |error| error.min(last_lines));
    lines.into_iter().skip(start).take(TRACE_LINES).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_of_frames_does_not_push_out_the_error() {
        let trace = format!(
            "java.lang.StackOverflowError\n{}",
            "\tat Main.walk(Main.java:9)\n".repeat(50)
        );
        assert_eq!(trace_lines(&trace)[0], "java.lang.StackOverflowError");
        assert_eq!(trace_lines(&trace).len(), 4);
        let trace = format!(
            "throw err;\nError: no module\n{}Node.js v20\n",
            "  field: 1,\n".repeat(9)
        );
        assert_eq!(trace_lines(&trace)[0], "Error: no module");
    }
}
