//! A node of the syntax tree, and the tags by which rules choose it.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Range;

use super::experiments::is_surely_set;
use super::literals::{Hints, distinct, whole_number};
use super::switch::STATEMENTS;
use super::syntax::{Grammar, Node, Precedence, Syntax};
use super::variables::{DECLARATIONS, Variable, Variables, declared_name, is_written};

/// A longer node is a table or a block, whose parts are edited one by one.
const MAX_NODE_BYTES: usize = 300;
const BLOCKS: &str = "compound_statement block module";

/// What all places of a source share.
pub(super) struct Source<'s> {
    pub grammar: Grammar,
    /// Those that are worth editing.
    pub nodes: Vec<Node<'s>>,
    pub text: &'s str,
    pub hints: &'s Hints,
    pub variables: Variables<'s>,
    pub numbers: Vec<i128>,
    pub strings: Vec<&'s str>,
    pub moduli: Vec<&'s str>,
    /// Those that rules.toml defines.
    tags: BTreeMap<String, Vec<String>>,
}

impl<'s> Source<'s> {
    pub(super) fn new(
        syntax: &'s Syntax<'_>,
        hints: &'s Hints,
        tags: BTreeMap<String, Vec<String>>,
        can_matter: impl Fn(&Range<usize>) -> bool,
    ) -> Self {
        let variables = Variables::of(syntax);
        let is_short =
            |node: &Node<'_>| node.range().len() <= MAX_NODE_BYTES || node.is("if_statement");
        let mut nodes: Vec<Node<'_>> = syntax.root().descendants().filter(is_short).collect();
        // Java refuses most other conditions in place of a `true`, and each would take a build of its own.
        let is_fixed = |node: Node<'_>| {
            syntax.grammar == Grammar::Java && node.is("true") && node.is_condition()
        };
        nodes.retain(|&node| {
            can_matter(&node.range()) && !variables.is_unused(node) && !is_fixed(node)
        });

        let names = variables.all.iter().map(|it| it.name.text());
        let mut moduli = Vec::from_iter(names.filter(|it| it.to_lowercase().starts_with("mod")));
        let (mut numbers, mut strings) = (Vec::new(), Vec::new());
        for node in &nodes {
            if let Some((_, "%" | "%=", divisor)) = node.binary().or(node.assignment()) {
                moduli.extend(divisor.is_token().then(|| divisor.text()));
            }
            numbers.extend(whole_number(node.text()).filter(|_| node.is_number_literal()));
            strings.extend(node.string_parts().map(|[_, text, _]| text));
        }
        if hints.has_large_numbers {
            moduli.extend(["998244353", "1000000007"]);
        }
        Self {
            grammar: syntax.grammar,
            text: syntax.text,
            hints,
            numbers: distinct(numbers),
            strings: distinct(strings),
            moduli: distinct(moduli),
            variables,
            nodes,
            tags,
        }
    }
}

pub(super) struct Place<'s> {
    pub source: &'s Source<'s>,
    pub node: Node<'s>,
    pub parent: Node<'s>,
    /// Of the node, or of the assignment that is the whole of a statement.
    pub operation: Option<(Node<'s>, &'s str, Node<'s>)>,
    /// Its value is used.
    is_read: bool,
    is_number: bool,
    pub near: OnceCell<Vec<&'s Variable<'s>>>,
}

impl<'s> Place<'s> {
    pub(super) fn new(source: &'s Source<'s>, node: Node<'s>) -> Self {
        let parent = node.parent().unwrap_or(node);
        let inner = node
            .children()
            .pop()
            .filter(|_| node.is("expression_statement"));
        let is_read = !is_written(node)
            && !parent.is("expression_statement")
            && !node.is_field("function attribute field");
        let assignment = inner.or(is_read.then_some(node)).and_then(Node::assignment);
        Self {
            source,
            node,
            parent,
            operation: node.binary().or(assignment),
            is_read,
            is_number: source.variables.is_number(node),
            near: OnceCell::new(),
        }
    }

    /// Whether it has all these tags, and none of those that begin with `!`.
    pub(super) fn has(&self, tags: &str) -> bool {
        tags.split(' ').all(|tag| match tag.strip_prefix('!') {
            Some(tag) => !self.has_tag(tag),
            None => self.has_tag(tag),
        })
    }

    fn has_tag(&self, tag: &str) -> bool {
        let (node, parent, source) = (self.node, self.parent, self.source);
        let (variables, grammar) = (&source.variables, source.grammar);
        let (left, right) = self.operation.map(|it| (it.0, it.2)).unzip();
        let is_number = |it: &Node<'_>| variables.is_number(*it) || it.is("character_literal");
        let is_open_if = |it: Node<'_>| it.is("if_statement") && it.field("alternative").is_none();
        let call = || parent.parent().and_then(Node::callee).unwrap_or_default();
        match tag.split_once(':').unwrap_or((tag, "")) {
            ("in", kind) => parent.kind() == kind,
            ("field", name) => node.is_field(name),
            ("op", operator) => self.operation.is_some_and(|it| it.1 == operator),
            ("calls", name) => node.callee() == Some(name),
            ("says", text) => node.text().contains(text),
            (token, _) if token.starts_with('\'') => node.text() == &tag[1..] && self.has("token"),
            _ if source.tags.contains_key(tag) => source.tags[tag].iter().any(|it| self.has(it)),
            _ => match tag {
                "python" => grammar == Grammar::Python,
                "java" => grammar == Grammar::Java,
                "cpp" => grammar == Grammar::Cpp,
                "c" => grammar.is_c(),
                "large" => source.hints.has_large_numbers,

                "token" => node.is_token() && !node.is("string_content string_fragment"),
                "number" => node.is_number_literal() || node.is("preproc_arg"),
                "negative" => node.text() == "-1" && node.is("unary_operator unary_expression"),
                "string" => node.string_parts().is_some(),
                "variable" => {
                    self.has("identifier !in:parameters")
                        && !node.is_field("declarator name attribute field")
                        && variables.find(node).is_some()
                }
                "read" => self.is_read,
                "numeric" => self.is_number,
                "condition" => node.is_condition(),
                "of-numbers" => {
                    self.has("!java !in-cout") || parent.children().iter().all(is_number)
                }
                "objects" => {
                    right.is_some_and(|it| {
                        it.is("string_literal") || !it.kind().ends_with("_literal")
                    }) && left.is_some_and(|it| it.callee() == Some("get") || !is_number(&it))
                }
                "ends-in-number" => {
                    node.precedence() == Precedence::Sum
                        && right.is_some_and(Node::is_number_literal)
                }
                "in-binary" => parent.binary().is_some(),
                "in-sum" => parent.precedence() == Precedence::Sum,
                "in-product" => {
                    (Precedence::Product..Precedence::Atom).contains(&parent.precedence())
                }
                "in-print" => call().starts_with("print"),
                "in-cout" => parent.text().starts_with("cout"),
                "range-end" => call() == "range" && parent.children() == [node],

                "statement" => node.is(STATEMENTS),
                "declaration" => node.is(DECLARATIONS),
                "sets-number" => left.as_ref().is_some_and(is_number),
                "own-line" => parent.is(BLOCKS) && node.indentation().is_some(),
                "in-if" => node.inside("if_statement").is_some(),
                "first-in-loop" => {
                    parent.parent().is_some_and(Node::is_loop)
                        && parent.children().first() == Some(&node)
                }
                "has-else" => !is_open_if(node) || node.is_loop_macro(),
                "after-if" => {
                    parent.is(BLOCKS)
                        && parent
                            .children()
                            .windows(2)
                            .any(|it| it[1] == node && is_open_if(it[0]))
                }
                "unset" => {
                    self.has("in:declaration field:declarator")
                        && parent.parent_is("compound_statement")
                        && declared_name(node)
                            .and_then(|it| variables.first_use(it.0))
                            .is_some_and(|it| !is_surely_set(it, parent))
                }
                kind => node.kind() == kind && node.is_named(),
            },
        }
    }

    /// A template of several statements, as they must stand in place of this one.
    pub(super) fn lay_out(&self, template: &str) -> String {
        let is_python = self.has("python");
        match self.node.indentation() {
            _ if !template.contains('\n') => template.to_owned(),
            _ if !is_python && !self.parent.is(BLOCKS) => {
                format!("{{ {} }}", template.replace('\n', " "))
            }
            Some(indentation) => template.replace('\n', &format!("\n{indentation}")),
            None => template.replace('\n', if is_python { "; " } else { " " }),
        }
    }
}
