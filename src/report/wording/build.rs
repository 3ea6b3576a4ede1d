//! The words for warnings about a source file and its build.

use crate::findings::build_warning::{BuildWarning, NoNotifications, SandboxGap};

pub(crate) fn warning(warning: &BuildWarning) -> String {
    match warning {
        BuildWarning::OddSpaces { line } => tr!(
            "non-breaking or invisible spaces (first on line {line}) were read as plain ones; the judge may refuse them",
            "줄 바꿈 없는 공백이나 보이지 않는 공백({line}번째 줄부터)을 보통 공백으로 읽었습니다. 채점기는 거부할 수 있습니다"
        ),
        BuildWarning::ReadsFile { path, line } => tr!(
            "line {line} reads the file \"{path}\"; the input was supplied under that name here, but most judges give only standard input (`--judge usaco` says that yours names files)",
            "{line}번째 줄에서 \"{path}\" 파일을 읽습니다. 여기서는 그 이름으로 입력을 주었지만 대부분의 채점기는 표준 입력만 줍니다 (파일을 쓰는 채점기라면 `--judge usaco`)"
        ),
        BuildWarning::MayReadFile { path, line } => tr!(
            "line {line} may read the file \"{path}\"; the input was supplied under that name too, but most judges give only standard input",
            "{line}번째 줄에서 \"{path}\" 파일을 읽을 수도 있습니다. 여기서는 그 이름으로도 입력을 주었지만 대부분의 채점기는 표준 입력만 줍니다"
        ),
        BuildWarning::WritesFile { path, line } => tr!(
            "line {line} writes to the file \"{path}\"; that was taken as the output here, but most judges read only standard output",
            "{line}번째 줄에서 \"{path}\" 파일에 씁니다. 여기서는 그 내용을 출력으로 보았지만 대부분의 채점기는 표준 출력만 읽습니다"
        ),
        BuildWarning::WindowsHeader { header } => tr!(
            "{header} exists only on Windows; it was left out here, but the judge will not find it",
            "{header}은(는) Windows에만 있습니다. 여기서는 빼고 빌드했지만 채점기는 이 파일을 찾지 못합니다"
        ),
        BuildWarning::VisualStudioName { name } => tr!(
            "{name} exists only in Visual Studio; it was supplied here, but the judge will not compile it",
            "{name}은(는) Visual Studio에만 있습니다. 여기서는 대신 제공했지만 채점기에서는 컴파일되지 않습니다"
        ),
        BuildWarning::WindowsFormat { line } => tr!(
            "`%I64` on line {line} is a format of Windows, and was read as `%ll` here; Codeforces takes it, but a judge on Linux prints garbage",
            "{line}번째 줄의 `%I64`는 Windows의 서식이어서 여기서는 `%ll`로 읽었습니다. Codeforces에서는 되지만 Linux 채점기에서는 엉뚱한 값이 나옵니다"
        ),
        BuildWarning::NarrowLong { line } => tr!(
            "`long` (line {line}) has 32 bits on this judge, and was built so; `long long` has 64",
            "이 채점기에서 `long`({line}번째 줄)은 32비트여서 그렇게 빌드했습니다. 64비트는 `long long`입니다"
        ),
        BuildWarning::VoidMain => tr!(
            "`void main` was built as `int main`; on the judge it is a compile error or a runtime error",
            "`void main`을 `int main`으로 빌드했습니다. 채점기에서는 컴파일 에러나 런타임 에러가 납니다"
        ),
        BuildWarning::BareReturn => tr!(
            "`return;` in `main` was built as `return 0;`; on the judge its exit status is arbitrary, and can be a runtime error",
            "`main`의 `return;`을 `return 0;`으로 빌드했습니다. 채점기에서는 종료 코드가 정해지지 않아 런타임 에러가 날 수 있습니다"
        ),
        BuildWarning::CppInCFile => tr!(
            "this is C++ in a C file; it was built as C++, so submit it as that",
            "C 파일에 C++ 코드가 들어 있어 C++로 빌드했습니다. C++로 제출하세요"
        ),
        BuildWarning::OtherStandard { usual, needed } => tr!(
            "it does not compile as {usual} and was built as {needed}; choose that on the judge",
            "{usual}(으)로는 컴파일되지 않아 {needed}(으)로 빌드했습니다. 채점기에서도 그 언어를 고르세요"
        ),
        BuildWarning::TargetPragma => tr!(
            "`#pragma GCC target` was left out, since this compiler refuses it there; GCC 13 and later need it below the #include lines",
            "이 컴파일러가 그 자리의 `#pragma GCC target`을 거부하여 빼고 빌드했습니다. GCC 13부터는 #include 줄 아래에 두어야 합니다"
        ),
        BuildWarning::FlagsLeftOut { flags } => {
            let flags = flags.join(" ");
            tr!(
                "it does not compile with the extra flags `{flags}` and was built without them",
                "추가 플래그 `{flags}`(으)로는 컴파일되지 않아 빼고 빌드했습니다"
            )
        }
        BuildWarning::JavaPackage { package } => tr!(
            "remove the line `package {package};` before submitting: the judge starts `Main` outside any package",
            "제출하기 전에 `package {package};` 줄을 지우세요. 채점기는 패키지 밖의 `Main`을 실행합니다"
        ),
        BuildWarning::JavaMainClass { class } => tr!(
            "`main` is in the class {class}; the judge needs it in a class named Main",
            "`main`이 {class} 클래스에 있습니다. 채점기에서는 클래스 이름이 Main이어야 합니다"
        ),
        BuildWarning::UnusedImports { imports } => tr!(
            "`{imports}` names something that is not there; it was left out here, but the judge will not compile it",
            "`{imports}`에서 가져오는 대상이 없습니다. 여기서는 빼고 빌드했지만 채점기에서는 컴파일되지 않습니다"
        ),
        BuildWarning::NewerJava { judge_version } => tr!(
            "it needs a newer Java than {judge_version}, but the judge compiles for Java {judge_version}",
            "Java {judge_version}보다 새로운 기능을 쓰지만 채점기는 Java {judge_version}(으)로 컴파일합니다"
        ),
        BuildWarning::NewerPython { version } => tr!(
            "it needs a newer Python than the default here, and was run with Python {version}",
            "기본 Python보다 새로운 버전이 필요하여 Python {version}(으)로 실행했습니다"
        ),
        BuildWarning::EsModule => tr!(
            "it was run as an ES module; a judge that runs CommonJS needs `require` in place of `import`",
            "ES 모듈로 실행했습니다. CommonJS로 실행하는 채점기에서는 `import` 대신 `require`를 써야 합니다"
        ),
        BuildWarning::GoPackage { package } => tr!(
            "`package {package}` was built as `package main`, which the judge needs",
            "`package {package}`을(를) `package main`으로 빌드했습니다. 채점기에는 `package main`으로 제출하세요"
        ),
        BuildWarning::NoAddressSanitizer => tr!(
            "AddressSanitizer cannot start under `ulimit -v`, so some accesses out of bounds may go unnoticed",
            "`ulimit -v` 제한이 있으면 AddressSanitizer를 실행할 수 없어, 범위를 벗어난 접근을 일부 놓칠 수 있습니다"
        ),
        BuildWarning::Sandbox(gap) => sandbox_gap(*gap),
    }
}

fn sandbox_gap(gap: SandboxGap) -> String {
    let taken = tr!(
        "this system already uses the one seccomp listener that a process can have, as WSL 2 and some containers do",
        "WSL 2나 일부 컨테이너처럼, 프로세스마다 하나뿐인 seccomp 리스너를 이 시스템이 이미 쓰고 있습니다"
    );
    match gap {
        SandboxGap::Files => tr!(
            "a solution can read and change your files (needs Landlock, in Linux 5.13 or later)",
            "풀이가 사용자의 파일을 읽고 바꿀 수 있습니다 (Linux 5.13 이상의 Landlock 필요)"
        ),
        SandboxGap::SystemCalls => tr!(
            "a solution can use the network, change files' modes and times, and start processes without limit (needs seccomp, in Linux)",
            "풀이가 네트워크를 쓰고, 파일의 권한과 시각을 바꾸고, 프로세스를 제한 없이 만들 수 있습니다 (Linux의 seccomp 필요)"
        ),
        SandboxGap::Processes(NoNotifications::Unsupported) => tr!(
            "a solution can start processes without limit (needs seccomp notifications, in Linux 5.5 or later)",
            "풀이가 프로세스를 제한 없이 만들 수 있습니다 (Linux 5.5 이상의 seccomp 알림 필요)"
        ),
        SandboxGap::Processes(NoNotifications::ListenerTaken) => tr!(
            "a solution can start processes without limit ({taken})",
            "풀이가 프로세스를 제한 없이 만들 수 있습니다 ({taken})"
        ),
        SandboxGap::Signals(NoNotifications::Unsupported) => tr!(
            "a solution can signal your other processes (needs seccomp notifications, or Linux 6.12 or later)",
            "풀이가 사용자의 다른 프로세스에 시그널을 보낼 수 있습니다 (seccomp 알림 또는 Linux 6.12 이상 필요)"
        ),
        SandboxGap::Signals(NoNotifications::ListenerTaken) => tr!(
            "a solution can signal your other processes ({taken})",
            "풀이가 사용자의 다른 프로세스에 시그널을 보낼 수 있습니다 ({taken})"
        ),
    }
}
