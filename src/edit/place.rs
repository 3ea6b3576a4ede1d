//! What the rules ask of a node: its tags, and the values of the placeholders there.

use std::cell::OnceCell;
use std::ops::Range;

use super::experiments::is_surely_set;
use super::literals::{Hints, distinct, whole_number};
use super::switch::STATEMENTS;
use super::syntax::{Grammar, Node, Precedence, Syntax, is_among};
use super::variables::{DECLARATIONS, Variable, Variables, declared_name, is_written};
use super::{Edit, apply_all};

/// A longer node is a table or a block, whose parts are edited one by one.
const MAX_NODE_BYTES: usize = 300;
const MAX_NAMES: usize = 12;
/// How many nearby numbers go into new terms and conditions.
const MAX_TERMS: usize = 5;
const BLOCKS: &str = "compound_statement block module";
/// Groups of tokens that are taken for each other.
const RELATED: &str = "min max, and or, && ||, True False, true false, any all, ++ --, pop popleft, \
    append appendleft, bisect_left bisect_right, lower_bound upper_bound, floor ceil round, \
    print println, next nextLine, first second, front back, copy deepcopy, set sorted list, \
    contains equals startsWith, sort reverse, find rfind, floorKey lowerKey, ceilingKey higherKey";

/// A text, and how tightly it binds.
pub(super) type Value = (String, Precedence);

/// What all places of a source share.
pub(super) struct Source<'s> {
    pub grammar: Grammar,
    /// Those that are worth editing.
    pub nodes: Vec<Node<'s>>,
    text: &'s str,
    hints: &'s Hints,
    variables: Variables<'s>,
    numbers: Vec<i128>,
    strings: Vec<&'s str>,
    moduli: Vec<&'s str>,
}

impl<'s> Source<'s> {
    pub(super) fn new(
        syntax: &'s Syntax<'_>,
        hints: &'s Hints,
        can_matter: impl Fn(&Range<usize>) -> bool,
    ) -> Self {
        let variables = Variables::of(syntax);
        let is_short =
            |node: &Node<'_>| node.range().len() <= MAX_NODE_BYTES || node.is("if_statement");
        let mut nodes: Vec<Node<'_>> = syntax.root().descendants().filter(is_short).collect();
        nodes.retain(|node| can_matter(&node.range()) && !variables.is_unused(*node));

        let operations = nodes
            .iter()
            .filter_map(|node| node.binary().or(node.assignment()));
        let divisors =
            operations.filter(|(_, operator, right)| operator.starts_with('%') && right.is_token());
        let names = variables.all.iter().map(|it| it.name.text());
        let mut moduli: Vec<&str> = names
            .filter(|name| name.to_lowercase().starts_with("mod"))
            .collect();
        moduli.extend(divisors.map(|(.., right)| right.text()).take(3));
        moduli.extend(
            ["998244353", "1000000007"]
                .iter()
                .filter(|_| hints.has_large_numbers),
        );
        let literals = nodes.iter().filter(|node| node.is_number_literal());
        Self {
            grammar: syntax.grammar,
            text: syntax.text,
            hints,
            numbers: distinct(literals.filter_map(|node| whole_number(node.text()))),
            strings: distinct(
                nodes
                    .iter()
                    .filter_map(|node| Some(node.string_parts()?[1])),
            ),
            moduli: distinct(moduli),
            variables,
            nodes,
        }
    }
}

pub(super) struct Place<'s> {
    pub source: &'s Source<'s>,
    pub node: Node<'s>,
    parent: Node<'s>,
    /// Of the node, or of the assignment that is the whole of a statement.
    operation: Option<(Node<'s>, &'s str, Node<'s>)>,
    /// Its value is used.
    is_read: bool,
    is_number: bool,
    near: OnceCell<Vec<&'s Variable<'s>>>,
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

    pub(super) fn has(&self, tag: &str) -> bool {
        let Self {
            node,
            parent,
            source,
            ..
        } = *self;
        let (variables, grammar) = (&source.variables, source.grammar);
        let says_any = |words: &str| words.split(' ').any(|word| node.text().contains(word));
        let left = self.operation.map(|(left, ..)| left);
        match tag.split_once(':') {
            Some(("in", kind)) => return parent.kind() == kind,
            Some(("op", operator)) => return self.operation.is_some_and(|it| it.1 == operator),
            Some(("calls", name)) => return node.callee() == Some(name),
            _ if tag.starts_with('\'') => {
                return node.text() == &tag[1..]
                    && node.is_token()
                    && !node.is("string_content string_fragment");
            }
            _ => {}
        }
        match tag {
            "python" => grammar == Grammar::Python,
            "java" => grammar == Grammar::Java,
            "cpp" => grammar == Grammar::Cpp,
            "c" => grammar.is_c(),
            "large" => source.hints.has_large_numbers,

            "token" => node.is_token(),
            "number" => node.is_number_literal() || node.is("preproc_arg"),
            "negative" => node.text() == "-1" && node.is("unary_operator unary_expression"),
            "string" => node.string_parts().is_some(),
            "operator" => parent.binary().is_some() && node.is_field("operator operators"),
            "of-numbers" => grammar != Grammar::Java && !parent.text().contains("cout") || parent.children().iter().all(|it| variables.is_number(*it) || it.is("character_literal")),
            "variable" => node.is("identifier") && !node.is_field("declarator name attribute field") && !parent.is("parameters") && variables.find(node).is_some()
                && !(is_written(node) && variables.lacks_value(node)),

            "read" => self.is_read,
            "numeric" => self.is_number,
            // A number that is not a literal, nor a part of a sum.
            "value" => self.is_read && self.is_number && !node.is_number_literal() && !node.is("parenthesized_expression") && parent.precedence() != Precedence::Sum,
            "in-product" => matches!(parent.precedence(), Precedence::Product | Precedence::Prefix),
            "ends-in-number" => node.precedence() == Precedence::Sum && self.operation.is_some_and(|it| it.2.is_number_literal()),
            // All of what is assigned, passed or returned.
            "whole" => self.is_read && !node.is_number_literal() && node.is_named() && parent.binary().is_none()
                && (node.is_field("right value") && !parent.is("subscript") || parent.is("argument_list return_statement")),
            "result" => self.has("value") && (self.has("whole") || self.has("printed")),
            "printed" => self.has("whole") && parent.parent().and_then(Node::callee).is_some_and(|it| it.starts_with("print"))
                || node.is_field("right") && parent.text().starts_with("cout"),
            "objects" => self.operation.is_some_and(|(left, _, right)| {
                !right.kind().ends_with("_literal") && (left.callee() == Some("get") || !variables.is_number(left)) || right.is("string_literal")
            }),
            "condition" => node.is_condition(),
            "items" => node.is("argument_list tuple expression_list pattern_list list conditional_expression ternary_expression"),
            "range-end" => parent.children() == [node] && parent.parent().and_then(Node::callee) == Some("range"),

            "statement" => node.is(STATEMENTS) || node.is("local_variable_declaration") && says_any("next"),
            "declaration" => node.is(DECLARATIONS),
            "output" => says_any("print cout puts"),
            "input" => says_any("input scanf cin next"),
            "sets-number" => left.is_some_and(|left| variables.is_number(left)),
            // Java would refuse a whole build in which a result or a variable may lack its value.
            "needed" => grammar == Grammar::Java && (!node.is("expression_statement break_statement continue_statement") || left.is_some_and(|it| variables.lacks_value(it))),
            "own-line" => parent.is(BLOCKS) && node.indentation().is_some(),
            "in-if" => node.inside("if_statement").is_some(),
            "first-in-loop" => parent.children().first() == Some(&node) && parent.parent().is_some_and(Node::is_loop),
            "has-else" => node.field("alternative").is_some() || node.is_loop_macro(),
            "after-if" => parent.is(BLOCKS) && parent.children().windows(2).any(|pair| pair[1] == node && pair[0].is("if_statement") && pair[0].field("alternative").is_none()),
            "unset" => parent.is("declaration") && parent.parent_is("compound_statement") && node.is_field("declarator")
                && declared_name(node).and_then(|it| variables.first_use(it.0)).is_some_and(|it| !is_surely_set(it, parent)),
            kind => node.kind() == kind && node.is_named(),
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

    /// The names of the variables in scope that fit, the nearest first.
    fn near(&self, fits: impl Fn(&Variable<'_>) -> bool) -> impl Iterator<Item = &'s str> {
        let near = self
            .near
            .get_or_init(|| self.source.variables.near(self.node));
        let names = near
            .iter()
            .filter(move |it| fits(it))
            .map(|it| it.name.text());
        names.filter(|&name| name != self.node.text())
    }

    /// What may stand for `$name` here, the likeliest first.
    pub(super) fn values(&self, name: &str) -> Vec<Value> {
        fn atoms<Text: ToString>(texts: impl IntoIterator<Item = Text>) -> Vec<Value> {
            texts
                .into_iter()
                .map(|text| (text.to_string(), Precedence::Atom))
                .collect()
        }
        let Self { node, source, .. } = *self;
        let value = |node: Node<'_>| (node.text().to_owned(), node.precedence());
        let quoted = |word: &String| format!("{word:?}");
        let hints = source.hints;
        match name {
            "x" => vec![value(node)],
            "left" => Vec::from_iter(self.operation.map(|it| value(it.0))),
            "right" => Vec::from_iter(self.operation.map(|it| value(it.2))),
            "v" | "w" => atoms(
                self.near(|it| it.type_name == "int" && !it.is_constant)
                    .take(MAX_TERMS),
            ),
            "integers" => atoms(self.near(|it| it.type_name == "int").take(MAX_NAMES)),
            "array" => atoms(self.near(|it| it.type_name == "int[]").take(3)),
            "names" => atoms(self.names_for(node)),
            "term" => {
                let own = node
                    .descendants()
                    .filter(|&it| Place::new(source, it).has("value"));
                let near = self.near(|it| it.is_number()).take(MAX_TERMS + 1);
                distinct(own.take(3).map(value).chain(atoms(near)))
            }
            "modulus" => atoms(source.moduli.iter().take(4)),
            "given" => atoms(
                hints
                    .input_numbers
                    .iter()
                    .filter(|it| (2..1 << 30).contains(*it))
                    .take(2),
            ),
            "edge" => atoms(
                hints
                    .input_numbers
                    .iter()
                    .filter(|it| (0..=2).contains(*it)),
            ),
            "answer" => atoms(hints.answer.iter().map(quoted)),
            "missing" => atoms(
                hints
                    .differences
                    .iter()
                    .filter(|it| it.0.is_empty())
                    .map(|it| quoted(&it.1)),
            ),
            "format" => atoms(hints.number_format()),
            "numbers" => self.numbers(|value| hints.numbers(value, &source.numbers)),
            "lengths" => self.numbers(|value| hints.lengths(value)),
            "strings" => {
                let [open, text, close] = node.string_parts().unwrap_or_default();
                let mut texts = hints.strings(text, &source.strings);
                texts.retain(|it| {
                    !it.contains(['"', '\''])
                        && !it.ends_with('\\')
                        && (close == "\"" || self.has("python") || it.len() == 1)
                });
                atoms(texts.iter().map(|text| format!("{open}{text}{close}")))
            }
            "related" => atoms(
                RELATED
                    .split(", ")
                    .filter(|group| is_among(node.text(), group))
                    .flat_map(|it| it.split(' ')),
            ),
            "parts" => self.parts().into_iter().map(value).collect(),
            "regrouped" => self.regrouped(),
            "swapped" | "fewer" => self.rearranged(name == "swapped"),
            "respellings" => self.respellings(),
            "widened" => atoms(self.widened()),
            "nothing" => atoms([
                match self.has("own-line") && self.parent.children().len() > 1 {
                    true => "",
                    false if self.has("python") => "pass",
                    false => ";",
                },
            ]),
            "jump" => {
                let result = node
                    .inside("method_declaration function_definition")
                    .and_then(|it| it.field("type"));
                let exit = match result.map(Node::text) {
                    _ if self.has("python") => Some("exit()"),
                    Some("void") => Some("return;"),
                    _ => self.has("c").then_some("return 0;"),
                };
                let jumps = if self.has("python") {
                    ["break", "continue"]
                } else {
                    ["break;", "continue;"]
                };
                atoms(
                    jumps
                        .into_iter()
                        .filter(|_| node.ancestors().any(Node::is_loop))
                        .chain(exit),
                )
            }
            "indented" => {
                let above = source.text[..node.range().start]
                    .lines()
                    .rev()
                    .filter(|line| !line.trim().is_empty());
                let levels = distinct(
                    above
                        .take(8)
                        .map(|line| &line[..line.len() - line.trim_start().len()]),
                );
                atoms(
                    levels
                        .iter()
                        .map(|level| format!("\r{level}{}", node.text())),
                )
            }
            _ => unreachable!("rules.toml has the unknown placeholder ${name}"),
        }
    }

    /// Other variables that could stand where `name` does.
    fn names_for(&self, name: Node<'_>) -> Vec<&'s str> {
        let Some(own) = self.source.variables.find(name) else {
            return Vec::new();
        };
        let is_written = is_written(name);
        let fits = |it: &Variable<'_>| match is_written {
            true => it.type_name == own.type_name && !it.is_constant,
            false => it.type_name == own.type_name || it.type_name == "int" && own.is_number(),
        };
        // In Python the types are only guessed.
        let others = self.near(|it| self.has("python") && !fits(it)).take(4);
        let names = self.near(fits).take(MAX_NAMES).chain(others);
        names.filter(|&other| other != name.text()).collect()
    }

    /// Other numbers for a literal, spelled so that the compiler takes them there.
    fn numbers(&self, others: impl Fn(i128) -> Vec<i128>) -> Vec<Value> {
        let text = self.node.text();
        if text.starts_with("3.14") {
            return vec![(std::f64::consts::PI.to_string(), Precedence::Atom)];
        }
        let (is_real, is_long) = (
            text.contains(['.', 'e']) && !text.contains('x'),
            text.ends_with(['l', 'L']),
        );
        let spell = |number: i128| {
            let suffix = match self.source.grammar {
                // Dropping the operand says the same more plainly.
                _ if matches!(
                    (self.parent.binary(), number),
                    (Some((_, "+" | "-", _)), 0) | (Some((_, "*", _)), 1)
                ) =>
                {
                    return None;
                }
                Grammar::Python => "",
                _ if is_real => ".0",
                _ if i32::try_from(number).is_ok() && !is_long => "",
                _ if i64::try_from(number).is_err() => return None,
                Grammar::Java if is_long || self.parent.is("variable_declarator") => "L",
                Grammar::Java => return None,
                Grammar::C | Grammar::Cpp => "LL",
            };
            Some((
                format!("{number}{suffix}"),
                if number < 0 {
                    Precedence::Sum
                } else {
                    Precedence::Atom
                },
            ))
        };
        whole_number(text)
            .into_iter()
            .flat_map(others)
            .filter_map(spell)
            .collect()
    }

    /// What is left of an expression without its operator, call, cast or index.
    fn parts(&self) -> Vec<Node<'s>> {
        let node = self.node;
        match (node.binary(), node.callee()) {
            _ if node.precedence() == Precedence::Comparison && !node.is("not_operator") => {
                Vec::new()
            }
            (Some((left, "<<" | ">>", _)), _) => vec![left],
            (Some((left, _, right)), _) => vec![left, right],
            (_, Some(name)) if self.has("python") || is_among(name, "min max abs") => {
                let receiver = node.field("function").and_then(|it| it.field("object"));
                receiver
                    .into_iter()
                    .chain(node.field("arguments").into_iter().flat_map(Node::children))
                    .collect()
            }
            _ if node.is("subscript") => Vec::from_iter(node.field("value")),
            _ if node
                .is("not_operator unary_expression unary_operator cast_expression list_splat") =>
            {
                Vec::from_iter(node.children().pop())
            }
            _ => Vec::new(),
        }
    }

    /// `a + b * c` and `(a + b) * c` for each other.
    fn regrouped(&self) -> Vec<Value> {
        let Some((left, outer, right)) = self.node.binary() else {
            return Vec::new();
        };
        let inner = |side: Node<'s>| {
            let side = side
                .children()
                .pop()
                .filter(|_| side.is("parenthesized_expression"))
                .unwrap_or(side);
            let (one, operator, other) = side
                .binary()
                .filter(|_| side.precedence() != Precedence::Comparison)?;
            Some((one.text(), operator, other.text(), side.precedence()))
        };
        let (whole_left, whole_right) = (left.text(), right.text());
        let one = inner(left).map(|(a, operator, b, precedence)| {
            (
                format!("{a} {operator} ({b} {outer} {whole_right})"),
                precedence,
            )
        });
        let other = inner(right).map(|(a, operator, b, precedence)| {
            (
                format!("({whole_left} {outer} {a}) {operator} {b}"),
                precedence,
            )
        });
        one.into_iter()
            .chain(other)
            .filter(|_| self.node.precedence() != Precedence::Comparison)
            .collect()
    }

    fn with(&self, edits: Vec<Edit>) -> Value {
        (
            apply_all(self.source.text, self.node.range(), edits),
            Precedence::Atom,
        )
    }

    /// A list with two neighbours swapped, or else with one of them left out.
    fn rearranged(&self, swaps: bool) -> Vec<Value> {
        let mut items = self.node.children();
        items.retain(|item| !item.is_condition());
        let is_alike = |pair: &&[Node<'_>]| {
            self.has("python")
                || !self.node.is("argument_list")
                || pair.iter().all(|it| self.source.variables.is_number(*it))
        };
        let edits = items
            .windows(2)
            .filter(is_alike)
            .flat_map(|pair| match swaps {
                true => vec![vec![
                    Edit::new(pair[0].range(), pair[1].text()),
                    Edit::new(pair[1].range(), pair[0].text()),
                ]],
                false => Vec::from_iter(pair.iter().map(|kept| {
                    vec![Edit::new(
                        pair[0].range().start..pair[1].range().end,
                        kept.text(),
                    )]
                })),
            });
        edits.map(|edits| self.with(edits)).collect()
    }

    /// The node with a token that it has twice replaced everywhere, or exchanged with another.
    fn respellings(&self) -> Vec<Value> {
        let tokens: Vec<Node<'_>> = self.node.descendants().filter(|it| it.is_token()).collect();
        let mut values = Vec::new();
        for old in distinct(tokens.iter().map(|token| token.text())) {
            let same: Vec<Node<'_>> = tokens
                .iter()
                .copied()
                .filter(|it| it.text() == old)
                .collect();
            let others = match old {
                _ if same.len() < 2 => continue,
                "<" | ">" if same[0].is_field("operator operators") => vec![format!("{old}=")],
                "<=" | ">=" => vec![old[..1].to_owned()],
                "==" => vec!["!=".to_owned()],
                "!=" => vec!["==".to_owned()],
                _ if same[0].is_number_literal() => old
                    .parse::<i32>()
                    .into_iter()
                    .flat_map(|it| [1, -1].map(|step| (i64::from(it) + step).to_string()))
                    .collect(),
                _ => self
                    .names_for(same[0])
                    .into_iter()
                    .take(MAX_TERMS + 1)
                    .map(str::to_owned)
                    .collect(),
            };
            for new in others.iter().filter(|_| {
                !same
                    .iter()
                    .any(|&it| is_written(it) && self.source.variables.lacks_value(it))
            }) {
                let replaced = || same.iter().map(|it| Edit::new(it.range(), new));
                let back = tokens
                    .iter()
                    .filter(|it| it.text() == new)
                    .map(|it| Edit::new(it.range(), old));
                values.extend([
                    self.with(replaced().collect()),
                    self.with(replaced().chain(back).collect()),
                ]);
            }
        }
        distinct(values)
    }

    /// A declaration with a wider type, and with its input read as that type.
    fn widened(&self) -> Option<String> {
        let (node, source) = (self.node, self.source);
        let is_counter = self.parent.is("for_statement") && node.text().ends_with("= 0;");
        let is_large = source.hints.has_large_numbers && !is_counter;
        let wider = |token: Node<'_>| match token.text() {
            _ if !token.is_token() || token.parent_is("sized_type_specifier") => None,
            "int" if is_large => Some(if self.has("java") {
                "long"
            } else {
                "long long"
            }),
            "Integer" if is_large => Some("Long"),
            "nextInt" => Some("nextLong"),
            "parseInt" => Some("parseLong"),
            "short" => Some("int"),
            "float" => Some("double"),
            _ => None,
        };
        node.field("type")?.descendants().find_map(wider)?;
        // A wider variable would no longer fit its `%d`, and might pass by luck.
        let names = node
            .fields("declarator")
            .into_iter()
            .filter_map(declared_name);
        let mut mentions = names
            .filter_map(|(name, _)| source.variables.mentions.get(name.text()))
            .flatten();
        let is_formatted = |it: &Node<'_>| {
            it.inside("call_expression")
                .and_then(Node::callee)
                .is_some_and(|it| is_among(it, "scanf printf"))
        };
        let edits = node
            .descendants()
            .filter_map(|token| Some(Edit::new(token.range(), wider(token)?)));
        (!mentions.any(is_formatted)).then(|| self.with(edits.collect()).0)
    }
}
