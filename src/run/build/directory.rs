//! Running a compiler, confined, in a folder that becomes a cache entry.

use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind::{QuotaExceeded, StorageFull};
use std::io::Write;
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cache::{BuildResult, CacheEntry};
use crate::error::{Error, IoContext, Result};
use crate::executor::End;
use crate::run::launch::{Launch, MEGABYTE, ProcessLimits, Role, memory_file, read_start};
use crate::run::sandbox::Sandbox;
use crate::run::source::pattern;
use crate::run::supervisor::Supervisor;
use crate::run::toolchain::Toolchain;

const SECONDS: u64 = 180;
const MEMORY_MEGABYTES: u64 = 3072;

pub(in crate::run) struct BuildDirectory {
    supervisor: Supervisor,
    launch: Launch,
    /// The text of its files, which a tool may quote.
    sources: String,
}

/// An error that a tool found in its input, as opposed to a failure of the machine.
pub(in crate::run) struct CompileError {
    pub status: i32,
    pub message: String,
}

impl BuildDirectory {
    pub(in crate::run) fn new(
        sandbox: &Sandbox,
        parent: &Path,
        toolchain: &Toolchain,
        files: &[(&str, &[u8])],
    ) -> Result<Self> {
        let mut launch = Launch::new(ProcessLimits {
            role: Role::Tool,
            time: Some(Duration::from_secs(SECONDS)),
            may_sleep: false,
            may_write: true,
            memory_bytes: MEMORY_MEGABYTES * MEGABYTE,
            stack_bytes: 64 * MEGABYTE,
            file_bytes: 1024 * MEGABYTE,
            output_bytes: None,
        });
        toolchain.grant_to(&mut launch);
        let mut path = toolchain
            .compiler
            .parent()
            .unwrap_or(Path::new("/bin"))
            .as_os_str()
            .to_owned();
        path.push(":/usr/local/bin:/usr/bin:/bin");
        launch.set("PATH", path);
        // Rust sources read it while they are compiled.
        launch.set("ONLINE_JUDGE", "true");
        let directory = Self {
            supervisor: Supervisor::new(sandbox, parent)?,
            launch,
            sources: files
                .iter()
                .map(|(_, contents)| String::from_utf8_lossy(contents))
                .collect(),
        };
        files
            .iter()
            .try_for_each(|(name, contents)| directory.write(name, contents))?;
        Ok(directory)
    }

    pub(in crate::run) fn folder(&self) -> &Path {
        self.supervisor.scratch().work()
    }

    pub(in crate::run) fn write(&self, name: &str, contents: &[u8]) -> Result<()> {
        let path = self.folder().join(name);
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&path, contents))
            .at(&path)
    }

    pub(in crate::run) fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.launch.set(name, value);
    }

    /// Tools start there from now on, in place of the build's own folder.
    pub(in crate::run) fn start_in(&mut self, folder: &Path) {
        self.launch.folder = Some(folder.into());
    }

    pub(in crate::run) fn may_read(&mut self, paths: &[PathBuf]) {
        self.launch.readable.extend_from_slice(paths);
    }

    pub(in crate::run) fn may_read_entry(&mut self, entry: &CacheEntry) {
        self.launch.readable.push(entry.path().to_owned());
    }

    pub(in crate::run) fn run(&self, command: &[OsString]) -> Result<Result<(), CompileError>> {
        let mut launch = self.launch.clone();
        launch.push(command);
        let stdout = memory_file()?;
        launch.limits.output_bytes = Some(MEGABYTE);
        self.supervisor.start(&launch, &[(1, stdout.as_fd())])?;
        // On a full disk, gold retries its write for ever.
        while !self.supervisor.has_ended_within(Duration::from_millis(500)) {
            let probe =
                tempfile::tempfile_in(self.folder()).and_then(|mut file| file.write_all(b"."));
            if probe
                .as_ref()
                .is_err_and(|cause| matches!(cause.kind(), StorageFull | QuotaExceeded))
            {
                self.supervisor.stop();
                return probe.at(self.folder()).map(Ok);
            }
        }
        let report = self.supervisor.wait()?;
        let (printed, _) = read_start(&stdout, 16 * 1024).doing("stdout")?;
        let message = report.stderr + &String::from_utf8_lossy(&printed);
        let folder = format!("{}/", self.folder().display());
        let message = message.trim_end().replace(&folder, "");
        let cause = match report.end {
            End::Exited(0) => return self.make_programs_executable().map(Ok),
            End::Exited(_) if self.disk_is_full() => {
                tr!("the disk is full", "디스크가 가득 찼습니다")
            }
            End::Exited(status) if !message.is_empty() && !self.is_machine_failure(&message) => {
                return Ok(Err(CompileError { status, message }));
            }
            End::Exited(_) if Sandbox::refusal_in(&message).is_some() => tr!(
                "it was refused something, probably by the sandbox. --include DIR lets it use a folder, and --no-sandbox lifts all restrictions",
                "샌드박스가 접근을 거부한 것으로 보입니다. --include DIR로 폴더를 허용하거나 --no-sandbox로 제한을 모두 풀 수 있습니다"
            ),
            End::Exited(status) => tr!("exit status {status}", "종료 코드 {status}"),
            End::Signaled(signal) => tr!(
                "it was killed by signal {signal}",
                "시그널 {signal}(으)로 종료되었습니다"
            ),
            End::OutOfTime => tr!("it took over {SECONDS} s", "{SECONDS}초를 넘겼습니다"),
            End::OutOfMemory => tr!(
                "it took over {MEMORY_MEGABYTES} MB",
                "메모리를 {MEMORY_MEGABYTES} MB 넘게 썼습니다"
            ),
            End::TooMuchOutput => tr!("it wrote too much", "출력이 너무 많습니다"),
        };
        let tool = launch.program().display();
        let message = tr!(
            "{tool} could not finish: {cause}\n{message}",
            "{tool}이(가) 작업을 마치지 못했습니다: {cause}\n{message}"
        );
        Err(Error::Unavailable(message.trim_end().to_owned()))
    }

    /// Runs each list of commands until one list succeeds. Of the errors, the first is kept.
    pub(in crate::run) fn first_to_succeed(
        &self,
        attempts: impl IntoIterator<Item = Vec<Vec<OsString>>>,
    ) -> Result<BuildResult> {
        let mut first_error = None;
        'attempts: for (index, commands) in attempts.into_iter().enumerate() {
            for command in commands {
                if let Err(error) = self.run(&command)? {
                    first_error.get_or_insert(error.message);
                    continue 'attempts;
                }
            }
            return Ok(Ok(index));
        }
        Ok(Err(first_error.unwrap_or_default()))
    }

    /// A confined linker may not change modes, so it is done for it.
    pub(in crate::run) fn make_programs_executable(&self) -> Result<()> {
        for entry in fs::read_dir(self.folder()).at(self.folder())?.flatten() {
            if entry.path().extension().is_none()
                && entry.file_type().is_ok_and(|kind| kind.is_file())
            {
                fs::set_permissions(entry.path(), fs::Permissions::from_mode(0o755))
                    .at(entry.path())?;
            }
        }
        Ok(())
    }

    fn is_machine_failure(&self, message: &str) -> bool {
        let signs = pattern!(concat!(
            r"(?i)no space left on device|disk quota exceeded|input/output error|file too large",
            r"|too many open files|function not implemented|resource temporarily unavailable",
            r"|signal terminated program|terminated with signal|signal: (?:killed|9)",
            r"|cannot allocate memory|out of memory|memory exhausted|OutOfMemoryError",
            r"|internal compiler error|cannot execute|error while loading shared libraries",
            r"|permission denied|operation not permitted|could not create the Java Virtual Machine",
            r"|initialization of VM|cannot find (?:-l|\S*crt|\S*libasan)|linker \S+ not found",
        ));
        signs
            .find_iter(message)
            .any(|sign| !self.sources.contains(sign.as_str()))
    }

    fn disk_is_full(&self) -> bool {
        rustix::fs::statvfs(self.folder()).is_ok_and(|disk| {
            disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < MEGABYTE
        })
    }
}

impl AsRef<Path> for BuildDirectory {
    fn as_ref(&self) -> &Path {
        self.folder()
    }
}
