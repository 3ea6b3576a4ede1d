//! C, C++ and Rust.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{RunnerKind, Stub, command, derive};
use crate::run::{Language, Program};

static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/runners/native");

/// Every file needs its own `-x c`, or `g++` takes it for C++.
const COMPILE: &str = "-O2 -D_GNU_SOURCE -U_FORTIFY_SOURCE -fno-stack-protector -x c channel.c";
const WRAP: &str = "-Wl,--wrap=_exit,--wrap=_Exit,--wrap=memset,--wrap=mmap,--wrap=munmap \
                    -Wl,--wrap=read,--wrap=__read,--wrap=write,--wrap=__write,--wrap=writev \
                    -Wl,--wrap=pthread_create,--wrap=fork";

/// Parts of the names of functions that need standard input and output to be real files.
const DESCRIPTOR_CALLS: &str = "open\0 open64 openat close\0 dup\0 dup2 mmap stat\0 stat64 seek tell \
                                rewind getpos pread readv readsome ioctl fstream filebuf syscall system\0";

pub(super) fn resident(program: &Program, object: &Path) -> Option<Stub> {
    let compiler = &program.toolchain()?.compiler;
    let compile = format!("{COMPILE} -r -nostdlib -x c snapshot.c -x c resident.c -o stub.o");
    let compiled = derive(program, &SOURCES, &[command(compiler, &compile)])?;
    let stub = fs::read(compiled.path().join("stub.o")).ok()?;

    // gold takes half the time of the default linker, where it is installed.
    let linked = ["-fuse-ld=gold", ""].into_iter().find_map(|linker| {
        let mut link = command(compiler, &format!("{linker} -static -s {WRAP} -o resident"));
        link.extend([object.into(), "stub.o".into(), "-lm".into()]);
        program.derive(&[("stub.o", &stub)], &[link]).ok()?.ok()
    })?;
    let mut words = vec![linked.path().join("resident").into()];
    let symbols = fs::read(object).ok()?;
    let mut calls = DESCRIPTOR_CALLS.split_whitespace();
    if !calls.any(|call| memchr::memmem::find(&symbols, call.as_bytes()).is_some()) {
        words.push("in-memory".into());
    }
    let mut stub = Stub::new(RunnerKind::Resident, linked, words);
    // The kernel would keep writing to a field of the memory that the stub restores.
    stub.environment = vec![("GLIBC_TUNABLES".into(), "glibc.pthread.rseq=0".into())];
    Some(stub)
}

pub(super) fn fork_server(program: &Program, executable: &Path) -> Option<Stub> {
    let compiler: PathBuf = match program.language()? {
        Language::C | Language::Cpp => program.toolchain()?.compiler.clone(),
        Language::Rust => which::which("cc").ok()?,
        _ => return None,
    };
    let compile = format!("{COMPILE} -shared -fPIC -x c fork_server.c -o stub.so -ldl");
    let folder = derive(program, &SOURCES, &[command(compiler, &compile)])?;
    let library = folder.path().join("stub.so");
    let mut stub = Stub::new(RunnerKind::ForkServer, folder, vec![executable.into()]);
    stub.environment = vec![
        ("LD_PRELOAD".into(), library.into()),
        // Symbols are looked up once, not in every fork.
        ("LD_BIND_NOW".into(), "1".into()),
    ];
    Some(stub)
}
