//! Inputs as people post and save them.
//!
//! `lines` cleans the text of what the format has no use for. `inputs` finds each input in it.
//! `cases` writes each case with exact spacing, and the problem's strict parser has the last word on
//! that. `remarks` reads what stands around the inputs.

mod cases;
mod inputs;
mod labels;
mod lines;
mod notes;
mod remarks;
#[cfg(test)]
mod tests;

use std::ops::Range;

use crate::format::Schema;
use crate::input::InputError;
use crate::text;
use notes::Notes;

/// No longer text is read as an input of a spec.
pub(crate) const MAX_SPEC_INPUT_BYTES: usize = 64 << 20;

/// What is known of a problem's inputs.
#[derive(Clone, Copy)]
pub(crate) struct Layout<'a> {
    pub schema: &'a Schema,
    /// The strict parser.
    pub validate: &'a dyn Fn(&[u8]) -> Result<(), InputError>,
    /// Each case's answer is one number or a verdict such as `IMPOSSIBLE`. Answers can then be told
    /// from prose, and from a further input that has no label.
    pub has_one_word_answers: bool,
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
    /// Counted through the whole text. Unless answers are one word each, an input is one case.
    pub cases: Range<usize>,
    /// Its words, separated by single spaces.
    pub answer: String,
}

impl Reading {
    fn new(inputs: Vec<String>, notes: &Notes, claims: Vec<Claim>) -> Self {
        let answers: Vec<&str> = claims.iter().map(|claim| &*claim.answer).collect();
        Self {
            inputs,
            notes: notes.texts(),
            claimed_answer: (!answers.is_empty()).then(|| answers.join(" ")),
            claims,
        }
    }
}

/// Without a layout any line could be input, so only a code fence or a clear label is taken for
/// anything else. A reading has at least one input.
pub(crate) fn read(
    bytes: &[u8],
    layout: Option<Layout<'_>>,
    max_bytes: usize,
) -> Result<Reading, InputError> {
    refuse_too_long(bytes, max_bytes)?;
    let mut notes = Notes::default();
    if let (Some(layout), Ok(text)) = (layout, str::from_utf8(bytes))
        && (layout.validate)(bytes).is_ok()
    {
        return Ok(Reading::new(vec![text.to_owned()], &notes, Vec::new()));
    }
    let text = text::decode(bytes)?;
    notes.add_if(text.as_bytes() != bytes, notes::ENCODING);
    let plain = text::with_plain_line_ends(&text).replace(['\u{85}', '\u{2028}', '\u{2029}'], "\n");
    notes.add_if(plain != text, notes::LINE_ENDS);
    // Where each test case ends in an empty line, the last one is seldom written.
    let padded = format!("{}\n\n", plain.trim_end());
    if layout.is_some_and(|layout| (layout.validate)(padded.as_bytes()).is_ok()) {
        return Ok(Reading::new(vec![padded], &notes, Vec::new()));
    }
    inputs::read(&plain, layout, notes)
}

/// By a spec alone, so that any words may be an answer.
pub(crate) fn read_by_spec(bytes: &[u8], schema: &Schema) -> Result<Reading, InputError> {
    let layout = Layout {
        schema,
        validate: &|input| schema.validate(input),
        has_one_word_answers: false,
    };
    read(bytes, Some(layout), MAX_SPEC_INPUT_BYTES)
}

/// The text of a file, with nothing changed but its encoding and line ends.
#[cfg(feature = "cli")]
pub(crate) fn plain_text(bytes: &[u8]) -> Result<String, InputError> {
    let text = text::with_plain_line_ends(&text::decode(bytes)?);
    Ok(text.lines().flat_map(|line| [line, "\n"]).collect())
}

pub(crate) fn refuse_too_long(text: &[u8], max_bytes: usize) -> Result<(), InputError> {
    if text.len() <= max_bytes {
        return Ok(());
    }
    let cause = tr!(
        "the text goes on past {max_bytes} bytes, the most that is read for this problem",
        "{max_bytes}바이트를 넘습니다. 이 문제의 입력이라기에는 너무 깁니다"
    );
    Err(InputError::at(text, max_bytes, cause))
}
