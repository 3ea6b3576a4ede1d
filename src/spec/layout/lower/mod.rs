//! From folded lines to the tree's items and variables.

mod names;

use super::node::{Cell, Loop, Node, Sequence, height};
use super::{Block, Role, tag, touching_values};
use crate::format::{Expr, Format, Item, Kind, Repeat, Variable, VariableId};
use crate::spec::error::{Cause, Limit, SpecError};
use crate::spec::limits::MAX_LAYOUT_DEPTH;
use crate::spec::scope::{Queries, Scope};
use crate::spec::term::{Head, Term};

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
            Item::push_text(items, &cell.before);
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
            && let Some(name) = term.name().filter(|_| !term.parts.is_empty())
            && ["case", "testcase", "query"].contains(&name.to_lowercase().as_str())
        {
            return Err(Cause::MissingBlock(name.to_owned()).at(*line));
        }
        self.cells(&line.cells, items)?;
        if !ends_in_block {
            Item::push_text(items, &format!("{}\n", line.after));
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
            let kinds = self.kinds(&kinds)?;
            self.scope.queries.push(Queries::new(&block.name, &kinds));
            items.push(Item::choice(kinds));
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
            is_cases,
            ..Repeat::new(end, &repeat.separator, body)
        })
    }
}
