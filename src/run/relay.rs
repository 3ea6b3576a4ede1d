//! Passes a solution's output to an interactor and back, and sees who stops first.
//!
//! The order of ending must not depend on the machine's load. So the interactor learns that the
//! solution has ended only once it has dealt with all that the solution wrote.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{ioctl_fionbio, retry_on_intr};

use super::fresh::FreshRunner;
use super::launch::ExitReport;
use super::usage::{Activity, Group};
use crate::error::{IoContext, Result};
use crate::executor::{Bounds, Dialogue, DialogueEnd, End, Pipes, Request, Speaker, Turn};

/// What an I/O error is said to be about.
const RELAY: &str = "banrye-relay";
/// How often the two processes are looked at.
const TICK: Duration = Duration::from_millis(5);
/// On so many ticks in a row both must be waiting for the other.
const DEADLOCK_TICKS: u32 = 10;
const MIN_SERVING_TIME: Duration = Duration::from_secs(2);
/// A writer has to wait once this much is unread, as with the large pipes of ICPC judges.
const BUFFER_BYTES: usize = 1 << 20;
const TRANSCRIPT_BYTES: usize = 1 << 20;

/// One direction. An end is `None` once it is closed.
struct Stream {
    speaker: Speaker,
    source: Option<PipeReader>,
    unread: VecDeque<u8>,
    sink: Option<PipeWriter>,
}

impl Stream {
    fn new(speaker: Speaker, source: PipeReader, sink: PipeWriter) -> io::Result<Self> {
        ioctl_fionbio(&sink, true)?;
        Ok(Self {
            speaker,
            source: Some(source),
            unread: VecDeque::new(),
            sink: Some(sink),
        })
    }

    /// A source that has hung up is reported even while the buffer is full.
    fn events(&self) -> impl Iterator<Item = PollFd<'_>> {
        let mut wanted = PollFlags::empty();
        wanted.set(PollFlags::IN, self.unread.len() < BUFFER_BYTES);
        let sink = self.sink.iter().filter(|_| !self.unread.is_empty());
        (self.source.iter().map(move |it| PollFd::new(it, wanted)))
            .chain(sink.map(|it| PollFd::new(it, PollFlags::OUT)))
    }

    fn pass_on(&mut self, is_readable: bool, transcript: &mut Transcript) -> io::Result<()> {
        if is_readable && let Some(source) = &mut self.source {
            let mut bytes = [0; 16 << 10];
            match source.read(&mut bytes)? {
                0 => self.source = None,
                length => {
                    transcript.add(self.speaker, &bytes[..length]);
                    self.unread.extend(&bytes[..length]);
                }
            }
        }
        let unread = self.unread.as_slices().0;
        match self.sink.as_mut().map(|sink| sink.write(unread)) {
            Some(Ok(length)) => drop(self.unread.drain(..length)),
            Some(Err(cause)) if cause.kind() == io::ErrorKind::WouldBlock => {}
            // Nobody reads it any more.
            Some(Err(_)) | None => self.unread.clear(),
        }
        Ok(())
    }

    fn is_drained(&self) -> bool {
        self.source.is_none() && self.unread.is_empty()
    }
}

#[derive(Default)]
struct Transcript {
    chunks: VecDeque<(Speaker, Vec<u8>)>,
    bytes: usize,
    has_solution_spoken: bool,
    has_new_reply: bool,
}

impl Transcript {
    fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        self.chunks.push_back((speaker, bytes.to_vec()));
        self.bytes += bytes.len();
        self.has_solution_spoken |= speaker == Speaker::Solution;
        self.has_new_reply |= speaker == Speaker::Judge;
        while self.bytes > TRANSCRIPT_BYTES
            && let Some((_, oldest)) = self.chunks.pop_front()
        {
            self.bytes -= oldest.len();
        }
    }

    fn into_turns(mut self) -> Vec<Turn> {
        let turn = |chunks: &[(Speaker, Vec<u8>)]| {
            let bytes = Vec::from_iter(chunks.iter().flat_map(|chunk| &chunk.1).copied());
            Turn {
                from: chunks[0].0,
                text: String::from_utf8_lossy(&bytes).into_owned(),
            }
        };
        let chunks = self.chunks.make_contiguous();
        (chunks.chunk_by(|one, next| one.0 == next.0).map(turn)).collect()
    }
}

/// The time that the supervisors do not count: sleeping, and waiting for the other side. Ticks are
/// counted and not timed, so that a busy machine adds nothing.
struct Clocks {
    solution: Group,
    interactor: Group,
    /// How much longer each may sleep while the other has nothing to do.
    solution_left: Duration,
    interactor_left: Duration,
    /// How long the interactor may be kept busy, beyond the `start_up` before the solution first wrote.
    serving_time: Duration,
    start_up: Option<Duration>,
    served_asleep: Duration,
    blocked_ticks: u32,
}

impl Clocks {
    fn new(ids: [u32; 2], solution_time: Duration, interactor_time: Duration) -> Self {
        Self {
            solution: Group::of(ids[0]),
            interactor: Group::of(ids[1]),
            solution_left: solution_time,
            interactor_left: interactor_time,
            // Judges allow a dialogue about twice the time limit.
            serving_time: (2 * solution_time).max(MIN_SERVING_TIME),
            start_up: None,
            served_asleep: Duration::ZERO,
            blocked_ticks: 0,
        }
    }

    /// Ends a dialogue that never would, though a slow interactor keeps the solution's own time low.
    fn busy_tick(&mut self, has_solution_spoken: bool) -> Option<DialogueEnd> {
        self.blocked_ticks = 0;
        // It has only just written, so it is sure to be running unless it gets a moment.
        std::thread::sleep(TICK / 20);
        if self.interactor.activity() == Activity::Asleep {
            self.served_asleep += TICK;
        }
        let served = self.served_asleep + self.interactor.usage().cpu_time;
        if !has_solution_spoken {
            return None;
        }
        (served > *self.start_up.get_or_insert(served) + self.serving_time)
            .then_some(DialogueEnd::OutOfTime)
    }

    /// Also passes on the end of what the solution `said`, once the interactor has nothing else to do.
    fn quiet_tick(&mut self, said: &mut Stream, has_interactor: bool) -> Option<DialogueEnd> {
        let [solution, interactor] = [&mut self.solution, &mut self.interactor].map(|group| {
            group.find_members();
            group.activity()
        });
        let interactor = has_interactor.then_some(interactor);
        let is_blocked = (solution, interactor) == (Activity::OnPipe, Some(Activity::OnPipe));
        self.blocked_ticks = if is_blocked {
            self.blocked_ticks + 1
        } else {
            0
        };
        let is_interactors_turn = said.source.is_none()
            || (solution, interactor) == (Activity::OnPipe, Some(Activity::Asleep));
        if interactor == Some(Activity::Running) || said.is_drained() && said.sink.take().is_some()
        {
            None
        } else if is_interactors_turn {
            spend_tick(&mut self.interactor_left).then_some(DialogueEnd::InteractorStopped)
        } else if self.blocked_ticks >= DEADLOCK_TICKS {
            Some(DialogueEnd::Deadlock)
        } else {
            (solution != Activity::Running && spend_tick(&mut self.solution_left))
                .then_some(DialogueEnd::OutOfTime)
        }
    }
}

/// Whether that was the last of the time.
fn spend_tick(left: &mut Duration) -> bool {
    *left = left.saturating_sub(TICK);
    left.is_zero()
}

/// How an interactor is called.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub request: Request<'a>,
    pub bounds: Bounds,
    /// The file in its working folder that becomes its outcome's `stdout`.
    pub output_file: &'a str,
    /// With any other exit status, the solution is stopped.
    pub acceptance: i32,
}

/// Runs the interactor against a running solution, which may sleep for `time`.
pub(super) fn relay(
    runner: &mut FreshRunner,
    call: Call<'_>,
    solution: Pipes,
    time: Duration,
) -> Result<Dialogue> {
    let mut launch = runner.prepare(call.request, call.bounds)?;
    // A solution may read to the end, so the end of this output is not held back.
    launch.limits.output_bytes = None;
    // An interactor that forgot to flush would get the solution blamed.
    launch.set("PYTHONUNBUFFERED", "1");
    let interactor = runner.start_with_pipes(&mut launch)?;
    let mut clocks = Clocks::new(
        [solution.process_id, interactor.process_id],
        time,
        call.bounds.time,
    );
    let mut streams = [
        Stream::new(Speaker::Solution, solution.stdout, interactor.stdin).doing(RELAY)?,
        Stream::new(Speaker::Judge, interactor.stdout, solution.stdin).doing(RELAY)?,
    ];
    let (mut transcript, mut report) = (Transcript::default(), None);
    let (mut last_tick, mut was_quiet) = (Instant::now(), true);
    let ending = loop {
        let (is_quiet, has_ended) = exchange(
            &mut streams,
            report.is_none().then_some(runner),
            &mut transcript,
        )
        .doing(RELAY)?;
        let [said, replied] = &mut streams;
        if has_ended {
            let is_first = said.sink.take().is_some();
            if report.insert(runner.wait()?).end != End::Exited(call.acceptance) && is_first {
                break DialogueEnd::InteractorStopped;
            }
        }
        if replied.is_drained() {
            replied.sink = None;
        }
        if report.is_some() && said.source.is_none() {
            break DialogueEnd::SolutionEnded;
        }
        was_quiet &= is_quiet;
        if last_tick.elapsed() < TICK {
            continue;
        }
        let has_replied = std::mem::take(&mut transcript.has_new_reply);
        let ending = match was_quiet {
            true => clocks.quiet_tick(said, report.is_none()),
            // A solution that is so far ahead of the replies is not waiting for them.
            false if has_replied && said.unread.len() >= BUFFER_BYTES => {
                spend_tick(&mut clocks.solution_left).then_some(DialogueEnd::OutOfTime)
            }
            false => clocks.busy_tick(transcript.has_solution_spoken),
        };
        if let Some(ending) = ending {
            break ending;
        }
        (last_tick, was_quiet) = (Instant::now(), true);
    };
    // An interactor's last words, such as `-1`, may still be in the pipe.
    while report.is_some() && streams[1].source.is_some() {
        streams[1].pass_on(true, &mut transcript).doing(RELAY)?;
    }
    let report = match report {
        Some(report) => report,
        None => ExitReport {
            end: End::OutOfTime,
            ..runner.kill()?
        },
    };
    let written = runner.written(call.output_file);
    Ok(Dialogue {
        turns: transcript.into_turns(),
        interactor: runner.outcome(report, &launch, written, call.bounds)?,
        ending,
    })
}

/// Waits for up to a tick, and passes on what can be. Says whether nothing happened, and whether
/// the interactor has ended.
fn exchange(
    streams: &mut [Stream; 2],
    interactor: Option<&FreshRunner>,
    transcript: &mut Transcript,
) -> io::Result<(bool, bool)> {
    let mut events = Vec::new();
    let sources = streams.each_ref().map(|stream| {
        let first = events.len();
        events.extend(stream.events());
        stream.source.as_ref().map(|_| first)
    });
    let end = interactor.map(|runner| {
        events.push(PollFd::new(runner, PollFlags::IN));
        events.len() - 1
    });
    let tick = Timespec::try_from(TICK).unwrap_or_default();
    let count = retry_on_intr(|| poll(&mut events, Some(&tick)))?;
    let is_ready = |index: Option<usize>| index.is_some_and(|it| !events[it].revents().is_empty());
    let (are_readable, has_ended) = (sources.map(is_ready), is_ready(end));
    for (stream, is_readable) in streams.iter_mut().zip(are_readable) {
        stream.pass_on(is_readable, transcript)?;
    }
    Ok((count == 0, has_ended))
}
