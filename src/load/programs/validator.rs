//! The user's validators.

use std::sync::Arc;

use super::helper::{BOUNDS, Helper, ending, last_words};
use crate::error::Result;
use crate::executor::{End, Mode, Outcome, Request};
use crate::findings::{Fault, FaultKind, Trust};
use crate::load::Protocol;
use crate::problem::{Input, Validator};

/// On how many tests a package's validator is tried.
const TRIALS: usize = 3;

pub(crate) struct ProgramValidators(pub Vec<Arc<Helper>>);

impl ProgramValidators {
    /// A package's validator that does not run here, as its rejecting the first tests shows.
    pub(crate) fn unusable(&self, tests: &[Input]) -> Option<&Helper> {
        let works = |validator: &Helper| {
            let accepts = |test| matches!(rejection(validator, test, Mode::Fresh), Ok(None));
            validator.program().is_ok() && tests.iter().take(TRIALS).all(accepts)
        };
        (self.0.iter().map(Arc::as_ref)).find(|it| it.protocol == Protocol::Package && !works(it))
    }
}

impl Validator for ProgramValidators {
    fn validate(&self, input: &Input, mode: Mode) -> Result<Option<Fault>> {
        let rejections = self.0.iter().map(|helper| rejection(helper, input, mode));
        rejections.filter_map(Result::transpose).next().transpose()
    }

    fn is_lazy(&self) -> bool {
        self.0.iter().all(|helper| is_lazy(helper))
    }
}

/// testlib takes seconds to compile, and a hunt that finds nothing needs no validator.
pub(super) fn is_lazy(validator: &Helper) -> bool {
    validator.name.trust != Trust::User && validator.includes_testlib
}

fn rejection(validator: &Helper, input: &Input, mode: Mode) -> Result<Option<Fault>> {
    // A failed `assert` is how many validators say no, in C as in Python.
    let decided = |outcome: &Outcome| matches!(outcome.end, End::Exited(_) | End::Signaled(_));
    let request = Request {
        arguments: &validator.arguments,
        ..Request::stdin(&input.text)
    };
    let outcome = validator.run(request, BOUNDS, mode, decided)?;
    let fault = |kind| input.fault(validator.name.clone(), kind, last_words(&outcome));
    if !decided(&outcome) {
        return Err(fault(FaultKind::Failed(ending(&outcome))).into());
    }
    let accepts = outcome.end == End::Exited(validator.protocol.acceptance());
    Ok((!accepts).then(|| fault(FaultKind::RejectsInput)))
}
