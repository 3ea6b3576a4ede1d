//! Runs one hunt, and measures it.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::Options;
use crate::case::Case;

/// A `banrye` to measure.
pub struct Binary {
    pub name: &'static str,
    path: PathBuf,
    builds: PathBuf,
    fix: bool,
}

pub struct Hunt {
    /// The exit status, or `None` if the hunt was stopped.
    pub status: Option<i32>,
    /// Null if there is no JSON report.
    pub report: Value,
    pub seconds: f64,
    /// Of banrye and the processes that it waited for, compilers included.
    pub cpu_seconds: f64,
}

impl Binary {
    pub fn new(name: &'static str, path: &Path, builds: &Path, fix: bool) -> Self {
        let builds = builds.join(name);
        fs::create_dir_all(&builds).unwrap();
        Self {
            name,
            path: path.canonicalize().unwrap(),
            builds: builds.canonicalize().unwrap(),
            fix,
        }
    }

    pub fn hunt(&self, case: &Case, program: &str, options: &Options) -> Hunt {
        // A new home holds no finding of an earlier hunt.
        let home = tempfile::tempdir().unwrap();
        symlink(&self.builds, home.path().join("builds")).unwrap();
        let folder = options.reports.as_deref().unwrap_or(home.path());
        let stem = format!("{}.{program}.{}", case.name.replace('/', "-"), self.name);
        let [report, log] = ["json", "log"].map(|end| folder.join(format!("{stem}.{end}")));

        let mut command = Command::new(&self.path);
        command
            .args(["hunt", program, "--format", "json", "--lang", "en"])
            .args(["--seed", &options.seed.to_string()])
            .args(&case.flags)
            .args(options.flags.split_whitespace())
            .args((self.fix && program == case.wrong).then_some("--fix"))
            .current_dir(&case.folder)
            .env("BANRYE_HOME", home.path())
            .stdin(Stdio::null())
            .stdout(File::create(&report).unwrap())
            .stderr(File::create(log).unwrap());
        let (start, cpu_before) = (Instant::now(), children_cpu_seconds());
        let child = command.spawn().unwrap();
        let status = wait(child, Duration::from_secs(options.timeout)).unwrap();
        Hunt {
            status,
            report: serde_json::from_slice(&fs::read(report).unwrap()).unwrap_or_default(),
            seconds: start.elapsed().as_secs_f64(),
            cpu_seconds: children_cpu_seconds() - cpu_before,
        }
    }
}

/// The exit status, unless the time ran out. banrye then gets a moment to end its programs.
fn wait(mut child: Child, timeout: Duration) -> io::Result<Option<i32>> {
    if ends_within(&mut child, timeout)? {
        return Ok(child.wait()?.code());
    }
    kill_process(Pid::from_child(&child), Signal::TERM)?;
    if !ends_within(&mut child, Duration::from_secs(5))? {
        child.kill()?;
    }
    child.wait().map(|_| None)
}

fn ends_within(child: &mut Child, time: Duration) -> io::Result<bool> {
    let deadline = Instant::now() + time;
    while child.try_wait()?.is_none() {
        if Instant::now() > deadline {
            return Ok(false);
        }
        sleep(Duration::from_millis(10));
    }
    Ok(true)
}

/// The fields `cutime` and `cstime`, in hundredths of a second. NaN where there is no `/proc`.
fn children_cpu_seconds() -> f64 {
    let Ok(stat) = fs::read_to_string("/proc/self/stat") else {
        return f64::NAN;
    };
    let after_name = stat.rsplit(')').next().unwrap();
    let ticks = after_name.split_whitespace().skip(13).take(2);
    ticks.map(|tick| tick.parse::<f64>().unwrap()).sum::<f64>() / 100.0
}
