//! Measures of numbers: ranges, lengths, order, and how they compare with each other.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::super::grammar::{Field, Unit, fingerprint};
use super::super::layout::Layout;
use super::super::roles::{Counted, Kind, Role};
use super::{Constant, Event, Measure, Span, Survey};

pub(super) fn measure(layout: &Layout, survey: &mut Survey) {
    for run in layout.runs.iter().filter(|run| run.counted_by.is_none()) {
        survey.note(run.field, Measure::Length(run.unit), run.len() as i64);
    }
    for ((_, field), words) in layout.columns() {
        let role = layout.role(field);
        if role.is_numeric() {
            values(layout, field, role, &words, survey);
        }
        if !role.single {
            order(layout, field, Span::Case, &words, survey);
            let same_line = |&a: &usize, &b: &usize| {
                a + 1 == b && layout.text.line_of(a) == layout.text.line_of(b)
            };
            for line in words.chunk_by(same_line).filter(|line| line.len() > 1) {
                order(layout, field, Span::Line, line, survey);
            }
        }
    }
    comparisons(layout, survey);
    rows(layout, survey);
}

fn values(layout: &Layout, field: Field, role: &Role, words: &[usize], survey: &mut Survey) {
    let numbers: Vec<i64> = words
        .iter()
        .filter_map(|&word| layout.text.number(word))
        .collect();
    let (Some(&least), Some(&most)) = (numbers.iter().min(), numbers.iter().max()) else {
        return;
    };
    let measure = match role.kind {
        Kind::Index { base, .. } => Measure::Amount(base),
        Kind::Count(Counted::Cases) => Measure::Length(Unit::Case),
        // Statements allow one query, but often no fewer than two of their main things.
        Kind::Count(Counted::Subject) => Measure::Amount(2),
        Kind::Count(Counted::Other) => Measure::Amount(1),
        _ => Measure::Value,
    };
    survey.note(field, measure, least);
    survey.note(field, measure, most);
    survey.event(
        field,
        Event::Zero,
        numbers.contains(&0) && role.least < 0 && role.most > 0 && role.most - role.least < 1000,
    );
    if role.least != role.most && role.kind != Kind::Count(Counted::Cases) {
        let odd = numbers.iter().filter(|&&number| number & 1 == 1).count();
        survey.note(
            field,
            Measure::Constant(Constant::Parity),
            i64::from(odd > 0),
        );
        survey.note(
            field,
            Measure::Constant(Constant::Parity),
            i64::from(odd == numbers.len()),
        );
        survey.event(
            field,
            Event::NoPowerOfTwo,
            numbers.iter().any(|number| number.count_ones() != 1),
        );
    }
}

fn order(layout: &Layout, field: Field, span: Span, words: &[usize], survey: &mut Survey) {
    let key = |word: usize| (layout.text.number(word), layout.text.word(word));
    let keys: Vec<_> = words.iter().map(|&word| key(word)).collect();
    let steps = |ordering| {
        keys.windows(2)
            .any(|pair| pair[0].cmp(&pair[1]) == ordering)
    };
    survey.event(field, Event::Rises(span), steps(Ordering::Less));
    survey.event(field, Event::Falls(span), steps(Ordering::Greater));
    survey.event(field, Event::RepeatsAtOnce(span), steps(Ordering::Equal));
    survey.event(
        field,
        Event::Repeats(span),
        keys.iter().collect::<HashSet<_>>().len() < keys.len(),
    );
    let end = |word: usize| fingerprint(layout.text.word(word));
    survey.note(
        field,
        Measure::Constant(Constant::First(span)),
        end(words[0]),
    );
    // The last of a sorted list of indices is its length, which is constant only by the generator's taste.
    if !matches!(layout.role(field).kind, Kind::Index { .. }) {
        survey.note(
            field,
            Measure::Constant(Constant::Last(span)),
            end(words[words.len() - 1]),
        );
    }
}

/// Each number against those before it on its line, and against the headers that it stayed below.
fn comparisons(layout: &Layout, survey: &mut Survey) {
    let mut headers: Vec<(Field, i64)> = Vec::new();
    let mut found = HashSet::new();
    for line in 0..layout.text.line_count() {
        let mut before: Vec<(Field, i64)> = Vec::new();
        for word in layout.text.words_on(line) {
            let (place, role) = (layout.places[word], layout.role_of(word));
            let Some(value) = layout.text.number(word).filter(|_| role.is_numeric()) else {
                continue;
            };
            if place.single {
                headers.retain(|header| header.0 < place.field);
            }
            for &(other, other_value) in if place.single { &headers } else { &before } {
                if other != place.field && are_comparable(role, layout.role(other)) {
                    found.insert((place.field, other, value.cmp(&other_value)));
                }
            }
            for &(count, ceiling) in &headers {
                let bounded = matches!(role.kind, Kind::Index { of, .. } if of == count);
                if (bounded && value == ceiling)
                    || (role.loosely_below.contains(&count) && value > ceiling)
                {
                    found.insert((place.field, count, value.cmp(&ceiling)));
                }
            }
            if place.single {
                headers.push((place.field, value));
            } else if before.last().is_none_or(|last| last.0 != place.field) {
                before.push((place.field, value));
            }
        }
    }
    for (field, other, ordering) in found {
        survey.event(field, Event::Compares(other, ordering), true);
    }
}

fn are_comparable(a: &Role, b: &Role) -> bool {
    match (a.kind, b.kind) {
        // Counts whose ranges lie apart, or that never vary, are the generator's separate choices.
        (Kind::Count(Counted::Cases), _) | (_, Kind::Count(Counted::Cases)) => false,
        (Kind::Count(_), Kind::Count(_)) => a.least < b.most && b.least < a.most,
        (Kind::Index { of: first, .. }, Kind::Index { of: second, .. }) => first == second,
        (Kind::Index { .. }, _) | (_, Kind::Index { .. }) => false,
        _ => a.single || a.kind == b.kind,
    }
}

fn rows(layout: &Layout, survey: &mut Survey) {
    for run in layout.runs.iter().filter(|run| run.unit == Unit::Row) {
        let mut lines = HashSet::new();
        let mut repeated = false;
        for line in run.extent.clone() {
            let words = layout.text.words_on(line);
            let Some(last) = words.clone().last().map(|word| layout.places[word].field) else {
                continue;
            };
            if last.tag != 0 {
                survey.note(
                    Field { column: 0, ..last },
                    Measure::Constant(Constant::Width),
                    words.len() as i64,
                );
            }
            repeated |= usize::from(last.column) + 1 == words.len()
                && words.len() > 1
                && !lines.insert(layout.text.line(line));
        }
        survey.event(run.field, Event::RepeatedRow, repeated);
    }
}
