//! A format prepared for use: its repeats and choices numbered, and the facts about each variable.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::bounds::Bound;
use super::positions::{NumberRange, Pointer};
use super::read::{Reader, Spacing};
use super::tree::{
    ChoiceId, End, Expr, Format, Item, Kind, Operator, Relation, Repeat, Rule, ScopeId, VariableId,
};
use super::value::Value;
use crate::input::InputError;

/// Build it once for a format, and share it.
#[derive(Clone, Debug)]
pub(crate) struct Schema {
    pub format: Format,
    /// A parent comes before its children.
    pub scopes: Vec<Scope>,
    /// The scope of each choice.
    pub choices: Vec<ScopeId>,
    facts: Vec<Facts>,
    /// [`Schema::pointers`] works them out when they are first needed.
    pub(super) pointers: OnceLock<Vec<Pointer>>,
    /// The format only splits text into lines and words, so its counts are unknown.
    pub is_layout_unknown: bool,
}

/// The whole input, or a repeat.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    /// The root is its own parent.
    pub parent: ScopeId,
    /// The repeats from the outermost down to this one. Empty for the root.
    pub path: Vec<ScopeId>,
    pub first: i64,
    pub end: End,
    pub is_cases: bool,
    /// Those directly in it.
    pub variables: Vec<VariableId>,
    pub choices: Vec<ChoiceId>,
    pub children: Vec<ScopeId>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    /// The innermost repeat around the variable.
    pub scope: ScopeId,
    /// It occurs in the end of a repeat or in an `UnlessZero`, so the layout depends on it.
    pub states_length: bool,
    /// The outermost choice of that repeat that holds it.
    pub choice: Option<ChoiceId>,
    /// The length of a list or of a string depends on it.
    pub is_length: bool,
    /// For a string: what its length equals, as `N` in `|S_i| = N`.
    pub lengths: Vec<Expr>,
    /// Sorted. What all of its `Alphabet` rules allow.
    pub alphabet: Option<Vec<char>>,
    /// What all of its `OneOf` rules allow.
    pub one_of: Option<Vec<String>>,
    /// A string is not empty unless a rule sets its length, or bounds it from below.
    pub may_be_empty: bool,
    /// By side. [`Schema::bounds`] works them out when they are first needed.
    pub(super) bounds: [OnceLock<Vec<Bound>>; 2],
    pub(super) range: OnceLock<NumberRange>,
}

impl Schema {
    pub(crate) fn new(mut format: Format) -> Self {
        let mut schema = Self {
            facts: vec![Facts::default(); format.variables.len()],
            format: Format::default(),
            scopes: vec![Scope::default()],
            choices: Vec::new(),
            pointers: OnceLock::new(),
            is_layout_unknown: false,
        };
        schema.assign_ids(&mut format.layout, ScopeId::ROOT);
        for constraint in &format.constraints {
            schema.learn(&constraint.rule);
        }
        schema.format = format;
        schema.find_string_lengths();
        schema
    }

    #[inline]
    pub(crate) fn scope(&self, scope: ScopeId) -> &Scope {
        &self.scopes[scope.0]
    }

    #[inline]
    pub(crate) fn facts(&self, variable: VariableId) -> &Facts {
        &self.facts[variable.0]
    }

    /// The repeats around a variable, outermost first, test cases included.
    #[inline]
    pub(crate) fn path(&self, variable: VariableId) -> &[ScopeId] {
        &self.scope(self.facts(variable).scope).path
    }

    /// The repeats that a variable's subscripts index.
    #[inline]
    pub(crate) fn dimensions(&self, variable: VariableId) -> &[ScopeId] {
        let path = self.path(variable);
        &path[usize::from(self.cases_of(variable).is_some())..]
    }

    /// The test cases that a variable is in.
    #[inline]
    pub(crate) fn cases_of(&self, variable: VariableId) -> Option<ScopeId> {
        let outermost = self.path(variable).first().copied();
        outermost.filter(|&scope| self.scope(scope).is_cases)
    }

    #[inline]
    pub(super) fn is_global_number(&self, variable: VariableId) -> bool {
        self.facts(variable).scope == ScopeId::ROOT && self.kind(variable) == Kind::Integer
    }

    /// Whether a variable is a string of free characters, as opposed to one of some words.
    pub(crate) fn is_spelled(&self, variable: VariableId) -> bool {
        self.kind(variable) == Kind::String && self.facts(variable).one_of.is_none()
    }

    /// Whether a variable has just one value in each test case, as `N` does in `sum(N)`.
    pub(crate) fn aggregates_over_cases(&self, variable: VariableId) -> bool {
        self.scope(self.facts(variable).scope).is_cases && !self.is_spelled(variable)
    }

    /// Whether a list has no entry for the first vertex, as `p_2 ... p_N` and `p_1 ... p_{N-1}`.
    pub(crate) fn omits_root(&self, scope: ScopeId) -> bool {
        let Scope { first, end, .. } = self.scope(scope);
        *first > 1 || *first == 1 && matches!(end, End::Last(Expr::Binary(Operator::Subtract, ..)))
    }

    #[inline]
    pub(crate) fn kind(&self, variable: VariableId) -> Kind {
        self.format.variables[variable.0].kind
    }

    /// The value that a word of a `OneOf` or a `Count` stands for.
    pub(crate) fn value_of_word(&self, variable: VariableId, word: &str) -> Value {
        let value = match self.kind(variable) {
            Kind::Integer | Kind::Decimal { .. } => Value::parse_number(word),
            Kind::Character => word.parse().ok().map(Value::Character),
            Kind::String => None,
        };
        value.unwrap_or_else(|| Value::text(word))
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = VariableId> + use<> {
        (0..self.facts.len()).map(VariableId)
    }

    /// Gives the repeats and choices their ids, and notes where each variable stands.
    fn assign_ids(&mut self, items: &mut [Item], scope: ScopeId) {
        for item in items {
            match item {
                Item::Literal(_) => {}
                &mut Item::Value(variable) => {
                    self.facts[variable.0].scope = scope;
                    let variables = &mut self.scopes[scope.0].variables;
                    if !variables.contains(&variable) {
                        variables.push(variable);
                    }
                }
                Item::Repeat(repeat) => {
                    if let End::Last(last) = &repeat.end {
                        self.mark_lengths(last);
                    }
                    repeat.scope = self.add_scope(repeat, scope);
                    self.assign_ids(&mut repeat.body, repeat.scope);
                }
                Item::Choice(choice, kinds) => {
                    *choice = ChoiceId(self.choices.len());
                    self.choices.push(scope);
                    self.scopes[scope.0].choices.push(*choice);
                    for kind in kinds {
                        self.assign_ids(kind, scope);
                        for item in Item::all(kind) {
                            if let Item::Value(variable) = item
                                && self.facts[variable.0].scope == scope
                            {
                                self.facts[variable.0].choice = Some(*choice);
                            }
                        }
                    }
                }
                Item::UnlessZero(condition, items) => {
                    self.mark_lengths(condition);
                    self.assign_ids(items, scope);
                }
            }
        }
    }

    fn add_scope(&mut self, repeat: &Repeat, parent: ScopeId) -> ScopeId {
        let id = ScopeId(self.scopes.len());
        self.scopes.push(Scope {
            parent,
            path: [&self.scope(parent).path[..], &[id]].concat(),
            first: repeat.first,
            end: repeat.end.clone(),
            is_cases: repeat.is_cases,
            ..Scope::default()
        });
        self.scopes[parent.0].children.push(id);
        id
    }

    fn mark_lengths(&mut self, length: &Expr) {
        for variable in length.variables() {
            self.facts[variable.0].states_length = true;
            self.facts[variable.0].is_length = true;
        }
    }

    fn find_string_lengths(&mut self) {
        let measured = |expr: &Expr| match expr {
            Expr::Magnitude(inner) => self.whole_variable(inner).filter(|&it| self.is_spelled(it)),
            _ => None,
        };
        let equations = self.format.rules().filter_map(|rule| match rule {
            Rule::Compare(left, Relation::Equal, right) => {
                match (measured(left), measured(right)) {
                    (Some(string), None) => Some((string, right.clone())),
                    (None, Some(string)) => Some((string, left.clone())),
                    _ => None,
                }
            }
            _ => None,
        });
        for (string, length) in equations.collect::<Vec<_>>() {
            for variable in length.variables() {
                self.facts[variable.0].is_length = true;
            }
            self.facts[string.0].lengths.push(length);
        }
    }

    fn learn(&mut self, rule: &Rule) {
        fn narrow<T: Clone + PartialEq>(known: &mut Option<Vec<T>>, allowed: &[T]) {
            let known = known.get_or_insert_with(|| allowed.to_vec());
            known.retain(|one| allowed.contains(one));
        }
        match rule {
            Rule::Alphabet(variable, all) => narrow(&mut self.facts[variable.0].alphabet, all),
            Rule::OneOf(variable, all) => narrow(&mut self.facts[variable.0].one_of, all),
            Rule::Compare(left, relation, right) if *relation != Relation::NotEqual => {
                let mirrored = (*relation == Relation::Equal).then_some(left);
                for side in mirrored.into_iter().chain([right]) {
                    if let Expr::Magnitude(inner) = side
                        && let Expr::Element(variable, _) = **inner
                    {
                        // The rule itself rejects an empty string if it has to.
                        self.facts[variable.0].may_be_empty = true;
                    }
                }
            }
            _ => {}
        }
    }
}

impl Schema {
    /// Reads the input at `offset` with any blanks, and checks no constraint. Returns it with exact
    /// spacing, and the offset of its end.
    pub(crate) fn respace(
        &self,
        text: &str,
        offset: usize,
        ignores_line_breaks: bool,
    ) -> Result<(String, usize), InputError> {
        let spacing = match ignores_line_breaks {
            true => Spacing::AnyWhitespace,
            false => Spacing::AnyBlanks,
        };
        let mut reader = Reader::new(self, text, offset, spacing);
        match reader.read_start() {
            Ok(()) => Ok((self.write(&reader.input), reader.cursor.offset)),
            Err(mismatch) => Err(mismatch.into_error(self, &reader.input, text)),
        }
    }

    /// If an input is a line with a count, and then so many cases: the layout of one case. Its
    /// constraints are not fit to be checked.
    pub(crate) fn one_case(&self) -> Option<Self> {
        let [Item::Value(count), Item::Literal(end), Item::Repeat(cases)] = &self.format.layout[..]
        else {
            return None;
        };
        let is_counted = cases.end == End::Last(Expr::Element(*count, Vec::new()));
        (end == "\n" && cases.is_cases && cases.first == 1 && is_counted).then(|| {
            Self::new(Format {
                layout: cases.body.clone(),
                ..self.format.clone()
            })
        })
    }

    /// The characters of its strings, words and punctuation.
    pub(crate) fn characters(&self) -> BTreeSet<char> {
        let mut all = BTreeSet::new();
        for facts in self.variables().map(|variable| self.facts(variable)) {
            all.extend(facts.alphabet.iter().flatten());
            all.extend(facts.one_of.iter().flatten().flat_map(|word| word.chars()));
        }
        for item in Item::all(&self.format.layout) {
            match item {
                Item::Literal(text) => all.extend(text.chars()),
                Item::Repeat(repeat) => {
                    all.extend(repeat.separator.chars());
                    if let End::Sentinel(text) = &repeat.end {
                        all.extend(text.chars());
                    }
                }
                _ => {}
            }
        }
        all
    }
}
