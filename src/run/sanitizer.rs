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

/// A failure to build or run only costs a hint, so it is no error.
pub(super) struct Sanitized {
    program: Program,
    runner: FreshRunner,
}

impl Sanitized {
    pub(super) fn new(program: &Program) -> Option<Self> {
        let program = program.sanitized().ok()??;
        let runner = FreshRunner::new(&program).ok()?;
        Some(Self { program, runner })
    }

    pub(super) fn run(&mut self, request: Request<'_>) -> Option<SanitizerReport> {
        let outcome = self.runner.run(request, BOUNDS).ok()?;
        let (file, text) = self.program.source()?;
        let report = String::from_utf8_lossy(&outcome.stderr);
        let (fault, number) = parse(&report, &file)?;
        let location = number.and_then(|number| {
            let code = text.lines().nth(number.checked_sub(1)?)?.trim().to_owned();
            Some(SourceLine { file, number, code })
        });
        let fault = fault.to_owned();
        Some(SanitizerReport { fault, location })
    }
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
        // Rust names the line first, and the fault on the next.
        let overflow = (line.starts_with("attempt to ") && line.ends_with(" with overflow"))
            .then(|| (index.saturating_sub(1), line));
        overflow.or_else(|| Some((index, undefined.or_else(address)?)))
    })?;
    // A program may abort on purpose, as in `assert`. The library's own checks find misuse.
    let fault = match fault.trim() {
        // Frames are larger here, and memory is padded.
        "stack-overflow" => return None,
        fault if fault.contains("allocat") || fault.contains("out of memory") => return None,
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
        let rust = "thread 'main' panicked at a.rs:4:5:\nattempt to add with overflow\n";
        assert_eq!(
            parse(rust, "a.rs"),
            Some(("attempt to add with overflow", Some(4)))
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
