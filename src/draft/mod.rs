//! Guesses from samples: a whole spec, or the bounds that a statement leaves out.
//!
//! The guesses go on a `sheet`, which takes nothing that a sample breaks.

mod gaps;
mod samples;
mod sheet;
#[cfg(test)]
mod tests;
mod text;

use std::convert::Infallible;

use crate::format::{Format, Schema};
use crate::infer::bounds::Slack;
use crate::infer::examples::read_trimmed;
use crate::infer::outline::lines_of_text;
use crate::infer::survey::Survey;
use crate::infer::words::normalize;
use crate::spec;
pub(crate) use gaps::{complete, lacks_bounds, layout_with_names};
use samples::{add_bounds, add_relations};
use sheet::{Sheet, Source};

/// A guess at a problem's input.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    /// A spec, with a comment on every guess.
    pub text: String,
    /// What the text says. It accepts the samples, once their stray blanks are gone.
    pub format: Format,
}

impl Draft {
    /// `None` if the notation cannot say the sheet in a way that accepts the normalized samples.
    fn new(text: String, samples: &[String]) -> Option<Self> {
        let format = spec::parse(&text).ok()?;
        accepts(&format, samples).then_some(Self { text, format })
    }
}

/// Whether all of the normalized samples are legal.
pub(crate) fn accepts(format: &Format, samples: &[String]) -> bool {
    let schema = Schema::new(format.clone());
    let is_legal = |sample: &String| {
        read_trimmed(&schema, sample).is_some_and(|(_, input)| schema.check(&input).is_ok())
    };
    samples.iter().all(is_legal)
}

/// Keeps close to the samples, so that inputs are most likely legal, but leaves room to find bugs.
/// `None` if the samples are empty, or are nothing that a spec can describe.
pub(crate) fn from_samples(samples: &[String]) -> Option<Draft> {
    let Ok(draft) = from_samples_and_validator(samples, |_| Ok::<_, Infallible>(Vec::new()));
    draft
}

/// `widen` raises bounds to a validator's, as [`crate::infer::bounds::widen`] does.
pub(crate) fn from_samples_and_validator<E>(
    samples: &[String],
    mut widen: impl FnMut(&mut Format) -> Result<Vec<usize>, E>,
) -> Result<Option<Draft>, E> {
    let texts = normalized(samples);
    if texts.is_empty() {
        return Ok(None);
    }
    let any_text = std::iter::once_with(|| Survey::by(&lines_of_text(), &texts)).flatten();
    for mut survey in std::iter::once(Survey::of(&texts)).chain(any_text) {
        survey.complete_names();
        let mut sheet = Sheet::new(&survey);
        add_bounds(&mut sheet, Slack::Wide);
        add_relations(&mut sheet, |_| true);
        for rule in widen(&mut sheet.schema.format)? {
            sheet.sources[rule] = Source::Validator;
        }
        if let Some(draft) = Draft::new(text::write(&sheet), &texts) {
            return Ok(Some(draft));
        }
    }
    Ok(None)
}

pub(crate) fn normalized(samples: &[String]) -> Vec<String> {
    let mut texts: Vec<String> = samples.iter().map(|sample| normalize(sample)).collect();
    texts.sort();
    // The same sample twice is no more evidence than once.
    texts.dedup();
    texts.retain(|text| !text.is_empty());
    texts
}
