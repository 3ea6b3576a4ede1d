//! Problem folders, laid out as in the testcase-ac collection.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use super::plan::{DEFAULT_LIMITS, Fixed, Plan, Source};
use crate::error::{Error, IoContext, Result};
use crate::problem::builtin::Limits;
use crate::run::Language;

/// Keys that do not bear on judging, such as the title, are passed over.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Metadata {
    time_limit_ms: u32,
    memory_limit_mb: u32,
    is_special_judge: Option<bool>,
    output_only: bool,
    /// Language tags by file name.
    codes: BTreeMap<String, String>,
}

impl Metadata {
    fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("metadata.yaml");
        if !path.exists() {
            return Ok(Self::default());
        }
        let metadata: Option<Self> = serde_norway::from_slice(&fs::read(&path).at(&path)?)
            .map_err(|error| Error::Usage(format!("{}: {error}", path.display())))?;
        Ok(metadata.unwrap_or_default())
    }

    fn limits(&self) -> Limits {
        let stated = |value: u32| (value > 0).then_some(u64::from(value));
        Limits {
            time: stated(self.time_limit_ms).map_or(DEFAULT_LIMITS.time, Duration::from_millis),
            memory_bytes: stated(self.memory_limit_mb)
                .map_or(DEFAULT_LIMITS.memory_bytes, |megabytes| megabytes << 20),
        }
    }
}

/// Whether a file is named `role.ext` or `role_something.ext`.
pub(super) fn plays(path: &Path, role: &str) -> bool {
    let rest = path
        .file_stem()
        .and_then(|stem| stem.to_str()?.strip_prefix(role));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
}

pub(super) fn read(folder: &Path) -> Result<Plan> {
    let names = file_names(folder)?;
    let metadata = Metadata::read(folder)?;
    let shown = folder.display();
    if metadata.output_only {
        return Err(Error::Usage(tr!(
            "{shown} is an output-only problem, so there is no input to search for",
            "{shown}: 입력이 없는 문제라서 찾을 반례도 없습니다"
        )));
    }
    if names
        .iter()
        .any(|name| plays(Path::new(name), "interactor"))
    {
        return Err(Error::Usage(tr!(
            "{shown} is an interactive problem, which banrye does not run",
            "{shown}: 인터랙티브 문제는 지원하지 않습니다"
        )));
    }
    let name = folder
        .canonicalize()
        .at(folder)?
        .file_name()
        .map(|name| name.to_string_lossy().into_owned());
    let mut plan = Plan::empty(name.unwrap_or_else(|| "custom".to_owned()));
    plan.limits = metadata.limits();
    plan.special_judge = metadata.is_special_judge;
    let existing = |name: String| names.contains(&name).then(|| folder.join(name));
    for name in &names {
        let path = folder.join(name);
        let role = [
            "correct",
            "generator",
            "singlegen",
            "validator",
            "checker",
            "rejected",
        ]
        .into_iter()
        .find(|role| plays(&path, role));
        if name.ends_with(".out") || name.contains(".out.") {
            continue;
        }
        let Some(role) = role else {
            if name.starts_with("testcase") || name.ends_with(".in") || name.contains(".in.") {
                let output = name
                    .contains(".in")
                    .then(|| name.replacen(".in", ".out", 1))
                    .and_then(existing);
                plan.testcases.push(Fixed {
                    input: path,
                    output,
                });
            }
            continue;
        };
        if Language::of(&path).is_none() {
            plan.unsupported.push(path);
            continue;
        }
        let language = (metadata.codes.get(name).is_some_and(|tag| tag == "pypy3")
            && which::which("pypy3").is_ok())
        .then_some(Language::Pypy);
        let source = Source {
            path,
            language,
            in_folder: true,
        };
        match role {
            "correct" => plan.brutes.push(source),
            "generator" => plan.generators.push(source),
            "singlegen" => plan.single_generators.push(Fixed {
                input: source,
                output: existing(format!("{name}.out")),
            }),
            "validator" => plan.validator = Some(source),
            "checker" => plan.checker = Some(source),
            _ => {}
        }
    }
    plan.testcases
        .sort_by_key(|fixed| !plays(&fixed.input, "sample"));
    // The first answers every input of the search, so it should be a fast one.
    plan.brutes.sort_by_key(|source| {
        !matches!(
            Language::of(&source.path),
            Some(Language::C | Language::Cpp)
        )
    });
    Ok(plan)
}

/// In order, without hidden files and editors' backups.
fn file_names(folder: &Path) -> Result<Vec<String>> {
    let paths: Vec<PathBuf> = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .at(folder)?;
    let files = paths.iter().filter(|path| path.is_file());
    let mut names: Vec<String> = files
        .filter_map(|path| path.file_name()?.to_str().map(str::to_owned))
        .collect();
    names.retain(|name| !name.starts_with('.') && !name.ends_with('~'));
    names.sort();
    Ok(names)
}

/// The collection's validators expect no blanks at the end of a line, or of the text.
pub(super) fn tidy(text: &str) -> String {
    let lines = text.trim_ascii_end().split('\n').map(str::trim_ascii_end);
    lines.flat_map(|line| [line, "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan_of(files: &[(&str, &str)]) -> Result<Plan> {
        let folder = tempfile::tempdir().unwrap();
        files
            .iter()
            .for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        read(folder.path())
    }

    fn name(path: &Path) -> &str {
        path.file_name().unwrap().to_str().unwrap()
    }

    #[test]
    fn files_get_their_parts_by_name() {
        let names = "correct_a.py correct_b.cpp correct_c.cs correctness.py rejected_x.cpp generator.py singlegen_big.py \
                     singlegen_big.py.out additional_1.in sample_1.in sample_1.out testcase_a.in.txt testcase_a.out.txt \
                     testcase_b.txt notes.info validator.cpp";
        let plan = plan_of(&names.split(' ').map(|name| (name, "")).collect::<Vec<_>>()).unwrap();
        assert_eq!(
            plan.brutes
                .iter()
                .map(|source| name(&source.path))
                .collect::<Vec<_>>(),
            ["correct_b.cpp", "correct_a.py"]
        );
        let testcases: Vec<_> = plan
            .testcases
            .iter()
            .map(|fixed| (name(&fixed.input), fixed.output.as_deref().map(name)))
            .collect();
        let expected = [
            ("sample_1.in", Some("sample_1.out")),
            ("additional_1.in", None),
            ("testcase_a.in.txt", Some("testcase_a.out.txt")),
            ("testcase_b.txt", None),
        ];
        assert_eq!(testcases, expected);
        assert_eq!(plan.single_generators.len(), 1);
        assert!(
            plan.single_generators[0].output.is_some()
                && plan.validator.is_some()
                && plan.checker.is_none()
        );
        assert_eq!((plan.generators.len(), plan.unsupported.len()), (1, 1));
    }

    #[test]
    fn limits_come_from_the_metadata() {
        let plan = plan_of(&[(
            "metadata.yaml",
            "title: x\ntimeLimitMs: 500\nmemoryLimitMb: 64\n",
        )])
        .unwrap();
        assert_eq!(
            plan.limits,
            Limits {
                time: Duration::from_millis(500),
                memory_bytes: 64 << 20
            }
        );
        assert_eq!(
            plan_of(&[("metadata.yaml", "")]).unwrap().limits,
            DEFAULT_LIMITS
        );
    }

    #[test]
    fn what_cannot_be_hunted_is_refused_with_the_reason() {
        for (file, reason) in [
            (("metadata.yaml", "outputOnly: true"), "output-only"),
            (("interactor.cpp", ""), "interactive"),
            (("metadata.yaml", "timeLimitMs: soon"), "timeLimitMs"),
        ] {
            let error = plan_of(&[file]).unwrap_err().to_string();
            assert!(error.contains(reason), "{error}");
        }
    }

    #[test]
    fn tidying_keeps_leading_blanks_and_inner_empty_lines() {
        assert_eq!(tidy(" a \r\n\r\nb\t\n\n"), " a\n\nb\n");
    }
}
