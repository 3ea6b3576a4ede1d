//! The thief's progress key by key. It searches anew, cell by cell, for every key, and so shares no
//! idea with the solver: it is the second opinion, and what pictures are drawn from.

use std::collections::VecDeque;

use super::input::{Building, DOCUMENT, WALL};
use crate::builtin::grid::Position;

pub(super) struct Trace {
    /// For each cell, the stage in which it is first reached. Stage 1 uses the keys held at the
    /// start, and each later one the next of `found`.
    pub stages: Vec<Option<u32>>,
    /// Where the first key of each new letter is picked up, in order.
    #[cfg(any(test, feature = "fuzzing"))]
    pub found: Vec<Position>,
    pub documents: usize,
}

impl Trace {
    pub(super) fn of(Building { grid, held }: &Building) -> Self {
        let mut stages = vec![None; grid.cells.len()];
        let mut found: Vec<Position> = Vec::new();
        let mut usable = held.clone();
        for stage in 1.. {
            let mut seen = vec![false; grid.cells.len()];
            let mut queue: VecDeque<_> =
                grid.positions().filter(|&at| grid.on_border(at)).collect();
            while let Some(at) = queue.pop_front() {
                let (cell, index) = (grid[at], at.0 * grid.width + at.1);
                let locked =
                    cell.is_ascii_uppercase() && !usable.contains(&cell.to_ascii_lowercase());
                if cell == WALL || locked || std::mem::replace(&mut seen[index], true) {
                    continue;
                }
                stages[index].get_or_insert(stage);
                let known = |key| held.contains(&key) || found.iter().any(|&at| grid[at] == key);
                if cell.is_ascii_lowercase() && !known(cell) {
                    found.push(at);
                }
                queue.extend(grid.neighbours(at));
            }
            match found.get(stage as usize - 1) {
                Some(&at) => usable.push(grid[at]),
                None => break,
            }
        }
        let cells = grid.cells.iter().zip(&stages);
        let documents = cells
            .filter(|&(&cell, stage)| cell == DOCUMENT && stage.is_some())
            .count();
        Self {
            stages,
            #[cfg(any(test, feature = "fuzzing"))]
            found,
            documents,
        }
    }
}
