//! What each variable holds: a count, an index below some count, a plain number, or a string.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Index;

use super::build::{element, plus};
use super::examples::Examples;
use crate::format::{End, Kind, Schema, ScopeId, Value, VariableId};

/// A variable with more different values than this has no vocabulary.
const MAX_VOCABULARY: usize = 12;
/// An index comes at least this close to its bound, in the examples where that is large.
const TIGHT: f64 = 0.7;
const NEAR: f64 = 0.6;
/// With so many different bounds, only the upper third of them show how close an index comes.
const MANY_BOUNDS: usize = 6;
/// Fewer values than this stay below some number by chance.
const MIN_INDICES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Number,
    /// It states a length, or bounds an index.
    Count(Counted),
    /// It names one of the things that `of` counts, the first being `base`.
    Index {
        of: VariableId,
        base: i64,
    },
    /// Characters, as many as `length` states if anything does.
    String {
        length: Option<VariableId>,
    },
    /// One of a few words.
    Word,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counted {
    Cases,
    /// What the problem is about: the first thing counted, vertices, or a side of a grid.
    Main,
    /// Edges, queries and the like.
    Other,
}

/// What the examples show of one variable.
#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub role: Role,
    pub occurrences: usize,
    /// The lowest and highest number, or the shortest and longest length of a string.
    pub range: Option<(Value, Value)>,
    /// In ascending order. Complete if there are at most [`MAX_VOCABULARY`].
    pub first_values: Vec<Value>,
    /// How often each character occurs.
    pub characters: BTreeMap<char, usize>,
}

impl Profile {
    fn of(examples: &Examples, variable: VariableId) -> Self {
        let mut profile = Self {
            role: Role::Number,
            occurrences: 0,
            range: None,
            first_values: Vec::new(),
            characters: BTreeMap::new(),
        };
        let mut seen = HashSet::new();
        for value in examples.values(variable) {
            profile.occurrences += 1;
            if seen.len() <= MAX_VOCABULARY && seen.insert(value.clone()) {
                profile.first_values.push(value.clone());
            }
            let mut count = |character| *profile.characters.entry(character).or_default() += 1;
            let size = match &value {
                Value::Text(text) => {
                    text.as_str().chars().for_each(count);
                    Value::from(text.length() as i64)
                }
                &Value::Character(character) => {
                    count(character);
                    Value::from(1)
                }
                _ => value,
            };
            let (min, max) = profile.range.get_or_insert((size.clone(), size.clone()));
            if size.compare(min) == Some(Ordering::Less) {
                *min = size;
            } else if size.compare(max) == Some(Ordering::Greater) {
                *max = size;
            }
        }
        let values = &mut profile.first_values;
        values.sort_by(|a, b| a.compare(b).unwrap_or(Ordering::Equal));
        profile
    }

    /// Every value seen, if they are few and each recurs `times` times on average.
    pub(crate) fn vocabulary(&self, times: usize) -> Option<&[Value]> {
        let count = self.first_values.len();
        ((1..=MAX_VOCABULARY).contains(&count) && self.occurrences >= times * count)
            .then_some(&self.first_values)
    }

    pub(crate) fn integer_range(&self) -> Option<(i64, i64)> {
        let (min, max) = self.range.as_ref()?;
        Some((min.to_i64()?, max.to_i64()?))
    }

    pub(crate) fn is_numeric(&self) -> bool {
        matches!(
            self.role,
            Role::Number | Role::Count(_) | Role::Index { .. }
        )
    }
}

pub(crate) struct Profiles(Vec<Profile>);

impl Index<VariableId> for Profiles {
    type Output = Profile;

    fn index(&self, variable: VariableId) -> &Profile {
        &self.0[variable.0]
    }
}

impl Profiles {
    pub(crate) fn of(examples: &Examples) -> Self {
        let schema = &examples.schema;
        let variables = schema.variables();
        let mut profiles = Self(variables.map(|v| Profile::of(examples, v)).collect());
        for variable in schema.variables() {
            let role = profiles.role(examples, variable);
            profiles.0[variable.0].role = role;
            if let Role::Index { of: count, .. }
            | Role::String {
                length: Some(count),
            } = role
            {
                profiles.0[count.0].role = Role::Count(Counted::Main);
            }
        }
        let is_first_count = |&variable: &VariableId| {
            schema.dimensions(variable).is_empty()
                && matches!(profiles[variable].role, Role::Count(counted) if counted != Counted::Cases)
        };
        if let Some(first) = schema.variables().find(is_first_count) {
            profiles.0[first.0].role = Role::Count(Counted::Main);
        }
        profiles.find_tree_edges(examples);
        profiles.choose_bases(examples);
        profiles
    }

    fn role(&self, examples: &Examples, variable: VariableId) -> Role {
        let schema = &examples.schema;
        let mut counted = (0..schema.scopes.len())
            .map(ScopeId)
            .filter(|&scope| is_counted_by(schema, scope, variable));
        match (schema.kind(variable), counted.next()) {
            (_, Some(scope)) if schema.scope(scope).is_cases => Role::Count(Counted::Cases),
            (_, Some(scope)) => {
                let outside = schema.scope(scope).path.len() - schema.path(variable).len();
                Role::Count(if outside > 1 {
                    Counted::Main
                } else {
                    Counted::Other
                })
            }
            (Kind::Integer, _) => self
                .bound(examples, variable)
                .map_or(Role::Number, |of| Role::Index { of, base: 1 }),
            (Kind::Decimal { .. }, _) => Role::Number,
            (Kind::Character, _) => Role::Word,
            (Kind::String, _) => match self.stated_length(examples, variable) {
                None if self[variable].vocabulary(4).is_some() => Role::Word,
                // The same word each time, as in "a is b".
                None if self[variable]
                    .vocabulary(3)
                    .is_some_and(|words| words.len() == 1) =>
                {
                    Role::Word
                }
                length => Role::String { length },
            },
        }
    }

    /// The variable that states a string's length. One that counts nothing else is likelier.
    fn stated_length(&self, examples: &Examples, string: VariableId) -> Option<VariableId> {
        let states_length = |&other: &VariableId| {
            let mut pairs = examples.pairs(string, other).peekable();
            examples.schema.kind(other) == Kind::Integer
                && pairs.peek().is_some()
                && pairs.all(|(string, length)| {
                    string.as_text().map(|text| text.length() as i64) == length.to_i64()
                })
        };
        let candidates = examples.known_at(string).filter(states_length);
        candidates.min_by_key(|&other| examples.schema.facts(other).states_length)
    }

    /// The single number that the variable stays below most closely, if closely at all.
    fn bound(&self, examples: &Examples, variable: VariableId) -> Option<VariableId> {
        let schema = &examples.schema;
        self[variable]
            .integer_range()
            .filter(|range| range.0 >= -1)?;
        let is_single = schema.dimensions(variable).is_empty();
        let candidates = examples.known_at(variable).filter(|&other| {
            schema.kind(other) == Kind::Integer
                && schema.dimensions(other).is_empty()
                && match self[other].role {
                    Role::Count(counted) => counted != Counted::Cases,
                    _ => !is_single && self[other].role == Role::Number,
                }
        });
        let rated = candidates.filter_map(|other| {
            let mut path = schema.path(variable).iter();
            // Edges name vertices more often than they name edges.
            let counts_own_list = path.any(|&scope| is_counted_by(schema, scope, other));
            let is_unlikely = counts_own_list || self[other].role == Role::Number;
            (!is_unlikely || self[variable].occurrences >= MIN_INDICES).then_some(())?;
            let weight = if counts_own_list { 0.8 } else { 1.0 };
            Some((other, weight * closeness(examples, variable, other)?))
        });
        let best = rated.reduce(|best, next| if next.1 > best.1 { next } else { best });
        best.map(|best| best.0)
    }

    /// `N-1` rows that start with two numbers up to `N` are edges, however far below `N` they stay.
    fn find_tree_edges(&mut self, examples: &Examples) {
        let schema = &examples.schema;
        for (count, scope) in schema
            .variables()
            .flat_map(|v| schema.scopes.iter().map(move |scope| (v, scope)))
        {
            let is_vertex = |&end: &VariableId| {
                let is_in_range = |(end, count): (Value, Value)| {
                    (Some(0)..=count.to_i64()).contains(&end.to_i64())
                };
                schema.kind(end) == Kind::Integer
                    && matches!(self[end].role, Role::Number | Role::Index { .. })
                    && examples.pairs(end, count).all(is_in_range)
            };
            if scope.end == End::Last(plus(element(schema, count), -1))
                && let Some(ends) = scope
                    .variables
                    .get(..2)
                    .filter(|ends| ends.iter().all(is_vertex))
            {
                for end in ends
                    .iter()
                    .filter(|_| scope.choices.is_empty() && !examples.inputs.is_empty())
                {
                    self.0[end.0].role = Role::Index { of: count, base: 1 };
                }
            }
        }
    }

    /// Indices start at 0 if one is 0 and none reaches the count. Otherwise 0 is a mark, like -1.
    fn choose_bases(&mut self, examples: &Examples) {
        let indices: Vec<(VariableId, VariableId)> = (examples.schema.variables())
            .filter_map(|variable| match self[variable].role {
                Role::Index { of, .. } => Some((variable, of)),
                _ => None,
            })
            .collect();
        for count in indices.iter().map(|index| index.1).collect::<BTreeSet<_>>() {
            let own = indices.iter().filter(|index| index.1 == count);
            let pairs = || own.clone().flat_map(|index| examples.pairs(index.0, count));
            if pairs().any(|(index, _)| index.to_i64() == Some(0))
                && pairs().all(|(index, count)| index != count)
            {
                for index in own {
                    self.0[index.0.0].role = Role::Index { of: count, base: 0 };
                }
            }
        }
    }
}

pub(crate) fn is_counted_by(schema: &Schema, scope: ScopeId, count: VariableId) -> bool {
    matches!(&schema.scope(scope).end, End::Last(last) if last.variables().any(|stated| stated == count))
}

/// How close a variable comes to `bound` on average, if it never passes it and sometimes is tight.
fn closeness(examples: &Examples, variable: VariableId, bound: VariableId) -> Option<f64> {
    let mut largest = BTreeMap::new();
    for (value, bound) in examples.pairs(variable, bound) {
        let (value, bound) = (value.to_i64()?, bound.to_i64()?);
        (value <= bound).then_some(())?;
        let largest = largest.entry(bound).or_insert(value);
        *largest = value.max(*largest);
    }
    let telling = match largest.len() {
        few @ ..MANY_BOUNDS => few,
        many => many.div_ceil(3),
    };
    let ratios = largest.iter().rev().take(telling);
    let ratios =
        ratios.map(|(&bound, &value)| (value as f64 + 1.0) / (bound as f64 + 1.0).max(1.0));
    let mean = ratios.clone().sum::<f64>() / telling as f64;
    let is_tight = ratios.clone().any(|ratio| ratio >= TIGHT);
    // The few values of a sample come less close than a generator's many.
    let is_near = largest.len() < MANY_BOUNDS && mean >= NEAR;
    (is_near || (is_tight && mean >= TIGHT / 2.0)).then_some(mean)
}
