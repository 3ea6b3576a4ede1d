//! Writes a draft as a spec, with a comment on every guess.

use super::sheet::{Sheet, Source};
use crate::format::{Expr, Format, Relation, Rule, Variable};

pub(super) fn write(sheet: &Sheet) -> String {
    let format = &sheet.schema.format;
    let mark = comment(Source::Samples).unwrap_or_default();
    let mut rules: Vec<(&Rule, Source)> = sheet.sourced_rules().collect();
    rules.sort_by_key(|(rule, _)| rule.variables().into_iter().max());
    let mut text = format!("{mark}\n{}\n\n", format.show_layout().trim_end());
    text += &write_guesses(format, &rules, |_| None);
    for Variable { name, kind, .. } in &format.variables {
        text.extend(
            kind.decimals_constraint(name)
                .map(|line| format!("{line}  {mark}\n")),
        );
    }
    text
}

/// A line for each guess. `safe` gives the part of one from the samples that they show to be legal.
pub(super) fn write_guesses(
    format: &Format,
    guesses: &[(&Rule, Source)],
    safe: impl Fn(&Rule) -> Option<Rule>,
) -> String {
    let line = |chain: &[(&Rule, Source)]| {
        let rules: Vec<Rule> = chain.iter().map(|guess| guess.0.clone()).collect();
        let safe: Option<Vec<Rule>> = rules.iter().map(&safe).collect();
        let safe = safe.filter(|_| chain[0].1 == Source::Samples);
        let safe = safe.map_or(String::new(), |safe| {
            format!("; safe if {}", show(format, &safe))
        });
        Some(format!(
            "{}  {}{safe}\n",
            show(format, &rules),
            comment(chain[0].1)?
        ))
    };
    let chains = guesses.chunk_by(|one, next| one.1 == next.1 && are_two_bounds(one.0, next.0));
    chains.filter_map(line).collect()
}

/// `1 <= N` and `N <= 9`.
fn are_two_bounds(one: &Rule, next: &Rule) -> bool {
    matches!((one, next), (Rule::Compare(Expr::Integer(_), Relation::LessOrEqual, subject), Rule::Compare(same, Relation::LessOrEqual, _)) if subject == same)
}

/// One rule, or two bounds as a chain.
fn show(format: &Format, rules: &[Rule]) -> String {
    match rules {
        [Rule::Compare(low, ..), upper] => {
            format!("{} <= {}", format.show_expr(low), format.show_rule(upper))
        }
        _ => rules.iter().map(|rule| format.show_rule(rule)).collect(),
    }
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
