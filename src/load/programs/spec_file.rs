//! A problem's format: from its spec, or guessed from its samples.

use std::path::Path;

use crate::draft;
use crate::error::{Error, Result};
use crate::executor::Mode;
use crate::files;
use crate::findings::Origin;
use crate::format::Format;
use crate::infer::bounds::widen;
use crate::problem::{Input, InputSpace, Problem, Scale, Spec, constants_in};
use crate::random::random_at;
use crate::spec::MAX_SPEC_BYTES;

const GENERATED_EXAMPLES: u64 = 16;

/// The text of a spec, and what it says.
pub(crate) fn read_spec(path: &Path) -> Result<(String, Spec)> {
    // UTF-16 takes twice the bytes.
    let text = files::read_text(path, 2 * MAX_SPEC_BYTES as u64)?;
    let spec = Spec::parse(&path.display().to_string(), &text)?;
    Ok((text, spec))
}

/// Makes inputs like the samples, or else like the generators', if a format can be guessed from them.
/// Returns that guess. `validator` is the source of one that can widen it.
pub(super) fn draw_from_draft(
    problem: &mut Problem,
    tests: &[Input],
    validator: Option<&str>,
) -> Result<Option<String>> {
    let is_sample = |test: &&Input| {
        matches!(
            test.origin,
            Origin::Test {
                is_sample: true,
                ..
            }
        )
    };
    let mut examples: Vec<Input> = tests.iter().filter(is_sample).cloned().collect();
    examples.extend(problem.first_generated(GENERATED_EXAMPLES));
    let examples: Vec<String> = examples.into_iter().map(|input| input.text).collect();
    let constants = validator.map(constants_in).unwrap_or_default();
    let draft = draft::from_samples_and_validator(&examples, |format| {
        widen(format, constants.clone(), |trial| {
            is_any_legal(problem, trial)
        })
    })?;
    Ok(draft.and_then(|draft| {
        problem.draw_from(Spec::new("", draft.format).ok()?);
        Some(draft.text)
    }))
}

/// Whether the validator accepts one of two short inputs of the format.
fn is_any_legal(problem: &Problem, format: Format) -> Result<bool> {
    let Ok(spec) = Spec::new("", format) else {
        return Ok(false);
    };
    let scale = Scale {
        max_side: 6,
        max_value: None,
    };
    for text in (0..2).filter_map(|trial| spec.random(&mut random_at(0, trial), scale, &[])) {
        if problem
            .validate(&mut problem.made(text), Mode::Fast)?
            .is_none()
        {
            return Ok(true);
        }
    }
    Ok(false)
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
