//! Python and JavaScript.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::{RunnerKind, Stub, command, derive};
use crate::run::{Language, Program};

static PYTHON: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/runners/python");
static NODE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/runners/node");

pub(super) fn stub(program: &Program, source: &Path, kind: RunnerKind) -> Option<Stub> {
    match (program.language()?, kind) {
        (Language::Python | Language::Pypy, _) => python(program, source, kind),
        (Language::Javascript, RunnerKind::Resident) if source.extension()? == "cjs" => {
            let folder = derive(program, &NODE, &[])?;
            let words = vec![folder.path().join("resident.cjs").into(), source.into()];
            Some(Stub {
                busy_threads: 2,
                ..Stub::new(kind, folder, words)
            })
        }
        _ => None,
    }
}

fn python(program: &Program, source: &Path, kind: RunnerKind) -> Option<Stub> {
    // Compiled ahead, since the stub starts again after every hang.
    let compile = "-m compileall -q --invalidation-mode unchecked-hash .";
    let compile = command(&program.toolchain()?.runtime, compile);
    let folder = derive(program, &PYTHON, &[compile])?;
    let mode = match kind {
        RunnerKind::Resident => "resident",
        _ => "fork-server",
    };
    let start = folder.path().join("start.py");
    let mut words = vec![start.into(), mode.into(), source.into()];
    words.extend(program.local_files().inputs.iter().map(Into::into));
    Some(Stub::new(kind, folder, words))
}
