//! The rules that a solution is judged by: its limits, and how its output is compared.

use std::sync::OnceLock;

use super::function::JsonAnswers;
use super::several::{SeveralAnswers, Unordered};
use super::{Kind, Manifest};
use crate::format::{Item, Judging};
use crate::problem::compare::{Decimals, Margin, Whitespace, Words};
use crate::problem::{Checker, LimitBasis, Limits, StatedLimits};
use crate::run::{JudgeSetup, OnlineJudge};

const DEFAULT_LIMITS: Limits = Limits::new(2, 1024);
/// Most packages leave the time to be measured, and few would come to more.
const DEFAULT_PACKAGE_LIMITS: Limits = Limits::new(5, 2048);

impl Manifest {
    /// What the spec says of limits and outputs.
    pub(super) fn judging(&self) -> Judging {
        (self.spec.as_ref())
            .map_or(&self.stated_judging, |spec| &spec.format.judging)
            .clone()
    }

    pub(crate) fn judge_setup(&self) -> JudgeSetup {
        let Judging {
            input_file,
            output_file,
            ..
        } = self.judging();
        JudgeSetup {
            judge: self.judge,
            input_file,
            output_file,
        }
    }

    /// A flag comes first, then the spec, then the problem's other files.
    pub(super) fn limits(&self) -> StatedLimits {
        let (flags, spec) = (&self.flags, self.judging());
        let default = self
            .package()
            .map_or(DEFAULT_LIMITS, |_| DEFAULT_PACKAGE_LIMITS);
        let basis = |is_given: bool, is_in_files: bool| match self.judge {
            _ if !is_given && !is_in_files => LimitBasis::Default,
            OnlineJudge::Baekjoon => LimitBasis::Baekjoon,
            // `metadata.yaml` is in Baekjoon's terms, wherever the folder lies.
            OnlineJudge::Unknown if !is_given && self.metadata.is_some() => LimitBasis::Baekjoon,
            _ => LimitBasis::Exact,
        };
        let time = flags.time_limit.or(spec.time_limit);
        let memory = flags.memory_limit_bytes.or(spec.memory_limit_bytes);
        StatedLimits {
            limits: Limits {
                time: time.or(self.time_limit).unwrap_or(default.time),
                memory_bytes: memory
                    .or(self.memory_limit_bytes)
                    .unwrap_or(default.memory_bytes),
            },
            time: basis(time.is_some(), self.time_limit.is_some()),
            memory: basis(memory.is_some(), self.memory_limit_bytes.is_some()),
        }
    }

    /// The flags for comparing outputs that were given. A checker program makes them useless.
    pub(super) fn comparison_flags(&self) -> impl Iterator<Item = &str> {
        let flags = [
            ("--tolerance", self.flags.tolerance.is_some()),
            ("--ignore-case", self.flags.ignore_case),
            ("--any-order", self.flags.any_order.is_some()),
        ];
        flags
            .into_iter()
            .filter_map(|(flag, is_given)| is_given.then_some(flag))
    }

    /// How outputs are compared where no program checks them.
    pub(super) fn comparison(&self) -> Box<dyn Checker> {
        let spec = self.judging();
        let tolerance = (self.flags.tolerance.map(f64::from)).or(spec.tolerance.or(self.tolerance));
        let mut words = Words {
            whitespace: Whitespace::Warned,
            ignore_case: self.flags.ignore_case || spec.ignores_case,
            is_case_ascii: self.package().is_some() && !self.flags.ignore_case,
            doubts_yes_no: self.judge.rules().any_case_yes_no,
            decimals: Decimals::AsText,
            is_unique: self.special_judge == Some(false),
        };
        match &self.kind {
            Kind::Own => {}
            Kind::Collection => words.whitespace = Whitespace::AsOnBaekjoon,
            Kind::Package(package) => {
                let flags = package.output;
                words.ignore_case |= !flags.case_sensitive;
                words.whitespace = match flags.space_change_sensitive {
                    true => Whitespace::Exact,
                    false => Whitespace::Ignored,
                };
                if flags
                    .absolute_tolerance
                    .or(flags.relative_tolerance)
                    .is_some()
                {
                    words.decimals = Decimals::AroundOfficial(Margin {
                        absolute: flags.absolute_tolerance.unwrap_or_default(),
                        relative: flags.relative_tolerance.unwrap_or_default(),
                    });
                }
            }
        }
        let any_order = self.flags.any_order.or(spec.any_order);
        // Any of these rules may be all that a special judge is for.
        let is_special = self.special_judge == Some(true)
            && tolerance.is_none()
            && !words.ignore_case
            && any_order.is_none();
        match tolerance {
            // The statement allows the right program the same error, which may go the other way.
            Some(error) if self.flags.tolerance.is_none() && spec.tolerance.is_some() => {
                words.decimals = Decimals::AroundOfficial(Margin::either(error))
            }
            Some(error) => words.decimals = Decimals::Within(Margin::either(error)),
            None if self.special_judge != Some(false) => {
                words.decimals = Decimals::Inferred(OnceLock::new())
            }
            None => {}
        }
        let mut inner: Box<dyn Checker> = Box::new(words);
        if let Some(parts) = any_order {
            inner = Box::new(Unordered { inner, parts });
        }
        let has_several_answers =
            is_special || spec.has_several_answers && self.flags.any_order.is_none();
        let ignores_case = self.flags.ignore_case || spec.ignores_case;
        if has_several_answers {
            let mut layout = self.spec.iter().flat_map(|spec| &spec.format.layout);
            let has_cases = layout.any(|item| matches!(item, Item::Repeat(it) if it.is_cases));
            inner = Box::new(SeveralAnswers {
                inner,
                rules: spec,
                has_cases,
            });
        }
        if self.judge.rules().calls_function {
            inner = Box::new(JsonAnswers {
                otherwise: inner,
                tolerance,
                ignores_case,
                is_unordered: any_order.is_some(),
                has_several_answers,
            });
        }
        inner
    }
}
