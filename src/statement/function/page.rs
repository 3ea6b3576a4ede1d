//! Cuts a page of LeetCode or Programmers into its story, its constraints and its examples.

use serde_json::Value as Json;

use crate::spec::arguments::values;
use crate::spec::regex;
use crate::statement::markup::{self, Line, Style};

#[derive(Default)]
pub(super) struct Page {
    pub judge: &'static str,
    /// The arguments' names. Empty if the examples give none.
    pub names: Vec<String>,
    pub examples: Vec<(Vec<Json>, Option<Json>)>,
    pub story: Vec<String>,
    pub constraints: Vec<String>,
    /// What is said about the examples.
    pub explanations: Vec<String>,
    /// It is a browser's copy, in which 10⁵ has become 105.
    pub is_flattened: bool,
}

/// Why a page's problem is more than one call of a function.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Unsupported {
    Design,
    SpecialDriver,
}

impl Page {
    /// `None` for any other kind of page.
    pub fn of(page: &str) -> Option<Result<Self, Unsupported>> {
        if page.contains("입출력 예") && page.contains("solution")
            || page.contains("programmers.co.kr/learn")
        {
            return programmers(page).map(Ok);
        }
        let is_likely = page.contains("leetcode.com/problems")
            || page.contains("Example") && page.contains("Constraints:");
        is_likely.then(|| leetcode(page))?
    }
}

fn leetcode(page: &str) -> Option<Result<Page, Unsupported>> {
    let lines = markup::lines(page);
    let mut own = Page {
        judge: "leetcode",
        is_flattened: lines.iter().all(|line| line.style == Style::Plain)
            && !page.contains(['^', '⁴', '⁵', '⁹']),
        ..Page::default()
    };
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    let mut section = "story".to_owned();
    let label = regex!(
        r"^(?i)(?:(input|output|explanation|constraints|notes?|follow[ -]?up)\b ?(?::|$)|(example) ?\d* ?:?$|(solutions?|seen this question.*|topics|hint \d|similar questions)$)"
    );
    for Line { text, .. } in &lines {
        let text = text.replace(['`', '\u{200b}'], "");
        let mut text = text.trim();
        if let Some(found) = label.captures(text) {
            let name = found
                .iter()
                .skip(1)
                .flatten()
                .map(|name| name.as_str().to_lowercase())
                .collect();
            // The site's menu has some of the words that end a description.
            if found.get(3).is_some() && !inputs.is_empty() {
                break;
            }
            (section, text) = (
                if found.get(3).is_some() {
                    section
                } else {
                    name
                },
                text[found[0].len()..].trim(),
            );
            match &*section {
                "input" => inputs.push(String::new()),
                // An explanation may repeat the output.
                "output" if outputs.len() >= inputs.len() => section = "explanation".to_owned(),
                "output" => outputs.push(String::new()),
                _ => {}
            }
        }
        let is_whole = |text: &String| !text.is_empty() && values(text).is_some();
        match (&*section, inputs.last_mut(), outputs.last_mut()) {
            _ if text.is_empty() => {}
            ("input", Some(input), _) => *input += &format!(" {text}"),
            ("output", _, Some(output)) if !is_whole(output) => *output += text,
            ("story" | "note" | "notes", ..) => own.story.push(text.to_owned()),
            ("constraints", ..) => own.constraints.push(text.to_owned()),
            ("explanation" | "example" | "output", ..) => own.explanations.push(text.to_owned()),
            _ => {}
        }
    }
    // A repository's README may hold many problems.
    let first = inputs
        .first()
        .filter(|_| page.matches("Constraints:").count() < 2)?;
    if regex!(r#"^\s*\["[A-Z]\w*" ?,.*\]\s*\[ ?\["#).is_match(first) {
        return Some(Err(Unsupported::Design));
    }
    if !page.contains("leetcode.com/problems") && !regex!(r"^ \w+ ?= ?").is_match(first) {
        return None;
    }
    let special = regex!(
        r"\bAPI\b|(?i)custom judge|interactive problem|not passed as a parameter|(?:only|just) given to (?:initialize|construct)|will not be given (?:direct )?access|the judge will"
    );
    let has_special_driver = own.story.iter().any(|line| special.is_match(line));
    for (input, output) in inputs.iter().zip(&outputs) {
        // Some pages have a slip in one example.
        let Some((arguments, mut result)) = values(input)
            .zip(values(output))
            .filter(|it| it.1.len() == 1)
        else {
            continue;
        };
        let (names, arguments): (Vec<_>, Vec<_>) = arguments.into_iter().unzip();
        if own.examples.is_empty() {
            own.names = names.into_iter().collect::<Option<_>>().unwrap_or_default();
        }
        own.examples.push((arguments, result.pop().map(|it| it.1)));
    }
    Some(match has_special_driver || own.examples.is_empty() {
        true => Err(Unsupported::SpecialDriver),
        false => Ok(own),
    })
}

fn programmers(page: &str) -> Option<Page> {
    let cell = |found: &regex_lite::Captures<'_>| {
        let inside = regex!(r"</?q>").replace_all(&found[2], "\"");
        format!(
            "<td>{}\t</td>",
            regex!(r"</?(?:br|code) ?/?>").replace_all(&inside, "")
        )
    };
    let page = regex!(r"(?s)<t([dh])(?: [^>]*)?>(.*?)</t[dh]>").replace_all(page, cell);
    let mut own = Page {
        judge: "programmers",
        ..Page::default()
    };
    let heading = regex!(
        r"^\W*(?:(문제 ?설명)|(제한 ?(?:사항|조건)?|입력 ?형식)|(입출력 ?예제?|예제 ?입출력)|(입출력 ?예.{{0,20}}|출력 ?형식|(?:정확성|효율성).*제한.*))[^\w가-힣]*$"
    );
    let mut section = 0;
    for Line { text, .. } in markup::lines(&page) {
        let trimmed = text.trim();
        match heading.captures(trimmed.trim_start_matches(['[', '#', ' '])) {
            Some(found) => section = (1..=4).find(|&group| found.get(group).is_some())?,
            None if trimmed.is_empty() => {}
            None if section <= 1 => own.story.push(trimmed.to_owned()),
            None if section == 2 => own.constraints.push(trimmed.to_owned()),
            None if section == 3 && own.names.is_empty() => {
                own.names = cells(trimmed)
                    .unwrap_or_else(|| trimmed.split_whitespace().collect())
                    .into_iter()
                    .map(str::to_owned)
                    .collect();
                own.names.pop();
            }
            None => {
                match row(trimmed).filter(|row| section == 3 && row.len() == own.names.len() + 1) {
                    Some(mut row) => {
                        let result = row.pop();
                        own.examples.push((row, result));
                    }
                    None => own.explanations.push(trimmed.to_owned()),
                }
            }
        }
    }
    // A few problems use standard input, and a few tables have a row for each parameter.
    let is_other = page.contains("입력 #1") || own.names == ["매개변수"];
    (!own.examples.is_empty() && !is_other).then_some(own)
}

fn cells(row: &str) -> Option<Vec<&str>> {
    row.contains('\t')
        .then(|| row.split('\t').map(str::trim).collect())
}

/// Old pages leave the quotes off their strings.
fn row(text: &str) -> Option<Vec<Json>> {
    let value = |cell: &str| match values(cell).as_deref() {
        _ if regex!(r"^-?\d{{1,3}}(,\d{{3}})+$").is_match(cell) => {
            serde_json::from_str(&cell.replace(',', "")).ok()
        }
        Some([(None, value)]) => Some(value.clone()),
        _ if cell.starts_with('[') => {
            let quoted = regex!(r"[^\[\],\s][^\[\],]*").replace_all(cell, "\"$0\"");
            serde_json::from_str(&quoted).ok()
        }
        _ => Some(Json::from(cell)),
    };
    match cells(text) {
        Some(cells) => cells.into_iter().map(value).collect(),
        None => Some(
            values(&text.replace('`', ""))?
                .into_iter()
                .map(|it| it.1)
                .collect(),
        ),
    }
}
