//! Inputs of a named shape, as large as a scale allows.

mod catalogue;
mod values;

use super::attempt::{Attempt, Case, Proposer, Repair};
use super::interval::Interval;
use super::patterns::{GraphShape, Grid, Shuffling, Symbols};
use super::plan::{Arrangement, Group, Meaning, Plan};
use super::propagate::{Conflict, Domains};
use super::term::UnknownId;
use crate::format::Int;
use crate::random::Random;
#[cfg(feature = "cli")]
pub(crate) use catalogue::names;
use catalogue::{GridShape, Sizes, is_left_end};
pub(super) use catalogue::{Shape, catalogue};
use values::{Range, THUE_MORSE_LENGTH, Values, thue_morse};

/// The sides of each of many small cases stay within this of their least.
const SMALL_CASE: i64 = 3;

pub(super) struct Shaper<'a> {
    pub shape: &'a Shape,
    /// Below the limits, it also caps values such as the number of vertices.
    pub side: Option<usize>,
}

impl Proposer for Shaper<'_> {
    fn repair(&self) -> Repair {
        match self.shape.lists {
            Values::Random | Values::Few => Repair::Redraw,
            _ => Repair::Nearest,
        }
    }

    fn start(&mut self, domains: &mut Domains, case: Option<&Case>, _: &mut Random) {
        let plan = domains.plan;
        let has_many = matches!(
            self.shape.sizes,
            Sizes::ManySmallCases | Sizes::ManyLargeCases
        );
        for (part, share) in case.iter().flat_map(|case| &case.even_shares) {
            prefer(domains, *part, &Interval::at_most(share.clone()));
        }
        let is_here = |&one: &UnknownId| plan.axis_of(one).is_in_case == case.is_some();
        for (id, unknown) in plan
            .unknowns
            .iter()
            .enumerate()
            .filter(|(id, _)| is_here(id))
        {
            if plan.is_case_count(id) && has_many {
                raise(domains, &[id]);
            } else if plan.is_case_count(id) {
                let fewest = domains.intervals[id].clamp(Int::ONE);
                prefer(domains, id, &Interval::point(fewest));
            } else if let Some(side) = self.side.filter(|_| unknown.is_limit && !unknown.is_size) {
                prefer(domains, id, &Interval::at_most(side));
            } else if let (Sizes::AtMost(side), true) = (self.shape.sizes, unknown.is_size) {
                prefer(domains, id, &Interval::at_most(side));
            } else if self.shape.lists == Values::ThueMorse
                && matches!(unknown.meaning, Meaning::Length(_))
            {
                prefer(domains, id, &Interval::at_least(THUE_MORSE_LENGTH));
            }
        }
        let here: Vec<_> = all(plan).filter(is_here).collect();
        match self.shape.sizes {
            Sizes::ManySmallCases => {}
            // The numbers of vertices and edges follow from the shape.
            _ if self.shape.graph.is_some() => {}
            Sizes::Only(size) if is_here(&size) => raise(domains, &[size]),
            Sizes::Only(_) => {}
            Sizes::First(size) if is_here(&size) => {
                raise(domains, &[size]);
                raise(domains, &here);
            }
            Sizes::First(_) if case.is_none() => {}
            _ => raise(domains, &here),
        }
    }

    fn single(
        &mut self,
        attempt: &Attempt,
        id: UnknownId,
        random: &mut Random,
    ) -> Result<Int, Conflict> {
        let unknown = &attempt.plan.unknowns[id];
        if attempt.domains.intervals[id].is_empty() {
            return Err(attempt.domains.blame(id));
        }
        if unknown.is_size || unknown.is_limit {
            return Ok(self
                .graph_size(attempt, id)
                .unwrap_or_else(|| self.size(attempt, id, random)));
        }
        Ok(self
            .values(attempt, id, 1, self.shape.singles, random)
            .swap_remove(0))
    }

    fn lists(
        &mut self,
        attempt: &mut Attempt,
        group: &Group,
        turns: &[usize],
        random: &mut Random,
    ) -> Result<Vec<Vec<Int>>, Conflict> {
        let must_be_graph = match &group.arrangement {
            Arrangement::Graph(graph) => graph.rules.is_connected || graph.rules.has_no_repeats,
            _ => true,
        };
        let shuffling = Shuffling {
            renames_vertices: self.shape.graph.is_none(),
            ..Shuffling::default()
        };
        let graph = self
            .shape
            .graph
            .or(must_be_graph.then_some(GraphShape::Random));
        let graph =
            graph.and_then(|graph| graph.propose(attempt, group, turns.len(), shuffling, random));
        let mut lists = graph.unwrap_or_default();
        for &unknown in &group.unknowns[lists.len()..] {
            lists.push(self.list(attempt, unknown, turns.len(), random));
        }
        Ok(lists)
    }
}

impl Shaper<'_> {
    fn size(&self, attempt: &Attempt, unknown: UnknownId, random: &mut Random) -> Int {
        let all = &attempt.domains.intervals[unknown];
        match self.shape.sizes {
            _ if attempt.plan.is_case_count(unknown) => all.high(),
            Sizes::ManySmallCases if attempt.plan.axis_of(unknown).is_in_case => all
                .intersect(&Interval::at_most(&all.low() + &SMALL_CASE.into()))
                .sample(random),
            Sizes::Only(size) if size != unknown && attempt.plan.unknowns[unknown].is_size => {
                all.low()
            }
            _ => all.high(),
        }
    }

    /// The number of edges that suits the shape, or the fewest vertices that hold a dense graph.
    fn graph_size(&self, attempt: &Attempt, unknown: UnknownId) -> Option<Int> {
        let (shape, domains) = (self.shape.graph?, &attempt.domains);
        let (group, graph) = attempt
            .plan
            .groups()
            .find_map(|group| match &group.arrangement {
                Arrangement::Graph(graph) => Some((group, graph)),
                _ => None,
            })?;
        let axis = attempt.plan.unknowns[group.unknowns[0]].axis;
        let counts_edges = attempt.plan.axes[axis].count.mentions(unknown);
        let counts_vertices = graph.last_vertex.mentions(unknown);
        match (shape, counts_edges, counts_vertices) {
            (GraphShape::Dense, false, true) => {
                Some(((2 * domains.count(axis).high().to_i64()?).isqrt() + 2).into())
            }
            (GraphShape::PathComplement, false, true) => {
                Some(((2 * domains.count(axis).high().to_i64()?).isqrt() + 1).into())
            }
            (GraphShape::PathComplement, true, false) => {
                let vertices = domains.vertices(graph)?.1.min(1 << 30);
                Some(((vertices - 1) * vertices.saturating_sub(2) / 2).into())
            }
            (GraphShape::Dense, ..) => None,
            (GraphShape::Triangles, true, false) => Some(domains.vertices(graph)?.1.into()),
            (_, true, false) => Some(
                &graph.last_vertex.evaluate(domains)?.high()
                    - &graph.first_vertex.evaluate(domains)?.low(),
            ),
            _ => None,
        }
    }

    fn list(
        &self,
        attempt: &Attempt,
        id: UnknownId,
        count: usize,
        random: &mut Random,
    ) -> Vec<Int> {
        let unknown = &attempt.plan.unknowns[id];
        let grid = self.shape.grid.and_then(|shape| {
            Some((
                shape,
                Grid::of(attempt, id, count)?,
                Symbols::of(attempt, id)?,
            ))
        });
        match (grid, &self.shape.kind) {
            _ if unknown.is_size => (0..count).map(|_| self.size(attempt, id, random)).collect(),
            (Some((shape, grid, symbols)), _) => grid_cells(shape, grid, &symbols),
            (_, Some(kind)) if unknown.meaning == Meaning::Kind => vec![kind.clone(); count],
            _ if unknown.meaning == Meaning::Kind
                && !matches!(self.shape.lists, Values::Sorted | Values::Reversed) =>
            {
                self.values(attempt, id, count, Values::Random, random)
            }
            _ => self.values(attempt, id, count, self.shape.lists, random),
        }
    }

    fn values(
        &self,
        attempt: &Attempt,
        unknown: UnknownId,
        count: usize,
        values: Values,
        random: &mut Random,
    ) -> Vec<Int> {
        let all = &attempt.domains.intervals[unknown];
        let mut symbols = match attempt.plan.unknowns[unknown].members {
            Some(_) => Symbols::of(attempt, unknown).map_or(Vec::new(), |symbols| symbols.common),
            None => Vec::new(),
        };
        symbols.sort();
        let (plan, range) = (
            attempt.plan,
            Range {
                all,
                symbols: &symbols,
            },
        );
        match values {
            Values::Wide if is_left_end(plan, unknown) => vec![range.low(); count],
            Values::ThueMorse
                if plan.unknowns[unknown].meaning == Meaning::Character && !symbols.is_empty() =>
            {
                // Every other string is the complement, in the order of the layout.
                let earlier = plan.unknowns[..unknown]
                    .iter()
                    .filter(|it| it.meaning == Meaning::Character);
                let rows = attempt
                    .rows(plan.unknowns[unknown].axis)
                    .zip(earlier.count()..);
                let all =
                    rows.flat_map(|(row, number)| thue_morse(&symbols, row.len(), number % 2 == 1));
                all.take(count).collect()
            }
            _ => values.list(&range, count, random),
        }
    }
}

/// The first marker is where a search has furthest to go, and the other symbols are at the far end.
fn grid_cells(shape: GridShape, mut grid: Grid, symbols: &Symbols) -> Vec<Int> {
    let has_markers = !symbols.markers.is_empty();
    let mut start = 0;
    match shape {
        GridShape::Open if symbols.markers.len() == 1 => {
            start = grid.height / 2 * grid.width + grid.width / 2
        }
        GridShape::Open => {}
        GridShape::Winding if has_markers && grid.width > 2 => {
            grid.wind_inside();
            start = grid.width + 1;
        }
        GridShape::Winding => grid.wind(),
        GridShape::Walled => grid.paint(|_, _| true),
    }
    let common = &symbols.common;
    let mut cells = grid.cells(&common[0], &common[1.min(common.len() - 1)]);
    let markers = symbols.markers.iter().map(|marker| &marker.0);
    let others = common.iter().skip(2).filter(|_| shape == GridShape::Open);
    let ends = (0..cells.len()).rev().filter(|&cell| !grid.is_wall[cell]);
    for (symbol, cell) in markers
        .chain(others)
        .zip([start].into_iter().filter(|_| has_markers).chain(ends))
    {
        if let Some(cell) = cells.get_mut(cell) {
            cell.clone_from(symbol);
        }
    }
    cells
}

/// All that sets the size of a test case.
fn all(plan: &Plan) -> impl Iterator<Item = UnknownId> {
    (0..plan.unknowns.len()).filter(|&one| plan.unknowns[one].is_size && !plan.is_case_count(one))
}

/// The domains with each of `sizes` at least `side` or at its own limit, if that is possible.
fn raised<'a>(domains: &Domains<'a>, sizes: &[UnknownId], side: &Int) -> Option<Domains<'a>> {
    domains.assuming(|domains| {
        sizes.iter().all(|&size| {
            let least = domains.intervals[size].high().min(side.clone());
            domains.intervals[size].is_empty() || domains.limit(size, &Interval::at_least(least))
        })
    })
}

/// Raises all of `sizes` as far as they go together, so that `H*W <= 10^6` gives a square.
fn raise(domains: &mut Domains, sizes: &[UnknownId]) {
    let highs = sizes
        .iter()
        .filter_map(|&size| domains.intervals[size].high().to_i64());
    let (mut low, mut high) = (0, highs.max().unwrap_or(0));
    let mut side = high;
    let mut best = None;
    while low < high {
        match raised(domains, sizes, &side.into()) {
            Some(raised) => (low, best) = (side, Some(raised)),
            None => high = side - 1,
        }
        side = high - (high - low) / 2;
    }
    if let Some(best) = best {
        *domains = best;
    }
}

/// Narrows one unknown if the constraints allow it.
fn prefer(domains: &mut Domains, unknown: UnknownId, wanted: &Interval) {
    if !domains.intervals[unknown].is_within(wanted)
        && let Some(narrowed) = domains.assuming(|domains| domains.limit(unknown, wanted))
    {
        *domains = narrowed;
    }
}
