//! The table of phrases, as parsed from `phrases.txt`. That file explains its own notation.

use std::collections::HashMap;

use winnow::ascii::space0;
use winnow::combinator::{alt, delimited, opt, preceded, repeat, separated};
use winnow::prelude::*;
use winnow::token::{one_of, take_till};

use super::tokens::tokens;
use crate::spec::token::Parsed;

#[derive(Clone, Debug)]
pub(super) enum Pattern {
    /// One token, by its number in the vocabulary.
    Word(usize),
    /// A list of phrases or a kind of token, by its number.
    List(usize),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Optional(Box<Pattern>),
    /// Any number of times.
    Repeat(Box<Pattern>),
    /// Takes nothing. It says whether the pattern must, or must not, come next.
    Ahead(bool, Box<Pattern>),
}

pub(super) struct Phrase {
    pub pattern: Pattern,
    /// Without one, a phrase means what its parts mean.
    pub meaning: Option<&'static str>,
    #[cfg(test)]
    pub example: Option<&'static str>,
}

#[derive(Default)]
pub(super) struct Table {
    /// Each list's name and phrases. A kind of token has no phrases.
    pub lists: Vec<(&'static str, Vec<Phrase>)>,
    pub vocabulary: HashMap<String, usize>,
}

impl Table {
    /// Panics if the text is malformed: it is a constant, and a test reads it.
    pub fn parse(text: &'static str) -> Self {
        let mut table = Self::default();
        let mut list = 0;
        for line in text
            .lines()
            .filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'))
        {
            let mut rest = line.trim();
            if !line.starts_with(' ') {
                let (name, words) = line.split_once(':').expect("a list has a name");
                (list, rest) = (table.list(name), words.trim());
            }
            let (rest, _example) = split(rest, "  # ");
            let (pattern, meaning) = split(rest, " ->");
            let meaning = meaning.or((!line.starts_with(' ')).then_some(""));
            if !pattern.is_empty() {
                let pattern = (|input: &mut &'static str| table.choice(input)).parse(pattern);
                table.lists[list].1.push(Phrase {
                    pattern: pattern.unwrap_or_else(|_| panic!("a malformed phrase: {line}")),
                    meaning,
                    #[cfg(test)]
                    example: _example,
                });
            }
        }
        table
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.lists.iter().position(|list| list.0 == name)
    }

    fn list(&mut self, name: &'static str) -> usize {
        self.find(name).unwrap_or_else(|| {
            self.lists.push((name, Vec::new()));
            self.lists.len() - 1
        })
    }

    fn choice(&mut self, input: &mut &'static str) -> Parsed<Pattern> {
        let sequence = repeat(
            1..,
            preceded(space0, |input: &mut &'static str| self.part(input)),
        );
        let sequences = separated(
            1..,
            sequence.map(|parts| join(parts, Pattern::Sequence)),
            " /",
        );
        sequences
            .map(|all| join(all, Pattern::Choice))
            .parse_next(input)
    }

    fn part(&mut self, input: &mut &'static str) -> Parsed<Pattern> {
        let before = opt(one_of(['!', '&'])).parse_next(input)?;
        let atoms =
            separated(1.., |input: &mut &'static str| self.atom(input), '|').parse_next(input)?;
        let part = Box::new(join(atoms, Pattern::Choice));
        Ok(
            match before.or(opt(one_of(['?', '*', '+'])).parse_next(input)?) {
                Some('?') => Pattern::Optional(part),
                Some('*') => Pattern::Repeat(part),
                Some('+') => Pattern::Sequence(vec![*part.clone(), Pattern::Repeat(part)]),
                Some(sign) => Pattern::Ahead(sign == '&', part),
                None => *part,
            },
        )
    }

    fn atom(&mut self, input: &mut &'static str) -> Parsed<Pattern> {
        if input.starts_with('(') {
            return delimited('(', |input: &mut &'static str| self.choice(input), ')')
                .parse_next(input);
        }
        if let Some(name) = opt(delimited('<', take_till(1.., '>'), '>')).parse_next(input)? {
            return Ok(Pattern::List(self.list(name)));
        }
        let bare = take_till(1.., [' ', '(', ')', '|', '?', '*', '+', '/', '<']);
        let text = alt((delimited('\'', take_till(1.., '\''), '\''), bare)).parse_next(input)?;
        Ok(
            match text.strip_suffix('~').filter(|stem| !stem.is_empty()) {
                Some(stem) => {
                    Pattern::Choice(vec![self.words(stem), self.words(&format!("{stem}s"))])
                }
                None => self.words(text),
            },
        )
    }

    fn words(&mut self, text: &str) -> Pattern {
        let words = tokens(text).into_iter().map(|token| {
            let next = self.vocabulary.len();
            Pattern::Word(*self.vocabulary.entry(token.text.to_owned()).or_insert(next))
        });
        join(words.collect(), Pattern::Sequence)
    }
}

fn split(text: &'static str, mark: &str) -> (&'static str, Option<&'static str>) {
    match text.split_once(mark) {
        Some((before, after)) => (before.trim(), Some(after.trim())),
        None => (text, None),
    }
}

fn join(mut parts: Vec<Pattern>, several: fn(Vec<Pattern>) -> Pattern) -> Pattern {
    if parts.len() == 1 {
        parts.remove(0)
    } else {
        several(parts)
    }
}
