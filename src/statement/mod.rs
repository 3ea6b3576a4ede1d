//! Reads a problem's page into a spec and samples. `docs/statements.md` is the manual.
//!
//! The page is turned into lines (`markup`), cut at its headings (`sections`) and then into
//! `sentences`, which the table of phrases reads. What they say is gathered in an `outline`. Of the
//! `layouts` that it allows, the one is taken that best `fit`s the samples and the stated rules.

mod fit;
mod layouts;
mod markup;
mod outline;
mod sections;
mod sentences;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use self::fit::Fit;
use self::layouts::Layout;
use self::outline::Outline;
use self::sections::Sections;
use self::sentences::{MAX_SECTION_BYTES, Sentence, sentences};
use crate::draft;
use crate::format::Judging;
use crate::spec::{self, regex, sentence};

/// A saved web page carries its styles and scripts.
pub(crate) const MAX_STATEMENT_BYTES: u64 = 4 * crate::files::MEGABYTE;
/// So many layouts that read the samples are compared, if none takes all rules.
const MAX_FITS: usize = 3;
/// An unchecked sentence is quoted up to so many characters.
const MAX_QUOTE: usize = 300;
const MAX_QUOTES: usize = 30;

/// What a page says.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    /// The text of a spec, which parses. It has the limits, the judge and the rules for outputs,
    /// and a mark on each guess and each unchecked guarantee.
    pub spec: String,
    pub samples: Vec<Sample>,
    /// The problem's address.
    pub url: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sample {
    pub input: String,
    pub output: Option<String>,
}

/// `more_samples` are inputs from elsewhere, which the spec accepts too. `None` if the page describes
/// no input and there are no samples.
pub(crate) fn read(page: &str, more_samples: &[String]) -> Option<Statement> {
    let mut sections = Sections::of(markup::lines(page));
    let mut prose = Prose::of(&sections);
    let mut judging = std::mem::take(&mut sections.judging);
    judging.judge = judge(page).map(str::to_owned);
    let (outline, block) = prose.read(&mut judging);
    if judging.is_interactive {
        // They are dialogues, not inputs.
        sections.samples.clear();
    }
    let inputs = sections
        .samples
        .iter()
        .map(|sample| &sample.input)
        .chain(more_samples);
    let inputs = draft::normalized(&inputs.cloned().collect::<Vec<_>>());
    // Without a sample to choose by, only a drawn layout that has one reading is no guess.
    let drawn = blocks(&block);
    let has_one_reading = drawn.iter().all(|layout| layout.text == drawn[0].text);
    let stated = (drawn.into_iter().map(|layout| (layout, has_one_reading)))
        .chain(
            layouts::candidates(&outline)
                .into_iter()
                .map(|layout| (layout, false)),
        )
        .map(|(layout, is_certain)| Layout {
            is_guess: layout.is_guess || inputs.is_empty() && !is_certain,
            ..layout
        });
    let fits = best_fit(stated, &outline, &inputs).into_iter();
    let inferred = std::iter::once_with(|| {
        fit::fit(
            &inferred_layout(&outline, &inputs)?,
            &outline.claims,
            &inputs,
        )
    });
    let mut specs = fits.chain(inferred.flatten()).filter_map(|fit| {
        let unread = [&outline.unread[..], &fit.refused].concat();
        let rules = draft::complete(
            &fit.format,
            &fit.suggested,
            &inputs,
            fit.is_guess,
            !unread.is_empty(),
        )?;
        Some((prose.mark_powers(&rules), unread))
    });
    let (rules, mut unread) = specs.next().or_else(|| {
        let stated = outline.claims.iter().map(|claim| claim.sentence);
        Some((
            draft::from_samples(&inputs)?.text,
            stated.chain(outline.unread.clone()).collect(),
        ))
    })?;
    unread.sort_unstable();
    let mut seen = HashSet::new();
    let unread = unread
        .iter()
        .map(|&at| &prose.sentences[at].1.text)
        .filter(|text| seen.insert(*text));
    let unchecked = unread
        .take(MAX_QUOTES)
        .map(|text| format!("unchecked: {}", quote(text)));
    let parts = [
        rules.trim_end().to_owned(),
        unchecked.collect::<Vec<_>>().join("\n"),
        judging.lines().join("\n"),
    ];
    let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    let spec = parts.join("\n\n") + "\n";
    let url = regex!(r"https?://[\w.-]+/(?:[\w/.-]*/)?(?:problems?|tasks?)/[\w/-]+");
    let url = page
        .match_indices("http")
        .take(2000)
        .find_map(|(at, _)| url.find(&page[at..page.floor_char_boundary(at + 200)]));
    spec::parse(&spec).is_ok().then(|| Statement {
        spec,
        samples: sections.samples,
        url: url.map(|url| url.as_str().to_owned()),
    })
}

/// The sentences of a page, each with the list of phrases that reads it.
struct Prose {
    sentences: Vec<(&'static str, Sentence)>,
    /// The powers that a copy had flattened, each with its flat form.
    powers: Vec<(String, String)>,
}

impl Prose {
    fn of(sections: &Sections) -> Self {
        let mut all = Vec::new();
        let parts = [
            ("input", &sections.input),
            ("constraint", &sections.constraints),
            ("story", &sections.story),
            ("output", &sections.output),
        ];
        for (list, lines) in parts {
            all.extend(
                sentences(lines)
                    .into_iter()
                    .map(|sentence| (list, sentence)),
            );
            if lines.iter().map(|line| line.text.len()).sum::<usize>() > MAX_SECTION_BYTES {
                let text = tr!(
                    "the rest of a very long section",
                    "아주 긴 절의 나머지 부분"
                );
                all.push((
                    "constraint",
                    Sentence {
                        text,
                        is_layout: false,
                    },
                ));
            }
        }
        let written = sections
            .input
            .iter()
            .chain(&sections.constraints)
            .chain(&sections.story);
        let is_copy = spec::is_flattened(
            &written
                .flat_map(|line| [&line.text, "\n"])
                .collect::<String>(),
        );
        let mut texts: Vec<&mut String> = all
            .iter_mut()
            .map(|(_, sentence)| &mut sentence.text)
            .collect();
        spec::restore_subscripts(&mut texts, true);
        let powers = texts
            .into_iter()
            .filter(|_| is_copy)
            .flat_map(spec::restore_powers)
            .collect();
        Self {
            sentences: all,
            powers,
        }
    }

    /// Returns the outline, and the lines of a layout that the statement spells out.
    fn read(&mut self, judging: &mut Judging) -> (Outline, Vec<String>) {
        let (mut outline, mut block) = (Outline::default(), Vec::new());
        let mut settings = Vec::new();
        let mut story_kinds = Outline::default();
        let has_block = self.sentences.iter().any(|(list, sentence)| {
            *list == "input" && sentence.is_layout && sentence.text.contains(char::is_alphabetic)
        });
        let mut is_first_output = true;
        for (at, (list, Sentence { text, is_layout })) in self.sentences.iter().enumerate() {
            let mut facts = match *list {
                "input" if *is_layout && has_block => {
                    block.push(text.clone());
                    sentence::read("kind-line", text)
                        .into_iter()
                        .filter(|fact| fact != ".unread")
                        .collect()
                }
                "input" | "constraint" => [
                    sentence::read("sentence", text),
                    sentence::read("hints", text),
                ]
                .concat(),
                "output" if std::mem::take(&mut is_first_output) => [
                    sentence::read("optimum", text),
                    sentence::read("output", text),
                ]
                .concat(),
                _ => sentence::read(list, text),
            };
            if !matches!(*list, "input" | "constraint") {
                // Only a guarantee in these sections has to be accounted for.
                facts.retain(|fact| fact != ".unread");
                if facts.iter().any(|fact| fact == ".guarantee") {
                    facts.extend(sentence::read("sentence", text));
                }
                story_kinds.add(
                    &facts
                        .extract_if(.., |fact| fact.starts_with(".kind "))
                        .collect::<Vec<_>>(),
                    at,
                );
                facts.retain(|fact| {
                    !regex!(r"^\.(lines?|row|case|group|count|text|value|about)\b").is_match(fact)
                });
            }
            if *list != "input" {
                facts.insert(0, ".rules".to_owned());
            }
            for fact in &facts {
                settings.extend(fact.strip_prefix(".judged ").map(str::to_owned));
                block.extend(
                    fact.strip_prefix(".block ")
                        .filter(|_| has_block)
                        .map(|name| format!("{name}:")),
                );
            }
            outline.add(&facts, at);
        }
        // A statement may list its kinds of query only in the story.
        let kinds = outline
            .lines
            .iter()
            .chain(&story_kinds.lines)
            .map(|line| line.kinds.clone())
            .find(|kinds| kinds.iter().any(|kind| kind.contains(' ')));
        if let Some(kinds) = kinds {
            if block.last().is_some_and(|last| last == "query:") {
                block.extend(kinds.clone());
            } else if block
                .iter()
                .any(|line| line.to_lowercase().starts_with("query_"))
                && !block.contains(&"query:".to_owned())
            {
                block.extend(["query:".to_owned()].into_iter().chain(kinds.clone()));
            }
            let has_kinds = outline.lines.iter().any(|line| !line.kinds.is_empty());
            if let Some(line) = outline.lines.last_mut().filter(|line| {
                line.repeat.is_some()
                    && !has_kinds
                    && line
                        .groups
                        .iter()
                        .all(|&group| outline.groups[group].names.is_empty())
            }) {
                line.kinds = kinds;
            }
        }
        outline.finish();
        for setting in &settings {
            spec::read_judging(setting, judging).ok();
        }
        if !judging.has_several_answers {
            (judging.no_answer, judging.has_unique_first_number) = (Vec::new(), false);
        }
        judging.no_answer.sort();
        judging.no_answer.dedup();
        (outline, block)
    }

    /// Says of each bound that was a flattened power how it was read.
    fn mark_powers(&self, spec: &str) -> String {
        spec.lines()
            .map(|line| spec::note_powers(line, &self.powers) + "\n")
            .collect()
    }
}

/// A layout as it is spelled out, and with its rows closed up: grids are often drawn with blanks.
fn blocks(lines: &[String]) -> Vec<Layout> {
    let close_up = |line: &String, row: &regex_lite::Regex| {
        if row.is_match(line) {
            line.replace(' ', "")
        } else {
            line.clone()
        }
    };
    let variants = [
        regex!("^$"),
        regex!(r"^\w+_\{{\w+,? ?\w+\}}.*\.\.\."),
        regex!(r"^\w+_.*\.\.\."),
    ];
    let text = |row| {
        lines
            .iter()
            .map(|line| close_up(line, row))
            .collect::<Vec<_>>()
            .join("\n")
    };
    variants
        .into_iter()
        .map(|row| Layout {
            text: text(row),
            ..Layout::default()
        })
        .collect()
}

/// The simplest layout that reads the samples, with the statement's names as far as they fit it.
fn inferred_layout(outline: &Outline, samples: &[String]) -> Option<Layout> {
    let groups = outline.groups.iter().filter(|group| !group.is_unnamed);
    let names: Vec<&str> = groups
        .flat_map(|group| &group.names)
        .map(|name| name.variable.as_str())
        .collect();
    let text = draft::layout_with_names(samples, &names);
    text.map(|text| Layout {
        text,
        rules: Vec::new(),
        is_guess: true,
    })
}

/// The first layout that takes all stated rules, or else the one that refuses the fewest.
fn best_fit(
    layouts: impl Iterator<Item = Layout>,
    outline: &Outline,
    samples: &[String],
) -> Option<Fit> {
    let mut fits: Vec<(bool, Fit)> = Vec::new();
    let all = layouts.filter_map(|layout| {
        Some((
            layout.text.contains("case:"),
            fit::fit(&layout, &outline.claims, samples)?,
        ))
    });
    for (has_cases, fit) in all.take(MAX_FITS) {
        if fit.refused.is_empty() && !fit.is_guess && fits.is_empty() || samples.is_empty() {
            return Some(fit);
        }
        fits.push((has_cases, fit));
    }
    let best = (0..fits.len()).min_by_key(|&at| fits[at].1.refused.len())?;
    let (has_cases, mut fit) = fits.remove(best);
    // The width of a line is no guess if no other reads the samples.
    let is_rival = |other: &(bool, Fit)| {
        other.0 == has_cases && other.1.refused.len() == fit.refused.len() && other.1.is_guess
    };
    fit.is_guess &= fits.iter().any(is_rival);
    Some(fit)
}

/// The judge whose address or own wording the page has.
fn judge(page: &str) -> Option<&'static str> {
    let marks = [
        ("acmicpc.net/problem", "baekjoon"),
        ("Baekjoon Online Judge", "baekjoon"),
        ("time limit per test", "codeforces"),
        ("from Standard Input in the following format", "atcoder"),
        ("INPUT FORMAT (", "usaco"),
    ];
    marks
        .iter()
        .find(|(mark, _)| page.contains(mark))
        .map(|mark| mark.1)
}

/// A statement's text must not end its line, nor act on a terminal.
fn quote(text: &str) -> String {
    let mut characters = text.chars().map(|character| {
        if character.is_control() {
            ' '
        } else {
            character
        }
    });
    let quote: String = characters.by_ref().take(MAX_QUOTE).collect();
    quote
        + if characters.next().is_some() {
            "..."
        } else {
            ""
        }
}
