//! Java and Kotlin.

use std::path::PathBuf;
use std::{env, fs};

use include_dir::{Dir, include_dir};

use super::{RunnerKind, Stub, command, derive};
use crate::run::Program;

static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/runners/jvm");

pub(super) fn resident(program: &Program, class_path: &[PathBuf], main: &str) -> Option<Stub> {
    // The compiler that belongs to the runtime, as Kotlin's toolchain names none for Java.
    let java = fs::canonicalize(&program.toolchain()?.runtime).ok()?;
    let flags = "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -XDstringConcat=inline -d .";
    let mut compile = command(java.with_file_name("javac"), flags);
    compile.extend(SOURCES.files().map(|file| file.path().into()));
    let folder = derive(program, &SOURCES, &[compile])?;

    // Libraries are loaded once. The stub loads the program's own classes.
    let (own, libraries): (Vec<_>, Vec<_>) = class_path.iter().partition(|path| path.is_dir());
    let shared = libraries.into_iter().map(PathBuf::as_path);
    let shared = env::join_paths(shared.chain([folder.path()])).ok()?;
    let mut words = vec![
        // In a hunt of seconds, the optimizing compiler takes more time than it saves.
        "-XX:TieredStopAtLevel=1".into(),
        "-cp".into(),
        shared,
        "banrye.runner.Resident".into(),
        main.into(),
    ];
    words.extend(own.into_iter().map(Into::into));
    Some(Stub {
        busy_threads: 3,
        ..Stub::new(RunnerKind::Resident, folder, words)
    })
}
