//! The one way to skip a test, for unit and integration tests alike.
//!
//! Under CI a skip fails the test, unless what is missing is beyond `.ci/install`.

use std::io::Write;

/// What a test needs and this machine lacks.
#[derive(Clone, Copy, Debug)]
pub enum Missing<'a> {
    /// The contest data beside the repository, which may not be distributed.
    SharedData,
    Avx2,
    /// Something that the kernel lacks or its container forbids, such as user namespaces.
    KernelFeature(&'a str),
    /// A program or package, by the name under which it is run or imported.
    Program(&'a str),
}

impl Missing<'_> {
    /// The list of skips that CI accepts.
    fn is_beyond_install(self) -> bool {
        match self {
            Self::SharedData | Self::Avx2 | Self::KernelFeature(_) => true,
            Self::Program("kotlinc") => !is_on_path("micromamba"),
            Self::Program(_) => false,
        }
    }
}

/// Says that the calling test is skipped. The caller then returns.
#[track_caller]
pub fn skip_without(missing: Missing<'_>) {
    skip_or_fail(missing, std::env::var("CI").is_ok_and(|ci| ci == "true"));
}

#[track_caller]
pub fn skip_or_fail(missing: Missing<'_>, is_ci: bool) {
    let what = match missing {
        Missing::SharedData => "../shared/data",
        Missing::Avx2 => "a processor with AVX2",
        Missing::KernelFeature(what) | Missing::Program(what) => what,
    };
    assert!(
        !is_ci || missing.is_beyond_install(),
        "this test needs {what}, which .ci/install should have provided"
    );
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    // Unlike `eprintln!`, this gets past the harness's capture of output.
    let line = format!("skipped {test}: it needs {what}\n");
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

pub fn is_on_path(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join(program).is_file())
}
