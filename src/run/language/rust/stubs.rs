//! The fast runners of Rust programs, which are those of C.

use std::fs;
use std::path::Path;

use crate::executor::RunnerKind;
use crate::run::build::Built;
use crate::run::language::c::{self, Linking};
use crate::run::launch::args;
use crate::run::stub::Stub;
use crate::run::toolchain::probe::children_of;

/// Where `rustc` writes the linker's command line.
pub(super) const LINK_COMMAND: &str = "link.txt";

pub(super) fn stub(built: &Built, kind: RunnerKind) -> Option<Stub> {
    let compiler = &built.context.toolchain(&c::CC).ok()?.compiler;
    match kind {
        RunnerKind::Resident => c::resident(built, &linking(built, compiler)?),
        _ => c::fork_server(built, compiler),
    }
}

/// Links the objects of the ordinary build again, so that nothing is compiled twice.
fn linking<'a>(built: &Built, compiler: &'a Path) -> Option<Linking<'a>> {
    let folder = built.entry.path();
    let command = shlex::split(&fs::read_to_string(folder.join(LINK_COMMAND)).ok()?)?;
    let libraries = command.iter().filter(|word| word.ends_with(".rlib"));
    let chooses_linker = |word: &&String| word.starts_with("-B") || word.starts_with("-fuse-ld");
    let linker = args![..command.iter().filter(chooses_linker)];
    let mut objects = children_of(folder, |name| name.ends_with(".o"));
    objects.sort_unstable();
    Some(Linking {
        compiler,
        objects,
        arguments: args![
            ..libraries,
            "-Wl,--gc-sections,--eh-frame-hdr",
            "-Wl,--wrap=pthread_getattr_np,--wrap=sigaction,--wrap=signal,--wrap=poll",
            "-Wl,--wrap=pthread_join,--wrap=pthread_detach"
        ],
        extra_source: "-x c rust_start.c",
        linker: Some(linker).filter(|flags| !flags.is_empty()),
    })
}
