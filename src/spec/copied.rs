//! Undoes what a browser does to rendered formulas when they are copied: it puts subscripts and
//! exponents on lines of their own, or gives each formula two or three times.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::error::{Cause, SpecError};
use super::normalize::{normalize, regex};

/// KaTeX puts this after every subscript.
const ZERO_WIDTH_SPACE: char = '\u{200b}';
/// Finding where the copies meet takes quadratic time.
const MAX_COPIED_BYTES: usize = 400;

/// The lines as the page showed them, each with the number of the line at which it starts.
pub(super) fn restore_lines(text: &str) -> Result<Vec<(usize, String)>, SpecError> {
    let mut lines = join_scripts(&text.lines().collect::<Vec<_>>());
    let mut is_repeated = false;
    for (number, line) in &mut lines {
        if let Some(once) =
            single_copy(line).filter(|once| once.contains(['≤', '≦', '≠', '<', '\\']))
        {
            check_exponents(&once).map_err(|cause| cause.at(*number))?;
            (*line, is_repeated) = (once, true);
        }
    }
    // A word such as `NNN` is a copy only if the page is known to repeat its formulas.
    for (_, line) in lines
        .iter_mut()
        .filter(|(_, line)| is_repeated && !line.starts_with('#'))
    {
        let once = |word: &str| {
            let is_formula = word.contains(['_', '\\', '…', '⋮'])
                || word
                    .chars()
                    .all(|letter| letter.is_alphabetic() && word.starts_with(letter));
            is_formula
                .then(|| single_copy(word))
                .flatten()
                .unwrap_or_else(|| word.to_owned())
        };
        *line = line.split(' ').map(once).collect::<Vec<_>>().join(" ");
    }
    Ok(lines)
}

fn join_scripts(lines: &[&str]) -> Vec<(usize, String)> {
    static ENDS_IN_BASE: LazyLock<Regex> = LazyLock::new(|| regex(r"([≤≦≥×⋅−]|[a-z] ) ?(10|2) ?$"));
    let is_script = |line: &str| !line.is_empty() && line.len() <= 24 && !line.contains(' ');
    let mut joined = Vec::new();
    let mut at = 0;
    while let Some(first) = lines.get(at) {
        let (number, mut line) = (at + 1, (*first).to_owned());
        // Only the latest piece is searched, so that a long run of them takes linear time.
        let mut piece = line.clone();
        at += 1;
        while let Some(script) = lines
            .get(at)
            .map(|script| script.trim())
            .filter(|script| is_script(script))
        {
            let next = lines.get(at + 1).copied().unwrap_or_default();
            let is_exponent = script.trim_start_matches('−').parse::<u32>().is_ok()
                || piece.ends_with(' ') && next.starts_with(' ');
            let (mark, rest) = if next.trim() == ZERO_WIDTH_SPACE.to_string() {
                ('_', at + 2)
            } else if is_exponent
                && ENDS_IN_BASE.is_match(&piece)
                && (next.is_empty() || next.starts_with(' '))
            {
                ('^', at + 1)
            } else {
                break;
            };
            let after = lines.get(rest).copied().unwrap_or_default();
            piece = after.strip_prefix(' ').unwrap_or(after).to_owned();
            line.truncate(line.trim_end().len());
            line += &format!("{mark}{{{script}}}{piece}");
            at = rest + 1;
            if piece.trim().is_empty() {
                break;
            }
        }
        joined.push((number, line));
    }
    joined
}

/// What all renderings of a formula have in common.
fn flattened(text: &str) -> String {
    normalize(text).replace([' ', '_', '^', '{', '}'], "")
}

/// If the text is one formula two or three times, the copy that kept its subscripts and exponents.
fn single_copy(text: &str) -> Option<String> {
    let text = super::lines::without_bullet(text.trim());
    let mut seen = text.chars().filter(|character| character.is_alphanumeric());
    let first = seen.next().unwrap_or('…');
    if text.len() > MAX_COPIED_BYTES || text.matches(first).count() < 2 {
        return None;
    }
    let flat = flattened(text);
    let times = [3, 2].into_iter().find(|times| {
        !flat.is_empty()
            && flat
                .get(..flat.len() / times)
                .is_some_and(|one| one.repeat(*times) == flat)
    })?;
    let one = &flat[..flat.len() / times];
    let (mut copies, mut rest) = (Vec::new(), text);
    for _ in 1..times {
        let mut ends = rest
            .char_indices()
            .map(|(end, _)| end)
            .filter(|&end| !rest[end..].starts_with('}'));
        let (copy, after) = rest.split_at(ends.find(|&end| flattened(&rest[..end]) == one)?);
        copies.push(copy);
        rest = after;
    }
    copies.push(rest);
    copies
        .into_iter()
        .max_by_key(|copy| copy.matches(['_', '^', '\\']).count())
        .map(str::to_owned)
}

/// Without a copy in LaTeX, 10⁵ and 105 look the same.
fn check_exponents(formula: &str) -> Result<(), Cause> {
    static FLATTENED: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?:^|[^\d×⋅])10([2-9]|1[0-8])(?:$|\D)"));
    match FLATTENED
        .captures(formula)
        .filter(|_| !formula.contains(['^', '\\']))
    {
        Some(found) => Err(Cause::LostExponent(found[1].to_owned())),
        None => Ok(()),
    }
}
