//! Finds the values that a sentence means by "they", "each string" or "the weights".

use super::{Group, Line, Outline};
use crate::spec::regex;
use crate::statement::names::Name;

impl Outline {
    /// Follows one of the marks that say what `@` stands for.
    pub(super) fn find_topic(&mut self, mark: &str, noun: &str) {
        self.noun = noun.to_lowercase();
        let all = 0..self.groups.len();
        let is_text = |group: &usize| self.groups[*group].is_text;
        self.topic = match mark {
            ".all" => all.filter(|group| !is_text(group)).collect(),
            ".strings" => all.filter(is_text).collect(),
            ".string" => all.rev().filter(is_text).take(1).collect(),
            ".these" => self.last_values(),
            _ => {
                let score = |group: usize| self.groups[group].score(&self.noun);
                let best = all.clone().filter_map(score).max();
                all.filter(|&group| best.is_some() && score(group) == best)
                    .collect()
            }
        };
    }

    /// Puts a character in place of each `"?wall"`, if only one is said to stand for that.
    pub(super) fn apply_legend(&mut self) {
        let character = |found: &regex_lite::Captures<'_>| {
            let entries = self.legend.iter().filter_map(|entry| entry.split_once(' '));
            let own = entries.filter(|entry| shared_words(&found[1], entry.1).is_some());
            let mut own = own.map(|entry| entry.0.trim_matches('"'));
            match own.next().filter(|first| own.all(|other| other == *first)) {
                Some(character) => format!("\"{character}\""),
                None => "?".to_owned(),
            }
        };
        for claim in &mut self.claims {
            let text = regex!(r#""\?(\w+)""#).replace_all(&claim.text, character);
            claim.text = regex!(r"_\{{\((.*)\)\}}")
                .replace(&text, "_{$1}")
                .into_owned();
        }
    }

    /// The groups of the last line that names a value, or says how many it has.
    fn last_values(&self) -> Vec<usize> {
        let is_named = |&group: &usize| !self.groups[group].names.is_empty();
        let has_values = |line: &&Line| !line.is_implied || line.groups.iter().any(is_named);
        let line = self.lines.iter().rfind(has_values);
        line.map(|line| line.groups.clone()).unwrap_or_default()
    }
}

impl Group {
    /// How well the noun fits the description of one of the values.
    fn score(&self, noun: &str) -> Option<usize> {
        let is_single = !self.names.is_empty()
            && (self.count.as_ref()).is_none_or(|count| count.parse::<u8>().is_ok());
        // "The number of coins" is a single value, and "the coins" are not that value.
        let size = regex!(r"(number|amount|length|size|count|height|width)s? of|개수|의 수");
        let fits = |about: &&str| match is_single && size.is_match(about) {
            true => size.is_match(noun),
            false => !noun.starts_with("number of"),
        };
        let parts = self.descriptions().into_iter().filter(fits);
        parts.filter_map(|about| shared_words(noun, about)).max()
    }

    /// One description for each name, as in "the height and the width", or else one for all.
    fn descriptions(&self) -> Vec<&str> {
        let about = self.about.trim_start_matches([' ', ',', ':', '—', '-']);
        let parts = regex!(r" ?,? and | ?, ").split(about);
        let parts: Vec<&str> = parts
            .filter(|part| !regex!(r"^ *(respectively|correspondingly)").is_match(part))
            .collect();
        match parts.len() == self.names.len() {
            true => parts,
            false => vec![about],
        }
    }

    /// The names that the noun describes best. All, if they share their description.
    pub(super) fn names_for(&self, noun: &str) -> impl Iterator<Item = &Name> {
        let scores = self.descriptions().into_iter();
        let scores: Vec<_> = scores.map(|about| shared_words(noun, about)).collect();
        let is_best = move |at: usize| scores.len() == 1 || scores.get(at) == scores.iter().max();
        let names = self.names.iter().enumerate();
        names.filter(move |name| is_best(name.0)).map(|name| name.1)
    }
}

/// How many of the noun's words a description has. `None` if it lacks the main one: the weights in
/// "weights of the coins", but the coins in "number of coins".
fn shared_words(noun: &str, about: &str) -> Option<usize> {
    let stem = |word: &str| {
        let word = word.replace("ices", "ex");
        regex!(r"(\w{{3}})(ies|es|e|s|y)$")
            .replace(&word, "$1")
            .into_owned()
    };
    let about = about.replace("ices", "ex");
    let is_shared = |word: &&str| about.contains(&stem(word));
    let noun = regex!(r"^(number|value|length|size)s? of ").replace(noun, "");
    let main = regex!(r" (of|in) ")
        .split(&noun)
        .next()?
        .rsplit(' ')
        .next()?;
    let words = noun.split(' ').filter(|word| word.len() > 3);
    (!main.is_empty() && is_shared(&main)).then(|| words.filter(is_shared).count())
}
