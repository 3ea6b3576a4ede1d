//! The text form of a [`Format`]: a statement's input layout and constraints, written or pasted.
//!
//! Each line is normalized and classified. The layout's lines are folded into repeats, which gives
//! the names; then the constraints are resolved against those names. `docs/spec.md` is the manual.

#[cfg(feature = "cli")]
pub(crate) mod arguments;
mod arithmetic;
mod assumptions;
mod constraint;
mod copied;
mod error;
mod grammar;
mod judging;
mod layout;
mod limits;
mod lines;
mod normalize;
#[cfg(any(test, feature = "fuzzing"))]
mod oracle;
mod pattern;
mod print;
mod query_kinds;
mod resolve;
#[cfg(any(test, feature = "cli"))]
mod samples;
mod scope;
pub(crate) mod sentence;
mod term;
#[cfg(test)]
mod tests;
mod token;

use self::constraint::Formula;
use self::error::Limit;
pub(crate) use self::error::{Cause, SpecError};
use self::layout::LayoutLines;
pub(crate) use self::limits::MAX_SPEC_BYTES;
use self::lines::Line;
pub(crate) use self::normalize::normalize;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) use self::oracle::check_spec;
pub(crate) use self::pattern::regex;
use self::query_kinds::QueryKind;
#[cfg(any(test, feature = "cli"))]
pub(crate) use self::samples::settle_kinds;
use self::scope::Scope;
#[cfg(feature = "cli")]
pub(crate) use self::{
    copied::{is_flattened, note_powers, restore_lines, restore_powers, restore_subscripts},
    judging::read as read_judging,
    lines::{is_constraint_line, is_layout_line, without_bullet},
    sentence::bind,
};
use crate::format::{Constraint, Expr, Format, Judging, Kind, Relation, Rule, VariableId};

/// A line of constraints, before its names are looked up.
struct Written<'a> {
    line: usize,
    text: &'a str,
    formulas: Vec<Formula>,
}

impl<'a> Written<'a> {
    fn read(line: usize, text: &'a str) -> Result<Self, SpecError> {
        let read = || {
            check_length(text)?;
            constraint::read(&lines::plain(lines::without_bullet(text.trim())))?
                .ok_or_else(Cause::malformed)
        };
        let formulas = read().map_err(|cause| explain(cause, line, text))?;
        Ok(Self {
            line,
            text,
            formulas,
        })
    }
}

/// Reads a spec. Whether its values have bounds, and whether any input meets them, is not checked.
pub(crate) fn parse(text: &str) -> Result<Format, SpecError> {
    if text.len() > MAX_SPEC_BYTES {
        return Err(Cause::TooLarge(Limit::SpecBytes).at(0));
    }
    let mut layout = LayoutLines::default();
    let mut constraints = Vec::new();
    let mut judging = Judging::default();
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    for (text, line) in text.lines().zip(1..) {
        check_length(text).map_err(|cause| cause.at(line))?;
    }
    let (unmarked, mut marks) = assumptions::take_marks(&text);
    let restored = copied::restore_lines(&unmarked);
    let mut classified = Vec::new();
    for &(line, ref text) in &restored {
        let is_in_block = classified
            .iter()
            .any(|own| matches!(own, Line::BlockHeading(_)));
        let own =
            check_length(text).and_then(|()| lines::classify(text, is_in_block, &mut judging));
        classified.push(own.map_err(|cause| explain(cause, line, text))?);
    }
    let mut texts: Vec<&mut String> = classified.iter_mut().filter_map(Line::text_mut).collect();
    copied::restore_subscripts(&mut texts, false);
    let is_flattened = copied::is_flattened(&unmarked);
    for (own, &(line, ref text)) in classified.into_iter().zip(&restored) {
        let read = match own {
            Line::Nothing => Ok(()),
            Line::BlockHeading(name) => {
                layout.start_block(&name, line);
                Ok(())
            }
            Line::Layout(plain) => layout.push(&plain, line),
            Line::Constraint(mut plain) => {
                if is_flattened && !text.is_ascii() {
                    let powers = copied::restore_powers(&mut plain);
                    let noted = copied::note_powers(&plain, &powers);
                    marks.extend(
                        assumptions::take_marks(&noted)
                            .1
                            .into_iter()
                            .map(|mark| mark.at(line)),
                    );
                }
                let formulas =
                    constraint::read(&plain).and_then(|read| read.ok_or_else(Cause::malformed));
                formulas.map(|formulas| {
                    constraints.push(Written {
                        line,
                        text,
                        formulas,
                    })
                })
            }
        };
        read.map_err(|cause| explain(cause, line, text))?;
    }
    let formulas = constraints.iter().flat_map(|written| &written.formulas);
    let of_one_kind: Vec<&str> = formulas
        .filter(|formula| formula.query_tag.is_some())
        .flat_map(Formula::names)
        .collect();
    let kinds = layout.separate_kinds(&of_one_kind);
    let (mut format, scope) = layout.finish().map_err(|SpecError { line, cause }| {
        explain(
            cause,
            line,
            text.lines().nth(line.saturating_sub(1)).unwrap_or_default(),
        )
    })?;
    apply(&constraints, &mut format, &scope, &kinds)?;
    check_alphabets(&constraints, &format)?;
    check_numbers(&constraints, &format)?;
    for assumptions::Mark {
        mut assumption,
        safe_if,
    } in marks
    {
        let line = assumption.line;
        assumption.safe_if = match safe_if {
            Some(text) => {
                let mut safe = Format {
                    constraints: Vec::new(),
                    ..format.clone()
                };
                apply(&[Written::read(line, &text)?], &mut safe, &scope, &kinds)?;
                Some(safe.constraints.into_iter().map(|one| one.rule).collect())
            }
            None => assumptions::only_narrows(&format, line).then(Vec::new),
        };
        format.assumptions.push(assumption);
    }
    Ok(Format { judging, ..format })
}

fn check_length(line: &str) -> Result<(), Cause> {
    match line.chars().nth(limits::MAX_LINE_CHARACTERS) {
        Some(_) => Err(Cause::TooLarge(Limit::LineCharacters)),
        None => Ok(()),
    }
}

fn apply(
    lines: &[Written<'_>],
    format: &mut Format,
    scope: &Scope,
    kinds: &[QueryKind],
) -> Result<(), SpecError> {
    let mut formulas: Vec<(&Written<'_>, &Formula)> = lines
        .iter()
        .flat_map(|written| {
            written
                .formulas
                .iter()
                .map(move |formula| (written, formula))
        })
        .collect();
    formulas.sort_by_key(|(_, formula)| formula.stage());
    for (Written { line, text, .. }, formula) in formulas {
        query_kinds::instances(formula, kinds)
            .and_then(|instances| {
                instances
                    .into_iter()
                    .try_for_each(|formula| constraint::apply(formula, *line, format, scope))
            })
            .map_err(|cause| explain(cause, *line, text))?;
    }
    constraint::finish(format, scope);
    Ok(())
}

/// `1 <= |S| <= 9` alone would make S a number between -9 and 9, so it needs a word on what S is.
fn check_alphabets(lines: &[Written<'_>], format: &Format) -> Result<(), SpecError> {
    // "All input values are integers" is the only line that yields no formula.
    let is_declared = |name: &str| {
        lines.iter().any(|Written { formulas, .. }| {
            formulas.is_empty()
                || formulas.iter().any(|formula| {
                    formula.declares_integer() && formula.names().any(|own| name.starts_with(own))
                })
        })
    };
    for (variable, line) in constraint::likely_strings(format) {
        let name = &format.variables[variable.0].name;
        if name.starts_with(['S', 'T', 'W', 's', 't', 'w']) && !is_declared(name) {
            return Err(Cause::MissingAlphabet(name.clone()).at(line));
        }
    }
    Ok(())
}

/// Refuses the bounds that a reader takes for something else than the notation does.
fn check_numbers(lines: &[Written<'_>], format: &Format) -> Result<(), SpecError> {
    let kind = |id: VariableId| format.variables[id.0].kind;
    let has_decimals = format
        .variables
        .iter()
        .any(|own| matches!(own.kind, Kind::Decimal { .. }));
    for Written { line, text, .. } in lines
        .iter()
        .filter(|written| !written.text.contains(" in "))
    {
        if let Some(padded) = regex!(r"^\W*(0\d+) ?[<≤]").captures(text) {
            return Err(Cause::PaddedNumber(padded[1].to_owned()).at(*line));
        }
        if let Some(dotted) = regex!(r"\b[1-9]\d*\.000\b")
            .find(text)
            .filter(|_| !has_decimals)
        {
            return Err(Cause::DottedNumber(dotted.as_str().to_owned()).at(*line));
        }
    }
    for Constraint { rule, line } in &format.constraints {
        if let Rule::Compare(Expr::Element(id, _), Relation::LessOrEqual, Expr::Integer(high)) =
            rule
            && kind(*id) == Kind::Character
            && *high >= 100.into()
        {
            return Err(Cause::TouchingNumbers(format.variables[id.0].name.clone()).at(*line));
        }
    }
    Ok(())
}

/// Places an error, and quotes the line if it was not understood.
fn explain(cause: Cause, line: usize, text: &str) -> SpecError {
    match cause {
        Cause::NotUnderstood { .. }
            if sentence::read("sentence", &normalize(text))
                .iter()
                .any(|mark| mark.starts_with(".line")) =>
        {
            Cause::WholeStatement.at(line)
        }
        Cause::NotUnderstood { .. } => {
            let nearest = error::nearest_form(&normalize(text)).to_owned();
            Cause::NotUnderstood {
                text: text.trim().to_owned(),
                nearest,
            }
            .at(line)
        }
        _ => cause.at(line),
    }
}
