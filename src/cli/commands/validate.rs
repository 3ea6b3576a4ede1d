//! `banrye validate`.

use std::path::PathBuf;

use super::problem_argument::{HELP, OwnFlags};
use super::read_input::InputFile;
use crate::cli::{Status, terminal};
use crate::error::{Error, Result};
use crate::executor::Mode;
use crate::findings::Legality;
use crate::input::InputError;
use crate::load::Purpose;
use crate::problem::Problem;
use crate::report::printable;

/// Say whether an input is strictly legal, and where it is not
#[derive(clap::Args)]
#[command(after_help = "\
Nothing is forgiven: single spaces, LF line ends, and a line break at the end.
The exit status is 0 for a legal input and 1 for any other.

Examples:
  banrye validate fire maze.txt
  python3 gen.py 7 | banrye validate spec.txt")]
pub(crate) struct Arguments {
    #[arg(value_name = "P", help = HELP)]
    problem: String,
    /// A file [default: standard input]
    input: Option<PathBuf>,
    #[command(flatten)]
    own: OwnFlags,
}

pub(super) fn run(arguments: Arguments) -> Result<Status> {
    let problem = arguments
        .own
        .load(&arguments.problem, None, Purpose::Validate)?;
    let name = &problem.label.name;
    if problem.legality == Legality::Guessed {
        return Err(Error::Usage(tr!(
            "{name} has neither a spec nor a validator; give --spec or --validator",
            "{name} 문제에는 명세도 검증기도 없습니다. --spec이나 --validator를 주세요"
        )));
    }
    let (verdict, status) =
        match shape_or_objection(&problem, InputFile::open(arguments.input.as_deref())?)? {
            Ok(shape) => (
                tr!(
                    "A legal input of {name}: {shape}\n",
                    "{name} 문제의 올바른 입력입니다: {shape}\n"
                ),
                Status::Fine,
            ),
            Err(why) => (
                tr!(
                    "Not a legal input of {name}: {why}\n",
                    "{name} 문제의 올바른 입력이 아닙니다: {why}\n"
                ),
                Status::Fails,
            ),
        };
    terminal::print(&printable(&verdict))?;
    Ok(status)
}

fn shape_or_objection(problem: &Problem, mut source: InputFile) -> Result<Result<String, String>> {
    let layout = &problem.layout;
    let text = source.parse(layout.max_bytes(), |bytes| {
        layout.validate(bytes)?;
        let cause = || tr!("this is not UTF-8 text", "UTF-8 텍스트가 아닙니다");
        let text = str::from_utf8(bytes)
            .map_err(|error| InputError::at(bytes, error.valid_up_to(), cause()))?;
        Ok(text.to_owned())
    })?;
    let input = match text {
        Ok(text) => problem.given(text),
        Err(error) => return Ok(Err(error.to_string())),
    };
    let fault =
        (problem.validator.as_ref()).map(|validator| validator.validate(&input, Mode::Fresh));
    Ok(match fault.transpose()?.flatten() {
        Some(fault) => Err(crate::findings::Fault {
            input: None,
            ..fault
        }
        .to_string()),
        None => Ok(layout.describe(&input.text)),
    })
}
