//! Finds the cases in a folder.

use std::fs;
use std::path::{Path, PathBuf};

/// Each file or folder that a case may have, by its name without the extension, and its flag.
const PARTS: [(&str, &str); 7] = [
    ("right", "--brute"),
    ("spec", "--spec"),
    ("statement", "--statement"),
    ("samples", "--samples"),
    ("validator", "--validator"),
    ("checker", "--checker"),
    ("interactor", "--interactor"),
];

pub struct Case {
    /// The path from the folder of cases.
    pub name: String,
    pub folder: PathBuf,
    pub wrong: String,
    /// Another right program, which must pass.
    pub second: Option<String>,
    /// The flags that give banrye the problem, when it runs in `folder`.
    pub flags: Vec<String>,
    pub faulty_lines: Vec<u64>,
    /// The diagnosis ids that are true of `wrong`. Empty if they are not known.
    pub causes: Vec<String>,
}

impl Case {
    /// The cases in and below `root`, in the order of their names.
    pub fn find_all(root: &Path) -> Vec<Self> {
        let (mut cases, mut folders) = (Vec::new(), vec![root.to_owned()]);
        while let Some(folder) = folders.pop() {
            let entries = fs::read_dir(&folder)
                .unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
            let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
            paths.sort();
            match Self::read(root, &folder, &paths) {
                Some(case) => cases.push(case),
                None => folders.extend(paths.into_iter().filter(|path| path.is_dir())),
            }
        }
        cases.sort_by(|one, other| one.name.cmp(&other.name));
        cases
    }

    fn read(root: &Path, folder: &Path, paths: &[PathBuf]) -> Option<Self> {
        let find = |stem: &str| {
            let path = paths.iter().find(|path| path.file_stem().unwrap() == stem);
            Some(path?.file_name()?.display().to_string())
        };
        let words = |stem: &str| -> Vec<String> {
            let text = find(stem).map(|name| fs::read_to_string(folder.join(name)).unwrap());
            let text = text.unwrap_or_default();
            text.split_whitespace().map(str::to_owned).collect()
        };
        let wrong = find("wrong").filter(|name| folder.join(name).is_file())?;
        let parts = PARTS
            .iter()
            .filter_map(|(stem, flag)| Some([flag.to_string(), find(stem)?]));
        let name = match folder == root {
            true => folder,
            false => folder.strip_prefix(root).unwrap(),
        };
        let lines = words("faulty-line").into_iter();
        Some(Self {
            name: name.display().to_string(),
            folder: folder.to_owned(),
            wrong,
            second: find("second"),
            flags: parts.flatten().chain(words("flags")).collect(),
            faulty_lines: lines.map(|line| line.parse().unwrap()).collect(),
            causes: words("cause"),
        })
    }
}
