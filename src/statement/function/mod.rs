//! Reads a page of LeetCode or Programmers, where a solution is a function.
//!
//! The `page` gives examples, and those give the `signature`, which is a layout. From there on the
//! page is read like any other: by the table of phrases, and as far as the examples agree.

mod argument;
mod page;
mod signature;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::Arc;

use self::page::Page;
pub(crate) use self::page::Unsupported;
use self::signature::Signature;
use super::layouts::Layout;
use super::markup::{Line, Style};
use super::outline::{Claim, Force, Outline};
use super::sentences::sentences;
use super::{MAX_QUOTES, Sample, Statement, fit, quote};
use crate::draft;
use crate::format::{Format, Judging, Kind, Schema};
use crate::spec::arguments::{self, Arguments};
use crate::spec::{self, regex, sentence};

/// LeetCode allows it wherever the result has decimals.
const LEETCODE_TOLERANCE: f64 = 1e-5;
const PROGRAMMERS_SECONDS: u64 = 10;

pub(crate) fn is_page(page: &str) -> bool {
    Page::of(page).is_some()
}

/// Why the page's problem cannot be run, if it is a function's and cannot.
pub(crate) fn refusal(page: &str) -> Option<Unsupported> {
    Page::of(page)?.err()
}

/// `None` for any other kind of page. If the arguments have no layout, the spec only says how
/// results are judged.
pub(crate) fn read(text: &str, more_samples: &[String]) -> Option<Statement> {
    let mut page = Page::of(text)?.ok()?;
    let sample = |(arguments, result): &(Vec<_>, Option<_>)| Sample {
        input: arguments::as_lines(arguments),
        output: result.as_ref().map(|result| arguments::as_lines([result])),
    };
    let samples: Vec<Sample> = page.examples.iter().map(sample).collect();
    page.examples.extend(examples(more_samples));
    let prose = Prose::of(&page);
    let mut judging = prose.judging(&page);
    judging.judge = Some(page.judge.to_owned());
    let spec = prose
        .spec(&page)
        .unwrap_or_else(|| "# No layout fits the examples, so only they can be run.\n".to_owned());
    let url = regex!(
        r"https://(?:leetcode\.com/problems|\w*\.?programmers\.co\.kr/learn/courses)/[\w/-]+"
    )
    .find(text);
    Some(Statement {
        spec: format!("{spec}\n{}\n", judging.lines().join("\n")),
        samples,
        is_interactive: false,
        url: url.map(|url| url.as_str().to_owned()),
    })
}

/// A spec that is guessed from inputs alone. `None` unless they are a function's.
pub(crate) fn draft(inputs: &[String]) -> Option<String> {
    let page = Page {
        examples: examples(inputs),
        ..Page::default()
    };
    let counts = page.examples.iter().map(|example| example.0.len());
    let is_json = counts.eq(inputs.iter().map(|input| input.lines().count()));
    let spec = is_json.then(|| Prose::default().spec(&page))??;
    // A first line that marks the layout as a guess speaks of a page.
    Some(regex!(r"^# guess.*\n").replace(&spec, "").into())
}

fn examples(inputs: &[String]) -> Vec<(Vec<serde_json::Value>, Option<serde_json::Value>)> {
    let values = inputs
        .iter()
        .filter_map(|input| arguments::values(&arguments::tidy(input)?));
    values
        .map(|all| (all.into_iter().map(|it| it.1).collect(), None))
        .collect()
}

#[derive(Default)]
struct Prose {
    constraints: Vec<String>,
    story: Vec<String>,
    /// What the phrases make of each sentence of the story.
    story_facts: Vec<Vec<String>>,
    /// The powers that a copy had flattened, each with its flat form.
    powers: Vec<(String, String)>,
}

fn split(lines: &[String], names: &[String]) -> Vec<String> {
    let code = |found: &regex_lite::Captures<'_>| {
        let is_formula = names.iter().any(|name| found[1].contains(name))
            || found[1].len() > 8
            || found[1].parse::<i64>().is_ok();
        found[usize::from(is_formula)].to_owned()
    };
    let line = |text: &String| Line {
        text: regex!(r"`([^`]*)`").replace_all(text, code).into_owned(),
        style: Style::Prose,
    };
    let lines: Vec<Line> = lines.iter().map(line).collect();
    sentences(&lines)
        .into_iter()
        .map(|sentence| sentence.text)
        .collect()
}

impl Prose {
    fn of(page: &Page) -> Self {
        let (mut constraints, story) = (
            split(&page.constraints, &page.names),
            split(&page.story, &page.names),
        );
        let flattened = constraints.iter_mut().filter(|_| page.is_flattened);
        Self {
            powers: flattened.flat_map(spec::restore_powers).collect(),
            story_facts: story
                .iter()
                .map(|text| sentence::read("function-story", text))
                .collect(),
            constraints,
            story,
        }
    }

    fn judging(&self, page: &Page) -> Judging {
        let mut judging = Judging::default();
        let others = split(&page.explanations, &page.names)
            .into_iter()
            .chain(self.constraints.clone());
        let facts = others.flat_map(|text| sentence::read("function-story", &text));
        for fact in facts.chain(self.story_facts.concat()) {
            fact.strip_prefix(".judged ")
                .and_then(|line| spec::read_judging(line, &mut judging).ok());
        }
        let results = || {
            page.examples
                .iter()
                .filter_map(|example| example.1.as_ref())
        };
        judging
            .any_order
            .take_if(|_| !results().any(|result| result.is_array()));
        judging.has_several_answers &= !results().any(|result| result.is_boolean());
        if page.judge == "programmers" {
            judging.time_limit = Some(std::time::Duration::from_secs(PROGRAMMERS_SECONDS));
        } else if results().any(|result| regex!(r#"^[^"]*\d\.\d"#).is_match(&result.to_string())) {
            judging.tolerance = Some(LEETCODE_TOLERANCE);
        }
        judging
    }

    /// The layout, the rules and the unchecked guarantees.
    fn spec(&self, page: &Page) -> Option<String> {
        let sentences = [&self.constraints[..], &self.story].concat();
        let mut implied = sentences.clone();
        implied.extend(
            self.story
                .iter()
                .flat_map(|it| stated_sizes(it, &page.names)),
        );
        // The examples may break what was taken for an equation of lengths.
        let mut signatures = [&implied[..], &sentences, &[]]
            .map(|it| Signature::of(page, &sentences, it))
            .into_iter();
        let (rules, unread) = signatures.find_map(|it| self.fit(page, &it?))?;
        let lines = rules.lines().map(|it| spec::note_powers(it, &self.powers));
        let unchecked = unread.iter().filter_map(|&at| sentences.get(at));
        let unchecked = unchecked.map(|text| format!("unchecked: {}", quote(text)));
        let lines = lines.chain(unchecked.take(MAX_QUOTES));
        Some(lines.map(|line| line + "\n").collect())
    }

    /// The spec that the examples agree with, and the numbers of the sentences that it leaves out.
    fn fit(&self, page: &Page, signature: &Signature) -> Option<(String, BTreeSet<usize>)> {
        let text = signature.spec();
        let typed = spec::parse(&text).ok()?;
        let arguments = Arguments::new(Arc::new(Schema::new(typed.clone()))).ok()?;
        let plain = |it: &(Vec<_>, _)| arguments.to_plain(&arguments::as_lines(&it.0)).ok();
        let inputs: Vec<String> = page.examples.iter().map(plain).collect::<Option<_>>()?;
        let mut outline = self.outline(signature, &text);
        // "Consists of 0 and 1" must not make strings of the examples' numbers.
        let numbers =
            |it: &Format| Vec::from_iter(it.variables.iter().map(|it| it.kind == Kind::Integer));
        let changes_type = |claim: &mut Claim| {
            spec::parse(&format!("{text}\n{}", claim.text))
                .is_ok_and(|it| numbers(&it) != numbers(&typed))
        };
        let mistyped = outline.claims.extract_if(.., changes_type);
        let mistyped = mistyped.filter(|claim| claim.force == Force::Stated);
        let mut unread = BTreeSet::from_iter(mistyped.map(|claim| claim.sentence));

        let layout = Layout {
            text,
            ..Layout::default()
        };
        let fit = fit::fit(&layout, &outline.claims, &inputs)?;
        let rules = draft::complete(&fit.format, &fit.suggested, &inputs, false, false)?;
        unread.extend(outline.unread.iter().chain(&fit.refused));
        let is_kept = |signs: &str| signs.split_whitespace().any(|sign| rules.contains(sign));
        for (at, facts) in (self.constraints.len()..).zip(&self.story_facts) {
            let mut promises = facts.iter().filter_map(|it| it.strip_prefix(".promise"));
            unread.extend((!promises.all(is_kept)).then_some(at));
        }
        Some((rules, unread))
    }

    fn outline(&self, signature: &Signature, layout: &str) -> Outline {
        let mut outline = Outline::default();
        // Only a value that is claimed to be a string may hold blanks.
        let strings = layout.lines().filter(|line| line.starts_with("string("));
        outline.add(&Vec::from_iter(strings.map(str::to_owned)), usize::MAX);
        for (at, text) in self.constraints.iter().enumerate() {
            outline.add(&read_constraint(text, signature), at);
        }
        let story = self.story.iter().zip(self.story_facts.clone());
        for (at, (text, mut facts)) in (self.constraints.len()..).zip(story) {
            if facts.iter().any(|fact| fact == ".guarantee") {
                outline.add(&read_constraint(text, signature), at);
            }
            facts.retain(|fact| regex!(r"^(\.maybe |\.or |\.these|@)").is_match(fact));
            outline.add(&with_subjects(facts, signature), at);
        }
        outline.finish();
        outline
    }
}

/// "nums of length n" and "an m x n grid", as equations.
fn stated_sizes(sentence: &str, names: &[String]) -> Vec<String> {
    let words = || sentence.split(|it: char| !it.is_alphanumeric() && it != '_');
    let named: Vec<&String> = names
        .iter()
        .filter(|name| words().any(|word| word == *name))
        .collect();
    let grid = regex!(r"\b([a-zA-Z]) ?[x*] ?([a-zA-Z])\b").captures(sentence);
    let list = regex!(
        r"(\w+),? (?:(?:both|each) )?(?:of|with) (?:the same |equal )?(?:length|size) ([a-z])\b"
    );
    let lists = list
        .captures_iter(sentence)
        .filter(|found| named.iter().any(|name| **name == found[1]));
    let mut sizes: Vec<String> = lists
        .map(|found| format!("{}.length = {}", &found[1], &found[2]))
        .collect();
    if let (Some(grid), [name]) = (grid, &named[..]) {
        sizes.extend([
            format!("{name}.length = {}", &grid[1]),
            format!("{name}[i].length = {}", &grid[2]),
        ]);
    }
    sizes
}

/// What a sentence says, in the names of the spec.
fn read_constraint(sentence: &str, signature: &Signature) -> Vec<String> {
    let sentence = signature.in_leetcode_terms(sentence);
    // It has only named the columns.
    if regex!(r"^\w+\[\w\] = [\[(][\w, ]+[\])]\.?$").is_match(&sentence) {
        return Vec::new();
    }
    let read = |max_bare| {
        let text = without_identities(&signature.substitute(&sentence, max_bare));
        // One term is all that is left of an equation that the layout holds.
        match regex!(r"^(?:[-+*()| \dα-ω]|_i)*\.?$").is_match(&text) {
            true => Vec::new(),
            false => sentence::read("function-sentence", &text),
        }
    };
    let mut readings = [usize::MAX, 1, 0].into_iter().map(read);
    // Among these constraints, what looks like a remark or a line of the input is a guarantee.
    // A variable's letter in an alphabet was a word.
    let is_misread = |fact: &String| {
        regex!(r"^\.(unread|remark|line|row|group|case|about)|\\[α-ω]").is_match(fact)
    };
    let whole = readings.find(|facts| !facts.iter().any(is_misread));
    let facts = whole.unwrap_or_else(|| {
        let mut facts = read(usize::MAX);
        facts.retain(|fact| !fact.starts_with('.') || fact.starts_with(".or "));
        [facts, vec![".unread".to_owned()]].concat()
    });
    with_subjects(facts, signature)
}

fn with_subjects(mut facts: Vec<String>, signature: &Signature) -> Vec<String> {
    let subjects = signature.subjects();
    if !subjects.is_empty() && facts.iter().any(|fact| fact == ".these") {
        let subjects: Vec<&str> = subjects.iter().map(String::as_str).collect();
        facts = facts
            .iter()
            .flat_map(|fact| spec::bind(fact, &subjects))
            .collect();
    }
    facts.iter().map(|fact| signature.reveal(fact)).collect()
}

/// The layout has made both sides of `n = a.length` one variable.
fn without_identities(sentence: &str) -> String {
    let chain = regex!(r"[^<>=!,\s][^<>=!,]*?(?: ?= ?[^<>=!,.]*[^<>=!,.\s])+");
    let shorten = |found: &regex_lite::Captures<'_>| {
        let mut terms: Vec<&str> = found[0].split('=').map(str::trim).collect();
        terms.dedup_by_key(|term| term.replace(['(', ')', '*', ' '], ""));
        terms.join(" = ")
    };
    chain.replace_all(sentence, shorten).into_owned()
}
