//! A random walk among grids that are no larger.
//!
//! Where a failure rests on many cells, no row or column can go until they lie differently. No
//! single move shows progress, so any move that keeps the failure is taken.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::cuts::Cutter;
use super::thorough::axes;
use crate::format::VariableId;
use crate::random::Random;
use crate::shrink::cut::Axis;
use crate::shrink::state::State;
use crate::shrink::symbols::Symbols;

/// With no more cells than this, restarts from other failures find the smallest.
const FEW_CELLS: usize = 16;
const MAX_STEPS: usize = 20_000;

pub(in crate::shrink) async fn run(state: &mut State<'_>, random: &mut Random) {
    state.takes_equal_bulk = true;
    let grids = Vec::from_iter(state.schema.grids());
    for _ in 0..MAX_STEPS {
        let cells = |&grid: &VariableId| Symbols::of(state.schema, &state.best, grid);
        let cells = grids.choose(random).and_then(cells);
        let Some(mut cells) = cells.filter(|it| it.ranks.len() > FEW_CELLS) else {
            return;
        };
        let [one, other] = [(); 2].map(|()| random.random_range(0..cells.ranks.len()));
        match random.random_range(0..10) {
            0..3 => {
                cut_a_line(state, random).await;
                continue;
            }
            3..5 => cells.ranks[one] = cells.ranks[other],
            5..8 => cells.ranks.swap(one, other),
            _ => cells.ranks.swap(one, one.saturating_sub(1)),
        }
        let mut edited = state.copy();
        cells.store(&mut edited);
        state.attempt(edited).await;
    }
}

async fn cut_a_line(state: &mut State<'_>, random: &mut Random) {
    let length = |&id: &_| Axis::new(state.schema, &state.best, id).length;
    if let Ok(&id) = axes(state, &state.best).choose_weighted(random, length) {
        let mut cutter = Cutter::new(state, id);
        let line = random.random_range(0..cutter.axis.length);
        cutter.cut(state, &(line..line + 1).into()).await;
    }
}
