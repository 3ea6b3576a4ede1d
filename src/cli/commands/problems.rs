//! `banrye problems`.

use crate::cli::flags::built_in_problem;
use crate::cli::{Status, terminal};
use crate::error::Result;
use crate::problem::builtin::{self, BuiltIn};
use crate::report::columns;

/// List the built-in problems, or describe one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banrye problems
  banrye problems keys")]
pub(crate) struct Arguments {
    /// Show this problem's sample, large shapes and known mistakes
    #[arg(value_name = "P")]
    problem: Option<String>,
}

pub(super) fn run(arguments: Arguments) -> Result<Status> {
    let text = match arguments.problem {
        Some(name) => details(built_in_problem(&name)?),
        None => table(builtin::all()),
    };
    terminal::print(&text)?;
    Ok(Status::Fine)
}

fn table<'a>(problems: impl Iterator<Item = &'a dyn BuiltIn>) -> String {
    let heading = [
        tr!("name", "이름"),
        tr!("number", "번호"),
        tr!("title", "제목"),
        tr!("limits", "제한"),
        tr!("longest side", "최대 변"),
    ];
    let rows = problems.map(|problem| {
        let info = problem.info();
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

fn details(problem: &dyn BuiltIn) -> String {
    let mut text = table(std::iter::once(problem));
    if let Some(sample) = problem.info().samples.first() {
        let answer = problem.reference(sample);
        text += &tr!(
            "\nSample input:\n{sample}\nIts output:\n{answer}",
            "\n예제 입력:\n{sample}\n예제 출력:\n{answer}"
        );
    }
    text += &tr!(
        "\nShapes at the limits, for `gen --shape`:\n",
        "\n`gen --shape`으로 만들 수 있는 최대 크기 입력:\n"
    );
    text += &columns(
        problem
            .extremes()
            .iter()
            .map(|shape| [format!("  {}", shape.name)]),
    );
    text += &tr!(
        "\nMistakes that `hunt` can name:\n",
        "\n`hunt`가 알아보는 실수:\n"
    );
    let mistakes = problem.mistakes().iter();
    text + &columns(
        mistakes.map(|mistake| [format!("  {}", mistake.id), mistake.wrong.to_string()]),
    )
}
