//! The bounds that comparisons put on all values of a variable.

use super::evaluate::{At, Evaluator, shift_of};
use super::int::Int;
use super::schema::Schema;
use super::tree::{Expr, Item, Kind, Relation, Rule, VariableId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Lower,
    Upper,
}

#[derive(Clone, Debug)]
pub(crate) struct Bound {
    pub expr: Expr,
    /// How many strict comparisons lie between the variable and the expression.
    pub strict_links: i64,
}

impl Schema {
    /// The variable, if the expression stands for each of its values, as `N` and `A_{i,j}` do.
    pub(crate) fn whole_variable(&self, expr: &Expr) -> Option<VariableId> {
        let Expr::Element(variable, subscripts) = expr else {
            return None;
        };
        let is_free = |(position, one): (usize, &Expr)| {
            shift_of(one) == Some(0) && !subscripts[..position].contains(one)
        };
        let is_whole = subscripts.len() == self.dimensions(*variable).len()
            && subscripts.iter().enumerate().all(is_free);
        is_whole.then_some(*variable)
    }

    /// Follows chains: `1 <= L_i < R_i <= N` bounds `L` from above by `R_i` and by `N`.
    pub(crate) fn bounds(&self, variable: VariableId, side: Side) -> &[Bound] {
        self.facts(variable).bounds[side as usize].get_or_init(|| self.find_bounds(variable, side))
    }

    fn find_bounds(&self, variable: VariableId, side: Side) -> Vec<Bound> {
        let mut bounds = Vec::new();
        let mut reached = vec![(variable, 0)];
        let mut next = 0;
        while let Some(&(variable, links)) = reached.get(next) {
            next += 1;
            for (near, relation, far) in self.links(side) {
                if self.whole_variable(near) != Some(variable) {
                    continue;
                }
                let strict_links = links + i64::from(relation == Relation::Less);
                let expr = far.clone();
                bounds.push(Bound { expr, strict_links });
                // A variable that some turns lack does not pass its bounds on to the others.
                let passes_on = |other: &VariableId| {
                    let is_new = reached.iter().all(|known| known.0 != *other);
                    is_new && self.occurs_with(variable, *other)
                };
                let other = self.whole_variable(far).filter(passes_on);
                reached.extend(other.map(|other| (other, strict_links)));
            }
        }
        bounds
    }

    /// Each comparison that orders its sides, as what is bounded and what bounds it.
    fn links(&self, side: Side) -> impl Iterator<Item = (&Expr, Relation, &Expr)> {
        let links = self.format.rules().flat_map(move |rule| match rule {
            Rule::Compare(left, relation, right) => {
                let is_equal = *relation == Relation::Equal;
                let orders = |wanted| is_equal || side == wanted && *relation != Relation::NotEqual;
                [
                    orders(Side::Upper).then_some((left, *relation, right)),
                    orders(Side::Lower).then_some((right, *relation, left)),
                ]
            }
            _ => [None, None],
        });
        links.flatten()
    }

    fn occurs_with(&self, variable: VariableId, other: VariableId) -> bool {
        let ([own, theirs], variables) = (
            [variable, other].map(|it| self.facts(it)),
            &self.format.variables,
        );
        if theirs.choice.is_some() {
            let is_either = |item: &&Item| item.as_either().is_some_and(|it| it.0 == other);
            return own.choice == theirs.choice
                && variables[variable.0].line == variables[other.0].line
                && !Item::all(&self.format.layout).iter().any(is_either);
        }
        self.dimensions(other).is_empty()
            || self.scope(own.scope).end == self.scope(theirs.scope).end
    }
}

impl Evaluator<'_> {
    /// How many whole numbers lie from the lowest to the highest that these variables may be.
    pub(super) fn span(&self, variables: [VariableId; 2], case: usize) -> Option<Int> {
        let ends = |side| variables.map(|it| self.tightest(it, side, Some(case)));
        let ([a, b], [c, d]) = (ends(Side::Lower), ends(Side::Upper));
        Some(&(&c?.max(d?) - &a?.min(b?)) + &Int::ONE)
    }

    /// The tightest of the bounds that need no index: in one test case, or else of the constant ones.
    /// For a decimal it is scaled by 10^`max_places`.
    pub(crate) fn tightest(
        &self,
        variable: VariableId,
        side: Side,
        case: Option<usize>,
    ) -> Option<Int> {
        let scale = Int::power_of_ten(self.schema.kind(variable).max_places());
        let bounds = self.schema.bounds(variable, side).iter();
        let bounds = bounds.filter(|bound| case.is_some() || bound.expr.is_constant());
        let case = case.unwrap_or(0);
        let limits = bounds.filter_map(|bound| {
            let value = self.value(&bound.expr, At { case, indices: &[] }).ok()?;
            let (digits, places) = value.as_number()?;
            let (scaled, unit) = (&digits * &scale, Int::power_of_ten(places));
            // Rounding a strict bound outwards first makes the step that follows land inside it.
            let rounds_down = (side == Side::Upper) == (bound.strict_links == 0);
            let rounded = if places == 0 {
                scaled
            } else if rounds_down {
                scaled.div_floor(&unit)?
            } else {
                -&(-&scaled).div_floor(&unit)?
            };
            Some(match side {
                Side::Lower => &rounded + &bound.strict_links.into(),
                Side::Upper => &rounded - &bound.strict_links.into(),
            })
        });
        match side {
            Side::Lower => limits.max(),
            Side::Upper => limits.min(),
        }
    }
}

impl Kind {
    pub(crate) fn max_places(self) -> u32 {
        match self {
            // A format may allow any number of places.
            Self::Decimal { max_places, .. } => max_places.min(1000),
            _ => 0,
        }
    }
}
