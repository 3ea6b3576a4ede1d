//! The numbers and words in a text.

use std::collections::HashSet;

use regex_lite::Captures;

use crate::spec::regex;

/// More would spread the search too thin.
const MAX_CONSTANTS: usize = 32;
/// Random inputs hit smaller numbers anyway.
const MIN_CONSTANT: i64 = 4;

/// What the programs' sources spell out. Mistakes lie near these.
#[derive(Clone, Debug, Default)]
pub(crate) struct Constants {
    pub numbers: Vec<i64>,
    pub words: Vec<String>,
}

impl Constants {
    pub(crate) const NONE: &Self = &Self {
        numbers: Vec::new(),
        words: Vec::new(),
    };
}

/// The first words in the string and character literals of a program in any language.
pub(crate) fn words_in(source: &str) -> Vec<String> {
    let literals = regex!(r#""[^"\n]*"|'[^'\n]*'"#).find_iter(source);
    let literals = literals.map(|found| &source[found.start() + 1..found.end() - 1]);
    let mut seen = HashSet::new();
    let words = literals
        .flat_map(str::split_whitespace)
        .filter(|word| seen.insert(*word));
    words.take(MAX_CONSTANTS).map(str::to_owned).collect()
}

/// The first integer constants of a program in any language: array lengths, moduli, infinities.
pub(crate) fn constants_in(source: &str) -> Vec<i64> {
    let pattern = regex!(
        r"\b(?:0[xX]([0-9a-fA-F]+)|(\d[\d_']*)[uUlL]*\s*(?:(e|E|<<|\*\*)\s*(\d+)(?:\)?\s*\+\s*([79])\b)?)?)"
    );
    let mut seen = HashSet::new();
    let values = pattern.captures_iter(source).filter_map(|it| value(&it));
    let constants = values.filter(|&it| it >= MIN_CONSTANT && seen.insert(it));
    constants.take(MAX_CONSTANTS).collect()
}

/// The numbers at which a validator may draw a line, in order: its constants, and round ones.
pub(crate) fn landmarks_in(source: &str) -> Vec<i64> {
    let powers = (0..10).map(|exponent| 10_i64.pow(exponent));
    let mut landmarks = constants_in(source);
    landmarks.extend(powers.flat_map(|power| [power, 2 * power, 5 * power]));
    landmarks.sort_unstable();
    landmarks.dedup();
    landmarks
}

fn value(found: &Captures<'_>) -> Option<i64> {
    if let Some(hexadecimal) = found.get(1) {
        return i64::from_str_radix(hexadecimal.as_str(), 16).ok();
    }
    let base: i64 = found[2].replace(['_', '\''], "").parse().ok()?;
    let Some(operator) = found.get(3) else {
        return Some(base);
    };
    let exponent = found[4].parse().ok()?;
    let power = match operator.as_str() {
        "**" => base.checked_pow(exponent),
        "<<" => base.checked_mul(2_i64.checked_pow(exponent)?),
        _ => base.checked_mul(10_i64.checked_pow(exponent)?),
    }?;
    // As in the usual modulus, `1e9 + 7`.
    power.checked_add(
        found
            .get(5)
            .map_or(Some(0), |it| it.as_str().parse().ok())?,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_are_read_in_every_usual_spelling_but_not_from_names() {
        let source = "int a[100'005], x17 = 2e5 + 1, m = 1LL << 20, inf = 0x3f; n = 10**9; 1e99, 100005, 10**9+7";
        assert_eq!(
            constants_in(source),
            [100_005, 200_000, 1 << 20, 63, 1_000_000_000, 1_000_000_007]
        );
    }

    #[test]
    fn words_are_read_from_literals_of_both_kinds() {
        let source = "if w in ('north', \"suoth\") or c == 'x': print(\"no way\", 'north')";
        assert_eq!(words_in(source), ["north", "suoth", "x", "no", "way"]);
    }
}
