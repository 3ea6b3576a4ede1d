//! `banrye spec`.

use std::path::PathBuf;

use crate::cli::{Status, terminal};
use crate::draft;
use crate::error::{Error, Result};
use crate::files::{self};
use crate::load;
use crate::report::printable;
use crate::statement::{self, MAX_STATEMENT_BYTES};

/// Draft a spec from a problem's samples, its statement, or both
#[derive(clap::Args)]
#[command(
    group(clap::ArgGroup::new("source").required(true).multiple(true)),
    after_help = "\
The draft goes to standard output. Every guess in it has a comment: check those against the
statement, since an illegal input can make a right solution look wrong.

Examples:
  banrye spec --samples samples/ > spec.txt
  banrye spec --statement README.md --samples samples/ > spec.txt"
)]
pub(crate) struct Arguments {
    /// A .in file or a folder of them
    #[arg(long, value_name = "PATH", group = "source")]
    samples: Option<PathBuf>,
    /// The statement in English or Korean, as text, Markdown or HTML
    #[arg(long, value_name = "FILE", group = "source")]
    statement: Option<PathBuf>,
}

pub(super) fn run(arguments: Arguments) -> Result<Status> {
    let files = arguments
        .samples
        .as_deref()
        .map(load::files::samples)
        .transpose()?;
    let samples = files.iter().flatten().map(|file| file.input.read());
    let samples = samples.collect::<Result<Vec<String>>>()?;
    let draft = match &arguments.statement {
        Some(path) => {
            let page = files::read_text(path, MAX_STATEMENT_BYTES)?;
            load::refuse_unsupported(path, &page)?;
            match statement::read(&page, &samples) {
                Some(page) if page.is_interactive => return Err(load::files::interactive(path)),
                page => page.map(|page| page.spec),
            }
        }
        None => draft::from_samples(&samples).map(|draft| draft.text),
    };
    let draft = draft.ok_or_else(|| Error::Usage(why_no_draft(&arguments, &samples)))?;
    terminal::print(&printable(&draft))?;
    Ok(Status::Fine)
}

fn why_no_draft(arguments: &Arguments, samples: &[String]) -> String {
    let is_empty = samples.iter().all(|sample| sample.trim().is_empty());
    let path = arguments.samples.iter().chain(&arguments.statement).next();
    let path = path.map_or(String::new(), |path| path.display().to_string());
    match (&arguments.samples, is_empty) {
        (None, _) => tr!(
            "found no description of the input and no sample in {path}; give samples with --samples PATH",
            "{path}에서 입력 설명이나 예제를 찾지 못했습니다. --samples 경로로 예제를 알려 주세요"
        ),
        (Some(_), true) => tr!(
            "the samples in {path} are empty, so there is no input to describe",
            "{path}의 예제가 비어 있어서 설명할 입력이 없습니다"
        ),
        (Some(_), false) => tr!(
            "no spec describes the samples in {path}; are they text?",
            "{path}의 예제를 명세로 나타낼 수 없습니다. 텍스트 파일이 맞는지 확인하세요"
        ),
    }
}
