//! All values of one variable, stored compactly.

use super::int::Int;
use super::value::Value;

/// Marks [`Value::Absent`] in the compact forms. A real value like it forces the general form.
const NO_INTEGER: i64 = i64::MIN;
const NO_CHARACTER: char = char::MAX;

/// One value for each turn of the variable's scope. Turns that were never set are absent.
#[derive(Clone, Debug)]
pub(crate) struct Column(Storage);

#[derive(Clone, Debug)]
enum Storage {
    Integers(Vec<i64>),
    Characters(Vec<char>),
    Values(Vec<Value>),
}

impl Default for Column {
    fn default() -> Self {
        Self(Storage::Integers(Vec::new()))
    }
}

impl Column {
    #[inline]
    pub(crate) fn get(&self, turn: usize) -> Value {
        match &self.0 {
            Storage::Integers(integers) => match integers.get(turn) {
                None | Some(&NO_INTEGER) => Value::Absent,
                Some(&integer) => integer.into(),
            },
            Storage::Characters(characters) => match characters.get(turn) {
                None | Some(&NO_CHARACTER) => Value::Absent,
                Some(&character) => Value::Character(character),
            },
            Storage::Values(values) => values.get(turn).cloned().unwrap_or_default(),
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, turn: usize, value: Value) {
        match (&mut self.0, value) {
            (Storage::Values(values), value) => put(values, turn, value, Value::Absent),
            (Storage::Integers(all), Value::Integer(Int::Small(one))) if one != NO_INTEGER => {
                put(all, turn, one, NO_INTEGER);
            }
            (Storage::Integers(all), Value::Absent) => put(all, turn, NO_INTEGER, NO_INTEGER),
            (Storage::Characters(all), Value::Character(one)) if one != NO_CHARACTER => {
                put(all, turn, one, NO_CHARACTER);
            }
            (Storage::Characters(all), Value::Absent) => put(all, turn, NO_CHARACTER, NO_CHARACTER),
            (Storage::Integers(all), value @ Value::Character(_)) if all.is_empty() => {
                self.0 = Storage::Characters(Vec::new());
                self.set(turn, value);
            }
            (_, value) => {
                self.0 = Storage::Values((0..self.stored()).map(|turn| self.get(turn)).collect());
                self.set(turn, value);
            }
        }
    }

    /// Makes all values from `turn` on absent.
    pub(crate) fn truncate(&mut self, turn: usize) {
        match &mut self.0 {
            Storage::Integers(integers) => integers.truncate(turn),
            Storage::Characters(characters) => characters.truncate(turn),
            Storage::Values(values) => values.truncate(turn),
        }
    }

    fn stored(&self) -> usize {
        match &self.0 {
            Storage::Integers(integers) => integers.len(),
            Storage::Characters(characters) => characters.len(),
            Storage::Values(values) => values.len(),
        }
    }
}

#[inline]
fn put<T: Clone>(all: &mut Vec<T>, position: usize, one: T, filler: T) {
    if position < all.len() {
        all[position] = one;
    } else {
        if position > all.len() {
            all.resize(position, filler);
        }
        all.push(one);
    }
}

impl FromIterator<Value> for Column {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let mut column = Self::default();
        for (turn, value) in values.into_iter().enumerate() {
            if !matches!(value, Value::Absent) {
                column.set(turn, value);
            }
        }
        column
    }
}
