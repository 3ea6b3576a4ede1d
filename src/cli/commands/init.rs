//! `banrye init`.

use std::path::{Path, PathBuf};

use crate::cli::{Status, terminal};
use crate::error::Result;
use crate::problem::programs;
use crate::report::printable;

/// Write a small working problem folder to edit
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  banrye init my-problem\n  banrye hunt my-problem/solution.py --problem ./my-problem"
)]
pub(crate) struct Arguments {
    /// Made if it is missing; no file in it is overwritten
    #[arg(default_value = "problem")]
    folder: PathBuf,
}

pub(super) fn run(Arguments { folder }: Arguments) -> Result<Status> {
    programs::write_template(&folder)?;
    // With `./`, a folder named like a built-in problem or a flag is still a folder.
    let folder = if folder.starts_with(".") || folder.starts_with("..") {
        folder
    } else {
        Path::new(".").join(folder)
    };
    let [solution, folder] = [folder.join("solution.py"), folder].map(|path| {
        let path = path.to_string_lossy();
        printable(&shlex::try_quote(&path).unwrap_or(path.clone())).to_string()
    });
    let command = format!("banrye hunt {solution} --problem {folder}");
    terminal::print(&tr!(
        "Wrote a small problem to {folder}, with a solution that has a bug. Try:\n\n  {command}\n\n\
         Then put your problem into correct_brute.py, generator_random.py, validator.py and the sample.\n",
        "{folder}에 예제 문제와 버그가 있는 풀이를 만들었습니다. 실행해 보세요:\n\n  {command}\n\n\
         그다음 correct_brute.py, generator_random.py, validator.py와 예제 입출력을 원하는 문제에 맞게 고치세요.\n"
    ))?;
    Ok(Status::Fine)
}
