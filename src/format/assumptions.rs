//! What a spec takes on trust: its guesses, and the guarantees that no rule of it checks.

use super::check::holds;
use super::schema::Schema;
use super::tree::Rule;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Assumption {
    pub basis: Basis,
    /// The line of the spec.
    pub line: usize,
    /// The guessed constraint, or the statement's sentence. Empty for a guessed layout.
    pub subject: String,
    /// Where a guess comes from.
    pub reason: String,
    /// An input that obeys these rules is legal whichever way the guess falls.
    pub safe_if: Option<Vec<Rule>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    Guess,
    /// A guarantee of the statement that the spec does not check.
    Unchecked,
    /// A reading that is all but certain, such as 10^5 for a copied `105`. It is no doubt.
    Note,
}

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
            (parsed.as_ref())
                .is_some_and(|parsed| rules.iter().all(|rule| holds(self, parsed, rule)))
        };
        let all = self.format.assumptions.iter();
        all.filter(|assumption| is_wanted(assumption.basis))
            .filter(|assumption| !assumption.safe_if.as_deref().is_some_and(&mut is_safe))
            .map(Assumption::describe)
            .collect()
    }
}
