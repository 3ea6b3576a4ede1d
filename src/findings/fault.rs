//! A failure of one of the problem's own programs or files. It ends the hunt, or costs it an input.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::error::Error;

/// How much of an input or of a program's output goes into a message.
const EXCERPT_LINES: usize = 12;
const EXCERPT_WIDTH: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fault {
    pub program: ProgramName,
    pub kind: FaultKind,
    pub origin: Origin,
    /// An excerpt of the input.
    pub input: Option<String>,
    /// An excerpt of what the program said.
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ProgramName {
    pub role: Role,
    pub path: String,
    pub trust: Trust,
}

/// Whose a program is. This decides what comes of its faults, and how far its answers are believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Trust {
    /// A flag names it, so it has to be right: its fault ends the hunt. A fault of any other
    /// program only costs an input.
    User,
    /// It lies in a problem folder of the user's.
    Folder,
    /// A package's own. Its answer files are the truth, and elsewhere all its accepted submissions
    /// must agree.
    Jury,
    /// A contribution to the collection or to a repository. One alone is checked with sanitizers.
    ThirdParty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    BruteForce,
    Generator,
    Validator,
    Checker,
    Interactor,
    Spec,
}

/// Where an input comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Origin {
    /// banrye generated, mutated or shrank it.
    #[default]
    Made,
    /// An earlier finding, the command line, or a corpus, which names its entries.
    Stored(Option<String>),
    Test {
        name: String,
        is_sample: bool,
    },
    Generator {
        path: String,
        trust: Trust,
        seed: Option<u32>,
    },
}

impl Origin {
    pub(crate) fn is_sample(&self) -> bool {
        matches!(
            self,
            Self::Test {
                is_sample: true,
                ..
            }
        )
    }
}

/// Texts are excerpts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum FaultKind {
    DoesNotBuild,
    LacksTestlib,
    /// This machine cannot build it, for this reason.
    Unavailable(String),
    Failed(Ending),
    PrintsNothing,
    PrintsInvalidText,
    RejectsInput,
    /// Its output differs from that of `other`, or from the official one.
    Disagrees {
        other: Option<String>,
        expected: String,
        actual: String,
    },
    Unstable {
        expected: String,
        actual: String,
    },
    /// It rejects the output of `author`, or the official one.
    RejectsAnswer {
        author: Option<String>,
    },
    /// The sanitizers stop it.
    Undefined {
        line: Option<usize>,
    },

    AcceptsAnything,
    /// It accepts the right output, and fails on this one of the solution's.
    FailsOnOutput(Ending, String),
}

/// The solutions that printed one output, and an excerpt of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ballot {
    pub files: Vec<String>,
    pub output: String,
    pub has_crashed: bool,
}

impl fmt::Display for Ballot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (files, output) = (self.files.join(", "), &self.output);
        if self.has_crashed {
            return formatter.write_str(&tr!("\n{files} crashed", "\n{files}: 런타임 에러"));
        }
        formatter.write_str(&tr!(
            "\n{files} printed:{output}",
            "\n{files}의 출력:{output}"
        ))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Status(i32),
    Signal(String),
    Seconds(u64),
    Memory,
    OutputMegabytes(usize),
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Helper(fault.to_string())
    }
}

impl From<Box<Fault>> for Error {
    fn from(fault: Box<Fault>) -> Self {
        (*fault).into()
    }
}

impl fmt::Display for ProgramName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let role = match self.role {
            Role::BruteForce => tr!("the brute force", "정답 코드"),
            Role::Generator => tr!("the generator", "생성기"),
            Role::Validator => tr!("the validator", "검증기"),
            Role::Checker => tr!("the checker", "채점기"),
            Role::Interactor => tr!("the interactor", "인터랙터"),
            Role::Spec => tr!("the spec", "명세"),
        };
        write!(formatter, "{role} {}", self.path)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Status(status) => tr!("exit status {status}", "종료 코드 {status}"),
            Self::Signal(signal) => tr!("signal {signal}", "시그널 {signal}"),
            Self::Seconds(seconds) => tr!(
                "still running after {seconds} s",
                "{seconds}초 안에 끝나지 않음"
            ),
            Self::Memory => tr!("out of memory", "메모리 부족"),
            Self::OutputMegabytes(megabytes) => {
                tr!(
                    "over {megabytes} MB of output",
                    "출력이 {megabytes} MB를 넘음"
                )
            }
        })
    }
}

impl Fault {
    /// On which input, with a blank in front.
    fn occasion(&self) -> String {
        let with_seed = |seed: &Option<u32>| {
            seed.map_or(String::new(), |seed| {
                tr!(" with seed {seed}", " (시드 {seed})")
            })
        };
        match (&self.origin, &self.input) {
            (Origin::Generator { seed, .. }, None) => with_seed(seed),
            (_, None) => String::new(),
            (Origin::Generator { path, seed, .. }, Some(input)) => tr!(
                " on this input from the generator {path}{}:{input}",
                " 생성기 {path}{}에서 나온 입력:{input}",
                with_seed(seed)
            ),
            (Origin::Test { name, .. }, Some(input)) => {
                tr!(" on {name}:{input}", " 입력 {name}:{input}")
            }
            (Origin::Made | Origin::Stored(_), Some(input)) => {
                tr!(" on this input:{input}", " 입력:{input}")
            }
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, on) = (&self.program, self.occasion());
        let output_of = |author: &Option<String>| match author {
            Some(path) => tr!("the brute force {path}", "정답 코드 {path}"),
            None => tr!("the official output", "공식 출력"),
        };
        let in_place_of = |expected: &str, actual: &str| {
            tr!(
                "\nIt printed:{actual}\nin place of:{expected}",
                "\n출력:{actual}\n기대한 출력:{expected}"
            )
        };
        formatter.write_str(&match &self.kind {
            FaultKind::DoesNotBuild => tr!("{name} does not compile", "{name} 컴파일에 실패했습니다"),
            FaultKind::LacksTestlib => tr!(
                "{name} needs testlib.h; put it beside the program, or give it with --testlib",
                "{name}에 testlib.h가 필요합니다. 같은 폴더에 두거나 --testlib으로 지정하세요"
            ),
            FaultKind::Unavailable(reason) => format!("{name}: {reason}"),
            FaultKind::Failed(how) => {
                tr!("{name} failed ({how}){on}", "{name} 실행에 실패했습니다({how}).{on}")
            }
            FaultKind::PrintsNothing => {
                tr!("{name} printed nothing{on}", "{name}: 아무것도 출력하지 않았습니다.{on}")
            }
            FaultKind::PrintsInvalidText => tr!(
                "{name} printed bytes that are not UTF-8{on}",
                "{name}: UTF-8이 아닌 바이트를 출력했습니다.{on}"
            ),
            FaultKind::RejectsInput => tr!(
                "{name} says \"illegal\"{on}",
                "{name} 판정: 올바르지 않은 입력입니다.{on}"
            ),
            FaultKind::Disagrees { other, expected, actual } => tr!(
                "{name} disagrees with {}{on}{}",
                "{name}의 출력이 다음과 다릅니다: {}.{on}{}",
                output_of(other),
                in_place_of(expected, actual)
            ),
            FaultKind::Unstable { expected, actual } => tr!(
                "{name} disagrees with its own earlier run{on}{}",
                "{name}의 출력이 실행할 때마다 다릅니다.{on}{}",
                in_place_of(expected, actual)
            ),
            FaultKind::RejectsAnswer { author: None } => tr!(
                "{name} rejects the official output{on}",
                "{name}에서 공식 출력이 오답으로 판정됩니다.{on}"
            ),
            FaultKind::RejectsAnswer { author } => tr!(
                "{name} rejects the answer of {}{on}",
                "{name}에서 {}의 출력이 오답으로 판정됩니다.{on}",
                output_of(author)
            ),
            FaultKind::Undefined { line } => {
                let at = line.map_or(String::new(), |line| format!(":{line}"));
                tr!(
                    "{name}{at} has undefined behaviour, so its answer is in doubt{on}",
                    "{name}{at}에 정의되지 않은 동작이 있어 그 답을 믿을 수 없습니다.{on}"
                )
            }
            FaultKind::AcceptsAnything => tr!(
                "{name} exits with 0 even for an empty or a nonsense output, so no answer would be wrong; it has to exit with 1 to reject one",
                "{name}이(가) 빈 출력이나 엉뚱한 출력에도 종료 코드 0으로 끝나 어떤 답도 정답이 됩니다. 오답일 때는 종료 코드 1로 끝나야 합니다"
            ),
            FaultKind::FailsOnOutput(how, output) => tr!(
                "{name} failed ({how}){on}\nIt accepts the right output, but not this one, which your solution printed and which may be malformed:{output}",
                "{name} 실행에 실패했습니다({how}).{on}\n정답은 받아들이지만 풀이의 다음 출력에서 실패합니다. 출력 형식이 잘못되었을 수 있습니다:{output}"
            ),
        })?;
        if self.message.is_empty() {
            return Ok(());
        }
        formatter.write_str(&tr!("\nIt said:{}", "\n메시지:{}", self.message))
    }
}

/// The start of a text, indented on lines of its own.
pub(crate) fn excerpt(text: &str) -> String {
    let mut shown = String::new();
    for (number, line) in text.lines().enumerate().take(EXCERPT_LINES + 1) {
        let width = if number < EXCERPT_LINES {
            EXCERPT_WIDTH
        } else {
            0
        };
        shown.push_str("\n  ");
        shown.extend(line.chars().take(width));
        if width == 0 || line.chars().nth(width).is_some() {
            shown.push('…');
        }
    }
    shown
}
