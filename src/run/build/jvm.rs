//! Java and Kotlin.

use std::ops::Range;
use std::path::Path;

use super::{Job, Made, words};
use crate::error::Result;
use crate::run::program::Artifact;
use crate::run::runtime::JVM_FLAGS;
use crate::run::source::{JavaLayout, package_of, pattern};

/// A compiler's run is too short for the optimizing JIT compiler to pay.
const COMPILER_FLAGS: [&str; 4] = ["-XX:TieredStopAtLevel=1", "-Xss64m", "-Xmn128m", "-Xmx2g"];

pub(super) fn java(job: &mut Job<'_>) -> Result<Made> {
    let mut layout = JavaLayout::of(&job.source.outline);
    if let Some(package) = &layout.package {
        job.source.warnings.push(tr!(
            "remove the line `package {package};` before submitting: the judge starts `Main` outside any package",
            "제출하기 전에 `package {package};` 줄을 지우세요. 채점기는 패키지 밖의 `Main`을 실행합니다"
        ));
        // The virtual machine keeps this name to itself.
        if package.split('.').next() == Some("java") {
            let line = pattern!(r"\bpackage\b.*?;")
                .find(&job.source.outline.code)
                .map(|line| (line.range(), ""));
            job.source.edit(line.as_slice());
            layout.package = None;
        }
    }
    if let Some(class) = layout.main_class.as_ref().filter(|class| *class != "Main") {
        job.source.warnings.push(tr!(
            "`main` is in the class {class}; the judge needs it in a class named Main",
            "`main`이 {class} 클래스에 있습니다. 채점기에서는 클래스 이름이 Main이어야 합니다"
        ));
    }
    let made = javac(job, &layout)?;
    let strays = made
        .as_ref()
        .err()
        .map(|words| imports_refused(job, words))
        .unwrap_or_default();
    if strays.is_empty() {
        return Ok(made);
    }
    // Editors add imports of the author's other solutions, which are seldom used.
    let imports: Vec<_> = strays
        .iter()
        .map(|(line, _)| job.source.text[line.clone()].trim())
        .collect();
    let imports = imports.join(" ");
    job.source.warnings.push(tr!(
        "`{imports}` names something that is not there; it was left out here, but the judge will not compile it",
        "`{imports}`에서 가져오는 대상이 없습니다. 여기서는 빼고 빌드했지만 채점기에서는 컴파일되지 않습니다"
    ));
    job.source.edit(&strays);
    Ok(javac(job, &layout)?.or(made))
}

fn javac(job: &mut Job<'_>, layout: &JavaLayout) -> Result<Made> {
    let toolchain = job.toolchain()?;
    let file_name = format!(
        "{}.java",
        layout
            .public_class
            .as_deref()
            .filter(|name| name.len() < 200 && !name.contains('/'))
            .unwrap_or("Main")
    );
    let entry = job.cached(&file_name, &[], "", |workshop| {
        let machine = JVM_FLAGS
            .iter()
            .chain(&COMPILER_FLAGS)
            .map(|flag| format!("-J{flag}"));
        let flags = [
            "-encoding",
            "UTF-8",
            "-proc:none",
            "-nowarn",
            "-Xlint:none",
            "-XDstringConcat=inline",
        ];
        workshop.first_to_succeed([vec![words![
            &toolchain.compiler,
            ..machine,
            ..flags,
            "-d",
            ".",
            format!("./{file_name}")
        ]]])
    })?;
    let class = layout.main_class.as_deref().unwrap_or("Main");
    Ok(entry
        .verdict
        .clone()
        .and_then(|_| classes(entry, &[], layout.package.as_deref(), class)))
}

/// The import statements that `javac` complains of, each with nothing to put in its place.
fn imports_refused(job: &Job<'_>, words: &str) -> Vec<(Range<usize>, &'static str)> {
    let code = &job.source.outline.code;
    let imports = pattern!(r"(?m)^[ \t]*import\b.*;").find_iter(code);
    let is_refused = |start: usize| {
        words.contains(&format!(
            ".java:{}: error",
            code[..start].matches('\n').count() + 1
        ))
    };
    imports
        .filter(|import| is_refused(import.start()))
        .map(|import| (import.range(), ""))
        .collect()
}

pub(super) fn kotlin(job: &mut Job<'_>) -> Result<Made> {
    const FILE: &str = "Main.kt";

    let toolchain = job.toolchain()?;
    let home = toolchain
        .compiler
        .ancestors()
        .nth(2)
        .unwrap_or(Path::new("/"));
    let entry = job.cached(FILE, &[], "", |workshop| {
        let mut temporary = std::ffi::OsString::from("-Djava.io.tmpdir=");
        temporary.push(workshop.folder());
        let machine = words![
            &toolchain.runtime,
            ..JVM_FLAGS,
            ..COMPILER_FLAGS,
            temporary,
            "-cp",
            &toolchain.compiler
        ];
        let compiler = words![
            "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
            "-kotlin-home",
            home
        ];
        workshop.first_to_succeed([vec![words![
            ..machine,
            ..compiler,
            "-nowarn",
            "-no-reflect",
            "-d",
            ".",
            FILE
        ]]])
    })?;
    let package = package_of(&job.source.outline).map(|package| package.replace('`', ""));
    let code = &job.source.outline.code;
    // `@JvmStatic fun main` belongs to the top-level object or class above it.
    let owner = pattern!(r"@JvmStatic\s+fun\s+main\b")
        .find(code)
        .and_then(|main| {
            pattern!(r"(?m)^(?:\w+ )*(?:object|class)\s+([^\s({:<]+)")
                .captures_iter(&code[..main.start()])
                .last()
        });
    let class = owner.as_ref().map_or("MainKt", |owner| &owner[1]);
    Ok(entry
        .verdict
        .clone()
        .and_then(|_| classes(entry, &toolchain.libraries, package.as_deref(), class)))
}

fn classes(
    entry: super::Entry,
    libraries: &[std::path::PathBuf],
    package: Option<&str>,
    class: &str,
) -> Made {
    let main_class =
        package.map_or_else(|| class.to_owned(), |package| format!("{package}.{class}"));
    if !entry
        .path()
        .join(main_class.replace('.', "/") + ".class")
        .exists()
    {
        return Err(tr!(
            "error: there is no `main` function",
            "오류: `main` 함수가 없습니다"
        ));
    }
    let class_path = [&[entry.path().to_owned()], libraries].concat();
    Ok((
        entry,
        Artifact::Classes {
            class_path,
            main_class,
        },
    ))
}
