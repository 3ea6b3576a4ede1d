//! The fast runners of native programs, from runners/native.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::executor::RunnerKind;
use crate::run::build::{Artifact, Built};
use crate::run::launch::args;
use crate::run::stub::{self, Stub};

static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/runners/native");

/// Every file needs its own `-x c`, or `g++` takes it for C++.
const COMPILE: &str = "-O2 -D_GNU_SOURCE -U_FORTIFY_SOURCE -fno-stack-protector -x c channel.c";
const WRAP: &str = "-Wl,--wrap=_exit,--wrap=_Exit,--wrap=memset,--wrap=mmap,--wrap=munmap \
                    -Wl,--wrap=read,--wrap=__read,--wrap=write,--wrap=__write,--wrap=writev \
                    -Wl,--wrap=pthread_create,--wrap=fork,--wrap=clock";

/// Parts of the names of functions that need standard input and output to be real files.
const DESCRIPTOR_CALLS: &str = "open\0 open64 openat close\0 dup\0 dup2 mmap stat\0 stat64 seek tell \
                                rewind getpos pread readv readsome ioctl fstream filebuf syscall system\0 \
                                3std2fs 3sys2fs 3sys2fd std..fs std..sys";
/// Functions that read or time the CPU time of the process, which only a fork starts anew.
const PROCESS_CLOCKS: &str = "\0getrusage\0 \0times\0 \0clock_gettime\0 \0setitimer\0 \0alarm\0";

pub(super) fn stub(built: &Built, kind: RunnerKind) -> Option<Stub> {
    match (&built.artifact, kind) {
        (Artifact::Native { object, .. }, RunnerKind::Resident) => {
            let linking = Linking {
                compiler: &built.toolchain.compiler,
                objects: vec![object.clone()?],
                arguments: Vec::new(),
                extra_source: "",
                linker: None,
            };
            resident(built, &linking)
        }
        _ => fork_server(built, &built.toolchain.compiler),
    }
}

fn command(compiler: &Path, flags: &str) -> Vec<OsString> {
    args![compiler, ..flags.split_whitespace()]
}

/// What a program's resident runner is linked from.
pub(in crate::run::language) struct Linking<'a> {
    pub compiler: &'a Path,
    /// The program's own code.
    pub objects: Vec<PathBuf>,
    /// Its libraries, and flags for the linker.
    pub arguments: Vec<OsString>,
    /// A further file of the stub, as compiler arguments.
    pub extra_source: &'static str,
    /// The flags that choose its own linker, which is tried first.
    pub linker: Option<Vec<OsString>>,
}

pub(in crate::run::language) fn resident(built: &Built, linking: &Linking<'_>) -> Option<Stub> {
    let objects = linking.objects.iter().map(|object| fs::read(object).ok());
    let symbols = objects.collect::<Option<Vec<_>>>()?.concat();
    let calls_any = |names: &str| {
        let mut names = names.split_whitespace();
        names.any(|name| memchr::memmem::find(&symbols, name.as_bytes()).is_some())
    };
    if calls_any(PROCESS_CLOCKS) {
        return None;
    }
    let (compiler, extra) = (linking.compiler, linking.extra_source);
    let compile =
        format!("{COMPILE} -r -nostdlib -x c snapshot.c -x c resident.c {extra} -o stub.o");
    let compiled = stub::compile(built, &SOURCES, &[command(compiler, &compile)])?;
    let stub = fs::read(compiled.path().join("stub.o")).ok()?;

    // gold takes half the time of the default linker, where it is installed. The sandbox would
    // refuse the `fallocate` with which it maps its output.
    let others = [
        args!["-fuse-ld=gold", "-Wl,--no-mmap-output-file"],
        Vec::new(),
    ];
    let linked = linking.linker.iter().chain(&others).find_map(|linker| {
        let link = args![
            ..command(compiler, &format!("-static -s {WRAP} -o resident")),
            ..linker,
            ..&linking.objects,
            "stub.o",
            ..&linking.arguments,
            "-lm"
        ];
        built.derive(&[("stub.o", &stub)], &[link])
    })?;
    let in_memory = (!calls_any(DESCRIPTOR_CALLS)).then_some("in-memory");
    let arguments = args![linked.path().join("resident"), ..in_memory];
    let mut stub = Stub::new(RunnerKind::Resident, linked, arguments);
    // The kernel would keep writing to a field of the memory that the stub restores.
    stub.environment = vec![("GLIBC_TUNABLES".into(), "glibc.pthread.rseq=0".into())];
    Some(stub)
}

/// For any executable that starts through the C library. `compiler` builds the stub.
pub(in crate::run::language) fn fork_server(built: &Built, compiler: &Path) -> Option<Stub> {
    let Artifact::Native { executable, .. } = &built.artifact else {
        return None;
    };
    let compile = format!("{COMPILE} -shared -fPIC -x c fork_server.c -o stub.so -ldl");
    let folder = stub::compile(built, &SOURCES, &[command(compiler, &compile)])?;
    let library = folder.path().join("stub.so");
    let mut stub = Stub::new(RunnerKind::ForkServer, folder, args![executable]);
    stub.environment = vec![
        ("LD_PRELOAD".into(), library.into()),
        // Symbols are looked up once, not in every fork.
        ("LD_BIND_NOW".into(), "1".into()),
    ];
    Some(stub)
}
