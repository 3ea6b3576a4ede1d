//! The parts of a built-in problem.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::BuiltIn;
use crate::corpus;
use crate::error::{Error, Result};
use crate::findings::{Legality, Origin};
use crate::input::{InputError, Inputs, Shrinker, Size};
use crate::pasted::Reading;
use crate::problem::compare::{Words, same_words};
use crate::problem::{
    Answer, CrossCheck, Input, InputFormat, InputSpace, Label, LimitBasis, Oracle, Problem,
    Provenance, Scale, ShrinkPass, SpaceSources, StatedLimits, StoredInputs, Timeout,
};
use crate::random::Random;

#[derive(Clone, Copy)]
struct Parts(&'static BuiltIn);

impl Problem {
    /// `max_side` is clamped to the problem's own bounds.
    pub(crate) fn built_in(built_in: &'static BuiltIn, max_side: Option<usize>) -> Self {
        let mut problem = Self::built_in_without_inputs(built_in, max_side);
        let (parts, max_side) = (Parts(built_in), problem.scale().max_side);
        let stored = parts.stored(max_side);
        let sources = SpaceSources {
            space: Arc::new(parts),
            legality: Legality::BuiltIn,
        };
        let parents = stored.iter().map(|input| input.text.clone()).collect();
        problem.sources = sources.generated(parents, move |input| parts.side(input) <= max_side);
        problem.sources.push(sources.shapes(vec![max_side]));
        problem.sources.push(Box::new(StoredInputs(stored)));
        problem
    }

    /// Cheap enough to make for each input of a fuzzer.
    pub(crate) fn built_in_without_inputs(
        built_in: &'static BuiltIn,
        max_side: Option<usize>,
    ) -> Self {
        let (info, parts) = (built_in.info, Parts(built_in));
        let max_side = max_side
            .unwrap_or(info.max_side)
            .clamp(info.min_side, info.max_side);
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
        Self {
            layout: Box::new(parts),
            legality: Legality::BuiltIn,
            made_legality: Legality::BuiltIn,
            space: Some(Arc::new(parts)),
            max_side: Some(max_side),
            oracle: Some(Box::new(parts)),
            checker: Box::new(Words {
                is_unique: true,
                ..Words::default()
            }),
            passes: vec![Box::new(parts)],
            #[cfg(any(test, feature = "fuzzing"))]
            mistakes: built_in.mistakes,
            #[cfg(any(test, feature = "fuzzing"))]
            features: built_in.features,
            #[cfg(any(test, feature = "fuzzing"))]
            pictures: Some(Box::new(built_in.pictures)),
            ..Self::blank(label, limits)
        }
    }
}

impl Parts {
    /// The samples, then the corpus from its smallest entry.
    fn stored(self, max_side: usize) -> Vec<Input> {
        let samples = self.0.info.samples;
        let mut entries = corpus::embedded(self.0.info.name);
        let name_of = |sample: &str| {
            let twin = entries.iter().find(|entry| entry.input == sample);
            twin.map(|entry| entry.name.clone())
        };
        let mut named: Vec<_> = (samples.iter())
            .map(|&sample| (name_of(sample), sample.to_owned()))
            .collect();
        entries.retain(|entry| !samples.contains(&entry.input.as_str()));
        entries.sort_by_cached_key(|entry| self.0.size(&entry.input));
        named.extend(
            entries
                .into_iter()
                .map(|entry| (Some(entry.name), entry.input)),
        );
        named.retain(|(_, text)| self.side(text) <= max_side);
        let input = |(name, text)| Input::new(text, Origin::Stored(name), Legality::BuiltIn);
        named.into_iter().map(input).collect()
    }
}

impl InputFormat for Parts {
    fn name(&self) -> String {
        self.0.info.name.to_owned()
    }

    fn max_bytes(&self) -> usize {
        self.0.max_pasted_bytes()
    }

    fn validate(&self, input: &[u8]) -> Result<(), InputError> {
        (self.0.validate)(input)
    }

    fn read_pasted(&self, text: &[u8]) -> Result<Reading, InputError> {
        self.0.read_pasted(text)
    }

    /// One line for each test case.
    fn split_answers(&self, output: &str) -> Vec<String> {
        output.lines().map(str::to_owned).collect()
    }

    fn split_cases(&self, input: &str) -> Vec<String> {
        crate::shrink::split_cases(&self.0.spec, input)
    }

    fn size(&self, input: &str) -> Size {
        self.0.size(input)
    }

    fn side(&self, input: &str) -> usize {
        (self.0.measure)(input).side
    }

    fn describe(&self, input: &str) -> String {
        (self.0.describe)(input)
    }
}

fn written(write: impl FnOnce(&mut String)) -> Option<String> {
    let mut text = String::with_capacity(256);
    write(&mut text);
    Some(text)
}

impl InputSpace for Parts {
    fn random(&self, random: &mut Random, scale: Scale, _: &[i64]) -> Option<String> {
        written(|text| (self.0.random)(random, scale.max_side, text))
    }

    fn mutate(&self, input: &str, random: &mut Random, scale: Scale) -> Option<String> {
        written(|text| (self.0.mutate)(input, random, scale.max_side, text))
    }

    fn enumerate(&self) -> Inputs {
        (self.0.enumerate)()
    }

    fn enumerate_below(&self, size: Size) -> (Inputs, bool) {
        let built_in = self.0;
        let is_below = move |input: &String| (built_in.measure)(input).bulk() < size.bulk();
        (Box::new((built_in.enumerate)().take_while(is_below)), true)
    }

    fn shape_names(&self) -> Vec<&str> {
        self.0.extremes.iter().map(|extreme| extreme.name).collect()
    }

    fn shape(&self, index: usize, random: &mut Random, scale: Scale) -> Option<String> {
        written(|text| (self.0.extremes[index].build)(random, scale.max_side, text))
    }

    fn sides(&self) -> RangeInclusive<usize> {
        self.0.info.min_side..=self.0.info.max_side
    }
}

impl Oracle for Parts {
    /// The solver parses strictly, so no illegal input can reach a solution.
    fn answer(&self, _: &Problem, inputs: &[&Input], _: Timeout) -> Result<Vec<Answer>> {
        let answer = |input: &&Input| {
            let mut output = String::new();
            match (self.0.solve)(input.text.as_bytes(), &mut output) {
                Ok(()) => Ok(Answer::Known(output.into_bytes())),
                Err(error) => Err(Error::Disagreement {
                    message: tr!(
                        "banrye generated an illegal input ({error}); this is a bug in banrye, not in your solution",
                        "banrye가 잘못된 입력을 만들었습니다({error}). 풀이가 아니라 banrye의 버그입니다"
                    ),
                    input: input.text.clone(),
                }),
            }
        };
        inputs.iter().map(answer).collect()
    }

    fn cross_check(&self, _: &Problem, input: &Input, expected: &[u8]) -> Result<CrossCheck> {
        let (kind, second) = self.0.second_opinion(&input.text);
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
        Some((self.0.reference)(input))
    }
}

impl ShrinkPass for Parts {
    fn start(&self, _: &Problem, input: &str) -> Option<Box<dyn Shrinker>> {
        self.0.shrinker(input)
    }
}

impl BuiltIn {
    pub(crate) fn shrinker(&'static self, input: &str) -> Option<Box<dyn Shrinker>> {
        let by_spec = crate::shrink::shrinker(Arc::clone(&self.spec), input)?;
        Some(Box::new(Normalized(self, by_spec)))
    }
}

/// Of the spec's candidates, those that the problem's own parser accepts, normalized.
struct Normalized(&'static BuiltIn, Box<dyn Shrinker>);

impl Shrinker for Normalized {
    fn propose(&mut self) -> Option<String> {
        let Self(problem, by_spec) = self;
        let is_legal = |input: &String| (problem.validate)(input.as_bytes()).is_ok();
        let legal = std::iter::from_fn(|| by_spec.propose()).filter(is_legal);
        legal
            .map(|input| (problem.normalize)(&input))
            .find(is_legal)
    }

    fn accept(&mut self) {
        self.1.accept();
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
