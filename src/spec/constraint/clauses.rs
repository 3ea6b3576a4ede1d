//! Reads a line of constraints: formulas with what they say of their indices, or stock sentences.

use super::formula::{self, Claim, Formula, Link};
use crate::format::negated;
use crate::spec::error::Cause;
use crate::spec::pattern::regex;
use crate::spec::sentence;

const MAX_CONDITIONS: usize = 4;
const MAX_PREMISES: usize = 16;

/// The formulas of a normalized line, which may be none. `None` means that it is not understood.
pub(in crate::spec) fn read(line: &str) -> Result<Option<Vec<Formula>>, Cause> {
    if let Some(formulas) = written(line)? {
        return Ok(Some(formulas));
    }
    let mut formulas = Vec::new();
    for line in sentence::read("sentence", line) {
        // A written spec has no room for a word that was passed over, or a subject that is implied.
        let more = match line.as_str() {
            _ if line.starts_with(".or ") => Some(Vec::new()),
            _ if line.starts_with('.') || sentence::bind(&line, &[]).concat() != line => None,
            _ => written(&line)?,
        };
        let Some(mut more) = more else {
            return Ok(None);
        };
        for formula in &mut more {
            formula.may_list_names =
                matches!(formula.claim, Claim::OneOf(_)) && !line.contains('"');
        }
        formulas.extend(more);
    }
    Ok(Some(formulas))
}

/// A line of the notation: `In a type 2 query, A_i < A_j (i < j)` has all of its parts.
fn written(line: &str) -> Result<Option<Vec<Formula>>, Cause> {
    let kind = regex!(r#"^In a type ["`]?([^\s"`]+)[^,]*? query, "#).captures(line);
    let mut text = &line[kind.as_ref().map_or(0, |kind| kind[0].len())..];
    let mut premises = Vec::new();
    if let Some(found) = regex!(r"^[Ii]f (.+?),? then ").captures(text) {
        let Some(all) = read_premises(&found[1])? else {
            return Ok(None);
        };
        (premises, text) = (all, &text[found[0].len()..]);
    }
    // Braces make a pair unordered.
    if let Some(pair) =
        regex!(r"^\{{(\w+)_i, ?(\w+)_i\}} ?!= ?\{{(\w+)_j, ?(\w+)_j\}}").captures(text)
        && premises.is_empty()
        && (&pair[1], &pair[2]) == (&pair[3], &pair[4])
    {
        return formula::parse(&format!("unordered({}, {})", &pair[1], &pair[2]));
    }
    // `t_i = 1, 2` lists the values that t may have.
    if let Some(found) = regex!(r"^([^<>=!,]+)= ?(-?\d+(?:, ?-?\d+)+)$").captures(line) {
        return formula::parse(&format!("{} in {{{}}}", found[1].trim(), &found[2]));
    }
    let mut conditions = Vec::new();
    let mut formulas = loop {
        if let Some(formulas) = formula::parse(text)? {
            break formulas;
        }
        let Some((rest, inside)) =
            last_parentheses(text).filter(|_| conditions.len() < MAX_CONDITIONS)
        else {
            return Ok(None);
        };
        let Some(links) = formula::parse_conditions(inside)? else {
            return Ok(None);
        };
        conditions.push((inside, links));
        text = rest.trim_end();
    };
    for (text, links) in conditions {
        if is_about_indices(&links, &formulas) {
            formulas
                .iter_mut()
                .for_each(|formula| formula.conditions.extend(links.clone()));
            continue;
        }
        // In "N is an integer (1 <= N <= 9)", the brackets hold a constraint of their own.
        match formula::parse(text)? {
            Some(more) => formulas.extend(more),
            None => return Ok(None),
        }
    }
    // "If i < j, then A_i < A_j" is a sentence.
    let is_chain = |formula: &Formula| matches!(formula.claim, Claim::Chain(_));
    if !premises.is_empty()
        && (is_about_indices(&premises, &formulas) || !formulas.iter().all(is_chain))
    {
        return Ok(None);
    }
    for formula in &mut formulas {
        formula.query_tag = kind.as_ref().map(|kind| kind[1].to_owned());
        formula.premises.clone_from(&premises);
    }
    Ok(Some(formulas))
}

/// `a = 1 and not b < 2`. A `not` denies one comparison.
fn read_premises(text: &str) -> Result<Option<Vec<Link>>, Cause> {
    let mut premises = Vec::new();
    for part in text.split(" and ") {
        let denied = part.strip_prefix("not ");
        match formula::parse_conditions(denied.unwrap_or(part))? {
            Some(links) if denied.is_none() => premises.extend(links),
            Some(links) if links.len() == 1 => premises.extend(links.into_iter().map(negated)),
            _ => return Ok(None),
        }
    }
    Ok(Some(premises).filter(|all| all.len() <= MAX_PREMISES))
}

fn is_about_indices(links: &[Link], formulas: &[Formula]) -> bool {
    let terms = formulas
        .iter()
        .flat_map(|formula| formula.groups.iter().flatten())
        .flat_map(|term| term.descendants());
    let subscripts: Vec<_> = terms
        .filter(|term| term.name().is_some())
        .flat_map(|term| &term.parts)
        .collect();
    let mut sides = links
        .iter()
        .flat_map(|(left, _, right)| [left, right])
        .flat_map(|side| side.members());
    sides.any(|side| {
        side.plain_name().is_some_and(|name| {
            ["i", "j"].contains(&name)
                || name.chars().all(char::is_lowercase) && subscripts.contains(&side)
        })
    })
}
/// The text before a closing pair of round brackets, and the text inside them.
fn last_parentheses(text: &str) -> Option<(&str, &str)> {
    let body = text.strip_suffix(')')?;
    let mut depth = 1;
    let (open, _) = body.char_indices().rfind(|(_, character)| {
        depth += i32::from(*character == ')') - i32::from(*character == '(');
        depth == 0
    })?;
    Some((&body[..open], &body[open + 1..]))
}
