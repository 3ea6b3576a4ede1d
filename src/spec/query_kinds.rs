//! Constraints on one kind of query, as in "In a type 2 query, 1 <= v <= N".
//!
//! Kinds share a variable if they share its name, and a rule holds wherever its variables do. So a
//! name that such a constraint mentions becomes a variable of its own in each kind.

use super::constraint::Formula;
use super::error::Cause;
use super::term::{Head, Term};

/// One kind of query: its tag, and for each name in it, the variable's name.
pub(super) struct QueryKind {
    pub tag: String,
    pub names: Vec<(String, String)>,
}

impl QueryKind {
    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|(written, _)| written == name)
    }

    pub fn rename(&self, term: &mut Term) {
        if let Some((_, own)) = self
            .names
            .iter()
            .find(|(written, _)| term.name() == Some(written))
        {
            term.head = Head::Name(own.clone());
        }
    }
}

/// The formula as it reads for each kind of query that it speaks of.
pub(super) fn instances(formula: &Formula, kinds: &[QueryKind]) -> Result<Vec<Formula>, Cause> {
    let names: Vec<&str> = formula
        .names()
        .filter(|name| kinds.iter().any(|kind| kind.has(name)))
        .collect();
    let has_all = |kind: &&QueryKind| names.iter().all(|name| kind.has(name));
    let in_kind = |kind: &QueryKind| {
        let mut instance = formula.clone();
        instance
            .terms_mut()
            .for_each(|term| term.rewrite(&mut |part| kind.rename(part)));
        instance
    };
    if let Some(tag) = &formula.query_tag {
        let kind = kinds
            .iter()
            .filter(has_all)
            .find(|kind| kind.tag == *tag && !names.is_empty());
        return kind
            .map(|kind| vec![in_kind(kind)])
            .ok_or_else(|| Cause::UnknownQuery(tag.clone()));
    }
    let is_split = |name: &&&str| {
        kinds
            .iter()
            .flat_map(|kind| &kind.names)
            .any(|(written, own)| written == **name && written != own)
    };
    match names.iter().find(is_split) {
        None => Ok(vec![formula.clone()]),
        // A sum over each kind alone would say less than the statement does.
        Some(name) if formula.speaks_of_lists() => Err(Cause::NameUsedTwice((*name).to_owned())),
        Some(_) => Ok(kinds
            .iter()
            .filter(|kind| names.iter().any(|name| kind.has(name)))
            .map(in_kind)
            .collect()),
    }
}
