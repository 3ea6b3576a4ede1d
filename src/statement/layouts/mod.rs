//! The layouts that a statement's prose allows, likeliest first. The samples choose among them.

mod readings;

use self::readings::{Reading, readings};
use super::names::{Name, names_in, rename};
use super::outline::Outline;
use crate::spec::regex;

const MAX_CANDIDATES: usize = 150;
/// How far the choices for all lines together may be from the likeliest.
const MAX_DISTANCE: usize = 14;

#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    pub text: String,
    /// Rules that this reading implies, as "n characters" that are one string have `|S| = n`.
    pub rules: Vec<String>,
    /// The statement does not say how many values one of its lines has.
    pub is_guess: bool,
}

pub(super) fn candidates(outline: &Outline) -> Vec<Layout> {
    let choices: Vec<Vec<Reading>> = (0..outline.lines.len())
        .map(|at| readings(outline, at))
        .collect();
    let starts = case_starts(outline);
    let mut sizes: Vec<usize> = choices.iter().map(Vec::len).collect();
    sizes.push(starts.len());
    let mut picks = Vec::new();
    for distance in 0..=MAX_DISTANCE {
        combine(&sizes, distance, &mut Vec::new(), &mut picks);
    }
    let layouts = picks.iter().map(|pick| {
        let lines = choices
            .iter()
            .zip(pick)
            .map(|(all, &chosen)| all[chosen].clone());
        write(outline, lines.collect(), starts[pick[choices.len()]])
    });
    layouts.filter(|layout| !layout.text.is_empty()).collect()
}

/// Every way to choose a position below each size, so that the positions add up to `distance`.
fn combine(sizes: &[usize], distance: usize, chosen: &mut Vec<usize>, all: &mut Vec<Vec<usize>>) {
    let rest = &sizes[chosen.len()..];
    if all.len() >= MAX_CANDIDATES || rest.iter().map(|size| size - 1).sum::<usize>() < distance {
        return;
    }
    let Some(&size) = rest.first() else {
        return all.push(chosen.clone());
    };
    for position in 0..size.min(distance + 1) {
        chosen.push(position);
        combine(sizes, distance - position, chosen, all);
        chosen.pop();
    }
}

/// The line at which a test case may start. `None` is an input without test cases.
fn case_starts(outline: &Outline) -> Vec<Option<usize>> {
    if outline.until.is_some() {
        return vec![Some(0), None, Some(1)];
    }
    let mut starts = vec![None];
    if let [first, _, ..] = &outline.lines[..] {
        let is_alone = first
            .groups
            .iter()
            .flat_map(|&group| &outline.groups[group].names)
            .count()
            == 1;
        if is_alone || outline.has_cases {
            starts.insert(usize::from(!(is_alone && outline.has_cases)), Some(1));
        }
    }

    starts
}

fn write(outline: &Outline, readings: Vec<Reading>, case_start: Option<usize>) -> Layout {
    let mut layout = Layout::default();
    let counter = outline
        .lines
        .first()
        .and_then(|line| outline.groups[*line.groups.first()?].names.first());
    let counter = counter.map_or("", |name| name.variable.as_str());
    let (mut parts, mut blocks): (Vec<Reading>, Vec<String>) = (Vec::new(), Vec::new());
    let mut first_in_case = None;
    for (at, mut reading) in readings.into_iter().enumerate() {
        if case_start == Some(at) {
            first_in_case = Some(parts.len());
        }
        if first_in_case.is_some() && outline.until.is_none() {
            reading.repeat.take_if(|repeat| repeat == counter);
        }
        layout.rules.append(&mut reading.rules);
        layout.is_guess |= reading.is_guess;
        let is_repeated = parts.last().is_some_and(|part| part.repeat.is_some());
        match parts.last_mut().and_then(|part| part.rows.last_mut()) {
            Some(row) if reading.follows && is_repeated => {
                *row += &format!("\n{}", reading.rows.join("\n"))
            }
            _ if reading.follows => return Layout::default(),
            Some(row) if reading.joins => *row += &format!(" {}", reading.rows.join(" ")),
            _ => parts.push(reading),
        }
    }
    let mut lines = Vec::new();
    for (at, part) in parts.iter().enumerate() {
        if first_in_case == Some(at) {
            let end = outline
                .until
                .clone()
                .unwrap_or_else(|| format!("case_{{{counter}}}"));
            lines.extend([
                "case_1".to_owned(),
                "...".to_owned(),
                end,
                "case:".to_owned(),
            ]);
        }
        match &part.repeat {
            Some(count) if !part.kinds.is_empty() => {
                lines.extend([
                    "query_1".to_owned(),
                    "...".to_owned(),
                    format!("query_{{{count}}}"),
                ]);
                blocks.push("query:".to_owned());
                blocks.extend(part.kinds.iter().cloned());
            }
            Some(count) if !part.rows.is_empty() => {
                lines.extend(part.rows.iter().map(|row| in_row(row, "1")));
                lines.push("...".to_owned());
                lines.extend(part.rows.iter().map(|row| in_row(row, count)));
            }
            _ => lines.extend(
                part.rows
                    .iter()
                    .map(|row| row.replace("_{#}", "").replace('#', "").replace("_i}", "}")),
            ),
        }
    }
    layout.text = [lines, blocks].concat().join("\n");
    layout
}

/// A repeated line at one index. A length that is on the line gets that index too.
fn in_row(row: &str, index: &str) -> String {
    let own: Vec<Name> = row
        .split_whitespace()
        .filter_map(|word| names_in(word.strip_suffix("_{#}")?).next())
        .collect();
    let mut row = row.to_owned();
    for name in &own {
        row = row.replace(
            &format!("{}_{{#}}", name.written),
            &format!("{}_{{#}}", name.variable),
        );
    }
    let subscript = |found: &regex_lite::Captures<'_>| {
        let mut length = found[1].replace("_j", "_i");
        for name in &own {
            length = rename(&length, &name.variable, &format!("{}_i", name.variable))
                .replace("_i_i", "_i");
        }
        match rename(&length, "i", &format!("({index})"))
            .replace("_i", &format!("_{{{index}}}"))
            .as_str()
        {
            "" => format!("_{{{index}}}"),
            length => format!("_{{{index},{length}}}"),
        }
    };
    let subscripts = regex!(r"_\{{#((?:[^{{}}]|\{{[^{{}}]*\}})*)\}}");
    subscripts.replace_all(&row, subscript).into_owned()
}
