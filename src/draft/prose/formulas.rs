//! The inequalities in a sentence.

use std::ops::Range;

use crate::spec::regex;

/// Where each chain of comparisons stands, in order.
pub(in super::super) fn formulas(sentence: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let words = regex!(
        r#"[^\x00-\x7f]+|[;:"]|\.(?: |$)|\b(?:[A-Za-z]{{3,}}|i[fnst]|o[fnr]|[ab][sty]|to|be|[ckmn]m|kg)\b"#
    );
    let words = words.find_iter(sentence).filter(|word| {
        let is_dots = sentence[..word.start()].ends_with('.') && word.as_str().starts_with('.');
        !(is_dots || matches!(word.as_str(), "min" | "max" | "sum" | "frac"))
    });
    let mut start = 0;
    for word in words
        .map(|word| word.range())
        .chain(std::iter::once(sentence.len()..sentence.len()))
    {
        split_at_brackets(sentence, start..word.start, &mut found);
        start = word.end;
    }
    found.sort_by_key(|formula| formula.start);
    found
}

fn comparisons(text: &str) -> usize {
    regex!(r"[<>!]=?|=")
        .find_iter(text)
        .filter(|sign| sign.as_str() != "!")
        .count()
}

/// Brackets belong to a formula only if they match and hold no comparison, unlike those of
/// `N(1 <= N <= 9)`.
fn split_at_brackets(sentence: &str, run: Range<usize>, found: &mut Vec<Range<usize>>) {
    let (mut cuts, mut open) = (Vec::new(), Vec::new());
    for (offset, byte) in sentence[run.clone()].bytes().enumerate() {
        let at = run.start + offset;
        match byte {
            b'(' => open.push(at),
            b')' => match open.pop() {
                Some(start) if comparisons(&sentence[start..at]) == 0 => {}
                start => cuts.extend(start.into_iter().chain([at])),
            },
            _ => {}
        }
    }
    cuts.extend(open);
    cuts.sort_unstable();
    let mut start = run.start;
    for cut in cuts.into_iter().chain([run.end]) {
        split_at_commas(sentence, start..cut, found);
        start = cut + 1;
    }
}

/// In `1 <= N, M <= 9, N != M` the first comma joins names and the second parts two chains.
fn split_at_commas(sentence: &str, run: Range<usize>, found: &mut Vec<Range<usize>>) {
    let mut depth = 0;
    let commas = sentence[run.clone()]
        .bytes()
        .enumerate()
        .filter(|&(_, byte)| {
            depth += i32::from(b"({[".contains(&byte)) - i32::from(b")}]".contains(&byte));
            byte == b',' && depth == 0
        });
    let starts_with_name = |text: &str| {
        text.trim_start_matches([' ', '|'])
            .starts_with(char::is_alphabetic)
    };
    let mut start = run.start;
    for end in commas
        .map(|(offset, _)| run.start + offset)
        .chain([run.end])
    {
        let (chain, rest) = (
            &sentence[start..end],
            sentence.get(end + 1..run.end).unwrap_or(""),
        );
        let is_open = match comparisons(chain) {
            0 => starts_with_name(chain),
            1 => !starts_with_name(chain) && !chain.contains("!="),
            _ => false,
        };
        if is_open && starts_with_name(rest) {
            continue;
        }
        if comparisons(chain) > 0 {
            let padding = chain.len() - chain.trim_start().len();
            found.push(start + padding..start + chain.trim_end().len());
        }
        start = end + 1;
    }
}
