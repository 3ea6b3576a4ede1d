//! Measures of symbols, be they characters or words out of a few, and of the grids that they fill.

use std::collections::BTreeSet;

use super::super::grammar::{Field, fingerprint};
use super::super::layout::Layout;
use super::super::roles::{Kind, Role};
use super::{Constant, Event, Measure, Span, Survey};

/// Symbols out of so few each mean something, so it may matter how many there are of each.
const FEW: usize = 6;

pub(super) fn measure(layout: &Layout, survey: &mut Survey) {
    for ((_, field), words) in layout.columns() {
        let role = layout.role(field);
        let is_string = matches!(role.kind, Kind::String { .. });
        let rows: Vec<Vec<i64>> = if is_string {
            words
                .iter()
                .map(|&word| layout.text.word(word).bytes().map(i64::from).collect())
                .collect()
        } else {
            let lines = words
                .chunk_by(|&a, &b| a + 1 == b && layout.text.line_of(a) == layout.text.line_of(b));
            lines
                .map(|line| {
                    line.iter()
                        .map(|&word| symbol(layout.text.word(word)))
                        .collect()
                })
                .collect()
        };
        let is_table = layout
            .runs
            .iter()
            .any(|run| run.field == field && run.unit == super::Unit::Word)
            || is_string;
        let is_grid = is_table && !role.single && rows.iter().all(|row| row.len() == rows[0].len());
        if is_grid {
            grid(field, role, &rows, survey);
        }
        let Some(symbols) = symbols(role) else {
            continue;
        };
        let cells = rows.concat();
        for &symbol in &cells.iter().copied().collect::<BTreeSet<_>>() {
            survey.event(field, Event::Symbol(symbol), true);
        }
        let is_board = is_grid && matches!(role.kind, Kind::String { length: Some(_) });
        if symbols.len() <= FEW || (is_board && symbols.len() <= 3 * FEW) || (is_grid && !is_string)
        {
            for &symbol in symbols
                .iter()
                .filter(|_| symbols.len() > 1 && (is_string || !role.single))
            {
                survey.note(
                    field,
                    Measure::Census(symbol),
                    cells.iter().filter(|&&cell| cell == symbol).count() as i64,
                );
            }
        }
        if is_string {
            ends(field, &rows, &cells, survey);
        }
        if symbols.len() <= FEW && !is_board && (is_string || !role.single) {
            let sequences = if is_table { rows } else { vec![cells] };
            sequences
                .iter()
                .for_each(|sequence| balance(field, &symbols, sequence, survey));
        }
    }
}

fn symbol(word: &str) -> i64 {
    word.parse().unwrap_or_else(|_| fingerprint(word))
}

fn symbols(role: &Role) -> Option<Vec<i64>> {
    match role.kind {
        Kind::String { .. } => Some(role.alphabet.iter().copied().map(i64::from).collect()),
        _ => Some(
            role.vocabulary
                .as_ref()?
                .iter()
                .map(|word| symbol(word))
                .collect(),
        ),
    }
}

/// Strings that start or end alike, as a maze's corners do, and digits with no zero in front.
fn ends(field: Field, rows: &[Vec<i64>], cells: &[i64], survey: &mut Survey) {
    // The characters of a string get a field of their own, apart from the string as a word.
    let field = Field {
        tag: !field.tag,
        ..field
    };
    let lines = rows.iter().map(|row| (Span::Line, &row[..]));
    for (span, sequence) in lines.chain([(Span::Case, cells)]) {
        survey.note(field, Measure::Constant(Constant::First(span)), sequence[0]);
        survey.note(
            field,
            Measure::Constant(Constant::Last(span)),
            sequence[sequence.len() - 1],
        );
        survey.event(field, Event::Zero, sequence[0] == i64::from(b'0'));
        survey.event(
            field,
            Event::Rises(span),
            sequence.windows(2).any(|pair| pair[0] < pair[1]),
        );
        survey.event(
            field,
            Event::Falls(span),
            sequence.windows(2).any(|pair| pair[0] > pair[1]),
        );
        survey.event(
            field,
            Event::RepeatsAtOnce(span),
            sequence.windows(2).any(|pair| pair[0] == pair[1]),
        );
        survey.event(
            field,
            Event::Repeats(span),
            sequence.iter().collect::<BTreeSet<_>>().len() < sequence.len(),
        );
    }
}

/// Brackets that match, and a `pop` that never comes before its `push`.
fn balance(field: Field, symbols: &[i64], sequence: &[i64], survey: &mut Survey) {
    for (&first, &second) in symbols
        .iter()
        .flat_map(|first| symbols.iter().map(move |second| (first, second)))
    {
        let (mut lead, mut was_ahead) = (0, false);
        for &symbol in sequence {
            lead += i64::from(symbol == first) - i64::from(symbol == second);
            was_ahead |= lead > 0;
        }
        survey.event(field, Event::Overtakes(first, second), was_ahead);
        // Only an even total is a rule; one symbol being the commoner is the generator's taste.
        survey.event(
            field,
            Event::Outnumbers(first.min(second), first.max(second)),
            lead != 0,
        );
    }
}

fn grid(field: Field, role: &Role, rows: &[Vec<i64>], survey: &mut Survey) {
    let (height, width) = (rows.len(), rows[0].len());
    let cells = || (0..height).flat_map(|y| (0..width).map(move |x| (y, x)));
    let mut constant = |constant, values: BTreeSet<i64>| {
        values
            .into_iter()
            .for_each(|value| survey.note(field, Measure::Constant(constant), value));
    };
    let border = cells().filter(|&(y, x)| y == 0 || x == 0 || y + 1 == height || x + 1 == width);
    constant(Constant::Border, border.map(|(y, x)| rows[y][x]).collect());
    constant(
        Constant::Diagonal,
        (0..height.min(width)).map(|at| rows[at][at]).collect(),
    );
    let is_square = height == width;
    survey.event(
        field,
        Event::Oblong,
        !is_square && role.kind == Kind::String { length: None },
    );
    survey.event(
        field,
        Event::Asymmetry,
        !is_square || cells().any(|(y, x)| rows[y][x] != rows[x][y]),
    );
    survey.event(
        field,
        Event::ZeroOffDiagonal,
        cells().any(|(y, x)| y != x && rows[y][x] == 0),
    );
}
