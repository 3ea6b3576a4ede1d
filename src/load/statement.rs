//! A problem's page as a part of its manifest.
//!
//! The spec that is read from a page is written to banrye's own folder, where the user can look at
//! it. Its first line has a checksum of the rest. Once that no longer matches, the user has
//! corrected the spec, and it is used in place of a new reading.

use std::cell::OnceCell;
use std::fs;
use std::path::{Path, PathBuf};

use super::files::{Test, TestStore, is_problem_folder};
use super::{Manifest, SpecFile};
use crate::error::{Error, IoContext, Result};
use crate::files::{self, Contained};
use crate::findings::StatementUsed;
use crate::format::Format;
use crate::home::{self, Contents, write_atomically};
use crate::run::OnlineJudge;
use crate::spec::{self, MAX_SPEC_BYTES, regex};
use crate::statement::function::{self, Unsupported};
use crate::statement::{self, MAX_STATEMENT_BYTES, Statement};

/// So many uncorrected specs, and pages from standard input, are kept.
const MAX_KEPT: usize = 256;

impl Manifest {
    /// The page's samples come first. Its spec replaces a folder's, and adds only the rules for
    /// judging to one that a flag names.
    pub(super) fn add_statement(&mut self, path: &Path) -> Result<()> {
        let file = Contained::named(path);
        let text = file.read_text(MAX_STATEMENT_BYTES)?;
        refuse_unsupported(path, &text)?;
        let page = self.read_page(&text)?.ok_or_else(|| {
            let path = path.display();
            Error::Usage(tr!(
                "found no description of the input and no sample in {path}; copy the problem's whole page, or give --samples",
                "{path}에서 입력 설명이나 예제를 찾지 못했습니다. 문제 페이지 전체를 복사하거나 --samples를 주세요"
            ))
        })?;
        let samples = (1..)
            .zip(&page.samples)
            .map(|(number, sample): (usize, _)| {
                Test::within(
                    &file,
                    format!("sample {number}"),
                    &sample.input,
                    sample.output.as_deref(),
                )
            });
        self.tests.splice(..0, samples);
        self.judge = (page.url.as_deref().and_then(OnlineJudge::named_in)).unwrap_or(self.judge);
        if let Some(url) = page
            .url
            .as_ref()
            .filter(|_| self.name == "custom" && self.judge.rules().calls_function)
        {
            self.name = regex!(r"^.*/(?:problems|lessons)/|/.*")
                .replace_all(url, "")
                .into();
        }
        self.link = page.url.or(self.link.take());
        for line in page.spec.lines() {
            spec::read_judging(line, &mut self.stated_judging).ok();
        }
        if let Some(named) = self.spec.as_mut().filter(|_| self.flags.spec.is_some()) {
            let own = std::mem::take(&mut named.format.judging);
            named.format.judging = own.or(self.stated_judging.clone());
            return Ok(());
        }
        let reading = first_line(&page.spec) + &page.spec;
        let Ok(format) = spec::parse(&reading) else {
            // The page gives no layout, but its limits and its rules for outputs still hold.
            return match page.is_interactive && self.interactor.is_none() {
                true => Err(super::files::interactive(path)),
                false => Ok(()),
            };
        };
        let (spec, is_corrected) = stored_spec(&text, reading, format)?;
        self.statement = Some(StatementUsed {
            file: path.display().to_string(),
            spec: spec.name(),
            is_corrected,
        });
        self.spec = Some(spec);
        Ok(())
    }

    /// The other samples guide the reading, unless they may be another problem's and the page has its own.
    fn read_page(&self, text: &str) -> Result<Option<Statement>> {
        if self.flags.kept.as_ref().is_some_and(TestStore::is_shared)
            && let Some(page) = statement::read(text, &[]).filter(|it| !it.samples.is_empty())
        {
            return Ok(Some(page));
        }
        let samples = self.tests.iter().filter(|test| test.is_sample);
        let samples: Result<Vec<_>> = samples.map(|test| Ok(test.read(true)?.text)).collect();
        Ok(statement::read(text, &samples?))
    }
}

/// Fails if the page's solutions are functions that one call cannot test.
pub(crate) fn refuse_unsupported(path: &Path, page: &str) -> Result<()> {
    let path = path.display();
    Err(Error::Usage(match function::refusal(page) {
        None => return Ok(()),
        Some(Unsupported::Design) => tr!(
            "{path} is a design problem, whose tests are series of calls, and banrye does not run those",
            "{path}: 메서드를 차례로 호출하는 설계 문제입니다. banrye는 설계 문제를 실행하지 않습니다"
        ),
        Some(Unsupported::SpecialDriver) => tr!(
            "{path}: the site tests this problem with a driver of its own, or its examples are not a function's arguments and result",
            "{path}: 사이트가 전용 채점 코드로 채점하는 문제이거나, 예제가 함수의 인자와 결과가 아닙니다"
        ),
    }))
}

/// The user's correction of the spec for this page, or else what was read from it, and which it is.
fn stored_spec(page: &str, text: String, format: Format) -> Result<(SpecFile, bool)> {
    // The same page may be saved again with other line ends.
    let words: Vec<&str> = page.split_whitespace().collect();
    let path = folder("specs")?.join(format!("{}.txt", checksum(&words.join(" "))));
    if is_corrected(&path) {
        return Ok((SpecFile::read(&Contained::named(&path))?, true));
    }

    write_atomically(&path, text.as_bytes())?;
    home::keep_newest(files::folder_of(&path), MAX_KEPT, |other| {
        !is_corrected(other)
    });
    Ok((SpecFile { path, text, format }, false))
}

fn is_corrected(spec: &Path) -> bool {
    let text = files::read_text(spec, 2 * MAX_SPEC_BYTES as u64).unwrap_or_default();
    let rest = text.split_once('\n').map_or("", |(_, rest)| rest);
    spec.exists() && !text.starts_with(&first_line(rest))
}

fn first_line(rest: &str) -> String {
    format!(
        "# Read from a statement ({}). Once you change this file, banrye uses it as it is.\n",
        checksum(rest)
    )
}

fn checksum(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..12].to_owned()
}

fn folder(name: &str) -> Result<PathBuf> {
    let folder = home::folder_for(Contents::Data)?.join(name);
    fs::create_dir_all(&folder).at(&folder).map(|()| folder)
}

/// Puts a page from standard input in a file, since a problem may be loaded more than once.
pub(crate) fn keep_pasted_statement(text: &str) -> Result<PathBuf> {
    let path = folder("statements")?.join(format!("{}.txt", checksum(text)));
    write_atomically(&path, text.as_bytes())?;
    home::keep_newest(files::folder_of(&path), MAX_KEPT, |_| true);
    Ok(path)
}

/// The files beside a solution that may be its problem's page. They are read once, if at all.
pub(crate) struct PagesBeside<'a> {
    pub source: &'a Path,
    texts: OnceCell<Vec<(PathBuf, String)>>,
}

impl<'a> PagesBeside<'a> {
    pub(crate) fn new(source: &'a Path) -> Self {
        let texts = OnceCell::new();
        Self { source, texts }
    }

    fn all(&self) -> impl Iterator<Item = &(PathBuf, String)> {
        let names = "statement.md statement.html statement.txt README_EN.md README.md".split(' ');
        let read = |name| {
            let path = self.source.with_file_name(name);
            let text = Contained::found(&path).and_then(|it| it.read_text(MAX_STATEMENT_BYTES));
            Some((path, text.ok()?))
        };
        (self.texts.get_or_init(|| names.filter_map(read).collect())).iter()
    }

    /// A page of LeetCode or Programmers. A problem folder has a spec or programs that outrank it.
    pub(super) fn of_function(&self) -> Option<&(PathBuf, String)> {
        let page = self.all().find(|(_, text)| function::is_page(text));
        page.filter(|_| !is_problem_folder(files::folder_of(self.source)))
    }

    /// `statement.*`, or a README as BaekjoonHub and its like save one.
    pub(super) fn statement(&self) -> Option<PathBuf> {
        let has_heading = |text: &str, names: [&str; 2]| {
            let mut headings = text.lines().filter_map(|line| line.strip_prefix('#'));
            headings.any(|heading| names.contains(&heading.trim_start_matches('#').trim()))
        };
        let is_statement = |(path, text): &&(PathBuf, String)| {
            let has_sections =
                has_heading(text, ["입력", "Input"]) && has_heading(text, ["출력", "Output"]);
            let is_named_statement = path.file_stem().is_some_and(|stem| stem == "statement");
            function::is_page(text)
                || (has_sections || is_named_statement) && statement::read(text, &[]).is_some()
        };
        self.all().find(is_statement).map(|page| page.0.clone())
    }
}
