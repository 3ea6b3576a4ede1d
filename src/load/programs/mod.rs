//! The user's programs other than the solution, as parts of a problem.

mod checker;
mod drawn;
mod generator;
mod helper;
mod interactor;
mod panel;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::sync::Arc;
use std::thread;

use super::files::{Test, package};
use crate::error::Result;
use crate::executor::{End, Mode, Outcome, Request};
use crate::files::Contained;
use crate::findings::{Fault, FaultKind, Origin, Role, Trust};
use crate::load::{Manifest, ProgramFile, Protocol};
use crate::problem::{Input, Validator};
use crate::run::{BuildOptions, read_source};
pub(super) use checker::ProgramChecker;
pub(super) use drawn::ValidatorSpace;
pub(super) use generator::generator_sources;
pub(crate) use helper::Toolbox;
use helper::{BOUNDS, Helper, ending, last_words};
pub(super) use interactor::{NoChecker, ProgramInteractor};
pub(super) use panel::Panel;

/// All of a problem's programs, by role.
pub(crate) struct Helpers {
    pub right: Vec<Arc<Helper>>,
    pub voters: Vec<Arc<Helper>>,
    pub generators: Vec<Arc<Helper>>,
    pub single_generators: Vec<Arc<Helper>>,
    pub validators: Vec<Arc<Helper>>,
    /// A testlib validator's second build, which draws inputs.
    pub drawing: Option<Arc<Helper>>,
    pub checker: Option<Arc<Helper>>,
    pub interactor: Option<Arc<Helper>>,
}

impl Helpers {
    pub(crate) fn new(manifest: &Manifest, toolbox: &Toolbox) -> Result<Self> {
        let helper = |role, file: &ProgramFile| {
            Helper::new(role, file, manifest.testlib.as_ref(), toolbox).map(Arc::new)
        };
        let all = |role, list: &[ProgramFile]| {
            Result::<Vec<_>>::from_iter(list.iter().map(|file| helper(role, file)))
        };
        Ok(Self {
            right: all(Role::BruteForce, &manifest.right_programs)?,
            voters: voters(manifest, toolbox),
            generators: all(Role::Generator, &manifest.generators)?,
            single_generators: (manifest.single_generators.iter())
                .map(|(program, _)| helper(Role::Generator, program))
                .collect::<Result<_>>()?,
            validators: all(Role::Validator, &manifest.validators)?,
            drawing: drawing(manifest, toolbox)?,
            checker: all(Role::Checker, manifest.checker.as_slice())?.pop(),
            interactor: all(Role::Interactor, manifest.interactor.as_slice())?.pop(),
        })
    }

    fn all(&self) -> impl Iterator<Item = &Arc<Helper>> {
        (self.right.iter().chain(&self.generators))
            .chain(&self.validators)
            .chain(&self.drawing)
            .chain(&self.checker)
            .chain(&self.interactor)
            .chain(&self.voters)
    }

    /// Ends the processes that wait for the next input.
    pub(crate) fn release(&self) {
        self.all().for_each(|helper| helper.release());
    }

    /// Starts on what confirms and shrinks a failure, and does not wait for it.
    pub(crate) fn build_ahead(&self) {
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
    pub(crate) fn build(&self, needs_answers: bool, needs_inputs: bool) -> Result<()> {
        let validators = self.validators.iter().filter(|it| !is_lazy(it));
        let checker = self
            .checker
            .iter()
            .chain(&self.interactor)
            .filter(|_| needs_answers);
        let right = self.right.first().filter(|_| needs_answers);
        let generators = self.generators.iter().filter(|_| needs_inputs);
        // As the only source of inputs, it must not be built in the search's own time.
        let drawing = (self.drawing.iter()).filter(|_| needs_inputs && self.generators.is_empty());
        let needed = checker.clone().chain(validators.clone()).chain(right);
        thread::scope(|scope| {
            for helper in needed.chain(generators).chain(drawing) {
                scope.spawn(|| helper.warm_up());
            }
        });
        let mut required = checker.chain(validators.filter(|it| it.protocol == Protocol::Testlib));
        required.try_for_each(|helper| Ok(helper.program().map(drop)?))
    }
}

/// Copies of a source count once.
fn voters(manifest: &Manifest, toolbox: &Toolbox) -> Vec<Arc<Helper>> {
    let mut sources = HashSet::new();
    let voter = |(file, options): &(ProgramFile, BuildOptions)| {
        let source: String = read_source(&file.path).ok()?.split_whitespace().collect();
        sources.insert(source).then_some(())?;
        let helper = Helper::new(Role::BruteForce, file, None, toolbox).ok()?;
        Some(Arc::new(helper.with_options(|_| options.clone())))
    };
    manifest.voters.iter().filter_map(voter).collect()
}

/// A spec gives better inputs, so it makes this needless.
fn drawing(manifest: &Manifest, toolbox: &Toolbox) -> Result<Option<Arc<Helper>>> {
    let ([file], None) = (&manifest.validators[..], &manifest.spec) else {
        return Ok(None);
    };
    if file.protocol != Protocol::Testlib || !drawn::can_draw(&read_source(&file.path)?) {
        return Ok(None);
    }
    let helper = Helper::new(Role::Validator, file, manifest.testlib.as_ref(), toolbox)?;
    Ok(Some(Arc::new(helper.with_options(|options| {
        BuildOptions {
            header_appendix: drawn::HEADER,
            ..options
        }
    }))))
}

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
fn is_lazy(validator: &Helper) -> bool {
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
