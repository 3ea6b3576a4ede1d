//! Claimed answers, and several inputs in one text.

use super::built_in::{ALL, FIRE, KEYS, LIGHTS, assert_reads, try_read};
use crate::pasted::Claim;

#[test]
fn a_claimed_answer_is_not_part_of_the_input() {
    let endings = [
        ("ans: 7", Some("7")),
        ("\n7\n", Some("7")),
        ("정답 : 7\n오답 : 8", Some("7")),
        ("내 출력\n8\n정답\n7", Some("7")),
        ("my output: 8\nexpected output: 7", Some("7")),
        ("예제 출력 1\n7", Some("7")),
        ("Sample Output 1: 7", Some("7")),
        ("// answer = 7 (I get 8)", Some("7")),
        ("-> IMPOSSIBLE", Some("IMPOSSIBLE")),
        ("Output:\n7\n9", Some("7 9")),
        ("```\n```\n7\n```", Some("7")),
        ("감사합니다", None),
        ("*/", None),
        ("정답: 7\n출력: 8", Some("7")),
        ("출력: 8\n정답: 7", Some("7")),
        ("출력\n8\n\n예상 출력\n7", Some("7")),
        ("출력: 8 (정답: 7)", Some("7")),
        ("expected 7, got 8", Some("7")),
        ("실행 결과: 8", None),
        ("제 코드는 이렇게 나옵니다\n8", None),
        ("정답은 7입니다", Some("7")),
        ("답이 IMPOSSIBLE이어야 합니다", Some("IMPOSSIBLE")),
        ("The answer should be 7.", Some("7")),
        ("The answer is right on 3 samples.", None),
        ("예제 출력 1 복사\n7", Some("7")),
        ("1번 정답: -1", Some("-1")),
        ("OUTPUT:\n7", Some("7")),
        ("value: 7", Some("7")),
        ("걸린 시간: 120 ms", None),
        ("나와야 하는 값\n7", Some("7")),
        ("-----\n7", Some("7")),
        ("##########\n7", Some("7")),
        ("**********\n7", Some("7")),
        ("=== 정답 ===\n7\n=== 오답 ===\n8", Some("7")),
        ("정답\n----\n**7**", Some("7")),
        ("오답\n```text\n8\n```", None),
        ("==> 7", Some("7")),
        ("=== 2 ===", None),
    ];
    for (problem, clean) in ALL {
        for (ending, claimed) in endings {
            let reading = assert_reads(problem, format!("{clean}{ending}"), clean, "");
            assert_eq!(
                reading.claimed_answer.as_deref(),
                claimed,
                "{problem} {ending:?}"
            );
        }
    }
    let between = KEYS.replace("bc\n", "bc\nans: 1\n\n// second\n") + "ans: 2";
    assert_eq!(
        assert_reads("keys", between, KEYS, "answer")
            .claimed_answer
            .unwrap(),
        "1 2"
    );
}

#[test]
fn several_inputs_are_read_whatever_stands_between_them() {
    let counted_fire = format!("1\n{FIRE}");
    for (problem, pasted, clean, answer) in [
        ("fire", FIRE, FIRE, "3"),
        ("fire", &counted_fire, FIRE, "3"),
        ("keys", KEYS, KEYS, "1 2"),
        ("lights", LIGHTS, LIGHTS, "3"),
    ] {
        let bare = answer.replace(' ', "\n");
        for (above, below, is_claimed) in [
            ("", String::new(), false),
            ("", "\n-----\n".to_owned(), false),
            ("Input: ", String::new(), false),
            ("반례 2\n", "\n".to_owned(), false),
            ("", format!("\n{bare}\n\n"), true),
            ("", format!("-----\n{bare}\n=====\n"), true),
            ("", format!("정답: {answer}\n출력: 9\n"), true),
            ("예제 입력 1\n", format!("예제 출력 1\n{bare}\n"), true),
        ] {
            let text = format!("{above}{pasted}{below}").repeat(3);
            let reading =
                try_read(problem, &text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(reading.inputs, [clean; 3], "{text}");
            let claimed = is_claimed.then(|| [answer; 3].join(" "));
            assert_eq!(reading.claimed_answer, claimed, "{text}");
        }
    }
}

#[test]
fn bare_answers_may_stand_between_counted_cases() {
    let reading = try_read("fire", format!("2\n{FIRE}\n3\n\n1 2\nJF\n\n1\n")).unwrap();
    assert_eq!(reading.inputs, [FIRE, "1 2\nJF\n"]);
    assert_eq!(reading.claimed_answer.as_deref(), Some("3 1"));

    let size_on_two_lines = KEYS.replace("2 3", "2\n3");
    assert_eq!(
        assert_reads("keys", size_on_two_lines, KEYS, "line breaks").claimed_answer,
        None
    );
}

#[test]
fn an_answer_belongs_to_the_cases_just_above_it() {
    let text = format!("{FIRE}{FIRE}ans: 4\n{FIRE}{FIRE}{FIRE}ans: 5 6\n");
    let claim = |cases, answer: &str| Claim {
        cases,
        answer: answer.to_owned(),
    };
    assert_eq!(
        try_read("fire", text).unwrap().claims,
        [claim(1..2, "4"), claim(3..5, "5 6")]
    );
}
