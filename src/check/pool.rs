//! The inputs that all solutions to one problem share: both corpora and each other's
//! counterexamples.

use std::collections::BTreeMap;

use super::matrix::InputId;
use super::results::Row;
use super::spool::Spool;
use super::tester::LoadedProblem;
use super::{SharedInput, SharedOrigin};
use crate::corpus::{Added, Entry, Folder};
use crate::error::Result;
use crate::findings::{self, Diagnosis};
use crate::problem::{Answer, Timeout};

/// An input up to this size costs next to nothing to try, or to show.
pub(super) const SMALL_BYTES: usize = 2048;
/// Counterexamples are shared, the shortest first, up to these bounds for each problem. Without
/// them, time would grow with the square of the number of solutions.
const MAX_FOUND: usize = 1000;
const MAX_FOUND_BYTES: usize = 4 << 20;

pub(super) struct Pool<'a> {
    pub problem: &'a LoadedProblem,
    inputs: BTreeMap<InputId, Shared>,
    pub notes: Vec<String>,
}

struct Shared {
    origin: SharedOrigin,
    name: String,
    text: String,
    /// For a counterexample: its name and reason as an entry of a corpus.
    catches: Option<(String, String)>,
}

impl<'a> Pool<'a> {
    pub(super) fn new(problem: &'a LoadedProblem, corpus: Option<&Folder>) -> Result<Self> {
        let mut pool = Self {
            problem,
            inputs: BTreeMap::new(),
            notes: Vec::new(),
        };
        let is_package = problem.package.is_some();
        let (name, problem) = (problem.name(), &problem.problem);
        // The hunt has tried the large ones, and the matrix is not worth trying them again. A
        // package's tests go by their answer files, which shared inputs do not have.
        let stored = problem
            .stored()
            .into_iter()
            .filter(|input| input.text.len() <= SMALL_BYTES && !is_package);
        for (number, input) in (1..).zip(stored) {
            let name = match input.origin {
                findings::Origin::Stored(Some(name)) => name,
                _ => format!("sample-{number}"),
            };
            pool.add(SharedOrigin::BuiltIn, name, input.text, None);
        }
        let entries = corpus.map(|folder| folder.read(name)).transpose()?;
        for entry in entries.into_iter().flatten() {
            let (entry, input) = (entry.name, entry.input);
            if let Err(cause) = problem.layout.validate(input.as_bytes()) {
                pool.notes.push(tr!(
                    "the corpus entry {name}/{entry} is not a legal input and was left out: {cause}",
                    "코퍼스 항목 {name}/{entry}은(는) 올바른 입력이 아니어서 제외했습니다: {cause}"
                ));
            } else if problem.fits(&input) {
                pool.add(SharedOrigin::Corpus, entry, input, None);
            }
        }
        Ok(pool)
    }

    fn add(
        &mut self,
        origin: SharedOrigin,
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
        new.sort_by_cached_key(|&(input, row)| (input, row.info.file()));
        new.dedup_by_key(|&mut (input, _)| input);
        new.retain(|(input, _)| !self.inputs.contains_key(input));
        for (taken, &(input, row)) in new.iter().enumerate() {
            let bytes: usize = self.found().map(|shared| shared.text.len()).sum();
            if self.found().count() >= MAX_FOUND || bytes + input.bytes > MAX_FOUND_BYTES {
                let (left, problem) = (new.len() - taken, self.problem.name());
                self.notes.push(tr!(
                    "{problem} has too many counterexamples to share them all; the longest {left} were left out",
                    "{problem}의 반례가 너무 많아 가장 긴 {left}개는 다른 풀이에 시도하지 않았습니다"
                ));
                break;
            }
            let findings = spool.get(&row.findings)?;
            let verdict = findings.facts.verdict.id();
            let catches = findings
                .diagnoses
                .first()
                .map_or(verdict.to_owned(), Diagnosis::id);
            let why = format!(
                "{verdict}: {}",
                findings.facts.file.replace(char::is_control, " ")
            );
            let text = findings
                .legal_counterexample()
                .unwrap_or_default()
                .to_owned();
            let catches = Some((format!("{catches}-{}", &input.id[..6]), why));
            self.add(SharedOrigin::Found, findings.facts.file, text, catches);
        }
        Ok(self.inputs.len() > before)
    }

    fn found(&self) -> impl Iterator<Item = &Shared> {
        self.inputs
            .values()
            .filter(|shared| shared.origin == SharedOrigin::Found)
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

    pub(super) fn columns(&self) -> Vec<SharedInput> {
        let column = |(input, shared): (&InputId, &Shared)| SharedInput {
            input: input.clone(),
            origin: shared.origin,
            name: shared.name.clone(),
            text: (input.bytes <= SMALL_BYTES).then(|| shared.text.clone()),
        };
        let mut columns: Vec<SharedInput> = self.inputs.iter().map(column).collect();
        columns.sort_by_key(|column| column.origin);
        columns
    }

    /// Stores the counterexamples that neither corpus has, and says how many were new.
    pub(super) fn save(&self, folder: &Folder) -> Result<usize> {
        let problem = &self.problem.problem;
        let mut saved = 0;
        for Shared { text, catches, .. } in self.found() {
            let answer = problem.answer(&problem.given(text.clone()), Timeout::Long)?;
            if let (Some((name, why)), Answer::Known(output)) = (catches.clone(), answer) {
                let (input, output) = (text.clone(), String::from_utf8_lossy(&output).into_owned());
                let entry = Entry {
                    name,
                    why,
                    input,
                    output,
                };
                let added = folder.store(self.problem.name(), &entry)?;
                saved += usize::from(matches!(added, Added::New(_)));
            }
        }
        problem.release();
        Ok(saved)
    }
}
