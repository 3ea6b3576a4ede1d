//! The user's validator.

use std::sync::Arc;

use super::helper::{BOUNDS, Helper, ending, last_words, succeeded};
use crate::error::Result;
use crate::executor::{End, Mode, Outcome, Request};
use crate::findings::{Fault, FaultKind};
use crate::problem::{Input, Validator};

pub(super) struct ProgramValidator(pub Arc<Helper>);

impl Validator for ProgramValidator {
    fn validate(&self, input: &Input, mode: Mode) -> Result<Option<Fault>> {
        // A failed `assert` is how many validators say no, in C as in Python.
        let decided = |outcome: &Outcome| matches!(outcome.end, End::Exited(_) | End::Signaled(_));
        let outcome = self
            .0
            .run(Request::stdin(&input.text), BOUNDS, mode, decided)?;
        let fault = |kind| input.fault(self.0.name.clone(), kind, last_words(&outcome));
        if !decided(&outcome) {
            return Err(fault(FaultKind::Failed(ending(&outcome))).into());
        }
        Ok((!succeeded(&outcome)).then(|| fault(FaultKind::RejectsInput)))
    }

    /// testlib takes seconds to compile, and a hunt that finds nothing needs no validator.
    fn is_lazy(&self) -> bool {
        self.0.name.in_folder && self.0.includes_testlib
    }
}
