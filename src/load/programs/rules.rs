//! The rules that a solution is judged by: its limits, and how its output is checked.

use std::sync::OnceLock;

use super::checker::ProgramChecker;
use crate::findings::Warning;
use crate::load::files::package::OutputFlags;
use crate::load::{Kind, Manifest, Sources};
use crate::problem::compare::{AcceptAll, Decimals, Margin, Whitespace, Words};
use crate::problem::{Checker, LimitBasis, Limits, Spec, StatedLimits};

const DEFAULT_LIMITS: Limits = Limits::new(2, 256);
const DEFAULT_SPEC_LIMITS: Limits = Limits::new(2, 1024);
/// Most packages leave the time to be measured, and few would come to more.
const DEFAULT_PACKAGE_LIMITS: Limits = Limits::new(5, 2048);

/// A flag comes first, then the spec, then the folder's metadata.
pub(super) fn limits(sources: &Sources, files: &Manifest, spec: Option<&Spec>) -> StatedLimits {
    fn choose<T>(
        given: Option<T>,
        metadata: Option<T>,
        default: T,
        files: &Manifest,
    ) -> (T, LimitBasis) {
        match (given, metadata) {
            (Some(limit), _) if files.kind != Kind::Collection => (limit, LimitBasis::Exact),
            (None, Some(limit)) if files.has_exact_limits => (limit, LimitBasis::Exact),
            // A folder's metadata is in Baekjoon's terms, wherever the folder lies.
            (Some(limit), _) | (None, Some(limit)) => (limit, LimitBasis::Baekjoon),
            (None, None) => (default, LimitBasis::Default),
        }
    }
    let format = spec.map(Spec::format);
    let default = if files.package().is_some() {
        DEFAULT_PACKAGE_LIMITS
    } else if spec.is_some() {
        DEFAULT_SPEC_LIMITS
    } else {
        DEFAULT_LIMITS
    };
    let exact_time = sources
        .time_limit
        .or(format.and_then(|format| format.judging.time_limit));
    let exact_memory = sources
        .memory_limit_bytes
        .or(format.and_then(|format| format.judging.memory_limit_bytes));
    let time = choose(exact_time, files.time_limit, default.time, files);
    let memory = choose(
        exact_memory,
        files.memory_limit_bytes,
        default.memory_bytes,
        files,
    );
    StatedLimits {
        limits: Limits {
            time: time.0,
            memory_bytes: memory.0,
        },
        time: time.1,
        memory: memory.1,
    }
}

pub(super) fn checker_of(
    files: &Manifest,
    program: Option<ProgramChecker>,
    warnings: &mut Vec<Warning>,
) -> Box<dyn Checker> {
    if let Some(program) = program {
        let flags = [
            ("--tolerance", files.tolerance.is_some()),
            ("--ignore-case", files.flags.ignore_case),
        ];
        let given = flags.into_iter().filter(|&(_, is_given)| is_given);
        warnings.extend(given.map(|(flag, _)| Warning::NoEffect {
            flag: flag.to_owned(),
        }));
        return Box::new(program);
    }
    if let Some(package) = files.package() {
        return Box::new(default_output_validator(package.output, files));
    }
    let decimals = match (files.tolerance, files.special_judge) {
        (Some(tolerance), _) => Decimals::Within(Margin::either(tolerance.0)),
        (None, None) => Decimals::Inferred(OnceLock::new()),
        (None, Some(true)) if !files.flags.ignore_case => {
            warnings.push(Warning::NoChecker);
            return Box::new(AcceptAll);
        }
        (None, Some(_)) => Decimals::AsText,
    };
    Box::new(Words {
        whitespace: if files.kind == Kind::Collection {
            Whitespace::AsOnBaekjoon
        } else {
            Whitespace::Warned
        },
        ignore_case: files.flags.ignore_case,
        decimals,
        is_unique: files.special_judge == Some(false),
    })
}

fn default_output_validator(flags: OutputFlags, files: &Manifest) -> Words {
    let decimals = match (
        files.tolerance,
        flags.absolute_tolerance,
        flags.relative_tolerance,
    ) {
        (Some(tolerance), ..) => Decimals::Within(Margin::either(tolerance.0)),
        (None, None, None) => Decimals::AsText,
        (None, absolute, relative) => Decimals::AroundOfficial(Margin {
            absolute: absolute.unwrap_or_default(),
            relative: relative.unwrap_or_default(),
        }),
    };
    Words {
        whitespace: if flags.space_change_sensitive {
            Whitespace::Exact
        } else {
            Whitespace::Ignored
        },
        ignore_case: files.flags.ignore_case || !flags.case_sensitive,
        decimals,
        is_unique: true,
    }
}
