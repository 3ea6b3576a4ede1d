//! `--watch`: doing it again whenever a file is saved.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use super::target::assign;
use super::{HuntFlags, was_interrupted};
use crate::cli::{Status, terminal};
use crate::error::Result;
use crate::load::files::TestStore;
use crate::load::settings::Settings;
use crate::load::{Assignment, Purpose};

const INTERVAL: Duration = Duration::from_millis(150);

pub(in crate::cli) fn watch(
    flags: &HuntFlags,
    work: impl Fn() -> Result<Status>,
) -> Result<Status> {
    let own = flags.problem.sources(&Settings::default());
    let files = [&flags.solution.file, &own.spec, &own.statement].map(Option::as_deref);
    let named: Vec<&Path> = files.into_iter().flatten().chain(own.programs()).collect();
    if named.iter().any(|file| !file.is_file()) {
        return work();
    }
    let mut found = Vec::new();
    loop {
        // A spec with an error names no files, but is the very one to wait for.
        found = found_files(flags).unwrap_or(found);
        // Contents, not times: editors also touch a file without changing it.
        let contents = || -> Option<Vec<_>> {
            let read = |file: &&Path| fs::read(file).ok();
            let found = found
                .iter()
                .map(|file| Some(fs::read(file).unwrap_or_default()));
            named.iter().map(read).chain(found).collect()
        };
        let done = (contents(), tests(flags));
        match work() {
            result if was_interrupted() => return result,
            Err(error) => terminal::error(&error.to_string()),
            Ok(_) => {}
        }

        terminal::note(&tr!(
            "waiting for a change; Ctrl-C stops",
            "파일이 바뀌기를 기다립니다. 끝내려면 Ctrl-C를 누르세요"
        ));
        // A file in the middle of being saved is missing or still changing.
        let mut last = done.clone();
        loop {
            sleep(INTERVAL);
            let now = (contents(), tests(flags));
            if now.0.is_some() && now != done && now == last {
                break;
            }
            last = now;
        }
        terminal::print("\n")?;
    }
}

/// The spec and the page in use, which no flag may name: banrye keeps a statement's spec for correcting.
fn found_files(flags: &HuntFlags) -> Option<Vec<PathBuf>> {
    let settings = flags.problem.settings(Path::new(".")).ok()?;
    let Assignment::Solves(problem, _) = assign(flags, &settings, Purpose::Test).ok()? else {
        return None;
    };
    let manifest = problem.manifest().ok()?;
    let page = manifest.statement.map(|used| used.file.into());
    let spec = manifest.spec.map(|spec| spec.path);
    Some(spec.into_iter().chain(page).collect())
}

/// Tests may be large, so their times stand for their contents.
fn tests(flags: &HuntFlags) -> Vec<(PathBuf, Option<std::time::SystemTime>)> {
    let named = flags.problem.files.samples.as_deref().map(TestStore::named);
    let source = flags.solution.file.clone().unwrap_or_default();
    let store = named.or_else(|| TestStore::beside(&source).ok()?);
    let tests = store
        .and_then(|store| store.tests().ok())
        .unwrap_or_default();
    let files = tests
        .into_iter()
        .flat_map(|test| test.answer.into_iter().chain([test.input]))
        .map(|content| content.path.to_path_buf());
    let with_time = |file: PathBuf| {
        let time = file.metadata().and_then(|it| it.modified()).ok();
        (file, time)
    };
    files.map(with_time).collect()
}
