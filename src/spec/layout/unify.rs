//! Finds the body of a repeat, given two of its turns.

use super::node::{Cell, Ending, Loop, Node, Sequence, height};
use crate::format::Operator;
use crate::spec::term::{Head, Term};

/// A repeat from the earlier turn to the later one, if they differ only as its index does.
pub(super) fn unify(earlier: &[Cell], later: &[Cell]) -> Option<Loop> {
    if earlier.len() != later.len()
        || earlier.first()?.first_value()?.head != later.first()?.first_value()?.head
    {
        return None;
    }
    let earlier: Vec<Cell> = earlier
        .iter()
        .zip(later)
        .map(|(cell, model)| shaped_like(cell, model))
        .collect();
    let later: Vec<Cell> = later
        .iter()
        .zip(&earlier)
        .map(|(cell, model)| shaped_like(cell, model))
        .collect();
    let (from, to) = (earlier[0].first_value()?, later[0].first_value()?);
    let slot = differing_slot(from, to)?;
    let turns = Turns {
        first: &from.parts[slot],
        last: &to.parts[slot],
        index: Head::Turn(height(&earlier)).alone(),
    };
    let mut body = turns.cells(&earlier, &later)?;
    body[0].before.clear();
    let ending = match turns.last.head {
        Head::Unknown => Ending::Open,
        _ => Ending::Last(turns.last.clone()),
    };
    Some(Loop {
        first: turns.first.clone(),
        ending,
        separator: String::new(),
        body,
    })
}

/// The turn after this one, for repeats that show only their first.
pub(super) fn next_turn(cells: &[Cell]) -> Vec<Cell> {
    let names: Vec<&Head> = cells
        .iter()
        .flat_map(Cell::values)
        .map(|value| &value.head)
        .collect();
    let mut next = cells.to_vec();
    for cell in &mut next {
        cell.rewrite(&mut |term| {
            if names.contains(&&term.head)
                && let Some(subscript) = term
                    .parts
                    .iter_mut()
                    .rfind(|part| !matches!(part.head, Head::Turn(_)))
            {
                *subscript = subscript.clone().plus(1);
            }
        });
    }
    next
}

/// The one subscript in which two values differ.
fn differing_slot(from: &Term, to: &Term) -> Option<usize> {
    if from.head != to.head || from.parts.len() != to.parts.len() {
        return None;
    }
    let mut slots = (0..from.parts.len())
        .filter(|&slot| from.parts[slot].offset_from(&to.parts[slot]) != Some(0));
    slots.next().filter(|_| slots.next().is_none())
}

/// The short rows of a triangle have no dots. This turns `A_{2,1} A_{2,2}` into a repeat, if the
/// model has one in that place.
fn shaped_like(cell: &Cell, model: &Cell) -> Cell {
    let reshaped = || {
        let (Node::Line(line, condition), Node::Line(model, _)) = (&cell.node, &model.node) else {
            return None;
        };
        let (start, pattern) = model
            .cells
            .iter()
            .enumerate()
            .find_map(|(position, cell)| match &cell.node {
                Node::Loop(inner) if inner.body.len() == 1 => Some((position, inner)),
                _ => None,
            })?;
        let end = (line.cells.len() + start + 1).checked_sub(model.cells.len())?;
        let run = line.cells.get(start..end)?;
        let sample = pattern.body[0].first_value()?;
        let slot = sample
            .parts
            .iter()
            .position(|part| part.head == Head::Turn(0))?;
        let subscript = |cell: &Cell| match &cell.node {
            Node::Value(term) if term.head == sample.head => term.parts.get(slot).cloned(),
            _ => None,
        };
        let subscripts: Vec<Term> = run.iter().map(subscript).collect::<Option<_>>()?;
        let mut value = run.first()?.first_value()?.clone();
        value.parts[slot] = Head::Turn(0).alone();
        let inner = Loop {
            first: subscripts.first()?.clone(),
            ending: Ending::Last(subscripts.last()?.clone()),
            separator: pattern.separator.clone(),
            body: vec![Cell {
                before: String::new(),
                node: Node::Value(value),
                line: cell.line,
            }],
        };
        let mut line = line.clone();
        line.cells.splice(
            start..end,
            [Cell {
                node: Node::Loop(Box::new(inner)),
                ..run[0].clone()
            }],
        );
        Some(Cell {
            node: Node::Line(line, condition.clone()),
            ..cell.clone()
        })
    };
    reshaped().unwrap_or_else(|| cell.clone())
}

struct Turns<'a> {
    first: &'a Term,
    last: &'a Term,
    index: Term,
}

impl Turns<'_> {
    fn cells(&self, earlier: &[Cell], later: &[Cell]) -> Option<Vec<Cell>> {
        if earlier.len() != later.len() {
            return None;
        }
        let mut cells = Vec::new();
        for (from, to) in earlier.iter().zip(later) {
            if !cells.is_empty() && from.before.trim() != to.before.trim() {
                return None;
            }
            cells.push(Cell {
                before: from.before.clone(),
                node: self.node(&from.node, &to.node)?,
                line: from.line,
            });
        }
        Some(cells)
    }

    fn node(&self, earlier: &Node, later: &Node) -> Option<Node> {
        Some(match (earlier, later) {
            (Node::Value(from), Node::Value(to)) => {
                let slot = differing_slot(from, to)?;
                let mut value = from.clone();
                let is_index = from.parts[slot].offset_from(self.first) == Some(0)
                    && to.parts[slot].offset_from(self.last) == Some(0);
                value.parts[slot] = is_index.then(|| self.index.clone())?;
                Node::Value(value)
            }
            (Node::Line(from, from_condition), Node::Line(to, to_condition)) => {
                let start = |line: &Sequence| line.cells.first().map(|cell| cell.before.clone());
                if start(from) != start(to) || from.after != to.after {
                    return None;
                }
                let condition = match (from_condition, to_condition) {
                    (None, None) => None,
                    (Some(from), Some(to)) => Some(self.term(from, to)?),
                    _ => return None,
                };
                let cells = self.cells(&from.cells, &to.cells)?;
                Node::Line(
                    Sequence {
                        cells,
                        after: from.after.clone(),
                    },
                    condition,
                )
            }
            (Node::Loop(from), Node::Loop(to)) => Node::Loop(Box::new(Loop {
                first: self.term(&from.first, &to.first)?,
                ending: match (&from.ending, &to.ending) {
                    (Ending::Last(from), Ending::Last(to)) => Ending::Last(self.term(from, to)?),
                    (Ending::Sentinel(from), Ending::Sentinel(to)) if from == to => {
                        Ending::Sentinel(from.clone())
                    }
                    (Ending::Open, Ending::Open) => Ending::Open,
                    _ => return None,
                },
                separator: from.separator.clone(),
                body: self.cells(&from.body, &to.body)?,
            })),
            _ => return None,
        })
    }

    /// A term that is `from` in the first turn and `to` in the last.
    fn term(&self, from: &Term, to: &Term) -> Option<Term> {
        if from.offset_from(to) == Some(0) {
            return Some(from.clone());
        }
        if from.head == to.head && from.parts.len() == to.parts.len() && !from.parts.is_empty() {
            let parts = from
                .parts
                .iter()
                .zip(&to.parts)
                .map(|(from, to)| self.term(from, to));
            if let Some(parts) = parts.collect() {
                return Some(from.head.clone().of(parts));
            }
        }
        let first = self.first.as_integer()?;
        let rise = to.fingerprint().wrapping_sub(from.fingerprint());
        let run = self.last.fingerprint().wrapping_sub(first);
        let slope = [1, -1, 2, -2, 3, 4]
            .into_iter()
            .find(|slope| run.wrapping_mul(*slope) == rise)?;
        let step = match slope.abs() {
            1 => self.index.clone(),
            factor => Term::binary(
                Operator::Multiply,
                Term::integer(factor),
                self.index.clone(),
            ),
        };
        let start = from.clone().plus(-slope * first);
        Some(match (slope > 0, start.as_integer()) {
            (true, Some(constant)) => step.plus(constant),
            (true, None) => Term::binary(Operator::Add, start, step),
            (false, _) => Term::binary(Operator::Subtract, start, step),
        })
    }
}
