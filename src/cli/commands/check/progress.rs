//! Signs of life: a bar on a terminal, and elsewhere a line now and then.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::check::Progress;
use crate::cli::terminal;

const HEARTBEAT: Duration = Duration::from_secs(20);

pub(crate) struct Bar {
    bar: ProgressBar,
    /// The lines end when it is dropped.
    _alive: Option<Sender<()>>,
}

impl Bar {
    pub(crate) fn new() -> Self {
        let style = ProgressStyle::with_template("{msg} {bar:30} {pos}/{len} {elapsed}");
        let bar = ProgressBar::no_length()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let alive = bar
            .is_hidden()
            .then(|| beat(bar.clone(), HEARTBEAT, |line| terminal::note(&line)));
        Self { bar, _alive: alive }
    }

    pub(crate) fn show(&self, progress: Progress) {
        let (stage, done, solutions) = match progress {
            Progress::Hunting { done, solutions } => (tr!("Judging", "채점 중"), done, solutions),
            Progress::Sharing { done, solutions } => (
                tr!("Sharing counterexamples", "반례 공유 중"),
                done,
                solutions,
            ),
        };
        if self.bar.length().is_none() && !self.bar.is_hidden() {
            self.bar.enable_steady_tick(Duration::from_secs(1));
        }
        self.bar.update(|state| {
            state.set_len(solutions as u64);
            state.set_pos(done as u64);
        });
        self.bar.set_message(stage);
    }

    pub(crate) fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

/// Says where `bar` stands, once in each `interval`, until it is finished or the result dropped.
fn beat(bar: ProgressBar, interval: Duration, say: impl Fn(String) + Send + 'static) -> Sender<()> {
    let (alive, ended) = mpsc::channel();
    thread::spawn(move || {
        while ended.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) && !bar.is_finished() {
            let (stage, done, all) = (bar.message(), bar.position(), bar.length().unwrap_or(0));
            let seconds = bar.elapsed().as_secs();
            say(tr!(
                "{stage} {done}/{all}, after {seconds} s",
                "{stage} {done}/{all}, {seconds}초 경과"
            ));
        }
    });
    alive
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hidden_bar_keeps_saying_where_it_stands_until_it_is_dropped() {
        let bar = Bar {
            bar: ProgressBar::hidden(),
            _alive: None,
        };
        bar.show(Progress::Hunting {
            done: 3,
            solutions: 7,
        });
        let (say, lines) = mpsc::channel();
        let alive = beat(bar.bar.clone(), Duration::from_millis(1), move |line| {
            say.send(line).unwrap()
        });
        let said: Vec<String> = lines.iter().take(2).collect();
        assert!(
            said.iter().all(|line| line.starts_with("Judging 3/7")) && said.len() == 2,
            "{said:?}"
        );
        drop(alive);
        lines.iter().for_each(drop);
    }
}
