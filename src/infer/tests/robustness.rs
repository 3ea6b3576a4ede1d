//! Examples as they really come, and examples that make no sense.

use std::collections::BTreeSet;

use rand::RngExt;

use crate::format::size;
use crate::infer::shrink::infer;
use crate::infer::{Strictness, shrinker};
use crate::random::random_at;

fn owned(examples: &[&str]) -> Vec<String> {
    examples.iter().map(|&example| example.to_owned()).collect()
}

fn shrunk(
    examples: &[&str],
    failing: &str,
    strictness: Strictness,
    fails: fn(&str) -> bool,
) -> String {
    let mut shrinker = shrinker(&owned(examples), failing, strictness);
    let mut best = failing.to_owned();
    while let Some(offer) = shrinker.propose() {
        if fails(&offer) {
            shrinker.accept();
            best = offer;
        }
    }
    best
}

#[test]
fn stray_blanks_and_line_ends_change_nothing() {
    let clean = infer(
        &owned(&["3\n5 1 5\n", "2\n9 7\n"]),
        Strictness::LikeExamples,
    );
    let typed = infer(
        &owned(&["3 \r\n 5  1 5 \r\n\r\n", "2\n9\t7"]),
        Strictness::LikeExamples,
    );
    assert_eq!(typed.schema.format, clean.schema.format);
    assert!(clean.allows("2 \n5 1"));
    assert!(!clean.allows("2\n5 1 1\n"));
}

#[test]
fn an_empty_list_may_end_an_input() {
    let inferred = infer(
        &owned(&["0\n", "2\n4 9\n", "3\n1 7 7\n"]),
        Strictness::LayoutOnly,
    );
    assert!(inferred.allows("0") && inferred.allows("0\n\n") && inferred.allows("1\n-50\n"));
    assert!(!inferred.allows("1\n"));
}

#[test]
fn a_length_counts_characters_and_not_bytes() {
    let examples = ["3\n가나다\n", "5\n다다가나가\n", "4\n나나가가\n"];
    let fails = |input: &str| input.matches('다').count() == 2;
    assert_eq!(
        shrunk(&examples, examples[1], Strictness::LikeExamples, fails),
        "2\n다다\n"
    );
}

#[test]
fn a_failing_input_unlike_the_examples_is_one_of_them() {
    let fails = |input: &str| input.contains("-900");
    let examples = ["3\n5 1 5\n", "2\n9 7\n"];
    let result = shrunk(
        &examples,
        "4\n3 -900 8 1\n",
        Strictness::LikeExamples,
        fails,
    );
    assert_eq!(result.split_whitespace().count(), 3, "{result}");
}

#[test]
fn with_a_validator_a_wrong_layout_is_no_end() {
    // One example hides that the first line is a list.
    let fails = |input: &str| input.contains('7');
    assert_eq!(shrunk(&[], "9 8 7\n", Strictness::LayoutOnly, fails), "7\n");
}

#[test]
fn no_text_upsets_inference_or_the_shrinker() {
    let numbers = "0 1 2 3 -1 4611686018427387903 -9999999999999999999 07 1.5 -0.0 a ab 가";
    let blanks = [" ", " ", " ", "\n", "\n", "\n", "\r\n", "\t", "\r"];
    let pieces: Vec<&str> = numbers.split(' ').chain(blanks).collect();
    let mut offers = BTreeSet::new();
    for index in 0..100 {
        let mut random = random_at(1, index);
        let mut text = || -> String {
            let length = random.random_range(0..24);
            (0..length)
                .map(|_| pieces[random.random_range(0..pieces.len())])
                .collect()
        };
        let examples: Vec<String> = (0..=index % 3).map(|_| text()).collect();
        for strictness in [Strictness::LayoutOnly, Strictness::LikeExamples] {
            let inferred = infer(&examples, strictness);
            for example in &examples {
                assert!(inferred.allows(example), "{example:?}");
            }
            let mut shrinker = shrinker(&examples, &examples[0], strictness);
            for offer in std::iter::from_fn(|| shrinker.propose()).take(40) {
                assert!(size(&offer) < size(&examples[0]), "{examples:?} {offer:?}");
                offers.insert(offer);
            }
        }
    }
    assert!(offers.len() > 1000);
}

#[test]
fn with_a_validator_queries_shrink_by_their_indices() {
    let examples: Vec<String> = (0..16)
        .map(|index| {
            let mut random = random_at(4, index);
            let n = random.random_range(20..30);
            let values = (0..n).map(|_| random.random_range(-500..=500).to_string());
            let header = format!("{n} 20\n{}\n", values.collect::<Vec<_>>().join(" "));
            let query = |line| match (line % 2, random.random_range(1..=n)) {
                (0, at) => format!("1 {at} {}\n", random.random_range(-500..=500)),
                (_, left) => format!("2 {left} {}\n", random.random_range(left..=n)),
            };
            header + &(0..20).map(query).collect::<String>()
        })
        .collect();
    // As a validator would, this passes over candidates whose counts are wrong.
    let fails = |input: &str| {
        let lines: Vec<&str> = input.lines().collect();
        let [header, values, queries @ ..] = &lines[..] else {
            return false;
        };
        *header == format!("{} {}", values.split(' ').count(), queries.len())
            && queries.iter().all(|query| query.split(' ').count() == 3)
            && queries.iter().any(|query| query.starts_with("2 "))
    };
    let borrowed: Vec<&str> = examples.iter().map(String::as_str).collect();
    let result = shrunk(&borrowed, borrowed[0], Strictness::LayoutOnly, fails);
    assert_eq!(result.split_whitespace().count(), 6, "{result}");
}
