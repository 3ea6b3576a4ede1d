//! Pasted inputs of a problem whose layout is not known.
//!
//! Any line could be input, so only a code fence or an unmistakable label is taken for anything else.

use super::labels::{self, LabelKind, Labelled};
use super::notes::{Forgiven, Notes};
use super::words::{is_invisible, is_number};
use super::{Claim, InputError, Reading, decoded};

/// The text of a file, with nothing changed but its encoding and line ends.
pub(crate) fn plain_text(bytes: &[u8]) -> Result<String, InputError> {
    Ok(with_plain_line_ends(&decoded(
        bytes,
        &mut Notes::default(),
    )?))
}

fn with_plain_line_ends(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.lines().flat_map(|line| [line, "\n"]).collect()
}

/// The inputs in a post, without the labels, fences and answers around them. There is at least one.
pub(crate) fn read_any_layout(bytes: &[u8]) -> Result<Reading, InputError> {
    let mut notes = Notes::default();
    let text = decoded(bytes, &mut notes)?;
    if text.contains('\r') {
        notes.add(Forgiven::LineEnds);
    }
    let mut text = with_plain_line_ends(&text);
    let is_odd_space = |c: char| c.is_whitespace() && !c.is_ascii();
    if text.contains(|c| is_odd_space(c) || is_invisible(c)) {
        notes.add(Forgiven::UnusualSpaces);
        text = text.replace(is_odd_space, " ").replace(is_invisible, "");
    }
    let mut posts = split(text.lines().skip(heading_lines(&text)), &mut notes);
    posts.retain(|post| post.input.iter().any(|line| !line.trim().is_empty()));
    if posts.is_empty() || !posts[0].is_marked {
        return Ok(Reading::new(vec![text], notes, Vec::new()));
    }
    if posts.len() > 1 {
        notes.add(Forgiven::SeveralInputs);
    }
    let (mut inputs, mut claims) = (Vec::new(), Vec::new());
    for (index, post) in posts.into_iter().enumerate() {
        inputs.push(trimmed(&post.input));
        let answer = labels::claimed(post.answers).join(" ");
        if !answer.is_empty() {
            notes.add(Forgiven::Answer);
            let cases = index..index + 1;
            claims.push(Claim { cases, answer });
        }
    }
    Ok(Reading::new(inputs, notes, claims))
}

/// One input with what stands under it.
#[derive(Default)]
struct Post<'a> {
    input: Vec<&'a str>,
    answers: Vec<Labelled>,
    /// There is a label or a fence, so this is more than a file of input.
    is_marked: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Input,
    Answer,
    /// After a closing fence, or after the blank line that ends an answer.
    Prose,
}

fn split<'a>(lines: impl Iterator<Item = &'a str>, notes: &mut Notes) -> Vec<Post<'a>> {
    let (mut done, mut post) = (Vec::new(), Post::default());
    let (mut place, mut in_fence, mut has_input) = (Place::Input, false, false);
    for line in lines {
        let expects_label = !has_input || post.is_marked && !in_fence;
        if is_fence(line) {
            notes.add(Forgiven::Separators);
            in_fence = !in_fence;
            post.is_marked = true;
            if !in_fence {
                place = Place::Prose;
            }
        } else if let Some((label, value)) = label_line(line, expects_label).filter(|(label, _)| {
            if *label == LabelKind::Input {
                expects_label
            } else {
                has_input
            }
        }) {
            notes.add(Forgiven::OtherText);
            if label == LabelKind::Input {
                done.push(std::mem::take(&mut post));
                let value = Some(value).filter(|_| line.contains([':', '：']));
                post.input.extend(value);
                (place, has_input) = (Place::Input, value.is_some_and(|value| !value.is_empty()));
            } else {
                let mut answer = Labelled::new(label, post.answers.len().to_string());
                answer.words = words(value);
                answer.may_be_numbering = is_number(value) && !line.contains([':', '：', '>', '→']);
                post.answers.push(answer);
                place = Place::Answer;
            }
            post.is_marked = true;
        } else if place == Place::Input {
            has_input |= !line.trim().is_empty();
            post.input.push(line);
        } else if let Some(answer) = post.answers.last_mut().filter(|_| place == Place::Answer) {
            if !line.trim().is_empty() {
                answer.extend(words(line));
            } else if !answer.awaits_answer() && !in_fence {
                place = Place::Prose;
            }
        }
    }
    done.push(post);
    done
}

/// How many lines of prose stand above the first label or fence.
fn heading_lines(text: &str) -> usize {
    for (index, line) in text.lines().enumerate() {
        let label = label_line(line, false).map(|(label, _)| label);
        if is_fence(line) || label == Some(LabelKind::Input) {
            return index;
        }
        let starts_with_number = line.split_whitespace().next().is_some_and(is_number);
        if label.is_some() || starts_with_number || label_line(line, true).is_some() {
            break;
        }
    }
    0
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// The label of a line and the value after it. An English word without a colon could well be
/// input, so it counts only if `expects_label`, and only the plainest words do.
fn label_line(line: &str, expects_label: bool) -> Option<(LabelKind, &str)> {
    let (label, rest) = LabelKind::at_start(line)?;
    let name = &line[..line.len() - rest.len()];
    let is_numbering = |text: &str| {
        !text
            .replace("복사", "")
            .replace("Copy", "")
            .contains(char::is_alphabetic)
    };
    if let Some((numbering, value)) = rest.split_once([':', '：']) {
        return is_numbering(numbering).then_some((label, value.trim_start_matches('*').trim()));
    }
    let is_arrow = !name.contains(char::is_alphabetic) && rest.starts_with(' ');
    let is_korean = name.contains(|c| matches!(c, '가'..='힣'));
    if is_arrow || is_korean {
        let value = rest
            .trim()
            .trim_end_matches("복사")
            .trim_end_matches('.')
            .trim_end_matches("입니다");
        return Some((
            label,
            if value.contains(char::is_alphanumeric) {
                value.trim()
            } else {
                ""
            },
        ));
    }
    let name = name.to_lowercase();
    let is_plain = ["input", "output", "answer", "expected"]
        .iter()
        .any(|word| name.contains(word));
    (expects_label && is_plain && is_numbering(rest)).then_some((label, ""))
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

/// Without the blanks at the ends of lines, and the blank lines and the rule around the input.
fn trimmed(lines: &[&str]) -> String {
    let text: String = lines
        .iter()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect();
    let text = text.trim_matches('\n');
    let is_rule = |last: &str| {
        last.len() >= 3
            && ['-', '=', '_']
                .iter()
                .any(|&mark| last.chars().all(|c| c == mark))
    };
    let above_rule = text.rsplit_once("\n\n").filter(|(_, last)| is_rule(last));
    format!(
        "{}\n",
        above_rule.map_or(text, |(above, _)| above.trim_end())
    )
}

#[cfg(test)]
mod tests {
    use super::*;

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

    #[test]
    fn plain_text_changes_only_the_encoding_and_the_line_ends() {
        let text = plain_text("\u{feff}Input: \r\n1\u{a0}2".as_bytes());
        assert_eq!(text.as_deref(), Ok("Input: \n1\u{a0}2\n"));
    }
}
