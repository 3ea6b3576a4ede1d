//! Building the solution and settling which problem it solves.

use std::path::Path;
use std::thread;
use std::time::Duration;

use super::HuntFlags;
use crate::builtin::{self, BuiltIn};
use crate::error::{Error, Result};
use crate::executor::{Bounds, End, Executor, Mode, Request, RunnerKind};
use crate::findings::{Legality, Warning};
use crate::load::files::TestStore;
use crate::load::identify::{self, Candidates, Confidence, Identity, listed};
use crate::load::settings::Settings;
use crate::load::{Assignment, Manifest, PagesBeside, ProblemRef, Purpose, Toolbox};
use crate::problem::Problem;
use crate::problem::compare::same_words;
use crate::run::{Build, BuildOptions, Builder, JudgeSetup, ProcessExecutor, Program, read_source};
use crate::threads;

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
    let file = flags.solution.file.as_deref();
    let (mut sources, source) = (flags.problem.sources(settings), source(flags)?);
    sources.likely_judge = file.and_then(|file| identify::judge_of(file, &source, settings));
    if sources.samples.is_none() {
        sources.kept = TestStore::beside(file.unwrap_or(Path::new("")))?;
    }
    if let Some(named) = flags.problem.named(settings)? {
        let named = named.with_kept(sources.kept);
        return Ok(Assignment::Solves(named, Confidence::Confirmed));
    }
    let pages = file.map(PagesBeside::new);
    let assignment = match &pages {
        Some(pages) if !sources.gives_inputs() => {
            Assignment::of(pages, &source, settings, &sources)?
        }
        _ => Assignment::MaySolve(Candidates::default()),
    };
    let assignment = assignment.with_own_files(file, &sources, purpose)?;
    match &pages {
        Some(pages) => assignment.with_statement_beside(pages, sources),
        None => Ok(assignment),
    }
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
        fastest_runner: RunnerKind::fastest(flags.search.fresh_process),
        builds_ahead: flags.search.jobs() > 1,
    };
    let max_side = flags.search.max_size.map(usize::from);
    let load = |manifest: Result<Manifest>| -> Result<Problem> {
        let manifest = manifest?;
        let problem = manifest.build(&toolbox, max_side, purpose)?;
        // Any other has been asked as it was built.
        problem.require_side(max_side.filter(|_| manifest.built_in.is_some()))?;
        Ok(problem)
    };
    let (build, loaded) = match &assignment {
        // Both mostly wait for compilers.
        Assignment::Solves(reference, _) => thread::scope(|scope| {
            let manifest = reference.manifest();
            let judge = (manifest.as_ref().map(Manifest::judge_setup)).unwrap_or_default();
            let loading = scope.spawn(|| load(manifest));
            let build = build(flags, settings, &judge, builder);
            (build, Some(threads::join(loading)))
        }),
        _ => (
            build(flags, settings, &JudgeSetup::default(), builder),
            None,
        ),
    };
    let load = |reference: &ProblemRef| load(reference.manifest());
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
            let built_in = settle(unsettled, &program, purpose)?;
            let reference = ProblemRef::built_in(built_in, &flags.problem.sources(settings));
            (reference, Confidence::Confirmed)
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

/// Whether each test has another format than the problem's: it is not legal or, where nothing can
/// tell that, the solution crashes on it. Wrong answers alone show nothing, since
/// a brute force may share the solution's mistake.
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
        let is_foreign = match problem.legality {
            Legality::Guessed => outcome.end != End::Exited(0),
            _ => problem.validate(&mut test, Mode::Fresh)?.is_some(),
        };
        if passes || !is_foreign {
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
    judge: &JudgeSetup,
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
                ..options.for_judge(judge)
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
        (_, Assignment::Other(other) | Assignment::Unsupported(other)) => Err(unknown(&other)),
        (Identity::Uncertain(candidates), _) => Err(uncertain(&candidates)),
        _ => Err(uncertain(&Candidates::default())),
    }
}

fn name(assignment: &Assignment) -> Option<String> {
    match assignment {
        Assignment::Solves(ProblemRef::Own(sources), _) => {
            Some(sources.folder.as_ref()?.file_name()?.display().to_string())
        }
        Assignment::Solves(reference, _) => reference.built_in_name().map(str::to_owned),
        Assignment::MaySolve(Candidates {
            problems,
            exhaustive: true,
        }) => Some(problems.first()?.info.name.to_owned()),
        _ => None,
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
    let known = match &candidates.problems[..] {
        [] => listed(builtin::all()),
        some => listed(some.iter().copied()),
    };
    Error::Usage(tr!(
        "cannot tell for certain which problem this solves; name it with --problem, or give --brute with --statement or --spec. Candidates: {known}",
        "어느 문제의 풀이인지 확실하지 않습니다. --problem으로 지정하거나 --brute와 함께 --statement나 --spec을 주세요. 후보: {known}"
    ))
}
