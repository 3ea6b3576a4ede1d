//! Fills a draft's gaps with what the samples show.

use super::sheet::{Sheet, Source};
use crate::format::{Expr, GraphRule, Relation, Rule, VariableId};
use crate::infer::bounds::{self, Slack};
use crate::infer::build::{at_most, element, integer, magnitude};
use crate::infer::profile::Role;
use crate::infer::relations::observe;

/// How likely it may be that all samples obey a rule by chance.
const MAX_DOUBT: f64 = 0.05;

/// Gives every variable the bounds and the alphabet that it still lacks.
pub(super) fn add_bounds(sheet: &mut Sheet, slack: Slack) {
    let survey = sheet.survey;
    let source = if sheet.has_samples() {
        Source::Samples
    } else {
        Source::Default
    };
    for variable in survey.schema().variables() {
        let facts = sheet.schema.facts(variable);
        let is_number = survey.profiles[variable].is_numeric();
        let has_choices = facts.alphabet.is_some() || facts.one_of.is_some();
        let has_bounds = is_number
            && sheet.is_bounded(
                &element(&sheet.schema, variable),
                crate::format::Side::Upper,
            );
        if let Some(rule) =
            bounds::choices(survey, variable, slack).filter(|_| !has_choices && !has_bounds)
        {
            sheet.add(vec![rule], source);
        }
        if let Some(bounds) = bounds::bounds(survey, variable, slack)
            .filter(|_| sheet.schema.facts(variable).one_of.is_none())
        {
            sheet.add_missing(bounds, source);
        }
        trim_blanks(sheet, variable);
        skip_zero(sheet, variable);
    }
    for bounds in bounds::list_lengths(survey, slack) {
        sheet.add_missing(bounds, source);
    }
}

/// Adds the other rules that the samples are unlikely to satisfy by chance.
pub(super) fn add_relations(sheet: &mut Sheet, is_wanted: impl Fn(&Rule) -> bool) {
    let mut observations = observe(sheet.survey);
    observations
        .retain(|observation| observation.doubt <= MAX_DOUBT && is_wanted(&observation.rule));
    // Graph rules go first, since they imply some of the others.
    observations.sort_by_key(|observation| !matches!(observation.rule, Rule::Graph(..)));
    for observation in observations {
        if !is_settled(sheet, &observation.rule) {
            sheet.add(vec![observation.rule], Source::Samples);
        }
    }
}

/// A -1 beside positive numbers is a mark, and says nothing for 0.
fn skip_zero(sheet: &mut Sheet, variable: VariableId) {
    let value = element(&sheet.schema, variable);
    let from_mark = at_most(integer(-1), value.clone());
    if sheet
        .sourced_rules()
        .any(|known| known == (&from_mark, Source::Samples))
    {
        sheet.add(
            vec![Rule::Compare(value, Relation::NotEqual, integer(0))],
            Source::Samples,
        );
    }
}

/// Text may hold blanks, but does not start or end with one.
fn trim_blanks(sheet: &mut Sheet, variable: VariableId) {
    let alphabet = sheet.schema.facts(variable).alphabet.as_ref();
    let is_text = matches!(sheet.survey.profiles[variable].role, Role::String { .. });
    if !is_text || !alphabet.is_some_and(|alphabet| alphabet.contains(&' ')) {
        return;
    }
    let string = element(&sheet.schema, variable);
    for position in [integer(1), magnitude(string)] {
        let indices = (0..sheet.schema.dimensions(variable).len()).map(Expr::Index);
        let character = Expr::Element(variable, indices.chain([position]).collect());
        sheet.add(
            vec![Rule::Compare(
                character,
                Relation::NotEqual,
                Expr::Text(" ".into()),
            )],
            Source::Samples,
        );
    }
}

/// Whether the sheet already says how the two sides of a comparison relate.
fn is_settled(sheet: &Sheet, rule: &Rule) -> bool {
    let Rule::Compare(left, relation, right) = rule else {
        return false;
    };
    let sides = [left, right].map(|side| sheet.schema.whole_variable(side));
    sheet.rules().any(|known| match known {
        Rule::Compare(a, known, b) => {
            let is_tight = *known != Relation::LessOrEqual || *relation != Relation::NotEqual;
            // The samples' `K < N` tightens a `K <= N`.
            let tightens = (*known, *relation) == (Relation::LessOrEqual, Relation::Less);
            ((a, b) == (left, right) || (b, a) == (left, right))
                && is_tight
                && !tightens
                && *known != Relation::NotEqual
        }
        Rule::Graph(GraphRule::Tree | GraphRule::Simple, from, to) => {
            *relation == Relation::NotEqual && sides == [Some(*from), Some(*to)]
        }
        _ => false,
    })
}
