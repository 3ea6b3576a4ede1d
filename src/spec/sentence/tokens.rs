//! Cuts a normalized sentence into words, signs, quotations and whole expressions.

use crate::spec::grammar::FUNCTIONS;
use crate::spec::lines::PROSE_WORDS;
use crate::spec::pattern::regex;
use crate::spec::token::{is_hangul, is_letter, quoted};

/// After any other word, `a` is an article.
#[rustfmt::skip]
const AFTER_A_NAME: &[&str] = &[
    "and", "or", "is", "are", "of", "has", "have", "in", "with", "that", "which", "does", "will", "for", "to",
    "from", "over", "must", "can", "consists", "consisting", "contains", "containing", "denotes",
    "denoting", "representing", "separated", "integers", "lines", "mod", "through",
];
const MAX_DEPTH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    /// A word, or one syllable of Korean, whose endings attach to a word without a blank.
    Word,
    Sign,
    Quoted,
    /// A name with its subscripts.
    Name,
    /// An expression without names.
    Constant,
    Expression,
}

#[derive(Debug)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    pub class: Class,
}

pub(super) fn tokens(sentence: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token<'_>> = Vec::new();
    let mut rest = sentence.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = sentence.len() - rest.len();
        // A minus with a blank after it is a dash, unless a number has to come next.
        let expects_number = tokens
            .last()
            .is_none_or(|last| last.text.ends_with(['(', '<', '=', '>', ';']));
        let is_dash = rest.starts_with("- ") && !expects_number
            || first == '-' && sentence[..start].ends_with(is_letter);
        let mut scanner = Scanner {
            sentence,
            rest,
            names: 0,
        };
        let mut after = rest;
        let (class, after) = if !(first == '\'' && sentence[..start].ends_with(is_letter))
            && quoted(&mut after).is_ok()
        {
            (Class::Quoted, after)
        } else if !is_dash && scanner.expression(0).is_some() {
            let mut name = Scanner {
                sentence,
                rest,
                names: 0,
            };
            let class = match scanner.names {
                0 => Class::Constant,
                _ if name.name().is_some() && name.rest.len() == scanner.rest.len() => Class::Name,
                _ => Class::Expression,
            };
            (class, scanner.rest)
        } else if is_letter(first) {
            let after = rest.trim_start_matches(is_letter);
            let ending = ["'s", "'t"]
                .iter()
                .find_map(|ending| after.strip_prefix(ending));
            (Class::Word, ending.unwrap_or(after))
        } else {
            let sign = ["...", "<=", ">=", "!=", "=>"]
                .iter()
                .find_map(|sign| rest.strip_prefix(sign));
            let class = if is_hangul(first) {
                Class::Word
            } else {
                Class::Sign
            };
            (class, sign.unwrap_or(&rest[first.len_utf8()..]))
        };
        let text = &rest[..rest.len() - after.len()];
        tokens.push(Token { text, start, class });
        rest = after.trim_start();
    }
    tokens
}

/// Finds where an expression ends. What it means is left to the grammar of the notation.
#[derive(Clone, Copy)]
struct Scanner<'a> {
    sentence: &'a str,
    rest: &'a str,
    names: usize,
}

impl Scanner<'_> {
    /// Undoes the step if it fails.
    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        let mut copy = *self;
        step(&mut copy).map(|()| *self = copy)
    }

    fn take(&mut self, text: &str) -> Option<()> {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest)
    }

    fn take_spaced(&mut self, signs: &[&str]) -> Option<()> {
        let rest = self.rest.trim_start();
        let after = signs.iter().find_map(|sign| rest.strip_prefix(sign))?;
        self.rest = after.trim_start();
        Some(())
    }

    fn expression(&mut self, depth: usize) -> Option<()> {
        (depth < MAX_DEPTH).then_some(())?;
        self.attempt(|own| own.signed(depth))?;
        let next = |own: &mut Self| match own.take_spaced(&["+", "-", "*", "/", "%", "^", "mod "]) {
            Some(()) => own.signed(depth),
            // A factor without a sign. A bar there closes `|x|`.
            None if depth > 0 && own.rest.starts_with('|') => None,
            None if depth > 0 && regex!(r"^ (\(|[a-z]\b)").is_match(own.rest) => {
                own.take(" ").and_then(|()| own.operand(depth))
            }
            None => own.operand(depth),
        };
        while self.attempt(next).is_some() {}
        Some(())
    }

    fn signed(&mut self, depth: usize) -> Option<()> {
        self.take_spaced(&["-", "+"]);
        self.operand(depth)
    }

    fn operand(&mut self, depth: usize) -> Option<()> {
        let word = &self.rest[..self.rest.len() - self.rest.trim_start_matches(is_letter).len()];
        let after = &self.rest[word.len()..];
        if word == "sum"
            && (after.starts_with('_')
                || after.starts_with(" |")
                || after
                    .split(' ')
                    .nth(1)
                    .is_some_and(|next| next.contains('_')))
        {
            self.rest = after;
            ['_', '^']
                .into_iter()
                .for_each(|mark| while self.script(mark).is_some() {});
            self.rest = self.rest.trim_start();
            return self.expression(depth + 1);
        }
        if (word == "frac" || FUNCTIONS.contains(&word))
            && after.trim_start().starts_with(['(', '{'])
            && (word.len() <= 5 || !after.starts_with(' '))
        {
            let arguments = |own: &mut Self| {
                own.rest = &own.rest[word.len()..];
                (0..=usize::from(word == "frac")).try_for_each(|_| {
                    own.rest = own.rest.trim_start();
                    own.operand(depth + 1)
                })
            };
            // In "min and max (1 <= min < max)", they are names.
            return self.attempt(arguments).or_else(|| self.name());
        }
        let close = match self.rest.chars().next()? {
            '(' => ")",
            '{' => "}",
            '|' => "|",
            '0'..='9' => return self.number(),
            _ => return self.name(),
        };
        self.rest = self.rest[1..].trim_start();
        loop {
            self.take("...").or_else(|| self.expression(depth + 1))?;
            self.rest = self.rest.trim_start();
            if self.take(close).is_some() {
                return Some(());
            }
            self.take_spaced(&[","])
                .or(self.rest.starts_with("...").then_some(()))?;
        }
    }

    fn number(&mut self) -> Option<()> {
        let digits = |own: &mut Self| {
            own.rest
                .starts_with(|first: char| first.is_ascii_digit())
                .then(|| {
                    own.rest = own
                        .rest
                        .trim_start_matches(|next: char| next.is_ascii_digit());
                })
        };
        digits(self)?;
        for mark in [".", "e", "e-"] {
            self.attempt(|own| own.take(mark).and_then(|()| digits(own)));
        }
        Some(())
    }

    fn name(&mut self) -> Option<()> {
        self.rest.starts_with(is_letter).then_some(())?;
        let after = self
            .rest
            .trim_start_matches(|next: char| is_letter(next) || next.is_ascii_digit());
        let word = &self.rest[..self.rest.len() - after.len()];
        let before = &self.sentence[..self.sentence.len() - self.rest.len()];
        let next_word = after
            .strip_prefix(' ')
            .unwrap_or_default()
            .split(|next| !is_letter(next))
            .next()?;
        let is_name = if word.eq_ignore_ascii_case("a") && next_word.len() > 1 {
            AFTER_A_NAME.contains(&next_word)
                || regex!(r"^ (distinct |different |space-separated )?(integers|numbers)\b")
                    .is_match(after)
                || before.trim_end().ends_with(['<', '=', '>', '+', '*'])
        } else {
            word.chars().count() == 1
                || word.contains(|next: char| next.is_ascii_digit())
                || after.starts_with(['_', '[', '^'])
                || before.ends_with(|last: char| last.is_ascii_digit() || last == '{')
                    && word.len() == 2
                    && !["st", "nd", "rd", "th"].contains(&word)
                || word.len() == 2
                    && !PROSE_WORDS.contains(&word)
                    && regex!(r"(min|max) ?\([^)]*$").is_match(before)
                || self.is_compared(word)
        };
        // "x-coordinate" and "t-shirt" are words.
        let is_prefix = word.len() == 1
            && regex!(r"^-[a-z]{{4}}").is_match(after)
            && !after.starts_with("-digit");
        (is_name && !is_prefix && !word.contains(|next| ('\u{3000}'..='\u{9fff}').contains(&next)))
            .then_some(())?;
        self.rest = after
            .strip_prefix('\'')
            .filter(|rest| !rest.starts_with(is_letter))
            .unwrap_or(after);
        while self
            .script('_')
            .or_else(|| self.brackets('[', ']'))
            .is_some()
        {}
        self.names += 1;
        Some(())
    }

    /// A longer word is a name if the sentence has it beside a sign of comparison or a product.
    fn is_compared(&self, word: &str) -> bool {
        const SIGNS: [char; 6] = ['<', '>', '=', '!', '|', '*'];
        let is_beside_sign = |(at, _): (usize, &str)| {
            let (before, after) = (&self.sentence[..at], &self.sentence[at + word.len()..]);
            !before.ends_with(is_letter)
                && !after.starts_with(is_letter)
                && (before.trim_end().ends_with(&SIGNS[..3])
                    || before.ends_with(&SIGNS[4..]) && after.starts_with(&SIGNS[..])
                    || after.trim_start().starts_with(&SIGNS[..4])
                    || regex!(r"[<=] ?(\w+, ?)+$").is_match(before)
                        && regex!(r"^(, ?\w+)+ ?<").is_match(after))
        };
        !PROSE_WORDS.contains(&word) && self.sentence.match_indices(word).any(is_beside_sign)
    }

    fn script(&mut self, mark: char) -> Option<()> {
        self.attempt(|own| {
            own.rest = own.rest.strip_prefix(mark)?;
            own.brackets('{', '}')
                .or_else(|| own.brackets('(', ')'))
                .or_else(|| {
                    let after = own
                        .rest
                        .trim_start_matches(|next: char| is_letter(next) || next.is_ascii_digit());
                    (after.len() < own.rest.len()).then(|| own.rest = after)
                })
        })
    }

    fn brackets(&mut self, open: char, close: char) -> Option<()> {
        self.rest.starts_with(open).then_some(())?;
        let mut depth = 0;
        let end = self.rest.find(|next| {
            depth += i32::from(next == open) - i32::from(next == close);
            depth == 0
        })?;
        self.rest = &self.rest[end + 1..];
        Some(())
    }
}
