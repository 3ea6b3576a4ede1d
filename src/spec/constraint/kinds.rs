//! Constraints that make a value a string, a character or a decimal.

use num_bigint::BigInt;

use super::formula::{Claim, Formula, KIND_FUNCTIONS};
use crate::format::{
    Constraint, Expr, Format, Kind, Property, Relation, Rule, Schema, Variable, VariableId,
};
use crate::spec::error::{Cause, Limit};
use crate::spec::limits::MAX_DECIMAL_PLACES;
use crate::spec::scope::Scope;
use crate::spec::term::{Head, Term};

/// A decimal whose places are not stated.
const ANY_DECIMAL: Kind = Kind::Decimal {
    min_places: 0,
    max_places: 6,
};

fn decimals_argument(term: &Term) -> Option<&[Term]> {
    matches!(&term.head, Head::Call(name) if name == "decimals").then_some(&term.parts)
}

fn text_property(function: &str) -> Option<Property> {
    match function {
        "unpadded" => Some(Property::Unpadded),
        "balanced" => Some(Property::Balanced),
        _ => None,
    }
}

pub(super) fn declares_kind(formula: &Formula) -> bool {
    match &formula.claim {
        _ if !formula.premises.is_empty() => false,
        Claim::Alphabet(_) | Claim::OneOf(_) => true,
        Claim::Call(name) => {
            KIND_FUNCTIONS.contains(&name.as_str()) || text_property(name).is_some()
        }
        Claim::Chain(_) => formula
            .groups
            .iter()
            .flatten()
            .any(|term| decimals_argument(term).is_some()),
    }
}

pub(super) fn declare(
    formula: &Formula,
    scope: &Scope,
    variables: &mut [Variable],
) -> Result<Vec<Rule>, Cause> {
    if let Claim::Chain(_) = formula.claim {
        return declare_places(formula, scope, variables).map(|()| Vec::new());
    }
    let mut rules = Vec::new();
    for term in formula.groups[0].iter().flat_map(Term::members) {
        if formula.declares_integer() {
            scope.find(term)?;
            continue;
        }
        let id = scope.whole_variable(term)?;
        let is_position = scope.find(term)?.position.is_some();
        let variable = &mut variables[id.0];
        match &formula.claim {
            Claim::Alphabet(characters) => {
                set_kind(variable, Kind::String)?;
                rules.push(Rule::Alphabet(id, characters.clone()));
            }
            Claim::OneOf(items) if is_position || variable.kind == Kind::Character => {
                let characters = items
                    .iter()
                    .map(|item| item.parse::<char>().ok())
                    .collect::<Option<Vec<char>>>();
                let mut characters =
                    characters.ok_or_else(|| Cause::ConflictingKinds(variable.name.clone()))?;
                characters.sort_unstable();
                characters.dedup();
                set_kind(variable, Kind::String)?;
                rules.push(Rule::Alphabet(id, characters));
            }
            Claim::OneOf(items) => {
                let is_integer = |item: &String| {
                    item.parse::<BigInt>()
                        .is_ok_and(|number| number.to_string() == *item)
                };
                // `K in {1, N}` names a value, which a set cannot hold.
                if formula.may_list_names && items.iter().all(|item| scope.has(item))
                    || items.iter().any(|item| {
                        item.is_empty()
                            || item == "..."
                            || scope.has(item) && items.iter().any(is_integer)
                    })
                {
                    return Err(Cause::malformed());
                }
                if !items.iter().all(is_integer) && !matches!(variable.kind, Kind::Decimal { .. }) {
                    set_kind(variable, Kind::String)?;
                }
                rules.push(Rule::OneOf(id, items.clone()));
            }
            Claim::Call(name) if name == "decimal" => set_kind(variable, ANY_DECIMAL)?,
            Claim::Call(name) if name == "character" && !is_position => {
                set_kind(variable, Kind::Character)?
            }
            Claim::Call(name) => {
                set_kind(variable, Kind::String)?;
                rules.extend(text_property(name).map(|property| Rule::Each(property, id)));
            }
            Claim::Chain(_) => {}
        }
    }
    Ok(rules)
}

/// Of two compatible kinds the narrower stays.
fn set_kind(variable: &mut Variable, kind: Kind) -> Result<(), Cause> {
    match (variable.kind, kind) {
        (Kind::Integer, _) | (Kind::String, Kind::Character) => variable.kind = kind,
        (Kind::String | Kind::Character, Kind::String | Kind::Character)
        | (Kind::Decimal { .. }, Kind::Decimal { .. }) => {}
        _ => return Err(Cause::ConflictingKinds(variable.name.clone())),
    }
    Ok(())
}

/// `decimals(x) = 2`, or `1 <= decimals(x) <= 3`.
fn declare_places(
    formula: &Formula,
    scope: &Scope,
    variables: &mut [Variable],
) -> Result<(), Cause> {
    for (left, relation, right) in formula.links() {
        let (arguments, bound, is_upper) =
            match (decimals_argument(&left), decimals_argument(&right)) {
                (Some(arguments), None) => (arguments, &right, true),
                (None, Some(arguments)) => (arguments, &left, false),
                _ => return Err(Cause::malformed()),
            };
        let strict = i64::from(relation == Relation::Less);
        let bound = bound
            .as_integer()
            .filter(|_| relation != Relation::NotEqual)
            .map(|bound| {
                if is_upper {
                    bound - strict
                } else {
                    bound + strict
                }
            });
        let bound = bound
            .and_then(|bound| u32::try_from(bound).ok())
            .ok_or_else(Cause::malformed)?;
        if bound > MAX_DECIMAL_PLACES {
            return Err(Cause::TooLarge(Limit::DecimalPlaces));
        }
        for term in arguments {
            let variable = &mut variables[scope.whole_variable(term)?.0];
            set_kind(variable, ANY_DECIMAL)?;
            if let Kind::Decimal {
                min_places,
                max_places,
            } = &mut variable.kind
            {
                (*min_places, *max_places) = match relation {
                    Relation::Equal => (bound, bound),
                    _ if is_upper && bound < *min_places => return Err(Cause::NeverTrue),
                    _ if is_upper => (*min_places, bound),
                    _ => (bound, bound.max(*max_places)),
                };
            }
        }
    }
    Ok(())
}

/// Once all constraints are known: a string of length 1 is a character, and a character that is
/// bounded as a number and has no alphabet is a digit. So are those of an unpadded string, and
/// those of a balanced one are round brackets.
pub(super) fn settle_characters(format: &mut Format, scope: &Scope) {
    for variable in (0..format.variables.len()).map(VariableId) {
        let kind = &mut format.variables[variable.0].kind;
        if !matches!(kind, Kind::String | Kind::Character) {
            continue;
        }
        let dimensions = scope.repeats[variable.0].len();
        let each = Expr::Element(variable, (0..dimensions).map(Expr::Index).collect());
        let is_single = Rule::Compare(
            Expr::Magnitude(Box::new(each)),
            Relation::Equal,
            Expr::Integer(1.into()),
        );
        let mut parts = format
            .constraints
            .iter()
            .flat_map(|it| it.rule.sides())
            .flat_map(Expr::parts);
        let has_position = parts.any(|part| matches!(part, Expr::Element(own, subscripts) if *own == variable && subscripts.len() > dimensions));
        if let Some(position) = format
            .constraints
            .iter()
            .position(|constraint| constraint.rule == is_single)
            .filter(|_| !has_position)
        {
            *kind = Kind::Character;
            format.constraints.remove(position);
        }
        let has_alphabet = format.constraints.iter().any(|constraint| matches!(constraint.rule, Rule::Alphabet(own, _) | Rule::OneOf(own, _) if own == variable));
        let is_bound = |constraint: &&Constraint| {
            let sides = constraint.rule.sides();
            sides
                .iter()
                .any(|side| matches!(side, Expr::Element(own, _) if *own == variable))
                && sides.iter().any(|side| matches!(side, Expr::Integer(_)))
        };
        let default = format
            .constraints
            .iter()
            .find_map(|constraint| match constraint.rule {
                Rule::Each(Property::Balanced, own) if own == variable => {
                    Some(('('..=')', constraint.line))
                }
                Rule::Each(Property::Unpadded, own) if own == variable => {
                    Some(('0'..='9', constraint.line))
                }
                _ => is_bound(&constraint).then_some(('0'..='9', constraint.line)),
            });
        if let Some((alphabet, line)) = default.filter(|_| !has_alphabet) {
            let rule = Rule::Alphabet(variable, alphabet.collect());
            format.constraints.push(Constraint { rule, line });
        }
    }
}

/// A value that has nothing but bounds, one of them a fraction, is a decimal: `0.01 <= x <= 9.99`.
pub(super) fn settle_decimals(format: &mut Format) {
    let schema = Schema::new(format.clone());
    for id in schema
        .variables()
        .filter(|&id| schema.kind(id) == Kind::Integer && !schema.facts(id).states_length)
    {
        let own = format.rules().filter(|own| own.variables().contains(&id));
        let places = own.map(|own| match own.sides()[..] {
            [Expr::Decimal { places, .. }, Expr::Element(..)]
            | [Expr::Element(..), Expr::Decimal { places, .. }] => Some(*places),
            [Expr::Integer(_), Expr::Element(..)] | [Expr::Element(..), Expr::Integer(_)] => {
                Some(0)
            }
            _ => None,
        });
        if let Some(max_places @ 1..) = places
            .collect::<Option<Vec<u32>>>()
            .and_then(|all| all.into_iter().max())
        {
            format.variables[id.0].kind = Kind::Decimal {
                min_places: 0,
                max_places,
            };
        }
    }
}

/// Integers of which nothing is said but `1 <= |S|` or `|S| = N`, each with the line that says so.
/// They are more likely strings whose alphabet was left out.
pub(in crate::spec) fn likely_strings(format: &Format) -> Vec<(VariableId, usize)> {
    let is_bare = |variable: VariableId, expr: &Expr| matches!(expr, Expr::Element(own, _) if *own == variable);
    let is_measure =
        |variable, expr: &Expr| matches!(expr, Expr::Magnitude(inner) if is_bare(variable, inner));
    let parts: Vec<&Expr> = format
        .rules()
        .flat_map(Rule::sides)
        .flat_map(Expr::parts)
        .collect();
    let likely = |variable: VariableId| {
        let bare = parts.iter().filter(|part| is_bare(variable, part)).count();
        let measured = parts
            .iter()
            .filter(|part| is_measure(variable, part))
            .count();
        let bounds_below = |constraint: &&Constraint| match &constraint.rule {
            Rule::Compare(left, relation, right) => {
                is_measure(variable, right)
                    || *relation == Relation::Equal && is_measure(variable, left)
            }
            _ => false,
        };
        let is_listed = format
            .constraints
            .iter()
            .any(|constraint| matches!(constraint.rule, Rule::OneOf(own, _) if own == variable));
        let line = format.constraints.iter().find(bounds_below)?.line;
        (bare == measured && !is_listed).then_some((variable, line))
    };
    let integers = (0..format.variables.len())
        .filter(|&position| format.variables[position].kind == Kind::Integer);
    integers.map(VariableId).filter_map(likely).collect()
}
