use crate::input::InputError;
use crate::pasted::{Claim, Reading, read};

fn read_any_layout(bytes: &[u8]) -> Result<Reading, InputError> {
    read(bytes, None, usize::MAX)
}

#[track_caller]
fn assert_reads(text: &str, inputs: &[&str], claimed: Option<&str>) {
    let reading = read_any_layout(text.as_bytes()).unwrap();
    assert_eq!(reading.inputs, inputs, "{text:?}");
    assert_eq!(reading.claimed_answer.as_deref(), claimed, "{text:?}");
}

#[test]
fn labels_fences_and_answers_are_not_part_of_the_input() {
    for (above, below, claimed) in [
        ("입력:\n", "답: 35\n", Some("35")),
        ("Input: ", "", None),
        ("Input\n", "\nOutput\n35\n\nThanks!", Some("35")),
        (
            "이 반례 확인해 보세요\n\n예제 입력 1 복사\n",
            "예제 출력 1 복사\n35\n",
            Some("35"),
        ),
        ("Try this.\n```text\n", "```\nIt fails.\n", None),
        (
            "### Input\n```\n",
            "```\n**Expected:**\n```\n3\n\n5\n```\n",
            Some("3 5"),
        ),
        ("", "출력: 36\n정답: 35\n", Some("35")),
        ("", "my output: 36\n", None),
        ("", "\n-----\n정답은 35입니다.\n", Some("35")),
        ("", "-> -35\n", Some("-35")),
    ] {
        let text = format!("{above}2\n20 15\n{below}");
        assert_reads(&text, &["2\n20 15\n"], claimed);
        let from_the_web = text
            .replace('\n', " \r\n")
            .replace("20 ", "20\u{a0}\u{200b}");
        assert_reads(&from_the_web, &["2\n20 15\n"], claimed);
    }
}

#[test]
fn each_labelled_input_has_its_own_answer() {
    let reading = read_any_layout("입력 1:\n1 2\n입력 2:\n3 4\n답: 7\n".as_bytes()).unwrap();
    assert_eq!(reading.inputs, ["1 2\n", "3 4\n"]);
    let (cases, answer) = (1..2, "7".to_owned());
    assert_eq!(reading.claims, [Claim { cases, answer }]);
}

#[test]
fn an_input_that_only_resembles_a_post_stays_as_it_is() {
    for text in [
        "3\nin 5\nout 5\nanswer\n",
        "test\ncase\n",
        "output\ninput\n",
        "2 5\n-----\n->..<\n",
        "\n  a b \n\n",
        "result: 1\n",
        "",
    ] {
        assert_reads(text, &[text], None);
    }
}

#[cfg(feature = "cli")]
#[test]
fn plain_text_changes_only_the_encoding_and_the_line_ends() {
    let text = crate::pasted::plain_text("\u{feff}Input: \r\n1\u{a0}2".as_bytes());
    assert_eq!(text.as_deref(), Ok("Input: \n1\u{a0}2\n"));
}
