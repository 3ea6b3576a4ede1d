//! What the bounds make of each number: its constant range, and the positions that it may name.

use super::schema::Schema;
use super::{End, Evaluator, Expr, Int, Kind, Parsed, Rule, ScopeId, Side, Value, VariableId};

/// The constant bounds of a variable. Those of a decimal are scaled by 10^`max_places`.
#[derive(Clone, Debug, Default)]
pub(crate) struct NumberRange {
    pub min: Option<Int>,
    pub max: Option<Int>,
}

impl NumberRange {
    pub(crate) fn clamp(&self, number: Int) -> Int {
        match (&self.min, &self.max) {
            (Some(min), _) if number < *min => min.clone(),
            (_, Some(max)) if number > *max => max.clone(),
            _ => number,
        }
    }

    /// The plainest number.
    pub(crate) fn origin(&self) -> Int {
        self.clamp(Int::ZERO)
    }
}

/// A variable whose values may be positions, such as a vertex or the end of an interval.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pointer {
    pub variable: VariableId,
    /// The variable that counts the positions.
    pub count: VariableId,
    /// The value that names the first position.
    pub base: i64,
    /// It is the higher of two, as `R` in `L <= R`.
    pub is_upper_end: bool,
}

impl Pointer {
    /// `None` for a value such as -1 that names no position.
    pub(crate) fn position(&self, value: &Value) -> Option<usize> {
        usize::try_from(value.to_i64()?.checked_sub(self.base)?).ok()
    }

    pub(crate) fn value(&self, position: usize) -> Value {
        Value::Integer(&Int::from(position) + &self.base.into())
    }
}

impl Schema {
    pub(crate) fn range(&self, variable: VariableId) -> &NumberRange {
        (self.facts(variable).range).get_or_init(|| constant_range(self, variable))
    }

    pub(crate) fn pointers(&self) -> &[Pointer] {
        let all = self.variables().flat_map(|one| self.pointers_of(one));
        self.pointers.get_or_init(|| all.collect())
    }

    /// A number from a range, as opposed to one of some listed values.
    pub(crate) fn is_number(&self, variable: VariableId) -> bool {
        matches!(self.kind(variable), Kind::Integer | Kind::Decimal { .. })
            && self.facts(variable).one_of.is_none()
    }

    /// Whether the length of a list or a string depends on the variable.
    pub(crate) fn is_length(&self, variable: VariableId) -> bool {
        self.facts(variable).is_length
    }

    /// A number as the integer that its range bounds. Further places are rounded down.
    pub(crate) fn scaled(&self, variable: VariableId, value: &Value) -> Option<Int> {
        value.scaled(self.kind(variable).max_places())
    }

    /// The reverse of [`Self::scaled`], within the variable's range.
    pub(crate) fn number(&self, variable: VariableId, scaled: Int) -> Value {
        let scaled = self.range(variable).clamp(scaled);
        match self.kind(variable) {
            kind @ Kind::Decimal { min_places, .. } => {
                Value::number(scaled, kind.max_places()).trimmed(min_places)
            }
            _ => Value::Integer(scaled),
        }
    }

    /// The input, if the text is legal.
    pub(crate) fn read_back(&self, text: &str) -> Option<Parsed> {
        let input = self.read(text).ok()?;
        self.check(&input).is_ok().then_some(input)
    }

    fn pointers_of(&self, variable: VariableId) -> Vec<Pointer> {
        if self.kind(variable) != Kind::Integer || self.is_length(variable) {
            return Vec::new();
        }
        let scope = self.facts(variable).scope;
        let own_count = |base| Some((self.count_of(scope)?, base));
        let first_vertex = self.scope(scope).first - i64::from(self.omits_root(scope));
        let by_rule = self.format.rules().filter_map(|rule| match rule {
            Rule::Permutation(one) if *one == variable => own_count(1),
            Rule::Parents(one) if *one == variable => own_count(first_vertex),
            _ => None,
        });
        let starts_at_one = self.range(variable).min >= Some(Int::ONE);
        let bounds = self.bounds(variable, Side::Upper);
        let by_bound = bounds.iter().filter_map(|bound| {
            if bound.expr.has_index() && bound.expr.is_constant() {
                return own_count(i64::from(
                    starts_at_one || first_vertex > 0 && bound.strict_links > 0,
                ));
            }
            let count = sole_variable(&bound.expr)?;
            let is_count = self.kind(count) == Kind::Integer
                && count != variable
                && self.path(variable).starts_with(self.path(count))
                && (self.dimensions(count).is_empty() || self.is_length(count));
            let reaches_count = bound.strict_links == 0 && matches!(bound.expr, Expr::Element(..));
            is_count.then_some((count, i64::from(starts_at_one || reaches_count)))
        });
        let is_element =
            |expr: &Expr| matches!(expr, Expr::Element(one, _) if self.facts(*one).scope == scope);
        let is_upper_end = self
            .bounds(variable, Side::Lower)
            .iter()
            .any(|bound| is_element(&bound.expr));
        let mut pointers: Vec<Pointer> = Vec::new();
        for (count, base) in by_rule.chain(by_bound) {
            if pointers.iter().all(|known| known.count != count) {
                pointers.push(Pointer {
                    variable,
                    count,
                    base,
                    is_upper_end,
                });
            }
        }
        pointers
    }

    /// The one variable that a repeat's length depends on.
    pub(crate) fn count_of(&self, scope: ScopeId) -> Option<VariableId> {
        match &self.scope(scope).end {
            End::Last(last) => sole_variable(last),
            End::Sentinel(_) | End::Open => None,
        }
    }
}

fn sole_variable(expr: &Expr) -> Option<VariableId> {
    let mut variables = expr.variables();
    variables
        .next()
        .filter(|&first| variables.all(|other| other == first))
}

fn constant_range(schema: &Schema, variable: VariableId) -> NumberRange {
    let empty = Parsed::new(schema);
    let evaluator = Evaluator::new(schema, &empty);
    let [min, max] =
        [Side::Lower, Side::Upper].map(|side| evaluator.tightest(variable, side, None));
    let min_length = schema.facts(variable).states_length.then_some(Int::ZERO);
    NumberRange {
        min: min.or(min_length),
        max,
    }
}
