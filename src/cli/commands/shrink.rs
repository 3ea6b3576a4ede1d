//! `banrye shrink`.

use std::path::{Path, PathBuf};

use super::read_input;
use crate::cli::Status;
use crate::cli::pursuit::{self, PursuitFlags, is_same_file};
use crate::error::{Error, Result};
use crate::search::{self, Task};

/// The bound on an input of a problem whose own limits are unknown.
const MAX_BYTES: usize = 32 << 20;

/// Shrink a failing input that you already have
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banrye shrink my.cpp --input big.txt
  banrye shrink my.py --problem keys < pasted.txt
  banrye shrink my.cpp --brute slow.py --validator valid.py --input big.txt")]
pub(crate) struct Arguments {
    /// The failing input [default: standard input]
    #[arg(long, short, value_name = "INPUT")]
    input: Option<PathBuf>,
    #[command(flatten)]
    flags: PursuitFlags,
}

pub(super) fn run(Arguments { input, flags }: Arguments) -> Result<Status> {
    if input
        .as_ref()
        .zip(flags.output.as_ref())
        .is_some_and(|(input, output)| is_same_file(input, output))
    {
        return Err(Error::Usage(tr!(
            "--output would overwrite the input; name another file",
            "--output이 입력 파일을 덮어쓰게 됩니다. 다른 파일을 지정하세요"
        )));
    }
    pursuit::run(&flags, |pursuit| {
        let inputs = pursuit.aside(|| read(pursuit.task, input.as_deref()))?;
        search::shrink_from(
            pursuit.task,
            pursuit.program,
            inputs,
            &pursuit.options,
            &|progress| pursuit.show(progress),
        )
    })
}

fn read(task: &dyn Task, path: Option<&Path>) -> Result<Vec<String>> {
    if let Some(problem) = task.model() {
        return Ok(read_input::pasted(problem, path)?.inputs);
    }
    // Without a model, only what an editor adds can be forgiven.
    let bytes = read_input::bytes(path, MAX_BYTES)?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        return Err(Error::Usage(tr!(
            "the input is not UTF-8 or UTF-16 text",
            "입력이 UTF-8이나 UTF-16 텍스트가 아닙니다"
        )));
    }
    Ok(vec![text.lines().flat_map(|line| [line, "\n"]).collect()])
}
