//! Bounds that a sentence states in words, such as "100 이하의 자연수" or "between 1 and 100".

use std::ops::Range;

use regex_lite::Regex;

use super::mentions::{Mention, is_amount, mentions};
use super::sentences::AMOUNT;
use crate::spec::regex;

const UNIT: &str = r" ?(?:개|글자|자리|자|명|줄|원|[ck]?m|k?g|초|분|일|번|장|칸|점|년|회)? ?";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in super::super) enum Limit {
    AtLeast(String),
    Above(String),
    AtMost(String),
    Below(String),
    /// The remainder by 2.
    Parity(u8),
}

/// What one clause says of one subject.
#[derive(Clone, Debug, Default)]
pub(in super::super) struct Claim {
    pub names: Vec<Mention>,
    /// The words of the subject, which is all that there is to go by without names.
    pub subject: String,
    pub limits: Vec<Limit>,
    pub is_absolute: bool,
    /// It limits how many there are, and not their values.
    pub counts_things: bool,
    /// It limits a number of characters or digits.
    pub is_length: bool,
    pub is_sum: bool,
}

type Reading = fn(String, String) -> Vec<Limit>;

/// Earlier patterns win where two overlap.
fn phrases() -> [(&'static Regex, Reading); 18] {
    use Limit::{Above, AtLeast, AtMost, Below, Parity};
    let both: Reading = |low, high| vec![AtLeast(low), AtMost(high)];
    [
        (
            regex!(r"({AMOUNT}){UNIT}(?:부터|에서|[과와]) ?({AMOUNT}){UNIT}(?:까지|사이)"),
            both,
        ),
        (
            regex!(r"({AMOUNT}) ?<= ?[가-힣][가-힣 ,]*<= ?({AMOUNT})"),
            both,
        ),
        (regex!(r"({AMOUNT}) ?~ ?({AMOUNT})"), both),
        (
            regex!(r"(?:구간|범위는?|range|interval) \[({AMOUNT}), ?({AMOUNT})\]"),
            both,
        ),
        (
            regex!(r"(?:between|from) ({AMOUNT}) (?:and|to|through) ({AMOUNT})"),
            both,
        ),
        (
            regex!(
                r"({AMOUNT}){UNIT}(?:보다는? ?(?:(?:작|적|짧)거나 ?같|같거나 ?작|크지 ?않)|이하|이내|[을를이가]? ?(?:넘지|넘어가지|초과하지))"
            ),
            |high, _| vec![AtMost(high)],
        ),
        (
            regex!(
                r"(?:최대 ?|최[댓대]값은 |많아야 |at most |up to |not? (?:more|greater|larger|longer) than |not exceed(?:ing)? |less than or equal to )({AMOUNT}){UNIT}"
            ),
            |high, _| vec![AtMost(high)],
        ),
        (
            regex!(
                r"({AMOUNT}){UNIT}(?:보다는? ?(?:(?:크|많|길)거나 ?같|같거나 ?[크큰]|작지 ?않)|이상)"
            ),
            |low, _| vec![AtLeast(low)],
        ),
        (
            regex!(
                r"(?:최소 ?|적어도 |at least |not? (?:less|fewer|smaller) than |greater than or equal to )({AMOUNT})"
            ),
            |low, _| vec![AtLeast(low)],
        ),
        (
            regex!(r"({AMOUNT}){UNIT}(?:보다는? ?(?:작|적|짧)|미만)"),
            |high, _| vec![Below(high)],
        ),
        (
            regex!(r"(?:less|smaller|fewer) than ({AMOUNT})"),
            |high, _| vec![Below(high)],
        ),
        (
            regex!(r"({AMOUNT}){UNIT}(?:보다는? ?[크큰]|초과)"),
            |low, _| vec![Above(low)],
        ),
        (regex!(r"(?:greater|larger) than ({AMOUNT})"), |low, _| {
            vec![Above(low)]
        }),
        (
            regex!(r"음이 아닌|음수가 아닌|non-?negative|자연수 또는 0|0 또는 자연수"),
            |_, _| vec![AtLeast("0".into())],
        ),
        (
            regex!(r"자연수|양의 ?정수|양수|\bpositive"),
            |_, _| vec![AtLeast("1".into())],
        ),
        (regex!(r"0 또는 1|0과 1로|either 0 or 1"), |_, _| {
            vec![AtLeast("0".into()), AtMost("1".into())]
        }),
        (
            regex!(r"홀수(?:이|인|다|로)|\b(?:is|an) odd"),
            |_, _| vec![Parity(1)],
        ),
        (
            regex!(r"짝수(?:이|인|다|로)|\b(?:is|an) even"),
            |_, _| vec![Parity(0)],
        ),
    ]
}

pub(in super::super) fn claims(sentence: &str) -> Vec<Claim> {
    let mut found: Vec<(Range<usize>, Vec<Limit>)> = Vec::new();
    for (pattern, reading) in phrases() {
        for phrase in pattern.captures_iter(sentence) {
            let place = phrase.get(0).map_or(0..0, |whole| whole.range());
            let amount = |group| {
                phrase
                    .get(group)
                    .map_or("", |amount| amount.as_str())
                    .to_owned()
            };
            let is_free = found
                .iter()
                .all(|(other, _)| other.end <= place.start || place.end <= other.start);
            // "1번부터 N번까지" numbers the things that follow, and "두 번 이상" counts occurrences.
            let is_numbering = regex!(r"번 ?(부터|이상)|줄 ?까지").is_match(&phrase[0])
                && !sentence.contains("번호");
            if is_free && !is_numbering {
                found.push((place, reading(amount(1), amount(2))));
            }
        }
    }
    found.sort_by_key(|(place, _)| place.start);
    let mut claims: Vec<Claim> = Vec::new();
    let mut end = 0;
    for (place, limits) in found {
        let (before, phrase) = (&sentence[end..place.start], &sentence[place.clone()]);
        end = place.end;
        let has_own_name = claims
            .last()
            .is_some_and(|claim| !claim.names.is_empty() && claim.subject.is_empty());
        match subject(before) {
            Some(subject) => claims.push(Claim::about(subject)),
            None if claims.is_empty() || has_own_name => claims.push(Claim::default()),
            None => {}
        }
        let Some(claim) = claims.last_mut() else {
            continue;
        };
        let after = &sentence[place.end..];
        let named = names_after(after);
        if !named.is_empty() {
            (claim.names, claim.subject) = (named, String::new());
        }
        claim.limits.extend(limits);
        claim.is_absolute |= regex!(r"절[댓대]값|absolute value").is_match(before);
        claim.counts_things |= regex!(r"\d ?(개|줄|명)").is_match(phrase)
            || regex!(r"^ ?(lines|test cases|numbers|integers)").is_match(after);
        claim.is_length |= regex!(r"\d ?(글자|자리|자)").is_match(phrase)
            || regex!(r"^ ?(characters|letters|digits)").is_match(after)
            || regex!(r"길이|length").is_match(before);
    }
    claims
}

impl Claim {
    fn about(subject: &str) -> Self {
        let names = mentions(subject).into_iter();
        Self {
            names: names
                .filter(|name| !is_amount(subject, name) && !name.is_index())
                .collect(),
            subject: subject.to_owned(),
            is_sum: regex!(r"(합|총합|합계)$|\b(sum|total)\b").is_match(subject),
            ..Self::default()
        }
    }
}

/// The subject that the text before a bound brings up, if it brings up a new one.
fn subject(before: &str) -> Option<&str> {
    // An opening bracket straight after a name, as in `N(100 이하)`.
    if let Some(named) = regex!(r"(\b[A-Za-z](?:_\w)?) ?\($").captures(before) {
        return named.get(1).map(|name| name.as_str());
    }
    let topics = regex!(
        r"(\S+) ?(?:은|는|의 범위가|길이가|값이)(?: |,|$)| (?:is|are|will be|does|do|has|contains?|consists?) "
    );
    // The same endings turn verbs into adjectives, and mark places.
    let not_nouns = regex!(
        r"(하|되|있|없|않|넘|같|작|적|많|높|낮|짧|지|내|오|가|잇|또|에|에서|로|보다|부터|이)$"
    );
    let is_topic = |topic: &regex_lite::Captures| {
        topic.get(1).is_none_or(|word| {
            !not_nouns.is_match(word.as_str())
                || regex!(r"(길이|높이|넓이|나이|깊이|차이)$").is_match(word.as_str())
        })
    };
    let topic = topics.captures_iter(before).filter(is_topic).last()?;
    let end = topic
        .get(1)
        .map_or(topic.get(0)?.start(), |word| word.end());
    let clause_starts =
        regex!(r"(?:[고며]|는데|줄에는?|단),? |\(|, (?:and|where) ").find_iter(&before[..end]);
    Some(&before[clause_starts.last().map_or(0, |start| start.end())..end])
}

/// The names that a bound stands before, as in "100 이하의 자연수 N, M" or "positive integers N and M".
fn names_after(after: &str) -> Vec<Mention> {
    let list = regex!(
        r"^[가-힣]{{0,2}} ?(?:(?:[두세네] (?:개의 )?)?(?:양의 |음이 아닌 )?(?:자연수|정수|실수|수|문자열|integers?|numbers?) )?((?:[A-Za-z]\w*(?:, ?|[과와] ?| and )?)+)"
    );
    let Some(names) = list.captures(after).and_then(|found| found.get(1)) else {
        return Vec::new();
    };
    let all = mentions(after).into_iter();
    all.filter(|name| names.range().contains(&name.place.start) && !is_amount(after, name))
        .collect()
}
