//! A problem's title as evidence for or against the number in a file's name.

use std::path::{Path, PathBuf};

use super::name::{self, Names, Number};
use super::source::Source;
use crate::builtin::BuiltIn;
use crate::load::files::title_of;

/// How sure it is that a file is meant to solve a problem. A number in a name may be a slip, a
/// year, or another judge's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Confidence {
    /// The user says so, or a title or the source agrees with the number.
    Confirmed,
    /// Only a number says so. A file that fails every input probably solves something else.
    Guessed { title: Option<String> },
    /// The name seems to have a title, and not this one. Failing every sample is enough to show
    /// that the file solves something else.
    Contradicted { title: String },
}

/// Where the names have several numbers, or one that may be a date: the folder of the only one
/// whose title they have too.
pub(super) fn folder_by_title(
    names: &Names,
    folder_of: impl Fn(u32) -> Option<PathBuf>,
) -> Option<PathBuf> {
    let [file, parent @ ..] = &names.words[..names.words.len().min(2)] else {
        return None;
    };
    let words = file.iter().chain(parent.iter().flatten());
    let mut values: Vec<u32> = words.filter_map(|word| name::number_in(word)).collect();
    values.sort_unstable();
    values.dedup();
    let numbers = || values.iter().map(|&value| Number { value, judge: None });
    let is_in_doubt = values.len() > 1 || numbers().any(|number| number.may_be_date());
    if !is_in_doubt
        || !names.may_be_baekjoon()
        || numbers().any(|number| number.built_in().is_some())
    {
        return None;
    }
    let is_nameless = file
        .iter()
        .all(|word| name::is_filler(word) && name::number_in(word).is_none());
    let nearest = parent.first().filter(|_| is_nameless).unwrap_or(file);
    let mut folders = (values.iter().filter_map(|&value| folder_of(value)))
        .filter(|folder| title_of(folder).is_some_and(|title| has_title(nearest, &title)));
    folders.next().filter(|_| folders.next().is_none())
}

pub(super) fn confidence_in_folder(folder: &Path, names: &Names, source: &Source) -> Confidence {
    let number = folder
        .file_name()
        .and_then(|name| name::number_in(name.to_str()?));
    let title = title_of(folder);
    match (weigh_titles(title.as_slice(), names), title) {
        (Some(true), _) => Confidence::Confirmed,
        _ if number.is_some_and(|number| is_in_both(number, names, source)) => {
            Confidence::Confirmed
        }
        (Some(false), Some(title)) => Confidence::Contradicted { title },
        (_, title) => Confidence::Guessed { title },
    }
}

/// A built-in problem's number has been held against the source already, so only a title that
/// differs leaves doubt.
pub(super) fn confidence_in_built_in(
    problem: &BuiltIn,
    names: &Names,
    source: &Source,
) -> Confidence {
    let info = problem.info;
    let is_confirmed = source.points_to(problem) || is_in_both(info.number, names, source);
    match info.titles.first() {
        Some(&title) if !is_confirmed && weigh_titles(info.titles, names) == Some(false) => {
            Confidence::Guessed {
                title: Some(title.to_owned()),
            }
        }
        _ => Confidence::Confirmed,
    }
}

/// Whether the nearest name that may have a title has one of these. `None` if no name seems to
/// have a title: only Korean words count as one, since Latin ones are mostly people and remarks.
fn weigh_titles(titles: &[impl AsRef<str>], names: &Names) -> Option<bool> {
    for words in &names.words {
        if titles.iter().any(|title| has_title(words, title.as_ref())) {
            return Some(true);
        }
        if words
            .iter()
            .any(|word| !word.is_ascii() && !name::is_filler(word))
        {
            return Some(false);
        }
        if words.iter().any(|word| name::number_in(word).is_some()) {
            break;
        }
    }
    None
}

/// Whether the path and the source's heading both have this number.
fn is_in_both(number: u32, names: &Names, source: &Source) -> bool {
    let mut words = names.words.iter().flatten();
    words.any(|word| name::number_in(word) == Some(number))
        && (source.header().numbers.iter()).any(|headed| headed.value == number)
}

/// As whole words, however they are spaced. A title that is only a number is no evidence.
fn has_title(words: &[String], title: &str) -> bool {
    let title = name::words(title).concat();
    !title.bytes().all(|byte| byte.is_ascii_digit())
        && (0..words.len()).any(|start| name::words_spelling(&title, &words[start..]).is_some())
}
