//! One new process for each input, as on the judge.

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileExt;

use rustix::fs::{Mode, OFlags};

use super::launch::{ExitReport, Launch, memory_file, read_start};
use super::program::Program;
use super::supervisor::Supervisor;
use crate::error::{IoContext, Result};
use crate::executor::{Bounds, DialogueEnd, End, Outcome, Peer, Pipes, Request};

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
        if let Some(peer) = request.peer {
            return self.run_against(peer, request, bounds);
        }
        let launch = self.prepare(request, bounds)?;
        // Files, not pipes: programs map and measure their input, and node drops what is still in
        // a pipe when it exits.
        let (stdin, stdout) = (memory_file()?, memory_file()?);
        stdin.write_all_at(request.stdin, 0).doing("stdin")?;
        rustix::fs::fcntl_setfl(&stdout, OFlags::APPEND).doing("stdout")?;
        self.supervisor
            .start(&launch, &[(0, stdin.as_fd()), (1, stdout.as_fd())])?;
        let report = self.wait()?;
        let mut outputs = self.program.local_files().outputs.iter();
        let written = outputs.find_map(|name| self.written(name));
        self.outcome(report, &launch, written.or(Some(stdout)), bounds)
    }

    /// The outcome's `stdout` is what the peer wrote for a checker.
    fn run_against(
        &mut self,
        peer: &dyn Peer,
        request: Request<'_>,
        bounds: Bounds,
    ) -> Result<Outcome> {
        let mut launch = self.prepare(request, bounds)?;
        let pipes = self.start_with_pipes(&mut launch)?;
        let dialogue = peer.talk(request, pipes, bounds.time);
        let mut report = match dialogue.as_ref().map(|it| it.ending) {
            Ok(DialogueEnd::SolutionEnded) => self.wait()?,
            _ => self.kill()?,
        };
        let dialogue = dialogue?;
        match dialogue.ending {
            DialogueEnd::SolutionEnded => {}
            DialogueEnd::InteractorStopped => report.end = End::Exited(0),
            DialogueEnd::OutOfTime | DialogueEnd::Deadlock => report.end = End::OutOfTime,
        }
        Ok(Outcome {
            stdout: dialogue.interactor.stdout.clone(),
            dialogue: Some(Box::new(dialogue)),
            ..self.outcome(report, &launch, None, bounds)?
        })
    }

    /// Fills the working folder.
    pub(super) fn prepare(&mut self, request: Request<'_>, bounds: Bounds) -> Result<Launch> {
        if self.supervisor.has_left() {
            self.supervisor = self.program.supervisor()?;
        }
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
        Ok(launch)
    }

    pub(super) fn start_with_pipes(&self, launch: &mut Launch) -> Result<Pipes> {
        launch.limits.may_sleep = true;
        let (reader, stdin) = io::pipe().doing("stdin")?;
        let (stdout, writer) = io::pipe().doing("stdout")?;
        let descriptors = [(0, reader.as_fd()), (1, writer.as_fd())];
        Ok(Pipes {
            process_id: self.supervisor.start(launch, &descriptors)?,
            stdin,
            stdout,
        })
    }

    pub(super) fn wait(&self) -> Result<ExitReport> {
        self.supervisor.wait()
    }

    pub(super) fn kill(&self) -> Result<ExitReport> {
        self.supervisor.stop();
        self.wait()
    }

    /// A file in the working folder that is not empty.
    pub(super) fn written(&self, name: &str) -> Option<File> {
        // Not through a link: banrye can read files that the program cannot.
        let flags = OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let path = self.supervisor.scratch().work().join(name);
        let file = File::from(rustix::fs::open(path, flags, Mode::empty()).ok()?);
        file.metadata()
            .is_ok_and(|file| file.is_file() && file.len() > 0)
            .then_some(file)
    }

    pub(super) fn outcome(
        &self,
        mut report: ExitReport,
        launch: &Launch,
        output: Option<File>,
        bounds: Bounds,
    ) -> Result<Outcome> {
        let read = output.map(|file| read_start(&file, bounds.output_bytes));
        let (output, is_whole) = read.unwrap_or(Ok((Vec::new(), true))).doing("stdout")?;
        if !is_whole {
            (report.end, report.end_cause) = (End::TooMuchOutput, None);
        }
        self.program.check_environment(&report, &launch.limits)?;
        Ok(self.program.outcome(report, output))
    }
}

/// Readable once the process has ended.
impl AsFd for FreshRunner {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.supervisor.as_fd()
    }
}
