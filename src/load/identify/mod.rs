//! Which problem a file solves.
//!
//! A wrong guess fails a right solution. So a problem is named only on a number, on a title
//! that the source is consistent with, or on the program's answers to the samples.

mod name;
mod samples;
mod source;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::builtin::{self, BuiltIn};
use crate::error::{Error, Result};
use crate::files;
use crate::load::files::{collection, is_problem_folder};
use crate::load::settings::Settings;
use crate::run::{OnlineJudge, function_judge};
use name::{Clue, Number, Title};
pub(crate) use source::Confidence;
use source::Source;

pub(crate) use samples::by_running;

#[derive(Clone)]
pub(crate) enum Identity {
    BuiltIn(&'static BuiltIn),
    /// A problem folder, of the collection or of the user's own.
    Folder(PathBuf),
    /// A problem that banrye does not have, such as "BOJ 1697" or "SWEA 4179".
    Other(String),
    Uncertain(Candidates),
}

/// What a file may solve. The default is that nothing hints at any problem.
#[derive(Clone, Default)]
pub(crate) struct Candidates {
    /// The likeliest first.
    pub problems: Vec<&'static BuiltIn>,
    /// It surely is one of them, so a program that fails them all is a wrong solution to the first.
    pub exhaustive: bool,
}

impl Candidates {
    pub(crate) fn names(&self) -> String {
        let names: Vec<&str> = self
            .problems
            .iter()
            .map(|problem| problem.info.name)
            .collect();
        names.join(", ")
    }
}

impl Identity {
    fn among(problems: Vec<&'static BuiltIn>, exhaustive: bool) -> Self {
        Self::Uncertain(Candidates {
            exhaustive: exhaustive && !problems.is_empty(),
            problems,
        })
    }
}

/// The problem that the user names: built in, a folder relative to `base`, or in the collection.
pub(crate) fn named(name: &str, base: &Path, settings: &Settings) -> Result<Identity> {
    if let Some(problem) = builtin::find(&name.nfc().collect::<String>()) {
        return Ok(Identity::BuiltIn(problem));
    }
    if let Some(folder) = name
        .parse()
        .ok()
        .and_then(|number| in_collection(number, settings))
    {
        return Ok(Identity::Folder(folder));
    }
    if !name.is_empty() && base.join(name).is_dir() {
        return Ok(Identity::Folder(base.join(name)));
    }
    let known = listed(builtin::all());
    Err(Error::Usage(tr!(
        "`{name}` is not a built-in problem, a problem folder, a package, a spec, or a number in the collection. `banrye collection clone` gets Baekjoon's problems, and --collection names a clone that you have. Built in: {known}",
        "`{name}`은(는) 내장된 문제도, 문제 폴더도, 패키지도, 명세도, 문제 모음에 있는 번호도 아닙니다. 백준 문제는 `banrye collection clone`으로 받거나 --collection으로 지정하세요. 내장된 문제: {known}"
    )))
}

/// Names and numbers, for a message.
pub(crate) fn listed(problems: impl Iterator<Item = &'static BuiltIn>) -> String {
    let names = problems.map(|problem| format!("{} ({})", problem.info.name, problem.info.number));
    names.collect::<Vec<_>>().join(", ")
}

/// The problem that `[problems]` in the settings gives this file, if any.
pub(crate) fn from_settings(path: &Path, settings: &Settings) -> Option<Result<Identity>> {
    let (name, root) = (settings.problem_of(path)?, settings.root.as_deref()?);
    Some(named(name, root, settings).and_then(|identity| match &identity {
        // Else a pull request could have any `.in` file of the user's quoted in a report.
        Identity::Folder(folder)
            if !files::resolved(folder).starts_with(root) && !is_problem_folder(folder) =>
        {
            Err(Error::Usage(tr!(
                "`{name}` in banrye.toml lies outside that file's folder, and has neither a correct_* program nor a metadata.yaml; give it with --problem",
                "banrye.toml의 `{name}`은(는) 설정 파일의 폴더 밖에 있고 correct_*나 metadata.yaml도 없습니다. --problem으로 지정하세요"
            )))
        }
        _ => Ok(identity),
    }))
}

/// Goes by the path and the text, without running anything.
pub(crate) fn from_file(path: &Path, source: &str, settings: &Settings) -> Identity {
    let names = name::names(path, settings.root.as_deref());
    match source::folder_by_title(&names, |number| in_collection(number, settings)) {
        Some(folder) => Identity::Folder(folder),
        None => weigh(&names.clues(), &Source::new(source), settings),
    }
}

/// The site of a function-style source, or the judge that the file's path names, or else a link to a problem in its first lines.
pub(crate) fn judge_of(path: &Path, source: &str, settings: &Settings) -> Option<OnlineJudge> {
    let named = name::names(path, settings.root.as_deref()).judge();

    // Further down, links are those of a library: to a blog, or to where it was tested.
    let is_problem_link = |line: &&str| {
        ["/problem", "/task", "viewproblem"]
            .iter()
            .any(|it| line.contains(it))
    };
    let mut links = source.lines().take(10).filter(is_problem_link);
    function_judge(path, source)
        .or(named.map(OnlineJudge::named))
        .or_else(|| links.find_map(OnlineJudge::named_in))
}

/// How far to trust an `identity` that [`from_file`] gave.
pub(crate) fn confidence(
    identity: &Identity,
    path: &Path,
    source: &str,
    settings: &Settings,
) -> Confidence {
    if settings.problem_of(path).is_some() {
        return Confidence::Confirmed;
    }
    let (names, source) = (
        name::names(path, settings.root.as_deref()),
        Source::new(source),
    );
    match identity {
        Identity::BuiltIn(problem) => source::confidence_in_built_in(problem, &names, &source),
        Identity::Folder(folder) => source::confidence_in_folder(folder, &names, &source),
        // The samples settle these, or nothing does.
        Identity::Other(_) | Identity::Uncertain(_) => Confidence::Confirmed,
    }
}

/// `clues` has the file's name first, then its folders from the nearest.
fn weigh(clues: &[Clue], source: &Source<'_>, settings: &Settings) -> Identity {
    let header = source.header();
    let mut hinted = Vec::new();
    for (depth, clue) in clues.iter().enumerate() {
        let mut titled: Vec<_> = clue
            .titles
            .iter()
            .filter(|title| source.is_consistent_with(title.problem))
            .collect();
        titled.sort_by_key(|title| !title.alone);
        hinted.extend(titled.iter().map(|title| title.problem));
        if clue
            .numbers
            .iter()
            .any(|number| number.built_in().is_some())
        {
            return by_built_in_number(clue, &header, source);
        }
        if let Some(number) = clue.numbers.first() {
            // It may be a date, or a folder may be named for one of several problems in it.
            let headed = header.numbers.iter().filter_map(Number::built_in);
            hinted.extend(headed.filter(|&problem| depth > 0 || source.points_to(problem)));
            if depth > 0 || number.may_be_date() {
                hinted.extend(source.strong_candidates());
            }
            if hinted.is_empty() {
                // In `1203_boj_1697` only one number can be the problem's.
                let mut others = clue.numbers.iter().filter(|number| !number.may_be_date());
                return match (others.next(), others.next()) {
                    (Some(number), None) => by_other_number(number, true, settings),
                    _ => by_other_number(number, clue.numbers.len() == 1, settings),
                };
            }
            return Identity::among(distinct(hinted), false);
        }
        let is_believed = |title: &&&Title| {
            let is_evident = source.points_to(title.problem);
            // In a folder with a title, a Korean file name may be the title of another problem.
            let is_near = depth == 0 || title.alone && clues[0].is_ascii;
            title.is_convincing() && (is_evident || header.numbers.is_empty() && is_near)
        };
        if let Some(title) = titled.iter().find(is_believed) {
            // An English title does not tell a problem from its form on another judge.
            let rivals = if title.korean {
                Vec::new()
            } else {
                source.strong_candidates()
            };
            let all = distinct(
                titled
                    .iter()
                    .map(|title| title.problem)
                    .chain(rivals)
                    .collect(),
            );
            return match all[..] {
                [problem] => Identity::BuiltIn(problem),
                _ => Identity::among(all, true),
            };
        }
        hinted.extend(
            clue.titles
                .iter()
                .filter(|title| title.alone)
                .map(|title| title.problem),
        );
    }
    by_source(&header, source, hinted, settings)
}

/// A heading is often left from the solution that the file was copied from.
fn by_source(
    header: &Clue,
    source: &Source<'_>,
    mut hinted: Vec<&'static BuiltIn>,
    settings: &Settings,
) -> Identity {
    let headed: Vec<_> = header.numbers.iter().filter_map(Number::built_in).collect();
    if let [problem] = headed[..]
        && header.numbers.len() == 1
        && source.is_consistent_with(problem)
    {
        return Identity::BuiltIn(problem);
    }
    let plain = source.strong_candidates();
    if !plain.is_empty() {
        return Identity::among(plain, true);
    }
    hinted.extend(headed);
    match header.numbers.first() {
        Some(number) if hinted.is_empty() => {
            by_other_number(number, header.numbers.len() == 1, settings)
        }
        _ => Identity::among(distinct([hinted, source.candidates()].concat()), false),
    }
}

/// A built-in problem's number is believed unless the source speaks against it.
fn by_built_in_number(clue: &Clue, header: &Clue, source: &Source<'_>) -> Identity {
    let mut numbered = distinct(clue.numbers.iter().filter_map(Number::built_in).collect());
    let [problem] = numbered[..] else {
        numbered.sort_by_key(|&problem| !source.points_to(problem));
        return Identity::among(numbered, true);
    };
    if source.points_to(problem) {
        return Identity::BuiltIn(problem);
    }
    let rivals = source.strong_candidates();
    if !rivals.is_empty() {
        return Identity::among(distinct([rivals, numbered].concat()), true);
    }
    let is_ours = |number: &Number| number.value == problem.info.number;
    let disputed = !header.numbers.is_empty() && !header.numbers.iter().any(is_ours)
        || clue
            .numbers
            .iter()
            .any(|number| !is_ours(number) && !number.may_be_date());
    if disputed {
        Identity::among(numbered, false)
    } else {
        Identity::BuiltIn(problem)
    }
}

fn by_other_number(number: &Number, alone: bool, settings: &Settings) -> Identity {
    let judge = number.judge.unwrap_or(name::BOJ);
    let folder = (alone && judge == name::BOJ).then(|| in_collection(number.value, settings));
    folder.flatten().map_or_else(
        || Identity::Other(format!("{judge} {}", number.value)),
        Identity::Folder,
    )
}

fn in_collection(number: u32, settings: &Settings) -> Option<PathBuf> {
    collection::folder_in_collection(settings.collection.as_ref()?, number)
}

fn distinct(mut problems: Vec<&'static BuiltIn>) -> Vec<&'static BuiltIn> {
    let mut seen = std::collections::HashSet::new();
    problems.retain(|problem| seen.insert(problem.info.name));
    problems
}
