//! Finding the line at fault in C and C++, by running the counterexample under sanitizers.

use std::path::Path;
use std::time::Duration;

use super::UNSTABLE;
use super::observe::ONLY_LARGE;
use crate::run::{
    Bounds, Build, BuildOptions, Builder, FreshRunner, Language, Request, read_source,
};
use crate::search::{Diagnosis, Findings, Verdict};

/// Sanitizers slow a program down and pad its memory.
const BOUNDS: Bounds = Bounds {
    time: Duration::from_secs(10),
    memory_bytes: 2 << 30,
    output_bytes: 8 << 20,
};

/// Adds the sanitizers' finding, for a crash, an unstable output, or a wrong answer on large inputs
/// alone. A machine without sanitizers loses only this hint.
pub(crate) fn with_sanitizers(findings: &mut Findings, builder: &Builder, source: &Path) {
    let hints_at_memory =
        |diagnosis: &Diagnosis| diagnosis.id == UNSTABLE || diagnosis.id.ends_with(ONLY_LARGE);
    let suspicious = match findings.verdict {
        Verdict::RuntimeError => true,
        Verdict::WrongAnswer => findings.diagnosis.as_ref().is_some_and(hints_at_memory),
        _ => false,
    };
    if !suspicious || !matches!(findings.language, Some(Language::C | Language::Cpp)) {
        return;
    }
    let Some(text) = locate_fault(findings, builder, source) else {
        return;
    };
    findings.diagnosis = Some(match findings.diagnosis.take() {
        Some(earlier) if !earlier.is_observation() => Diagnosis {
            text: format!("{}\n{text}", earlier.text),
            ..earlier
        },
        earlier => {
            let text = earlier
                .iter()
                .fold(text, |text, earlier| format!("{text}\n{}", earlier.text));
            Diagnosis {
                id: "undefined-behaviour".to_owned(),
                text,
            }
        }
    });
}

fn locate_fault(findings: &Findings, builder: &Builder, source: &Path) -> Option<String> {
    let options = BuildOptions {
        language: findings.language,
        sanitize: true,
        ..BuildOptions::default()
    };
    let Build::Ready(program) = builder.build(source, &options).ok()? else {
        return None;
    };
    let outcome = FreshRunner::new(&program)
        .ok()?
        .run(Request::stdin(findings.input.as_ref()?), BOUNDS)
        .ok()?;
    let name = source.file_name()?.to_string_lossy();
    let report = String::from_utf8_lossy(&outcome.stderr);
    let (fault, line) = parse(&report, &name)?;
    let Some(line) = line else {
        return Some(tr!(
            "The sanitizers report: {fault}",
            "새니타이저 보고: {fault}"
        ));
    };
    let text = read_source(source).ok()?;
    let code = text.lines().nth(line.checked_sub(1)?)?.trim();
    Some(tr!(
        "The sanitizers stop at {name}:{line}: {fault}\n    {code}",
        "새니타이저가 {name}:{line}에서 문제를 찾았습니다: {fault}\n    {code}"
    ))
}

/// The first fault in a sanitizer's report, and the first line of `file_name` named from there on.
fn parse<'r>(report: &'r str, file_name: &str) -> Option<(&'r str, Option<usize>)> {
    let (start, fault) = report.lines().enumerate().find_map(|(index, line)| {
        let undefined = line.split_once("runtime error: ").map(|(_, fault)| fault);
        let address = || {
            line.split_once("ERROR: AddressSanitizer: ")?
                .1
                .split(" on ")
                .next()
        };
        Some((index, undefined.or_else(address)?))
    })?;
    let marker = format!("{file_name}:");
    let line = report.lines().skip(start).find_map(|line| {
        let (_, after) = line.split_once(&marker)?;
        after
            .split(|character: char| !character.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    });
    Some((fault.trim(), line))
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn the_users_own_line_is_picked_from_either_kind_of_report() {
        let undefined =
            "my 불.cpp:12:9: runtime error: index 100 out of bounds for type 'int [100]'\n";
        assert_eq!(
            parse(undefined, "my 불.cpp"),
            Some(("index 100 out of bounds for type 'int [100]'", Some(12)))
        );
        let address = "==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60\n\
                       #0 0x55 in front /usr/include/c++/12/bits/stl_deque.h:1821\n\
                       #1 0x56 in main a.cpp:31\n";
        assert_eq!(
            parse(address, "a.cpp"),
            Some(("heap-buffer-overflow", Some(31)))
        );
        assert_eq!(parse("a.cpp:3: just a debugging line\n", "a.cpp"), None);
    }
}
