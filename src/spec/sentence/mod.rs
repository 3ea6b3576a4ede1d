//! The one reader of sentences, for specs and statements. All that it knows of English and Korean is
//! in `phrases.txt`. This file finds the way to read a sentence that passes over the fewest words.

mod meaning;
mod table;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::LazyLock;

pub(crate) use self::meaning::bind;
use self::meaning::{fill, lines};
use self::table::{Pattern, Table};
use self::tokens::{Class, Token, tokens};
use super::pattern::regex;
use super::token::{is_hangul, quote, quoted};

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    Table::parse(concat!(
        include_str!("phrases.txt"),
        include_str!("function_phrases.txt")
    ))
});

/// A longer sentence is not read, since the time grows faster than its length.
const MAX_TOKENS: usize = 250;
/// What a token costs that is skipped as harmless, a filler, and one that is not understood.
const SKIPPED: u32 = 1;
const FILLER: u32 = 2;
const UNREAD: u32 = 3;
/// Added for a loose phrase, so that any other reading wins.
const LOOSE: u32 = 200;
/// Added once for a sentence with any token that is not understood.
const DOUBT: u32 = 1000;
/// A word that the table lacks may be a slip for one of these.
const OFTEN_MISSPELLED: [&str; 9] = [
    "coincide",
    "following",
    "description",
    "contains",
    "consists",
    "guaranteed",
    "integers",
    "length",
    "separated",
];

/// These may stand before any word or name of a phrase.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "the", "an", "a", "given", "also", "always", "indeed", "again", "still", "however", "just", "initially",
    "themselves",
];

/// What a normalized sentence says, by the list of phrases that is named: lines of the notation, and
/// marks that start with a dot. `phrases.txt` lists the marks.
pub(crate) fn read(list: &str, sentence: &str) -> Vec<String> {
    let mut reader = Reader::new(sentence);
    let count = reader.tokens.len();
    let list = TABLE.find(list).filter(|_| count <= MAX_TOKENS);
    let readings = list.map(|list| reader.list(list, 0)).unwrap_or_default();
    match readings.iter().find(|reading| reading.end == count) {
        Some(whole) => lines(&whole.meaning)
            .filter(|line| *line != "@")
            .map(str::to_owned)
            .collect(),
        None => vec![".unread".to_owned()],
    }
}

/// One way to read the tokens from some place up to `end`.
#[derive(Clone)]
struct Reading {
    end: usize,
    cost: u32,
    meaning: Rc<str>,
}

/// How far a pattern has come, and what the lists that it has passed mean.
#[derive(Clone)]
struct Progress {
    end: usize,
    cost: u32,
    parts: Vec<(usize, Rc<str>)>,
}

struct Reader<'a> {
    sentence: &'a str,
    tokens: Vec<Token<'a>>,
    /// Each token's number in the vocabulary.
    words: Vec<Option<usize>>,
    is_filler: Vec<bool>,
    /// For a list and a start, the cheapest reading to each end.
    known: HashMap<(usize, usize), Rc<[Reading]>>,
}

impl<'a> Reader<'a> {
    fn new(sentence: &'a str) -> Self {
        let tokens = tokens(sentence);
        let word = |token: &Token<'_>| {
            let text = token.text.to_lowercase();
            let is_typo = |word: &&str| {
                text.len() > 5
                    && text.len().abs_diff(word.len()) < 2
                    && strsim::osa_distance(&text, word) <= word.len() / 5
            };
            let meant = || {
                TABLE
                    .vocabulary
                    .get(OFTEN_MISSPELLED.into_iter().find(is_typo)?)
            };
            TABLE.vocabulary.get(&text).or_else(meant).copied()
        };
        let is_filler = |token: &Token<'_>| {
            token.class == Class::Word
                && FILLERS
                    .iter()
                    .any(|word| word.eq_ignore_ascii_case(token.text))
        };
        Self {
            sentence,
            is_filler: tokens.iter().map(is_filler).collect(),
            words: tokens.iter().map(word).collect(),
            tokens,
            known: HashMap::new(),
        }
    }

    fn list(&mut self, list: usize, start: usize) -> Rc<[Reading]> {
        if let Some(known) = self.known.get(&(list, start)) {
            return Rc::clone(known);
        }
        let (name, phrases) = &TABLE.lists[list];
        let mut readings = Vec::new();
        if phrases.is_empty() {
            let is_formula = ["name", "variable", "expr", "tuple"].contains(name);
            let at = if is_formula {
                self.after_fillers(start, None)
            } else {
                start
            };
            readings.extend(self.token(name, at).map(|reading| Reading {
                cost: reading.cost + FILLER * (at - start) as u32,
                ..reading
            }));
        }
        for phrase in phrases {
            for Progress { end, cost, parts } in self.matches(&phrase.pattern, start) {
                // Of two that cost the same, the earlier phrase wins.
                if !readings
                    .iter()
                    .any(|other| other.end == end && other.cost <= cost)
                {
                    readings.retain(|other| other.end != end);
                    let meaning = fill(
                        phrase.meaning.unwrap_or("<all>"),
                        &parts,
                        self.text(start, end),
                    )
                    .into();
                    readings.push(Reading { end, cost, meaning });
                }
            }
        }
        // The longest goes first, and so wins a tie.
        readings.sort_by_key(|reading| std::cmp::Reverse(reading.end));
        let readings: Rc<[Reading]> = readings.into();
        self.known.insert((list, start), Rc::clone(&readings));
        readings
    }

    /// The first token from `start` on that is the wanted word, or is no filler.
    fn after_fillers(&self, start: usize, wanted: Option<usize>) -> usize {
        let is_passed = |&at: &usize| self.is_filler[at] && self.words[at] != wanted;
        start + (start..self.tokens.len()).take_while(is_passed).count()
    }

    fn text(&self, start: usize, end: usize) -> &'a str {
        let offset = |at: usize| {
            self.tokens
                .get(at)
                .map_or(self.sentence.len(), |token| token.start)
        };
        self.sentence[offset(start)..offset(end)].trim_end()
    }

    fn matches(&mut self, pattern: &Pattern, start: usize) -> Vec<Progress> {
        let mut found = Vec::new();
        let from = Progress {
            end: start,
            cost: 0,
            parts: Vec::new(),
        };
        self.advance(pattern, &from, &mut found);
        found
    }

    /// Adds to `found` every place that the pattern leads to, by its cheapest way.
    fn advance(&mut self, pattern: &Pattern, from: &Progress, found: &mut Vec<Progress>) {
        let mut reach = |end: usize, cost: u32, part: Option<(usize, &Rc<str>)>| {
            let cost = from.cost + cost;
            if !found
                .iter()
                .any(|other| other.end == end && other.cost <= cost)
            {
                found.retain(|other| other.end != end);
                let mut parts = from.parts.clone();
                parts.extend(part.map(|(list, meaning)| (list, Rc::clone(meaning))));
                found.push(Progress { end, cost, parts });
            }
        };
        match pattern {
            Pattern::Word(word) => {
                let at = self.after_fillers(from.end, Some(*word));
                if self.words.get(at) == Some(&Some(*word)) {
                    reach(at + 1, FILLER * (at - from.end) as u32, None);
                }
            }
            Pattern::List(list) => {
                for Reading { end, cost, meaning } in self.list(*list, from.end).iter() {
                    reach(
                        *end,
                        *cost,
                        (!meaning.is_empty()).then_some((*list, meaning)),
                    );
                }
            }
            Pattern::Ahead(is_wanted, inner) => {
                if self.matches(inner, from.end).is_empty() != *is_wanted {
                    reach(from.end, 0, None);
                }
            }
            Pattern::Choice(all) => all.iter().for_each(|one| self.advance(one, from, found)),
            Pattern::Optional(inner) => {
                self.advance(inner, from, found);
                self.advance(&Pattern::Sequence(Vec::new()), from, found);
            }
            Pattern::Sequence(all) => match all.split_last() {
                None => reach(from.end, 0, None),
                Some((last, others)) => {
                    let mut places = vec![from.clone()];
                    for part in others {
                        for place in std::mem::take(&mut places) {
                            self.advance(part, &place, &mut places);
                        }
                    }
                    places
                        .iter()
                        .for_each(|place| self.advance(last, place, found));
                }
            },
            Pattern::Repeat(inner) => {
                let (mut places, mut next) = (vec![from.clone()], from.end);
                while let Some(place) = places
                    .iter()
                    .filter(|place| place.end >= next)
                    .min_by_key(|place| place.end)
                    .cloned()
                {
                    self.advance(inner, &place, &mut places);
                    next = place.end + 1;
                }
                places.sort_by_key(|place| std::cmp::Reverse(place.end));
                places
                    .iter()
                    .for_each(|place| self.advance(&Pattern::Sequence(Vec::new()), place, found));
            }
        }
    }

    /// The kinds of token that the table may name.
    fn token(&self, kind: &str, at: usize) -> Option<Reading> {
        let reading = |length, cost, meaning: &str| {
            Some(Reading {
                end: at + length,
                cost,
                meaning: meaning.into(),
            })
        };
        let Some(&Token { text, start, class }) = self.tokens.get(at) else {
            return reading(0, 0, "").filter(|_| ["end", "gap"].contains(&kind));
        };
        let inside = || {
            quoted(&mut { text }).map_or(text.to_owned(), |inside| {
                match inside.trim_matches(['`', '\'']) {
                    "" => inside,
                    bare => bare.to_owned(),
                }
            })
        };
        let is_single = |text: &str| text.chars().count() == 1 && !text.contains(is_hangul);
        match (kind, class) {
            ("gap", _) if !text.starts_with(is_hangul) || self.sentence[..start].ends_with(' ') => {
                reading(0, 0, "")
            }
            ("doubt", _) => reading(0, DOUBT, ".unread"),
            ("loosely", _) => reading(0, LOOSE, ".remark"),
            ("unread", _) => reading(1, UNREAD, ""),
            ("any", _) => reading(1, SKIPPED, ""),
            ("name", Class::Name)
            | ("constant", Class::Constant)
            | ("variable", Class::Name | Class::Expression)
            | ("expr", Class::Name | Class::Expression | Class::Constant) => reading(1, 0, text),
            ("tuple", Class::Expression)
                if text.starts_with('(') && text.ends_with(')') && text.contains(',') =>
            {
                reading(1, 0, text)
            }
            ("call", Class::Expression) if regex!(r"^[a-z]{{4,}}\(").is_match(text) => {
                reading(1, 0, text)
            }
            ("small", Class::Constant)
                if regex!(r"^(10\^?\{{? ?- ?\d+\}}?|1[eE]-\d+|0\.0+1)$").is_match(text) =>
            {
                reading(1, 0, text)
            }
            ("run-from-one", _) => reading(
                1,
                0,
                &regex!(r"^[({{] ?1, ?(?:2, ?(?:3, ?)?)?\.\.\. ?,? ?([^,]+)[)}}]$")
                    .captures(text)?[1],
            ),
            ("word", Class::Word) if self.words[at].is_none() && text.is_ascii() => {
                reading(1, SKIPPED, text)
            }
            ("any-word", Class::Word) if text.is_ascii() => reading(1, SKIPPED, text),
            ("tag", Class::Quoted) => {
                let inside = inside();
                let first = inside.split(' ').next()?;
                reading(
                    1,
                    0,
                    &if first.parse::<u32>().is_ok() {
                        first.to_owned()
                    } else {
                        quote(first)
                    },
                )
            }
            ("quoted", Class::Quoted) => reading(1, 0, &inside()),
            ("span", Class::Expression | Class::Constant)
                if text.len() <= 5
                    && text
                        .trim_matches(['(', ')'])
                        .split('-')
                        .map(str::trim)
                        .map(is_single)
                        .eq([true, true]) =>
            {
                reading(1, 0, &text.replace([' ', '(', ')'], ""))
            }
            ("char", _) if is_single(&inside()) && ![",", ";", "—"].contains(&text) => {
                reading(1, 0, &format!("\\{}", inside()))
            }
            ("item", Class::Quoted | Class::Sign)
                if text != "," && is_single(text) || class == Class::Quoted =>
            {
                reading(1, 0, &quote(&inside()))
            }
            ("item", _)
                if text.parse::<i64>().is_ok()
                    || is_single(text) && text != ","
                    || text.starts_with(|first: char| first.is_ascii_uppercase())
                        && text.chars().all(char::is_alphabetic) =>
            {
                reading(1, 0, text)
            }
            _ => None,
        }
    }
}
