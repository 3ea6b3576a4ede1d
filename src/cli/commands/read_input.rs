//! The `INPUT` argument of a command.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use crate::cli::terminal;
use crate::error::{Error, IoContext, Result};
use crate::executor::Mode;
use crate::input::InputError;
use crate::pasted::{self, Claim, Reading};
use crate::problem::{Answer, Problem, Timeout};

/// How much of a long input is looked at before the rest is held.
const PREVIEW_BYTES: usize = 256 << 10;

/// A file, or standard input for `-` or none.
pub(super) struct InputFile {
    pub name: String,
    reader: Box<dyn Read>,
    bytes: Vec<u8>,
}

impl InputFile {
    pub(super) fn open(path: Option<&Path>) -> Result<Self> {
        let (name, reader): (_, Box<dyn Read>) = match path.filter(|path| *path != Path::new("-")) {
            Some(path) => (
                path.display().to_string(),
                Box::new(File::open(path).at(path)?),
            ),
            None => {
                if io::stdin().is_terminal() {
                    terminal::note(&tr!(
                        "type or paste the input, then press Ctrl-D on a new line",
                        "입력을 붙여 넣은 뒤 새 줄에서 Ctrl-D를 누르세요"
                    ));
                }
                (tr!("standard input", "표준 입력"), Box::new(io::stdin()))
            }
        };
        Ok(Self {
            name,
            reader,
            bytes: Vec::new(),
        })
    }

    /// Reads until more than `length` bytes are held, and says whether there are as many.
    fn exceeds(&mut self, length: usize) -> Result<bool> {
        let wanted = (length + 1).saturating_sub(self.bytes.len());
        let mut reader = self.reader.by_ref().take(wanted as u64);
        reader.read_to_end(&mut self.bytes).doing(&self.name)?;
        Ok(self.bytes.len() > length)
    }

    /// Gives `parse` the whole input, or enough of it to fail: it must refuse over `max_bytes`.
    pub(super) fn parse<T>(
        &mut self,
        max_bytes: usize,
        parse: impl Fn(&[u8]) -> Result<T, InputError>,
    ) -> Result<Result<T, InputError>> {
        let preview = PREVIEW_BYTES.min(max_bytes);
        // An error that stays in its place when twice as much is read is not due to the cut.
        if self.exceeds(preview)?
            && let Err(early) = parse(whole_lines(&self.bytes[..preview / 2]))
            && let Err(error) = parse(whole_lines(&self.bytes[..preview]))
            && (early.line, early.column) == (error.line, error.column)
        {
            return Ok(Err(error));
        }
        self.exceeds(max_bytes)?;
        Ok(parse(&self.bytes))
    }
}

/// Without a last line that is cut short, perhaps within a character, unless it is a long one.
fn whole_lines(bytes: &[u8]) -> &[u8] {
    let end = memchr::memrchr(b'\n', bytes).filter(|&end| end >= bytes.len() * 3 / 4);
    end.map_or(bytes, |end| &bytes[..=end])
}

/// A file, or standard input for `-` or none. Refuses more than `max_bytes` without holding it.
pub(super) fn bytes(path: Option<&Path>, max_bytes: usize) -> Result<Vec<u8>> {
    let mut source = InputFile::open(path)?;
    if source.exceeds(max_bytes)? {
        let name = source.name;
        return Err(Error::Usage(tr!(
            "{name} is too long: over {max_bytes} bytes",
            "{name}: 너무 깁니다({max_bytes}바이트 초과)"
        )));
    }
    Ok(source.bytes)
}

/// Reads forgivingly, and tells the user what was forgiven and whether a claimed answer is wrong.
pub(super) fn pasted(problem: &Problem, path: Option<&Path>) -> Result<Vec<String>> {
    let mut source = InputFile::open(path)?;
    let layout = &problem.layout;
    let parsed = source.parse(layout.max_bytes(), |bytes| layout.read_pasted(bytes))?;
    let reading = parsed.map_err(|error| Error::Usage(format!("{}: {error}", source.name)))?;
    // What looks like a label may be part of the input, which only a validator can tell.
    if problem.validator.is_some() && !reading.notes.is_empty() {
        let mut whole = problem.given(pasted::plain_text(&source.bytes).unwrap_or_default());
        if problem.validate(&mut whole, Mode::Fresh)?.is_none() {
            return Ok(vec![whole.text]);
        }
    }
    tell_what_was_forgiven(&reading);
    if !reading.claims.is_empty() && problem.oracle.is_some() {
        let mut answers = Vec::new();
        for input in &reading.inputs {
            let output = answer(problem, input)?;
            answers.extend(layout.split_answers(&String::from_utf8_lossy(&output)));
        }
        for claim in &reading.claims {
            let right = answers.get(claim.cases.clone()).unwrap_or_default();
            warn_if_wrong(claim, &right.join(" "), answers.len());
        }
    }
    Ok(reading.inputs)
}

fn tell_what_was_forgiven(reading: &Reading) {
    if !reading.notes.is_empty() {
        let notes = reading.notes.join("; ");
        terminal::note(&tr!(
            "the input is not in the judge's exact form; forgiven: {notes}",
            "입력이 채점 형식과 달라 다음을 고쳐 읽었습니다: {notes}"
        ));
    }
}

/// `right` is the right output for the claim's cases, and `all_cases` how many the text has.
fn warn_if_wrong(claim: &Claim, right: &str, all_cases: usize) {
    let claimed = &claim.answer;
    let right = right.split_whitespace().collect::<Vec<_>>().join(" ");
    if *claimed == right {
        return;
    }
    let place = if claim.cases.len() == all_cases {
        tr!("the input", "입력")
    } else {
        tr!("case {}", "{}번째 케이스", claim.cases.end)
    };
    terminal::warning(&tr!(
        "the answer written under {place}, {claimed}, differs from the right one, {right}",
        "{place} 아래에 적힌 답({claimed})은 정답({right})과 다릅니다"
    ));
}

/// The right output for an input of the user's.
pub(super) fn answer(problem: &Problem, input: &str) -> Result<Vec<u8>> {
    let mut input = problem.given(input.to_owned());
    if let Some(fault) = problem.validate(&mut input, Mode::Fresh)? {
        return Err(fault.into());
    }
    match problem.answer(&input, Timeout::Long)? {
        Answer::Known(output) => Ok(output),
        Answer::Failed(fault) => Err(fault.into()),
        Answer::TooSlow | Answer::Absent => Err(Error::Helper(tr!(
            "the brute force gave no answer within its time and memory",
            "정답 코드가 시간과 메모리 안에서 답을 내지 못했습니다"
        ))),
    }
}
