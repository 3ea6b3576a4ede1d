//! Warnings about a source file and its build.

use serde::{Deserialize, Serialize};

/// Something that banrye forgave and the judge may not, or a protection that is missing here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum BuildWarning {
    /// Non-breaking or invisible spaces in code, first on this line.
    OddSpaces {
        line: usize,
    },
    ReadsFile {
        path: String,
        line: usize,
    },
    /// The program chooses between this file and standard input.
    MayReadFile {
        path: String,
        line: usize,
    },
    WritesFile {
        path: String,
        line: usize,
    },
    WindowsHeader {
        header: String,
    },
    /// A function or type that only Microsoft's library declares.
    VisualStudioName {
        name: String,
    },
    /// A format such as `%I64d`, first on this line.
    WindowsFormat {
        line: usize,
    },
    /// `long`, first on this line, was given 32 bits as on the judge.
    NarrowLong {
        line: usize,
    },
    VoidMain,
    /// `return;` in `int main`.
    BareReturn,
    CppInCFile,
    /// It builds only as another version of its language, such as `C++20` in place of `C++17`.
    OtherStandard {
        usual: String,
        needed: String,
    },
    /// The local compiler refuses `#pragma GCC target` where it stands.
    TargetPragma,
    /// It builds only without these extra compiler flags.
    FlagsLeftOut {
        flags: Vec<String>,
    },
    JavaPackage {
        package: String,
    },
    JavaMainClass {
        class: String,
    },
    /// Import statements that name nothing and that nothing uses.
    UnusedImports {
        imports: String,
    },
    /// It needs a newer Java than the judge compiles for.
    NewerJava {
        judge_version: u32,
    },
    /// The default interpreter is too old for it.
    NewerPython {
        version: String,
    },
    EsModule,
    GoPackage {
        package: String,
    },
    /// It cannot start under a limit on address space.
    NoAddressSanitizer,
    Sandbox(SandboxGap),
}

/// What a program can do on this machine although the sandbox should prevent it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum SandboxGap {
    Files,
    SystemCalls,
    Processes(NoNotifications),
    Signals(NoNotifications),
}

/// Why seccomp cannot ask banrye about a system call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum NoNotifications {
    Unsupported,
    /// A process can have one listener, and its host has taken that place, as WSL 2 does.
    ListenerTaken,
}

impl BuildWarning {
    pub(crate) fn id(&self) -> &'static str {
        match self {
            Self::OddSpaces { .. } => "odd-spaces",
            Self::ReadsFile { .. } => "reads-file",
            Self::MayReadFile { .. } => "may-read-file",
            Self::WritesFile { .. } => "writes-file",
            Self::WindowsHeader { .. } => "windows-header",
            Self::VisualStudioName { .. } => "visual-studio-name",
            Self::WindowsFormat { .. } => "windows-format",
            Self::NarrowLong { .. } => "narrow-long",
            Self::VoidMain => "void-main",
            Self::BareReturn => "bare-return",
            Self::CppInCFile => "cpp-in-c-file",
            Self::OtherStandard { .. } => "other-standard",
            Self::TargetPragma => "target-pragma",
            Self::FlagsLeftOut { .. } => "flags-left-out",
            Self::JavaPackage { .. } => "java-package",
            Self::JavaMainClass { .. } => "java-main-class",
            Self::UnusedImports { .. } => "unused-imports",
            Self::NewerJava { .. } => "newer-java",
            Self::NewerPython { .. } => "newer-python",
            Self::EsModule => "es-module",
            Self::GoPackage { .. } => "go-package",
            Self::NoAddressSanitizer => "no-address-sanitizer",
            Self::Sandbox(SandboxGap::Files) => "sandbox-files",
            Self::Sandbox(SandboxGap::SystemCalls) => "sandbox-system-calls",
            Self::Sandbox(SandboxGap::Processes(_)) => "sandbox-processes",
            Self::Sandbox(SandboxGap::Signals(_)) => "sandbox-signals",
        }
    }
}
