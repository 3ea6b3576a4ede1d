//! The rules that no example breaks. Without a validator, they stand in for the statement.
//!
//! Every input is measured in the same ways. A smaller input is allowed if each measure stays within
//! what the examples showed, so a rule that holds by chance costs some shrinking, never legality.

mod cells;
mod graphs;
mod numbers;

use std::collections::HashMap;

use super::grammar::{Field, Unit};
use super::layout::Layout;

/// A least length up to this is taken for the problem's own; above, for the generator's taste.
const TELLING_LEAST: i64 = 4;
/// A length that never varies is taken for the problem's own up to this (a board, an alphabet).
const TELLING_CONSTANT: i64 = 26;
/// A measure has to agree so many times to count as constant.
const ENOUGH: usize = 6;

/// Whether a sequence is one line or word, or all of a field in a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Span {
    Line,
    Case,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Measure {
    /// Stays in the range seen.
    Value,
    /// A count or an index. It may go down to the number given, unless the examples stop near there.
    Amount(i64),
    /// A length that nothing states, or a number of cases.
    Length(Unit),
    /// How often a symbol occurs in a case.
    Census(i64),
    /// Stays the same if it always was.
    Constant(Constant),
    /// May happen only if it happened in an example.
    Event(Event),
    /// Stays at or below the most seen.
    Degree,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Constant {
    Parity,
    First(Span),
    Last(Span),
    Border,
    Diagonal,
    Width,
    Marks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Event {
    Symbol(i64),
    Zero,
    ZeroOffDiagonal,
    NoPowerOfTwo,
    Compares(Field, std::cmp::Ordering),
    ComparesToOwnPosition(std::cmp::Ordering),
    Rises(Span),
    Falls(Span),
    Repeats(Span),
    RepeatsAtOnce(Span),
    RepeatedRow,
    /// The first symbol has occurred more often than the second, so far or in all.
    Overtakes(i64, i64),
    Outnumbers(i64, i64),
    Asymmetry,
    Oblong,
    ParallelEdges,
    OpposedEdges,
    Cycle,
    DirectedCycle,
    Disconnected,
    OutOfReach,
    Isolated,
}

/// Collects the measures of one input.
#[derive(Default)]
struct Survey {
    measures: HashMap<(Field, Measure), Seen>,
}

impl Survey {
    fn of(layout: &Layout) -> Self {
        let mut survey = Self::default();
        numbers::measure(layout, &mut survey);
        cells::measure(layout, &mut survey);
        graphs::measure(layout, &mut survey);
        survey
    }

    fn note(&mut self, field: Field, measure: Measure, value: i64) {
        self.merge(
            (field, measure),
            Seen {
                least: value,
                most: value,
                times: 1,
            },
        );
    }

    fn event(&mut self, field: Field, event: Event, happened: bool) {
        if happened {
            self.note(field, Measure::Event(event), 1);
        }
    }

    fn merge(&mut self, key: (Field, Measure), new: Seen) {
        let seen = self.measures.entry(key).or_insert(Seen { times: 0, ..new });
        *seen = Seen {
            least: seen.least.min(new.least),
            most: seen.most.max(new.most),
            times: seen.times + new.times,
        };
    }
}

#[derive(Clone, Copy)]
struct Seen {
    least: i64,
    most: i64,
    times: usize,
}

impl Seen {
    fn is_constant(self) -> bool {
        self.least == self.most && self.times >= ENOUGH
    }

    /// The values that a smaller input may have.
    fn allowed(self, measure: Measure) -> (i64, i64) {
        let down_to = |floor| {
            if self.least <= TELLING_LEAST && self.times >= ENOUGH {
                self.least
            } else {
                self.least.min(floor)
            }
        };
        match measure {
            Measure::Value => (self.least, self.most),
            Measure::Length(Unit::Case) => (self.least.min(1), self.most),
            Measure::Length(_) if self.is_constant() && self.least <= TELLING_CONSTANT => {
                (self.least, self.most)
            }
            Measure::Length(_) => (down_to(1), self.most),
            // A generator that always makes three queries says nothing against one.
            Measure::Amount(floor) if self.least == self.most => (self.least.min(floor), self.most),
            Measure::Amount(floor) => (down_to(floor), i64::MAX),
            Measure::Census(_) if self.is_constant() || (self.least, self.most) == (1, 1) => {
                (self.least, self.most)
            }
            Measure::Census(_) if self.least <= 2 && self.times >= ENOUGH => (self.least, i64::MAX),
            Measure::Constant(_) if self.is_constant() => (self.least, self.most),
            Measure::Degree => (0, self.most),
            Measure::Census(_) | Measure::Constant(_) | Measure::Event(_) => (i64::MIN, i64::MAX),
        }
    }
}

pub(super) struct Habits(Survey);

impl Habits {
    pub(super) fn learn(examples: impl Iterator<Item = Layout>) -> Self {
        let mut all = Survey::default();
        for example in examples {
            // An input agrees with itself all along a border, which is no evidence.
            for (key, seen) in Survey::of(&example).measures {
                all.merge(key, Seen { times: 1, ..seen });
            }
        }
        Self(all)
    }

    pub(super) fn allow(&self, layout: &Layout) -> bool {
        Survey::of(layout).measures.into_iter().all(|(key, found)| {
            match self.0.measures.get(&key) {
                Some(seen) => {
                    let (least, most) = seen.allowed(key.1);
                    least <= found.least && found.most <= most
                }
                None => !matches!(key.1, Measure::Event(_)),
            }
        })
    }
}
