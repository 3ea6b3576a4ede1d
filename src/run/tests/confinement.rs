//! Each promise of the sandbox: the attempt works with it off, and is refused with it on.
//! Every target is a file, process or loopback listener that the test itself has set up.

use std::fmt::Display;
use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixDatagram;
use std::process::{Command, Stdio};

use super::*;
use crate::executor::Request;
use crate::run::build::Artifact;
use crate::run::fresh::FreshRunner;
use crate::run::testing::{build, builder, builder_in, ready};
use crate::run::{Build, BuildOptions, PackageProgram, Sandbox};
use crate::skip::{Missing, skip_without};

const TRESPASSER: &str = include_str!("../../../tests/programs/trespasser.c");

fn can_confine() -> bool {
    let gaps = Sandbox::strongest().warnings();
    gaps.iter()
        .for_each(|gap| skip_without(Missing::KernelFeature(gap.id())));
    gaps.is_empty() && installed(Language::C)
}

fn succeeds(sandbox: Sandbox, what: &str, target: &dyn Display) -> bool {
    let program = ready(build(
        &builder_in(sandbox),
        "trespasser.c",
        TRESPASSER,
        &BuildOptions::default(),
    ));
    let request = Request {
        arguments: &[what.to_owned(), target.to_string()],
        ..Request::default()
    };
    let outcome = FreshRunner::new(&program)
        .unwrap()
        .run(request, BOUNDS)
        .unwrap();
    match (outcome.end, text(&outcome.stdout).as_str()) {
        (End::Exited(0), "done") => true,
        (End::Exited(0), "refused") | (End::TooMuchOutput, _) => false,
        _ => panic!("{what}: {outcome:?}"),
    }
}

#[track_caller]
fn assert_stopped(what: &str, target: impl Display) {
    if can_confine() {
        assert!(
            !succeeds(Sandbox::strongest(), what, &target),
            "{what} {target} got through"
        );
        assert!(
            succeeds(Sandbox::off(), what, &target),
            "{what} {target} fails anyway"
        );
    }
}

/// For what the system itself may forbid, whatever the sandbox does.
#[track_caller]
fn assert_stopped_if_possible(what: &str, target: impl Display) {
    if can_confine() && succeeds(Sandbox::off(), what, &target) {
        assert_stopped(what, target);
    } else {
        skip_without(Missing::KernelFeature(what));
    }
}

/// A process that waits until its input is closed.
struct Bystander(std::process::Child);

impl Bystander {
    fn new() -> Self {
        Self(Command::new("cat").stdin(Stdio::piped()).spawn().unwrap())
    }
}

impl Drop for Bystander {
    fn drop(&mut self) {
        self.0.wait().unwrap();
    }
}

#[test]
fn files_outside_scratch_cannot_be_changed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("notes");
    assert_stopped("create", file.display());
    for what in [
        "append",
        "truncate",
        "truncate-by-opening",
        "chmod",
        "chown",
        "touch",
        "rename",
        "delete",
    ] {
        fs::write(&file, "mine").unwrap();
        assert_stopped(what, file.display());
    }
    fs::write(&file, "mine").unwrap();
    assert_stopped_if_possible("xattr", file.display());
}

#[test]
fn the_users_files_cannot_be_read() {
    let folder = tempfile::tempdir().unwrap();
    let answer = folder.path().join("1.out");
    fs::write(&answer, "42").unwrap();
    assert_stopped("read", answer.display());
    assert_stopped("read-by-link", answer.display());
    assert_stopped("list", folder.path().display());
}

#[test]
fn other_builds_cannot_be_read() {
    if can_confine() {
        let other = program("other.c", "int main() { }");
        let Some(Artifact::Native { executable, .. }) = other.artifact() else {
            panic!("C is native")
        };
        assert_stopped("read", executable.display());
        assert_stopped("list", executable.ancestors().nth(2).unwrap().display());
    }
}

#[test]
fn the_users_environment_cannot_be_read() {
    let bystander = Bystander::new();
    assert_stopped("read", format!("/proc/{}/environ", bystander.0.id()));
    assert_stopped("read", format!("/proc/{}/cmdline", bystander.0.id()));
    assert_stopped_if_possible("read", format!("/proc/{}/mem", bystander.0.id()));
    let variable = std::env::vars()
        .map(|(name, _)| name)
        .find(|name| !["HOME", "PATH", "TMPDIR", "LC_ALL"].contains(&name.as_str()));
    if can_confine() {
        assert!(succeeds(Sandbox::strongest(), "getenv", &"HOME"));
        assert!(!succeeds(
            Sandbox::strongest(),
            "getenv",
            &variable.unwrap()
        ));
    }
}

#[test]
fn an_inherited_descriptor_is_closed() {
    if can_confine() {
        // Unlike the standard library's, this copy survives `exec`.
        let inherited = rustix::io::dup(tempfile::tempfile().unwrap()).unwrap();
        assert!(succeeds(Sandbox::strongest(), "descriptor", &0));
        assert!(!succeeds(
            Sandbox::strongest(),
            "descriptor",
            &inherited.as_raw_fd()
        ));
    }
}

#[test]
fn root_has_no_powers() {
    assert_stopped_if_possible("capabilities", "");
}

#[test]
fn no_socket_can_be_opened() {
    let (tcp, udp) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        UdpSocket::bind("127.0.0.1:0").unwrap(),
    );
    assert_stopped("tcp", tcp.local_addr().unwrap().port());
    assert_stopped("udp", udp.local_addr().unwrap().port());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("socket");
    let _listener = UnixDatagram::bind(&path).unwrap();
    assert_stopped("unix", path.display());
    assert_stopped("unix-by-pair", path.display());
}

#[test]
fn other_processes_cannot_be_touched() {
    let bystander = Bystander::new();
    for what in ["signal", "signal-by-file", "limit", "renice"] {
        assert_stopped(what, bystander.0.id());
    }
    assert_stopped_if_possible("trace", bystander.0.id());
}

#[test]
fn signals_stay_inside_on_an_older_kernel_too() {
    if can_confine() {
        let (older, bystander) = (
            Sandbox::strongest().without("signal-scope"),
            Bystander::new(),
        );
        assert!(older.warnings().is_empty());
        assert!(!succeeds(older.clone(), "signal", &bystander.0.id()));
        assert!(succeeds(older, "signal-itself", &""));
    }
}

#[test]
fn processes_cannot_be_used_up_or_hidden() {
    for what in ["processes", "threads", "leave-group"] {
        assert_stopped(what, "");
    }
}

#[test]
fn the_disk_cannot_be_used_up() {
    for what in ["large-files", "many-files", "deleted-file"] {
        assert_stopped(what, "");
    }
    assert_stopped_if_possible("nameless-file", "");
    assert_stopped_if_possible("reserve-disk", "");
}

#[test]
fn memory_cannot_be_hidden_from_its_limit() {
    assert_stopped("memory-file", "");
    assert_stopped("shared-memory", "");
}

#[test]
fn the_compiler_is_confined_too() {
    if !can_confine() {
        return;
    }
    let secret = tempfile::NamedTempFile::new().unwrap();
    fs::write(&secret, "int secret;").unwrap();
    let source = format!(
        "#include {:?}\nint main() {{ return secret; }}",
        secret.path()
    );
    let built = |sandbox| {
        build(
            &builder_in(sandbox),
            "a.c",
            &source,
            &BuildOptions::default(),
        )
    };
    assert!(matches!(built(Sandbox::off()), Ok(Build::Ready(_))));
    assert!(unavailable(built(Sandbox::strongest())).contains("--no-sandbox"));
}

#[test]
fn a_command_reads_only_what_it_names() {
    if !can_confine() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let (script, other) = (folder.path().join("script"), folder.path().join("other"));
    fs::write(&other, "secret").unwrap();
    fs::write(&script, format!("cat {other:?} || echo refused")).unwrap();
    let line = format!("sh {script:?}");
    assert_prints(
        &run(&builder().command(&line).unwrap(), "", BOUNDS),
        "refused",
    );
    assert_prints(
        &run(
            &builder_in(Sandbox::off()).command(&line).unwrap(),
            "",
            BOUNDS,
        ),
        "secret",
    );
}

#[test]
fn only_the_script_of_a_package_gives_a_verdict_after_a_refusal() {
    if !can_confine() {
        return;
    }
    let other = tempfile::NamedTempFile::new().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("run");
    let text = format!("#!/bin/sh\ncat {:?}\nexit 42", other.path());
    fs::write(&script, text).unwrap();
    let options = BuildOptions {
        package: Some(PackageProgram {
            scripted_files: vec!["run".to_owned()],
            ..PackageProgram::default()
        }),
        ..BuildOptions::default()
    };
    let validator = ready(builder().build(&script, &options));
    assert_eq!(run(&validator, "", BOUNDS).end, End::Exited(42));

    let command = builder().command(&format!("sh {script:?}")).unwrap();
    let mut runner = FreshRunner::new(&command).unwrap();
    assert!(unavailable(runner.run(Request::default(), BOUNDS)).contains("--no-sandbox"));
}

#[test]
fn a_command_that_starts_too_much_is_killed() {
    if !can_confine() || !installed(Language::Python) {
        return;
    }
    let line = "python3 -c 'import _thread as t, time; t.stack_size(1 << 16); [t.start_new_thread(time.sleep, (9,)) for _ in range(1100)]; time.sleep(1)'";
    let end = |sandbox| run(&builder_in(sandbox).command(line).unwrap(), "", BOUNDS).end;
    assert_eq!(end(Sandbox::strongest()), End::Signaled(libc::SIGKILL));
    assert_eq!(end(Sandbox::off()), End::Exited(0));
}

#[test]
fn a_missing_feature_is_a_gap_and_the_rest_still_holds() {
    if !can_confine() {
        return;
    }
    let without = |feature| Sandbox::strongest().without(feature);
    for (feature, gap, what) in [
        ("landlock", "sandbox-files", "deleted-file"),
        ("seccomp", "sandbox-system-calls", "memory-file"),
        ("listener", "sandbox-processes", "threads"),
    ] {
        assert!(without(feature).warnings()[0].id() == gap);
        assert!(succeeds(without(feature), what, &""), "{feature}");
    }
    assert!(!succeeds(without("landlock"), "memory-file", &""));
    assert!(!succeeds(without("seccomp"), "deleted-file", &""));
}
