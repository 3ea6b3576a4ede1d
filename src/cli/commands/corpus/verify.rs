//! `banrye corpus verify`.

use super::{Section, Selection};
use crate::api;
use crate::api::fuzzing::{built_in, solver_fault};
use crate::builtin::Opinion;
use crate::cli::commands::read_input;
use crate::cli::{Status, terminal};
use crate::corpus::Entry;
use crate::error::Result;
use crate::executor::Mode;
use crate::load::Purpose;
use crate::problem::compare::same_words;
use crate::problem::{Check, Problem};
use crate::report::printable;

pub(super) fn run(sections: &[Section], selection: &Selection) -> Result<Status> {
    let (mut total, mut bad) = (0, 0);
    for section in sections {
        let (name, origin) = (&section.problem, &section.origin);
        let (built_in, named) = (api::Problem::find(name), selection.problem.as_ref());
        // Without an argument, a section's name may still be a number in the collection.
        let load = || (selection.own).load(named.unwrap_or(name), None, Purpose::Solve);
        let own = match built_in.is_none().then(load).transpose() {
            Ok(own) => own,
            Err(error) => {
                terminal::warning(&tr!(
                    "{origin} is not verified: {error}",
                    "{origin}은(는) 검증하지 않았습니다: {error}"
                ));
                continue;
            }
        };
        let fault = |entry| match &own {
            Some(problem) => own_fault(problem, entry),
            None => Ok(built_in.and_then(|problem| built_in_fault(problem, entry))),
        };
        for entry in &section.entries {
            total += 1;
            if let Some(fault) = fault(entry)? {
                bad += 1;
                let line = format!("{name}/{} ({origin}): {fault}\n", entry.name);
                terminal::print(&printable(&line))?;
            }
        }
    }
    terminal::print(&tr!(
        "Entries held to the solver and the reference: {total}. Bad: {bad}.\n",
        "풀이와 기준 풀이로 검증한 항목 {total}개, 그중 잘못된 항목 {bad}개.\n"
    ))?;
    Ok(if bad == 0 {
        Status::Fine
    } else {
        Status::Fails
    })
}

fn built_in_fault(problem: api::Problem, entry: &Entry) -> Option<String> {
    let (name, input, output) = (&entry.name, &entry.input, &entry.output);
    if let Err(error) = problem.validate(input) {
        let error = problem.read_pasted(input).err().unwrap_or(error);
        return Some(tr!(
            "not a legal input: {error}",
            "올바른 입력이 아닙니다: {error}"
        ));
    }
    let (oracle, right) = built_in(problem).second_opinion(input);
    if oracle != Opinion::Reference {
        terminal::note(&tr!(
            "{name} is too large for the reference; a solver of another design stands in",
            "{name}은(는) 기준 풀이로 풀기에 너무 커서 다른 방식의 풀이로 검증했습니다"
        ));
    }
    if !same_words(output, &right) {
        return Some(wrong_output(output, &right));
    }
    solver_fault(problem, input, &right)
}

fn own_fault(problem: &Problem, entry: &Entry) -> Result<Option<String>> {
    let mut input = problem.given(entry.input.clone());
    if let Some(fault) = problem.validate(&mut input, Mode::Fresh)? {
        return Ok(Some(fault.to_string()));
    }
    let right = read_input::answer(problem, &entry.input)?;
    let stored = entry.output.as_bytes();
    let check = (problem.checker).check(problem, &input, &right, stored, Mode::Fresh)?;
    let right = String::from_utf8_lossy(&right);
    Ok(match check {
        // An input that was put there by hand may have no output.
        _ if stored.is_empty() => None,
        Check::Wrong(_) => Some(wrong_output(&entry.output, &right)),
        Check::Failed(fault) => Some(fault.to_string()),
        _ => None,
    })
}

fn wrong_output(stored: &str, right: &str) -> String {
    let [stored, right] =
        [stored, right].map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
    tr!(
        "the stored output is `{stored}`, the right one is `{right}`",
        "저장된 출력은 `{stored}`인데 정답은 `{right}`입니다"
    )
}
