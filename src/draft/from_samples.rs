//! A draft from samples alone.

use super::guess::Room;
use super::samples::{add_bounds, add_relations};
use super::sheet::{Sheet, Source};
use super::text;
use crate::format::{Format, Schema};
use crate::infer::examples::read_trimmed;
use crate::infer::outline::lines_of_text;
use crate::infer::survey::Survey;
use crate::infer::words::normalize;
use crate::spec;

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
    pub(super) fn new(text: String, samples: &[String]) -> Option<Self> {
        let schema = Schema::new(spec::parse(&text).ok()?);
        let accepts = |sample: &String| {
            read_trimmed(&schema, sample).is_some_and(|(_, input)| schema.check(&input).is_ok())
        };
        samples.iter().all(accepts).then_some(Self {
            text,
            format: schema.format,
        })
    }
}

/// Keeps close to the samples, so that inputs are most likely legal, but leaves room to find bugs.
/// `None` if the samples are empty, or are nothing that a spec can describe.
pub(crate) fn from_samples(samples: &[String]) -> Option<Draft> {
    let texts = normalized(samples);
    (!texts.is_empty()).then_some(())?;
    let draft = |mut survey: Survey| {
        survey.complete_names();
        let mut sheet = Sheet::new(&survey);
        add_bounds(&mut sheet, Room::ToSpare);
        add_relations(&mut sheet, Room::ToSpare);
        Draft::new(text::write(&sheet, Source::Samples, &[]), &texts)
    };
    draft(Survey::of(&texts, &[])).or_else(|| draft(Survey::by(&lines_of_text(), &texts)?))
}

pub(super) fn normalized(samples: &[String]) -> Vec<String> {
    let mut texts: Vec<String> = samples.iter().map(|sample| normalize(sample)).collect();
    texts.sort();
    // The same sample twice is no more evidence than once.
    texts.dedup();
    texts.retain(|text| !text.is_empty());
    texts
}
