//! A package's own solutions, and the verdicts that it expects of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use globset::GlobBuilder;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_norway::Value;

use super::config::Config;
use super::{MAX_YAML_BYTES, package_of, programs};
use crate::error::{Error, Result};
use crate::files::{self, Contained};
use crate::findings::{TestRun, Verdict};
use crate::load::files::strict::unsupported;
use crate::load::{ProgramFile, portable};
use crate::run::{Language, read_source};

use Grade::{Ac, Rte, Tle, Wa};

/// A verdict as the format names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(crate) enum Grade {
    Ac,
    Wa,
    Tle,
    Rte,
}

const ANY: &[Grade] = &[Ac, Wa, Tle, Rte];

impl Grade {
    fn includes(self, verdict: Verdict) -> bool {
        match verdict {
            Verdict::NoneFound => self == Ac,
            Verdict::WrongAnswer => self == Wa,
            Verdict::TimeLimit => self == Tle,
            Verdict::RuntimeError | Verdict::MemoryLimit => self == Rte,
            // The format says only that it is rejected, and judges differ in how.
            Verdict::OutputLimit => self != Ac,
            _ => false,
        }
    }

    pub(crate) fn verdict(self) -> Verdict {
        match self {
            Ac => Verdict::NoneFound,
            Wa => Verdict::WrongAnswer,
            Tle => Verdict::TimeLimit,
            Rte => Verdict::RuntimeError,
        }
    }
}

/// Every test that it covers has a permitted verdict, and one of them has a required one.
#[derive(Clone, Debug)]
pub(crate) struct Requirement {
    /// A pattern for tests and groups. `None` covers all.
    pub tests: Option<String>,
    pub permitted: Vec<Grade>,
    pub required: Vec<Grade>,
    /// The runs that it covers must fit well within a derived time limit.
    pub sets_time_limit: bool,
}

impl Requirement {
    pub(crate) fn covers(&self, run: &TestRun) -> bool {
        (self.tests.as_ref()).is_none_or(|pattern| matches(pattern, Path::new(&run.name)))
    }

    pub(crate) fn forbids(&self, run: &TestRun) -> bool {
        self.covers(run) && !self.permitted.iter().any(|it| it.includes(run.verdict))
    }

    pub(crate) fn is_met_by(&self, run: &TestRun) -> bool {
        self.covers(run) && self.required.iter().any(|it| it.includes(run.verdict))
    }

    /// The required verdicts, as in `WA/RTE`.
    pub(crate) fn describe(&self) -> String {
        let names = self
            .required
            .iter()
            .map(|grade| format!("{grade:?}").to_uppercase());
        Vec::from_iter(names).join("/")
    }

    /// Whether a submission that passes every test cannot meet it.
    pub(crate) fn needs_failure(&self) -> bool {
        !self.required.contains(&Ac)
    }
}

/// Whether `pattern` matches the path, or a folder above it.
fn matches(pattern: &str, path: &Path) -> bool {
    // No name in a package has a blank, but people put them into braces.
    let pattern = pattern.replace(' ', "");
    let mut glob = GlobBuilder::new(&pattern);
    let glob = glob.literal_separator(true).empty_alternates(true).build();
    let matcher = glob.map(|glob| glob.compile_matcher());
    matcher.is_ok_and(|matcher| path.ancestors().any(|path| matcher.is_match(path)))
}

/// One entry of `submissions.yaml`. Any other key is a pattern for tests.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Entry {
    permitted: Option<Vec<Grade>>,
    required: Option<Vec<Grade>>,
    use_for_time_limit: Value,
    language: Option<String>,
    entrypoint: Option<String>,
    message: Option<String>,
    score: Option<IgnoredAny>,
    #[serde(rename = "authors")]
    _authors: IgnoredAny,
    #[serde(rename = "model_solution")]
    _model_solution: IgnoredAny,
    #[serde(flatten)]
    groups: BTreeMap<String, Entry>,
}

impl Entry {
    fn new(permitted: &[Grade], required: &[Grade]) -> Self {
        Self {
            permitted: Some(permitted.to_vec()),
            required: Some(required.to_vec()),
            ..Self::default()
        }
    }

    /// What a folder's name says. The last two names are DOMjudge's.
    fn of_folder(name: &str, is_legacy: bool) -> Option<Self> {
        let mut entry = match name {
            "accepted" => return Some(Self::new(&[Ac], ANY)),
            "rejected" => Self::new(ANY, &[Wa, Tle, Rte]),
            "brute_force" => Self::new(&[Ac, Tle, Rte], &[Tle, Rte]),
            "time_limit_exceeded" if is_legacy => Self::new(&[Ac, Wa, Tle], &[Tle]),
            "time_limit_exceeded" => Self::new(&[Ac, Tle], &[Tle]),
            "run_time_error" if is_legacy => Self::new(ANY, &[Rte]),
            "run_time_error" => Self::new(&[Ac, Rte], &[Rte]),
            "wrong_answer" | "no_output" | "output_limit" => Self::new(&[Ac, Wa], &[Wa]),
            _ => return None,
        };
        if is_legacy {
            entry.use_for_time_limit = false.into();
        }
        Some(entry)
    }

    /// DOMjudge's list of final verdicts, after `@EXPECTED_RESULTS@:` in a source.
    fn of_tag(file: &Path, list: &str) -> Result<Self> {
        let mut grades = Vec::new();
        for word in list.split(',').map(|word| word.trim().replace('_', "-")) {
            grades.push(match word.as_str() {
                "CORRECT" | "ACCEPTED" => Ac,
                "WRONG-ANSWER" | "NO-OUTPUT" | "OUTPUT-LIMIT" => Wa,
                "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => Tle,
                "RUN-ERROR" | "RUN-TIME-ERROR" => Rte,
                // A compile error depends on the judge's compilers.
                _ => return Err(unsupported(file, &format!("{} {word}", TAGS[0]))),
            });
        }
        let permitted = if grades.contains(&Ac) { &grades } else { ANY };
        Ok(Self {
            use_for_time_limit: (grades == [Ac]).into(),
            ..Self::new(permitted, &grades)
        })
    }

    fn add_to(&self, list: &mut Vec<Requirement>, tests: Option<&str>, file: &Path) -> Result<()> {
        if self.score.is_some() || self.message.as_ref().is_some_and(|it| !it.is_empty()) {
            return Err(unsupported(file, self.score.map_or("message", |_| "score")));
        }
        let (mut permitted, mut required) = (self.permitted.clone(), self.required.clone());
        match self.use_for_time_limit.as_str() {
            Some("lower") => permitted.get_or_insert(ANY.into()).retain(|&it| it != Tle),
            Some("upper") => required = Some(vec![Tle]),
            Some(other) => return Err(unsupported(file, &format!("use_for_time_limit: {other}"))),
            None => {}
        }
        if permitted.is_some() || required.is_some() {
            let permitted = permitted.unwrap_or(ANY.into());
            list.push(Requirement {
                tests: tests.map(str::to_owned),
                sets_time_limit: !permitted.contains(&Tle) && self.use_for_time_limit != false,
                permitted,
                required: required.unwrap_or(ANY.into()),
            });
        }
        (self.groups.iter()).try_for_each(|(tests, entry)| entry.add_to(list, Some(tests), file))
    }
}

const TAGS: [&str; 2] = ["@EXPECTED_RESULTS@:", "@EXPECTED_SCORE@:"];

pub(crate) struct Submission {
    pub program: ProgramFile,
    pub requirements: Vec<Requirement>,
}

impl Submission {
    /// The submission that `file` stands for: as its main file, or as its first source if it has none.
    /// The error says why it cannot be judged.
    pub(crate) fn at(file: &Path) -> Option<Result<Self>> {
        let top = package_of(file)?;
        let package = Contained::named(&portable(&top));
        let file = files::located(file);
        let inside = file.strip_prefix(top.join("submissions")).ok()?;
        let name: PathBuf = inside.iter().take(2).collect();
        let relative = Path::new("submissions").join(&name);
        let entry = package.join(&relative).ok()?;
        let beside = programs::entries(&package.join(relative.parent()?).ok()?).ok()?;
        beside
            .iter()
            .find(|it| it.file_name() == name.file_name())?;
        let submission = Self::read(&package, &name);
        let first = match &submission {
            Ok(submission) => submission.program.path.clone(),
            Err(_) => programs::sources(&entry).ok()?.into_iter().next()?,
        };
        (files::located(&first) == file).then_some(submission)
    }

    /// Those of the package that can be judged.
    pub(crate) fn all(package: &Contained) -> Result<Vec<Self>> {
        let (top, mut all) = (package.join("submissions")?, Vec::new());
        for folder in programs::entries(&top)? {
            for entry in programs::entries(&folder)? {
                all.extend(
                    entry
                        .strip_prefix(&*top)
                        .ok()
                        .and_then(|name| Self::read(package, name).ok()),
                );
            }
        }
        Ok(all)
    }

    /// `name` is a folder of `submissions/` and a name in it.
    fn read(package: &Contained, name: &Path) -> Result<Self> {
        let (config, top) = (Config::read(package)?, package.join("submissions")?);
        let settings = top.join("submissions.yaml")?;
        let mut entries: BTreeMap<String, Entry> = match settings.exists() {
            true => settings.read_yaml(MAX_YAML_BYTES)?,
            false => BTreeMap::new(),
        };
        entries.retain(|pattern, _| matches(pattern, name));
        let entry_point = entries.values().find_map(|it| it.entrypoint.as_deref());
        let entry = top.join(name)?;
        if let Some(script) = programs::script(&entry) {
            return Err(unsupported(&entry, script));
        }
        let mut program = programs::program(package, &config, &entry, entry_point)?;
        if let Some(build) = &mut program.in_package {
            build.is_read_only = !config.allow_file_writing;
        }
        let language = entries.values().find_map(|it| it.language.as_deref());
        program.language = language_of(&program.path, language)?;
        let bytes = programs::sources(&entry)?
            .into_iter()
            .flat_map(|it| it.metadata());
        let bytes: u64 = bytes.map(|file| file.len()).sum();
        if config.code_limit_bytes().is_some_and(|limit| bytes > limit) {
            return Err(Error::Usage(tr!(
                "{} is larger than the package's `limits.code`",
                "{}: 패키지의 `limits.code`보다 큽니다",
                entry.display()
            )));
        }

        let folder = name.parent().unwrap_or(name).to_string_lossy().into_owned();
        let text = read_source(&program.path)?;
        let usual = match text
            .lines()
            .find_map(|line| TAGS.iter().find_map(|tag| line.split_once(tag)))
        {
            Some((_, list)) => Some(Entry::of_tag(
                &program.path,
                list.trim_end_matches([' ', '*', '/']),
            )?),
            None => Entry::of_folder(&folder, config.is_legacy()),
        };
        if let Some(usual) = usual {
            // An entry for the folder itself replaces the keys that it has.
            let own = entries.entry(folder).or_default();
            own.permitted = own.permitted.take().or(usual.permitted);
            own.required = own.required.take().or(usual.required);
            if own.use_for_time_limit.is_null() {
                own.use_for_time_limit = usual.use_for_time_limit;
            }
        }
        let mut requirements = Vec::new();
        (entries.values()).try_for_each(|it| it.add_to(&mut requirements, None, &settings))?;
        if requirements.is_empty() {
            return Err(Error::Usage(tr!(
                "the package expects no verdict of {}. Move it to a folder such as accepted or wrong_answer, or name it in submissions.yaml",
                "패키지에 {}의 예상 판정이 없습니다. accepted나 wrong_answer 같은 폴더로 옮기거나 submissions.yaml에 적으세요",
                Path::new("submissions").join(name).display()
            )));
        }
        Ok(Self {
            program,
            requirements,
        })
    }

    /// Whether it has to pass every test.
    pub(crate) fn is_accepted(&self) -> bool {
        (self.requirements.iter()).any(|it| it.tests.is_none() && it.permitted == [Ac])
    }

    /// The failure that it is most likely to have, if it must have one.
    pub(crate) fn usual_failure(&self) -> Option<Verdict> {
        let failing = self.requirements.iter().find(|it| it.needs_failure())?;
        failing.required.first().map(|grade| grade.verdict())
    }
}

/// `code` is the format's name of a language. Contests run Python under PyPy, and set limits by it.
fn language_of(main: &Path, code: Option<&str>) -> Result<Option<Language>> {
    let language = match code {
        None => Language::of(main),
        Some("python3") => Some(Language::Python),
        Some(code) => Some(
            Language::from_id(code)
                .ok_or_else(|| unsupported(main, &format!("language: {code}")))?,
        ),
    };
    let has_pypy = language == Some(Language::Python) && which::which("pypy3").is_ok();
    Ok(if has_pypy {
        Some(Language::Pypy)
    } else {
        language
    })
}
