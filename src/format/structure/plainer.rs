//! Lower numbers and plainer characters, in an input of the same shape.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::draft::Draft;
use super::layout::Layout;
use super::roles::{Kind, Role};
use super::text::weight;

/// How many plainer characters or words are tried in one place.
const CHOICES: usize = 3;

#[derive(Clone, Debug)]
pub(super) enum Rewrite {
    /// One new word for all of these.
    Words(Vec<usize>, String),
    Numbers(Vec<(usize, i64)>),
    /// One new character for all of these bytes.
    Characters(Vec<usize>, u8),
}

impl Rewrite {
    pub(super) fn apply(&self, layout: &Layout) -> String {
        let mut draft = Draft::new(&layout.text);
        match self {
            Self::Words(words, new) => words.iter().for_each(|&word| draft.write(word, new)),
            Self::Numbers(numbers) => numbers
                .iter()
                .for_each(|&(word, new)| draft.write(word, new)),
            Self::Characters(bytes, new) => bytes
                .iter()
                .for_each(|&byte| draft.write_character(byte, *new)),
        }
        draft.finish()
    }
}

/// Whole fields first, then equal values together, then ever smaller parts of each field.
pub(super) fn rewrites(layout: &Layout) -> impl Iterator<Item = Rewrite> {
    let columns: Vec<Vec<usize>> = layout.columns().into_values().collect();
    let wholesale = columns
        .clone()
        .into_iter()
        .flat_map(|words| wholesale(layout, &words));
    let piecemeal = columns.into_iter().flat_map(move |words| {
        let role = layout.role_of(words[0]);
        let places = match role.kind {
            Kind::String { .. } => words
                .iter()
                .flat_map(|&word| layout.text.span(word))
                .collect(),
            _ => words,
        };
        parts(places.len()).flat_map(move |part| lowered(layout, role, &places[part]))
    });
    wholesale.chain(equals(layout)).chain(piecemeal)
}

/// All of `0..len`, then its halves, and so on.
pub(super) fn parts(len: usize) -> impl Iterator<Item = Range<usize>> {
    let steps = std::iter::successors((len > 0).then_some(len), |&step| {
        (step > 1).then(|| step.div_ceil(2))
    });
    steps.flat_map(move |step| {
        (0..len)
            .step_by(step)
            .map(move |start| start..len.min(start + step))
    })
}

/// Changes that keep the order of a field's numbers.
fn wholesale(layout: &Layout, words: &[usize]) -> Vec<Rewrite> {
    let role = layout.role_of(words[0]);
    let numbers: Vec<(usize, i64)> = words
        .iter()
        .filter_map(|&word| Some((word, layout.text.number(word)?)))
        .collect();
    let ranked: Vec<i64> = numbers
        .iter()
        .map(|number| number.1)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    if role.kind != Kind::Number || ranked.len() < 2 {
        return Vec::new();
    }
    let mapped = |map: &dyn Fn(i64) -> i64| {
        Rewrite::Numbers(
            numbers
                .iter()
                .map(|&(word, value)| (word, map(value)))
                .collect(),
        )
    };
    let mut rewrites = Vec::new();
    for floor in floors(role) {
        rewrites.push(mapped(&|value| {
            floor + ranked.partition_point(|&other| other < value) as i64
        }));
        rewrites.push(mapped(&|value| floor.saturating_add(value - ranked[0])));
    }
    rewrites.extend([1000, 10, 2].map(|divisor| mapped(&|value| value / divisor)));
    rewrites
}

/// A failure often rests on two values being equal, so that neither can change alone.
fn equals(layout: &Layout) -> impl Iterator<Item = Rewrite> {
    let mut words: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    let mut characters: BTreeMap<u8, (usize, Vec<usize>)> = BTreeMap::new();
    for word in 0..layout.text.word_count() {
        match layout.role_of(word).kind {
            Kind::Number => words.entry(layout.text.word(word)).or_default().push(word),
            Kind::String { .. } => {
                for (byte, character) in layout.text.span(word).zip(layout.text.word(word).bytes())
                {
                    characters
                        .entry(character)
                        .or_insert((word, Vec::new()))
                        .1
                        .push(byte);
                }
            }
            _ => {}
        }
    }
    let groups = words
        .into_values()
        .map(|words| (words[0], words))
        .chain(characters.into_values());
    groups
        .filter(|(_, places)| places.len() > 1)
        .flat_map(|(word, places)| lowered(layout, layout.role_of(word), &places))
}

/// The plainest values that a field may allow.
fn floors(role: &Role) -> Vec<i64> {
    let mut floors = vec![0, 1, 0.clamp(role.least, role.most)];
    floors.sort_by_key(|floor| floor.abs());
    floors.dedup();
    floors
}

/// Plainer values for all of `places`, which are bytes for a string and words otherwise.
fn lowered(layout: &Layout, role: &Role, places: &[usize]) -> Vec<Rewrite> {
    let text = &layout.text;
    let all = |new: String| Rewrite::Words(places.to_vec(), new);
    match role.kind {
        Kind::Count(_) => Vec::new(),
        Kind::String { .. } => {
            let heaviest = places
                .iter()
                .map(|&byte| weight(text.source().as_bytes()[byte]))
                .max();
            let mut plainer: Vec<u8> = role
                .alphabet
                .iter()
                .copied()
                .filter(|&other| Some(weight(other)) < heaviest)
                .collect();
            plainer.sort_by_key(|&other| weight(other));
            plainer
                .into_iter()
                .take(CHOICES)
                .map(|new| Rewrite::Characters(places.to_vec(), new))
                .collect()
        }
        Kind::Atom => match &role.vocabulary {
            Some(vocabulary) => vocabulary.iter().take(CHOICES).cloned().map(all).collect(),
            None => {
                let fraction = text
                    .word(places[0])
                    .split_once('.')
                    .map(|(_, digits)| "0".repeat(digits.len()));
                let round = fraction
                    .iter()
                    .flat_map(|zeros| [format!("0.{zeros}"), format!("1.{zeros}")]);
                round.chain([role.shortest_word.clone()]).map(all).collect()
            }
        },
        Kind::Number | Kind::Index { .. } => {
            let mut values = floors(role);
            let first = text.number(places[0]);
            if let Some(value) =
                first.filter(|_| places.iter().all(|&word| text.number(word) == first))
            {
                let floor = 0.clamp(role.least, role.most);
                values.extend([floor + 1, floor + 2, value.abs()]);
                let steps = std::iter::successors(Some(value / 2), |step| Some(step / 2));
                values.extend(steps.take_while(|&step| step != 0).map(|step| value - step));
            }
            values
                .into_iter()
                .map(|value| all(value.to_string()))
                .collect()
        }
    }
}
