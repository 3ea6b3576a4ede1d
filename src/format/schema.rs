//! A format prepared for use: its repeats and choices numbered, and the facts about each variable.

use super::tree::{End, Expr, Format, Item, Kind, Operator, Relation, Repeat, Rule, VariableId};
use super::value::Value;

/// Build it once for a format, and share it.
#[derive(Clone, Debug)]
pub(crate) struct Schema {
    pub format: Format,
    /// The layout, with ids.
    pub nodes: Vec<Node>,
    /// A parent comes before its children.
    pub scopes: Vec<Scope>,
    /// The scope of each choice.
    pub choices: Vec<ScopeId>,
    facts: Vec<Facts>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ScopeId(pub usize);

impl ScopeId {
    pub(crate) const ROOT: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ChoiceId(pub usize);

/// The whole input, or a repeat. Repeats in several kinds of line share a scope if they share a
/// variable.
#[derive(Clone, Debug)]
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
    /// Sorted. What all of its `Alphabet` rules allow.
    pub alphabet: Option<Vec<char>>,
    /// What all of its `OneOf` rules allow.
    pub one_of: Option<Vec<String>>,
    /// A string is not empty unless a rule sets its length, or bounds it from below.
    pub may_be_empty: bool,
}

/// An [`Item`] with ids.
#[derive(Clone, Debug)]
pub(crate) enum Node {
    Value(VariableId),
    Literal(String),
    Repeat(RepeatNode),
    Choice(ChoiceId, Vec<Vec<Node>>),
    UnlessZero(Expr, Vec<Node>),
}

#[derive(Clone, Debug)]
pub(crate) struct RepeatNode {
    pub scope: ScopeId,
    pub end: End,
    pub separator: String,
    pub body: Vec<Node>,
}

impl RepeatNode {
    /// When such a list is empty, the blank beside it is left out too.
    pub(super) fn is_spaced_list(&self) -> bool {
        self.separator == " " && !matches!(self.end, End::Sentinel(_))
    }
}

impl Schema {
    pub(crate) fn new(format: Format) -> Self {
        let root = Scope {
            parent: ScopeId::ROOT,
            path: Vec::new(),
            first: 0,
            end: End::Open,
            is_cases: false,
            variables: Vec::new(),
            choices: Vec::new(),
            children: Vec::new(),
        };
        let mut schema = Self {
            facts: vec![Facts::default(); format.variables.len()],
            format: Format::default(),
            nodes: Vec::new(),
            scopes: vec![root],
            choices: Vec::new(),
        };
        schema.nodes = schema.number(&format.layout, ScopeId::ROOT);
        for constraint in &format.constraints {
            schema.learn(&constraint.rule);
        }
        Self { format, ..schema }
    }

    pub(crate) fn scope(&self, scope: ScopeId) -> &Scope {
        &self.scopes[scope.0]
    }

    pub(crate) fn facts(&self, variable: VariableId) -> &Facts {
        &self.facts[variable.0]
    }

    /// The repeats around a variable, outermost first, test cases included.
    pub(crate) fn path(&self, variable: VariableId) -> &[ScopeId] {
        &self.scope(self.facts(variable).scope).path
    }

    /// The repeats that a variable's subscripts index.
    pub(crate) fn dimensions(&self, variable: VariableId) -> &[ScopeId] {
        let path = self.path(variable);
        &path[usize::from(self.cases_of(variable).is_some())..]
    }

    /// The test cases that a variable is in.
    pub(crate) fn cases_of(&self, variable: VariableId) -> Option<ScopeId> {
        let outermost = self.path(variable).first().copied();
        outermost.filter(|&scope| self.scope(scope).is_cases)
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

    fn number(&mut self, items: &[Item], scope: ScopeId) -> Vec<Node> {
        let node = |item: &Item| match item {
            Item::Literal(text) => Node::Literal(text.clone()),
            &Item::Value(variable) => {
                self.facts[variable.0].scope = scope;
                let variables = &mut self.scopes[scope.0].variables;
                if !variables.contains(&variable) {
                    variables.push(variable);
                }
                Node::Value(variable)
            }
            Item::Repeat(repeat) => {
                if let End::Last(last) = &repeat.end {
                    self.mark_lengths(last);
                }
                let inner = self.scope_for(repeat, scope);
                Node::Repeat(RepeatNode {
                    scope: inner,
                    end: repeat.end.clone(),
                    separator: repeat.separator.clone(),
                    body: self.number(&repeat.body, inner),
                })
            }
            Item::Choice(kinds) => {
                let choice = ChoiceId(self.choices.len());
                self.choices.push(scope);
                self.scopes[scope.0].choices.push(choice);
                let kinds = kinds.iter().map(|kind| self.number(kind, scope));
                Node::Choice(choice, kinds.collect())
            }
            Item::UnlessZero(condition, items) => {
                self.mark_lengths(condition);
                Node::UnlessZero(condition.clone(), self.number(items, scope))
            }
        };
        items.iter().map(node).collect()
    }

    fn scope_for(&mut self, repeat: &Repeat, parent: ScopeId) -> ScopeId {
        if let Some(known) = self.known_scope(&repeat.body, parent) {
            return known;
        }
        let id = ScopeId(self.scopes.len());
        self.scopes.push(Scope {
            parent,
            path: [&self.scope(parent).path[..], &[id]].concat(),
            first: repeat.first,
            end: repeat.end.clone(),
            is_cases: repeat.is_cases && parent == ScopeId::ROOT,
            variables: Vec::new(),
            choices: Vec::new(),
            children: Vec::new(),
        });
        self.scopes[parent.0].children.push(id);
        id
    }

    /// The child of `parent` that already holds one of the variables of `items`.
    fn known_scope(&self, items: &[Item], parent: ScopeId) -> Option<ScopeId> {
        items.iter().find_map(|item| match item {
            Item::Literal(_) => None,
            &Item::Value(variable) => {
                let mut path = self.path(variable).iter().copied();
                path.find(|&scope| self.scope(scope).parent == parent)
            }
            Item::Repeat(Repeat { body, .. }) | Item::UnlessZero(_, body) => {
                self.known_scope(body, parent)
            }
            Item::Choice(kinds) => kinds.iter().find_map(|kind| self.known_scope(kind, parent)),
        })
    }

    fn mark_lengths(&mut self, length: &Expr) {
        for variable in length.variables() {
            self.facts[variable.0].states_length = true;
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
