//! The runners of Python, Java and JavaScript, with descriptors as other Unix systems have them.

use std::process::Command;

use super::*;
use crate::run::Sandbox;
use crate::run::testing::builder_in;

#[test]
fn runners_do_without_proc_and_the_sandbox() {
    if !installed(Language::C) {
        return;
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/resident");
    let scratch = tempfile::tempdir().unwrap();
    let library = scratch.path().join("bsd.so");
    let mut compile = Command::new("cc");
    compile
        .args(["-shared", "-fPIC", "-o"])
        .arg(&library)
        .arg(folder.join("bsd_descriptors.c"));
    assert!(compile.status().unwrap().success());

    let builder = builder_in(Sandbox::off());
    let requests = ["3\n1 7 3\n", "1\n7\n", "2\n5 6"].map(Request::stdin);
    for name in [
        "State.java",
        "LateInitializer.java",
        "raw_descriptors.js",
        "raw_descriptors.py",
    ] {
        let path = folder.join(name);
        if !installed(Language::of(&path).unwrap()) {
            continue;
        }
        let program = ready(builder.build(&path, &BuildOptions::default()));
        let mut runner = ProcessExecutor::new(&program, Resident).unwrap();
        let expected = requests.map(|request| seen(&runner.run_fresh(request, ROOMY).unwrap()));
        let preload = ("LD_PRELOAD".into(), library.clone().into());
        runner.stub.as_mut().unwrap().environment.push(preload);
        assert_eq!(run_all(&mut runner, &requests, ROOMY), expected, "{name}");
        assert_eq!(
            (runner.runner(), expected[0].0),
            (Resident, End::Exited(0)),
            "{name}"
        );
    }
}
