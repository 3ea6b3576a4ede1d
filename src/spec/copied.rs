//! Undoes what a browser does to rendered formulas when they are copied: it puts subscripts and
//! exponents on lines of their own, flattens them, or gives each formula two or three times.

use regex_lite::Captures;

use super::normalize::normalize;
use super::pattern::regex;

/// KaTeX puts this after every subscript.
const ZERO_WIDTH_SPACE: char = '\u{200b}';
/// What may stand around a formula in a sentence.
const EDGES: [char; 6] = ['(', ')', ',', '.', ';', ':'];
/// Finding where the copies meet takes quadratic time.
const MAX_COPIED_BYTES: usize = 400;

/// The lines as the page showed them, each with the number of the line at which it starts.
pub(crate) fn restore_lines(text: &str) -> Vec<(usize, String)> {
    const SIGNS: [char; 5] = ['≤', '≦', '≠', '<', '\\'];
    let mut lines = join_scripts(&text.lines().collect::<Vec<_>>());
    let mut is_repeated = false;
    for (_, line) in lines.iter_mut().filter(|(_, line)| line.contains(SIGNS)) {
        if let Some(once) = single_copy(line) {
            (*line, is_repeated) = (once, true);
        }
        let mut words = line.split(' ').filter(|word| word.contains(SIGNS));
        is_repeated |= words.any(|word| single_copy(word.trim_matches(EDGES)).is_some());
    }
    // A word such as `NNN` is a copy only if the page is known to repeat its formulas.
    for (_, line) in lines
        .iter_mut()
        .filter(|(_, line)| is_repeated && !line.starts_with('#'))
    {
        let once = |word: &str| {
            let core = word.trim_matches(EDGES);
            let is_formula = core.contains(SIGNS)
                || core.contains(['_', '…', '⋮', '⋅', '−'])
                || core.len() >= 2
                    && core.chars().all(char::is_alphanumeric)
                    && (core.len() <= 4 || core.starts_with('1'));
            let once = is_formula.then(|| single_copy(core)).flatten();
            once.map_or_else(|| word.to_owned(), |once| word.replacen(core, &once, 1))
        };
        *line = line.split(' ').map(once).collect::<Vec<_>>().join(" ");
    }
    lines
}

fn join_scripts(lines: &[&str]) -> Vec<(usize, String)> {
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
                && regex!(r"([≤≦≥×⋅−]|[a-z] ) ?(10|2) ?$").is_match(&piece)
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

/// Whether the text was rendered, as its signs show, and yet has no exponent.
pub(crate) fn is_flattened(text: &str) -> bool {
    text.contains(['≤', '≦']) && !text.contains("<sup") && !regex!(r"[\^⁰¹²³⁴-⁹]").is_match(text)
}

/// Reads the `105` of a flattened text as 10^5: statements almost never have such a number. Returns
/// each power with the number that it was.
pub(crate) fn restore_powers(text: &mut String) -> Vec<(String, String)> {
    let numbers = regex!(r#"(< ?|[\w.^{{"`]?)\b(10([2-9]|1[0-8])|2(1[5-9]|[2-6]\d))\b( ?- ?1\b)?"#);
    let mut powers = Vec::new();
    let restore = |found: &Captures<'_>| {
        let (before, after) = (&found[1], found.get(5).map_or("", |after| after.as_str()));
        let is_binary = !before.is_empty()
            || !after.is_empty()
            || [
                "216", "218", "220", "230", "231", "232", "260", "262", "263",
            ]
            .contains(&&found[2]);
        let power = match found.get(3) {
            _ if !before.is_empty() && !before.starts_with('<') => return found[0].to_owned(),
            Some(exponent) => format!("10^{}", exponent.as_str()),
            None if is_binary => format!("2^{}", &found[4]),
            None => return found[0].to_owned(),
        };
        powers.push((power.clone(), found[2].to_owned()));
        format!("{before}{power}{after}")
    };
    let restored = numbers.replace_all(text, restore);
    let halves = regex!(r"(\w\)|(?:floor|ceil)\([a-z])2\b").replace_all(&restored, "$1/2");
    *text = regex!(r"(sum of (?:values )?[a-z])([23])\b")
        .replace_all(&halves, "$1^$2")
        .into_owned();
    powers
}

/// A line of a spec, with a note if it has one of the powers that were restored.
pub(crate) fn note_powers(line: &str, powers: &[(String, String)]) -> String {
    let flat = |found: &Captures<'_>| match powers.iter().find(|(power, _)| *power == found[0]) {
        Some((_, number)) => number.clone(),
        None => found[0].to_owned(),
    };
    match regex!(r"\*?\b\d+\^\d+").replace_all(line, flat) {
        flat if flat == line || line.contains("  # ") => line.to_owned(),
        flat => {
            let reason = tr!(
                "the copied text had lost its exponent",
                "복사한 글에서 사라진 지수를 되살렸습니다"
            );
            format!("{line}  # note: {reason}; safe if {flat}")
        }
    }
}

/// Gives back their subscripts to `a1, ..., an` and `ai`, in all normalized lines of one text. In a
/// spec, only dots show that a name is a list's, since `hi` may be a name of its own.
pub(crate) fn restore_subscripts(lines: &mut [&mut String], is_prose: bool) {
    let dotted = regex!(
        r"\b([A-Za-z]{{1,5}}?)(?:i,?)?[012](?:,\d)?(?:[,< =+]+[A-Za-z]+(?:i,?)?\d(?:,\d)?)*[,< =+]*\.\.\."
    );
    let indexed =
        regex!(r"[<=|] ?([A-Za-z])[ij]\b|\b([A-Za-z])[ij](?:,j|j)? ?(?:[,<>!|]|in [{{\[])");
    let mut lists: Vec<String> = Vec::new();
    for line in lines.iter().filter(|line| !line.contains('_')) {
        let found = dotted
            .captures_iter(line)
            .chain(indexed.captures_iter(line).filter(|_| is_prose));
        lists.extend(
            found.filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str().to_owned())),
        );
    }
    let next = regex!(r"^([A-Za-z])i(-1)? ?(<=?|>=?|!=) ?([A-Za-z])i(\+1)?\b");
    let element = regex!(
        r"(\.\.\.[,< =+]*)?\b([A-Za-z]+?)((?:[ij]|\d+)(?:,?j|,\d|,[a-z]\b)?|\d?[A-Za-z](?:,[a-z])?)\b([-+]\d\b)?"
    );
    for line in lines.iter_mut().filter(|line| !line.contains('_')) {
        let restore = |found: &Captures<'_>| {
            let [dots, base, subscript, offset] =
                [1, 2, 3, 4].map(|group| found.get(group).map_or("", |group| group.as_str()));
            let is_index =
                subscript.starts_with(|first: char| "ij".contains(first) || first.is_ascii_digit());
            let before = &line[..found.get(0).map_or(0, |whole| whole.start())];
            // In `ai < ai+1` the 1 is part of the subscript, or the rule would always hold.
            let is_neighbour = line.contains(&format!("{base}{subscript}<"))
                || line.contains(&format!("{base}{subscript} <"))
                || before.contains(&format!("{base}{subscript}"));
            match subscript.split_once(',') {
                _ if !lists.iter().any(|list| list == base) || !is_index && dots.is_empty() => {
                    found[0].to_owned()
                }
                Some((index, other))
                    if dots.is_empty() && other != "j" && !other.starts_with(char::is_numeric) =>
                {
                    format!("{base}_{index},{other}{offset}")
                }
                _ if !dots.is_empty() || is_neighbour && !offset.is_empty() => {
                    format!("{dots}{base}_{{{subscript}{offset}}}")
                }
                _ if subscript.len() == 1 => format!("{base}_{subscript}{offset}"),
                _ => format!("{base}_{{{subscript}}}{offset}"),
            }
        };
        let neighbours = |found: &Captures<'_>| {
            let [back, on] =
                [2, 5].map(|group| found.get(group).map_or("", |group| group.as_str()));
            if found[1] == found[4] {
                format!("{0}_{{i{back}}} {1} {0}_{{i{on}}}", &found[1], &found[3])
            } else {
                found[0].to_owned()
            }
        };
        let restored = if lists.is_empty()
            || next.is_match(line) && next.replace(line, neighbours) != **line
        {
            next.replace(line, neighbours)
        } else {
            element.replace_all(line, restore)
        };
        // After `a0, ..., an-1`, `an-1` is that last value.
        let restored = match regex!(r"\.\.\.,(\w)_\{{(\w-1)\}}").captures(&restored) {
            Some(last) => restored.replace(&format!("{}{}", &last[1], &last[2]), &last[0][4..]),
            None => restored.to_string(),
        };
        // The last value of a row that has a length of its own: `si,ki`.
        let last = regex!(r"_\{{i\}},(\w)_i\b").replace_all(&restored, "_{i,${1}_i}");
        **line = regex!(r"\bsum i=1([A-Za-z])([A-Za-z])_?i\b")
            .replace_all(&last, "sum_{i=1}^{$1} ${2}_i")
            .into_owned();
    }
}
