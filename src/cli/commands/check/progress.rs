//! The progress bar, which shows only on a terminal.

use indicatif::{ProgressBar, ProgressStyle};

use crate::check::Progress;

pub(crate) struct Bar(ProgressBar);

impl Bar {
    pub(crate) fn new() -> Self {
        let style = ProgressStyle::with_template("{msg} {bar:30} {pos}/{len} {elapsed}");
        Self(
            ProgressBar::no_length()
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())),
        )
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
        if self.0.length().is_none() && !self.0.is_hidden() {
            self.0.enable_steady_tick(std::time::Duration::from_secs(1));
        }
        self.0.update(|state| {
            state.set_len(solutions as u64);
            state.set_pos(done as u64);
        });
        self.0.set_message(stage);
    }

    pub(crate) fn clear(&self) {
        self.0.finish_and_clear();
    }
}
