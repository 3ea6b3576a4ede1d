//! Printing a report, and writing the counterexample where it is wanted.

use std::env;
use std::path::Path;

use super::target::Ready;
use super::{Format, HuntFlags, remembered, was_interrupted};
use crate::cli::{Status, terminal};
use crate::error::{Error, IoContext, Result};
use crate::files;
use crate::findings::{Findings, Legality, Verdict, Warning};
use crate::home::Home;
use crate::load::files::TestStore;
use crate::load::{Assignment, Purpose};
use crate::report::hunt::{self as report, Presentation};

pub(super) fn present(
    flags: &HuntFlags,
    home: &Home,
    findings: &Findings,
    ready: Option<&Ready>,
    purpose: Purpose,
) -> Result<Status> {
    let (facts, problem) = (&findings.facts, ready.map(|it| &it.problem));
    // The report is printed even if a file cannot be written, so that the finding is not lost.
    let written = (flags.output.as_ref().zip(facts.input.as_ref()))
        .map(|(path, input)| std::fs::write(path, input).at(path));
    match flags.solution.format {
        Format::Json => terminal::print(&report::json(findings))?,
        Format::Text if purpose == Purpose::Test && problem.is_some() => {
            terminal::print(&report::tests(findings))?
        }
        Format::Text => {
            let file_for = |input: &Option<String>| {
                let input = input
                    .as_ref()
                    .filter(|input| report::is_too_large_to_show(input))?;
                remembered::save(home, input)
                    .inspect_err(|error| terminal::warning(&error.to_string()))
                    .ok()
            };
            let output = flags
                .output
                .clone()
                .filter(|_| matches!(written, Some(Ok(()))));
            let presentation = Presentation {
                problem,
                input_file: output.or_else(|| file_for(&facts.input)),
                generated_file: file_for(&facts.generated_input),
                again: again(flags, facts.seed),
                offers_fix: !flags.fix.is_wanted
                    && ready.is_some_and(|it| it.program.grammar().is_some()),
                verbose: flags.verbose,
            };
            terminal::print(&report::text(findings, &presentation))?;
        }
    }
    written.transpose()?;
    if flags.save {
        save(flags, findings)?;
    }
    Ok(match facts.verdict {
        verdict if verdict.is_failure() => Status::Fails,
        _ if was_interrupted() => Status::Error,
        Verdict::Undecided => Status::Undecided,
        _ => Status::Fine,
    })
}

/// Puts the counterexample where the next `test` or `hunt` finds it.
fn save(flags: &HuntFlags, findings: &Findings) -> Result<()> {
    let facts = &findings.facts;
    let (Some(input), Some(file)) = (&facts.input, &flags.solution.file) else {
        return Ok(());
    };
    // Among the tests it would count as legal and its answer as right, and a right solution could fail.
    if facts.verdict == Verdict::Undecided {
        terminal::warning(&tr!(
            "the input was not saved, since it is only a suspect; --output writes it to a file",
            "의심일 뿐이므로 입력을 저장하지 않았습니다. 파일에 쓰려면 --output을 쓰세요"
        ));
        return Ok(());
    }
    if facts.legality == Some(Legality::Guessed) {
        terminal::warning(&tr!(
            "the input was not saved, since it may break the problem's constraints; give --spec, or use --output",
            "입력이 제약 조건에 어긋날 수 있어 저장하지 않았습니다. --spec을 주거나 --output을 쓰세요"
        ));
        return Ok(());
    }
    let is_foreign = (findings.warnings.iter()).any(|it| matches!(it, Warning::ForeignTests(_)));
    let named = flags.problem.files.samples.as_deref().map(TestStore::named);
    let store = match named {
        None if !is_foreign => TestStore::beside(file)?,
        named => named,
    };
    let saved = store
        .map_or_else(|| TestStore::new_for(file), Ok)?
        .save(input, facts.expected.as_deref())?;
    if saved.extension() == Some("prob".as_ref()) {
        terminal::note(&tr!(
            "if CPH's panel is open, reopen the file there first, or the panel will overwrite the new test",
            "CPH 패널이 열려 있다면 먼저 파일을 다시 여세요. 그러지 않으면 패널이 새 테스트를 덮어씁니다"
        ));
    }
    let saved = saved.display();
    terminal::note(&tr!(
        "the counterexample is among the tests, in {saved}",
        "반례를 테스트에 넣었습니다: {saved}"
    ));
    Ok(())
}

/// The command as it was typed, with its seed.
fn again(flags: &HuntFlags, seed: u64) -> String {
    let mut typed: Vec<String> = env::args_os()
        .skip(1)
        .map(|word| word.to_string_lossy().into_owned())
        .filter(|word| word != "--watch")
        .collect();
    // A page from standard input is in a file now.
    let pasted = typed.windows(2).position(|it| it == ["--statement", "-"]);
    if let Some((at, page)) = pasted.zip(flags.problem.files.statement.as_ref()) {
        typed[at + 1] = page.display().to_string();
    }
    let seed = flags
        .search
        .seed
        .is_none()
        .then(|| format!("--seed {seed}"));
    let is_plain = |it: char| it.is_alphanumeric() || "-_./=".contains(it);
    let quoted = typed.iter().map(|word| match shlex::try_quote(word) {
        Ok(quoted) if word.is_empty() || !word.chars().all(is_plain) => quoted.into(),
        _ => word.clone(),
    });
    format!("banrye {}", Vec::from_iter(quoted.chain(seed)).join(" "))
}

/// Refuses, before any work, an `--output` that cannot be written or that would destroy a file.
pub(super) fn check_output<'a>(
    output: &Path,
    given: impl Iterator<Item = &'a Path>,
    assignment: &Assignment,
) -> Result<()> {
    files::refuse_overwrite("--output", output, given)?;
    if let Assignment::Solves(reference, _) = assignment {
        files::refuse_overwrite("--output", output, reference.manifest()?.paths())?;
    }
    let shown = output.display();
    let folder_is_there = output
        .parent()
        .is_some_and(|folder| folder.as_os_str().is_empty() || folder.is_dir());
    if output.is_dir() || !folder_is_there {
        return Err(Error::Usage(tr!(
            "--output {shown} must name a file in a folder that exists",
            "--output {shown}은(는) 이미 있는 폴더 안의 파일이어야 합니다"
        )));
    }
    Ok(())
}
