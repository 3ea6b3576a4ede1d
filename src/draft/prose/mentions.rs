//! The names of variables in a sentence.

use std::ops::Range;

use crate::spec::regex;

/// A name as a statement writes it: `N`, `A_i`, `x_1` or `x1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in super::super) struct Mention {
    pub letters: String,
    pub subscript: String,
    pub place: Range<usize>,
}

impl Mention {
    /// Whether the subscript is a number, which may tell two variables apart, as in `x_1 x_2`.
    pub(in super::super) fn is_numbered(&self) -> bool {
        self.subscript.parse::<u8>().is_ok()
    }

    pub(in super::super) fn is_index(&self) -> bool {
        matches!(self.letters.as_str(), "i" | "j") && self.subscript.is_empty()
    }
}

/// All that could be names, in formulas too.
pub(in super::super) fn mentions(text: &str) -> Vec<Mention> {
    let pattern = regex!(
        r#"`[^`]*`|'[^' ]+'|"[^"]*"|([A-Za-z]+)(?:_\{{([^{{}}]*(?:\{{[^{{}}]*\}})?)\}}|_(\w)|(\d)\b)?"#
    );
    // Quoted names such as `u v` show the form of a line. Other quoted text is data.
    let unquoted = regex!(r#"[`'"]((?:\d )?[A-Za-z](?:_\w)?(?: [A-Za-z](?:_\w)?)+)[`'"]"#)
        .replace_all(text, " $1 ");
    let found = pattern.captures_iter(&unquoted).filter_map(|found| {
        let (place, mut letters) = (found.get(0)?.range(), found.get(1)?.as_str());
        let subscript = found.get(2).or(found.get(3)).or(found.get(4));
        let mut subscript = subscript.map_or("", |subscript| subscript.as_str());
        let is_english_word = subscript.is_empty() && is_english_word(text, letters, &place);
        // A copy from a browser loses the subscript of `A_i`.
        if subscript.is_empty() && letters.len() == 2 && letters.ends_with('i') {
            (letters, subscript) = letters.split_at(1);
        }
        (letters.len() <= 2 && !is_english_word).then(|| Mention {
            letters: letters.to_owned(),
            subscript: subscript.replace(' ', ""),
            place,
        })
    });
    found.collect()
}

fn is_english_word(text: &str, letters: &str, place: &Range<usize>) -> bool {
    let (before, after) = (&text[..place.start], &text[place.end..]);
    let is_article = (letters == "a" || (letters == "A" && before.is_empty()))
        && regex!(r"^ [a-z]{{2}}").is_match(after)
        && !regex!(r"^ (and|is|or|to)\b").is_match(after);
    let short_words =
        regex!(r"(?i)^(a[nst]|b[ey]|do|go|he|i[dfnst]|no|o[fnr]|so|t[ho]|up|we|[ckmn]m|kg|ml)$");
    let is_unit =
        before.ends_with(|last: char| last.is_ascii_digit()) && matches!(letters, "m" | "g");
    let is_code = after.starts_with(|next: char| next.is_ascii_digit());
    is_article
        || is_code
        || is_unit
        || short_words.is_match(letters)
        || regex!(r"(['\\]|[a-z]\.)$").is_match(before)
}

/// Whether the name is used to count or to compare with, as in `N개의 줄` or `N lines`, so that it is
/// not what the sentence speaks of.
pub(super) fn is_amount(text: &str, mention: &Mention) -> bool {
    let (before, after) = (&text[..mention.place.start], &text[mention.place.end..]);
    let follows = regex!(
        r"^ ?([-+*] ?\w|-th|(개|번|째|줄|행|열|칸|명|장|자리|글자|보다|이하|이상|미만|까지|부터|가지|쌍|[을를] ?넘))|^ (lines|rows|columns|integers|numbers|characters|words|space|test|positive|distinct|non)"
    );
    let precedes =
        regex!(r"([-+*^] ?|\d|길이가 |최대 |\b(than|length|most|exceed|to|between \S+ and) )$");
    (follows.is_match(after) && !after.starts_with("번호")) || precedes.is_match(before)
}
