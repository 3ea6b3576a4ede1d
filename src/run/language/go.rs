//! Go, without modules.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use super::job::{BuildJob, Compiled};
use super::{Description, heap_megabytes};
use crate::error::{IoContext, Result};
use crate::executor::RunnerKind;
use crate::findings::build_warning::BuildWarning;
use crate::run::build::{BuildContext, BuildDirectory, BuildResult, Built, CacheKey, copy_tree};
use crate::run::judge::OnlineJudge;
use crate::run::launch::{Launch, args};
use crate::run::scratch;
use crate::run::source::{Quote, Syntax, pattern};
use crate::run::stub::Stub;
use crate::run::toolchain::{Tool, Toolchain, ask, first_path};

pub(super) static GO: Description = Description {
    syntax: Syntax {
        quotes: &[Quote::Raw("`"), Quote::Line("\"")],
        ..Syntax::C
    },
    min_megabytes: 32,
    is_safe_flag: |flag| pattern!(r"^-tags=[\w,]+$").is_match(flag),
    add_runtime,
    stub,
    out_of_memory: &["runtime: out of memory"],
    ..Description::new("go", &["go"], &TOOL, build)
};

static TOOL: Tool = Tool {
    variable: "BANRYE_GO",
    programs: &["go"],
    companions: &[],
    install: "apt install golang-go",
    host: None,
    probe,
};

const FILE: &str = "solution.go";
const GO_CACHE: &str = "go-cache";
/// Since Go 1.23, the tool otherwise starts a daemon, which the sandbox refuses.
const NO_TELEMETRY: (&str, &[u8]) = (".config/go/telemetry/mode", b"off");

fn probe(found: &Path, _: Option<Toolchain>) -> io::Result<Toolchain> {
    let root = first_path(&ask(found, &["env", "GOROOT"])?)?;
    let version = ask(found, &["version"])?.replace("go version go", "");
    let mut toolchain = Toolchain::new(root.join("bin/go"), version);
    toolchain
        .environment
        .push(("GOROOT".into(), root.to_string_lossy().into_owned()));
    toolchain.readable.push(root);
    Ok(toolchain)
}

fn build(job: &mut BuildJob<'_>) -> Result<Compiled> {
    let package = pattern!(r"(?m)^\s*package\s+([^\s;]+)").captures(&job.source.outline.code);
    if let Some(name) = package
        .and_then(|found| found.get(1))
        .filter(|name| name.as_str() != "main")
    {
        let (package, range) = (name.as_str().to_owned(), name.range());
        job.warn(BuildWarning::GoPackage { package });
        job.source.edit(&[(range, "main")]);
    }
    let entry = job.cached(FILE, &[NO_TELEMETRY], "", |job, directory| {
        let arguments = args![..job.flags, "-o", "solution", FILE];
        let result = go_build(job.context, &job.toolchain, directory, &arguments)?;
        Ok(result.map_err(|message| message.replace("# command-line-arguments\n", "")))
    })?;
    if let Err(message) = &entry.result {
        check_dependencies(job, message)?;
    }
    Ok(BuildJob::native(entry, None))
}

/// Fails if the compiler's `message` is about a package or a built-in that is not here.
fn check_dependencies(job: &BuildJob<'_>, message: &str) -> Result<()> {
    let of_go_21 =
        pattern!(r#"(?m)undefined: (?:min|max|clear)$|cannot find package "(?:slices|maps|cmp)""#);
    let of_go_22 = pattern!(r"cannot range over .*\bint");
    for (minor, error) in [(22, of_go_22), (21, of_go_21)] {
        if job.toolchain.version_numbers() < [1, minor] && error.is_match(message) {
            return Err(job.too_old_for(&format!("Go 1.{minor}")));
        }
    }
    // A path without a dot would be in the standard library, so it is a typo.
    match pattern!(r#"cannot find package "([^"]*\.[^"]*)""#).captures(message) {
        Some(found) => Err(job.lacks(&found[1], &tr!(
            "banrye builds one file, without modules. Build the program yourself and run it with --cmd",
            "banrye는 모듈 없이 파일 하나만 빌드합니다. 직접 빌드한 뒤 --cmd로 실행하세요"
        ))),
        None => Ok(()),
    }
}

/// Go compiles its standard library on first use. Each build starts from a copy of that work, so
/// that none can leave anything for another.
fn go_build(
    context: &BuildContext,
    toolchain: &Toolchain,
    directory: &mut BuildDirectory,
    arguments: &[OsString],
) -> Result<BuildResult> {
    let warm_up = [
        (FILE, include_bytes!("../support/warm.go").as_slice()),
        NO_TELEMETRY,
    ];
    let warm = context.cached(CacheKey::new(), toolchain, &warm_up, |directory| {
        run_build(toolchain, directory, &args!["-o", "solution", FILE])
    })?;
    let cache = directory.folder().join(GO_CACHE);
    copy_tree(&warm.path().join(GO_CACHE), &cache).at(&cache)?;
    let result = run_build(toolchain, directory, arguments)?;
    scratch::remove(&cache).at(&cache)?;
    Ok(result)
}

fn run_build(
    toolchain: &Toolchain,
    directory: &mut BuildDirectory,
    arguments: &[OsString],
) -> Result<BuildResult> {
    directory.set("GOCACHE", directory.folder().join(GO_CACHE));
    for (name, value) in [
        ("CGO_ENABLED", "0"),
        ("GO111MODULE", "off"),
        ("GOTOOLCHAIN", "local"),
        ("GOMAXPROCS", "4"),
    ] {
        directory.set(name, value);
    }
    directory.first_to_succeed([vec![args![&toolchain.compiler, "build", ..arguments]]])
}

/// A Go process cannot be forked or rolled back, so the source gets a function that sets every
/// package-level variable anew.
fn stub(built: &Built, kind: RunnerKind) -> Option<Stub> {
    const REWRITE: &[u8] = include_bytes!("../../../runners/go/rewrite/main.go");
    const SERVE: &[u8] = include_bytes!("../../../runners/go/serve/main.go");

    let (context, toolchain) = (&built.context, &built.toolchain);
    let source = fs::read(built.entry.path().join(FILE)).ok();
    let source = source.filter(|_| kind == RunnerKind::Resident)?;
    let build = |directory: &mut BuildDirectory, arguments: &str| {
        go_build(
            context,
            toolchain,
            directory,
            &args![..arguments.split(' ')],
        )
    };
    let files = [("main.go", REWRITE), NO_TELEMETRY];
    let rewriter = context.cached(CacheKey::new(), toolchain, &files, |directory| {
        build(directory, "-o rewrite main.go")
    });
    let rewriter = rewriter.ok().filter(|entry| entry.result.is_ok())?;
    let mut key = CacheKey::new();
    key.add(REWRITE);
    let files = [(FILE, &*source), ("main.go", SERVE), NO_TELEMETRY];
    let resident = context.cached(key, toolchain, &files, |directory| {
        directory.may_read_entry(&rewriter);
        match directory.run(&args![rewriter.path().join("rewrite"), FILE])? {
            Ok(()) => build(directory, &format!("-o resident {FILE} main.go")),
            Err(refusal) => Ok(Err(refusal.message)),
        }
    });
    let resident = resident.ok().filter(|entry| entry.result.is_ok())?;
    let arguments = args![resident.path().join("resident")];
    let mut stub = Stub::new(RunnerKind::Resident, resident, arguments);
    // The garbage collector works beside the program.
    stub.busy_threads = 2;
    Some(stub)
}

fn add_runtime(launch: &mut Launch, _: &Toolchain, _: OnlineJudge) {
    launch.set("GOMAXPROCS", "2");
    launch.set("GOMEMLIMIT", format!("{}MiB", heap_megabytes(launch)));
}
