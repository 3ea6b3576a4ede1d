//! What Java and Kotlin share: the JDK, its command line and its resident runner.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use include_dir::{Dir, include_dir};

use super::job::{BuildJob, Compiled};
use super::{Description, Microseconds, heap_megabytes};
use crate::error::{Error, Result};
use crate::executor::RunnerKind;
use crate::run::build::{Artifact, Built, CacheEntry};
use crate::run::judge::OnlineJudge;
use crate::run::launch::{Launch, MEGABYTE, args, search_path};
use crate::run::source::{Outline, Quote, Syntax, pattern};
use crate::run::stub::{self, Stub};
use crate::run::toolchain::{Tool, Toolchain, ask_both_streams, children_of, first_path};

/// `language`, as one that runs on the JVM.
pub(super) const fn on_the_jvm(language: Description) -> Description {
    Description {
        syntax: Syntax {
            quotes: &[Quote::Raw("\"\"\""), Quote::Line("\"")],
            ..Syntax::C
        },
        min_megabytes: 96,
        microseconds: Microseconds {
            fresh: 80_000,
            forked: 80_000,
            resident: 250,
            per_kilobyte: 150,
        },
        add_runtime,
        stub,
        out_of_memory: &["java.lang.OutOfMemoryError"],
        ..language
    }
}

pub(super) static JDK: Tool = Tool {
    variable: "BANRYE_JAVAC",
    programs: &["javac"],
    companions: &["java"],
    install: "apt install default-jdk",
    host: None,
    probe,
};

fn probe(found: &Path, _: Option<Toolchain>) -> io::Result<Toolchain> {
    let [_, answer] = ask_both_streams(found, &["-J-XshowSettings:properties", "-version"])?;
    let property = |name: &str| {
        let mut lines = answer.lines();
        lines
            .find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(" = "))
            .unwrap_or_default()
    };
    let mut home = first_path(property("java.home"))?;
    // Java 8 names the runtime inside the kit.
    if home.ends_with("jre") {
        home.pop();
    }
    let mut toolchain = Toolchain::new(
        home.join("bin/javac"),
        property("java.runtime.version").to_owned(),
    );
    toolchain.runtime = home.join("bin/java");
    // Distributions move the kit's settings to /etc, and conda its libraries to the prefix.
    toolchain
        .readable
        .extend(children_of(Path::new("/etc"), |name| {
            name.starts_with("java")
        }));
    toolchain.readable.extend(
        home.parent()
            .filter(|parent| parent.ends_with("lib"))
            .map(Path::to_owned),
    );
    toolchain.readable.push(home);
    Ok(toolchain)
}

/// Java 8 calls itself 1.8.
pub(super) fn release(toolchain: &Toolchain) -> u32 {
    match toolchain.version_numbers() {
        [1, minor] => minor,
        [major, _] => major,
    }
}

/// For solutions and compilers alike.
fn common_flags(toolchain: &Toolchain) -> Vec<&'static str> {
    let mut flags = vec![
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-Xshare:auto",
        "-Dfile.encoding=UTF-8",
    ];
    // The log goes to standard output. Java 8 has no such log, and refuses the flag.
    flags.extend((release(toolchain) > 8).then_some("-Xlog:disable"));
    flags
}

pub(super) fn compiler_flags(toolchain: &Toolchain) -> Vec<&'static str> {
    // A compiler's run is too short for the optimizing JIT compiler to pay.
    let own = ["-XX:TieredStopAtLevel=1", "-Xss64m", "-Xmn128m", "-Xmx2g"];
    [&common_flags(toolchain), &own[..]].concat()
}

pub(super) const ARCHIVE: &str = "javac.jsa";

/// The classes that `javac` loads, ready to be mapped, which saves a third of its time.
pub(super) fn compiler_archive(job: &BuildJob<'_>) -> Option<CacheEntry> {
    const SOURCE: &[u8] =
        b"class A { Runnable a = () -> new java.util.ArrayList<String>().add(\"\" + this); }";

    (release(&job.toolchain) >= 13).then_some(())?;
    let flags = compiler_flags(&job.toolchain).into_iter();
    let flags = flags.map(|flag| format!("-J{flag}"));
    let dump = format!("-J-XX:ArchiveClassesAtExit={ARCHIVE}");
    let command = args![
        &job.toolchain.compiler,
        ..flags,
        dump,
        "--release",
        "11",
        "A.java"
    ];
    (job.context).derive(&job.toolchain, &[], &[("A.java", SOURCE)], &[command])
}

const RUNTIME_ARCHIVE: &str = "runtime.jsa";

/// The library classes that most solutions load, ready to be mapped, which saves a quarter of a short run.
pub(super) fn runtime_archive(job: &BuildJob<'_>) -> Option<CacheEntry> {
    const SOURCE: &[u8] = include_bytes!("../../../runners/archive/Usual.java");

    let toolchain = &job.toolchain;
    (release(toolchain) >= 13).then_some(())?;
    let java = |flags: &str| {
        args![
            &toolchain.runtime,
            ..common_flags(toolchain),
            ..flags.split(' ')
        ]
    };
    let commands = [
        args![&toolchain.compiler, "-d", "classes", "Usual.java"],
        java("-Xshare:off -XX:DumpLoadedClassList=list.txt -cp classes Usual"),
        // Without a class path, so that it goes with any.
        java(&format!(
            "-Xshare:dump -XX:SharedClassListFile=list.txt -XX:SharedArchiveFile={RUNTIME_ARCHIVE}"
        )),
    ];
    (job.context).derive(toolchain, &[], &[("Usual.java", SOURCE)], &commands)
}

/// Sizes the heap so that garbage is collected before the limit is near.
fn add_runtime(launch: &mut Launch, toolchain: &Toolchain, judge: OnlineJudge) {
    let heap = heap_megabytes(launch);
    let young = (heap / 8).clamp(2, 32);
    // Half, so that the heap has room beside a full stack.
    let stack = (launch.limits.memory_bytes / MEGABYTE / 2).clamp(1, 1024);
    let properties = judge.rules().java_properties.iter();
    let archives = launch
        .readable
        .iter()
        .map(|it| it.join(RUNTIME_ARCHIVE))
        .filter(|it| it.exists());
    let archives =
        Vec::from_iter(archives.map(|it| format!("-XX:SharedArchiveFile={}", it.display())));
    launch.push(args![
        &toolchain.runtime,
        ..common_flags(toolchain),
        format!("-Xmx{heap}m"),
        format!("-Xms{}m", (4 * young).min(heap)),
        format!("-Xmn{young}m"),
        format!("-Xss{stack}m"),
        "-XX:CICompilerCount=2",
        ..archives,
        "-XX:-OmitStackTraceInFastThrow",
        ..properties.map(|property| format!("-D{property}")),
    ]);
}

pub(super) fn package_of(outline: &Outline) -> Option<String> {
    let found = pattern!(r"(?m)^\s*package\s+([^;\n]+)").captures(&outline.code)?;
    Some(found[1].split_whitespace().collect())
}

/// The import statements on whose lines a compiler's `message` reports an error.
pub(super) fn refused_imports(code: &str, message: &str) -> Vec<Range<usize>> {
    let errors = pattern!(r"\.(?:java|kt):(\d+):(?:\d+:)? error").captures_iter(message);
    let lines: Vec<usize> = errors.filter_map(|found| found[1].parse().ok()).collect();
    let imports = pattern!(r"(?m)^[ \t]*import\b(?:.*;|.*)").find_iter(code);
    imports
        .filter(|import| lines.contains(&(code[..import.start()].matches('\n').count() + 1)))
        .map(|import| import.range())
        .collect()
}

/// What an import statement names, unless that should be in a standard library.
pub(super) fn library_import(statement: &str) -> Option<&str> {
    let name = pattern!(r"import\s+(?:static\s+)?([^\s;]+)")
        .captures(statement)?
        .get(1)?
        .as_str();
    (!pattern!(r"^(?:java|kotlin)\.").is_match(name)).then_some(name)
}

pub(super) fn lacks_library(job: &BuildJob<'_>, name: &str) -> Error {
    job.lacks(name, &tr!(
        "Name the folder of its Java sources with --include DIR, or build the program yourself and run it with --cmd",
        "--include DIR로 Java 소스가 있는 폴더를 지정하거나, 직접 빌드한 뒤 --cmd로 실행하세요"
    ))
}

/// A build whose result is class files, of which `class` in `package` is to be started.
pub(super) fn classes(
    entry: CacheEntry,
    libraries: &[PathBuf],
    package: Option<&str>,
    class: &str,
) -> Result<Compiled> {
    if let Err(message) = &entry.result {
        return Ok(Err(message.clone()));
    }
    let main_class =
        package.map_or_else(|| class.to_owned(), |package| format!("{package}.{class}"));
    if !entry
        .path()
        .join(main_class.replace('.', "/") + ".class")
        .exists()
    {
        return Ok(Err(tr!(
            "error: there is no `main` function",
            "오류: `main` 함수가 없습니다"
        )));
    }
    let classes = Artifact::Classes {
        class_path: search_path(&[&[entry.path().to_owned()], libraries].concat())?,
        main_class,
    };
    Ok(Ok((entry, classes)))
}

fn stub(built: &Built, kind: RunnerKind) -> Option<Stub> {
    static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/runners/jvm");

    let (Artifact::Classes { main_class, .. }, RunnerKind::Resident) = (&built.artifact, kind)
    else {
        return None;
    };
    // The compiler that belongs to the runtime, as Kotlin's toolchain names none for Java.
    let javac = fs::canonicalize(&built.toolchain.runtime)
        .ok()?
        .with_file_name("javac");
    let flags = "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -XDstringConcat=inline -d .";
    let compile = args![
        javac,
        ..flags.split(' '),
        ..SOURCES.files().map(|file| file.path())
    ];
    let folder = stub::compile(built, &SOURCES, &[compile])?;

    // Libraries are loaded once. The stub loads the program's own classes.
    let libraries = built.toolchain.libraries.iter().map(PathBuf::as_path);
    let shared = env::join_paths(libraries.chain([folder.path()])).ok()?;
    let arguments = args![
        // In a hunt of seconds, the optimizing compiler takes more time than it saves.
        "-XX:TieredStopAtLevel=1",
        "-cp",
        shared,
        "banrye.runner.Resident",
        main_class,
        built.entry.path(),
    ];
    Some(Stub {
        busy_threads: 3,
        ..Stub::new(kind, folder, arguments)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn java_8_gets_no_flag_of_later_releases() {
        for (version, has_log) in [
            ("1.8.0_412-b08", false),
            ("11.0.2+9", true),
            ("21+35", true),
        ] {
            let flags = compiler_flags(&Toolchain::new("javac".into(), version.into()));
            assert_eq!(flags.contains(&"-Xlog:disable"), has_log, "{version}");
        }
    }
}
