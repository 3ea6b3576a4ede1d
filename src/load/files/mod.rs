//! The readers of problem folders, packages and other tools' files. They take their paths as
//! [`Contained`](crate::files::Contained), and open no file in any other way.

pub(crate) mod collection;
mod compete;
mod cph;
pub(super) mod folder;
pub(crate) mod package;
mod store;
mod strict;
mod test_files;

use std::path::Path;
use std::time::Duration;

use crate::error::Error;
pub(crate) use folder::{is_problem_folder, title_of};
pub(crate) use store::TestStore;
pub(crate) use test_files::{Content, MAX_ANSWER_BYTES, Test, finish_input, samples};

/// A time limit from a file. Anything but a plausible one counts as not stated.
fn stated_seconds(seconds: f64) -> Option<Duration> {
    (seconds > 0.0 && seconds <= 3600.0).then(|| Duration::from_secs_f64(seconds))
}

pub(crate) fn interactive(problem: &Path) -> Error {
    let problem = problem.display();
    Error::Usage(tr!(
        "{problem} is an interactive problem; give its interactor with --interactor. `banrye init --interactor` writes one to edit",
        "{problem}: 인터랙티브 문제입니다. --interactor로 인터랙터를 주세요. `banrye init --interactor`가 고쳐 쓸 인터랙터를 만들어 줍니다"
    ))
}
