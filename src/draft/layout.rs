//! Chooses a draft's layout: the statement's own block, its prose, or what the samples suggest.

use super::matching::{match_lines, name_variables};
use super::prose::outline::{Descriptions, is_text};
use super::prose::passages::Passage;
use super::sheet::Source;
use super::statement::Statement;
use crate::format::{Format, Kind};
use crate::infer::outline::{layout_by, to_format};
use crate::infer::survey::Survey;
use crate::spec::regex;
use crate::spec::{add_constraint, parse_layout};

pub(super) struct Prose<'a> {
    pub passages: &'a [Passage],
    pub descriptions: &'a Descriptions<'a>,
}

/// The layout that a statement spells out, if it reads the samples.
pub(super) fn from_block(statement: &Statement, samples: &[String]) -> Option<Survey> {
    let borrowed: Vec<&str> = samples.iter().map(String::as_str).collect();
    let is_prose =
        |line: &&String| regex!(r"[가-힣]|[A-Za-z]{{3,}} [A-Za-z]{{2,}} ").is_match(line);
    let bare: Vec<String> = statement
        .input
        .iter()
        .filter(|line| !is_prose(line))
        .cloned()
        .collect();
    [&statement.input, &statement.input_code, &bare]
        .into_iter()
        .find_map(|lines| {
            let mut format = parse_layout(&lines.join("\n"), &borrowed).ok()?;
            // The constraints say which values are strings.
            for line in &statement.constraints {
                add_constraint(&mut format, 0, line).ok();
            }
            Survey::by(&format, samples).filter(|_| !format.variables.is_empty())
        })
}

/// The layout that the prose describes if it reads the samples, and else the nearest that does.
/// Its variables have the names that the prose gives them.
pub(super) fn from_prose(prose: &Prose, samples: &[String]) -> Option<(Survey, Source)> {
    let descriptions = prose.descriptions;
    let outline = descriptions.outline();
    let (mut format, source) = if samples.is_empty() {
        let is_described = descriptions
            .lines
            .iter()
            .any(|line| line.passage.is_about_input());
        let format = to_format(&outline, &|field| descriptions.kind(field));
        (is_described.then_some(format)?, Source::Wording)
    } else {
        let described = layout_by(&outline, samples).filter(|_| descriptions.is_complete());
        match described.filter(|format| Survey::by(format, samples).is_some()) {
            Some(format) => (format, Source::Wording),
            None => (
                Survey::of(samples, &descriptions.hints())
                    .examples
                    .schema
                    .format,
                Source::Samples,
            ),
        }
    };
    name_variables(
        &match_lines(prose.passages, descriptions, &format),
        &mut format,
    );
    let survey = Survey::by(&with_stated_kinds(&format, prose), samples)
        .or_else(|| Survey::by(&format, samples))?;
    Some((survey, source))
}

/// Digits are a number or a string as the statement says, whatever they look like.
fn with_stated_kinds(format: &Format, prose: &Prose) -> Format {
    let mut changed = format.clone();
    let schema = crate::format::Schema::new(format.clone());
    for matched in match_lines(prose.passages, prose.descriptions, format) {
        for &id in matched
            .variables
            .iter()
            .filter(|&&id| !schema.facts(id).states_length)
        {
            let variable = &mut changed.variables[id.0];
            let mut names = matched.passage.names.iter();
            let name = names.find(|name| name.mention.letters == variable.name);
            let last_word = name
                .and_then(|name| name.description.rsplit(' ').next())
                .unwrap_or("");
            let is_bounded = name.is_some_and(|name| {
                let bounded = format!("{} <", name.mention.letters);
                matched.passage.text().replace(',', " <").contains(&bounded)
            });
            let is_only_string = matched.variables.len() == 1
                && matched
                    .passage
                    .clauses
                    .first()
                    .is_some_and(|clause| regex!(r"문자열[이을]|\ba string").is_match(clause));
            if (is_text(last_word) || is_only_string) && variable.kind == Kind::Integer {
                variable.kind = Kind::String;
            } else if variable.kind == Kind::String && is_bounded {
                variable.kind = Kind::Integer;
            }
        }
    }
    changed
}
