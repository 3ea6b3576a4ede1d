//! From the library's handle on a problem to the parts that the search works with.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use super::functions::Naive;
use super::spec::Compiled;
use crate::builtin::{self, BuiltIn};
use crate::problem::{self, Label, LimitBasis, Limits, StatedLimits};

/// The longest side of a generated input, unless a test says otherwise.
pub(crate) const DEFAULT_MAX_SIDE: usize = 16;

/// A function in this process is never timed, so these decide nothing.
const NO_LIMITS: StatedLimits = StatedLimits {
    limits: Limits::new(2, 256),
    time: LimitBasis::Default,
    memory: LimitBasis::Default,
};

#[derive(Clone, Copy)]
pub(super) enum Definition {
    BuiltIn(&'static BuiltIn),
    Own(&'static Compiled, Naive),
}

impl super::Problem {
    /// Has no sources of inputs, and is cheap enough to make for each input of a fuzzer.
    pub(super) fn parts(self, max_side: Option<usize>) -> problem::Problem {
        self.checked(match self.definition {
            Definition::BuiltIn(built_in) => {
                problem::Problem::built_in_without_inputs(built_in, max_side)
            }
            Definition::Own(own, naive) => {
                let label = Label {
                    name: own.name.clone(),
                    title: None,
                    link: None,
                    identity: String::new(),
                    key: String::new(),
                };
                let mut parts = problem::Problem::blank(label, NO_LIMITS);
                parts.follow_spec(own.spec.clone());
                parts.oracle = Some(Box::new(naive));
                parts.max_side = Some(max_side.unwrap_or(DEFAULT_MAX_SIDE));
                parts
            }
        })
    }

    pub(super) fn parts_with_inputs(self, max_side: usize) -> problem::Problem {
        if let Definition::BuiltIn(built_in) = self.definition {
            return self.checked(problem::Problem::built_in(built_in, Some(max_side)));
        }
        let mut parts = self.parts(Some(max_side));
        (parts.add_space_sources(true)).expect("only a validator can fail, and there is none");
        parts
    }

    fn checked(self, mut parts: problem::Problem) -> problem::Problem {
        if let Some(checker) = self.checker {
            parts.checker = Box::new(checker);
        }
        parts
    }

    /// As [`Self::from_bytes`], with no side over `max_side`.
    pub(super) fn decode(self, bytes: &[u8], max_side: Option<usize>) -> String {
        let parts = self.parts(max_side);
        let as_text =
            (self.validate(bytes).ok()).and_then(|()| String::from_utf8(bytes.into()).ok());
        (as_text.filter(|text| max_side.is_none() || parts.fits(text)))
            .or_else(|| parts.input_from_bytes(bytes, self.corpus_inputs()))
            .unwrap_or_else(|| self.generate(0, parts.scale().max_side))
    }

    fn corpus_inputs(self) -> &'static [String] {
        static INPUTS: LazyLock<BTreeMap<&str, OnceLock<Vec<String>>>> = LazyLock::new(|| {
            (builtin::all().map(|problem| (problem.info.name, OnceLock::new()))).collect()
        });
        let read = || self.corpus().into_iter().map(|entry| entry.input).collect();
        match self.definition {
            Definition::BuiltIn(_) => INPUTS[self.name()].get_or_init(read),
            Definition::Own(..) => &[],
        }
    }
}
