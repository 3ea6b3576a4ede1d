//! A source file as a syntax tree, with the few questions that edits ask of it.

use std::borrow::Cow;
use std::iter::successors;
use std::ops::Range;

use regex_lite::Regex;

use crate::text::pattern;

/// The languages whose sources can be edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grammar {
    C,
    Cpp,
    Java,
    Python,
}

impl Grammar {
    pub(super) fn is_c(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }
}

pub(crate) struct Syntax<'s> {
    pub grammar: Grammar,
    pub text: &'s str,
    tree: tree_sitter::Tree,
}

impl<'s> Syntax<'s> {
    /// What the grammar does not know becomes an error node, and the rest is still usable.
    pub(crate) fn parse(grammar: Grammar, text: &'s str) -> Self {
        let language = match grammar {
            Grammar::C => tree_sitter_c::LANGUAGE,
            Grammar::Cpp => tree_sitter_cpp::LANGUAGE,
            Grammar::Java => tree_sitter_java::LANGUAGE,
            Grammar::Python => tree_sitter_python::LANGUAGE,
        };
        let mut parser = tree_sitter::Parser::new();
        (parser.set_language(&language.into())).expect("the grammars fit the parser");
        let parsed = match grammar.is_c() {
            true => mask_loop_macros(text),
            false => text.into(),
        };
        let tree = parser.parse(&*parsed, None).expect("there is no timeout");
        Self {
            grammar,
            text,
            tree,
        }
    }

    pub(super) fn root(&self) -> Node<'_> {
        Node {
            raw: self.tree.root_node(),
            source: self.text,
        }
    }
}

/// Turns `rep(i, n) BODY` into `if (i, n) BODY`, which parses and has the same length.
fn mask_loop_macros(text: &str) -> Cow<'_, str> {
    let definition = pattern!(r"#\s*define\s+(\w\w+)\([^)]*\)[\s\\]*for\b");
    let names: Vec<&str> = (definition.captures_iter(text))
        .filter_map(|found| Some(found.get(1)?.as_str()))
        .chain(
            ["rep", "REP"]
                .into_iter()
                .filter(|name| text.contains(&format!("#define {name}("))),
        )
        .collect();
    if names.is_empty() {
        return text.into();
    }
    let uses = Regex::new(&format!(r"\b(?:{})\b", names.join("|"))).expect("the names are words");
    uses.replace_all(text, |found: &regex_lite::Captures<'_>| {
        format!("{:1$}", "if", found[0].len())
    })
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Node<'s> {
    raw: tree_sitter::Node<'s>,
    source: &'s str,
}

/// How tightly an operator binds, as far as edits need to know.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Lowest,
    Or,
    And,
    Comparison,
    Bits,
    Sum,
    Product,
    Prefix,
    Atom,
}

impl Precedence {
    pub(super) fn of(operator: &str) -> Option<Self> {
        Some(match operator {
            "?" => Self::Lowest,
            "||" | "or" => Self::Or,
            "&&" | "and" => Self::And,
            "<" | "<=" | ">" | ">=" | "==" | "!=" | "in" | "not" => Self::Comparison,
            "&" | "|" | "^" | "<<" | ">>" | ">>>" => Self::Bits,
            "+" | "-" => Self::Sum,
            "*" | "/" | "//" | "%" => Self::Product,
            "**" => Self::Prefix,
            _ => return None,
        })
    }
}

impl<'s> Node<'s> {
    fn with(self, raw: tree_sitter::Node<'s>) -> Self {
        Self { raw, ..self }
    }

    pub(super) fn kind(self) -> &'s str {
        self.raw.kind()
    }

    /// Whether its kind is one of these, which are separated by blanks.
    pub(super) fn is(self, kinds: &str) -> bool {
        self.raw.is_named() && is_among(self.kind(), kinds)
    }

    pub(super) fn range(self) -> Range<usize> {
        self.raw.byte_range()
    }

    pub(super) fn text(self) -> &'s str {
        self.source.get(self.range()).unwrap_or_default()
    }

    /// Counted from 0.
    pub(super) fn row(self) -> usize {
        self.raw.start_position().row
    }

    pub(super) fn has_error(self) -> bool {
        self.raw.has_error()
    }

    pub(super) fn is_named(self) -> bool {
        self.raw.is_named()
    }

    pub(super) fn is_token(self) -> bool {
        self.raw.child_count() == 0
    }

    pub(super) fn parent(self) -> Option<Self> {
        self.raw.parent().map(|raw| self.with(raw))
    }

    pub(super) fn parent_is(self, kinds: &str) -> bool {
        self.parent().is_some_and(|parent| parent.is(kinds))
    }

    /// The nearest node of these kinds around it.
    pub(super) fn inside(self, kinds: &str) -> Option<Self> {
        self.ancestors().find(|node| node.is(kinds))
    }

    pub(super) fn ancestors(self) -> impl Iterator<Item = Self> {
        successors(self.parent(), |node| node.parent())
    }

    /// The smallest node that covers `range`.
    pub(super) fn covering(self, range: &Range<usize>) -> Self {
        let raw = self.raw.descendant_for_byte_range(range.start, range.end);
        raw.map_or(self, |raw| self.with(raw))
    }

    /// The child under the first of these field names that it has.
    pub(super) fn field(self, names: &str) -> Option<Self> {
        let raw = (names.split(' ')).find_map(|name| self.raw.child_by_field_name(name));
        raw.map(|raw| self.with(raw))
    }

    pub(super) fn fields(self, name: &str) -> Vec<Self> {
        let mut cursor = self.raw.walk();
        let children = self.raw.children_by_field_name(name, &mut cursor);
        children.map(|raw| self.with(raw)).collect()
    }

    /// Whether its parent holds it under one of these field names.
    pub(super) fn is_field(self, names: &str) -> bool {
        let holds = |parent: Self| names.split(' ').any(|it| parent.fields(it).contains(&self));
        self.parent().is_some_and(holds)
    }

    /// Without punctuation, keywords and comments.
    pub(super) fn children(self) -> Vec<Self> {
        let mut cursor = self.raw.walk();
        let children = self.raw.named_children(&mut cursor);
        (children
            .filter(|raw| !raw.is_extra())
            .map(|raw| self.with(raw)))
        .collect()
    }

    /// Itself and all that is in it, in the order of the source.
    pub(super) fn descendants(self) -> impl Iterator<Item = Self> {
        let mut pending = vec![self.raw];
        std::iter::from_fn(move || {
            let raw = pending.pop()?;
            let first = pending.len();
            pending.extend(raw.children(&mut raw.walk()));
            pending[first..].reverse();
            Some(self.with(raw))
        })
    }

    /// The two operands and the operator between them.
    pub(super) fn binary(self) -> Option<(Self, &'s str, Self)> {
        let kinds = "binary_expression binary_operator boolean_operator comparison_operator";
        let [left, right] = self.is(kinds).then(|| self.children())?[..] else {
            return None;
        };
        Some((left, self.field("operator operators")?.text(), right))
    }

    /// The target, the operator and the value of `=`, `+=` and the like.
    pub(super) fn assignment(self) -> Option<(Self, &'s str, Self)> {
        let kinds = "assignment augmented_assignment assignment_expression";
        let left = self.field("left").filter(|_| self.is(kinds))?;
        let operator = self.field("operator").map_or("=", Self::text);
        Some((left, operator, self.field("right")?))
    }

    /// The last part of the name of the function that it calls.
    pub(super) fn callee(self) -> Option<&'s str> {
        let is_call = self.is("call call_expression method_invocation");
        let name = self.field("function name").filter(|_| is_call)?.text();
        name.rsplit(['.', ':', '>']).next()
    }

    pub(super) fn is_number_literal(self) -> bool {
        self.is(
            "integer float number_literal decimal_integer_literal hex_integer_literal \
                 decimal_floating_point_literal",
        )
    }

    /// The `i` of `a[i]`.
    pub(super) fn is_index(self) -> bool {
        self.is_field("subscript index")
            || self.is_named() && self.parent_is("subscript_argument_list")
    }

    /// A use of a macro such as `rep(i, n)`.
    pub(super) fn is_loop_macro(self) -> bool {
        self.is("if_statement") && !self.text().starts_with("if")
    }

    pub(super) fn is_loop(self) -> bool {
        self.is("for_statement while_statement do_statement for_range_loop enhanced_for_statement")
            || self.is_loop_macro()
    }

    /// The condition of an `if` or a loop, without the parentheses that C requires.
    pub(super) fn condition(self) -> Option<Self> {
        let condition = self.field("condition")?;
        match condition.is("parenthesized_expression condition_clause") {
            true => condition.children().pop(),
            false => Some(condition),
        }
    }

    pub(super) fn is_condition(self) -> bool {
        let tests = |it: Self| match it.condition() {
            Some(condition) => condition == self && !it.is_loop_macro(),
            // Python's `a if test else b`.
            None => it.is("conditional_expression") && it.children().get(1) == Some(&self),
        };
        self.ancestors().take(2).any(tests)
    }

    /// The opening quote of a string or a character, its text, and the closing quote.
    pub(super) fn string_parts(self) -> Option<[&'s str; 3]> {
        let is_string = self.is("string string_literal char_literal character_literal");
        let (open, rest) = self
            .text()
            .split_at(is_string.then(|| self.text().find(['"', '\'']))?? + 1);
        let (text, close) = rest.split_at_checked(rest.len().checked_sub(1)?)?;
        Some([open, text, close])
    }

    /// The items of `a, b, c`.
    pub(super) fn comma_items(self) -> Vec<Self> {
        match self.is("comma_expression") {
            true => self
                .children()
                .into_iter()
                .flat_map(Self::comma_items)
                .collect(),
            false => vec![self],
        }
    }

    pub(super) fn precedence(self) -> Precedence {
        match self.binary() {
            Some((_, operator, _)) => Precedence::of(operator).unwrap_or(Precedence::Comparison),
            None if self.is("comparison_operator not_operator") => Precedence::Comparison,
            None if self.is("unary_expression unary_operator cast_expression") => {
                Precedence::Prefix
            }
            None if self.assignment().is_some()
                || self.is(
                    "conditional_expression ternary_expression comma_expression \
                            expression_list lambda named_expression",
                ) =>
            {
                Precedence::Lowest
            }
            None => Precedence::Atom,
        }
    }

    /// `text`, in parentheses if it needs them in this node's place.
    pub(super) fn in_place(self, text: String, precedence: Precedence) -> String {
        let needs_parentheses = |parent: Self| match parent.precedence() {
            Precedence::Atom => {
                self.is_field("object array") || self.is_field("value") && parent.is("subscript")
            }
            around if around == precedence => {
                self.is_field("right")
                    && parent
                        .binary()
                        .is_some_and(|it| !is_among(it.1, "+ and or && ||"))
            }
            around => around > precedence,
        };
        match precedence < Precedence::Atom && self.parent().is_some_and(needs_parentheses) {
            true => format!("({text})"),
            false => text,
        }
    }

    /// The blanks before it, if it is the first thing on its line.
    pub(super) fn indentation(self) -> Option<&'s str> {
        let start = self.range().start;
        let before = &self.source[line_around(self.source, start).start..start];
        before.trim().is_empty().then_some(before)
    }
}

/// Whether `word` is one of `words`, which are separated by blanks.
pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.split_ascii_whitespace().any(|other| other == word)
}

/// The line that holds this offset, without its line break.
pub(super) fn line_around(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    start
        ..text[at..]
            .find(['\r', '\n'])
            .map_or(text.len(), |end| at + end)
}

pub(super) fn covers(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}
