//! One new process for each input, as on the judge.

use std::fs::{self, File};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;

use rustix::fs::{Mode, OFlags};

use super::launch::{memory_file, read_start};
use super::program::Program;
use super::supervisor::Supervisor;
use crate::error::{IoContext, Result};
use crate::executor::{Bounds, End, Outcome, Request};

/// Runs a program's ordinary build, in a new process each time. One per thread; `Send`.
pub(super) struct FreshRunner {
    program: Program,
    supervisor: Supervisor,
    /// In place of the one that follows from the request.
    pub hash_seed: Option<u32>,
}

impl FreshRunner {
    pub(super) fn new(program: &Program) -> Result<Self> {
        Ok(Self {
            program: program.clone(),
            supervisor: program.supervisor()?,
            hash_seed: None,
        })
    }

    pub(super) fn run(&mut self, request: Request<'_>, bounds: Bounds) -> Result<Outcome> {
        let work = self.supervisor.scratch().work();
        let local_files = self.program.local_files();
        self.supervisor.scratch().empty()?;
        for (name, contents) in request.files {
            fs::write(work.join(name), contents).at(work.join(name))?;
        }
        local_files.supply(work)?;

        let mut launch = self.program.launch(bounds);
        if let Some(source) = self.program.script()
            && !local_files.is_empty()
        {
            // A script may look for its files beside itself.
            let copy = work.join(source.file_name().unwrap_or_default());
            fs::copy(source, &copy).at(&copy)?;
            launch.command.pop();
            launch.push([copy]);
        }
        launch.push(request.arguments);
        self.program
            .set_hash_seed(&mut launch, request, self.hash_seed);

        // Files, not pipes: programs map and measure their input, and node drops what is still in
        // a pipe when it exits.
        let (stdin, stdout) = (memory_file()?, memory_file()?);
        stdin.write_all_at(request.stdin, 0).doing("stdin")?;
        rustix::fs::fcntl_setfl(&stdout, OFlags::APPEND).doing("stdout")?;
        self.supervisor
            .start(&launch, &[(0, stdin.as_fd()), (1, stdout.as_fd())])?;
        let mut report = self.supervisor.wait()?;

        let written = local_files.outputs.iter().find_map(|name| {
            // Not through a link: banrye can read files that the program cannot.
            let flags = OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
            let file = File::from(rustix::fs::open(work.join(name), flags, Mode::empty()).ok()?);
            file.metadata()
                .is_ok_and(|file| file.is_file() && file.len() > 0)
                .then_some(file)
        });
        let (output, is_whole) =
            read_start(&written.unwrap_or(stdout), bounds.output_bytes).doing("stdout")?;
        if !is_whole {
            (report.end, report.limit_cause) = (End::TooMuchOutput, None);
        }
        self.program.check_environment(&report, &launch.limits)?;
        Ok(self.program.outcome(report, output))
    }
}
