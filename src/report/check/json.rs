//! For scripts and for `merge`: one object, with a line for each solution.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::check::{Results, Solution};
use crate::findings::Record;
use crate::findings::SCHEMA;
use crate::report::wording;

pub(super) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    value("{\n  \"schema\": ", &SCHEMA, out)?;
    value(",\n  \"run\": ", &results.run, out)?;
    value(",\n  \"summary\": ", &results.counts(), out)?;
    value(",\n  \"skipped\": ", &results.skipped, out)?;
    value(",\n  \"notes\": ", &super::summary::notes(results), out)?;
    value(",\n  \"problems\": ", &results.problems, out)?;
    write!(out, ",\n  \"solutions\": [")?;
    for (index, solution) in results.solutions().enumerate() {
        value(
            if index == 0 { "\n    " } else { ",\n    " },
            &worded(solution?),
            out,
        )?;
    }
    writeln!(out, "\n  ]\n}}")
}

fn worded(solution: Solution) -> Solution<Record> {
    Solution {
        findings: wording::record(&solution.findings),
        standing: solution.standing,
        info: solution.info,
        trials: solution.trials,
    }
}

fn value(before: &str, value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(before.as_bytes())?;
    Ok(value.serialize(&mut Serializer::with_formatter(out, Inert))?)
}

/// Also escapes what JSON allows but a terminal or the Actions runner would act on. A reader of the
/// JSON gets the very same text.
struct Inert;

impl Formatter for Inert {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        let needs_escape = |character| matches!(character, '[' | '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let mut written = 0;
        for (start, character) in fragment.match_indices(needs_escape) {
            if character != "[" || fragment[..start].ends_with("##") {
                out.write_all(&fragment.as_bytes()[written..start])?;
                character
                    .encode_utf16()
                    .try_for_each(|unit| write!(out, "\\u{unit:04x}"))?;
                written = start + character.len();
            }
        }
        out.write_all(&fragment.as_bytes()[written..])
    }
}
