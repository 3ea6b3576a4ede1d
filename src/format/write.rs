//! From a parsed input to text.

use std::fmt::Write;

use super::evaluate::{At, Evaluator};
use super::int::Int;
use super::parsed::Parsed;
use super::schema::Schema;
use super::tree::{End, Item, Repeat};
use super::value::Value;

impl Schema {
    /// Writes the turns that the input has, whatever lengths its values state.
    pub(crate) fn write(&self, input: &Parsed) -> String {
        let mut writer = Writer {
            evaluator: Evaluator::new(self, input),
            text: String::new(),
            case: 0,
            indices: Vec::new(),
            empty_list_at: None,
        };
        writer.items(&self.format.layout, 0);
        writer.text
    }
}

struct Writer<'a> {
    evaluator: Evaluator<'a>,
    text: String,
    case: usize,
    indices: Vec<i64>,
    /// Where an empty list began a line. No blank follows it.
    empty_list_at: Option<usize>,
}

impl<'a> Writer<'a> {
    fn items(&mut self, items: &'a [Item], turn: usize) {
        let input = self.evaluator.input;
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
                    let at = At {
                        case: self.case,
                        indices: &self.indices,
                    };
                    if self.evaluator.integer(condition, at) != Ok(0) {
                        self.items(items, turn);
                    }
                }
            }
        }
    }

    fn repeat(&mut self, repeat: &'a Repeat, parent_turn: usize) {
        let scope = self.evaluator.schema.scope(repeat.scope);
        let turns = self.evaluator.input.turns(repeat.scope, parent_turn);
        let depth = self.indices.len();
        for (offset, turn) in turns.clone().enumerate() {
            if offset > 0 {
                self.text.push_str(&repeat.separator);
            }
            if scope.is_cases {
                self.case = offset;
            } else {
                self.indices.push(scope.first.saturating_add(offset as i64));
            }
            self.items(&repeat.body, turn);
            self.indices.truncate(depth);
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
