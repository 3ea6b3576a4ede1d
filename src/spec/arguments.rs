//! A function's arguments: one JSON value a line, and how they map to the values of a spec.
//!
//! A spec lays its values out as plain text, with a length before each list. Inputs are generated,
//! checked and shrunk in that form. Programs and people only see the JSON.

use std::fmt::Write;
use std::sync::Arc;

use serde_json::Value as Json;

use super::regex;
use crate::format::{End, Expr, Int, Kind, Operator, Parsed, Schema, ScopeId, Value, VariableId};
use crate::input::InputError;

/// The values in a text as a site shows them, each with its name if it has one: `a = [1, 2], b = 3`.
pub(crate) fn values(text: &str) -> Option<Vec<(Option<String>, Json)>> {
    let read = |mut rest: &str| {
        let mut all = Vec::new();
        loop {
            let lead = regex!(r"^[\s,]*(?:([A-Za-z]\w*)\s*=\s*)?").captures(rest)?;
            rest = &rest[lead[0].len()..];
            if rest.is_empty() {
                return lead.get(1).is_none().then_some(all);
            }
            let mut stream = serde_json::Deserializer::from_str(rest).into_iter();
            let name = lead.get(1).map(|name| name.as_str().to_owned());
            all.push((name, stream.next()?.ok()?));
            rest = &rest[stream.byte_offset()..];
        }
    };
    read(text).or_else(|| {
        let quoted = text.replace(['“', '”', '\'', '‘', '’'], "\"");
        read(
            &quoted
                .replace("True", "true")
                .replace("False", "false")
                .replace("None", "null"),
        )
    })
}

/// The input that a pasted text stands for, if it is a function's.
pub(crate) fn tidy(text: &str) -> Option<String> {
    let bare = regex!(r"(?is)^\s*input:?\s|\n\s*(?:output|expected)\b.*").replace_all(text, "");
    let values = values(&bare).filter(|values| !values.is_empty())?;
    Some(as_lines(values.iter().map(|(_, value)| value)))
}

pub(crate) fn as_lines<'a>(values: impl IntoIterator<Item = &'a Json>) -> String {
    values
        .into_iter()
        .map(|value| format!("{value}\n"))
        .collect()
}

/// The `argument:` lines of a spec.
#[derive(Clone)]
pub(crate) struct Arguments {
    schema: Arc<Schema>,
    parts: Vec<Part>,
    /// The variables that are in no argument. Each is worked out from a length.
    hidden: Vec<VariableId>,
}

#[derive(Clone)]
enum Part {
    Value(VariableId),
    /// `[x, ...]`.
    List(ScopeId, Box<Part>),
    /// `[x, y]`.
    Tuple(Vec<Part>),
    /// `tree(x, depth)`: a binary tree's values from left to right. The first node of the least depth
    /// is the root, and so on for each side, so any two lists are a tree.
    Tree(ScopeId, VariableId, VariableId),
}

impl Part {
    fn variables(&self) -> Vec<VariableId> {
        match self {
            Self::Value(variable) => vec![*variable],
            Self::List(_, inner) => inner.variables(),
            Self::Tuple(parts) => parts.iter().flat_map(Self::variables).collect(),
            Self::Tree(_, value, depth) => vec![*value, *depth],
        }
    }

    /// The part at the start of `words`, and the repeats around it that are still to be named.
    fn parse<'a>(words: &mut &[&str], schema: &'a Schema) -> Option<(Self, &'a [ScopeId])> {
        let named = |name: &str| {
            schema
                .variables()
                .find(|id| schema.format.variables[id.0].name == name)
        };
        let (first, path);
        match **words {
            ["tree", "(", value, ",", depth, ")", ref rest @ ..] => {
                *words = rest;
                let (value, depth) = (named(value)?, named(depth)?);
                let (scope, outer) = schema.path(value).split_last()?;
                return (schema.path(depth) == schema.path(value))
                    .then_some((Self::Tree(*scope, value, depth), outer));
            }
            ["[", ref rest @ ..] => {
                *words = rest;
                (first, path) = Self::parse(words, schema)?;
            }
            [name, ref rest @ ..] => {
                *words = rest;
                return named(name).map(|id| (Self::Value(id), schema.path(id)));
            }
            [] => return None,
        }
        if let Some(rest) = words.strip_prefix(&[",", "...", "]"]) {
            *words = rest;
            let (scope, outer) = path.split_last()?;
            return Some((Self::List(*scope, Box::new(first)), outer));
        }
        let mut parts = vec![first];
        while let Some(rest) = words.strip_prefix(&[","]) {
            *words = rest;
            parts.push(Self::parse(words, schema).filter(|next| next.1 == path)?.0);
        }
        *words = words.strip_prefix(&["]"])?;
        Some((Self::Tuple(parts), path))
    }
}

impl Arguments {
    /// The error names the line that does not fit the layout.
    pub(crate) fn new(schema: Arc<Schema>) -> Result<Self, String> {
        let part = |line: &String| {
            let words = regex!(r"\.\.\.|[\w']+|\S").find_iter(line).take(200);
            let words: Vec<&str> = words.map(|word| word.as_str()).collect();
            let mut rest = &words[..];
            let part = Part::parse(&mut rest, &schema)
                .filter(|(_, outer)| outer.is_empty() && rest.is_empty());
            part.map(|(part, _)| part).ok_or_else(|| tr!(
                "`argument: {line}` does not fit the layout. Write `x` for a value, `[x, ...]` for a list, `[[x, y], ...]` for a list of pairs",
                "`argument: {line}`이(가) 입력 형식과 맞지 않습니다. 값은 `x`, 리스트는 `[x, ...]`, 쌍의 리스트는 `[[x, y], ...]`로 적으세요"
            ))
        };
        let parts: Vec<Part> = schema
            .format
            .judging
            .arguments
            .iter()
            .map(part)
            .collect::<Result<_, _>>()?;
        let shown: Vec<VariableId> = parts.iter().flat_map(Part::variables).collect();
        let hidden = schema
            .variables()
            .filter(|id| !shown.contains(id))
            .collect();
        Ok(Self {
            schema,
            parts,
            hidden,
        })
    }

    /// `None` if the text does not follow the layout.
    pub(crate) fn to_json(&self, plain: &str) -> Option<String> {
        let (input, mut json) = (self.schema.read(plain).ok()?, String::new());
        for part in &self.parts {
            self.write(part, &input, 0, &mut json);
            json.push('\n');
        }
        Some(json)
    }

    fn write(&self, part: &Part, input: &Parsed, turn: usize, json: &mut String) {
        let start = json.len();
        match part {
            Part::Value(variable) => {
                let value = input.get(*variable, turn);
                // Writing to a string cannot fail.
                let _ = match self.is_quoted(*variable) {
                    true => write!(json, "{}", Json::from(value.to_string())),
                    false => write!(json, "{value}"),
                };
                return;
            }
            Part::List(scope, inner) => input.turns(*scope, turn).for_each(|turn| {
                json.push(',');
                self.write(inner, input, turn, json);
            }),
            Part::Tuple(parts) => parts.iter().for_each(|inner| {
                json.push(',');
                self.write(inner, input, turn, json);
            }),
            Part::Tree(scope, value, depth) => {
                let turns = input.turns(*scope, turn);
                let depths = turns
                    .clone()
                    .map(|turn| input.get(*depth, turn).to_i64().unwrap_or(0));
                for place in level_order(&depths.collect::<Vec<_>>()) {
                    json.push(',');
                    match place {
                        Some(node) => {
                            self.write(&Part::Value(*value), input, turns.start + node, json)
                        }
                        None => json.push_str("null"),
                    }
                }
            }
        }
        json.replace_range(start..json.len().min(start + 1), "[");
        json.push(']');
    }

    fn is_quoted(&self, variable: VariableId) -> bool {
        let words = self.schema.facts(variable).one_of.as_ref();
        let is_boolean =
            words.is_some_and(|all| all.iter().all(|word| word == "true" || word == "false"));
        matches!(self.schema.kind(variable), Kind::String | Kind::Character) && !is_boolean
    }

    /// Checks the types, but no length and no constraint.
    pub(crate) fn to_plain(&self, json: &str) -> Result<String, InputError> {
        let error = |line, cause| InputError {
            line,
            column: 1,
            cause,
        };
        let (count, lines) = (self.parts.len(), json.lines().count());
        if count != lines {
            return Err(error(
                lines.min(count) + 1,
                tr!(
                    "expected {count} arguments, one JSON value on each line",
                    "인자 {count}개가 한 줄에 JSON 값 하나씩 있어야 합니다"
                ),
            ));
        }
        let mut input = Parsed::new(&self.schema);
        // No length tells the width of a grid without rows.
        for &variable in self
            .hidden
            .iter()
            .filter(|&&id| self.schema.path(id).is_empty())
        {
            input.set(variable, 0, Value::Integer(Int::Small(1)));
        }
        for (at, (line, part)) in json.lines().zip(&self.parts).enumerate() {
            let value = serde_json::from_str(line).ok();
            value
                .and_then(|value| self.read(part, &value, &mut input, 0))
                .ok_or_else(|| {
                    let form = &self.schema.format.judging.arguments[at];
                    error(
                        at + 1,
                        tr!(
                            "expected JSON of the form `{form}`",
                            "`{form}` 꼴의 JSON이어야 합니다"
                        ),
                    )
                })?;
        }
        Ok(self.schema.write(&input))
    }

    /// Moves an error in the plain form to the line of the first argument that it names.
    pub(crate) fn locate(&self, error: InputError) -> InputError {
        let words: Vec<&str> = error
            .cause
            .split(|it: char| !it.is_ascii_alphanumeric())
            .collect();
        let is_named = |id: &VariableId| words.contains(&&*self.schema.format.variables[id.0].name);
        let at = self
            .parts
            .iter()
            .position(|part| part.variables().iter().any(is_named));
        InputError {
            line: at.unwrap_or(0) + 1,
            column: 1,
            cause: error.cause,
        }
    }

    fn read(&self, part: &Part, json: &Json, input: &mut Parsed, turn: usize) -> Option<()> {
        match part {
            &Part::Value(variable) => {
                let value = match (json, self.schema.kind(variable)) {
                    (Json::String(text), _) if self.is_quoted(variable) && !text.contains('\n') => {
                        for length in &self.schema.facts(variable).lengths {
                            self.solve(length, text.chars().count() as i64, input, turn);
                        }
                        Value::text(&**text)
                    }
                    (Json::Bool(truth), Kind::String) if !self.is_quoted(variable) => {
                        Value::text(truth.to_string())
                    }
                    (Json::Number(number), Kind::Integer) => {
                        Value::Integer(Int::Small(number.as_i64()?))
                    }
                    (Json::Number(number), Kind::Decimal { min_places, .. }) => {
                        let (digits, places) =
                            Value::parse_number(&number.as_f64()?.to_string())?.as_number()?;
                        let places_shown = places.max(min_places);
                        Value::number(
                            Value::number(digits, places).scaled(places_shown)?,
                            places_shown,
                        )
                    }
                    _ => return None,
                };
                input.set(variable, turn, value);
            }
            Part::List(scope, inner) => {
                let values = json.as_array()?;
                for (value, turn) in
                    values
                        .iter()
                        .zip(self.push_turns(*scope, values.len(), input, turn))
                {
                    self.read(inner, value, input, turn)?;
                }
            }
            Part::Tuple(parts) => {
                let values = json
                    .as_array()
                    .filter(|values| values.len() == parts.len())?;
                for (inner, value) in parts.iter().zip(values) {
                    self.read(inner, value, input, turn)?;
                }
            }
            Part::Tree(scope, value, depth) => {
                let nodes = left_to_right(json.as_array()?)?;
                for (&(node, level), turn) in
                    nodes
                        .iter()
                        .zip(self.push_turns(*scope, nodes.len(), input, turn))
                {
                    self.read(&Part::Value(*value), node, input, turn)?;
                    input.set(*depth, turn, Value::Integer(Int::Small(level)));
                }
            }
        }
        Some(())
    }

    fn push_turns(
        &self,
        scope: ScopeId,
        count: usize,
        input: &mut Parsed,
        parent_turn: usize,
    ) -> std::ops::Range<usize> {
        let repeat = self.schema.scope(scope);
        if let End::Last(last) = &repeat.end {
            self.solve(last, repeat.first + count as i64 - 1, input, parent_turn);
        }
        input.push_turns(scope, parent_turn, count)
    }

    /// Sets the hidden variable in `expression` so that it comes to `value`, where that can be done.
    fn solve(&self, expression: &Expr, value: i64, input: &mut Parsed, turn: usize) {
        let constant = |side: &Expr| match side {
            Expr::Integer(number) => i32::try_from(number).ok().map(i64::from),
            _ => None,
        };
        match expression {
            Expr::Element(variable, indices) if self.hidden.contains(variable) => {
                let turn = if indices.is_empty() { 0 } else { turn };
                input.set(*variable, turn, Value::Integer(Int::Small(value)));
            }
            Expr::Binary(operator, left, right) => {
                let (inner, value) = match (operator, constant(left), constant(right)) {
                    (Operator::Add, _, Some(number)) => (left, value - number),
                    (Operator::Subtract, _, Some(number)) => (left, value + number),
                    (Operator::Multiply, Some(factor @ 1..), _) => (right, value / factor),
                    (Operator::Multiply, _, Some(factor @ 1..)) => (left, value / factor),
                    _ => return,
                };
                self.solve(inner, value, input, turn);
            }
            _ => {}
        }
    }
}

/// The places of the tree whose nodes have these depths from left to right, as LeetCode lists them.
fn level_order(depths: &[i64]) -> Vec<Option<usize>> {
    let (mut children, mut right_edge) = (vec![[None; 2]; depths.len()], Vec::new());
    for (node, depth) in depths.iter().enumerate() {
        while let Some(deeper) = right_edge.pop_if(|last: &mut usize| depths[*last] > *depth) {
            children[node][0] = Some(deeper);
        }
        if let Some(&parent) = right_edge.last() {
            children[parent][1] = Some(node);
        }
        right_edge.push(node);
    }
    let (mut places, mut at) = (vec![right_edge.first().copied()], 0);
    while let Some(&place) = places.get(at) {
        places.extend(place.into_iter().flat_map(|node| children[node]));
        at += 1;
    }
    while places.pop_if(|last| last.is_none()).is_some() {}
    places
}

/// The reverse: each value with its depth. `None` if a value has no parent.
fn left_to_right(places: &[Json]) -> Option<Vec<(&Json, i64)>> {
    let is_node = |place: usize| places.get(place).is_some_and(|value| !value.is_null());
    let present: Vec<usize> = (0..places.len()).filter(|&place| is_node(place)).collect();
    // The children of the node with this rank are at 2 * rank + 1 and the place after it.
    let left = |place: usize| 2 * present.partition_point(|&other| other < place) + 1;
    let (mut nodes, mut above, mut next) = (Vec::new(), Vec::new(), (0, 0));
    loop {
        while is_node(next.0) {
            above.push(next);
            next = (left(next.0), next.1 + 1);
        }
        let Some((place, depth)) = above.pop() else {
            return (nodes.len() == present.len()).then_some(nodes);
        };
        nodes.push((&places[place], depth));
        next = (left(place) + 1, depth + 1);
    }
}
