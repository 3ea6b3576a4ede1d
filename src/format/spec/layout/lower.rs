//! From folded lines to the tree's items and variables.

use super::node::{Cell, Ending, Loop, Node, Sequence, height};
use super::{Block, Role, tag};
use crate::format::spec::arithmetic::binary;
use crate::format::spec::error::{Cause, Limit, SpecError};
use crate::format::spec::limits::MAX_LAYOUT_DEPTH;
use crate::format::spec::resolve::{Resolver, Rounding};
use crate::format::spec::scope::{INDEX_LETTERS, Scope, Slot, Spelling};
use crate::format::spec::term::{Head, Term};
use crate::format::tree::{End, Expr, Format, Item, Kind, Operator, Repeat, Variable, VariableId};

pub(super) fn lower(main: &[Cell], blocks: Vec<Block>) -> Result<(Format, Scope), SpecError> {
    let mut lowering = Lowering {
        blocks,
        ..Lowering::default()
    };
    let mut layout = Vec::new();
    lowering.cells(main, &mut layout)?;
    if let Some(block) = lowering.blocks.first() {
        return Err(Cause::UnusedBlock(block.name.clone()).at(block.line));
    }
    let mut variables = lowering.variables;
    for variable in touching_values(&layout) {
        variables[variable.0].kind = Kind::Character;
    }
    Ok((
        Format {
            variables,
            layout,
            ..Format::default()
        },
        lowering.scope,
    ))
}

#[derive(Default)]
struct Lowering {
    variables: Vec<Variable>,
    scope: Scope,
    /// Those that have not been used yet.
    blocks: Vec<Block>,
    /// The enclosing repeats that are not of cases, outermost first.
    frames: Vec<Frame>,
    /// How many of the frames lie outside the current block.
    outer_frames: usize,
    depth: usize,
    in_cases: bool,
    has_cases: bool,
    /// Variables of earlier kinds of the current query, which this kind may use again.
    reusable: Vec<VariableId>,
    /// Variables of other kinds, or of finished cases, which have no value here.
    out_of_reach: Vec<VariableId>,
}

struct Frame {
    span: usize,
    turn: Term,
    /// The index as the statement counts it.
    index: Expr,
}

impl Lowering {
    fn cells(&mut self, cells: &[Cell], items: &mut Vec<Item>) -> Result<(), SpecError> {
        for cell in cells {
            push_text(items, &cell.before);
            match &cell.node {
                Node::Value(term) => match self.block_named(term) {
                    Some(position) => self.block(position, items)?,
                    None => items.push(Item::Value(
                        self.variable(term, cell.line)
                            .map_err(|cause| cause.at(cell.line))?,
                    )),
                },
                Node::Line(line, None) => self.line(line, items)?,
                Node::Line(line, Some(condition)) => {
                    let condition = self
                        .expression(condition)
                        .map_err(|cause| cause.at(cell.line))?;
                    let mut body = Vec::new();
                    self.line(line, &mut body)?;
                    items.push(Item::UnlessZero(condition, body));
                }
                Node::Loop(repeat) => items.push(Item::Repeat(self.repeat(repeat, cell.line)?)),
                Node::Dots => return Err(Cause::UnmatchedDots.at(cell.line)),
            }
        }
        Ok(())
    }

    fn line(&mut self, line: &Sequence, items: &mut Vec<Item>) -> Result<(), SpecError> {
        let last = line.cells.last().filter(|_| line.after.is_empty());
        let ends_in_block = last.is_some_and(
            |cell| matches!(&cell.node, Node::Value(term) if self.block_named(term).is_some()),
        );
        if let (
            false,
            [
                Cell {
                    node: Node::Value(term),
                    line,
                    ..
                },
            ],
        ) = (ends_in_block, line.cells.as_slice())
            && let Some(name) = term
                .name()
                .filter(|name| Role::of(name) != Role::Other && !term.parts.is_empty())
            && ["case", "testcase", "query"].contains(&name.to_lowercase().as_str())
        {
            return Err(Cause::MissingBlock(name.to_owned()).at(*line));
        }
        self.cells(&line.cells, items)?;
        if !ends_in_block {
            push_text(items, &format!("{}\n", line.after));
        }
        Ok(())
    }

    fn block_named(&self, term: &Term) -> Option<usize> {
        let name = term.name()?;
        let same_role = |block: &Block| {
            Role::of(name) != Role::Other
                && Role::of(name) == Role::of(&block.name)
                && !term.parts.is_empty()
        };
        (self
            .blocks
            .iter()
            .position(|block| block.name.eq_ignore_ascii_case(name)))
        .or_else(|| self.blocks.iter().position(same_role))
    }

    fn nest(&mut self, line: usize) -> Result<(), SpecError> {
        self.depth += 1;
        if self.depth > MAX_LAYOUT_DEPTH {
            return Err(Cause::TooLarge(Limit::LayoutDepth).at(line));
        }
        Ok(())
    }

    fn block(&mut self, position: usize, items: &mut Vec<Item>) -> Result<(), SpecError> {
        let block = self.blocks.remove(position);
        if block.cells.is_empty() {
            return Err(Cause::MissingBlock(block.name).at(block.line));
        }
        self.nest(block.line)?;
        let outer_frames = std::mem::replace(&mut self.outer_frames, self.frames.len());
        let first_variable = VariableId(self.variables.len());
        let kinds: Vec<&[Cell]> = block
            .cells
            .chunk_by(|_, next| tag(next).is_none())
            .collect();
        if Role::of(&block.name) == Role::Queries && kinds.len() > 1 {
            items.push(Item::Choice(self.kinds(&kinds)?));
        } else {
            self.cells(&block.cells, items)?;
        }
        // `len(case)` counts the turns by a value that stands once in each.
        if self
            .scope
            .repeats
            .get(first_variable.0)
            .is_some_and(|repeats| repeats.len() == self.frames.len())
        {
            self.scope.add_full_name(&block.name, first_variable);
        }
        (self.outer_frames, self.depth) = (outer_frames, self.depth - 1);
        Ok(())
    }

    fn kinds(&mut self, kinds: &[&[Cell]]) -> Result<Vec<Vec<Item>>, SpecError> {
        let first = self.variables.len();
        let outer = std::mem::take(&mut self.reusable);
        let mut lowered = Vec::new();
        for kind in kinds {
            self.reusable = (first..self.variables.len()).map(VariableId).collect();
            let mut items = Vec::new();
            self.cells(kind, &mut items)?;
            lowered.push(items);
        }
        self.reusable = outer;
        self.out_of_reach
            .extend((first..self.variables.len()).map(VariableId));
        Ok(lowered)
    }

    fn repeat(&mut self, repeat: &Loop, line: usize) -> Result<Repeat, SpecError> {
        let block = match repeat.body.as_slice() {
            [only] if only.children().len() == 1 => {
                only.first_value().and_then(|term| self.block_named(term))
            }
            _ => None,
        };
        let is_cases = block.is_some_and(|block| Role::of(&self.blocks[block].name) == Role::Cases);
        let (first, end, index) = self.bounds(repeat).map_err(|cause| cause.at(line))?;
        let (mut body, first_variable) = (Vec::new(), self.variables.len());
        // A repeat and the block that it repeats are one level.
        let depth = self.depth;
        if block.is_none() {
            self.nest(line)?;
        }
        if is_cases {
            if self.has_cases || depth > 0 {
                return Err(Cause::NestedCases.at(line));
            }
            (self.has_cases, self.in_cases) = (true, true);
            self.cells(&repeat.body, &mut body)?;
            self.in_cases = false;
            self.out_of_reach
                .extend((first_variable..self.variables.len()).map(VariableId));
        } else {
            let turn = Head::Turn(height(&repeat.body)).alone();
            self.frames.push(Frame {
                span: self.scope.spans.len(),
                turn,
                index,
            });
            self.scope
                .add_span(first, &end, repeat.first.as_integer().is_none());
            self.cells(&repeat.body, &mut body)?;
            self.frames.pop();
        }
        self.depth = depth;
        Ok(Repeat {
            first,
            end,
            separator: repeat.separator.clone(),
            body,
            is_cases,
        })
    }

    /// The first index, the end, and the statement's index in terms of the tree's.
    fn bounds(&self, repeat: &Loop) -> Result<(i64, End, Expr), Cause> {
        let index = Expr::Index(self.frames.len());
        Ok(match (repeat.first.as_integer(), &repeat.ending) {
            (Some(first), Ending::Last(last)) => (first, End::Last(self.expression(last)?), index),
            (Some(first), Ending::Sentinel(text)) => (first, End::Sentinel(text.clone()), index),
            (Some(first), Ending::Open) => (first, End::Open, index),
            (None, Ending::Last(last)) => {
                let skipped = self.expression(&repeat.first.clone().plus(-1))?;
                let count = binary(Operator::Subtract, self.expression(last)?, skipped.clone())?;
                (1, End::Last(count), binary(Operator::Add, index, skipped)?)
            }
            (None, _) => return Err(Cause::UnmatchedDots),
        })
    }

    fn expression(&self, term: &Term) -> Result<Expr, Cause> {
        let (outer, inner) = self.frames.split_at(self.outer_frames);
        let letters = INDEX_LETTERS
            .iter()
            .zip(outer)
            .filter(|(letter, _)| !self.scope.has(letter));
        let mut indices: Vec<(Term, Expr)> = letters
            .map(|(letter, frame)| (Term::named(letter), frame.index.clone()))
            .collect();
        indices.extend(
            inner
                .iter()
                .map(|frame| (frame.turn.clone(), frame.index.clone())),
        );
        let mut implied = vec![None; self.scope.spans.len()];
        for (position, frame) in self.frames.iter().enumerate() {
            implied[frame.span] = Some(Expr::Index(position));
        }
        let mut term = term.clone();
        self.scope.separate_names(&mut term);
        let resolver = Resolver {
            scope: &self.scope,
            variables: &self.variables,
            indices,
            implied,
        };
        let expr = resolver.number(&term, Rounding::Plain)?;
        let is_unreachable = |variable: &VariableId| {
            self.out_of_reach.contains(variable) || self.reusable.contains(variable)
        };
        let unreachable = expr.variables().find(is_unreachable);
        match unreachable {
            Some(variable) => Err(Cause::UnknownName {
                name: self.variables[variable.0].name.clone(),
                nearest: None,
            }),
            None => Ok(expr),
        }
    }

    fn variable(&mut self, term: &Term, line: usize) -> Result<VariableId, Cause> {
        let base = term.name().unwrap_or_default();
        let slots: Vec<Slot> = (term
            .parts
            .iter()
            .map(|part| self.slot(part))
            .collect::<Option<_>>())
        .ok_or_else(|| Cause::WrongSubscripts(base.to_owned()))?;
        let labels: String = (slots.iter())
            .filter_map(|slot| match slot {
                Slot::Label(label) => Some(label.as_str()),
                Slot::Index(_) => None,
            })
            .collect();
        let name = format!("{base}{labels}");
        let repeats: Vec<usize> = self.frames.iter().map(|frame| frame.span).collect();
        let variable = match self
            .variables
            .iter()
            .position(|variable| variable.name == name)
            .map(VariableId)
        {
            Some(earlier)
                if self.reusable.contains(&earlier) && self.scope.repeats[earlier.0] == repeats =>
            {
                self.reusable.retain(|other| *other != earlier);
                earlier
            }
            Some(_) => return Err(Cause::NameUsedTwice(name)),
            None => {
                self.variables.push(Variable {
                    name: name.clone(),
                    kind: Kind::Integer,
                    line,
                });
                self.scope.repeats.push(repeats);
                self.scope.in_cases.push(self.in_cases);
                VariableId(self.variables.len() - 1)
            }
        };
        self.scope.add(Spelling {
            base: base.to_owned(),
            slots,
            variable,
        });
        self.scope.add_full_name(&name, variable);
        Ok(variable)
    }

    fn slot(&self, subscript: &Term) -> Option<Slot> {
        let inner =
            (self.outer_frames..self.frames.len()).find(|&at| self.frames[at].turn == *subscript);
        let outer = || {
            INDEX_LETTERS
                .iter()
                .take(self.outer_frames)
                .position(|letter| subscript.plain_name() == Some(letter))
        };
        inner
            .or_else(outer)
            .map(Slot::Index)
            .or_else(|| subscript.label().map(Slot::Label))
    }
}

fn push_text(items: &mut Vec<Item>, text: &str) {
    match items.last_mut() {
        Some(Item::Literal(previous)) => *previous += text,
        _ if text.is_empty() => {}
        _ => items.push(Item::Literal(text.to_owned())),
    }
}

/// Values with nothing between them can only be told apart if each is one character.
pub(in crate::format::spec) fn touching_values(items: &[Item]) -> Vec<VariableId> {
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
            Item::Choice(kinds) => {
                touching.extend(kinds.iter().flat_map(|kind| touching_values(kind)))
            }
            Item::UnlessZero(_, body) => touching.extend(touching_values(body)),
            Item::Value(_) | Item::Literal(_) => {}
        }
    }
    touching
}
