//! Warnings, each kind said once and counted.

use std::collections::BTreeMap;
use std::io;

use crate::check::Results;
use crate::report::plain::{excerpt, one_line};
use crate::report::wording;

const MAX_LINES: usize = 24;
const MAX_COLUMNS: usize = 400;
/// How many problems a repeated note names.
const MAX_NAMES: usize = 5;

/// The warnings with one id. All of it is already inert.
pub(super) struct WarningGroup {
    pub id: String,
    /// Each solution with its first such warning.
    pub files: Vec<(String, String)>,
}

impl WarningGroup {
    /// Of the solutions that need no attention, whose warnings show nowhere else. The most common first.
    pub(super) fn all(results: &Results) -> io::Result<Vec<Self>> {
        let mut groups: BTreeMap<String, Vec<(String, String)>> = BTreeMap::new();
        for solution in results.solutions_where(|standing, _| !standing.needs_attention()) {
            let findings = solution?.findings;
            let file = one_line(&findings.facts.file);
            for warning in &findings.warnings {
                let files = groups.entry(one_line(warning.id())).or_default();
                if files.last().is_none_or(|(last, _)| *last != file) {
                    files.push((
                        file.clone(),
                        excerpt(&wording::warning(warning), MAX_LINES, MAX_COLUMNS),
                    ));
                }
            }
        }
        let mut groups: Vec<Self> = groups
            .into_iter()
            .map(|(id, files)| Self { id, files })
            .collect();
        groups.sort_by_key(|group| usize::MAX - group.files.len());
        Ok(groups)
    }

    pub(super) fn is_usual(&self, text: &str) -> bool {
        self.files[0].1 == text
    }

    pub(super) fn heading(&self) -> String {
        match (&self.id, self.files.len()) {
            (id, 1) => tr!("{id}, in 1 solution", "{id}, 풀이 1개"),
            (id, count) => tr!("{id}, in {count} solutions", "{id}, 풀이 {count}개"),
        }
    }
}

/// What the user should know about the run and its problems. Not yet inert.
pub(super) fn notes(results: &Results) -> Vec<String> {
    let by_problem = problem_warnings(results)
        .into_iter()
        .flat_map(|(text, _, problems)| {
            problems
                .into_iter()
                .map(move |problem| format!("{problem}: {text}"))
        });
    results.notes.iter().cloned().chain(by_problem).collect()
}

/// As [`notes`], with a warning that several problems have said once.
pub(crate) fn counted_notes(results: &Results) -> Vec<String> {
    let counted = problem_warnings(results)
        .into_iter()
        .map(|(text, id, problems)| {
            let names = problems[..problems.len().min(MAX_NAMES)].join(", ");
            match problems.len().saturating_sub(MAX_NAMES) {
                0 => format!("{names}: {text} [{id}]"),
                more => tr!(
                    "{names} and {more} more: {text} [{id}]",
                    "{names} 외 {more}개: {text} [{id}]"
                ),
            }
        });
    results.notes.iter().cloned().chain(counted).collect()
}

/// Each text with its id and its problems.
fn problem_warnings(results: &Results) -> Vec<(String, &str, Vec<&str>)> {
    let mut all: Vec<(String, &str, Vec<&str>)> = Vec::new();
    for (problem, warning) in results.warnings.iter().filter(|(_, it)| !results.mutes(it)) {
        let text = wording::warning(warning);
        match all.iter_mut().find(|(known, ..)| *known == text) {
            Some((.., problems)) if problems.contains(&problem.as_str()) => {}
            Some((.., problems)) => problems.push(problem),
            None => all.push((text, warning.id(), vec![problem])),
        }
    }
    all
}
