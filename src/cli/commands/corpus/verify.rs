//! `banrye corpus verify`.

use super::Shelf;
use crate::api::Problem;
use crate::api::fuzzing::solver_fault;
use crate::cli::{Status, terminal};
use crate::corpus::Entry;
use crate::error::Result;
use crate::problem::builtin::Oracle;
use crate::report::printable;

pub(super) fn run(shelves: &[Shelf]) -> Result<Status> {
    let (mut total, mut bad) = (0, 0);
    for Shelf {
        problem: name,
        origin,
        entries,
    } in shelves
    {
        let Some(problem) = Problem::find(name) else {
            terminal::warning(&tr!(
                "{origin} is not verified, since {name} is not a built-in problem",
                "{name}은(는) 내장된 문제가 아니어서 {origin}은(는) 검증하지 않았습니다"
            ));
            continue;
        };
        for entry in entries {
            total += 1;
            if let Some(fault) = fault(problem, entry) {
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

fn fault(
    problem: Problem,
    Entry {
        name,
        input,
        output,
        ..
    }: &Entry,
) -> Option<String> {
    if let Err(error) = problem.0.reprint(input.as_bytes()) {
        let error = problem.read_pasted(input).err().unwrap_or(error);
        return Some(tr!(
            "not a legal input: {error}",
            "올바른 입력이 아닙니다: {error}"
        ));
    }
    let (oracle, right) = problem.0.second_opinion(input);
    if oracle != Oracle::Reference {
        terminal::note(&tr!(
            "{name} is too large for the reference; a solver of another design stands in",
            "{name}은(는) 기준 풀이로 풀기에 너무 커서 다른 방식의 풀이로 검증했습니다"
        ));
    }
    let tokens = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let (stored, expected) = (tokens(output), tokens(&right));
    if stored != expected {
        return Some(tr!(
            "the stored output is `{stored}`, the right one is `{expected}`",
            "저장된 출력은 `{stored}`인데 정답은 `{expected}`입니다"
        ));
    }
    solver_fault(problem, input, &right)
}
