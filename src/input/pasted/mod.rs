//! Inputs as people post and save them.
//!
//! The reader writes the input again in its strict form, and the problem's own parser has the last
//! word on that. Where a text has two readings, it takes neither.

mod answers;
mod any_layout;
mod cases;
mod heading;
mod inputs;
mod labels;
mod notes;
mod remarks;
mod rows;
mod words;

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::{Field, InputError};
pub(crate) use any_layout::{plain_text, read_any_layout};
use notes::{Forgiven, Notes};
use words::{error_at, is_line_break};

/// All that the forgiving reader needs to know of a problem.
pub(crate) struct Description<'a> {
    pub name: &'static str,
    pub layout: Layout,
    /// No legal input is longer.
    pub max_legal_bytes: usize,
    /// The problem's strict parser.
    pub validate: &'a dyn Fn(&[u8]) -> Result<(), InputError>,
    /// The title of the problem that a grid of these cells most likely belongs to.
    pub problem_with_cells: fn(&[char]) -> Option<String>,
}

/// How a problem's input is laid out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    /// The case count on the first line, if the problem has one.
    pub cases: Option<Field>,
    pub body: Body,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Body {
    Grid {
        height: Field,
        width: Field,
        /// The size line is `w h`.
        width_first: bool,
        /// Every character that may be a cell.
        cells: &'static str,
        /// A line with the keys held, or `0`, follows the rows.
        key_line: bool,
    },
    /// `N M`, then M lines of four numbers from 1 to N.
    Switches { side: Field, count: Field },
}

impl Layout {
    pub(crate) fn cells(&self) -> &'static str {
        match self.body {
            Body::Grid { cells, .. } => cells,
            Body::Switches { .. } => "",
        }
    }

    /// The text of each case of a strictly legal input.
    #[cfg(feature = "cli")]
    pub(crate) fn cases_of<'a>(&self, input: &'a str) -> Vec<&'a str> {
        if self.cases.is_none() {
            return vec![input];
        }
        let is_size = |line: &&str| line.contains(' ');
        let sizes = input.lines().filter(is_size);
        let starts: Vec<usize> = sizes
            .map(|line| words::offset(input, line))
            .chain([input.len()])
            .collect();
        starts
            .windows(2)
            .map(|span| &input[span[0]..span[1]])
            .collect()
    }

    /// The input that holds just this one of [`Self::cases_of`].
    #[cfg(feature = "cli")]
    pub(crate) fn alone(&self, case: &str) -> String {
        let count = if self.cases.is_some() { "1\n" } else { "" };
        format!("{count}{case}")
    }
}

/// A pasted text, made strictly legal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The inputs in the text. Each case of a one-case problem is an input of its own.
    pub inputs: Vec<String>,
    /// What was forgiven, ready to show.
    pub notes: Vec<String>,
    /// The answers written under the inputs, separated by spaces.
    pub claimed_answer: Option<String>,
    /// The same answers, each with what it is the answer to.
    pub(crate) claims: Vec<Claim>,
}

/// An answer written under an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    /// Counted through the whole text. Where the layout is not known, an input is one case.
    pub cases: Range<usize>,
    /// Its words, separated by single spaces.
    pub answer: String,
}

impl Reading {
    fn new(inputs: Vec<String>, notes: Notes, claims: Vec<Claim>) -> Self {
        let answers: Vec<&str> = claims.iter().map(|claim| &*claim.answer).collect();
        Self {
            inputs,
            notes: notes.into_texts(),
            claimed_answer: (!answers.is_empty()).then(|| answers.join(" ")),
            claims,
        }
    }
}

/// The longest text worth reading: room for UTF-16, spaced cells and labels.
pub(crate) fn max_text_bytes(max_legal_bytes: usize) -> usize {
    max_legal_bytes + (7 * max_legal_bytes).min(8 << 20) + (64 << 10)
}

pub(crate) fn read(problem: &Description<'_>, bytes: &[u8]) -> Result<Reading, InputError> {
    let mut notes = Notes::default();
    if (problem.validate)(bytes).is_ok() {
        let input = crate::text::decode(bytes).into_owned();
        return Ok(Reading::new(vec![input], notes, Vec::new()));
    }
    let (name, max) = (problem.name, max_text_bytes(problem.max_legal_bytes));
    if bytes.len() > max {
        let cause = tr!(
            "the text goes on past {max} bytes, far more than any input of {name}",
            "{max}바이트를 넘습니다. {name} 문제의 입력이라기에는 너무 깁니다"
        );
        return Err(InputError::at(bytes, max, cause));
    }
    let text = without_written_breaks(decoded(bytes, &mut notes)?, &mut notes);
    let is_code_page = notes.has(Forgiven::CodePage);
    inputs::read(problem, &text, notes).map_err(|mut error| {
        if is_code_page {
            error.cause += &tr!(
                " (the file is not in UTF-8, so its code page was guessed; if the text looks right to you, save it as UTF-8)",
                " (UTF-8 파일이 아니어서 코드 페이지를 추측했습니다. 내용이 맞다면 UTF-8로 저장하세요)"
            );
        }
        error
    })
}

/// Bytes that do not decode become U+FFFD, which is an error in the input and harmless in a label.
fn decoded<'a>(bytes: &'a [u8], notes: &mut Notes) -> Result<Cow<'a, str>, InputError> {
    let (text, encoding) = crate::text::decode_with_encoding(bytes);
    if encoding == UTF_16LE || encoding == UTF_16BE {
        notes.add(Forgiven::Utf16);
    } else if encoding != UTF_8 {
        notes.add(Forgiven::CodePage);
    } else if text.len() < bytes.len() {
        notes.add(Forgiven::ByteOrderMark);
    }
    if let Some(offset) = text.find('\0') {
        let cause = tr!(
            "the byte 0x00: this is not a text file, or it is UTF-16 without a byte-order mark; save it as UTF-8",
            "바이트 0x00이 있습니다. 텍스트 파일이 아니거나 BOM이 없는 UTF-16입니다. UTF-8로 저장하세요"
        );
        return Err(error_at(&text, &text[offset..], cause));
    }
    Ok(text)
}

/// Blanks out `\n`, `<br>` and `/` in a text of one line, keeping every column where it was.
fn without_written_breaks<'a>(mut text: Cow<'a, str>, notes: &mut Notes) -> Cow<'a, str> {
    if text.trim().contains(is_line_break) || text.contains("//") {
        return text;
    }
    for written in ["\\r", "\\n", "<br>", "<br/>", "<br />", "/"] {
        if text.contains(written) {
            text = text.replace(written, &" ".repeat(written.len())).into();
            notes.add(Forgiven::LineBreaks);
        }
    }
    text
}
