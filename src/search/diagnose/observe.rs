//! Patterns in the failures, for when no known mistake matches.

use super::probe::{PROBE_SIDE, Probe, Probes};
use crate::problem::builtin::BuiltIn;
use crate::search::{Diagnosis, Verdict};

const MIN_FAILURES: usize = 5;
/// A pattern is reported only if chance would produce it less often than this.
const MAX_CHANCE: f64 = 0.001;
pub(super) const ONLY_LARGE: &str = "only-above-a-size";

/// The right answer is there on every probe, in the wrong form.
pub(super) fn presentation(probes: &Probes) -> Option<Diagnosis> {
    let count = probes.all.len();
    let all_failures = |fault: fn(&str, &str) -> bool| {
        let mut failures = probes.all.iter().filter(|probe| probe.fails());
        failures.all(|probe| {
            probe.verdict == Verdict::WrongAnswer && fault(&probe.output, &probe.case.expected)
        })
    };
    let (id, text) = if count < MIN_FAILURES {
        return None;
    } else if all_failures(surrounds) {
        let text = tr!(
            "It prints other text, such as debugging lines, around the right answer.\nPrint the answer alone. The right answer was in the output on all {count} inputs tried.",
            "정답 앞뒤에 디버깅 출력 같은 다른 내용을 함께 출력합니다.\n답만 출력하세요. 시도한 입력 {count}개 모두에서 출력 안에 정답이 있었습니다."
        );
        ("extra-output", text)
    } else if all_failures(|output, expected| {
        tokens(&output.to_lowercase()) == tokens(&expected.to_lowercase())
    }) {
        let text = tr!(
            "The answer is printed in the wrong letter case.\nThat was the only difference on all {count} inputs tried.",
            "답의 대소문자가 다릅니다.\n시도한 입력 {count}개 모두에서 차이는 그것뿐이었습니다."
        );
        ("letter-case", text)
    } else {
        return None;
    };
    Some(Diagnosis {
        id: id.to_owned(),
        text,
    })
}

pub(super) fn pattern(probes: &Probes, model: Option<&dyn BuiltIn>) -> Option<Diagnosis> {
    let failures: Vec<&Probe> = probes.all.iter().filter(|probe| probe.fails()).collect();
    if let Some(diagnosis) = model.and_then(|model| only_large(probes, &failures, model)) {
        return Some(diagnosis);
    }
    if failures.len() < MIN_FAILURES {
        return None;
    }
    let seen = [
        always(probes, &failures),
        offset(&failures),
        model.and_then(|model| feature(probes, &failures, model)),
    ];
    seen.into_iter().flatten().reduce(|first, next| Diagnosis {
        text: format!("{}\n{}", first.text, next.text),
        ..first
    })
}

fn only_large(probes: &Probes, failures: &[&Probe], model: &dyn BuiltIn) -> Option<Diagnosis> {
    let small =
        |probe: &Probe| probe.is_small() && model.size(&probe.case.input).side <= PROBE_SIDE;
    let passed = probes.all.iter().filter(|probe| small(probe)).count();
    if passed < 4 * MIN_FAILURES || failures.iter().any(|probe| small(probe)) {
        return None;
    }
    let text = tr!(
        "It failed only above a size: it passed all {passed} inputs with sides up to {PROBE_SIDE}.",
        "일정 크기를 넘을 때만 실패했습니다. 한 변이 {PROBE_SIDE} 이하인 입력 {passed}개는 모두 통과했습니다."
    );
    Some(Diagnosis::observation(ONLY_LARGE, text))
}

fn always(probes: &Probes, failures: &[&Probe]) -> Option<Diagnosis> {
    let count = failures.len();
    (count == probes.all.len()).then(|| {
        let text = tr!(
            "It failed on all {count} inputs tried. Check the input and output format, and that this is the problem that it solves.",
            "시도한 입력 {count}개 모두에서 실패했습니다. 입출력 형식과 문제가 맞는지 확인하세요."
        );
        Diagnosis::observation("always-fails", text)
    })
}

/// Every wrong number is off by the same amount.
fn offset(failures: &[&Probe]) -> Option<Diagnosis> {
    let mut offsets = Vec::new();
    for probe in failures {
        let (output, expected) = (tokens(&probe.output), tokens(&probe.case.expected));
        if probe.verdict != Verdict::WrongAnswer || output.len() != expected.len() {
            return None;
        }
        for (yours, right) in output
            .iter()
            .zip(&expected)
            .filter(|(yours, right)| yours != right)
        {
            offsets.push(
                yours
                    .parse::<i64>()
                    .ok()?
                    .checked_sub(right.parse().ok()?)?,
            );
        }
    }
    let &offset = offsets
        .first()
        .filter(|&&first| first != 0 && offsets.iter().all(|&other| other == first))?;
    let (count, by) = (failures.len(), offset.unsigned_abs());
    Some(if offset < 0 {
        let text = tr!(
            "On all {count} failing inputs the answer was {by} too low.",
            "틀린 입력 {count}개 모두에서 답이 {by}만큼 작았습니다."
        );
        Diagnosis::observation("always-too-low", text)
    } else {
        let text = tr!(
            "On all {count} failing inputs the answer was {by} too high.",
            "틀린 입력 {count}개 모두에서 답이 {by}만큼 컸습니다."
        );
        Diagnosis::observation("always-too-high", text)
    })
}

/// The rarest property that all failing inputs have.
fn feature(probes: &Probes, failures: &[&Probe], model: &dyn BuiltIn) -> Option<Diagnosis> {
    let (feature, with) = model
        .features()
        .iter()
        .filter(|feature| {
            failures
                .iter()
                .all(|probe| (feature.holds)(&probe.case.input))
        })
        .map(|feature| {
            (
                feature,
                probes
                    .all
                    .iter()
                    .filter(|probe| (feature.holds)(&probe.case.input))
                    .count(),
            )
        })
        .min_by_key(|&(_, with)| with)?;
    let (when, failed, without) = (feature.when, failures.len(), probes.all.len() - with);
    let independent = failures.iter().filter(|probe| !probes.is_mutant(probe));
    let chance = (with as f64 / probes.all.len() as f64).powi(independent.count() as i32);
    (chance < MAX_CHANCE).then(|| {
        let text = tr!(
            "It failed only when {when}: on {failed} of {with} such inputs, and on none of {without} others.",
            "다음 경우에만 실패했습니다: {when}. 그런 입력 {with}개 중 {failed}개에서 실패했고, 나머지 {without}개는 모두 통과했습니다."
        );
        Diagnosis::observation(&format!("only-{}", feature.id), text)
    })
}

/// Whether `output` has more than `expected`, with the expected lines standing in it in order,
/// alone or after a label. A bare number in a printed grid does not count.
fn surrounds(output: &str, expected: &str) -> bool {
    let holds = |line: &str, answer: &str| {
        line.trim().strip_suffix(answer).is_some_and(|label| {
            label.is_empty()
                || label.ends_with([' ', ':', '='])
                    && label.contains(|c: char| c.is_alphabetic() || "#:=".contains(c))
        })
    };
    let mut lines = output.lines();
    let mut answers = expected
        .lines()
        .map(str::trim)
        .filter(|answer| !answer.is_empty());
    tokens(output) != tokens(expected)
        && !expected.trim().is_empty()
        && answers.all(|answer| lines.any(|line| holds(line, answer)))
}

fn tokens(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

#[cfg(test)]
mod tests {
    use super::surrounds;

    #[test]
    fn an_answer_is_found_among_debugging_lines_but_not_inside_them() {
        assert!(surrounds("queue: 1 2\n3\n", "3\n"));
        assert!(surrounds("3\nelapsed 0.1\n", "3\n"));
        assert!(surrounds("#1 4\n#2 0\n", "4\n0\n"));
        assert!(surrounds("answer=3\n", "3\n"));
        assert!(!surrounds("1 2 3\n4 5 6\n", "3\n"));
        assert!(!surrounds("13\n", "3\n"));
        assert!(!surrounds("-3\n", "3\n"));
        assert!(!surrounds("0\n4\n", "4\n0\n"));
    }
}
