//! JavaScript on node, whose build is a check of the syntax.

use std::io;
use std::path::Path;

use include_dir::{Dir, include_dir};
use rustix::process::{Resource, getrlimit};

use super::job::{BuildJob, Compiled};
use super::{Description, Microseconds, heap_megabytes};
use crate::error::Result;
use crate::executor::RunnerKind;
use crate::findings::build_warning::BuildWarning;
use crate::run::build::{Artifact, Built};
use crate::run::includes::Reference;
use crate::run::judge::OnlineJudge;
use crate::run::launch::{Launch, args};
use crate::run::source::{Quote, Syntax, pattern};
use crate::run::stub::{self, Stub};
use crate::run::toolchain::{Tool, Toolchain, ask, first_path};

pub(super) static JAVASCRIPT: Description = Description {
    syntax: Syntax {
        quotes: &[Quote::Multiline("`"), Quote::Line("\""), Quote::Line("'")],
        ..Syntax::C
    },
    min_megabytes: 96,
    microseconds: Microseconds {
        fresh: 40_000,
        forked: 40_000,
        resident: 100,
        per_kilobyte: 150,
    },
    references,
    include_variables: &["NODE_PATH"],
    add_runtime,
    stub,
    out_of_memory: &[
        "JavaScript heap out of memory",
        "Fatal JavaScript invalid size error",
        "Array buffer allocation failed",
    ],
    missing_at_run_time,
    clean_trace,
    ..Description::new("javascript", &["js", "cjs", "mjs"], &NODE, build)
};

static NODE: Tool = Tool {
    variable: "BANRYE_NODE",
    programs: &["node", "nodejs"],
    companions: &[],
    install: "apt install nodejs",
    host: None,
    probe,
};

fn probe(found: &Path, _: Option<Toolchain>) -> io::Result<Toolchain> {
    let node = first_path(&ask(found, &["-p", "process.execPath"])?)?;
    let mut toolchain = Toolchain::new(node.clone(), ask(&node, &["--version"])?);
    // node gives up if it may not read the system's OpenSSL settings.
    toolchain
        .environment
        .push(("OPENSSL_CONF".into(), "/dev/null".into()));
    Ok(toolchain)
}

// The extension settles the kind, whatever `package.json` lies above the cache.
const SCRIPT: &str = "solution.cjs";
const MODULE: &str = "solution.mjs";

fn build(job: &mut BuildJob<'_>) -> Result<Compiled> {
    let code = &job.source.outline.code;
    let is_named_module = job
        .path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("mjs"));
    let is_module = is_named_module
        || pattern!(r#"(?m)^\s*(?:import\b\s*[\w{*"']|export\s)|\bimport\.meta\b"#).is_match(code);
    let may_await_at_top_level = !is_module && code.contains("await");
    let mut compiled = check(job, if is_module { MODULE } else { SCRIPT })?;
    if compiled.is_err() && may_await_at_top_level {
        match check(job, MODULE)? {
            Ok(module) => compiled = Ok(module),
            Err(_) => SCRIPT.clone_into(&mut job.file_name),
        }
    }
    if job.file_name == MODULE && !is_named_module {
        job.warn(BuildWarning::EsModule);
    }
    Ok(compiled)
}

fn check(job: &mut BuildJob<'_>, file_name: &str) -> Result<Compiled> {
    let entry = job.cached(file_name, &[], "", |job, directory| {
        let command = args![
            &job.toolchain.runtime,
            "--no-warnings",
            "--check",
            file_name
        ];
        // The trace that follows the error is node's own.
        let without_trace = |message: String| {
            message
                .split("\n    at ")
                .next()
                .unwrap_or_default()
                .to_owned()
        };
        Ok(directory
            .first_to_succeed([vec![command]])?
            .map_err(without_trace))
    })?;
    job.script(entry, "NODE_PATH")
}

fn references(text: &str, file: &Path) -> Vec<Reference> {
    let folder = file.parent().unwrap_or(file);
    let import =
        pattern!(r#"(?:\brequire\s*\(|\bfrom|\bimport\s*\(?|("main"\s*:))\s*["'`]([^"'`\n]+)"#);
    let mut references = Vec::new();
    for found in import.captures_iter(text) {
        let is_relative = found[2].starts_with('.') || found.get(1).is_some();
        for ending in ["", ".js", ".json", "/index.js", "/package.json"] {
            let name = format!("{}{ending}", &found[2]);
            references.push(if is_relative {
                Reference::anywhere(folder.join(name))
            } else {
                Reference::library(name)
            });
        }
    }
    references
}

/// Sizes the heap so that garbage is collected before the limit is near.
fn add_runtime(launch: &mut Launch, toolchain: &Toolchain, _: OnlineJudge) {
    let heap = heap_megabytes(launch);
    let max_stack = getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX);
    let stack_kilobytes = launch.limits.stack_bytes.min(max_stack) / 1024;
    launch.push(args![
        &toolchain.runtime,
        format!("--max-old-space-size={}", heap - heap / 8),
        format!("--max-semi-space-size={}", (heap / 32).clamp(1, 16)),
        format!("--stack-size={}", (stack_kilobytes / 2).min(1 << 20)),
        "--v8-pool-size=1",
        "--no-warnings",
    ]);
}

fn stub(built: &Built, kind: RunnerKind) -> Option<Stub> {
    static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/runners/node");

    // The user's modules would keep their state from one run to the next.
    let Artifact::Script {
        source,
        module_path: None,
    } = &built.artifact
    else {
        return None;
    };
    if kind != RunnerKind::Resident || !source.ends_with(SCRIPT) {
        return None;
    }
    let folder = stub::compile(built, &SOURCES, &[])?;
    let arguments = args![folder.path().join("resident.cjs"), source];
    Some(Stub {
        busy_threads: 2,
        ..Stub::new(kind, folder, arguments)
    })
}

fn missing_at_run_time(stderr: &str) -> Option<&str> {
    let error = pattern!(r"Cannot find (?:module|package) '([^']+)'");
    Some(error.captures(stderr)?.get(1)?.as_str())
}

/// node's own frames and version end its traces, and would push the error out of a report.
fn clean_trace(trace: String) -> String {
    let noise = pattern!(r"(?m)^(?: +at (?:.*\()?node:.*|Node\.js v[\d.]+)\n");
    noise.replace_all(&trace, "").into_owned()
}
