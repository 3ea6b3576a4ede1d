//! Settles the kinds of a layout's values from sample inputs.

use crate::format::{Format, Kind, Parsed, Schema, Value, VariableId};

/// Gives each value the narrowest kind that fits all samples. `None` if the layout does not read them.
pub(crate) fn settle_kinds(mut format: Format, samples: &[String]) -> Option<Format> {
    let lengths = Schema::new(format.clone());
    // Every word fits a string, so the samples can be read before the kinds are known.
    for (position, variable) in format.variables.iter_mut().enumerate() {
        if variable.kind == Kind::Integer && !lengths.facts(VariableId(position)).states_length {
            variable.kind = Kind::String;
        }
    }
    let schema = Schema::new(format.clone());
    // The last line may be that of an empty list.
    let read = |sample: &String| {
        schema
            .read(sample)
            .or_else(|_| schema.read(&format!("{sample}\n")))
            .ok()
    };
    let inputs: Vec<Parsed> = samples.iter().map(read).collect::<Option<_>>()?;
    for (position, variable) in format.variables.iter_mut().enumerate() {
        if variable.kind == Kind::String {
            variable.kind = narrowest_kind(&words(&schema, &inputs, VariableId(position)));
        }
    }
    Some(format)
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
