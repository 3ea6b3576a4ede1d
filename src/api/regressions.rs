//! A test's own corpus folder.

use std::path::{Path, PathBuf};

use super::{Counterexample, Entry, Problem};

use crate::corpus::{Added, Folder};
use crate::error::{Error, Result};

/// The problem's inputs in the folder, each strictly legal.
pub(super) fn inputs(root: &Path, problem: Problem) -> Result<Vec<String>> {
    let (folder, mut inputs) = (Folder::open(root)?, Vec::new());
    for Entry { name, input, .. } in folder.read(problem.name())? {
        let reading = problem.read_pasted(input).map_err(|error| {
            let path = folder.path(problem.name(), &name);
            Error::Usage(format!("{}: {error}", path.display()))
        })?;
        inputs.extend(reading.inputs);
    }
    Ok(inputs)
}

/// Returns the file that holds the input, which may have been there before.
pub(super) fn store(root: &Path, failure: &Counterexample) -> Result<PathBuf> {
    let (name, why) = match &failure.actual {
        Ok(_) => ("wrong-answer", "A function gave a wrong answer.".to_owned()),
        Err(panic) => ("panic", format!("A function {panic}")),
    };
    let entry = Entry {
        name: name.to_owned(),
        why,
        input: failure.input.clone(),
        output: format!("{}\n", failure.expected.trim_end()),
    };
    let (folder, problem) = (Folder::open(root)?, failure.problem.name());
    let (Added::New(name) | Added::AlreadyThere(name)) = folder.store(problem, &entry)?;
    Ok(folder.path(problem, &name))
}
