//! What a running child and its descendants use at this moment.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
#[cfg(not(target_os = "macos"))]
use std::time::Duration;

use rustix::process::Pid;

pub(super) use super::system::Usage;

/// A process group, as last seen.
pub(super) struct Group {
    leader: Pid,
    members: Vec<Pid>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Activity {
    /// Or waiting for a core, or for its supervisor to report its end.
    Running,
    /// A thread waits to read or to write a pipe, and none is running. Only Linux tells that.
    OnPipe,
    Asleep,
}

impl Group {
    pub(super) fn of(leader: u32) -> Self {
        Self::new(Pid::from_raw(leader.cast_signed()).unwrap_or(Pid::INIT))
    }

    pub(super) fn activity(&self) -> Activity {
        let usage = self.usage();
        if usage.runnable || usage.memory_bytes == 0 {
            return Activity::Running;
        }
        let threads = |id: &Pid| fs::read_dir(format!("/proc/{}/task", id.as_raw_pid()));
        let is_on_pipe = |thread: fs::DirEntry| {
            fs::read_to_string(thread.path().join("wchan")).is_ok_and(|it| it.contains("pipe_"))
        };
        match self
            .members
            .iter()
            .flat_map(threads)
            .flatten()
            .flatten()
            .any(is_on_pipe)
        {
            true => Activity::OnPipe,
            false => Activity::Asleep,
        }
    }

    pub(super) fn new(leader: Pid) -> Self {
        Self {
            leader,
            members: vec![leader],
        }
    }

    pub(super) fn contains(&self, task: Pid) -> bool {
        super::system::group_of(task) == self.leader.as_raw_pid()
    }

    pub(super) fn find_members(&mut self) {
        let others = processes().filter(|&id| id != self.leader && self.contains(id));
        self.members = [self.leader].into_iter().chain(others).collect();
    }

    /// How far the stack of the leader's main thread has grown.
    pub(super) fn stack_bytes(&self) -> Option<u64> {
        status_bytes(&format!("/proc/{}", self.leader.as_raw_pid()), "VmStk:")
    }

    pub(super) fn usage(&self) -> Usage {
        self.members
            .iter()
            .filter_map(|&id| usage_of(id))
            .fold(Usage::default(), |sum, one| Usage {
                cpu_time: sum.cpu_time + one.cpu_time,
                memory_bytes: sum.memory_bytes + one.memory_bytes,
                runnable: sum.runnable || one.runnable,
                tasks: sum.tasks + one.tasks,
            })
    }
}

/// The children of this process, in whatever group.
pub(super) fn own_children() -> impl Iterator<Item = Pid> {
    let own_id = u64::from(std::process::id());
    processes().filter(move |id| {
        Stat::read(format!("/proc/{}", id.as_raw_pid())).is_some_and(|stat| stat.field(4) == own_id)
    })
}

fn processes() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

/// The `stat` file of a process or thread from its third field on; the second is any text at all.
struct Stat(String);

impl Stat {
    fn read(folder: impl AsRef<Path>) -> Option<Self> {
        let bytes = fs::read(folder.as_ref().join("stat")).ok()?;
        let rest = bytes.get(memchr::memrchr(b')', &bytes)? + 2..)?;
        Some(Self(String::from_utf8_lossy(rest).into_owned()))
    }

    /// Numbered as in `proc_pid_stat(5)`.
    fn field(&self, number: usize) -> u64 {
        self.0
            .split(' ')
            .nth(number - 3)
            .and_then(|field| field.parse().ok())
            .unwrap_or(0)
    }
}

#[cfg(target_os = "macos")]
use super::system::task_usage as usage_of;

#[cfg(not(target_os = "macos"))]
fn usage_of(id: Pid) -> Option<Usage> {
    let folder = format!("/proc/{}", id.as_raw_pid());
    let stat = Stat::read(&folder)?;
    let threads = || {
        let entries = std::iter::once_with(|| fs::read_dir(format!("{folder}/task")));
        entries
            .flatten()
            .flatten()
            .flatten()
            .filter_map(|thread| Stat::read(thread.path()))
    };
    let is_runnable = |stat: &Stat| stat.0.starts_with(['R', 'D']);
    let tasks = stat.field(20) as usize;
    // A main thread that has left shows no memory, though the others go on.
    let pages = match stat.field(24) {
        0 => threads().map(|thread| thread.field(24)).max().unwrap_or(0),
        pages => pages,
    };
    let ticks: u64 = (14..=17).map(|number| stat.field(number)).sum();
    Some(Usage {
        cpu_time: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        memory_bytes: pages * rustix::param::page_size() as u64
            + page_table_bytes(&folder, &stat).unwrap_or(0),
        runnable: is_runnable(&stat) || (tasks > 1 && threads().any(|thread| is_runnable(&thread))),
        tasks,
    })
}

/// Reading untouched pages fills page tables, which do not count as resident.
#[cfg(not(target_os = "macos"))]
fn page_table_bytes(folder: &str, stat: &Stat) -> Option<u64> {
    /// Below this much address space the tables are small, and not worth another read.
    const VAST: u64 = 8 << 30;
    (stat.field(23) > VAST).then(|| status_bytes(folder, "VmPTE:"))?
}

/// A size in the `status` file of a process.
fn status_bytes(folder: &str, label: &str) -> Option<u64> {
    let status = fs::read(format!("{folder}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let size = status.lines().find_map(|line| line.strip_prefix(label))?;
    let kilobytes: u64 = size.trim_end_matches("kB").trim().parse().ok()?;
    Some(kilobytes * 1024)
}

/// Whether a tree takes more than `bytes`, counting every entry as at least `entry_bytes`.
pub(super) fn tree_exceeds(root: &Path, mut bytes: u64, entry_bytes: u64) -> bool {
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let Ok(metadata) = entry.metadata() else {
                continue;
            };
            let Some(left) = bytes.checked_sub((metadata.blocks() * 512).max(entry_bytes)) else {
                return true;
            };
            bytes = left;
            if metadata.is_dir() {
                folders.push(entry.path());
            }
        }
    }
    false
}
