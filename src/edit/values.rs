//! What the placeholders of a rule stand for at a place.

use super::literals::{distinct, whole_number};
use super::place::Place;
use super::syntax::{Grammar, Node, Precedence, is_among};
use super::variables::{Variable, declared_name, is_written};
use super::{Edit, apply_all};

const MAX_NAMES: usize = 12;
/// How many nearby numbers go into new terms and conditions.
const MAX_TERMS: usize = 5;
/// Groups of tokens that are taken for each other.
const RELATED: &str = "min max, and or, && ||, True False, true false, any all, ++ --, pop popleft, \
    append appendleft, bisect_left bisect_right, lower_bound upper_bound, floor ceil round, \
    print println, next nextLine, first second, front back, copy deepcopy, set sorted list, \
    combinations permutations, contains equals startsWith, sort reverse, find rfind, \
    floorKey lowerKey, ceilingKey higherKey";

/// A text, and how tightly it binds.
pub(super) type Value = (String, Precedence);

fn atoms<Text: ToString>(texts: impl IntoIterator<Item = Text>) -> Vec<Value> {
    let atom = |text: Text| (text.to_string(), Precedence::Atom);
    texts.into_iter().map(atom).collect()
}

fn value(node: Node<'_>) -> Value {
    (node.text().to_owned(), node.precedence())
}

impl<'s> Place<'s> {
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
        let (node, source, hints) = (self.node, self.source, self.source.hints);
        let is_counter = |it: &Variable<'_>| it.type_name == "int" && !it.is_constant;
        match name {
            "x" => vec![value(node)],
            "left" => Vec::from_iter(self.operation.map(|it| value(it.0))),
            "right" => Vec::from_iter(self.operation.map(|it| value(it.2))),
            "v" | "w" => atoms(self.near(is_counter).take(MAX_TERMS)),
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
            "modulus" => {
                let is_usable = |it: &&&str| {
                    whole_number(it).is_some() || self.near(|_| true).any(|name| name == **it)
                };
                atoms(source.moduli.iter().filter(is_usable).take(5))
            }
            "missing" => {
                let missing = hints.differences.iter().filter(|it| it.0.is_empty());
                atoms(missing.map(|(_, word)| format!("{word:?}")))
            }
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
            "related" => {
                let group = RELATED.split(", ").find(|it| is_among(node.text(), it));
                atoms(group.unwrap_or_default().split_whitespace())
            }
            "parts" => self.parts().into_iter().map(value).collect(),
            "index" => Vec::from_iter(node.field("subscript index").map(value)),
            "regrouped" => self.regrouped(),
            "swapped" | "fewer" => self.rearranged(name == "swapped"),
            "respellings" => self.respellings(),
            "widened" => atoms(self.widened()),
            "nothing" if self.has("own-line") && self.parent.children().len() > 1 => atoms([""]),
            "nothing" => atoms([if self.has("python") { "pass" } else { ";" }]),
            "jump" => {
                let function = node.inside("method_declaration function_definition");
                let mut jumps = match function.and_then(|it| Some(it.field("type")?.text())) {
                    _ if self.has("python") => vec!["break", "continue", "exit()"],
                    Some("void") => vec!["break;", "continue;", "return;"],
                    _ if self.has("c") => vec!["break;", "continue;", "return 0;"],
                    _ => vec!["break;", "continue;"],
                };
                if !node.ancestors().any(Node::is_loop) {
                    jumps.drain(..2);
                }
                atoms(jumps)
            }
            "indented" => {
                let above = source.text[..node.range().start].lines().rev().take(10);
                let levels = distinct(above.map(|it| &it[..it.len() - it.trim_start().len()]));
                atoms(levels.iter().map(|it| format!("\r{it}{}", node.text())))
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
        let is_real = text.contains(['.', 'e']) && !text.contains('x');
        let is_long = text.ends_with(['l', 'L']);
        let operator = self.parent.binary().map_or("", |it| it.1);
        let spell = |number: i128| {
            let suffix = match self.source.grammar {
                // Dropping the operand says the same more plainly.
                _ if matches!((operator, number), ("+" | "-", 0) | ("*", 1)) => return None,
                Grammar::Python => "",
                _ if is_real => ".0",
                _ if i32::try_from(number).is_ok() && !is_long => "",
                _ if i64::try_from(number).is_err() => return None,
                Grammar::Java if is_long || self.parent.is("variable_declarator") => "L",
                Grammar::Java => return None,
                Grammar::C | Grammar::Cpp => "LL",
            };
            let precedence = [Precedence::Atom, Precedence::Sum][usize::from(number < 0)];
            Some((format!("{number}{suffix}"), precedence))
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
            let within = side
                .is("parenthesized_expression")
                .then(|| side.children().pop());
            let (one, operator, other) = within.unwrap_or(Some(side))?.binary()?;
            let precedence = Precedence::of(operator).filter(|&it| it != Precedence::Comparison)?;
            Some((one.text(), operator, other.text(), precedence))
        };
        let (one, other) = (left.text(), right.text());
        let mut values = Vec::new();
        if let Some((a, operator, b, precedence)) = inner(left) {
            values.push((format!("{a} {operator} ({b} {outer} {other})"), precedence));
        }
        if let Some((a, operator, b, precedence)) = inner(right) {
            values.push((format!("({one} {outer} {a}) {operator} {b}"), precedence));
        }
        values.retain(|_| self.node.precedence() != Precedence::Comparison);
        values
    }

    fn with(&self, edits: impl IntoIterator<Item = Edit>) -> String {
        apply_all(self.source.text, self.node.range(), Vec::from_iter(edits))
    }

    /// A list with two neighbours swapped, or else with one of them left out.
    fn rearranged(&self, swaps: bool) -> Vec<Value> {
        let mut items = self.node.children();
        items.retain(|item| !item.is_condition());
        let mut texts = Vec::new();
        for pair in items.windows(2) {
            let [(one, first), (other, second)] =
                [0, 1].map(|it| (pair[it].range(), pair[it].text()));
            let are_numbers = pair.iter().all(|it| self.source.variables.is_number(*it));
            if !swaps {
                texts.extend(
                    [first, second].map(|it| self.with([Edit::new(one.start..other.end, it)])),
                );
            } else if are_numbers || !self.has("!python argument_list") {
                texts.push(self.with([Edit::new(one, second), Edit::new(other, first)]));
            }
        }
        atoms(texts)
    }

    /// The node with a token or an index that it has twice replaced everywhere, or exchanged with another.
    fn respellings(&self) -> Vec<Value> {
        let tokens = Vec::from_iter(self.node.descendants().filter(|it| it.is_token()));
        let spelled = |text| tokens.iter().filter(move |it| it.text() == text);
        let mut texts = Vec::new();
        for old in distinct(tokens.iter().map(|token| token.text())) {
            let Some(&token) = spelled(old).nth(1) else {
                continue;
            };
            let others = match old {
                "<" if token.is_field("operator operators") => vec!["<="],
                ">" if token.is_field("operator operators") => vec![">="],
                "<=" | ">=" => vec![&old[..1]],
                "==" => vec!["!="],
                "!=" => vec!["=="],
                "0" | "2" => vec!["1"],
                "1" => vec!["0", "2"],
                _ => self.names_for(token),
            };
            for new in others.into_iter().take(MAX_TERMS + 1) {
                let all =
                    |old, new: &'s str| spelled(old).map(move |it| Edit::new(it.range(), new));
                texts.push(self.with(all(old, new)));
                texts.push(self.with(all(old, new).chain(all(new, old))));
            }
        }
        // The same index that is off by one in several places.
        let indices = Vec::from_iter(self.node.descendants().filter(|it| it.is_index()));
        for old in distinct(indices.iter().map(|index| index.text())) {
            let places = Vec::from_iter(indices.iter().filter(|it| it.text() == old));
            let others = match places[0].binary() {
                _ if places.len() < 2 => continue,
                Some((left, "+" | "-", right)) if right.is_token() => vec![left.text().to_owned()],
                None if places[0].is("identifier") => {
                    vec![format!("{old} - 1"), format!("{old} + 1")]
                }
                _ => continue,
            };
            let all = |new: String| self.with(places.iter().map(|it| Edit::new(it.range(), &new)));
            texts.extend(others.into_iter().map(all));
        }
        atoms(distinct(texts))
    }

    /// A declaration with a wider type, and with its input read as that type.
    fn widened(&self) -> Option<String> {
        let (node, source) = (self.node, self.source);
        let is_counter = self.parent.is("for_statement") && node.text().ends_with("= 0;");
        let is_large = source.hints.has_large_numbers && !is_counter;
        let wider = |token: Node<'_>| match token.text() {
            _ if !token.is_token() || token.parent_is("sized_type_specifier") => None,
            "int" if is_large && self.has("java") => Some("long"),
            "int" if is_large => Some("long long"),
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
        (!mentions.any(is_formatted)).then(|| self.with(edits))
    }
}
