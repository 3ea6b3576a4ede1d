//! Tells the kinds of line in a spec apart.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::error::Cause;
use super::judging;
use super::normalize::{compile, normalize, regex};
use super::token::{self, is_hangul};
use crate::format::Judging;

pub(super) enum Line {
    /// A blank, a comment, a heading, or a sentence that only introduces the layout.
    Nothing,
    BlockHeading(String),
    Layout(String),
    Constraint(String),
}

/// Lines that say nothing themselves, and the block that each of them opens, if any.
#[rustfmt::skip]
const INTRODUCTIONS: &[(&str, &str)] = &[
    (r"(?i)^(input|constraints?|input format|inputs|limits|copy|입력|입력 형식|제한|제한 ?사항|제약 ?조건|入力|制約) ?:?$", ""),
    (r"(?i)^(the )?inputs? (is|are|will be) given (from|via|on|through) (the )?standard input,? in the following (format|form)( ?[.:]|[.,] (here, |where )?\w+_\{?i\}? (denotes|represents|is|means) the i-th (test case|case|query)[.:]?)?$", ""),
    (r"(?i)^(here, |where )\w+_\{?i\}? (denotes|represents|is|means) the i-th (test case|case|query)\.$", ""),
    (r"^입력은 .*(형식|형태)으?로 .*주어진다[.:]?$|^入力は以下の形式で標準入力から与えられる\.?$", ""),
    (r"(?i)^each test (contains|consists of) multiple test cases\.$", ""),
    (r"(?i)^(here, |then, )?(each|the i-th|\w+_\{?i\}?)[^<=]*\b(test ?case|case)[^<=]* following (format|form)( ?[.:])?$", "case"),
    (r"(?i)^(here, |then, )?(each|the i-th|\w+_\{?i\}?)[^<=]*\b(quer(y|ies)|operations?)[^<=]* following( \w+)? (formats?|forms?|types?)( ?[.:])?$", "query"),
    (r"^각 테스트 ?케이스는 다음.*(형식|형태|같).*[.:다]$", "case"),
    (r"^각 쿼리는 다음.*(형식|형태|중 하나|같).*[.:다]$", "query"),
];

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
    static COMPILED: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| compile(INTRODUCTIONS));
    static HEADING: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^([A-Za-z][A-Za-z0-9]+)(?:_\{?i\}?)? ?:$"));
    let written = written.trim_matches(|edge: char| edge.is_whitespace() || edge == '\u{feff}');
    let is_rule =
        written.len() >= 3 && written.chars().all(|character| "-=_* ".contains(character));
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
    if let Some((_, block)) = COMPILED.iter().find(|(pattern, _)| pattern.is_match(&text)) {
        return Ok(if block.is_empty() {
            Line::Nothing
        } else {
            Line::BlockHeading((*block).to_owned())
        });
    }
    if let Some(found) = HEADING.captures(&text) {
        return Ok(Line::BlockHeading(found[1].to_owned()));
    }
    if judging::read(without_comment(written), judging)? || judging::read(&text, judging)? {
        return Ok(Line::Nothing);
    }
    if is_constraint(&text) {
        return Ok(Line::Constraint(text));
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
    static COMMENT: LazyLock<Regex> = LazyLock::new(|| regex(r#"\s{2,}# [^"]*$"#));
    COMMENT
        .find(written)
        .map_or(written, |comment| &written[..comment.start()])
}

pub(super) fn without_bullet(written: &str) -> &str {
    let marked = written
        .strip_prefix(['-', '*', '+'])
        .filter(|rest| rest.starts_with([' ', '\t']));
    let dotted = written
        .strip_prefix(['•', '◦', '▪', '・', '‣', '●', '○'])
        .filter(|rest| !rest.is_empty() && !rest.starts_with('・'));
    marked.or(dotted).map_or(written, str::trim_start)
}

fn is_constraint(text: &str) -> bool {
    static CONDITION: LazyLock<Regex> = LazyLock::new(|| regex(r"\(if [^<]*\)$"));
    let mut unquoted = String::new();
    let mut rest = text;
    while let Some(character) = rest.chars().next() {
        let mut after = rest;
        if !unquoted.ends_with(char::is_alphabetic) && token::quoted(&mut after).is_ok() {
            rest = after;
        } else {
            unquoted.push(character);
            rest = &rest[character.len_utf8()..];
        }
    }
    let unquoted = CONDITION.replace(&unquoted, "");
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
