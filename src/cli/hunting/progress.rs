//! What a hunt is doing, and its best failure so far, on a terminal.

use std::time::Duration;

use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressStyle};

use crate::report::excerpt;
use crate::search::Progress;

const TICK: Duration = Duration::from_millis(100);
const PREVIEW_LINES: usize = 8;
const PREVIEW_COLUMNS: usize = 60;

pub(super) struct ProgressLine {
    bar: ProgressBar,
}

impl ProgressLine {
    pub(super) fn start() -> Self {
        let bar = ProgressBar::new_spinner();
        if !bar.is_hidden() {
            let style = ProgressStyle::with_template("{spinner} {elapsed:>3} {msg}{prefix}");
            bar.set_style(style.expect("the template is valid"));
            bar.set_message(tr!("building", "빌드 중"));
            bar.enable_steady_tick(TICK);
        }
        Self { bar }
    }

    pub(super) fn show(&self, progress: Progress<'_>) {
        if self.bar.is_hidden() {
            return;
        }
        self.bar.set_message(match progress {
            Progress::Searching { cases } => {
                self.bar.set_prefix("");
                tr!(
                    "searching: {} inputs tried",
                    "찾는 중: 입력 {}개 시도",
                    HumanCount(cases)
                )
            }
            Progress::Shrinking(input) => {
                let preview = excerpt(input, PREVIEW_LINES, PREVIEW_COLUMNS);
                self.bar
                    .set_prefix(format!("\n{preview}").replace('\n', "\n  "));
                tr!(
                    "found one of {}; shrinking (Ctrl-C reports it as it is)",
                    "반례 발견({}), 줄이는 중 (Ctrl-C를 누르면 지금 그대로 보고합니다)",
                    HumanBytes(input.len() as u64)
                )
            }
            Progress::Confirming => tr!("confirming in a fresh process", "새 프로세스에서 확인 중"),
            Progress::Diagnosing => tr!("diagnosing", "원인 분석 중"),
        });
    }

    pub(super) fn say(&self, message: String) {
        self.bar.set_message(message);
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
