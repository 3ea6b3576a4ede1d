//! From paragraphs to sentences, with formulas and numbers in the plain notation.

use regex_lite::Captures;

use crate::spec::normalize;
use crate::spec::regex;

/// A sentence longer than this many bytes describes no input.
const MAX_SENTENCE_BYTES: usize = 2000;
/// Only so many sentences of a section are read.
const MAX_SENTENCES: usize = 200;

/// A number or a short formula, such as `N-1` or `2*10^{5}`.
pub(super) const AMOUNT: &str = concat!(
    r"(?-x:-?(?:\d+(?:\.\d+)?[A-Z]?|\b[A-Za-z](?:_\w|_\{\w+\})?\b)(?:\^\{\w+\}|\^\w+)?",
    r"(?: ?[-+*/] ?(?:\d+[A-Z]?|[A-Za-z]\b)(?:\^\{\w+\}|\^\w+)?)*)",
);

pub(in super::super) fn sentences(paragraphs: &[String]) -> Vec<String> {
    let mut sentences = Vec::new();
    let paragraphs = paragraphs
        .iter()
        .filter(|paragraph| !paragraph.trim().is_empty());
    for paragraph in paragraphs.take(MAX_SENTENCES) {
        let text = plain(paragraph);
        // A bracket after the full stop belongs to the sentence before it.
        let ends = regex!(
            r#"([가-힣]\.|(?:[^.\s]|[가-힣] )\.(?: |$))\s*(\([^()]*(?:\([^()]*\)[^()]*)*\)\.?)?"#
        );
        let mut start = 0;
        for end in ends
            .find_iter(&text)
            .map(|found| found.end())
            .chain([text.len()])
        {
            let sentence = text[start..end].trim();
            start = end;
            if sentence.contains(char::is_alphanumeric) && sentence.len() <= MAX_SENTENCE_BYTES {
                sentences.push(sentence.to_owned());
            }
        }
    }
    sentences.truncate(MAX_SENTENCES);
    sentences
}

fn plain(paragraph: &str) -> String {
    let text = normalize(paragraph);
    let text = text.trim_start_matches(['*', '•', ' ']);
    let text = regex!(r"\b\d{{1,3}}(,? \d{{3}})*,? 0\d\d(,? \d{{3}})*\b")
        .replace_all(text, |found: &Captures| found[0].replace([' ', ','], ""));
    let text = regex!(r"\b([A-Za-z])\[(\w+)\]\[(\w+)\]").replace_all(&text, "${1}_{$2,$3}");
    let text = regex!(r"\b([A-Za-z])\[([\w+-]+)\]").replace_all(&text, "${1}_{$2}");
    let text = regex!(r"_\{{ ?(\w) ?\}}").replace_all(&text, "_$1");
    let text = regex!(r"`(-?\d+)` ?(이상|이하|보다)").replace_all(&text, "$1 $2");
    let korean =
        regex!(r"(\d+|\s|^)(십|백|천)?(만|억)( ?(?:보다|이하|이상|미만|[을를] ?넘|개|까지|이다))");
    korean.replace_all(&text, korean_number).into_owned()
}

/// `10만`, `백만` and `1억`.
fn korean_number(found: &Captures) -> String {
    let zeros = |group| match found.get(group).map(|unit| unit.as_str()) {
        Some("십") => 1,
        Some("백") => 2,
        Some("천") => 3,
        Some("만") => 4,
        Some("억") => 8,
        _ => 0,
    };
    let digits = if found[1].trim().is_empty() {
        " 1"
    } else {
        &found[1]
    };
    format!("{digits}{}{}", "0".repeat(zeros(2) + zeros(3)), &found[4])
}

/// The value of a small number that is spelled out or written in digits.
pub(super) fn small_number(word: &str) -> Option<usize> {
    const KOREAN: [&str; 10] = [
        "한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉", "열",
    ];
    const ENGLISH: [&str; 10] = [
        "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    ];
    let position = |names: [&str; 10]| {
        names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(word))
    };
    let spelled = position(KOREAN).or(position(ENGLISH));
    spelled.map(|position| position + 1).or(word.parse().ok())
}

pub(super) const SMALL_NUMBER: &str =
    r"두|세|네|다섯|여섯|일곱|여덟|아홉|열|\b(?:two|three|four|five|six|seven|eight|nine|ten)";
