//! Guesses the bounds and alphabets of variables from examples, and raises them to a validator's.

use super::build::{at_most, between, constant, element, integer, magnitude, plus, with_rules};
use super::profile::{Counted, Profile, Role};
use super::survey::Survey;
use crate::format::{
    Aggregate, End, Expr, Format, Kind, Relation, Rule, Schema, ScopeId, Value, VariableId,
};

/// So many examples must agree on a minimum before it is taken for the problem's own.
pub(super) const MIN_WITNESSES: usize = 6;
/// A least size above this is more likely the choice of a generator than a rule of the problem.
const MAX_STATED_MINIMUM: i64 = 4;
/// The bound of a number that neither examples nor a statement show.
const UNKNOWN_MAX: i64 = 100;

/// How far a guess may go beyond the examples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slack {
    /// Only to lower sizes. For shrinking, where nothing else says what is legal.
    None,
    /// Down to 1, but not up: a statement has the upper bound somewhere, and it may be tight.
    Downward,
    /// Far enough in both directions to find bugs.
    Wide,
}

/// `low <= subject <= high`.
pub(crate) struct Bounds {
    pub subject: Expr,
    pub low: Expr,
    pub high: Expr,
}

impl Bounds {
    fn new(subject: Expr, (low, high): (i64, i64)) -> Self {
        let (low, high) = (integer(low), integer(high));
        Self { subject, low, high }
    }

    pub(super) fn rules(self) -> Vec<Rule> {
        between(self.low, self.subject, self.high)
    }
}

/// The bounds of a number or of a string's length. `None` for one of a few words.
pub(crate) fn bounds(survey: &Survey, variable: VariableId, slack: Slack) -> Option<Bounds> {
    let (schema, profile) = (survey.schema(), &survey.profiles[variable]);
    let (subject, seen) = (element(schema, variable), profile.integer_range());
    let has_witnesses = has_witnesses(survey, slack);
    // A generator that always makes three queries says nothing against one.
    let lowest = |floor: i64| match seen {
        Some((min, max)) if has_witnesses && min <= MAX_STATED_MINIMUM && min != max => min,
        Some((min, _)) => min.min(floor),
        None => floor,
    };
    Some(match profile.role {
        Role::Word if slack != Slack::Downward || schema.kind(variable) != Kind::String => {
            return None;
        }
        Role::Index { of, base } => Bounds {
            subject,
            low: integer(lowest(base)),
            high: plus(element(schema, of), base - 1),
        },
        Role::String { length: Some(of) } => Bounds {
            subject: magnitude(subject),
            low: element(schema, of),
            high: element(schema, of),
        },
        Role::Word | Role::String { length: None } => {
            let lengths = unstated_length(seen, profile.occurrences, has_witnesses, slack);
            Bounds::new(magnitude(subject), lengths)
        }
        // No example has a value of it, so a smaller input has none either.
        _ if slack == Slack::None && profile.range.is_none() => Bounds::new(subject, (0, 0)),
        Role::Count(counted) if seen.is_some() || profile.range.is_none() => {
            let max = seen.map_or(UNKNOWN_MAX, |seen| seen.1);
            // Statements allow one query, but often no fewer than two of their main things.
            let is_main = slack == Slack::None && counted == Counted::Main;
            let floor = 1 + i64::from(is_main || needs_two(survey, variable));
            let range = match (counted, schema.dimensions(variable)) {
                (Counted::Cases, _) => (lowest(1).min(1), max),
                (_, [_, ..]) => (lowest(floor), max),
                _ => (lowest(floor), size(max, slack)),
            };
            Bounds::new(subject, range)
        }
        Role::Count(_) | Role::Number => {
            let (low, high) = number(profile, slack);
            Bounds { subject, low, high }
        }
    })
}

/// The bounds of each list whose length no value states.
pub(crate) fn list_lengths(survey: &Survey, slack: Slack) -> impl Iterator<Item = Bounds> {
    unstated_lengths(survey.schema()).map(move |(scope, subject)| {
        let lengths = || survey.examples.lengths(scope).map(|length| length as i64);
        let seen = lengths().min().zip(lengths().max());
        let has_witnesses = has_witnesses(survey, slack) && !survey.schema().scope(scope).is_cases;
        let range = unstated_length(seen, lengths().count(), has_witnesses, slack);
        Bounds::new(subject, range)
    })
}

/// The characters of a string, or the few words or numbers that a variable takes.
pub(crate) fn choices(survey: &Survey, variable: VariableId, slack: Slack) -> Option<Rule> {
    let profile = &survey.profiles[variable];
    let one_of =
        |values: &[Value]| Rule::OneOf(variable, values.iter().map(Value::to_string).collect());
    match profile.role {
        Role::Word if survey.schema().kind(variable) == Kind::String => {
            Some(one_of(&profile.first_values))
        }
        Role::Word | Role::String { .. } => {
            Some(Rule::Alphabet(variable, alphabet(profile, slack)))
        }
        Role::Number => {
            let is_whole_range = |values: &&[Value]| {
                let range = profile.integer_range();
                range.is_some_and(|(min, max)| max.abs_diff(min) < values.len() as u64)
            };
            let values = match slack {
                Slack::None => profile.vocabulary(4),
                _ => codes(profile),
            };
            values.filter(|values| !is_whole_range(values)).map(one_of)
        }
        Role::Count(_) | Role::Index { .. } => None,
    }
}

/// The repeats whose length no value states, each with an expression for that length.
pub(crate) fn unstated_lengths(schema: &Schema) -> impl Iterator<Item = (ScopeId, Expr)> {
    let scopes = (1..schema.scopes.len()).map(ScopeId);
    scopes
        .filter(|&scope| !matches!(schema.scope(scope).end, End::Last(_)))
        .filter_map(|id| {
            let scope = schema.scope(id);
            let is_everywhere = scope.choices.is_empty();
            let &variable = scope.variables.first().filter(|_| is_everywhere)?;
            let dimensions = schema.dimensions(variable).len();
            // The length of a string in a test case would be its number of characters.
            (dimensions > 0 || schema.kind(variable) != Kind::String).then_some(())?;
            let outer = (0..dimensions.saturating_sub(1)).map(Expr::Index).collect();
            Some((id, Expr::Aggregate(Aggregate::Length, variable, outer)))
        })
}

fn has_witnesses(survey: &Survey, slack: Slack) -> bool {
    slack == Slack::None && survey.examples.inputs.len() >= MIN_WITNESSES
}

/// With a count of one, a list of `N-1` would be empty, or an edge would have no two ends.
fn needs_two(survey: &Survey, count: VariableId) -> bool {
    let schema = survey.schema();
    let one_less = End::Last(plus(element(schema, count), -1));
    let lacks_root = |parents: VariableId| {
        let first = schema.scope(schema.facts(parents).scope).first;
        matches!(survey.profiles[parents].role, Role::Index { base, .. } if first > base)
    };
    let mut edge_lists = survey.edge_lists.iter().filter(|it| it.count == count);
    schema.scopes.iter().any(|scope| scope.end == one_less)
        || edge_lists.any(|edges| edges.from.is_some() || lacks_root(edges.to))
}

/// A wide size reaches five times the largest seen, but at least 30 and at most 50.
fn size(max_seen: i64, slack: Slack) -> i64 {
    match slack {
        Slack::Wide => max_seen.saturating_mul(5).clamp(30, 50).max(max_seen),
        _ => max_seen,
    }
}

fn unstated_length(
    seen: Option<(i64, i64)>,
    times_seen: usize,
    has_witnesses: bool,
    slack: Slack,
) -> (i64, i64) {
    let Some((min, max)) = seen else {
        return (1, UNKNOWN_MAX);
    };
    let is_fixed = match slack {
        // A board or an alphabet. A longer constant length is the choice of a generator.
        Slack::None => has_witnesses && min == max && min <= 26,
        _ => min == max && times_seen >= 3,
    };
    if is_fixed || has_witnesses && min <= MAX_STATED_MINIMUM {
        (min, max)
    } else {
        (min.min(1), size(max, slack))
    }
}

/// A few digits that recur, such as the cells of a map.
fn codes(profile: &Profile) -> Option<&[Value]> {
    let (min, max) = profile.integer_range()?;
    let codes = profile.vocabulary(6)?;
    (min >= -1 && max <= 9 && codes.len() <= 5).then_some(codes)
}

fn number(profile: &Profile, slack: Slack) -> (Expr, Expr) {
    let Some((min, max)) = &profile.range else {
        return (integer(1), integer(UNKNOWN_MAX));
    };
    let Some((low, high)) = profile.integer_range().filter(|_| slack != Slack::None) else {
        return (constant(min), constant(max));
    };
    // Years, say, which lie close together far from 0.
    let is_narrow = low >= 1000 && high - low < low / 10 && profile.first_values.len() >= 2;
    if is_narrow || codes(profile).is_some() {
        return (integer(low), integer(high));
    }
    let rounded = |value: u64| match (slack, value) {
        (Slack::Wide, 1..=9) => 9,
        (Slack::Wide, 10..) => 10_i128.pow((value - 1).ilog10() + 1).min(i64::MAX.into()),
        _ => i128::from(value),
    };
    let extent = rounded(low.unsigned_abs().max(high.unsigned_abs()));
    match low {
        // A lone -1 is a mark more often than the start of the negative numbers.
        -1.. => (
            integer(low.min(1)),
            integer(rounded(high.max(0).unsigned_abs())),
        ),
        _ if slack == Slack::Downward => (integer(low), integer(high.max(0))),
        _ => (integer((-extent).min(low.into())), integer(extent)),
    }
}

fn alphabet(profile: &Profile, slack: Slack) -> Vec<char> {
    let mut alphabet: Vec<char> = profile.characters.keys().copied().collect();
    if slack == Slack::None {
        return alphabet;
    }
    for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
        let seen = profile.characters.range(class.clone());
        let (different, total) = (seen.clone().count(), seen.map(|seen| seen.1).sum::<usize>());
        // Letters among other signs are marks on a map.
        let is_text = 2 * total > profile.characters.values().sum();
        // Many different ones, or few uses of each, suggest that all may occur.
        if is_text && different > 3 && (different > 8 || total < 3 * different) {
            alphabet.extend(class);
        }
    }
    // Names start with any capital.
    let capitals = alphabet.iter().filter(|one| one.is_ascii_uppercase());
    if capitals.count() > 1 && alphabet.ends_with(&['x', 'y', 'z']) {
        alphabet.extend('A'..='Z');
    }
    if alphabet.is_empty() {
        alphabet.extend('a'..='z');
    }
    alphabet.sort_unstable();
    alphabet.dedup();
    alphabet
}

/// No longer list is generated to try a bound.
const MAX_TRIED_LENGTH: i64 = 2_000_000;
/// Only a higher constant can replace a name as a bound, as in `A_i <= N`.
const MAX_RELATED: i64 = 99;

/// A subject with a guessed bound on each side, and the positions of those two rules.
struct Guess {
    subject: Expr,
    rules: [usize; 2],
    /// `None` if it is a name. The examples may have kept below that by chance.
    high: Option<i64>,
}

/// Raises each upper bound to the one of `constants` at which a validator starts to reject inputs.
/// Where it rejects none, the statement may still have a bound, so the guess stays. `accepts` says
/// whether the validator takes any input of a format. Returns the rules that it confirmed.
pub(crate) fn widen<E>(
    format: &mut Format,
    mut constants: Vec<i64>,
    mut accepts: impl FnMut(Format) -> Result<bool, E>,
) -> Result<Vec<usize>, E> {
    constants.sort_unstable();
    let schema = Schema::new(format.clone());
    let guesses = guesses(&schema);
    let mut confirmed = Vec::new();
    for (
        position,
        Guess {
            subject,
            rules,
            high,
        },
    ) in guesses.iter().enumerate()
    {
        let variable = schema.whole_variable(subject);
        let is_list = variable.is_some_and(|variable| !schema.dimensions(variable).is_empty());
        let mut accepts_up_to = |value: i64| {
            let mut trial: Vec<Rule> = format.rules().cloned().collect();
            // Other sizes may have to follow, as edges do their vertices.
            for later in &guesses[position + 1..] {
                if let Some(high) = later.high {
                    trial[later.rules[1]] =
                        at_most(later.subject.clone(), integer(value.max(high)));
                }
            }
            let least = if is_list { value - value / 8 } else { value };
            trial[rules[0]] = at_most(integer(least), subject.clone());
            trial[rules[1]] = at_most(subject.clone(), integer(value));
            accepts(with_rules(format, trial))
        };
        let most = match variable {
            Some(variable) if !schema.facts(variable).is_length => i64::MAX / 2,
            _ => MAX_TRIED_LENGTH,
        };
        let higher = high.unwrap_or(MAX_RELATED) + 1..=most;
        let mut highest = None;
        for &constant in constants.iter().filter(|it| higher.contains(it)) {
            if !accepts_up_to(constant)? {
                break;
            }
            highest = Some(constant);
        }
        if let Some(high) = highest
            && !accepts_up_to(if is_list { 2 * high } else { high + 1 })?
        {
            format.constraints[rules[1]].rule = at_most(subject.clone(), integer(high));
            confirmed.extend(rules);
        }
    }
    Ok(confirmed)
}

/// Finds the pairs of rules that [`Bounds`] became.
fn guesses(schema: &Schema) -> Vec<Guess> {
    let pairs = schema.format.constraints.windows(2).enumerate();
    let guesses = pairs.filter_map(|(position, pair)| match (&pair[0].rule, &pair[1].rule) {
        (
            Rule::Compare(Expr::Integer(_), Relation::LessOrEqual, subject),
            Rule::Compare(same, Relation::LessOrEqual, high),
        ) if subject == same => Some(Guess {
            subject: subject.clone(),
            rules: [position, position + 1],
            high: match high {
                Expr::Integer(high) => Some(i64::try_from(high).ok()?.min(i64::MAX / 2)),
                Expr::Element(..) => None,
                _ => return None,
            },
        }),
        _ => None,
    });
    guesses.collect()
}
