//! Files in a problem folder that look as if they had an effect, and have none.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::folder::{Role, stem};
use super::metadata;
use super::test_files::{is_answer, test_names};
use crate::files::Listing;
use crate::findings::folder_warning::FolderWarning;
use crate::run::Language;

pub(super) const SPEC_NAME: &str = "spec.txt";

/// Solutions, notes and headers may lie in the folder too, and get no warning.
pub(super) fn warnings(listing: &Listing) -> Vec<FolderWarning> {
    let tests = test_names(listing);
    let mut warnings = unused_answers(listing, &tests);
    let programs = listing.files.iter().filter(|name| is_program(name));
    let program_stems: BTreeSet<&str> = programs.map(|name| stem(name)).collect();
    for name in
        (listing.files.iter()).filter(|name| !tests.contains_key(name.as_str()) && !is_answer(name))
    {
        let file = listing.shown(name);
        if let Some(suggestion) = intended_name(name) {
            if !listing.files.contains(&suggestion) {
                warnings.push(FolderWarning::MisnamedFile { file, suggestion });
            }
        } else if Role::of(name).is_some() {
            // `checker` or `checker.exe` beside `checker.cpp` is only what a compiler left.
            let is_header = name.ends_with(".h") || name.ends_with(".hpp");
            if !is_header && !program_stems.contains(stem(name)) {
                warnings.push(FolderWarning::UnsupportedLanguage { file });
            }
        }
    }
    let has_tests = |name: &&String| {
        (listing.folder.join(name).and_then(|inner| inner.list()))
            .is_ok_and(|inner| !test_names(&inner).is_empty())
    };
    let subfolders = listing.subfolders.iter().filter(has_tests);
    warnings.extend(subfolders.map(|name| FolderWarning::TestsInSubfolder {
        folder: listing.shown(name),
    }));
    warnings
}

fn is_program(name: &str) -> bool {
    Language::of(Path::new(name)).is_some()
}

/// The name with an effect that `name` narrowly misses.
fn intended_name(name: &str) -> Option<String> {
    if is_program(name) {
        let role = Role::suggested_by(name).filter(|_| Role::of(name).is_none())?;
        return Some(format!("{}{}", role.name(), &name[stem(name).len()..]));
    }
    let is_near = |exact: &&str| {
        let name = name.to_lowercase();
        name.starts_with(&format!("{}.", stem(exact))) || strsim::osa_distance(&name, exact) <= 1
    };
    let exact = [metadata::FILE_NAMES[0], SPEC_NAME]
        .into_iter()
        .find(is_near)?;
    (name != exact && !metadata::FILE_NAMES.contains(&name)).then(|| exact.to_owned())
}

fn unused_answers(listing: &Listing, tests: &BTreeMap<&str, Vec<&str>>) -> Vec<FolderWarning> {
    // For each answer that has an input, the answer that is read for that input.
    let read_instead: BTreeMap<&str, &str> = (tests.values())
        .flat_map(|answers| answers.iter().map(|&answer| (answer, answers[0])))
        .collect();
    let warning = |name: &String| {
        let file = listing.shown(name);
        match read_instead.get(name.as_str()) {
            Some(used) if used == name => None,
            Some(used) => Some(FolderWarning::ShadowedFile {
                file,
                used: used.to_string(),
            }),
            // A compiler's default output, or the answer to a single generator's input.
            None if name == "a.out" || listing.files.contains(stem(name)) => None,
            None => Some(FolderWarning::AnswerWithoutInput { file }),
        }
    };
    let answers = listing.files.iter().filter(|name| is_answer(name));
    answers.filter_map(warning).collect()
}
