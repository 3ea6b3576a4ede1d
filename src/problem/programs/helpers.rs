//! All of a problem's programs, by role.

use std::sync::Arc;
use std::thread;

use super::helper::{Helper, Toolbox};
use super::validator;
use crate::error::Result;
use crate::findings::Role;
use crate::problem::files::{ProblemFiles, ProgramFile, Protocol};

pub(super) struct Helpers {
    pub right: Vec<Arc<Helper>>,
    pub generators: Vec<Arc<Helper>>,
    pub single_generators: Vec<Arc<Helper>>,
    pub validators: Vec<Arc<Helper>>,
    pub checker: Option<Arc<Helper>>,
}

impl Helpers {
    pub(super) fn new(files: &ProblemFiles, toolbox: &Toolbox) -> Result<Self> {
        let helper = |role, file: &ProgramFile| {
            Helper::new(role, file, files.testlib.as_ref(), toolbox).map(Arc::new)
        };
        let all = |role, list: &[ProgramFile]| {
            list.iter()
                .map(|file| helper(role, file))
                .collect::<Result<_>>()
        };
        Ok(Self {
            right: all(Role::BruteForce, &files.right_programs)?,
            generators: all(Role::Generator, &files.generators)?,
            single_generators: (files.single_generators.iter())
                .map(|single| helper(Role::Generator, &single.program))
                .collect::<Result<_>>()?,
            validators: all(Role::Validator, &files.validators)?,
            checker: files
                .checker
                .as_ref()
                .map(|file| helper(Role::Checker, file))
                .transpose()?,
        })
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Arc<Helper>> {
        (self.right.iter().chain(&self.generators))
            .chain(&self.validators)
            .chain(&self.checker)
    }

    /// Builds side by side what is sure to be needed. A right program, a generator or a package's
    /// validator that does not build can be done without, so its fault is left for later.
    pub(super) fn build(&self, needs_answers: bool, needs_inputs: bool) -> Result<()> {
        let validators = self.validators.iter().filter(|it| !validator::is_lazy(it));
        let checker = self.checker.iter().filter(|_| needs_answers);
        let right = self.right.first().filter(|_| needs_answers);
        let generators = self.generators.iter().filter(|_| needs_inputs);
        thread::scope(|scope| {
            for helper in checker
                .clone()
                .chain(validators.clone())
                .chain(right)
                .chain(generators)
            {
                scope.spawn(|| helper.program().is_ok());
            }
        });
        let mut required = checker.chain(validators.filter(|it| it.protocol == Protocol::Testlib));
        required.try_for_each(|helper| Ok(helper.program().map(drop)?))
    }
}
