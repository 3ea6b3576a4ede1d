//! Fills the gaps that a statement leaves with what its samples show.

use super::samples::{add_bounds, add_relations};
use super::sheet::{Sheet, Source};
use super::text::{comment, write_guesses};
use crate::format::{
    End, Expr, Format, GraphRule, Operator, Relation, Rule, Schema, Side, VariableId,
};
use crate::infer::bounds::Slack;
use crate::infer::build::{at_most, constant, element, integer, magnitude};
use crate::infer::profile::{Counted, Role};
use crate::infer::survey::Survey;

fn stated_sheet<'a>(survey: &'a Survey, format: &Format) -> Sheet<'a> {
    let mut sheet = Sheet::new(survey);
    sheet.add(format.rules().cloned().collect(), Source::Stated);
    sheet
}

/// The format as a spec, with the `suggested` rules and a marked guess for each bound that it lacks.
pub(crate) fn complete(
    format: &Format,
    suggested: &[Rule],
    samples: &[String],
    is_guess: bool,
    has_unread: bool,
) -> Option<String> {
    let survey = Survey::by(format, samples)?;
    let stated = stated_sheet(&survey, format);
    let mut sheet = stated_sheet(&survey, format);
    sheet.add(suggested.to_vec(), Source::Wording);
    add_bounds(&mut sheet, Slack::Downward);
    // The samples add nothing to what the statement states in full.
    let lacking = lacks_bounds(format, samples);
    let is_open = |id: VariableId| lacking.contains(&id);
    add_relations(&mut sheet, |rule| match rule {
        _ if samples.is_empty() => false,
        Rule::Compare(left, _, right) => left.variables().chain(right.variables()).any(is_open),
        // N-1 roads are all but always a tree, though often only the story says so.
        Rule::Graph(GraphRule::Tree, from, _) if is_one_short(survey.schema(), *from) => true,
        Rule::Graph(_, from, _) => has_unread || is_open(*from),
        Rule::Distinct(all) => has_unread || all.iter().copied().any(is_open),
        Rule::Permutation(list) | Rule::Parents(list) => is_open(*list),
        _ => false,
    });
    let layout = if samples.is_empty() {
        Source::Wording
    } else {
        Source::Samples
    };
    let mut text: String = comment(layout)
        .filter(|_| is_guess)
        .map(|line| line + "\n")
        .unwrap_or_default();
    // Then the page has lost its Constraints section, which may also tie the values to each other.
    if !is_guess
        && !has_unread
        && survey.schema().variables().all(is_open)
        && !stated.rules().any(is_upper_bound)
    {
        text += &tr!(
            "# guess: the page states no bounds\n",
            "# 추측: 페이지에 값의 범위가 없습니다\n"
        );
    }
    text += &format.to_string();
    let guesses: Vec<(&Rule, Source)> = sheet
        .sourced_rules()
        .filter(|guess| guess.1 != Source::Stated)
        .collect();
    text += &write_guesses(format, &guesses, |rule| safe_rule(&stated, rule));
    let format = crate::spec::parse(&text).ok()?;
    super::accepts(&format, samples).then_some(text)
}

/// Whether the list has one value less than some number says.
fn is_one_short(schema: &Schema, list: VariableId) -> bool {
    let end = &schema.scope(schema.facts(list).scope).end;
    matches!(end, End::Last(Expr::Binary(Operator::Subtract, _, one)) if **one == integer(1))
}

fn is_upper_bound(rule: &Rule) -> bool {
    matches!(rule, Rule::Compare(_, _, right) if right.is_constant())
}

/// The part of a guessed bound that the samples show to be legal.
fn safe_rule(stated: &Sheet, rule: &Rule) -> Option<Rule> {
    let (schema, profiles) = (&stated.schema, &stated.survey.profiles);
    // A text of which nothing is stated has a form of its own, as a date has.
    let is_described = |id: VariableId| {
        !schema.is_spelled(id)
            || schema.facts(id).alphabet.is_some()
            || stated.is_bounded(&magnitude(element(schema, id)), Side::Upper)
    };
    let is_mark = |character: &char| !character.is_ascii_digit() && *character != ' ';
    match rule {
        Rule::Alphabet(id, _) => {
            let seen: Vec<char> = profiles[*id].characters.keys().copied().collect();
            let is_uniform = seen.iter().all(is_mark) || seen.iter().all(char::is_ascii_digit);
            (is_described(*id) && is_uniform).then_some(Rule::Alphabet(*id, seen))
        }
        Rule::Compare(left, Relation::LessOrEqual, right) => {
            if left.variables().next().is_some()
                && right.variables().next().is_some()
                && stated.is_bounded(left, Side::Upper)
                || !matches!(
                    left,
                    Expr::Integer(_)
                        | Expr::Element(..)
                        | Expr::Magnitude(_)
                        | Expr::Decimal { .. }
                )
            {
                return Some(rule.clone());
            }
            let is_lower = left.variables().next().is_none();
            let subject = if is_lower { right } else { left };
            let id = subject
                .variables()
                .next()
                .filter(|_| !matches!(subject, Expr::Aggregate(..)));
            let Some(id) = id else {
                return Some(rule.clone());
            };
            let (min, max) = profiles[id].range.as_ref()?;
            // Where only an upper bound is stated, a size may be 1. There may always be one test case.
            let is_size = schema.is_spelled(id) || schema.facts(id).states_length;
            if *left == integer(1)
                && (is_size && stated.is_bounded(subject, Side::Upper)
                    || profiles[id].role == Role::Count(Counted::Cases))
            {
                return Some(rule.clone());
            }
            Some(if is_lower {
                at_most(constant(min), subject.clone())
            } else {
                // A bound that the statement leaves out is often one of the sizes.
                let holds = |size: &Expr| {
                    stated
                        .survey
                        .examples
                        .satisfy(&[at_most(subject.clone(), size.clone())])
                };
                let sizes = sizes_before(schema, id).into_iter().filter(holds);
                at_most(
                    subject.clone(),
                    sizes.fold(constant(max), |bound, size| {
                        Expr::Binary(Operator::Min, bound.into(), size.into())
                    }),
                )
            })
        }
        // A length that is the same in all samples may follow from a number before it.
        Rule::Compare(Expr::Magnitude(string), Relation::Equal, length @ Expr::Integer(_))
            if *length != integer(1)
                && string.variables().any(|id| id.0 > 0)
                && stated.survey.examples.inputs.len() < 3 =>
        {
            None
        }
        _ => Some(rule.clone()),
    }
}

/// The lengths of lists that are stated before a value, and for a matrix its area.
fn sizes_before(schema: &Schema, value: VariableId) -> Vec<Expr> {
    let is_size = |&id: &VariableId| {
        id < value
            && schema.facts(id).states_length
            && schema.dimensions(id).is_empty()
            && !schema
                .scopes
                .iter()
                .any(|scope| scope.is_cases && scope.end == End::Last(element(schema, id)))
    };
    let mut sizes: Vec<Expr> = schema
        .variables()
        .filter(is_size)
        .map(|id| element(schema, id))
        .collect();
    if let ([height, width], [_, _]) = (&sizes[..], schema.dimensions(value)) {
        sizes.push(Expr::Binary(
            Operator::Multiply,
            height.clone().into(),
            width.clone().into(),
        ));
    }
    sizes
}

/// The values that lack a bound on either side.
pub(crate) fn lacks_bounds(format: &Format, samples: &[String]) -> Vec<VariableId> {
    let Some(survey) = Survey::by(format, samples) else {
        return Vec::new();
    };
    let sheet = stated_sheet(&survey, format);
    let is_bounded = |id| {
        let value = element(&sheet.schema, id);
        let subject = if sheet.schema.is_spelled(id) {
            magnitude(value)
        } else {
            value
        };
        [Side::Lower, Side::Upper]
            .iter()
            .all(|&side| sheet.is_bounded(&subject, side))
    };
    sheet
        .schema
        .variables()
        .filter(|&id| !is_bounded(id))
        .collect()
}

/// The simplest layout that reads the samples. Its first values get the names.
pub(crate) fn layout_with_names(samples: &[String], names: &[&str]) -> Option<String> {
    (!samples.is_empty()).then_some(())?;
    let mut survey = Survey::of(samples);
    let variables = survey.examples.schema.format.variables.iter_mut();
    variables
        .zip(names)
        .for_each(|(variable, name)| variable.name = (*name).to_owned());
    survey.complete_names();
    Some(survey.schema().format.show_layout())
}
