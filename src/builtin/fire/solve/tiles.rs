//! Breadth-first search, 64 cells at a time.
//!
//! A frontier runs diagonally, so a word that held part of one row would hold one or two of its
//! cells. Here a word holds a tile of 8 × 8 cells: a byte for each column, a bit for each row.

use std::mem;

use crate::builtin::fire::input::Case;
use crate::builtin::fire::maze::{FIRE, FLOOR};
use crate::builtin::grid::Position;

const TOP_ROW: u64 = 0x0101_0101_0101_0101;
const BOTTOM_ROW: u64 = TOP_ROW << 7;

/// The caller's test said to stop.
pub(super) struct GaveUp;

/// Whether so few tiles were visited in so many minutes that a plain queue would be faster.
pub(super) fn is_narrow(minutes: u32, visits: usize) -> bool {
    minutes >= 256 && visits < 8 * minutes as usize
}

#[derive(Default)]
pub(super) struct Search {
    board: Board,
    /// For each tile, the cells from which one more step ends the walk.
    exits: Vec<u64>,
    fire: Frontier,
    walker: Frontier,
    /// One band of eight rows while it is packed: a byte for each column.
    floor_band: Vec<u8>,
    fire_band: Vec<u8>,
}

/// Tiles, each with the cells of it that were reached in the last minute.
type Frontier = Vec<(usize, u64)>;

/// The tiles row by row, with a margin of closed ones all round.
#[derive(Default)]
struct Board {
    stride: usize,
    tiles: Vec<Tile>,
    /// Room to list the tiles that one step touches.
    touched: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Tile {
    /// Floor that nobody has claimed.
    open: u64,
    /// What the current step has claimed; zero between steps.
    claimed: u64,
}

impl Search {
    /// `give_up` sees the minutes passed and the tiles visited so far.
    pub(super) fn run(
        &mut self,
        case: &Case<'_>,
        give_up: impl Fn(u32, usize) -> bool,
    ) -> Result<Option<u32>, GaveUp> {
        self.pack(case);
        self.mark_exits(case);
        self.walker.clear();
        self.walker.push(self.board.locate(case.start));
        let (mut minute, mut visits) = (0, 0);
        while !self.walker.is_empty() {
            minute += 1;
            if (self.walker.iter()).any(|&(tile, cells)| cells & self.exits[tile] != 0) {
                return Ok(Some(minute));
            }
            visits += self.fire.len() + self.walker.len();
            if give_up(minute, visits) {
                return Err(GaveUp);
            }
            self.board.step(&mut self.fire);
            self.board.step(&mut self.walker);
        }
        Ok(None)
    }

    fn pack(&mut self, case: &Case<'_>) {
        let [floor, fire] = [FLOOR, FIRE].map(|cell| case.rules.symbol(cell));
        let (bands, across) = (case.height.div_ceil(8), case.width.div_ceil(8));
        self.board.reset(bands, across);
        self.fire.clear();
        let line = case.width + 1;
        for (band, text) in case.text.chunks(8 * line).enumerate() {
            for bytes in [&mut self.floor_band, &mut self.fire_band] {
                bytes.clear();
                bytes.resize(8 * across, 0);
            }
            for (row, symbols) in text.chunks(line).enumerate() {
                set_where(&mut self.floor_band, symbols, floor, 1 << row);
                set_where(&mut self.fire_band, symbols, fire, 1 << row);
            }
            let (first, _) = self.board.locate((8 * band, 0));
            let words = words(&self.floor_band).zip(words(&self.fire_band));
            for (tile, (open, burning)) in (first..).zip(words) {
                self.board.tiles[tile].open = open;
                if burning != 0 {
                    self.fire.push((tile, burning));
                }
            }
        }
    }

    fn mark_exits(&mut self, case: &Case<'_>) {
        self.exits.clear();
        self.exits.resize(self.board.tiles.len(), 0);
        let mut mark = |at| {
            let (tile, cell) = self.board.locate(at);
            self.exits[tile] |= cell;
        };
        if let Some((row, column)) = case.den {
            // At an edge this marks the den itself, where the walker never stands.
            mark((row.saturating_sub(1), column));
            mark((row, column.saturating_sub(1)));
            mark((row + 1, column));
            mark((row, column + 1));
        } else {
            for row in 0..case.height {
                mark((row, 0));
                mark((row, case.width - 1));
            }
            for column in 0..case.width {
                mark((0, column));
                mark((case.height - 1, column));
            }
        }
    }
}

/// Sets `bit` in the byte of every column that holds `wanted`. Compiles to vector instructions.
fn set_where(columns: &mut [u8], symbols: &[u8], wanted: u8, bit: u8) {
    for (column, &symbol) in columns.iter_mut().zip(symbols) {
        *column |= if symbol == wanted { bit } else { 0 };
    }
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u64> {
    bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes)
}

impl Board {
    fn reset(&mut self, bands: usize, across: usize) {
        self.stride = across + 1;
        let tiles = (bands + 2) * self.stride;
        self.tiles.clear();
        self.tiles.resize(tiles, Tile::default());
        self.touched.resize(tiles, 0);
    }

    /// A cell's tile, and its bit there.
    fn locate(&self, (row, column): Position) -> (usize, u64) {
        let tile = (row / 8 + 1) * self.stride + column / 8;
        (tile, 1 << (column % 8 * 8 + row % 8))
    }

    /// Moves a frontier on by one minute, claiming the cells that it enters.
    fn step(&mut self, frontier: &mut Frontier) {
        let (stride, tiles, touched) = (self.stride, &mut self.tiles[..], &mut self.touched[..]);
        let mut count = 0;
        let mut claim = |index: usize, cells: u64| {
            let tile = &mut tiles[index];
            let fresh = cells & tile.open;
            if fresh != 0 {
                // Lists the tile only the first time, without a branch that would be mispredicted.
                touched[count] = index as u32;
                count += usize::from(tile.claimed == 0);
                tile.open ^= fresh;
                tile.claimed |= fresh;
            }
        };
        for &(tile, cells) in frontier.iter() {
            let (top, bottom) = (cells & TOP_ROW, cells & BOTTOM_ROW);
            claim(
                tile,
                (cells ^ top) >> 1 | (cells ^ bottom) << 1 | cells >> 8 | cells << 8,
            );
            claim(tile - 1, cells << 56);
            claim(tile + 1, cells >> 56);
            claim(tile - stride, top << 7);
            claim(tile + stride, bottom >> 7);
        }
        frontier.clear();
        frontier.extend(touched[..count].iter().map(|&index| {
            let index = index as usize;
            (index, mem::take(&mut tiles[index].claimed))
        }));
    }
}
