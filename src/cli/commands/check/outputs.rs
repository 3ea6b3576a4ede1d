//! Where the reports of `check` and `merge` go, and the exit status.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anstream::StripStream;
use clap::ValueEnum;
use tempfile::NamedTempFile;

use crate::check::{Results, Standing};
use crate::cli::{Status, UndecidedFlag, terminal};
use crate::error::{Error, IoContext, Result};
use crate::files::{self, folder_of};
use crate::load::settings::Settings;
use crate::report::check::{self as report, Format};
use crate::report::printable;
use crate::run::Language;

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub(crate) struct Outputs {
    /// What goes to standard output
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Also write a report to a file, such as junit=junit.xml; may be repeated
    #[arg(long = "report", value_name = "FORMAT=FILE", value_parser = format_and_file)]
    files: Vec<(Format, PathBuf)>,
    /// Leave out the warnings with this id, such as java-package; may be repeated
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    mute: Vec<String>,
    #[command(flatten)]
    undecided: UndecidedFlag,
}

fn format_and_file(text: &str) -> Result<(Format, PathBuf), String> {
    let formats = "text, json, junit, html, markdown, github";
    text.split_once('=')
        .and_then(|(format, file)| {
            Some((Format::from_str(format, true).ok()?, PathBuf::from(file)))
        })
        .filter(|(_, file)| !file.as_os_str().is_empty())
        .ok_or_else(|| format!("give FORMAT=FILE, where FORMAT is one of {formats}"))
}

impl Outputs {
    /// Finds out before the work whether every report can be written, and would destroy nothing.
    /// `read_files` gives the files that the command reads.
    pub(crate) fn prepare(
        &self,
        corpus: Option<&Path>,
        read_files: impl FnOnce() -> Vec<PathBuf>,
    ) -> Result<()> {
        let read_files = LazyCell::new(read_files);
        let mut seen = HashSet::new();
        for (_, file) in &self.files {
            let name = file.display();
            if file.is_dir() || file.as_os_str().as_encoded_bytes().ends_with(b"/") {
                return Err(Error::Usage(tr!(
                    "{name} is a folder; a report needs a file",
                    "{name}은(는) 폴더입니다. 보고서를 쓸 파일을 지정하세요"
                )));
            }
            if !seen.insert(std::path::absolute(file).at(file)?) {
                return Err(Error::Usage(tr!(
                    "two reports would go to {name}",
                    "두 보고서를 같은 파일({name})에 쓸 수 없습니다"
                )));
            }
            if !is_stream(file) && file.exists() {
                refuse_overwrite(file, corpus, &read_files)?;
            }
            if !is_stream(file) {
                tempfile::tempfile_in(folder_of(file)).at(file)?;
            }
        }
        Ok(())
    }

    /// Writes every report that it can, even if one fails.
    pub(crate) fn deliver(&self, mut results: Results, settings: &Settings) -> Result<Status> {
        results.muted = [&self.mute[..], &settings.mute].concat();
        let results = &results;
        let files = self
            .files
            .iter()
            .map(|(format, file)| write_file(*format, results, file).at(file));
        let written: Vec<Result<()>> = files
            .chain([print(self.format, results).doing("standard output")])
            .collect();
        report::counted_notes(results)
            .iter()
            .for_each(|note| terminal::warning(&printable(note)));
        written.into_iter().collect::<Result<()>>()?;
        if results.found_nothing_to_check() {
            return Err(nothing_to_check());
        }
        let status = match results.standing() {
            Standing::Fails | Standing::Unexpected => Status::Fails,
            Standing::NotJudged => Status::Error,
            Standing::Undecided => Status::Undecided,
            Standing::FailsAsExpected | Standing::Passes => Status::Fine,
        };
        Ok(self.undecided.apply(status, settings))
    }
}

fn refuse_overwrite(report: &Path, corpus: Option<&Path>, read_files: &[PathBuf]) -> Result<()> {
    let location = files::located(report);
    let is_in_corpus = corpus.is_some_and(|corpus| location.starts_with(files::resolved(corpus)));
    let has_extension = |extension: &str| report.extension() == Some(extension.as_ref());
    let is_entry = is_in_corpus && ["in", "out", "why"].into_iter().any(has_extension);
    // Also a source that this run skips, or leaves to another shard.
    let itself = (is_entry || Language::of(report).is_some()).then_some(report);
    // A link is replaced, so its target is in no danger.
    let is_link = report.is_symlink();
    let others = (read_files.iter().map(PathBuf::as_path))
        .filter(|file| !is_link || files::located(file) == location);
    files::refuse_overwrite("--report", report, itself.into_iter().chain(others))
}

pub(super) fn nothing_to_check() -> Error {
    Error::Usage(tr!(
        "no solution to a known problem was found. Put the problem's number into a file's name, or give --problem. For Baekjoon problems that are not built in, run `banrye collection clone`, or give --collection. `check --list` says why each file is skipped",
        "아는 문제의 풀이를 찾지 못했습니다. 파일 이름에 문제 번호를 넣거나 --problem을 주세요. 내장되지 않은 백준 문제는 `banrye collection clone`으로 받거나 --collection으로 지정하세요. 파일을 건너뛴 이유는 `check --list`로 볼 수 있습니다"
    ))
}

fn print(format: Format, results: &Results) -> io::Result<()> {
    let written = match format {
        Format::Text => buffered(format, results, anstream::stdout().lock()),
        _ => buffered(format, results, io::stdout().lock()),
    };
    written.or_else(|error| {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Ok(())
        } else {
            Err(error)
        }
    })
}

/// In one step, so that a reader never meets half a report. A link is replaced, not followed: a pull
/// request could have put it there.
fn write_file(format: Format, results: &Results, file: &Path) -> io::Result<()> {
    let write = |opened: File| match format {
        Format::Text => buffered(format, results, StripStream::new(opened)),
        _ => buffered(format, results, opened),
    };
    if is_stream(file) {
        return write(File::options().append(true).open(file)?);
    }
    let draft: NamedTempFile = tempfile::Builder::new()
        .permissions(fs::Permissions::from_mode(0o666))
        .tempfile_in(folder_of(file))?;
    write(draft.as_file().try_clone()?)?;
    draft
        .persist(file)
        .map(drop)
        .map_err(|failure| failure.error)
}

fn buffered(format: Format, results: &Results, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    report::write(format, results, &mut out)?;
    out.flush()
}

/// Such as `/dev/stderr` or a named pipe, which must not be replaced.
fn is_stream(file: &Path) -> bool {
    let is_special = file
        .symlink_metadata()
        .is_ok_and(|metadata| !metadata.is_file() && !metadata.is_symlink());
    is_special
        || ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"]
            .iter()
            .any(|start| file.starts_with(start))
}
