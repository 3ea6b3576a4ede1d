//! From a parsed input to text.

use std::fmt::Write;

use super::evaluate::{At, Evaluator};
use super::int::Int;
use super::parsed::Parsed;
use super::schema::{Node, RepeatNode, Schema};
use super::tree::End;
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
        writer.nodes(&self.nodes, 0);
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
    fn nodes(&mut self, nodes: &'a [Node], turn: usize) {
        let input = self.evaluator.input;
        for node in nodes {
            match node {
                Node::Literal(text) if self.empty_list_at == Some(self.text.len()) => {
                    self.text.push_str(text.strip_prefix(' ').unwrap_or(text));
                }
                Node::Literal(text) => self.text.push_str(text),
                Node::Value(variable) => push_value(&mut self.text, &input.get(*variable, turn)),
                Node::Repeat(repeat) => self.repeat(repeat, turn),
                Node::Choice(choice, kinds) => {
                    let kind = kinds.get(input.kind(*choice, turn));
                    self.nodes(kind.map_or(&[], Vec::as_slice), turn);
                }
                Node::UnlessZero(condition, nodes) => {
                    let at = At {
                        case: self.case,
                        indices: &self.indices,
                    };
                    if self.evaluator.integer(condition, at) != Ok(0) {
                        self.nodes(nodes, turn);
                    }
                }
            }
        }
    }

    fn repeat(&mut self, repeat: &'a RepeatNode, parent_turn: usize) {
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
            self.nodes(&repeat.body, turn);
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
