//! Rules that no example breaks, and that a format has no notation for. They filter inputs.
//!
//! A rule that holds by chance costs some shrinking, never legality.

mod graphs;
mod sequences;

use super::bounds::MIN_WITNESSES;
use super::examples::Examples;
use super::profile::{Counted, Profile, Profiles, Role};
use super::survey::Edges;
use crate::format::{Parsed, Schema, Value, VariableId};
use graphs::GraphProperty;
use sequences::{Sequence, SequenceProperty, characters};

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
        let properties = candidates(examples, variable, profile).into_iter();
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
                read(schema, input, *variable).all(|grid| property.holds(&grid))
            }
            Claim::Graph(edges, property) => {
                graphs::read(schema, input, edges).all(|graph| property.holds(&graph))
            }
        }
    }
}

type Grid = Vec<Vec<Value>>;

#[derive(Clone, Debug)]
enum GridProperty {
    /// All rows are equally long, though nothing states how long.
    Rectangular,
    Square,
    Border(Value),
    NoZeroOffDiagonal,
}

/// The grid of each test case.
fn read<'a>(
    schema: &'a Schema,
    input: &'a Parsed,
    variable: VariableId,
) -> impl Iterator<Item = Grid> {
    let dimensions = schema.dimensions(variable);
    schema.turns_by_case(input, dimensions[0]).map(move |rows| {
        let row = |turn| match dimensions.get(1) {
            Some(&cells) => input.values(variable, input.turns(cells, turn)).collect(),
            None => characters(input.get(variable, turn)).collect(),
        };
        rows.map(row).collect()
    })
}

impl GridProperty {
    fn holds(&self, grid: &Grid) -> bool {
        let mut cells = grid.iter().enumerate().flat_map(|(y, row)| {
            let cells = row.iter().enumerate();
            cells.map(move |(x, cell)| (y, x, cell))
        });
        match self {
            Self::Rectangular => grid.iter().all(|row| row.len() == grid[0].len()),
            Self::Square => grid.iter().all(|row| row.len() == grid.len()),
            Self::Border(border) => cells.all(|(y, x, cell)| {
                let is_inside = y > 0 && x > 0 && y + 1 < grid.len() && x + 1 < grid[y].len();
                is_inside || cell == border
            }),
            Self::NoZeroOffDiagonal => cells.all(|(y, x, cell)| y == x || *cell != Value::from(0)),
        }
    }
}

fn candidates(examples: &Examples, variable: VariableId, profile: &Profile) -> Vec<GridProperty> {
    let schema = &examples.schema;
    let mut properties = match (schema.dimensions(variable).len(), profile.role) {
        (1, Role::String { length: None }) => vec![GridProperty::Rectangular, GridProperty::Square],
        (1, Role::String { .. }) => Vec::new(),
        (2, _) => vec![GridProperty::Rectangular, GridProperty::NoZeroOffDiagonal],
        _ => return Vec::new(),
    };
    if let Some(input) = examples.inputs.get(MIN_WITNESSES - 1) {
        let corner = read(schema, input, variable).flatten().flatten().next();
        properties.extend(corner.map(GridProperty::Border));
    }
    properties
}
