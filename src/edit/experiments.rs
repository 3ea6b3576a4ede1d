//! Edits of a whole source, each of which tests for one kind of mistake.

use super::switch::with_c_helper;
use super::syntax::{Grammar, Node, Syntax, is_among};
use super::variables::{Variables, declared_name, is_written};
use super::{Edit, apply_all};
use crate::text::pattern;

/// Just over 10⁹, so that two of them still add up in 32 bits.
const LARGER_INFINITY: &str = "1000000001";
const UNBUFFERED_C: &str = "#include <stdio.h>
__attribute__((constructor)) static void banrye_unbuffer(void) { setvbuf(stdout, 0, _IONBF, 0); }\n";
const UNBUFFERED_CPP: &str = "#include <iostream>
static std::ostream &banrye_unbuffered = std::cout << std::unitbuf;\n";
const UNBUFFERED_PYTHON: &str = "__import__('sys').stdout.reconfigure(line_buffering=True)";
const INPUT_FUNCTIONS: &str = "scanf gets fgets getline memset strcpy sprintf fill fill_n";

/// A local variable that is declared without a value.
pub(crate) struct UnsetLocal {
    pub name: String,
    /// Of its declaration, counted from 1.
    pub line: usize,
}

impl Syntax<'_> {
    fn edited(&self, edits: Vec<Edit>) -> Option<String> {
        (!edits.is_empty()).then(|| apply_all(self.text, 0..self.text.len(), edits))
    }

    /// The source with every constant that is named for infinity raised. It looks at tokens alone,
    /// so one grammar serves for languages that have none here.
    pub(crate) fn with_larger_infinity(&self) -> Option<String> {
        let tokens: Vec<Node<'_>> = self
            .root()
            .descendants()
            .filter(|it| it.is_token())
            .collect();
        let edits = (0..tokens.len()).filter_map(|at| {
            let name = tokens[at];
            let rest = &tokens[at + 1..];
            let words: Vec<&str> = rest.iter().take(3).map(|token| token.text()).collect();
            let value = match words[..] {
                _ if !is_among(&name.text().to_lowercase(), "inf infinity") => return None,
                _ if name.parent_is("preproc_def") => rest.first(),
                ["=", ..] => rest.get(1),
                [":", _, "="] => rest.get(3),
                _ => None,
            }?;
            let after = self.text[value.range().end..].trim_start_matches([' ', '\t']);
            let is_alone = !after.starts_with(['*', '+', '-', '<']);
            let is_small = value.text().trim().parse().is_ok_and(|it: f64| it < 1e9);
            (is_alone && is_small).then(|| Edit::new(value.range(), LARGER_INFINITY))
        });
        self.edited(edits.collect())
    }

    /// A C or C++ source in which every 32-bit integer has 64 bits.
    pub(crate) fn with_wider_integers(&self) -> Option<String> {
        let keeps_its_types = |node: Node<'_>| {
            let signature = node
                .ancestors()
                .take_while(|it| !it.is("compound_statement"));
            let name = signature
                .filter(|it| it.is("function_definition"))
                .find_map(|it| it.field("declarator"));
            name.is_some_and(|it| {
                ["main", "operator++", "operator--"]
                    .iter()
                    .any(|name| it.text().starts_with(name))
            })
        };
        let nodes = self.root().descendants().filter(|_| self.grammar.is_c());
        let types = nodes.filter(|node| {
            node.is("primitive_type sized_type_specifier")
                && !node.parent_is("sized_type_specifier")
                && !keeps_its_types(*node)
        });
        // Unlike `long long`, these also parse in a cast such as `int(x)`.
        let mut edits: Vec<Edit> = types
            .filter_map(|node| match node.text() {
                "int" | "signed int" | "int32_t" => {
                    Some(Edit::new(node.range(), "__typeof__(0LL)"))
                }
                "unsigned" | "unsigned int" | "uint32_t" => {
                    Some(Edit::new(node.range(), "__typeof__(0ULL)"))
                }
                _ => None,
            })
            .collect();
        if !edits.is_empty() {
            let strings = self
                .root()
                .descendants()
                .filter(|node| node.is("string_literal"));
            edits.extend(strings.map(|it| Edit::new(it.range(), widen_conversions(it.text()))));
        }
        self.edited(edits)
    }

    /// The source with every line of its output flushed.
    pub(crate) fn with_flushed_output(&self) -> Option<String> {
        let text = self.text;
        match self.grammar {
            Grammar::C => Some(format!("{text}\n{UNBUFFERED_C}")),
            Grammar::Cpp => Some(format!("{text}\n{UNBUFFERED_C}{UNBUFFERED_CPP}")),
            Grammar::Python => {
                // Python refuses any statement before these imports.
                let mut statements = self.root().children().into_iter();
                let (at, added) = match statements.rfind(|it| it.is("future_import_statement")) {
                    Some(last) => (last.range().end, format!("; {UNBUFFERED_PYTHON}")),
                    None => (0, format!("{UNBUFFERED_PYTHON}\n")),
                };
                self.edited(vec![Edit::new(at..at, added)])
            }
            Grammar::Java => {
                let writer =
                    pattern!(r"(\w+)\s*=\s*new\s+(?:PrintWriter|PrintStream|BufferedWriter)\b");
                let writers = Vec::from_iter(writer.captures_iter(text).filter_map(|it| it.get(1)));
                let statements = self
                    .root()
                    .descendants()
                    .filter(|it| it.is("expression_statement"));
                let edits = statements.filter_map(|statement| {
                    let (name, _) = statement.text().split_once('.')?;
                    let flushed = format!("{{ {} {name}.flush(); }}", statement.text());
                    (writers.iter().any(|it| it.as_str() == name))
                        .then(|| Edit::new(statement.range(), flushed))
                });
                self.edited(edits.collect())
            }
        }
    }

    /// A C or C++ source that fills each local that may be read before it is set, and those locals.
    /// Its argument is a local's number, counted from 1, and a byte to fill that one with. The
    /// others get zeros.
    pub(crate) fn with_filled_locals(&self) -> Option<(String, Vec<UnsetLocal>)> {
        let variables = Variables::of(self);
        let declarations = self.root().descendants().filter(|node| {
            self.grammar.is_c()
                && node.is("declaration")
                && node.parent_is("compound_statement")
                && !node.has_error()
                && !node
                    .children()
                    .iter()
                    .any(|it| it.is("storage_class_specifier") || it.text() == "const")
                && node
                    .field("type")
                    .is_some_and(|it| !it.is("template_type") && !it.text().ends_with("string"))
        });
        let (mut edits, mut locals) = (Vec::new(), Vec::new());
        for declaration in declarations {
            let unset = declaration
                .fields("declarator")
                .into_iter()
                .filter(|it| it.is("identifier array_declarator"));
            for (name, _) in unset.filter_map(declared_name) {
                if variables
                    .first_use(name)
                    .is_none_or(|first| is_surely_set(first, declaration))
                {
                    continue;
                }
                let (name, line) = (name.text().to_owned(), name.row() + 1);
                let (end, number) = (declaration.range().end, locals.len() + 1);
                let plain = if self.grammar == Grammar::Cpp {
                    format!("__is_trivial(__typeof__({name}))")
                } else {
                    "1".into()
                };
                edits.push(Edit::new(
                    end..end,
                    format!(" banrye_fill({number}, (void *)&{name}, {plain} * sizeof {name});"),
                ));
                locals.push(UnsetLocal { name, line });
            }
        }
        Some((with_c_helper(&self.edited(edits)?), locals))
    }
}

/// Whether the first use of a variable reads input into it, or assigns to it on every path. This
/// saves most programs a build.
pub(super) fn is_surely_set(name: Node<'_>, declaration: Node<'_>) -> bool {
    let mut around = name
        .ancestors()
        .take_while(|it| it.is("subscript_expression"));
    let element = around.by_ref().last().unwrap_or(name);
    let call = name.inside("call_expression").and_then(Node::callee);
    let is_input = call.is_some_and(|it| is_among(it, INPUT_FUNCTIONS))
        || is_written(element) && element.parent_is("binary_expression");
    let assignment = name.parent().filter(|it| {
        it.assignment()
            .is_some_and(|(left, operator, _)| left == name && operator == "=")
    });
    let statement = assignment.and_then(Node::parent);
    is_input
        || statement.is_some_and(|it| it.is("for_statement") || it.parent() == declaration.parent())
}

/// `%d` and `%u` in a format become `%lld` and `%llu`.
pub(super) fn widen_conversions(format: &str) -> String {
    let conversion = pattern!(r"%%|(%[-+]?\d*)([du])");
    let widened = conversion.replace_all(format, |found: &regex_lite::Captures<'_>| {
        match found.get(1) {
            Some(start) => format!("{}ll{}", start.as_str(), &found[2]),
            None => found[0].to_owned(),
        }
    });
    widened.into_owned()
}
