//! Reading another tool's file so that no key is passed over in silence.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

use crate::error::{Error, Result};
use crate::files::Contained;

/// A value, with the keys that its type did not read.
#[derive(Default)]
pub(super) struct Strict<T> {
    pub value: T,
    /// Nested ones are joined by dots, without the positions in lists.
    pub unread: Vec<String>,
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Strict<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut unread = Vec::new();
        let value = serde_ignored::deserialize(from, |path| {
            let path = path.to_string();
            let is_key = |part: &&str| *part != "?" && part.parse::<usize>().is_err();
            unread.push(Vec::from_iter(path.split('.').filter(is_key)).join("."));
        })?;
        Ok(Self { value, unread })
    }
}

impl<T> Strict<T> {
    /// Refuses any unread key but the `harmless` ones, which can change no verdict.
    pub(super) fn accept(self, file: &Path, harmless: &str) -> Result<T> {
        let is_harmless = |key: &str| harmless.split_whitespace().any(|known| known == key);
        match self.unread.iter().find(|key| !is_harmless(key)) {
            Some(key) => Err(unsupported(file, key)),
            None => Ok(self.value),
        }
    }
}

pub(super) fn read_yaml<T: DeserializeOwned + Default>(
    file: &Contained,
    max_bytes: u64,
    harmless: &str,
) -> Result<T> {
    let read: Strict<T> = file.read_yaml(max_bytes)?;
    read.accept(file, harmless)
}

/// The refusal of a key, a value or a folder.
pub(super) fn unsupported(place: &Path, feature: &str) -> Error {
    let place = place.display();
    Error::Usage(tr!(
        "{place}: banrye does not know or does not support `{feature}`, which could change a verdict",
        "{place}: `{feature}`은(는) 알 수 없거나 지원하지 않으며, 판정에 영향을 줄 수 있습니다"
    ))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use crate::error::Result;
    use crate::load::{Manifest, Sources};
    use crate::run::OnlineJudge;

    /// Reads the first of the files: as samples, unless it belongs to the package `p`.
    fn read(files: &[(&str, &str)]) -> Result<Manifest> {
        let root = tempfile::tempdir().unwrap();
        let usual = [
            "p/problem.yaml",
            "p/data/secret/1.in",
            "p/data/secret/1.ans",
        ];
        for (name, text) in usual.map(|name| (name, "")).iter().chain(files) {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let is_package = files[0].0.starts_with("p/");
        Manifest::of(&Sources {
            folder: is_package.then(|| root.path().join("p")),
            samples: (!is_package).then(|| root.path().join(files[0].0)),
            ..Sources::default()
        })
    }

    #[test]
    fn whatever_could_change_a_verdict_is_refused_by_name() {
        for (file, text, named) in [
            (
                "p/problem.yaml",
                "limits: {timelimit: 1}",
                "limits.timelimit",
            ),
            (
                "p/problem.yaml",
                "limits: {time_limit: 1s}",
                "limits.time_limit",
            ),
            ("p/problem.yaml", "limits: {memory: 0}", "0 is not above 0"),
            ("p/problem.yaml", "languages: [cpp]", "languages"),
            (
                "p/problem.yaml",
                "problem_format_version: 2099-01",
                "2099-01",
            ),
            ("p/.timelimit", "1,5", "1,5"),
            ("p/data/Secret/1.in", "", "data/Secret"),
            ("p/data/secret/1.files/a", "", "1.files"),
            ("p/data/secret/1.yaml", "args: [a]", "args"),
            (
                "p/data/testdata.yaml",
                "grader_flags: always_accept",
                "always_accept",
            ),
            (
                "p/data/testdata.yaml",
                "static_validation_score: 1",
                "static_validation_score",
            ),
            ("p/Output_validator/a.py", "", "Output_validator"),
            ("p/include/cpp/a.h", "", "include"),
            (
                "a.prob",
                r#"{"tests": [{"input": "1", "hidden": true}]}"#,
                "tests.hidden",
            ),
            (
                "a.json",
                r#"{"customCheckerPath": "absent.py"}"#,
                "absent.py",
            ),
            ("a.yml", "match: {Checker: {cmd: ls}}", "Checker"),
            ("a.yml", "match: !Checker {cmd: ls}", "match"),
            (
                "a.yml",
                "cases: [{in: 1, timelimit: 9s}]",
                "cases.timelimit",
            ),
            ("a.yml", "timelimit: 1m", "1m"),
            ("a.yml", "extend: [{type: Zip}]", "Zip"),
        ] {
            let error = read(&[(file, text)]).err().map(|it| it.to_string());
            assert!(
                error.as_ref().is_some_and(|it| it.contains(named)),
                "{text}: {error:?}"
            );
        }
    }

    #[test]
    fn the_editors_records_are_read_whole() {
        let record = r#"{"url": "https://atcoder.jp/a", "timeLimit": 3000, "batch": {}, "customCheckerPath": "c.py"}"#;
        let manifest = read(&[(".cph/a.prob", record), ("c.py", "")]).unwrap();
        assert_eq!(manifest.judge, OnlineJudge::Atcoder);
        assert!(manifest.time_limit.is_some() && manifest.checker.is_some());
        let placeholder = read(&[(
            "a.prob",
            r#"{"local": true, "timeLimit": 3000, "memoryLimit": 1024}"#,
        )]);
        assert_eq!(placeholder.unwrap().time_limit, None);

        let suite =
            "cases: [{in: 1.50}]\nextend: [{type: Text, path: ./more, in: /*.in, out: /*.out}]";
        let manifest = read(&[("a.yml", suite), ("more/1.in", ""), ("more/1.out", "")]).unwrap();
        assert_eq!(manifest.tests[0].input.read().unwrap(), "1.50");
        assert!(manifest.tests.len() == 2 && manifest.tests[1].answer.is_some());
    }

    #[test]
    fn the_items_of_a_list_of_arguments_stay_whole() {
        let settings = (
            "p/data/testdata.yaml",
            r#"input_validator_args: {v: ["a b", 1]}"#,
        );
        let manifest = read(&[settings, ("p/input_validators/v.py", "")]).unwrap();
        assert_eq!(manifest.validators[0].arguments, ["a b", "1"]);
    }
}
