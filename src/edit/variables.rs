//! The variables of a source, and a rough idea of their types. A wrong guess only costs an edit that
//! fails, or one that is not proposed.

use std::collections::HashMap;
use std::ops::Range;

use super::syntax::{Grammar, Node, Syntax, covers, is_among};

pub(super) const DECLARATIONS: &str = "declaration local_variable_declaration field_declaration";
const PARAMETERS: &str = "parameter_declaration formal_parameter";
const NUMBER_TYPES: &str = "int long short signed unsigned double float ll LL ull lli size_t \
                            int32_t int64_t uint32_t uint64_t __int64 Integer Long";
/// Java's types are checked, so only these calls are taken for numbers there.
const NUMBER_METHODS: &str = "size length min max abs pow sqrt get indexOf nextInt nextLong \
                              parseInt parseLong ceil floor round";
const OTHER_FUNCTIONS: &str = "input readline open list map range sorted reversed set dict tuple \
                               str split strip rstrip join format enumerate zip deque Counter \
                               defaultdict items keys values begin end substr scanf make_pair";

pub(super) struct Variable<'s> {
    pub name: Node<'s>,
    /// With `[]` for each dimension. Outside Java, every number is an `int`.
    pub type_name: String,
    /// The compiler would refuse a new assignment to it.
    pub is_constant: bool,
    scope: Range<usize>,
    /// Before this offset it has no value yet.
    set_at: usize,
}

impl Variable<'_> {
    pub(super) fn is_number(&self) -> bool {
        is_among(&self.type_name, NUMBER_TYPES)
    }
}

pub(super) struct Variables<'s> {
    grammar: Grammar,
    pub all: Vec<Variable<'s>>,
    /// Every place at which a name occurs.
    pub mentions: HashMap<&'s str, Vec<Node<'s>>>,
}

impl<'s> Variables<'s> {
    pub(super) fn of(syntax: &'s Syntax<'_>) -> Self {
        let mut variables = Self {
            grammar: syntax.grammar,
            all: Vec::new(),
            mentions: HashMap::new(),
        };
        let root = syntax.root();
        for name in root.descendants().filter(|node| node.is("identifier")) {
            variables
                .mentions
                .entry(name.text())
                .or_default()
                .push(name);
        }
        for node in root.descendants() {
            match syntax.grammar {
                Grammar::Python => variables.add_assigned(node, root),
                _ => variables.add_declared(node, root),
            }
        }
        variables
    }

    fn add_assigned(&mut self, node: Node<'s>, root: Node<'s>) {
        let target = match node.kind() {
            "assignment" | "for_statement" | "for_in_clause" => node.field("left"),
            "parameters" | "lambda_parameters" => Some(node),
            _ => None,
        };
        let names = (target.into_iter().flat_map(Node::descendants))
            .filter(|name| name.is("identifier") && name.text() != "_")
            .filter(|name| name.inside("subscript attribute type").is_none());
        for name in names {
            let kinds = "function_definition lambda list_comprehension generator_expression";
            let scope = name.inside(kinds).unwrap_or(root).range();
            if self.find(name).is_some_and(|known| known.scope == scope) {
                continue;
            }
            let is_collection = |name: &Node<'_>| {
                let assigned = name.parent().and_then(Node::assignment);
                name.is_field("value object function") && name.parent_is("subscript attribute call")
                    || name.is_field("right") && name.parent_is("for_statement for_in_clause")
                    || assigned.is_some_and(|(left, _, value)| {
                        left == *name
                            && !value.is("identifier")
                            && !self.is_number(value)
                            && value
                                .binary()
                                .is_none_or(|(left, ..)| left.is("list string"))
                    })
            };
            let type_name = match self.mentions[name.text()].iter().any(is_collection) {
                true => "int[]".to_owned(),
                false => "int".to_owned(),
            };
            self.all.push(Variable {
                name,
                type_name,
                is_constant: false,
                set_at: 0,
                scope,
            });
        }
    }

    fn add_declared(&mut self, node: Node<'s>, root: Node<'s>) {
        let (declarators, scope) = if node.is(DECLARATIONS) {
            (node.fields("declarator"), node.parent())
        } else if node.is(PARAMETERS) {
            let functions = "function_definition method_declaration constructor_declaration \
                             lambda_expression";
            (
                Vec::from_iter(node.field("declarator name")),
                node.inside(functions),
            )
        } else if node.is("for_range_loop enhanced_for_statement") {
            (Vec::from_iter(node.field("declarator name")), Some(node))
        } else if node.is_loop_macro() {
            let items = node.condition().map(Node::comma_items).unwrap_or_default();
            (items.into_iter().take(1).collect(), Some(node))
        } else if node.is("preproc_def") && node.field("value").is_some_and(starts_with_number) {
            (Vec::from_iter(node.field("name")), Some(root))
        } else {
            return;
        };
        let mut element = node.field("type").map_or("int", Node::text);
        let mut dimensions = 0;
        while let Some(inner) = (element.strip_suffix("[]"))
            .or_else(|| element.strip_prefix("vector<")?.strip_suffix('>'))
        {
            (element, dimensions) = (inner.trim(), dimensions + 1);
        }
        if self.grammar.is_c() && element.split(' ').all(|word| is_among(word, NUMBER_TYPES)) {
            element = "int";
        }
        for (name, more) in declarators.into_iter().filter_map(declared_name) {
            let Some(scope) = scope else { continue };
            let start = if scope.is("class_body") { scope } else { name };
            let prefix = node
                .field("type")
                .map_or(0, |it| it.range().start - node.range().start);
            let is_captured = |mention: &Node<'_>| {
                let closure = mention.inside("lambda_expression class_body");
                covers(&scope.range(), &mention.range())
                    && closure.is_some_and(|it| !covers(&it.range(), &name.range()))
            };
            let mut mentions = self.mentions.get(name.text()).into_iter().flatten();
            let is_constant = node.is("preproc_def")
                || ["const", "final"]
                    .iter()
                    .any(|word| node.text()[..prefix].contains(word))
                || self.grammar == Grammar::Java
                    && !scope.is("class_body")
                    && mentions.any(is_captured);
            let set_by = match name
                .ancestors()
                .take(3)
                .find(|it| it.is_field("declarator") && it.field("value").is_some())
            {
                None if scope.is("compound_statement block") => {
                    self.first_use(name).or(Some(scope))
                }
                declarator => declarator,
            };
            self.all.push(Variable {
                name,
                set_at: set_by.map_or(0, |it| it.range().end),
                is_constant,
                type_name: element.to_owned() + &"[]".repeat(dimensions + more),
                scope: start.range().start..scope.range().end,
            });
        }
    }

    /// The variable that an identifier stands for.
    pub(super) fn find(&self, name: Node<'_>) -> Option<&Variable<'s>> {
        let matches =
            |it: &&Variable<'_>| it.name.text() == name.text() && covers(&it.scope, &name.range());
        self.all
            .iter()
            .filter(matches)
            .min_by_key(|it| it.scope.len())
    }

    /// The next mention of a name after its declaration.
    pub(super) fn first_use(&self, name: Node<'_>) -> Option<Node<'s>> {
        let mut mentions = self.mentions.get(name.text())?.iter().copied();
        mentions.find(|it| it.range().start >= name.range().end)
    }

    /// Whether the node is in an import, or in a global that nothing mentions, as templates have many.
    pub(super) fn is_unused(&self, node: Node<'_>) -> bool {
        let imports = "import_statement import_from_statement import_declaration preproc_include";
        let declarator = node.inside("preproc_def init_declarator variable_declarator");
        let is_global = |it: &Node<'_>| it.inside("compound_statement block").is_none();
        let name = declarator.filter(is_global).and_then(declared_name);
        node.inside(imports).is_some()
            || name.is_some_and(|(name, _)| {
                self.mentions
                    .get(name.text())
                    .is_some_and(|it| it.len() == 1)
            })
    }

    /// The variables that have a value at `node`. Those that are mentioned nearest to it come first.
    pub(super) fn near(&self, node: Node<'_>) -> Vec<&Variable<'s>> {
        let at = node.range();
        let in_scope = |it: &&Variable<'_>| covers(&it.scope, &at) && it.set_at < at.end;
        let mut near: Vec<&Variable<'s>> = self.all.iter().filter(in_scope).collect();
        near.sort_by_cached_key(|it| {
            let mentions = self.mentions.get(it.name.text()).into_iter().flatten();
            let distances = mentions.map(|mention| mention.range().start.abs_diff(at.start));
            (distances.min().unwrap_or(usize::MAX), it.scope.len())
        });
        let mut seen = std::collections::HashSet::new();
        near.retain(|it| seen.insert(it.name.text()));
        near
    }

    pub(super) fn is_number(&self, node: Node<'_>) -> bool {
        if let Some((left, operator, right)) = node.binary() {
            return is_among(operator, "+ - * / // % ** & | ^ << >>")
                && self.is_number(left)
                && self.is_number(right);
        }
        if let Some(name) = node.callee() {
            return match self.grammar {
                Grammar::Java => is_among(name, NUMBER_METHODS) || self.returns_number(name),
                _ => !is_among(name, OTHER_FUNCTIONS),
            };
        }
        match node.kind() {
            "identifier" => self.find(node).is_some_and(Variable::is_number),
            "subscript" => !node.children().iter().any(|child| child.is("slice")),
            "subscript_expression" | "array_access" => {
                let arrays = std::iter::successors(Some(node), |it| it.field("argument array"));
                let (depth, name) = arrays.enumerate().last().expect("it starts with the node");
                let element = self
                    .find(name)
                    .and_then(|it| it.type_name.strip_suffix(&"[]".repeat(depth)));
                element.is_some_and(|element| is_among(element, NUMBER_TYPES))
            }
            "parenthesized_expression"
            | "unary_operator"
            | "unary_expression"
            | "cast_expression" => {
                !node.text().starts_with('!')
                    && node.children().pop().is_some_and(|it| self.is_number(it))
            }
            "field_access" => node.text().ends_with(".length"),
            "attribute" | "field_expression" => !node.is_field("function"),
            _ => node.is_number_literal(),
        }
    }

    fn returns_number(&self, method: &str) -> bool {
        let types = (self.mentions.get(method).into_iter().flatten())
            .filter_map(|name| name.parent()?.field("type"));
        types
            .map(Node::text)
            .any(|name| is_among(name, NUMBER_TYPES))
    }
}

fn starts_with_number(node: Node<'_>) -> bool {
    node.text()
        .trim_start_matches([' ', '('])
        .starts_with(|first: char| first.is_ascii_digit())
}

/// The name in a declarator such as `a[9][9] = {}`, and how many dimensions it adds to the type.
pub(super) fn declared_name(mut declarator: Node<'_>) -> Option<(Node<'_>, usize)> {
    let mut dimensions = 0;
    while !declarator.is("identifier field_identifier") {
        // In a block, this is how `vector<int> a(n)` parses.
        if declarator.is("function_declarator") && declarator.inside("compound_statement").is_none()
        {
            return None;
        }
        dimensions += usize::from(declarator.is("array_declarator pointer_declarator"));
        dimensions += declarator
            .field("dimensions")
            .map_or(0, |it| it.text().matches('[').count());
        declarator =
            (declarator.field("declarator name")).or_else(|| declarator.children().pop())?;
    }
    Some((declarator, dimensions))
}

/// Whether the program writes to the expression there, or takes its address.
pub(super) fn is_written(node: Node<'_>) -> bool {
    let Some(parent) = node.parent() else {
        return false;
    };
    parent.is("update_expression pattern_list tuple_pattern parameters")
        || parent.is("pointer_expression") && parent.text().starts_with('&')
        || parent.binary().is_some_and(|(left, operator, right)| {
            operator == ">>" && right == node && left.text().contains("cin")
        })
        || node.is_field("left") && parent.binary().is_none() && !parent.is("comma_expression")
        || node.is_field("declarator name")
}
