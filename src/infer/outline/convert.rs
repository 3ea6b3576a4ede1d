//! From an outline to the layout of a format.

use std::collections::BTreeMap;

use super::{Count, Field, Line, Part, Shape};
use crate::format::{End, Expr, Format, Item, Kind, Operator, Repeat, Variable, VariableId};

/// Variables are numbered in the order in which they are read, and have no names yet.
pub(super) fn to_format(outline: &[Part], kind_of: &dyn Fn(Field) -> Kind) -> Format {
    let mut converter = Converter {
        kind_of,
        variables: Vec::new(),
        elements: BTreeMap::new(),
    };
    let layout = converter.parts(outline);
    Format {
        variables: converter.variables,
        layout,
        ..Format::default()
    }
}

struct Converter<'a> {
    kind_of: &'a dyn Fn(Field) -> Kind,
    variables: Vec<Variable>,
    /// How a count refers to each field.
    elements: BTreeMap<Field, Expr>,
}

impl Converter<'_> {
    fn parts(&mut self, parts: &[Part]) -> Vec<Item> {
        let mut items = Vec::new();
        for part in parts {
            let (count, body) = match part {
                Part::Line(line) => {
                    self.line(line, false, &mut items);
                    continue;
                }
                Part::Rows(count, line) => {
                    let mut body = Vec::new();
                    self.line(line, true, &mut body);
                    (count, body)
                }
                Part::Cases(count, body) => (count, self.parts(body)),
            };
            items.push(Item::Repeat(Repeat {
                is_cases: matches!(part, Part::Cases(..)),
                ..Repeat::new(self.end(count, "\n"), "", body)
            }));
        }
        items
    }

    fn line(&mut self, line: &Line, in_rows: bool, items: &mut Vec<Item>) {
        let field = |variant, column| Field {
            line: line.id,
            variant,
            column,
        };
        let (head, list) = match &line.shape {
            Shape::Columns(width) => (*width, None),
            Shape::List { head, count } => (*head, Some(count)),
            Shape::Text => {
                items.push(self.value(field(0, 0), Kind::String, in_rows));
                return Item::push_text(items, "\n");
            }
            Shape::Tagged(widths) => {
                let kinds = widths.iter().enumerate().map(|(variant, (tag, &width))| {
                    let mut kind = vec![Item::Literal(tag.clone())];
                    for field in (0..width).map(|column| field(variant, column)) {
                        Item::push_text(&mut kind, " ");
                        kind.push(self.value(field, (self.kind_of)(field), in_rows));
                    }
                    Item::push_text(&mut kind, "\n");
                    kind
                });
                return items.push(Item::choice(kinds));
            }
        };
        for column in 0..head + usize::from(list.is_some()) {
            if column > 0 {
                Item::push_text(items, " ");
            }
            let field = field(0, column);
            let value = self.value(field, (self.kind_of)(field), in_rows);
            items.push(match list.filter(|_| column == head) {
                None => value,
                Some(count) => Item::Repeat(Repeat::new(self.end(count, ""), " ", vec![value])),
            });
        }
        Item::push_text(items, "\n");
    }

    fn value(&mut self, field: Field, kind: Kind, in_rows: bool) -> Item {
        let id = VariableId(self.variables.len());
        self.variables.push(Variable {
            name: String::new(),
            kind,
            line: 0,
        });
        let subscripts = Vec::from_iter(in_rows.then_some(Expr::Index(0)));
        self.elements.insert(field, Expr::Element(id, subscripts));
        Item::Value(id)
    }

    fn end(&mut self, count: &Count, after_sentinel: &str) -> End {
        let binary =
            |operator, left, right| Expr::Binary(operator, Box::new(left), Box::new(right));
        match count {
            Count::Stated { field, times, plus } => {
                let Some(mut last) = self.elements.get(field).cloned() else {
                    return End::Open;
                };
                // A count is a number even if its digits happen to look like a string of some length.
                if let Expr::Element(id, _) = last {
                    self.variables[id.0].kind = Kind::Integer;
                }
                if *times != 1 {
                    last = binary(Operator::Multiply, Expr::Integer((*times).into()), last);
                }
                let amount = Expr::Integer(plus.abs().into());
                End::Last(match plus {
                    0 => last,
                    1.. => binary(Operator::Add, last, amount),
                    _ => binary(Operator::Subtract, last, amount),
                })
            }
            Count::Exactly(amount) => End::Last(Expr::Integer((*amount).into())),
            Count::RowNumber => End::Last(Expr::Index(0)),
            Count::Rest => End::Open,
            Count::Until(sentinel) => End::Sentinel(format!("{sentinel}{after_sentinel}")),
        }
    }
}
