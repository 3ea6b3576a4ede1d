//! Matches a statement's passages to the lines of a layout, and its names to the variables.

use super::prose::mentions::{Mention, mentions};
use super::prose::outline::{Description, Descriptions};
use super::prose::passages::{Name, Passage};
use crate::format::{Format, Schema, VariableId};
use crate::infer::build::element;
use crate::infer::lines::{LayoutLine, layout_lines};
use crate::infer::outline::Shape;

/// A passage, and the variables on the lines that it describes.
pub(super) struct Matched<'a> {
    pub passage: &'a Passage,
    pub variables: Vec<VariableId>,
}

/// A passage that describes no line of its own goes on about the last one.
pub(super) fn match_lines<'a>(
    passages: &'a [Passage],
    descriptions: &Descriptions,
    format: &Format,
) -> Vec<Matched<'a>> {
    let lines = layout_lines(&format.layout);
    let pairs = align(&descriptions.lines, &lines);
    let mut variables: Vec<VariableId> = Vec::new();
    let matched = passages.iter().map(|passage| {
        let is_own =
            |pair: &(usize, usize)| std::ptr::eq(descriptions.lines[pair.0].passage, passage);
        if let Some(position) = pairs.iter().position(is_own) {
            // Lines without a passage belong to the one before: "the first two lines hold ...".
            let start = if position == 0 { 0 } else { pairs[position].1 };
            let end = pairs.get(position + 1).map_or(lines.len(), |next| next.1);
            let own = lines[start..end].iter();
            variables = own.flat_map(|line| line.variables.clone()).collect();
        }
        Matched {
            passage,
            variables: variables.clone(),
        }
    });
    matched.collect()
}

/// The pairs of a description and a line, both in order, that fit best.
fn align(descriptions: &[Description], lines: &[LayoutLine]) -> Vec<(usize, usize)> {
    let mut best = vec![vec![0; lines.len() + 1]; descriptions.len() + 1];
    for (d, description) in descriptions.iter().enumerate().rev() {
        for (l, line) in lines.iter().enumerate().rev() {
            let paired = fit(description, line) + best[d + 1][l + 1];
            best[d][l] = paired.max(best[d + 1][l]).max(best[d][l + 1]);
        }
    }
    let (mut pairs, mut d, mut l) = (Vec::new(), 0, 0);
    while d < descriptions.len() && l < lines.len() {
        if best[d][l] == fit(&descriptions[d], &lines[l]) + best[d + 1][l + 1] {
            pairs.push((d, l));
            (d, l) = (d + 1, l + 1);
        } else if best[d][l] == best[d][l + 1] {
            l += 1;
        } else {
            d += 1;
        }
    }
    pairs
}

fn fit(description: &Description, line: &LayoutLine) -> i32 {
    let names = description.passage.names.len();
    let is_list = matches!(description.hint.shape, Some(Shape::List { .. }));
    let by_names = match names {
        0 => 0,
        _ if names == line.variables.len() => 4,
        _ => 1,
    };
    let by_rows = if description.passage.rows.is_some() == line.repeats {
        2
    } else {
        0
    };
    2 + by_names + by_rows + 2 * i32::from(is_list && line.has_list)
}

/// Gives the variables the names that their passages bring up.
pub(super) fn name_variables(matched: &[Matched], format: &mut Format) {
    for Matched { passage, variables } in matched {
        let unnamed = |variable: &&VariableId| format.variables[variable.0].name.is_empty();
        let unnamed: Vec<VariableId> = variables.iter().filter(unnamed).copied().collect();
        let mut next = 0;
        for (position, name) in passage.names.iter().enumerate() {
            // With fewer names than values, a name's place in its sentence says which it is.
            let last_possible = unnamed.len().saturating_sub(passage.names.len() - position);
            next = next.max(name.position.min(last_possible));
            let Some(variable) = unnamed.get(next) else {
                break;
            };
            format.variables[variable.0].name = spelling(name, format);
            next += 1;
        }
    }
}

fn spelling(name: &Name, format: &Format) -> String {
    let Mention {
        letters, subscript, ..
    } = &name.mention;
    let spelling = if name.is_numbered {
        format!("{letters}{subscript}")
    } else {
        letters.clone()
    };
    let is_taken = format
        .variables
        .iter()
        .any(|variable| variable.name == spelling);
    // The indices are spelled `i`, `j` and `k`.
    match spelling.as_str() {
        _ if is_taken => String::new(),
        "i" | "j" => spelling.to_uppercase(),
        _ => spelling,
    }
}

/// The variables that a name stands for. `x_i` may stand for `x1` and `x2`.
pub(super) fn variables_named(schema: &Schema, mention: &Mention) -> Vec<VariableId> {
    let numbered = format!("{}{}", mention.letters, mention.subscript);
    let tests: [&dyn Fn(&str) -> bool; 4] = [
        &|name| name == numbered,
        &|name| name == mention.letters,
        &|name| name.trim_end_matches(|last: char| last.is_ascii_digit()) == mention.letters,
        &|name| name.eq_ignore_ascii_case(&mention.letters),
    ];
    let matches = tests.iter().map(|test| {
        let variables = schema.variables();
        variables
            .filter(|variable| test(&schema.format.variables[variable.0].name))
            .collect()
    });
    matches
        .into_iter()
        .find(|found: &Vec<_>| !found.is_empty())
        .unwrap_or_default()
}

/// A statement's formula in the names and subscripts of the layout, and the variables in it.
pub(super) fn translate(schema: &Schema, formula: &str) -> (String, Vec<VariableId>) {
    let (mut result, mut copied, mut involved) = (String::new(), 0, Vec::new());
    for mention in mentions(formula) {
        let variables = variables_named(schema, &mention);
        let spelled = variables.iter().map(|&variable| {
            let subscripts = mention
                .subscript
                .split(',')
                .filter(|one| !one.is_empty())
                .count();
            let name = &schema.format.variables[variable.0].name;
            let is_numbered_name = name.ends_with(|last: char| last.is_ascii_digit());
            if subscripts > 0
                && subscripts == schema.dimensions(variable).len()
                && !is_numbered_name
            {
                format!("{name}_{{{}}}", mention.subscript)
            } else {
                schema.format.show_expr(&element(schema, variable))
            }
        });
        if !variables.is_empty() {
            result += &formula[copied..mention.place.start];
            result += &spelled.collect::<Vec<_>>().join(", ");
            copied = mention.place.end;
            involved.extend(variables);
        }
    }
    (result + &formula[copied..], involved)
}
