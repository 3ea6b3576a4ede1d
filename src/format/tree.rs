//! What a spec states: the variables of an input, their layout and constraints, and how a solution
//! is judged.

use std::time::Duration;

use num_bigint::BigInt;

use super::Property;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Format {
    pub variables: Vec<Variable>,
    pub layout: Vec<Item>,
    pub constraints: Vec<Constraint>,
    pub assumptions: Vec<Assumption>,
    pub judging: Judging,
}

impl Format {
    pub(crate) fn rules(&self) -> impl Iterator<Item = &Rule> + Clone {
        self.constraints.iter().map(|constraint| &constraint.rule)
    }
}

/// A position in [`Format::variables`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct VariableId(pub usize);

/// The number of a repeat. `Schema::new` assigns it; until then it is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ScopeId(pub usize);

impl ScopeId {
    /// The whole input.
    pub(crate) const ROOT: Self = Self(0);
}

/// The number of a choice, assigned in the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ChoiceId(pub usize);

/// A name in the layout. It has one value for each turn of the repeats around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variable {
    pub name: String,
    pub kind: Kind,
    /// The line of the spec that lays it out, or 0 if it was inferred.
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Integer,
    Decimal {
        min_places: u32,
        max_places: u32,
    },
    /// Runs up to the text that follows it in the layout. It has blanks only if its alphabet does.
    String,
    /// Exactly one character, such as a cell of a grid. A digit is also a number in expressions.
    Character,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    /// A variable stands in one place only, or once in each of several kinds of one `Choice`.
    Value(VariableId),
    /// Text that stands for itself: a blank, a line break, punctuation, or a query's tag.
    Literal(String),
    Repeat(Repeat),
    /// One of several kinds of line. A variable has no value in a turn whose kind lacks it.
    Choice(ChoiceId, Vec<Vec<Item>>),
    /// Items that are left out when the expression is 0, such as the line of an empty list.
    UnlessZero(Expr, Vec<Item>),
}

impl Item {
    pub(crate) fn choice(kinds: impl IntoIterator<Item = Vec<Item>>) -> Self {
        Self::Choice(ChoiceId::default(), kinds.into_iter().collect())
    }

    /// A value, or this word in its place. The word is tried first.
    pub(crate) fn either(variable: VariableId, word: &str) -> Self {
        Self::choice([Self::Literal(word.to_owned()), Self::Value(variable)].map(|it| vec![it]))
    }

    /// The reverse of [`Item::either`].
    pub(crate) fn as_either(&self) -> Option<(VariableId, &str)> {
        let Self::Choice(_, kinds) = self else {
            return None;
        };
        match (&kinds.first()?[..], &kinds.last()?[..]) {
            ([Self::Literal(word)], [Self::Value(variable)]) => Some((*variable, word)),
            _ => None,
        }
    }

    /// The items and all inside them, in the order in which they are written.
    pub(crate) fn all(items: &[Item]) -> Vec<&Item> {
        let inner = |item| match item {
            &Self::Repeat(Repeat { ref body, .. }) | &Self::UnlessZero(_, ref body) => {
                Self::all(body)
            }
            Self::Choice(_, kinds) => kinds.iter().flat_map(|kind| Self::all(kind)).collect(),
            Self::Value(_) | Self::Literal(_) => Vec::new(),
        };
        items
            .iter()
            .flat_map(|item| [vec![item], inner(item)].concat())
            .collect()
    }

    /// Adds text to a layout, as part of the literal that ends it if one does.
    pub(crate) fn push_text(items: &mut Vec<Item>, text: &str) {
        match items.last_mut() {
            Some(Item::Literal(previous)) => *previous += text,
            _ if text.is_empty() => {}
            _ => items.push(Item::Literal(text.to_owned())),
        }
    }
}

/// A list on one line, lines, or test cases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Repeat {
    pub scope: ScopeId,
    /// The index of the first turn, as in `A_1` or `c_0`.
    pub first: i64,
    pub end: End,
    /// What stands between two turns. Empty for lines and cases, whose bodies end in a line break.
    pub separator: String,
    pub body: Vec<Item>,
    /// Test cases: constraints hold within each, and do not subscript this repeat. A format has at
    /// most one such repeat, and it is inside no other.
    pub is_cases: bool,
}

impl Repeat {
    /// From index 1, and not of test cases.
    pub(crate) fn new(end: End, separator: &str, body: Vec<Item>) -> Self {
        Self {
            scope: ScopeId::default(),
            first: 1,
            end,
            separator: separator.to_owned(),
            body,
            is_cases: false,
        }
    }

    /// When such a list is empty, the blank beside it is left out too.
    pub(super) fn is_spaced_list(&self) -> bool {
        self.separator == " " && !matches!(self.end, End::Sentinel(_))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum End {
    /// The index of the last turn. One less than `first` makes the repeat empty.
    Last(Expr),
    /// This text stands in place of one more turn, as `0 0\n` or `-1` does.
    Sentinel(String),
    /// As many turns as there are, up to the end of the input or the text that follows the repeat.
    #[default]
    Open,
}

/// Exact arithmetic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expr {
    Integer(BigInt),
    /// `digits` × 10^-`places`.
    Decimal {
        digits: BigInt,
        places: u32,
    },
    /// A word or a character, to compare with.
    Text(String),
    /// In a constraint, `i` is 0 and `j` is 1: it holds for all indices at which its elements exist.
    /// In the layout, the index of the n-th enclosing repeat that is not of cases, outermost first.
    Index(usize),
    /// One subscript for each repeat around the variable that is not of cases, outermost first. A
    /// string takes one more, counted from 1, for a character.
    Element(VariableId, Vec<Expr>),
    /// `|S_i|`, `|x|`: a string's length, or a number's absolute value.
    Magnitude(Box<Expr>),
    /// An aggregate over all values whose first subscripts are these. Within one test case, unless
    /// the variable has just one value in each: then over all cases. A string stands for its
    /// characters, unless it is one of some words.
    Aggregate(Aggregate, VariableId, Vec<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// The sum of an expression over all test cases and all of its indices, as in `sum(H*W)`.
    Total(Box<Expr>),
}

impl Expr {
    /// The expressions directly inside this one.
    pub(crate) fn children(&self) -> impl Iterator<Item = &Self> {
        let (operands, subscripts): ([Option<&Self>; 2], &[Self]) = match self {
            Self::Element(_, all) | Self::Aggregate(_, _, all) => ([None, None], all),
            Self::Magnitude(inner) | Self::Total(inner) => ([Some(inner), None], &[]),
            Self::Binary(_, left, right) => ([Some(left), Some(right)], &[]),
            _ => ([None, None], &[]),
        };
        operands.into_iter().flatten().chain(subscripts)
    }

    /// This expression and all inside it, outer ones first.
    pub(crate) fn parts(&self) -> Vec<&Self> {
        let mut parts = Vec::new();
        self.any(&mut |part| {
            parts.push(part);
            false
        });
        parts
    }

    /// Whether `test` holds for one of its [`parts`](Self::parts).
    pub(crate) fn any<'a>(&'a self, test: &mut impl FnMut(&'a Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Element(_, all) | Self::Aggregate(_, _, all) => {
                    all.iter().any(|it| it.any(test))
                }
                Self::Magnitude(inner) | Self::Total(inner) => inner.any(test),
                Self::Binary(_, left, right) => left.any(test) || right.any(test),
                _ => false,
            }
    }

    pub(crate) fn has_index(&self) -> bool {
        self.any(&mut |part| matches!(part, Self::Index(_)))
    }

    pub(crate) fn is_constant(&self) -> bool {
        !self.any(&mut |part| matches!(part, Self::Element(..) | Self::Aggregate(..)))
    }

    /// The variables that it mentions, perhaps more than once.
    pub(crate) fn variables(&self) -> impl Iterator<Item = VariableId> {
        self.parts().into_iter().filter_map(|part| match part {
            Self::Element(variable, _) | Self::Aggregate(_, variable, _) => Some(*variable),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Aggregate {
    Sum,
    /// How often this character, word or number occurs.
    Count(String),
    /// How many values there are, for repeats whose length no value states.
    Length,
    Gcd,
    /// How many lines are of the kind with this number, in the choice that holds the variable.
    Kind(usize),
    /// How many lines of the second kind find a pile empty. They take from it, and the first kind adds to it.
    Underflows([usize; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Constraint {
    pub rule: Rule,
    /// The line of the spec, or 0 if it was inferred.
    pub line: usize,
}

/// A chain such as `1 <= K < N` becomes one rule for each link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// Order along a list is `X_i < X_{i+1}`.
    Compare(Expr, Relation, Expr),
    /// Where all of the first comparisons hold, so does the last.
    If(Vec<Comparison>, Comparison),
    /// The characters of a string or a cell, sorted.
    Alphabet(VariableId, Vec<char>),
    /// One of these words or numbers.
    OneOf(VariableId, Vec<String>),
    /// No value twice, or with several variables of one repeat, no tuple twice.
    Distinct(Vec<VariableId>),
    /// No value twice in one row of a matrix.
    DistinctInRows(VariableId),
    /// Each of 1 to the length once.
    Permutation(VariableId),
    /// The pairs are edges, on the vertices that their bounds allow.
    Graph(GraphRule, VariableId, VariableId),
    /// Each value is the parent of the vertex that its index names, and they form a tree.
    Parents(VariableId),
    /// Each value has the property.
    Each(Property, VariableId),
    /// In each test case, every value occurs that the bounds or the alphabet allow.
    Covers(VariableId),
}

impl Rule {
    /// The expressions that it compares.
    pub(crate) fn sides(&self) -> Vec<&Expr> {
        match self {
            Self::Compare(left, _, right) => vec![left, right],
            Self::If(conditions, claim) => {
                let all = conditions.iter().chain([claim]);
                all.flat_map(|(left, _, right)| [left, right]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The variables that it mentions, perhaps more than once.
    pub(crate) fn variables(&self) -> Vec<VariableId> {
        match *self {
            Self::Compare(..) | Self::If(..) => {
                self.sides().into_iter().flat_map(Expr::variables).collect()
            }
            Self::Distinct(ref all) => all.clone(),
            Self::Graph(_, from, to) => vec![from, to],
            Self::Alphabet(one, _)
            | Self::OneOf(one, _)
            | Self::DistinctInRows(one)
            | Self::Permutation(one)
            | Self::Parents(one)
            | Self::Each(_, one)
            | Self::Covers(one) => vec![one],
        }
    }
}

pub(crate) type Comparison<Side = Expr> = (Side, Relation, Side);

/// The comparison that holds exactly if this one does not.
pub(crate) fn negated<Side>((left, relation, right): Comparison<Side>) -> Comparison<Side> {
    match relation {
        Relation::Less => (right, Relation::LessOrEqual, left),
        Relation::LessOrEqual => (right, Relation::Less, left),
        Relation::Equal => (left, Relation::NotEqual, right),
        Relation::NotEqual => (left, Relation::Equal, right),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GraphRule {
    Tree,
    Connected,
    Simple,
    /// The edges are directed.
    Acyclic,
    Forest,
    /// No pair twice, in either order. Loops are allowed.
    Unordered,
}

/// What a spec takes on trust: a guess, or a guarantee that no rule of it checks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Assumption {
    pub basis: Basis,
    /// The line of the spec.
    pub line: usize,
    /// The guessed constraint, or the statement's sentence. Empty for a guessed layout.
    pub subject: String,
    /// Where a guess comes from.
    pub reason: String,
    /// An input that obeys these rules is legal whichever way the guess falls.
    pub safe_if: Option<Vec<Rule>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    Guess,
    /// A guarantee of the statement that the spec does not check.
    Unchecked,
    /// A reading that is all but certain, such as 10^5 for a copied `105`. It is no doubt.
    Note,
}

/// Everything is absent or false unless the spec states it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Judging {
    pub time_limit: Option<Duration>,
    pub memory_limit_bytes: Option<u64>,
    /// In lower case, such as `codeforces`.
    pub judge: Option<String>,
    /// The file that a solution reads in place of standard input. A name without a folder.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub ignores_case: bool,
    /// The absolute or relative error that a number may have.
    pub tolerance: Option<f64>,
    pub any_order: Option<AnyOrder>,
    pub has_several_answers: bool,
    /// The words that say that there is no answer, such as `-1` or `NO`. If only one of two outputs
    /// has such a line, they cannot both be right.
    pub no_answer: Vec<String>,
    /// Each right answer starts with the same number, such as the least cost.
    pub has_unique_first_number: bool,
    /// Each right answer has as many words as any other.
    pub has_unique_word_count: bool,
    pub is_interactive: bool,
    /// If the solution is a function: the JSON form of each argument, such as `[A, ...]`.
    pub arguments: Vec<String>,
}

#[cfg(feature = "cli")]
impl Judging {
    /// With what `other` states where this says nothing.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            time_limit: self.time_limit.or(other.time_limit),
            memory_limit_bytes: self.memory_limit_bytes.or(other.memory_limit_bytes),
            judge: self.judge.or(other.judge),
            input_file: self.input_file.or(other.input_file),
            output_file: self.output_file.or(other.output_file),
            ignores_case: self.ignores_case || other.ignores_case,
            tolerance: self.tolerance.or(other.tolerance),
            any_order: self.any_order.or(other.any_order),
            has_several_answers: self.has_several_answers || other.has_several_answers,
            no_answer: [self.no_answer, other.no_answer].concat(),
            has_unique_first_number: self.has_unique_first_number || other.has_unique_first_number,
            has_unique_word_count: self.has_unique_word_count || other.has_unique_word_count,
            is_interactive: self.is_interactive || other.is_interactive,
            arguments: self.arguments,
        }
    }
}

// A tolerance is never NaN.
impl Eq for Judging {}

/// The parts of an output that may come in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "cli",
    derive(clap::ValueEnum, serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub(crate) enum AnyOrder {
    Words,
    Lines,
}

/// The limits of the statement, before the extra time and memory that some languages get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
}

impl Limits {
    pub(crate) const fn new(seconds: u64, megabytes: u64) -> Self {
        Self {
            time: Duration::from_secs(seconds),
            memory_bytes: megabytes << 20,
        }
    }
}
