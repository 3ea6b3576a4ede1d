//! Counterexamples kept in `BANRYE_HOME`, so that the next hunt tries them first.

use std::fs;
use std::path::{Path, PathBuf};

use crate::corpus::Folder;
use crate::error::{Error, Result};
use crate::findings::{Findings, Legality};
use crate::home::{Home, keep_newest, write_atomically};
use crate::load::settings::Settings;
use crate::problem::Problem;

/// The newest this many files stay in each folder.
const MAX_KEPT: usize = 32;
/// Each edit of a spec or a brute force makes a new problem, so only the latest are kept.
const MAX_PROBLEMS: usize = 256;
/// A larger finding is one of the inputs at the limits, which every hunt tries anyway.
const MAX_BYTES: usize = 64 << 10;

/// Earlier findings and the user's own corpora, the smallest first.
pub(super) fn recall(home: &Home, settings: &Settings, problem: &Problem) -> Result<Vec<String>> {
    let findings = inputs_in(&findings_folder(home, problem)?);
    let mut inputs: Vec<String> = findings
        .filter_map(|path| fs::read_to_string(path).ok())
        .collect();
    // Another problem may have the same name, so an entry is taken only where it can be validated.
    if problem.legality != Legality::Guessed {
        for root in [&home.folder("corpus")?]
            .into_iter()
            .chain(&settings.corpus)
        {
            let entries = Folder::open(root)?.read(&problem.label.name)?;
            inputs.extend(entries.into_iter().map(|entry| entry.input));
        }
    }
    inputs.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
    Ok(inputs)
}

pub(super) fn remember(home: &Home, problem: &Problem, findings: &Findings) -> Result<()> {
    match findings.legal_counterexample() {
        Some(input) if input.len() <= MAX_BYTES => {
            let folder = home.folder(findings_folder(home, problem)?)?;
            store(&folder, input)?;
            keep_newest(&home.folder("findings")?, MAX_PROBLEMS, |_| true);
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Puts an input that is too large to print where the user can find it.
pub(super) fn save(home: &Home, input: &str) -> Result<PathBuf> {
    store(&home.folder("counterexamples")?, input)
}

/// Saves the input on which banrye itself went wrong, and says where.
pub(super) fn keep_disagreement(home: &Home, error: Error) -> Error {
    let Error::Disagreement { message, input } = error else {
        return error;
    };
    let place =
        save(home, &input).map_or_else(|_| format!("\n{input}"), |path| path.display().to_string());
    Error::Disagreement {
        message: tr!("{message}. The input: {place}", "{message}. 입력: {place}"),
        input,
    }
}

fn findings_folder(home: &Home, problem: &Problem) -> Result<PathBuf> {
    Ok(home.folder("findings")?.join(&problem.label.key))
}

fn store(folder: &Path, input: &str) -> Result<PathBuf> {
    let path = folder.join(format!(
        "{}.in",
        &blake3::hash(input.as_bytes()).to_hex()[..12]
    ));
    write_atomically(&path, input.as_bytes())?;
    keep_newest(folder, MAX_KEPT, |_| true);
    Ok(path)
}

fn inputs_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "in"))
}
