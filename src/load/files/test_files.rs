//! Tests on disk: an input, and perhaps its official answer.

use std::path::Path;

use super::store::TestStore;
use crate::error::{Error, IoContext, Result};
use crate::files::{self, Contained, Listing, MEGABYTE};
use crate::findings::{Legality, Origin};
use crate::problem::Input;
use crate::text;

pub(crate) const MAX_INPUT_BYTES: u64 = 32 * MEGABYTE;
pub(crate) const MAX_ANSWER_BYTES: u64 = 128 * MEGABYTE;
/// In order of preference.
pub(super) const ANSWER_EXTENSIONS: [&str; 2] = ["out", "ans"];

/// A test, whoever keeps it and in whatever form.
#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub name: String,
    pub is_sample: bool,
    /// Its files go to programs byte for byte.
    pub is_verbatim: bool,
    pub input: Content,
    pub answer: Option<Content>,
}

/// A whole file, read when it is needed, or a text from a file that holds several.
#[derive(Clone, Debug)]
pub(crate) struct Content {
    pub path: Contained,
    text: Option<String>,
}

impl Content {
    pub(super) fn file(path: Contained) -> Self {
        Self { path, text: None }
    }

    pub(crate) fn bytes(&self) -> u64 {
        match &self.text {
            Some(text) => text.len() as u64,
            None => self.path.metadata().map_or(0, |metadata| metadata.len()),
        }
    }

    fn read_bytes(&self) -> Result<Vec<u8>> {
        files::read(&self.path, MAX_ANSWER_BYTES)
    }

    pub(crate) fn read(&self) -> Result<String> {
        let whole_file = || self.path.read_text(MAX_ANSWER_BYTES);
        self.text.clone().map_or_else(whole_file, Ok).map(as_seen)
    }
}

impl Test {
    /// Refuses a file that is too large or not ordinary now, before any work is done.
    pub(super) fn new(
        input: Contained,
        answer: Option<Contained>,
        is_sample: bool,
    ) -> Result<Self> {
        files::open(&input, MAX_INPUT_BYTES)?;
        if let Some(answer) = &answer {
            files::open(answer, MAX_ANSWER_BYTES)?;
        }
        let name = input.file_name().unwrap_or_default();
        Ok(Self {
            name: name.to_string_lossy().into_owned(),
            is_sample,
            is_verbatim: false,
            input: Content::file(input),
            answer: answer.map(Content::file),
        })
    }

    /// One of the tests in `file`. It is a sample if it has an answer.
    pub(crate) fn within(
        file: &Contained,
        name: String,
        input: &str,
        answer: Option<&str>,
    ) -> Self {
        let content = |text: &str| Content {
            path: file.clone(),
            text: Some(text.to_owned()),
        };
        Self {
            name,
            is_sample: answer.is_some(),
            is_verbatim: false,
            input: content(input),
            answer: answer.map(content),
        }
    }

    pub(crate) fn contents(&self) -> impl Iterator<Item = &Content> {
        [&self.input].into_iter().chain(&self.answer)
    }

    /// Reads both files. For `trims`, see [`finish_input`].
    pub(crate) fn read(&self, trims: bool) -> Result<Input> {
        let (name, is_sample) = (self.name.clone(), self.is_sample);
        let text = match self.is_verbatim {
            true => String::from_utf8(self.input.read_bytes()?)
                .map_err(std::io::Error::other)
                .at(&*self.input.path)?,
            false => finish_input(self.input.read()?, trims),
        };
        let read = |answer: &Content| match self.is_verbatim {
            true => answer.read_bytes(),
            false => answer.read().map(String::into_bytes),
        };
        let mut input = Input::new(text, Origin::Test { name, is_sample }, Legality::Given);
        input.official = self.answer.as_ref().map(read).transpose()?.map(Into::into);
        Ok(input)
    }
}

/// Ends an input with a line break. With `trims`, it loses the blanks and empty lines that people
/// leave at the ends. In a judge's own files those can be part of the format.
pub(crate) fn finish_input(mut input: String, trims: bool) -> String {
    if trims {
        let lines = input.trim_ascii_end().split('\n').map(str::trim_ascii_end);
        return lines.flat_map(|line| [line, "\n"]).collect();
    }
    if !input.ends_with('\n') {
        input.push('\n');
    }
    input
}

/// The text as it looks: without what editors and web pages add that nobody can see.
fn as_seen(text: String) -> String {
    if text.is_ascii() && !text.contains('\r') {
        return text;
    }
    let visible = |character| match character {
        // The ideographic space and the joiners of emoji may well be meant.
        '\u{3000}' | '\u{200c}' | '\u{200d}' => Some(character),
        _ => text::as_seen(character),
    };
    (text::with_plain_line_ends(&text).chars())
        .filter_map(visible)
        .collect()
}

/// The tests that `--samples` names: one input file, a folder of them, or a file of CPH's or
/// cargo-compete's.
pub(crate) fn samples(path: &Path) -> Result<Vec<Test>> {
    if let store @ (TestStore::Cph(_) | TestStore::Compete(_)) = TestStore::named(path) {
        return store.tests();
    }
    if !path.is_dir() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut answers = answer_names(&name).map(|name| path.with_file_name(name));
        let answer = answers.find(|answer| answer.symlink_metadata().is_ok());
        let answer = answer.as_deref().map(Contained::found).transpose()?;
        return Ok(vec![Test::new(Contained::named(path), answer, true)?]);
    }
    let mut tests = tests_in(&Contained::named(path).list()?)?;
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
pub(super) fn tests_in(listing: &Listing) -> Result<Vec<Test>> {
    let test = |name: &String| {
        let answer = listing.first_of(answer_names(name))?;
        Test::new(
            listing.folder.join(name)?,
            answer,
            name.starts_with("sample"),
        )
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
