//! Kotlin on the JVM.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use super::Description;
use super::job::{BuildJob, Compiled};
use super::jvm::{self, JDK};
use crate::error::Result;
use crate::run::launch::args;
use crate::run::source::pattern;
use crate::run::toolchain::{Tool, Toolchain};

pub(super) static KOTLIN: Description = Description {
    is_safe_flag: |flag| {
        pattern!(r"^-(?:progressive|(?:language|api)-version=[\d.]+|opt-in=[\w.]+)$").is_match(flag)
    },
    ..jvm::on_the_jvm(Description::new("kotlin", &["kt"], &KOTLINC, build))
};

static KOTLINC: Tool = Tool {
    variable: "BANRYE_KOTLINC",
    programs: &["kotlinc"],
    companions: &[],
    install: "conda install -c conda-forge kotlin",
    host: Some(&JDK),
    probe,
};

/// The compiler is started from its jar: the launcher is a shell script that looks all over.
fn probe(found: &Path, java: Option<Toolchain>) -> io::Result<Toolchain> {
    let mut toolchain = java.ok_or(io::ErrorKind::NotFound)?;
    let launcher = found.canonicalize()?;
    let prefix = launcher.ancestors().nth(2).unwrap_or(&launcher);
    let home = ["", "libexec", "libexec/kotlin", "share/kotlin"]
        .map(|folder| prefix.join(folder))
        .into_iter()
        .find(|home| home.join("lib/kotlin-compiler.jar").exists())
        .ok_or_else(|| {
            io::Error::other(tr!(
                "kotlin-compiler.jar is missing",
                "kotlin-compiler.jar가 없습니다"
            ))
        })?;
    toolchain.compiler = home.join("lib/kotlin-compiler.jar");
    toolchain.libraries = vec![home.join("lib/kotlin-stdlib.jar")];
    toolchain
        .readable
        .extend([home.join("lib"), home.join("build.txt")]);
    Ok(toolchain)
}

fn build(job: &mut BuildJob<'_>) -> Result<Compiled> {
    const FILE: &str = "Main.kt";

    let entry = job.cached(FILE, &[], "", |job, directory| {
        let Toolchain {
            compiler, runtime, ..
        } = &*job.toolchain;
        let home = compiler.ancestors().nth(2).unwrap_or(Path::new("/"));
        let mut temporary = OsString::from("-Djava.io.tmpdir=");
        temporary.push(directory.folder());
        let machine = args![
            runtime,
            ..jvm::compiler_flags(&job.toolchain),
            temporary,
            "-cp",
            compiler
        ];
        let main = args![
            "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
            "-kotlin-home",
            home
        ];
        let flags = ["-nowarn", "-no-reflect", "-d", "."];
        directory.first_to_succeed([vec![args![..machine, ..main, ..flags, ..job.flags, FILE]]])
    })?;
    let code = &job.source.outline.code;
    if let Err(message) = &entry.result {
        let mut imports = jvm::refused_imports(code, message).into_iter();
        if let Some(name) = imports.find_map(|line| jvm::library_import(&code[line])) {
            return Err(jvm::lacks_library(job, name));
        }
    }
    let package = jvm::package_of(&job.source.outline).map(|package| package.replace('`', ""));
    jvm::classes(
        entry,
        &job.toolchain.libraries,
        package.as_deref(),
        main_class(code),
    )
}

/// `@JvmStatic fun main` belongs to the top-level object or class above it.
fn main_class(code: &str) -> &str {
    let owner = || {
        let main = pattern!(r"@JvmStatic\s+fun\s+main\b").find(code)?;
        let declarations = pattern!(r"(?m)^(?:\w+ )*(?:object|class)\s+([^\s({:<]+)");
        declarations
            .captures_iter(&code[..main.start()])
            .last()?
            .get(1)
    };
    owner().map_or("MainKt", |owner| owner.as_str())
}
