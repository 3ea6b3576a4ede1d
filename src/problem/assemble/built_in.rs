//! The parts of a built-in problem.

use std::sync::Arc;

use crate::builtin::{BuiltIn, Opinion};
use crate::corpus;
use crate::error::{Error, Result};
use crate::findings::{Legality, OracleKind, Origin};
use crate::input::{InputError, Shrinker, Size};
use crate::pasted::Reading;
use crate::problem::compare::{Words, same_words};
use crate::problem::{
    Answer, CrossCheck, Input, InputFormat, Label, LimitBasis, Oracle, Problem, Provenance,
    ShrinkPass, SpaceSources, StatedLimits, StoredInputs, Timeout,
};

impl Problem {
    /// `max_side` is clamped to the problem's own bounds.
    pub(crate) fn built_in(built_in: &'static BuiltIn, max_side: Option<usize>) -> Self {
        let info = built_in.info;
        let max_side = info.clamp(max_side.unwrap_or(usize::MAX));
        let label = Label {
            name: info.name.to_owned(),
            title: Some(format!("{} ({})", info.name, info.number)),
            link: (info.judge == "BOJ")
                .then(|| format!("https://www.acmicpc.net/problem/{}", info.number)),
            identity: format!("{}-{max_side}", info.name),
            key: info.name.to_owned(),
        };
        let limits = StatedLimits {
            limits: info.limits,
            time: LimitBasis::Baekjoon,
            memory: LimitBasis::Baekjoon,
        };
        let stored = stored(built_in, max_side);
        let space = SpaceSources {
            space: Arc::new(built_in),
            legality: Legality::BuiltIn,
        };
        let parents = stored.iter().map(|input| input.text.clone()).collect();
        let mut sources = space.generated(parents, move |input| built_in.side(input) <= max_side);
        sources.extend([space.shapes(vec![max_side]), Box::new(StoredInputs(stored))]);
        Self {
            sources,
            layout: Box::new(built_in),
            legality: Legality::BuiltIn,
            made_legality: Legality::BuiltIn,
            space: Some(space.space),
            max_side: Some(max_side),
            oracle: Some(Box::new(built_in)),
            checker: Box::new(Words {
                is_unique: true,
                ..Words::default()
            }),
            passes: vec![Box::new(built_in)],
            mistakes: built_in.mistakes,
            features: built_in.features,
            pictures: Some(Box::new(built_in.pictures)),
            ..Self::blank(label, limits)
        }
    }
}

/// The samples, then the corpus from its smallest entry.
fn stored(built_in: &BuiltIn, max_side: usize) -> Vec<Input> {
    let samples = built_in.info.samples;
    let mut entries = corpus::embedded(built_in.info.name);
    let name_of = |sample: &str| {
        let twin = entries.iter().find(|entry| entry.input == sample);
        twin.map(|entry| entry.name.clone())
    };
    let mut named: Vec<_> = (samples.iter())
        .map(|&sample| (name_of(sample), sample.to_owned()))
        .collect();
    entries.retain(|entry| !samples.contains(&entry.input.as_str()));
    entries.sort_by_cached_key(|entry| built_in.size(&entry.input));
    named.extend(
        entries
            .into_iter()
            .map(|entry| (Some(entry.name), entry.input)),
    );
    named.retain(|(_, text)| (built_in.measure)(text).side <= max_side);
    let input = |(name, text)| Input::new(text, Origin::Stored(name), Legality::BuiltIn);
    named.into_iter().map(input).collect()
}

impl InputFormat for &'static BuiltIn {
    fn name(&self) -> String {
        self.info.name.to_owned()
    }

    fn max_bytes(&self) -> usize {
        self.max_pasted_bytes()
    }

    fn validate(&self, input: &[u8]) -> Result<(), InputError> {
        (self.validate)(input)
    }

    fn read_pasted(&self, text: &[u8]) -> Result<Reading, InputError> {
        BuiltIn::read_pasted(self, text)
    }

    /// One line for each test case.
    fn split_answers(&self, output: &str) -> Vec<String> {
        output.lines().map(str::to_owned).collect()
    }

    fn split_cases(&self, input: &str) -> Vec<String> {
        crate::shrink::split_cases(&self.spec.schema, input)
    }

    fn size(&self, input: &str) -> Size {
        BuiltIn::size(self, input)
    }

    fn side(&self, input: &str) -> usize {
        (self.measure)(input).side
    }

    fn describe(&self, input: &str) -> String {
        (self.describe)(input)
    }
}

impl Oracle for &'static BuiltIn {
    /// The solver parses strictly, so no illegal input can reach a solution.
    fn answer(&self, _: &Problem, inputs: &[&Input], _: Timeout) -> Result<Vec<Answer>> {
        let answer = |input: &&Input| match BuiltIn::answer(self, input.text.as_bytes()) {
            Ok(output) => Ok(Answer::Known(output.into_bytes())),
            Err(error) => Err(Error::Disagreement {
                message: tr!(
                    "banrye generated an illegal input ({error}); this is a bug in banrye, not in your solution",
                    "banrye가 잘못된 입력을 만들었습니다({error}). 풀이가 아니라 banrye의 버그입니다"
                ),
                input: input.text.clone(),
            }),
        };
        inputs.iter().map(answer).collect()
    }

    fn cross_check(&self, _: &Problem, input: &Input, expected: &[u8]) -> Result<CrossCheck> {
        let (kind, second) = match self.second_opinion(&input.text) {
            (Opinion::Reference, output) => (OracleKind::Reference, output),
            (Opinion::SecondSolver, output) => (OracleKind::Solvers, output),
        };
        if same_words(&second, expected) {
            return Ok(CrossCheck::Confirmed(Provenance {
                kind,
                files: Vec::new(),
                is_lone: false,
                doubts: Vec::new(),
            }));
        }
        let first = String::from_utf8_lossy(expected);
        let (first, second) = (first.trim_end(), second.trim_end());
        Err(Error::Disagreement {
            message: tr!(
                "banrye's solver says {first} where its reference says {second}; this is a bug in banrye, not in your solution",
                "banrye의 풀이기는 {first}, 기준 풀이는 {second}(이)라고 답합니다. 풀이가 아니라 banrye의 버그입니다"
            ),
            input: input.text.clone(),
        })
    }

    fn reference(&self, input: &str) -> Option<String> {
        Some((self.reference)(input))
    }
}

impl ShrinkPass for &'static BuiltIn {
    fn start(&self, _: &Problem, input: &str) -> Option<Box<dyn Shrinker>> {
        self.shrinker(input)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtin;
    use crate::problem::{Drawn, Stage, Stream};

    fn drawn(problem: &Problem, stage: Stage, numbers: std::ops::Range<u64>) -> Vec<Input> {
        let stream = Stream {
            stage,
            seed: 7,
            constants: crate::problem::Constants::NONE,
        };
        let drawn = problem.draw(stream, numbers.clone()).unwrap();
        let inputs: Vec<Input> = drawn.into_iter().filter_map(Drawn::into_input).collect();
        assert_eq!(inputs.len(), numbers.count());
        inputs
    }

    #[test]
    fn an_input_depends_on_its_number_and_not_on_its_batch() {
        for built_in in builtin::all() {
            let problem = Problem::built_in(built_in, None);
            let generated = |numbers| drawn(&problem, Stage::Generated, numbers);
            assert_eq!(generated(0..40)[13..], generated(13..40));
        }
    }

    #[test]
    fn no_input_of_any_source_is_over_the_size_asked_for() {
        for built_in in builtin::all() {
            let problem = Problem::built_in(built_in, Some(3));
            let shapes = drawn(
                &problem,
                Stage::Limits,
                0..problem.round_length(Stage::Limits),
            );
            for input in [
                drawn(&problem, Stage::Generated, 0..400),
                shapes,
                problem.stored(),
            ]
            .concat()
            {
                assert!(built_in.size(&input.text).side <= 3, "{}", input.text);
            }
        }
    }

    #[test]
    fn an_answer_that_the_reference_disputes_accuses_nobody() {
        let problem = Problem::built_in(builtin::find("fire").unwrap(), None);
        let input = problem.made("1 1\nJ\n".to_owned());
        let checked = problem
            .oracle
            .as_ref()
            .unwrap()
            .cross_check(&problem, &input, b"2\n");
        let Err(Error::Disagreement {
            message,
            input: text,
        }) = checked
        else {
            panic!("a wrong answer was confirmed");
        };
        assert!(
            message.contains("says 2 where its reference says 1"),
            "{message}"
        );
        assert_eq!(text, input.text);
    }
}
