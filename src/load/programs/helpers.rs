//! All of a problem's programs, by role.

use std::sync::Arc;
use std::thread;

use super::drawn;
use super::helper::{Helper, Toolbox};
use super::validator;
use crate::error::Result;
use crate::findings::{Role, Trust};
use crate::load::{Manifest, ProgramFile, Protocol};
use crate::run::{BuildOptions, read_source};

pub(super) struct Helpers {
    pub right: Vec<Arc<Helper>>,
    pub generators: Vec<Arc<Helper>>,
    pub single_generators: Vec<Arc<Helper>>,
    pub validators: Vec<Arc<Helper>>,
    /// A testlib validator's second build, which draws inputs.
    pub drawing: Option<Arc<Helper>>,
    pub checker: Option<Arc<Helper>>,
}

impl Helpers {
    pub(super) fn new(files: &Manifest, toolbox: &Toolbox) -> Result<Self> {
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
                .map(|(program, _)| helper(Role::Generator, program))
                .collect::<Result<_>>()?,
            validators: all(Role::Validator, &files.validators)?,
            drawing: drawing(files, toolbox)?,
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
            .chain(&self.drawing)
            .chain(&self.checker)
    }

    /// Starts on what confirms and shrinks a failure, and does not wait for it.
    pub(super) fn build_ahead(&self) {
        for helper in self.drawing.iter().chain(&self.validators) {
            let helper = Arc::clone(helper);
            thread::spawn(move || helper.warm_up());
        }
        match &self.right[..] {
            [lone] if lone.name.trust != Trust::User => {
                let lone = Arc::clone(lone);
                thread::spawn(move || lone.program().map(|program| program.sanitized().is_ok()))
            }
            [_, second, ..] => {
                let second = Arc::clone(second);
                thread::spawn(move || second.program().map(|_| true))
            }
            _ => return,
        };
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
                scope.spawn(|| helper.warm_up());
            }
        });
        let mut required = checker.chain(validators.filter(|it| it.protocol == Protocol::Testlib));
        required.try_for_each(|helper| Ok(helper.program().map(drop)?))
    }
}

/// A spec gives better inputs, so it makes this needless.
fn drawing(files: &Manifest, toolbox: &Toolbox) -> Result<Option<Arc<Helper>>> {
    let ([file], None) = (&files.validators[..], &files.spec) else {
        return Ok(None);
    };
    if file.protocol != Protocol::Testlib || !drawn::can_draw(&read_source(&file.path)?) {
        return Ok(None);
    }
    let helper = Helper::new(Role::Validator, file, files.testlib.as_ref(), toolbox)?;
    Ok(Some(Arc::new(helper.with_options(|options| {
        BuildOptions {
            header_appendix: drawn::HEADER,
            ..options
        }
    }))))
}
