//! Reads a problem's page into a spec and samples. `docs/statements.md` is the manual.
//!
//! The page is turned into lines (`markup`), cut at its headings (`sections`) and then into
//! `sentences`, which the table of phrases reads. What they say is gathered in an `outline`. Of the
//! `layouts` that it allows, the one is taken that best `fit`s the samples and the stated rules.

mod fit;
pub(crate) mod function;
mod layouts;
mod markup;
mod names;
mod outline;
mod prose;
mod repairs;
mod sections;
mod sentences;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use self::fit::Fit;
use self::layouts::Layout;
use self::outline::Outline;
use self::prose::Prose;
use self::sections::Sections;
use crate::draft;
use crate::format::Schema;
use crate::spec::{self, regex};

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
    /// The text of a spec. It has the limits, the judge and the rules for outputs, and a mark on each
    /// guess and each unchecked guarantee. It parses, unless the page needs no layout and gives none.
    pub spec: String,
    pub samples: Vec<Sample>,
    /// The problem's address.
    pub url: Option<String>,
    pub is_interactive: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sample {
    pub input: String,
    pub output: Option<String>,
}

/// `more_samples` are inputs from elsewhere, which the spec accepts too. `None` if the page describes
/// no input, there are no samples, and the problem is not interactive.
pub(crate) fn read(page: &str, more_samples: &[String]) -> Option<Statement> {
    if let Some(statement) = function::read(page, more_samples) {
        return Some(statement);
    }
    let mut sections = Sections::of(markup::lines(page));
    let prose = Prose::of(&sections);
    let mut judging = std::mem::take(&mut sections.judging);
    judging.judge = judge(page).map(str::to_owned);
    let outline = prose.read(&mut judging);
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
    let drawn = blocks(&outline.drawn);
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
    let spec = specs.next().or_else(|| {
        let stated = outline.claims.iter().map(|claim| claim.sentence);
        Some((
            draft::from_samples(&inputs)?.text,
            stated.chain(outline.unread.clone()).collect(),
        ))
    });
    let (rules, mut unread) = spec.or(judging.is_interactive.then(Default::default))?;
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
    (rules.is_empty() || spec::parse(&spec).is_ok()).then(|| Statement {
        spec,
        samples: sections.samples,
        is_interactive: judging.is_interactive,
        url: url.map(|url| url.as_str().to_owned()),
    })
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
    // After a line of unknown width, a name could go to the wrong value.
    let groups = outline
        .lines
        .iter()
        .flat_map(|line| &line.groups)
        .map(|&group| &outline.groups[group]);
    let groups = groups.filter(|group| !group.is_unnamed || group.count.is_some() || group.is_text);
    let names = groups
        .take_while(|group| !group.is_unnamed)
        .flat_map(|group| &group.names);
    let names: Vec<&str> = names.map(|name| name.variable.as_str()).collect();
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
    // The width of a line is no guess if no other reads the samples, save one that leaves a size unused.
    let sizes = |fit: &Fit| {
        let schema = Schema::new(fit.format.clone());
        schema
            .variables()
            .filter(|&id| schema.facts(id).states_length)
            .count()
    };
    let is_rival = |other: &(bool, Fit)| {
        other.0 == has_cases
            && sizes(&other.1) >= sizes(&fit)
            && other.1.refused.len() == fit.refused.len()
            && other.1.is_guess
    };
    fit.is_guess = fit.is_guess && fits.iter().any(is_rival);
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
