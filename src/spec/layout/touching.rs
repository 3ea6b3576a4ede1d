//! Values with no text between them.

use crate::format::{Item, VariableId};

/// Values with nothing between them can only be told apart if each is one character.
pub(in crate::spec) fn touching_values(items: &[Item]) -> Vec<VariableId> {
    fn edge(item: Option<&Item>, end: fn(&[Item]) -> Option<&Item>) -> Option<VariableId> {
        match item? {
            Item::Value(variable) => Some(*variable),
            Item::Repeat(repeat) => edge(end(&repeat.body), end),
            _ => None,
        }
    }
    let pair = |left, right| {
        edge(left, <[Item]>::last)
            .zip(edge(right, <[Item]>::first))
            .into_iter()
            .flat_map(<[VariableId; 2]>::from)
    };
    let mut touching: Vec<VariableId> = items
        .windows(2)
        .flat_map(|both| pair(both.first(), both.last()))
        .collect();
    for item in items {
        match item {
            Item::Repeat(repeat) => {
                touching.extend(
                    pair(repeat.body.last(), repeat.body.first())
                        .filter(|_| repeat.separator.is_empty()),
                );
                touching.extend(touching_values(&repeat.body));
            }
            Item::Choice(_, kinds) => {
                touching.extend(kinds.iter().flat_map(|kind| touching_values(kind)))
            }
            Item::UnlessZero(_, body) => touching.extend(touching_values(body)),
            Item::Value(_) | Item::Literal(_) => {}
        }
    }
    touching
}
