//! Copying an input without some of its turns, and with the lengths that its counts state.

use super::Gaps;
use super::axis::{Axis, AxisId, mentions_index};
use crate::format::{End, Item, Parsed, Position, Repeat, Schema, ScopeId, Value};

/// How many turns may be added to lists that have become too short.
const MAX_PADDING: usize = 1000;

/// Edits an input and marks turns for removal. Turns keep their numbers until [`Removal::finish`].
pub(crate) struct Removal<'a> {
    pub schema: &'a Schema,
    pub input: Parsed,
    /// By scope, then by turn. Empty where nothing is marked.
    marks: Vec<Vec<bool>>,
}

impl<'a> Removal<'a> {
    pub(crate) fn new(schema: &'a Schema, input: Parsed) -> Self {
        let marks = vec![Vec::new(); schema.scopes.len()];
        Self {
            schema,
            input,
            marks,
        }
    }

    pub(super) fn mark(&mut self, scope: ScopeId, turn: usize) {
        let marks = &mut self.marks[scope.0];
        marks.resize(self.input.turn_count(scope), false);
        marks[turn] = true;
    }

    /// Removes positions from the lists and strings of an axis, and lowers its count. A list in
    /// which turns are marked already loses those instead.
    pub(super) fn remove_positions(&mut self, axis: &Axis, gaps: &Gaps) {
        if let Some((count, turn)) = axis.count {
            let old = self.input.get(count, turn).to_i64().unwrap_or(0);
            self.input
                .set(count, turn, (old - gaps.count() as i64).into());
        }
        for (id, parents) in &axis.lists {
            let scope = self.schema.scope(*id);
            for parent in parents.clone() {
                let turns = self.input.turns(*id, parent);
                if self.marks[id.0]
                    .get(turns.clone())
                    .is_some_and(|marks| marks.contains(&true))
                {
                    continue;
                }
                // `p_2 ... p_N` and a row of `N - i` lack the first positions.
                let lacks_start = self.schema.omits_root(*id) && !axis.pointers.is_empty()
                    || matches!(&scope.end, End::Last(last)
                        if mentions_index(last) && !last.is_constant());
                let shift = if lacks_start {
                    axis.length.saturating_sub(turns.len())
                } else {
                    0
                };
                let stride = stride(axis, turns.len());
                for (offset, turn) in turns.enumerate() {
                    if gaps.contains(offset / stride + shift) {
                        self.mark(*id, turn);
                    }
                }
            }
        }
        for (variable, turns) in &axis.strings {
            for turn in turns.clone() {
                if let Some(text) = self.input.get(*variable, turn).as_text() {
                    let stride = stride(axis, text.length());
                    let characters = text.as_str().chars().enumerate();
                    let kept = characters.filter(|(offset, _)| !gaps.contains(offset / stride));
                    let kept: String = kept.map(|(_, character)| character).collect();
                    self.input.set(*variable, turn, Value::text(kept));
                }
            }
        }
    }

    /// Removes ascending turns of a scope through the axes of their lists, so that counts and
    /// parallel lists follow. On the axis `except`, they are only marked.
    pub(crate) fn remove_turns(&mut self, scope: ScopeId, turns: &[usize], except: Option<&Axis>) {
        let parent_of = |turn: usize| self.input.parent_turn(scope, turn);
        let lists: Vec<&[usize]> = turns
            .chunk_by(|&a, &b| parent_of(a) == parent_of(b))
            .collect();
        for turns in lists {
            let parent = self.input.parent_turn(scope, turns[0]);
            let id = self.axis_of(scope, parent);
            let axis = id.map(|id| Axis::new(self.schema, &self.input, id));
            match axis.filter(|axis| except.is_none_or(|other| other.count != axis.count)) {
                Some(axis) => {
                    let start = self.input.turns(scope, parent).start;
                    self.remove_positions(&axis, &turns.iter().map(|turn| turn - start).collect());
                }
                None => turns.iter().for_each(|&turn| self.mark(scope, turn)),
            }
        }
    }

    fn axis_of(&self, scope: ScopeId, parent_turn: usize) -> Option<AxisId> {
        let schema = self.schema;
        let End::Last(last) = &schema.scope(scope).end else {
            return Some(AxisId::List(scope, parent_turn));
        };
        let count = schema.count_of(scope)?;
        let parent = (schema.scope(scope).parent, parent_turn);
        Some(AxisId::Count(
            count,
            schema.turn_read_by(&self.input, last, count, parent)?,
        ))
    }

    /// A list that is then too long loses its end, and one too short repeats its last turn.
    pub(crate) fn finish(self) -> Option<Parsed> {
        let schema = self.schema;
        let mut copier = Copier {
            schema,
            source: &self.input,
            marks: &self.marks,
            copy: Parsed::new(schema),
            position: Position::default(),
            padding: 0,
        };
        copier.items(&schema.format.layout, 0, 0)?;
        Some(copier.copy)
    }
}

/// How many turns a list has for each position, as with `2*N` or `N*M`.
fn stride(axis: &Axis, length: usize) -> usize {
    match axis.count {
        Some(_) => ((length + 1) / axis.length.max(1)).clamp(1, length.max(1)),
        None => 1,
    }
}

/// Gives each list the length that its count states.
pub(crate) fn fit_lengths(schema: &Schema, input: Parsed) -> Option<Parsed> {
    Removal::new(schema, input).finish()
}

struct Copier<'a> {
    schema: &'a Schema,
    source: &'a Parsed,
    marks: &'a [Vec<bool>],
    copy: Parsed,
    position: Position,
    padding: usize,
}

impl Copier<'_> {
    fn items(&mut self, items: &[Item], from: usize, to: usize) -> Option<()> {
        for item in items {
            match item {
                Item::Literal(_) => {}
                &Item::Value(variable) => {
                    self.copy.set(variable, to, self.source.get(variable, from))
                }
                Item::Repeat(repeat) => self.repeat(repeat, from, to)?,
                Item::Choice(choice, kinds) => {
                    let kind = self.source.kind(*choice, from);
                    self.copy.set_kind(*choice, to, kind);
                    self.items(kinds.get(kind)?, from, to)?;
                }
                Item::UnlessZero(condition, items) => {
                    if self.position.evaluate(self.schema, &self.copy, condition) != Some(0) {
                        self.items(items, from, to)?;
                    }
                }
            }
        }
        Some(())
    }

    fn repeat(&mut self, repeat: &Repeat, from: usize, to: usize) -> Option<()> {
        let (turns, marks) = (
            self.source.turns(repeat.scope, from),
            &self.marks[repeat.scope.0],
        );
        let mut kept = turns.clone().filter(|&turn| marks.get(turn) != Some(&true));
        let count = match &repeat.end {
            End::Last(last) => self
                .position
                .count(self.schema, &self.copy, repeat.first, last)?,
            End::Sentinel(_) | End::Open => {
                Some(kept.clone().count()).filter(|&count| count > 0 || turns.is_empty())?
            }
        };
        for offset in 0..count {
            let source_turn = kept.next().or_else(|| {
                self.padding += 1;
                turns
                    .clone()
                    .next_back()
                    .filter(|_| self.padding <= MAX_PADDING)
            })?;
            self.position.enter(repeat, offset);
            let turn = self.copy.push_turns(repeat.scope, to, 1).start;
            self.items(&repeat.body, source_turn, turn)?;
            self.position.leave(repeat);
        }
        Some(())
    }
}
