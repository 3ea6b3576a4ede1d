//! The lines of a spec that say how a solution is judged, such as `time limit: 2 s`.

use std::time::Duration;

use super::error::Cause;
use super::limits::{MAX_MEMORY_LIMIT_BYTES, MAX_TIME_LIMIT_MILLIS};
use super::pattern::regex;
use crate::format::{AnyOrder, Judging};

/// Returns whether the line is of this kind.
pub(crate) fn read(line: &str, judging: &mut Judging) -> Result<bool, Cause> {
    let Some((key, value)) = line.split_once(": ") else {
        return read_limits(line, judging);
    };
    let value = value.trim();
    let refuse = |expected: &str| Cause::WrongSetting {
        key: key.to_owned(),
        expected: expected.to_owned(),
    };
    let is = |word: &str| (value == word).then_some(true).ok_or_else(|| refuse(word));
    let name = |example: &str| {
        let is_name = regex!(r"^\w[\w.-]*$").is_match(value);
        is_name
            .then(|| Some(value.to_owned()))
            .ok_or_else(|| refuse(example))
    };
    match key.to_lowercase().as_str() {
        "judge" => judging.judge = name("codeforces")?.map(|name| name.to_lowercase()),
        "input file" => judging.input_file = name("input.txt")?,
        "output file" => judging.output_file = name("output.txt")?,
        "letter case" => judging.ignores_case = is("any")?,
        "tolerance" => {
            let tolerance = regex!(r"^10\^?\{{? ?- ?(\d+)\}}?$")
                .replace(value, "1e-$1")
                .parse()
                .ok()
                .filter(|value| (0.0..=1.0).contains(value));
            judging.tolerance = Some(tolerance.ok_or_else(|| refuse("1e-6"))?);
        }
        "any order" => {
            judging.any_order = Some(match value {
                "words" => AnyOrder::Words,
                "lines" => AnyOrder::Lines,
                _ => return Err(refuse("words")),
            });
        }
        "several answers" => judging.has_several_answers = is("yes")?,
        "argument" => judging.arguments.push(value.to_owned()),
        "no answer" => judging.no_answer.push(value.to_owned()),
        "same in every answer" if value == "number of words" => {
            judging.has_unique_word_count = true
        }
        "same in every answer" => judging.has_unique_first_number = is("first number")?,
        "interactive" => judging.is_interactive = is("yes")?,
        _ => return read_limits(line, judging),
    }
    Ok(true)
}

/// `time limit: 2 s`, or `Time Limit: 2 sec / Memory Limit: 1024 MB`.
fn read_limits(line: &str, judging: &mut Judging) -> Result<bool, Cause> {
    const TIME: &str = r"(?:time limit|시간 ?제한|実行時間制限)(?: per test)? ?:? ?([\d.]+) ?(ms|milliseconds?|s|secs?|seconds?|초)(?: \(추가 시간 없음\))?";
    const MEMORY: &str = r"(?:memory limit|메모리 ?제한|メモリ制限)(?: per test)? ?:? ?([\d.]+) ?([kmg])(?:i?b|[a-z]+bytes?)";
    let found = regex!(r"(?i)^(?:{TIME})?[ /,;|]*(?:{MEMORY})?\.?$").captures(line);
    let Some(found) = found.filter(|found| found.get(1).or(found.get(3)).is_some()) else {
        return Ok(false);
    };
    let amount = |digits: &str, unit: f64, max: f64| {
        let amount = digits.parse::<f64>().ok().map(|number| number * unit);
        let amount = amount.filter(|amount| (1.0..=max).contains(amount));
        amount
            .map(|amount| amount.round() as u64)
            .ok_or(Cause::LimitOutOfRange)
    };
    if let Some(digits) = found.get(1) {
        let unit = if found[2].starts_with(['m', 'M']) {
            1.0
        } else {
            1000.0
        };
        let millis = amount(digits.as_str(), unit, MAX_TIME_LIMIT_MILLIS)?;
        judging.time_limit = Some(Duration::from_millis(millis));
    }
    if let Some(digits) = found.get(3) {
        let shift = match &found[4] {
            "k" | "K" => 10,
            "m" | "M" => 20,
            _ => 30,
        };
        let bytes = amount(
            digits.as_str(),
            f64::from(1 << shift),
            MAX_MEMORY_LIMIT_BYTES,
        )?;
        judging.memory_limit_bytes = Some(bytes);
    }
    Ok(true)
}

impl Judging {
    /// The lines of a spec that say this.
    pub(crate) fn lines(&self) -> Vec<String> {
        let when = |is_set: bool, value: &str| is_set.then(|| value.to_owned());
        let seconds = |limit: Duration| format!("{} s", limit.as_millis() as f64 / 1000.0);
        let megabytes = |bytes: u64| format!("{} MB", bytes as f64 / f64::from(1 << 20));
        let order = |order| match order {
            AnyOrder::Words => "words".to_owned(),
            AnyOrder::Lines => "lines".to_owned(),
        };
        let settings = [
            ("judge", self.judge.clone()),
            ("time limit", self.time_limit.map(seconds)),
            ("memory limit", self.memory_limit_bytes.map(megabytes)),
            ("input file", self.input_file.clone()),
            ("output file", self.output_file.clone()),
            ("interactive", when(self.is_interactive, "yes")),
            ("letter case", when(self.ignores_case, "any")),
            (
                "tolerance",
                self.tolerance.map(|value| format!("{value:e}")),
            ),
            ("any order", self.any_order.map(order)),
            ("several answers", when(self.has_several_answers, "yes")),
            (
                "same in every answer",
                when(self.has_unique_first_number, "first number"),
            ),
            (
                "same in every answer",
                when(self.has_unique_word_count, "number of words"),
            ),
        ];
        let no_answer = self
            .no_answer
            .iter()
            .map(|word| ("no answer", Some(word.clone())));
        let arguments = self
            .arguments
            .iter()
            .map(|form| ("argument", Some(form.clone())));
        (arguments.chain(settings).chain(no_answer))
            .filter_map(|(key, value)| Some(format!("{key}: {}", value?)))
            .collect()
    }
}
