//! The parts of a statement that say something about its input.

mod markup;

use markup::{Line, Style};

use crate::spec::regex;

#[derive(Debug, Default)]
pub(super) struct Statement {
    /// The paragraphs that tell the problem.
    pub story: Vec<String>,
    /// The paragraphs and code lines of the Input section.
    pub input: Vec<String>,
    /// The code lines of the Input section alone.
    pub input_code: Vec<String>,
    pub constraints: Vec<String>,
    pub samples: Vec<String>,
    /// The time and memory limits, as lines of a spec.
    pub limits: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Section {
    Story,
    Input,
    Constraints,
    /// The heading over samples that are each titled just "input".
    Examples,
    Sample,
    Other,
}

impl Statement {
    pub(super) fn read(text: &str) -> Self {
        let lines = markup::lines(text);
        let mut statement = Self {
            limits: limits(&lines),
            ..Self::default()
        };
        let mut samples: Vec<Vec<Line>> = Vec::new();
        let (mut section, mut is_past_examples) = (Section::Story, false);
        for line in lines {
            if let Some(next) = heading(&line) {
                is_past_examples |= next == Section::Examples;
                let is_sample = next == Section::Input && is_past_examples;
                section = if is_sample { Section::Sample } else { next };
                samples.extend((section == Section::Sample).then(Vec::new));
                continue;
            }
            match section {
                Section::Story => statement.story.push(line.text),
                Section::Input => {
                    let code = (line.style == Style::Code).then(|| line.text.clone());
                    statement.input_code.extend(code);
                    statement.input.push(line.text);
                }
                Section::Constraints => statement.constraints.push(line.text),
                Section::Sample => {
                    if let Some(sample) = samples.last_mut() {
                        sample.push(line);
                    }
                }
                Section::Examples | Section::Other => {}
            }
        }
        if statement.input.is_empty() {
            statement.input = std::mem::take(&mut statement.story);
        }
        statement.samples = samples.iter().filter_map(|lines| sample(lines)).collect();
        statement
    }
}

fn heading(line: &Line) -> Option<Section> {
    let title = line
        .text
        .trim_matches(|edge: char| edge.is_whitespace() || "[]:*".contains(edge));
    let title = title.to_lowercase();
    let title = regex!(r"\s*(복사|copy)$").replace(&title, "");
    let sections = [
        (
            regex!(
                r"^(예제 ?입력|입력 ?(예제|예시|예)|(sample|example) input|input example)\s*#?\d*$"
            ),
            Section::Sample,
        ),
        (
            regex!(r"^(입력( ?(형식|조건|설명))?|input( (format|specification))?)$"),
            Section::Input,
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
            regex!(r"^(예제|examples?|samples?)\s*\d*$"),
            Section::Examples,
        ),
        (
            regex!(
                r"^((예제 ?)?출력( ?(형식|조건|예제|예시|예))?|((sample|example) )?output( format)?|힌트|노트|출처|notes?|hint|explanation)\s*#?\d*$"
            ),
            Section::Other,
        ),
    ];
    let named = sections
        .iter()
        .find(|(pattern, _)| pattern.is_match(&title));
    match line.style {
        Style::Code => None,
        Style::Prose => named.map(|named| named.1),
        // What follows the title may be the whole statement.
        Style::Heading => Some(named.map_or(Section::Story, |named| named.1)),
    }
}

/// A sample is its code block if it has one, and otherwise all of its lines.
fn sample(lines: &[Line]) -> Option<String> {
    let has_code = lines.iter().any(|line| line.style == Style::Code);
    let lines = lines
        .iter()
        .filter(|line| !has_code || line.style == Style::Code);
    let texts = lines.map(|line| line.text.as_str());
    let texts = texts.skip_while(|text| matches!(text.trim(), "" | "Copy" | "복사"));
    Some(texts.flat_map(|text| [text, "\n"]).collect()).filter(|text: &String| !text.is_empty())
}

fn limits(lines: &[Line]) -> Vec<String> {
    let text: String = lines.iter().flat_map(|line| [&line.text, " "]).collect();
    let time = regex!(
        r"(?i)(?:time limit(?: per test)?|시간 ?제한)[\s:|]*(?:메모리 ?제한\D*)?(\d+(?:\.\d+)?) ?(?:초|s)"
    );
    let memory = regex!(
        r"(?i)(?:memory limit(?: per test)?|메모리 ?제한(?:\D*\d+(?:\.\d+)? ?초\D*)?)[\s:|]*(\d+) ?(?:mi?b|megabytes)"
    );
    let time = time
        .captures(&text)
        .map(|found| format!("time limit: {} s", &found[1]));
    let memory = memory
        .captures(&text)
        .map(|found| format!("memory limit: {} MB", &found[1]));
    time.into_iter().chain(memory).collect()
}
