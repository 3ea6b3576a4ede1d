//! Tests on disk: an input, and perhaps its official answer.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use super::store::TestStore;
use crate::error::{Error, IoContext, Result};
use crate::files::{self, Contained, Listing, MEGABYTE};
use crate::findings::{Legality, Origin};
use crate::problem::Input;
use crate::spec::regex;
use crate::text;

pub(crate) const MAX_INPUT_BYTES: u64 = 32 * MEGABYTE;
pub(crate) const MAX_ANSWER_BYTES: u64 = 128 * MEGABYTE;
/// In order of preference.
pub(super) const ANSWER_EXTENSIONS: [&str; 2] = ["out", "ans"];

/// In the name of each test that `--save` stores.
pub(super) const SAVED_NAME: &str = "counterexample";

/// A test, whoever keeps it and in whatever form.
#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub name: String,
    pub is_sample: bool,
    /// `--save` stored it, so its answer is only what a brute force once printed.
    pub is_saved: bool,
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
        self.path.read(MAX_ANSWER_BYTES)
    }

    pub(crate) fn read(&self) -> Result<String> {
        if let Some(text) = &self.text {
            return Ok(as_seen(text.clone()));
        }
        let bytes = self.read_bytes()?;
        let text = as_seen(files::decode(&self.path, &bytes)?);
        // A stray byte among numbers fits any code page, so only Korean shows that the guess is right.
        let is_unicode =
            str::from_utf8(&bytes).is_ok() || encoding_rs::Encoding::for_bom(&bytes).is_some();
        if is_unicode || text.is_ascii() || text.contains(|it| ('가'..='힣').contains(&it)) {
            return Ok(text);
        }
        let path = self.path.display();
        Err(Error::Usage(tr!(
            "{path} is not UTF-8, and its encoding cannot be told; save it as UTF-8",
            "{path}: UTF-8이 아니며 인코딩을 알 수 없습니다. UTF-8로 저장하세요"
        )))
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
            is_saved: name.to_string_lossy().contains(SAVED_NAME),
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
            is_saved: false,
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
        let listing = Contained::named(files::folder_of(path)).list();
        let answer = listing.map_or(Ok(None), |it| {
            it.first_of(test_names(&it).remove(&*name).unwrap_or_default())
        })?;
        return Ok(vec![Test::new(Contained::named(path), answer, true)?]);
    }
    let mut tests = tests_in(&Contained::named(path).list()?, |_, _| true)?;
    if tests.is_empty() {
        return Err(Error::Usage(tr!(
            "{} has no samples; save each input as NAME.in, with its answer in NAME.out or NAME.ans",
            "{}에 예제가 없습니다. 입력은 이름.in으로, 정답은 이름.out이나 이름.ans로 저장하세요",
            path.display()
        )));
    }
    tests
        .iter_mut()
        .for_each(|test| test.is_sample = !test.is_saved);
    Ok(tests)
}

/// Samples first, then by name. `is_wanted` hears an input's name and whether it has an answer.
pub(super) fn tests_in(
    listing: &Listing,
    is_wanted: impl Fn(&str, bool) -> bool,
) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    for (name, answers) in test_names(listing) {
        if is_wanted(name, !answers.is_empty()) {
            let is_sample = name.to_lowercase().starts_with("sample");
            tests.push(Test::new(
                listing.folder.join(name)?,
                listing.first_of(answers)?,
                is_sample,
            )?);
        }
    }
    tests.sort_by_key(|test| !test.is_sample);
    Ok(tests)
}

/// Each input in a folder, with the files that may be its answer, the preferred one first.
pub(super) fn test_names(listing: &Listing) -> BTreeMap<&str, Vec<&str>> {
    let (mut inputs, mut answers) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for name in listing.files.iter().map(String::as_str) {
        match split_name(name) {
            Some((side, key)) if side.starts_with("in") => inputs.push((name, key)),
            Some((side, key)) => {
                answers
                    .entry(key.to_lowercase())
                    .or_default()
                    .push((side == "ans", name, key))
            }
            None if name.starts_with("testcase") => inputs.push((name, String::new())),
            None => {}
        }
    }
    let answers_to = |key: &String| {
        let mut found = answers
            .get(&key.to_lowercase())
            .cloned()
            .unwrap_or_default();
        // Letter case counts only where it tells two tests apart.
        found.retain(|(_, _, own)| own == key || inputs.iter().all(|(_, other)| other != own));
        found.retain(|(_, name, _)| !listing.folder.join(name).is_ok_and(|it| is_executable(&it)));
        found.sort();
        found.into_iter().map(|(_, name, _)| name).collect()
    };
    inputs
        .iter()
        .map(|(name, key)| (*name, answers_to(key)))
        .collect()
}

pub(super) fn is_answer(name: &str) -> bool {
    split_name(name).is_some_and(|(side, _)| !side.starts_with("in"))
}

/// The word that marks a file as an input or an answer, in lower case, and the name without it.
fn split_name(name: &str) -> Option<(String, String)> {
    // `1.in`, which Notepad may have followed with `.txt`; atcoder-tools' `in_1.txt`; and
    // competitest's `a_input0.txt`.
    let forms = [
        regex!(r"(?i)^(.*\.)(in|out|ans)((?:\..*)?)$"),
        regex!(r"(?i)^((?:.*_)?)(in|out|input|output)(_?\d+\.txt)$"),
    ];
    let parts = forms.iter().find_map(|form| form.captures(name))?;
    Some((
        parts[2].to_lowercase(),
        format!("{}/{}", &parts[1], &parts[3]),
    ))
}

/// What a compiler wrote, as `a.out` is. The marks are those of Linux, macOS and Windows.
fn is_executable(path: &Contained) -> bool {
    let mut start = [0; 4];
    files::open(path, u64::MAX).is_ok_and(|mut file| file.read_exact(&mut start).is_ok())
        && [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"MZ\x90\0"].contains(&&start)
}
