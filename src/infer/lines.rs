//! The lines of a layout, each listed once however often it repeats.

use crate::format::{Item, VariableId};

#[derive(Clone, Debug, Default)]
pub(crate) struct LayoutLine {
    /// For lines of several kinds, those of all kinds.
    pub variables: Vec<VariableId>,
    pub has_list: bool,
    pub has_kinds: bool,
    /// Whether it is one of several rows. Being in a test case does not count.
    pub repeats: bool,
}

/// Leaves out the lines without a variable.
pub(crate) fn layout_lines(layout: &[Item]) -> Vec<LayoutLine> {
    let mut lines = vec![LayoutLine::default()];
    walk(layout, false, &mut lines);
    lines.retain(|line| !line.variables.is_empty());
    lines
}

fn walk(items: &[Item], repeats: bool, lines: &mut Vec<LayoutLine>) {
    for item in items {
        let current = lines.len() - 1;
        match item {
            &Item::Value(variable) => {
                lines[current].repeats |= repeats;
                lines[current].variables.push(variable);
            }
            Item::Literal(text) => lines.extend(text.contains('\n').then(LayoutLine::default)),
            Item::UnlessZero(_, body) => walk(body, repeats, lines),
            Item::Repeat(repeat) => {
                let is_list = !breaks_line(&repeat.body);
                lines[current].has_list |= is_list;
                walk(
                    &repeat.body,
                    repeats || !(is_list || repeat.is_cases),
                    lines,
                );
            }
            Item::Choice(_, kinds) => {
                let line = &mut lines[current];
                (line.has_kinds, line.repeats) = (true, repeats);
                let kinds = kinds.iter().flat_map(|kind| layout_lines(kind));
                for variable in kinds.flat_map(|kind| kind.variables) {
                    if !line.variables.contains(&variable) {
                        line.variables.push(variable);
                    }
                }
                lines.push(LayoutLine::default());
            }
        }
    }
}

fn breaks_line(items: &[Item]) -> bool {
    items.iter().any(|item| match item {
        Item::Value(_) => false,
        Item::Literal(text) => text.contains('\n'),
        Item::Repeat(repeat) => breaks_line(&repeat.body),
        Item::UnlessZero(_, body) => breaks_line(body),
        Item::Choice(_, kinds) => kinds.iter().any(|kind| breaks_line(kind)),
    })
}
