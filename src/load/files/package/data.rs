//! A package's tests, in groups that pass arguments to the validators.

use serde_norway::Value;

use super::config::words;
use crate::error::{Error, Result};
use crate::files::{Contained, Listing};
use crate::load::files::metadata::MAX_YAML_BYTES;
use crate::load::files::test_files::Test;

const SETTINGS_NAMES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

pub(super) struct Data {
    /// Samples first.
    pub tests: Vec<Test>,
    /// `None` if the secret groups differ in them, so that no one rule says what is legal.
    pub input_arguments: Option<Vec<String>>,
    pub output_arguments: Vec<String>,
}

#[derive(Clone, Default)]
struct Arguments {
    input: Value,
    output: Value,
}

struct Group {
    tests: Vec<Test>,
    arguments: Arguments,
}

pub(super) fn read(package: &Contained) -> Result<Data> {
    let listing = package.join("data")?.list()?;
    let arguments = Arguments::default().within(&listing)?;
    let [mut samples, mut secret] = [Vec::new(), Vec::new()];
    for (name, groups) in [("sample", &mut samples), ("secret", &mut secret)] {
        if listing.subfolders.contains(name) {
            gather(&listing.folder.join(name)?, name, &arguments, groups)?;
        }
    }
    let all = || samples.iter().chain(&secret);
    let Some(output_arguments) = common(all().map(|group| &group.arguments.output)) else {
        let package = package.display();
        return Err(Error::Usage(tr!(
            "{package} validates outputs differently from group to group, which banrye does not do",
            "{package}: 테스트 그룹마다 출력 검증 방식이 다른 문제는 지원하지 않습니다"
        )));
    };
    Ok(Data {
        input_arguments: common(secret.iter().map(|group| &group.arguments.input)),
        output_arguments,
        tests: all().flat_map(|group| group.tests.clone()).collect(),
    })
}

/// The words that all have. A map, which names one validator, has none that hold for all.
fn common<'a>(mut values: impl Iterator<Item = &'a Value>) -> Option<Vec<String>> {
    let first = values.next().unwrap_or(&Value::Null);
    let is_common = !first.is_mapping() && values.all(|value| words(value) == words(first));
    is_common.then(|| words(first))
}

fn gather(
    folder: &Contained,
    name: &str,
    above: &Arguments,
    groups: &mut Vec<Group>,
) -> Result<()> {
    let listing = folder.list()?;
    let arguments = above.within(&listing)?;
    let mut tests = Vec::new();
    for stem in listing
        .files
        .iter()
        .filter_map(|file| file.strip_suffix(".in"))
    {
        let [input, answer] = ["in", "ans"].map(|it| folder.join(format!("{stem}.{it}")));
        let mut test = Test::new(input?, Some(answer?), name.starts_with("sample"))?;
        test.name = format!("{name}/{stem}");
        tests.push(test);
    }
    if !tests.is_empty() {
        let arguments = arguments.clone();
        groups.push(Group { tests, arguments });
    }
    for inner in &listing.subfolders {
        gather(
            &folder.join(inner)?,
            &format!("{name}/{inner}"),
            &arguments,
            groups,
        )?;
    }
    Ok(())
}

impl Arguments {
    /// A group inherits what its own settings leave out.
    fn within(&self, group: &Listing) -> Result<Self> {
        let Some(file) = group.first_of(SETTINGS_NAMES)? else {
            return Ok(self.clone());
        };
        let settings: Value = file.read_yaml(MAX_YAML_BYTES)?;
        let own = |side: &str, inherited: &Value| {
            let mut keys = ["flags", "args"].into_iter();
            let value = keys.find_map(|it| settings.get(format!("{side}_validator_{it}")));
            value.unwrap_or(inherited).clone()
        };
        Ok(Self {
            input: own("input", &self.input),
            output: own("output", &self.output),
        })
    }
}
