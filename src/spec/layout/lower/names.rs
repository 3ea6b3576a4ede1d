//! The names in a layout: declares its values, and looks up those that state a length.

use super::Lowering;
use crate::format::{End, Expr, Kind, Operator, Variable, VariableId};
use crate::spec::arithmetic::binary;
use crate::spec::error::Cause;
use crate::spec::layout::node::{Ending, Loop};
use crate::spec::resolve::{Resolver, Rounding};
use crate::spec::scope::{INDEX_LETTERS, Slot, Spelling};
use crate::spec::term::Term;

impl Lowering {
    /// The first index, the end, and the statement's index in terms of the tree's.
    pub(super) fn bounds(&self, repeat: &Loop) -> Result<(i64, End, Expr), Cause> {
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

    pub(super) fn expression(&self, term: &Term) -> Result<Expr, Cause> {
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

    pub(super) fn variable(&mut self, term: &Term, line: usize) -> Result<VariableId, Cause> {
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
