//! From the library's handle on a problem to the parts that the search works with.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use super::spec::Compiled;
use crate::builtin::{self, BuiltIn};
use crate::problem::{self, InputSpace, Label, LimitBasis, Limits, Scale, Spec, StatedLimits};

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
    /// A typed problem keeps its naive function itself.
    Own(&'static Compiled, Option<fn(&str) -> String>),
}

impl super::Problem {
    /// Has no sources of inputs, and is cheap enough to make for each input of a fuzzer.
    pub(super) fn parts(self, max_side: Option<usize>) -> problem::Problem {
        match self.definition {
            Definition::BuiltIn(built_in) => {
                problem::Problem::built_in_without_inputs(built_in, max_side)
            }
            Definition::Own(own, _) => {
                let label = Label {
                    name: own.name.clone(),
                    title: None,
                    link: None,
                    identity: String::new(),
                    key: String::new(),
                };
                let mut parts = problem::Problem::blank(label, NO_LIMITS);
                parts.follow_spec(own.spec.clone());
                parts.max_side = Some(max_side.unwrap_or(DEFAULT_MAX_SIDE));
                parts
            }
        }
    }

    pub(super) fn parts_with_inputs(self, max_side: usize) -> problem::Problem {
        if let Definition::BuiltIn(built_in) = self.definition {
            return problem::Problem::built_in(built_in, Some(max_side));
        }
        let mut parts = self.parts(Some(max_side));
        (parts.add_space_sources(true)).expect("only a validator can fail, and there is none");
        parts
    }

    /// Every input within a scale, smallest first. `None` if that means building over `limit`.
    pub(super) fn all_inputs(self, scale: Scale, limit: u64) -> Option<Vec<String>> {
        let built_in = match self.definition {
            Definition::Own(own, _) => return own.spec.all_inputs(scale, limit),
            Definition::BuiltIn(built_in) => built_in,
        };
        let spec = Spec::compile("", built_in.spec.format.clone()).expect("its inputs exist");
        let mut inputs = spec.all_inputs(scale, limit)?;
        inputs.retain(|it| self.validate(it).is_ok() && (built_in.normalize)(it) == *it);
        Some(inputs)
    }

    /// As [`Self::from_bytes`], with no side over `max_side`.
    pub(super) fn decode(self, bytes: &[u8], max_side: Option<usize>) -> String {
        let parts = self.parts(max_side);
        (parts.input_from_bytes(bytes, self.corpus_inputs(), max_side.is_some()))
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
