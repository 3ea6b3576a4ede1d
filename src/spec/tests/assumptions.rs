use super::{parse, spec, unfold};
use crate::format::{AnyOrder, Schema};

fn doubted_lines(text: &str, input: &str) -> Vec<usize> {
    let schema = Schema::new(spec(text));
    let doubts = schema.doubts(&unfold(input));
    let is_named = |line: &usize| {
        doubts
            .iter()
            .any(|doubt| doubt.contains(&format!("line {line} ")))
    };
    (1..20).filter(is_named).collect()
}

#[test]
fn a_guess_is_a_doubt_unless_the_input_is_legal_either_way() {
    let text = "N / A_1 ... A_N / 1 <= N <= 10^5  # note: the copy has 105; safe if N <= 2 / \
        1 <= A_i <= 100  # guess: from the samples; safe if 3 <= A_i <= 40 / distinct(A)  # guess: from the samples";
    assert_eq!(doubted_lines(text, "3 / 3 40 7"), [0; 0]);
    assert_eq!(doubted_lines(text, "2 / 3 41"), [4]);
    let schema = Schema::new(spec(text));
    assert_eq!(schema.notes("2\n3 4\n").len(), 0);
    assert_eq!(schema.notes("3\n3 4 5\n").len(), 1);
    assert_eq!(schema.guesses().len(), 2);
}

#[test]
fn an_unchecked_guarantee_is_quoted() {
    let schema = Schema::new(spec(
        "N / 1 <= N <= 9  # note: mine / unchecked: An answer exists.",
    ));
    let doubts = schema.doubts("1\n");
    assert!(matches!(&doubts[..], [only] if only.contains("\"An answer exists.\"")));
    assert!(schema.notes("1\n").is_empty());
}

#[test]
fn drafts_of_the_first_release_keep_their_doubts() {
    let english = "# guess: from the statement's wording / N / A_1 ... A_N /  / 1 <= N <= 10^5 / \
        -9 <= A_i <= 9  # guess: from the samples / distinct(A)     # guess: from the samples /  / \
        # Not in this draft. Add whatever limits the input: / #   An answer exists. / #   N is prime. / # mine";
    assert_eq!(doubted_lines(english, "1 / 1"), [1, 6, 10, 11]);
    let korean = "N / 1 <= N <= 9  # 추측: 예제에서 / \
        # 다음은 초안에 넣지 못했습니다. 입력을 제한하는 내용이면 직접 추가하세요: / #   답은 항상 존재한다.";
    assert_eq!(doubted_lines(korean, "1"), [2, 4]);
}

#[test]
fn says_how_outputs_are_judged() {
    let judging = spec(
        "N / judge: Codeforces / input file: pots_1.in / output file: pots.out / letter case: any / \
        tolerance: 1e-6 / any order: lines / several answers: yes / no answer: -1 / no answer: No solution / \
        same in every answer: first number / interactive: yes",
    )
    .judging;
    assert_eq!(judging.judge.as_deref(), Some("codeforces"));
    assert_eq!(judging.input_file.as_deref(), Some("pots_1.in"));
    assert_eq!(
        (judging.tolerance, judging.any_order),
        (Some(1e-6), Some(AnyOrder::Lines))
    );
    assert_eq!(judging.no_answer, ["-1", "No solution"]);
    assert_eq!(judging.lines().len(), 11);
    for wrong in [
        "input file: ../secret",
        "tolerance: NaN",
        "any order: yes",
        "interactive: no",
    ] {
        assert_eq!(
            parse(&format!("N\n{wrong}\n")).map_err(|error| error.line),
            Err(2)
        );
    }
}
