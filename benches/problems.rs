//! Criterion benchmarks of every problem's solver, generator and shrinker.
#![allow(missing_docs, reason = "criterion's macros define public functions")]

use std::hint::black_box;

use banrye::Problem;
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

/// The side of the inputs that most of a hunt is spent on.
const TINY: usize = 6;

fn solvers(criterion: &mut Criterion) {
    for problem in Problem::all() {
        let mut group = criterion.benchmark_group(format!("solve/{}", problem.name()));
        let mut output = String::new();
        let mut solve = |input: &str| {
            problem
                .solve_into(black_box(input.as_bytes()), &mut output)
                .unwrap()
        };

        let tiny: Vec<_> = (0..1000).map(|seed| problem.generate(seed, TINY)).collect();
        group.throughput(Throughput::Elements(tiny.len() as u64));
        group.bench_function("tiny", |bencher| {
            bencher.iter(|| tiny.iter().for_each(|input| solve(input)))
        });
        for (name, input) in problem.extremes(1, usize::MAX) {
            group.throughput(Throughput::Bytes(input.len() as u64));
            group.bench_function(name, |bencher| bencher.iter(|| solve(&input)));
        }
    }
}

fn generators(criterion: &mut Criterion) {
    for problem in Problem::all() {
        let mut group = criterion.benchmark_group(format!("generate/{}", problem.name()));
        for (name, max_side) in [("tiny", TINY), ("any", usize::MAX)] {
            let (mut input, mut seed) = (String::new(), 0);
            group.bench_function(name, |bencher| {
                bencher.iter(|| {
                    seed += 1;
                    problem.generate_into(seed, max_side, black_box(&mut input));
                });
            });
        }
        group.bench_function("extremes", |bencher| {
            bencher.iter(|| problem.extremes(1, usize::MAX).map(black_box).count())
        });
    }
}

/// From the first extreme, under a failure that needs only a few dozen bytes of input.
fn shrinkers(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("shrink");
    for problem in Problem::all() {
        let (_, input) = problem.extremes(1, usize::MAX).next().unwrap();
        group.bench_function(problem.name(), |bencher| {
            bencher.iter(|| {
                problem
                    .shrink(&input, |smaller| smaller.len() > 40)
                    .unwrap()
            });
        });
    }
}

fn briefly() -> Criterion {
    let second = std::time::Duration::from_secs(1);
    Criterion::default()
        .sample_size(10)
        .warm_up_time(second / 4)
        .measurement_time(second)
}

criterion_group! { name = benches; config = briefly(); targets = solvers, generators, shrinkers }
criterion_main!(benches);
