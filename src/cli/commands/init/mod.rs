//! `banrye init`.

mod python;

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::cli::flags::statement_file;
use crate::cli::hunting::interrupt::without_interruption;
use crate::cli::{Status, terminal};
use crate::error::Result;
use crate::files;
use crate::format::Basis;
use crate::load::files::finish_input;
use crate::load::{Manifest, Sources, SpecFile, UNFINISHED_MARK};
use crate::report::printable;

/// Write a problem folder to edit
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banrye init my-problem
  banrye hunt my-problem/solution.py --problem ./my-problem
  banrye init 1850c --statement page.txt
  banrye init abc123d --spec pasted.txt --checker
  banrye init my-crate --crate")]
pub(crate) struct Arguments {
    /// Made if it is missing; no file in it is overwritten
    #[arg(default_value = "problem")]
    folder: PathBuf,
    /// Start from this spec [default: a small working example]
    #[arg(long, value_name = "FILE")]
    spec: Option<PathBuf>,
    /// Start from the problem's page, with its samples; - is standard input
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(statement_file))]
    statement: Option<PathBuf>,
    /// Add a validator, for rules that a spec cannot say [default: if the spec lists one as unchecked]
    #[arg(long)]
    validator: bool,
    /// Add a checker [default: if the spec says that several answers are right]
    #[arg(long)]
    checker: bool,
    /// Add a generator and a validator to the example, for rules that a spec cannot say
    #[arg(long = "gen", conflicts_with_all = ["spec", "statement"])]
    generator: bool,
    /// Write an interactive example, with its interactor, instead
    #[arg(long, conflicts_with_all = ["spec", "statement", "checker", "validator", "generator", "rust_crate"])]
    interactor: bool,
    /// Write a Rust crate with a test and a fuzz target instead
    #[arg(long = "crate", conflicts_with_all = ["checker", "validator", "generator"])]
    rust_crate: bool,
}

macro_rules! template {
    ($($part:literal),+) => {
        include_str!(concat!("../../../../templates/", $($part),+))
    };
}

/// Templates of one folder, each with its name.
macro_rules! templates {
    ($folder:literal: $($name:literal),+) => {
        [$(($name.to_owned(), template!($folder, $name).to_owned())),+]
    };
}

pub(super) fn run(arguments: Arguments) -> Result<Status> {
    let sources = Sources {
        spec: arguments.spec.clone(),
        statement: arguments.statement.clone(),
        ..Sources::default()
    };
    let manifest = Manifest::of(&sources)?;
    let own_spec = manifest.spec.as_ref();
    if arguments.rust_crate {
        return write_crate(&arguments.folder, own_spec.map(|spec| &*spec.text));
    }
    let mut contents = match own_spec {
        Some(spec) => own_files(spec, &arguments),
        None if arguments.interactor => {
            templates!("init/interactive/": "spec.txt", "interactor.py", "solution.py").into()
        }
        None => example_files(&arguments),
    };
    for (number, test) in (1..).zip(&manifest.tests) {
        for (content, extension) in test.contents().zip(["in", "out"]) {
            let text = finish_input(content.read()?, false);
            contents.push((format!("sample_{number}.{extension}"), text));
        }
    }
    let folder = arguments.folder;
    let contents: Vec<_> = contents
        .into_iter()
        .map(|(name, text)| (folder.join(name), text))
        .collect();
    without_interruption(|| files::create_all(&contents))?;
    let is_unfinished = |(_, text): &&(PathBuf, String)| text.contains(UNFINISHED_MARK);
    for (path, _) in contents.iter().filter(is_unfinished) {
        let path = path.display();
        terminal::note(&tr!(
            "{path} reads the input and awaits your test; it is not used until you delete its first line",
            "{path}은(는) 입력을 읽는 부분만 있습니다. 검사를 쓰고 첫 줄을 지우면 사용합니다"
        ));
    }

    // With `./`, a folder named like a built-in problem or a flag is still a folder.
    let folder = if folder.starts_with(".") || folder.starts_with("..") {
        folder
    } else {
        Path::new(".").join(folder)
    };
    let [solution, folder] = [folder.join("solution.py"), folder].map(|path| quoted(&path));
    let own = match arguments.interactor {
        true => "spec.txt, interactor.py",
        false => "spec.txt, correct_brute.py, sample_1.*",
    };
    terminal::print(&match own_spec {
        Some(_) => tr!(
            "Wrote the problem to {folder}. Write its brute force in correct_brute.py, then:\n\n  banrye hunt my.cpp --problem {folder}\n",
            "{folder}에 문제를 만들었습니다. correct_brute.py에 정답 코드를 쓴 뒤 실행하세요:\n\n  banrye hunt my.cpp --problem {folder}\n"
        ),
        None => tr!(
            "Wrote a small problem to {folder}, with a solution that has a bug. Try:\n\n  banrye hunt {solution} --problem {folder}\n\n\
             Then put your problem into these files: {own}\n",
            "{folder}에 예제 문제와 버그가 있는 풀이를 만들었습니다. 실행해 보세요:\n\n  banrye hunt {solution} --problem {folder}\n\n\
             그다음 다음 파일을 원하는 문제에 맞게 고치세요: {own}\n"
        ),
    })?;
    Ok(Status::Fine)
}

fn example_files(arguments: &Arguments) -> Vec<(String, String)> {
    let mut files = Vec::from(templates!("init/": "spec.txt", "correct_brute.py", "solution.py"));
    files.extend(templates!("init/": "sample_1.in", "sample_1.out"));
    let [checker, generator, validator] =
        templates!("init/": "checker.py", "generator_random.py", "validator.py");
    files.extend(arguments.checker.then_some(checker));
    files.extend(arguments.generator.then_some(generator));
    files.extend((arguments.generator || arguments.validator).then_some(validator));
    files
}

/// A validator or a checker has the last word, so one that does not yet test what the spec leaves
/// open is marked as unfinished.
fn own_files(spec: &SpecFile, arguments: &Arguments) -> Vec<(String, String)> {
    let (reader, brute) = (
        template!("init/input_reader.py"),
        template!("init/blank_brute.py"),
    );
    let (validator, checker) = (
        template!("init/blank_validator.py"),
        template!("init/blank_checker.py"),
    );
    let (format, judging) = (&spec.format, &spec.format.judging);
    let program = |template: &str, comments: &[String], is_unfinished: bool| {
        let mark = is_unfinished.then(|| format!("{UNFINISHED_MARK}\n"));
        mark.unwrap_or_default() + &python::program(template, format, comments)
    };
    let mut files = vec![
        ("spec.txt", spec.text.clone()),
        ("input_reader.py", reader.to_owned()),
        ("correct_brute.py", program(brute, &[], false)),
    ];
    let open = format
        .assumptions
        .iter()
        .filter(|it| it.basis != Basis::Note);
    if arguments.validator || open.clone().any(|it| it.basis == Basis::Unchecked) {
        let comments: Vec<String> = open
            .map(|it| match it.basis {
                Basis::Unchecked => format!("Test here: {}", it.subject),
                _ => format!(
                    "Line {} of spec.txt is a guess. Compare it with the statement.",
                    it.line
                ),
            })
            .collect();
        files.push((
            "validator.py",
            program(validator, &comments, !comments.is_empty()),
        ));
    }
    if arguments.checker || judging.has_several_answers {
        let is_lenient = judging.has_several_answers
            || judging.ignores_case
            || judging.tolerance.is_some()
            || judging.any_order.is_some();
        files.push(("checker.py", program(checker, &[], is_lenient)));
    }
    files
        .into_iter()
        .map(|(name, text)| (name.to_owned(), text))
        .collect()
}

fn write_crate(folder: &Path, own_spec: Option<&str>) -> Result<Status> {
    let contents = (files(own_spec).into_iter()).map(|(name, text)| (folder.join(name), text));
    without_interruption(|| files::create_all(&Vec::from_iter(contents)))?;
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

/// With the example's spec and functions, or with `own_spec` and blank ones.
fn files(own_spec: Option<&str>) -> Vec<(&'static str, String)> {
    let library = match own_spec {
        Some(_) => template!("crate/blank_lib.rs"),
        None => template!("crate/lib.rs"),
    };
    let manifests = [
        ("Cargo.toml", template!("crate/manifest.toml")),
        ("fuzz/Cargo.toml", template!("crate/fuzz_manifest.toml")),
    ];
    let others = [
        (".gitignore", template!("crate/gitignore")),
        ("spec.txt", own_spec.unwrap_or(template!("init/spec.txt"))),
        ("src/lib.rs", library),
        ("tests/fast.rs", template!("crate/test.rs")),
        ("fuzz/fuzz_targets/fast.rs", template!("crate/target.rs")),
    ];
    let manifests = manifests.map(|(name, text)| (name, text.replace("{source}", &source())));
    let others = others.map(|(name, text)| (name, text.to_owned()));
    manifests.into_iter().chain(others).collect()
}

/// Where the crate gets the library: from the source that this command was built from.
fn source() -> String {
    let folder = env!("CARGO_MANIFEST_DIR");
    let is_checkout =
        Path::new(folder).join("Cargo.toml").is_file() && !folder.contains("/registry/src/");
    match is_checkout {
        true => format!("path = {}", toml::Value::from(folder)),
        false => format!("version = \"{}\"", env!("CARGO_PKG_VERSION")),
    }
}
