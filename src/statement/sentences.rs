//! From the lines of a section to its sentences, in the plain notation.

use super::markup::{Line, Style};
use crate::spec::{self, regex};

/// No statement has a longer section. What comes after this is not read.
pub(super) const MAX_SECTION_BYTES: usize = 32 * 1024;
const MAX_PARAGRAPH_BYTES: usize = 6000;

#[derive(Debug)]
pub(super) struct Sentence {
    pub text: String,
    /// It is a line of a layout, such as `A_1 ... A_N`.
    pub is_layout: bool,
}

pub(super) fn sentences(lines: &[Line]) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    for Line { text, style } in paragraphs(lines) {
        let text = &text[..text.floor_char_boundary(MAX_PARAGRAPH_BYTES)];
        // The signs around a formula say nothing, even within a quotation.
        let text =
            regex!(r#"['"`]\$['"`]|\$"#).replace_all(text, |found: &regex_lite::Captures<'_>| {
                match &found[0] {
                    "$" => String::new(),
                    quoted => quoted.to_owned(),
                }
            });
        let bare = if style == Style::Code {
            &text
        } else {
            spec::without_bullet(text.trim())
        };
        let text = spec::normalize(&regex!(r"\s(?:–|--+)\s|[—―]").replace_all(bare, " — "));
        let text = respell(text);
        let text = regex!(r"^\W*\d(~[a-z]\w*)+")
            .replace(&text, |found: &regex_lite::Captures<'_>| {
                found[0].replace('~', " ")
            });

        if style == Style::Code || spec::is_layout_line(&text) && text != "or:" {
            sentences.push(Sentence {
                text: text.into_owned(),
                is_layout: true,
            });
        } else {
            let text = regex!(r"(?:\b\w ?= ?)?\b([A-Za-z])_1[A-Za-z]_2 ?\.\.\. ?[A-Za-z]_(\w)\b")
                .replace_all(&text, "$1 of length $2");
            sentences.extend(split(&text).map(|text| Sentence {
                text: text.to_owned(),
                is_layout: false,
            }));
        }
    }
    sentences.retain(|sentence| !sentence.text.is_empty());
    sentences
}

/// Mends the slips and odd spellings that writers have.
fn respell(text: String) -> String {
    let spellings = [
        // Old pages of Codeforces set a minus apart from its number.
        (
            regex!(r"([(,;=<] ?|\b(?:from|to|between|and|or|is|are|equals?|range) )- (\d)"),
            "$1-$2",
        ),
        // A sign is left out beside the dots of a chain, or a comma left in before one.
        (regex!(r"(<=?) ?(\w+_\w+) ?\.\.\. ?<"), "$1 $2 $1 ... <"),
        (regex!(r"(<=?) ?\.\.\. ?(\w+_)"), "$1 ... $1 $2"),
        (regex!(r"(\w), ?<="), "$1 <="),
        // One dot for three, and braces that only group.
        (regex!(r"(_\w), ?\* ?,"), "$1, ...,"),
        (regex!(r"(min|max) ?\{{ ?(\(.*\)) ?\}}"), "$1$2"),
        (regex!(r"([(;,] ?)\{{(\w+ in \{{[^{{}}]*\}}) ?\}}"), "$1$2"),
        (
            regex!(r" in \{{ ?(\w)(?: ?- ?|, ?(?:\w, ?)*\.\.\., ?)([a-z9]) ?\}}"),
            " in [$1-$2]",
        ),
        (regex!(r"\bi\. ?e\b\.?,?"), "that is,"),
        (regex!(r"\be\. ?g\.,?"), "for example,"),
        (regex!(r"\b(Mr|Mrs|Ms|Dr|St)\."), "$1"),
        (regex!(r"\b([a-z])(?:'|\^)(?:th\b|\{{-?th\}})"), "$1-th"),
        (regex!(r"(_\w)'s\b"), "$1"),
        (regex!(r"(,) ?~|~ ?(\()"), "$1 $2"),
        (regex!(r"( in \[-?\w+); ?"), "$1, "),
        (regex!(r"\bGCD ?\("), "gcd("),
        (regex!(r"_\{{ ?(\w) ?\}}"), "_$1"),
    ];
    spellings.iter().fold(text, |text, (pattern, plain)| {
        pattern.replace_all(&text, *plain).into_owned()
    })
}

/// Joins the lines that were broken by hand, or by a browser after each formula.
fn paragraphs(lines: &[Line]) -> Vec<Line> {
    let mut size = 0;
    let lines = lines.iter().take_while(|line| {
        size += line.text.len();
        size <= MAX_SECTION_BYTES
    });
    let lines: Vec<&Line> = lines.collect();
    if lines.iter().any(|line| line.style != Style::Plain) {
        return lines.into_iter().cloned().collect();
    }
    let text: String = lines.iter().flat_map(|line| [&line.text, "\n"]).collect();
    let mut paragraphs: Vec<Line> = Vec::new();
    for (_, text) in spec::restore_lines(&text) {
        match paragraphs.last_mut() {
            Some(last) if last.text.len() < MAX_PARAGRAPH_BYTES && continues(&last.text, &text) => {
                if !text.starts_with([' ', ')', ',', '.', ';', ':', '"', '-']) {
                    last.text.push(' ');
                }
                last.text += &text;
            }
            _ => paragraphs.push(Line {
                text,
                style: Style::Plain,
            }),
        }
    }
    paragraphs
}

fn continues(before: &str, line: &str) -> bool {
    let (before, start) = (before.trim_end(), line.trim_start());
    let is_prose = || regex!(r"[a-z]{{2}},? [a-z]|[A-Za-z] [a-z]{{3}}|[가-힣]").is_match(before);
    let is_open = before.matches('(').count() > before.matches(')').count()
        || before.matches('$').count() % 2 == 1;
    let is_bullet = spec::without_bullet(start).len() < start.len();
    let is_ending = regex!(r#"^(?:[),;]|[.:](?:$|\s[A-Za-z(])|-?th\b|["”](?:$|[\s,.:])|\s+(?:[(—–]|[a-z]{{2,}}\b)|[a-z]{{2,}} [a-z])"#).is_match(line);
    let follows_formula =
        line.strip_prefix(' ') == Some(start) && before.ends_with(char::is_alphanumeric);
    let ends_in_word = || {
        regex!(r"(?:^|\s)[A-Za-z]{{2,}}$|[,—]$|[가-힣]$").is_match(before)
            && !before.ends_with('다')
    };
    !before.is_empty()
        && !start.is_empty()
        && !is_bullet
        && (is_open
            || is_ending && (start.len() > 1 || is_prose() || before.contains(['≤', '=', '<']))
            || is_prose() && (ends_in_word() || follows_formula))
}

fn split(paragraph: &str) -> impl Iterator<Item = &str> {
    let marks = regex!(r#""[^"]*"|`[^`]*`|'.'|\.\.\.|[()]|다\.|[.!?] "#);
    let (mut depth, mut ends) = (0, vec![0]);
    for mark in marks.find_iter(paragraph) {
        let text = mark.as_str();
        match text {
            "(" => depth += 1,
            ")" => {
                depth = 0.max(depth - 1);
                // Korean puts the bounds after the full stop, and then goes on.
                let own = paragraph[ends[ends.len() - 1]..].trim_start();
                let is_end = depth == 0
                    && ends.len() > 1
                    && own.starts_with('(')
                    && paragraph[ends[ends.len() - 1]..mark.end()].contains('<');
                ends.extend(is_end.then_some(mark.end()));
            }
            "다." if depth == 0 => ends.push(mark.end()),
            _ if text.starts_with(['.', '!', '?']) && text != "..." => {
                // A dot on its own is a character of a grid.
                let is_end = depth == 0 && !paragraph[..mark.start()].ends_with(' ');
                ends.extend(is_end.then_some(mark.start() + 1));
            }
            _ => {}
        }
    }
    ends.push(paragraph.len());
    (1..ends.len()).map(move |at| paragraph[ends[at - 1]..ends[at]].trim())
}
