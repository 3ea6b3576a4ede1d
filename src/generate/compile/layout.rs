//! The axes and unknowns of a layout.

use super::compiler::Compiler;
use crate::format::{End, Expr, Int, Item, Kind, Relation, Repeat, Value, VariableId};
use crate::generate::SpecError;
use crate::generate::interval::Interval;
use crate::generate::plan::{Axis, Guard, MAX_DEPTH, Meaning, ROOT, Unknown, code};
use crate::generate::term::{AxisId, Term, UnknownId};

/// More places than this would test a solution's parser, not its logic.
const MAX_OPTIONAL_PLACES: u32 = 12;

type Outcome = Result<(), SpecError>;

impl Compiler<'_> {
    pub fn lay_out(&mut self) -> Outcome {
        let schema = self.schema;
        let strings = schema
            .variables()
            .filter(|&one| schema.kind(one) == Kind::String);
        let words = strings.filter_map(|one| schema.facts(one).one_of.clone());
        self.plan.words = words.flatten().collect();
        self.plan.words.sort();
        self.plan.words.dedup();
        self.items(&schema.format.layout, ROOT, &[])?;
        match self.plan.variables.contains(&UnknownId::MAX) {
            true => Err(unsupported(0)),
            false => Ok(()),
        }
    }

    fn items(&mut self, items: &[Item], axis: AxisId, guards: &[Guard]) -> Outcome {
        for item in items {
            match item {
                Item::Literal(_) => {}
                Item::Value(variable) => self.variable(*variable, axis, guards)?,
                Item::Repeat(repeat) => self.repeat(repeat, axis, guards)?,
                Item::Choice(choice, kinds) => {
                    let unknown = self.add_hidden(Meaning::Kind, axis);
                    self.plan.unknowns[unknown].guards = guards.to_vec();
                    self.allow_only(unknown, (0..kinds.len()).map(Int::from).collect());
                    self.plan.choices[choice.0] = unknown;
                    for (kind, items) in (0..).zip(kinds) {
                        let guards = [&[Guard::Kind(unknown, vec![kind])], guards].concat();
                        self.items(items, axis, &guards)?;
                    }
                }
                Item::UnlessZero(condition, items) => {
                    let guard = Guard::NonZero(self.layout_term(condition, axis)?);
                    self.items(items, axis, &[&[guard], guards].concat())?;
                }
            }
        }
        Ok(())
    }

    fn layout_term(&mut self, expr: &Expr, axis: AxisId) -> Result<Term, SpecError> {
        self.index_axes = self.plan.axes[axis]
            .dimensions
            .iter()
            .copied()
            .map(Some)
            .collect();
        let term = self.integer(expr).ok_or_else(|| unsupported(self.line))?;
        for (unknown, _) in term.elements() {
            self.plan.unknowns[unknown].is_size = true;
        }
        Ok(term)
    }

    fn variable(&mut self, variable: VariableId, axis: AxisId, guards: &[Guard]) -> Outcome {
        let known = self.plan.variables[variable.0];
        if let Some(unknown) = self.plan.unknowns.get_mut(known) {
            add_kinds(&mut unknown.guards, guards);
            if let Meaning::Length(characters) = unknown.meaning {
                let axis = self.plan.unknowns[characters].axis;
                add_kinds(&mut self.plan.axes[axis].guards, guards);
            }
            return Ok(());
        }
        let declared = &self.schema.format.variables[variable.0];
        self.line = declared.line;
        let subscripts = match self.plan.axes[axis].dimensions.len() {
            0 => "",
            1 => "_i",
            2 => "_{i,j}",
            _ => "_{i,j,k}",
        };
        let meaning = match declared.kind {
            Kind::Integer => Meaning::Integer,
            Kind::Decimal {
                min_places,
                max_places,
            } => Meaning::Decimal {
                min_places,
                max_places: max_places.min(MAX_OPTIONAL_PLACES).max(min_places),
            },
            Kind::Character => Meaning::Character,
            Kind::String if self.schema.is_spelled(variable) => {
                Meaning::Length(self.plan.unknowns.len() + 1)
            }
            Kind::String => Meaning::Word,
        };
        let unknown = Unknown {
            name: format!("{}{subscripts}", declared.name),
            line: declared.line,
            meaning,
            axis,
            guards: guards.to_vec(),
            ..Unknown::default()
        };
        let id = self.add(unknown, Interval::ALL);
        self.plan.variables[variable.0] = id;
        let valued = match meaning {
            Meaning::Length(_) => self.characters(variable, id)?,
            _ => id,
        };
        self.list_members(variable, valued)
    }

    /// Makes `length` the length of a string, and gives the unknown of its characters.
    fn characters(
        &mut self,
        variable: VariableId,
        length: UnknownId,
    ) -> Result<UnknownId, SpecError> {
        let string = self.plan.unknowns[length].clone();
        self.plan.unknowns[length].name = format!("|{}|", string.name);
        self.plan.unknowns[length].is_size = true;
        let min_length = i64::from(!self.schema.facts(variable).may_be_empty);
        self.plan.intervals[length] = Interval::at_least(min_length);
        let axis = self.axis(string.axis, 1, self.plan.element(length), &string.guards)?;
        let characters = Unknown {
            meaning: Meaning::Character,
            axis,
            guards: Vec::new(),
            ..string
        };
        let characters = self.add(characters, Interval::ALL);
        // Statements take for granted that a line neither starts nor ends with a blank.
        if (self.schema.facts(variable).alphabet.as_ref()).is_some_and(|all| all.contains(&' '))
            && let Term::Element(_, outer) = self.plan.element(length)
        {
            for end in [1.into(), self.plan.element(length)] {
                let end = Term::Element(characters, [&outer[..], &[end]].concat());
                self.require(end, Relation::NotEqual, code(' ').into());
            }
        }
        Ok(characters)
    }

    fn list_members(&mut self, variable: VariableId, unknown: UnknownId) -> Outcome {
        let facts = self.schema.facts(variable);
        if let Some(words) = &facts.one_of {
            let values = words.iter().filter_map(|word| self.value_of(unknown, word));
            self.allow_only(unknown, values.collect());
        }
        if self.plan.unknowns[unknown].meaning != Meaning::Character {
            return Ok(());
        }
        if let Some(alphabet) = &facts.alphabet {
            self.allow_only(unknown, alphabet.iter().copied().map(code).collect());
        }
        let Unknown {
            name,
            line,
            members,
            ..
        } = &self.plan.unknowns[unknown];
        members.as_ref().map(drop).ok_or_else(|| SpecError {
            line: *line,
            cause: tr!(
                "{name} has no alphabet; add one, such as `{name} in [a-z]`",
                "{name}에 쓰이는 문자가 정해지지 않았습니다. `{name} in [a-z]`처럼 적어 주세요"
            ),
        })
    }

    fn repeat(&mut self, repeat: &Repeat, parent: AxisId, guards: &[Guard]) -> Outcome {
        let scope = self.schema.scope(repeat.scope);
        let count = match &repeat.end {
            End::Last(last) => self.layout_term(last, parent)? - scope.first + 1,
            End::Sentinel(_) | End::Open => {
                let turns = self.add_hidden(Meaning::Turns, parent);
                self.plan.unknowns[turns].is_size = true;
                self.plan.unknowns[turns].guards = guards.to_vec();
                self.plan.element(turns)
            }
        };
        if guards.is_empty() || matches!(count, Term::Element(..)) {
            self.require_at_most(0, count.clone());
        }
        let mut guards = guards.to_vec();
        guards.retain(|guard| *guard != Guard::NonZero(count.clone()));
        let axis = if scope.is_cases {
            self.plan.axes.push(Axis {
                parent,
                first: scope.first,
                count,
                guards,
                dimensions: Vec::new(),
                is_in_case: true,
            });
            *self.plan.cases.insert(self.plan.axes.len() - 1)
        } else {
            self.axis(parent, scope.first, count, &guards)?
        };
        self.plan.scopes[repeat.scope.0] = axis;
        self.items(&repeat.body, axis, &[])?;
        if let End::Sentinel(sentinel) = &repeat.end {
            self.avoid_sentinel(&repeat.body, sentinel);
        }
        Ok(())
    }

    fn axis(
        &mut self,
        parent: AxisId,
        first: i64,
        count: Term,
        guards: &[Guard],
    ) -> Result<AxisId, SpecError> {
        let axes = &mut self.plan.axes;
        let is_same = |axis: &Axis| {
            (axis.parent, axis.first, &axis.count) == (parent, first, &count)
                && axis.guards.is_empty()
                && !axis.dimensions.is_empty()
        };
        if let Some(same) = axes.iter().position(is_same).filter(|_| guards.is_empty()) {
            return Ok(same);
        }
        let dimensions = [&axes[parent].dimensions[..], &[axes.len()]].concat();
        if dimensions.len() > MAX_DEPTH {
            return Err(unsupported(self.line));
        }
        axes.push(Axis {
            parent,
            first,
            count,
            guards: guards.to_vec(),
            dimensions,
            is_in_case: axes[parent].is_in_case,
        });
        Ok(axes.len() - 1)
    }

    /// The integer that stands for a word as a value of this unknown.
    pub fn value_of(&self, unknown: UnknownId, word: &str) -> Option<Int> {
        match self.plan.unknowns[unknown].meaning {
            Meaning::Character => word.parse().ok().map(code),
            Meaning::Word => self
                .plan
                .words
                .iter()
                .position(|one| one == word)
                .map(Int::from),
            meaning => {
                let (digits, places) = Value::parse_number(word)?.as_number()?;
                Some(&digits * &Int::power_of_ten(meaning.places().checked_sub(places)?))
            }
        }
    }
}

/// Notes that something met before also stands in another kind of line.
fn add_kinds(known: &mut [Guard], more: &[Guard]) {
    if let ([Guard::Kind(_, kinds), ..], [Guard::Kind(_, more), ..]) = (known, more) {
        kinds.extend(more);
    }
}

fn unsupported(line: usize) -> SpecError {
    let cause = tr!(
        "inputs with this layout cannot be generated",
        "이런 형식의 입력은 생성할 수 없습니다"
    );
    SpecError { line, cause }
}
