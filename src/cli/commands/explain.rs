//! `banrye explain`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::read_input;
use crate::builtin::BuiltIn;
use crate::cli::flags::built_in_problem;
use crate::cli::{Status, terminal};
use crate::error::{Error, Result};
use crate::home::write_atomically;
use crate::picture::Picture;
use crate::problem::Problem;
use crate::report::picture::{self, Page};

/// Draw how the answer comes about
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banrye explain fire maze.txt
  banrye explain keys buildings.txt --case 3
  banrye explain lights rooms.txt --format html --output rooms.html")]
pub(crate) struct Arguments {
    /// A name, number or Korean title
    #[arg(value_name = "P")]
    problem: String,
    /// A file, as pasted or saved [default: standard input]
    input: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Only this test case, counted from 1
    #[arg(long, value_name = "N")]
    case: Option<NonZeroUsize>,
    /// Write to this file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The last step, cropped to what matters
    Text,
    /// One self-contained page that plays it, or steps through it
    Html,
}

pub(super) fn run(arguments: Arguments) -> Result<Status> {
    let problem = built_in_problem(&arguments.problem)?;
    let inputs = read_input::pasted(
        &Problem::built_in(problem, None),
        arguments.input.as_deref(),
    )?;
    let cases: Vec<String> = inputs
        .iter()
        .flat_map(|input| single_cases(input))
        .collect();
    let count = cases.len();
    let chosen = match arguments.case.map(NonZeroUsize::get) {
        None => 1..=count,
        Some(case) if case <= count => case..=case,
        Some(case) => {
            return Err(Error::Usage(tr!(
                "--case is {case}, but the last case is {count}",
                "--case 값이 {case}인데 테스트 케이스는 {count}개뿐입니다"
            )));
        }
    };
    // One at a time: the pictures of a hundred large cases would take gigabytes.
    let drawings = chosen.flat_map(|number| {
        let input = &cases[number - 1];
        let pictures = (problem.pictures)(input).into_iter();
        pictures.map(move |picture| (number, title(problem, input, number, count), picture))
    });
    let text = match arguments.format {
        Format::Text => drawings.map(as_text).collect::<Vec<_>>().join("\n"),
        Format::Html => as_page(problem, drawings),
    };
    match arguments.output {
        Some(path) => write_atomically(
            &path,
            anstream::adapter::strip_str(&text).to_string().as_bytes(),
        )?,
        None => terminal::print(&text)?,
    }
    Ok(Status::Fine)
}

/// Each case of a legal input, as an input of its own. In a grid problem with a case count, only
/// the size lines have a space.
fn single_cases(input: &str) -> Vec<String> {
    let mut cases: Vec<String> = Vec::new();
    let mut lines = input.split_inclusive('\n');
    if lines.next().is_none_or(|first| first.contains(' ')) {
        return vec![input.to_owned()];
    }
    for line in lines {
        match cases.last_mut().filter(|_| !line.contains(' ')) {
            Some(case) => *case += line,
            None => cases.push(format!("1\n{line}")),
        }
    }
    cases
}

fn title(problem: &BuiltIn, input: &str, number: usize, count: usize) -> String {
    let answer = (problem.answer(input.as_bytes())).expect("a case of a legal input is legal");
    let answer = answer.trim_end();
    match count {
        1 => tr!("Answer: {answer}", "정답: {answer}"),
        _ => tr!(
            "Case {number} of {count}, answer: {answer}",
            "케이스 {number}/{count}, 정답: {answer}"
        ),
    }
}

/// The number of a case, its title and its picture.
type Drawing = (usize, String, Picture);

fn as_text((_, title, mut picture): Drawing) -> String {
    picture
        .events
        .retain(|(_, event)| !picture.summary.contains(event));
    let mut text = format!("{title}\n\n{}", picture::text(&picture));
    if !picture.events.is_empty() {
        text += &tr!("\nStep by step:\n", "\n단계별로 보면:\n");
        text += &picture::events(&picture);
    }
    text
}

fn as_page(problem: &BuiltIn, drawings: impl Iterator<Item = Drawing>) -> String {
    let (name, number) = (problem.info.name, problem.info.number);
    let mut page = Page::new(tr!(
        "{name} ({number}): how the answer comes about",
        "{name} ({number}): 정답이 나오는 과정"
    ));
    for (number, title, picture) in drawings {
        if page.is_full() {
            terminal::warning(&tr!(
                "one page has no room for case {number} and those after it; draw each with --case",
                "{number}번째부터의 케이스는 한 페이지에 담을 수 없습니다. --case로 하나씩 그리세요"
            ));
            break;
        }
        page.add(title, picture);
    }
    page.to_string()
}
