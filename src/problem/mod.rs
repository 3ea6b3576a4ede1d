//! A problem is made of parts. The search asks for a part, never for the kind of problem, and an
//! absent part is an ordinary case.

mod assemble;
pub(crate) mod compare;
mod draw;
mod numbers;
mod parts;

use std::sync::{Arc, OnceLock};

use crate::error::Error;
use crate::shrink::search::SMALL_BYTES;

pub(crate) use crate::builtin::{Feature, Mistake};
use crate::error::Result;
use crate::executor::{Mode, Peer, Request};
use crate::findings::{
    Fault, FaultKind, Legality, Origin, ProgramName, Role, StatementUsed, Trust, Warning, excerpt,
};
pub(crate) use crate::format::Limits;
use crate::picture::Picture;
pub(crate) use crate::text::largest_number;
pub(crate) use assemble::Spec;
pub(crate) use draw::{SpaceSources, StoredInputs, Stream};
pub(crate) use numbers::{Constants, constants_in, landmarks_in, words_in};
pub(crate) use parts::*;

pub(crate) struct Problem {
    pub label: Label,
    pub limits: StatedLimits,
    /// In place of a bound that follows from the length of the right output.
    pub output_limit_bytes: Option<usize>,
    pub layout: Box<dyn InputFormat>,
    pub validator: Option<Box<dyn Validator>>,
    /// What an input has once `layout` and `validator` have passed it.
    pub legality: Legality,
    /// What an input from `space` or `passes` has before that.
    pub made_legality: Legality,
    pub sources: Vec<Box<dyn Source>>,
    /// For drawing near or below a failure.
    pub space: Option<Arc<dyn InputSpace>>,
    /// No generated or stored input has a longer side.
    pub max_side: Option<usize>,
    pub oracle: Option<Box<dyn Oracle>>,
    pub checker: Box<dyn Checker>,
    pub interactor: Option<Box<dyn Interactor>>,
    pub passes: Vec<Box<dyn ShrinkPass>>,
    pub mistakes: &'static [Mistake],
    pub features: &'static [Feature],
    pub pictures: Option<Box<Pictures>>,
    /// The spec that was guessed from the samples, if `space` follows one.
    pub draft: Option<String>,
    pub statement: Option<StatementUsed>,
    /// The words in the right program's source, for strings to be made of.
    pub words: Vec<String>,
    /// What came to light while it was loaded.
    pub warnings: Vec<Warning>,
    /// Ends the processes that its parts keep waiting for the next input.
    pub release: Option<Box<dyn Fn() + Send + Sync>>,
    /// Filled in by [`Self::examples`].
    pub examples: OnceLock<Vec<Input>>,
}

/// Draws one picture for each test case of an input.
type Pictures = dyn Fn(&str) -> Vec<Picture> + Send + Sync;

pub(crate) struct Label {
    /// The `problem` of a report, and its folder in a corpus.
    pub name: String,
    /// How a heading names it, if it has a name of its own.
    pub title: Option<String>,
    /// Where its statement is.
    pub link: Option<String>,
    /// Changes whenever the inputs or the answers may. Safe as a file name.
    pub identity: String,
    /// Where its findings are remembered. The same at any `max_side`.
    pub key: String,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct StatedLimits {
    pub limits: Limits,
    pub time: LimitBasis,
    pub memory: LimitBasis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LimitBasis {
    /// The problem states none. banrye's own applies, with the bonuses of the solution's judge.
    Default,
    /// Slower languages get a bonus.
    Baekjoon,
    /// The same for every language.
    Exact,
}

impl Problem {
    /// An input that banrye itself has generated, mutated or shrunk.
    pub(crate) fn made(&self, text: String) -> Input {
        Input::made(text, self.made_legality)
    }

    /// An input from a corpus, an earlier finding or the user. It is taken on trust only where
    /// nothing can check it.
    pub(crate) fn given(&self, text: String) -> Input {
        let legality = match self.legality {
            Legality::Guessed => Legality::Given,
            _ => Legality::Guessed,
        };
        Input::stored(text, legality)
    }

    /// Why the input is not legal. If it is, notes on it what has shown that.
    pub(crate) fn validate(&self, input: &mut Input, mode: Mode) -> Result<Option<Fault>> {
        if let Err(error) = self.layout.validate(input.text.as_bytes()) {
            let spec = ProgramName {
                role: Role::Spec,
                path: self.layout.name(),
                trust: Trust::User,
            };
            let message = excerpt(&error.to_string());
            return Ok(Some(input.fault(spec, FaultKind::RejectsInput, message)));
        }
        if let Some(validator) = &self.validator
            && let Some(fault) = validator.validate(input, mode)?
        {
            return Ok(Some(fault));
        }
        if self.legality != Legality::Guessed {
            input.legality = self.legality;
        }
        Ok(None)
    }

    /// How a solution or a right program is given an input. Only an interactor sees the answer.
    pub(crate) fn request<'a>(&'a self, input: &'a str, answer: Option<&'a [u8]>) -> Request<'a> {
        Request {
            peer: self.interactor.as_deref().map(|it| it as &dyn Peer),
            answer: answer.unwrap_or_default(),
            ..Request::stdin(input)
        }
    }

    pub(crate) fn request_for<'a>(&'a self, input: &'a Input) -> Request<'a> {
        self.request(&input.text, input.official.as_deref())
    }

    pub(crate) fn warn(&mut self, warning: Warning) {
        self.warnings.push(warning);
    }

    pub(crate) fn release(&self) {
        self.release.iter().for_each(|release| release());
    }

    /// Whether an output for this case can be called right or wrong.
    pub(crate) fn can_check(&self, case: &Case) -> bool {
        case.expected.is_some() || !self.checker.needs_answer()
    }

    /// Whether the right program is taken to answer all of the judge's tests in time.
    pub(crate) fn has_accepted_oracle(&self) -> bool {
        self.oracle
            .as_ref()
            .is_some_and(|it| it.answers_all_tests())
    }

    /// Refuses a `--max-size` that leaves no input.
    pub(crate) fn require_side(&self, max_side: Option<usize>) -> Result<()> {
        let Some((max_side, space)) = max_side.zip(self.space.as_ref()) else {
            return Ok(());
        };
        let (min_side, name) = (*space.sides().start(), &self.label.name);
        if max_side >= min_side {
            return Ok(());
        }
        Err(Error::Usage(tr!(
            "--max-size {max_side} leaves no input: the least side in {name} is {min_side}",
            "--max-size {max_side}(으)로는 입력을 만들 수 없습니다. {name}의 한 변은 {min_side} 이상입니다"
        )))
    }

    /// Whether a legal input is within the size asked for.
    pub(crate) fn fits(&self, input: &str) -> bool {
        self.max_side
            .is_none_or(|max| self.layout.side(input) <= max)
    }

    /// The right output, from the input's own answer file or from the oracle.
    pub(crate) fn answer(&self, input: &Input, timeout: Timeout) -> Result<Answer> {
        Ok(match (&input.official, &self.oracle) {
            (Some(official), _) => Answer::Known(official.to_vec()),
            (None, Some(oracle)) => oracle.answer(self, &[input], timeout)?.swap_remove(0),
            (None, None) => Answer::Absent,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Input {
    pub text: String,
    pub origin: Origin,
    /// The name of its shape, if it is one of the inputs at the limits.
    pub shape: Option<String>,
    pub legality: Legality,
    /// The answer file that came with it.
    pub official: Option<Arc<[u8]>>,
}

/// A legal input, and its right output if that is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    pub input: Input,
    pub expected: Option<Vec<u8>>,
    /// How the right program failed, if that is why there is no expected output.
    pub oracle_fault: Option<Box<Fault>>,
}

impl Input {
    pub(crate) fn new(text: String, origin: Origin, legality: Legality) -> Self {
        Self {
            text,
            origin,
            shape: None,
            legality,
            official: None,
        }
    }

    pub(crate) fn made(text: String, legality: Legality) -> Self {
        Self::new(text, Origin::Made, legality)
    }

    pub(crate) fn stored(text: String, legality: Legality) -> Self {
        Self::new(text, Origin::Stored(None), legality)
    }

    pub(crate) fn is_guessed(&self) -> bool {
        self.legality == Legality::Guessed
    }

    pub(crate) fn is_small(&self) -> bool {
        self.text.len() <= SMALL_BYTES
    }

    /// A fault of `program` on this input.
    pub(crate) fn fault(&self, program: ProgramName, kind: FaultKind, message: String) -> Fault {
        Fault {
            program,
            kind,
            origin: self.origin.clone(),
            input: Some(excerpt(&self.text)),
            message,
        }
    }
}

impl AsRef<str> for Case {
    fn as_ref(&self) -> &str {
        self.text()
    }
}

impl Case {
    pub(crate) fn new(input: Input, expected: Option<Vec<u8>>) -> Self {
        Self {
            input,
            expected,
            oracle_fault: None,
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.input.text
    }

    pub(crate) fn is_small(&self) -> bool {
        self.input.is_small()
    }
}
