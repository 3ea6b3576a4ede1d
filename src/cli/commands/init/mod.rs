//! `banrye init`.

mod rust_crate;

use std::path::{Path, PathBuf};

use crate::cli::{Status, terminal};
use crate::error::Result;
use crate::files::{self, Contained};
use crate::load::SpecFile;
use crate::report::printable;

/// Write a problem folder to edit
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banrye init my-problem
  banrye hunt my-problem/solution.py --problem ./my-problem
  banrye init abc123d --spec pasted.txt --checker
  banrye init my-crate --crate")]
pub(crate) struct Arguments {
    /// Made if it is missing; no file in it is overwritten
    #[arg(default_value = "problem")]
    folder: PathBuf,
    /// Start from this spec [default: a small working example]
    #[arg(long, value_name = "FILE")]
    spec: Option<PathBuf>,
    /// Add a checker, for a problem with several right answers
    #[arg(long)]
    checker: bool,
    /// Add a generator and a validator to the example, for rules that a spec cannot say
    #[arg(long = "gen", conflicts_with = "spec")]
    generator: bool,
    /// Write a Rust crate with a test and a fuzz target instead
    #[arg(long = "crate", conflicts_with_all = ["checker", "generator"])]
    rust_crate: bool,
}

macro_rules! templates {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../../templates/init/", $name)))),*]
    };
}

pub(super) fn run(arguments: Arguments) -> Result<Status> {
    let own_spec = arguments
        .spec
        .as_deref()
        .map(|path| SpecFile::read(&Contained::named(path)))
        .transpose()?;
    if arguments.rust_crate {
        return write_crate(&arguments.folder, own_spec.as_ref().map(|spec| &*spec.text));
    }
    let mut contents = match &own_spec {
        Some(SpecFile { text, .. }) => vec![
            ("spec.txt", &**text),
            ("correct_brute.py", templates!("blank_brute.py")[0].1),
        ],
        None => templates!(
            "spec.txt",
            "correct_brute.py",
            "sample_1.in",
            "sample_1.out",
            "solution.py"
        )
        .to_vec(),
    };
    contents.extend(
        templates!("checker.py")
            .into_iter()
            .filter(|_| arguments.checker),
    );
    contents.extend(
        templates!("generator_random.py", "validator.py")
            .into_iter()
            .filter(|_| arguments.generator),
    );
    let folder = arguments.folder;
    files::create_all(&Vec::from_iter(
        contents
            .into_iter()
            .map(|(name, text)| (folder.join(name), text)),
    ))?;

    // With `./`, a folder named like a built-in problem or a flag is still a folder.
    let folder = if folder.starts_with(".") || folder.starts_with("..") {
        folder
    } else {
        Path::new(".").join(folder)
    };
    let [solution, folder] = [folder.join("solution.py"), folder].map(|path| quoted(&path));
    terminal::print(&match own_spec {
        Some(_) => tr!(
            "Wrote the problem to {folder}. Write its brute force in correct_brute.py, then:\n\n  banrye hunt my.cpp --problem {folder}\n",
            "{folder}에 문제를 만들었습니다. correct_brute.py에 정답 코드를 쓴 뒤 실행하세요:\n\n  banrye hunt my.cpp --problem {folder}\n"
        ),
        None => tr!(
            "Wrote a small problem to {folder}, with a solution that has a bug. Try:\n\n  banrye hunt {solution} --problem {folder}\n\n\
             Then put your problem into spec.txt, correct_brute.py and the sample.\n",
            "{folder}에 예제 문제와 버그가 있는 풀이를 만들었습니다. 실행해 보세요:\n\n  banrye hunt {solution} --problem {folder}\n\n\
             그다음 spec.txt, correct_brute.py와 예제 입출력을 원하는 문제에 맞게 고치세요.\n"
        ),
    })?;
    Ok(Status::Fine)
}

fn write_crate(folder: &Path, own_spec: Option<&str>) -> Result<Status> {
    let contents = rust_crate::files(own_spec).into_iter();
    files::create_all(&Vec::from_iter(
        contents.map(|(name, text)| (folder.join(name), text)),
    ))?;
    let folder = quoted(folder);
    terminal::print(&tr!(
        "Wrote a crate to {folder}. Its tests hold `fast` to `naive`, both in src/lib.rs. In that folder, try:\n\n  cargo test\n  cargo fuzz run -s none fast\n",
        "{folder}에 크레이트를 만들었습니다. src/lib.rs의 `fast`를 `naive`와 비교합니다. 그 폴더에서 실행해 보세요:\n\n  cargo test\n  cargo fuzz run -s none fast\n"
    ))?;
    Ok(Status::Fine)
}

fn quoted(path: &Path) -> String {
    let path = path.to_string_lossy();
    printable(&shlex::try_quote(&path).unwrap_or(path.clone()))
}
