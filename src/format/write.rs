//! From a parsed input to text.

use std::fmt::Write;

use super::int::Int;
use super::parsed::{Parsed, Position};
use super::schema::Schema;
use super::tree::{End, Item, Kind, Repeat};
use super::value::Value;

impl Schema {
    /// Writes the turns that the input has, whatever lengths its values state.
    pub(crate) fn write(&self, input: &Parsed) -> String {
        let mut writer = Writer {
            schema: self,
            input,
            text: String::new(),
            position: Position::default(),
            empty_list_at: None,
        };
        writer.items(&self.format.layout, 0);
        writer.text
    }

    /// Whether whatever is written reads back as it was. That is so for numbers between blanks in
    /// lists of stated lengths. Elsewhere a value can run into what follows it, or spell a sentinel.
    pub(crate) fn always_reads_back(&self) -> bool {
        let is_blank = |text: &str| text.trim_ascii().is_empty();
        let is_apart = |items: &[Item]| {
            let has_blank = |pair: &[Item]| pair.iter().any(|it| matches!(it, Item::Literal(_)));
            let is_lines =
                |item: &Item| matches!(item, Item::Repeat(it) if it.separator.is_empty());
            items
                .windows(2)
                .all(|pair| has_blank(pair) || is_lines(&pair[0]))
        };
        let is_plain = |item: &Item| match item {
            Item::Literal(text) => is_blank(text),
            Item::Value(variable) => self.kind(*variable) == Kind::Integer,
            Item::Repeat(it) => {
                let is_lines =
                    it.separator.is_empty() && matches!(it.body.last(), Some(Item::Literal(_)));
                matches!(it.end, End::Last(_))
                    && (is_lines || it.separator == " ")
                    && is_apart(&it.body)
            }
            Item::Choice(..) | Item::UnlessZero(..) => false,
        };
        is_apart(&self.format.layout) && Item::all(&self.format.layout).into_iter().all(is_plain)
    }
}

struct Writer<'a> {
    schema: &'a Schema,
    input: &'a Parsed,
    text: String,
    position: Position,
    /// Where an empty list began a line. No blank follows it.
    empty_list_at: Option<usize>,
}

impl<'a> Writer<'a> {
    fn items(&mut self, items: &'a [Item], turn: usize) {
        let input = self.input;
        for item in items {
            match item {
                Item::Literal(text) if self.empty_list_at == Some(self.text.len()) => {
                    self.text.push_str(text.strip_prefix(' ').unwrap_or(text));
                }
                Item::Literal(text) => self.text.push_str(text),
                Item::Value(variable) => push_value(&mut self.text, &input.get(*variable, turn)),
                Item::Repeat(repeat) => self.repeat(repeat, turn),
                Item::Choice(choice, kinds) => {
                    let kind = kinds.get(input.kind(*choice, turn));
                    self.items(kind.map_or(&[], Vec::as_slice), turn);
                }
                Item::UnlessZero(condition, items) => {
                    if self.position.evaluate(self.schema, input, condition) != Some(0) {
                        self.items(items, turn);
                    }
                }
            }
        }
    }

    fn repeat(&mut self, repeat: &'a Repeat, parent_turn: usize) {
        let turns = self.input.turns(repeat.scope, parent_turn);
        for (offset, turn) in turns.clone().enumerate() {
            if offset > 0 {
                self.text.push_str(&repeat.separator);
            }
            self.position.enter(repeat, offset);
            self.items(&repeat.body, turn);
            self.position.leave(repeat);
        }
        if let End::Sentinel(sentinel) = &repeat.end {
            if !turns.is_empty() {
                self.text.push_str(&repeat.separator);
            }
            self.text.push_str(sentinel);
        } else if turns.is_empty() && repeat.is_spaced_list() {
            if self.text.ends_with(' ') {
                self.text.pop();
            } else if self.text.is_empty() || self.text.ends_with('\n') {
                self.empty_list_at = Some(self.text.len());
            }
        }
    }
}

#[inline]
fn push_value(text: &mut String, value: &Value) {
    match value {
        Value::Character(character) => text.push(*character),
        Value::Integer(Int::Small(digit @ 0..=9)) => text.push(char::from(b'0' + *digit as u8)),
        // Writing to a string cannot fail.
        _ => write!(text, "{value}").unwrap_or(()),
    }
}
