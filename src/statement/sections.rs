//! Cuts a page at its headings, and reads its samples and its header.

use std::time::Duration;

use super::Sample;
use super::markup::{Line, Style};
use crate::format::Judging;
use crate::spec::regex;

#[derive(Debug, Default)]
pub(super) struct Sections {
    pub story: Vec<Line>,
    pub input: Vec<Line>,
    pub constraints: Vec<Line>,
    pub output: Vec<Line>,
    pub note: Vec<Line>,
    /// The prose under the samples' outputs.
    pub explanations: Vec<Line>,
    pub samples: Vec<Sample>,
    pub judging: Judging,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Section {
    Story,
    Input,
    Constraints,
    Output,
    Interaction,
    /// The heading over samples that are each titled just "input" and "output".
    Examples,
    SampleInput,
    SampleOutput,
    Note,
    Other,
}

impl Sections {
    pub fn of(lines: Vec<Line>) -> Self {
        let mut sections = Self {
            judging: header(&lines),
            ..Self::default()
        };
        let mut parts = vec![(Section::Story, Vec::new())];
        let mut lines = lines.into_iter().peekable();
        while let Some(line) = lines.next() {
            let has = |wanted| parts.iter().any(|part| part.0 == wanted);
            let names_file = |next: &Line| {
                regex!(r"^\s*(standard (in|out)put|std(in|out)|\w+\.(in|out|txt))\s*$")
                    .is_match(&next.text)
            };
            let section = match heading(&line) {
                Some(Section::Input | Section::Output) if lines.next_if(names_file).is_some() => {
                    continue;
                }
                Some(Section::Input)
                    if has(Section::Examples) || has(Section::Output) && has(Section::Input) =>
                {
                    Section::SampleInput
                }
                Some(Section::Output)
                    if parts
                        .last()
                        .is_some_and(|part| part.0 == Section::SampleInput) =>
                {
                    Section::SampleOutput
                }
                Some(section) => section,
                None => {
                    parts
                        .last_mut()
                        .into_iter()
                        .for_each(|part| part.1.push(line.clone()));
                    continue;
                }
            };
            parts.push((section, Vec::new()));
        }
        let mut outputs = Vec::new();
        for (section, lines) in parts {
            match section {
                Section::Story => sections.story.extend(lines),
                Section::Input => sections.input.extend(lines),
                Section::Constraints => sections.constraints.extend(lines),
                Section::Output => sections.output.extend(lines),
                Section::Note => sections.note.extend(lines),
                Section::Interaction => sections.judging.is_interactive = true,
                Section::SampleInput => sections.samples.push(Sample {
                    input: sample(&lines),
                    output: None,
                }),
                Section::SampleOutput => {
                    outputs.push(sample(&lines));
                    let prose = lines.into_iter().filter(|line| line.style != Style::Code);
                    sections.explanations.extend(prose);
                }
                Section::Examples | Section::Other => {}
            }
        }
        // Some pages give all inputs before all outputs.
        if outputs.len() == sections.samples.len() {
            (sections.samples.iter_mut().zip(outputs))
                .for_each(|(sample, output)| sample.output = Some(output));
        }
        sections.samples.retain(|sample| !sample.input.is_empty());
        if sections.input.is_empty()
            && sections.output.is_empty()
            && !sections.judging.is_interactive
        {
            sections.input = std::mem::take(&mut sections.story);
        }
        sections
    }
}

fn heading(line: &Line) -> Option<Section> {
    if line.style == Style::Code || line.text.len() > 90 {
        return None;
    }
    let title = line
        .text
        .trim_matches(|edge: char| edge.is_whitespace() || "[]:*#=-".contains(edge))
        .to_lowercase();
    let title = regex!(r"\s*(\(.*\))?\s*#?\d*\s*:?\s*(복사|copy)?$").replace(&title, "");
    let titles = [
        (
            regex!(
                r"^(예제 ?입력|입력 ?(예제|예시|예)|(sample|example) input|input (example|sample))$"
            ),
            Section::SampleInput,
        ),
        (
            regex!(
                r"^(예제 ?출력|출력 ?(예제|예시|예)|(sample|example) output|output (example|sample|for (the )?sample input))$"
            ),
            Section::SampleOutput,
        ),
        (
            regex!(r"^(입력( ?(형식|조건|설명))?|inputs?( (format|specification|data))?)$"),
            Section::Input,
        ),
        (
            regex!(r"^(출력( ?(형식|조건|설명))?|outputs?( (format|specification|data))?)$"),
            Section::Output,
        ),
        (
            regex!(r"^(제한( ?(사항|조건))?|제약 ?(사항|조건)|constraints?|limits)$"),
            Section::Constraints,
        ),
        (
            regex!(r"^(문제( ?설명)?|problem( statement)?|description|statement)$"),
            Section::Story,
        ),
        (
            regex!(r"^(interaction( protocol)?|input and output|인터랙션)$"),
            Section::Interaction,
        ),
        (
            regex!(r"^(예제|examples?|samples?( tests?)?)$"),
            Section::Examples,
        ),
        (
            regex!(r"^(힌트|노트|notes?|hints?|explanation)$"),
            Section::Note,
        ),
        (
            regex!(
                r"^(출처|(알고리즘 )?분류|서브태스크|부분 ?문제|채점.*|scoring|subtasks?|partial scores?|hacks?( format)?|sample interaction)$"
            ),
            Section::Other,
        ),
    ];
    let named = titles
        .iter()
        .find(|(pattern, _)| pattern.is_match(&title))
        .map(|named| named.1);
    // What follows the title may be the whole statement.
    named.or((line.style == Style::Heading).then_some(Section::Story))
}

/// A sample is its first code block. Without one, it runs up to its explanation or the page's foot.
fn sample(lines: &[Line]) -> String {
    let is_code = |line: &&Line| line.style == Style::Code;
    let code: Vec<&Line> = lines
        .iter()
        .skip_while(|line| !is_code(line))
        .take_while(is_code)
        .collect();
    let mut texts: Vec<&str> = code.iter().map(|line| line.text.as_str()).collect();
    if code.is_empty() {
        let all = lines.iter().map(|line| line.text.as_str());
        for text in all.skip_while(|text| matches!(text.trim(), "" | "Copy" | "복사")) {
            let is_after_blank = texts.last().is_some_and(|last| last.trim().is_empty());
            if regex!(r"Codeforces \(c\)|^Copyright |©").is_match(text)
                || is_after_blank
                    && regex!(r"[A-Za-z]{{2}},? [a-z]{{2}}|[가-힣]{{2}}|^(The|In|For|If|We) ")
                        .is_match(text)
            {
                break;
            }
            texts.push(text);
        }
    }
    // A blank before every line, from a first one of numbers on, is the page's indentation.
    let first = texts
        .iter()
        .find(|text| !text.is_empty())
        .copied()
        .unwrap_or_default();
    let indent = regex!(r"^(\s+)[\d -]+$")
        .captures(first)
        .map_or("", |found| &first[..found[1].len()]);
    let is_indented = texts
        .iter()
        .all(|text| text.is_empty() || text.starts_with(indent));
    let text = texts.iter().map(|text| {
        text.strip_prefix(indent)
            .filter(|_| is_indented)
            .unwrap_or(text)
    });
    let text = text.collect::<Vec<_>>().join("\n");
    match text.trim_start_matches('\n').trim_end() {
        "" => String::new(),
        text => format!("{text}\n"),
    }
}

/// The limits and the names of files, which stand near the top or in a heading.
fn header(lines: &[Line]) -> Judging {
    let short = lines.iter().filter(|line| line.text.len() < 120).take(400);
    let text: String = short.flat_map(|line| [&line.text, "\n"]).collect();
    let time = regex!(
        r"(?i)(?:time limit(?: per test)?|시간 ?제한)[\s:|]*(?:메모리 ?제한\D*)?(\d+(?:\.\d+)?) ?(초|s|m)"
    );
    let memory = regex!(
        r"(?i)(?:memory limit(?: per test)?|메모리 ?제한(?:\D*\d+(?:\.\d+)? ?초\D*)?)[\s:|]*(\d+) ?(?:mi?b|megabytes)"
    );
    let milliseconds = time.captures(&text).and_then(|found| {
        Some(
            found[1].parse::<f64>().ok()?
                * if found[2].eq_ignore_ascii_case("m") {
                    1.0
                } else {
                    1000.0
                },
        )
    });
    let megabytes = memory
        .captures(&text)
        .and_then(|found| found[1].parse::<u64>().ok());
    let files = regex!(r"(?im)^(in|out)put(?: file:?| format \(file)?\s*(\w+\.(?:in|out|txt))\b");
    let file = |side: &str| {
        let mut all = files.captures_iter(&text);
        all.find(|found| found[1].eq_ignore_ascii_case(side))
            .map(|found| found[2].to_owned())
    };
    Judging {
        time_limit: milliseconds
            .filter(|limit| (1.0..=3.6e6).contains(limit))
            .map(|limit| Duration::from_millis(limit.round() as u64)),
        memory_limit_bytes: megabytes
            .filter(|limit| (1..=1 << 20).contains(limit))
            .map(|limit| limit << 20),
        input_file: file("in"),
        output_file: file("out"),
        ..Judging::default()
    }
}
