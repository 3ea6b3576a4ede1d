use super::{Reader, TABLE, read};
use crate::spec::oracle::means_the_same;
use crate::spec::{normalize, parse};

#[test]
fn every_phrase_reads_its_example() {
    let mut misses = Vec::new();
    for (name, phrases) in &TABLE.lists {
        for phrase in phrases {
            let Some(example) = phrase.example else {
                assert_eq!(
                    phrase.meaning,
                    Some(""),
                    "a phrase of {name} lacks an example"
                );
                continue;
            };
            // What a phrase only looks ahead at stands after a `¦`.
            let (own, ahead) = example.split_once('¦').unwrap_or((example, ""));
            let text = normalize(&format!("{own}{ahead}"));
            let mut reader = Reader::new(&text);
            let end = Reader::new(&normalize(own)).tokens.len();
            if !reader
                .matches(&phrase.pattern, 0)
                .iter()
                .any(|found| found.end == end)
            {
                misses.push(format!("{name}: {example}"));
            }
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn every_list_has_phrases_or_is_a_kind_of_token() {
    let empty = TABLE.lists.iter().filter(|(_, phrases)| phrases.is_empty());
    let tokens = "a_i 10^{-6} n-1 (x,y) distinct(A) a-z `x` (1,...,N) zzz";
    let reader = Reader::new(tokens);
    for (name, _) in empty {
        assert!(
            (0..=reader.tokens.len()).any(|at| reader.token(name, at).is_some()),
            "<{name}>"
        );
    }
}

const LAYOUT: &str = "N M\nA_1 ... A_N\nS\nU_1 V_1\n...\nU_M V_M\n1 <= U_i, V_i <= N\n";

const SENTENCES: &[&str] = &[
    "N is an even integer between 2 and 50",
    "M is at most 100 and N is odd",
    "S is a string of length N consisting of lowercase letters",
    "S consists of uppercase letters and digits",
    "The sum of A does not exceed 500",
    "The length of S is at least 3 and S consists of digits",
    "All A_i are distinct",
    "A_i is a positive multiple of 3",
    "The absolute value of A_i is less than 70",
    "The graph is connected",
    "The directed graph has no self-loops",
    "N은 100 이하의 짝수이다",
];

/// Words that would change what any of those sentences says.
const CHANGES: &[&str] = &["not", "no", "7", "prime", "rarely", "or", "unless", "if"];

#[test]
fn a_changed_sentence_is_another_spec_or_is_refused() {
    let mut misread = Vec::new();
    for sentence in SENTENCES {
        let spec = |sentence: &str| parse(&format!("{LAYOUT}{sentence}\n"));
        let original = spec(sentence).unwrap_or_else(|error| panic!("{sentence}: {error}"));
        let words: Vec<&str> = sentence.split(' ').collect();
        for (at, change) in (0..words.len())
            .flat_map(|at| CHANGES.iter().map(move |change| (at, change)))
            .step_by(3)
        {
            for skipped in [0, 1] {
                let changed = [&words[..at], &[change], &words[at + skipped..]]
                    .concat()
                    .join(" ");
                // "Lowercase letters or digits" is the same alphabet.
                if changed == *sentence || changed.contains("letters or digits") {
                    continue;
                }
                let is_same = spec(&changed).is_ok_and(|format| means_the_same(&format, &original));
                // In a statement, it may not pass for a harmless remark either.
                let facts = read("sentence", &changed);
                if is_same
                    || facts
                        .iter()
                        .all(|fact| fact.starts_with('.') && fact != ".unread")
                {
                    misread.push(changed);
                }
            }
        }
    }
    assert!(misread.is_empty(), "{misread:#?}");
}
