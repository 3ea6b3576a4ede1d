//! Finding the line at fault by running a program under sanitizers.

use std::time::Duration;

use super::fresh::FreshRunner;
use super::program::Program;
use crate::executor::{Bounds, Request, SanitizerReport, SourceLine};

/// Sanitizers slow a program down and pad its memory.
const BOUNDS: Bounds = Bounds {
    time: Duration::from_secs(10),
    memory_bytes: 2 << 30,
    output_bytes: 8 << 20,
};

/// A failure to build or run only costs this hint, so it is no error.
pub(super) fn run(program: &Program, request: Request<'_>) -> Option<SanitizerReport> {
    let sanitized = program.sanitized().ok()??;
    let mut runner = FreshRunner::new(&sanitized).ok()?;
    let stderr = runner.run(request, BOUNDS).ok()?.stderr;
    let (file, text) = program.source()?;
    let report = String::from_utf8_lossy(&stderr);
    let (fault, number) = parse(&report, &file)?;
    let location = number.and_then(|number| {
        let code = text.lines().nth(number.checked_sub(1)?)?.trim().to_owned();
        Some(SourceLine { file, number, code })
    });
    let fault = fault.to_owned();
    Some(SanitizerReport { fault, location })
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
    // A program may abort on purpose, as in `assert`. The library's own checks find misuse.
    let fault = match fault.trim() {
        "ABRT" => report.lines().find_map(failed_library_check)?,
        fault => fault,
    };
    let marker = format!("{file_name}:");
    let line = report.lines().skip(start).find_map(|line| {
        let (_, after) = line.split_once(&marker)?;
        let mut numbers = after.split(|character: char| !character.is_ascii_digit());
        numbers.next()?.parse().ok()
    });
    Some((fault, line))
}

/// libstdc++ opens the condition with `'`, and the C library's `assert` with a backtick.
fn failed_library_check(line: &str) -> Option<&str> {
    line.rfind("Assertion '")
        .map(|start| line[start..].trim_end_matches('.'))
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

    #[test]
    fn an_abort_is_a_fault_only_when_the_library_found_misuse() {
        let abort = "==7==ERROR: AddressSanitizer: ABRT on unknown address\n#4 in main a.cpp:6\n";
        let own = format!("a.cpp:6: int main(): Assertion `n < 3' failed.\n{abort}");
        assert_eq!(parse(&own, "a.cpp"), None);
        let library = format!("stl_vector.h:1123: front(): Assertion '!empty()' failed.\n{abort}");
        assert_eq!(
            parse(&library, "a.cpp"),
            Some(("Assertion '!empty()' failed", Some(6)))
        );
    }
}
