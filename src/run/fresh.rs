//! One new process for each input, as on the judge.

use std::fs::{self, File};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;

use rustix::fs::{Mode, OFlags};

use super::launch::{memory_file, read_start};
use super::program::Artifact;
use super::warden::Warden;
use super::{Bounds, End, Outcome, Program, Request};
use crate::error::{IoContext, Result};

/// Runs a program's ordinary build, in a new process each time. One per thread; `Send`.
pub(crate) struct FreshRunner {
    program: Program,
    warden: Warden,
}

impl FreshRunner {
    pub(crate) fn new(program: &Program) -> Result<Self> {
        Ok(Self {
            program: program.clone(),
            warden: program.warden()?,
        })
    }

    pub(crate) fn run(&mut self, request: Request<'_>, bounds: Bounds) -> Result<Outcome> {
        let work = self.warden.scratch().work();
        let local_files = self.program.local_files();
        self.warden.scratch().empty()?;
        for (name, contents) in request.files {
            fs::write(work.join(name), contents).at(work.join(name))?;
        }
        local_files.lay(work)?;

        let mut launch = self.program.launch(bounds);
        if let Artifact::Script { source } = self.program.artifact()
            && !local_files.is_empty()
        {
            // A script may look for its files beside itself.
            let copy = work.join(source.file_name().unwrap_or_default());
            fs::copy(source, &copy).at(&copy)?;
            launch.words.pop();
            launch.push([copy]);
        }
        launch.push(request.arguments);

        // Files, not pipes: programs map and measure their input, and node drops what is still in
        // a pipe when it exits.
        let (stdin, stdout) = (memory_file()?, memory_file()?);
        stdin.write_all_at(request.stdin, 0).doing("stdin")?;
        rustix::fs::fcntl_setfl(&stdout, OFlags::APPEND).doing("stdout")?;
        self.warden
            .start(&launch, &[(0, stdin.as_fd()), (1, stdout.as_fd())])?;
        let mut ending = self.warden.wait()?;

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
            ending.end = End::TooMuchOutput;
        }
        Ok(self.program.outcome(ending, output, bounds))
    }
}
