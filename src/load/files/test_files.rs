//! Tests on disk: an input, and perhaps its official answer.

use std::path::{Path, PathBuf};

use super::listing::Listing;
use super::store::TestStore;
use crate::error::{Error, Result};
use crate::files::{self, MEGABYTE};

pub(crate) const MAX_INPUT_BYTES: u64 = 32 * MEGABYTE;
pub(crate) const MAX_ANSWER_BYTES: u64 = 128 * MEGABYTE;
/// In order of preference.
pub(super) const ANSWER_EXTENSIONS: [&str; 2] = ["out", "ans"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TestFile {
    /// The input's file name.
    pub name: String,
    pub is_sample: bool,
    pub input: PathBuf,
    pub input_bytes: u64,
    pub answer: Option<PathBuf>,
    /// The input and the answer, where one file holds several tests.
    texts: Option<(String, String)>,
}

impl TestFile {
    /// Refuses a file that is too large or not ordinary now, before any work is done.
    pub(super) fn new(input: PathBuf, answer: Option<PathBuf>, is_sample: bool) -> Result<Self> {
        let opened = files::open(&input, MAX_INPUT_BYTES)?;
        if let Some(answer) = &answer {
            files::open(answer, MAX_ANSWER_BYTES)?;
        }
        let name = input.file_name().unwrap_or_default();
        Ok(Self {
            name: name.to_string_lossy().into_owned(),
            is_sample,
            input_bytes: opened.metadata().map_or(0, |metadata| metadata.len()),
            input,
            answer,
            texts: None,
        })
    }

    /// One of the tests in `file`. It is a sample if it has an answer.
    pub(super) fn within(file: &Path, name: String, input: &str, answer: Option<&str>) -> Self {
        Self {
            name,
            is_sample: answer.is_some(),
            input: file.to_owned(),
            input_bytes: input.len() as u64,
            answer: answer.map(|_| file.to_owned()),
            texts: Some((input.to_owned(), answer.unwrap_or_default().to_owned())),
        }
    }

    /// Ends in a line break. Blanks and empty lines are kept.
    pub(crate) fn read_input(&self) -> Result<String> {
        let mut input = as_seen(match &self.texts {
            Some((input, _)) => input.clone(),
            None => files::read_text(&self.input, MAX_INPUT_BYTES)?,
        });
        if !input.ends_with('\n') {
            input.push('\n');
        }
        Ok(input)
    }

    pub(crate) fn read_answer(&self) -> Result<Option<String>> {
        let read = |path| match &self.texts {
            Some((_, answer)) => Ok(as_seen(answer.clone())),
            None => read_answer(path),
        };
        self.answer.as_deref().map(read).transpose()
    }
}

pub(crate) fn read_answer(path: &Path) -> Result<String> {
    files::read_text(path, MAX_ANSWER_BYTES).map(as_seen)
}

/// The text as it looks: without what editors and web pages add that nobody can see.
fn as_seen(text: String) -> String {
    if text.is_ascii() && !text.contains('\r') {
        return text;
    }
    let visible = |character| match character {
        '\r' => Some('\n'),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' => Some(' '),
        '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        _ => Some(character),
    };
    let text = text.replace("\r\n", "\n");
    text.chars().filter_map(visible).collect()
}

/// The tests that `--samples` names: one input file, a folder of them, or a file of CPH's or
/// cargo-compete's.
pub(crate) fn samples(path: &Path) -> Result<Vec<TestFile>> {
    if let store @ (TestStore::Cph(_) | TestStore::Compete(_)) = TestStore::named(path) {
        return store.tests();
    }
    if !path.is_dir() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut answers = answer_names(&name).map(|name| path.with_file_name(name));
        let answer = answers.find(|answer| answer.symlink_metadata().is_ok());
        answer.as_deref().map(files::refuse_link_out).transpose()?;
        return Ok(vec![TestFile::new(path.to_owned(), answer, true)?]);
    }
    let mut tests = tests_in(&Listing::of(path)?)?;
    if tests.is_empty() {
        return Err(Error::Usage(tr!(
            "{} has no samples; save each input as NAME.in, with its answer in NAME.out or NAME.ans",
            "{}에 예제가 없습니다. 입력은 이름.in으로, 정답은 이름.out이나 이름.ans로 저장하세요",
            path.display()
        )));
    }
    tests.iter_mut().for_each(|test| test.is_sample = true);
    Ok(tests)
}

/// Samples first, then by name.
pub(super) fn tests_in(listing: &Listing) -> Result<Vec<TestFile>> {
    let test = |name: &String| {
        let answer = answer_names(name).find(|answer| listing.files.contains(answer));
        let answer = answer.map(|answer| listing.path(&answer)).transpose()?;
        TestFile::new(listing.path(name)?, answer, name.starts_with("sample"))
    };
    let inputs = listing.files.iter().filter(|name| is_input(name));
    let mut tests = inputs.map(test).collect::<Result<Vec<_>>>()?;
    tests.sort_by_key(|test| !test.is_sample);
    Ok(tests)
}

pub(super) fn is_input(name: &str) -> bool {
    !is_answer(name) && (name.starts_with("testcase") || around(name, "in").is_some())
}

pub(super) fn is_answer(name: &str) -> bool {
    (ANSWER_EXTENSIONS.iter()).any(|extension| around(name, extension).is_some())
}

/// The names that the answer to this input may have.
pub(super) fn answer_names(input: &str) -> impl Iterator<Item = String> {
    around(input, "in").into_iter().flat_map(|(stem, rest)| {
        ANSWER_EXTENSIONS.map(|extension| format!("{stem}.{extension}{rest}"))
    })
}

/// What stands before and after an extension, which Notepad may have followed with `.txt`.
fn around<'a>(name: &'a str, extension: &str) -> Option<(&'a str, &'a str)> {
    name.rmatch_indices('.').find_map(|(dot, _)| {
        let rest = name[dot + 1..].strip_prefix(extension)?;
        (rest.is_empty() || rest.starts_with('.')).then_some((&name[..dot], rest))
    })
}
