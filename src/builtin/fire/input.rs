//! The strict parser and the printer.

use std::fmt::Write;

use super::maze::{DEN, FIRE, FLOOR, START, WALL};
use super::rules::Rules;
use crate::builtin::grid::{Grid, Position};
use crate::input::{InputError, Scanner, describe};

/// A legal case, still in the input's own bytes.
pub(super) struct Case<'a> {
    pub rules: &'a Rules,
    pub height: usize,
    pub width: usize,
    /// The rows, each with its line break.
    pub text: &'a [u8],
    pub start: Position,
    pub den: Option<Position>,
}

pub(super) fn for_each_case(
    rules: &Rules,
    input: &[u8],
    mut visit: impl FnMut(&Case<'_>),
) -> Result<(), InputError> {
    let mut scanner = Scanner::new(input);
    let [cases] = match rules.format.cases {
        Some(field) => scanner.numbers([field])?,
        None => [1],
    };
    for _ in 0..cases {
        visit(&read_case(rules, &mut scanner)?);
    }
    scanner.end()
}

fn read_case<'a>(rules: &'a Rules, scanner: &mut Scanner<'a>) -> Result<Case<'a>, InputError> {
    let format = rules.format;
    let [height, width] = if format.width_first {
        let [width, height] = scanner.numbers([format.width, format.height])?;
        [height, width]
    } else {
        scanner.numbers([format.height, format.width])?
    };
    let (text, first_row) = (scanner.rest(), scanner.offset());
    let [floor, wall, fire] = [FLOOR, WALL, FIRE].map(|cell| rules.symbol(cell));
    let is_common = |symbol: u8| (symbol == floor) | (symbol == wall) | (symbol == fire);
    let (mut start, mut den) = (None, None);
    for row in 0..height {
        let row_offset = scanner.offset();
        let symbols = scanner.row(width)?;
        // Without an early exit, the compiler turns this into vector comparisons.
        if symbols
            .iter()
            .fold(true, |all, &symbol| all & is_common(symbol))
        {
            continue;
        }
        for (column, &symbol) in symbols.iter().enumerate() {
            if is_common(symbol) {
                continue;
            }
            let fail = |cause| Err(scanner.error_at(row_offset + column, cause));
            let place = match rules.cell(symbol) {
                Some(START) => &mut start,
                Some(_) => &mut den,
                None => return fail(not_a_cell(rules, symbol)),
            };
            if place.replace((row, column)).is_some() {
                return fail(repeated(symbol));
            }
        }
    }
    let missing = |cell| scanner.error_at(first_row, missing(rules.symbol(cell)));
    let start = start.ok_or_else(|| missing(START))?;
    if rules.has_den() && den.is_none() {
        return Err(missing(DEN));
    }
    Ok(Case {
        rules,
        height,
        width,
        text: &text[..scanner.offset() - first_row],
        start,
        den,
    })
}

fn not_a_cell(rules: &Rules, symbol: u8) -> String {
    let (found, name, cells) = (
        describe(Some(symbol)),
        rules.info.name,
        rules.format.symbols,
    );
    tr!(
        "{found} is not a cell of {name}, whose cells are `{cells}`",
        "{found}은(는) {name}의 칸이 아닙니다. 쓸 수 있는 문자는 `{cells}`입니다"
    )
}

fn repeated(symbol: u8) -> String {
    let symbol = char::from(symbol);
    tr!(
        "a second {symbol}; a grid has exactly one",
        "두 번째 {symbol}입니다. 격자마다 하나만 있어야 합니다"
    )
}

fn missing(symbol: u8) -> String {
    let symbol = char::from(symbol);
    tr!(
        "the grid has no {symbol}; it needs exactly one",
        "격자에 {symbol}이(가) 없습니다. 정확히 하나 있어야 합니다"
    )
}

pub(super) fn parse(rules: &Rules, input: &[u8]) -> Result<Vec<Grid>, InputError> {
    let mut cell_of = [FLOOR; 256];
    for symbol in rules.format.symbols.bytes() {
        cell_of[usize::from(symbol)] = rules.cell(symbol).unwrap_or(FLOOR);
    }
    let mut mazes = Vec::new();
    for_each_case(rules, input, |case| {
        let mut cells = Vec::with_capacity(case.text.len());
        for line in case.text.chunks(case.width + 1) {
            let symbols = line[..case.width].iter();
            cells.extend(symbols.map(|&symbol| cell_of[usize::from(symbol)]));
        }
        mazes.push(Grid {
            height: case.height,
            width: case.width,
            cells,
        });
    })?;
    Ok(mazes)
}

/// The cases of an input that is known to be legal.
pub(super) fn mazes(rules: &Rules, input: &str) -> Vec<Grid> {
    parse(rules, input.as_bytes()).expect("the caller has validated the input")
}

pub(super) fn text(rules: &Rules, mazes: &[Grid]) -> String {
    let mut output = String::new();
    print_count(rules, mazes.len(), &mut output);
    (mazes.iter()).for_each(|maze| print_case(rules, maze, &mut output));
    output
}

pub(super) fn print_count(rules: &Rules, cases: usize, output: &mut String) {
    if rules.has_cases() {
        let _ = writeln!(output, "{cases}");
    }
}

pub(super) fn print_case(rules: &Rules, maze: &Grid, output: &mut String) {
    let _ = if rules.format.width_first {
        writeln!(output, "{} {}", maze.width, maze.height)
    } else {
        writeln!(output, "{} {}", maze.height, maze.width)
    };
    // A table, since a branch on a random cell is mispredicted.
    let mut symbols = [0; 256];
    for cell in &[FLOOR, WALL, FIRE, START, DEN][..rules.format.symbols.len()] {
        symbols[usize::from(*cell)] = rules.symbol(*cell);
    }
    for row in maze.cells.chunks(maze.width) {
        output.extend(
            row.iter()
                .map(|&cell| char::from(symbols[usize::from(cell)] & 0x7f)),
        );
        output.push('\n');
    }
}

pub(super) fn describe_shape(mazes: &[Grid]) -> String {
    let sides = crate::builtin::grid::largest(mazes.iter());
    match mazes.len() {
        1 => sides,
        n => tr!(
            "{n} cases, up to {sides}",
            "테스트 케이스 {n}개, 최대 {sides}"
        ),
    }
}
