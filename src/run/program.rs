//! A built program: its files, its command line, and how to read its ending.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::build::{Entry, Names, Site};
use super::launch::{Ending, Launch, Limits, MEGABYTE, Role};
use super::source::LocalFiles;
use super::toolchain::Toolchain;
use super::warden::Warden;
use super::{Bounds, End, Language, Outcome, runtime};
use crate::error::Result;

/// Something that can be run. Cheap to clone, `Send` and `Sync`.
#[derive(Clone)]
pub(crate) struct Program(Arc<Parts>);

pub(super) struct Parts {
    pub site: Arc<Site>,
    pub artifact: Artifact,
    /// `None` for a command.
    pub origin: Option<Origin>,
    pub local_files: LocalFiles,
    pub warnings: Vec<String>,
}

/// What a program was built from, and with.
pub(super) struct Origin {
    pub language: Language,
    pub toolchain: Arc<Toolchain>,
    pub names: Names,
    pub entry: Entry,
    pub sanitized: bool,
}

pub(super) enum Artifact {
    Native {
        executable: PathBuf,
        object: Option<PathBuf>,
    },
    Script {
        source: PathBuf,
    },
    Classes {
        class_path: Vec<PathBuf>,
        main_class: String,
    },
    Command {
        words: Vec<OsString>,
        environment: Vec<(OsString, OsString)>,
        readable: Vec<PathBuf>,
        folder: PathBuf,
    },
}

impl Program {
    pub(super) fn new(parts: Parts) -> Self {
        Self(Arc::new(parts))
    }

    /// `None` for a command.
    pub(crate) fn language(&self) -> Option<Language> {
        self.origin().map(|origin| origin.language)
    }

    /// What was put right to make it run, and that the judge may not forgive.
    pub(crate) fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    pub(crate) fn build_warnings(&self) -> &[crate::findings::build_warning::BuildWarning] {
        &[]
    }

    pub(crate) fn unaided(&self) -> Result<Option<Self>> {
        Ok(None)
    }

    pub(crate) fn under_faster_runtime(&self) -> Result<Option<Self>> {
        Ok(None)
    }

    pub(super) fn sanitized(&self) -> Result<Option<Self>> {
        Ok(None)
    }

    pub(super) fn source(&self) -> Option<(String, &str)> {
        None
    }

    pub(crate) fn may_depend_on_hash_seed(&self) -> bool {
        false
    }

    pub(crate) fn hash_seed(&self, _: super::Request<'_>) -> Option<u32> {
        None
    }

    fn origin(&self) -> Option<&Origin> {
        self.0.origin.as_ref()
    }

    pub(super) fn artifact(&self) -> &Artifact {
        &self.0.artifact
    }

    pub(super) fn is_sanitized(&self) -> bool {
        self.origin().is_some_and(|origin| origin.sanitized)
    }

    pub(super) fn toolchain(&self) -> Option<&Toolchain> {
        self.origin().map(|origin| &*origin.toolchain)
    }

    pub(super) fn local_files(&self) -> &LocalFiles {
        &self.0.local_files
    }

    pub(super) fn warden(&self) -> Result<Warden> {
        Warden::new(&self.0.site.sandbox, &self.0.site.scratch)
    }

    /// The ordinary command line.
    pub(super) fn launch(&self, bounds: Bounds) -> Launch {
        let mut launch = self.bare_launch(bounds);
        match self.artifact() {
            Artifact::Native {
                executable: path, ..
            }
            | Artifact::Script { source: path } => launch.push([path]),
            Artifact::Classes {
                class_path,
                main_class,
            } => {
                let class_path: Vec<_> = class_path.iter().map(|path| path.as_os_str()).collect();
                launch.push([
                    "-cp".into(),
                    class_path.join(":".as_ref()),
                    OsString::from(main_class),
                ]);
            }
            Artifact::Command {
                words,
                environment,
                readable,
                folder,
            } => {
                launch.push(words);
                launch.environment.extend_from_slice(environment);
                launch.readable.extend_from_slice(readable);
                launch.folder = Some(folder.clone());
                launch.limits.role = Role::Tool;
            }
        }
        launch
    }

    /// The limits, the environment, and the runtime with its flags, but nothing for it to run.
    pub(super) fn bare_launch(&self, bounds: Bounds) -> Launch {
        let output_bytes = bounds.output_bytes as u64;
        let mut launch = Launch::new(Limits {
            role: Role::Solution,
            time: Some(bounds.time),
            memory_bytes: bounds.memory_bytes,
            // Each thread reserves as much, and Linux refuses to reserve more than it has.
            stack_bytes: bounds.memory_bytes.clamp(8 * MEGABYTE, 1024 * MEGABYTE),
            file_bytes: output_bytes.saturating_add(1).max(64 * MEGABYTE),
            output_bytes: Some(output_bytes),
        });
        if let Some(origin) = self.origin() {
            runtime::configure(&mut launch, origin.language, &origin.toolchain);
            launch.readable.push(origin.entry.path().to_owned());
        }
        if self.is_sanitized() {
            // Shadow memory, red zones and the quarantine are not the program's doing.
            launch.limits.memory_bytes = bounds
                .memory_bytes
                .saturating_mul(3)
                .saturating_add(128 * MEGABYTE);
            launch.set(
                "ASAN_OPTIONS",
                "detect_leaks=0:handle_abort=1:handle_sigill=1:quarantine_size_mb=64",
            );
            launch.set("UBSAN_OPTIONS", "print_stacktrace=1");
        }
        launch
    }

    pub(super) fn outcome(&self, ending: Ending, stdout: Vec<u8>, bounds: Bounds) -> Outcome {
        let Ending {
            mut end,
            mut stderr,
            cpu_time,
            peak_memory_bytes,
        } = ending;
        let failed = matches!(end, End::Signaled(_) | End::Exited(1..));
        // The stack's limit and the memory's are the same; which is met first is chance.
        let filled_stack = end == End::Signaled(libc::SIGSEGV)
            && peak_memory_bytes > bounds.memory_bytes / 32 * 31;
        // A thread that dies this way leaves the exit status alone.
        let gave_up = (failed || stdout.is_empty() && end == End::Exited(0))
            && runtime::ran_out_of_memory(self.language(), &stderr);
        if filled_stack || gave_up {
            end = End::OutOfMemory;
        }
        if let Some(origin) = self.origin().filter(|_| !stderr.is_empty()) {
            let mut trace = origin.names.restore(&String::from_utf8_lossy(&stderr));
            if origin.language == Language::Javascript {
                trace = runtime::without_node_internals(&trace);
            }
            stderr = trace.into_bytes();
        }
        Outcome {
            end,
            limit_cause: filled_stack.then_some(crate::executor::LimitCause::Stack),
            stdout,
            stderr,
            cpu_time,
            peak_memory_bytes,
        }
    }

    /// A further build step, confined and cached: lays `files` in an empty folder and runs each
    /// command there. The inner error holds the words of the command that refused.
    pub(super) fn derive(
        &self,
        files: &[(&str, &[u8])],
        commands: &[Vec<OsString>],
    ) -> Result<Result<Entry, String>> {
        let Some(origin) = self.origin() else {
            return Ok(Err(String::new()));
        };
        self.0
            .site
            .derive(&origin.toolchain, &[&origin.entry], files, commands)
    }
}
