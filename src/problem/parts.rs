//! The parts of a [`Problem`]. All are shared between threads and between solutions, so none keeps
//! anything from one solution's hunt that could change another's finding.

use super::{Constants, Input, Problem};
use crate::error::Result;
use crate::executor::{Mode, Outcome, Peer};
use crate::findings::{Ballot, Comparison, Doubt, Fault, OracleKind, Origin, Warning};
use crate::input::{InputError, Shrinker, Size};
use crate::pasted::Reading;
use crate::random::{Random, random_at};

pub(crate) use crate::generate::{InputSpace, Scale};

/// Reads and measures inputs. Methods that take a `&str` take a legal input.
pub(crate) trait InputFormat: Send + Sync {
    /// The file that states it, or the problem's name.
    fn name(&self) -> String;

    /// No longer text is worth reading, even as a paste.
    fn max_bytes(&self) -> usize;

    fn validate(&self, input: &[u8]) -> Result<(), InputError>;

    /// Reads an input as people post and save it.
    fn read_pasted(&self, text: &[u8]) -> Result<Reading, InputError>;

    /// The right output in the parts that a paste's answers stand for: as a rule, whole.
    fn split_answers(&self, output: &str) -> Vec<String> {
        vec![output.to_owned()]
    }

    /// Each test case as an input of its own. Empty if the format has none.
    fn split_cases(&self, _input: &str) -> Vec<String> {
        Vec::new()
    }

    /// The guesses and unchecked guarantees that the input's legality rests on, in words.
    fn doubts(&self, _input: &str) -> Vec<String> {
        Vec::new()
    }

    /// In words: the readings of the statement that an input rests on, which are too likely to be
    /// doubts. Without an input, the guesses that may have kept the inputs narrow.
    fn notes(&self, _input: Option<&str>) -> Vec<String> {
        Vec::new()
    }

    fn size(&self, input: &str) -> Size;

    /// The longest side of a grid, list or string.
    fn side(&self, input: &str) -> usize;

    /// The shape in words, such as "1000 × 1000".
    fn describe(&self, input: &str) -> String;
}

/// Rules of legality beyond the layout.
pub(crate) trait Validator: Send + Sync {
    /// Why the input is not legal.
    fn validate(&self, input: &Input, mode: Mode) -> Result<Option<Fault>>;

    /// Whether it takes so long to build that only a failure is worth it.
    fn is_lazy(&self) -> bool;
}

/// When a source's inputs are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// First, once each.
    Stored,
    /// Next, since no program is slow on them.
    Small,
    /// Round after round, while the budget lasts.
    Generated,
    /// Once each, the smaller sizes first.
    Limits,
}

/// A numbered supply of inputs.
pub(crate) trait Source: Send + Sync {
    fn stage(&self) -> Stage;

    /// How many inputs it gives in one round of its stage.
    fn count(&self) -> u64;

    /// Whether its inputs are files that someone has kept as tests.
    fn holds_tests(&self) -> bool {
        self.stage() == Stage::Stored
    }

    /// The inputs for the first draws, at least one. Each depends on its draw alone.
    fn draw(&self, draws: &[Draw<'_>]) -> Result<Vec<Drawn>>;
}

/// A request for one input.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draw<'a> {
    pub seed: u64,
    /// Among all inputs of the stage.
    pub number: u64,
    /// Among the inputs of this source.
    pub index: u64,
    pub scale: Scale,
    pub constants: &'a Constants,
}

impl Draw<'_> {
    pub(crate) fn random(&self) -> Random {
        random_at(self.seed, self.number)
    }
}

pub(crate) enum Drawn {
    Input(Input),
    Nothing,
    Fault(Box<Fault>),
}

/// Gives the right outputs.
pub(crate) trait Oracle: Send + Sync {
    /// The answers to the first inputs, at least one.
    fn answer(&self, problem: &Problem, inputs: &[&Input], timeout: Timeout)
    -> Result<Vec<Answer>>;

    /// Works out `expected` again, independently where it can, before a failure is reported.
    fn cross_check(&self, problem: &Problem, input: &Input, expected: &[u8]) -> Result<CrossCheck>;

    /// Undefined behaviour on this input of the one program that `provenance` rests on.
    fn undefined_behaviour(&self, _: &Problem, _: &Input, _: &Provenance) -> Option<Fault> {
        None
    }

    /// Whether it is taken to answer all of the judge's tests in time, as a brute force is not.
    fn answers_all_tests(&self) -> bool {
        false
    }

    /// Whether its answers are only what most contributed solutions print.
    fn is_vote(&self) -> bool {
        false
    }

    /// Who prints what, where several programs stand behind the answers.
    fn ballots(&self, _: &Problem, _: &Input, _: Mode) -> Result<Vec<Ballot>> {
        Ok(Vec::new())
    }

    /// The naive answer, where `answer` is an optimized one.
    fn reference(&self, _input: &str) -> Option<String> {
        None
    }
}

/// How long an answer is worth waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Timeout {
    /// One of many inputs like it.
    Short,
    /// An input at the limits, or a step in shrinking.
    Medium,
    /// As `Medium`, but no longer than this.
    Within(std::time::Duration),
    /// An input that the user chose.
    Long,
}

pub(crate) enum Answer {
    Known(Vec<u8>),
    /// The input is too large for the oracle, in time or in memory.
    TooSlow,
    /// There is no oracle.
    Absent,
    Failed(Box<Fault>),
}

pub(crate) enum CrossCheck {
    Confirmed(Provenance),
    /// A fast runner gave a false answer, and has been given up.
    Stale,
    Refuted(Box<Fault>),
}

/// What stands behind an expected output.
#[derive(Clone, Debug)]
pub(crate) struct Provenance {
    pub kind: OracleKind,
    pub files: Vec<String>,
    /// It rests on one program that the user did not choose.
    pub is_lone: bool,
    /// Why another output may be the right one.
    pub doubts: Vec<Doubt>,
}

impl Provenance {
    /// For an input that came with its answer.
    pub(crate) fn official(input: &Input) -> Self {
        let name = match &input.origin {
            Origin::Test { name, .. } | Origin::Generator { path: name, .. } => Some(name.clone()),
            Origin::Made | Origin::Stored(_) => None,
        };
        Self {
            kind: OracleKind::User,
            files: Vec::from_iter(name),
            is_lone: false,
            doubts: Vec::new(),
        }
    }
}

/// Says whether an output is right.
pub(crate) trait Checker: Send + Sync {
    fn comparison(&self) -> Comparison;

    /// If not, `expected` may be empty.
    fn needs_answer(&self) -> bool {
        true
    }

    fn check(
        &self,
        problem: &Problem,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        mode: Mode,
    ) -> Result<Check>;
}

/// The judge's side of an interactive problem. The checker sees only what it writes for one.
pub(crate) trait Interactor: Peer {
    /// What its own run says of the solution.
    fn ruling(&self, input: &Input, run: &Outcome) -> Check;
}

pub(crate) enum Check {
    Right,
    /// The interactor wrote something for a checker, and there is none.
    LeftToChecker,
    /// Right by a rule that the judge may not share.
    Forgiven(Warning),
    /// Right within a tolerance that nobody stated. Holds the largest error.
    Tolerated(f64),
    /// It differs from the expected output, and may be right too.
    Suspect(Doubt),
    /// With the checker's reason.
    Wrong(Option<String>),
    Failed(Box<Fault>),
}

/// One way of making inputs smaller.
pub(crate) trait ShrinkPass: Send + Sync {
    /// `None` if it cannot read this input.
    fn start(&self, problem: &Problem, input: &str) -> Option<Box<dyn Shrinker>>;
}
