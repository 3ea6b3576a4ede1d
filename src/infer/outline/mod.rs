//! The outline of a layout: which lines an input has, and which numbers say how many.
//!
//! The search for a layout needs to read the start of an input by the start of a layout, which a
//! [`Format`](crate::format::Format) cannot do. So it works on outlines, and the best one then
//! becomes a format.

mod convert;
mod cursor;
mod fields;
mod search;
mod shapes;

use std::collections::BTreeMap;

use convert::to_format;

use super::words::Words;
use crate::format::{Format, Kind};

/// The words that play one part, such as every edge's weight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Field {
    /// The [`Line::id`].
    pub line: usize,
    /// Which kind of a [`Shape::Tagged`] line, and 0 in any other.
    pub variant: usize,
    pub column: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Count {
    /// `times` × the field's latest value + `plus`.
    Stated {
        field: Field,
        times: usize,
        plus: isize,
    },
    Exactly(usize),
    /// One on the first row, two on the second, and so on.
    RowNumber,
    /// Up to the end of the line, or of the input.
    Rest,
    /// Up to a sentinel: a line such as `0 0`, or the last word of a list.
    Until(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Shape {
    /// So many words, each with a meaning of its own.
    Columns(usize),
    /// `head` such words, then a list.
    List { head: usize, count: Count },
    /// The first word says how many others follow and what they mean, as in a query.
    Tagged(BTreeMap<String, usize>),
    /// One string, blanks and all.
    Text,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Line {
    /// Lines are numbered from 0, in the order in which the outline lists them.
    pub id: usize,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Line(Line),
    Rows(Count, Line),
    /// Several lines that repeat together, as test cases do.
    Cases(Count, Vec<Part>),
}

/// The simplest layout that reads all of the normalized `examples`, without constraints.
pub(crate) fn simplest_layout(examples: &[String]) -> Format {
    let examples: Vec<Words> = examples.iter().map(|text| Words::new(text)).collect();
    let mut outline = search::simplest(&examples);
    let mut fields = fields::Fields::of(&outline, &examples);
    if fields.tag_queries(&mut outline) {
        fields = fields::Fields::of(&outline, &examples);
    }
    to_format(&outline, &|field| fields.kind(field))
}

/// The layout that reads any normalized input.
pub(crate) fn lines_of_text() -> Format {
    to_format(&search::fallback(Shape::Text), &|_| Kind::String)
}
