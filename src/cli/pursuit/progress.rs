//! The one line that shows, on a terminal, what a hunt is doing.

use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::search::Progress;

const TICK: Duration = Duration::from_millis(100);

pub(super) struct ProgressLine {
    bar: ProgressBar,
}

impl ProgressLine {
    pub(super) fn start() -> Self {
        let bar = ProgressBar::new_spinner();
        if !bar.is_hidden() {
            bar.set_style(
                ProgressStyle::with_template("{spinner} {elapsed:>3} {wide_msg}")
                    .expect("the template is valid"),
            );
            bar.set_message(tr!("building", "빌드 중"));
            bar.enable_steady_tick(TICK);
        }
        Self { bar }
    }

    pub(super) fn show(&self, progress: Progress) {
        if self.bar.is_hidden() {
            return;
        }
        self.bar.set_message(match progress {
            Progress::Searching { cases } => tr!(
                "searching: {} inputs tried",
                "찾는 중: 입력 {}개 시도",
                HumanCount(cases)
            ),
            Progress::Shrinking { elements } => {
                tr!(
                    "found one; shrinking: size {}",
                    "반례 발견, 줄이는 중: 크기 {}",
                    HumanCount(elements as u64)
                )
            }
            Progress::Confirming => tr!("confirming in a fresh process", "새 프로세스에서 확인 중"),
            Progress::Diagnosing => tr!("diagnosing", "원인 분석 중"),
        });
    }

    pub(super) fn aside<T>(&self, talk: impl FnOnce() -> T) -> T {
        self.bar.suspend(talk)
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
