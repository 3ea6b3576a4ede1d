//! Smaller inputs, the largest cuts first: fewer buildings, fewer cells, then plainer cells and earlier
//! letters. Wall is the plainest cell, so that what stays open is what matters.

use std::cmp::Reverse;
use std::iter::{once, once_with};
use std::ops::Range;
use std::sync::Arc;

use super::input::{Building, DOCUMENT, FLOOR, MIN_SIDE, WALL, letter};
use super::trace::Trace;
use crate::builtin::Size;
use crate::builtin::grid::{Grid, runs};

/// Up to this many cells, a cut is also tried with every repair of one cell.
const MAX_CELLS_TO_REPAIR: usize = 30;

/// Rows and columns to take out.
type Lines = (Range<usize>, Range<usize>);
type Candidates = Box<dyn Iterator<Item = Building> + Send>;

/// Each pass offers changes to one building. A pass sees every building before the next starts.
const PASSES: &[fn(Arc<Building>) -> Candidates] = &[
    straightened,
    cuts,
    walled_up,
    fewer_held,
    fewer_letters,
    filled,
    renamed,
    repaired_cuts,
];

pub(super) fn size(buildings: &[Building]) -> Size {
    let clutter = |&cell: &u8| match cell {
        WALL => 0,
        FLOOR => 1,
        DOCUMENT => 2,
        _ => 4 + letter(cell) as u64,
    };
    let grids = || buildings.iter().map(|building| &building.grid);
    let held = buildings.iter().flat_map(|building| &building.held);
    Size {
        cases: buildings.len(),
        elements: grids().map(|grid| grid.cells.len()).sum(),
        side: grids()
            .map(|grid| grid.height.max(grid.width))
            .max()
            .unwrap_or_default(),
        clutter: grids()
            .flat_map(|grid| &grid.cells)
            .chain(held)
            .map(clutter)
            .sum(),
    }
}

pub(super) fn smaller(mut buildings: Vec<Building>) -> impl Iterator<Item = Vec<Building>> + Send {
    let bound = size(&buildings);
    buildings.iter_mut().for_each(Building::drop_repeated_keys);
    let cases = buildings.len();
    let whole = Arc::new(buildings);

    let source = Arc::clone(&whole);
    let fewer_cases = runs(cases)
        .filter(move |run| run.len() < cases)
        .map(move |run| [&source[..run.start], &source[run.end..]].concat());
    // What one building leaves behind for the next is tied to a place, so they are cut together.
    let source = Arc::clone(&whole);
    let common = |side: fn(&Grid) -> usize| {
        whole
            .iter()
            .map(|building| side(&building.grid))
            .min()
            .unwrap_or_default()
    };
    let all_cut = cuts_within(common(|grid| grid.height), common(|grid| grid.width))
        .into_iter()
        .filter(move |_| cases > 1)
        .map(move |lines| {
            source
                .iter()
                .map(|building| cut(building, lines.clone()))
                .collect()
        });
    let source = Arc::clone(&whole);
    let one_changed = PASSES
        .iter()
        .flat_map(move |pass| (0..cases).map(move |case| (pass, case)))
        .flat_map(move |(pass, case)| {
            let source = Arc::clone(&source);
            pass(Arc::new(source[case].clone()))
                .map(move |changed| [&source[..case], &[changed], &source[case + 1..]].concat())
        });
    // It is tied to a letter too.
    let source = Arc::clone(&whole);
    let all_renamed =
        renamings(letters(&whole))
            .filter(move |_| cases > 1)
            .map(move |(from, to)| {
                source
                    .iter()
                    .map(|building| rename(building, from, to))
                    .collect()
            });

    fewer_cases
        .chain(all_cut)
        .chain(one_changed)
        .chain(all_renamed)
        .chain(once_with(move || whole.to_vec()))
        .filter(move |candidate| {
            let size = size(candidate);
            size < bound && size.side <= bound.side
        })
}

fn cuts(building: Arc<Building>) -> Candidates {
    let cuts = cuts_within(building.grid.height, building.grid.width);
    Box::new(cuts.into_iter().map(move |lines| cut(&building, lines)))
}

fn cut(building: &Building, (rows, columns): Lines) -> Building {
    Building {
        grid: building.grid.without(rows, columns),
        held: building.held.clone(),
    }
}

/// Runs of rows and of columns, those with the most cells first.
fn cuts_within(height: usize, width: usize) -> Vec<Lines> {
    let runs_of = |side: usize| runs(side).filter(move |run| side - run.len() >= MIN_SIDE);
    let rows = runs_of(height).map(|run| (run, 0..0));
    let mut cuts: Vec<_> = rows.chain(runs_of(width).map(|run| (0..0, run))).collect();
    // A square that must stay square loses a row and a column at once.
    let both = runs_of(height.min(width)).filter(|_| height == width);
    cuts.extend(both.map(|run| (run.clone(), run)));
    cuts.sort_by_key(|(rows, columns)| Reverse((rows.len() * width).max(columns.len() * height)));
    cuts
}

/// A long chain of keys winds through more cells than cuts can take out, so it is laid out anew in
/// three rows: along one corridor, and in vaults whose doors a search meets before their keys.
fn straightened(building: Arc<Building>) -> Candidates {
    let keys = Trace::of(&building).found.len() as u8;
    Box::new((2..=keys).flat_map(|keys| {
        let corridor: Vec<u8> = (b'a'..b'a' + keys)
            .flat_map(|key| [key, key.to_ascii_uppercase()])
            .chain([DOCUMENT, WALL])
            .collect();
        let backwards = || (b'a'..b'a' + keys).rev();
        let walled = |cells: Vec<u8>| {
            cells
                .into_iter()
                .flat_map(|cell| [WALL, cell])
                .chain([WALL])
                .collect()
        };
        let doors: Vec<u8> = walled(
            backwards()
                .map(|key| key.to_ascii_uppercase())
                .chain([FLOOR])
                .collect(),
        );
        let vaults: Vec<u8> = walled(once(DOCUMENT).chain(backwards()).collect());
        [[vec![WALL; corridor.len()], corridor], [doors, vaults]].map(|[top, middle]| {
            let width = top.len();
            let cells = [top, middle, vec![WALL; width]].concat();
            Building {
                grid: Grid {
                    height: 3,
                    width,
                    cells,
                },
                held: Vec::new(),
            }
        })
    }))
}

/// Wall for all that he never reaches.
fn walled_up(building: Arc<Building>) -> Candidates {
    let mut walled = Building::clone(&building);
    for (cell, stage) in walled
        .grid
        .cells
        .iter_mut()
        .zip(Trace::of(&building).stages)
    {
        if stage.is_none() {
            *cell = WALL;
        }
    }
    Box::new(once(walled))
}

fn fewer_held(building: Arc<Building>) -> Candidates {
    Box::new(runs(building.held.len()).map(move |run| {
        let mut changed = Building::clone(&building);
        changed.held.drain(run);
        changed
    }))
}

/// Takes a letter out whole.
fn fewer_letters(building: Arc<Building>) -> Candidates {
    let letters = letters(std::slice::from_ref(&building));
    Box::new(letters.into_iter().flat_map(move |key| {
        let without = |plain: u8| {
            let mut changed = repaint(&building, |cell| {
                if cell.to_ascii_lowercase() == key {
                    plain
                } else {
                    cell
                }
            });
            changed.held.retain(|&held| held != key);
            changed
        };
        [without(WALL), without(FLOOR)]
    }))
}

/// Runs of cells in reading order, made plainer.
fn filled(building: Arc<Building>) -> Candidates {
    let fills = runs(building.grid.cells.len()).flat_map(|run| {
        let plain = if run.len() == 1 {
            &[WALL, FLOOR, DOCUMENT][..]
        } else {
            &[WALL, FLOOR]
        };
        plain.iter().map(move |&plain| (run.clone(), plain))
    });
    Box::new(fills.filter_map(move |(run, plain)| {
        let changes = |cell: u8| cell != WALL && cell != plain;
        building.grid.cells[run.clone()]
            .iter()
            .any(|&cell| changes(cell))
            .then(|| {
                let mut changed = Building::clone(&building);
                for cell in changed.grid.cells[run]
                    .iter_mut()
                    .filter(|cell| changes(**cell))
                {
                    *cell = plain;
                }
                changed
            })
    }))
}

fn renamed(building: Arc<Building>) -> Candidates {
    let letters = letters(std::slice::from_ref(&building));
    Box::new(renamings(letters).map(move |(from, to)| rename(&building, from, to)))
}

/// A cut often takes one thing that matters, such as a key at the edge, which fits elsewhere.
fn repaired_cuts(building: Arc<Building>) -> Candidates {
    if building.grid.cells.len() > MAX_CELLS_TO_REPAIR {
        return Box::new(std::iter::empty());
    }
    let mut kinds = building.grid.cells.clone();
    kinds.push(WALL);
    kinds.sort_unstable();
    kinds.dedup();
    Box::new(cuts(building).flat_map(move |cut| {
        let repairs = cut
            .grid
            .positions()
            .flat_map(|at| kinds.iter().map(move |&kind| (at, kind)));
        let repairs: Vec<_> = repairs.filter(|&(at, kind)| cut.grid[at] != kind).collect();
        repairs.into_iter().map(move |(at, kind)| {
            let mut repaired = cut.clone();
            repaired.grid[at] = kind;
            repaired
        })
    }))
}

/// The letters in use, as keys, the last first.
fn letters(buildings: &[Building]) -> Vec<u8> {
    let cells = || {
        buildings
            .iter()
            .flat_map(|building| building.grid.cells.iter().chain(&building.held))
    };
    (b'a'..=b'z')
        .rev()
        .filter(|&key| cells().any(|cell| cell.to_ascii_lowercase() == key))
        .collect()
}

/// Each letter to every earlier one that is in use, and to the first that is not.
fn renamings(letters: Vec<u8>) -> impl Iterator<Item = (u8, u8)> + Send {
    let free = (b'a'..=b'z').find(|key| !letters.contains(key));
    let targets = free.into_iter().chain(letters.iter().rev().copied());
    let pairs = targets.flat_map(|to| letters.iter().map(move |&from| (from, to)));
    pairs
        .filter(|(from, to)| to < from)
        .collect::<Vec<_>>()
        .into_iter()
}

fn rename(building: &Building, from: u8, to: u8) -> Building {
    let name = |cell: u8| {
        if cell.to_ascii_lowercase() == from {
            cell - (from - to)
        } else {
            cell
        }
    };
    let mut renamed = repaint(building, name);
    renamed.held = building.held.iter().map(|&key| name(key)).collect();
    renamed.drop_repeated_keys();
    renamed
}

fn repaint(building: &Building, paint: impl Fn(u8) -> u8) -> Building {
    let mut repainted = building.clone();
    for cell in &mut repainted.grid.cells {
        *cell = paint(*cell);
    }
    repainted
}
