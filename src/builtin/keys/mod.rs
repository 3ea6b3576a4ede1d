//! Keys (BOJ 9328): how many documents can a thief reach, with the keys that he finds on the way?

mod features;
mod generate;
mod input;
mod mistakes;
mod picture;
#[path = "../../../reference/keys.rs"]
mod reference;
mod shrink;
mod solve;
#[cfg(test)]
mod tests;
mod trace;

use super::{BuiltIn, Extreme, Feature, Info, Inputs, Limits, Mistake, OracleKind, Random, Size};
use crate::input::InputError;
use crate::input::pasted::{Body, Layout};
use crate::picture::Picture;
use input::{Building, buildings};
use trace::Trace;

pub(super) const ALL: &[&dyn BuiltIn] = &[&Keys];

/// The most cell visits that the reference is asked for: one 100 × 100 building at its worst.
const REFERENCE_VISITS: usize = 100_000_000;

static INFO: Info = Info {
    name: "keys",
    number: 9328,
    judge: "BOJ",
    titles: &["열쇠"],
    limits: Limits::new(1, 256),
    layout: Layout {
        cases: Some(input::CASES),
        body: Body::Grid {
            height: input::HEIGHT,
            width: input::WIDTH,
            width_first: false,
            cells: input::CELLS,
            key_line: true,
        },
    },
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

struct Keys;

impl BuiltIn for Keys {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn reprint(&self, input: &[u8]) -> Result<String, InputError> {
        Ok(input::print(&input::parse(input)?))
    }

    fn solve(&self, input: &[u8], output: &mut String) -> Result<(), InputError> {
        solve::solve(solve::WAYS[0].1, input, output)
    }

    fn solve_every_way(&self, input: &str) -> Vec<(&'static str, String)> {
        let answer = |&(name, way)| {
            let mut output = String::new();
            solve::solve(way, input.as_bytes(), &mut output)
                .expect("the caller has checked the input");
            (name, output)
        };
        solve::WAYS.iter().map(answer).collect()
    }

    fn reference(&self, input: &str) -> String {
        reference::answer(input)
    }

    fn second_opinion(&self, input: &str) -> (OracleKind, String) {
        let buildings = buildings(input);
        let traces: Vec<Trace> = buildings.iter().map(Trace::of).collect();
        // Every sweep but the last reaches a new cell.
        let visits = |trace: &Trace| trace.stages.len() * trace.stages.iter().flatten().count();
        if traces.iter().map(visits).sum::<usize>() <= REFERENCE_VISITS {
            return (OracleKind::Reference, self.reference(input));
        }
        let lines = traces
            .iter()
            .map(|trace| trace.documents.to_string() + "\n");
        (OracleKind::Solvers, lines.collect())
    }

    fn random(&self, random: &mut Random, max_side: usize, output: &mut String) {
        generate::random(random, max_side, output);
    }

    fn mutate(&self, input: &str, random: &mut Random, max_side: usize, output: &mut String) {
        output.push_str(&input::print(&generate::mutate(
            buildings(input),
            random,
            max_side,
        )));
    }

    fn enumerate(&self) -> Inputs {
        Box::new(generate::every_building().map(|building| input::print(&[building])))
    }

    fn extremes(&self) -> &'static [Extreme] {
        generate::EXTREMES
    }

    fn size(&self, input: &str) -> Size {
        shrink::size(&buildings(input))
    }

    fn describe(&self, input: &str) -> String {
        let buildings = buildings(input);
        let shapes = buildings
            .iter()
            .map(|Building { grid, .. }| (grid.height, grid.width));
        let (height, width) = shapes
            .max_by_key(|(height, width)| height * width)
            .unwrap_or_default();
        match buildings.len() {
            1 => format!("{height} × {width}"),
            cases => tr!(
                "{cases} buildings, up to {height} × {width}",
                "빌딩 {cases}개, 최대 {height} × {width}"
            ),
        }
    }

    fn smaller(&self, input: &str) -> Inputs {
        Box::new(shrink::smaller(buildings(input)).map(|buildings| input::print(&buildings)))
    }

    fn mistakes(&self) -> &'static [Mistake] {
        mistakes::ALL
    }

    fn features(&self) -> &'static [Feature] {
        features::ALL
    }

    fn pictures(&self, input: &str) -> Vec<Picture> {
        buildings(input).iter().map(picture::draw).collect()
    }
}
