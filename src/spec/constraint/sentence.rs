//! Translates a stock sentence into the notation. Every word must belong to a known phrase, so a
//! sentence that says more than is understood is refused.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::phrases::{ALL_INTEGERS, Effect, OR, PHRASES, SUBJECTS};
use crate::spec::normalize::regex;
use crate::spec::token::{self, is_hangul};

/// No stock sentence has more, and each phrase costs a pass over the table.
const MAX_PHRASES: usize = 64;

/// Text with no blanks but those in brackets or around an operator.
fn expression_pattern() -> String {
    let operand = r"(?:\([^()]*(?:\([^()]*\)[^()]*)*\)|\{[^{}]*\}|[^\s가-힣,(){}])+";
    format!("{operand}(?: [-+*/] {operand})*")
}

fn compile<T: Copy>(table: &[(&str, T)], prefix: &str) -> Vec<(Regex, T)> {
    let expression = format!("({})", expression_pattern());
    let compile = |(pattern, value): &(&str, T)| {
        (
            regex(&format!(
                "^{prefix}(?:{})",
                pattern.replace('~', &expression)
            )),
            *value,
        )
    };
    table.iter().map(compile).collect()
}

fn expand(found: &Captures<'_>, template: &str) -> String {
    let mut text = String::new();
    found.expand(template, &mut text);
    text
}

/// Lines of the notation that say what the sentence says.
pub(super) fn translate(sentence: &str) -> Option<Vec<String>> {
    static INTEGERS: LazyLock<Regex> =
        LazyLock::new(|| regex(&format!("(?i)^(?:{})$", ALL_INTEGERS.join("|"))));
    static PROMISE: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"^(?:It is (?:also )?guaranteed that|Additionally,|Here,|(?:In|For) (?:a single|each|one|every) (?:input(?: file)?|test(?: case)?),|단,) ",
        )
    });
    // In "S consists of a and b and T is ...", T is no item: another clause starts there.
    static NEW_SUBJECT: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"^(?:(?:the )?length of )?(?:`?[A-Za-z]`?|[A-Z]\S*|\S+_\S+) (?:is|are|has|have|consists?|contains?)\b",
        )
    });
    let promised = PROMISE
        .find(sentence)
        .map(|promise| &sentence[promise.end()..]);
    let sentence = promised.unwrap_or(sentence);
    if INTEGERS.is_match(sentence) {
        return Some(Vec::new());
    }
    let Some((mut meaning, mut rest)) = subject(sentence) else {
        return promised.map(|formula| vec![formula.to_owned()]);
    };
    for _ in 0..MAX_PHRASES {
        if rest.is_empty() {
            return meaning.into_lines();
        }
        if let Some(after) = OR.iter().find_map(|word| rest.strip_prefix(word)) {
            (meaning.has_alternatives, rest) = (true, after.trim_start());
        }
        if NEW_SUBJECT.is_match(rest) {
            return None;
        }
        rest = meaning
            .take_phrase(rest)
            .or_else(|| meaning.take_item(rest))?
            .trim_start();
    }
    None
}

#[derive(Default)]
struct Meaning {
    subjects: Vec<String>,
    claims: Vec<String>,
    /// Claims that depend on whether the graph is directed.
    edge_claims: Vec<(&'static str, &'static str)>,
    bounds: Vec<String>,
    /// Words and characters that the sentence lists.
    items: Vec<String>,
    /// Ranges of characters, as in an alphabet.
    classes: String,
    is_string: bool,
    is_length: bool,
    is_directed: bool,
    has_alternatives: bool,
}

fn subject(sentence: &str) -> Option<(Meaning, &str)> {
    static SPECIAL: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| compile(SUBJECTS, ""));
    static ONE: LazyLock<Regex> = LazyLock::new(|| regex(&expression_pattern()));
    static NAMES: LazyLock<Regex> = LazyLock::new(|| {
        let lead = r"(?:[Tt]he (lengths?) of |(?:Each|Every|All)(?: of the)? (characters?) (?:of|in) )?(?:(?:[Aa]ll|[Ee]ach|[Ee]very|[Bb]oth)(?: of)? )?(?:[Tt]he )?(?:(?:pairs?|values?(?: of)?|elements? of|strings?|sequence|points?|모든|각|문자열) )?";
        let one = expression_pattern();
        let verb = r"(?:의 (길이)|의 각 (문자))?(?:[은는이가] | (?:each )?(is|are|has|have|consists?|contains?|does|do|will|forms?)\b)";
        regex(&format!(
            r"^{lead}({one}(?:(?:,? and |, ?|[와과] ){one})*){verb}"
        ))
    });
    for (pattern, template) in SPECIAL.iter() {
        if let Some(found) = pattern.captures(sentence) {
            let is_directed = found
                .get(1)
                .is_some_and(|word| word.as_str() == "directed ");
            let meaning = Meaning {
                subjects: vec![expand(&found, template)],
                is_directed,
                ..Meaning::default()
            };
            return Some((meaning, &sentence[found[0].len()..]));
        }
    }
    let found = NAMES.captures(sentence)?;
    let names = found[3].replace(" and ", ", ").replace('`', "");
    let is_length = found.get(1).or(found.get(4)).is_some();
    let meaning = Meaning {
        subjects: ONE
            .find_iter(&names)
            .map(|name| name.as_str().to_owned())
            .collect(),
        is_length,
        is_string: is_length || found.get(2).or(found.get(5)).is_some(),
        ..Meaning::default()
    };
    Some((
        meaning,
        &sentence[found.get(6).map_or(found[0].len(), |verb| verb.start())..],
    ))
}

impl Meaning {
    fn take_phrase<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        static COMPILED: LazyLock<Vec<(Regex, Effect)>> =
            LazyLock::new(|| compile(PHRASES, "(?:an? |the )?"));
        let is_letter = |character: char| character.is_ascii_alphabetic();
        let (found, effect) = COMPILED.iter().find_map(|(pattern, effect)| {
            let found = pattern.captures(text)?;
            let cuts_word =
                found[0].ends_with(is_letter) && text[found[0].len()..].starts_with(is_letter);
            // In "a and b", the a is an item rather than an article.
            let takes_item = matches!(&found[0], "a and" | "a ,");
            (!cuts_word && !takes_item).then_some((found, *effect))
        })?;
        match effect {
            Effect::Nothing => {}
            Effect::Claim(template) => self.claims.push(expand(&found, template)),
            Effect::Bound(template) => self.bounds.push(expand(&found, template)),
            Effect::Length(template) => {
                (self.is_length, self.is_string) = (true, true);
                self.bounds
                    .extend(Some(expand(&found, template)).filter(|bound| !bound.is_empty()));
            }
            Effect::String => self.is_string = true,
            Effect::Characters(template) => {
                self.classes += &expand(&found, template);
                self.is_string |= found[0].contains("string");
            }
            Effect::Directed => self.is_directed = true,
            Effect::Edges(undirected, directed) => self.edge_claims.push((undirected, directed)),
        }
        Some(&text[found[0].len()..])
    }

    /// Something quoted, a number, a single character, or a capitalized word.
    fn take_item<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let mut rest = text;
        if let Ok(item) = token::quoted(&mut rest) {
            self.items.push(item);
            return Some(rest);
        }
        let (item, rest) = text.split_at(
            text.find(|next| next == ' ' || next == ',' || is_hangul(next))
                .unwrap_or(text.len()),
        );
        let is_word = item.starts_with(|first: char| first.is_ascii_uppercase())
            && item.chars().all(|letter| letter.is_ascii_alphabetic());
        (item.chars().count() == 1 || is_word || item.parse::<i64>().is_ok())
            .then(|| self.items.push(item.to_owned()))?;
        Some(rest)
    }

    fn into_lines(mut self) -> Option<Vec<String>> {
        // "The length of S is N".
        if self.is_length
            && self.classes.is_empty()
            && self.items.len() == 1
            && self.bounds.is_empty()
        {
            self.bounds.push(format!("@ = {}", self.items.remove(0)));
        }
        let lists_values = !self.items.is_empty() || !self.classes.is_empty();
        let bounds_values = !self.is_length && !self.bounds.is_empty();
        if self.has_alternatives && !lists_values
            || bounds_values && (lists_values || self.is_string)
        {
            return None;
        }
        let all = self.subjects.join(", ");
        let mut lines = self.value_lines(&all)?;
        let edge_claims = self.edge_claims.iter().map(|&(undirected, directed)| {
            if self.is_directed {
                directed
            } else {
                undirected
            }
        });
        let claims = self.claims.iter().map(String::as_str).chain(edge_claims);
        lines.extend(
            claims
                .flat_map(|claim| claim.split("; "))
                .map(|claim| claim.replace('@', &all)),
        );
        let measured = |subject: &String| match subject.as_str() {
            "..." => subject.clone(),
            _ if self.is_length => format!("|{subject}|"),
            _ => format!("({subject})"),
        };
        let mut subjects: Vec<String> = self.subjects.iter().map(measured).collect();
        if all.contains("...") {
            subjects = vec![format!("({})", subjects.join(", "))];
        }
        lines.extend(
            self.bounds
                .iter()
                .flat_map(|bound| subjects.iter().map(|subject| bound.replace('@', subject))),
        );
        (!lines.is_empty()).then_some(lines)
    }

    /// The subjects' kind, and their alphabet or their possible values.
    fn value_lines(&self, all: &str) -> Option<Vec<String>> {
        let mut lines = Vec::new();
        if self.is_string {
            lines.push(format!("string({all})"));
        }
        let are_characters = self.items.iter().all(|item| item.chars().count() == 1);
        if !self.classes.is_empty() || self.is_string && are_characters && !self.items.is_empty() {
            let listed: String = are_characters
                .then(|| self.items.iter().map(|item| format!("\\{item}")).collect())?;
            lines.push(format!("{all} in [{}{listed}]", self.classes));
            if !self.is_string {
                lines.push(format!("character({all})"));
            }
        } else if !self.items.is_empty() {
            let quoted: Vec<String> = self.items.iter().map(|item| token::quote(item)).collect();
            lines.push(format!("{all} in {{{}}}", quoted.join(", ")));
        }
        Some(lines)
    }
}
