//! The lines of a spec that say where each value stands.

mod fold;
mod lower;
mod node;
mod unify;

use std::collections::BTreeSet;

use super::error::{Cause, Limit, SpecError};
use super::limits::MAX_LAYOUT_VALUES;
use super::query_kinds::QueryKind;
use super::scope::Scope;
use super::term::{Head, Term};
use crate::format::{Format, Item, VariableId};
use node::{Cell, Node};

/// The layout's lines as they are read: the main ones, then those of each block.
#[derive(Default)]
pub(super) struct LayoutLines {
    main: Vec<Cell>,
    blocks: Vec<Block>,
    size: usize,
}

/// The lines under a heading such as `case:`.
struct Block {
    name: String,
    line: usize,
    cells: Vec<Cell>,
}

impl LayoutLines {
    pub fn start_block(&mut self, name: &str, line: usize) {
        // Statements may announce a block in two sentences.
        if !self
            .blocks
            .last()
            .is_some_and(|block| block.name == name && block.cells.is_empty())
        {
            self.blocks.push(Block {
                name: name.to_owned(),
                line,
                cells: Vec::new(),
            });
        }
    }

    pub fn push(&mut self, text: &str, line: usize) -> Result<(), Cause> {
        let cell = node::read_line(text, line)?.ok_or_else(Cause::malformed)?;
        self.size += cell.children().len().max(1);
        if self.size > MAX_LAYOUT_VALUES {
            return Err(Cause::TooLarge(Limit::LayoutValues));
        }
        self.blocks
            .last_mut()
            .map_or(&mut self.main, |block| &mut block.cells)
            .push(cell);
        Ok(())
    }

    /// Gives these names a variable of their own in each kind of query: `v`, `v'`, `v''`.
    pub fn separate_kinds(&mut self, separate: &[&str]) -> Vec<QueryKind> {
        let mut kinds: Vec<QueryKind> = Vec::new();
        let blocks = self
            .blocks
            .iter_mut()
            .filter(|block| Role::of(&block.name) == Role::Queries);
        for cells in
            blocks.flat_map(|block| block.cells.chunk_by_mut(|_, next| tag(next).is_none()))
        {
            let own = |name: &str| {
                let earlier = kinds
                    .iter()
                    .filter(|kind| separate.contains(&name) && kind.has(name));
                (
                    name.to_owned(),
                    name.to_owned() + &"'".repeat(earlier.count()),
                )
            };
            let names = cells
                .iter()
                .flat_map(Cell::values)
                .filter_map(Term::name)
                .map(own)
                .collect();
            let kind = QueryKind {
                tag: tag(&cells[0]).unwrap_or_default().to_owned(),
                names,
            };
            cells
                .iter_mut()
                .for_each(|cell| cell.rewrite(&mut |term| kind.rename(term)));
            kinds.push(kind);
        }
        kinds
    }

    pub fn finish(mut self) -> Result<(Format, Scope), SpecError> {
        if self.main.is_empty() {
            return Err(Cause::NoLayout.at(0));
        }
        let all = || {
            self.main
                .iter()
                .chain(self.blocks.iter().flat_map(|block| &block.cells))
        };
        let written: Vec<Cell> = all().cloned().collect();
        for cells in std::iter::once(&mut self.main)
            .chain(self.blocks.iter_mut().map(|block| &mut block.cells))
        {
            restore_subscripts(cells, &written);
            *cells = fold::fold_lines(std::mem::take(cells))?;
        }
        lower::lower(&self.main, self.blocks)
    }
}

/// What a block's name says about it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Cases,
    Queries,
    Other,
}

impl Role {
    pub fn of(name: &str) -> Self {
        match name
            .to_lowercase()
            .trim_end_matches(|last: char| last.is_ascii_digit())
        {
            "case" | "test" | "testcase" | "dataset" => Self::Cases,
            "query" | "operation" | "command" | "event" => Self::Queries,
            _ => Self::Other,
        }
    }
}

/// The first text on the line that stands for itself. A line with one starts a kind of query.
fn tag(cell: &Cell) -> Option<&str> {
    let Node::Line(line, None) = &cell.node else {
        return None;
    };
    let texts = line
        .cells
        .iter()
        .map(|cell| &cell.before)
        .chain([&line.after]);
    texts.map(|text| text.trim()).find(|text| !text.is_empty())
}

/// Values with nothing between them can only be told apart if each is one character.
pub(super) fn touching_values(items: &[Item]) -> Vec<VariableId> {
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

fn restore_subscripts(lines: &mut [Cell], layout: &[Cell]) {
    let values: Vec<Term> = layout.iter().flat_map(Cell::values).cloned().collect();
    let is_dots = |cell: &Cell| matches!(cell.node, Node::Dots);
    let has_dots = lines
        .iter()
        .any(|line| is_dots(line) || line.children().iter().any(is_dots));
    let plain: BTreeSet<&str> = values.iter().filter_map(Term::plain_name).collect();
    let has_value = |name: &str, subscript: i64| {
        values.contains(&Head::Name(name.to_owned()).of(vec![Term::integer(subscript)]))
    };

    // `x1 ... xN` is a list if N is a value.
    let flat: BTreeSet<&str> = (plain
        .iter()
        .filter_map(|name| name.strip_suffix(['0', '1'])))
    .filter(|base| {
        has_dots
            && plain.iter().any(|name| {
                name.strip_prefix(base)
                    .is_some_and(|rest| plain.contains(rest))
            })
    })
    .collect();
    // `a_{11}` has two subscripts unless there is an `a_1` too.
    let packed: BTreeSet<&str> = (values.iter().filter_map(Term::name))
        .collect::<BTreeSet<_>>()
        .into_iter()
        .filter(|name| has_value(name, 11) && !has_value(name, 1))
        .collect();

    for line in lines {
        line.rewrite(&mut |term| {
            let Some(name) = term.name() else { return };
            if let [subscript] = term.parts.as_slice()
                && packed.contains(name)
                && let Some(parts) = subscript.unpacked()
            {
                term.parts = parts;
            } else if let Some((base, rest)) = flat
                .iter()
                .rev()
                .find_map(|base| Some((*base, term.plain_name()?.strip_prefix(base)?)))
            {
                let subscript = rest
                    .parse::<i32>()
                    .map(|number| Term::integer(number.into()))
                    .ok();
                if let Some(subscript) =
                    subscript.or_else(|| plain.contains(rest).then(|| Term::named(rest)))
                {
                    *term = Head::Name(base.to_owned()).of(vec![subscript]);
                }
            }
        });
    }
}
