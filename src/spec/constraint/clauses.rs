//! Cuts a line into clauses, and takes from each what it says of its indices.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::formula::{self, Formula, Link};
use super::sentence;
use crate::spec::error::Cause;
use crate::spec::normalize::regex;

/// More joints than this are in a list rather than between clauses, and each costs a parse.
const MAX_JOINTS: usize = 8;
const MAX_CONDITIONS: usize = 4;

/// The formulas of a normalized line, which may be none. `None` means that it is not understood.
pub(in crate::spec) fn read(line: &str) -> Result<Option<Vec<Formula>>, Cause> {
    const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
    static ONE_KIND: LazyLock<Regex> = LazyLock::new(|| {
        let english = r"(?i)(?:in|for) (?:a |an |the |each |all |every )?(?:type[- ](\S+) (?:quer(?:y|ies)|operations?)|(?:quer(?:y|ies)|operations?) of (?:type (\S+)|the (\w+) (?:type|kind|format)))[,:]";
        regex(&format!(r"^(?:{english}|(\d+)번 쿼리(?:에서|의 경우),?) "))
    });
    let Some(found) = ONE_KIND.captures(line) else {
        return sentences(line);
    };
    let tag = found
        .iter()
        .skip(1)
        .flatten()
        .next()
        .map_or("", |tag| tag.as_str().trim_matches(['`', '"', '\'']));
    let tag = ORDINALS
        .iter()
        .position(|word| *word == tag)
        .map_or(tag.to_owned(), |position| (position + 1).to_string());
    let mut formulas = sentences(&line[found[0].len()..])?;
    formulas
        .iter_mut()
        .flatten()
        .for_each(|formula| formula.query_tag = Some(tag.clone()));
    Ok(formulas)
}

fn sentences(line: &str) -> Result<Option<Vec<Formula>>, Cause> {
    static FULL_STOP: LazyLock<Regex> =
        LazyLock::new(|| regex(r"([^ .])\. ([A-Z(])|(다)\.? (.)|(); ?(.)"));
    if let Some(formulas) = formula::parse(line)? {
        return Ok(Some(formulas));
    }
    if let Some(formulas) = clause(line)? {
        return Ok(Some(formulas));
    }
    let sentences = FULL_STOP.replace_all(line, "$1$3\n$2$4$6");
    let mut formulas = Vec::new();
    for sentence in sentences.lines() {
        let whole = if sentences.contains('\n') {
            clause(sentence)?
        } else {
            None
        };
        let Some(more) = whole.map_or_else(|| conjunction(sentence), |found| Ok(Some(found)))?
        else {
            return Ok(None);
        };
        formulas.extend(more);
    }
    Ok(Some(formulas))
}

/// Clauses joined by "and" or a comma, which may also stand inside a clause.
fn conjunction(text: &str) -> Result<Option<Vec<Formula>>, Cause> {
    static JOINT: LazyLock<Regex> = LazyLock::new(|| regex(r",? and |, "));
    // Where a clause may start, and the formulas of the clauses before it.
    let mut starts: Vec<(usize, Vec<Formula>)> = vec![(0, Vec::new())];
    for joint in JOINT.find_iter(text).take(MAX_JOINTS) {
        let mut before = None;
        for (start, earlier) in &starts {
            if let Some(next) = clause(&text[*start..joint.start()])? {
                before = Some([earlier.clone(), next].concat());
                break;
            }
        }
        starts.extend(before.map(|before| (joint.end(), before)));
    }
    // The latest start first, so that in "a and b and N is odd" the list keeps its b.
    for (start, before) in starts.into_iter().skip(1).rev() {
        if let Some(last) = clause(&text[start..])? {
            return Ok(Some([before, last].concat()));
        }
    }
    Ok(None)
}

fn clause(text: &str) -> Result<Option<Vec<Formula>>, Cause> {
    static OPEN_ITEM: LazyLock<Regex> = LazyLock::new(|| regex(r" (or|and) \.(\.\.)?$"));
    static INNER_RANGE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^(.+?) ?(\([^()]*[<=][^()]*\))( (?:is|are|consists) .*?)\.?$"));
    let text = OPEN_ITEM.replace(text.trim(), r#" $1 ".""#);
    let text = INNER_RANGE.replace(&text, "$1$3 $2");
    let mut text = text.strip_suffix(['.', ',']).unwrap_or(&text).trim_end();
    if let Some(("", inside)) = last_parentheses(text) {
        text = inside;
    }
    let mut conditions = Vec::new();
    for _ in 0..MAX_CONDITIONS {
        let Some((rest, more)) = split_condition(text)? else {
            break;
        };
        conditions.extend(more);
        text = rest.trim().trim_end_matches([',', '.']);
    }
    let mut formulas = Vec::new();
    let lines = if formula::parse(text)?.is_some() {
        Some(vec![text.to_owned()])
    } else {
        sentence::translate(text)
    };
    let Some(lines) = lines else { return Ok(None) };
    for line in lines {
        let Some(more) = formula::parse(&line)? else {
            return Ok(None);
        };
        formulas.extend(more);
    }
    // In "N is an integer (1 <= N <= 9)", the brackets hold a constraint of their own.
    let (conditions, claims): (Vec<_>, Vec<_>) = conditions
        .into_iter()
        .partition(|(_, links)| is_about_indices(links, &formulas));
    for formula in &mut formulas {
        formula
            .conditions
            .extend(conditions.iter().flat_map(|(_, links)| links.clone()));
    }
    for (text, _) in claims {
        let Some(more) = text.map(formula::parse).transpose()?.flatten() else {
            return Ok(None);
        };
        formulas.extend(more);
    }
    Ok(Some(formulas))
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

/// A condition's text, if it may be a constraint instead, and its links.
type Condition<'a> = (Option<&'a str>, Vec<Link>);

/// Takes one condition from the end or the start of a clause, and returns the rest too.
fn split_condition(text: &str) -> Result<Option<(&str, Option<Condition<'_>>)>, Cause> {
    const EACH: &str = r"(?:[Ff]or(?: all| each| every| any)?|[Ii]f|[Ww]hen|[Ww]here)";
    static TRAILING: LazyLock<Regex> = LazyLock::new(|| regex(&format!(r"^(.+?),? {EACH} (.+)$")));
    static LEADING: LazyLock<Regex> = LazyLock::new(|| {
        regex(&format!(
            r"^(?:{EACH} (.+?)(?:, then|,| then) |(.+?) ?(?:=>|이면|일 때),? ?)(.+)$"
        ))
    });
    static INDEX_NAMES: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"^(?:integers? |pairs? )?\(?[a-z](?:(?:,| and) ?[a-z])*\)?(?:$| (?:such that|with|satisfying|where) (.+)| \((.+)\)$)",
        )
    });
    if let Some((rest, inside)) = last_parentheses(text).filter(|(rest, _)| !rest.is_empty())
        && let Some(links) = formula::parse_conditions(inside)?
    {
        return Ok(Some((rest, Some((Some(inside), links)))));
    }
    for (pattern, rest, conditions) in [(&TRAILING, 1, [2, 2]), (&LEADING, 3, [1, 2])] {
        let Some(found) = pattern.captures(text) else {
            continue;
        };
        let rest = found.get(rest).map_or("", |rest| rest.as_str());
        let mut written = conditions
            .iter()
            .find_map(|&group| found.get(group))
            .map_or("", |written| written.as_str());
        if let Some(names) = INDEX_NAMES.captures(written) {
            let Some(after) = names.get(1).or(names.get(2)) else {
                return Ok(Some((rest, None)));
            };
            written = after.as_str();
        }
        if let Some(links) = formula::parse_conditions(written)? {
            return Ok(Some((rest, Some((None, links)))));
        }
    }
    Ok(None)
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
