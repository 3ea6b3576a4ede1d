//! Building the solution and settling which problem it is held to.

use std::path::Path;
use std::time::Duration;
use std::{panic, thread};

use super::HuntFlags;
use crate::builtin::{self, BuiltIn};
use crate::error::{Error, Result};
use crate::executor::{Bounds, End, Executor, Mode, Request, RunnerKind};
use crate::files::folder_of;
use crate::findings::Warning;
use crate::load::files::{TestStore, is_problem_folder};
use crate::load::identify::{self, Candidates, Confidence, Identity};
use crate::load::settings::Settings;
use crate::load::{Assignment, Manifest, ProblemRef, Purpose, Sources, Toolbox, statement_beside};
use crate::problem::Problem;
use crate::problem::compare::same_words;
use crate::run::{
    Build, BuildOptions, Builder, OnlineJudge, ProcessExecutor, Program, read_source,
};

pub(super) enum Target {
    Ready(Box<Ready>),
    /// The solution does not compile.
    Rejected {
        problem: Option<String>,
        compiler_output: String,
    },
}

pub(super) struct Ready {
    pub problem: Problem,
    pub program: Program,
    pub source: String,
    pub confidence: Confidence,
}

/// What the flags and the file say of its problem, with the tests and the statement that lie beside it.
pub(super) fn assign(
    flags: &HuntFlags,
    settings: &Settings,
    purpose: Purpose,
) -> Result<Assignment> {
    let assignment = assign_with_tests(flags, settings, purpose)?;
    let file = flags
        .solution
        .file
        .as_deref()
        .filter(|_| flags.problem.problem.is_none());
    let Some(file) = file else {
        return Ok(assignment);
    };
    // A page that nobody named is the last resort for inputs.
    let (sources, confidence) = match &assignment {
        Assignment::Solves(ProblemRef::Own(sources), confidence)
            if !Manifest::of(sources)?.describes_inputs() =>
        {
            ((**sources).clone(), confidence.clone())
        }
        Assignment::Other(_) => {
            let kept = TestStore::beside(file)?;
            (
                Sources {
                    kept,
                    ..flags.problem.sources(settings)
                },
                Confidence::Confirmed,
            )
        }
        _ => return Ok(assignment),
    };
    Ok(match statement_beside(file) {
        None => assignment,
        statement => Assignment::Solves(
            ProblemRef::own(Sources {
                statement,
                ..sources
            }),
            confidence,
        ),
    })
}

fn assign_with_tests(
    flags: &HuntFlags,
    settings: &Settings,
    purpose: Purpose,
) -> Result<Assignment> {
    let file = flags.solution.file.as_deref();
    let mut sources = flags.problem.sources(settings);
    if let Some(file) = file {
        sources.likely_judge = identify::judge_of(file, &source(flags)?, settings);
    }
    let kept = match sources.samples {
        Some(_) => None,
        None => TestStore::beside(file.unwrap_or(Path::new("")))?,
    };
    if let Some(named) = flags.problem.named(settings)? {
        return Ok(Assignment::Solves(
            named.with_kept(kept),
            Confidence::Confirmed,
        ));
    }
    let assignment = match file.filter(|_| !flags.problem.gives_inputs()) {
        Some(file) => Assignment::of(file, &source(flags)?, settings, &sources)?,
        None => Assignment::MaySolve(Candidates::default()),
    };
    let own = |folder| {
        let reference = ProblemRef::own(Sources {
            folder,
            ..sources.clone()
        });
        Assignment::Solves(reference.with_kept(kept.clone()), Confidence::Confirmed)
    };
    let has_tests = kept.is_some() || sources.samples.is_some();
    let is_own = flags.problem.has_own_files() || purpose == Purpose::Test && has_tests;
    let around = file
        .map(folder_of)
        .filter(|folder| is_problem_folder(folder));
    Ok(match assignment {
        Assignment::Solves(ProblemRef::BuiltIn(_) | ProblemRef::Adjusted(..), _) if is_own => {
            own(None)
        }
        // A number in a name may be another judge's, and then the samples differ.
        Assignment::Solves(guess, Confidence::Guessed { .. } | Confidence::Contradicted { .. })
            if is_own && has_tests && !shares_a_test(&guess, &sources, kept.as_ref())? =>
        {
            own(None)
        }
        // A brute force alone gets its inputs from the folder that the file is named for.
        Assignment::Solves(reference, confidence) => {
            Assignment::Solves(reference.with_kept(kept), confidence)
        }
        _ if around.is_some() && !flags.problem.gives_inputs() => own(around.map(Path::to_owned)),
        _ if is_own => own(None),
        unsettled => unsettled,
    })
}

fn shares_a_test(guess: &ProblemRef, sources: &Sources, kept: Option<&TestStore>) -> Result<bool> {
    let ProblemRef::Own(guess) = guess else {
        return Ok(false);
    };
    let inputs = |sources: Sources| -> Result<Vec<String>> {
        let tests = Manifest::of(&sources)?.tests;
        tests
            .iter()
            .filter(|test| test.is_sample)
            .map(|test| test.input.read())
            .collect()
    };
    let theirs = inputs(Sources {
        folder: guess.folder.clone(),
        ..Sources::default()
    })?;
    let ours = inputs(Sources {
        kept: kept.cloned(),
        ..sources.clone()
    })?;
    Ok(theirs.is_empty()
        || ours
            .iter()
            .any(|one| theirs.iter().any(|other| same_words(one, other))))
}

pub(super) fn prepare(
    flags: &HuntFlags,
    assignment: Assignment,
    settings: &Settings,
    builder: &Builder,
    purpose: Purpose,
) -> Result<Target> {
    let toolbox = Toolbox {
        builder: builder.clone(),
        options: settings.build_options(Path::new("")),
        fastest_runner: flags.search.fastest_runner(),
        builds_ahead: flags.search.jobs() > 1,
    };
    let load = |reference: &ProblemRef| {
        reference
            .manifest()?
            .build(&toolbox, flags.search.max_side(reference)?, purpose)
    };
    let (build, loaded) = match &assignment {
        Assignment::MaySolve(_) | Assignment::Other(_) => {
            (build(flags, settings, OnlineJudge::Unknown, builder), None)
        }
        // Both mostly wait for compilers.
        Assignment::Solves(reference, _) => thread::scope(|scope| {
            let loading = scope.spawn(|| load(reference));
            let judge = reference.manifest().map(|it| it.judge).unwrap_or_default();
            let build = build(flags, settings, judge, builder);
            (
                build,
                Some(
                    loading
                        .join()
                        .unwrap_or_else(|cause| panic::resume_unwind(cause)),
                ),
            )
        }),
    };
    let program = match build? {
        Build::Ready(program) => program,
        Build::Rejected(compiler_output) => {
            return Ok(Target::Rejected {
                problem: name(&assignment),
                compiler_output,
            });
        }
    };
    let (reference, confidence) = match assignment {
        Assignment::Solves(reference, confidence) => (reference, confidence),
        unsettled => {
            let sources = flags.problem.sources(settings);
            (
                ProblemRef::built_in(settle(unsettled, &program, purpose)?, &sources),
                Confidence::Confirmed,
            )
        }
    };
    let problem = match (loaded.unwrap_or_else(|| load(&reference)), reference.kept()) {
        (Err(error), Some(store)) if purpose == Purpose::Judge && store.is_shared() => {
            let Ok(mut problem) = load(&reference.clone().with_kept(None)) else {
                return Err(error);
            };
            let place = store.path().display().to_string();
            if !are_foreign(store, &problem, &program)? {
                return Err(Error::Helper(tr!(
                    "{error}\nIf the tests in {place} are another problem's, move them to test/NAME/, where NAME is that problem's source without its extension.",
                    "{error}\n{place}의 테스트가 다른 문제의 것이라면 test/이름/으로 옮기세요. 이름은 그 문제의 소스 파일에서 확장자를 뺀 것입니다."
                )));
            }
            problem.warnings.push(Warning::ForeignTests(place));
            problem
        }
        (loaded, _) => loaded?,
    };
    Ok(Target::Ready(Box::new(Ready {
        problem,
        program,
        source: source(flags)?,
        confidence,
    })))
}

/// Whether each test has another format than the problem's: it is not legal, or the solution cannot
/// read it. Wrong answers alone show nothing, since a brute force may share the solution's mistake.
fn are_foreign(store: &TestStore, problem: &Problem, program: &Program) -> Result<bool> {
    const BOUNDS: Bounds = Bounds {
        time: Duration::from_secs(2),
        memory_bytes: 1 << 30,
        output_bytes: 1 << 20,
    };
    let mut executor = ProcessExecutor::new(program, RunnerKind::FreshProcess)?;
    for test in store.tests()? {
        let mut test = test.read(true)?;
        let outcome = executor.run_fresh(Request::stdin(&test.text), BOUNDS)?;
        let passes = (test.official.as_ref()).is_some_and(|it| same_words(it, &outcome.stdout));
        if passes
            || outcome.end == End::Exited(0) && problem.validate(&mut test, Mode::Fresh)?.is_none()
        {
            return Ok(false);
        }
    }
    Ok(true)
}

fn source(flags: &HuntFlags) -> Result<String> {
    match &flags.solution.file {
        // A command's file may well be a binary.
        Some(file) if flags.solution.cmd.is_some() => Ok(read_source(file).unwrap_or_default()),
        Some(file) => read_source(file),
        None => Ok(String::new()),
    }
}

fn build(
    flags: &HuntFlags,
    settings: &Settings,
    judge: OnlineJudge,
    builder: &Builder,
) -> Result<Build> {
    let file = flags.solution.file.as_deref().unwrap_or(Path::new(""));
    let Some(command) = &flags.solution.cmd else {
        let options = settings.build_options(file);
        let language = flags.solution.language.or(options.language);
        return builder.build(
            file,
            &BuildOptions {
                language,
                judge,
                ..options
            },
        );
    };
    let name = file.to_string_lossy();
    let command = match shlex::try_quote(&name) {
        Ok(quoted) if flags.solution.file.is_some() => command.replace("{}", &quoted),
        _ => command.clone(),
    };
    builder.command(&command).map(Build::Ready)
}

/// Asks the program itself where its path and source left doubt.
fn settle(assignment: Assignment, program: &Program, purpose: Purpose) -> Result<&'static BuiltIn> {
    let settled = match &assignment {
        Assignment::MaySolve(candidates) => identify::by_running(program, candidates)?,
        // The number in a file's name may be a date.
        _ => identify::by_running(program, &Candidates::default())?,
    };
    match (settled, assignment) {
        (Identity::BuiltIn(problem), _) => Ok(problem),
        _ if purpose == Purpose::Test => Err(crate::search::no_tests()),
        (_, Assignment::Other(other)) => Err(unknown(&other)),
        (Identity::Uncertain(candidates), _) => Err(uncertain(&candidates)),
        _ => Err(uncertain(&Candidates::default())),
    }
}

fn name(assignment: &Assignment) -> Option<String> {
    match assignment {
        Assignment::Solves(ProblemRef::Own(sources), _) => Some(
            sources
                .folder
                .as_ref()?
                .file_name()?
                .to_string_lossy()
                .into_owned(),
        ),
        Assignment::Solves(reference, _) => reference.built_in_name().map(str::to_owned),
        Assignment::MaySolve(Candidates {
            problems,
            exhaustive: true,
        }) => Some(problems.first()?.info.name.to_owned()),
        Assignment::MaySolve(_) | Assignment::Other(_) => None,
    }
}

fn unknown(other: &str) -> Error {
    let known = listed(builtin::all());
    Error::Usage(tr!(
        "this looks like a solution to {other}, which is not built in. For a Baekjoon problem, run `banrye collection clone` once, or give --collection. For any other, give --brute with --statement, --spec or --gen. Or name the problem with --problem: a problem folder, or one of {known}",
        "{other}의 풀이로 보이는데, 내장된 문제가 아닙니다. 백준 문제라면 `banrye collection clone`을 한 번 실행하거나 --collection을 주세요. 그 밖의 문제는 --brute와 함께 --statement, --spec이나 --gen을 주세요. 또는 --problem으로 문제 폴더나 다음 중 하나를 지정하세요: {known}"
    ))
}

fn uncertain(candidates: &Candidates) -> Error {
    let known = if candidates.problems.is_empty() {
        listed(builtin::all())
    } else {
        listed(candidates.problems.iter().copied())
    };
    Error::Usage(tr!(
        "cannot tell for certain which problem this solves; name it with --problem, or give --brute with --statement or --spec. Candidates: {known}",
        "어느 문제의 풀이인지 확실하지 않습니다. --problem으로 지정하거나 --brute와 함께 --statement나 --spec을 주세요. 후보: {known}"
    ))
}

fn listed(problems: impl Iterator<Item = &'static BuiltIn>) -> String {
    let names = problems.map(|problem| format!("{} ({})", problem.info.name, problem.info.number));
    names.collect::<Vec<_>>().join(", ")
}
