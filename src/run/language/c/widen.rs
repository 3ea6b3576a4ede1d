//! Rewriting a C or C++ source with 64-bit integers.

use crate::run::source::{Source, pattern};

pub(super) fn integers(source: &mut Source) {
    // `main` and the types that are not 32 bits wide are matched too, to be left alone.
    let types = pattern!(concat!(
        r"\b(?:(?:int|signed|int32_t)\s+main\s*\([^)]*\)|#\s*define\s+int\b|operator\s*(?:\+\+|--)\s*\(\s*int",
        r"|(?:(?:un)?signed\s+)?(?:long|short|char|__int128)(?:\s+(?:long|int|unsigned))*\b",
        r"|(unsigned(?:\s+int)?|uint32_t)\b|((?:signed\s+)?int|int32_t)\b)",
    ));
    let code = &source.outline.code;
    let is_defined = |at: usize| code[..at].trim_end().ends_with("define");
    let mut edits: Vec<_> = (types.captures_iter(code))
        .filter_map(|found| {
            // Unlike `long long`, these also parse in a cast such as `int(x)`.
            let unsigned = found.get(1).map(|it| (it.range(), "__typeof__(0ULL)"));
            unsigned.or(found.get(2).map(|it| (it.range(), "__typeof__(0LL)")))
        })
        .filter(|(range, _)| !is_defined(range.start))
        .collect();
    if edits.is_empty() {
        return;
    }
    let is_in_string = |at: usize| code.as_bytes()[at] != b'%';
    let conversions = pattern!(r"%%|%[-+]?\d*([du])").captures_iter(&source.text);
    edits.extend(conversions.filter_map(|found| {
        let letter = found.get(1)?.start();
        is_in_string(found.get(0)?.start()).then_some((letter..letter, "ll"))
    }));
    edits.sort_by_key(|(range, _)| range.start);
    source.edit(&edits);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::source::Syntax;

    #[test]
    fn only_32_bit_types_and_their_conversions_change() {
        let before = r#"typedef long long int ll; unsigned char c; unsigned u; vector<int> v;
int main(int argc, char **argv) { int a = int(u) %d; printf("%3d%%d int %lld", a, 1LL); }"#;
        let after = r#"typedef long long int ll; unsigned char c; __typeof__(0ULL) u; vector<__typeof__(0LL)> v;
int main(int argc, char **argv) { __typeof__(0LL) a = __typeof__(0LL)(u) %d; printf("%3lld%%d int %lld", a, 1LL); }"#;
        let mut source = Source::new(before.to_owned(), &Syntax::C);
        integers(&mut source);
        assert_eq!(source.text, after);
    }
}
