//! A problem's format: from its spec, or guessed from its samples.

use std::path::Path;

use crate::error::{Error, Result};
use crate::files;
use crate::findings::Origin;
use crate::format::draft;
use crate::format::spec::MAX_SPEC_BYTES;
use crate::problem::{Input, Problem, Spec};

/// The text of a spec, and what it says.
pub(crate) fn read_spec(path: &Path) -> Result<(String, Spec)> {
    // UTF-16 takes twice the bytes.
    let text = files::read_text(path, 2 * MAX_SPEC_BYTES as u64)?;
    let spec = Spec::parse(&path.display().to_string(), &text)?;
    Ok((text, spec))
}

/// Makes inputs like the samples, if a format can be guessed from them.
pub(super) fn draw_from_draft(problem: &mut Problem, tests: &[Input]) {
    let is_sample = |test: &&Input| {
        matches!(
            test.origin,
            Origin::Test {
                is_sample: true,
                ..
            }
        )
    };
    let samples: Vec<String> = tests
        .iter()
        .filter(is_sample)
        .map(|test| test.text.clone())
        .collect();
    if let Some(draft) = draft::from_samples(&samples)
        && let Ok(spec) = Spec::new("", draft.format)
    {
        problem.draw_from(spec);
        problem.draft = Some(draft.text);
    }
}

/// Refuses a size that leaves no input.
pub(super) fn limit_side(problem: &mut Problem, max_side: usize) -> Result<()> {
    problem.max_side = Some(max_side);
    match problem.space.as_ref().map(|space| *space.sides().start()) {
        Some(min_side) if min_side > max_side => Err(Error::Usage(tr!(
            "--max-size {max_side} leaves no input: the least side is {min_side}",
            "--max-size {max_side}(으)로는 입력을 만들 수 없습니다. 한 변은 {min_side} 이상입니다"
        ))),
        _ => Ok(()),
    }
}
