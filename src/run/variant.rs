//! Other builds of a program, which test it for one kind of mistake each.

use super::program::Program;
use super::resident::ProcessExecutor;
use crate::edit::{Grammar, Syntax, UnsetLocal};
use crate::error::Result;
use crate::executor::{
    Bounds, Change, Cost, End, Executor, Outcome, Request, RunnerKind, SanitizerReport, SourceLine,
    Variant,
};

/// A positive and a negative number, in an integer of any width.
const GARBAGE_BYTES: [u8; 2] = [0x5b, 0xfe];

/// A failure to build only costs a hint, so it is no error.
pub(super) fn build(program: &Program, variant: Variant) -> Option<Box<dyn Executor>> {
    let (file, text) = program.source()?;
    let syntax = || Syntax::parse(program.grammar().unwrap_or(Grammar::Cpp), text);
    let edited = |text: String| program.with_source(&text).ok()?.ready();
    let (built, locals) = match variant {
        Variant::Sanitized => (program.sanitized().ok()??, Vec::new()),
        Variant::FasterRuntime => (program.under_faster_runtime().ok()??, Vec::new()),
        Variant::Changed(Change::LargerInfinity) => {
            (edited(syntax().with_larger_infinity()?)?, Vec::new())
        }
        Variant::Changed(Change::FlushedOutput) => {
            program.grammar()?;
            (edited(syntax().with_flushed_output()?)?, Vec::new())
        }
        _ if !matches!(program.grammar()?, Grammar::C | Grammar::Cpp) => return None,
        Variant::Changed(Change::WiderIntegers) => {
            (edited(syntax().with_wider_integers()?)?, Vec::new())
        }
        Variant::FilledLocals => {
            let (text, locals) = syntax().with_filled_locals()?;
            (edited(text)?, locals)
        }
    };
    let executor = ProcessExecutor::new(&built, RunnerKind::FreshProcess).ok()?;
    let text = text.to_owned();
    Some(match variant {
        Variant::Changed(_) | Variant::FasterRuntime => Box::new(executor),
        _ => Box::new(Checked {
            executor,
            file,
            text,
            locals,
        }),
    })
}

/// A build that looks for undefined behaviour.
struct Checked {
    executor: ProcessExecutor,
    /// The name and the text of the user's source.
    file: String,
    text: String,
    /// Empty if it is the sanitizers that look.
    locals: Vec<UnsetLocal>,
}

impl Checked {
    fn report(&self, fault: String, line: Option<usize>) -> SanitizerReport {
        let location = line.and_then(|number| {
            let code = self
                .text
                .lines()
                .nth(number.checked_sub(1)?)?
                .trim()
                .to_owned();
            let file = self.file.clone();
            Some(SourceLine { file, number, code })
        });
        SanitizerReport { fault, location }
    }

    /// The first local whose filling changes the result. `zeroed` is the run with zeros in all.
    fn unset_local(
        &mut self,
        request: Request<'_>,
        bounds: Bounds,
        zeroed: &Outcome,
    ) -> Result<Option<SanitizerReport>> {
        let mut differs = |local: usize, byte: u8| -> Result<bool> {
            let arguments = &[format!("{local} {byte} 0")];
            let other = self.executor.run_fresh(
                Request {
                    arguments,
                    ..request
                },
                bounds,
            )?;
            let has_ended = [&other, zeroed]
                .iter()
                .all(|it| matches!(it.end, End::Exited(_) | End::Signaled(_)));
            Ok(has_ended && (other.end, &other.stdout) != (zeroed.end, &zeroed.stdout))
        };
        for (number, local) in (1..).zip(&self.locals) {
            for byte in GARBAGE_BYTES {
                // A program may also differ from itself, by chance or by the clock.
                if differs(number, byte)?
                    && !differs(number, 0)?
                    && differs(number, byte)?
                    && !differs(number, 0)?
                {
                    let fault = format!("{}`{}`", SanitizerReport::UNSET_LOCAL, local.name);
                    return Ok(Some(self.report(fault, Some(local.line))));
                }
            }
        }
        Ok(None)
    }
}

impl Executor for Checked {
    fn run_fresh(&mut self, request: Request<'_>, bounds: Bounds) -> Result<Outcome> {
        let mut outcome = self.executor.run_fresh(request, bounds)?;
        outcome.undefined = match self.locals.is_empty() {
            true => parse(&String::from_utf8_lossy(&outcome.stderr), &self.file)
                .map(|(fault, line)| self.report(fault.to_owned(), line)),
            false => self.unset_local(request, bounds, &outcome)?,
        };
        Ok(outcome)
    }

    fn cost(&self, runner: RunnerKind) -> Cost {
        self.executor.cost(runner)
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
