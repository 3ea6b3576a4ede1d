//! Invariants of grids and matrices.

use super::sequences::characters;
use crate::format::{Parsed, Schema, Value, VariableId};
use crate::infer::bounds::MIN_WITNESSES;
use crate::infer::examples::Examples;
use crate::infer::profile::{Profile, Role};

type Grid = Vec<Vec<Value>>;

#[derive(Clone, Debug)]
pub(super) enum GridProperty {
    /// All rows are equally long, though nothing states how long.
    Rectangular,
    Square,
    Border(Value),
    NoZeroOffDiagonal,
}

/// The grid of each test case.
pub(super) fn read<'a>(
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
    pub(super) fn holds(&self, grid: &Grid) -> bool {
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

pub(super) fn candidates(
    examples: &Examples,
    variable: VariableId,
    profile: &Profile,
) -> Vec<GridProperty> {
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
