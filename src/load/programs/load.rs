//! Filling in a problem's parts from the user's files.

use std::path::Path;
use std::sync::Arc;

use super::checker::ProgramChecker;
use super::drawn::ValidatorSpace;
use super::generator::{GeneratorProgram, SingleGeneratorProgram};
use super::helper::{Helper, Toolbox};
use super::helpers::Helpers;
use super::oracle::ProgramOracle;
use super::rules::{checker_of, limits};
use super::validator::ProgramValidators;
use super::{spec_file, tests_on_disk, verify};
use crate::error::{Error, Result};
use crate::findings::folder_warning::FolderWarning;
use crate::findings::{Legality, Trust, Warning};
use crate::load::{Kind, Manifest, Protocol, Sources};
use crate::problem::{Input, Label, Problem, Stage, StoredInputs};
use crate::run::read_source;

/// Several generators take turns, each making so many inputs in a row.
const GENERATOR_TURN: u64 = 16;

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

/// Builds the programs and tries them against each other.
pub(crate) fn load(
    sources: &Sources,
    toolbox: &Toolbox,
    max_side: Option<usize>,
    purpose: Purpose,
) -> Result<Problem> {
    let mut files = Manifest::of(sources)?;
    let needs_inputs = matches!(purpose, Purpose::Generate | Purpose::Judge);
    let needs_answers = matches!(purpose, Purpose::Solve | Purpose::Test | Purpose::Judge);
    if purpose == Purpose::Test && files.tests.iter().all(|test| test.answer.is_some()) {
        files
            .right_programs
            .retain(|program| program.trust == Trust::User);
    }
    if purpose == Purpose::Solve && files.right_programs.is_empty() {
        return Err(lack_of_answers(sources, &files));
    }
    let spec = files
        .spec
        .as_deref()
        .map(spec_file::read_spec)
        .transpose()?
        .map(|(_, spec)| spec);
    let mut problem = Problem::blank(label(&files)?, limits(sources, &files, spec.as_ref()));
    problem
        .warnings
        .extend(files.warnings.iter().cloned().map(Warning::Folder));
    let mut helpers = Helpers::new(&files, toolbox)?;
    if toolbox.builds_ahead && purpose == Purpose::Judge {
        helpers.build_ahead();
    }
    helpers.build(needs_answers, needs_inputs)?;
    let (tests, large_tests) = tests_on_disk::read(&files.tests, files.kind == Kind::Own)?;
    let is_unusable =
        |it: &&Arc<Helper>| it.protocol == Protocol::Package && !verify::accepts_tests(it, &tests);
    if let Some(validator) = helpers.validators.iter().find(is_unusable) {
        let file = validator.name.path.clone();
        problem
            .warnings
            .push(Warning::Folder(FolderWarning::UnusableValidator { file }));
        helpers.validators.clear();
        files.validators.clear();
    }
    if !helpers.validators.is_empty() {
        problem.validator = Some(Box::new(ProgramValidators(helpers.validators.clone())));
        problem.legality = Legality::Validator;
    }
    if let Some(spec) = spec {
        problem.follow_spec(spec);
    }
    if purpose == Purpose::Validate {
        return Ok(problem);
    }

    let tests = verify::legal_tests(&mut problem, tests)?;
    problem.sources.push(Box::new(StoredInputs(tests.clone())));
    problem.sources.push(Box::new(large_tests));
    if needs_inputs {
        add_generators(&mut problem, &files, &mut helpers)?;
    }
    if files.spec.is_none() {
        if needs_inputs {
            let may_guess = sources.samples.is_some() || sources.kept.is_some();
            add_space(
                &mut problem,
                &files,
                &tests,
                may_guess,
                helpers.drawing.as_ref(),
            )?;
        }
        if problem.draft.is_none() || problem.validator.is_some() {
            problem.add_inferred_passes();
        }
    }
    match max_side {
        Some(max_side) if problem.space.is_some() => spec_file::limit_side(&mut problem, max_side)?,
        Some(_) => problem.warnings.push(Warning::NoEffect {
            flag: "--max-size".to_owned(),
        }),
        None => {}
    }
    if needs_inputs && helpers.drawing.is_some() {
        problem.add_validated_sources();
    } else if needs_inputs {
        problem.add_space_sources(files.spec.is_some() || problem.draft.is_some())?;
    }
    if needs_answers {
        let has_only_tests =
            problem.round_length(Stage::Generated) + problem.round_length(Stage::Limits) == 0;
        let has_answers = !helpers.right.is_empty() || tests.iter().any(|it| it.official.is_some());
        if has_only_tests && !has_answers && helpers.checker.is_none() && purpose != Purpose::Test {
            return Err(lack_of_answers(sources, &files));
        }
        add_judges(&mut problem, &files, &mut helpers, &tests)?;
    }
    problem.release = Some(Box::new(move || {
        helpers.all().for_each(|helper| helper.release())
    }));
    Ok(problem)
}

/// Draws inputs through a testlib validator, or else from a draft.
/// A folder's own inputs are not added to by guesswork, unless a validator checks the guesses.
fn add_space(
    problem: &mut Problem,
    files: &Manifest,
    tests: &[Input],
    may_guess: bool,
    drawing: Option<&Arc<Helper>>,
) -> Result<()> {
    let sources = files.validators.iter().map(|file| read_source(&file.path));
    let source = sources
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .reduce(|all, next| all + &next);
    if let Some((helper, source)) = drawing.zip(source.as_deref()) {
        let tests: Vec<&str> = tests.iter().map(|test| test.text.as_str()).collect();
        let space = ValidatorSpace::new(Arc::clone(helper), source, &tests);
        problem.space = Some(Arc::new(space));
        return Ok(());
    }
    let is_only_source = files.generators.is_empty();
    if source.is_some() || may_guess && is_only_source {
        let draft = spec_file::draw_from_draft(problem, tests, source.as_deref())?;
        problem.draft = draft.filter(|_| is_only_source);
    }
    Ok(())
}

/// The checker and the oracle, as far as there are programs for them.
fn add_judges(
    problem: &mut Problem,
    files: &Manifest,
    helpers: &mut Helpers,
    tests: &[Input],
) -> Result<()> {
    let right = helpers.right.first().map(Arc::as_ref);
    let mut checker = (helpers.checker.clone()).map(|helper| ProgramChecker {
        helper,
        final_newline: files.kind != Kind::Collection,
        needs_answer: true,
    });
    // A package's answer files need not be outputs, so they cannot try its validator.
    if let Some(checker) = checker
        .as_mut()
        .filter(|it| it.helper.protocol == Protocol::Testlib)
    {
        verify::try_checker(problem, checker, right, tests)?;
        checker.needs_answer = right.is_some() || !verify::judges_alone(checker, tests)?;
    }
    problem.checker = checker_of(files, checker.clone(), &mut problem.warnings);
    if right.is_some() {
        verify::choose_right_program(problem, &mut helpers.right, tests)?;
        problem.oracle = Some(Box::new(ProgramOracle::new(
            helpers.right.clone(),
            checker,
            problem.limits.limits.time,
        )));
    }
    Ok(())
}

/// Applies the flags that a built-in problem takes too: limits, samples and how outputs compare.
pub(crate) fn adjust(problem: &mut Problem, sources: &Sources) -> Result<()> {
    let files = Manifest {
        special_judge: Some(false),
        ..Manifest::of(sources)?
    };
    let limits = &mut problem.limits.limits;
    limits.time = sources.time_limit.unwrap_or(limits.time);
    limits.memory_bytes = sources.memory_limit_bytes.unwrap_or(limits.memory_bytes);
    problem.label.identity += &format!("-{}", files.digest()?);
    problem.checker = checker_of(&files, None, &mut problem.warnings);
    let (mut tests, _) = tests_on_disk::read(&files.tests, true)?;
    for test in &mut tests {
        // The solver's answer is the one that its reference can confirm.
        test.official = None;
    }
    let tests = verify::legal_tests(problem, tests)?;
    problem.sources.insert(0, Box::new(StoredInputs(tests)));
    Ok(())
}

fn add_generators(problem: &mut Problem, files: &Manifest, helpers: &mut Helpers) -> Result<()> {
    verify::choose_generators(problem, &mut helpers.generators)?;
    for helper in helpers.generators.iter().cloned() {
        let trims = helper.name.trust == Trust::Folder;
        let generator = GeneratorProgram {
            helper,
            turn: GENERATOR_TURN,
            trims,
        };
        // The collection's generators are seeded, and some have few inputs to choose from.
        if generator.helper.name.trust != Trust::ThirdParty {
            problem.warnings.extend(generator.seed_warning()?);
        }
        problem.sources.push(Box::new(generator));
    }
    for (helper, single) in helpers
        .single_generators
        .iter()
        .cloned()
        .zip(&files.single_generators)
    {
        let (answer, trims) = (single.1.clone(), files.kind == Kind::Own);
        problem.sources.push(Box::new(SingleGeneratorProgram {
            helper,
            answer,
            trims,
        }));
    }
    Ok(())
}

fn label(files: &Manifest) -> Result<Label> {
    let identity = format!("custom-{}", files.digest()?);
    let stem = files
        .spec
        .as_deref()
        .and_then(Path::file_stem)
        .map(|stem| stem.to_string_lossy());
    let name = match stem {
        Some(stem) if files.name == "custom" && stem != "spec" => stem.into_owned(),
        _ => files.name.clone(),
    };
    let title = match &files.title {
        Some(title) if files.package().is_some() => Some(title.clone()),
        Some(title) => Some(format!("{name} ({title})")),
        None => Some(name.clone()).filter(|name| name != "custom"),
    };
    Ok(Label {
        name,
        title,
        link: files.link.clone(),
        key: identity.clone(),
        identity,
    })
}

fn lack_of_answers(sources: &Sources, files: &Manifest) -> Error {
    let unsupported = files.warnings.iter().find_map(|warning| match warning {
        FolderWarning::UnsupportedLanguage { file } if file.contains("correct") => Some(file),
        _ => None,
    });
    Error::Usage(
        match (
            unsupported,
            sources.folder.as_ref().map(|folder| folder.display()),
        ) {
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
        },
    )
}
