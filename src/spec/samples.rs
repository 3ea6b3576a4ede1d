//! Settles the kinds of a layout's values from sample inputs.

use super::error::{Cause, SpecError};
use super::layout::touching_values;
use crate::format::{Format, Item, Kind, VariableId};
use crate::format::{Parsed, Schema, Value};

/// Reads a layout without constraints. Each value gets the narrowest kind that fits all samples.
pub(crate) fn parse_layout(text: &str, samples: &[&str]) -> Result<Format, SpecError> {
    let format = super::parse(text)?;
    // Statements often draw a grid of characters with blanks between its cells.
    let mut as_grid = format.clone();
    close_up_rows(&mut as_grid.layout, false);
    for variable in touching_values(&as_grid.layout) {
        as_grid.variables[variable.0].kind = Kind::Character;
    }
    settle_kinds(format, samples).or_else(|error| settle_kinds(as_grid, samples).or(Err(error)))
}

fn close_up_rows(items: &mut [Item], is_row: bool) {
    for item in items {
        if let Item::Repeat(repeat) = item {
            if is_row && matches!(repeat.body[..], [Item::Value(_)]) {
                repeat.separator.clear();
            }
            let holds_row = repeat.body.len() == 2 && !repeat.is_cases;
            close_up_rows(&mut repeat.body, holds_row);
        }
    }
}

fn settle_kinds(mut format: Format, samples: &[&str]) -> Result<Format, SpecError> {
    let lengths = Schema::new(format.clone());
    // Every word fits a string, so the samples can be read before the kinds are known.
    for (position, variable) in format.variables.iter_mut().enumerate() {
        if variable.kind == Kind::Integer && !lengths.facts(VariableId(position)).states_length {
            variable.kind = Kind::String;
        }
    }
    let schema = Schema::new(format.clone());
    let read = |(sample, number): (&&str, usize)| {
        let text = tidy(sample);
        // The last line may be that of an empty list.
        schema
            .read(&text)
            .or_else(|_| schema.read(&(text + "\n")))
            .map_err(|_| Cause::SampleMismatch { sample: number }.at(0))
    };
    let inputs: Vec<Parsed> = samples
        .iter()
        .zip(1..)
        .map(read)
        .collect::<Result<_, _>>()?;
    for (position, variable) in format.variables.iter_mut().enumerate() {
        if variable.kind == Kind::String {
            variable.kind = narrowest_kind(&words(&schema, &inputs, VariableId(position)));
        }
    }
    Ok(format)
}

/// Without the blanks and empty lines that a web page adds.
fn tidy(sample: &str) -> String {
    let lines = sample
        .trim()
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n");
    lines.collect()
}

fn words(schema: &Schema, inputs: &[Parsed], variable: VariableId) -> Vec<String> {
    let scope = schema.facts(variable).scope;
    let values = inputs
        .iter()
        .flat_map(|input| (0..input.turn_count(scope)).map(move |turn| input.get(variable, turn)));
    values
        .filter(|value| *value != Value::Absent)
        .map(|value| value.to_string())
        .collect()
}

fn narrowest_kind(words: &[String]) -> Kind {
    // A number reads back as it was written: `007` is a string.
    let places = |word: &String| match Value::parse_number(word)
        .filter(|number| number.to_string() == *word)?
    {
        Value::Decimal(_, places) => Some(places),
        _ => Some(0),
    };
    match words.iter().map(places).collect::<Option<Vec<u32>>>() {
        Some(places) => match (places.iter().min(), places.iter().max()) {
            (Some(&min_places), Some(&max_places @ 1..)) => Kind::Decimal {
                min_places,
                max_places,
            },
            _ => Kind::Integer,
        },
        None if words.iter().all(|word| word.chars().count() == 1) => Kind::Character,
        None => Kind::String,
    }
}
