//! The solutions by folder, which in a study group's repository is by member.

use std::collections::BTreeMap;

use crate::check::{FileInfo, Results, Standing};
use crate::report::plain::one_line;

#[derive(Default)]
pub(super) struct Folder {
    /// What its files' names start with.
    start: String,
    /// It stands for the files that lie beside the other folders.
    is_top: bool,
    solutions: usize,
    flagged: usize,
    strained: usize,
}

impl Folder {
    /// Those at the first level where the paths part. None, unless some folder has several solutions.
    pub(super) fn all(results: &Results) -> Vec<Self> {
        let files: Vec<String> = results.outline().map(|(.., info)| info.file()).collect();
        let first = files.first().map_or("", String::as_str);
        let starts = first.match_indices('/').map(|(slash, _)| &first[..=slash]);
        let common = starts
            .take_while(|start| files.iter().all(|file| file.starts_with(start)))
            .last()
            .unwrap_or("");
        let mut folders: BTreeMap<&str, Self> = BTreeMap::new();
        for (file, (standing, strain, _)) in files.iter().zip(results.outline()) {
            let start =
                &file[..common.len() + file[common.len()..].find('/').map_or(0, |slash| slash + 1)];
            let folder = folders.entry(start).or_default();
            start.clone_into(&mut folder.start);
            folder.solutions += 1;
            folder.flagged += usize::from(standing.needs_attention());
            folder.strained += usize::from(strain.is_some() && standing == Standing::Passes);
            folder.is_top = start == common;
        }
        let is_telling = folders.len() > 1 && folders.len() < files.len();
        folders.into_values().filter(|_| is_telling).collect()
    }

    pub(super) fn holds(&self, info: &FileInfo) -> bool {
        let file = info.file();
        file.strip_prefix(&self.start)
            .is_some_and(|rest| !self.is_top || !rest.contains('/'))
    }

    pub(super) fn needs_attention(&self) -> bool {
        self.flagged > 0
    }

    pub(super) fn headings() -> [String; 4] {
        [
            tr!("solutions", "풀이"),
            tr!("need attention", "확인 필요"),
            tr!("near a limit", "제한 근접"),
            tr!("folder", "폴더"),
        ]
    }

    pub(super) fn cells(&self) -> [String; 4] {
        let [solutions, flagged, strained] =
            [self.solutions, self.flagged, self.strained].map(|it| it.to_string());
        [
            solutions,
            flagged,
            strained,
            one_line(if self.start.is_empty() {
                "./"
            } else {
                &self.start
            }),
        ]
    }
}
