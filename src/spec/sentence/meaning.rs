//! Fills in what a phrase means: the meanings of its parts, and its subjects.

use std::rc::Rc;

use super::TABLE;

pub(super) fn lines(meaning: &str) -> impl Iterator<Item = &str> {
    meaning
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
}

/// Puts each subject in place of `@`, the one after it in place of `@~`, and all of them in place of `@@`.
pub(crate) fn bind(line: &str, subjects: &[&str]) -> Vec<String> {
    // `\@` and `"@"` are the character.
    let hidden = line.replace("\\@", "\\\0").replace("\"@\"", "\"\0\"");
    let bound = if subjects == ["@"] {
        vec![hidden]
    } else if hidden.contains("@@") {
        vec![hidden.replace("@@", &subjects.join(", "))]
    } else if hidden.contains("@~") {
        let pair = |one: &str, next: &str| hidden.replace("@~", next).replace('@', one);
        match subjects {
            [list] => {
                let list = list.trim_end_matches("_i");
                vec![pair(&format!("{list}_i"), &format!("{list}_{{i+1}}"))]
            }
            _ => subjects
                .windows(2)
                .map(|two| pair(two[0], two[1]))
                .collect(),
        }
    } else if hidden.contains('@') {
        subjects
            .iter()
            .map(|subject| hidden.replace('@', subject))
            .collect()
    } else {
        vec![hidden]
    };
    // A length's length is that length: "the length of S is at most 9 characters".
    bound
        .iter()
        .map(|line| line.replace('\0', "@").replace("||", "|"))
        .filter(|line| !line.starts_with("string(|"))
        .collect()
}

/// Fills in a phrase's meaning.
pub(super) fn fill(template: &str, parts: &[(usize, Rc<str>)], text: &str) -> String {
    let (mut meaning, mut rest) = (String::new(), template);
    while let Some(next) = rest.chars().next() {
        if let Some((value, after)) = hole(rest, parts, text) {
            meaning += &value;
            rest = after;
        } else {
            meaning.push(if next == ';' { '\n' } else { next });
            rest = &rest[next.len_utf8()..];
        }
    }
    meaning
}

/// The value of a `<list>` or a `{text}` at the start of a template, and the rest of the template.
fn hole<'a>(
    template: &'a str,
    parts: &[(usize, Rc<str>)],
    text: &str,
) -> Option<(String, &'a str)> {
    let (value, rest) = if let Some(literal) = template.strip_prefix('{') {
        let (literal, rest) = literal.split_once('}')?;
        (literal.contains('@') && rest.starts_with(['[', ']']))
            .then(|| (literal.to_owned(), rest))?
    } else {
        let (inside, rest) = template.strip_prefix('<')?.split_once('>')?;
        inside
            .starts_with(|first: char| first.is_ascii_lowercase())
            .then_some(())?;
        let name = inside.trim_end_matches(|last: char| last.is_ascii_digit());
        let own = parts
            .iter()
            .filter(|part| name == "all" || TABLE.lists[part.0].0 == name);
        let mut own = own.map(|part| &*part.1);
        let value = match (name, inside[name.len()..].parse::<usize>()) {
            ("text", _) => text.to_owned(),
            ("blank", _) => "\\ ".to_owned(),
            (_, Ok(number)) => own.nth(number - 1).unwrap_or_default().to_owned(),
            _ => own.collect::<Vec<_>>().join("\n"),
        };
        (value, rest)
    };
    let Some((subjects, rest)) = rest
        .strip_prefix('[')
        .and_then(|rest| hole(rest, parts, text))
    else {
        return Some((value, rest));
    };
    let subjects = lines(&subjects).filter(|line| !line.starts_with(".or "));
    let (marks, subjects): (Vec<&str>, Vec<&str>) =
        subjects.partition(|line| line.starts_with('.'));
    // `@` can stand for one topic only.
    let has_two_topics = marks
        .iter()
        .filter(|mark| mark.starts_with(".those "))
        .count()
        > 1;
    if has_two_topics || subjects.is_empty() && value.contains('@') {
        return Some((".unread".to_owned(), rest.strip_prefix(']')?));
    }
    let bound = lines(&value).flat_map(|line| bind(line, &subjects));
    let bound: Vec<String> = marks.into_iter().map(str::to_owned).chain(bound).collect();
    Some((bound.join("\n"), rest.strip_prefix(']')?))
}
