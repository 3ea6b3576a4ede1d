//! Shrinking text of unknown layout: a format that reads any text, and guesses at its counts.

use super::cut::{Axis, Gaps};
use crate::format::{Parsed, ScopeId, VariableId};

const INTEGER: VariableId = VariableId(0);
const LINES: ScopeId = ScopeId(1);
const WORDS: ScopeId = ScopeId(2);

#[cfg(any(test, feature = "cli"))]
pub(super) fn schema() -> crate::format::Schema {
    use crate::format::{End, Format, Item, Kind, Repeat, Schema, Variable};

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
pub(super) fn with_plain_spacing(text: &str) -> String {
    let line = |line: &str| line.split_ascii_whitespace().collect::<Vec<_>>().join(" ") + "\n";
    text.lines().map(line).collect()
}

/// How many numbers are tried as the count of what is cut.
pub(super) const COUNT_GUESSES: usize = 4;

/// Lowers one of the numbers before a cut by as much as is cut. `None` if there is no such guess.
pub(super) fn recount(input: &mut Parsed, axis: &Axis, gaps: &Gaps, guess: usize) -> Option<()> {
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
