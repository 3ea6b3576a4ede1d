//! Rules that no example breaks, and that a format has no notation for. They filter inputs.
//!
//! A rule that holds by chance costs some shrinking, never legality.

mod graphs;
mod grids;
mod sequences;

use super::examples::Examples;
use super::graph::Edges;
use super::profile::{Counted, Profiles, Role};
use crate::format::{Parsed, Schema, VariableId};
use graphs::GraphProperty;
use grids::GridProperty;
use sequences::{Sequence, SequenceProperty};

#[derive(Clone, Debug)]
pub(crate) struct Invariant(Claim);

#[derive(Clone, Debug)]
enum Claim {
    PowersOfTwo(VariableId),
    /// Text has no blank at either end, and no two together.
    SingleBlanks(VariableId),
    Sequence(Sequence, SequenceProperty),
    Grid(VariableId, GridProperty),
    Graph(Edges, GraphProperty),
}

pub(super) fn learn(
    examples: &Examples,
    profiles: &Profiles,
    edge_lists: &[Edges],
) -> Vec<Invariant> {
    let mut claims = Vec::new();
    for variable in examples.schema.variables() {
        let profile = &profiles[variable];
        let varies = profile.first_values.len() > 1;
        if profile.is_numeric() && varies && profile.role != Role::Count(Counted::Cases) {
            claims.push(Claim::PowersOfTwo(variable));
        }
        claims.extend(
            profile
                .characters
                .contains_key(&' ')
                .then_some(Claim::SingleBlanks(variable)),
        );
        let properties = grids::candidates(examples, variable, profile).into_iter();
        claims.extend(properties.map(|property| Claim::Grid(variable, property)));
    }
    let sequences = sequences::candidates(examples, profiles).into_iter();
    claims.extend(sequences.map(|(sequence, property)| Claim::Sequence(sequence, property)));
    for &edges in edge_lists {
        let properties = graphs::candidates(examples, &edges).into_iter();
        claims.extend(properties.map(|property| Claim::Graph(edges, property)));
    }
    let holds_in_all = |invariant: &Invariant| {
        let mut inputs = examples.inputs.iter();
        inputs.all(|input| invariant.holds(&examples.schema, input))
    };
    claims
        .into_iter()
        .map(Invariant)
        .filter(holds_in_all)
        .collect()
}

impl Invariant {
    pub(super) fn holds(&self, schema: &Schema, input: &Parsed) -> bool {
        let all = |variable| input.values(variable, schema.all_turns(input, variable));
        match &self.0 {
            &Claim::PowersOfTwo(variable) => all(variable)
                .all(|value| value.to_i64().is_some_and(|n| n > 0 && n.count_ones() == 1)),
            &Claim::SingleBlanks(variable) => all(variable).all(|value| {
                let text = value.as_text().map_or("", |text| text.as_str());
                text.is_empty() || !text.split(' ').any(str::is_empty)
            }),
            Claim::Sequence(sequence, property) => sequence
                .read(schema, input)
                .all(|symbols| property.holds(symbols)),
            Claim::Grid(variable, property) => {
                grids::read(schema, input, *variable).all(|grid| property.holds(&grid))
            }
            Claim::Graph(edges, property) => {
                graphs::read(schema, input, edges).all(|graph| property.holds(&graph))
            }
        }
    }
}
