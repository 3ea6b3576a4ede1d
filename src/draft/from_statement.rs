//! A draft from a statement, with or without samples.

use super::from_samples::{Draft, from_samples, normalized};
use super::layout::{self, Prose};
use super::matching::{Matched, match_lines, translate};
use super::prose::outline::Descriptions;
use super::prose::passages::passages;
use super::prose::sentences::sentences;
use super::sheet::{Sheet, Source};
use super::stated::{Clause, Reader};
use super::statement::Statement;
use super::{keywords, samples, text};
use crate::format::{Kind, VariableId};
use crate::infer::bounds::Slack;
use crate::infer::build::element;
use crate::spec::regex;

/// The statement may be plain text, Markdown or HTML, in English or Korean. Its own samples count if
/// no others are given. `None` if there are no samples and it describes no input.
pub(crate) fn from_statement(statement: &str, samples: &[String]) -> Option<Draft> {
    let statement = Statement::read(statement);
    let samples = normalized(if samples.is_empty() {
        &statement.samples
    } else {
        samples
    });
    let draft = write(&statement, &samples).and_then(|text| Draft::new(text, &samples));
    draft.or_else(|| from_samples(&samples))
}

fn write(statement: &Statement, samples: &[String]) -> Option<String> {
    let [input, constraints, story] = [&statement.input, &statement.constraints, &statement.story]
        .map(|section| sentences(section));
    let passages = passages(&input);
    let descriptions = Descriptions::of(&passages);
    let prose = Prose {
        passages: &passages,
        descriptions: &descriptions,
    };
    let (mut survey, layout_source) = match layout::from_block(statement, samples) {
        Some(survey) => (survey, Source::Stated),
        None => layout::from_prose(&prose, samples)?,
    };
    let has_name =
        |variable: &VariableId| !survey.schema().format.variables[variable.0].name.is_empty();
    let named: Vec<VariableId> = survey.schema().variables().filter(has_name).collect();
    survey.complete_names();
    let matched = match_lines(&passages, &descriptions, &survey.schema().format);

    let mut sheet = Sheet::new(&survey);
    let mut clauses = input_clauses(&matched, layout_source);
    // A line of a Constraints section is often in the notation of specs as it stands.
    let unread = constraints
        .iter()
        .filter(|text| !sheet.add_line(text, Source::Stated));
    clauses.extend(unread.map(|text| Clause::apart(text, false)));
    clauses.extend(story.iter().map(|text| Clause::apart(text, true)));
    add_string_lengths(&mut sheet, &descriptions, &matched);
    let mut reader = Reader {
        sheet: &mut sheet,
        matched: &matched,
        named: &named,
    };
    reader.read(&mut clauses);
    add_the_rest(&mut sheet, &mut clauses);
    Some(text::write(&sheet, layout_source, &statement.limits))
}

fn input_clauses<'a>(matched: &'a [Matched], layout_source: Source) -> Vec<Clause<'a>> {
    let clauses = matched.iter().flat_map(|Matched { passage, variables }| {
        let own = passage.clauses.iter().enumerate();
        own.map(move |(position, text)| Clause {
            text,
            near: variables,
            is_story: false,
            // The first clause says what the line holds, which the layout shows.
            is_used: position == 0 || layout_source == Source::Stated,
        })
    });
    clauses.collect()
}

/// "길이가 N인 문자열", "a string of length N".
fn add_string_lengths(sheet: &mut Sheet, descriptions: &Descriptions, matched: &[Matched]) {
    for line in &descriptions.lines {
        let own = matched
            .iter()
            .filter(|matched| std::ptr::eq(matched.passage, line.passage));
        let mut variables = own.flat_map(|matched| &matched.variables);
        let string = variables.find(|&&variable| sheet.schema.kind(variable) == Kind::String);
        if let Some((&string, length)) = string.zip(line.string_length.as_ref()) {
            let string = sheet
                .schema
                .format
                .show_expr(&element(&sheet.schema, string));
            let length = translate(&sheet.schema, length).0;
            sheet.add_line(&format!("|{string}| = {length}"), Source::Wording);
        }
    }
}

/// Adds the rules that words give, fills the gaps from the samples, and lists what is left.
fn add_the_rest(sheet: &mut Sheet, clauses: &mut [Clause]) {
    for variable in sheet.schema.variables() {
        keywords::add_alphabet(sheet, variable, clauses);
    }
    keywords::add_tree(sheet, clauses);
    // Rules on graphs need the bounds of their vertices.
    samples::add_bounds(sheet, Slack::Downward);
    for clause in clauses.iter_mut().filter(|clause| !clause.is_story) {
        clause.is_used |= keywords::add_rules(sheet, clause);
    }
    keywords::add_distinct_from_story(sheet, clauses);
    samples::add_relations(sheet, Slack::Downward);
    for clause in clauses
        .iter()
        .filter(|clause| !clause.is_used && !is_harmless(clause.text))
    {
        sheet
            .left_out
            .retain(|formula| !clause.text.contains(formula.as_str()));
        sheet.left_out.push(clause.text.to_owned());
    }
}

/// Sentences that say what every draft assumes.
fn is_harmless(sentence: &str) -> bool {
    let assumed = regex!(
        r"^[^\d<]*(정수(이다|다|입니다|로 주어진다)\.?$|공백\S* ?\S* ?(구분|사이)|표준 ?입력|are integers|is an integer|[Ss]tandard [Ii]nput)"
    );
    assumed.is_match(sentence)
}
