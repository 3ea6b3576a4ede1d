//! The input of keys: its strict parser and its printer.

use std::fmt::Write;

use crate::builtin::grid::Grid;
use crate::input::{Field, InputError, Scanner, describe};
use crate::locale::Phrase;

pub(super) const CASES: Field = Field::new("T", 1, 100);
pub(super) const HEIGHT: Field = Field::new("h", MIN_SIDE, MAX_SIDE);
pub(super) const WIDTH: Field = Field::new("w", MIN_SIDE, MAX_SIDE);
pub(super) const MIN_SIDE: usize = 2;
pub(super) const MAX_SIDE: usize = 100;
pub(super) const LETTERS: usize = 26;
/// Letters may repeat in a key line, so only this bound keeps an input finite.
const LONGEST_KEY_LINE: usize = 100;
pub(super) const MAX_BYTES: usize = 1_020_904;

pub(super) const WALL: u8 = b'*';
pub(super) const FLOOR: u8 = b'.';
pub(super) const DOCUMENT: u8 = b'$';

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Building {
    pub grid: Grid,
    /// The letters of the key line, in its order; empty for `0`.
    pub held: Vec<u8>,
}

impl Building {
    pub(super) fn print(&self, output: &mut String) {
        let _ = writeln!(output, "{} {}", self.grid.height, self.grid.width);
        self.grid.print_rows(output);
        if self.held.is_empty() {
            output.push('0');
        }
        output.extend(self.held.iter().copied().map(char::from));
        output.push('\n');
    }

    /// Adds a key to the key line, unless it is there.
    pub(super) fn hold(&mut self, key: u8) {
        if !self.held.contains(&key) {
            self.held.push(key);
        }
    }

    /// A repeated letter is legal, but a solution need not expect one.
    pub(super) fn drop_repeated_keys(&mut self) {
        for key in std::mem::take(&mut self.held) {
            self.hold(key);
        }
    }
}

/// The place in the alphabet of a door or key, from 0.
pub(super) fn letter(cell: u8) -> usize {
    usize::from(cell.to_ascii_lowercase() - b'a')
}

/// These doors or keys as a set, one bit for each letter.
pub(super) fn letter_set(cells: &[u8]) -> u32 {
    cells.iter().fold(0, |set, &cell| set | 1 << letter(cell))
}

pub(super) fn print(buildings: &[Building]) -> String {
    let mut output = format!("{}\n", buildings.len());
    for building in buildings {
        building.print(&mut output);
    }
    output
}

pub(super) fn parse(input: &[u8]) -> Result<Vec<Building>, InputError> {
    let mut scanner = Scanner::new(input);
    let [cases] = scanner.numbers([CASES])?;
    let mut buildings = Vec::with_capacity(cases);
    for _ in 0..cases {
        let [height, width] = scanner.numbers([HEIGHT, WIDTH])?;
        let mut cells = Vec::new();
        for _ in 0..height {
            cells.extend_from_slice(read_row(&mut scanner, width)?);
        }
        buildings.push(Building {
            grid: Grid {
                height,
                width,
                cells,
            },
            held: read_key_line(&mut scanner)?.to_vec(),
        });
    }
    scanner.end()?;
    Ok(buildings)
}

/// The buildings of an input that is known to be legal.
pub(super) fn buildings(input: &str) -> Vec<Building> {
    parse(input.as_bytes()).expect("the caller has checked the input")
}

pub(super) fn read_row<'a>(
    scanner: &mut Scanner<'a>,
    width: usize,
) -> Result<&'a [u8], InputError> {
    let start = scanner.offset();
    let row = scanner.row(width)?;
    let is_cell =
        |cell: &u8| cell.is_ascii_alphabetic() || matches!(*cell, WALL | FLOOR | DOCUMENT);
    let Some(column) = row.iter().position(|cell| !is_cell(cell)) else {
        return Ok(row);
    };
    let found = describe(Some(row[column]));
    Err(scanner.error_at(
        start + column,
        tr!(
            "expected a cell (`*`, `.`, `$` or a letter), found {found}",
            "칸(`*`, `.`, `$`, 알파벳) 자리에 {found}이(가) 있습니다"
        ),
    ))
}

/// The keys held at the start.
pub(super) fn read_key_line<'a>(scanner: &mut Scanner<'a>) -> Result<&'a [u8], InputError> {
    const WANTED: Phrase = Phrase::new(
        "the keys held (lower-case letters) or `0`",
        "가진 열쇠(알파벳 소문자) 또는 `0`",
    );
    let start = scanner.offset();
    let line = scanner.line(WANTED.as_str())?;
    if line == b"0" {
        return Ok(&[]);
    }
    let keys = line
        .iter()
        .take_while(|key| key.is_ascii_lowercase())
        .count();
    if keys > LONGEST_KEY_LINE {
        return Err(scanner.error_at(
            start + LONGEST_KEY_LINE,
            tr!(
                "this line has {keys} keys, the most is {LONGEST_KEY_LINE}",
                "이 줄에 열쇠가 {keys}개 있습니다. 최대 {LONGEST_KEY_LINE}개입니다"
            ),
        ));
    }
    if keys == line.len() && keys > 0 {
        return Ok(line);
    }
    let found = describe(Some(line.get(keys).copied().unwrap_or(b'\n')));
    Err(scanner.error_at(
        start + keys,
        tr!(
            "expected {WANTED}, found {found}",
            "{WANTED} 자리에 {found}이(가) 있습니다"
        ),
    ))
}
