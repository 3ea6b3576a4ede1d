//! An input in words, for reports: its sizes, and the assumptions that its legality rests on.

use super::check::check_rule;
use super::read::excerpt;
use super::{Assumption, Basis, Evaluator, Kind, Parsed, Rule, Schema, VariableId};

const MAX_DESCRIBED: usize = 4;

impl Assumption {
    fn describe(&self) -> String {
        let Self {
            line,
            subject,
            reason,
            ..
        } = self;
        match self.basis {
            Basis::Unchecked => tr!(
                "Does this input satisfy \"{subject}\"? Nothing checks that (line {line} of the spec).",
                "이 입력이 \"{subject}\" 조건을 만족합니까? 이 조건은 검사하지 않았습니다 (명세 {line}번째 줄)."
            ),
            Basis::Guess if subject.is_empty() => tr!(
                "The layout is a guess: {reason} (line {line} of the spec).",
                "입력 형식은 추측입니다: {reason} (명세 {line}번째 줄)."
            ),
            Basis::Guess => tr!(
                "`{subject}` is a guess: {reason} (line {line} of the spec).",
                "`{subject}`은(는) 추측입니다: {reason} (명세 {line}번째 줄)."
            ),
            Basis::Note => tr!(
                "`{subject}`: {reason} (line {line} of the spec).",
                "`{subject}`: {reason} (명세 {line}번째 줄)."
            ),
        }
    }
}

impl Schema {
    /// Why an input that the spec accepts may still be illegal, one sentence for each reason.
    pub(crate) fn doubts(&self, input: &str) -> Vec<String> {
        self.relied_on(input, |basis| basis != Basis::Note)
    }

    /// The readings that the input's legality rests on, and that are too likely to be doubts.
    pub(crate) fn notes(&self, input: &str) -> Vec<String> {
        self.relied_on(input, |basis| basis == Basis::Note)
    }

    /// The guesses, each of which may have kept the inputs narrower than the problem's.
    pub(crate) fn guesses(&self) -> Vec<String> {
        let all = self.format.assumptions.iter();
        all.filter(|assumption| assumption.basis == Basis::Guess)
            .map(Assumption::describe)
            .collect()
    }

    fn relied_on(&self, input: &str, is_wanted: fn(Basis) -> bool) -> Vec<String> {
        let mut parsed = None;
        let mut is_safe = |rules: &[Rule]| {
            let parsed = parsed.get_or_insert_with(|| self.read(input).ok());
            let holds = |parsed, rule| check_rule(&Evaluator::new(self, parsed), rule).is_ok();
            (parsed.as_ref()).is_some_and(|parsed| rules.iter().all(|rule| holds(parsed, rule)))
        };
        let all = self.format.assumptions.iter();
        all.filter(|assumption| is_wanted(assumption.basis))
            .filter(|assumption| !assumption.safe_if.as_deref().is_some_and(&mut is_safe))
            .map(Assumption::describe)
            .collect()
    }

    /// Such as "N = 200000, M = 3", or "T = 5, N <= 100" where test cases differ.
    pub(crate) fn describe(&self, input: &Parsed) -> String {
        let describe = |variable: VariableId| {
            let name = &self.format.variables[variable.0].name;
            let values = self.all_values(input, variable);
            let (name, values): (String, Vec<_>) = if self.is_spelled(variable) {
                let lengths =
                    values.filter_map(|(_, value)| Some(value.as_text()?.length() as i64));
                (format!("|{name}|"), lengths.map(Into::into).collect())
            } else {
                (name.clone(), values.map(|(_, value)| value).collect())
            };
            let highest = values
                .iter()
                .max_by(|a, b| a.compare(b).unwrap_or(std::cmp::Ordering::Equal))?;
            let relation = if values.iter().all(|value| value == highest) {
                "="
            } else {
                "<="
            };
            Some(format!(
                "{name} {relation} {}",
                excerpt(&highest.to_string())
            ))
        };
        let is_scalar = |&variable: &VariableId| {
            self.dimensions(variable).is_empty() && self.kind(variable) != Kind::Character
        };
        let mut scalars: Vec<VariableId> = self.variables().filter(is_scalar).collect();
        scalars.sort_by_key(|&variable| !self.facts(variable).states_length);
        scalars.truncate(MAX_DESCRIBED);
        scalars.sort();
        let parts: Vec<String> = scalars.into_iter().filter_map(describe).collect();
        if parts.is_empty() {
            let count = self
                .variables()
                .map(|one| self.all_turns(input, one).len())
                .sum::<usize>();
            return match count {
                1 => tr!("1 value", "값 1개"),
                _ => tr!("{count} values", "값 {count}개"),
            };
        }
        parts.join(", ")
    }
}
