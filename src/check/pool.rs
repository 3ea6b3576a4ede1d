//! The inputs that all solutions to one problem share: both corpora and each other's
//! counterexamples.

use std::collections::BTreeMap;

use super::results::{InputId, Row, shareable};
use super::spool::Spool;
use super::subject::Loaded;
use super::{Column, Origin};
use crate::corpus::{self, Added, Entry, Folder};
use crate::error::Result;

/// An input up to this size costs next to nothing to try, or to show.
pub(super) const SMALL_BYTES: usize = 2048;
/// Counterexamples are shared, the shortest first, up to these bounds for each problem. Without
/// them, time would grow with the square of the number of solutions.
const MAX_FOUND: usize = 1000;
const MAX_FOUND_BYTES: usize = 4 << 20;

pub(super) struct Pool<'a> {
    pub problem: &'a Loaded,
    inputs: BTreeMap<InputId, Shared>,
    pub notes: Vec<String>,
}

struct Shared {
    origin: Origin,
    name: String,
    text: String,
    /// For a counterexample: its name and reason as an entry of a corpus.
    catches: Option<(String, String)>,
}

impl<'a> Pool<'a> {
    pub(super) fn new(problem: &'a Loaded, corpus: Option<&Folder>) -> Result<Self> {
        let task = &problem.task;
        let mut pool = Self {
            problem,
            inputs: BTreeMap::new(),
            notes: Vec::new(),
        };
        let named = task.model().map(corpus::built_in).unwrap_or_default();
        // The hunt has tried the large ones, and the matrix is not worth trying them again.
        let stored = task
            .stored_inputs()
            .into_iter()
            .filter(|text| text.len() <= SMALL_BYTES);
        for (number, text) in (1..).zip(stored) {
            let name = named
                .iter()
                .find(|entry| entry.input == text)
                .map(|entry| entry.name.clone());
            pool.add(
                Origin::BuiltIn,
                name.unwrap_or_else(|| format!("sample-{number}")),
                text,
                None,
            );
        }
        let entries = corpus
            .map(|corpus| corpus.entries(task.name()))
            .transpose()?;
        for Entry { name, input, .. } in entries.into_iter().flatten() {
            if let Some(Err(cause)) = task.model().map(|model| model.validate(input.as_bytes())) {
                let problem = task.name();
                pool.notes.push(tr!(
                    "the corpus entry {problem}/{name} is not a legal input and was left out: {cause}",
                    "코퍼스 항목 {problem}/{name}은(는) 올바른 입력이 아니어서 제외했습니다: {cause}"
                ));
            } else if task.admits(&input) {
                pool.add(Origin::Corpus, name, input, None);
            }
        }
        Ok(pool)
    }

    fn add(
        &mut self,
        origin: Origin,
        name: String,
        text: String,
        catches: Option<(String, String)>,
    ) {
        self.inputs.entry(InputId::of(&text)).or_insert(Shared {
            origin,
            name,
            text,
            catches,
        });
    }

    /// Takes in the counterexamples of `rows`, and says whether any was new.
    pub(super) fn gather(&mut self, rows: &[&Row], spool: &Spool) -> Result<bool> {
        let before = self.inputs.len();
        let mut new: Vec<(&InputId, &Row)> = rows
            .iter()
            .filter_map(|&row| Some((row.counterexample.as_ref()?, row)))
            .collect();
        new.sort_by_cached_key(|&(input, row)| (input, row.about.file()));
        new.dedup_by_key(|&mut (input, _)| input);
        new.retain(|(input, _)| !self.inputs.contains_key(input));
        for (taken, &(input, row)) in new.iter().enumerate() {
            let (count, bytes) = self.found().fold((0, 0), |(count, bytes), shared| {
                (count + 1, bytes + shared.text.len())
            });
            if count >= MAX_FOUND || bytes + input.bytes > MAX_FOUND_BYTES {
                let (left, problem) = (new.len() - taken, self.problem.task.name());
                self.notes.push(tr!(
                    "{problem} has too many counterexamples to share them all; the longest {left} were left out",
                    "{problem}의 반례가 너무 많아 가장 긴 {left}개는 다른 풀이에 시도하지 않았습니다"
                ));
                break;
            }
            let findings = spool.get(&row.findings)?;
            let verdict = findings.verdict.id();
            let catches = findings
                .diagnosis
                .as_ref()
                .map_or(verdict, |diagnosis| &diagnosis.id);
            let why = format!(
                "{verdict}: {}",
                findings.file.replace(char::is_control, " ")
            );
            let text = shareable(&findings).unwrap_or_default().to_owned();
            let catches = Some((format!("{catches}-{}", &input.id[..6]), why));
            self.add(Origin::Found, findings.file, text, catches);
        }
        Ok(self.inputs.len() > before)
    }

    fn found(&self) -> impl Iterator<Item = &Shared> {
        self.inputs
            .values()
            .filter(|shared| shared.origin == Origin::Found)
    }

    /// The ids and texts of the inputs up to a size, the shortest first.
    pub(super) fn up_to(&self, max_bytes: usize) -> Vec<(&str, &str)> {
        let fitting = self
            .inputs
            .iter()
            .take_while(|(input, _)| input.bytes <= max_bytes);
        fitting
            .map(|(input, shared)| (input.id.as_str(), shared.text.as_str()))
            .collect()
    }

    pub(super) fn columns(&self) -> Vec<Column> {
        let column = |(input, shared): (&InputId, &Shared)| Column {
            input: input.clone(),
            origin: shared.origin,
            name: shared.name.clone(),
            text: (input.bytes <= SMALL_BYTES).then(|| shared.text.clone()),
        };
        let mut columns: Vec<Column> = self.inputs.iter().map(column).collect();
        columns.sort_by_key(|column| column.origin);
        columns
    }

    /// Stores the counterexamples that neither corpus has, and says how many were new.
    pub(super) fn save(&self, corpus: &Folder) -> Result<usize> {
        let task = &self.problem.task;
        let mut examiner = task.examiner()?;
        let mut saved = 0;
        for Shared { text, catches, .. } in self.found() {
            if let (Some((name, why)), Some(output)) = (catches.clone(), examiner.answer(text)?) {
                let added = corpus.add(
                    task.name(),
                    &Entry {
                        name,
                        why,
                        input: text.clone(),
                        output,
                    },
                )?;
                saved += usize::from(matches!(added, Added::New(_)));
            }
        }
        Ok(saved)
    }
}
