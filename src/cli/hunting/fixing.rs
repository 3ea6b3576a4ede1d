//! `--fix`: its flags, and the search with its progress line.

use std::time::Duration;

use indicatif::HumanCount;

use super::interrupt::INTERRUPT;
use super::progress::ProgressLine;
use crate::cli::flags::seconds;
use crate::cli::terminal;
use crate::error::Error;
use crate::findings::{Findings, Fix, NoFix};
use crate::fix::{self, Effort, Progress};
use crate::search::Options;
use crate::session::Session;

const DEFAULT_TIME: Duration = Duration::from_secs(30);

#[derive(Clone, Debug, Default, clap::Args)]
pub(in crate::cli) struct FixFlags {
    /// Also search for an edit of one line that mends the failure; the file is never changed
    #[arg(id = "fix", long)]
    pub is_wanted: bool,
    /// How long to search for an edit [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "fix")]
    fix_time: Option<Duration>,
    /// Try this many edits, however long they take
    #[arg(long, value_name = "N", requires = "fix", conflicts_with = "fix_time")]
    fix_edits: Option<usize>,
}

impl FixFlags {
    /// `None` if no fix is wanted, or there is no failure to fix.
    pub(super) fn search(
        &self,
        session: &Session<'_>,
        options: &Options,
        findings: &Findings,
    ) -> Option<Result<Fix, NoFix>> {
        if !self.is_wanted || findings.facts.input.is_none() || INTERRUPT.was_received() {
            return None;
        }
        let time = Effort::Time(self.fix_time.unwrap_or(DEFAULT_TIME));
        let effort = self.fix_edits.map_or(time, Effort::Edits);
        let line = ProgressLine::start();
        let progress = |progress| {
            line.say(match progress {
                Progress::Filtering { tried, proposed } => {
                    let [tried, proposed] = [tried, proposed].map(|it| HumanCount(it as u64));
                    tr!(
                        "searching for a fix: {tried} of {proposed} edits tried",
                        "수정안을 찾는 중: {proposed}개 중 {tried}개 시도"
                    )
                }
                Progress::Hunting { line } => tr!(
                    "testing an edit of line {line}",
                    "{line}번째 줄의 수정안을 확인하는 중"
                ),
            });
        };
        INTERRUPT.defer();
        let searched = fix::search(session, options, &findings.facts, effort, &progress);
        INTERRUPT.stop_deferring();
        drop(line);
        // An error here must not cost the report of the failure.
        let warn = |error: &Error| {
            terminal::warning(&tr!(
                "the search for a fix stopped: {error}",
                "수정안 찾기를 중단했습니다: {error}"
            ))
        };
        searched.inspect_err(warn).ok()
    }
}
