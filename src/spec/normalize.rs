//! From LaTeX, HTML and what browsers copy to the plain notation.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

use super::token;

/// Commands and their plain form. The longest that matches wins, since pasted text often lacks the
/// blank after one.
#[rustfmt::skip]
const COMMANDS: &[(&str, &str)] = &[
    ("le", "<="), ("leq", "<="), ("leqq", "<="), ("leqslant", "<="), ("lt", "<"),
    ("ge", ">="), ("geq", ">="), ("geqq", ">="), ("geqslant", ">="), ("gt", ">"),
    ("ne", "!="), ("neq", "!="), ("not=", "!="), ("not =", "!="), ("equiv", "≡"), ("in", " in "),
    ("times", "*"), ("cdot", "*"), ("ast", "*"), ("div", "/"), ("bmod", "%"), ("mod", " mod "),
    ("pmod", " mod "), ("frac", "frac"), ("dfrac", "frac"), ("tfrac", "frac"),
    ("pm", "±"), ("gcd", "gcd"), ("min", "min"), ("max", "max"), ("sum", "sum"), ("ell", "l"),
    ("dots", "..."), ("ldots", "..."), ("cdots", "..."), ("vdots", "..."), ("ddots", "..."),
    ("dotsc", "..."), ("dotsb", "..."), ("cdot\\cdot\\cdot", "..."),
    ("lfloor", "floor("), ("rfloor", ")"), ("lceil", "ceil("), ("rceil", ")"),
    ("vert", "|"), ("lvert", "|"), ("rvert", "|"), ("mid", "|"), ("lbrace", "{"), ("rbrace", "}"),
    ("lbrack", "["), ("rbrack", "]"), ("prime", "'"),
    ("left", ""), ("right", ""), ("big", ""), ("bigl", ""), ("bigr", ""), ("Big", ""),
    ("displaystyle", ""), ("textstyle", ""), ("limits", ""), ("quad", " "), ("qquad", " "),
    ("space", " "), ("enspace", " "), ("to", "→"), ("notin", " not in "), ("rm", ""), ("it", ""), ("bf", ""), ("tt", ""),
    ("alpha", "α"), ("beta", "β"), ("gamma", "γ"), ("theta", "θ"), ("lambda", "λ"),
    ("implies", "=>"), ("Rightarrow", "=>"),
];

#[rustfmt::skip]
const SYMBOLS: &[(&str, &str)] = &[
    ("≤≦⩽", "<="), ("≥≧⩾", ">="), ("≠", "!="), ("×✕⋅·∙∗", "*"), ("÷∕⁄", "/"), ("−–‐‑", "-"),
    ("…⋯⋮︙‥⋱", "..."), ("∈", " in "), ("∣", "|"), ("∑Σ", "sum "),  ("′", "'"),
    ("⌊", "floor("), ("⌈", "ceil("), ("⌋⌉", ")"), ("、", ","), ("。", "."), ("⇒⟹", "=>"),
    ("$", ""), ("\t", " "),
];

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱᴺᴹᴷᵏᵐ";
const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼᵣᵤᵥ";

/// Patterns and their replacements, applied in order before anything is taken as quoted.
static MARKUP: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    compile(&[
        (r"<h[1-6]>[^<>]*</h[1-6]>", ""),
        (
            r"</?(var|li|ul|ol|p|pre|div|span|strong|em|section|br|hr|h[1-6])( [a-z]+=[^<>]*| ?/)?>",
            "",
        ),
        // No statement multiplies by 105: the exponent was flattened when it was copied.
        (r"(\d ?[×⋅·] ?10)([2-9]|1[0-8])($|[^\d,^])", "$1^{$2}$3"),
        // The blank after a command only ends its name.
        (r"([}\w])\\+[lc]?dots (\w)", "$1...$2"),
        (
            r"(\\+[dt]?frac ?(?:\{(?:[^{}]|\{[^{}]*\})*\}|\w)) ?(\w)",
            "$1{$2}",
        ),
        (r"(\\+[dt]?frac) ?(\w)", "$1{$2}"),
        (r"(min|max) ?\{ ?(\(.*\)) ?\}", "$1$2"),
        (r"\\+boldsymbol ?\{([^{}]*)\}", " $1 "),
        (
            r"\\+(?:text)?color ?\{\w+\} ?\{((?:[^{}]|\{[^{}]*\})*)\}",
            " $1 ",
        ),
        (r"<sub>", "_{"),
        (r"<sup>", "^{"),
        (r"</su[bp]>", "}"),
        (r"</?(code|tt)>", "`"),
        (r"&lt;", "<"),
        (r"&gt;", ">"),
        (r"&(le|ge|ne|times|leq|geq);", r"\$1 "),
        (r"&hellip;", "..."),
        (r"&minus;", "-"),
        (r"&nbsp;", " "),
        (r"&quot;|[“”«»]", "\""),
        (r"&#39;|[‘’]", "'"),
        (r"&amp;", "&"),
        (r"(^|[ (])\*\*([^* ][^*]*)\*\*", "$1$2"),
        (r"\\+(?:texttt|mathtt|tt) ?\{\\*([^{}]+)\}", "`$1`"),
        (r"``([^`]+)``|'`([^`]+)`'", "`$1$2`"),
        (r"\\+[hv]space\*?\{[^{}]*\}", " "),
        (
            r"\\+(?:math(?:rm|it|bf|sf)|text(?:rm|it|bf|sf)?|operatorname|mbox|rm|it|bf) ?\{([^{}]*)\}",
            "$1",
        ),
        (r"\{\\+(?:rm|it|bf) ?([^{}]*)\}", "$1"),
        (r"(\d)(?:\{,\}|\\+,|\u{2009}|\u{202f})(\d{3})", "$1$2"),
        (r"(\d)(?:\{,\}|\\+,|\u{2009}|\u{202f})(\d{3})", "$1$2"),
    ])
});

/// Applied last, to the text between quotations.
static SPACING: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    compile(&[
        (r"\.( ?\.)+|・{2,}|\*{3}", "..."),
        (r" +", " "),
        (r" ?_ ", "_"),
        (r" _", "_"),
        (r"(\d) ?\^ ?(\{?) ?- ?", "$1^$2-"),
        (r"\{(\d+)\}\^", "$1^"),
        (r"sum_\{1 ?<= ?i ?<= ?(\w+)\}", "sum_{i=1}^{$1}"),
        (r"=<", "<="),
        (r"==", "="),
    ])
});

pub(super) fn compile<T: Copy>(table: &[(&str, T)]) -> Vec<(Regex, T)> {
    let compile = |&(pattern, value): &(&str, T)| (regex(pattern), value);
    table.iter().map(compile).collect()
}

pub(super) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is a constant")
}

fn replace_all(mut text: String, table: &[(Regex, &str)]) -> String {
    for (pattern, replacement) in table {
        text = pattern.replace_all(&text, *replacement).into_owned();
    }
    text
}

/// One line in the plain notation. Quoted text and alphabets such as `[$^]` are left as they are.
pub(crate) fn normalize(line: &str) -> String {
    let mut line: String = line.nfc().collect();
    if line.contains(|character: char| "<&\\*`".contains(character) || !character.is_ascii()) {
        line = replace_all(line, &MARKUP);
    }
    let (mut result, mut plain) = (String::new(), String::new());
    let mut rest = line.trim();
    while let Some(character) = rest.chars().next() {
        if let Some(length) = verbatim_length(rest, &plain) {
            result += &tidy(&std::mem::take(&mut plain));
            let (verbatim, after) = rest.split_at(length);
            result += verbatim;
            rest = after;
        } else if let Some(code) = code_span(rest) {
            plain += &normalize(code);
            rest = &rest[code.len() + 2..];
        } else if character == '\\' {
            rest = command(rest.trim_start_matches('\\'), &mut plain);
        } else {
            rest = symbol(character, rest, &mut plain);
        }
    }
    (result + &tidy(&plain)).trim().to_owned()
}

fn code_span(text: &str) -> Option<&str> {
    text.strip_prefix('`')?
        .split_once('`')
        .map(|(code, _)| code)
}

fn verbatim_length(text: &str, before: &str) -> Option<usize> {
    if text.starts_with('[') && before.trim_end().ends_with(" in") {
        let end = text.rfind(']')?;
        return (!is_interval(&text[1..end])).then_some(end + 1);
    }
    let is_prime = text.starts_with('\'')
        && before.ends_with(|last: char| token::is_letter(last) || last == '\'');
    let is_formula = code_span(text).is_some_and(|code| {
        code.contains(char::is_alphanumeric) && code.contains(['_', '<', '>', '=', '≤', '(', '^'])
    });
    let mut rest = text;
    (!is_prime && !is_formula && token::quoted(&mut rest).is_ok()).then(|| text.len() - rest.len())
}

/// Whether the text between square brackets reads as `1, N` rather than as an alphabet.
pub(super) fn is_interval(inside: &str) -> bool {
    inside.split_once(',').is_some_and(|(low, high)| {
        let is_number = low
            .trim_start_matches('-')
            .starts_with(|first: char| first.is_ascii_digit())
            && !low.contains(['\\', ' '])
            && !low[1..].contains('-');
        !high.is_empty() && (is_number || high.starts_with(' '))
    })
}

/// Translates what follows a backslash, and returns the rest.
fn command<'a>(text: &'a str, plain: &mut String) -> &'a str {
    let known = COMMANDS.iter().filter(|(name, _)| text.starts_with(name));
    if let Some((name, replacement)) = known.max_by_key(|(name, _)| name.len()) {
        *plain += replacement;
        return &text[name.len()..];
    }
    match text.chars().next() {
        Some(' ' | ',' | ';' | ':') => plain.push(' '),
        Some('(' | ')' | '!') => {}
        Some(letter) if letter.is_alphabetic() => {
            plain.push('\\');
            return text;
        }
        Some(escaped) if escaped.is_ascii() => plain.push(escaped),
        _ => return text,
    }
    &text[1..]
}

/// Translates the character that starts the text, and returns the rest.
fn symbol<'a>(character: char, text: &'a str, plain: &mut String) -> &'a str {
    for (script, opening) in [(SUPERSCRIPTS, "^{"), (SUBSCRIPTS, "_{")] {
        if script.contains(character) {
            let rest = text.trim_start_matches(|next| script.contains(next));
            let run: String = text[..text.len() - rest.len()].nfkc().collect();
            *plain += &format!("{opening}{}}}", run.replace('−', "-"));
            return rest;
        }
    }
    match SYMBOLS
        .iter()
        .find(|(symbols, _)| symbols.contains(character))
    {
        Some((_, replacement)) => *plain += replacement,
        None if crate::text::is_zero_width(character) => {}
        None => plain.extend(std::iter::once(character).nfkc()),
    }
    &text[character.len_utf8()..]
}

fn tidy(plain: &str) -> String {
    let text = join_thousands(&replace_all(plain.to_owned(), &SPACING));
    let spaced = super::regex!(r"\b\d{{1,3}}(,? \d{{3}})*,? 0\d\d(,? \d{{3}})*\b");
    let text = spaced.replace_all(&text, |found: &Captures<'_>| {
        found[0].replace([' ', ','], "")
    });
    if text.is_ascii() {
        return text.into_owned();
    }
    let korean = super::regex!(
        r"(\d+|\s|^)(십|백|천)?(만|억)( ?(?:보다|이하|이상|미만|[을를] ?넘|개|까지|이다|[),<]|$))"
    );
    korean.replace_all(&text, korean_number).into_owned()
}

/// `10만`, `백만` and `1억`.
fn korean_number(found: &Captures<'_>) -> String {
    let zeros = |group| {
        let unit = found.get(group).map_or("", |unit| unit.as_str());
        [("십", 1), ("백", 2), ("천", 3), ("만", 4), ("억", 8)]
            .iter()
            .find(|own| own.0 == unit)
            .map_or(0, |own| own.1)
    };
    let digits = if found[1].trim().is_empty() {
        " 1"
    } else {
        &found[1]
    };
    format!("{digits}{}{}", "0".repeat(zeros(2) + zeros(3)), &found[4])
}

/// `100,000` is one number, but `{1,100}` and `min(5,100)` hold two.
fn join_thousands(text: &str) -> String {
    static GROUPED: LazyLock<Regex> = LazyLock::new(|| regex(r"\d+(,\d+)+"));
    static OPEN_LIST: LazyLock<Regex> =
        LazyLock::new(|| regex(r"([{\[][^}\]]*|(min|max|count|[=_] ?)\([^()]*|_)$"));
    let join = |found: &Captures<'_>| {
        let groups: Vec<&str> = found[0].split(',').collect();
        let start = found.get(0).map_or(0, |whole| whole.start());
        let is_grouped = groups[0].len() <= 3
            && !groups[0].starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
        let has_leading_zero = groups[1..].iter().any(|group| group.starts_with('0'));
        if is_grouped && (has_leading_zero || !OPEN_LIST.is_match(&text[..start])) {
            groups.concat()
        } else {
            found[0].to_owned()
        }
    };
    GROUPED.replace_all(text, join).into_owned()
}
