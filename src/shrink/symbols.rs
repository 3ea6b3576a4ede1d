//! Characters, or words from a list, as ranks from the plainest up.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use crate::format::size::weight;
use crate::format::{Aggregate, Expr, Parsed, Rule, Schema, Value, VariableId, size};
use crate::shrink::repair::Direction;

#[derive(Clone)]
pub(super) struct Symbols {
    pub variable: VariableId,
    turns: Range<usize>,
    /// Plainest first.
    pub palette: Vec<Value>,
    /// One for each word or character, through all turns.
    pub ranks: Vec<u32>,
    is_spelled: bool,
}

impl Symbols {
    /// `None` for a number from a range.
    pub(super) fn of(schema: &Schema, input: &Parsed, variable: VariableId) -> Option<Self> {
        let turns = schema.all_turns(input, variable);
        Self::of_turns(schema, input, variable, turns).filter(|_| !schema.is_number(variable))
    }

    /// The palette of a number from a range has its plainest two values, and those that occur.
    pub(super) fn of_turns(
        schema: &Schema,
        input: &Parsed,
        variable: VariableId,
        turns: Range<usize>,
    ) -> Option<Self> {
        let facts = schema.facts(variable);
        let is_spelled = schema.is_spelled(variable);
        let values = input.values(variable, turns.clone());
        let (palette, ranks) = if facts.one_of.is_none() && !schema.is_number(variable) {
            let mut characters = Vec::new();
            for value in values {
                match value {
                    Value::Character(character) => characters.push(character),
                    _ => characters.extend(value.as_text()?.as_str().chars()),
                }
            }
            rank_characters(facts.alphabet.as_deref(), &characters)
        } else {
            let listed = facts
                .one_of
                .iter()
                .flatten()
                .map(|word| schema.value_of_word(variable, word));
            let origin = schema.range(variable).origin();
            let plain = [0_i64, 1].map(|step| schema.number(variable, &origin + &step.into()));
            let plain = plain.into_iter().filter(|_| facts.one_of.is_none());
            rank_words(listed.chain(plain), values.collect())
        };
        Some(Self {
            variable,
            turns,
            palette,
            ranks,
            is_spelled,
        })
    }

    /// The input must have the shape that it had when these symbols were taken from it.
    pub(super) fn store(&self, input: &mut Parsed) {
        let mut symbols = self.ranks.iter().map(|&rank| &self.palette[rank as usize]);
        for turn in self.turns.clone() {
            let new = match input.get(self.variable, turn) {
                Value::Absent => continue,
                Value::Text(text) if self.is_spelled => {
                    let characters =
                        symbols
                            .by_ref()
                            .take(text.length())
                            .filter_map(|one| match one {
                                Value::Character(character) => Some(*character),
                                _ => None,
                            });
                    Value::text(characters.collect::<String>())
                }
                old => symbols.next().cloned().unwrap_or(old),
            };
            input.set(self.variable, turn, new);
        }
    }

    fn rank_of(&self, word: &str) -> Option<u32> {
        Some(
            self.palette
                .iter()
                .position(|one| one.to_string() == word)? as u32,
        )
    }

    /// The symbols that a rule counts, such as the one start of a maze.
    pub(super) fn counted(&self, schema: &Schema) -> Vec<u32> {
        let sides = schema
            .format
            .rules()
            .flat_map(Rule::sides)
            .flat_map(Expr::parts);
        let ranks = sides.filter_map(|part| match part {
            Expr::Aggregate(Aggregate::Count(word), one, _) if *one == self.variable => {
                self.rank_of(word)
            }
            _ => None,
        });
        ranks.collect()
    }

    /// Makes a symbol occur `more` times more, or less, and leaves other counted symbols alone.
    pub(super) fn change_count(
        &mut self,
        schema: &Schema,
        word: &str,
        more: i64,
        direction: Direction,
    ) -> Option<()> {
        if self.rank_of(word).is_none() {
            self.palette.push(schema.value_of_word(self.variable, word));
        }
        let (wanted, counted) = (self.rank_of(word)?, self.counted(schema));
        let all = 0..self.palette.len() as u32;
        let background = all
            .filter(|&rank| rank != wanted)
            .min_by_key(|rank| counted.contains(rank));
        let mut cells: Vec<&mut u32> = self.ranks.iter_mut().collect();
        if direction == Direction::Up {
            cells.reverse();
        }
        let (new, is_replaced): (u32, &dyn Fn(u32) -> bool) = if more > 0 {
            (wanted, &|rank| !counted.contains(&rank))
        } else {
            (background?, &|rank| rank == wanted)
        };
        let replaced = cells.into_iter().filter(|cell| is_replaced(**cell));
        replaced
            .take(more.unsigned_abs() as usize)
            .for_each(|cell| *cell = new);
        Some(())
    }
}

/// Without an alphabet, only the characters that occur are known to be legal.
fn rank_characters(alphabet: Option<&[char]>, characters: &[char]) -> (Vec<Value>, Vec<u32>) {
    // A blank would pass for no character at all.
    let plainness = |character: char| {
        (
            character.is_ascii_whitespace(),
            weight(character),
            character,
        )
    };
    let mut ascii = [false; 128];
    let mut known = BTreeSet::new();
    for &character in alphabet.unwrap_or(characters) {
        if ascii
            .get_mut(character as usize)
            .is_none_or(|seen| !std::mem::replace(seen, true))
        {
            known.insert(plainness(character));
        }
    }
    let known: Vec<_> = known.into_iter().collect();
    let rank = |character: char| known.binary_search(&plainness(character)).unwrap_or(0) as u32;
    let ascii: Vec<u32> = ('\0'..='\x7f').map(rank).collect();
    let ranks = characters.iter().map(|&one| {
        ascii
            .get(one as usize)
            .copied()
            .unwrap_or_else(|| rank(one))
    });
    (
        known.iter().map(|key| Value::Character(key.2)).collect(),
        ranks.collect(),
    )
}

fn rank_words(listed: impl Iterator<Item = Value>, values: Vec<Value>) -> (Vec<Value>, Vec<u32>) {
    let known: HashSet<Value> = listed.chain(values.iter().cloned()).collect();
    let mut palette = Vec::from_iter(known);
    palette.sort_by_cached_key(|word| (size(&word.to_string()), word.to_string()));
    let ranks: HashMap<&Value, u32> = palette.iter().zip(0..).collect();
    let ranks = values.iter().map(|value| ranks[value]).collect();
    (palette, ranks)
}
