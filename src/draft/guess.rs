//! Bounds and alphabets from a few samples.

use crate::format::{End, Expr, Kind, Rule, Value, VariableId};
use crate::infer::bounds::{one_of, unstated_lengths};
use crate::infer::build::{constant, element, integer, magnitude, plus};
use crate::infer::profile::{Counted, Profile, Role};
use crate::infer::survey::Survey;

/// With room to spare, a size may reach a few times the largest seen, within these.
const ROOMY_SIZES: (i64, i64) = (30, 50);
const GROWTH: i64 = 5;
/// The bound of a number that neither samples nor a statement show.
const UNKNOWN_MAX: i64 = 100;
/// Numbers are codes, such as the cells of a map, if there are at most so many and they recur.
const MAX_CODES: usize = 5;
const RECURRENCE: usize = 6;
/// More different letters or digits than this, or fewer uses of each, suggest that all may occur.
const MAX_SYMBOLS: usize = 8;
const SYMBOL_RECURRENCE: usize = 3;

/// How far above the samples a guess may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Room {
    /// Far enough to find bugs.
    ToSpare,
    /// Not at all: the statement has a bound somewhere, and it may be tight.
    None,
}

/// `low <= subject <= high`.
pub(super) struct Bounds {
    pub subject: Expr,
    pub low: Expr,
    pub high: Expr,
}

/// The bounds of a number or of a string's length. `None` for one of a few words.
pub(super) fn bounds(survey: &Survey, variable: VariableId, room: Room) -> Option<Bounds> {
    let (schema, profile) = (survey.schema(), &survey.profiles[variable]);
    let mut subject = element(schema, variable);
    let seen = profile.integer_range();
    let (low, high) = match profile.role {
        Role::Word => return None,
        Role::Index { of, base } => {
            let low = seen.map_or(base, |seen| seen.0.min(base));
            (integer(low), plus(element(schema, of), base - 1))
        }
        Role::String { length } => {
            subject = magnitude(subject);
            match length {
                Some(length) => (element(schema, length), element(schema, length)),
                None => unstated_length(seen, profile.occurrences, room),
            }
        }
        Role::Count(counted) => {
            let (min, max) = seen.unwrap_or((2, UNKNOWN_MAX));
            let floor = if needs_two(survey, variable) { 2 } else { 1 };
            let high = match (counted, schema.dimensions(variable)) {
                (Counted::Cases, _) | (_, [_, ..]) => max,
                _ => size(max, room),
            };
            (integer(min.min(floor)), integer(high))
        }
        Role::Number => number(profile, room),
    };
    Some(Bounds { subject, low, high })
}

/// The bounds of each list whose length no value states.
pub(super) fn list_lengths(survey: &Survey, room: Room) -> impl Iterator<Item = Bounds> {
    unstated_lengths(survey.schema()).map(move |(scope, subject)| {
        let lengths = || survey.examples.lengths(scope).map(|length| length as i64);
        let (low, high) = unstated_length(
            lengths().min().zip(lengths().max()),
            lengths().count(),
            room,
        );
        Bounds { subject, low, high }
    })
}

/// The characters of a string, or the few words or numbers that a variable takes.
pub(super) fn choices(survey: &Survey, variable: VariableId) -> Option<Rule> {
    let (schema, profile) = (survey.schema(), &survey.profiles[variable]);
    match profile.role {
        Role::Word if schema.kind(variable) == Kind::String => {
            Some(one_of(schema, variable, &profile.first_values))
        }
        Role::Word | Role::String { .. } => Some(Rule::Alphabet(variable, alphabet(profile))),
        Role::Number => {
            let (min, max) = profile.integer_range()?;
            let has_gaps = |codes: &&[Value]| max.abs_diff(min) >= codes.len() as u64;
            codes(profile)
                .filter(has_gaps)
                .map(|codes| one_of(schema, variable, codes))
        }
        Role::Count(_) | Role::Index { .. } => None,
    }
}

/// With one thing only, a list of `N-1` would be empty, or an edge would have no two ends.
fn needs_two(survey: &Survey, count: VariableId) -> bool {
    let one_less = End::Last(plus(element(survey.schema(), count), -1));
    let mut edge_lists = survey.edge_lists.iter();
    survey
        .schema()
        .scopes
        .iter()
        .any(|scope| scope.end == one_less)
        || edge_lists.any(|edges| {
            edges.count == count && (edges.from.is_some() || lacks_root(survey, edges.to))
        })
}

fn lacks_root(survey: &Survey, parents: VariableId) -> bool {
    let schema = survey.schema();
    let first = schema.scope(schema.facts(parents).scope).first;
    matches!(survey.profiles[parents].role, Role::Index { base, .. } if first > base)
}

fn size(max_seen: i64, room: Room) -> i64 {
    match room {
        Room::ToSpare => max_seen
            .saturating_mul(GROWTH)
            .clamp(ROOMY_SIZES.0, ROOMY_SIZES.1)
            .max(max_seen),
        Room::None => max_seen,
    }
}

fn unstated_length(seen: Option<(i64, i64)>, times_seen: usize, room: Room) -> (Expr, Expr) {
    let (low, high) = match seen {
        None => (1, UNKNOWN_MAX),
        Some((min, max)) if min == max && times_seen >= 3 => (min, max),
        Some((min, max)) => (min.min(1), size(max, room)),
    };
    (integer(low), integer(high))
}

fn codes(profile: &Profile) -> Option<&[Value]> {
    let is_small = profile
        .integer_range()
        .is_some_and(|(min, max)| min >= -1 && max <= 9);
    profile
        .vocabulary(RECURRENCE)
        .filter(|codes| is_small && codes.len() <= MAX_CODES)
}

fn number(profile: &Profile, room: Room) -> (Expr, Expr) {
    let Some((min, max)) = &profile.range else {
        return (integer(1), integer(UNKNOWN_MAX));
    };
    let Some((low, high)) = profile.integer_range() else {
        return (constant(min), constant(max));
    };
    // Years, say, which lie close together far from 0.
    let is_narrow = low >= 1000 && high - low < low / 10 && profile.first_values.len() >= 2;
    if is_narrow || codes(profile).is_some() {
        return (integer(low), integer(high));
    }
    let rounded = |value: u64| match (room, value) {
        (Room::None, _) | (_, 0) => i128::from(value),
        (_, ..=9) => 9,
        _ => 10_i128.pow((value - 1).ilog10() + 1).min(i64::MAX.into()),
    };
    let extent = rounded(low.unsigned_abs().max(high.unsigned_abs()));
    match low {
        // A lone -1 is a mark more often than the start of the negative numbers.
        -1.. => (
            integer(low.min(1)),
            integer(rounded(high.max(0).unsigned_abs())),
        ),
        _ if room == Room::None => (integer(low), integer(high.max(0))),
        _ => (integer((-extent).min(low.into())), integer(extent)),
    }
}

fn alphabet(profile: &Profile) -> Vec<char> {
    let mut alphabet: Vec<char> = profile.characters.keys().copied().collect();
    for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
        let seen = profile.characters.range(class.clone());
        let (different, total) = (seen.clone().count(), seen.map(|seen| seen.1).sum::<usize>());
        // Letters among other signs are marks on a map.
        let is_text = 2 * total > profile.characters.values().sum();
        if is_text
            && different > 3
            && (different > MAX_SYMBOLS || total < SYMBOL_RECURRENCE * different)
        {
            alphabet.extend(class);
        }
    }
    // Names start with any capital.
    if alphabet.ends_with(&['x', 'y', 'z'])
        && alphabet
            .iter()
            .filter(|one| one.is_ascii_uppercase())
            .count()
            > 1
    {
        alphabet.extend('A'..='Z');
    }
    if alphabet.is_empty() {
        alphabet.extend('a'..='z');
    }
    alphabet.sort_unstable();
    alphabet.dedup();
    alphabet
}
