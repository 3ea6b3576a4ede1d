//! Tells the kinds of line in a spec apart.

use super::error::Cause;
use super::judging;
use super::normalize::normalize;
use super::pattern::regex;
use super::sentence;
use super::token::{self, is_hangul};
use crate::format::Judging;

pub(super) enum Line {
    /// A blank, a comment, a heading, or a sentence that only introduces the layout.
    Nothing,
    BlockHeading(String),
    Layout(String),
    Constraint(String),
}

impl Line {
    pub fn text_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Layout(text) | Self::Constraint(text) => Some(text),
            Self::Nothing | Self::BlockHeading(_) => None,
        }
    }
}

/// Words that no layout uses as names.
#[rustfmt::skip]
pub(super) const PROSE_WORDS: &[&str] = &[
    "the", "is", "are", "of", "and", "or", "in", "all", "each", "every", "has", "have", "must", "be",
    "not", "no", "there", "that", "with", "for", "consists", "contains", "limit",
];

/// A line on how solutions are judged goes into `judging`.
pub(super) fn classify(
    written: &str,
    is_in_block: bool,
    judging: &mut Judging,
) -> Result<Line, Cause> {
    let written = written.trim_matches(|edge: char| edge.is_whitespace() || edge == '\u{feff}');
    let is_rule =
        written.len() >= 3 && written.chars().all(|character| "-=_* ".contains(character));
    // What stands under these headings is no part of the problem's constraints or layout.
    if written.starts_with("##")
        && regex!(r"(?i)^#+ *(subtask|sample|example|서브태스크|예제)").is_match(written)
    {
        return Err(Cause::WholeStatement);
    }
    if written.starts_with('#')
        || written.starts_with("```")
        || written.starts_with("~~~")
        || is_rule
    {
        return Ok(Line::Nothing);
    }
    let text = plain(without_bullet(written));
    if text.is_empty() {
        return Ok(Line::Nothing);
    }
    if regex!(r"(?i)^(input|constraints?|input format|inputs|limits|copy|입력|입력 형식|제한|제한 ?사항|제약 ?조건|入力|制約) ?:?$").is_match(&text) {
        return Ok(Line::Nothing);
    }
    if let Some(found) = regex!(r"^([A-Za-z][A-Za-z0-9]+)(?:_\{{?i\}}?)? ?:$").captures(&text) {
        return Ok(Line::BlockHeading(found[1].to_owned()));
    }
    if judging::read(without_comment(written), judging)? || judging::read(&text, judging)? {
        return Ok(Line::Nothing);
    }
    if is_constraint_line(&text) {
        // A sentence may only introduce the layout, or one of its blocks.
        let is_prose = !text.contains(['<', '=']) && text.len() > 20;
        let marks = if is_prose {
            sentence::read("introduction", &text)
        } else {
            vec![String::new()]
        };
        return Ok(
            match marks.iter().find_map(|mark| mark.strip_prefix(".block ")) {
                Some(block) => Line::BlockHeading(block.to_owned()),
                None if marks
                    .iter()
                    .all(|mark| [".cases", ".remark"].contains(&mark.as_str())) =>
                {
                    Line::Nothing
                }
                None => Line::Constraint(text),
            },
        );
    }
    // A kind of query may have the tag `-`, which is no bullet.
    let is_tag = is_in_block
        && written.starts_with(['-', '+', '*'])
        && !text.starts_with(|first: char| !first.is_alphabetic());
    Ok(Line::Layout(if is_tag { plain(written) } else { text }))
}

/// The normalized line, without its comment and without code marks around all of it.
pub(super) fn plain(written: &str) -> String {
    let written = without_comment(written);
    let code = written
        .strip_prefix('`')
        .and_then(|rest| rest.strip_suffix('`'));
    normalize(code.filter(|code| !code.contains('`')).unwrap_or(written))
}

fn without_comment(written: &str) -> &str {
    regex!(r#"\s{{2,}}# [^"]*$"#)
        .find(written)
        .map_or(written, |comment| &written[..comment.start()])
}

pub(crate) fn without_bullet(written: &str) -> &str {
    if written == ">" {
        return "";
    }
    let marked = written
        .strip_prefix(['-', '*', '+', '>'])
        .filter(|rest| rest.starts_with([' ', '\t']));
    let dotted = written
        .strip_prefix(['•', '◦', '▪', '・', '‣', '●', '○'])
        .filter(|rest| !rest.is_empty() && !rest.starts_with('・'));
    marked.or(dotted).map_or(written, str::trim_start)
}

/// Whether a normalized line of a statement is part of a layout, such as `A_1 ... A_N`.
#[cfg(feature = "cli")]
pub(crate) fn is_layout_line(text: &str) -> bool {
    !is_constraint_line(text) && !regex!(r"[A-Za-z]{{3}},? [a-z]{{3,}}( |$)|—|\w: ").is_match(text)
}

pub(crate) fn is_constraint_line(text: &str) -> bool {
    let mut unquoted = String::new();
    let mut rest = text;
    while let Some(character) = rest.chars().next() {
        let mut after = rest;
        let is_prime = character == '\'' && unquoted.ends_with(char::is_alphabetic);
        if !is_prime && token::quoted(&mut after).is_ok() {
            // It keeps the words on its two sides apart.
            unquoted.push('"');
            rest = after;
        } else {
            unquoted.push(character);
            rest = &rest[character.len_utf8()..];
        }
    }
    let unquoted = regex!(r"\(if [^<]*\)$").replace(&unquoted, "");
    let is_prose = |word: &str| PROSE_WORDS.contains(&word.to_lowercase().as_str());
    let is_sentence = unquoted
        .strip_suffix('.')
        .and_then(|rest| rest.rsplit_once(' '))
        .is_some_and(|(_, last)| last.len() > 1 && last.chars().all(char::is_alphabetic));
    // A misspelled `distinct(A)` must not pass for a value, as `m(1, 2)` does.
    let is_call = unquoted.split_once('(').is_some_and(|(name, _)| {
        name.len() > 2 && name.trim_end().chars().all(char::is_alphabetic)
    });
    unquoted.contains(['<', '>', '=', '≡'])
        || unquoted.contains(is_hangul)
        || unquoted.contains('は')
        || unquoted.split(' ').any(is_prose)
        || is_sentence
        || is_call
}
