//! Prints a layout.

use super::expression::{Names, subscripted};
use super::{ends_line, is_block, is_lines};
use crate::format::{End, Format, Item, Repeat};
use crate::spec::scope::INDEX_LETTERS;
use crate::spec::token::quote;

pub(super) fn text(format: &Format, names: &Names) -> String {
    let mut names = names.clone();
    (names.is_layout, names.indices) = (true, Vec::new());
    let mut printer = Printer::default();
    let mut lines = printer.lines(&format.layout, &names);
    for (name, block) in printer.blocks {
        lines.extend([String::new(), format!("{name}:")]);
        lines.extend(block);
    }
    lines.join("\n") + "\n"
}

#[derive(Default)]
struct Printer {
    blocks: Vec<(String, Vec<String>)>,
}

/// Finished lines, and the one in hand.
#[derive(Default)]
struct Page {
    lines: Vec<String>,
    line: String,
    /// Text that waits to be printed until it is known what follows it.
    text: String,
}

impl Page {
    fn write(&mut self, piece: &str) {
        let text = literal(&std::mem::take(&mut self.text), self.line.is_empty(), false);
        // An empty quotation keeps two touching names from reading as one.
        let would_join =
            text.is_empty() && self.line.ends_with(char::is_alphanumeric) && piece != "...";
        self.line += if would_join { "\"\"" } else { &text };
        self.line += piece;
    }

    fn write_text(&mut self, text: &str) {
        for piece in text.split_inclusive('\n') {
            self.text += piece.trim_end_matches('\n');
            if piece.ends_with('\n') {
                self.end_line();
            }
        }
    }

    fn end_line(&mut self) {
        let text = literal(&std::mem::take(&mut self.text), self.line.is_empty(), true);
        let line = std::mem::take(&mut self.line) + &text;
        self.lines
            .push(if line.is_empty() { quote("") } else { line });
    }

    fn is_mid_line(&self) -> bool {
        !self.line.is_empty() || !self.text.is_empty()
    }
}

/// Numbers and common punctuation stand as they are where they cannot be misread; the rest is quoted.
fn literal(text: &str, starts_line: bool, ends_line: bool) -> String {
    let has_odd_blanks = text.contains("  ")
        || starts_line && text.starts_with(' ')
        || ends_line && text.ends_with(' ');
    if has_odd_blanks {
        return quote(text);
    }
    let words: Vec<&str> = text.split(' ').collect();
    let word = |(position, word): (usize, &&str)| {
        let (is_first, is_last) = (position == 0, position + 1 == words.len());
        let stands_apart = (starts_line || !is_first) && (ends_line || !is_last);
        let is_number = word.parse::<i64>().is_ok() && !word.starts_with('+') && stands_apart;
        let is_inner = !(starts_line && is_first || ends_line && is_last);
        let is_punctuation = matches!(*word, "," | "]")
            || *word == "[" && (starts_line || !is_first)
            || matches!(*word, ":" | "/") && is_inner;
        if word.is_empty() || is_number || is_punctuation {
            (*word).to_owned()
        } else {
            quote(word)
        }
    };
    words
        .iter()
        .enumerate()
        .map(word)
        .collect::<Vec<_>>()
        .join(" ")
}

impl Printer {
    fn lines(&mut self, items: &[Item], names: &Names) -> Vec<String> {
        let mut page = Page::default();
        self.items(items, names, &mut page);
        if page.is_mid_line() {
            page.end_line();
        }
        page.lines
    }

    fn items(&mut self, items: &[Item], names: &Names, page: &mut Page) {
        let mut has_broken_line = false;
        for item in items {
            let value = item.as_either().map(|(variable, _)| Item::Value(variable));
            let item = value.as_ref().unwrap_or(item);
            match item {
                Item::Value(variable) => page.write(&names.each(*variable)),
                Item::Literal(text) if has_broken_line => {
                    page.write_text(text.strip_prefix('\n').unwrap_or(text))
                }
                Item::Literal(text) => page.write_text(text),
                Item::Repeat(repeat) if is_lines(repeat) && page.is_mid_line() => {
                    page.write(
                        &self.block("block", |printer| printer.repeated_lines(repeat, names)),
                    );
                    page.end_line();
                }
                Item::Repeat(repeat) if is_lines(repeat) => {
                    page.lines.extend(self.repeated_lines(repeat, names))
                }
                Item::Repeat(repeat) => self.list(repeat, names, page),
                Item::Choice(_, kinds) => {
                    page.write(&self.choice(kinds, names));
                    page.end_line();
                }
                Item::UnlessZero(condition, body) if ends_line(body) && !page.is_mid_line() => {
                    let mut lines = self.lines(body, names);
                    let line = match lines.len() {
                        1 if !matches!(body[0], Item::UnlessZero(..)) => lines.remove(0),
                        _ => self.block("block", |_| lines),
                    };
                    page.lines
                        .push(format!("{line} (if {} > 0)", names.expression(condition)));
                }
                Item::UnlessZero(_, body) => self.items(body, names, page),
            }
            has_broken_line =
                matches!(item, Item::Choice(..)) && !ends_line(std::slice::from_ref(item));
        }
    }

    /// Adds a block under a new name, and returns that name.
    fn block(&mut self, base: &str, lines: impl FnOnce(&mut Self) -> Vec<String>) -> String {
        let name = match self
            .blocks
            .iter()
            .filter(|(name, _)| name.starts_with(base))
            .count()
        {
            0 => base.to_owned(),
            earlier => format!("{base}{}", earlier + 1),
        };
        let position = self.blocks.len();
        self.blocks.push((name.clone(), Vec::new()));
        self.blocks[position].1 = lines(self);
        name
    }

    fn choice(&mut self, kinds: &[Vec<Item>], names: &Names) -> String {
        self.block("query", |printer| {
            kinds
                .iter()
                .flat_map(|kind| printer.lines(kind, names))
                .collect()
        })
    }

    fn repeated_lines(&mut self, repeat: &Repeat, names: &Names) -> Vec<String> {
        let block = is_block(repeat).then(|| {
            let mut inner = names.clone();
            if !repeat.is_cases {
                inner.indices.push(
                    INDEX_LETTERS
                        .get(names.indices.len())
                        .unwrap_or(&"?")
                        .to_string(),
                );
            }
            match repeat.body.as_slice() {
                [Item::Choice(_, kinds)] if !repeat.is_cases => self.choice(kinds, &inner),
                body => self.block(if repeat.is_cases { "case" } else { "block" }, |printer| {
                    printer.lines(body, &inner)
                }),
            }
        });
        let mut turn = |index: String| match &block {
            Some(name) => subscripted(name, &[index]),
            None => self.lines(&repeat.body, &at_index(names, index)).concat(),
        };
        let first = turn(repeat.first.to_string());
        let last = match &repeat.end {
            End::Last(last) => turn(names.expression(last)),
            End::Open => "EOF".to_owned(),
            End::Sentinel(text) => match text.strip_suffix('\n').unwrap_or(text) {
                "" => quote(""),
                line => literal(line, true, true),
            },
        };
        vec![first, "...".to_owned(), last]
    }

    fn list(&mut self, repeat: &Repeat, names: &Names, page: &mut Page) {
        self.items(
            &repeat.body,
            &at_index(names, repeat.first.to_string()),
            page,
        );
        // The text that closes one turn and opens the next is part of what stands around the dots.
        let opening = match repeat.body.first() {
            Some(Item::Literal(text)) => text.as_str(),
            _ => "",
        };
        let closing = page.text.clone();
        page.text += &format!("{}{opening}", repeat.separator);
        page.write("...");
        let last = match &repeat.end {
            End::Last(last) => names.expression(last),
            End::Open => "?".to_owned(),
            End::Sentinel(text) => return page.write_text(&format!("{}{text}", repeat.separator)),
        };
        page.text += &format!("{closing}{}", repeat.separator);
        self.items(&repeat.body, &at_index(names, last), page);
    }
}

fn at_index(names: &Names, index: String) -> Names {
    let mut names = names.clone();
    names.indices.push(index);
    names
}
