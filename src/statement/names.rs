//! The names in a statement's formulas.

use crate::spec::regex;

/// A name as the statement writes it, such as `x_{i,2}`.
#[derive(Clone, Debug)]
pub(super) struct Name {
    pub written: String,
    /// Without its indices: `x2`.
    pub variable: String,
    pub has_index: bool,
}

/// The names in a formula. Those of functions and those in subscripts and sets are left out.
pub(super) fn names_in(formula: &str) -> impl Iterator<Item = Name> {
    let formula = formula.split(" in ").next().unwrap_or_default();
    let names = regex!(
        r#""[^"]*"|([A-Za-zα-ω][A-Za-z\d]*'*)((?:_\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}}|_\w+|\[[^\]]*\])*)( ?[({{])?"#
    );
    names.captures_iter(formula).filter_map(|found| {
        let base = found.get(1)?.as_str();
        (found.get(3).is_none() || base.len() < 3).then_some(())?;
        let parts = found[2]
            .split(['_', '{', '}', ',', '[', ']'])
            .map(str::trim);
        let (mut variable, mut has_index) = (base.to_owned(), false);
        for part in parts {
            if part.len() <= 2 && part.contains(['i', 'j', 'k']) {
                variable += part.trim_matches(['i', 'j', 'k']);
                has_index = true;
            } else if part.chars().all(char::is_alphanumeric) {
                variable += part;
            } else {
                has_index = true;
            }
        }
        Some(Name {
            written: format!("{base}{}", &found[2]),
            variable,
            has_index,
        })
    })
}

/// Replaces a name where it stands as a word of a formula.
pub(super) fn rename(formula: &str, old: &str, new: &str) -> String {
    let (formula, set) = formula.split_at(formula.find(" in ").unwrap_or(formula.len()));
    let words = regex!(r"^In a type \S+ query|_?[A-Za-z][A-Za-z\d]*'*");
    let replace = |found: &regex_lite::Captures<'_>| match &found[0] {
        word if word == old => new.to_owned(),
        word => word.to_owned(),
    };
    words.replace_all(formula, replace).into_owned() + set
}
