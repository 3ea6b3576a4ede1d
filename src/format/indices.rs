//! Which lists the indices of a constraint run over.

use std::ops::ControlFlow;

use num_traits::ToPrimitive;

use super::evaluate::{At, Evaluator};
use super::schema::Schema;
use super::tree::{Expr, Operator, ScopeId, VariableId};

/// Nested loops that give each index of some expressions its values.
pub(super) struct IndexLoops<'a> {
    /// The test cases, if the expressions can differ between them.
    pub cases: Option<ScopeId>,
    pub loops: Vec<IndexLoop<'a>>,
}

/// `index + shift` runs over the dimension of `variable` that follows the subscripts `before`.
pub(super) struct IndexLoop<'a> {
    pub index: usize,
    pub variable: VariableId,
    pub before: &'a [Expr],
    pub shift: i64,
}

impl<'a> IndexLoops<'a> {
    pub(super) fn new(schema: &Schema, exprs: &[&'a Expr]) -> Self {
        let mut elements = Vec::new();
        for expr in exprs {
            collect_elements(schema, expr, &mut elements);
        }
        let mut loops: Vec<IndexLoop> = Vec::new();
        // A subscript such as `i + 1` gives the exact range. One such as `2*i` is the last resort.
        while let Some(next) =
            next_loop(&elements, &loops, true).or_else(|| next_loop(&elements, &loops, false))
        {
            loops.push(next);
        }
        let cases = elements
            .iter()
            .find_map(|(variable, _)| schema.cases_of(*variable));
        Self { cases, loops }
    }

    pub(super) fn index_count(&self) -> usize {
        self.loops
            .iter()
            .map(|one| one.index + 1)
            .max()
            .unwrap_or(0)
    }
}

impl<'a> Evaluator<'a> {
    /// Visits every test case and every value of the indices at which the elements of `exprs` may
    /// exist. Evaluating them there can still give [`Undefined::Missing`].
    pub(crate) fn for_each_index<B>(
        &self,
        exprs: &[&'a Expr],
        visit: &mut dyn FnMut(At) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let loops = IndexLoops::new(self.schema, exprs);
        let mut indices = vec![0; loops.index_count()];
        for case in 0..loops.cases.map_or(1, |cases| self.input.turn_count(cases)) {
            self.run_loops(&loops.loops, case, &mut indices, visit)?;
        }
        ControlFlow::Continue(())
    }

    pub(super) fn run_loops<B>(
        &self,
        loops: &[IndexLoop<'a>],
        case: usize,
        indices: &mut [i64],
        visit: &mut dyn FnMut(At) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Some((outer, inner)) = loops.split_first() else {
            return visit(At { case, indices });
        };
        let Ok(turn) = self.descend(outer.variable, outer.before, At { case, indices }) else {
            return ControlFlow::Continue(());
        };
        let (first, count) = match self
            .schema
            .dimensions(outer.variable)
            .get(outer.before.len())
        {
            Some(&scope) => (
                self.schema.scope(scope).first,
                self.input.turns(scope, turn).len(),
            ),
            None => {
                let string = self.input.get(outer.variable, turn);
                (1, string.as_text().map_or(0, |text| text.length()))
            }
        };
        for offset in 0..count as i64 {
            indices[outer.index] = first.saturating_add(offset).saturating_sub(outer.shift);
            self.run_loops(inner, case, indices, visit)?;
        }
        ControlFlow::Continue(())
    }
}

type Element<'a> = (VariableId, &'a [Expr]);

fn collect_elements<'a>(schema: &Schema, expr: &'a Expr, elements: &mut Vec<Element<'a>>) {
    match expr {
        // These have one value for the whole input.
        Expr::Total(_) => return,
        Expr::Aggregate(_, variable, _) if schema.aggregates_over_cases(*variable) => return,
        Expr::Element(variable, subscripts) | Expr::Aggregate(_, variable, subscripts) => {
            elements.push((*variable, subscripts));
        }
        _ => {}
    }
    for child in expr.children() {
        collect_elements(schema, child, elements);
    }
}

fn next_loop<'a>(
    elements: &[Element<'a>],
    loops: &[IndexLoop],
    must_be_exact: bool,
) -> Option<IndexLoop<'a>> {
    let free_index = |expr: &Expr| {
        expr.parts().into_iter().find_map(|part| match part {
            Expr::Index(index) if loops.iter().all(|one| one.index != *index) => Some(*index),
            _ => None,
        })
    };
    elements.iter().find_map(|&(variable, subscripts)| {
        let mut positions = subscripts.iter().enumerate();
        let (position, index) = positions.find_map(|(at, one)| Some((at, free_index(one)?)))?;
        let shift = shift_of(&subscripts[position]);
        (shift.is_some() || !must_be_exact).then(|| IndexLoop {
            index,
            variable,
            before: &subscripts[..position],
            shift: shift.unwrap_or(0),
        })
    })
}

/// The constant in `i`, `i + 1` or `i - 1`.
pub(super) fn shift_of(subscript: &Expr) -> Option<i64> {
    match subscript {
        Expr::Index(_) => Some(0),
        Expr::Binary(operator, left, right) => match (operator, &**left, &**right) {
            (Operator::Add, Expr::Index(_), Expr::Integer(shift))
            | (Operator::Add, Expr::Integer(shift), Expr::Index(_)) => shift.to_i64(),
            (Operator::Subtract, Expr::Index(_), Expr::Integer(shift)) => (-shift).to_i64(),
            _ => None,
        },
        _ => None,
    }
}
