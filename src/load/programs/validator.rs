//! The user's validators.

use std::sync::Arc;

use super::helper::{BOUNDS, Helper, Toolbox, ending, last_words};
use crate::error::Result;
use crate::executor::{End, Mode, Outcome, Request};
use crate::files::Contained;
use crate::findings::{Fault, FaultKind, Origin, Role, Trust};
use crate::load::Protocol;
use crate::load::files::{Test, package};
use crate::problem::{Input, Validator};

/// On how many tests a package's validator is tried.
const TRIALS: usize = 3;

pub(crate) struct ProgramValidators(pub Vec<Arc<Helper>>);

impl ProgramValidators {
    /// A package's validator that does not run here, as its rejecting all of the first tests shows.
    pub(crate) fn unusable(&self, tests: &[Input]) -> Option<&Helper> {
        let works = |validator: &Helper| {
            let accepts = |test| {
                matches!(
                    rejection(validator, &validator.arguments, test, Mode::Fresh),
                    Ok(None)
                )
            };
            validator.program().is_ok()
                && (tests.is_empty() || tests.iter().take(TRIALS).any(accepts))
        };
        (self.0.iter().map(Arc::as_ref)).find(|it| it.protocol == Protocol::Package && !works(it))
    }
}

impl Validator for ProgramValidators {
    fn validate(&self, input: &Input, mode: Mode) -> Result<Option<Fault>> {
        let is_official =
            matches!(&input.origin, Origin::Test { name, .. } if package::is_own_test(name));
        let validators =
            (self.0.iter()).filter(|it| !is_official || it.protocol != Protocol::Package);
        let rejections = validators.map(|it| rejection(it, &it.arguments, input, mode));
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

/// What a package's validators say against its own tests. One that accepts no test does not work here.
pub(crate) fn illegal_tests(folder: &Contained, toolbox: &Toolbox) -> Result<Vec<Fault>> {
    let mut faults = Vec::new();
    for (file, runs) in package::validator_runs(folder)? {
        let validator = Helper::new(Role::Validator, &file, None, toolbox)?;
        let check = |(test, arguments): &(Test, Vec<String>)| {
            let input = test.read(false)?;
            match rejection(&validator, arguments, &input, Mode::Fast)? {
                Some(_) => rejection(&validator, arguments, &input, Mode::Fresh),
                None => Ok(None),
            }
        };
        let results: Vec<_> = runs
            .iter()
            .map(check)
            .collect::<Result<_>>()
            .unwrap_or_default();
        if results.iter().any(Option::is_none) {
            faults.extend(results.into_iter().flatten());
        }
    }
    Ok(faults)
}

fn rejection(
    validator: &Helper,
    arguments: &[String],
    input: &Input,
    mode: Mode,
) -> Result<Option<Fault>> {
    // A failed `assert` is how many validators say no, in C as in Python.
    let decided = |outcome: &Outcome| matches!(outcome.end, End::Exited(_) | End::Signaled(_));
    let request = Request {
        arguments,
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
