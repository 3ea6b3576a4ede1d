//! `banrye problems`.

use super::problem_argument::{HELP, OwnFlags};
use crate::builtin::{self, BuiltIn};
use crate::cli::{Status, terminal};
use crate::error::Result;
use crate::load::{ProgramFile, Purpose, SpecFile};
use crate::problem::{InputSpace, Problem, Stage};
use crate::report::{columns, printable};

/// List the built-in problems, or describe one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banrye problems
  banrye problems keys
  banrye problems spec.txt")]
pub(crate) struct Arguments {
    #[arg(value_name = "P", help = HELP)]
    problem: Option<String>,
    #[command(flatten)]
    own: OwnFlags,
}

pub(super) fn run(arguments: Arguments) -> Result<Status> {
    let text = match arguments.problem {
        Some(name) => match arguments
            .own
            .resolve(&name)?
            .0
            .built_in_name()
            .and_then(builtin::find)
        {
            Some(problem) => details(problem),
            None => own_details(&arguments.own, &name)?,
        },
        None => table(builtin::all()),
    };
    terminal::print(&text)?;
    Ok(Status::Fine)
}

fn table<'a>(problems: impl Iterator<Item = &'a BuiltIn>) -> String {
    let heading = [
        tr!("name", "이름"),
        tr!("number", "번호"),
        tr!("title", "제목"),
        tr!("limits", "제한"),
        tr!("longest side", "최대 변"),
    ];
    let rows = problems.map(|problem| {
        let info = problem.info;
        let (seconds, megabytes) = (info.limits.time.as_secs(), info.limits.memory_bytes >> 20);
        [
            info.name.to_owned(),
            format!("{} {}", info.judge, info.number),
            info.titles.first().copied().unwrap_or_default().to_owned(),
            format!("{seconds} s, {megabytes} MB"),
            info.max_side.to_string(),
        ]
    });
    columns(std::iter::once(heading).chain(rows))
}

fn details(problem: &'static BuiltIn) -> String {
    let mut text = table(std::iter::once(problem));
    if let Some(sample) = problem.info.samples.first() {
        let answer = (problem.reference)(sample);
        text += &tr!(
            "\nSample input:\n{sample}\nIts output:\n{answer}",
            "\n예제 입력:\n{sample}\n예제 출력:\n{answer}"
        );
    }
    text += &shapes(&Problem::built_in(problem, None));
    text += &tr!(
        "\nMistakes that `hunt` can name:\n",
        "\n`hunt`가 알아보는 실수:\n"
    );
    let mistakes = problem.mistakes.iter();
    text + &columns(
        mistakes.map(|mistake| [format!("  {}", mistake.id), mistake.wrong.to_string()]),
    )
}

fn own_details(flags: &OwnFlags, name: &str) -> Result<String> {
    let (files, problem) = (
        flags.resolve(name)?.0.manifest()?,
        flags.load(name, None, Purpose::Generate)?,
    );
    let limits = problem.limits.limits;
    let names = |all: &[ProgramFile]| Vec::from_iter(all.iter().map(ProgramFile::name)).join(", ");
    let (seconds, megabytes) = (limits.time.as_secs_f64(), limits.memory_bytes >> 20);
    let title = problem.label.title.clone().unwrap_or_default();
    let spec = files.spec.iter().map(SpecFile::name).collect();
    let (checker, interactor) = (files.checker.as_slice(), files.interactor.as_slice());
    let at_limits = problem.round_length(Stage::Limits).to_string();
    let rows = [
        [tr!("name", "이름"), title],
        [
            tr!("limits", "제한"),
            format!("{seconds} s, {megabytes} MB"),
        ],
        [tr!("spec", "명세"), spec],
        [tr!("answers", "정답 코드"), names(&files.right_programs)],
        [tr!("generators", "생성기"), names(&files.generators)],
        [tr!("validator", "검증기"), names(&files.validators)],
        [tr!("checker", "채점기"), names(checker)],
        [tr!("interactor", "인터랙터"), names(interactor)],
        [tr!("tests", "테스트"), files.tests.len().to_string()],
        [tr!("at the limits", "최대 크기 입력"), at_limits],
    ];
    let table = columns(rows.into_iter().filter(|[_, value]| !value.is_empty()));
    Ok(printable(&(table + &shapes(&problem))))
}

fn shapes(problem: &Problem) -> String {
    let Some(names) = problem.space.as_deref().map(InputSpace::shape_names) else {
        return String::new();
    };
    tr!(
        "\nShapes at the limits, for `gen --shape`:\n",
        "\n`gen --shape`으로 만들 수 있는 최대 크기 입력:\n"
    ) + &columns(
        names
            .iter()
            .map(|name| [format!("  {}", name.replace(' ', "-"))]),
    )
}
