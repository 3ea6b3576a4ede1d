//! Writes a draft as a spec, with a comment on every guess.

use super::sheet::{Sheet, Source};
use crate::format::{Expr, Relation, Rule, Variable, VariableId};

pub(super) fn write(sheet: &Sheet) -> String {
    let mut lines = Vec::from_iter(comment(Source::Samples));
    let format = &sheet.schema.format;
    lines.extend([format.show_layout().trim_end().to_owned(), String::new()]);
    let mut constraints = chains(sheet);
    constraints.extend(
        format
            .variables
            .iter()
            .filter_map(decimals)
            .map(|line| (line, Source::Samples)),
    );
    let guesses = constraints.iter().filter(|line| line.1 != Source::Stated);
    let width = guesses
        .map(|line| line.0.chars().count())
        .max()
        .unwrap_or(0)
        .min(40);
    lines.extend(
        constraints
            .iter()
            .map(|(line, source)| match comment(*source) {
                Some(comment) => format!("{line:width$}  {comment}"),
                None => line.clone(),
            }),
    );
    lines.join("\n") + "\n"
}

/// The constraints in the order of their variables, with `1 <= N` and `N <= 9` joined into one line
/// if they have the same source.
fn chains(sheet: &Sheet) -> Vec<(String, Source)> {
    let format = &sheet.schema.format;
    let mut rules: Vec<(&Rule, Source)> = sheet.sourced_rules().collect();
    rules
        .sort_by_key(|(rule, _)| link(rule).is_none_or(|link| link.0.variables().next().is_some()));
    let mut lines = Vec::new();
    while !rules.is_empty() {
        let (first, source) = rules.remove(0);
        let (mut line, mut end) = (format.show_rule(first), link(first).map(|link| link.1));
        // A count's own bounds do not go on the line of a list that it bounds.
        let is_listed = |id: VariableId| !sheet.schema.dimensions(id).is_empty();
        let is_about_list = last_variable(first).is_some_and(is_listed);
        while let Some(term) =
            end.filter(|term| term.variables().any(|id| is_listed(id) || !is_about_list))
        {
            let continues = |next: &(&Rule, Source)| {
                next.1 == source && link(next.0).is_some_and(|link| link.0 == term)
            };
            let Some(position) = rules.iter().position(continues) else {
                break;
            };
            let shown = format.show_rule(rules[position].0);
            let Some(rest) = shown.strip_prefix(&format.show_expr(term)) else {
                break;
            };
            line += rest;
            end = link(rules.remove(position).0).map(|link| link.1);
        }
        lines.push((last_variable(first), line, source));
    }
    lines.sort_by_key(|line| line.0);
    lines.into_iter().map(|line| (line.1, line.2)).collect()
}

/// The two sides of an inequality that can be part of a chain.
fn link(rule: &Rule) -> Option<(&Expr, &Expr)> {
    let Rule::Compare(low, Relation::Less | Relation::LessOrEqual, high) = rule else {
        return None;
    };
    let is_order = low.variables().any(|a| high.variables().any(|b| a == b));
    (!is_order).then_some((low, high))
}

fn last_variable(rule: &Rule) -> Option<VariableId> {
    match rule {
        Rule::Compare(left, _, right) => left.variables().chain(right.variables()).max(),
        Rule::Distinct(variables) => variables.iter().max().copied(),
        Rule::Alphabet(variable, _)
        | Rule::OneOf(variable, _)
        | Rule::Permutation(variable)
        | Rule::Graph(_, _, variable)
        | Rule::Each(_, variable)
        | Rule::Covers(variable)
        | Rule::Parents(variable) => Some(*variable),
    }
}

fn decimals(Variable { name, kind, .. }: &Variable) -> Option<String> {
    kind.decimals_constraint(name)
}

pub(super) fn comment(source: Source) -> Option<String> {
    Some(match source {
        Source::Stated => return None,
        Source::Wording => tr!(
            "# guess: from the statement's wording",
            "# 추측: 지문의 표현에서"
        ),
        Source::Samples => tr!("# guess: from the samples", "# 추측: 예제에서"),
        Source::Validator => tr!("# guess: from the validator", "# 추측: 검증기에서"),
        Source::Default => tr!("# guess: nothing states this", "# 추측: 근거 없음"),
    })
}
