//! Keys (BOJ 9328): how many documents can a thief reach, with the keys that he finds on the way?

mod generate;
mod input;
#[cfg(any(test, feature = "fuzzing"))]
mod mistakes;
#[cfg(any(test, feature = "fuzzing"))]
mod picture;
#[path = "../../../reference/keys.rs"]
mod reference;
mod solve;
#[cfg(test)]
mod tests;
mod trace;

use std::sync::LazyLock;

use super::{BuiltIn, Info, Limits, Outputs, compiled, grid};
use input::{Building, buildings};
use trace::Trace;

/// The most cell visits that the reference is asked for: one 100 × 100 building at its worst.
const REFERENCE_VISITS: usize = 100_000_000;

static INFO: Info = Info {
    name: "keys",
    number: 9328,
    judge: "BOJ",
    titles: &["열쇠"],
    limits: Limits::new(1, 256),
    min_side: input::MIN_SIDE,
    max_side: input::MAX_SIDE,
    max_bytes: input::MAX_BYTES,
    samples: &[
        "1\n7 7\n*.*****\n*.$$$**\n*.*****\n*.a.A$*\n*.*****\n*$$$*$*\n*******\nz\n",
        "1\n5 5\n*.***\n..$$*\n*B***\n*$*$*\n*****\nb\n",
        "1\n4 4\n*.**\n..$*\n*$$*\n****\n0\n",
    ],
    source_literals: &["$", "*"],
};

pub(super) static KEYS: BuiltIn = BuiltIn {
    info: &INFO,
    spec: LazyLock::new(|| compiled(include_str!("../specs/keys.txt"))),
    validate: |input| input::parse(input).map(drop),
    normalize: |input| {
        let mut buildings = buildings(input);
        buildings.iter_mut().for_each(Building::drop_repeated_keys);
        input::print(&buildings)
    },
    measure: |input| grid::measure(buildings(input).iter().map(|building| &building.grid)),
    describe,
    solve: |input, output| solve::solve(solve::WAYS[0].1, input, output),
    solve_every_way,
    reference: reference::answer,
    second_solver,
    random: generate::random,
    enumerate: || Box::new(generate::every_building().map(|building| input::print(&[building]))),
    extremes: generate::EXTREMES,
    #[cfg(any(test, feature = "fuzzing"))]
    mistakes: mistakes::ALL,
    #[cfg(any(test, feature = "fuzzing"))]
    features: picture::ALL,
    #[cfg(any(test, feature = "fuzzing"))]
    pictures: |input| buildings(input).iter().map(picture::draw).collect(),
};

fn solve_every_way(input: &str) -> Outputs {
    let answer = |&(name, way)| {
        let mut output = String::new();
        solve::solve(way, input.as_bytes(), &mut output).expect("the input is legal");
        (name, output)
    };
    solve::WAYS.iter().map(answer).collect()
}

fn second_solver(input: &str) -> Option<String> {
    let traces: Vec<Trace> = buildings(input).iter().map(Trace::of).collect();
    // Every sweep but the last reaches a new cell.
    let visits = |trace: &Trace| trace.stages.len() * trace.stages.iter().flatten().count();
    let lines = traces.iter().map(|trace| format!("{}\n", trace.documents));
    (traces.iter().map(visits).sum::<usize>() > REFERENCE_VISITS).then(|| lines.collect())
}

fn describe(input: &str) -> String {
    let buildings = buildings(input);
    let sides = grid::largest(buildings.iter().map(|building| &building.grid));
    match buildings.len() {
        1 => sides,
        n => tr!("{n} buildings, up to {sides}", "빌딩 {n}개, 최대 {sides}"),
    }
}
