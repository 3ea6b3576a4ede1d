//! Proposes smaller inputs that still meet a format's constraints.
//!
//! The `passes` choose what to change. A change is a `cut` or new values, and `repair` mends the
//! constraints that it breaks. `state` proposes the result if it is legal, smaller and new.
//! `search` tries the proposals.

mod cut;
mod passes;
mod repair;
pub(crate) mod search;
mod state;
mod symbols;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::format::{Parsed, Schema, ScopeId, VariableId, size};
use crate::input::{Shrinker, Size};
use crate::random::random_at;
use cut::{Axis, Gaps};
use state::{Coroutine, State};

/// `None` if the input is not legal.
pub(crate) fn shrinker(schema: Arc<Schema>, input: &str) -> Option<Box<dyn Shrinker>> {
    let parsed = schema.parse(input).ok()?;
    Some(start(schema, Some(parsed), size(input)))
}

/// As [`shrinker`], but proposes what `map` makes of each candidate.
pub(crate) fn mapped_shrinker(
    schema: &Arc<Schema>,
    input: &str,
    map: impl Fn(String) -> Option<String> + 'static,
) -> Option<Box<dyn Shrinker>> {
    Some(Box::new(Mapped(shrinker(Arc::clone(schema), input)?, map)))
}

struct Mapped<F>(Box<dyn Shrinker>, F);

impl<F: Fn(String) -> Option<String>> Shrinker for Mapped<F> {
    fn propose(&mut self) -> Option<String> {
        std::iter::from_fn(|| self.0.propose()).find_map(&self.1)
    }

    fn accept(&mut self) {
        self.0.accept();
    }

    fn walk(&mut self, seed: u64) -> bool {
        self.0.walk(seed)
    }
}

/// Knows no layout, so most of its candidates are illegal: a validator must filter them.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn text_shrinker(input: &str) -> Box<dyn Shrinker> {
    let mut schema = text_schema();
    schema.is_layout_unknown = true;
    let parsed = schema.read(&with_plain_spacing(input)).ok();
    start(Arc::new(schema), parsed, size(input))
}

fn start(schema: Arc<Schema>, input: Option<Parsed>, size: Size) -> Box<dyn Shrinker> {
    Box::new(Coroutine::new(|channel| async move {
        let Some(input) = input else {
            return;
        };

        let mut state = State::new(&schema, input, size, &channel);
        match channel.walk_seed.get() {
            Some(seed) => passes::walk::run(&mut state, &mut random_at(seed, 0)).await,
            None => passes::run(&mut state).await,
        }
    }))
}

/// Each test case, or each line of a list of lines, as an input of its own. Empty unless the input is
/// one repeat and its count, and each of those inputs is legal.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn split_cases(schema: &Schema, input: &str) -> Vec<String> {
    use crate::format::Item;
    use cut::Removal;

    let split = || {
        let root = schema.scope(ScopeId::ROOT);
        let (&[cases], [] | [_]) = (&root.children[..], &root.variables[..]) else {
            return None;
        };
        let is_lines =
            |item: &Item| matches!(item, Item::Repeat(repeat) if repeat.separator.is_empty());
        let input = schema
            .read(input)
            .ok()
            .filter(|_| schema.format.layout.iter().any(is_lines))?;
        let count = input.turn_count(cases);
        let alone = |case: usize| {
            let mut removal = Removal::new(schema, input.clone());
            removal.remove_turns(
                cases,
                &Vec::from_iter((0..count).filter(|&it| it != case)),
                None,
            );
            Some(schema.write(&removal.finish()?)).filter(|text| schema.read_back(text).is_some())
        };
        (0..count).map(alone).collect()
    };
    split().unwrap_or_default()
}

const INTEGER: VariableId = VariableId(0);
const LINES: ScopeId = ScopeId(1);
const WORDS: ScopeId = ScopeId(2);

/// Lines of words, each an integer, a decimal or other text.
#[cfg(any(test, feature = "cli"))]
fn text_schema() -> Schema {
    use crate::format::{End, Format, Item, Kind, Repeat, Variable};

    let decimal = Kind::Decimal {
        min_places: 1,
        max_places: 18,
    };
    let variables = [
        ("integer", Kind::Integer),
        ("decimal", decimal),
        ("word", Kind::String),
    ];
    let variables = variables.map(|(name, kind)| Variable {
        name: name.to_owned(),
        kind,
        line: 0,
    });
    let repeat = |separator, body| Item::Repeat(Repeat::new(End::Open, separator, body));
    let kinds = (0..variables.len()).map(|id| vec![Item::Value(VariableId(id))]);
    let words = repeat(" ", vec![Item::choice(kinds)]);
    Schema::new(Format {
        variables: variables.to_vec(),
        layout: vec![repeat("", vec![words, Item::Literal("\n".to_owned())])],
        ..Format::default()
    })
}

/// One blank between words, and a line break after each line.
#[cfg(any(test, feature = "cli"))]
fn with_plain_spacing(text: &str) -> String {
    let line = |line: &str| line.split_ascii_whitespace().collect::<Vec<_>>().join(" ") + "\n";
    text.lines().map(line).collect()
}

/// How many numbers are tried as the count of what is cut.
const COUNT_GUESSES: usize = 4;

/// Lowers one of the numbers before a cut by as much as is cut. `None` if there is no such guess.
fn recount(input: &mut Parsed, axis: &Axis, gaps: &Gaps, guess: usize) -> Option<()> {
    let first_gone = gaps.first()?;
    // Where the list starts and where the cut does, in words.
    let (start, end) = match (axis.lists.first(), axis.strings.first()) {
        (Some(&(LINES, _)), _) => (0, input.turns(WORDS, first_gone).start),
        (Some((_, lines)), _) => {
            let line = lines
                .clone()
                .find(|&line| input.turns(WORDS, line).len() == axis.length)?;
            let start = input.turns(WORDS, line).start;
            (start, start + first_gone.min(1))
        }
        (None, strings) => {
            let (word, mut turns) = strings?.clone();
            let start = turns.find(|&turn| input.get(word, turn).as_text().is_some())?;
            (start, start)
        }
    };
    let nearby = (end.saturating_sub(3)..end).rev();
    let mut counts: Vec<(usize, i64)> = Vec::new();
    for turn in (0..end.min(4)).chain(nearby) {
        let count = input
            .get(INTEGER, turn)
            .to_i64()
            .filter(|&count| count >= gaps.count() as i64);
        counts.extend(
            count
                .map(|count| (turn, count))
                .filter(|new| !counts.contains(new)),
        );
    }
    // A count is about as high as its list is long, and a list's own first word may be it.
    counts.sort_by_key(|&(turn, count)| {
        count.abs_diff(axis.length as i64 - i64::from(turn >= start))
    });
    let &(turn, count) = counts.get(guess)?;
    input.set(INTEGER, turn, (count - gaps.count() as i64).into());
    Some(())
}
