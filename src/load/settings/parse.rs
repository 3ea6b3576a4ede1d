//! From the text of `banrye.toml` to [`Settings`].

use std::collections::BTreeMap;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use toml::Spanned;

use super::PatternTable;
use crate::files::{is_hidden, resolved};
use crate::findings::Verdict;
use crate::run::{CompilerFlags, Language};

const FORMAT: u32 = 1;

/// Every key is optional, and the default is what applies without a file.
#[derive(Debug, Default)]
pub(crate) struct Settings {
    /// The folder that holds the file, if there is one.
    pub root: Option<PathBuf>,
    /// What `check` looks at when it is given no path.
    pub paths: Vec<PathBuf>,
    pub corpus: Option<PathBuf>,
    /// A clone of the testcase-ac collection.
    pub collection: Option<PathBuf>,
    pub testlib: Option<PathBuf>,
    /// Folders of headers and modules, all within the root.
    pub include: Vec<PathBuf>,
    pub flags: CompilerFlags,
    pub budget: BudgetSettings,
    /// The ids of the warnings that reports leave out.
    pub mute: Vec<String>,
    pub undecided: Option<UndecidedAs>,
    pub(super) exclude: PatternTable<()>,
    pub(super) pypy: PatternTable<()>,
    pub(super) problems: PatternTable<String>,
    pub(super) expected_failures: PatternTable<Verdict>,
}

/// What an undecided result counts as, in the exit status.
#[derive(Clone, Copy, Debug, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum UndecidedAs {
    Pass,
    Fail,
}

/// What `check` spends on one solution, where no flag says otherwise.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct BudgetSettings {
    pub seed: Option<u64>,
    pub cases: Option<NonZeroU64>,
    #[serde(default, deserialize_with = "seconds")]
    pub time: Option<Duration>,
    pub max_size: Option<NonZeroUsize>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct RawSettings {
    format: Option<u32>,
    paths: Vec<Spanned<PathBuf>>,
    exclude: Vec<String>,
    pypy: Vec<String>,
    corpus: Option<Spanned<PathBuf>>,
    collection: Option<PathBuf>,
    testlib: Option<Spanned<PathBuf>>,
    include: Vec<Spanned<PathBuf>>,
    flags: BTreeMap<String, Vec<Spanned<String>>>,
    budget: BudgetSettings,
    mute: Vec<String>,
    undecided: Option<UndecidedAs>,
    problems: BTreeMap<String, ProblemName>,
    expected_failures: BTreeMap<String, Spanned<Verdict>>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected a problem's name or number; a pattern with a dot in it needs quotes"
)]
enum ProblemName {
    Number(u32),
    Text(String),
}

pub(super) struct ParseError {
    /// In bytes from the start of the text.
    pub offset: usize,
    pub cause: String,
}

impl ParseError {
    fn at<T>(value: &Spanned<T>, cause: String) -> Self {
        let offset = value.span().start;
        Self { offset, cause }
    }
}

impl From<toml::de::Error> for ParseError {
    fn from(error: toml::de::Error) -> Self {
        Self {
            offset: error.span().map_or(0, |span| span.start),
            cause: error.message().to_owned(),
        }
    }
}

type Parsed<T> = Result<T, ParseError>;

/// `root` is the resolved folder of the file.
pub(super) fn parse(text: &str, root: &Path) -> Parsed<Settings> {
    refuse_other_formats(text)?;
    let raw: RawSettings = toml::from_str(text)?;
    let all_inside = |paths: &[Spanned<PathBuf>]| -> Parsed<Vec<PathBuf>> {
        paths.iter().map(|path| inside(root, path)).collect()
    };
    let list = |patterns: Vec<String>| table(root, patterns.into_iter().map(|text| (text, ())));
    let problems = raw.problems.into_iter().map(|(pattern, name)| match name {
        ProblemName::Number(number) => (pattern, number.to_string()),
        ProblemName::Text(name) => (pattern, name),
    });
    let expected_failures: Vec<_> = (raw.expected_failures.into_iter())
        .map(|(pattern, verdict)| Ok((pattern, failure(&verdict)?)))
        .collect::<Parsed<_>>()?;
    Ok(Settings {
        root: Some(root.to_owned()),
        paths: all_inside(&raw.paths)?,
        corpus: raw.corpus.map(|path| inside(root, &path)).transpose()?,
        collection: raw.collection.map(|path| root.join(path)),
        testlib: raw.testlib.map(|path| testlib(root, &path)).transpose()?,
        include: (raw.include.iter())
            .map(|path| include_folder(root, path))
            .collect::<Parsed<_>>()?,
        flags: compiler_flags(&raw.flags)?,
        budget: raw.budget,
        mute: raw.mute,
        undecided: raw.undecided,
        exclude: list(raw.exclude)?,
        pypy: list(raw.pypy)?,
        problems: table(root, problems)?,
        expected_failures: table(root, expected_failures)?,
    })
}

/// Looked at first, since a newer format may have keys that this version would call unknown.
fn refuse_other_formats(text: &str) -> Parsed<()> {
    #[derive(Deserialize)]
    struct Version {
        format: Option<Spanned<u32>>,
    }
    match toml::from_str::<Version>(text)?.format {
        Some(format) if *format.get_ref() != FORMAT => {
            let cause = tr!(
                "this banrye reads format {FORMAT}, not {format}; a newer one may read it",
                "이 banrye는 형식 {FORMAT}만 읽습니다. 형식 {format}에는 새 버전이 필요합니다"
            );
            Err(ParseError::at(&format, cause))
        }
        _ => Ok(()),
    }
}

fn table<T>(root: &Path, rows: impl IntoIterator<Item = (String, T)>) -> Parsed<PatternTable<T>> {
    PatternTable::new(root, rows).map_err(|error| ParseError {
        offset: 0,
        cause: tr!(
            "the patterns are too many or too complex: {error}",
            "패턴이 너무 많거나 복잡합니다: {error}"
        ),
    })
}

fn failure(verdict: &Spanned<Verdict>) -> Parsed<Verdict> {
    if verdict.get_ref().is_failure() {
        return Ok(*verdict.get_ref());
    }
    let id = verdict.get_ref().id();
    let cause = tr!(
        "`{id}` is not a way to fail",
        "`{id}`은(는) 실패 판정이 아닙니다"
    );
    Err(ParseError::at(verdict, cause))
}

fn compiler_flags(raw: &BTreeMap<String, Vec<Spanned<String>>>) -> Parsed<CompilerFlags> {
    let mut flags = CompilerFlags::default();
    for (id, values) in raw {
        for value in values {
            let language = Language::from_id(id).ok_or_else(|| {
                let cause = tr!(
                    "`{id}` is not a language; write `c` or `cpp`, for example",
                    "`{id}`은(는) 언어 이름이 아닙니다. `c`나 `cpp`처럼 적으세요"
                );
                ParseError::at(value, cause)
            })?;
            let mut words = value.get_ref().split_whitespace();
            if let Some(flag) = words.find(|flag| !flags.add_untrusted(language, flag)) {
                let cause = tr!(
                    "the settings may not give the flag `{flag}`, since it is not known to be harmless; put folders under `include`, and other flags in CFLAGS or CXXFLAGS",
                    "`{flag}`은(는) 안전하다고 알려진 옵션이 아니어서 설정에 쓸 수 없습니다. 폴더는 `include`에, 다른 옵션은 CFLAGS나 CXXFLAGS에 적으세요"
                );
                return Err(ParseError::at(value, cause));
            }
        }
    }
    Ok(flags)
}

fn inside(root: &Path, path: &Spanned<PathBuf>) -> Parsed<PathBuf> {
    let full = resolved(&root.join(path.get_ref()));
    if full.starts_with(root) && !full.components().any(|part| part == Component::ParentDir) {
        return Ok(full);
    }
    let name = path.get_ref().display();
    let cause = tr!(
        "`{name}` lies outside the folder of the settings; give it on the command line instead",
        "`{name}`은(는) 설정 파일의 폴더 밖에 있습니다. 명령줄에서 지정하세요"
    );
    Err(ParseError::at(path, cause))
}

/// A compiler quotes what it includes, so a hidden folder such as `.git` is refused too.
fn include_folder(root: &Path, path: &Spanned<PathBuf>) -> Parsed<PathBuf> {
    let full = inside(root, path)?;
    if full.is_dir() && !full.strip_prefix(root).is_ok_and(is_hidden) {
        return Ok(full);
    }
    let name = path.get_ref().display();
    let cause = tr!(
        "`{name}` must be a folder that exists and is not hidden",
        "`{name}`은(는) 숨김이 아닌, 이미 있는 폴더여야 합니다"
    );
    Err(ParseError::at(path, cause))
}

fn testlib(root: &Path, path: &Spanned<PathBuf>) -> Parsed<PathBuf> {
    let full = resolved(&root.join(path.get_ref()));
    if full.ends_with("testlib.h") {
        return Ok(full);
    }
    let cause = tr!(
        "the file must be named testlib.h",
        "파일 이름이 testlib.h여야 합니다"
    );
    Err(ParseError::at(path, cause))
}

fn seconds<'de, D: serde::Deserializer<'de>>(value: D) -> Result<Option<Duration>, D::Error> {
    match Duration::try_from_secs_f64(f64::deserialize(value)?) {
        Ok(time) if !time.is_zero() => Ok(Some(time)),
        _ => Err(serde::de::Error::custom(tr!(
            "the time must be a number of seconds above 0",
            "시간은 0보다 큰 초 단위 수여야 합니다"
        ))),
    }
}
