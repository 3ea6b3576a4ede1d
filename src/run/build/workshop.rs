//! Running a compiler, confined, in a folder that becomes a cache entry.

use std::ffi::OsString;
use std::fs;
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cache::Verdict;
use super::{Entry, Site};
use crate::error::{Error, IoContext, Result};
use crate::run::End;
use crate::run::launch::{Launch, Limits, MEGABYTE, Role, memory_file, read_start};
use crate::run::source::pattern;
use crate::run::toolchain::Toolchain;
use crate::run::warden::Warden;

const SECONDS: u64 = 180;
const MEMORY_MEGABYTES: u64 = 3072;

pub(super) struct Workshop {
    warden: Warden,
    launch: Launch,
    /// The text of all that was laid out, which a tool may quote.
    sources: String,
}

/// A tool's own "no", as opposed to a failure of the machine.
pub(super) struct Refusal {
    pub status: i32,
    pub words: String,
}

impl Workshop {
    pub(super) fn new(site: &Site, toolchain: &Toolchain, files: &[(&str, &[u8])]) -> Result<Self> {
        let mut launch = Launch::new(Limits {
            role: Role::Tool,
            time: Some(Duration::from_secs(SECONDS)),
            memory_bytes: MEMORY_MEGABYTES * MEGABYTE,
            stack_bytes: 64 * MEGABYTE,
            file_bytes: 1024 * MEGABYTE,
            output_bytes: None,
        });
        toolchain.equip(&mut launch);
        let mut path = toolchain
            .compiler
            .parent()
            .unwrap_or(Path::new("/bin"))
            .as_os_str()
            .to_owned();
        path.push(":/usr/local/bin:/usr/bin:/bin");
        launch.set("PATH", path);
        let workshop = Self {
            warden: Warden::new(&site.sandbox, &site.cache.drafts())?,
            launch,
            sources: files
                .iter()
                .map(|(_, contents)| String::from_utf8_lossy(contents))
                .collect(),
        };
        files
            .iter()
            .try_for_each(|(name, contents)| workshop.write(name, contents))?;
        Ok(workshop)
    }

    pub(super) fn folder(&self) -> &Path {
        self.warden.scratch().work()
    }

    fn write(&self, name: &str, contents: &[u8]) -> Result<()> {
        let path = self.folder().join(name);
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&path, contents))
            .at(&path)
    }

    pub(super) fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.launch.set(name, value);
    }

    pub(super) fn may_read(&mut self, paths: &[PathBuf]) {
        self.launch.readable.extend_from_slice(paths);
    }

    pub(super) fn may_read_entry(&mut self, entry: &Entry) {
        self.launch.readable.push(entry.path().to_owned());
    }

    pub(super) fn run(&self, words: &[OsString]) -> Result<Result<(), Refusal>> {
        let mut launch = self.launch.clone();
        launch.push(words);
        let stdout = memory_file()?;
        launch.limits.output_bytes = Some(MEGABYTE);
        self.warden.start(&launch, &[(1, stdout.as_fd())])?;
        let mut ending = self.warden.wait()?;
        ending
            .stderr
            .extend(read_start(&stdout, 16 * 1024).doing("stdout")?.0);
        let folder = format!("{}/", self.folder().display());
        let words = String::from_utf8_lossy(&ending.stderr)
            .replace(&folder, "")
            .trim_end()
            .to_owned();
        let cause = match ending.end {
            End::Exited(0) => return self.make_programs_executable().map(Ok),
            End::Exited(_) if self.disk_is_full() => {
                tr!("the disk is full", "디스크가 가득 찼습니다")
            }
            End::Exited(status) if !words.is_empty() && !self.blames_the_machine(&words) => {
                return Ok(Err(Refusal { status, words }));
            }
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
            "{tool} could not finish: {cause}\n{words}",
            "{tool}이(가) 작업을 마치지 못했습니다: {cause}\n{words}"
        );
        Err(Error::Unavailable(message.trim_end().to_owned()))
    }

    /// Runs each list of commands until one list succeeds. Of the refusals, the first is kept.
    pub(super) fn first_to_succeed(
        &self,
        attempts: impl IntoIterator<Item = Vec<Vec<OsString>>>,
    ) -> Result<Verdict> {
        let mut first_refusal = None;
        'attempts: for (index, commands) in attempts.into_iter().enumerate() {
            for command in commands {
                if let Err(refusal) = self.run(&command)? {
                    first_refusal.get_or_insert(refusal.words);
                    continue 'attempts;
                }
            }
            return Ok(Ok(index));
        }
        Ok(Err(first_refusal.unwrap_or_default()))
    }

    /// A confined linker may not change modes, so it is done for it.
    fn make_programs_executable(&self) -> Result<()> {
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

    fn blames_the_machine(&self, words: &str) -> bool {
        let signs = pattern!(concat!(
            r"(?i)no space left on device|disk quota exceeded|input/output error|file too large",
            r"|too many open files|function not implemented|resource temporarily unavailable",
            r"|signal terminated program|terminated with signal|signal: (?:killed|9)",
            r"|cannot allocate memory|out of memory|memory exhausted|OutOfMemoryError",
            r"|internal compiler error|cannot execute|error while loading shared libraries",
            r"|initialization of VM|cannot find (?:-l|\S*crt|\S*libasan)|linker \S+ not found",
        ));
        signs
            .find_iter(words)
            .any(|sign| !self.sources.contains(sign.as_str()))
    }

    fn disk_is_full(&self) -> bool {
        rustix::fs::statvfs(self.folder()).is_ok_and(|disk| {
            disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < MEGABYTE
        })
    }
}

impl AsRef<Path> for Workshop {
    fn as_ref(&self) -> &Path {
        self.folder()
    }
}
