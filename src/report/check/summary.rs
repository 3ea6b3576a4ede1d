//! What every format says about the run as a whole: the totals, the folders and the warnings.

use std::collections::BTreeMap;
use std::io;

use crate::check::{FileInfo, NearLimit, Results, Selection, Shard, Skip, Standing};
use crate::report::plain::{excerpt, one_line};
use crate::report::{columns, wording};

/// One line on the whole run.
pub(super) fn totals(results: &Results) -> String {
    let counts = results.counts();
    let total: usize = counts.values().sum();
    let parts = listed(&counts, |standing, count| match standing {
        Standing::Fails => tr!("{count} failing", "실패 {count}개"),
        Standing::Unexpected => tr!("{count} not failing as expected", "예상과 다름 {count}개"),
        Standing::NotJudged => tr!("{count} not judged", "채점 불가 {count}개"),
        Standing::Undecided => tr!("{count} undecided", "판정 보류 {count}개"),
        Standing::FailsAsExpected => tr!("{count} failing as expected", "예상대로 실패 {count}개"),
        Standing::Passes => tr!("{count} with nothing found", "반례 없음 {count}개"),
    });
    let line = match total {
        0 => tr!("No solutions.", "풀이가 없습니다."),
        1 => tr!("1 solution: {parts}.", "풀이 1개: {parts}."),
        _ => tr!("{total} solutions: {parts}.", "풀이 {total}개: {parts}."),
    };
    match results.run.shard {
        Shard::WHOLE => line,
        shard => tr!("Shard {shard}. {line}", "샤드 {shard}. {line}"),
    }
}

fn skipped_line(counts: &BTreeMap<Skip, usize>) -> Option<String> {
    let skipped = listed(counts, |skip, count| match skip {
        Skip::OtherProblem => tr!("{count} for other problems", "다른 문제 {count}개"),
        Skip::Unrecognized => tr!(
            "{count} for no recognizable problem",
            "문제를 알 수 없음 {count}개"
        ),
        Skip::NotSource => tr!(
            "{count} in no supported language",
            "지원하는 언어가 아님 {count}개"
        ),
        Skip::Helper => tr!(
            "{count} generating or checking",
            "생성기나 검증기 {count}개"
        ),
        Skip::Ignored => tr!(
            "{count} hidden, ignored or excluded",
            "숨김 또는 제외 {count}개"
        ),
    });
    let advice = match counts.contains_key(&Skip::OtherProblem) {
        true => tr!(
            " `banrye collection clone` gets most of Baekjoon's problems, and `check --list` names the others.",
            " 백준 문제는 대부분 `banrye collection clone`으로 받을 수 있고, 나머지는 `check --list`로 볼 수 있습니다."
        ),
        false => String::new(),
    };
    (!skipped.is_empty()).then(|| {
        tr!(
            "Files skipped: {skipped}.{advice}",
            "건너뛴 파일: {skipped}.{advice}"
        )
    })
}

/// What else there is to say of the whole run, a line each. `quote` marks up a file's name.
pub(super) fn footnotes(results: &Results, quote: fn(&str) -> String) -> Vec<String> {
    let copies: Vec<_> = results.copies().collect();
    let (cached, saved) = (results.cached(), results.saved);
    let is_strained = |(standing, near_limit, _): &(Standing, Option<NearLimit>, _)| {
        *standing == Standing::Passes && near_limit.is_some()
    };
    let strained = results.outline().filter(is_strained).count();
    let lines = [
        (strained > 0).then(|| tr!("Near or over a limit: {strained}.", "제한에 가깝거나 넘은 풀이: {strained}개.")),
        skipped_line(&results.skipped),
        copies.first().map(|(copy, original)| {
            let (count, copy, original) = (copies.len(), quote(&one_line(copy)), quote(&one_line(original)));
            tr!(
                "Copies of another solution: {count}, such as {copy}, a copy of {original}.",
                "다른 풀이와 똑같은 풀이: {count}개. 예를 들어 {copy}은(는) {original}의 사본입니다."
            )
        }),
        (cached > 0).then(|| {
            tr!(
                "Unchanged, and not hunted again: {cached}.",
                "바뀌지 않아 다시 탐색하지 않은 풀이: {cached}개."
            )
        }),
        (saved > 0).then(|| {
            tr!(
                "Counterexamples added to the corpus: {saved}.",
                "코퍼스에 추가한 반례: {saved}개."
            )
        }),
    ];
    lines.into_iter().flatten().collect()
}

fn listed<K: Copy>(counts: &BTreeMap<K, usize>, phrase: impl Fn(K, usize) -> String) -> String {
    counts
        .iter()
        .map(|(&key, &count)| phrase(key, count))
        .collect::<Vec<_>>()
        .join(", ")
}

/// The output of `--list`: each solution after its problem, then each skipped file with the reason.
pub(crate) fn listing(selection: &Selection) -> String {
    let solutions = selection.list().into_iter();
    let skipped = selection.skipped.iter().map(|file| {
        let reason = match (file.reason, &file.problem) {
            (_, Some(problem)) => tr!(
                "for {problem}, which is neither built in nor in a --collection",
                "내장된 문제도 --collection에 있는 문제도 아닌 {problem}의 풀이"
            ),
            (Skip::OtherProblem | Skip::Unrecognized, _) => tr!(
                "nothing in it or in its path says which problem it solves",
                "어느 문제의 풀이인지 알 수 없음"
            ),
            (Skip::NotSource, _) => tr!("not in a supported language", "지원하는 언어가 아님"),
            (Skip::Helper, _) => tr!(
                "a helper program, such as a generator or a checker",
                "생성기나 채점기 같은 보조 프로그램"
            ),
            (Skip::Ignored, _) => tr!(
                "hidden, in .gitignore, or excluded by banrye.toml",
                "숨김 파일이거나 .gitignore 또는 banrye.toml에서 제외됨"
            ),
        };
        [tr!("skipped", "건너뜀"), format!("{}: {reason}", file.name)]
    });
    let rows = solutions
        .chain(skipped)
        .map(|row| row.map(|cell| one_line(&cell)));
    let sum = skipped_line(&selection.skip_counts()).map(|line| format!("\n{line}\n"));
    columns(rows) + &sum.unwrap_or_default()
}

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
        for (file, (standing, near_limit, _)) in files.iter().zip(results.outline()) {
            let start =
                &file[..common.len() + file[common.len()..].find('/').map_or(0, |slash| slash + 1)];
            let folder = folders.entry(start).or_default();
            start.clone_into(&mut folder.start);
            folder.solutions += 1;
            folder.flagged += usize::from(standing.needs_attention());
            folder.strained += usize::from(near_limit.is_some() && standing == Standing::Passes);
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
