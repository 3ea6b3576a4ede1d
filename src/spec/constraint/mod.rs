//! The lines of a spec that say which values are legal.

mod call;
mod chain;
mod clauses;
mod formula;
mod indices;
mod kinds;
mod lists;

pub(super) use self::clauses::read;
use self::formula::Claim;
pub(super) use self::formula::Formula;
pub(super) use self::kinds::likely_strings;
use super::error::{Cause, Limit};
use super::limits::MAX_RULES;
use super::scope::Scope;
use super::term::{Head, Term};
use crate::format::{Constraint, Format};

/// The order in which formulas are applied, since each stage needs what the earlier ones settle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Kinds,
    Rules,
    /// Claims about "the graph", whose edges are known by their bounds.
    Graph,
}

impl Formula {
    pub fn declares_integer(&self) -> bool {
        matches!(&self.claim, Claim::Call(name) if name == "integer")
    }

    pub fn stage(&self) -> Stage {
        if kinds::declares_kind(self) {
            Stage::Kinds
        } else if matches!(self.claim, Claim::Call(_)) && self.groups[0] == [Head::Unknown.alone()]
        {
            Stage::Graph
        } else {
            Stage::Rules
        }
    }
}

pub(super) fn apply(
    mut formula: Formula,
    line: usize,
    format: &mut Format,
    scope: &Scope,
) -> Result<(), Cause> {
    if formula.stage() == Stage::Graph {
        let edges = call::find_edges(format, scope)?;
        formula.groups[0] = edges
            .map(|variable| Term::named(&format.variables[variable.0].name))
            .to_vec();
    }
    formula
        .terms_mut()
        .for_each(|term| scope.separate_names(term));
    for formula in lists::remove_dots(formula)? {
        if matches!(&formula.claim, Claim::Call(name) if name == "either") {
            call::either(&formula.groups[0], format, scope)?;
            continue;
        }
        for formula in indices::expand_labels(formula, scope)? {
            if formula
                .groups
                .iter()
                .map(|group| group.len().pow(2))
                .sum::<usize>()
                > MAX_RULES
            {
                return Err(Cause::TooLarge(Limit::Rules));
            }
            let resolver = indices::resolver(&formula, scope, &format.variables);
            let pairs = indices::check_ranges(&formula, &resolver)?;
            let rules = match &formula.claim {
                _ if formula.stage() == Stage::Kinds && pairs.is_empty() => {
                    kinds::declare(&formula, scope, &mut format.variables)?
                }
                Claim::Chain(_) => chain::rules(&formula, &pairs, &resolver)?,
                Claim::Call(function) => call::rules(function, &formula.groups[0], &resolver)?,
                Claim::Alphabet(_) | Claim::OneOf(_) => return Err(Cause::PartialRange),
            };
            for rule in rules {
                if !format
                    .constraints
                    .iter()
                    .any(|constraint| constraint.rule == rule)
                {
                    format.constraints.push(Constraint { rule, line });
                }
            }
            if format.constraints.len() > MAX_RULES {
                return Err(Cause::TooLarge(Limit::Rules));
            }
        }
    }
    Ok(())
}

pub(super) fn finish(format: &mut Format, scope: &Scope) {
    kinds::settle_characters(format, scope);
    kinds::settle_decimals(format);
    format.constraints.sort_by_key(|constraint| constraint.line);
}
