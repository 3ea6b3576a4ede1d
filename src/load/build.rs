//! Builds a problem from its manifest. This is the only place that does, and nothing changes a
//! problem afterwards.

use std::sync::Arc;

use super::empty_lists::EmptyLists;
use super::files::Test;
use super::programs::{
    Helpers, NoChecker, Panel, ProgramChecker, ProgramInteractor, ProgramValidators, Toolbox,
    ValidatorSpace, generator_sources,
};
use super::{Kind, Manifest, Protocol, Sources};
use crate::builtin;
use crate::draft;
use crate::draft::Draft;
use crate::error::{Error, Result};
use crate::executor::Mode;
use crate::findings::folder_warning::FolderWarning;
use crate::findings::{Comparison, Legality, Role, Trust, Warning};
use crate::format::Format;
use crate::infer::bounds::widen;
use crate::problem::{
    Answer, Check, Draw, Drawn, Input, InputSpace, Label, Problem, Scale, Source, Spec, Stage,
    StoredInputs, Timeout, constants_in, words_in,
};
use crate::random::random_at;
use crate::run::read_source;
use crate::spec;
use crate::spec::arguments;
use crate::statement::function;

/// A longer test waits with the inputs at the limits.
const MAX_STORED_BYTES: u64 = 32 << 10;
/// How many of the generators' inputs a format is guessed from.
const GENERATED_EXAMPLES: u64 = 16;

/// What a command needs of a problem. The other programs are not built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Validate,
    Generate,
    Solve,
    /// Judging by the tests alone.
    Test,
    Judge,
}

impl Manifest {
    /// Builds the programs and tries them against each other. Each part is tried with those before it.
    pub(crate) fn build(
        &self,
        toolbox: &Toolbox,
        max_side: Option<usize>,
        purpose: Purpose,
    ) -> Result<Problem> {
        if let Some(name) = &self.built_in {
            return self.build_built_in(name, max_side);
        }
        let needs_inputs = matches!(purpose, Purpose::Generate | Purpose::Judge);
        let needs_answers = matches!(purpose, Purpose::Solve | Purpose::Test | Purpose::Judge);
        if purpose == Purpose::Solve && self.right_programs.is_empty() {
            return Err(lack_of_answers(self));
        }
        // A misread page must not keep the tests from running.
        let spec = self
            .spec
            .as_ref()
            .filter(|_| purpose != Purpose::Test || self.statement.is_none());
        let spec = spec
            .map(|it| Spec::new(&it.name(), it.format.clone()))
            .transpose()?;
        let mut toolbox = toolbox.clone();
        toolbox
            .options
            .include_folders
            .clone_from(&self.flags.include);
        toolbox.options.judge = self.judge;
        let calls_function = self.judge.rules().calls_function;
        let mut helpers = Helpers::new(self, &toolbox)?;
        if purpose == Purpose::Test && self.tests.iter().all(|test| test.answer.is_some()) {
            helpers.right.retain(|it| it.name.trust == Trust::User);
        }
        if toolbox.builds_ahead && purpose == Purpose::Judge {
            helpers.build_ahead();
        }
        helpers.build(needs_answers, needs_inputs)?;

        let mut problem = Problem::blank(self.label()?, self.limits());
        problem.statement.clone_from(&self.statement);
        problem.warnings = self.warnings.iter().cloned().map(Warning::Folder).collect();
        // The right program may have been mended since `--save` stored its answer.
        let has_right_program = !helpers.right.is_empty();
        let is_replaced = |test: &Test| test.is_saved && has_right_program;
        let mut tests = self.tests.clone();
        (tests.iter_mut().filter(|test| is_replaced(test))).for_each(|test| test.answer = None);
        let trims = self.kind == Kind::Own;
        let (mut tests, large) = read_tests(&tests, trims)?;
        for test in tests
            .iter_mut()
            .filter(|it| calls_function && it.text.contains(['[', '"', '=']))
        {
            test.text = arguments::tidy(&test.text).unwrap_or_else(|| test.text.clone());
        }
        problem.output_limit_bytes = self.package().map(|it| it.output_limit_bytes as usize);
        if purpose == Purpose::Judge && are_answers_hints(&problem, &helpers, &tests)? {
            problem.warn(Warning::Folder(FolderWarning::AnswersAreHints));
            (helpers.right, helpers.validators) = (Vec::new(), Vec::new());
        }
        problem.interactor =
            (helpers.interactor.clone()).map(|it| Box::new(ProgramInteractor(it)) as _);
        let validators = ProgramValidators(helpers.validators.clone());
        if let Some(validator) = validators.unusable(&tests) {
            let file = validator.name.path.clone();
            problem.warn(Warning::Folder(FolderWarning::UnusableValidator { file }));
        } else if !validators.0.is_empty() {
            problem.validator = Some(Box::new(validators));
            problem.legality = Legality::Validator;
        }
        if let Some(spec) = spec {
            problem.follow_spec(spec);
        }
        if purpose == Purpose::Validate {
            return Ok(problem);
        }

        let empty_lists = match &self.spec {
            _ if !trims || calls_function => EmptyLists::default(),
            Some(spec) => EmptyLists::of(spec.format.clone()),
            None => EmptyLists::guess(&problem, &tests)?,
        };
        (tests.iter_mut()).for_each(|test| empty_lists.restore(&mut test.text));
        let large_tests = LargeTests {
            tests: large,
            trims,
            empty_lists: empty_lists.clone(),
        };
        let tests = legal_tests(&mut problem, tests)?;
        let has_answers = !helpers.right.is_empty()
            || helpers.checker.is_some()
            || helpers.interactor.is_some()
            || tests.iter().any(|test| test.official.is_some());
        problem.sources = vec![Box::new(StoredInputs(tests)), Box::new(large_tests)];
        if needs_inputs {
            self.add_inputs(&mut problem, &helpers, &empty_lists, max_side)?;
        } else if self.spec.is_none() {
            problem.add_inferred_passes();
        }
        if needs_answers {
            let has_only_tests =
                problem.round_length(Stage::Generated) + problem.round_length(Stage::Limits) == 0;
            if has_only_tests && !has_answers && purpose != Purpose::Test {
                return Err(lack_of_answers(self));
            }
            self.add_judges(&mut problem, &helpers)?;
            for test in self.tests.iter().filter(|test| is_replaced(test)) {
                if is_outdated(&problem, test.read(true)?)? {
                    problem.warn(Warning::OutdatedAnswer(test.name.clone()));
                }
            }
        }
        problem.release = Some(Box::new(move || helpers.release()));
        Ok(problem)
    }

    /// With the flags that a built-in problem takes too: limits, samples and how outputs compare.
    fn build_built_in(&self, name: &str, max_side: Option<usize>) -> Result<Problem> {
        let built_in = builtin::find(name).ok_or_else(|| no_such_problem(name))?;
        let mut problem = Problem::built_in(built_in, max_side);
        if self.flags == Sources::default() {
            return Ok(problem);
        }
        let limits = &mut problem.limits.limits;
        limits.time = self.flags.time_limit.unwrap_or(limits.time);
        limits.memory_bytes = self.flags.memory_limit_bytes.unwrap_or(limits.memory_bytes);
        problem.label.identity += &format!("-{}", self.digest()?);
        problem.checker = self.comparison();
        let (mut tests, large) = read_tests(&self.tests, true)?;
        // They are read now, since a built-in problem's parts take only legal inputs.
        for test in &large {
            tests.push(test.read(true)?);
        }
        // The solver's answer is the one that its reference can confirm.
        tests.iter_mut().for_each(|test| test.official = None);
        let tests = legal_tests(&mut problem, tests)?;
        problem.sources.insert(0, Box::new(StoredInputs(tests)));
        Ok(problem)
    }

    /// The generators' inputs, and those from the spec, a testlib validator or a draft.
    fn add_inputs(
        &self,
        problem: &mut Problem,
        helpers: &Helpers,
        empty_lists: &EmptyLists,
        max_side: Option<usize>,
    ) -> Result<()> {
        let generators = generator_sources(self, helpers, empty_lists, &mut problem.warnings)?;
        problem.sources.extend(generators);
        if self.spec.is_none() {
            self.add_space(problem, helpers)?;
            if problem.draft.is_none() || problem.validator.is_some() {
                problem.add_inferred_passes();
            }
        }
        problem.require_side(max_side)?;
        if problem.space.is_some() {
            problem.max_side = max_side;
        } else if max_side.is_some() {
            let flag = "--max-size".to_owned();
            problem.warn(Warning::NoEffect { flag });
        }
        if helpers.drawing.is_some() {
            problem.add_validated_sources();
            return Ok(());
        }
        problem.add_space_sources(self.spec.is_some() || problem.draft.is_some())
    }

    /// Draws inputs through a testlib validator, or else from a format that is guessed from the
    /// samples. No guess adds to a folder's own inputs, unless a validator checks it.
    fn add_space(&self, problem: &mut Problem, helpers: &Helpers) -> Result<()> {
        let validators = self
            .validators
            .iter()
            .filter(|_| problem.validator.is_some());
        let source = validators
            .map(|file| read_source(&file.path))
            .collect::<Result<String>>()?;
        let mut examples = problem.stored();
        if let Some(helper) = helpers.drawing.clone() {
            let tests: Vec<&str> = examples.iter().map(|test| test.text.as_str()).collect();
            problem.space = Some(Arc::new(ValidatorSpace::new(helper, &source, &tests)));
            return Ok(());
        }
        let has_kept_tests = self.flags.samples.is_some() || self.flags.kept.is_some();
        if problem.validator.is_none() && !(has_kept_tests && self.generators.is_empty()) {
            return Ok(());
        }
        examples.retain(|test| test.origin.is_sample());
        examples.extend(problem.first_generated(GENERATED_EXAMPLES));
        let examples: Vec<String> = examples.into_iter().map(|input| input.text).collect();
        let draft = if self.judge.rules().calls_function
            && let Some(text) = function::draft(&examples)
            && let Ok(format) = spec::parse(&text)
        {
            Some(Draft { text, format })
        } else {
            let is_legal = |trial| is_any_legal(problem, trial);
            draft::from_samples_and_validator(&examples, |it| {
                widen(it, constants_in(&source), is_legal)
            })?
        };
        if let Some(draft) = draft
            && let Ok(spec) = Spec::new("", draft.format)
        {
            problem.draw_from(spec);
            problem.draft = self.generators.is_empty().then_some(draft.text);
        }
        Ok(())
    }

    /// The checker and the oracle, as far as there are programs for them.
    fn add_judges(&self, problem: &mut Problem, helpers: &Helpers) -> Result<()> {
        let source = self
            .right_programs
            .first()
            .and_then(|file| read_source(&file.path).ok());
        problem.words = words_in(&source.unwrap_or_default());
        let right = helpers.right.first().map(Arc::as_ref);
        let checker = (helpers.checker.clone())
            .map(|helper| ProgramChecker::new(problem, helper, right))
            .transpose()?;
        let mut warnings = std::mem::take(&mut problem.warnings);
        let mut idle_flags = Vec::from_iter(self.comparison_flags());
        problem.checker = match checker.clone() {
            Some(checker) => Box::new(checker),
            None if problem.interactor.is_some() => {
                idle_flags.extend(self.flags.brute.as_ref().map(|_| "--brute"));
                Box::new(NoChecker)
            }
            None => {
                idle_flags.clear();
                self.comparison()
            }
        };
        let idle_flags = idle_flags.into_iter().map(str::to_owned);
        warnings.extend(idle_flags.map(|flag| Warning::NoEffect { flag }));
        let has_one_answer = matches!(
            problem.checker.comparison(),
            Comparison::Words | Comparison::Unique | Comparison::Json | Comparison::AnyOrder
        );
        let voters = Vec::from_iter(helpers.voters.iter().filter(|_| has_one_answer).cloned());
        let right = helpers.right.clone();
        let panel = Panel::new(problem, right, voters, checker, &mut warnings)?;
        (problem.oracle, problem.warnings) = (panel.map(|it| Box::new(it) as _), warnings);
        Ok(())
    }

    fn label(&self) -> Result<Label> {
        let identity = format!("custom-{}", self.digest()?);
        let spec = self.spec.as_ref().filter(|_| self.statement.is_none());
        let stem = spec.and_then(|spec| spec.path.file_stem());
        let name = match stem {
            Some(stem) if self.name == "custom" && stem != "spec" => {
                stem.to_string_lossy().into_owned()
            }
            _ => self.name.clone(),
        };
        let title = match &self.title {
            Some(title) if self.package().is_some() => Some(title.clone()),
            Some(title) => Some(format!("{name} ({title})")),
            None => Some(name.clone()).filter(|name| name != "custom"),
        };
        Ok(Label {
            name,
            title,
            link: self.link.clone(),
            key: identity.clone(),
            identity,
        })
    }
}

/// Whether a package's answer files are hints for its validator, which no new input would have.
fn are_answers_hints(problem: &Problem, helpers: &Helpers, tests: &[Input]) -> Result<bool> {
    let mut answers = tests.iter().filter_map(|test| test.official.as_ref());
    Ok(match (&helpers.checker, &helpers.interactor) {
        (_, Some(it)) if it.protocol == Protocol::Package => {
            answers.any(|it| !it.trim_ascii().is_empty())
        }
        (Some(it), _) if it.protocol == Protocol::Package => {
            !ProgramChecker::new(problem, Arc::clone(it), None)?.takes_outputs_as_answers(tests)?
        }
        _ => false,
    })
}

/// Reads the short tests, and gives back the large ones unread. Of two short ones with one input and
/// no two answers, one is kept.
fn read_tests(tests: &[Test], trims: bool) -> Result<(Vec<Input>, Vec<Test>)> {
    let is_short = |test: &Test| test.input.bytes() <= MAX_STORED_BYTES;
    let (short, large): (Vec<_>, _) = tests.iter().cloned().partition(is_short);
    let mut inputs: Vec<Input> = Vec::new();
    for test in &short {
        let input = test.read(trims)?;
        // A package's requirements name its tests, so each of those stays.
        match inputs
            .iter_mut()
            .find(|twin| twin.text == input.text && !test.is_verbatim)
        {
            Some(twin) if twin.official.is_none() => *twin = input,
            Some(twin) if input.official.is_none() || twin.official == input.official => {}
            _ => inputs.push(input),
        }
    }
    Ok((inputs, large))
}

/// Whether the right program no longer gives a test's answer.
fn is_outdated(problem: &Problem, mut test: Input) -> Result<bool> {
    let Some(saved) = test.official.take() else {
        return Ok(false);
    };
    let Answer::Known(answer) = problem.answer(&test, Timeout::Short)? else {
        return Ok(false);
    };
    let check = problem
        .checker
        .check(problem, &test, &answer, &saved, Mode::Fresh)?;
    Ok(matches!(check, Check::Wrong(_)))
}

/// Leaves out the tests that are not legal, with a warning for each. A sample that the spec rejects
/// is an error, since it shows that the spec is wrong.
fn legal_tests(problem: &mut Problem, tests: Vec<Input>) -> Result<Vec<Input>> {
    if problem.validator.as_ref().is_some_and(|it| it.is_lazy()) && problem.space.is_none() {
        return Ok(tests);
    }
    let mut legal = Vec::new();
    for mut test in tests {
        let mut fault = problem.validate(&mut test, Mode::Fast)?;
        if fault.is_some() {
            fault = problem.validate(&mut test, Mode::Fresh)?;
        }
        match fault {
            None => legal.push(test),
            Some(fault) if fault.program.role == Role::Spec && fault.origin.is_sample() => {
                return Err(fault.into());
            }
            Some(fault) => problem.warn(Warning::TestSkipped(fault)),
        }
    }
    Ok(legal)
}

/// Tests that wait with the inputs at the limits, and are read when their turn comes.
struct LargeTests {
    tests: Vec<Test>,
    trims: bool,
    empty_lists: EmptyLists,
}

impl Source for LargeTests {
    fn stage(&self) -> Stage {
        Stage::Limits
    }

    fn count(&self) -> u64 {
        self.tests.len() as u64
    }

    fn holds_tests(&self) -> bool {
        true
    }

    fn draw(&self, draws: &[Draw<'_>]) -> Result<Vec<Drawn>> {
        let mut test = self.tests[draws[0].index as usize].read(self.trims)?;
        self.empty_lists.restore(&mut test.text);
        Ok(vec![Drawn::Input(test)])
    }
}

/// Whether the validator accepts one of two short inputs of the format.
fn is_any_legal(problem: &Problem, format: Format) -> Result<bool> {
    let Ok(spec) = Spec::new("", format) else {
        return Ok(false);
    };
    let draw = |trial| (spec.generator).random(&mut random_at(0, trial), Scale::up_to(6), &[]);
    for text in (0..2).filter_map(draw) {
        if problem
            .validate(&mut problem.made(text), Mode::Fast)?
            .is_none()
        {
            return Ok(true);
        }
    }
    Ok(false)
}

pub(crate) fn no_such_problem(name: &str) -> Error {
    Error::Usage(tr!(
        "there is no problem `{name}`",
        "`{name}` 문제가 없습니다"
    ))
}

fn lack_of_answers(manifest: &Manifest) -> Error {
    let unsupported = manifest.warnings.iter().find_map(|warning| match warning {
        FolderWarning::UnsupportedLanguage { file } if file.contains("correct") => Some(file),
        _ => None,
    });
    let folder = manifest
        .flags
        .folder
        .as_deref()
        .map(std::path::Path::display);
    Error::Usage(match (unsupported, folder) {
        (Some(file), _) => tr!(
            "{file} is in a language that banrye does not run; give another with --brute",
            "{file}: banrye가 실행할 수 없는 언어입니다. --brute로 다른 정답 코드를 지정하세요"
        ),
        (None, Some(folder)) => tr!(
            "{folder} has no correct_* program to give the right answers; add one, or use --brute",
            "{folder}에 정답 코드(correct_*)가 없습니다. 파일을 추가하거나 --brute를 쓰세요"
        ),
        (None, None) => tr!(
            "a problem of your own needs --brute, a program that gives the right answers",
            "직접 만든 문제에는 정답을 출력하는 프로그램(--brute)이 필요합니다"
        ),
    })
}
