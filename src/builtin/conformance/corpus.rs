//! The built-in corpus is right, and holds a smallest counterexample for every model.

use std::fs;
use std::path::Path;

use super::models::{Model, Test, assert_none_left};
use super::{problems, randoms, shrunk, solved};
use crate::builtin::BuiltIn;
use crate::corpus::embedded;

pub(super) fn smallest_first(problem: &BuiltIn) -> Vec<Test> {
    let entries = embedded(problem.info.name).into_iter();
    let mut tests: Vec<_> = entries
        .map(|entry| Test::new(problem, entry.input))
        .collect();
    tests.sort_by_cached_key(|test| problem.size(&test.input));
    tests
}

#[test]
fn every_entry_is_right_and_stored_once() {
    for problem in problems() {
        let (name, entries) = (problem.info.name, embedded(problem.info.name));
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("corpus")
            .join(name);
        assert_eq!(
            fs::read_dir(folder).unwrap().count(),
            3 * entries.len(),
            "{name}: a stray file"
        );
        for (index, entry) in entries.iter().enumerate() {
            let place = format!("{name}/{}", entry.name);
            assert_eq!(solved(problem, &entry.input), entry.output, "{place}");
            assert_eq!(
                problem.second_opinion(&entry.input).1,
                entry.output,
                "{place}"
            );
            assert_eq!(entry.why.lines().count(), 1, "{place}");
            assert!(
                entries[..index]
                    .iter()
                    .all(|other| other.input != entry.input),
                "{place} is a repeat"
            );
        }
    }
}

#[test]
fn every_model_fails_on_some_entry() {
    for problem in problems() {
        let (corpus, mut models) = (smallest_first(problem), Model::all(problem));
        models.retain(|model| !corpus.iter().any(|test| model.fails_on(test)));
        assert_none_left(&models, "the corpus lacks a counterexample");
    }
}

/// Looks for smaller counterexamples than the corpus has: among the first inputs in order, and by
/// shrinking random ones. With `BANRYE_WRITE_CORPUS=1` it stores what it finds.
#[test]
#[ignore = "takes minutes; run it with --release"]
fn every_model_has_its_smallest_counterexample() {
    let mut missing = Vec::new();
    for problem in problems() {
        let mut corpus = smallest_first(problem);
        let bulk = |test: &Test| problem.size(&test.input).bulk();
        let best = |corpus: &[Test], model: &Model| {
            let counterexample = corpus.iter().find(|test| model.fails_on(test));
            counterexample.map_or((usize::MAX, 0), bulk)
        };
        let models = Model::all(problem);
        let mut found: Vec<_> = models
            .iter()
            .map(|model| shrunk_counterexample(problem, model))
            .collect();
        let mut open: Vec<_> = (models.iter().zip(&mut found))
            .map(|(model, found)| {
                let known = found.as_ref().map_or((usize::MAX, 0), bulk);
                (model, known.min(best(&corpus, model)), found)
            })
            .collect();
        // Fire has 2.4 million mazes of under 12 cells.
        let budget = if problem.info.name == "fire" {
            2_500_000
        } else {
            300_000
        };
        for input in (problem.enumerate)().take(budget) {
            let test = Test::new(problem, input);
            let now = bulk(&test);
            open.retain_mut(|(model, known, found)| {
                let fails = now < *known && model.fails_on(&test);
                if fails {
                    **found = Some(shrink_for(problem, model, test.input.clone()));
                }
                now < *known && !fails
            });
        }

        let mut counterexamples: Vec<_> = models
            .iter()
            .zip(found)
            .filter_map(|(model, found)| Some((model, found?)))
            .collect();
        counterexamples.sort_by_key(|(_, counterexample)| bulk(counterexample));
        for (model, counterexample) in counterexamples {
            if bulk(&counterexample) < best(&corpus, model) {
                if std::env::var_os("BANRYE_WRITE_CORPUS").is_some() {
                    store(problem, model, &counterexample.input);
                } else {
                    missing.push(format!("{}\n{}", model.name, counterexample.input));
                }
                corpus.push(counterexample);
                corpus.sort_by_cached_key(bulk);
            }
        }
    }
    assert!(
        missing.is_empty(),
        "smaller than the corpus has:\n{}",
        missing.join("\n")
    );
}

fn shrink_for(problem: &'static BuiltIn, model: &Model, input: String) -> Test {
    let fails = |input: &str| model.fails_on(&Test::new(problem, input.to_owned()));
    Test::new(problem, shrunk(problem, input, fails).0)
}

fn shrunk_counterexample(problem: &'static BuiltIn, model: &Model) -> Option<Test> {
    let tests = randoms(problem, 9, 9)
        .take(20_000)
        .map(|input| Test::new(problem, input));
    (tests.filter(|test| model.fails_on(test)).take(60))
        .map(|test| shrink_for(problem, model, test.input))
        .min_by_key(|test| problem.size(&test.input))
}

fn store(problem: &BuiltIn, model: &Model, input: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("corpus")
        .join(problem.info.name);
    let id = model.mistake.id;
    let mut names =
        std::iter::once(id.to_owned()).chain((2..).map(|number| format!("{id}-{number}")));
    let name = names
        .find(|name| !folder.join(name).with_extension("in").exists())
        .unwrap();
    fs::create_dir_all(&folder).unwrap();
    let (output, why) = (
        (problem.reference)(input),
        format!("{}\n", model.mistake.wrong),
    );
    for (extension, text) in [("in", input), ("out", &output), ("why", &why)] {
        fs::write(folder.join(&name).with_extension(extension), text).unwrap();
    }
}
