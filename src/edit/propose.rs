//! Applies the rules of rules.toml to a source, and ranks the edits.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use regex_lite::Regex;
use serde::Deserialize;

use super::Edit;
use super::literals::Hints;
use super::place::{Place, Source};
use super::syntax::{Grammar, Node, Precedence, Syntax, line_around};
use super::values::Value;

#[derive(Deserialize)]
struct Rules {
    tags: BTreeMap<String, Vec<String>>,
    /// Factors for the edits of a line that matches a pattern.
    lines: BTreeMap<String, f64>,
    #[serde(flatten)]
    kinds: BTreeMap<String, Kind>,
}

#[derive(Deserialize)]
struct Kind {
    frequency: f64,
    /// Replacements, by the tags that a node must have.
    #[serde(flatten)]
    rules: BTreeMap<String, Vec<String>>,
}

/// Edits of one line in the code for which `can_matter` holds, the likeliest first. A kind's frequency
/// is shared among its edits, so a rare kind with few edits may go before a common one with many.
pub(crate) fn propose(
    syntax: &Syntax<'_>,
    hints: &Hints,
    can_matter: impl Fn(&Range<usize>) -> bool,
) -> Vec<Edit> {
    let Rules { tags, lines, kinds } =
        toml::from_str(include_str!("rules.toml")).expect("the rules are valid");
    let source = Source::new(syntax, hints, tags, can_matter);
    let compile = |(pattern, factor): (String, f64)| {
        (Regex::new(&pattern).expect("the rules are valid"), factor)
    };
    let patterns = Vec::from_iter(lines.into_iter().map(compile));
    let factor = |line: &str| {
        patterns
            .iter()
            .filter(|it| it.0.is_match(line))
            .map(|it| it.1)
            .product()
    };
    let factors: Vec<f64> = syntax.text.split('\n').map(factor).collect();
    let places = Vec::from_iter(source.nodes.iter().map(|&node| Place::new(&source, node)));
    let mut ranked: Vec<(f64, Edit)> = Vec::new();
    let mut index_of = HashMap::new();
    for Kind { frequency, rules } in kinds.values() {
        let mut weighted = Vec::new();
        for (tags, templates) in rules {
            for place in places.iter().filter(|place| place.has(tags)) {
                let texts = templates
                    .iter()
                    .flat_map(|template| expand(template, place));
                let edits = texts.filter_map(|text| replace(syntax.text, place.node, text));
                let factor = factors[place.node.row()];
                weighted.extend((1..).map(|rank| factor / f64::from(rank)).zip(edits));
            }
        }
        let total: f64 = weighted.iter().map(|(weight, _)| weight).sum();
        for (weight, edit) in weighted {
            // Several rules may give the same line.
            let line = line_around(syntax.text, edit.range.start);
            let key = (
                line.start,
                blake3::hash(edit.apply_within(syntax.text, &line).as_bytes()),
            );
            let index = *index_of.entry(key).or_insert(ranked.len());
            if index == ranked.len() {
                ranked.push((0.0, edit));
            }
            ranked[index].0 += frequency * weight / total;
        }
    }
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
    ranked.into_iter().map(|(_, edit)| edit).collect()
}

/// `None` if that changes nothing, or more than one line. A text that begins with a carriage return
/// also replaces the node's indentation.
fn replace(source: &str, node: Node<'_>, text: String) -> Option<Edit> {
    let Range { start, end } = node.range();
    let edit = if let Some(indented) = text.strip_prefix('\r') {
        Edit::new(start - node.indentation()?.len()..end, indented)
    } else if !node.text().contains('\n') {
        Edit::new(start..end, text)
    } else if let Some(added) = text.strip_prefix(node.text()) {
        Edit::new(end..end, added)
    } else {
        Edit::new(start..start, text.strip_suffix(node.text())?)
    };
    let old = &source[edit.range.clone()];
    (old != edit.text && !old.contains(['\r', '\n'])).then_some(edit)
}

/// The texts that a template gives at a place, one for each choice of its placeholders' values.
fn expand(template: &str, place: &Place<'_>) -> Vec<String> {
    let template = match place.source.grammar {
        Grammar::Python => template.trim_end_matches(';').replace(";\n", "\n"),
        _ => template
            .replace(" and ", " && ")
            .replace(" or ", " || ")
            .replace("not ", "!"),
    };
    let template = place.lay_out(&template);
    let mut pieces = template.split('$');
    let start = pieces.next().unwrap_or_default();
    let pieces: Vec<(&str, &str)> = pieces
        .map(|piece| {
            piece.split_at(
                piece
                    .find(|it: char| !it.is_ascii_lowercase())
                    .unwrap_or(piece.len()),
            )
        })
        .collect();
    let mut choices: Vec<BTreeMap<&str, Value>> = vec![BTreeMap::new()];
    for (name, _) in &pieces {
        if choices
            .first()
            .is_some_and(|choice| !choice.contains_key(name))
        {
            let values = place.values(name);
            let with = |choice: &BTreeMap<_, _>, value: &Value| {
                choice
                    .clone()
                    .into_iter()
                    .chain([(*name, value.clone())])
                    .collect()
            };
            choices = choices
                .iter()
                .flat_map(|choice| values.iter().map(|value| with(choice, value)))
                .collect();
        }
    }
    choices.retain(|choice| !choice.contains_key("w") || choice.get("v") != choice.get("w"));
    let fill = |choice: &BTreeMap<&str, Value>| {
        let (mut text, mut before) = (start.to_owned(), start);
        for (name, after) in &pieces {
            let (value, precedence) = &choice[name];
            text += &match *precedence < needed(before, after) {
                true => format!("({value}){after}"),
                false => format!("{value}{after}"),
            };
            before = after;
        }
        let precedence = match pieces[..] {
            [] => Precedence::Atom,
            [(name, "")] if start.is_empty() => choice[name].1,
            _ => outermost(&template),
        };
        place.node.in_place(text, precedence)
    };
    choices.iter().map(fill).collect()
}

/// How tightly a value must bind between these two stretches of a template.
fn needed(before: &str, after: &str) -> Precedence {
    let is_prefixed =
        before.ends_with(['-', '!', '*']) || before.ends_with(") ") && before.starts_with('(');
    let on_left = match before
        .strip_suffix(' ')
        .and_then(|it| it.rsplit(' ').next())
    {
        _ if is_prefixed => Some(Precedence::Prefix),
        Some("-") => Some(Precedence::Product),
        Some("*" | "/" | "//" | "%") => Some(Precedence::Prefix),
        word => word.and_then(Precedence::of),
    };
    let on_right = match after.strip_prefix(' ') {
        Some(rest) => rest.split(' ').next().and_then(Precedence::of),
        None => after.starts_with(['.', '[']).then_some(Precedence::Atom),
    };
    on_left.max(on_right).unwrap_or(Precedence::Lowest)
}

/// The precedence of the loosest operator outside all brackets.
fn outermost(template: &str) -> Precedence {
    let mut depth = 0;
    let outside = template.split(' ').filter(|word| {
        depth += word.matches(['(', '[']).count();
        depth = depth.saturating_sub(word.matches([')', ']']).count());
        depth == 0
    });
    let simplest = if template.starts_with(['(', '-', '!']) {
        Precedence::Prefix
    } else {
        Precedence::Atom
    };
    outside.filter_map(Precedence::of).min().unwrap_or(simplest)
}
