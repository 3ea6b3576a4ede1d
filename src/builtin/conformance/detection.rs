//! The generators find every mistake without the corpus, and how soon they do.

use rand::RngExt;

use super::models::{Model, Test, assert_none_left};
use super::{extremes, problems, randoms};
use crate::builtin::{BuiltIn, Random, random_at};

const SEEDS: u64 = 11;
const MAX_INPUTS: usize = 10_000;
/// Where the table of medians stops counting. Some models are slow on uniform grids.
const MAX_COUNTED: usize = 1_000;
const UNIFORM_SIDE: usize = 20;

/// The models that pass all of `inputs`.
fn uncaught(
    problem: &BuiltIn,
    mut models: Vec<Model>,
    mut inputs: impl Iterator<Item = String>,
) -> Vec<Model> {
    while !models.is_empty()
        && let Some(input) = inputs.next()
    {
        let test = Test::new(problem, input);
        models.retain(|model| !model.fails_on(&test));
    }
    models
}

#[test]
fn the_generators_alone_catch_every_model() {
    for problem in problems() {
        // In the order of a hunt: the extremes come early, and the random inputs go on.
        let inputs = (randoms(problem, 1, usize::MAX).take(1500))
            .chain(extremes(problem, usize::MAX).map(|(_, input)| input))
            .chain(randoms(problem, 2, usize::MAX).take(MAX_INPUTS));
        assert_none_left(
            &uncaught(problem, Model::all(problem), inputs),
            "never caught",
        );
    }
}

#[test]
#[ignore = "takes minutes; run it with --release"]
fn print_the_median_inputs_to_a_failure() {
    println!("| Problem | Mistake | Models | Generators | Uniform |\n|---|---|---|---|---|");
    for problem in problems() {
        let models = Model::all(problem);
        let generated = counts(problem, &models, |seed| randoms(problem, seed, usize::MAX));
        let uniform = counts(problem, &models, |seed| {
            (0..).map(move |index| uniform(problem, &mut random_at(seed, index)))
        });
        for mistake in problem.mistakes {
            let own = || (0..models.len()).filter(|&index| models[index].mistake.id == mistake.id);
            let hardest = |medians: &[usize]| own().map(|index| medians[index]).max().unwrap();
            let missed = own().filter(|&index| generated[index] > MAX_COUNTED);
            let missed: Vec<_> = missed.map(|index| &models[index]).collect();
            let by_generators = match missed[..] {
                [] => hardest(&generated).to_string(),
                _ => at_the_limits(problem, &missed),
            };
            let by_uniform = match hardest(&uniform) {
                count @ ..=MAX_COUNTED => count.to_string(),
                _ => format!("over {MAX_COUNTED}"),
            };
            let (name, id, count) = (problem.info.name, mistake.id, mistake.models.len());
            println!("| {name} | {id} | {count} | {by_generators} | {by_uniform} |");
        }
    }
}

/// For each model, the median over the seeds of the inputs that it takes to catch it.
fn counts<Stream: Iterator<Item = String>>(
    problem: &BuiltIn,
    models: &[Model],
    stream: impl Fn(u64) -> Stream,
) -> Vec<usize> {
    let mut counts = vec![Vec::new(); models.len()];
    for seed in 0..SEEDS {
        let mut uncaught: Vec<_> = models.iter().zip(&mut counts).collect();
        for (input, count) in stream(seed).zip(1..=MAX_COUNTED) {
            let test = Test::new(problem, input);
            for (_, counts) in uncaught.extract_if(.., |(model, _)| model.fails_on(&test)) {
                counts.push(count);
            }
        }
    }
    let median = |mut counts: Vec<usize>| {
        counts.sort_unstable();
        counts
            .get(SEEDS as usize / 2)
            .copied()
            .unwrap_or(usize::MAX)
    };
    counts.into_iter().map(median).collect()
}

fn at_the_limits(problem: &BuiltIn, models: &[&Model]) -> String {
    let catches_all = |input| {
        let test = Test::new(problem, input);
        models.iter().all(|model| model.fails_on(&test))
    };
    extremes(problem, usize::MAX)
        .find_map(|(name, input)| catches_all(input).then(|| format!("the extreme `{name}`")))
        .unwrap_or_else(|| format!("over {MAX_COUNTED}"))
}

/// What a typical generator gives: sizes and cells drawn uniformly, in up to three cases.
fn uniform(problem: &BuiltIn, random: &mut Random) -> String {
    let name = problem.info.name;
    let letters: String = ('A'..='Z').chain('a'..='z').collect();
    let (common, unique) = match name {
        "fire" | "multi-fire" => (".#F".to_owned(), "J"),
        "building-fire" => (".#*".to_owned(), "@"),
        "flood" => (".X*".to_owned(), "SD"),
        "keys" => (format!("*.${letters}"), ""),
        _ => (String::new(), ""),
    };
    let cases = problem
        .spec
        .schema
        .one_case()
        .map(|_| random.random_range(1..=3));
    let mut lines: Vec<_> = cases.iter().map(usize::to_string).collect();
    for _ in 0..cases.unwrap_or(1) {
        let [height, width] = [(); 2].map(|()| random.random_range(2..=UNIFORM_SIDE));
        if name == "lights" {
            let count = random.random_range(1..=2 * width * width);
            lines.push(format!("{width} {count}"));
            let mut room = |()| random.random_range(1..=width).to_string();
            lines.extend((0..count).map(|_| [(); 4].map(&mut room).join(" ")));
            continue;
        }
        let mut grid: Vec<_> = (unique.len()..height * width)
            .map(|_| char::from(common.as_bytes()[random.random_range(0..common.len())]))
            .collect();
        for cell in unique.chars() {
            grid.insert(random.random_range(0..=grid.len()), cell);
        }
        lines.push(match name {
            "building-fire" => format!("{width} {height}"),
            _ => format!("{height} {width}"),
        });
        lines.extend(grid.chunks(width).map(String::from_iter));
        lines.extend((name == "keys").then(|| "0".to_owned()));
    }
    lines.join("\n") + "\n"
}
